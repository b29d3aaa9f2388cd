/* Shrinks an input greedily: drop labels, cut slices out, then make elements plain. It knows no
 * declarations. Cutting all axes of one extent together keeps tied sizes tied, and a candidate
 * that breaks a declaration fails in another way, so it is not taken. */
#include "shrink.h"

#include "declaration.h"

#include <math.h>
#include <time.h>

enum { MAX_SECONDS = 30 };

typedef struct Shrinking {
    SEXP best;
    PROTECT_INDEX slot;
    int steps;
    time_t deadline;
    StillFails *still_fails;
    void *data;
    bool improved;
} Shrinking;

static bool may_go_on(const Shrinking *shrinking) {
    return shrinking->steps > 0 && time(NULL) < shrinking->deadline;
}

static bool attempt(Shrinking *shrinking, SEXP candidate) {
    if (!may_go_on(shrinking)) return false;
    PROTECT(candidate);
    bool taken = !same_value(candidate, shrinking->best);
    if (taken) {
        shrinking->steps--;
        taken = shrinking->still_fails(candidate, shrinking->data);
    }
    if (taken) REPROTECT(shrinking->best = candidate, shrinking->slot);
    shrinking->improved |= taken;
    UNPROTECT(1);
    return taken;
}

static bool attempt_argument(Shrinking *shrinking, int which, SEXP value) {
    PROTECT(value);
    SEXP candidate = Rf_shallow_duplicate(shrinking->best);
    SET_VECTOR_ELT(candidate, which, value);
    UNPROTECT(1);
    return attempt(shrinking, candidate);
}

static SEXP without_slice(SEXP value, int axis, int first, int count) {
    SEXP cut = PROTECT(compact_sequence(first + 1, first + count));
    value = r_call("function(x, axis, cut) {"
                   "  if (is.null(dim(x))) return(x[-cut]);"
                   "  kept <- lapply(dim(x), seq_len);"
                   "  kept[[axis]] <- -cut;"
                   "  do.call(`[`, c(list(x), kept, drop = FALSE))"
                   "}",
                   3, value, Rf_ScalarInteger(axis + 1), cut);
    UNPROTECT(1);
    return value;
}

typedef enum Reach { SAME_EXTENT, ALL_LONG_ENOUGH, ONE_AXIS, REACH_COUNT } Reach;

static SEXP cut_input(SEXP input, int which, int axis, Reach reach, int first, int count) {
    int extent = extent_of(VECTOR_ELT(input, which), axis);
    SEXP candidate = PROTECT(Rf_shallow_duplicate(input));
    for (int i = 0; i < Rf_length(input); i++) {
        SEXP value = VECTOR_ELT(input, i);
        for (int other = 0; is_plain_vector(value) && other < rank_of(value); other++) {
            int length = extent_of(value, other);
            bool is_tied = reach == SAME_EXTENT
                               ? length == extent
                               : reach == ALL_LONG_ENOUGH && length > 1 && length >= first + count;
            if (is_tied || (i == which && other == axis))
                SET_VECTOR_ELT(candidate, i,
                               without_slice(VECTOR_ELT(candidate, i), other, first, count));
        }
    }
    UNPROTECT(1);
    return candidate;
}

static void cut_axis(Shrinking *shrinking, int which, int axis, Reach reach) {
    int extent = extent_of(VECTOR_ELT(shrinking->best, which), axis);
    for (int count = (extent + 1) / 2; count > 0; count /= 2) {
        /* From the end first: that keeps the subscripts into what is left valid. */
        for (int first = extent - count; first >= 0 && may_go_on(shrinking); first -= count)
            if (attempt(shrinking, cut_input(shrinking->best, which, axis, reach, first, count)))
                extent -= count;
    }
}

/* Each way leads towards 0 or 1 and leaves those two alone, so shrinking ends. */
static const char simplify[] =
    "function(x, at, way) {"
    "  old <- x[at];"
    "  plain <- if (is.character(x)) c('a', 'b') else as.vector(1:0, typeof(x));"
    "  new <- switch(way, plain[1L], plain[2L],"
    "    if (is.double(x)) trunc(old) else old,"
    "    if (is.double(x)) signif(old, 2L) else old,"
    "    if (is.numeric(x)) as.vector(trunc(old / (1 + (abs(old) > 3))), typeof(x)) else old);"
    "  change <- !old %in% plain & (way <= 2L | !is.na(old));"
    "  x[at[change]] <- rep_len(new, length(at))[change];"
    "  x"
    "}";

static void simplify_elements(Shrinking *shrinking, int which) {
    enum { WAYS = 5 };
    int length = Rf_length(VECTOR_ELT(shrinking->best, which));
    for (int count = length; count > 0; count /= 2) {
        for (int first = 0; first < length && may_go_on(shrinking); first += count) {
            SEXP at = PROTECT(compact_sequence(first + 1, (int)fmin(first + count, length)));
            for (int way = 1; way <= (count == 1 ? WAYS : 1); way++) {
                SEXP value = r_call(simplify, 3, VECTOR_ELT(shrinking->best, which), at,
                                    Rf_ScalarInteger(way));
                if (attempt_argument(shrinking, which, value)) break;
            }
            UNPROTECT(1);
        }
    }
}

SEXP shrink_input(SEXP input, int steps, StillFails *still_fails, void *data) {
    Shrinking shrinking = {input, 0, steps, time(NULL) + MAX_SECONDS, still_fails, data, true};
    PROTECT_WITH_INDEX(input, &shrinking.slot);
    int arguments = Rf_length(input);
    while (shrinking.improved && may_go_on(&shrinking)) {
        shrinking.improved = false;
        for (int i = 0; i < arguments; i++)
            if (is_plain_vector(VECTOR_ELT(input, i)))
                attempt_argument(&shrinking, i, r_call("unname", 1, VECTOR_ELT(shrinking.best, i)));
        for (Reach reach = 0; reach < REACH_COUNT; reach++)
            for (int i = 0; i < arguments; i++) {
                SEXP value = VECTOR_ELT(shrinking.best, i);
                int rank = is_plain_vector(value) && Rf_length(value) != 1 ? rank_of(value) : 0;
                for (int axis = 0; axis < rank; axis++) cut_axis(&shrinking, i, axis, reach);
            }
        for (int i = 0; i < arguments; i++)
            if (is_plain_vector(VECTOR_ELT(input, i))) simplify_elements(&shrinking, i);
    }
    UNPROTECT(1);
    return shrinking.best;
}
