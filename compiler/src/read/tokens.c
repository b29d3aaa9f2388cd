/* The scanner behind spans.c. It never reads past a line's end, whatever the text holds. */
#include "read/tokens.h"

#include <string.h>

enum { TAB_WIDTH = 8 };

static bool at_end(const Scanner *scanner) {
    return scanner->line + 1 == scanner->source->line_count && scanner->at >= scanner->end;
}

/* Steps over one character, or over the end of a line. */
static void step(Scanner *scanner) {
    if (*scanner->at) {
        do scanner->at++;
        while ((*scanner->at & 0xc0) == 0x80);
        scanner->column++;
    } else if (!at_end(scanner)) {
        scanner->at = scanner->source->lines[++scanner->line];
        scanner->column = 1;
    }
}

static void step_by(Scanner *scanner, size_t count) {
    while (count--) step(scanner);
}

static bool is_among(char c, const char *chars) {
    return c && strchr(chars, c);
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_in_name(char c) {
    return (c & 0x80) || is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '.' ||
           c == '_';
}

static void skip_quoted(Scanner *scanner, bool has_escapes) {
    char quote = *scanner->at;
    step(scanner);
    while (!at_end(scanner) && *scanner->at != quote)
        step_by(scanner, has_escapes && *scanner->at == '\\' ? 2 : 1);
    step(scanner);
}

/* r"--(text)--" */
static void skip_raw_string(Scanner *scanner) {
    char quote = scanner->at[1];
    size_t dashes = strspn(scanner->at + 2, "-");
    char opener = scanner->at[2 + dashes];
    int closer = opener == '(' ? ')' : opener == '[' ? ']' : '}';
    while (!at_end(scanner) && !(*scanner->at == closer && strspn(scanner->at + 1, "-") == dashes &&
                                 scanner->at[1 + dashes] == quote))
        step(scanner);
    step_by(scanner, dashes + 2);
}

static void skip_number(Scanner *scanner) {
    const char *exponent = scanner->at[0] == '0' && is_among(scanner->at[1], "xX") ? "pP" : "eE";
    while (is_in_name(*scanner->at)) {
        bool has_sign = is_among(scanner->at[0], exponent) && is_among(scanner->at[1], "+-");
        step_by(scanner, has_sign ? 2 : 1);
    }
}

static size_t sign_length(const char *at) {
    static const char *const long_signs[] = {"<<-", "->>", ":::", "<-", "->", "<=", ">=", "==",
                                             "!=",  "&&",  "||",  "|>", "::", ":=", "**", "[["};
    for (int i = 0; i < COUNT_OF(long_signs); i++) {
        const char *sign = long_signs[i];
        if (*at == *sign && !strncmp(at, sign, strlen(sign))) return strlen(sign);
    }
    return 1;
}

static TokenKind skip_token(Scanner *scanner) {
    const char *at = scanner->at;
    if (is_among(at[0], "rR") && is_among(at[1], "\"'")) {
        skip_raw_string(scanner);
    } else if (is_among(*at, "\"'`")) {
        skip_quoted(scanner, true);
    } else if (is_digit(at[0]) || (at[0] == '.' && is_digit(at[1]))) {
        skip_number(scanner);
    } else if (is_in_name(*at)) {
        while (is_in_name(*scanner->at)) step(scanner);
    } else if (*at == '%') {
        skip_quoted(scanner, false);
        return TOKEN_SIGN;
    } else {
        step_by(scanner, sign_length(at));
        return TOKEN_SIGN;
    }
    return TOKEN_WORD;
}

/* Steps along a line until `columns` of R's are behind. */
static void skip_columns(Scanner *scanner, int columns) {
    for (int column = 0; *scanner->at && column < columns; step(scanner))
        column += *scanner->at == '\t' ? TAB_WIDTH - column % TAB_WIDTH : 1;
}

Scanner start_scanning(const SourceText *source) {
    Scanner last = {.source = source, .at = source->lines[source->line_count - 1]};
    skip_columns(&last, source->last_column);
    Scanner scanner = {.source = source, .at = source->lines[0], .end = last.at, .column = 1};
    skip_columns(&scanner, source->first_column - 1);
    return scanner;
}

Token scan_token(Scanner *scanner) {
    int line_before = scanner->line;
    while (!at_end(scanner) && (!*scanner->at || is_among(*scanner->at, " \t\r\f#"))) {
        if (*scanner->at == '#') scanner->at += strlen(scanner->at);
        step(scanner);
    }
    const SourceText *source = scanner->source;
    int line = scanner->line;
    Token token = {
        .text = scanner->at,
        .position = {source->file, source->lines[line], source->first_line + line, scanner->column},
        .starts_line = line != line_before,
    };
    if (at_end(scanner)) return token;
    token.kind = skip_token(scanner);
    token.length = scanner->line == line ? (int)(scanner->at - token.text) : 1;
    return token;
}

bool token_is(const Token *token, const char *text) {
    return *token->text == *text && !strncmp(token->text, text, (size_t)token->length) &&
           !text[token->length];
}
