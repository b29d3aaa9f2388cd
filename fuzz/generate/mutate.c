/* The structure-aware mutations. New code comes from the grammar, over the variables that the
 * source already has: their types are read from declarations and from generated names. */
#include "generate/mutate.h"

#include "generate/expand.h"
#include "generate/kernel.h"
#include "generate/tokens.h"

#include <ctype.h>
#include <string.h>

enum { TRIES = 24 };

typedef struct Source {
    const char *text;
    Tokens tokens;
    int first; /* the first token that may change: what follows the kernel's declarations */
} Source;

typedef struct Span {
    int first, last; /* tokens; first is -1 when nothing was found */
} Span;

typedef struct Mutation {
    Arena *arena;
    Choices *choices;
    Source source, donor;
} Mutation;

static Source read_source(Arena *arena, const char *text) {
    Source source = {text, tokenise(arena, text), 0};
    for (int i = 0; i < source.tokens.count && !source.first; i++)
        if (token_is(&source.tokens, i, "declare") && token_is_called(&source.tokens, i))
            source.first = source.tokens.items[i + 1].partner;
    return source;
}

static bool is_among(const char *text, const char *const *words) {
    while (*words && strcmp(*words, text) != 0) words++;
    return *words != NULL;
}

/* ---- Finding things to change. */

/* A name or literal with the calls and subscripts that follow it. */
static Span operand_at(const Tokens *tokens, int at) {
    static const char *const keywords[] = {"if",     "else",     "for",  "in",    "while",
                                           "repeat", "function", "next", "break", NULL};
    static const char *const binders[] = {"<-", "<<-", "=", "in", "::", NULL};
    const Token *token = &tokens->items[at];
    if (token->kind > TOKEN_STRING || !token->depth || is_among(token->text, keywords) ||
        token_is(tokens, at - 1, "$"))
        return (Span){-1, -1};
    int last = at;
    while (token_is(tokens, last + 1, "(") || token_is(tokens, last + 1, "["))
        last = tokens->items[last + 1].partner;
    bool bound = last + 1 < tokens->count && is_among(tokens->items[last + 1].text, binders);
    return (Span){bound ? -1 : at, last};
}

/* The statement that follows a line break inside braces. */
static Span statement_at(const Tokens *tokens, int at) {
    if (tokens->items[at].kind != TOKEN_NEWLINE || !tokens->items[at].depth) return (Span){-1, -1};
    int last = at;
    while (last + 1 < tokens->count && tokens->items[last + 1].kind != TOKEN_NEWLINE &&
           tokens->items[last + 1].kind != TOKEN_CLOSE)
        last = tokens->items[last + 1].partner;
    return (Span){last > at ? at + 1 : -1, last};
}

static const char *const operator_groups[][8] = {
    {"+", "-", "*", "/", "^", "%%", "%/%"},
    {"<", ">", "<=", ">=", "==", "!="},
    {"&", "|", "&&", "||"},
    {"min", "max", "sum", "prod", "mean", "length", "c"},
    {"break", "next"},
    {"nrow", "ncol", "length"},
    {"TRUE", "FALSE", "NA"},
};

static const char *const *group_of(const char *text) {
    for (int i = 0; i < COUNT_OF(operator_groups); i++)
        if (is_among(text, operator_groups[i])) return operator_groups[i];
    return NULL;
}

static Span operator_at(const Tokens *tokens, int at) {
    return (Span){group_of(tokens->items[at].text) ? at : -1, at};
}

static Span find(Mutation *mutation, const Source *source, Span (*at)(const Tokens *, int)) {
    int count = source->tokens.count - source->first;
    for (int try = 0; count > 0 && try < TRIES; try++) {
        Span span = at(&source->tokens, source->first + choose(mutation->choices, count));
        if (span.first >= 0) return span;
    }
    return (Span){-1, -1};
}

static const char *text_of(Mutation *mutation, const Source *source, Span span) {
    if (span.first < 0) return "1L";
    int start = source->tokens.items[span.first].start;
    return arena_format(mutation->arena, "%.*s", source->tokens.items[span.last].end - start,
                        source->text + start);
}

static const char *replaced(Mutation *mutation, Span span, const char *code) {
    const Source *source = &mutation->source;
    return arena_format(mutation->arena, "%.*s%s%s", source->tokens.items[span.first].start,
                        source->text, code, source->text + source->tokens.items[span.last].end);
}

/* ---- Making new code. */

/* The type code of the variable at this token, or NULL if the token does not show it. */
static const char *type_at(Arena *arena, const Tokens *tokens, int at) {
    static const char ranks[] = "svma";
    const char *name = tokens->items[at].text;
    if (tokens->items[at].kind != TOKEN_NAME) return NULL;
    if (strlen(name) > 2 && declared_type(name[0]) && strchr(ranks, name[1]) &&
        isdigit((unsigned char)name[2]))
        return arena_format(arena, "%c%d", name[0], (int)(strchr(ranks, name[1]) - ranks));
    if (token_is(tokens, at + 1, "in")) return "i0";
    if (!token_is(tokens, at + 1, "=") || !token_is(tokens, at + 3, "(")) return NULL;
    int rank = !token_is(tokens, at + 4, "1") && !token_is(tokens, at + 4, ")");
    if (token_is(tokens, at + 5, ",")) rank = 2;
    for (const char *letter = "lidcsr"; *letter; letter++)
        if (token_is(tokens, at + 2, declared_type(*letter)))
            return arena_format(arena, "%c%d", *letter, rank);
    return NULL;
}

/* Code for the place just before that token. NULL if it needs a variable that is not there. */
static const char *generated(Mutation *mutation, int place, const char *template) {
    const Policy *policy = &policies[choose(mutation->choices, policy_count)];
    Expander expander = expander_start(mutation->arena, mutation->choices, policy);
    expander.unbound = UNBOUND_IS_GLOBAL;
    expander.statements = 1;
    expander.names = 100 * (1 + choose(mutation->choices, 9));
    const Tokens *tokens = &mutation->source.tokens;
    expander.loop_depth = tokens->items[place].depth > 1;
    for (int i = 0; i < place; i++) {
        const char *type = type_at(mutation->arena, tokens, i);
        if (type)
            PUSH(mutation->arena, expander.scope,
                 (Phrase){type, tokens->items[i].text, true, true, 0});
    }
    const char *code = expand(&expander, template);
    return expander.globals.length ? NULL : code;
}

static const char *change_operand(Mutation *mutation) {
    static const char *const templates[] = {"$literal_d0", "$special", "$literal_i0", "$limit",
                                            "($n0)",       "($n0)",    "($n1)",       "($index)"};
    static const char *const wrappers[] = {"(%s + 1L)", "(%s - 1)", "(-%s)",  "as.integer(%s)",
                                           "(%s * 2L)", "c(%s)",    "abs(%s)"};
    Span span = find(mutation, &mutation->source, operand_at);
    if (span.first < 0) return NULL;
    const char *type = type_at(mutation->arena, &mutation->source.tokens, span.first), *code;
    int way = choose(mutation->choices, 6);
    if (way == 0)
        code = text_of(mutation, &mutation->source, find(mutation, &mutation->source, operand_at));
    else if (way == 1)
        code =
            arena_format(mutation->arena, wrappers[choose(mutation->choices, COUNT_OF(wrappers))],
                         text_of(mutation, &mutation->source, span));
    else if (way > 2 && type && span.first == span.last)
        code = generated(mutation, span.first, arena_format(mutation->arena, "($%s)", type));
    else
        code = generated(mutation, span.first,
                         templates[choose(mutation->choices, COUNT_OF(templates))]);
    return code ? replaced(mutation, span, code) : NULL;
}

static const char *change_operator(Mutation *mutation) {
    Span span = find(mutation, &mutation->source, operator_at);
    if (span.first < 0) return NULL;
    const char *const *group = group_of(mutation->source.tokens.items[span.first].text);
    int count = 0;
    while (group[count]) count++;
    return replaced(mutation, span, group[choose(mutation->choices, count)]);
}

static const char *change_statement(Mutation *mutation) {
    Span span = find(mutation, &mutation->source, statement_at);
    if (span.first < 0) return NULL;
    Arena *arena = mutation->arena;
    const char *old = text_of(mutation, &mutation->source, span), *before = NULL, *after = "";
    int way = choose(mutation->choices, 8);
    if (way == 0) return replaced(mutation, span, "");
    if (way <= 2) {
        const Source *from = way == 1 ? &mutation->source : &mutation->donor;
        before = text_of(mutation, from, find(mutation, from, statement_at));
    } else if (way <= 4) {
        const char *condition =
            generated(mutation, span.first, way == 3 ? "if ($condition)" : "for (#i in $trips)");
        before = condition ? arena_format(arena, "%s {", condition) : NULL;
        after = "\n}";
    } else {
        before = generated(mutation, span.first, "$statement");
    }
    return before ? replaced(mutation, span, arena_format(arena, "%s\n%s%s", before, old, after))
                  : NULL;
}

static const char *change_declaration(Mutation *mutation) {
    const Source *source = &mutation->source;
    int at = choose(mutation->choices, source->first);
    while (at < source->first && !token_is(&source->tokens, at - 1, "=")) at++;
    if (at >= source->first || !token_is_called(&source->tokens, at)) return NULL;
    return replaced(mutation, (Span){at, at}, declared_type("lid"[choose(mutation->choices, 3)]));
}

const char *mutate_source(Arena *arena, Choices *choices, const char *source, const char *donor) {
    static const char *(*const changes[])(Mutation *) = {
        change_operand,   change_operand,   change_operand,   change_operator,
        change_statement, change_statement, change_statement, change_declaration};
    Mutation mutation = {arena, choices, read_source(arena, source), read_source(arena, donor)};
    /* Now and then a fresh kernel, so that the queue is not tied to what its seeds contain. */
    for (int try = chance(choices, 10) ? TRIES : 0; try < TRIES; try++) {
        const char *changed = changes[choose(choices, COUNT_OF(changes))](&mutation);
        if (changed)
            return chance(choices, 30) ? mutate_source(arena, choices, changed, donor) : changed;
    }
    const Policy *policy = &policies[choose(choices, policy_count)];
    return generate_kernel(arena, choices, policy, ANY_SIZE).definitions;
}
