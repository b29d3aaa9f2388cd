/* Starting afl-fuzz and afl-showmap, and the minimisation that the latter's traces allow. */
#include "run/afl_tools.h"

#include "run/files.h"

#include <err.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_EDGES = 1 << 22 };

pid_t start_afl_tool(Arena *arena, const char *folder, const char *log,
                     const char *const *arguments, const char *const *variables) {
    const char *scratch = make_folder(arena, folder, "scratch");
    fflush(NULL);
    pid_t child = fork();
    if (child < 0) err(2, "cannot start a process");
    if (child) return child;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    setenv("TMPDIR", scratch, 1);
    setenv("AFL_FORKSRV_INIT_TMOUT", "120000", 1);
    for (; *variables; variables++) putenv(arena_format(arena, "%s", *variables));
    if (chdir(scratch) || !freopen(arena_format(arena, "%s/%s.log", folder, log), "w", stdout))
        err(2, "cannot write in %s", folder);
    dup2(STDOUT_FILENO, STDERR_FILENO);
    execvp(arguments[0], (char *const *)arguments);
    err(2, "cannot run %s", arguments[0]);
}

static bool reaches_new_edge(const char *trace_path, bool *reached) {
    FILE *trace = fopen(trace_path, "r");
    if (!trace) return true; /* nothing shows that it can go */
    bool any = false;
    for (char line[32]; fgets(line, sizeof line, trace);) {
        bool *edge = &reached[strtoul(line, NULL, 10) % MOST_EDGES];
        any |= !*edge;
        *edge = true;
    }
    fclose(trace);
    remove(trace_path);
    return any;
}

int minimise_queue(Arena *arena, const char *folder, const char *harness) {
    const char *queue = make_folder(arena, folder, "queue");
    const char *traces = make_folder(arena, folder, "scratch/traces");
    Paths entries = list_files(arena, folder, "*/*/queue/id*");
    for (int i = 0; i < entries.count; i++)
        write_by_content(arena, queue, read_file(arena, entries.items[i], NULL));

    const char *const arguments[] = {"afl-showmap", "-e",   "-t", "5000",  "-i", queue,
                                     "-o",          traces, "--", harness, NULL};
    if (waitpid(start_afl_tool(arena, folder, "minimise", arguments, (const char *[]){NULL}), NULL,
                0) < 0)
        err(2, "lost afl-showmap");

    bool *reached = NEW_ARRAY(arena, bool, MOST_EDGES);
    Paths merged = list_files(arena, queue, "*.R"); /* shortest first, by their names */
    int kept = 0;
    for (int i = 0; i < merged.count; i++)
        if (reaches_new_edge(arena_format(arena, "%s/%s", traces, basename(merged.items[i])),
                             reached))
            kept++;
        else
            remove(merged.items[i]);
    return kept;
}
