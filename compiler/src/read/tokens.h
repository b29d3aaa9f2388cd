/* Splits valid R source into tokens, as far as is needed to tell where things start. */
#ifndef TCCQ_TOKENS_H
#define TCCQ_TOKENS_H

#include "read/spans.h"

typedef enum TokenKind { TOKEN_END, TOKEN_WORD, TOKEN_SIGN } TokenKind;

typedef struct Token {
    TokenKind kind; /* names, keywords, numbers and strings are words */
    const char *text;
    int length;
    Position position;
    bool starts_line;
} Token;

typedef struct Scanner {
    const SourceText *source;
    const char *at, *end;
    int line, column;
} Scanner;

/* Scans from source->first_column to source->last_column. */
Scanner start_scanning(const SourceText *source);
Token scan_token(Scanner *scanner);
bool token_is(const Token *token, const char *text);

#endif
