/* Where held values live: blocks in size classes, and one list of roots for R's collector.
 *
 * A block is a header followed by its data. Freed blocks wait on a list per class, shared by all
 * calls; the lists are cut back before more memory is taken and when a call ends. */
#include "call.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

_Static_assert(sizeof(tq_held) <= TQ_HEADER_BYTES, "data starts one cache line into a block");

enum {
    TQ_CLASS_COUNT = 96,
    TQ_MOST_CACHED_BYTES = 64 << 20,
    TQ_HUGE_PAGE_BYTES = 2 << 20,
    TQ_PAGE_BYTES = 4096,
    TQ_FIRST_ROOT_COUNT = 64,
    TQ_MOST_IDLE_ROOTS = 1 << 14
};

static struct {
    tq_held *free[TQ_CLASS_COUNT];
    size_t bytes;
} block_cache;

static struct {
    SEXP list;
    int *free_slots;
    int free_count, size;
} gc_roots;

static inline size_t size_class_bytes(int size_class) {
    if (size_class < 8) return (size_t)(size_class + 1) * TQ_HEADER_BYTES;
    return ((size_t)(size_class % 4 + 5) << (size_class / 4 - 1)) * TQ_HEADER_BYTES;
}

static void trim_block_cache(size_t most_bytes) {
    for (int size_class = TQ_CLASS_COUNT - 1; block_cache.bytes > most_bytes;) {
        tq_held *block = block_cache.free[size_class];
        if (!block) {
            size_class--;
            continue;
        }
        block_cache.free[size_class] = block->next;
        block_cache.bytes -= size_class_bytes(size_class);
        free(block);
    }
}

/* Huge pages make the first touch of a big block several times cheaper. */
void tq_prepare_big_block(void *start, size_t bytes) {
    if (bytes < TQ_HUGE_PAGE_BYTES) return;
    trim_block_cache(TQ_MOST_CACHED_BYTES);
#ifdef MADV_HUGEPAGE
    size_t skipped = -(uintptr_t)start % TQ_PAGE_BYTES;
    madvise((char *)start + skipped, bytes - skipped, MADV_HUGEPAGE);
#else
    (void)start;
#endif
}

static void *aligned_block(size_t bytes) {
    void *block = NULL;
    bool is_big = bytes >= TQ_HUGE_PAGE_BYTES && !TQ_IS_CHECKED;
    if (posix_memalign(&block, is_big ? TQ_HUGE_PAGE_BYTES : TQ_HEADER_BYTES, bytes)) return NULL;
    tq_prepare_big_block(block, bytes);
    return block;
}

/* NULL when memory has run out. */
static inline tq_held *take_block(tq_call *call, int size_class) {
    tq_held *held = block_cache.free[size_class];
    if (held) {
        block_cache.free[size_class] = held->next;
        block_cache.bytes -= size_class_bytes(size_class);
    } else {
        held = size_class ? aligned_block(size_class_bytes(size_class)) : malloc(sizeof *held);
        if (!held) return NULL;
    }
    tq_frame *frame = tq_frame_of(call);
    *held = (tq_held){.ref.count = 1,
                      .next = frame->newest,
                      .slot = TQ_NO_SLOT,
                      .size_class = size_class,
                      .type = TQ_NO_TYPE};
    if (frame->newest) frame->newest->previous = held;
    frame->newest = held;
    return held;
}

static TQ_NORETURN void out_of_memory(void) {
    Rf_error("cannot allocate memory");
}

tq_held *tq_new_header(tq_call *call) {
    if (TQ_IS_CHECKED) tq_checked_roots(call, gc_roots.list);
    tq_held *held = take_block(call, 0);
    if (!held) out_of_memory();
    return held;
}

/* R either finds the memory or raises its own error. */
static tq_held *scratch_from_r(tq_call *call, size_t bytes) {
    tq_held *held = tq_new_header(call);
    trim_block_cache(0);
    SEXP storage = Rf_allocVector(RAWSXP, (R_xlen_t)(bytes + TQ_HEADER_BYTES));
    tq_root(held, storage);
    held->ref.data = RAW(storage) + -(uintptr_t)RAW(storage) % TQ_HEADER_BYTES;
    tq_prepare_big_block(held->ref.data, bytes);
    return held;
}

tq_held *tq_new_scratch(tq_call *call, size_t bytes) {
    if (TQ_RARELY(bytes > TQ_MOST_SCRATCH_BYTES)) return scratch_from_r(call, bytes);
    if (TQ_IS_CHECKED) {
        tq_held *held = tq_new_header(call);
        held->ref.data = aligned_block(bytes);
        if (!held->ref.data) out_of_memory();
        return held;
    }
    tq_held *held = take_block(call, tq_size_class(bytes));
    if (TQ_RARELY(!held)) return scratch_from_r(call, bytes);
    held->ref.data = (char *)held + TQ_HEADER_BYTES;
    return held;
}

static void add_roots(void) {
    if (gc_roots.size > TQ_INT_MAX / 2) out_of_memory();
    int size = gc_roots.size ? 2 * gc_roots.size : TQ_FIRST_ROOT_COUNT;
    int *free_slots = realloc(gc_roots.free_slots, (size_t)size * sizeof(int));
    if (!free_slots) out_of_memory();
    gc_roots.free_slots = free_slots;
    SEXP list = PROTECT(Rf_allocVector(VECSXP, size));
    R_PreserveObject(list);
    UNPROTECT(1);
    for (int slot = 0; slot < gc_roots.size; slot++) {
        SET_VECTOR_ELT(list, slot, VECTOR_ELT(gc_roots.list, slot));
        SET_VECTOR_ELT(gc_roots.list, slot, R_NilValue); /* or R would think the object shared */
    }
    if (gc_roots.list) R_ReleaseObject(gc_roots.list);
    for (int slot = size - 1; slot >= gc_roots.size; slot--)
        free_slots[gc_roots.free_count++] = slot;
    gc_roots.list = list;
    gc_roots.size = size;
}

void tq_root(tq_held *held, SEXP object) {
    if (TQ_RARELY(gc_roots.free_count == 0)) {
        PROTECT(object);
        add_roots();
        UNPROTECT(1);
    }
    held->slot = gc_roots.free_slots[--gc_roots.free_count];
    SET_VECTOR_ELT(gc_roots.list, held->slot, object);
}

static void drop_idle_roots(void) {
    if (!gc_roots.list || gc_roots.free_count < gc_roots.size) return;
    R_ReleaseObject(gc_roots.list);
    free(gc_roots.free_slots);
    gc_roots.list = NULL;
    gc_roots.free_slots = NULL;
    gc_roots.free_count = gc_roots.size = 0;
}

void tq_dispose(tq_call *call, tq_held *held) {
    if (held->next) held->next->previous = held->previous;
    *(held->previous ? &held->previous->next : &tq_frame_of(call)->newest) = held->next;
    if (TQ_IS_CHECKED) tq_checked_dispose(held);
    if (held->slot != TQ_NO_SLOT) {
        SET_VECTOR_ELT(gc_roots.list, held->slot, R_NilValue);
        gc_roots.free_slots[gc_roots.free_count++] = held->slot;
    }
    if (TQ_IS_CHECKED) {
        free(held);
        return;
    }
    held->next = block_cache.free[held->size_class];
    block_cache.free[held->size_class] = held;
    block_cache.bytes += size_class_bytes(held->size_class);
}

void tq_dispose_all(tq_call *call) {
    for (tq_held *held = tq_frame_of(call)->newest, *next; held; held = next) {
        next = held->next;
        tq_dispose(call, held);
    }
    if (TQ_RARELY(block_cache.bytes > TQ_MOST_CACHED_BYTES)) trim_block_cache(TQ_MOST_CACHED_BYTES);
    if (TQ_RARELY(gc_roots.size > TQ_MOST_IDLE_ROOTS)) drop_idle_roots();
}

void tq_free_cached_memory(void) {
    trim_block_cache(0);
    drop_idle_roots();
}
