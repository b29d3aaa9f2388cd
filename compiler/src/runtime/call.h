/* What the runtime's files share: the running call and the values it holds.
 *
 * Every R object in use sits in a tq_held, which keeps it from the collector, so the code behind
 * tq_run() seldom protects anything and never cleans up after a jump. Include this file first. */
#ifndef TQ_CALL_H
#define TQ_CALL_H

#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#endif

#include "run.h"

#include <Rversion.h>
#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>

#pragma GCC visibility push(hidden)

enum { TQ_NO_TYPE = -1, TQ_NO_SLOT = -1, TQ_HEADER_BYTES = 64, TQ_SMALL_CLASSES = 20 };

/* A tq_ref. Scratch has data and no object. A boxed value has an object, and gets data when it is
 * first used as a buffer. An R vector that R has not seen yet has both, and is writable. */
typedef struct tq_held {
    tq_ref ref;
    struct tq_held *previous, *next; /* the call's values; `next` also links a free list */
    SEXP object;
    int slot;       /* among the roots; an object without one outlives the call anyway */
    int length;     /* elements, when there is a type */
    int size_class; /* of the block that starts with this header */
    short type;     /* a tq_type, whatever the object's class, or TQ_NO_TYPE */
    bool bare;      /* the object has no attributes */
} tq_held;

/* What the runtime itself holds during a call. */
enum {
    TQ_KEPT_STRINGS,   /* a hash set of the strings that nothing else keeps alive */
    TQ_KEPT_DELIVERED, /* the calls that printed or warned, newest first */
    TQ_KEPT_SEED,      /* .Random.seed as it was on entry */
    TQ_KEPT_USER_CALL,
    TQ_KEPT_ENVIRONMENTS, /* the first few that the call made */
    TQ_KEPT_SPARES,       /* R vectors that were freed before R saw them */
    TQ_SPARE_COUNT = 4,
    TQ_KEPT_COUNT = TQ_KEPT_SPARES + TQ_SPARE_COUNT
};

typedef struct tq_frame {
    tq_call call;
    tq_loaded *loaded;
    tq_held *newest; /* the list of all it holds */
    tq_ref *kept[TQ_KEPT_COUNT];
    tq_held *idle[TQ_SMALL_CLASSES]; /* freed but still on the list; linked through ref.data */
    const char *unrepeatable;        /* why a replay would be wrong, or NULL */
    size_t string_count;
    size_t stack_checks, deepest_checked;
    int delivered_count;
    int wasted_vectors; /* since a buffer was last boxed */
    int given_type;     /* of tq_give_double(), or TQ_NO_TYPE */
    double given;
    bool knows_seed;
    bool has_idle; /* until then, `idle` is not even cleared */
    unsigned long long serial;
    const SEXP *inputs;
    tq_outcome *outcome;
    jmp_buf bail_out;
} tq_frame;

struct tq_loaded {
    const tq_kernel *kernel;
    int (*wants_restart)(void *data);
    void *watcher;
    int observation_count;
    bool has_lessons;
    tq_observation *observations; /* made on first use, in the last place of the cache */
    SEXP cache; /* a list: each source parsed, then each source's value as a constant */
    unsigned long long warned_in[]; /* per source, the serial of the last call it warned in */
};

static inline tq_frame *tq_frame_of(tq_call *call) {
    return (tq_frame *)call;
}
static inline tq_held *tq_held_of(tq_ref *ref) {
    return (tq_held *)ref;
}
static inline SEXP tq_object_of(tq_ref *boxed) {
    return boxed ? tq_held_of(boxed)->object : R_NilValue;
}
static inline tq_ref *tq_retained(tq_ref *ref) {
    TQ_RETAIN(ref);
    return ref;
}
static inline void tq_release(tq_call *call, tq_ref *ref) {
    TQ_RELEASE(call, ref);
}
/* Consumes `ref`. */
static inline void tq_replace(tq_call *call, tq_ref **place, tq_ref *ref) {
    tq_ref *old = *place;
    *place = ref;
    tq_release(call, old);
}

static inline size_t tq_element_bytes(tq_int type) {
    static const unsigned char bytes[] = {
        [TQ_RAW] = 1,
        [TQ_LOGICAL] = sizeof(int),
        [TQ_INTEGER] = sizeof(int),
        [TQ_DOUBLE] = sizeof(double),
        [TQ_COMPLEX] = sizeof(tq_complex),
        [TQ_STRING] = sizeof(tq_string),
        [TQ_OBJECT] = sizeof(tq_ref *),
        [TQ_EXTENDED] = sizeof(long double),
    };
    return bytes[type];
}

static inline bool tq_has_attributes(SEXP object) {
#if R_VERSION >= R_Version(4, 5, 0)
    return ANY_ATTRIB(object);
#else
    return ATTRIB(object) != R_NilValue;
#endif
}

/* ---- memory.c */

#define TQ_MOST_SCRATCH_BYTES ((size_t)128 << 20) /* beyond it, R's own limits should apply */
/* Classes go up a line at a time, then by four steps to each doubling. 0 is a bare header. */
static inline int tq_size_class(size_t data_bytes) {
    size_t lines = ((data_bytes ? data_bytes : 1) + TQ_HEADER_BYTES - 1) / TQ_HEADER_BYTES;
    if (lines < 8) return (int)lines;
    int shift = 61 - __builtin_clzll(lines);
    return 4 * shift + (int)(lines >> shift);
}

tq_held *tq_new_scratch(tq_call *call, size_t bytes);
tq_held *tq_new_header(tq_call *call);
void tq_root(tq_held *held, SEXP object);
void tq_dispose(tq_call *call, tq_held *held); /* whatever its count; not the items it holds */
void tq_dispose_all(tq_call *call);
void tq_prepare_big_block(void *start, size_t bytes);
void tq_free_cached_memory(void);

/* ---- objects.c. R's NULL gives a null pointer. */

void tq_describe(tq_held *held, SEXP object);
tq_ref *tq_hold(tq_call *call, SEXP object); /* which may be unprotected */
tq_ref *tq_hold_lasting(tq_call *call, SEXP object);
tq_ref *tq_hold_part(tq_call *call, tq_ref *whole, SEXP part);
tq_ref *tq_new_vector(tq_call *call, tq_int type, tq_int length); /* boxed */
void *tq_vector_data(SEXP vector, tq_int type);                   /* of raw to complex */
void tq_keep_string(tq_call *call, SEXP string);

static inline size_t tq_hash_of_string(SEXP string) {
    return (size_t)(((unsigned long long)(size_t)string * 0x9e3779b97f4a7c15ULL) >> 32);
}

/* ---- boxing.c */

SEXP tq_given_object(const tq_frame *frame);

/* ---- name_list.c. A null pointer means no names. Positions are 0 where there is no match. */

tq_ref *tq_names_from(tq_call *call, tq_ref *boxed);  /* consumes it */
tq_ref *tq_boxed_names(tq_call *call, tq_ref *names); /* borrowed */
tq_int tq_name_count(tq_ref *names);
const SEXP *tq_name_strings(tq_ref *names);
/* With "" up to a greater `count`, but for the last. */
tq_ref *tq_names_extended(tq_call *call, tq_ref *names, tq_int count, tq_string last);
tq_int tq_find_name(tq_call *call, tq_ref *names, tq_string name);
tq_int tq_scan_names(const SEXP *strings, tq_int count, tq_string name);

/* ---- attributes.c. A set of attributes is a buffer of a name list and two boxed parts. */

enum { TQ_PART_NAMES, TQ_PART_DIMNAMES, TQ_PART_OTHERS, TQ_PART_COUNT };
static inline tq_ref *tq_part_of(tq_ref *attributes, int part) {
    return attributes ? ((tq_ref **)attributes->data)[part] : NULL;
}
/* Consumes the parts. `others` is a dummy object that carries them. */
tq_ref *tq_new_attributes(tq_call *call, tq_ref *names, tq_ref *dimnames, tq_ref *others);

/* ---- helpers.c: R functions that the runtime carries as text. */

typedef struct tq_helper {
    const char *code;
    SEXP function; /* once parsed */
} tq_helper;
SEXP tq_quoted(SEXP object); /* code that gives the object */
SEXP tq_call_helper(tq_helper *helper, int count, const SEXP *arguments);
SEXP tq_current_call(void); /* of the innermost R function */

/* ---- random.c, replay.c, evaluate.c, scalars.c */

SEXP tq_current_seed(void); /* R's NULL if there is none */
void tq_remember_seed(tq_call *call);
bool tq_can_repeat(tq_call *call);
void tq_restore_seed(tq_call *call);
void tq_note_delivered(tq_call *call, SEXP code);
SEXP tq_replay_record(tq_call *call);
void tq_learn_coercions(void);
bool tq_is_ascii(SEXP string);

/* ---- pool.c */

enum { TQ_MOST_THREADS = 64 };
long long tq_nanoseconds(void);
bool tq_pool_is_awake(void);
/* Calls work(job, 0) here, and work(job, i) on each worker below `threads` that starts in time. */
void tq_pool_run(void (*work)(void *job, int thread), void *job, int threads);
void tq_pool_stop(void);

/* ---- checked.c. A checked build gives the kernel exact-size copies of R's vectors. */

#ifdef TQ_CHECKED
enum { TQ_IS_CHECKED = 1 };
#else
enum { TQ_IS_CHECKED = 0 };
#endif
void tq_checked_shadow(tq_held *held);
void tq_checked_publish(tq_held *held);
void tq_checked_limit(tq_held *held, tq_int length, tq_int new_length);
void tq_checked_dispose(tq_held *held);
void tq_checked_roots(tq_call *call, SEXP roots);
void tq_checked_balance(tq_call *call, tq_ref *const *inputs, tq_ref *result);
int tq_checked_depth(void);
TQ_NORETURN void tq_abort(const char *what, const char *detail);

#pragma GCC visibility pop

#endif
