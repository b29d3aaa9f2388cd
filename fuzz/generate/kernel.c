/* Assembles a whole case around an expanded body: helpers, formals, declarations and inputs. */
#include "generate/kernel.h"

#include "generate/expand.h"
#include "generate/tokens.h"

#include <limits.h>
#include <string.h>
#include <sys/param.h>

enum { EXAMPLES = 3, SIZE_ATTEMPTS = 20, NODES_PER_STATEMENT = 25 };

const char *declared_type(char letter) {
    switch (letter) {
    case 'l': return "logical";
    case 'i': return "integer";
    case 'd': return "double";
    case 'c': return "complex";
    case 's': return "character";
    case 'r': return "raw";
    default: return NULL;
    }
}

const char *indented(Arena *arena, const char *code) {
    Text out = {.arena = arena};
    for (int depth = 0; *code;) {
        code += strspn(code, " \n");
        int length = (int)strcspn(code, "\n");
        if (!length) continue;
        depth -= code[0] == '}';
        text_format(&out, "%*s%.*s\n", 2 * depth, "", length, code);
        depth += code[length - 1] == '{';
        code += length;
    }
    return text_chars(&out);
}

typedef struct Extents {
    const char *declared, *actual;
} Extents;

/* Most sizes are tied, so that elements line up and kernels get past their first subscript. */
static Extents pick_extents(Choices *choices, int rank) {
    static const Extents by_rank[][8] = {
        {{"1", "1"},
         {"1", "1"},
         {"1", "1"},
         {"1", "1"},
         {"1", "1"},
         {"1", "1"},
         {"1", "1"},
         {"", "1"}},
        {{"n", "n"},
         {"n", "n"},
         {"n", "n"},
         {"n", "n"},
         {"NA", "n"},
         {"NA", "m"},
         {"m", "m"},
         {"4", "4"}},
        {{"n, m", "n, m"},
         {"n, m", "n, m"},
         {"n, m", "n, m"},
         {"n, n", "n, n"},
         {"n, n", "n, n"},
         {"m, n", "m, n"},
         {"NA, NA", "n, m"},
         {"n, 3", "n, 3"}},
    };
    if (rank > 2) return (Extents){"n, 2, m", "n, 2, m"};
    return by_rank[rank][choose(choices, COUNT_OF(by_rank[rank]))];
}

static const char *example_of(Expander *expander, const char *type, Extents extents, bool named) {
    Arena *arena = expander->arena;
    if (!is_type_code(type) || !declared_type(type[0]))
        return expand(expander, arena_format(arena, "$literal_%s", type));
    const char *fill = expand(expander, arena_format(arena, "$fill_%c", type[0]));
    const char *size = arena_format(arena, type[1] > '1' ? "prod(%s)" : "%s", extents.actual);
    const char *value = fill;
    for (const char *at; (at = strstr(value, "size"));)
        value =
            arena_format(arena, "%.*s%s%s", (int)(at - value), value, size, at + strlen("size"));
    if (type[1] == '1' && named)
        return arena_format(arena, "setNames(%s, rep_len(letters, %s))", value, extents.actual);
    if (type[1] <= '1') return value;
    const char *dimnames =
        named ? arena_format(arena, ", lapply(c(%s), rep_len, x = letters)", extents.actual) : "";
    return arena_format(arena, "array(%s, c(%s)%s)", value, extents.actual, dimnames);
}

/* The first example is large enough for most subscripts; the last may carry names. */
static const char *write_inputs(Expander *expander, const Extents *extents, bool with_names) {
    Choices *choices = expander->choices;
    Text out = {.arena = expander->arena};
    text_add(&out, "inputs <- function() list(\n");
    int longest = expander->policy->longest_input;
    for (int example = 0; example < EXAMPLES; example++) {
        int n =
            example == 0 ? longest - choose(choices, longest / 3) : 1 + choose(choices, longest);
        int m = example == 1 ? 1 + choose(choices, longest) : n;
        bool named = example == EXAMPLES - 1 && with_names;
        text_format(&out, "  (\\(n, m) list(");
        for (int i = 0; i < expander->formals.count; i++) {
            const Phrase *formal = &expander->formals.items[i];
            text_format(
                &out, "%s\n    %s = %s", i ? "," : "", formal->text,
                example_of(expander, formal->symbol, extents[i], named && chance(choices, 70)));
        }
        text_format(&out, "\n  ))(%dL, %dL)%s\n", n, m, example + 1 < EXAMPLES ? "," : "");
    }
    text_add(&out, ")\n");
    return text_chars(&out);
}

static const char *write_helpers(Expander *expander) {
    Topics functions = grammar_topics(expander->grammar, "functions");
    if (expander->forbidden & functions) return "";
    if (!chance(expander->choices, expander->favoured & functions ? 60 : 5)) return "";
    expander->unbound = UNBOUND_IS_GLOBAL;
    expander->statements = 1;
    const char *helper = expand(expander, "$helper");
    expander->unbound = UNBOUND_IS_FORMAL;
    return arena_format(expander->arena, "%s%s\n", text_chars(&expander->globals), helper);
}

/* A kernel that has no inputs yet. */
typedef struct Draft {
    Expander expander;
    const Extents *extents; /* by formal */
    const char *source;
} Draft;

static Draft draft_kernel(Arena *arena, Choices *choices, const Policy *policy, Size size) {
    Expander expander = expander_start(arena, choices, policy);
    const char *helpers = write_helpers(&expander);
    expander.statements = choose(choices, chance(choices, 5) ? 16 : 3);
    expander.statements += (int)(size.least / NODES_PER_STATEMENT);
    expander.uses_all = size.least >= NODES_PER_STATEMENT;
    const char *body = expand(&expander, policy->body);

    Extents *extents = NEW_ARRAY(arena, Extents, expander.formals.count);
    Text formals = {.arena = arena}, declarations = {.arena = arena};
    int undeclared_percent = chance(choices, 5) ? 70 : 0;
    for (int i = 0; i < expander.formals.count; i++) {
        const char *name = expander.formals.items[i].text, *type = expander.formals.items[i].symbol;
        text_format(&formals, "%s%s", i ? ", " : "", name);
        if (!is_type_code(type) || !declared_type(type[0])) continue;
        extents[i] = pick_extents(choices, type[1] - '0');
        if (chance(choices, undeclared_percent)) continue;
        text_format(&declarations, "%stype(%s = %s(%s))", declarations.length ? ", " : "declare(",
                    name, declared_type(type[0]), extents[i].declared);
    }
    const char *source = arena_format(arena, "%skernel <- function(%s) {\n%s%s\n%s\n}", helpers,
                                      text_chars(&formals), text_chars(&declarations),
                                      declarations.length ? ")" : "", body);
    return (Draft){expander, extents, source};
}

/* Some policies never give the wanted size, so the nearest of a few attempts will do. */
static Draft draft_of_size(Arena *arena, Choices *choices, const Policy *policy, Size size) {
    Draft nearest = {0};
    long least_miss = LONG_MAX;
    for (int attempt = 0; attempt < SIZE_ATTEMPTS && least_miss > 0; attempt++) {
        Draft draft = draft_kernel(arena, choices, policy, size);
        Tokens tokens = tokenise(arena, draft.source);
        long nodes = count_nodes(&tokens), miss = MAX(size.least - nodes, nodes - size.most);
        if (miss >= least_miss) continue;
        least_miss = miss;
        nearest = draft;
    }
    return nearest;
}

Generated generate_kernel(Arena *arena, Choices *choices, const Policy *policy, Size size) {
    Draft draft = draft_of_size(arena, choices, policy, size);
    /* Each pattern of names costs a compilation of its own, so most kernels go without. */
    bool favours_names = draft.expander.favoured & grammar_topics(draft.expander.grammar, "names");
    bool with_names = chance(choices, favours_names ? 100 : 6);
    return (Generated){indented(arena, draft.source),
                       write_inputs(&draft.expander, draft.extents, with_names), with_names};
}
