/* An AFL++ campaign. Everything lives in one folder, so running it again resumes it:
 *
 *   seeds/                  the corpus's kernels and some generated ones
 *   front/, differential/   AFL++'s own sync folders, with one instance for each job
 *   queue/                  the merged, minimised queue; it seeds later campaigns
 *   examined/               a stamp for each crash that has been turned into a finding */
#include "afl/targets.h"
#include "builtins/builtins.h"
#include "run/afl_tools.h"
#include "run/findings.h"
#include "support/text.h"

#include <err.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/param.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GENERATED_SEEDS = 60, PROGRESS_SECONDS = 10, FRONT_PERCENT = 20, STUCK_SECONDS = 30 };
enum { SECONDS_PER_SEED = 2, GRACE_SECONDS = 5 };

typedef struct Campaign {
    Arena *arena;
    const Settings *settings;
    const char *out; /* absolute, as the harnesses run elsewhere */
    Tally *tally;
    long executions;
} Campaign;

static const char *path_in(const Campaign *campaign, const char *name) {
    return arena_format(campaign->arena, "%s/%s", campaign->out, name);
}

static void keep_text(const Campaign *campaign, const char *folder, const char *text) {
    write_by_content(campaign->arena, make_folder(campaign->arena, campaign->out, folder), text);
}

/* ---- Before. */

/* AFL++ runs every seed several times before it starts, so a short campaign takes a sample. */
static void write_seeds(const Campaign *campaign, long seconds) {
    const Settings *settings = campaign->settings;
    long stride = 1 + (long)settings->files.count * SECONDS_PER_SEED / seconds;
    long generated = MIN(GENERATED_SEEDS, 10 + seconds / 10);
    for (long i = (settings->seed + settings->shard) % stride; i < settings->files.count;
         i += stride) {
        const char *text = read_file(campaign->arena, settings->files.items[i], NULL);
        /* The harnesses draw their own inputs. */
        const char *inputs = strstr(text, "\ninputs <- ");
        keep_text(campaign, "seeds",
                  inputs ? arena_format(campaign->arena, "%.*s\n", (int)(inputs - text), text)
                         : text);
    }
    const Policy *policy;
    for (long i = 0; i < generated; i++)
        keep_text(
            campaign, "seeds",
            seeded_case(campaign->arena, settings, i * settings->shards + settings->shard, &policy)
                .definitions);
}

static void write_dictionary(const Campaign *campaign) {
    Text dictionary = {.arena = campaign->arena};
    text_add(&dictionary, read_file(campaign->arena, TCCQ_DICTIONARY, NULL));
    for (const BuiltinFamily *const *family = builtin_families; *family; family++)
        for (int i = 0; i < (*family)->count; i++)
            if (!strchr((*family)->rows[i].name, '\\'))
                text_format(&dictionary, "\"%s\"\n", (*family)->rows[i].name);
    write_file(path_in(campaign, "dictionary"), text_chars(&dictionary));
}

/* ---- During. */

static pid_t start_instance(const Campaign *campaign, const char *harness, long job, long seconds) {
    Arena *arena = campaign->arena;
    const Settings *settings = campaign->settings;
    const char *name = arena_format(arena, "shard%ld_job%ld", settings->shard + 1, job + 1);
    const char *const variables[] = {
        "AFL_AUTORESUME=1", "AFL_NO_UI=1", "AFL_NO_AFFINITY=1", "AFL_SKIP_CPUFREQ=1",
        "AFL_FAST_CAL=1", "AFL_DISABLE_TRIM=1", ("AFL_CUSTOM_MUTATOR_LIBRARY=" TCCQ_MUTATOR),
        arena_format(arena, "TCCQ_FUZZ_TALLY=%s/tally", campaign->out),
        /* Few byte-level mutants parse, so they are left to the cheaper harness. */
        strcmp(harness, "front") ? "AFL_CUSTOM_MUTATOR_ONLY=1" : NULL, NULL};
    const char *const arguments[] = {
        "afl-fuzz",
        job == 0 && settings->shard == 0 ? "-M" : "-S",
        name,
        "-i",
        path_in(campaign, "seeds"),
        "-o",
        path_in(campaign, harness),
        "-x",
        path_in(campaign, "dictionary"),
        "-V",
        arena_format(arena, "%ld", seconds),
        "-t",
        "5000",
        "-G",
        "4096",
        "-s",
        arena_format(arena, "%ld",
                     (settings->seed * settings->shards + settings->shard) * settings->jobs + job),
        "--",
        arena_format(arena, "%s/tccq-fuzz-%s", settings->harnesses, harness),
        NULL};
    return start_afl_tool(arena, campaign->out, arena_format(arena, "%s_%s", harness, name),
                          arguments, variables);
}

static long count_executions(const Campaign *campaign, const char *harness) {
    Paths files = list_files(campaign->arena, path_in(campaign, harness), "*/fuzzer_stats");
    long executions = 0;
    for (int i = 0; i < files.count; i++) {
        const char *line = strstr(read_file(campaign->arena, files.items[i], NULL), "execs_done");
        if (line) executions += strtol(line + strcspn(line, "0123456789"), NULL, 10);
    }
    return executions;
}

/* AFL++ starts its own clock only once it has run the seeds, or the queue that it resumes. */
static void run_harness(Campaign *campaign, const char *harness, long seconds) {
    long jobs = campaign->settings->jobs, running = jobs;
    pid_t *instances = NEW_ARRAY(campaign->arena, pid_t, jobs);
    for (long job = 0; job < jobs; job++)
        instances[job] = start_instance(campaign, harness, job, seconds > 0 ? seconds : 1);
    const char *folder = path_in(campaign, harness);
    for (long elapsed = 1; running; elapsed++) {
        sleep(1);
        for (long job = 0; job < jobs; job++) {
            int status;
            if (!instances[job]) continue;
            if (waitpid(instances[job], &status, WNOHANG) > 0) {
                if (status && elapsed <= seconds + GRACE_SECONDS)
                    errx(2, "afl-fuzz failed: see %s_*.log", folder);
                instances[job] = 0;
                running--;
            } else if (elapsed >= seconds + GRACE_SECONDS) {
                kill(instances[job], SIGTERM);
            }
        }
        if (elapsed % PROGRESS_SECONDS) continue;
        Arena arena = {0};
        fprintf(stderr, "%s, %ld of %ld s: %d in the queue, %d crashes, %ld comparisons\n", harness,
                elapsed, seconds, list_files(&arena, folder, "*/queue/id*").count,
                list_files(&arena, folder, "*/crashes*/id*").count,
                (long)campaign->tally->compared);
        arena_free(&arena);
    }
    campaign->executions += count_executions(campaign, harness);
}

/* ---- After. */

/* In a process of its own: a case for the reducer if the oracle sees the fault, else the text. */
static void examine(const Campaign *campaign, const char *text, bool crashed) {
    enum { SETTLED = 0, PASSES = 3 };
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        alarm(STUCK_SECONDS);
        Trial trial = differential_trial(tally_open(NULL));
        trial.options.isolate = true;
        trial.raw_folder = make_folder(campaign->arena, campaign->out, "raw");
        if (is_fit_to_run(text) && trial_run(&trial, text, NULL) == TRIAL_FOUND) _exit(SETTLED);
        _exit(front_end_copes(text) ? PASSES : 1);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0) err(2, "cannot start a process");
    if (WIFEXITED(status) && WEXITSTATUS(status) == PASSES) {
        if (crashed) keep_text(campaign, "unconfirmed", text);
    } else if (status) {
        keep_text(campaign, "findings", text);
    }
}

static void examine_all(const Campaign *campaign, const char *pattern, bool crashed) {
    Arena *arena = campaign->arena;
    Paths paths = list_files(arena, campaign->out, pattern);
    for (int i = 0; i < paths.count; i++) {
        const char *text = read_file(arena, paths.items[i], NULL);
        const char *stamp = arena_format(
            arena, "%s/%s", make_folder(arena, campaign->out, "examined"), digest(arena, text));
        if (access(stamp, F_OK) == 0) continue;
        examine(campaign, text, crashed);
        write_file(stamp, "");
    }
}

int run_campaign(const Settings *settings) {
    enum { DEFAULT_SECONDS = 600 };
    Arena arena = {0};
    char *out = realpath(make_folder(&arena, settings->out, ""), NULL);
    char *harnesses = realpath(settings->harnesses, NULL);
    if (!harnesses || access(arena_format(&arena, "%s/tccq-fuzz-front", harnesses), X_OK))
        errx(2, "no harnesses in %s: build them with `make FLAVOUR=afl`", settings->harnesses);
    Settings own = *settings;
    own.harnesses = harnesses;
    Campaign campaign = {&arena, &own, out, NULL, 0};
    if (!own.json) own.json = path_in(&campaign, "report.json");
    if (flock(open(out, O_RDONLY | O_CLOEXEC), LOCK_EX | LOCK_NB))
        errx(2, "a campaign is already running in %s", out);
    remove(path_in(&campaign, "tally"));
    campaign.tally = tally_open(path_in(&campaign, "tally"));

    long seconds = settings->seconds ? settings->seconds : DEFAULT_SECONDS;
    write_seeds(&campaign, seconds);
    write_dictionary(&campaign);
    run_harness(&campaign, "differential", seconds * (100 - FRONT_PERCENT) / 100);
    run_harness(&campaign, "front", seconds * FRONT_PERCENT / 100);
    warm_up();
    /* AFL++ skips a seed that crashes without recording it. */
    examine_all(&campaign, "seeds/*.R", false);
    examine_all(&campaign, "*/*/crashes*/id*", true);
    examine_all(&campaign, "*/*/hangs*/id*", false);
    reduce_raw_findings(&own);
    int queued =
        minimise_queue(&arena, out, arena_format(&arena, "%s/tccq-fuzz-differential", harnesses));

    json_t *report = tally_json(campaign.tally);
    json_object_set_new(report, "executions", json_integer(campaign.executions));
    json_object_set_new(report, "queue", json_integer(queued));
    int status = finish_report(
        &own, report,
        arena_format(&arena, "%ld executions, %ld comparisons, %d kernels in the queue",
                     campaign.executions, (long)campaign.tally->compared, queued));
    free(out);
    free(harnesses);
    arena_free(&arena);
    return status;
}
