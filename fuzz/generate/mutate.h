/* Changes R source in ways that keep its brackets, and mostly its types, intact. */
#ifndef FUZZ_MUTATE_H
#define FUZZ_MUTATE_H

#include "generate/choices.h"
#include "support/arena.h"

/* `donor` is another kernel, from which statements and operands may be borrowed. */
const char *mutate_source(Arena *arena, Choices *choices, const char *source, const char *donor);

#endif
