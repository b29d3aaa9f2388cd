/* The shapes of drawn inputs. A declared argument gets its declared type and sizes. An undeclared
 * one is modelled on an example input: extents that are equal there mostly stay equal. */
#include "draw.h"

#include "elements.h"

#include <limits.h>
#include <math.h>

enum { MAX_ELEMENTS = 100000, MAX_ATTEMPTS = 200 };

typedef struct Drawing {
    const Supply *supply;
    Mood mood;
    SEXP scope;   /* size names, and the arguments drawn so far */
    SEXP example; /* an input, or R_NilValue */
    int common_size;
    bool labelled; /* some arguments get names or dimnames */
} Drawing;

/* Arrays get shorter axes than vectors, so that R's loops over them stay quick. */
static int longest_axis(const Supply *supply, int rank) {
    return rank == 1 ? supply->longest : (int)fmin(supply->longest, rank == 2 ? 35 : 6);
}

static int draw_size(Drawing *drawing, int rank) {
    Random *random = &drawing->mood.random;
    int longest = longest_axis(drawing->supply, rank), kind = random_below(random, 100);
    int size = kind < 5    ? 0
               : kind < 13 ? 1
               : kind < 60 ? 2 + random_below(random, 5)
               : kind < 85 ? 5 + random_below(random, 13)
                           : 1 + random_below(random, longest);
    size = size < longest ? size : longest;
    if (size && size < drawing->mood.index_limit) drawing->mood.index_limit = size;
    return size;
}

/* Untied lengths agree more often than not, or most kernels would stop at their first line. */
static int draw_free_size(Drawing *drawing, int rank) {
    bool fits = drawing->common_size <= longest_axis(drawing->supply, rank);
    return fits && random_percent(&drawing->mood.random, 60) ? drawing->common_size
                                                             : draw_size(drawing, rank);
}

static int size_named(Drawing *drawing, SEXP name, int rank) {
    if (!R_existsVarInFrame(drawing->scope, name)) {
        SEXP size = PROTECT(Rf_ScalarInteger(draw_size(drawing, rank)));
        Rf_defineVar(name, size, drawing->scope);
        UNPROTECT(1);
    }
    return evaluate_size(name, drawing->scope);
}

static void draw_size_names(Drawing *drawing, SEXP size, int rank) {
    if (is_size_name(&drawing->supply->signature, size)) size_named(drawing, size, rank);
    if (TYPEOF(size) != LANGSXP) return;
    for (SEXP operand = CDR(size); operand != R_NilValue; operand = CDR(operand))
        draw_size_names(drawing, CAR(operand), rank);
}

static void add_labels(Drawing *drawing, SEXP value) {
    Mood *mood = &drawing->mood;
    int rank = rank_of(value);
    SEXP labels =
        PROTECT(rank == 1 ? draw_names(mood, Rf_length(value)) : Rf_allocVector(VECSXP, rank));
    for (int axis = 0; rank > 1 && axis < rank; axis++)
        if (random_percent(&mood->random, 75))
            SET_VECTOR_ELT(labels, axis, draw_names(mood, extent_of(value, axis)));
    Rf_setAttrib(value, rank == 1 ? R_NamesSymbol : R_DimNamesSymbol, labels);
    UNPROTECT(1);
}

/* Null if the extents are not counts, or are far too large. */
static SEXP draw_array(Drawing *drawing, SEXPTYPE type, int rank, const int *extents,
                       SEXP example) {
    double length = 1;
    for (int axis = 0; axis < rank; axis++) {
        if (extents[axis] < 0) return NULL;
        length *= extents[axis];
    }
    if (length > fmax(MAX_ELEMENTS, drawing->supply->longest)) return NULL;
    if (example && (SEXPTYPE)TYPEOF(example) != type) example = NULL;
    SEXP value = PROTECT(draw_elements(&drawing->mood, type, (int)length, example));
    if (rank > 1) {
        SEXP dim = PROTECT(Rf_allocVector(INTSXP, rank));
        for (int axis = 0; axis < rank; axis++) INTEGER(dim)[axis] = extents[axis];
        Rf_setAttrib(value, R_DimSymbol, dim);
        UNPROTECT(1);
    }
    if (drawing->labelled && random_percent(&drawing->mood.random, length == 1 ? 35 : 75))
        add_labels(drawing, value);
    UNPROTECT(1);
    return value;
}

static SEXP draw_declared(Drawing *drawing, const Parameter *parameter, SEXP example) {
    int extents[MAX_RANK];
    for (int axis = 0; axis < parameter->rank; axis++) {
        SEXP size = parameter->sizes[axis];
        extents[axis] = is_free_size(size) ? draw_free_size(drawing, parameter->rank)
                                           : evaluate_size(size, drawing->scope);
    }
    return draw_array(drawing, parameter->type, parameter->rank, extents, example);
}

static SEXP vary_example(Drawing *drawing, SEXP example) {
    if (TYPEOF(example) == VECSXP && !Rf_isObject(example)) {
        SEXP list = PROTECT(Rf_shallow_duplicate(example));
        for (int i = 0; i < Rf_length(list); i++)
            SET_VECTOR_ELT(list, i, vary_example(drawing, VECTOR_ELT(example, i)));
        UNPROTECT(1);
        return list;
    }
    if (!is_plain_vector(example) || rank_of(example) > MAX_RANK) return example;
    int rank = rank_of(example), extents[MAX_RANK];
    for (int axis = 0; axis < rank; axis++) {
        char name[32];
        int extent = extent_of(example, axis);
        SET_TEXT(name, "extent %d", extent);
        bool keep = extent == 1 || (extent <= 4 && random_percent(&drawing->mood.random, 50));
        extents[axis] = keep ? extent
                        : random_percent(&drawing->mood.random, 90)
                            ? size_named(drawing, Rf_install(name), rank)
                            : draw_size(drawing, rank);
    }
    SEXP value = draw_array(drawing, TYPEOF(example), rank, extents, example);
    if (!value) return example;
    /* A kernel may look its argument's elements up by name. */
    if (rank == 1 && Rf_length(value) == Rf_length(example) && !Rf_isArray(example)) {
        PROTECT(value);
        SEXP names = Rf_getAttrib(example, R_NamesSymbol);
        if (names != R_NilValue) Rf_setAttrib(value, R_NamesSymbol, names);
        UNPROTECT(1);
    }
    return value;
}

static SEXP draw_argument(Drawing *drawing, const Parameter *parameter) {
    SEXP example = list_item(drawing->example, CHAR(PRINTNAME(parameter->name)));
    if (parameter->type != NILSXP) return draw_declared(drawing, parameter, example);
    if (example) return vary_example(drawing, example);
    int length = random_percent(&drawing->mood.random, 40) ? 1 : draw_free_size(drawing, 1);
    return draw_array(drawing, REALSXP, 1, &length, NULL);
}

/* An argument is left to its default if the example does so, or if nothing tells its type. */
static bool is_left_out(const Drawing *drawing, const Parameter *parameter) {
    if (!parameter->has_default) return false;
    if (list_item(drawing->example, CHAR(PRINTNAME(parameter->name)))) return false;
    bool is_scalar = parameter->rank == 1 && Rf_isNumeric(parameter->sizes[0]) &&
                     Rf_asInteger(parameter->sizes[0]) == 1;
    return parameter->type == NILSXP || (is_scalar && drawing->example != R_NilValue);
}

/* Binds every argument in the scope. A computed size may need a later argument, hence the passes.
 */
static bool draw_arguments(Drawing *drawing) {
    const Signature *signature = &drawing->supply->signature;
    for (int rank = MAX_RANK; rank > 0; rank--)
        for (int i = 0; i < signature->count; i++)
            for (int axis = 0; signature->parameters[i].rank == rank && axis < rank; axis++)
                draw_size_names(drawing, signature->parameters[i].sizes[axis], rank);
    int waiting = INT_MAX, waited;
    do {
        waited = waiting;
        waiting = 0;
        for (int i = 0; i < signature->count; i++) {
            const Parameter *parameter = &signature->parameters[i];
            if (R_existsVarInFrame(drawing->scope, parameter->name)) continue;
            if (is_left_out(drawing, parameter)) continue;
            SEXP value = draw_argument(drawing, parameter);
            if (!value) {
                waiting++;
                continue;
            }
            PROTECT(value);
            Rf_defineVar(parameter->name, value, drawing->scope);
            UNPROTECT(1);
        }
    } while (waiting && waiting < waited);
    return !waiting;
}

static SEXP collect_arguments(const Signature *signature, SEXP scope) {
    int count = 0;
    for (int i = 0; i < signature->count; i++)
        count += R_existsVarInFrame(scope, signature->parameters[i].name) != 0;
    SEXP input = PROTECT(Rf_allocVector(VECSXP, count));
    SEXP names = PROTECT(Rf_allocVector(STRSXP, count));
    for (int i = 0, next = 0; i < signature->count; i++) {
        SEXP name = signature->parameters[i].name;
        if (!R_existsVarInFrame(scope, name)) continue;
        SET_STRING_ELT(names, next, PRINTNAME(name));
        SET_VECTOR_ELT(input, next++, Rf_eval(name, scope));
    }
    if (count) Rf_setAttrib(input, R_NamesSymbol, names);
    UNPROTECT(2);
    return input;
}

/* Passes one argument in another's place too, if the declarations allow it. */
static void share_argument(Drawing *drawing, SEXP input) {
    int from = random_below(&drawing->mood.random, Rf_length(input));
    int to =
        (from + 1 + random_below(&drawing->mood.random, Rf_length(input) - 1)) % Rf_length(input);
    SEXP shared = VECTOR_ELT(input, from), own = VECTOR_ELT(input, to);
    if (TYPEOF(shared) != TYPEOF(own) || !is_plain_vector(own) || Rf_length(own) == 1) return;
    PROTECT(own);
    SET_VECTOR_ELT(input, to, shared);
    if (broken_parameter(&drawing->supply->signature, input)) SET_VECTOR_ELT(input, to, own);
    UNPROTECT(1);
}

/* Changes one declared argument's type, rank or first extent. A free extent breaks nothing. */
static void break_argument(Drawing *drawing, SEXP input) {
    Random *random = &drawing->mood.random;
    int which = random_below(random, Rf_length(input));
    SEXP name = Rf_installChar(STRING_ELT(Rf_getAttrib(input, R_NamesSymbol), which));
    SEXPTYPE type = find_parameter(&drawing->supply->signature, name)->type;
    if (type == NILSXP) return;
    SEXP value = VECTOR_ELT(input, which);
    int rank = rank_of(value), extents[MAX_RANK + 1] = {0};
    for (int axis = 0; axis < rank; axis++) extents[axis] = extent_of(value, axis);
    switch (random_below(random, 3)) {
    case 0:
        type = type == REALSXP ? (random_percent(random, 50) ? INTSXP : STRSXP) : REALSXP;
        break;
    case 1:
        extents[rank] = 2;
        rank += rank > 1 ? -1 : 1;
        break;
    default: extents[0]++;
    }
    drawing->labelled = false;
    value = draw_array(drawing, type, rank, extents, NULL);
    if (value) SET_VECTOR_ELT(input, which, value);
}

/* The example with a few elements changed. It passes checks that drawn values seldom do, such as
 * that probabilities add up to one. Null if a size depended on the changed element. */
static SEXP tweak_example(Drawing *drawing) {
    Random *random = &drawing->mood.random;
    SEXP input = PROTECT(Rf_shallow_duplicate(drawing->example));
    for (int changes = 1 + random_below(random, 3); changes > 0; changes--) {
        int which = random_below(random, Rf_length(input));
        SEXP value = VECTOR_ELT(input, which);
        if (!is_plain_vector(value) || !Rf_length(value)) continue;
        value = SET_VECTOR_ELT(input, which, Rf_duplicate(value));
        SEXP element = PROTECT(draw_elements(&drawing->mood, TYPEOF(value), 1, NULL));
        copy_element(value, random_below(random, Rf_length(value)), element, 0);
        UNPROTECT(1);
    }
    bool usable = !broken_parameter(&drawing->supply->signature, input);
    UNPROTECT(1);
    return usable ? input : NULL;
}

/* Null if the sizes did not work out. */
static SEXP draw_input(Drawing *drawing) {
    static const int hostilities[] = {0, 0, 0, 0, 0, 4, 10, 10, 25, 60};
    const Supply *supply = drawing->supply;
    Random *random = &drawing->mood.random;
    int examples = Rf_length(supply->fixed);
    drawing->example =
        examples ? VECTOR_ELT(supply->fixed, random_below(random, examples)) : R_NilValue;
    drawing->mood.hostility = hostilities[random_below(random, COUNT_OF(hostilities))];
    drawing->mood.index_limit = supply->longest;
    drawing->labelled = random_percent(random, 7) && supply->name_some;
    drawing->common_size = draw_size(drawing, 1);
    if (!drawing->common_size) drawing->mood.index_limit = 3;
    if (Rf_length(drawing->example) && random_percent(random, 15)) return tweak_example(drawing);
    if (!draw_arguments(drawing)) return NULL;

    SEXP input = PROTECT(collect_arguments(&supply->signature, drawing->scope));
    if (Rf_length(input) > 1 && random_percent(random, 12)) share_argument(drawing, input);
    if (Rf_length(input) && supply->break_some && random_percent(random, 4))
        break_argument(drawing, input);
    UNPROTECT(1);
    return input;
}

SEXP supply_input(const Supply *supply, int index) {
    int fixed = Rf_length(supply->fixed);
    if (index < fixed) return VECTOR_ELT(supply->fixed, index);
    Drawing drawing = {.supply = supply, .mood.words = supply->words};
    drawing.mood.random = random_for(supply->seed, index - fixed);
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        drawing.scope = PROTECT(R_NewEnv(R_BaseEnv, FALSE, 0));
        SEXP input = draw_input(&drawing);
        UNPROTECT(1);
        if (input) return input;
    }
    Rf_error("cannot draw arguments of the declared sizes; give inputs, and draw none");
}

int supply_seed(const Supply *supply, int index) {
    if (index < Rf_length(supply->fixed)) return supply->seed;
    Random random = random_for(supply->seed, -index - 1);
    return random_below(&random, 1000000);
}

static void collect_words(SEXP code, SEXP holder) {
    if (TYPEOF(code) == STRSXP) hold(holder, code);
    if (TYPEOF(code) != LANGSXP) return;
    if (CAR(code) == Rf_install("stop") || CAR(code) == Rf_install("warning")) return;
    bool is_switch = CAR(code) == Rf_install("switch");
    for (SEXP item = CDR(code); item != R_NilValue; item = CDR(item)) {
        if (is_switch && TAG(item) != R_NilValue)
            hold(holder, Rf_ScalarString(PRINTNAME(TAG(item))));
        collect_words(CAR(item), holder);
    }
}

Supply supply_for(const OracleCase *subject, const OracleOptions *options, SEXP holder) {
    Supply supply = {.signature = read_signature(subject->kernel, holder),
                     .seed = options->seed,
                     .longest = options->longest,
                     .break_some = options->break_some,
                     .name_some = options->name_some};
    supply.fixed = hold(holder, r_call("function(kernel, inputs) lapply(inputs, function(input) {"
                                       "  if (identical(names(input), names(formals(kernel))))"
                                       "    return(input);"
                                       "  order <- seq_along(input);"
                                       "  names(order) <- names(input);"
                                       "  call <- as.call(c(quote(kernel), as.list(order)));"
                                       "  order <- unlist(as.list(match.call(kernel, call))[-1L]);"
                                       "  `names<-`(input[order], names(order))"
                                       "})",
                                       2, subject->kernel, subject->inputs));
    SEXP words = hold(holder, Rf_cons(R_NilValue, R_NilValue));
    collect_words(hold(holder, r_call("body", 1, subject->kernel)), words);
    supply.words = hold(holder, r_call("function(words) unlist(as.list(words))", 1, words));
    return supply;
}
