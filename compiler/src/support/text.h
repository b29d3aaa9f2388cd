/* A growing string in an arena, and the quoting that keeps users' text from becoming code. */
#ifndef TCCQ_TEXT_H
#define TCCQ_TEXT_H

#include "support/arena.h"

#include <stdarg.h>

/* Starts as {arena}. */
typedef struct Text {
    Arena *arena;
    char *chars;
    size_t length, capacity;
} Text;

void text_add(Text *text, const char *chars);
void text_format(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
void text_vformat(Text *text, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
const char *text_chars(const Text *text);

/* UTF-8 text as a C string literal or an R string literal; both are plain ASCII. */
const char *quoted_for_c(Arena *arena, const char *chars);
const char *quoted_for_r(Arena *arena, const char *chars);

#endif
