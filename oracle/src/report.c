/* A report for people. */
#include "support.h"

#include <stdlib.h>
#include <string.h>

bool oracle_report_holds(const OracleReport *report) {
    for (int i = 0; i < report->engine_count; i++)
        if (!report->engines[i].counts.compared && !report->engines[i].unavailable) return false;
    return report->counts.compared && !report->finding_count;
}

static void print_count(FILE *file, long count, const char *what) {
    if (count) fprintf(file, ", %ld %s", count, what);
}

static void print_indented(FILE *file, const char *label, const char *text) {
    while (*text) {
        int length = (int)strcspn(text, "\n");
        fprintf(file, "    %-10s%.*s\n", label, length, text);
        text += length + (text[length] != 0);
        label = "";
    }
}

static void print_engine(FILE *file, const OracleEngineReport *engine) {
    fprintf(file, "  %s: ", engine->name);
    if (engine->compiled)
        fprintf(file, "%ld compared", engine->counts.compared);
    else
        fputs(engine->unavailable ? "left out, as it is not available" : "not compiled", file);
    if (engine->failed_alike || engine->excused)
        fprintf(file, " (%ld errors, %ld excused)", engine->failed_alike, engine->excused);
    print_count(file, engine->counts.rejected, "rejected");
    print_count(file, engine->counts.replayed, "replayed");
    print_count(file, engine->counts.refused, "refused");
    print_count(file, engine->counts.timed_out, "timed out");
    print_count(file, engine->counts.differed, "differed");
    fputs(engine->replayed_typical ? "; the first input was replayed\n" : "\n", file);
    print_indented(file, "refusal:", engine->refusal);
    print_indented(file, "replay:", engine->replay_reason);
}

static void print_input(FILE *file, SEXP input, int seed) {
    enum { LONGEST = 2000 };
    if (input == R_NilValue) return;
    char *source = oracle_value_source(input);
    fprintf(file, "    input:    %.*s%s\n", LONGEST, source ? source : oracle_problem(),
            source && strlen(source) > LONGEST ? "..." : "");
    fprintf(file, "    seed:     %d\n", seed);
    free(source);
}

static void print_finding(FILE *file, const OracleFinding *finding) {
    fprintf(file, "  differs, %s\n", finding->signature);
    print_input(file, finding->input, finding->seed);
    print_indented(file, "expected:", finding->expected);
    print_indented(file, "got:", finding->actual);
}

void oracle_report_print(FILE *file, const OracleReport *report) {
    for (int i = 0; i < report->engine_count; i++) print_engine(file, &report->engines[i]);
    for (int i = 0; i < report->finding_count; i++) print_finding(file, &report->findings[i]);
}

void oracle_claims_print(FILE *file, const OracleClaims *claims) {
    static const char *const standings[] = {"untested", "confirmed", "unconfirmed", "refuted"};
    for (int i = 0; i < claims->count; i++) {
        const OracleClaim *claim = &claims->items[i];
        fprintf(file, "  %s, %d:%d: %s %s: %s\n", standings[claim->standing], claim->line,
                claim->column, claim->severity, claim->rule, claim->message);
        print_input(file, claim->input, claim->seed);
    }
}
