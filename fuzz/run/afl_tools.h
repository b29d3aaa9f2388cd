/* Running AFL++'s programs on a campaign's folder, whose path must be absolute. */
#ifndef FUZZ_AFL_TOOLS_H
#define FUZZ_AFL_TOOLS_H

#include "support/arena.h"

#include <sys/types.h>

/* `arguments` and `variables` (each NAME=value) end in NULL. Output goes to `folder`/`log`.log.
 * The program ends when this process does. */
pid_t start_afl_tool(Arena *arena, const char *folder, const char *log,
                     const char *const *arguments, const char *const *variables);

/* Merges all instances' queues into queue/, keeping the shortest kernel that reaches each edge of
 * the harness. Gives how many are kept. */
int minimise_queue(Arena *arena, const char *folder, const char *harness);

#endif
