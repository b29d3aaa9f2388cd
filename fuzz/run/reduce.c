/* The reducer edits R's own parse tree in place, and undoes each edit that loses the failure.
 *
 * A place is a cons cell, whose CAR is the code there. An edit is kept only if the source gets
 * shorter, so reduction ends. Each candidate runs in a process of its own. */
#include "run/reduce.h"

#include "run/files.h"
#include "run/r_try.h"

#include <string.h>

enum { INPUT_STEPS = 200, DEEPEST_HOIST = 3 };

typedef struct Reducer {
    Arena *arena;
    OracleOptions options;
    Reduced best;
    SEXP program; /* the definitions as arguments of one `{` */
    double deadline;
} Reducer;

static bool is_call_to(SEXP code, const char *name) {
    return TYPEOF(code) == LANGSXP && CAR(code) == Rf_install(name);
}

/* The definitions as source, with two-space indents; NULL if R cannot print them. */
static const char *source_of(Reducer *reducer) {
    static const char deparse[] =
        "function(program) {\n"
        "  lines <- unlist(lapply(as.list(program)[-1], deparse, width.cutoff = 500L,\n"
        "                         control = c('keepInteger', 'keepNA', 'digits17')))\n"
        "  text <- paste0(gsub('    ', '  ', sub(' +$', '', lines)), '\\n', collapse = '')\n"
        "  bare_if <- '(\\\\bif ([(](?:[^()\\n]++|(?2))*[)]))\\n +'\n"
        "  gsub('\\n +else', ' else', gsub(bare_if, '\\\\1 ', text, perl = TRUE))\n"
        "}";
    SEXP text = r_try(deparse, reducer->program);
    return text ? arena_format(reducer->arena, "%s", CHAR(STRING_ELT(text, 0))) : NULL;
}

/* Makes this the best case if it still fails in the same way. */
static bool adopt(Reducer *reducer, const char *definitions, SEXP input, int shrink_steps) {
    OracleCase subject;
    if (!definitions || !oracle_case_parse(&subject, definitions)) return false;
    OracleFinding wanted = reducer->best.finding;
    wanted.input = input;
    OracleReport report;
    reducer->options.shrink_steps = shrink_steps;
    reducer->best.attempts++;
    bool persists = oracle_reproduce(&subject, &wanted, &reducer->options, &report);
    if (persists) {
        R_PreserveObject(report.findings[0].input);
        R_ReleaseObject(reducer->best.finding.input);
        reducer->best.finding = report.findings[0];
        reducer->best.definitions = definitions;
    }
    oracle_report_release(&report);
    oracle_case_release(&subject);
    return persists;
}

static bool is_better(Reducer *reducer, SEXP input) {
    if (seconds_now() > reducer->deadline) return false;
    const char *source = source_of(reducer);
    return source && strlen(source) < strlen(reducer->best.definitions) &&
           adopt(reducer, source, input, 0);
}

/* ---- Edits. */

static bool try_code(Reducer *reducer, SEXP place, SEXP code) {
    SEXP old = PROTECT(CAR(place));
    SETCAR(place, code);
    bool kept = is_better(reducer, reducer->best.finding.input);
    if (!kept) SETCAR(place, old);
    UNPROTECT(1);
    return kept;
}

static bool try_rest(Reducer *reducer, SEXP before, SEXP rest) {
    SEXP old = PROTECT(CDR(before));
    SETCDR(before, rest);
    bool kept = is_better(reducer, reducer->best.finding.input);
    if (!kept) SETCDR(before, old);
    UNPROTECT(1);
    return kept;
}

static bool mentions(SEXP code, SEXP name) {
    if (TYPEOF(code) != LANGSXP && TYPEOF(code) != LISTSXP) return code == name;
    return mentions(CAR(code), name) || mentions(CDR(code), name);
}

/* A copy of the code with `value` for each mention of `name`. */
static SEXP substituted(SEXP code, SEXP name, SEXP value) {
    if (code == name) return Rf_duplicate(value);
    if (TYPEOF(code) != LANGSXP && TYPEOF(code) != LISTSXP) return code;
    SEXP copy = PROTECT(Rf_shallow_duplicate(code));
    for (SEXP cell = copy; cell != R_NilValue; cell = CDR(cell))
        SETCAR(cell, substituted(CAR(cell), name, value));
    UNPROTECT(1);
    return copy;
}

/* Drops runs of arguments or statements, longest first. */
static void drop_arguments(Reducer *reducer, SEXP call) {
    for (int run = Rf_length(call) / 2; run >= 1; run /= 2)
        for (SEXP before = call; Rf_length(before) > run;)
            if (!try_rest(reducer, before, Rf_nthcdr(before, run + 1)))
                before = Rf_nthcdr(before, run);
}

/* Splices a nested block into its parent, and puts `v <- e` into the statements that follow. */
static void simplify_block(Reducer *reducer, SEXP block) {
    for (SEXP before = block; CDR(before) != R_NilValue;) {
        SEXP statement = CADR(before), rest = CDDR(before), shorter = NULL;
        if (is_call_to(statement, "{"))
            shorter = Rf_listAppend(Rf_shallow_duplicate(CDR(statement)), rest);
        else if (is_call_to(statement, "<-") && Rf_isSymbol(CADR(statement)) && rest != R_NilValue)
            shorter = substituted(rest, CADR(statement), CADDR(statement));
        if (!shorter || !try_rest(reducer, before, shorter)) before = CDR(before);
    }
}

/* Tries each piece of `code` that lies `depth` calls down, instead of what is at the place. */
static bool hoist(Reducer *reducer, SEXP place, SEXP code, int depth) {
    if (depth == 0)
        return code != R_MissingArg && TYPEOF(code) != LISTSXP && try_code(reducer, place, code);
    if (TYPEOF(code) != LANGSXP) return false;
    for (SEXP cell = CDR(code); cell != R_NilValue; cell = CDR(cell))
        if (hoist(reducer, place, CAR(cell), depth - 1)) return true;
    return false;
}

static bool replace_whole(Reducer *reducer, SEXP place, bool is_statement) {
    SEXP code = CAR(place);
    if (is_call_to(code, "for") && Rf_length(code) == 4) {
        SEXP one = PROTECT(Rf_ScalarInteger(1));
        bool unrolled = try_code(reducer, place, substituted(CADDDR(code), CADR(code), one));
        UNPROTECT(1);
        if (unrolled) return true;
    }
    if (hoist(reducer, place, code, 1)) return true;
    if (!is_statement && (try_code(reducer, place, Rf_ScalarReal(1)) ||
                          try_code(reducer, place, Rf_ScalarInteger(1)) ||
                          try_code(reducer, place, Rf_ScalarLogical(1))))
        return true;
    for (int depth = 2; depth <= DEEPEST_HOIST && !is_statement; depth++)
        if (hoist(reducer, place, code, depth)) return true;
    return false;
}

static void reduce_at(Reducer *reducer, SEXP place, bool is_statement);

static void reduce_inside(Reducer *reducer, SEXP code, bool statements_only) {
    if (TYPEOF(code) != LANGSXP || seconds_now() > reducer->deadline) return;
    bool block = is_call_to(code, "{");
    if (block || (!statements_only && (is_call_to(code, "list") || Rf_length(code) > 3)))
        drop_arguments(reducer, code);
    if (block && !statements_only) simplify_block(reducer, code);
    for (SEXP cell = CDR(code); cell != R_NilValue; cell = CDR(cell))
        if (statements_only)
            reduce_inside(reducer, CAR(cell), true);
        else
            reduce_at(reducer, cell, block && CDR(cell) != R_NilValue);
}

static void reduce_at(Reducer *reducer, SEXP place, bool is_statement) {
    SEXP code = CAR(place);
    if (TYPEOF(code) != LANGSXP) return;
    if (is_call_to(code, "declare")) {
        drop_arguments(reducer, code);
        return;
    }
    while (TYPEOF(CAR(place)) == LANGSXP && replace_whole(reducer, place, is_statement)) {
    }
    reduce_inside(reducer, CAR(place), false);
}

/* ---- The kernel's formals, which go together with their part of the input. */

static SEXP without_argument(SEXP input, SEXP name) {
    static const char drop[] = "function(held) held[[1]][names(held[[1]]) != held[[2]]]";
    SEXP smaller = r_try(drop, Rf_list2(input, name));
    return smaller ? smaller : input;
}

/* The function without that formal and its declaration. */
static SEXP without_formal(SEXP function, SEXP name) {
    static const char drop[] =
        "function(held) {\n"
        "  name <- as.character(held[[2]])\n"
        "  undeclare <- function(code) {\n"
        "    if (!is.call(code) || !is.name(code[[1]])) return(code)\n"
        "    head <- as.character(code[[1]])\n"
        "    if (head == 'type' && name %in% names(code)) code[[name]] <- NULL\n"
        "    if (!head %in% c('{', 'declare')) return(code)\n"
        "    parts <- lapply(code, undeclare)\n"
        "    as.call(parts[!vapply(parts, identical, NA, quote(type()))])\n"
        "  }\n"
        "  formals <- held[[1]][[2]]\n"
        "  call('function', as.pairlist(formals[names(formals) != name]), "
        "undeclare(held[[1]][[3]]))\n"
        "}";
    SEXP smaller = r_try(drop, Rf_list2(function, name));
    return smaller ? smaller : function;
}

static void drop_formals(Reducer *reducer, SEXP place) {
    for (int i = Rf_length(CADR(CAR(place))) - 1; i >= 0; i--) {
        SEXP function = PROTECT(CAR(place));
        SEXP name = TAG(Rf_nthcdr(CADR(function), i));
        SEXP input = PROTECT(without_argument(reducer->best.finding.input, name));
        SETCAR(place, without_formal(function, name));
        if (mentions(CADDR(CAR(place)), name) || !is_better(reducer, input))
            SETCAR(place, function);
        UNPROTECT(2);
    }
}

static void reduce_definition(Reducer *reducer, SEXP definition) {
    if (!is_call_to(definition, "<-") && !is_call_to(definition, "=")) return;
    SEXP value = CADDR(definition);
    if (!is_call_to(value, "function")) {
        reduce_at(reducer, CDDR(definition), false);
        return;
    }
    /* The body keeps its braces, so that the result reads like any other case. */
    if (is_call_to(CADDR(value), "{"))
        reduce_inside(reducer, CADDR(value), false);
    else
        reduce_at(reducer, CDDR(value), false);
    if (CADR(definition) == Rf_install("kernel")) drop_formals(reducer, CDDR(definition));
}

Reduced reduce_case(Arena *arena, const char *definitions, const OracleFinding *finding,
                    const OracleOptions *options, double seconds) {
    static const char parse[] = "function(text) as.call(c(quote(`{`), str2expression(text)))";
    Reducer reducer = {arena, *options, {definitions, *finding, 0}, NULL, seconds_now() + seconds};
    reducer.options.isolate = true;
    R_PreserveObject(finding->input);
    reducer.program = r_try(parse, Rf_ScalarString(Rf_mkCharCE(definitions, CE_UTF8)));
    if (!reducer.program || seconds <= 0) return reducer.best;
    PROTECT(reducer.program);
    /* A failure that depends on how the source is spelled is left as it is. */
    bool survives_printing = adopt(&reducer, source_of(&reducer), finding->input, 0);
    if (survives_printing) reduce_inside(&reducer, reducer.program, true);
    for (const char *before = NULL; survives_printing && before != reducer.best.definitions;) {
        before = reducer.best.definitions;
        drop_arguments(&reducer, reducer.program);
        for (SEXP cell = CDR(reducer.program); cell != R_NilValue; cell = CDR(cell))
            reduce_definition(&reducer, CAR(cell));
        adopt(&reducer, reducer.best.definitions, reducer.best.finding.input, INPUT_STEPS);
    }
    UNPROTECT(1);
    return reducer.best;
}
