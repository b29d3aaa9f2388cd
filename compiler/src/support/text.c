#include "support/text.h"

#include "support/format.h"

#include <string.h>

static void reserve(Text *text, size_t extra) {
    if (text->length + extra < text->capacity) return;
    text->capacity = 2 * (text->length + extra) + 64;
    char *larger = arena_alloc(text->arena, text->capacity);
    if (text->length) memcpy(larger, text->chars, text->length);
    text->chars = larger;
}

void text_add(Text *text, const char *chars) {
    size_t length = strlen(chars);
    reserve(text, length);
    memcpy(text->chars + text->length, chars, length + 1);
    text->length += length;
}

void text_vformat(Text *text, const char *format, va_list arguments) {
    reserve(text, 0);
    va_list again;
    va_copy(again, arguments);
    size_t room = text->capacity - text->length;
    size_t length = format_into(text->chars + text->length, room, format, arguments);
    if (length >= room) {
        reserve(text, length);
        format_into(text->chars + text->length, length + 1, format, again);
    }
    va_end(again);
    text->length += length;
}

void text_format(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}

const char *text_chars(const Text *text) {
    return text->chars ? text->chars : "";
}

const char *quoted_for_c(Arena *arena, const char *chars) {
    Text text = {.arena = arena};
    text_add(&text, "\"");
    for (const unsigned char *at = (const unsigned char *)chars; *at; at++) {
        if (*at < ' ' || *at > '~') {
            text_format(&text, "\\%03o", *at);
        } else {
            /* An escaped question mark cannot start a trigraph. */
            char plain[] = {'\\', (char)*at, '\0'};
            text_add(&text, strchr("\"\\?", *at) ? plain : plain + 1);
        }
    }
    text_add(&text, "\"");
    return text.chars;
}

const char *quoted_for_r(Arena *arena, const char *chars) {
    Text text = {.arena = arena};
    text_add(&text, "\"");
    for (const unsigned char *at = (const unsigned char *)chars; *at;) {
        int following = *at >= 0xf0 ? 3 : *at >= 0xe0 ? 2 : *at >= 0xc0;
        unsigned point = following ? *at & (0x3fU >> following) : *at;
        for (at++; following && *at; following--) point = point << 6 | (*at++ & 0x3fU);
        if (point < ' ' || point > '~') {
            text_format(&text, "\\U{%x}", point);
        } else {
            text_format(&text, point == '"' || point == '\\' ? "\\%c" : "%c", (int)point);
        }
    }
    text_add(&text, "\"");
    return text.chars;
}
