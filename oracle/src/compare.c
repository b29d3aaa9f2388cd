/* Comparing outcomes. A part is accounted for if it is identical to that of an allowed outcome. A
 * vector also is if each element equals that element in some allowed outcome of the same form. */
#include "compare.h"

#include "source.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

/* How far a fast result may be from R's, in units of the witnesses' largest departure. */
enum { SPREADS = 8 };

typedef struct Candidates {
    SEXP values[MAX_WITNESSES];
    int count;
} Candidates;

/* Where the first element without an excuse is. */
typedef struct Place {
    SEXP expected, actual;
    R_xlen_t element; /* -1 if the two differ in form */
} Place;

static bool same_attributes(SEXP left, SEXP right) {
    return Rf_asLogical(r_call("function(x, y) {"
                               "  x <- attributes(x);"
                               "  y <- attributes(y);"
                               "  length(x) == length(y) && identical(x, y[names(x)], FALSE)"
                               "}",
                               2, left, right));
}

static bool same_form(SEXP left, SEXP right) {
    return Rf_isVector(left) && TYPEOF(left) == TYPEOF(right) && XLENGTH(left) == XLENGTH(right) &&
           same_attributes(left, right);
}

static bool number_allowed(const Candidates *candidates, SEXP actual, R_xlen_t i, int side,
                           bool loosely) {
    double got = number_at(actual, i, side), wanted = number_at(candidates->values[0], i, side);
    double spread = 0;
    for (int k = 0; k < candidates->count; k++) {
        double other = number_at(candidates->values[k], i, side);
        if (same_double(other, got)) return true;
        if (R_IsNA(wanted) || R_IsNA(other) || same_double(other, wanted)) continue;
        spread =
            isfinite(wanted) && isfinite(other) ? fmax(spread, fabs(other - wanted)) : INFINITY;
    }
    if (!loosely || R_IsNA(got)) return false;
    return isinf(spread) || fabs(got - wanted) <= SPREADS * spread;
}

static bool string_allowed(const Candidates *candidates, SEXP actual, R_xlen_t i) {
    SEXP got = STRING_ELT(actual, i);
    for (int k = 0; k < candidates->count; k++) {
        SEXP other = STRING_ELT(candidates->values[k], i);
        if (other == got || (other != NA_STRING && got != NA_STRING &&
                             !strcmp(Rf_translateCharUTF8(other), Rf_translateCharUTF8(got))))
            return true;
    }
    return false;
}

static bool value_allowed(const Candidates *candidates, SEXP actual, bool loosely, Place *place) {
    for (int k = 0; k < candidates->count; k++)
        if (same_value(candidates->values[k], actual)) return true;
    *place = (Place){candidates->values[0], actual, -1};
    Candidates alike = {0};
    for (int k = 0; k < candidates->count; k++)
        if (same_form(candidates->values[k], actual))
            alike.values[alike.count++] = candidates->values[k];
    if (!alike.count || TYPEOF(actual) == EXPRSXP) return false;

    for (R_xlen_t i = 0; i < XLENGTH(actual); i++) {
        if (TYPEOF(actual) == VECSXP) {
            Candidates items = {.count = alike.count};
            for (int k = 0; k < alike.count; k++) items.values[k] = VECTOR_ELT(alike.values[k], i);
            if (!value_allowed(&items, VECTOR_ELT(actual, i), loosely, place)) return false;
            continue;
        }
        *place = (Place){alike.values[0], actual, i};
        if (TYPEOF(actual) == STRSXP) {
            if (!string_allowed(&alike, actual, i)) return false;
            continue;
        }
        for (int side = 0; side <= (TYPEOF(actual) == CPLXSXP); side++)
            if (!number_allowed(&alike, actual, i, side, loosely)) return false;
    }
    return true;
}

static bool part_allowed(const Allowed *allowed, Outcome actual, Part part, Place *place) {
    Candidates candidates = {.count = allowed->count};
    for (int k = 0; k < allowed->count; k++)
        candidates.values[k] = part_of(allowed->outcomes[k], part);
    bool loosely = allowed->loosely && (part == PART_VALUE || part == PART_VARIABLES);
    return value_allowed(&candidates, part_of(actual, part), loosely, place);
}

Part differing_part(const Allowed *allowed, Outcome actual) {
    Part part = 0;
    while (part < PART_COUNT && part_allowed(allowed, actual, part, &(Place){0})) part++;
    return part;
}

void sign_finding(OracleFinding *finding, const char *part, const char *kind) {
    char plain[120], closing = 0;
    size_t length = 0;
    /* A refusal starts with its file, which is another one once the case has been saved. */
    const char *refusal = strstr(kind, "cannot compile "),
               *reason = refusal ? strstr(refusal, ": ") : NULL;
    if (reason) kind = reason + 2;
    for (const char *start = kind; *kind && *kind != '\n' && length < sizeof plain - 1; kind++) {
        bool in_word = kind > start && isalnum((unsigned char)kind[-1]);
        if (closing && *kind != closing) continue;
        if (closing)
            closing = 0;
        else if (strchr("'`\"", *kind) && !in_word)
            closing = *kind;
        if (isdigit((unsigned char)*kind) || !isprint((unsigned char)*kind)) continue;
        plain[length++] = *kind;
    }
    plain[length] = 0;
    SET_TEXT(finding->part, "%s", part);
    char engine[ORACLE_NAME];
    SET_TEXT(engine, "%s", finding->engine);
    SET_TEXT(finding->signature, "%s: %s%s%s", engine, part, length ? ": " : "", plain);
}

static const char *value_difference(Place place) {
    if (TYPEOF(place.expected) != TYPEOF(place.actual)) return "type";
    if (Rf_xlength(place.expected) != Rf_xlength(place.actual)) return "length";
    if (place.element < 0) return Rf_isVector(place.actual) ? "attributes" : "object";
    if (TYPEOF(place.actual) == STRSXP) return "text";
    int side = same_double(number_at(place.expected, place.element, 0),
                           number_at(place.actual, place.element, 0));
    double wanted = number_at(place.expected, place.element, side);
    double got = number_at(place.actual, place.element, side);
    if (isnan(wanted) && isnan(got)) return "NA against NaN";
    if (isnan(wanted)) return R_IsNA(wanted) ? "lost NA" : "lost NaN";
    return wanted == got ? "sign of zero" : "number";
}

/* Of two different sets of conditions: the first that one side lacks. */
static void sign_conditions(OracleFinding *finding, Part part, SEXP expected, SEXP actual) {
    const char *kind = first_string(r_call("function(expected, actual) c("
                                           "  sprintf('lost %s', setdiff(expected, actual)),"
                                           "  sprintf('extra %s', setdiff(actual, expected)),"
                                           "  'order')",
                                           2, expected, actual));
    sign_finding(finding, part_names[part], kind);
}

static void describe_at(char text[ORACLE_TEXT], SEXP vector, R_xlen_t element) {
    char one[100], whole[200];
    describe_value(whole, sizeof whole, vector);
    if (element < 0 || XLENGTH(vector) <= 8) {
        snprintf(text, ORACLE_TEXT, "%s", whole);
        return;
    }
    describe_value(one, sizeof one,
                   r_call(".subset2", 2, vector, Rf_ScalarReal((double)element + 1)));
    snprintf(text, ORACLE_TEXT, "%s at [%.0f] of %s", one, (double)element + 1, whole);
}

static void describe_part(char *text, size_t size, Outcome outcome, Part part) {
    SEXP value = part_of(outcome, part);
    if (part == PART_RANDOM_STATE && Rf_length(value) > 2)
        snprintf(text, size, "position %d in state %d", INTEGER(value)[1], INTEGER(value)[2]);
    else if (part == PART_VISIBILITY && value != R_NilValue)
        snprintf(text, size, Rf_asLogical(value) ? "visible" : "invisible");
    else if (part != PART_VALUE && !Rf_length(value))
        snprintf(text, size, "none");
    else
        describe_value(text, size, value);
}

void describe_difference(OracleFinding *finding, Part part, const Allowed *allowed,
                         Outcome actual) {
    Outcome expected = allowed->outcomes[0];
    if (part == PART_VALUE) {
        Place place;
        part_allowed(allowed, actual, part, &place);
        sign_finding(finding, part_names[part], value_difference(place));
        describe_at(finding->expected, place.expected, place.element);
        describe_at(finding->actual, place.actual, place.element);
        return;
    }
    if (part == PART_ERROR || part == PART_WARNINGS)
        sign_conditions(finding, part, part_of(expected, part), part_of(actual, part));
    else
        sign_finding(finding, part_names[part], part == PART_ARGUMENTS ? "overwritten" : "");
    describe_part(finding->expected, sizeof finding->expected, expected, part);
    describe_part(finding->actual, sizeof finding->actual, actual, part);
}

void print_side_by_side(FILE *file, const char *engine, Trial trial, Outcome expected,
                        Outcome actual) {
    enum { COLUMN = 44 };
    char left[ORACLE_TEXT], right[ORACLE_TEXT];
    describe_value(left, sizeof left, trial.input);
    fprintf(file, "input: %s%s\n", left,
            trial.stop_at_warning ? ", stopped at its first warning" : "");
    fprintf(file, "  %-14s%-*s %s\n", "", COLUMN, "R", engine);
    for (Part part = 0; part < PART_COUNT; part++) {
        bool same = same_value(part_of(expected, part), part_of(actual, part));
        describe_part(left, same ? COLUMN : sizeof left, expected, part);
        describe_part(right, same ? COLUMN : sizeof right, actual, part);
        bool wraps = strlen(left) > COLUMN;
        fprintf(file, "%c %-14s%-*s%s%*s%s\n", same ? ' ' : '*', part_names[part], COLUMN, left,
                wraps ? "\n" : "", wraps ? COLUMN + 17 : 1, "", right);
    }
    fflush(file);
}
