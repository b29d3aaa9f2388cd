/* The kernel's calls into R: constants, delegated functions, boundary calls and conditions.
 * R itself raises each condition, which is then passed on with the user's call in it. */
#include "call.h"

#include <stdarg.h>

static SEXP parsed_source(tq_call *call, tq_int source) {
    static tq_helper parser = {.code = "function(text) list(str2lang(text))"};
    const tq_loaded *loaded = tq_frame_of(call)->loaded;
    if (VECTOR_ELT(loaded->cache, source) == R_NilValue) {
        SEXP text = PROTECT(Rf_mkString(loaded->kernel->sources[source]));
        SET_VECTOR_ELT(loaded->cache, source, tq_call_helper(&parser, 1, &text));
        UNPROTECT(1);
    }
    return VECTOR_ELT(VECTOR_ELT(loaded->cache, source), 0);
}

/* A source may assign, and may dispatch to the user's methods. */
static SEXP evaluate_source(void *code) {
    SEXP scope = PROTECT(R_NewEnv(R_BaseNamespace, FALSE, 0));
    SEXP value = Rf_eval(code, scope);
    UNPROTECT(1);
    return value;
}

static SEXP constant_value(tq_call *call, tq_int source) {
    const tq_loaded *loaded = tq_frame_of(call)->loaded;
    R_xlen_t place = loaded->kernel->source_count + source;
    SEXP value = VECTOR_ELT(loaded->cache, place);
    if (value != R_NilValue) return value;
    tq_stop_drawing(call);
    value = evaluate_source(parsed_source(call, source));
    SET_VECTOR_ELT(loaded->cache, place, value);
    MARK_NOT_MUTABLE(value);
    return value;
}

tq_ref *tq_constant(tq_call *call, tq_int source) {
    return tq_hold_lasting(call, constant_value(call, source));
}

tq_string tq_constant_string(tq_call *call, tq_int source) {
    return STRING_ELT(constant_value(call, source), 0);
}

static void hand_over_to_r(tq_call *call, tq_int effect) {
    tq_stop_drawing(call);
    tq_remember_seed(call);
    if (effect == TQ_UNREPEATABLE)
        tq_frame_of(call)->unrepeatable = "it called R code that may have side effects";
}

static SEXP user_call(tq_call *call) {
    tq_ref **kept = &tq_frame_of(call)->kept[TQ_KEPT_USER_CALL];
    if (!*kept) *kept = tq_hold(call, tq_current_call());
    return tq_object_of(*kept);
}

/* Replaces each `.` under the cells of a copied call. */
static void fill_in_operands(SEXP code, SEXP dot, va_list *operands, tq_int *left) {
    for (SEXP cell = code; cell != R_NilValue && *left > 0; cell = CDR(cell)) {
        if (CAR(cell) == dot) {
            SETCAR(cell, tq_quoted(tq_object_of(va_arg(*operands, tq_ref *))));
            --*left;
        } else if (TYPEOF(CAR(cell)) == LANGSXP) {
            SETCAR(cell, Rf_shallow_duplicate(CAR(cell)));
            fill_in_operands(CAR(cell), dot, operands, left);
        }
    }
}

static SEXP pass_error_on(SEXP condition, void *shown_call) {
    static tq_helper raise_again = {.code = "function(error, call) {\n"
                                            "    if (is.null(conditionCall(error))) return()\n"
                                            "    error$call <- call\n"
                                            "    stop(error)\n"
                                            "}"};
    return tq_call_helper(&raise_again, 2, (SEXP[]){condition, shown_call});
}

static bool names_a_destination(SEXP code) {
    if (TYPEOF(code) != LANGSXP) return false;
    SEXP file = Rf_install("file"), connection = Rf_install("con");
    for (SEXP cell = CDR(code); cell != R_NilValue; cell = CDR(cell))
        if (TAG(cell) == file || TAG(cell) == connection || names_a_destination(CAR(cell)))
            return true;
    return false;
}

/* `seed` is held, and is from before `code` ran: only a handler can have drawn since. */
static void finish_delivery(tq_call *call, SEXP code, tq_ref *seed) {
    if (tq_current_seed() != tq_object_of(seed))
        tq_frame_of(call)->unrepeatable = "a condition handler drew random numbers";
    tq_release(call, seed);
    tq_note_delivered(call, code);
}

tq_ref *tq_evaluate(tq_call *call, tq_int source, tq_int effect, tq_int count, ...) {
    static SEXP dot, stop, warning;
    if (!warning) dot = Rf_install("."), stop = Rf_install("stop"), warning = Rf_install("warning");
    hand_over_to_r(call, effect);
    SEXP pattern = parsed_source(call, source);
    bool is_call = TYPEOF(pattern) == LANGSXP;
    SEXP head = is_call ? CAR(pattern) : R_NilValue;
    if (head == warning && effect == TQ_PURE) effect = TQ_PRINTS;
    if (effect == TQ_PRINTS && names_a_destination(pattern))
        tq_frame_of(call)->unrepeatable = "it wrote to a connection";

    SEXP code = PROTECT(is_call ? Rf_shallow_duplicate(pattern) : pattern);
    va_list operands;
    va_start(operands, count);
    if (is_call) fill_in_operands(code, dot, &operands, &count);
    va_end(operands);

    tq_ref *seed = effect == TQ_PRINTS ? tq_hold(call, tq_current_seed()) : NULL;
    bool keeps_its_call = effect == TQ_UNREPEATABLE || head == stop;
    tq_ref *value =
        tq_hold(call, keeps_its_call ? evaluate_source(code)
                                     : R_withCallingErrorHandler(evaluate_source, code,
                                                                 pass_error_on, user_call(call)));
    if (effect == TQ_PRINTS) finish_delivery(call, code, seed);
    UNPROTECT(1);
    /* The kernel trusts what it expects of a result, such as that seq_along() gives integers. */
    if (value && tq_held_of(value)->type == TQ_NO_TYPE && Rf_isVector(tq_object_of(value)) &&
        XLENGTH(tq_object_of(value)) > TQ_INT_MAX)
        tq_bail(call, "a vector has 2^31 elements or more", -1);
    return value;
}

/* Only a call can bind `...`. */
static SEXP scope_with_dots(SEXP dots, SEXP parent) {
    static tq_helper maker = {.code = "function(dots, parent) do.call(\n"
                                      "    `environment<-`(function(...) environment(), parent),\n"
                                      "    as.list(dots), quote = TRUE)"};
    return tq_call_helper(&maker, 2, (SEXP[]){dots, parent});
}

/* The symbol `unassigned` stands for a variable that has no value yet. */
static SEXP scope_holding(SEXP values, SEXP parent) {
    SEXP names = PROTECT(Rf_getAttrib(values, R_NamesSymbol)),
         unassigned = Rf_install("unassigned");
    R_xlen_t count = Rf_xlength(names);
    bool has_dots = count && Rf_installTrChar(STRING_ELT(names, count - 1)) == R_DotsSymbol;
    SEXP scope = PROTECT(has_dots ? scope_with_dots(VECTOR_ELT(values, --count), parent)
                                  : R_NewEnv(parent, FALSE, 0));
    for (R_xlen_t i = 0; i < count; i++) {
        SEXP symbol = Rf_installTrChar(STRING_ELT(names, i));
        if (VECTOR_ELT(values, i) != unassigned) Rf_defineVar(symbol, VECTOR_ELT(values, i), scope);
    }
    UNPROTECT(2);
    return scope;
}

tq_ref *tq_evaluate_in(tq_call *call, tq_ref *code, tq_ref *environment, tq_ref *variables,
                       tq_int effect) {
    hand_over_to_r(call, effect == TQ_PURE ? TQ_PURE : TQ_UNREPEATABLE);
    tq_ref *result = tq_new_vector(call, TQ_OBJECT, 3);
    SEXP list = tq_object_of(result);
    SEXP scope = PROTECT(scope_holding(tq_object_of(variables), tq_object_of(environment)));
    SET_VECTOR_ELT(list, 1, scope);
    SEXP with_visible = PROTECT(Rf_findFun(Rf_install("withVisible"), R_BaseEnv));
    SEXP wrapped = PROTECT(Rf_lang2(with_visible, tq_object_of(code)));
    SEXP outcome = Rf_eval(wrapped, scope);
    SET_VECTOR_ELT(list, 0, VECTOR_ELT(outcome, 0));
    SET_VECTOR_ELT(list, 2, VECTOR_ELT(outcome, 1));
    UNPROTECT(3);
    return result;
}

tq_int tq_warnings_stop(tq_call *call) {
    (void)call;
    return Rf_asInteger(Rf_GetOption1(Rf_install("warn"))) > 1;
}

static void signal_as_user(tq_call *call, tq_int source) {
    static tq_helper signaller = {
        .code = "function(code, call) {\n"
                "    shown <- function(condition) {\n"
                "        if (!is.null(conditionCall(condition))) condition$call <- call\n"
                "        condition\n"
                "    }\n"
                "    withCallingHandlers(eval(code, new.env(parent = .BaseNamespaceEnv)),\n"
                "        warning = function(w) {\n"
                "            warning(shown(w))\n"
                "            tryInvokeRestart('muffleWarning')\n"
                "        },\n"
                "        error = function(e) stop(shown(e)))\n"
                "}"};
    hand_over_to_r(call, TQ_PURE);
    SEXP code = parsed_source(call, source), shown_call = user_call(call);
    tq_ref *seed = tq_hold(call, tq_current_seed());
    tq_call_helper(&signaller, 2, (SEXP[]){code, shown_call});
    finish_delivery(call, code, seed);
}

void tq_warn(tq_call *call, tq_int source) {
    tq_frame *frame = tq_frame_of(call);
    if (frame->loaded->warned_in[source] == frame->serial) return;
    signal_as_user(call, source);
    frame->loaded->warned_in[source] = frame->serial;
}

void tq_fail(tq_call *call, tq_int source) {
    signal_as_user(call, source);
    tq_bail(call, "an operation that this R does not reject", -1);
}

static SEXP utf8_scalar(const char *text) {
    return Rf_ScalarString(Rf_mkCharCE(text, CE_UTF8));
}

void tq_reject(tq_call *call, const char *name, const char *declared, tq_ref *given,
               tq_int expected) {
    static tq_helper rejecter = {
        .code =
            "function(name, declared, given, expected, call) {\n"
            "    type <- typeof(given)\n"
            "    noun <- if (type == 'list') type else paste(type, 'vector')\n"
            "    came <- if (is.null(given)) 'NULL'\n"
            "    else if (is.symbol(given) && !nzchar(given)) 'missing'\n"
            "    else if (is.object(given)) paste('an object of class', class(given)[1L])\n"
            "    else if (is.function(given)) 'a function'\n"
            "    else if (!is.atomic(given) && type != 'list') paste('an object of type', type)\n"
            "    else {\n"
            "        text <- if (is.array(given))\n"
            "            paste(type, class(given)[1L], 'with dim',\n"
            "                  paste(dim(given), collapse = ' x '))\n"
            "        else sprintf('%s of length %.0f', noun, length(given))\n"
            "        paste(if (type == 'integer') 'an' else 'a', text)\n"
            "    }\n"
            "    size <- if (expected >= 0) sprintf(' (size %.0f here)', expected) else ''\n"
            "    text <- sprintf(\"argument '%s' is declared as %s%s, but is %s\",\n"
            "                    name, declared, size, came)\n"
            "    stop(errorCondition(text, argument = name, call = call,\n"
            "                        class = c('tccq_argument_error', 'tccq_error')))\n"
            "}"};
    tq_stop_drawing(call);
    SEXP arguments[5];
    arguments[0] = tq_object_of(tq_hold(call, utf8_scalar(name)));
    arguments[1] = tq_object_of(tq_hold(call, utf8_scalar(declared)));
    arguments[2] = tq_object_of(given);
    arguments[3] = tq_object_of(tq_box_double(call, (double)expected, TQ_DOUBLE));
    arguments[4] = user_call(call);
    tq_call_helper(&rejecter, 5, arguments);
    tq_abort("stop() returned", name);
}
