/* Turns C text into machine code in memory, with libtcc if the package was built with it. */
#ifndef TCCQ_TINYCC_H
#define TCCQ_TINYCC_H

#include "host/host.h"

typedef struct TCCState TCCState;

bool has_tinycc(void);

/* Gives the kernel, or raises an R error. `*state` is the caller's to free in both cases. */
const void *build_with_tinycc(Compilation *compilation, const Module *module, TCCState **state);
void free_tinycc(TCCState *state);

#endif
