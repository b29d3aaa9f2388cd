/* The generator: a stream of choices in, a case file out. */
#ifndef FUZZ_KERNEL_H
#define FUZZ_KERNEL_H

#include "generate/choices.h"
#include "generate/policies.h"
#include "support/arena.h"

#include <limits.h>

typedef struct Generated {
    const char *definitions; /* `kernel`, and the helpers and variables beside it */
    const char *inputs;      /* `inputs`, with ordinary values of the right sizes */
    bool with_names;         /* an input has names, and drawn ones should too */
} Generated;

/* In nodes, as count_nodes() gives them. */
typedef struct Size {
    long least, most;
} Size;
#define ANY_SIZE ((Size){0, INT_MAX})

Generated generate_kernel(Arena *arena, Choices *choices, const Policy *policy, Size size);

/* The word that declares an element type: "double" for 'd'. NULL if there is none. */
const char *declared_type(char letter);
/* One statement a line, indented by its braces. */
const char *indented(Arena *arena, const char *code);

#endif
