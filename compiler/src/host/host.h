/* One run of the compiler inside R: its memory, and its answers about the world.
 *
 * A `spec` is the R list that tccq_compile() builds: the function, the settings, and the `pins`,
 * which record what each function name meant when tccq_compile() was called. */
#ifndef TCCQ_HOST_H
#define TCCQ_HOST_H

#include "host/r_api.h"
#include "tccq.h"

#define KERNEL_SYMBOL "tccq_kernel"

typedef struct Lookup {
    SEXP environment;
    const char *name;
    bool as_variable;
    Binding binding;
} Lookup;

typedef struct Compilation {
    Host host; /* first, so that a callback can find the rest */
    Arena arena;
    SEXP spec;
    SEXP keeper;  /* protects every object that the compiler was told about */
    bool pinning; /* functions that are found go into the spec's pins */
    bool general; /* free variables get general shapes */
    LIST_OF(Lookup) lookups;
    LIST_OF(const Ast *) closures;
} Compilation;

/* Runs `work`, and frees the compilation however that ends. */
typedef SEXP CompilationWork(Compilation *compilation, void *data);
SEXP with_compilation(SEXP spec, CompilationWork *work, void *data);

/* The spec's own function. */
Binding kernel_binding(Compilation *compilation);

/* The options that the spec asks for. */
Options options_of(SEXP spec, bool tuned);

const Module *compile_module(Compilation *compilation, const Shape *const *signature,
                             Options options);

/* As compile_module(), but a refusal is raised as an R condition. */
const Module *compile_or_refuse(Compilation *compilation, const Shape *const *signature,
                                Options options);

#endif
