/* Numeric subscripts that hold zeros, negative numbers or NA. */
#include "kernel.h"

#include <math.h>

/* R truncates an index, and takes one that is not finite as NA. No vector reaches the limits. */
static int whole_index(double index) {
    if (fabs(index) < (double)TQ_INT_MAX) return (int)index;
    return (int)(!isfinite(index) ? TQ_NA : index > 0 ? TQ_INT_MAX : -TQ_INT_MAX);
}

int tq_signed_positions(int *positions, const double *index, int count, int sign, int length) {
    int kept = 0, excludes = 0, includes = 0;
    for (int i = 0; i < count; i++) {
        int position = whole_index(sign * index[i]);
        includes |= position > 0;
        if (position > 0 || position == TQ_NA)
            positions[kept++] = position;
        else
            excludes |= position < 0;
    }
    if (!excludes) return kept;
    if (kept) return includes ? -1 : -2;

    for (int i = 0; i < length; i++) positions[i] = i + 1;
    for (int i = 0; i < count; i++) {
        int excluded = -whole_index(sign * index[i]);
        if (excluded >= 1 && excluded <= length) positions[excluded - 1] = 0;
    }
    for (int i = 0; i < length; i++) {
        int position = positions[i];
        positions[kept] = position;
        kept += position != 0;
    }
    return kept;
}
