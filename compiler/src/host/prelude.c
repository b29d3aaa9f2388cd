/* The prelude's ASTs never change, so all compilations share them. */
#include "host/prelude.h"

#include "host/glue.h"
#include "read/reader.h"

static struct {
    SEXP definitions;
    Arena arena;
    LIST_OF(const Ast *) functions;
} prelude;

void open_prelude(SEXP definitions) {
    close_prelude();
    prelude.definitions = definitions;
}

void close_prelude(void) {
    arena_free(&prelude.arena);
    prelude.functions.count = prelude.functions.capacity = 0;
}

const Ast *find_prelude(Host *host, const char *name) {
    (void)host;
    SEXP code = variable_value(symbol_named(name), prelude.definitions);
    if (!code) return NULL;
    for (int i = 0; i < prelude.functions.count; i++)
        if (prelude.functions.items[i]->source == code) return prelude.functions.items[i];
    const Ast *function = read_without_positions(&prelude.arena, PROTECT(code));
    UNPROTECT(1);
    PUSH(&prelude.arena, prelude.functions, function);
    return function;
}
