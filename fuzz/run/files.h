/* Files and messages. A failure here ends the program with status 2. */
#ifndef FUZZ_FILES_H
#define FUZZ_FILES_H

#include "support/arena.h"

typedef LIST_OF(const char *) Paths;

/* Gives the bytes with a NUL after them; `size` may be NULL. */
const char *read_file(Arena *arena, const char *path, size_t *size);
/* Whole or not at all, whenever the process is killed. */
void write_file(const char *path, const char *text);
/* Makes `parent`/`name` and gives its path; `name` may be empty. */
const char *make_folder(Arena *arena, const char *parent, const char *name);
/* Sorted. Only `pattern` is read as a pattern. */
Paths list_files(Arena *arena, const char *folder, const char *pattern);
/* Twelve hex digits, for the name of a file; shorter texts sort first. */
const char *digest(Arena *arena, const char *text);
/* Writes R source into the folder, named by its digest. */
void write_by_content(Arena *arena, const char *folder, const char *text);
double seconds_now(void);

#endif
