/* Template expansion. fuzz/grammar/README.md explains the notation.
 *
 * Kernels end because every loop template is bounded, and because nothing that a loop carries
 * can grow by a factor: see Expander.steady. */
#include "generate/expand.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { FAVOUR = 10, USUAL_FORMALS = 3, DEEPEST_BLOCK = 4, MOST_BRACES = 8, MOST_PENDING = 8 };

typedef struct Brace {
    int scope_count, loop_depth;
    bool may_break;
} Brace;

/* One template being expanded. */
typedef struct Instance {
    const char *at, *line;
    Text out;
    const char *bound[26];
    Phrase pending[MOST_PENDING]; /* variables that come into scope when the line ends */
    int pending_count;
    Brace braces[MOST_BRACES];
    int brace_count;
} Instance;

static const char *expand_symbol(Expander *expander, const char *name);

Expander expander_start(Arena *arena, Choices *choices, const Policy *policy) {
    const Grammar *grammar = grammar_shared();
    return (Expander){
        .arena = arena,
        .choices = choices,
        .grammar = grammar,
        .policy = policy,
        .favoured = grammar_topics(grammar, policy->favours),
        .forbidden = policy->only ? ~grammar_topics(grammar, policy->only) : 0,
        .globals = {.arena = arena},
        .statements = 6,
    };
}

/* ---- Choosing. */

static int weight_here(const Expander *expander, const Rule *rule, int tallest) {
    const Grammar *grammar = expander->grammar;
    Topics excluded = expander->forbidden | (expander->may_break ? 0 : grammar->in_loop) |
                      (expander->loop_depth ? grammar->top_level : 0) |
                      (expander->steady ? grammar->grows : 0);
    if (rule->topics & excluded || rule->height > tallest) return 0;
    if (rule->loops && expander->loop_depth + rule->loops > expander->policy->loops) return 0;
    return rule->weight * (rule->topics & expander->favoured ? FAVOUR : 1);
}

static const Rule *pick_rule(Expander *expander, const Rules *rules, int tallest) {
    int total = 0;
    for (int i = 0; i < rules->count; i++)
        total += weight_here(expander, &rules->items[i], tallest);
    int ticket = choose(expander->choices, total);
    for (int i = 0; i < rules->count; i++)
        if ((ticket -= weight_here(expander, &rules->items[i], tallest)) < 0)
            return &rules->items[i];
    return NULL;
}

static bool can_grow(const char *type) {
    return type[0] == 's' || type[1] != '0';
}

static bool fits(const Expander *expander, const Phrase *phrase, Phrase wanted) {
    if (strcmp(phrase->symbol, wanted.symbol) != 0) return false;
    if ((wanted.variable && !phrase->variable) || (wanted.writable && !phrase->writable))
        return false;
    bool may_have_grown = phrase->loop_depth > 0 || !phrase->variable;
    return !(expander->steady && can_grow(wanted.symbol) && may_have_grown);
}

/* Recent phrases are the likeliest, so that values flow from one statement to the next. */
static const Phrase *pick_phrase(Expander *expander, Phrase wanted) {
    const Phrase *found = NULL;
    int formal_count = expander->unbound == UNBOUND_IS_FORMAL ? expander->formals.count : 0;
    for (int i = 0, seen = 0; i < formal_count + expander->scope.count; i++) {
        const Phrase *phrase = i < formal_count ? &expander->formals.items[i]
                                                : &expander->scope.items[i - formal_count];
        if (!fits(expander, phrase, wanted)) continue;
        seen++;
        if (choose(expander->choices, seen < 3 ? seen : 3) == 0) found = phrase;
    }
    return found;
}

/* A name shows its type: "dv3" is a double vector. The mutator relies on it. */
static const char *new_name(Expander *expander, const char *type) {
    int number = ++expander->names;
    if (is_type_code(type))
        return arena_format(expander->arena, "%c%c%d", type[0], "svma"[type[1] - '0'], number);
    return arena_format(expander->arena, "%.1s%d", *type ? type : "t", number);
}

static const char *add_unbound(Expander *expander, const char *type) {
    Phrase variable = {type, new_name(expander, type), true, true, 0};
    if (expander->unbound == UNBOUND_IS_FORMAL) {
        /* Named by position, as each new list of formals costs a run of R's byte compiler. */
        variable.text = arena_format(expander->arena, "x%d", expander->formals.count + 1);
        PUSH(expander->arena, expander->formals, variable);
    } else {
        const char *value = expand(expander, arena_format(expander->arena, "$literal_%s", type));
        text_format(&expander->globals, "%s <- %s\n", variable.text, value);
    }
    return variable.text;
}

static bool wants_new_formal(Expander *expander) {
    return expander->unbound == UNBOUND_IS_FORMAL && expander->formals.count < USUAL_FORMALS &&
           chance(expander->choices, expander->policy->depth ? 20 : 90);
}

static const char *pick_variable(Expander *expander, const char *type, bool writable) {
    const Phrase *phrase = pick_phrase(expander, (Phrase){type, NULL, true, writable, 0});
    const char *name =
        phrase && !wants_new_formal(expander) ? phrase->text : add_unbound(expander, type);
    if (writable) PUSH(expander->arena, expander->written, name);
    return name;
}

static const char *expand_phrase(Expander *expander, const Phrase *phrase) {
    if (!strchr(phrase->text, '$')) return phrase->text;
    /* Out of scope while its holes are filled, or f($d0) could nest without end. */
    const char *symbol = phrase->symbol;
    int at = (int)(phrase - expander->scope.items);
    expander->scope.items[at].symbol = "";
    const char *code = expand(expander, phrase->text);
    expander->scope.items[at].symbol = symbol;
    return code;
}

static const char *expand_leaf(Expander *expander, const char *type) {
    const Phrase *phrase = pick_phrase(expander, (Phrase){.symbol = type});
    bool literal = chance(expander->choices, type[1] == '0' ? 25 : 8);
    if (!literal && phrase && !wants_new_formal(expander)) return expand_phrase(expander, phrase);
    bool crowded = expander->formals.count >= USUAL_FORMALS + (type[1] == '0' ? 0 : 2);
    if (literal || crowded || expander->unbound == UNBOUND_IS_GLOBAL)
        return expand_symbol(expander, arena_format(expander->arena, "literal_%s", type));
    return add_unbound(expander, type);
}

static const char *expand_value(Expander *expander, const Symbol *symbol) {
    static const int branch_percent[] = {0, 40, 55, 70, 80};
    int room = expander->policy->depth - expander->depth;
    if (room <= 0 || !chance(expander->choices, branch_percent[room > 4 ? 4 : room]))
        return expand_leaf(expander, symbol->name);
    const Rule *rule = NULL;
    if (chance(expander->choices, expander->policy->builtin_percent))
        rule = pick_rule(expander, &symbol->forms, INT32_MAX);
    if (!rule) rule = pick_rule(expander, &symbol->rules, INT32_MAX);
    if (!rule) return expand_leaf(expander, symbol->name);
    expander->depth++;
    const char *code = expand(expander, rule->text);
    expander->depth--;
    return code;
}

/* ---- The symbols that the expander defines itself. */

static const char *expand_block(Expander *expander) {
    Text block = {.arena = expander->arena};
    do {
        bool simple = expander->statements-- <= 0 || expander->block_depth >= DEEPEST_BLOCK;
        text_format(&block, "%s%s", block.length ? "\n" : "",
                    expand_symbol(expander, simple ? "simple" : "statement"));
    } while (expander->statements > 0 && chance(expander->choices, expander->block_depth ? 35
                                                                   : expander->uses_all  ? 100
                                                                                         : 60));
    return text_chars(&block);
}

/* Every variable that the code defined or changed, so that no work goes unobserved. */
static const char *expand_changed(Expander *expander) {
    Text list = {.arena = expander->arena};
    for (int i = 0; i < expander->scope.count; i++)
        if (expander->scope.items[i].variable)
            text_format(&list, ", %s", expander->scope.items[i].text);
    for (int i = 0; i < expander->formals.count && expander->unbound == UNBOUND_IS_FORMAL; i++)
        for (int j = 0; j < expander->written.count; j++)
            if (expander->written.items[j] == expander->formals.items[i].text) {
                text_format(&list, ", %s", expander->written.items[j]);
                break;
            }
    if (!list.length) return expand_symbol(expander, "n1");
    const char *names = text_chars(&list) + 2;
    return strchr(names, ',') ? arena_format(expander->arena, "list(%s)", names) : names;
}

static const char *expand_form(Expander *expander) {
    const Rules *forms = &expander->grammar->forms;
    if (!forms->count) return expand_symbol(expander, "any");
    return expand(expander, forms->items[choose(expander->choices, forms->count)].text);
}

/* NULL when there is no such symbol. */
static const char *expand_symbol(Expander *expander, const char *name) {
    if (!strcmp(name, "block")) return expand_block(expander);
    if (!strcmp(name, "changed")) return expand_changed(expander);
    if (!strcmp(name, "form")) return expand_form(expander);
    const Symbol *symbol = grammar_symbol(expander->grammar, name);
    if (!symbol || !symbol->rules.count) return NULL;
    if (is_type_code(name)) return expand_value(expander, symbol);
    const Phrase *phrase = pick_phrase(expander, (Phrase){.symbol = name});
    if (phrase && !chance(expander->choices, 20)) return expand_phrase(expander, phrase);
    const Rule *rule = NULL;
    bool has_room = expander->depth < expander->policy->depth;
    if (has_room && symbol->forms.count &&
        chance(expander->choices, expander->policy->builtin_percent))
        rule = pick_rule(expander, &symbol->forms, INT32_MAX);
    int nested = rule != NULL;
    bool too_deep = expander->depth > expander->policy->depth;
    if (!rule) rule = pick_rule(expander, &symbol->rules, too_deep ? symbol->height : INT32_MAX);
    expander->depth += nested;
    const char *code = expand(expander, (rule ? rule : symbol->rules.items)->text);
    expander->depth -= nested;
    return code;
}

/* ---- Reading a template. */

static const char *read_name(Expander *expander, Instance *instance) {
    int length = (int)symbol_length(instance->at);
    instance->at += length;
    return arena_format(expander->arena, "%.*s", length, instance->at - length);
}

/* Whether the code has an operator outside all brackets. */
static bool is_compound(const char *code) {
    if (!strcmp(code, "!=")) return false;
    int depth = 0;
    for (bool quoted = false; *code; code++) {
        if (*code == '"') quoted = !quoted;
        if (quoted) continue;
        depth += (strchr("([{", *code) != NULL) - (strchr(")]}", *code) != NULL);
        if (depth == 0 && strchr(" -!^:", *code)) return true;
    }
    return false;
}

/* Whether any expression can stand here without parentheses. */
static bool is_delimited(const Instance *instance) {
    static const char *const openers[] = {"(", "[", ", ", "\n", " = ", "<- ", " in "};
    if (*instance->at && !strchr("),]\n", *instance->at)) return false;
    const Text *out = &instance->out;
    for (int i = 0; i < COUNT_OF(openers); i++) {
        size_t length = strlen(openers[i]);
        if (out->length >= length && !strcmp(out->chars + out->length - length, openers[i]))
            return true;
    }
    return out->length == 0;
}

static void fill_hole(Expander *expander, Instance *instance) {
    bool was_steady = expander->steady;
    if (*instance->at == '!') {
        instance->at++;
        expander->steady |= expander->loop_depth > 0;
    }
    const char *name = read_name(expander, instance);
    const char *code = expand_symbol(expander, name);
    expander->steady = was_steady;
    if (!code)
        text_format(&instance->out, "$%s", name);
    else if (is_delimited(instance) || !is_compound(code))
        text_add(&instance->out, code);
    else
        text_format(&instance->out, "(%s)", code);
}

static const char *read_variable(Expander *expander, Instance *instance, char sigil) {
    const char **bound = &instance->bound[*instance->at++ - 'a'];
    char separator = *instance->at;
    bool typed = (separator == ':' || separator == '=') && islower((unsigned char)instance->at[1]);
    const char *type = "";
    if (typed) {
        instance->at++;
        type = read_name(expander, instance);
    }
    if (sigil == '#') {
        *bound = new_name(expander, type);
        if (typed)
            instance->pending[instance->pending_count++] =
                (Phrase){type, *bound, true, separator == ':', 0};
    } else if (typed && separator == '=') {
        *bound = expand(expander, arena_format(expander->arena, "$%s", type));
        if (is_compound(*bound)) *bound = arena_format(expander->arena, "(%s)", *bound);
    } else if (typed) {
        *bound = pick_variable(expander, type, sigil == '?');
    }
    return *bound;
}

/* A line such as "~d0 @x[@i]" writes nothing, and offers its text for that symbol. */
static void offer_phrase(Expander *expander, Instance *instance) {
    Phrase phrase = {.symbol = read_name(expander, instance), .loop_depth = expander->loop_depth};
    Text text = {.arena = expander->arena};
    for (instance->at++; *instance->at && *instance->at != '\n';) {
        char next = *instance->at++;
        text_add(&text, next == '@' ? read_variable(expander, instance, next) : (char[]){next, 0});
    }
    phrase.text = text_chars(&text);
    phrase.variable = symbol_length(phrase.text) == text.length && is_type_code(phrase.symbol);
    phrase.writable = phrase.variable;
    PUSH(expander->arena, expander->scope, phrase);
}

static void end_line(Expander *expander, Instance *instance) {
    for (int i = 0; i < instance->pending_count; i++) {
        instance->pending[i].loop_depth = expander->loop_depth;
        PUSH(expander->arena, expander->scope, instance->pending[i]);
    }
    instance->pending_count = 0;
    instance->line = instance->at;
}

static void open_brace(Expander *expander, Instance *instance) {
    instance->braces[instance->brace_count++] =
        (Brace){expander->scope.count, expander->loop_depth, expander->may_break};
    expander->block_depth++;
    if (!opens_loop(instance->line) && !opens_function(instance->line)) return;
    expander->loop_depth++;
    expander->may_break = opens_loop(instance->line);
}

static void close_brace(Expander *expander, Instance *instance) {
    Brace brace = instance->braces[--instance->brace_count];
    expander->scope.count = brace.scope_count;
    expander->loop_depth = brace.loop_depth;
    expander->may_break = brace.may_break;
    expander->block_depth--;
}

const char *expand(Expander *expander, const char *template) {
    Instance instance = {.at = template, .line = template, .out = {.arena = expander->arena}};
    for (bool quoted = false; *instance.at;) {
        char next = *instance.at++;
        if (next == '"' || next == '\'') quoted = !quoted;
        if (quoted) {
            text_add(&instance.out, (char[]){next, 0});
        } else if (next == '$' && *instance.at != '$') {
            fill_hole(expander, &instance);
        } else if (strchr("@?#", next) && islower((unsigned char)*instance.at)) {
            text_add(&instance.out, read_variable(expander, &instance, next));
        } else if (next == '~' && instance.at - 1 == instance.line) {
            offer_phrase(expander, &instance);
        } else {
            if (next == '$') instance.at++;
            if (next == '{') open_brace(expander, &instance);
            if (next == '}') close_brace(expander, &instance);
            if (next == '\n') end_line(expander, &instance);
            text_add(&instance.out, (char[]){next, 0});
        }
    }
    end_line(expander, &instance);
    return text_chars(&instance.out);
}
