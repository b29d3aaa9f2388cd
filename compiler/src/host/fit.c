/* Tests R values against shapes. The caller protects the values. */
#include "host/fit.h"

#include <limits.h>
#include <string.h>

enum { FEW_INPUTS = 32 };

static inline bool find_element_type(SEXP value, tq_type *type) {
    switch (TYPEOF(value)) {
    case RAWSXP: *type = TQ_RAW; return true;
    case LGLSXP: *type = TQ_LOGICAL; return true;
    case INTSXP: *type = TQ_INTEGER; return true;
    case REALSXP: *type = TQ_DOUBLE; return true;
    case CPLXSXP: *type = TQ_COMPLEX; return true;
    case STRSXP: *type = TQ_STRING; return true;
    case VECSXP: *type = TQ_OBJECT; return true;
    default: return false;
    }
}

/* Names must be ASCII or UTF-8 as they stand, so that comparing bytes compares names. */
static bool has_field_names(SEXP list) {
    SEXP names = Rf_getAttrib(list, R_NamesSymbol);
    if (names == R_NilValue || XLENGTH(names) == 0 || XLENGTH(names) > MOST_FIELDS) return false;
    for (int i = 0; i < LENGTH(names); i++) {
        SEXP name = STRING_ELT(names, i);
        if (name == NA_STRING || !*CHAR(name) || Rf_getCharCE(name) == CE_BYTES) return false;
        if (strcmp(CHAR(name), Rf_translateCharUTF8(name)) != 0) return false;
        for (int j = 0; j < i; j++)
            if (!strcmp(CHAR(name), CHAR(STRING_ELT(names, j)))) return false;
    }
    return true;
}

static bool is_plain_data_frame(SEXP value, SEXP classes) {
    return TYPEOF(value) == VECSXP && LENGTH(classes) == 1 &&
           !strcmp(CHAR(STRING_ELT(classes, 0)), "data.frame") && has_field_names(value);
}

static bool has_attribute(SEXP value, SEXP name) {
    return Rf_getAttrib(value, name) != R_NilValue;
}

/* Besides names, dim and dimnames. R's API has no way to list them. */
static bool has_other_attributes(SEXP value) {
    SEXP probe = PROTECT(Rf_allocVector(RAWSXP, 0));
    Rf_copyMostAttrib(value, probe);
    UNPROTECT(1);
    return ANY_ATTRIB(probe);
}

Shape outline_of(SEXP value) {
    Shape shape = {.kind = SHAPE_VECTOR};
    if (!find_element_type(value, &shape.element)) {
        if (value == R_NilValue) return (Shape){.kind = SHAPE_NULL};
        if (value == R_MissingArg) return (Shape){.kind = SHAPE_MISSING};
        return (Shape){.kind = Rf_isFunction(value) ? SHAPE_FUNCTION : SHAPE_ANY};
    }
    R_xlen_t length = XLENGTH(value);
    if (length > INT_MAX) return (Shape){.kind = SHAPE_ANY};
    shape.rank = length != 1 || shape.element == TQ_OBJECT;
    if (!ANY_ATTRIB(value)) return shape;

    int axes = Rf_length(Rf_getAttrib(value, R_DimSymbol));
    SEXP classes = Rf_getAttrib(value, R_ClassSymbol);
    shape.data_frame = classes != R_NilValue;
    if (axes == 1 || axes > MOST_RANK || Rf_isS4(value) || tq_has_odd_layout(value) ||
        (shape.data_frame && (axes || !is_plain_data_frame(value, classes))))
        return (Shape){.kind = SHAPE_ANY};
    if (axes) shape.rank = axes;
    if (!axes && shape.element == TQ_OBJECT && has_field_names(value)) shape.kind = SHAPE_RECORD;
    shape.attributed = (shape.kind != SHAPE_RECORD && has_attribute(value, R_NamesSymbol)) ||
                       has_attribute(value, R_DimNamesSymbol) || has_other_attributes(value);
    return shape;
}

/* A function literal that is evaluated again gives a new object, but the same function. */
static bool is_same_function(SEXP one, SEXP other) {
    if (one == other) return true;
    return TYPEOF(one) == CLOSXP && TYPEOF(other) == CLOSXP &&
           R_ClosureEnv(one) == R_ClosureEnv(other) &&
           R_compute_identical(one, other, IDENT_NUM_AS_BITS);
}

static bool fields_fit(const Shape *shape, SEXP record, bool tight) {
    if (LENGTH(record) != shape->field_count) return false;
    for (int i = 0; i < shape->field_count; i++) {
        const char *name = CHAR(STRING_ELT(Rf_getAttrib(record, R_NamesSymbol), i));
        if (strcmp(name, shape->field_names[i]) != 0 ||
            !shape_fits(shape->fields[i], VECTOR_ELT(record, i), tight))
            return false;
    }
    return true;
}

static bool items_fit(const Shape *item, SEXP list) {
    if (item && item->kind == SHAPE_ANY) return true;
    for (R_xlen_t i = 0, count = XLENGTH(list); i < count; i++) {
        SEXP value = VECTOR_ELT(list, i);
        if (item ? !shape_fits(item, value, false) : value != R_NilValue) return false;
    }
    return true;
}

bool shape_fits(const Shape *shape, SEXP value, bool tight) {
    if (shape->maybe_null && value == R_NilValue) return true;
    Shape found = outline_of(value);
    if (shape->kind == SHAPE_ANY && !tight) return found.kind != SHAPE_MISSING;
    if (found.kind != shape->kind) return false;
    if (found.kind == SHAPE_FUNCTION) return is_same_function((SEXP)shape->function, value);
    if (found.kind != SHAPE_VECTOR && found.kind != SHAPE_RECORD) return true;
    if (found.attributed != shape->attributed && (tight || found.attributed)) return false;
    if (found.kind == SHAPE_RECORD)
        return found.data_frame == shape->data_frame && fields_fit(shape, value, tight);
    if (found.element != shape->element) return false;
    if (found.rank != shape->rank && (tight || found.rank != 0 || shape->rank != 1)) return false;
    return found.element != TQ_OBJECT || items_fit(shape->item, value);
}

Dress dress_of_shape(const Shape *shape) {
    switch (shape->kind) {
    case SHAPE_MISSING: return DRESS_MISSING;
    case SHAPE_ANY: return DRESS_OTHER;
    case SHAPE_RECORD: return shape->data_frame ? DRESS_OTHER : DRESS_ATTRIBUTED;
    default: return shape->attributed ? DRESS_ATTRIBUTED : DRESS_PLAIN;
    }
}

Dress dress_of_value(SEXP value) {
    if (!ANY_ATTRIB(value) && Rf_isVectorAtomic(value) && XLENGTH(value) <= INT_MAX)
        return DRESS_PLAIN;
    Shape outline = outline_of(value);
    return dress_of_shape(&outline);
}

/* The usual argument, in as few calls into R as it takes. False decides nothing. */
static inline bool is_plain_match(const Shape *shape, SEXP value) {
    tq_type type;
    if (!find_element_type(value, &type) || type == TQ_OBJECT || ANY_ATTRIB(value)) return false;
    R_xlen_t length = XLENGTH(value);
    return length <= INT_MAX && (!shape || (shape->kind == SHAPE_VECTOR && shape->element == type &&
                                            shape->rank == (length != 1) && !shape->attributed));
}

bool arguments_fit(const Guard *guard, const SEXP *arguments) {
    for (int i = 0; i < guard->formal_count; i++) {
        const Shape *shape = guard->signature[i];
        if (is_plain_match(shape, arguments[i])) continue;
        if (!guard->declared[i]) {
            if (shape ? !shape_fits(shape, arguments[i], guard->tight)
                      : arguments[i] == R_MissingArg)
                return false;
            continue;
        }
        Dress found = dress_of_value(arguments[i]);
        Dress compiled = shape ? dress_of_shape(shape) : DRESS_PLAIN;
        bool is_covered = !guard->tight && found == DRESS_PLAIN && compiled == DRESS_ATTRIBUTED;
        if (found != compiled && !is_covered) return false;
    }
    return true;
}

SEXP gather_sources(const Guard *guard) {
    if (guard->source_count == 0) return R_NilValue;
    SEXP values = PROTECT(Rf_allocVector(VECSXP, guard->source_count));
    bool fits = true;
    for (int i = 0; fits && i < guard->source_count; i++) {
        const Source *source = &guard->sources[i];
        SEXP value = source->kind == INPUT_OBJECT
                         ? source->object
                         : variable_value(source->symbol, source->environment);
        if (value) SET_VECTOR_ELT(values, i, value);
        fits = source->kind == INPUT_VARIABLE
                   ? value && shape_fits(source->shape, value, guard->tight)
                   : value == source->object;
    }
    UNPROTECT(1);
    return fits ? values : NULL;
}

SEXP run_guarded(const Guard *guard, tq_loaded *loaded, const SEXP *arguments, SEXP sources,
                 tq_outcome *outcome) {
    if (guard->source_count == 0) return tq_run(loaded, arguments, outcome);
    int count = guard->formal_count + guard->source_count;
    SEXP few[FEW_INPUTS];
    SEXP *inputs = count <= FEW_INPUTS ? few : (SEXP *)R_alloc((size_t)count, sizeof(SEXP));
    for (int i = 0; i < count; i++)
        inputs[i] =
            i < guard->formal_count ? arguments[i] : VECTOR_ELT(sources, i - guard->formal_count);
    SEXP value = tq_run(loaded, inputs, outcome);
    /* Or R would think the variables shared, and copy them when they are next changed. */
    for (int i = 0; i < guard->source_count; i++) SET_VECTOR_ELT(sources, i, R_NilValue);
    return value;
}
