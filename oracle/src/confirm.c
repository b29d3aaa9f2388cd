/* Tests the findings of tccq_check() against R: searches for an input that shows each one, and for
 * one that runs cleanly through code said to fail whenever it is reached. No compiled code runs. */
#include "draw.h"
#include "probe.h"
#include "shrink.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_OVERRUNS = 10 };

typedef struct Search {
    const OracleCase *subject;
    const OracleOptions *options;
    const char *checker;
    OracleClaims *claims;
    SEXP holder;
    Supply supply;
    Bench bench;
    /* Of the claim in hand: */
    Probe probe;
    SEXP probed;
    Sighting sought;
    int seed;
} Search;

static Sighting observe(Search *search, SEXP input, double seconds) {
    if (broken_parameter(&search->supply.signature, input)) return UNREACHED;
    Trial trial = {input, search->seed, false};
    return read_probe(&search->probe, run_trial(&search->bench, search->probed, trial, seconds));
}

static bool is_still_seen(SEXP input, void *data) {
    Search *search = data;
    return observe(search, input, search->options->drawn_seconds) == search->sought;
}

/* The checker's own example, if it gave one, has index -1. */
static SEXP choose_input(Search *search, const OracleClaim *claim, int index) {
    search->seed = supply_seed(&search->supply, index);
    return index < 0 ? claim->input : supply_input(&search->supply, index);
}

static void keep_input(Search *search, OracleClaim *claim, int index, Sighting sighting) {
    SEXP held = search->claims->held;
    claim->input = hold(held, choose_input(search, claim, index));
    claim->seed = search->seed;
    search->sought = sighting;
    if (is_universal(&search->probe)) return;
    /* Each attempt on an endless loop takes its full time. */
    int steps = search->options->shrink_steps / (strstr(claim->rule, "endless") ? 30 : 1);
    claim->input = hold(held, shrink_input(claim->input, steps, is_still_seen, search));
}

static OracleStanding test_claim(Search *search, OracleClaim *claim) {
    SEXP probed = probed_kernel(search->subject->kernel, claim, &search->probe);
    if (!probed) return ORACLE_UNTESTED;
    search->probed = hold(search->holder, probed);
    bool is_error = !strcmp(claim->severity, "error"), shown = false;
    int fixed = Rf_length(search->supply.fixed), shown_at = 0, overruns = 0;
    for (int index = claim->input == R_NilValue ? 0 : -1;
         index < fixed + search->options->draws && overruns < MOST_OVERRUNS; index++) {
        SEXP input = PROTECT(choose_input(search, claim, index));
        /* Probes are slow, but a given input must not spend its full time in an endless loop. */
        double seconds = search->options->drawn_seconds * (index < fixed ? 20 : 2);
        Sighting sighting = observe(search, input, seconds);
        UNPROTECT(1);
        overruns += shown && contain_incident().overran;
        if (sighting == CONTRADICTED || (sighting == NOT_SHOWN && is_error)) {
            keep_input(search, claim, index, sighting);
            return ORACLE_REFUTED;
        }
        if (sighting == SHOWN && !shown) shown_at = index;
        shown |= sighting == SHOWN;
        if (shown && !is_error && !is_universal(&search->probe)) break;
    }
    if (shown) keep_input(search, claim, shown_at, SHOWN);
    return shown ? ORACLE_CONFIRMED : ORACLE_UNCONFIRMED;
}

static void read_claims(Search *search) {
    SEXP checker = hold(search->holder, Rf_mkString(search->checker));
    SEXP rows =
        hold(search->holder,
             r_call("function(checker, kernel) {"
                    "  found <- eval(str2lang(checker), globalenv())(kernel);"
                    "  columns <- c('rule', 'severity', 'line', 'column', 'message');"
                    "  found <- c(as.list(found)[columns], list(example = found[['example']]));"
                    "  lapply(seq_along(found$rule), function(i) lapply(found, `[`, i))"
                    "}",
                    2, checker, search->subject->kernel));
    OracleClaims *claims = search->claims;
    size_t bytes = sizeof(OracleClaim) * (size_t)(Rf_length(rows) + 1);
    claims->items = (OracleClaim *)RAW(hold(claims->held, Rf_allocVector(RAWSXP, (R_xlen_t)bytes)));
    for (; claims->count < Rf_length(rows); claims->count++) {
        SEXP row = VECTOR_ELT(rows, claims->count);
        OracleClaim *claim = &claims->items[claims->count];
        *claim = (OracleClaim){.line = Rf_asInteger(list_item(row, "line")),
                               .column = Rf_asInteger(list_item(row, "column")),
                               .input = R_NilValue};
        claim->input = hold(claims->held, r_call("function(code) if (length(code) && !is.na(code))"
                                                 "  eval(str2lang(code), baseenv())",
                                                 1, list_item(row, "example")));
        SET_TEXT(claim->rule, "%s", first_string(list_item(row, "rule")));
        SET_TEXT(claim->severity, "%s", first_string(list_item(row, "severity")));
        SET_TEXT(claim->message, "%s", first_string(list_item(row, "message")));
    }
}

static void confirm_guarded(void *data) {
    Search *search = data;
    search->claims->held = holder_new();
    search->holder = holder_new();
    read_claims(search);
    if (!search->claims->count) return;
    search->supply = supply_for(search->subject, search->options, search->holder);
    search->supply.break_some = false;
    bench_open(&search->bench, search->subject->kernel, search->options, search->holder);
    for (int i = 0; i < search->claims->count; i++) {
        OracleClaim *claim = &search->claims->items[i];
        claim->standing = test_claim(search, claim);
        if (claim->standing != ORACLE_CONFIRMED && claim->standing != ORACLE_REFUTED)
            claim->input = R_NilValue;
    }
}

bool oracle_confirm(const OracleCase *subject, const char *checker, const OracleOptions *options,
                    OracleClaims *claims) {
    *claims = (OracleClaims){0};
    Search search = {.subject = subject, .options = options, .claims = claims};
    search.checker = checker ? checker : "tccq::tccq_check";
    bool finished = guarded(confirm_guarded, &search);
    finished &= bench_close(&search.bench);
    holder_release(&search.holder);
    return finished;
}

void oracle_claims_release(OracleClaims *claims) {
    holder_release(&claims->held);
}
