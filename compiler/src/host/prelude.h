/* The builtins that are written in R. They are parsed when the package loads, and read on use. */
#ifndef TCCQ_PRELUDE_H
#define TCCQ_PRELUDE_H

#include "host/r_api.h"
#include "tccq.h"

/* `definitions` is an environment of `function` expressions that the caller keeps alive. */
void open_prelude(SEXP definitions);
void close_prelude(void);
const Ast *find_prelude(Host *host, const char *name);

#endif
