/* Splits R source into tokens and pairs up its brackets. */
#include "generate/tokens.h"

#include <ctype.h>
#include <string.h>

static bool is_name_part(char byte) {
    return isalnum((unsigned char)byte) || byte == '.' || byte == '_' || byte & 0x80;
}

static int quoted_length(const char *at) {
    int length = 1;
    while (at[length] && at[length] != *at) length += at[length] == '\\' && at[length + 1] ? 2 : 1;
    return length + (at[length] != 0);
}

static int scan(const char *at, TokenKind *kind) {
    static const char *const long_operators[] = {
        "<<-", "<-", "<=", ">=", "==", "!=", "&&", "||", "|>", "::"};
    int length = 1;
    if (is_name_part(*at)) {
        bool number = isdigit((unsigned char)at[*at == '.']);
        *kind = number ? TOKEN_NUMBER : TOKEN_NAME;
        while (is_name_part(at[length]) || (number && (at[length] == '-' || at[length] == '+') &&
                                            strchr("eEp", at[length - 1])))
            length++;
        return length;
    }
    *kind = strchr("\"'`", *at)  ? TOKEN_STRING
            : strchr("([{", *at) ? TOKEN_OPEN
            : strchr(")]}", *at) ? TOKEN_CLOSE
            : strchr("\n;", *at) ? TOKEN_NEWLINE
            : *at == ','         ? TOKEN_COMMA
                                 : TOKEN_OPERATOR;
    if (*kind == TOKEN_STRING || *at == '%') return quoted_length(at);
    for (int i = 0; i < COUNT_OF(long_operators); i++)
        if (*at == *long_operators[i] && !strncmp(at, long_operators[i], strlen(long_operators[i])))
            return (int)strlen(long_operators[i]);
    return length;
}

Tokens tokenise(Arena *arena, const char *source) {
    Tokens tokens = {0};
    LIST_OF(int) open = {0};
    for (const char *at = source; *(at += strspn(at, " \t\r"));) {
        if (*at == '#') {
            at += strcspn(at, "\n");
            continue;
        }
        Token token = {.start = (int)(at - source), .partner = tokens.count};
        int length = scan(at, &token.kind);
        token.end = token.start + length;
        token.text = memcpy(arena_alloc(arena, (size_t)length + 1), at, (size_t)length);
        if (token.kind == TOKEN_CLOSE && open.count) {
            token.partner = open.items[--open.count];
            tokens.items[token.partner].partner = tokens.count;
        }
        token.depth = open.count;
        if (token.kind == TOKEN_OPEN) PUSH(arena, open, tokens.count);
        PUSH(arena, tokens, token);
        at += length;
    }
    return tokens;
}

bool token_is(const Tokens *tokens, int index, const char *text) {
    return index >= 0 && index < tokens->count && !strcmp(tokens->items[index].text, text);
}

bool token_is_called(const Tokens *tokens, int index) {
    return tokens->items[index].kind == TOKEN_NAME && token_is(tokens, index + 1, "(");
}

int count_nodes(const Tokens *tokens) {
    int nodes = 0;
    for (int i = 0; i < tokens->count; i++) {
        if (token_is(tokens, i, "declare") && token_is_called(tokens, i))
            i = tokens->items[i + 1].partner;
        else
            nodes += tokens->items[i].kind <= TOKEN_OPERATOR || token_is(tokens, i, "[");
    }
    return nodes;
}
