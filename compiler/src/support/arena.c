#include "support/arena.h"

#include "support/format.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_BYTES = 60 * 1024, ALIGNMENT = alignof(max_align_t) };
enum { RATION_PER_SOURCE_BYTE = 64 };
static const size_t MOST_BYTES = (size_t)2 << 30, LEAST_RATION = (size_t)256 << 20;

struct ArenaChunk {
    ArenaChunk *next;
    max_align_t data[];
};

static bool has_room(const Arena *arena, size_t size) {
    size_t ration = LEAST_RATION + RATION_PER_SOURCE_BYTE * arena->source_bytes;
    return arena->total + size <= (arena->is_rationed && ration < MOST_BYTES ? ration : MOST_BYTES);
}

static void add_chunk(Arena *arena, size_t bytes) {
    size_t size = bytes > CHUNK_BYTES ? bytes : CHUNK_BYTES;
    ArenaChunk *chunk = has_room(arena, size) ? malloc(sizeof *chunk + size) : NULL;
    if (!chunk) {
        if (arena->exhausted) longjmp(*arena->exhausted, 1);
        __builtin_trap();
    }
    chunk->next = arena->chunks;
    arena->chunks = chunk;
    arena->free = (char *)chunk->data;
    arena->end = arena->free + size;
    arena->total += size;
}

void *arena_alloc(Arena *arena, size_t bytes) {
    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->chunks || bytes > (size_t)(arena->end - arena->free)) add_chunk(arena, bytes);
    void *memory = arena->free;
    arena->free += bytes;
    return memset(memory, 0, bytes);
}

void *arena_copy(Arena *arena, const void *from, size_t bytes) {
    void *copy = arena_alloc(arena, bytes);
    return bytes ? memcpy(copy, from, bytes) : copy;
}

char *arena_format(Arena *arena, const char *format, ...) {
    char first_try[256];
    va_list arguments;
    va_start(arguments, format);
    size_t size = format_into(first_try, sizeof first_try, format, arguments) + 1;
    va_end(arguments);
    if (size <= sizeof first_try) return arena_copy(arena, first_try, size);
    char *text = arena_alloc(arena, size);
    va_start(arguments, format);
    format_into(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void *arena_make_room(Arena *arena, void *items, int count, int *capacity, size_t item_size) {
    if (count < *capacity) return items;
    *capacity = count ? 2 * count : 4;
    void *larger = arena_alloc(arena, (size_t)*capacity * item_size);
    return count ? memcpy(larger, items, (size_t)count * item_size) : larger;
}

void arena_free(Arena *arena) {
    while (arena->chunks) {
        ArenaChunk *next = arena->chunks->next;
        free(arena->chunks);
        arena->chunks = next;
    }
    *arena = (Arena){0};
}
