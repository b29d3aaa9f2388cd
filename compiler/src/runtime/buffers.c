/* Buffers: allocating, freeing, copying on write and growing.
 *
 * A big buffer that may escape starts as an R vector, so that boxing it copies nothing. */
#include "call.h"

#include <string.h>

enum {
    TQ_LEAST_VECTOR_BYTES = 1024, /* below it, copying is cheaper than a guess that fails */
    TQ_MOST_WASTED_VECTORS = 8
};

static void pad_with_missing(tq_held *held, tq_int first, tq_int end) {
    void *data = held->ref.data;
    switch (held->type) {
    case TQ_RAW: memset((char *)data + first, 0, (size_t)(end - first)); break;
    case TQ_LOGICAL:
    case TQ_INTEGER:
        for (tq_int i = first; i < end; i++) ((int *)data)[i] = (int)TQ_NA;
        break;
    case TQ_DOUBLE:
        for (tq_int i = first; i < end; i++) ((double *)data)[i] = TQ_NA_REAL;
        break;
    case TQ_COMPLEX:
        for (tq_int i = first; i < end; i++)
            ((tq_complex *)data)[i] = (tq_complex){TQ_NA_REAL, TQ_NA_REAL};
        break;
    case TQ_STRING:
        for (tq_int i = first; i < end; i++) ((tq_string *)data)[i] = NA_STRING;
        break;
    case TQ_OBJECT:
        for (tq_int i = first; i < end; i++) ((tq_ref **)data)[i] = NULL;
        break;
    default:
        for (tq_int i = first; i < end; i++) ((long double *)data)[i] = TQ_NA_REAL;
    }
}

static tq_ref *buffer_as_r_vector(tq_call *call, tq_int type, tq_int length) {
    tq_ref **spares = tq_frame_of(call)->kept + TQ_KEPT_SPARES;
    for (int i = 0; i < TQ_SPARE_COUNT; i++) {
        tq_ref *spare = spares[i];
        if (spare && tq_held_of(spare)->type == type && spare->writable == length) {
            spares[i] = NULL;
            return spare;
        }
    }
    tq_ref *buffer = tq_new_vector(call, type, length);
    buffer->data = tq_vector_data(tq_object_of(buffer), type);
    buffer->writable = length;
    tq_prepare_big_block(buffer->data, (size_t)length * tq_element_bytes(type));
    if (TQ_IS_CHECKED) tq_checked_shadow(tq_held_of(buffer));
    return buffer;
}

static void keep_as_spare(tq_call *call, tq_ref *buffer) {
    tq_frame *frame = tq_frame_of(call);
    tq_ref **spares = frame->kept + TQ_KEPT_SPARES;
    int chosen = 0;
    while (chosen < TQ_SPARE_COUNT && spares[chosen]) chosen++;
    if (chosen == TQ_SPARE_COUNT) {
        chosen = frame->wasted_vectors++ % TQ_SPARE_COUNT;
        tq_dispose(call, tq_held_of(spares[chosen]));
    }
    buffer->count = 1;
    spares[chosen] = buffer;
}

static inline tq_ref *as_scratch_buffer(tq_held *held, tq_int type, tq_int length) {
    held->ref.writable = length;
    held->length = (int)length;
    held->type = (short)type;
    return &held->ref;
}

static __attribute__((noinline)) tq_ref *new_buffer(tq_call *call, tq_int type, tq_int length,
                                                    tq_int escapes) {
    if ((unsigned long long)length > TQ_INT_MAX) tq_bail(call, "a long vector", -1);
    size_t bytes = (size_t)length * tq_element_bytes(type);
    if (bytes >= TQ_LEAST_VECTOR_BYTES && type <= TQ_COMPLEX) {
        bool pays = escapes && tq_frame_of(call)->wasted_vectors < TQ_MOST_WASTED_VECTORS;
        if (pays || bytes > TQ_MOST_SCRATCH_BYTES) return buffer_as_r_vector(call, type, length);
    }
    tq_ref *buffer = as_scratch_buffer(tq_new_scratch(call, bytes), type, length);
    if (type == TQ_STRING || type == TQ_OBJECT) pad_with_missing(tq_held_of(buffer), 0, length);
    return buffer;
}

/* Hot loops pass small buffers of numbers through the frame's idle blocks, calling nothing. */
tq_ref *tq_alloc(tq_call *call, tq_int type, tq_int length, tq_int escapes) {
    tq_frame *frame = tq_frame_of(call);
    if (frame->has_idle && type <= TQ_COMPLEX && (unsigned long long)length <= TQ_INT_MAX) {
        int size_class = tq_size_class((size_t)length * tq_element_bytes(type));
        tq_held *held = size_class < TQ_SMALL_CLASSES ? frame->idle[size_class] : NULL;
        if (held) {
            frame->idle[size_class] = held->ref.data;
            held->ref.data = (char *)held + TQ_HEADER_BYTES;
            held->ref.count = 1;
            return as_scratch_buffer(held, type, length);
        }
    }
    return new_buffer(call, type, length, escapes);
}

static __attribute__((noinline)) void free_fully(tq_call *call, tq_held *held) {
    if (held->object && held->ref.writable) {
        keep_as_spare(call, &held->ref);
        return;
    }
    if (!held->object && held->type == TQ_OBJECT) {
        tq_ref **items = held->ref.data;
        for (int i = 0; i < held->length; i++) tq_release(call, items[i]);
    }
    tq_dispose(call, held);
}

void tq_free(tq_call *call, tq_ref *ref) {
    tq_frame *frame = tq_frame_of(call);
    tq_held *held = tq_held_of(ref);
    if (held->size_class == 0 || held->size_class >= TQ_SMALL_CLASSES || held->type < TQ_RAW ||
        held->type > TQ_COMPLEX) {
        free_fully(call, held);
        return;
    }
    if (TQ_RARELY(!frame->has_idle)) {
        memset(frame->idle, 0, sizeof frame->idle);
        frame->has_idle = true;
    }
    ref->data = frame->idle[held->size_class];
    frame->idle[held->size_class] = held;
}

/* Consumes `buffer`. */
static tq_ref *moved_buffer(tq_call *call, tq_ref *buffer, tq_int length, tq_int capacity,
                            tq_int escapes) {
    tq_int type = tq_held_of(buffer)->type;
    tq_ref *copy = tq_alloc(call, type, capacity, escapes);
    if (length) memcpy(copy->data, buffer->data, (size_t)length * tq_element_bytes(type));
    if (type == TQ_OBJECT)
        for (tq_int i = 0; i < length; i++) tq_retained(((tq_ref **)copy->data)[i]);
    tq_release(call, buffer);
    return copy;
}

tq_ref *tq_own(tq_call *call, tq_ref *buffer, tq_int length, tq_int escapes) {
    if (buffer->count == 1 && buffer->writable >= length) return buffer;
    return moved_buffer(call, buffer, length, length, escapes);
}

tq_ref *tq_grow(tq_call *call, tq_ref *buffer, tq_int length, tq_int new_length) {
    if (new_length <= length) return buffer;
    if (buffer->count > 1 || buffer->writable < new_length) {
        tq_int roomy = length + length / 2 + 8;
        if (roomy > TQ_INT_MAX) roomy = TQ_INT_MAX;
        buffer = moved_buffer(call, buffer, length, new_length > roomy ? new_length : roomy, 0);
    }
    tq_held *held = tq_held_of(buffer);
    if (TQ_IS_CHECKED) tq_checked_limit(held, length, new_length);
    if (held->type == TQ_OBJECT)
        for (tq_int i = length; i < new_length; i++) tq_store_object(call, buffer, i, NULL);
    else
        pad_with_missing(held, length, new_length);
    return buffer;
}

void tq_store_object(tq_call *call, tq_ref *list, tq_int offset, tq_ref *boxed) {
    tq_replace(call, (tq_ref **)list->data + offset, tq_retained(boxed));
}
