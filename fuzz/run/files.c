/* Reading, writing and listing files. */
#include "run/files.h"

#include "support/text.h"

#include <err.h>
#include <errno.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <zlib.h>

const char *read_file(Arena *arena, const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file) err(2, "cannot read %s", path);
    struct stat status;
    if (fstat(fileno(file), &status)) err(2, "cannot read %s", path);
    char *bytes = arena_alloc(arena, (size_t)status.st_size + 1);
    size_t got = fread(bytes, 1, (size_t)status.st_size, file);
    if (ferror(file)) err(2, "cannot read %s", path);
    fclose(file);
    if (size) *size = got;
    return bytes;
}

void write_file(const char *path, const char *text) {
    Arena arena = {0};
    const char *draft = arena_format(&arena, "%s.%d.part", path, getpid());
    FILE *file = fopen(draft, "wb");
    if (!file || fputs(text, file) == EOF || fclose(file) || rename(draft, path))
        err(2, "cannot write %s", path);
    arena_free(&arena);
}

const char *make_folder(Arena *arena, const char *parent, const char *name) {
    char *path = arena_format(arena, "%s/%s/", parent, name);
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = 0;
        if (mkdir(path, 0777) && errno != EEXIST) err(2, "cannot make the folder %s", path);
    }
    return arena_format(arena, "%s%s%s", parent, *name ? "/" : "", name);
}

Paths list_files(Arena *arena, const char *folder, const char *pattern) {
    Text escaped = {.arena = arena};
    for (; *folder; folder++)
        text_format(&escaped, "%s%c", strchr("*?[\\", *folder) ? "\\" : "", *folder);
    text_format(&escaped, "/%s", pattern);
    Paths paths = {0};
    glob_t matches;
    if (glob(text_chars(&escaped), 0, NULL, &matches)) return paths;
    for (size_t i = 0; i < matches.gl_pathc; i++)
        PUSH(arena, paths, arena_format(arena, "%s", matches.gl_pathv[i]));
    globfree(&matches);
    return paths;
}

const char *digest(Arena *arena, const char *text) {
    size_t length = strlen(text);
    return arena_format(arena, "%04zx%08lx", length, crc32_z(0, (const Bytef *)text, length));
}

void write_by_content(Arena *arena, const char *folder, const char *text) {
    write_file(arena_format(arena, "%s/%s.R", folder, digest(arena, text)), text);
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
