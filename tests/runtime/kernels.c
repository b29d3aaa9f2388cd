/* Hand-written kernels that each exercise one part of the runtime, and a host to run them. */
#include "runtime/run.h"

#include <R_ext/Random.h>
#include <stdlib.h>
#include <string.h>

#define KERNEL(name) static tq_ref *name(tq_call *call, tq_ref *const *in)
#define NUMBER(index) ((tq_int)tq_first_double(in[index]))

double Rf_choose(double n, double k);

static tq_ref *retained(tq_ref *ref) {
    TQ_RETAIN(ref);
    return ref;
}

static tq_string first_string(tq_call *call, tq_ref *boxed) {
    tq_ref *strings = tq_elements_of(call, boxed, TQ_STRING);
    tq_string first = *(tq_string *)strings->data;
    TQ_RELEASE(call, strings);
    return first;
}

/* Consumes `buffer` and `attributes`, and takes the dim from `like`. */
static tq_ref *finish(tq_call *call, tq_ref *buffer, tq_int length, tq_int type, tq_ref *attributes,
                      tq_ref *like) {
    tq_ref *boxed = tq_box(call, buffer, length, type, attributes, tq_rank_of(like),
                           tq_extent_of(like, 0), tq_extent_of(like, 1), tq_extent_of(like, 2));
    TQ_RELEASE(call, buffer);
    TQ_RELEASE(call, attributes);
    return boxed;
}

/* Consumes `attributes` and gives `like` with them instead of its own. */
static tq_ref *dressed(tq_call *call, tq_ref *like, tq_ref *attributes) {
    tq_int type = tq_type_of(like) < 0 ? TQ_OBJECT : tq_type_of(like);
    return finish(call, tq_elements_of(call, like, type), tq_length_of(like), type, attributes,
                  like);
}

KERNEL(add_one) {
    return tq_box_double(call, tq_first_double(in[0]) + 1, TQ_DOUBLE);
}

KERNEL(round_trip) {
    return dressed(call, in[0], tq_attributes_of(call, in[0]));
}

KERNEL(stripped) {
    return dressed(call, in[0], NULL);
}

/* x, storage type, result type */
KERNEL(convert) {
    return finish(call, tq_elements_of(call, in[0], NUMBER(1)), tq_length_of(in[0]), NUMBER(2),
                  NULL, NULL);
}

/* Boxes one buffer plain, named and as a matrix, writing to it in between. */
KERNEL(box_repeatedly) {
    tq_int length = tq_length_of(in[0]);
    tq_ref *x = tq_own(call, tq_elements_of(call, in[0], TQ_DOUBLE), length, 1);
    tq_ref *attributes = tq_attributes_of(call, in[0]), *list = tq_alloc(call, TQ_OBJECT, 4, 1);
    tq_ref **items = list->data;
    items[0] = tq_box(call, x, length, TQ_DOUBLE, NULL, 0);
    items[1] = tq_box(call, x, length, TQ_DOUBLE, attributes, 0);
    x = tq_own(call, x, length, 1);
    *(double *)x->data = -1;
    items[2] = tq_box(call, x, length, TQ_DOUBLE, NULL, 2, length, (tq_int)1);
    TQ_RELEASE(call, x);
    TQ_RELEASE(call, attributes);
    return finish(call, list, 4, TQ_OBJECT, NULL, NULL);
}

/* x, new length: one element at a time */
KERNEL(grow) {
    tq_int length = tq_length_of(in[0]), type = tq_type_of(in[0]), first_length = length;
    tq_ref *x = tq_own(call, tq_elements_of(call, in[0], type), length, 1);
    for (; length < NUMBER(1); length++) x = tq_grow(call, x, length, length + 1);
    tq_ref *before = tq_attributes_of(call, in[0]);
    tq_ref *after = tq_attributes_grow(call, before, first_length, length);
    TQ_RELEASE(call, before);
    return finish(call, x, length, type, after, NULL);
}

/* type, length, escapes, trips, growth per trip */
KERNEL(churn) {
    tq_int type = NUMBER(0), length = NUMBER(1), escapes = NUMBER(2), misaligned = 0;
    for (tq_int trips = NUMBER(3), growth = NUMBER(4); trips > 0; trips--, length += growth) {
        tq_ref *buffer = tq_alloc(call, type, length, escapes);
        misaligned |= (tq_int)((size_t)buffer->data % 64);
        if (type == TQ_DOUBLE && length) ((double *)buffer->data)[length - 1] = 1;
        TQ_RELEASE(call, buffer);
    }
    return tq_box_int(call, misaligned == 0, TQ_LOGICAL);
}

KERNEL(has_fields) {
    return tq_box_int(call, tq_has_fields(in[0], in[1]), TQ_LOGICAL);
}

/* ---- Attributes. The first input is R's result, which gets the runtime's attributes instead. */

/* result, left, right, is arithmetic */
KERNEL(combine) {
    tq_ref *left = tq_attributes_of(call, in[1]), *right = tq_attributes_of(call, in[2]);
    tq_int is_array = tq_rank_of(in[1]) || tq_rank_of(in[2]);
    tq_ref *both = tq_attributes_combine(call, left, tq_length_of(in[1]), right,
                                         tq_length_of(in[2]), is_array, NUMBER(3));
    TQ_RELEASE(call, left);
    TQ_RELEASE(call, right);
    return dressed(call, in[0], both);
}

/* result, x, drop, rank, then the positions per axis */
KERNEL(select_parts) {
    tq_ref *own = tq_attributes_of(call, in[1]), *at[3];
    for (int axis = 0; axis < 3; axis++) at[axis] = tq_elements_of(call, in[4 + axis], TQ_INTEGER);
    tq_ref *selected =
        NUMBER(3) == 1
            ? tq_attributes_select(call, own, at[0], tq_length_of(in[4]))
            : tq_attributes_select_axes(call, own, NUMBER(2), NUMBER(3), at[0], tq_length_of(in[4]),
                                        at[1], tq_length_of(in[5]), at[2], tq_length_of(in[6]));
    for (int axis = 0; axis < 3; axis++) TQ_RELEASE(call, at[axis]);
    TQ_RELEASE(call, own);
    return dressed(call, in[0], selected);
}

/* result, first part, its tag, second part, its tag */
KERNEL(concatenate) {
    tq_ref *first = tq_attributes_of(call, in[1]), *second = tq_attributes_of(call, in[3]);
    const char *first_tag = in[2] ? R_CHAR(first_string(call, in[2])) : NULL;
    const char *second_tag = in[4] ? R_CHAR(first_string(call, in[4])) : NULL;
    tq_ref *both =
        tq_attributes_concatenate(call, 2, first_tag, first, in[1] ? tq_length_of(in[1]) : -1,
                                  second_tag, second, in[3] ? tq_length_of(in[3]) : -1);
    TQ_RELEASE(call, first);
    TQ_RELEASE(call, second);
    return dressed(call, in[0], both);
}

/* result, x, name */
KERNEL(store_by_name) {
    tq_ref *own = tq_attributes_of(call, in[1]);
    tq_string name = first_string(call, in[2]);
    tq_int length = tq_length_of(in[1]), is_new = tq_name_position(call, own, -1, name) == 0;
    tq_ref *after = tq_attributes_name_last(call, own, length, length + is_new, name);
    TQ_RELEASE(call, own);
    return dressed(call, in[0], after);
}

/* x, keys, and after how many keys to take a copy that then gets the last key. Stores at each key,
 * and gives for both versions the positions of the keys and the names. */
KERNEL(dictionary) {
    tq_ref *keys = tq_elements_of(call, in[1], TQ_STRING), *list = tq_alloc(call, TQ_OBJECT, 4, 0);
    tq_ref *versions[2] = {tq_attributes_of(call, in[0]), NULL}, **items = list->data;
    tq_int count = tq_length_of(in[1]), lengths[2] = {tq_length_of(in[0]), 0};
    const tq_string *key = keys->data;
    for (tq_int i = 0; i <= count; i++) {
        if (i == NUMBER(2)) versions[1] = retained(versions[0]), lengths[1] = lengths[0];
        int which = i == count;
        tq_ref *before = versions[which];
        tq_int is_new = tq_name_position(call, before, -1, key[i - which]) == 0;
        versions[which] = tq_attributes_name_last(call, before, lengths[which],
                                                  lengths[which] + is_new, key[i - which]);
        lengths[which] += is_new;
        TQ_RELEASE(call, before);
    }
    for (int which = 0; which < 2; which++) {
        tq_ref *found = tq_alloc(call, TQ_INTEGER, count, 1);
        for (tq_int i = 0; i < count; i++)
            ((int *)found->data)[i] = (int)tq_name_position(call, versions[which], -1, key[i]);
        items[2 * which] = finish(call, found, count, TQ_INTEGER, NULL, NULL);
        items[2 * which + 1] = tq_attributes_get(call, versions[which], TQ_NAMES);
        TQ_RELEASE(call, versions[which]);
    }
    TQ_RELEASE(call, keys);
    return finish(call, list, 4, TQ_OBJECT, NULL, NULL);
}

/* x, axis, name */
KERNEL(name_position) {
    tq_ref *own = tq_attributes_of(call, in[0]);
    tq_int position = tq_name_position(call, own, NUMBER(1), first_string(call, in[2]));
    TQ_RELEASE(call, own);
    return tq_box_int(call, position, TQ_INTEGER);
}

/* ---- Scalars: x, y, operator */

KERNEL(arithmetic) {
    tq_int length = tq_length_of(in[0]), type = tq_type_of(in[0]);
    char sign = *R_CHAR(first_string(call, in[2]));
    tq_ref *left = tq_elements_of(call, in[0], type), *right = tq_elements_of(call, in[1], type);
    tq_ref *result = tq_alloc(call, type, length, 1);
    for (tq_int i = 0; i < length && type == TQ_DOUBLE; i++) {
        double x = ((double *)left->data)[i], y = ((double *)right->data)[i];
        ((double *)result->data)[i] = sign == '%'   ? tq_modulo(x, y)
                                      : sign == '/' ? tq_floor_divide(x, y)
                                      : sign == '^' ? tq_power(x, y)
                                                    : (double)tq_modulo_warns(x, y);
    }
    for (tq_int i = 0; i < length && type == TQ_COMPLEX; i++) {
        tq_complex x = ((tq_complex *)left->data)[i], y = ((tq_complex *)right->data)[i];
        ((tq_complex *)result->data)[i] = sign == '*'   ? tq_complex_multiply(x, y)
                                          : sign == '/' ? tq_complex_divide(x, y)
                                                        : tq_complex_power(x, y);
    }
    TQ_RELEASE(call, left);
    TQ_RELEASE(call, right);
    return finish(call, result, length, type, NULL, NULL);
}

/* ---- Calls into R */

static __attribute__((noinline)) tq_int count_leaves(tq_call *call, tq_int depth) {
    tq_check_stack(call);
    return depth == 0 ? 1 : count_leaves(call, depth - 1) + count_leaves(call, depth - 1);
}

KERNEL(recurse) {
    return tq_box_int(call, count_leaves(call, NUMBER(0)), TQ_DOUBLE);
}

/* A script, and two operands. Each step is a letter and the digit of a source. All the while, the
 * kernel holds 8 MB of touched scratch if the script starts with M. */
KERNEL(script) {
    const char *step = R_CHAR(first_string(call, in[0]));
    tq_ref *scratch = *step == 'M' ? tq_alloc(call, TQ_RAW, 8 << 20, 0) : NULL, *value = NULL;
    if (scratch) memset(scratch->data, *step++, 8 << 20);
    for (; *step; step += 2) {
        tq_int source = step[1] - '0';
        TQ_RELEASE(call, value);
        value = NULL;
        switch (*step) {
        case 'c': value = tq_constant(call, source); break;
        case 'e': value = tq_evaluate(call, source, TQ_PURE, 2, in[1], in[2]); break;
        case 'p': value = tq_evaluate(call, source, TQ_PRINTS, 2, in[1], in[2]); break;
        case 'u': value = tq_evaluate(call, source, TQ_UNREPEATABLE, 2, in[1], in[2]); break;
        case 'i': value = tq_evaluate_in(call, in[1], in[2], in[3], TQ_UNREPEATABLE); break;
        case 'w': tq_warn(call, source); break;
        case 'f': tq_fail(call, source);
        case 'r': tq_reject(call, "x", "double(n)", in[1], in[2] ? NUMBER(2) : -1);
        case 'b': tq_bail(call, "a test", source);
        case 'k': value = tq_box_double(call, Rf_choose(5, 2.5), TQ_DOUBLE); break;
        case 'l':
            for (;;) tq_poll(call);
        case 'd': TQ_BEFORE_DRAW(call), value = tq_box_double(call, norm_rand(), TQ_DOUBLE); break;
        default: break;
        }
    }
    TQ_RELEASE(call, scratch);
    return value;
}

/* Evaluates source 0 on 1, 2, ..., keeping only the bare strings. */
KERNEL(collect_strings) {
    tq_int count = NUMBER(0);
    tq_ref *strings = tq_alloc(call, TQ_STRING, count, 1);
    for (tq_int i = 0; i < count; i++) {
        tq_ref *number = tq_box_int(call, i + 1, TQ_INTEGER);
        tq_ref *value = tq_evaluate(call, 0, TQ_PURE, 1, number);
        ((tq_string *)strings->data)[i] = first_string(call, value);
        TQ_RELEASE(call, number);
        TQ_RELEASE(call, value);
    }
    return finish(call, strings, count, TQ_STRING, NULL, NULL);
}

/* ---- Threads */

typedef struct Tally {
    int *visits;
    tq_int grain, refused_step, effort;
} Tally;

static tq_int visit(void *shared, tq_int first, tq_int end) {
    const Tally *tally = shared;
    if (first % tally->grain) abort();
    for (tq_int i = first; i < end; i++) {
        if (tally->refused_step && i % tally->refused_step == 1) return i;
        for (tq_int left = tally->effort; left > 0; left--) __asm__ volatile("");
        tally->visits[i]++;
    }
    return end;
}

/* count, grain, step between refused iterations, effort per iteration, trips. Gives the visits per
 * iteration, counting 1000 for each that was left to the caller. */
KERNEL(spread) {
    tq_int count = NUMBER(0);
    tq_ref *visits = tq_alloc(call, TQ_INTEGER, count, 1);
    Tally tally = {memset(visits->data, 0, count * sizeof(int)), NUMBER(1), NUMBER(2), NUMBER(3)};
    for (tq_int trips = NUMBER(4); trips > 0; trips--) {
        tq_ref *rest =
            tq_spread(call, visit, &tally, count, tally.grain, (double)count * tally.effort);
        for (const int *range = rest ? rest->data : NULL; range && *range >= 0; range += 2)
            for (int i = range[0]; i < range[1]; i++) tally.visits[i] += 1000;
        TQ_RELEASE(call, rest);
    }
    return finish(call, visits, count, TQ_INTEGER, NULL, NULL);
}

/* ---- Faults that a checked build must catch */

KERNEL(fault) {
    tq_ref *x = tq_elements_of(call, in[0], TQ_DOUBLE);
    double *data = x->data, value = 0;
    switch (*R_CHAR(first_string(call, in[1]))) {
    case 'a': value = data[tq_length_of(in[0])]; break;
    case 'b': value = data[-1]; break;
    case 'w': data[0]++; break;
    case 'k': retained(x); break;
    case 'l': tq_alloc(call, TQ_RAW, 1, 0); break;
    case 'p': Rf_protect(R_NilValue); break;
    case 'g':
        x = tq_grow(call, tq_own(call, x, 1, 0), 1, 2);
        value = ((double *)x->data)[2];
        break;
    default: {
        tq_ref *freed = tq_alloc(call, TQ_DOUBLE, 1000, 0);
        data = freed->data;
        TQ_RELEASE(call, freed);
        value = data[0];
    }
    }
    TQ_RELEASE(call, x);
    return tq_box_double(call, value, TQ_DOUBLE);
}

/* ---- The host */

enum { MOST_INPUTS = 7, MOST_SOURCES = 10 };

typedef struct Hosted {
    tq_kernel kernel;
    tq_loaded *loaded;
    const char *sources[MOST_SOURCES];
    int polls_until_restart;
} Hosted;

#define ROW(name, input_count)                                                                     \
    { #name, name, input_count }
static const struct {
    const char *name;
    tq_ref *(*entry)(tq_call *call, tq_ref *const *inputs);
    int input_count;
} rows[] = {
    ROW(add_one, 1),        ROW(round_trip, 1),   ROW(stripped, 1),    ROW(convert, 3),
    ROW(box_repeatedly, 1), ROW(grow, 2),         ROW(churn, 5),       ROW(has_fields, 2),
    ROW(combine, 4),        ROW(select_parts, 7), ROW(concatenate, 5), ROW(store_by_name, 3),
    ROW(name_position, 3),  ROW(arithmetic, 3),   ROW(script, 4),      ROW(collect_strings, 1),
    ROW(spread, 5),         ROW(dictionary, 3),   ROW(recurse, 1),     ROW(fault, 2)};

static int count_down(void *hosted) {
    return --((Hosted *)hosted)->polls_until_restart == 0;
}

static void unload_kernel(SEXP pointer) {
    Hosted *hosted = R_ExternalPtrAddr(pointer);
    tq_unload(hosted->loaded);
    free(hosted);
}

SEXP load_kernel(SEXP name, SEXP sources, SEXP polls_until_restart) {
    size_t row = 0;
    while (strcmp(rows[row].name, R_CHAR(STRING_ELT(name, 0))) != 0) row++;
    Hosted *hosted = calloc(1, sizeof *hosted);
    for (int i = 0; i < LENGTH(sources); i++) hosted->sources[i] = R_CHAR(STRING_ELT(sources, i));
    hosted->kernel = (tq_kernel){rows[row].entry, rows[row].input_count, TQ_DRAWS | TQ_MAY_BAIL,
                                 LENGTH(sources), hosted->sources};
    hosted->loaded = tq_load(&hosted->kernel);
    hosted->polls_until_restart = Rf_asInteger(polls_until_restart);
    if (hosted->polls_until_restart) tq_watch(hosted->loaded, count_down, hosted);
    SEXP pointer = PROTECT(R_MakeExternalPtr(hosted, R_NilValue, sources));
    R_RegisterCFinalizer(pointer, unload_kernel);
    UNPROTECT(1);
    return pointer;
}

SEXP run_kernel(SEXP pointer, SEXP arguments, SEXP original) {
    const Hosted *hosted = R_ExternalPtrAddr(pointer);
    SEXP inputs[MOST_INPUTS];
    int count = LENGTH(arguments);
    for (int i = 0; i < hosted->kernel.input_count; i++)
        inputs[i] = i < count ? VECTOR_ELT(arguments, i) : R_NilValue;
    tq_outcome outcome;
    SEXP value = tq_run(hosted->loaded, inputs, &outcome);
    return outcome.bail_reason ? tq_replay(value, original, inputs, count, &outcome) : value;
}

SEXP set_threads(SEXP count) {
    tq_set_thread_count(Rf_asInteger(count));
    return Rf_ScalarInteger(tq_thread_count());
}
