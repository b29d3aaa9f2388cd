/* What a build with -DTQ_CHECKED verifies, so that a sanitizer sees what R's allocator hides.
 *
 * Kernels never touch an R vector there, but a copy of exactly its size from malloc. An access
 * just outside it, or after its release, is then an ASan report, and a write to data that R can
 * see is found by comparing the two. */
#include "call.h"

#include <R_ext/Print.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#ifdef TQ_CHECKED
#include <sanitizer/asan_interface.h>
#endif

void tq_abort(const char *what, const char *detail) {
    REprintf("tccq: %s: %s\n", what, detail);
    raise(SIGABRT);
    __builtin_trap();
}

void tq_false_fact(tq_call *call, const char *fact) {
    (void)call;
    tq_abort("false fact", fact);
}

static size_t bytes_held(const tq_held *held) {
    return (size_t)held->length * tq_element_bytes(held->type);
}

void tq_checked_shadow(tq_held *held) {
    size_t bytes = bytes_held(held);
    const void *original = held->ref.data;
    held->ref.data = malloc(bytes); // NOLINT(clang-analyzer-optin.portability.UnixAPI)
    if (!held->ref.data) Rf_error("cannot allocate memory");
    if (!held->ref.writable) memcpy(held->ref.data, original, bytes);
}

void tq_checked_publish(tq_held *held) {
    memcpy(tq_vector_data(held->object, held->type), held->ref.data, bytes_held(held));
}

/* Hides the room that a growing buffer has in reserve. The runtime itself reads a list's. */
void tq_checked_limit(tq_held *held, tq_int length, tq_int new_length) {
#ifdef TQ_CHECKED
    if (held->type == TQ_OBJECT || held->slot != TQ_NO_SLOT) return;
    char *data = held->ref.data;
    size_t width = tq_element_bytes(held->type);
    size_t before = (size_t)length * width, used = (size_t)new_length * width;
    size_t reserve = bytes_held(held) - used;
    ASAN_UNPOISON_MEMORY_REGION(data + before, used - before);
    /* One line is enough, and keeps growth linear. */
    ASAN_POISON_MEMORY_REGION(data + used, reserve < TQ_HEADER_BYTES ? reserve : TQ_HEADER_BYTES);
#else
    (void)held, (void)length, (void)new_length;
#endif
}

void tq_checked_dispose(tq_held *held) {
    void *data = held->ref.data;
    if (held->object && data && !held->ref.writable && held->length > 0 &&
        memcmp(data, DATAPTR_RO(held->object), bytes_held(held)) != 0)
        tq_abort("illegal write", "the kernel changed a vector that R can see");
    bool lives_in_r = !held->object && held->slot != TQ_NO_SLOT;
    if (!lives_in_r) free(data);
}

/* Before each allocation: the newest object must be where the collector will find it. */
void tq_checked_roots(tq_call *call, SEXP roots) {
    const tq_held *held = tq_frame_of(call)->newest;
    if (held && held->object && held->slot != TQ_NO_SLOT &&
        VECTOR_ELT(roots, held->slot) != held->object)
        tq_abort("missing protection", "a held object is not among the roots");
}

void tq_checked_balance(tq_call *call, tq_ref *const *inputs, tq_ref *result) {
    tq_frame *frame = tq_frame_of(call);
    tq_release(call, result);
    for (int i = 0; i < frame->loaded->kernel->input_count; i++) {
        if (inputs[i] && inputs[i]->count != 1)
            tq_abort("unbalanced count", "the kernel kept an input");
        tq_release(call, inputs[i]);
    }
    int own_count = 0;
    for (int i = 0; i < TQ_KEPT_COUNT; i++) own_count += frame->kept[i] != NULL;
    for (const tq_held *held = frame->newest; held; held = held->next)
        if (--own_count < 0) tq_abort("unbalanced count", "the kernel leaked a value");
}

int tq_checked_depth(void) {
    PROTECT_INDEX depth = 0;
    PROTECT_WITH_INDEX(R_NilValue, &depth);
    UNPROTECT(1);
    return depth;
}
