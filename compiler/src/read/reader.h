/* The one reader: from R's language objects to the compiler's AST. It may jump with an R error. */
#ifndef TCCQ_READER_H
#define TCCQ_READER_H

#include "host/r_api.h"
#include "read/ast.h"
#include "support/arena.h"

/* Positions come from the closure's source reference, or else from its deparsed text.
 * Code that is nested too deeply, or is too large, is refused. */
const Ast *read_closure(Arena *arena, SEXP closure);

/* Every position is left at line 0. */
const Ast *read_without_positions(Arena *arena, SEXP code);

#endif
