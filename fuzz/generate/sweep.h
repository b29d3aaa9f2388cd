/* The bounded-exhaustive sweep: every operator and primitive, by every combination of types, by
 * a table of special values, as scalars, as vectors and as literals. */
#ifndef FUZZ_SWEEP_H
#define FUZZ_SWEEP_H

#include "generate/kernel.h"

typedef LIST_OF(Generated) Sweep;

Sweep sweep_cases(Arena *arena);

#endif
