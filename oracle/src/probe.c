/* Probes. R keeps no position for an expression, so a place is found by changing the first name,
 * number or parenthesis at it, parsing again, and following the difference down the two trees. Each
 * call on that path that the rule is about gets its operands and its result watched. */
#include "probe.h"

#include "declaration.h"

#include <math.h>
#include <string.h>

enum {
    PAST_END = 1 << 0,
    BELOW_ONE = 1 << 1, /* a subscript, or an element of a computed sequence */
    FALLS = 1 << 2,
    NEW_NA = 1 << 3,  /* an integer NA from operands that hold none there */
    ONLY_NA = 1 << 4, /* a result */
    UNEQUAL_LENGTHS = 1 << 5,
    NA_TEST = 1 << 6,
    NOT_ONE_TEST = 1 << 7,
    TRUE_TEST = 1 << 8,
    FALSE_TEST = 1 << 9,
    UNASSIGNED = 1 << 10,
    GREW = 1 << 11,
    FAILED = 1 << 12,    /* an error ended the watched code */
    STUCK = 1 << 13,     /* time ran out in it */
    ONE_SIDED = 1 << 14, /* a test was reached, and no input takes it both ways */
    RISES = 1 << 15,
    NO_POSITIONS = 1 << 16, /* an empty subscript */
};

#define SUBSCRIPTS " [ [[ "
#define ARITHMETIC " + - * / ^ %% %/% == != < > <= >= & | "
#define TESTS " if while && || "
#define NAME "" /* the variable at the place */
#define ANY NULL

static const struct Rule {
    const char *name;
    const char *calls; /* which calls around the place are watched */
    unsigned shown_by;
} rules[] = {
    {"subscript-out-of-range", SUBSCRIPTS, PAST_END | BELOW_ONE},
    {"subscript-zero", SUBSCRIPTS, BELOW_ONE},
    {"empty-exclusion", SUBSCRIPTS, NO_POSITIONS},
    {"colon-precedence", " - ", BELOW_ONE},
    {"backwards-range", " : seq ", FALLS},
    {"integer-overflow", " + - * as.integer cumsum ", NEW_NA},
    {"integer-division-by-zero", " %% %/% ", NEW_NA},
    {"na-condition", " if while ", NA_TEST},
    {"comparison-with-na", " == != < > <= >= ", ONLY_NA},
    {"length-mismatch", ANY, UNEQUAL_LENGTHS | FAILED},
    {"recycling", ANY, UNEQUAL_LENGTHS},
    {"non-conformable", ANY, FAILED},
    {"invalid-argument", ANY, FAILED},
    {"condition-length", TESTS, NOT_ONE_TEST},
    {"use-before-assignment", NAME, UNASSIGNED},
    {"dead-branch", " if while ", ONE_SIDED},
    {"endless-loop", " while repeat ", STUCK},
    {"growth-in-loop", " [ [[ c append rbind cbind ", PAST_END | GREW},
};

static const struct Rule any_error = {"", ANY, FAILED};

typedef enum Moment { ENTER, RESULT, SUBSCRIPT, TEST, VARIABLE, MISFIT } Moment;

/* `operands` is list(object, axis, number of subscripts). */
static unsigned subscript_events(SEXP index, SEXP operands) {
    SEXP object = VECTOR_ELT(operands, 0);
    int axis = Rf_asInteger(VECTOR_ELT(operands, 1)), rank = Rf_asInteger(VECTOR_ELT(operands, 2));
    if (!Rf_isNumeric(index) || (rank > 1 && rank != rank_of(object))) return 0;
    double extent = rank > 1 ? extent_of(object, axis) : (double)Rf_xlength(object);
    if (Rf_isLogical(index)) return (double)XLENGTH(index) > extent ? PAST_END : 0;
    unsigned events = XLENGTH(index) ? 0 : NO_POSITIONS;
    for (R_xlen_t i = 0; i < XLENGTH(index); i++)
        events |= number_at(index, i, 0) < 1             ? BELOW_ONE
                  : number_at(index, i, 0) >= extent + 1 ? PAST_END
                                                         : 0;
    return events;
}

static unsigned test_events(SEXP test) {
    if (Rf_length(test) != 1) return NOT_ONE_TEST;
    int truth = Rf_asLogical(test);
    return truth == NA_LOGICAL ? NA_TEST : truth ? TRUE_TEST : FALSE_TEST;
}

static bool is_missing_in(SEXP operands, R_xlen_t i) {
    for (int k = 0; k < Rf_length(operands); k++) {
        SEXP operand = VECTOR_ELT(operands, k);
        if (Rf_isNumeric(operand) && XLENGTH(operand) &&
            isnan(number_at(operand, i % XLENGTH(operand), 0)))
            return true;
    }
    return false;
}

/* `operands` is null unless the call evaluates all of them. */
static unsigned result_events(SEXP result, SEXP operands) {
    unsigned events = 0;
    R_xlen_t length = Rf_xlength(result), missing = 0;
    for (int k = 0; k < Rf_length(operands); k++) {
        R_xlen_t own = Rf_xlength(VECTOR_ELT(operands, k));
        if (own < length) events |= GREW;
        if (own != 1 && own != Rf_xlength(VECTOR_ELT(operands, 0)) &&
            Rf_xlength(VECTOR_ELT(operands, 0)) != 1)
            events |= UNEQUAL_LENGTHS;
    }
    if (!Rf_isNumeric(result)) return events;
    enum { ENOUGH = 100000 }; /* a compact sequence can be huge */
    for (R_xlen_t i = 0; i < length && i < ENOUGH; i++) {
        double value = number_at(result, i, 0);
        missing += isnan(value) != 0;
        if (value < 1) events |= BELOW_ONE;
        if (isnan(value) && TYPEOF(result) == INTSXP && !is_missing_in(operands, i))
            events |= NEW_NA;
    }
    if (length > 1) events |= number_at(result, 1, 0) < number_at(result, 0, 0) ? FALLS : RISES;
    return events | (missing == length ? ONLY_NA : 0);
}

static SEXP notice(SEXP context, SEXP moment, SEXP value, SEXP detail) {
    Probe *probe = R_ExternalPtrAddr(context);
    switch ((Moment)Rf_asInteger(moment)) {
    case ENTER: probe->entered++; return value;
    case RESULT:
        probe->left++;
        probe->events |= result_events(value, detail);
        return value;
    case SUBSCRIPT: probe->events |= subscript_events(value, detail); break;
    case MISFIT: probe->events |= UNEQUAL_LENGTHS; break;
    case TEST: probe->events |= test_events(value); break;
    case VARIABLE: probe->events |= Rf_asLogical(value) ? 0 : UNASSIGNED; break;
    }
    probe->entered++;
    probe->left++;
    return value;
}

Sighting read_probe(Probe *probe, Outcome outcome) {
    unsigned events = probe->events, shown_by = probe->counts_down ? RISES : probe->rule->shown_by;
    bool inside = probe->entered > probe->left, reached = probe->entered > 0;
    if (inside && outcome.incident.overran)
        events |= STUCK;
    else if (inside && !ran_to_end(outcome))
        reached = false;
    else if (inside && part_of(outcome, PART_ERROR) != R_NilValue)
        events |= FAILED;
    probe->entered = probe->left = 0;
    /* The ways that a test went add up over runs. */
    probe->events &= TRUE_TEST | FALSE_TEST;
    if (is_universal(probe) && reached)
        return events & TRUE_TEST && events & FALSE_TEST ? CONTRADICTED : SHOWN;
    if (events & shown_by) return SHOWN;
    return reached && !(events & (FAILED | STUCK)) ? NOT_SHOWN : UNREACHED;
}

bool is_universal(const Probe *probe) {
    return probe->rule->shown_by == ONE_SIDED;
}

/* Gives list(code, code with the place changed), or NULL without source. */
static const char parse_twice[] =
    "function(kernel, line, column) {"
    "  lines <- attr(attr(kernel, 'srcref'), 'srcfile')$lines;"
    "  if (line < 1L || line > length(lines)) return(NULL);"
    "  before <- c(lines[seq_len(line - 1L)], substr(lines[line], 1L, column - 1L));"
    "  after <- paste(c(substring(lines[line], column), lines[-seq_len(line)]), collapse = '\\n');"
    "  word <- paste0('(*UCP)#.*(*SKIP)(*F)|%[^%]*%(*SKIP)(*F)|',"
    "    '\\\\b(if|else|for|in|while|repeat|function)\\\\b(?![.])(*SKIP)(*F)|',"
    "    '[0-9.]+[eE][-+][0-9]+L?|[\\\\w.]+');"
    "  opening <- '^((if|while)?\\\\s*[(])';"
    "  marked <- if (grepl(opening, after)) sub(opening, '\\\\1.place. ? ', after) else"
    "    sub(word, '.place.', after, perl = TRUE);"
    "  changed <- paste0(paste(before, collapse = '\\n'), marked);"
    "  read <- function(text) as.list(parse(text = text, keep.source = FALSE, encoding = 'UTF-8'));"
    "  tryCatch(list(read(lines), read(changed)), error = function(e) NULL)"
    "}";

/* Functions that rewrite a call so that it reports to notice(), by the call's kind. */
static const char make_watchers[] =
    "function(callback, context) {"
    "  report <- function(moment) function(value = NULL, detail = NULL)"
    "    .Call(callback, context, moment, value, detail);"
    "  enter <- report(0L); result <- report(1L); subscript <- report(2L); test <- report(3L);"
    "  variable <- report(4L); misfit <- report(5L);"
    "  uneven <- tryCatch(`[<-`(1, 1, 1:2), warning = conditionMessage);"
    "  hear <- function(w) if (conditionMessage(w) == uneven) misfit();"
    "  list("
    "    eager = function(call) {"
    "      watched <- function(f, ...) { list(...); enter(); result(f(...), list(...)) };"
    "      as.call(c(watched, call[[1L]], as.list(call)[-1L]))"
    "    },"
    "    whole = function(call) as.call(list("
    "      function(value) { enter(); result(withCallingHandlers(value, warning = hear)) }, call)),"
    "    subscript = function(call) {"
    "      axes <- seq_along(call)[-(1:2)];"
    "      if (!is.null(names(call))) axes <- axes[!nzchar(names(call)[axes])];"
    "      for (k in axes) if (!identical(call[[k]], quote(expr = )))"
    "        call[[k]] <- as.call(list(subscript, call[[k]],"
    "          as.call(list(list, call[[2L]], k - 3L, length(axes)))));"
    "      call"
    "    },"
    "    test = function(call) {"
    "      for (k in if (as.character(call[[1L]]) %in% c('&&', '||')) 2:3 else 2L)"
    "        call[[k]] <- as.call(list(test, call[[k]]));"
    "      call"
    "    },"
    "    variable = function(name) call('{', as.call(list(variable,"
    "      as.call(list(exists, as.character(name), inherits = FALSE)))), name)"
    "  )"
    "}";

typedef struct Rewriting {
    const struct Rule *rule;
    Probe *probe;
    SEXP watchers;
    bool placed; /* a probe is in */
    bool closed; /* the statement around the place has ended, so nothing further out is meant */
} Rewriting;

static bool is_among(SEXP call, const char *names) {
    if (TYPEOF(call) != LANGSXP || TYPEOF(CAR(call)) != SYMSXP) return false;
    char word[ORACLE_NAME];
    SET_TEXT(word, " %s ", CHAR(PRINTNAME(CAR(call))));
    return strstr(names, word) != NULL;
}

static SEXP watch(Rewriting *rewriting, const char *watcher, SEXP code) {
    rewriting->placed = true;
    return r_call("function(watcher, code) watcher(code)", 2,
                  list_item(rewriting->watchers, watcher), code);
}

static const char *watcher_for(const Rewriting *rewriting, SEXP call, bool is_target) {
    const struct Rule *rule = rewriting->rule;
    if (rule->calls == ANY) {
        if (is_target || is_among(call, " { ( function return " TESTS " for repeat ")) return NULL;
        return is_among(call, ARITHMETIC "pmin pmax ifelse cbind rbind ") ? "eager" : "whole";
    }
    if (!is_among(call, rule->calls)) return NULL;
    if (is_among(call, SUBSCRIPTS)) return "subscript";
    if (rule->shown_by == STUCK) return "whole";
    return is_among(call, TESTS) ? "test" : is_target ? NULL : "eager";
}

/* Follows the difference between the two trees, changing `code` in place. */
static SEXP rewrite(Rewriting *rewriting, SEXP code, SEXP changed, bool is_target) {
    const char *calls = rewriting->rule->calls;
    if (is_among(changed, " ? ")) return code; /* the place is the parenthesis around it */
    if (!Rf_isPairList(code) || code == R_NilValue || TYPEOF(code) != TYPEOF(changed)) {
        bool is_read = TYPEOF(code) == SYMSXP && !is_target;
        return calls && !*calls && is_read ? watch(rewriting, "variable", code) : code;
    }
    SEXP cell = code;
    while (cell != R_NilValue && changed != R_NilValue && same_value(CAR(cell), CAR(changed))) {
        cell = CDR(cell);
        changed = CDR(changed);
    }
    if (cell != R_NilValue && changed != R_NilValue) {
        bool assigned = cell == CDR(code) && (is_target || is_among(code, " <- = <<- "));
        SETCAR(cell, rewrite(rewriting, CAR(cell), CAR(changed), assigned));
        /* In x <- c(x, v), the place is x but the growth is on the right. */
        if (rewriting->rule->shown_by & GREW && assigned && !is_target && !rewriting->placed &&
            is_among(CADDR(code), calls))
            SETCADDR(code, watch(rewriting, "eager", CADDR(code)));
        /* In x[i] <- v, x is read too. */
        if (calls && !*calls && !rewriting->placed && !is_target && assigned &&
            TYPEOF(CAR(cell)) == LANGSXP && TYPEOF(CADR(CAR(cell))) == SYMSXP) {
            SEXP check = PROTECT(watch(rewriting, "variable", CADR(CAR(cell))));
            code = Rf_lang3(R_BraceSymbol, CADR(check), code);
            UNPROTECT(1);
            return code;
        }
    }
    const char *watcher = rewriting->closed ? NULL : watcher_for(rewriting, code, is_target);
    if (watcher && rewriting->rule->shown_by == FALLS && !rewriting->placed)
        rewriting->probe->counts_down =
            Rf_length(code) == 3 && Rf_isNumeric(CADDR(code)) && !Rf_isNumeric(CADR(code));
    /* A place inside a branch or a loop's body stands for the nearest test or loop only. */
    rewriting->closed |= is_among(code, " if while repeat for ") && (watcher || rewriting->placed);
    rewriting->closed |=
        is_among(code, " function ") || (is_among(code, " { ") && rewriting->placed);
    return watcher ? watch(rewriting, watcher, code) : code;
}

SEXP probed_kernel(SEXP kernel, const OracleClaim *claim, Probe *probe) {
    *probe = (Probe){.rule = !strcmp(claim->severity, "error") ? &any_error : NULL};
    for (int i = 0; i < COUNT_OF(rules); i++)
        if (!strcmp(rules[i].name, claim->rule)) probe->rule = &rules[i];
    if (!probe->rule) return NULL;
    SEXP line = PROTECT(Rf_ScalarInteger(claim->line));
    SEXP trees = PROTECT(r_call(parse_twice, 3, kernel, line, Rf_ScalarInteger(claim->column)));
    SEXP callback = PROTECT(r_callback((void (*)(void))notice));
    Rewriting rewriting = {.rule = probe->rule, .probe = probe};
    rewriting.watchers = PROTECT(
        r_call(make_watchers, 2, callback, R_MakeExternalPtr(probe, R_NilValue, R_NilValue)));
    SEXP code = trees == R_NilValue ? trees : VECTOR_ELT(trees, 0);
    for (int i = 0; i < Rf_length(code) && i < Rf_length(VECTOR_ELT(trees, 1)); i++) {
        SEXP changed = VECTOR_ELT(VECTOR_ELT(trees, 1), i);
        if (!same_value(VECTOR_ELT(code, i), changed))
            SET_VECTOR_ELT(code, i, rewrite(&rewriting, VECTOR_ELT(code, i), changed, false));
    }
    SEXP probed = !rewriting.placed
                      ? NULL
                      : r_call("function(kernel, code) {"
                               "  home <- new.env(parent = parent.env(environment(kernel)));"
                               "  for (step in code) value <- eval(step, home);"
                               "  if (is.null(home$kernel)) value else home$kernel"
                               "}",
                               2, kernel, code);
    UNPROTECT(4);
    return probed;
}
