/* A forgiving split of R source into tokens. It accepts any bytes, and needs no R. */
#ifndef FUZZ_TOKENS_H
#define FUZZ_TOKENS_H

#include "support/arena.h"

#include <stdbool.h>

typedef enum TokenKind {
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_STRING, /* or a name in backticks */
    TOKEN_OPERATOR,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_COMMA,
    TOKEN_NEWLINE, /* or a semicolon */
} TokenKind;

typedef struct Token {
    TokenKind kind;
    const char *text;
    int start, end; /* offsets in the source */
    int depth;      /* of brackets around it */
    int partner;    /* of a bracket: the index of its other half; else its own */
} Token;

typedef LIST_OF(Token) Tokens;

Tokens tokenise(Arena *arena, const char *source);
bool token_is(const Tokens *tokens, int index, const char *text); /* false out of range */
bool token_is_called(const Tokens *tokens, int index);
/* Names, literals, operators and subscripts, without those in declarations. */
int count_nodes(const Tokens *tokens);

#endif
