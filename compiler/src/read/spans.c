/* A precedence-climbing walk over R's grammar that records positions and nothing else.
 * It reports no errors: on text that is not R it gives a tree that the reader finds does not fit.
 */
#include "read/spans.h"

#include "read/tokens.h"

enum { DEEPEST = 4000 };

/* From loosest to tightest, as in ?Syntax. */
typedef enum Level {
    LEVEL_NONE,
    LEVEL_HELP,
    LEVEL_EQUALS,
    LEVEL_ASSIGN,
    LEVEL_ASSIGN_RIGHT,
    LEVEL_FORMULA,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_COMPARE,
    LEVEL_ADD,
    LEVEL_MULTIPLY,
    LEVEL_SPECIAL,
    LEVEL_RANGE,
    LEVEL_SIGN,
    LEVEL_POWER,
    LEVEL_POSTFIX,
} Level;

static const struct {
    const char *sign;
    Level level;
} infix_signs[] = {
    {"(", LEVEL_POSTFIX},       {"[", LEVEL_POSTFIX},
    {"[[", LEVEL_POSTFIX},      {"$", LEVEL_POSTFIX},
    {"@", LEVEL_POSTFIX},       {"::", LEVEL_POSTFIX},
    {":::", LEVEL_POSTFIX},     {"^", LEVEL_POWER},
    {"**", LEVEL_POWER},        {":", LEVEL_RANGE},
    {"|>", LEVEL_SPECIAL},      {"*", LEVEL_MULTIPLY},
    {"/", LEVEL_MULTIPLY},      {"+", LEVEL_ADD},
    {"-", LEVEL_ADD},           {"<", LEVEL_COMPARE},
    {">", LEVEL_COMPARE},       {"<=", LEVEL_COMPARE},
    {">=", LEVEL_COMPARE},      {"==", LEVEL_COMPARE},
    {"!=", LEVEL_COMPARE},      {"&", LEVEL_AND},
    {"&&", LEVEL_AND},          {"|", LEVEL_OR},
    {"||", LEVEL_OR},           {"~", LEVEL_FORMULA},
    {"->", LEVEL_ASSIGN_RIGHT}, {"->>", LEVEL_ASSIGN_RIGHT},
    {"<-", LEVEL_ASSIGN},       {"<<-", LEVEL_ASSIGN},
    {":=", LEVEL_ASSIGN},       {"=", LEVEL_EQUALS},
    {"?", LEVEL_HELP},
};

typedef struct Walk {
    Arena *arena;
    Scanner scanner;
    Token token;
    bool lines_matter; /* a new line ends a complete expression: in braces, but not in brackets */
    int depth;
} Walk;

static Span *expression(Walk *walk, Level loosest);

static void advance(Walk *walk) {
    walk->token = scan_token(&walk->scanner);
}

static bool sees(const Walk *walk, const char *text) {
    return token_is(&walk->token, text);
}

static bool skips(Walk *walk, const char *text) {
    bool seen = sees(walk, text);
    if (seen) advance(walk);
    return seen;
}

static Span *span_at(Walk *walk, Position position) {
    Span *span = NEW(walk->arena, Span);
    span->position = position;
    return span;
}

static Span *leaf(Walk *walk) {
    Span *span = span_at(walk, walk->token.position);
    span->token = walk->token.text;
    span->token_length = walk->token.length;
    advance(walk);
    return span;
}

static Span *add(Span *parent, Span *child) {
    *(parent->last ? &parent->last->next : &parent->first) = child;
    parent->last = child;
    parent->count++;
    return parent;
}

static bool sees_tag(const Walk *walk) {
    if (walk->token.kind != TOKEN_WORD) return false;
    Scanner ahead = walk->scanner;
    Token next = scan_token(&ahead);
    return token_is(&next, "=");
}

/* Arguments or formals, up to and including `closer`. */
static void add_items(Walk *walk, Span *parent, const char *closer, bool are_formals) {
    bool lines_mattered = walk->lines_matter;
    walk->lines_matter = false;
    if (*closer == ']' || !sees(walk, closer)) {
        do {
            if (are_formals || sees_tag(walk)) {
                advance(walk);
                skips(walk, "=");
            }
            bool is_empty = sees(walk, ",") || sees(walk, closer);
            add(parent,
                is_empty ? span_at(walk, walk->token.position) : expression(walk, LEVEL_HELP));
        } while (skips(walk, ","));
    }
    skips(walk, closer);
    walk->lines_matter = lines_mattered;
}

/* The rest of a bracket that holds one expression. */
static Span *bracketed(Walk *walk) {
    bool lines_mattered = walk->lines_matter;
    walk->lines_matter = false;
    Span *inner = expression(walk, LEVEL_HELP);
    skips(walk, ")");
    walk->lines_matter = lines_mattered;
    return inner;
}

static void add_statements(Walk *walk, Span *block) {
    bool lines_mattered = walk->lines_matter;
    walk->lines_matter = true;
    while (walk->token.kind != TOKEN_END && !skips(walk, "}"))
        if (!skips(walk, ";")) add(block, expression(walk, LEVEL_HELP));
    walk->lines_matter = lines_mattered;
}

static bool sees_function(const Walk *walk) {
    return sees(walk, "function") || sees(walk, "\\");
}

static Span *function(Walk *walk) {
    Span *span = span_at(walk, walk->token.position);
    advance(walk);
    skips(walk, "(");
    add_items(walk, span, ")", true);
    return add(span, expression(walk, LEVEL_EQUALS));
}

static Level prefix_level(const Token *token) {
    if (token_is(token, "-") || token_is(token, "+")) return LEVEL_SIGN;
    if (token_is(token, "!")) return LEVEL_NOT;
    if (token_is(token, "~")) return LEVEL_OR;
    return token_is(token, "?") || token_is(token, "repeat") ? LEVEL_EQUALS : LEVEL_NONE;
}

static Span *operand(Walk *walk) {
    if (sees_function(walk)) return function(walk);
    Token first = walk->token;
    Span *head = leaf(walk);
    Span *call = add(span_at(walk, first.position), head);
    if (prefix_level(&first)) {
        add(call, expression(walk, prefix_level(&first)));
    } else if (token_is(&first, "(")) {
        add(call, bracketed(walk))->is_parenthesis = true;
    } else if (token_is(&first, "{")) {
        add_statements(walk, call);
    } else if (token_is(&first, "if") || token_is(&first, "while") || token_is(&first, "for")) {
        skips(walk, "(");
        if (token_is(&first, "for")) {
            add(call, leaf(walk));
            skips(walk, "in");
        }
        add(call, bracketed(walk));
        add(call, expression(walk, LEVEL_EQUALS));
        if (token_is(&first, "if") && skips(walk, "else"))
            add(call, expression(walk, LEVEL_EQUALS));
    } else if (!token_is(&first, "break") && !token_is(&first, "next")) {
        return head;
    }
    return call;
}

static Level infix_level(const Walk *walk) {
    const Token *token = &walk->token;
    if (token->kind != TOKEN_SIGN || (token->starts_line && walk->lines_matter)) return LEVEL_NONE;
    for (int i = 0; i < COUNT_OF(infix_signs); i++)
        if (token_is(token, infix_signs[i].sign)) return infix_signs[i].level;
    return *token->text == '%' ? LEVEL_SPECIAL : LEVEL_NONE;
}

/* The link to the `_` that is an argument of `call`, or heads its chain of extractions. */
static Span **placeholder_in(Span *call) {
    for (; call && call->first; call = call->first->next)
        for (Span **link = &call->first->next; *link; link = &(*link)->next)
            if ((*link)->token_length == 1 && *(*link)->token == '_') return link;
    return NULL;
}

/* R's parser turns `value |> call` into the call itself. */
static Span *piped(Span *value, Span *call) {
    if (!call->first) return call;
    Span **link = placeholder_in(call);
    if (link) {
        value->next = (*link)->next;
    } else {
        link = &call->first->next;
        value->next = *link;
        call->count++;
    }
    *link = value;
    return call;
}

static Span *postfix(Walk *walk, Span *left) {
    Span *call = span_at(walk, left->position);
    Token sign = walk->token;
    if (skips(walk, "(")) {
        add_items(walk, add(call, left), ")", false);
        return call;
    }
    add(add(call, leaf(walk)), left);
    if (*sign.text != '[') return add(call, operand(walk));
    add_items(walk, call, "]", false);
    if (sign.length == 2) skips(walk, "]");
    return call;
}

static Span *infix(Walk *walk, Span *left, Level level) {
    bool is_pipe = sees(walk, "|>");
    Span *call = add(span_at(walk, left->position), leaf(walk));
    bool groups_right = level == LEVEL_POWER || level == LEVEL_ASSIGN || level == LEVEL_EQUALS;
    Span *right = expression(walk, groups_right ? level : (Level)(level + 1));
    if (is_pipe) return piped(left, right);
    return level == LEVEL_ASSIGN_RIGHT ? add(add(call, right), left) : add(add(call, left), right);
}

static Span *expression(Walk *walk, Level loosest) {
    if (walk->depth == DEEPEST) return leaf(walk);
    walk->depth++;
    Span *left = operand(walk);
    for (Level level = infix_level(walk); level >= loosest; level = infix_level(walk))
        left = level == LEVEL_POSTFIX ? postfix(walk, left) : infix(walk, left, level);
    walk->depth--;
    return left;
}

const Span *find_spans(Arena *arena, const SourceText *source) {
    if (source->line_count == 0) return NULL;
    Walk walk = {.arena = arena, .scanner = start_scanning(source)};
    do advance(&walk);
    while (walk.token.kind != TOKEN_END && !sees_function(&walk));
    return sees_function(&walk) ? function(&walk) : NULL;
}
