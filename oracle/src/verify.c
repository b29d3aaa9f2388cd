/* Verifying a kernel: compile, judge every input, and shrink each new kind of failure.
 *
 * Inputs are judged in stretches, each ending at the first new finding. With `isolate`, a stretch
 * and each shrinking attempt run in a forked child, and all they report is plain data in shared
 * memory. The parent never runs the kernel: it draws the input at fault again from its index. */
#include "compare.h"
#include "draw.h"
#include "judge.h"
#include "shrink.h"

#include <string.h>

/* An engine is dropped once it has cost this much in crashes and hangs. */
enum { PATIENCE = 30, CRASH_COST = 1, HANG_COST = 10 };

typedef struct Progress {
    OracleEngineReport engines[ORACLE_ENGINES];
    int trouble[ORACLE_ENGINES];
    int input, engine; /* the next pair to judge */
    int last_run;      /* the engine whose code ran last in this stretch, or -1 */
    Verdict verdict;   /* the latest */
    bool tainted;
} Progress;

typedef struct Verification {
    const OracleCase *subject;
    const OracleOptions *options;
    const OracleFinding *wanted; /* when reproducing */
    OracleReport *report;
    SEXP inputs; /* the fixed ones */
    Court court;
    Supply supply;
    Contender contenders[ORACLE_ENGINES];
    int input_count;
    Progress *progress, own_progress;
    /* The failure being shrunk, and the candidate input being tried. */
    OracleFinding *finding;
    Contender *suspect;
    SEXP candidate;
    double seconds;
} Verification;

OracleOptions oracle_defaults(void) {
    return (OracleOptions){.seed = 1,
                           .draws = 100,
                           .max_findings = 1,
                           .shrink_steps = 600,
                           .longest = 100,
                           .break_some = true,
                           .name_some = true,
                           .catch_faults = true,
                           .drawn_seconds = 0.05,
                           .fixed_seconds = 60,
                           .megabytes = 256};
}

static bool is_known(const OracleReport *report, const OracleFinding *finding) {
    for (int i = 0; i < report->finding_count; i++)
        if (!strcmp(report->findings[i].signature, finding->signature)) return true;
    return false;
}

static void tally(Progress *progress, int engine) {
    const Verdict *verdict = &progress->verdict;
    OracleEngineReport *report = &progress->engines[engine];
    OracleCounts *counts = &report->counts;
    long *by_ruling[] = {&counts->compared, &counts->rejected,  &counts->replayed,
                         &counts->refused,  &counts->timed_out, &counts->differed};
    ++*by_ruling[verdict->ruling];
    report->excused += verdict->ruling == COMPARED && verdict->excused;
    report->failed_alike += verdict->ruling == COMPARED && verdict->failed_alike;
    if (verdict->ruling == REFUSED) memcpy(report->refusal, verdict->note, ORACLE_TEXT);
    if (verdict->ruling == REPLAYED) memcpy(report->replay_reason, verdict->note, ORACLE_TEXT);
    progress->tainted |= verdict->faulted;
    const char *part = verdict->ruling == DIFFERED ? verdict->finding.part : "";
    progress->trouble[engine] += !strcmp(part, "hang")    ? HANG_COST
                                 : !strcmp(part, "crash") ? CRASH_COST
                                                          : 0;
}

static double seconds_for(const Verification *verification, int input) {
    const OracleOptions *options = verification->options;
    bool is_fixed = input < Rf_length(verification->supply.fixed);
    return is_fixed ? options->fixed_seconds : options->drawn_seconds;
}

/* Stops after a verdict that needs the parent: a new finding, or a fault in a child. */
static bool judge_input(Verification *verification) {
    Progress *progress = verification->progress;
    int index = progress->input;
    Trial trial = {PROTECT(supply_input(&verification->supply, index)),
                   supply_seed(&verification->supply, index), false};
    Hearing hearing = hear_reference(&verification->court, trial, seconds_for(verification, index));
    PROTECT(hearing.expected.parts);
    bool stop = false;
    for (; progress->engine < verification->options->engine_count && !stop; progress->engine++) {
        Contender *contender = &verification->contenders[progress->engine];
        if (!contender->function || progress->trouble[progress->engine] >= PATIENCE) continue;
        Verdict *verdict = &progress->verdict;
        progress->last_run = progress->engine;
        judge(&verification->court, &hearing, contender, verdict);
        tally(progress, progress->engine);
        if (index == 0 && Rf_length(verification->supply.fixed) && verdict->ruling == REPLAYED)
            progress->engines[progress->engine].replayed_typical = true;
        stop = (verdict->faulted && verification->options->isolate) ||
               (verdict->ruling == DIFFERED && !is_known(verification->report, &verdict->finding));
    }
    UNPROTECT(2);
    return !stop;
}

static void judge_stretch(void *data) {
    Verification *verification = data;
    Progress *progress = verification->progress;
    for (; progress->input < verification->input_count; progress->input++, progress->engine = 0)
        if (progress->engine < verification->options->engine_count && !judge_input(verification))
            return;
}

/* Gives what run_apart() gives. */
static int run_job(Verification *verification, void (*job)(void *)) {
    if (verification->options->isolate) return run_apart(job, verification);
    job(verification);
    return 0;
}

static void judge_candidate(void *data) {
    Verification *verification = data;
    Trial trial = {verification->candidate, verification->finding->seed, false};
    Hearing hearing = hear_reference(&verification->court, trial, verification->seconds);
    PROTECT(hearing.expected.parts);
    judge(&verification->court, &hearing, verification->suspect, &verification->progress->verdict);
    verification->progress->tainted |= verification->progress->verdict.faulted;
    UNPROTECT(1);
}

static bool still_fails(SEXP candidate, void *data) {
    Verification *verification = data;
    Verdict *verdict = &verification->progress->verdict;
    OracleFinding *finding = verification->finding;
    verification->candidate = candidate;
    int signal = run_job(verification, judge_candidate);
    if (signal) judge_death(verification->suspect, signal, verdict);
    if (verdict->ruling != DIFFERED || strcmp(verdict->finding.signature, finding->signature) != 0)
        return false;
    memcpy(finding->expected, verdict->finding.expected, ORACLE_TEXT);
    memcpy(finding->actual, verdict->finding.actual, ORACLE_TEXT);
    return true;
}

/* Takes the latest verdict's finding into the report, unless it is of a kind not sought. */
static OracleFinding *record_finding(Verification *verification) {
    OracleReport *report = verification->report;
    const Verdict *verdict = &verification->progress->verdict;
    const OracleFinding *wanted = verification->wanted;
    if (verdict->ruling != DIFFERED || is_known(report, &verdict->finding)) return NULL;
    if (wanted && strcmp(wanted->signature, verdict->finding.signature) != 0) return NULL;
    OracleFinding *finding = &report->findings[report->finding_count++];
    *finding = verdict->finding;
    finding->input = R_NilValue;
    finding->seed = verification->options->seed;
    return finding;
}

static void record_and_shrink(Verification *verification, int engine) {
    OracleFinding *finding = verification->finding = record_finding(verification);
    if (!finding) return;
    int index = verification->progress->input;
    SEXP held = verification->report->held;
    finding->seed = supply_seed(&verification->supply, index);
    finding->input = hold(held, supply_input(&verification->supply, index));
    verification->suspect = &verification->contenders[engine];
    /* A smaller input can run for ever where the first did not. */
    verification->seconds = 10 * verification->options->drawn_seconds;
    int steps = verification->options->shrink_steps;
    if (!strcmp(finding->part, "hang")) steps /= 50; /* each attempt takes seconds */
    finding->input = hold(held, shrink_input(finding->input, steps, still_fails, verification));
}

static bool has_room(const Verification *verification) {
    int found = verification->report->finding_count;
    return found < verification->options->max_findings && found < ORACLE_FINDINGS;
}

static bool compile_all(Verification *verification) {
    Progress *progress = verification->progress;
    bool any = false;
    for (int i = 0; i < verification->options->engine_count; i++) {
        Contender *contender = &verification->contenders[i];
        contender->engine = &verification->options->engines[i];
        memcpy(progress->engines[i].name, contender->engine->name, ORACLE_NAME);
        judge_compilation(&verification->court, verification->subject->kernel, contender,
                          &progress->verdict);
        any |= progress->engines[i].compiled = contender->function != NULL;
        progress->engines[i].unavailable = contender->unavailable;
        memcpy(progress->engines[i].refusal, progress->verdict.note, ORACLE_TEXT);
        verification->report->tainted |= progress->verdict.faulted;
        if (has_room(verification)) record_finding(verification);
    }
    return any;
}

static void judge_all(Verification *verification) {
    Progress *progress = verification->progress;
    while (progress->input < verification->input_count && has_room(verification)) {
        progress->last_run = -1;
        progress->verdict.ruling = COMPARED;
        int signal = run_job(verification, judge_stretch);
        if (signal && progress->last_run < 0)
            Rf_error("R itself died on input %d", progress->input + 1);
        if (signal) {
            /* Compiled code may have done the damage earlier, so it is blamed even if R was
             * running. */
            judge_death(&verification->contenders[progress->last_run], signal, &progress->verdict);
            tally(progress, progress->last_run);
            progress->engine = progress->last_run + 1;
        }
        if (progress->input < verification->input_count)
            record_and_shrink(verification, progress->last_run);
    }
}

static void verify_guarded(void *data) {
    Verification *verification = data;
    const OracleOptions *options = verification->options;
    if (options->engine_count < 1 || options->engine_count > ORACLE_ENGINES)
        Rf_error("give 1 to %d engines", ORACLE_ENGINES);
    verification->report->held = holder_new();
    Court *court = &verification->court;
    SEXP kernel = verification->subject->kernel, holder = court->holder = holder_new();
    OracleCase subject = *verification->subject;
    if (verification->wanted)
        subject.inputs = hold(holder, r_call("function(input) if (!is.null(input)) list(input)", 1,
                                             verification->wanted->input));
    verification->inputs = hold(verification->report->held, subject.inputs);
    verification->supply = supply_for(&subject, options, holder);
    verification->input_count = Rf_length(subject.inputs) + options->draws;
    if (options->isolate) verification->progress = shared_new(sizeof(Progress));
    court->options = options;
    court->signature = verification->supply.signature;
    court->interpreted = hold(holder, interpreted_kernel(kernel));
    bench_open(&court->bench, kernel, options, holder);
    if (compile_all(verification)) judge_all(verification);
}

/* A case that records such a finding asks for the checker by itself. */
static bool is_checker_on_trial(const Verification *verification) {
    const char *sought =
        verification->wanted ? verification->wanted->signature : verification->subject->signature;
    return !verification->report->finding_count &&
           (verification->options->check_errors || strstr(sought, ": checker: "));
}

static bool judge_checker(Verification *verification) {
    static const char errors[] = "function(fn) {"
                                 "  found <- tccq::tccq_check(fn);"
                                 "  lapply(found, `[`, found$severity == 'error')"
                                 "}";
    OracleCase subject = *verification->subject;
    subject.inputs = verification->inputs;
    OracleClaims claims;
    bool finished = oracle_confirm(&subject, errors, verification->options, &claims);
    Verdict *verdict = &verification->progress->verdict;
    for (int i = 0; finished && i < claims.count && !verification->report->finding_count; i++) {
        const OracleClaim *claim = &claims.items[i];
        if (claim->standing != ORACLE_REFUTED) continue;
        *verdict = (Verdict){.ruling = DIFFERED};
        SET_TEXT(verdict->finding.engine, "%s", verification->options->engines->name);
        sign_finding(&verdict->finding, "checker", claim->rule);
        SET_TEXT(verdict->finding.expected, "no error, as R gets past line %d", claim->line);
        SET_TEXT(verdict->finding.actual, "%s", claim->message);
        OracleFinding *finding = record_finding(verification);
        if (!finding) continue;
        finding->input = hold(verification->report->held, claim->input);
        finding->seed = claim->seed;
    }
    oracle_claims_release(&claims);
    return finished;
}

static void add_counts(OracleCounts *total, const OracleCounts *counts) {
    total->compared += counts->compared;
    total->rejected += counts->rejected;
    total->replayed += counts->replayed;
    total->refused += counts->refused;
    total->timed_out += counts->timed_out;
    total->differed += counts->differed;
}

static bool verify(const OracleCase *subject, const OracleOptions *options,
                   const OracleFinding *wanted, OracleReport *report) {
    memset(report, 0, sizeof *report);
    Verification verification = {
        .subject = subject, .options = options, .wanted = wanted, .report = report};
    verification.progress = &verification.own_progress;
    bool finished = guarded(verify_guarded, &verification);
    finished &= bench_close(&verification.court.bench);
    holder_release(&verification.court.holder);
    if (finished && is_checker_on_trial(&verification)) finished = judge_checker(&verification);

    Progress *progress = verification.progress;
    report->engine_count = finished ? options->engine_count : 0;
    memcpy(report->engines, progress->engines, sizeof report->engines);
    for (int i = 0; i < report->engine_count; i++)
        add_counts(&report->counts, &report->engines[i].counts);
    if (progress == &verification.own_progress)
        report->tainted |= progress->tainted;
    else
        shared_free(progress, sizeof *progress);
    return finished;
}

bool oracle_verify(const OracleCase *subject, const OracleOptions *options, OracleReport *report) {
    return verify(subject, options, NULL, report);
}

bool oracle_reproduce(const OracleCase *subject, const OracleFinding *finding,
                      const OracleOptions *options, OracleReport *report) {
    OracleOptions narrowed = *options;
    for (int i = 0; i < options->engine_count; i++) {
        if (strcmp(options->engines[i].name, finding->engine) != 0) continue;
        narrowed.engines = &options->engines[i];
        narrowed.engine_count = 1;
    }
    narrowed.seed = finding->seed;
    narrowed.draws = 0;
    narrowed.max_findings = 1;
    return verify(subject, &narrowed, finding, report) && report->finding_count;
}

void oracle_report_release(OracleReport *report) {
    holder_release(&report->held);
}
