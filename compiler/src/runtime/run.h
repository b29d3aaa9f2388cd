/* What a host needs to run a compiled kernel. Call all of it on R's main thread.
 *
 * As one translation unit, with the lines that include a quoted file removed, the order is:
 * types.h, kernel.h, (lanes*.h), the kernels, run.h, call.h, then every .c file here, in any order.
 * Define _GNU_SOURCE before the first system header, and link with -lm -pthread. */
#ifndef TQ_RUN_H
#define TQ_RUN_H

#include "kernel.h"

#ifndef R_NO_REMAP
#define R_NO_REMAP
#endif
#include <Rinternals.h>

/* A kernel with its parsed sources and constants. The kernel's code must outlive it, and it must
 * outlive its calls. tq_load() may raise an R error; tq_unload() is safe in a finalizer. */
typedef struct tq_loaded tq_loaded;
tq_loaded *tq_load(const tq_kernel *kernel);
void tq_unload(tq_loaded *loaded);

typedef struct tq_outcome {
    int invisible;
    const char *bail_reason; /* NULL unless the kernel bailed out; may live in the kernel's code */
    int bail_site;
    int had_effects; /* it bailed out after something that running a kernel again would repeat */
} tq_outcome;

/* Runs the kernel on input_count objects, which the caller protects, and gives its value. May
 * jump. After a bail-out, the random state is as it was before the call, and the result is the
 * record that tq_replay() needs. Conditions show the call of the innermost R function. */
SEXP tq_run(tq_loaded *loaded, const SEXP *inputs, tq_outcome *outcome);

/* Has R call `closure` on one argument per formal (R_MissingArg if it was not supplied), without
 * the output and warnings that the kernel delivered, and sets outcome->invisible. If the call
 * cannot be repeated, raises a tccq_replay_error. Protects `record` itself. */
SEXP tq_replay(SEXP record, SEXP closure, const SEXP *arguments, int count, tq_outcome *outcome);

/* The same for any code, such as a call of a better kernel for the same function. */
SEXP tq_replay_code(SEXP record, SEXP code, SEXP environment, tq_outcome *outcome);

/* Whenever a call of the kernel polls and could be repeated, asks `wants_restart`, which may
 * evaluate R code but not draw or print. If so, the call bails out at the site TQ_RESTART_SITE. */
enum { TQ_RESTART_SITE = -2 };
void tq_watch(tq_loaded *loaded, int (*wants_restart)(void *data), void *data);

/* What tq_observe() saw, per place. After a bail-out at TQ_LEARNING_SITE, some are steady. */
enum { TQ_LEARNING_SITE = -3 };
enum { TQ_UNSEEN, TQ_STEADY, TQ_VARIES };
typedef struct tq_observation {
    unsigned char state, type, rank; /* the last two as in a Shape */
} tq_observation;
int tq_has_lessons(const tq_loaded *loaded); /* which a call that could not restart has left */
const tq_observation *tq_observations(const tq_loaded *loaded);

/* Whether its names or dim have attributes of their own, or it has both. Kernels model neither. */
int tq_has_odd_layout(SEXP vector);

int tq_thread_count(void);
void tq_set_thread_count(int count); /* 0 restores the default */

/* Ends the threads and frees cached memory, before the library is unloaded. */
void tq_shut_down(void);

/* Every function of kernel.h that a kernel may be linked against. */
// clang-format off
#define TQ_RUNTIME_SYMBOLS(X) \
    X(tq_text_format_string) X(tq_text_format_number) X(tq_text_format_rest) X(tq_complex_maths) \
    X(tq_find) X(tq_digits_value) X(tq_text_add_bytes) X(tq_norm) X(tq_attributes_of_axes) \
    X(tq_sample_one) X(tq_sample) X(tq_sample_weighted) X(tq_multinomial) X(tq_variance) \
    X(tq_covariance) X(tq_select) X(tq_least_after) X(tq_has_negative_zero) X(tq_bessel) \
    X(tq_multiply) X(tq_solve) X(tq_solve_triangular) X(tq_determinant) X(tq_cholesky) \
    X(tq_cholesky_inverse) X(tq_known_ascii) X(tq_byte_count) X(tq_byte) X(tq_is_literal) \
    X(tq_has_english_case) X(tq_substring) X(tq_translate) X(tq_percent) X(tq_text_start) \
    X(tq_text_add) X(tq_text_add_byte) X(tq_text_add_integer) X(tq_text_add_double) \
    X(tq_text_finish) \
    X(tq_free) X(tq_alloc) X(tq_own) X(tq_grow) X(tq_store_object) X(tq_box) X(tq_box_int) \
    X(tq_box_double) X(tq_type_of) X(tq_rank_of) X(tq_length_of) X(tq_extent_of) \
    X(tq_elements_of) X(tq_first_int) X(tq_first_double) X(tq_item_of) X(tq_has_fields) \
    X(tq_attributes_of) X(tq_attributes_keep) X(tq_attributes_combine) X(tq_attributes_select) \
    X(tq_attributes_select_axes) X(tq_attributes_grow) X(tq_attributes_concatenate) \
    X(tq_attributes_get) X(tq_attributes_set) X(tq_attributes_name_last) X(tq_name_position) \
    X(tq_sort_doubles) X(tq_order_doubles) X(tq_order_integers) X(tq_order_strings) X(tq_match_integers) \
    X(tq_match_doubles) X(tq_match_strings) X(tq_signed_positions) \
    X(tq_constant) X(tq_constant_string) X(tq_evaluate) X(tq_evaluate_in) X(tq_warn) X(tq_fail) \
    X(tq_reject) X(tq_bail) X(tq_false_fact) X(tq_poll) X(tq_check_stack) X(tq_start_drawing) \
    X(tq_stop_drawing) X(tq_is_na_real) X(tq_modulo) X(tq_modulo_warns) X(tq_floor_divide) \
    X(tq_power) X(tq_complex_of) X(tq_complex_from_double) X(tq_complex_from_int) \
    X(tq_complex_multiply) X(tq_complex_divide) X(tq_complex_power) X(tq_na_string) \
    X(tq_give_int) X(tq_give_double) X(tq_observe) X(tq_is_environment) X(tq_note_made) X(tq_note_change) X(tq_warnings_stop) X(tq_string_equal) X(tq_spread)
// clang-format on

#endif
