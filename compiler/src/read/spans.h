/* Where each part of a function's source text starts. R has already parsed that text, so this
 * builds a tree of positions only, in the shape of the language object. */
#ifndef TCCQ_SPANS_H
#define TCCQ_SPANS_H

#include "read/ast.h"
#include "support/arena.h"

typedef struct SourceText {
    const char *file;
    const char *const *lines;
    int line_count;
    int first_line; /* the number of lines[0] */
    /* Where the function starts and ends, as R counts: a tab runs to a multiple of eight. */
    int first_column, last_column;
} SourceText;

typedef struct Span Span;

/* A call's children are its callee and arguments; a function's are its defaults and body. */
struct Span {
    Position position;
    const char *token; /* a leaf's text, which runs on to the end of its line */
    int token_length;
    bool is_parenthesis;
    int count;
    Span *first, *last, *next;
};

/* NULL when the text holds no function. */
const Span *find_spans(Arena *arena, const SourceText *source);

#endif
