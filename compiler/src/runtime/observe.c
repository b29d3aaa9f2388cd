/* Type feedback. Where the compiler cannot tell what R will return, all that follows is left to R
 * too. So the kernel notes what comes, and once that has cost enough, asks for better code. */
#include "call.h"

#include <string.h>

enum { OBSERVATIONS_WORTH_COMPILING = 1000 };

static void merge_observation(tq_observation *seen, tq_ref *boxed) {
    int type = (int)tq_type_of(boxed), rank = (int)tq_rank_of(boxed);
    if (!boxed || type < 0 || type > TQ_STRING || rank == 1 || rank > 3) {
        seen->state = TQ_VARIES;
        return;
    }
    if (rank == 0) rank = tq_length_of(boxed) != 1;
    if (seen->state == TQ_UNSEEN) *seen = (tq_observation){TQ_STEADY, type, rank};
    if (type != seen->type || (rank != seen->rank && (rank > 2 || seen->rank > 2)))
        seen->state = TQ_VARIES;
    if (rank > seen->rank) seen->rank = rank;
}

void tq_observe(tq_call *call, tq_int place, tq_ref *boxed) {
    tq_loaded *loaded = tq_frame_of(call)->loaded;
    if (!loaded->observations) {
        SEXP storage = Rf_allocVector(RAWSXP, TQ_MOST_OBSERVED * sizeof(tq_observation));
        SET_VECTOR_ELT(loaded->cache, XLENGTH(loaded->cache) - 1, storage);
        loaded->observations = memset(RAW(storage), 0, XLENGTH(storage));
    }
    merge_observation(&loaded->observations[place], boxed);
    if (++loaded->observation_count < OBSERVATIONS_WORTH_COMPILING) return;
    loaded->observation_count = 0;
    for (int i = 0; i < TQ_MOST_OBSERVED; i++)
        loaded->has_lessons |= loaded->observations[i].state == TQ_STEADY;
    if (loaded->has_lessons && tq_can_repeat(call)) tq_bail(call, "a restart", TQ_LEARNING_SITE);
}

int tq_has_lessons(const tq_loaded *loaded) {
    return loaded->has_lessons;
}

const tq_observation *tq_observations(const tq_loaded *loaded) {
    return loaded->observations;
}
