/* The seeded differential run and the sweep: a numbered list of cases, run in a child process
 * that is replaced when it dies, is tainted by a fault, or has run its share. */
#include "generate/sweep.h"
#include "run/findings.h"
#include "run/trial.h"

#include <err.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CASES_PER_CHILD = 10000, STUCK_SECONDS = 120, PROGRESS_SECONDS = 10 };
enum { SURVIVED = 42 }; /* not 0, with which Fortran's STOP ends the process */

typedef struct Run {
    const Settings *settings;
    const Sweep *sweep; /* NULL for generated kernels */
    Trial trial;
    long end;
    double start;
} Run;

Generated seeded_case(Arena *arena, const Settings *settings, long index, const Policy **policy) {
    Choices choices = choices_from_seed((uint64_t)settings->seed, (uint64_t)index);
    *policy = settings->policies
                  .items[(index + index / settings->policies.count) % settings->policies.count];
    return generate_kernel(arena, &choices, *policy, settings->nodes);
}

static Generated current_case(Arena *arena, Run *run) {
    long index = run->trial.tally->next;
    if (run->sweep) return run->sweep->items[index];
    const Policy *policy;
    Generated generated = seeded_case(arena, run->settings, index, &policy);
    histogram_add(&run->trial.tally->policies, policy->name);
    run->trial.options.name_some = generated.with_names && !is_tuned(run->settings->backend);
    run->trial.options.longest = policy->longest_input;
    run->trial.options.seed =
        (int)(((unsigned long)run->settings->seed * 7919 + (unsigned long)index) % INT_MAX);
    return generated;
}

static bool is_over(const Run *run) {
    const Settings *settings = run->settings;
    return run->trial.tally->next >= run->end ||
           run->trial.tally->raw_findings >= settings->most_findings ||
           (settings->seconds && seconds_now() - run->start >= (double)settings->seconds);
}

static void run_cases(Run *run, int most) {
    Tally *tally = run->trial.tally;
    double shown = seconds_now();
    for (int done = 0; done < most && !run->trial.tainted && !is_over(run); done++) {
        Arena arena = {0};
        Generated generated = current_case(&arena, run);
        alarm(STUCK_SECONDS);
        trial_run(&run->trial, generated.definitions, generated.inputs);
        arena_free(&arena);
        tally->next += run->settings->shards;
        if (seconds_now() - shown < PROGRESS_SECONDS) continue;
        shown = seconds_now();
        fprintf(stderr, "%4.0f s: %ld kernels, %ld comparisons, %ld differed\n", shown - run->start,
                (long)tally->kernels, (long)tally->compared, (long)tally->differed);
    }
}

static bool child_survives(Run *run, int cases, bool isolate) {
    fflush(NULL);
    pid_t child = fork();
    if (child < 0) err(2, "cannot start a process");
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        run->trial.options.isolate = isolate;
        run_cases(run, cases);
        exit(SURVIVED); /* not _exit: coverage is written, and leaks are looked for, on the way out
                         */
    }
    int status;
    if (waitpid(child, &status, 0) < 0) err(2, "lost a process");
    if (WIFEXITED(status) && WEXITSTATUS(status) == 2) exit(2);
    return WIFEXITED(status) && WEXITSTATUS(status) == SURVIVED;
}

/* The oracle names the fault if it can contain it; if not, the case is kept as it is. */
static void examine_death(Run *run) {
    Tally *tally = run->trial.tally;
    long index = tally->next, known = tally->raw_findings;
    if (index >= run->end) index -= run->settings->shards; /* it died on the way out */
    tally->next = index;
    Arena arena = {0};
    Generated generated = current_case(&arena, run);
    child_survives(run, 1, true);
    if (tally->raw_findings == known) {
        const char *folder = make_folder(&arena, run->settings->out, "unconfirmed");
        write_file(
            arena_format(&arena, "%s/died_%s.R", folder, digest(&arena, generated.definitions)),
            arena_format(&arena, "%s%s", generated.definitions, generated.inputs));
        tally->raw_findings++;
    }
    tally->next = index + run->settings->shards;
    arena_free(&arena);
}

static double children_cpu_seconds(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

static int supervise(const Settings *settings, const Sweep *sweep, long end) {
    Arena arena = {0};
    Tally *tally = tally_open(NULL);
    Run run = {settings, sweep, trial_start(settings->backend, settings->compiler, tally), end,
               seconds_now()};
    run.trial.raw_folder = make_folder(&arena, settings->out, "raw");
    run.trial.options.check_errors = settings->check;
    run.trial.explain = settings->explain;
    run.trial.options.draws = sweep ? 0 : (int)settings->draws;
    tally->next = settings->first + settings->shard;
    double cpu_seconds = children_cpu_seconds();
    while (!is_over(&run))
        if (!child_survives(&run, CASES_PER_CHILD, false)) examine_death(&run);
    cpu_seconds = children_cpu_seconds() - cpu_seconds;
    reduce_raw_findings(settings);

    json_t *report = tally_json(tally);
    json_object_set_new(report, "cpu_seconds", json_real(cpu_seconds));
    json_object_set_new(report, "seed", json_integer(settings->seed));
    const char *summary = arena_format(
        &arena, "%ld kernels, %ld comparisons on %s in %.1f CPU seconds", (long)tally->kernels,
        (long)tally->compared,
        run.trial.options.engine_count > 1 ? settings->backend : run.trial.options.engines->name,
        cpu_seconds);
    int status = finish_report(settings, report, summary);
    arena_free(&arena);
    return status;
}

int run_differ(const Settings *settings) {
    enum { DEFAULT_KERNELS = 1000 };
    if (!settings->kernels && settings->seconds) return supervise(settings, NULL, LONG_MAX);
    return supervise(settings, NULL,
                     settings->first + (settings->kernels ? settings->kernels : DEFAULT_KERNELS));
}

int run_sweep(const Settings *settings) {
    Arena arena = {0};
    Sweep sweep = sweep_cases(&arena);
    long end = settings->kernels ? settings->first + settings->kernels : sweep.count;
    int status = supervise(settings, &sweep, end < sweep.count ? end : sweep.count);
    arena_free(&arena);
    return status;
}
