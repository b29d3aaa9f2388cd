/* The oracle as a library: run a kernel in R and through compilers, and compare whole outcomes.
 *
 *     OracleCase subject;
 *     OracleReport report;
 *     OracleOptions options = oracle_defaults();
 *     if (oracle_start() && oracle_case_parse(&subject, "function(x) ...")) {
 *         oracle_verify(&subject, &options, &report);
 *         if (report.finding_count) oracle_case_write(path, &subject, &report.findings[0]);
 *         oracle_report_release(&report);
 *         oracle_case_release(&subject);
 *     }
 *
 * No function here long-jumps. One that returns false or null leaves the reason in
 * oracle_problem(). An input is an R list of arguments, as do.call() takes it. Every SEXP in a
 * case or a report stays alive until that is released. Call from R's thread only. */
#ifndef TCCQ_ORACLE_H
#define TCCQ_ORACLE_H

#define R_NO_REMAP
#include <Rinternals.h>
#include <stdbool.h>
#include <stdio.h>

enum { ORACLE_NAME = 48, ORACLE_TEXT = 512, ORACLE_ENGINES = 8, ORACLE_FINDINGS = 8 };

/* ---- Embedded R, for programs. Attaches tccq if it is installed. */

bool oracle_start(void);
void oracle_stop(void);
const char *oracle_problem(void);

/* ---- Engines: ways to compile a kernel. They live as long as the process. */

typedef struct OracleEngine {
    char name[ORACLE_NAME];
    SEXP compiler; /* an R function from closure to closure */
    bool fast;     /* numbers are held to the error bound of math = "fast", not to their bits */
    bool classed;  /* it is tccq, so refusals and argument errors must carry their classes */
} OracleEngine;

/* "tinycc", "shlib", "auto"; "tinycc-plain" and "shlib-plain" (passes off); "tinycc-checked" and
 * "shlib-checked" (IR verified, inferred facts asserted); "fast". */
bool oracle_engine_named(OracleEngine *engine, const char *name);
/* `code` is R source for a compiler function, such as "quickr::quick". */
bool oracle_engine_from_code(OracleEngine *engine, const char *name, const char *code);

/* ---- Cases */

typedef struct OracleCase {
    SEXP kernel;
    SEXP inputs;        /* list of fixed inputs, named or not; may be R_NilValue */
    const char *source; /* the definitions, without `inputs` and `found` */
    /* From `found`, in a file that oracle_case_write() made; else empty and 1. */
    char engine[ORACLE_NAME], signature[ORACLE_TEXT];
    int seed;
    SEXP held;
} OracleCase;

/* `text` is a case file's content: it defines `kernel`, perhaps helpers and `inputs()`. A text
 * that is just one function expression is the kernel. */
bool oracle_case_parse(OracleCase *subject, const char *text);
/* Leaves out the input named `large` unless asked for it. */
bool oracle_case_read(OracleCase *subject, const char *path, bool with_large);
void oracle_case_release(OracleCase *subject);

/* ---- Verifying */

typedef struct OracleOptions {
    const OracleEngine *engines;
    int engine_count;
    int seed;          /* decides the drawn inputs and R's random state */
    int draws;         /* inputs to draw after the fixed ones */
    int max_findings;  /* stop at this many distinct signatures */
    int shrink_steps;  /* attempts at a smaller input per finding; 0 for none */
    int longest;       /* the longest vector to draw */
    bool break_some;   /* now and then draw an input that breaks a declaration */
    bool name_some;    /* now and then draw names or dimnames, which cost a variant each */
    bool isolate;      /* run the kernel in a forked child, so that no fault harms the caller */
    bool catch_faults; /* false leaves SIGSEGV and its kin to a sanitizer or to AFL++ */
    bool check_errors; /* an error of tccq_check() at code that R runs cleanly is a finding */
    double drawn_seconds, fixed_seconds; /* CPU time that R gets for one input */
    int megabytes;                       /* R's vector heap during a run */
    FILE *transcript;                    /* if set, gets both outcomes of each run side by side */
} OracleOptions;

/* No engines, seed 1, 100 draws, 1 finding, shrinking, in process, catching faults. */
OracleOptions oracle_defaults(void);

/* Each pair of input and engine adds to exactly one of these. */
typedef struct OracleCounts {
    long compared;  /* ran natively and gave R's outcome */
    long rejected;  /* broke a declaration and got the argument error */
    long replayed;  /* gave R's outcome through the interpreter: no evidence */
    long refused;   /* the engine declined this variant of the kernel */
    long timed_out; /* R itself ran out of time, memory or stack */
    long differed;
} OracleCounts;

typedef struct OracleEngineReport {
    char name[ORACLE_NAME];
    bool compiled;
    bool unavailable;          /* this machine lacks the backend, as `refusal` says */
    char refusal[ORACLE_TEXT]; /* why not, or why the last variant was refused */
    char replay_reason[ORACLE_TEXT];
    OracleCounts counts;
    long excused;          /* of the compared: equal only by one of the promise's exceptions */
    long failed_alike;     /* of the compared: both sides ended in the same error */
    bool replayed_typical; /* the first fixed input was replayed */
} OracleEngineReport;

typedef struct OracleFinding {
    char engine[ORACLE_NAME];
    /* "compile", "crash", "hang", "declaration", "arguments", "error", "value", "warnings",
     * "messages", "output", "visibility", "random state", "variables" or "checker" */
    char part[ORACLE_NAME];
    /* "engine: part: kind". It holds no sizes or values, so it survives shrinking. */
    char signature[ORACLE_TEXT];
    char expected[ORACLE_TEXT], actual[ORACLE_TEXT]; /* that part of each outcome, for people */
    int seed;   /* as options.seed, with `input` as the fixed input, it shows the finding again */
    SEXP input; /* R_NilValue if compiling failed */
} OracleFinding;

typedef struct OracleReport {
    OracleCounts counts; /* over all engines */
    OracleEngineReport engines[ORACLE_ENGINES];
    OracleFinding findings[ORACLE_FINDINGS];
    int engine_count, finding_count;
    bool tainted; /* a fault was caught in this process: save the findings and start afresh */
    SEXP held;
} OracleReport;

/* Compiles once per engine, then runs the fixed inputs and the drawn ones. Only `kernel` and
 * `inputs` of the case are read. Release the report whatever the result. */
bool oracle_verify(const OracleCase *subject, const OracleOptions *options, OracleReport *report);
/* Whether the finding's input, with its seed, gives its signature on this (perhaps reduced)
 * kernel. If so the report holds that finding alone, shrunk by options->shrink_steps. */
bool oracle_reproduce(const OracleCase *subject, const OracleFinding *finding,
                      const OracleOptions *options, OracleReport *report);
void oracle_report_release(OracleReport *report);

/* No finding, and every available engine had at least one input compared. */
bool oracle_report_holds(const OracleReport *report);
void oracle_report_print(FILE *file, const OracleReport *report);
/* R source that gives exactly this value, in a string that the caller frees. */
char *oracle_value_source(SEXP value);
/* A case file with the definitions, the finding's input, and `found`. */
bool oracle_case_write(const char *path, const OracleCase *subject, const OracleFinding *finding);

/* ---- Testing the findings of tccq_check(), here called claims, against R */

typedef enum OracleStanding {
    ORACLE_UNTESTED,    /* it predicts nothing that R could show, as with a cost */
    ORACLE_CONFIRMED,   /* `input` shows it */
    ORACLE_UNCONFIRMED, /* no input tried does */
    ORACLE_REFUTED,     /* it is about all inputs, and `input` is a counterexample */
} OracleStanding;

typedef struct OracleClaim {
    char rule[ORACLE_NAME], severity[ORACLE_NAME], message[ORACLE_TEXT];
    int line, column;
    OracleStanding standing;
    SEXP input; /* or R_NilValue */
    int seed;
} OracleClaim;

typedef struct OracleClaims {
    OracleClaim *items;
    int count;
    SEXP held;
} OracleClaims;

/* `checker` is R source for a function like tccq_check(), or null for that one. The options'
 * engines are not used. Release the claims whatever the result. */
bool oracle_confirm(const OracleCase *subject, const char *checker, const OracleOptions *options,
                    OracleClaims *claims);
void oracle_claims_print(FILE *file, const OracleClaims *claims);
void oracle_claims_release(OracleClaims *claims);

#endif
