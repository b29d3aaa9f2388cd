/* The checker's pipeline: lower with marks, prove, search for witnesses, report. */
#include "diagnose/diagnosis.h"

#include <string.h>

/* Calls through which a function's variables may come and go unseen. */
static const char FRAME_CALLS[] = " assign attach data delayedAssign environment eval evalq "
                                  "eval.parent list2env load remove rm source sys.frame "
                                  "sys.function NextMethod ";

static bool has_dots(const Ast *function) {
    for (int i = 0; i < function->count; i++)
        if (!strcmp(function->arguments[i].name, "...")) return true;
    return false;
}

static Diagnosis *new_diagnosis(Arena *arena, Host *host, const Ast *function) {
    Diagnosis *diagnosis = NEW(arena, Diagnosis);
    diagnosis->function = function;
    diagnosis->unit = NEW(arena, Unit);
    *diagnosis->unit = (Unit){.arena = arena,
                              .host = host,
                              .options.allow_boundary = true,
                              .module = NEW(arena, Module),
                              .diagnosis = diagnosis};
    diagnosis->open_frame = has_call_among(function, FRAME_CALLS);
    /* Lowering takes each argument for supplied and `...` for empty, and does not see what R does
     * with a closure. */
    diagnosis->unprovable = diagnosis->open_frame || has_dots(function) ||
                            has_call_among(function, " <<- missing nargs hasArg ");
    return diagnosis;
}

/* Gives false if the function is refused as a whole. */
static bool analyse(Diagnosis *diagnosis, const Request *request) {
    jmp_buf refused;
    diagnosis->unit->refused = &refused;
    diagnosis->unit->arena->is_rationed = true;
    if (setjmp(refused)) {
        diagnosis->unit->arena->is_rationed = false;
        return false;
    }
    lower_kernel(diagnosis->unit, request);
    diagnosis->unit->arena->is_rationed = false;
    prove_marks(diagnosis);
    return true;
}

/* Whether a proof that may rest on guesses also stands without them. */
static bool stands_unguessed(const Diagnosis *plain, const Site *site) {
    for (int i = 0; i < plain->sites.count; i++) {
        const Site *twin = plain->sites.items[i];
        if (twin->where == site->where && twin->hazard == site->hazard && is_proved(plain, twin))
            return true;
    }
    return false;
}

/* Declared arguments may carry names, and the others may be anything. */
static const Shape **widest_signature(const Unit *unit) {
    static const Shape ATTRIBUTED = {.kind = SHAPE_VECTOR, .attributed = true};
    const Module *module = unit->module;
    const Shape **signature = NEW_ARRAY(unit->arena, const Shape *, module->declared.count);
    for (int i = 0; i < module->declared.count; i++)
        if (module->declared.items[i]) signature[i] = &ATTRIBUTED;
    return signature;
}

static void drop_guessed_proofs(Diagnosis *diagnosis, Request request) {
    Diagnosis *plain = NULL;
    bool analysed = false;
    request.signature = widest_signature(diagnosis->unit);
    for (int i = 0; i < diagnosis->sites.count; i++) {
        Site *site = diagnosis->sites.items[i];
        if (!is_proved(diagnosis, site)) continue;
        if (!plain) {
            plain = new_diagnosis(diagnosis->unit->arena, diagnosis->unit->host, request.function);
            plain->unit->options.widen_all = diagnosis->guessed;
            analysed = analyse(plain, &request);
        }
        site->unproved = !analysed || !stands_unguessed(plain, site);
    }
}

/* Writing past the end is a slip if it happens once, and a habit if the vector starts short. */
static bool is_growth(const Site *site, Sighting seen) {
    bool appends = site->code->count && has_call_among(site->code->arguments[0].value, " length ");
    return seen.second == 0 || (site->most_hits > 1 && (seen.second == 1 || appends));
}

/* What an argument of another shape than was guessed would explain. */
static bool may_be_bad_guess(const Site *site) {
    switch (site->hazard) {
    case REPLAYS:
    case NOT_A_MATRIX: return true;
    case REPLACEMENT_LENGTH:
    case NON_CONFORMABLE:
    case BAD_ARGUMENT: return !always_shows(site);
    default: return site->is_fixed;
    }
}

static void report_site(Diagnosis *diagnosis, Search *search, Site *site) {
    bool proved = is_proved(diagnosis, site);
    if (!proved && !site->has_witness) return;
    /* A range that never runs the other way is meant as it is. */
    if (site->hazard == BACKWARDS && !site->ran_as_meant && site->shown_runs == site->reached_runs)
        return;
    if (site->hazard == UNASSIGNED && diagnosis->open_frame) return;
    bool is_note =
        !proved && !site->may_warn && !always_shows(site) && site->hazard != WRITE_PAST_END;
    if (is_note && !diagnosis->with_notes) return;
    Witness witness = site->has_witness ? witness_of(search, site) : (Witness){0};
    if (site->hazard == WRITE_PAST_END && is_growth(site, witness.sighting)) {
        site->hazard = GROWS;
        witness.is_warning |= !witness.sighting.excused && site->most_hits > 1;
    }
    if (diagnosis->guessed && may_be_bad_guess(site)) witness.is_warning = false;
    if (site->hazard == UNDEFINED && !diagnosis->declares &&
        !similar_variable(diagnosis->function, site->detail))
        witness.is_warning = false;
    const char *severity = witness.is_warning ? "warning" : "note";
    if (proved) severity = site->hazard == BRANCH ? "warning" : "error";
    add_finding(diagnosis, site, severity, site->has_witness ? &witness : NULL);
}

Findings tccq_diagnose(Arena *arena, Host *host, const Ast *function, HostObject environment,
                       bool with_notes) {
    Diagnosis *diagnosis = new_diagnosis(arena, host, function);
    Request request = {function, environment, guess_signature(arena, function), {0}};
    diagnosis->with_notes = with_notes;
    diagnosis->environment = environment;
    collect_writes(diagnosis, function);
    find_patterns(diagnosis, function);
    if (!analyse(diagnosis, &request)) {
        const Refusal *refusal = diagnosis->unit->module->refusal;
        Site site = {
            .hazard = BAD_DECLARATION, .where = &refusal->position, .detail = refusal->reason};
        bool is_declaration = !strcmp(refusal->kind, "declaration");
        if (!is_declaration) site.hazard = SKIPPED;
        add_finding(diagnosis, &site, is_declaration ? "warning" : "note", NULL);
        return diagnosis->findings;
    }
    drop_guessed_proofs(diagnosis, request);
    Search *search = search_for_witnesses(diagnosis);
    for (int i = 0; i < diagnosis->sites.count; i++)
        report_site(diagnosis, search, diagnosis->sites.items[i]);
    return diagnosis->findings;
}
