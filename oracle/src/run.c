/* Running one function on one input. */
#include "run.h"

#include <string.h>

const char *const part_names[PART_COUNT] = {"arguments",  "error",        "value",
                                            "warnings",   "messages",     "output",
                                            "visibility", "random state", "variables"};

/* R takes a heap limit only if its heap is smaller already, hence the doubling. With the JIT off,
 * the reference stays in the AST interpreter. */
static const char open_bench[] =
    "function(megabytes) {"
    "  saved <- list(output = rawConnection(raw(), 'w'), sinks = sink.number(),"
    "    heap = mem.maxVSize(), jit = compiler::enableJIT(0L), seed = globalenv()$.Random.seed);"
    "  while (megabytes < saved$heap && suppressWarnings(mem.maxVSize(megabytes)) > 1.5 * "
    "megabytes)"
    "    megabytes <- 2 * megabytes;"
    "  sink(saved$output);"
    "  saved"
    "}";

static const char close_bench[] =
    "function(saved) {"
    "  while (sink.number() > saved$sinks) sink();"
    "  close(saved$output);"
    "  mem.maxVSize(saved$heap);"
    "  if (saved$jit) compiler::enableJIT(saved$jit);"
    "  if (!is.null(saved$seed)) assign('.Random.seed', saved$seed, globalenv())"
    "  else if (!is.null(globalenv()$.Random.seed)) rm('.Random.seed', envir = globalenv())"
    "}";

/* Gives list(environment, helpers, variables). */
static const char find_surroundings[] =
    "function(kernel) {"
    "  home <- environment(kernel);"
    "  unseen <- names(home);"
    "  helpers <- variables <- list();"
    "  visit <- function(f) for (name in unseen[unseen %in% all.names(body(f))]) {"
    "    if (!name %in% unseen || name %in% names(formals(f))) next;"
    "    unseen <<- unseen[unseen != name];"
    "    value <- tryCatch(home[[name]], error = function(e) NULL);"
    "    if (typeof(value) == 'closure' && identical(environment(value), home)) {"
    "      helpers[[name]] <<- value;"
    "      visit(value)"
    "    } else if (length(value) && (is.atomic(value) || is.list(value)) &&"
    "               !bindingIsLocked(name, home)) variables[[name]] <<- value"
    "  };"
    "  visit(kernel);"
    "  list(home, helpers, variables)"
    "}";

/* Gives list(withVisible()'s list or the error, warnings, messages, output). The handlers are made
 * once, and write into the frame of the run, `heard`. */
static const char observe[] =
    "local({"
    "  heard <- NULL;"
    "  on_warning <- function(w) {"
    "    text <- conditionMessage(w);"
    "    if (!any(heard$warnings == text)) heard$warnings <- c(heard$warnings, text);"
    "    if (heard$stop_at_warning) stop('stopped by the handler');"
    "    invokeRestart('muffleWarning')"
    "  };"
    "  on_message <- function(m) {"
    "    heard$messages[length(heard$messages) + 1L] <- conditionMessage(m);"
    "    invokeRestart('muffleMessage')"
    "  };"
    "  on_interrupt <- function(i) stop(errorCondition('', class = 'oracle_interrupt'));"
    "  function(callback, call, seconds, stop_at_warning, output) {"
    "    heard <<- environment();"
    "    warnings <- messages <- character();"
    "    result <- tryCatch(withCallingHandlers(.Call(callback, call, seconds),"
    "      warning = on_warning, message = on_message, interrupt = on_interrupt), error = "
    "identity);"
    "    printed <- rawConnectionValue(output);"
    "    if (length(printed)) {"
    "      seek(output, 0);"
    "      truncate(output)"
    "    };"
    "    list(result, warnings, messages, if (length(printed)) rawToChar(printed) else '')"
    "  }"
    "})";

/* R 4.2 gives these errors no class, so they are known by their text, in the language of the
 * session's first run. */
static const char is_exhaustion[] =
    "local({"
    "  texts <- c('cannot allocate vector of size %0.1f Gb',"
    "    'vector memory exhausted (limit reached?)', 'memory exhausted (limit reached?)',"
    "    'cannot allocate memory block of size %0.1f Gb',"
    "    'vector memory limit of %0.1f %s reached, see mem.maxVSize()');"
    "  starts <- sub('%.*', '', c(texts, gettext(texts, domain = 'R')));"
    "  function(message) any(startsWith(message, starts))"
    "})";

static SEXP evaluate_contained(SEXP call, SEXP seconds) {
    return contain_eval(call, Rf_asReal(seconds));
}

void bench_open(Bench *bench, SEXP kernel, const OracleOptions *options, SEXP holder) {
    SEXP surroundings = hold(holder, r_call(find_surroundings, 1, kernel));
    /* Several results of 8 bytes an element must fit at once, compact sequences expanded. */
    bench->most_elements = options->megabytes * 0x1p20 / 8 / 8;
    bench->home = VECTOR_ELT(surroundings, 0);
    bench->helpers = VECTOR_ELT(surroundings, 1);
    bench->variables = VECTOR_ELT(surroundings, 2);
    bench->callback = hold(holder, r_callback((void (*)(void))evaluate_contained));
    bench->holder = hold(holder, Rf_cons(R_NilValue, R_NilValue));
    bench->saved = hold(holder, r_call(open_bench, 1, Rf_ScalarReal(options->megabytes)));
    contain_open(options->catch_faults);
}

static void bind_variables(const Bench *bench, SEXP values) {
    if (Rf_length(values)) r_call("list2env", 2, values, bench->home);
}

static void restore_session(void *data) {
    const Bench *bench = data;
    r_call(close_bench, 1, bench->saved);
    bind_variables(bench, bench->variables);
}

bool bench_close(Bench *bench) {
    contain_close();
    return !bench->saved || guarded(restore_session, bench);
}

/* Equal vectors become one object, so "passed twice" needs no record in an input or a case file. */
static SEXP fresh_copy(SEXP list) {
    SEXP copy = PROTECT(Rf_shallow_duplicate(list));
    for (int i = 0; i < Rf_length(list); i++) {
        SEXP item = VECTOR_ELT(list, i);
        if (!Rf_isVector(item)) continue;
        int twin = 0;
        while (twin < i && (!same_value(VECTOR_ELT(list, twin), item) ||
                            is_compact(VECTOR_ELT(list, twin)) != is_compact(item)))
            twin++;
        if (twin < i)
            item = VECTOR_ELT(copy, twin);
        else if (is_compact(item))
            item = compact_sequence(INTEGER_ELT(item, 0), INTEGER_ELT(item, XLENGTH(item) - 1));
        else
            item = Rf_duplicate(item);
        SET_VECTOR_ELT(copy, i, item);
    }
    UNPROTECT(1);
    return copy;
}

static bool is_state_unused(const Bench *bench) {
    return R_existsVarInFrame(R_GlobalEnv, R_SeedsSymbol) &&
           same_value(Rf_eval(R_SeedsSymbol, R_GlobalEnv), CAR(bench->holder));
}

/* The state is assigned, not set: code that forgets to load it then draws other numbers. */
static void reset_random_state(Bench *bench, int seed) {
    if (CAR(bench->holder) == R_NilValue || bench->seed != seed) {
        r_call("set.seed", 1, Rf_ScalarInteger(seed));
        SETCAR(bench->holder, Rf_duplicate(Rf_eval(R_SeedsSymbol, R_GlobalEnv)));
        bench->seed = seed;
    }
    if (is_state_unused(bench)) return;
    SEXP state = PROTECT(Rf_duplicate(CAR(bench->holder)));
    Rf_defineVar(R_SeedsSymbol, state, R_GlobalEnv);
    UNPROTECT(1);
}

/* Newer versions of R write the next state into the same vector. */
static SEXP kept_random_state(const Bench *bench) {
    return is_state_unused(bench) ? CAR(bench->holder)
                                  : Rf_duplicate(Rf_eval(R_SeedsSymbol, R_GlobalEnv));
}

static SEXP call_with(SEXP function, SEXP arguments) {
    SEXP call = PROTECT(Rf_lcons(function, R_NilValue)), last = call;
    SEXP names = PROTECT(Rf_getAttrib(arguments, R_NamesSymbol));
    for (int i = 0; i < Rf_length(arguments); i++) {
        last = SETCDR(last, Rf_cons(quoted(VECTOR_ELT(arguments, i)), R_NilValue));
        if (names != R_NilValue && *CHAR(STRING_ELT(names, i)))
            SET_TAG(last, Rf_installTrChar(STRING_ELT(names, i)));
    }
    call = Rf_lang2(Rf_findFun(Rf_install("withVisible"), R_BaseEnv), call);
    UNPROTECT(2);
    return call;
}

static double elements_in(SEXP value) {
    double count = Rf_isVector(value) ? (double)XLENGTH(value) : 0;
    for (R_xlen_t i = 0; TYPEOF(value) == VECSXP && i < XLENGTH(value); i++)
        count += elements_in(VECTOR_ELT(value, i));
    return count;
}

static void record_ending(const Bench *bench, Outcome *outcome, SEXP result) {
    if (!Rf_inherits(result, "error")) {
        outcome->exhausted = elements_in(VECTOR_ELT(result, 0)) > bench->most_elements;
        SET_VECTOR_ELT(outcome->parts, PART_VALUE, VECTOR_ELT(result, 0));
        SET_VECTOR_ELT(outcome->parts, PART_VISIBILITY, VECTOR_ELT(result, 1));
        return;
    }
    if (Rf_inherits(result, "oracle_interrupt") && !outcome->incident.overran)
        Rf_error("interrupted");
    SEXP message =
        SET_VECTOR_ELT(outcome->parts, PART_ERROR, r_call("conditionMessage", 1, result));
    SET_VECTOR_ELT(outcome->parts, PART_COUNT, result);
    outcome->exhausted = Rf_inherits(result, "stackOverflowError") ||
                         Rf_asLogical(r_call(is_exhaustion, 1, message)) == TRUE;
}

Outcome run_trial(Bench *bench, SEXP function, Trial trial, double seconds) {
    Outcome outcome = {.parts = PROTECT(Rf_allocVector(VECSXP, PART_COUNT + 1))};
    SEXP arguments = SET_VECTOR_ELT(outcome.parts, PART_ARGUMENTS, fresh_copy(trial.input));
    SEXP variables = PROTECT(fresh_copy(bench->variables));
    SEXP call = PROTECT(call_with(function, arguments));
    SEXP limit = PROTECT(Rf_ScalarReal(seconds));
    bind_variables(bench, variables);
    reset_random_state(bench, trial.seed);

    SEXP seen =
        PROTECT(r_call(observe, 5, bench->callback, call, limit,
                       Rf_ScalarLogical(trial.stop_at_warning), VECTOR_ELT(bench->saved, 0)));
    outcome.incident = contain_incident();
    record_ending(bench, &outcome, VECTOR_ELT(seen, 0));
    SET_VECTOR_ELT(outcome.parts, PART_WARNINGS, VECTOR_ELT(seen, 1));
    SET_VECTOR_ELT(outcome.parts, PART_MESSAGES, VECTOR_ELT(seen, 2));
    SET_VECTOR_ELT(outcome.parts, PART_OUTPUT, VECTOR_ELT(seen, 3));
    SET_VECTOR_ELT(outcome.parts, PART_RANDOM_STATE, kept_random_state(bench));
    if (Rf_length(variables))
        SET_VECTOR_ELT(
            outcome.parts, PART_VARIABLES,
            r_call("function(given, home) mget(names(given), home)", 2, variables, bench->home));
    UNPROTECT(5);
    return outcome;
}

SEXP part_of(Outcome outcome, Part part) {
    return VECTOR_ELT(outcome.parts, part);
}

bool failed_with(Outcome outcome, const char *class_name) {
    return Rf_inherits(VECTOR_ELT(outcome.parts, PART_COUNT), class_name);
}

bool ran_to_end(Outcome outcome) {
    return !outcome.exhausted && !outcome.incident.overran && !outcome.incident.signal;
}

bool had_effects(const Bench *bench, Outcome outcome) {
    return !same_value(CAR(bench->holder), part_of(outcome, PART_RANDOM_STATE)) ||
           *first_string(part_of(outcome, PART_OUTPUT)) ||
           Rf_length(part_of(outcome, PART_MESSAGES)) || Rf_length(bench->variables);
}
