/* Expands the grammar's templates into R code, keeping track of what is in scope. */
#ifndef FUZZ_EXPAND_H
#define FUZZ_EXPAND_H

#include "generate/choices.h"
#include "generate/grammar.h"
#include "generate/policies.h"
#include "support/text.h"

/* Code that can stand for a symbol here: a variable, or a template such as "x[i]" or "f($d0)". */
typedef struct Phrase {
    const char *symbol, *text;
    bool variable, writable;
    int loop_depth;
} Phrase;

typedef enum Unbound {
    UNBOUND_IS_FORMAL, /* a variable that the code needs becomes an argument of the kernel */
    UNBOUND_IS_GLOBAL, /* it is defined beside the kernel */
} Unbound;

typedef struct Expander {
    Arena *arena;
    Choices *choices;
    const Grammar *grammar;
    const Policy *policy;
    Topics favoured, forbidden;
    LIST_OF(Phrase) scope;
    LIST_OF(Phrase) formals;
    LIST_OF(const char *) written; /* variables that were assigned to */
    Unbound unbound;
    Text globals;
    int names;       /* how many have been made up */
    int depth;       /* of the expression being expanded */
    int block_depth; /* of braces */
    int loop_depth;  /* a function's body counts as a loop, as it may be called from one */
    int statements;  /* how many more may be added */
    bool uses_all;   /* the outermost block goes on until none is left */
    bool may_break;
    bool steady; /* the value is stored for the next trip, so it must not grow with each */
} Expander;

Expander expander_start(Arena *arena, Choices *choices, const Policy *policy);
const char *expand(Expander *expander, const char *template);

#endif
