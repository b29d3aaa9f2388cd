/* tccq-fuzz: reads the command line and runs one command. */
#include "generate/grammar.h"
#include "generate/mutate.h"
#include "oracle.h"
#include "run/findings.h"
#include "run/trial.h"

#include <err.h>
#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: tccq-fuzz COMMAND [OPTION...] [FILE...]\n"
    "\n"
    "  generate   print generated cases, or with --out write one file for each\n"
    "  differ     compare generated kernels with R, and reduce what differs\n"
    "  sweep      the same for every operator and primitive on special values\n"
    "  reduce     shrink each failing case FILE into OUT/findings\n"
    "  campaign   run AFL++, seeded with each FILE; run it again to resume\n"
    "  policies   list the generator's policies\n"
    "\n"
    "  --seed N           decides every kernel and input (1)\n"
    "  --kernels N        how many cases (generate: 1, differ: 1000)\n"
    "  --first N          the number of the first case (0)\n"
    "  --time SECONDS     how long to run (campaign: 600)\n"
    "  --policy A,B       policies to take turns, or general, tuned or all (all on shlib)\n"
    "  --function A,B     instead of a policy: single calls of these builtins\n"
    "  --nodes LEAST-MOST the size of kernels, or any (0-45; with a policy or on shlib: any)\n"
    "  --backend A,B      tinycc or shlib, each also with -plain or -checked (tinycc)\n"
    "  --compiler CODE    judge this R function instead, such as quickr::quick\n"
    "  --draws N          drawn inputs per kernel, besides its three ordinary ones (9; shlib: "
    "397)\n"
    "  --explain          count the optimisations that fire\n"
    "  --check            an error of tccq_check() at code that R runs cleanly is a finding too\n"
    "  --findings N       stop after this many cases differ (20)\n"
    "  --reduce-time S    the limit for reducing one case; 0 keeps it whole (60)\n"
    "  --shard I/N        do part I of N, from 1/N\n"
    "  --jobs N           campaign: AFL++ instances (1)\n"
    "  --harnesses DIR    campaign: where the instrumented programs are (build-afl/bin)\n"
    "  --bytes FILE       generate: take the decisions from this file, not from the seed\n"
    "  --mutate FILE      generate: mutants of this source, as AFL++ gets them\n"
    "  --out DIR          where results go (fuzz-out)\n"
    "  --json FILE        also write the report for machines\n"
    "\n"
    "Exit status: 0 clean, 1 findings, 2 a wrong call.\n";

static long whole_number(const char *option, const char *text, long least) {
    char *end;
    errno = 0;
    long value = strtol(text, &end, 10);
    if (errno || end == text || *end || value < least || value > INT_MAX)
        errx(2, "--%s takes a whole number from %ld to %d, not '%s'", option, least, INT_MAX, text);
    return value;
}

static void read_shard(Settings *settings, char *text) {
    const char *part = strsep(&text, "/");
    settings->shard = whole_number("shard", part, 1) - 1;
    if (!text) errx(2, "--shard takes I/N, such as 1/4");
    settings->shards = whole_number("shard", text, settings->shard + 1);
}

static void read_nodes(Settings *settings, char *text) {
    if (!strcmp(text, "any")) {
        settings->nodes = ANY_SIZE;
        return;
    }
    settings->nodes.least = whole_number("nodes", strsep(&text, "-"), 0);
    if (!text) errx(2, "--nodes takes LEAST-MOST, such as 100-400, or any");
    settings->nodes.most = whole_number("nodes", text, settings->nodes.least);
}

static void read_policies(Arena *arena, Settings *settings, char *names) {
    for (const char *name; (name = strsep(&names, ","));) {
        int before = settings->policies.count;
        for (const Policy *policy = policies; policy < policies + policy_count; policy++)
            if (!strcmp(name, policy->name) || !strcmp(name, "all") ||
                !strcmp(name, policy->tuned ? "tuned" : "general"))
                PUSH(arena, settings->policies, policy);
        if (settings->policies.count == before)
            errx(2, "no policy '%s': see `tccq-fuzz policies`", name);
    }
}

/* Each form of each function becomes a policy of its own. */
static void read_functions(Arena *arena, Settings *settings, char *names) {
    const Rules *forms = &grammar_shared()->forms;
    for (const char *name; (name = strsep(&names, ","));) {
        int before = settings->policies.count;
        for (const Rule *form = forms->items; form < forms->items + forms->count; form++) {
            if (strcmp(form->builtin->name, name) != 0) continue;
            Policy *policy = arena_copy(arena, single_call_policy, sizeof *policy);
            policy->body = form->text;
            PUSH(arena, settings->policies, policy);
        }
        if (settings->policies.count == before)
            errx(2, "no builtin '%s' has forms in the table", name);
    }
}

static Settings read_settings(Arena *arena, int count, char **words) {
    Settings settings = {.seed = 1,
                         .reduce_seconds = 60,
                         .draws = -1,
                         .most_findings = 20,
                         .jobs = 1,
                         .shards = 1,
                         .backend = "tinycc",
                         .harnesses = "build-afl/bin"};
    const char *shard = "1/1", *nodes = NULL, *policy = NULL, *functions = NULL;
    const struct {
        const char *name, **text;
        long *number, least;
    } valued[] = {
        {"seed", NULL, &settings.seed, 0},
        {"kernels", NULL, &settings.kernels, 1},
        {"first", NULL, &settings.first, 0},
        {"time", NULL, &settings.seconds, 1},
        {"draws", NULL, &settings.draws, 0},
        {"findings", NULL, &settings.most_findings, 1},
        {"reduce-time", NULL, &settings.reduce_seconds, 0},
        {"jobs", NULL, &settings.jobs, 1},
        {"policy", &policy, NULL, 0},
        {"function", &functions, NULL, 0},
        {"nodes", &nodes, NULL, 0},
        {"shard", &shard, NULL, 0},
        {"compiler", &settings.compiler, NULL, 0},
        {"backend", &settings.backend, NULL, 0},
        {"harnesses", &settings.harnesses, NULL, 0},
        {"bytes", &settings.bytes, NULL, 0},
        {"mutate", &settings.mutate, NULL, 0},
        {"out", &settings.out, NULL, 0},
        {"json", &settings.json, NULL, 0},
    };
    struct option options[COUNT_OF(valued) + 5] = {{"check", no_argument, NULL, 'K'},
                                                   {"explain", no_argument, NULL, 'e'},
                                                   {"help", no_argument, NULL, 'h'},
                                                   {"version", no_argument, NULL, 'V'}};
    for (int i = 0; i < COUNT_OF(valued); i++)
        options[i + 4] = (struct option){valued[i].name, required_argument, NULL, i};
    for (int at; (at = getopt_long(count, words, "h", options, NULL)) != -1;) {
        if (at == 'h') exit(fputs(usage, stdout) == EOF);
        if (at == 'V') exit(puts("tccq-fuzz " TCCQ_VERSION) == EOF);
        if (at == '?') errx(2, "see `tccq-fuzz --help`");
        if (at == 'e')
            settings.explain = true;
        else if (at == 'K')
            settings.check = true;
        else if (valued[at].number)
            *valued[at].number = whole_number(valued[at].name, optarg, valued[at].least);
        else if (!*(*valued[at].text = optarg))
            errx(2, "--%s is empty", valued[at].name);
    }
    /* A run of the C compiler costs as much as a thousand comparisons. */
    bool tuned = is_tuned(settings.backend);
    if (settings.draws < 0) settings.draws = tuned ? 397 : 9;
    if (!nodes) nodes = tuned || policy || functions ? "any" : "0-45";
    if (!policy) policy = tuned ? "all" : "general";
    read_shard(&settings, arena_format(arena, "%s", shard));
    read_nodes(&settings, arena_format(arena, "%s", nodes));
    if (functions)
        read_functions(arena, &settings, arena_format(arena, "%s", functions));
    else
        read_policies(arena, &settings, arena_format(arena, "%s", policy));
    for (int i = optind + 1; i < count; i++) PUSH(arena, settings.files, words[i]);
    return settings;
}

static const char *generated_text(Arena *arena, const Settings *settings, long index) {
    const Policy *policy = settings->policies.items[0];
    Generated generated;
    if (settings->mutate) {
        Choices choices = choices_from_seed((uint64_t)settings->seed, (uint64_t)index);
        const char *source = read_file(arena, settings->mutate, NULL);
        return mutate_source(arena, &choices, source, source);
    }
    if (settings->bytes) {
        size_t size;
        const char *bytes = read_file(arena, settings->bytes, &size);
        Choices choices = choices_from_bytes(bytes, size);
        generated = generate_kernel(arena, &choices, policy, settings->nodes);
    } else {
        generated = seeded_case(arena, settings, index, &policy);
    }
    return arena_format(arena, "# Policy: %s\n%s%s", policy->name, generated.definitions,
                        generated.inputs);
}

static int run_generate(const Settings *settings) {
    long end = settings->first + (settings->kernels ? settings->kernels : 1);
    for (long index = settings->first + settings->shard; index < end; index += settings->shards) {
        Arena arena = {0};
        const char *text = generated_text(&arena, settings, index);
        if (settings->out)
            write_file(arena_format(&arena, "%s/seed%ld_%06ld.R",
                                    make_folder(&arena, settings->out, ""), settings->seed, index),
                       text);
        else
            fputs(text, stdout);
        arena_free(&arena);
    }
    return 0;
}

static int run_reduce(const Settings *settings) {
    if (!settings->files.count) errx(2, "reduce needs a case file");
    int status = 0;
    for (int i = 0; i < settings->files.count; i++) {
        Arena arena = {0};
        const char *reduced = reduce_file(&arena, settings, settings->files.items[i]);
        printf("%s: %s\n", settings->files.items[i], reduced ? reduced : "agrees with R");
        status |= reduced != NULL;
        arena_free(&arena);
    }
    return status;
}

static int run_policies(const Settings *settings) {
    (void)settings;
    for (const Policy *policy = policies; policy < policies + policy_count; policy++)
        printf("%-12s %-8s %s\n", policy->name, policy->tuned ? "tuned" : "general", policy->aim);
    return 0;
}

/* With the defaults, R collects garbage all the time, and what it frees goes back to the system
 * only to be faulted in again. */
static void make_room_in_heaps(void) {
    setenv("R_NSIZE", "2000k", 0);
    mallopt(M_TRIM_THRESHOLD, 1 << 28);
    mallopt(M_MMAP_THRESHOLD, 1 << 24);
}

int main(int count, char **words) {
    static const struct {
        const char *name;
        int (*run)(const Settings *);
        bool needs_r, takes_files;
    } commands[] = {
        {"generate", run_generate, false, false}, {"differ", run_differ, true, false},
        {"sweep", run_sweep, true, false},        {"reduce", run_reduce, true, true},
        {"campaign", run_campaign, true, true},   {"policies", run_policies, false, false},
    };
    static Arena arena;
    Settings settings = read_settings(&arena, count, words);
    for (int i = 0; optind < count && i < COUNT_OF(commands); i++) {
        if (strcmp(words[optind], commands[i].name) != 0) continue;
        if (settings.files.count && !commands[i].takes_files)
            errx(2, "%s takes no file", commands[i].name);
        if (!commands[i].needs_r) return commands[i].run(&settings);
        if (!settings.out) settings.out = "fuzz-out";
        make_room_in_heaps();
        if (!oracle_start()) errx(2, "%s", oracle_problem());
        int status = commands[i].run(&settings);
        oracle_stop();
        return status;
    }
    fputs(usage, stderr);
    return 2;
}
