/* Judges one engine on one input. The common case is two runs and nine calls of identical();
 * witnesses are called only after a difference. */
#include "judge.h"

#include "compare.h"

#include <math.h>
#include <string.h>

enum {
    COMPILE_SECONDS = 120,
    WITNESS_SLOWDOWN = 200,
    RANDOM_WITNESSES = 12,
    RUNS_AFTER_REPLAY = 4
};

static void begin(Verdict *verdict, const Contender *contender) {
    verdict->ruling = COMPARED;
    verdict->excused = verdict->failed_alike = verdict->faulted = false;
    verdict->note[0] = 0;
    memcpy(verdict->finding.engine, contender->engine->name, ORACLE_NAME);
}

static void convict(Verdict *verdict, const char *part, const char *kind, const char *expected,
                    const char *actual) {
    verdict->ruling = DIFFERED;
    sign_finding(&verdict->finding, part, kind);
    SET_TEXT(verdict->finding.expected, "%s", expected);
    SET_TEXT(verdict->finding.actual, "%s", actual);
}

void judge_death(const Contender *contender, int signal, Verdict *verdict) {
    begin(verdict, contender);
    convict(verdict, "crash", "", "ends",
            signal > 0 ? strsignal(signal) : "the process exited, or stood still");
}

static bool convict_of_incident(Verdict *verdict, Outcome outcome) {
    Incident incident = outcome.incident;
    verdict->faulted = incident.signal || incident.forced;
    if (incident.signal)
        convict(verdict, "crash", "", "ends", strsignal(incident.signal));
    else if (incident.overran)
        convict(verdict, "hang", "", "ends",
                incident.forced ? "goes on, and ignores an interrupt" : "goes on");
    return verdict->ruling == DIFFERED;
}

static const char *error_of(Outcome outcome) {
    return first_string(part_of(outcome, PART_ERROR));
}

/* tccq reports its own faults, such as invalid IR, as refusals of a special kind. */
static void refuse(Verdict *verdict, Outcome outcome) {
    if (failed_with(outcome, "tccq_internal")) {
        SEXP condition = VECTOR_ELT(outcome.parts, PART_COUNT);
        convict(verdict, "compile", first_string(list_item(condition, "reason")),
                "code or a refusal", error_of(outcome));
        return;
    }
    verdict->ruling = REFUSED;
    SET_TEXT(verdict->note, "%s", error_of(outcome));
}

void judge_compilation(Court *court, SEXP kernel, Contender *contender, Verdict *verdict) {
    begin(verdict, contender);
    Trial trial = {hold(court->holder, Rf_allocVector(VECSXP, 1)), court->options->seed, false};
    SET_VECTOR_ELT(trial.input, 0, kernel);
    Outcome outcome = run_trial(&court->bench, contender->engine->compiler, trial, COMPILE_SECONDS);
    hold(court->holder, outcome.parts);
    if (convict_of_incident(verdict, outcome)) return;
    if (part_of(outcome, PART_ERROR) != R_NilValue) {
        contender->unavailable = failed_with(outcome, "tccq_backend_error");
        bool declined = contender->unavailable || failed_with(outcome, "tccq_refusal");
        if (declined || !contender->engine->classed)
            refuse(verdict, outcome);
        else
            convict(verdict, "compile", error_of(outcome), "code or a refusal", error_of(outcome));
        return;
    }
    if (!Rf_isFunction(part_of(outcome, PART_VALUE)))
        Rf_error("the compiler `%s` did not return a function", contender->engine->name);
    contender->function = part_of(outcome, PART_VALUE);
    contender->is_tccq =
        contender->engine->classed ||
        Rf_asLogical(r_call("function(f) isNamespaceLoaded('tccq') &&"
                            "  is.numeric(tryCatch(tccq::tccq_stats(f)$replays, error = identity))",
                            1, contender->function));
}

Hearing hear_reference(Court *court, Trial trial, double seconds) {
    const Parameter *broken = broken_parameter(&court->signature, trial.input);
    return (Hearing){trial, seconds, broken,
                     run_trial(&court->bench, court->interpreted, trial, seconds)};
}

static void call_witness(Court *court, const Hearing *hearing, SEXP witness, Allowed *allowed) {
    double seconds = WITNESS_SLOWDOWN * (hearing->expected.incident.seconds + 0.01);
    Outcome outcome = run_trial(&court->bench, witness, hearing->trial, seconds);
    if (!ran_to_end(outcome)) return;
    hold(allowed->holder, outcome.parts);
    allowed->outcomes[allowed->count++] = outcome;
}

/* Calls witnesses until all parts are accounted for, or none is left. */
static Part seek_excuse(Court *court, const Hearing *hearing, Outcome actual, Allowed *allowed) {
    Part part = PART_ARGUMENTS;
    if (!court->witness)
        court->witness = hold(court->holder,
                              witness_kernel(&court->bench, court->interpreted, &court->testimony));
    court->testimony = (Testimony){.random = random_for(hearing->trial.seed, 0)};
    for (int round = 0; round < 2 + RANDOM_WITNESSES && part != PART_COUNT; round++) {
        if (round && !court->testimony.met && !allowed->loosely) break;
        court->testimony.leaning = round < TO_EITHER ? (Leaning)round : TO_EITHER;
        court->testimony.disturb = allowed->loosely;
        call_witness(court, hearing, court->witness, allowed);
        part = differing_part(allowed, actual);
    }
    if (part == PART_COUNT) return part;
    if (!court->bytecode)
        court->bytecode = hold(court->holder, bytecode_kernel(&court->bench, court->interpreted));
    call_witness(court, hearing, court->bytecode, allowed);
    return differing_part(allowed, actual);
}

static void compare(Court *court, const Hearing *hearing, const Contender *contender,
                    Outcome actual, Verdict *verdict) {
    Allowed allowed = {.outcomes = {hearing->expected}, .count = 1};
    verdict->failed_alike = part_of(actual, PART_ERROR) != R_NilValue;
    if (differing_part(&allowed, actual) == PART_COUNT) return;
    allowed.holder = PROTECT(Rf_cons(R_NilValue, R_NilValue));
    allowed.loosely = contender->engine->fast;
    Part part = seek_excuse(court, hearing, actual, &allowed);
    verdict->excused = part == PART_COUNT;
    if (!verdict->excused) {
        verdict->ruling = DIFFERED;
        describe_difference(&verdict->finding, part, &allowed, actual);
    }
    UNPROTECT(1);
}

/* Another compiler may ignore a declaration, as long as it then gives R's outcome. */
static void judge_rejection(const Hearing *hearing, const Contender *contender, Outcome actual,
                            Verdict *verdict) {
    char expected[ORACLE_TEXT];
    SET_TEXT(expected, "an error, as `%s` breaks its declaration",
             CHAR(PRINTNAME(hearing->broken->name)));
    if (part_of(actual, PART_ERROR) == R_NilValue)
        convict(verdict, "declaration", "accepted", expected, "no error");
    else if (contender->is_tccq && !failed_with(actual, "tccq_argument_error"))
        convict(verdict, "declaration", "another error", expected, error_of(actual));
    else
        verdict->ruling = REJECTED;
}

static bool was_replayed(Contender *contender, Verdict *verdict) {
    if (!contender->is_tccq) return false;
    SEXP stats = PROTECT(r_call("tccq::tccq_stats", 1, contender->function));
    SEXP count = list_item(stats, "replays");
    double before = contender->replays;
    contender->replays = count ? Rf_asReal(count) : 0;
    if (contender->replays > before)
        SET_TEXT(verdict->note, "%s", first_string(list_item(stats, "reason")));
    UNPROTECT(1);
    return contender->replays > before;
}

/* R stores 1:n by its end points, so it can do at once what takes other code n steps or bytes. */
static bool may_be_long_sequence(const Hearing *hearing, Outcome actual) {
    bool ran_out = actual.exhausted || (actual.incident.overran && !actual.incident.forced);
    return ran_out && Rf_asLogical(r_call(
                          "function(input) any(rapply(input, function(x)"
                          "  any(abs(x) >= 1e7 & is.finite(x)), c('integer', 'numeric'), FALSE))",
                          1, hearing->trial.input)) == TRUE;
}

static void judge_run(Court *court, const Hearing *hearing, Contender *contender,
                      Verdict *verdict) {
    /* Unoptimised code can be slower than R's vectorised builtins, and may first be compiled. */
    double seconds = fmax(1, 40 * hearing->expected.incident.seconds);
    Outcome actual = run_trial(&court->bench, contender->function, hearing->trial, seconds);
    PROTECT(actual.parts);
    if (court->options->transcript)
        print_side_by_side(court->options->transcript, contender->engine->name, hearing->trial,
                           hearing->expected, actual);
    bool replayed = was_replayed(contender, verdict);
    if (may_be_long_sequence(hearing, actual)) {
        verdict->ruling = TIMED_OUT;
    } else if (!convict_of_incident(verdict, actual)) {
        if (failed_with(actual, "tccq_refusal") || failed_with(actual, "tccq_replay_error"))
            refuse(verdict, actual);
        else if (hearing->broken &&
                 (contender->is_tccq || part_of(actual, PART_ERROR) != R_NilValue))
            judge_rejection(hearing, contender, actual, verdict);
        else
            compare(court, hearing, contender, actual, verdict);
    }
    if (replayed && verdict->ruling == COMPARED) verdict->ruling = REPLAYED;
    UNPROTECT(1);
}

/* A warning must come while a handler can still stop the call, so before later draws and output. */
static void judge_stopped_run(Court *court, const Hearing *hearing, Contender *contender,
                              Verdict *verdict) {
    Trial trial = hearing->trial;
    trial.stop_at_warning = true;
    Hearing stopped = hear_reference(court, trial, 2 * hearing->seconds);
    PROTECT(stopped.expected.parts);
    Verdict second;
    begin(&second, contender);
    if (ran_to_end(stopped.expected)) judge_run(court, &stopped, contender, &second);
    if (second.ruling == DIFFERED) {
        *verdict = second;
        char kind[2 * ORACLE_NAME];
        SET_TEXT(kind, "when a handler stops the call, %s", second.finding.part);
        sign_finding(&verdict->finding, part_names[PART_WARNINGS], kind);
    }
    UNPROTECT(1);
}

/* A replay can make the function compile itself anew. Running that code on the same input lets
 * one input show its faults. */
static void judge_later_runs(Court *court, const Hearing *hearing, Contender *contender,
                             Verdict *verdict) {
    Verdict later = {.ruling = REPLAYED};
    for (int run = 0; run < RUNS_AFTER_REPLAY && later.ruling == REPLAYED; run++) {
        begin(&later, contender);
        judge_run(court, hearing, contender, &later);
    }
    if (later.ruling == DIFFERED) *verdict = later;
}

/* Without draws or output, a stopped run only tests the jump, so a share of the inputs will do. */
static bool is_worth_stopping(const Court *court, const Hearing *hearing) {
    Outcome expected = hearing->expected;
    return Rf_length(part_of(expected, PART_WARNINGS)) &&
           (hearing->trial.seed % 4 == 1 || had_effects(&court->bench, expected));
}

void judge(Court *court, const Hearing *hearing, Contender *contender, Verdict *verdict) {
    begin(verdict, contender);
    if (!ran_to_end(hearing->expected)) {
        verdict->ruling = TIMED_OUT;
        verdict->faulted = hearing->expected.incident.signal || hearing->expected.incident.forced;
        return;
    }
    judge_run(court, hearing, contender, verdict);
    if (verdict->ruling == REPLAYED) judge_later_runs(court, hearing, contender, verdict);
    if (verdict->ruling == COMPARED && is_worth_stopping(court, hearing))
        judge_stopped_run(court, hearing, contender, verdict);
}
