/* Answers the compiler's questions about names, by R's scoping rules. */
#ifndef TCCQ_SCOPE_H
#define TCCQ_SCOPE_H

#include "host/host.h"

Binding find_variable(Host *host, HostObject environment, const char *name);
Binding find_function(Host *host, HostObject environment, const char *name);
Binding find_exported(Host *host, const char *package, const char *name);
Binding describe_function(Host *host, HostObject function);
const char *const *list_methods(Host *host, HostObject environment, const char *generic);
const char *const *list_private_dotted(Host *host, HostObject environment);

/* A closure as code to compile, even if it is one of R's own. */
Binding closure_binding(Compilation *compilation, SEXP closure);

/* The environment that a handle from the compiler stands for. */
SEXP environment_of(HostObject handle);

/* A list of the spec's pins whose names no longer give the function they gave. */
SEXP moved_pins(SEXP spec);

#endif
