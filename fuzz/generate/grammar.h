/* The rules that kernels are made from: those in fuzz/grammar, whose notation is explained in
 * its README, and one for each form in the compiler's table of builtins. */
#ifndef FUZZ_GRAMMAR_H
#define FUZZ_GRAMMAR_H

#include "builtins/builtins.h"
#include "support/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef uint64_t Topics; /* one bit for each of Grammar.topics */

typedef struct Rule {
    const char *text;
    int weight;
    Topics topics;
    int loops;  /* how deeply its own loops nest */
    int height; /* the fewest further expansions that finish it */
    const Builtin *builtin;
} Rule;

typedef LIST_OF(Rule) Rules;

typedef struct Symbol {
    const char *name;
    Rules rules, forms;
    int height;
} Symbol;

typedef struct Grammar {
    Arena arena;
    LIST_OF(Symbol *) symbols;
    LIST_OF(const char *) topics;
    Rules forms; /* of all builtins, whatever their result */
    Topics in_loop, top_level, grows;
} Grammar;

/* Built on first use and kept for the life of the process. */
const Grammar *grammar_shared(void);
const Symbol *grammar_symbol(const Grammar *grammar, const char *name); /* or NULL */
Topics grammar_topics(const Grammar *grammar, const char *words);

/* The length of the symbol name that starts at `text`. */
size_t symbol_length(const char *text);
bool is_type_code(const char *name);
/* Whether this line, which ends in a brace, opens the body of a loop or of a function. */
bool opens_loop(const char *line);
bool opens_function(const char *line);

#endif
