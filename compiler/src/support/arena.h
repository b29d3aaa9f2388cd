/* Memory of one compilation: allocated piecemeal, zeroed, and freed all at once. */
#ifndef TCCQ_ARENA_H
#define TCCQ_ARENA_H

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct ArenaChunk ArenaChunk;

/* Starts as {0}. */
typedef struct Arena {
    ArenaChunk *chunks;
    char *free, *end;
    size_t total;
    size_t source_bytes; /* the part of `total` that holds code as it was read */
    bool is_rationed;    /* memory runs out sooner, in proportion to `source_bytes` */
    jmp_buf *exhausted;  /* taken when memory runs out; without it the process aborts */
} Arena;

void *arena_alloc(Arena *arena, size_t bytes);
void *arena_copy(Arena *arena, const void *from, size_t bytes);
char *arena_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
void *arena_make_room(Arena *arena, void *items, int count, int *capacity, size_t item_size);
void arena_free(Arena *arena);

#define NEW(arena, type) ((type *)arena_alloc(arena, sizeof(type)))
#define NEW_ARRAY(arena, type, count) ((type *)arena_alloc(arena, sizeof(type) * (size_t)(count)))
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* A growing array that starts as {0}. */
#define LIST_OF(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        int count, capacity;                                                                       \
    }
#define PUSH(arena, list, ...)                                                                     \
    do {                                                                                           \
        __typeof__(*(list).items) pushed_ = __VA_ARGS__;                                           \
        (list).items =                                                                             \
            arena_make_room(arena, (list).items, (list).count, &(list).capacity, sizeof pushed_);  \
        (list).items[(list).count++] = pushed_;                                                    \
    } while (0)

#endif
