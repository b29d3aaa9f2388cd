/* Turning buffers and scalars into R objects.
 *
 * A buffer that is already the right R vector becomes the object itself. Attributes are set only
 * on a vector that R has never seen. */
#include "call.h"

#include <stdarg.h>
#include <string.h>

enum { TQ_MOST_BOXED_RANK = 32 };

typedef struct tq_layout {
    tq_ref *attributes;
    int rank;
    int extents[TQ_MOST_BOXED_RANK];
} tq_layout;

static inline int whole_or_missing(double value) {
    return value >= -TQ_INT_MAX && value <= TQ_INT_MAX ? (int)value : (int)TQ_NA;
}

static inline double number_at(const tq_held *buffer, tq_int offset) {
    const void *data = buffer->ref.data;
    switch (buffer->type) {
    case TQ_RAW: return ((const unsigned char *)data)[offset];
    case TQ_DOUBLE: return ((const double *)data)[offset];
    case TQ_COMPLEX: return ((const tq_complex *)data)[offset].r;
    case TQ_EXTENDED: return (double)((const long double *)data)[offset];
    default: {
        int value = ((const int *)data)[offset];
        return value == TQ_NA ? TQ_NA_REAL : value;
    }
    }
}

static inline void set_number(void *data, tq_int type, tq_int offset, double value) {
    switch (type) {
    case TQ_RAW: ((unsigned char *)data)[offset] = (unsigned char)whole_or_missing(value); break;
    case TQ_DOUBLE: ((double *)data)[offset] = value; break;
    case TQ_COMPLEX: ((tq_complex *)data)[offset] = tq_complex_from_double(value); break;
    default: ((int *)data)[offset] = whole_or_missing(value);
    }
}

static tq_ref *copy_to_vector(tq_call *call, const tq_held *buffer, tq_int length, tq_int type) {
    tq_ref *boxed = tq_new_vector(call, type, length);
    SEXP vector = tq_object_of(boxed);
    if (length == 0) return boxed;
    const void *from = buffer->ref.data;
    if (type == TQ_STRING) {
        for (tq_int i = 0; i < length; i++) SET_STRING_ELT(vector, i, ((const tq_string *)from)[i]);
    } else if (type == TQ_OBJECT) {
        for (tq_int i = 0; i < length; i++)
            SET_VECTOR_ELT(vector, i, tq_object_of(((tq_ref *const *)from)[i]));
    } else {
        void *to = tq_vector_data(vector, type);
        size_t bytes = (size_t)length * tq_element_bytes(type);
        tq_prepare_big_block(to, bytes);
        if (buffer->type == type)
            memcpy(to, from, bytes);
        else
            for (tq_int i = 0; i < length; i++) set_number(to, type, i, number_at(buffer, i));
    }
    return boxed;
}

static void apply_layout(tq_call *call, tq_ref *boxed, const tq_layout *layout) {
    if (!layout->attributes && layout->rank == 0) return;
    SEXP vector = tq_object_of(boxed);
    tq_held_of(boxed)->bare = false;
    tq_ref *names = tq_boxed_names(call, tq_part_of(layout->attributes, TQ_PART_NAMES));
    if (names) Rf_setAttrib(vector, R_NamesSymbol, tq_object_of(names));
    if (layout->rank > 0) {
        tq_ref *dim = tq_new_vector(call, TQ_INTEGER, layout->rank);
        memcpy(INTEGER(tq_object_of(dim)), layout->extents, (size_t)layout->rank * sizeof(int));
        Rf_setAttrib(vector, R_DimSymbol, tq_object_of(dim));
        tq_release(call, dim);
    }
    tq_ref *dimnames = tq_part_of(layout->attributes, TQ_PART_DIMNAMES);
    if (dimnames && tq_length_of(dimnames) == layout->rank)
        Rf_setAttrib(vector, R_DimNamesSymbol, tq_object_of(dimnames));
    tq_ref *others = tq_part_of(layout->attributes, TQ_PART_OTHERS);
    if (others) Rf_copyMostAttrib(tq_object_of(others), vector);
}

static SEXP part_as_object(tq_call *call, tq_ref *attributes, int part) {
    tq_ref *held = tq_part_of(attributes, part);
    return tq_object_of(part == TQ_PART_NAMES ? tq_boxed_names(call, held) : held);
}

/* May say no of equal attributes that are not the same objects. */
static bool already_has_layout(tq_call *call, tq_ref *boxed, const tq_layout *layout) {
    if (tq_held_of(boxed)->bare) return !layout->attributes && layout->rank == 0;
    if (tq_rank_of(boxed) != layout->rank) return false;
    for (int axis = 0; axis < layout->rank; axis++)
        if (tq_extent_of(boxed, axis) != layout->extents[axis]) return false;
    if (layout->rank && tq_has_attributes(Rf_getAttrib(tq_object_of(boxed), R_DimSymbol)))
        return false;
    tq_ref *present = tq_attributes_of(call, boxed);
    bool same = true;
    for (int part = 0; part < TQ_PART_COUNT; part++)
        same &=
            part_as_object(call, present, part) == part_as_object(call, layout->attributes, part);
    tq_release(call, present);
    return same;
}

tq_ref *tq_box(tq_call *call, tq_ref *buffer, tq_int length, tq_int type, tq_ref *attributes,
               tq_int rank, ...) {
    if (rank > TQ_MOST_BOXED_RANK) tq_bail(call, "an array of very high rank", -1);
    tq_layout layout;
    layout.attributes = attributes;
    layout.rank = (int)rank;
    va_list extents;
    va_start(extents, rank);
    for (int axis = 0; axis < rank; axis++) layout.extents[axis] = (int)va_arg(extents, tq_int);
    va_end(extents);

    tq_held *held = tq_held_of(buffer);
    tq_frame_of(call)->wasted_vectors = 0;
    if (held && held->object && held->type == type && held->length == length) {
        if (buffer->writable) {
            if (TQ_IS_CHECKED) tq_checked_publish(held);
            buffer->writable = 0;
            apply_layout(call, buffer, &layout);
            return tq_retained(buffer);
        }
        if (already_has_layout(call, buffer, &layout)) return tq_retained(buffer);
    }
    tq_ref *boxed = copy_to_vector(call, held, length, type);
    apply_layout(call, boxed, &layout);
    return boxed;
}

tq_ref *tq_box_double(tq_call *call, double value, tq_int type) {
    tq_ref *boxed = tq_new_vector(call, type, 1);
    set_number(tq_vector_data(tq_object_of(boxed), type), type, 0, value);
    return boxed;
}

tq_ref *tq_box_int(tq_call *call, tq_int value, tq_int type) {
    return tq_box_double(call, value == TQ_NA ? TQ_NA_REAL : (double)value, type);
}

/* A result that is made only once the call has ended needs neither a header nor a root. */
void tq_give_double(tq_call *call, double value, tq_int type) {
    tq_frame_of(call)->given = value;
    tq_frame_of(call)->given_type = (int)type;
}

void tq_give_int(tq_call *call, tq_int value, tq_int type) {
    tq_give_double(call, value == TQ_NA ? TQ_NA_REAL : (double)value, type);
}

SEXP tq_given_object(const tq_frame *frame) {
    switch (frame->given_type) {
    case TQ_RAW: return Rf_ScalarRaw((Rbyte)whole_or_missing(frame->given));
    case TQ_LOGICAL: return Rf_ScalarLogical(whole_or_missing(frame->given));
    case TQ_INTEGER: return Rf_ScalarInteger(whole_or_missing(frame->given));
    default: return Rf_ScalarReal(frame->given);
    }
}
