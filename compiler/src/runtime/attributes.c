/* Sets of attributes, and which parts of them arithmetic and assignment keep.
 * names.c has the operations that compute new names. */
#include "call.h"

tq_ref *tq_new_attributes(tq_call *call, tq_ref *names, tq_ref *dimnames, tq_ref *others) {
    if (!names && !dimnames && !others) return NULL;
    tq_ref *attributes = tq_alloc(call, TQ_OBJECT, TQ_PART_COUNT, 0);
    tq_ref **parts = attributes->data;
    parts[TQ_PART_NAMES] = names;
    parts[TQ_PART_DIMNAMES] = dimnames;
    parts[TQ_PART_OTHERS] = others;
    return attributes;
}

/* All but names, dim and dimnames, of each object in turn, on a dummy. */
static tq_ref *other_attributes(tq_call *call, SEXP first, SEXP overriding) {
    tq_ref *carrier = tq_new_vector(call, TQ_RAW, 0);
    Rf_copyMostAttrib(first, tq_object_of(carrier));
    if (overriding != R_NilValue) Rf_copyMostAttrib(overriding, tq_object_of(carrier));
    if (tq_has_attributes(tq_object_of(carrier))) return carrier;
    tq_release(call, carrier);
    return NULL;
}

tq_ref *tq_attributes_of(tq_call *call, tq_ref *boxed) {
    if (!boxed || tq_held_of(boxed)->bare || tq_held_of(boxed)->type == TQ_NO_TYPE) return NULL;
    SEXP object = tq_object_of(boxed);
    /* The names of a one-dimensional array are its dimnames. */
    SEXP names = tq_rank_of(boxed) == 1 ? R_NilValue : Rf_getAttrib(object, R_NamesSymbol);
    tq_ref *held_names = tq_names_from(call, tq_hold_part(call, boxed, names));
    tq_ref *dimnames = tq_hold_part(call, boxed, Rf_getAttrib(object, R_DimNamesSymbol));
    return tq_new_attributes(call, held_names, dimnames,
                             other_attributes(call, object, R_NilValue));
}

tq_int tq_has_fields(tq_ref *boxed, tq_ref *names) {
    if (tq_type_of(boxed) != TQ_OBJECT || tq_rank_of(boxed) != 0) return 0;
    SEXP actual = Rf_getAttrib(tq_object_of(boxed), R_NamesSymbol);
    tq_int count = tq_length_of(names);
    if (tq_length_of(boxed) != count || (actual == R_NilValue) != (names == NULL)) return 0;
    for (tq_int i = 0; i < count; i++)
        if (!tq_string_equal(STRING_ELT(actual, i), STRING_ELT(tq_object_of(names), i))) return 0;
    SEXP carrier = PROTECT(Rf_allocVector(RAWSXP, 0));
    Rf_copyMostAttrib(tq_object_of(boxed), carrier);
    bool has_others = tq_has_attributes(carrier);
    UNPROTECT(1);
    return !has_others;
}

static tq_ref *part_if(tq_ref *attributes, int part, bool wanted) {
    return wanted ? tq_retained(tq_part_of(attributes, part)) : NULL;
}

tq_ref *tq_attributes_keep(tq_call *call, tq_ref *attributes, tq_int parts) {
    if (!attributes) return NULL;
    return tq_new_attributes(call, part_if(attributes, TQ_PART_NAMES, parts & TQ_NAMES),
                             part_if(attributes, TQ_PART_DIMNAMES, parts & TQ_DIMNAMES),
                             part_if(attributes, TQ_PART_OTHERS, parts & TQ_OTHER_ATTRIBUTES));
}

static bool is_time_series(tq_ref *others) {
    return others && Rf_getAttrib(tq_object_of(others), R_TspSymbol) != R_NilValue;
}

tq_ref *tq_attributes_combine(tq_call *call, tq_ref *left, tq_int left_length, tq_ref *right,
                              tq_int right_length, tq_int is_array, tq_int is_arithmetic) {
    if (!left && !right) return NULL;
    tq_int length = left_length > right_length ? left_length : right_length;
    if (left_length == 0 || right_length == 0) length = 0;
    tq_ref *left_others = tq_part_of(left, TQ_PART_OTHERS);
    tq_ref *right_others = tq_part_of(right, TQ_PART_OTHERS);
    if (is_time_series(left_others) || is_time_series(right_others))
        tq_bail(call, "an operand with a tsp attribute", -1);

    tq_ref *names = NULL, *dimnames = NULL, *others = NULL;
    if (is_array) {
        dimnames = part_if(left, TQ_PART_DIMNAMES, left_length == length);
        if (!dimnames) dimnames = part_if(right, TQ_PART_DIMNAMES, right_length == length);
    } else {
        /* In arithmetic, even a left operand without names decides an empty result. */
        tq_ref *left_names = tq_part_of(left, TQ_PART_NAMES);
        bool from_left = (left_names || is_arithmetic) && tq_name_count(left_names) == length;
        names = from_left ? part_if(left, TQ_PART_NAMES, true)
                          : part_if(right, TQ_PART_NAMES, right_length == length);
    }
    bool keeps_others = is_arithmetic && length > 0;
    if (!keeps_others || left_length != length) left_others = NULL;
    if (!keeps_others || right_length != length) right_others = NULL;
    if (left_others && right_others)
        others = other_attributes(call, tq_object_of(right_others), tq_object_of(left_others));
    else
        others = tq_retained(left_others ? left_others : right_others);
    return tq_new_attributes(call, names, dimnames, others);
}

tq_ref *tq_attributes_get(tq_call *call, tq_ref *attributes, tq_int part) {
    if (part == TQ_NAMES)
        return tq_retained(tq_boxed_names(call, tq_part_of(attributes, TQ_PART_NAMES)));
    tq_ref *dimnames = tq_part_of(attributes, TQ_PART_DIMNAMES);
    for (tq_int axis = 0; axis < tq_length_of(dimnames); axis++)
        if (tq_has_attributes(VECTOR_ELT(tq_object_of(dimnames), axis)))
            tq_bail(call, "dimnames that have names themselves", -1);
    return tq_retained(dimnames);
}

tq_ref *tq_attributes_set(tq_call *call, tq_ref *attributes, tq_int part, tq_ref *boxed) {
    tq_ref *others = part_if(attributes, TQ_PART_OTHERS, true);
    if (part == TQ_NAMES)
        return tq_new_attributes(call, tq_names_from(call, tq_retained(boxed)),
                                 part_if(attributes, TQ_PART_DIMNAMES, true), others);
    return tq_new_attributes(call, part_if(attributes, TQ_PART_NAMES, true), tq_retained(boxed),
                             others);
}
