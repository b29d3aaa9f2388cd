/* tccq-oracle: verify case files, or reproduce the finding that one records. */
#include "support.h"

#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { LARGE_MEGABYTES = 4096 };
enum { CLEAN, FINDINGS, WRONG_CALL };

static const char usage[] =
    "usage: tccq-oracle verify [OPTION]... FILE...\n"
    "       tccq-oracle repro [OPTION]... FILE...\n"
    "\n"
    "verify runs each case file's kernel in R and compiled, on the file's inputs and on drawn\n"
    "ones, and compares whole outcomes. repro runs just the file's inputs, with the engine and\n"
    "seed that it records, and shows both outcomes side by side.\n"
    "\n"
    "  --engines=A,B    of tinycc, shlib (each also with -plain or -checked), auto and fast;\n"
    "                   default tinycc,shlib,shlib-plain\n"
    "  --compiler=CODE  judge this R function instead, such as quickr::quick\n"
    "  --fast           hold that compiler to the error bound of math = \"fast\"\n"
    "  --draws=N        inputs to draw; default 100\n"
    "  --seed=N         default 1\n"
    "  --longest=N      the longest vector to draw; default 100\n"
    "  --no-names       draw no names or dimnames, which each cost a compilation\n"
    "  --large          also run the input named `large`\n"
    "  --save=FOLDER    write each finding there as a case file\n"
    "  --findings[=CODE]  test the findings of tccq_check(), or of this R function, against R:\n"
    "                   print an input that shows each. No compiled code runs. Default 1000 draws\n"
    "  --in-process     do not fork, and leave faults to a debugger or sanitizer\n"
    "\n"
    "Exit status: 0 if every file holds, 1 if one differs or could not be compared, 2 for a wrong\n"
    "call or an unreadable file.\n";

typedef struct Request {
    bool repro, findings, large, fast, has_seed;
    const char *engines, *compiler, *checker, *save;
    OracleOptions options;
} Request;

typedef struct Totals {
    int held, unproven, differed, unreadable;
    int claims[ORACLE_REFUTED + 1]; /* by standing */
} Totals;

static _Noreturn void wrong_call(const char *what, const char *given) {
    fprintf(stderr, "tccq-oracle: %s%s\nTry `tccq-oracle --help`.\n", what, given);
    exit(WRONG_CALL);
}

static int whole_number(const char *text, long least, long most) {
    char *end;
    long number = strtol(text, &end, 10);
    if (end == text || *end || number < least || number > most) {
        char what[80];
        SET_TEXT(what, "expected a whole number from %ld to %ld, not ", least, most);
        wrong_call(what, text);
    }
    return (int)number;
}

static Request read_request(int count, char **words) {
    static const struct option known[] = {
        {"engines", required_argument, NULL, 'e'},  {"compiler", required_argument, NULL, 'c'},
        {"fast", no_argument, NULL, 'f'},           {"draws", required_argument, NULL, 'n'},
        {"seed", required_argument, NULL, 's'},     {"longest", required_argument, NULL, 'l'},
        {"large", no_argument, NULL, 'L'},          {"save", required_argument, NULL, 'o'},
        {"in-process", no_argument, NULL, 'i'},     {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'V'},        {"no-names", no_argument, NULL, 'N'},
        {"findings", optional_argument, NULL, 'F'}, {0}};
    Request request = {.options = oracle_defaults()};
    OracleOptions *options = &request.options;
    options->draws = -1;
    options->isolate = true;
    options->max_findings = ORACLE_FINDINGS;
    for (int option; (option = getopt_long(count, words, "h", known, NULL)) != -1;) {
        switch (option) {
        case 'e': request.engines = optarg; break;
        case 'c': request.compiler = optarg; break;
        case 'f': request.fast = true; break;
        case 'n': options->draws = whole_number(optarg, 0, INT_MAX / 2); break;
        case 'l': options->longest = whole_number(optarg, 1, 10000000); break;
        case 'N': options->name_some = false; break;
        case 'F':
            request.findings = true;
            request.checker = optarg;
            break;
        case 'L':
            request.large = true;
            options->megabytes = LARGE_MEGABYTES;
            break;
        case 'o': request.save = optarg; break;
        case 'i': options->isolate = options->catch_faults = false; break;
        case 's':
            options->seed = whole_number(optarg, -INT_MAX, INT_MAX);
            request.has_seed = true;
            break;
        case 'h': fputs(usage, stdout); exit(CLEAN);
        case 'V': puts("tccq-oracle " TCCQ_VERSION); exit(CLEAN);
        default: wrong_call("wrong option", "");
        }
    }
    if (options->draws < 0) options->draws = request.findings ? 1000 : oracle_defaults().draws;
    const char *command = optind < count ? words[optind++] : "";
    request.repro = !strcmp(command, "repro");
    if (!request.repro && strcmp(command, "verify") != 0)
        wrong_call("the command must be verify or repro", "");
    if (optind == count) wrong_call("no case file given", "");
    if (request.engines && request.compiler) wrong_call("give --engines or --compiler", "");
    if (request.findings && (request.repro || request.engines || request.compiler || request.save))
        wrong_call("--findings goes with verify, and without --engines, --compiler or --save", "");
    if (request.fast && !request.compiler) wrong_call("--fast goes with --compiler", "");
    if (request.save && mkdir(request.save, 0777) != 0 && errno != EEXIST)
        wrong_call("cannot make the folder ", request.save);
    return request;
}

/* Gives the number of engines, or 0 after saying what is wrong. */
static int make_engines(const Request *request, const OracleCase *subject, OracleEngine *engines) {
    int count = 0;
    bool made = true;
    if (request->compiler) {
        made = oracle_engine_from_code(&engines[count++], "compiler", request->compiler);
        engines[0].fast = request->fast;
    } else {
        bool as_recorded = request->repro && *subject->engine;
        const char *list = request->engines ? request->engines
                           : as_recorded    ? subject->engine
                                            : "tinycc,shlib,shlib-plain";
        do {
            char name[ORACLE_NAME];
            size_t length = strcspn(list, ",");
            SET_TEXT(name, "%.*s", (int)length, list);
            made = oracle_engine_named(&engines[count++], name);
            list += length;
        } while (made && *list++ && count < ORACLE_ENGINES);
    }
    if (!made) fprintf(stderr, "tccq-oracle: %s\n", oracle_problem());
    return made ? count : 0;
}

/* Never replaces a file: an earlier finding may be in it. */
static bool save_finding(const char *folder, const char *path, const OracleCase *subject,
                         const OracleFinding *finding) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    int stem = (int)(dot ? (size_t)(dot - name) : strlen(name)), number = 0;
    char target[PATH_MAX];
    struct stat unused;
    do SET_TEXT(target, "%s/%.*s_%d.R", folder, stem, name, ++number);
    while (stat(target, &unused) == 0);
    if (!oracle_case_write(target, subject, finding)) return false;
    printf("  saved %s\n", target);
    return true;
}

/* An input that is now rightly rejected or replayed is fixed too. A case without inputs records a
 * failure to compile, which a refusal fixes. */
static bool is_fixed(const OracleCase *subject, const OracleReport *report) {
    long agreed = report->counts.compared + report->counts.rejected + report->counts.replayed;
    return !report->finding_count &&
           (agreed || (*subject->signature && !Rf_length(subject->inputs)));
}

static bool judge_case(const Request *request, const char *path, const OracleCase *subject,
                       OracleOptions options, Totals *totals) {
    if (request->repro) {
        options.draws = options.shrink_steps = 0;
        options.transcript = stdout;
        if (!request->has_seed) options.seed = subject->seed;
    }
    OracleReport report;
    bool done = oracle_verify(subject, &options, &report);
    if (done) {
        bool holds = request->repro ? is_fixed(subject, &report) : oracle_report_holds(&report);
        ++*(holds ? &totals->held : report.finding_count ? &totals->differed : &totals->unproven);
        printf("%s: %s\n", path, holds ? "holds" : report.finding_count ? "differs" : "unproven");
        oracle_report_print(stdout, &report);
    }
    for (int i = 0; done && request->save && i < report.finding_count; i++)
        done = save_finding(request->save, path, subject, &report.findings[i]);
    oracle_report_release(&report);
    return done;
}

static bool judge_claims(const Request *request, const char *path, const OracleCase *subject,
                         Totals *totals) {
    OracleClaims claims;
    bool done = oracle_confirm(subject, request->checker, &request->options, &claims);
    if (done && claims.count) {
        printf("%s:\n", path);
        oracle_claims_print(stdout, &claims);
        for (int i = 0; i < claims.count; i++) totals->claims[claims.items[i].standing]++;
    }
    oracle_claims_release(&claims);
    return done;
}

/* False if no later file could fare better. */
static bool judge_file(const Request *request, const char *path, Totals *totals) {
    OracleCase subject;
    OracleEngine engines[ORACLE_ENGINES];
    OracleOptions options = request->options;
    options.engines = engines;
    bool done = oracle_case_read(&subject, path, request->large);
    if (done && request->findings) {
        done = judge_claims(request, path, &subject, totals);
        oracle_case_release(&subject);
    } else if (done) {
        options.engine_count = make_engines(request, &subject, engines);
        done = !options.engine_count || judge_case(request, path, &subject, options, totals);
        oracle_case_release(&subject);
        if (!options.engine_count) return false;
    }
    if (!done) {
        fprintf(stderr, "tccq-oracle: %s: %s\n", path, oracle_problem());
        totals->unreadable++;
    }
    fflush(stdout);
    return true;
}

int main(int count, char **words) {
    Request request = read_request(count, words);
    int first = optind;
    bool usable = oracle_start();
    if (!usable) fprintf(stderr, "tccq-oracle: %s\n", oracle_problem());
    Totals totals = {0};
    for (int i = first; usable && i < count; i++) usable = judge_file(&request, words[i], &totals);
    oracle_stop();
    if (usable && request.findings)
        printf("findings: %d confirmed, %d unconfirmed, %d refuted, %d untested\n",
               totals.claims[ORACLE_CONFIRMED], totals.claims[ORACLE_UNCONFIRMED],
               totals.claims[ORACLE_REFUTED], totals.claims[ORACLE_UNTESTED]);
    else if (usable && count - first > 1)
        printf("%d files: %d hold, %d unproven, %d differ\n", count - first, totals.held,
               totals.unproven, totals.differed);
    if (!usable || totals.unreadable) return WRONG_CALL;
    int doubted = totals.claims[ORACLE_UNCONFIRMED] + totals.claims[ORACLE_REFUTED];
    return totals.differed || totals.unproven || doubted ? FINDINGS : CLEAN;
}
