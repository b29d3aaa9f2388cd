/* Holding R objects and reading them: type, extents, elements, items and strings. */
#include "call.h"

static const SEXPTYPE r_type_for[] = {
    [TQ_RAW] = RAWSXP,      [TQ_LOGICAL] = LGLSXP, [TQ_INTEGER] = INTSXP, [TQ_DOUBLE] = REALSXP,
    [TQ_COMPLEX] = CPLXSXP, [TQ_STRING] = STRSXP,  [TQ_OBJECT] = VECSXP,
};

static inline short element_type_of(SEXP object) {
    switch (TYPEOF(object)) {
    case RAWSXP: return TQ_RAW;
    case LGLSXP: return TQ_LOGICAL;
    case INTSXP: return TQ_INTEGER;
    case REALSXP: return TQ_DOUBLE;
    case CPLXSXP: return TQ_COMPLEX;
    case STRSXP: return TQ_STRING;
    case VECSXP: return TQ_OBJECT;
    default: return TQ_NO_TYPE;
    }
}

void tq_describe(tq_held *held, SEXP object) {
    held->object = object;
    held->type = element_type_of(object);
    if (held->type == TQ_NO_TYPE) return;
    R_xlen_t length = XLENGTH(object);
    if (length > TQ_INT_MAX) held->type = TQ_NO_TYPE;
    held->length = (int)length;
    held->bare = !tq_has_attributes(object);
}

tq_ref *tq_hold(tq_call *call, SEXP object) {
    if (object == R_NilValue) return NULL;
    tq_held *held = tq_new_header(call);
    tq_root(held, object);
    tq_describe(held, object);
    return &held->ref;
}

tq_ref *tq_hold_lasting(tq_call *call, SEXP object) {
    if (object == R_NilValue) return NULL;
    tq_held *held = tq_new_header(call);
    tq_describe(held, object);
    return &held->ref;
}

static bool outlives_call(tq_ref *boxed) {
    return tq_held_of(boxed)->slot == TQ_NO_SLOT;
}

tq_ref *tq_hold_part(tq_call *call, tq_ref *whole, SEXP part) {
    bool lasts = outlives_call(whole) && !ALTREP(tq_object_of(whole));
    return lasts ? tq_hold_lasting(call, part) : tq_hold(call, part);
}

tq_ref *tq_new_vector(tq_call *call, tq_int type, tq_int length) {
    tq_held *held = tq_new_header(call);
    SEXP vector = Rf_allocVector(r_type_for[type], length);
    tq_root(held, vector);
    held->object = vector;
    held->type = (short)type;
    held->length = (int)length;
    held->bare = true;
    return &held->ref;
}

void *tq_vector_data(SEXP vector, tq_int type) {
    switch (type) {
    case TQ_RAW: return RAW(vector);
    case TQ_LOGICAL: return LOGICAL(vector);
    case TQ_INTEGER: return INTEGER(vector);
    case TQ_DOUBLE: return REAL(vector);
    default: return COMPLEX(vector);
    }
}

int tq_has_odd_layout(SEXP vector) {
    SEXP names = Rf_getAttrib(vector, R_NamesSymbol), dim = Rf_getAttrib(vector, R_DimSymbol);
    if (dim == R_NilValue) return names != R_NilValue && tq_has_attributes(names);
    return tq_has_attributes(dim) || (names != R_NilValue && XLENGTH(dim) > 1);
}

tq_int tq_type_of(tq_ref *boxed) {
    const tq_held *held = tq_held_of(boxed);
    if (!held || held->type == TQ_NO_TYPE) return TQ_NO_TYPE;
    bool is_plain = held->bare || !(Rf_isObject(held->object) || tq_has_odd_layout(held->object));
    return is_plain ? held->type : TQ_NO_TYPE;
}

static SEXP dim_of_boxed(tq_ref *boxed) {
    const tq_held *held = tq_held_of(boxed);
    return !held || held->bare ? R_NilValue : Rf_getAttrib(held->object, R_DimSymbol);
}

tq_int tq_rank_of(tq_ref *boxed) {
    SEXP dim = dim_of_boxed(boxed);
    return dim == R_NilValue ? 0 : XLENGTH(dim);
}

tq_int tq_length_of(tq_ref *boxed) {
    const tq_held *held = tq_held_of(boxed);
    if (!held) return 0;
    return held->type == TQ_NO_TYPE ? Rf_xlength(held->object) : held->length;
}

tq_int tq_extent_of(tq_ref *boxed, tq_int axis) {
    SEXP dim = dim_of_boxed(boxed);
    if (dim == R_NilValue) return axis == 0 ? tq_length_of(boxed) : 1;
    return axis < XLENGTH(dim) ? INTEGER_ELT(dim, axis) : 1;
}

tq_int tq_first_int(tq_ref *boxed) {
    const tq_held *held = tq_held_of(boxed);
    if (!held || held->length == 0) return TQ_NA;
    if (held->type == TQ_INTEGER) return INTEGER_ELT(held->object, 0);
    return held->type == TQ_RAW ? RAW_ELT(held->object, 0) : LOGICAL_ELT(held->object, 0);
}

double tq_first_double(tq_ref *boxed) {
    const tq_held *held = tq_held_of(boxed);
    if (held && held->type == TQ_DOUBLE && held->length > 0) return REAL_ELT(held->object, 0);
    tq_int value = tq_first_int(boxed);
    return value == TQ_NA ? TQ_NA_REAL : (double)value;
}

tq_ref *tq_item_of(tq_call *call, tq_ref *boxed_list, tq_int offset) {
    return tq_hold_part(call, boxed_list, VECTOR_ELT(tq_object_of(boxed_list), offset));
}

/* ---- Strings in buffers are bare pointers, so the call keeps a set of them. */

/* Whether it was new. Empty places hold "", which R never collects. */
static bool add_to_string_set(SEXP set, SEXP string) {
    const SEXP *places = STRING_PTR_RO(set);
    size_t mask = (size_t)XLENGTH(set) - 1;
    size_t place = tq_hash_of_string(string) & mask;
    while (places[place] != string && places[place] != R_BlankString) place = (place + 1) & mask;
    if (places[place] == string) return false;
    SET_STRING_ELT(set, (R_xlen_t)place, string);
    return true;
}

void tq_keep_string(tq_call *call, SEXP string) {
    tq_frame *frame = tq_frame_of(call);
    tq_ref **set = &frame->kept[TQ_KEPT_STRINGS];
    tq_int size = tq_length_of(*set);
    if (2 * (tq_int)frame->string_count >= size) {
        if (size > TQ_INT_MAX / 2) tq_bail(call, "too many strings", -1);
        tq_ref *larger = tq_new_vector(call, TQ_STRING, size ? 2 * size : 16);
        for (tq_int i = 0; i < size; i++)
            add_to_string_set(tq_object_of(larger), STRING_ELT(tq_object_of(*set), i));
        tq_replace(call, set, larger);
    }
    frame->string_count += add_to_string_set(tq_object_of(*set), string);
}

/* ---- Elements */

static tq_ref *view_as_buffer(tq_call *call, tq_ref *boxed) {
    tq_held *held = tq_held_of(boxed);
    if (boxed->data) return tq_retained(boxed);
    void *data = held->length ? (void *)DATAPTR_RO(held->object) : (void *)held;
    if (held->type == TQ_STRING && !outlives_call(boxed))
        for (int i = 0; i < held->length; i++) tq_keep_string(call, ((SEXP *)data)[i]);
    boxed->data = data;
    if (TQ_IS_CHECKED) tq_checked_shadow(held);
    return tq_retained(boxed);
}

static tq_ref *items_as_buffer(tq_call *call, tq_ref *list) {
    tq_int length = tq_length_of(list);
    tq_ref *buffer = tq_alloc(call, TQ_OBJECT, length, 0);
    for (tq_int i = 0; i < length; i++) ((tq_ref **)buffer->data)[i] = tq_item_of(call, list, i);
    return buffer;
}

static tq_ref *widened_integers(tq_call *call, tq_ref *boxed, tq_int type) {
    tq_int length = tq_length_of(boxed);
    tq_ref *buffer = tq_alloc(call, type, length, 0);
    const int *from = length ? DATAPTR_RO(tq_object_of(boxed)) : NULL;
    int *integers = buffer->data;
    double *doubles = buffer->data;
    if (type == TQ_INTEGER)
        for (tq_int i = 0; i < length; i++) integers[i] = from[i];
    else
        for (tq_int i = 0; i < length; i++) doubles[i] = from[i] == TQ_NA ? TQ_NA_REAL : from[i];
    return buffer;
}

tq_ref *tq_elements_of(tq_call *call, tq_ref *boxed, tq_int type) {
    if (!boxed) return tq_alloc(call, type, 0, 0);
    tq_int own_type = tq_held_of(boxed)->type;
    if (own_type == type)
        return type == TQ_OBJECT ? items_as_buffer(call, boxed) : view_as_buffer(call, boxed);
    if (own_type == TQ_NO_TYPE) tq_bail(call, "an object that is not a plain vector", -1);
    if ((own_type == TQ_LOGICAL || own_type == TQ_INTEGER) &&
        (type == TQ_INTEGER || type == TQ_DOUBLE))
        return widened_integers(call, boxed, type);
    tq_ref *coerced = tq_hold(call, Rf_coerceVector(tq_object_of(boxed), r_type_for[type]));
    tq_ref *buffer = tq_elements_of(call, coerced, type);
    tq_release(call, coerced);
    return buffer;
}
