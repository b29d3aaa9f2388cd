/* Reads the rule files and the builtins' forms into one grammar. */
#include "generate/grammar.h"

#include "support/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const char grammar_text[]; /* the rule files, joined by the build */

enum { UNFINISHED = 1000, FORM_WEIGHT = 12 };

size_t symbol_length(const char *text) {
    return strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_");
}

bool is_type_code(const char *name) {
    return name[0] && strchr("lidcsro", name[0]) && name[1] >= '0' && name[1] <= '3' && !name[2];
}

bool opens_loop(const char *line) {
    return !strncmp(line, "for (", 5) || !strncmp(line, "while (", 7) ||
           !strncmp(line, "repeat ", 7);
}

bool opens_function(const char *line) {
    return memmem(line, strcspn(line, "\n"), "function(", 9) != NULL;
}

/* Symbols are kept sorted: gives where `name` is or belongs. */
static int symbol_position(const Grammar *grammar, const char *name) {
    int low = 0, high = grammar->symbols.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (strcmp(grammar->symbols.items[middle]->name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const Symbol *grammar_symbol(const Grammar *grammar, const char *name) {
    int at = symbol_position(grammar, name);
    if (at == grammar->symbols.count) return NULL;
    return strcmp(grammar->symbols.items[at]->name, name) ? NULL : grammar->symbols.items[at];
}

static Symbol *intern(Grammar *grammar, const char *name) {
    int at = symbol_position(grammar, name);
    if (!grammar_symbol(grammar, name)) {
        Symbol *symbol = NEW(&grammar->arena, Symbol);
        *symbol = (Symbol){.name = arena_format(&grammar->arena, "%s", name), .height = UNFINISHED};
        PUSH(&grammar->arena, grammar->symbols, symbol);
        for (int i = grammar->symbols.count - 1; i > at; i--)
            grammar->symbols.items[i] = grammar->symbols.items[i - 1];
        grammar->symbols.items[at] = symbol;
    }
    return grammar->symbols.items[at];
}

Topics grammar_topics(const Grammar *grammar, const char *words) {
    Topics topics = 0;
    while (*words) {
        size_t length = symbol_length(words);
        for (int i = 0; i < grammar->topics.count; i++) {
            const char *topic = grammar->topics.items[i];
            if (strlen(topic) == length && !strncmp(topic, words, length)) topics |= 1ULL << i;
        }
        words += length ? length : 1;
    }
    return topics;
}

static Topics add_topics(Grammar *grammar, const char *words) {
    char *rest = arena_format(&grammar->arena, "%s", words);
    for (const char *word; (word = strsep(&rest, "[] "));)
        if (*word && !grammar_topics(grammar, word)) PUSH(&grammar->arena, grammar->topics, word);
    return grammar_topics(grammar, words);
}

static int loop_nesting(const char *text) {
    int depth = 0, deepest = 0;
    unsigned loop_braces = 0;
    for (const char *line = text; *text; text++) {
        if (*text == '\n') line = text + 1;
        if (*text == '{') {
            loop_braces = loop_braces << 1 | (opens_loop(line) || opens_function(line));
            depth += (int)(loop_braces & 1);
            if (depth > deepest) deepest = depth;
        } else if (*text == '}') {
            depth -= (int)(loop_braces & 1);
            loop_braces >>= 1;
        }
    }
    return deepest;
}

/* ---- Rule files. */

/* What a capital letter before a rank stands for, with each type's share of the weight. */
static const struct {
    char variable, letter;
    int share;
    const char *topic;
} instances[] = {
    {'N', 'd', 12, ""},       {'N', 'i', 9, ""},        {'N', 'l', 3, ""},    {'U', 'd', 12, ""},
    {'U', 'i', 9, ""},        {'T', 'd', 12, ""},       {'T', 'i', 9, ""},    {'T', 'l', 4, ""},
    {'T', 's', 2, "strings"}, {'T', 'c', 1, "complex"}, {'T', 'r', 1, "raw"},
};

/* A copy with that type variable replaced, or NULL if it does not occur. */
static const char *instantiate(Arena *arena, const char *rule, char variable, char letter) {
    char *copy = arena_format(arena, "%s", rule);
    for (char *at = copy; *at; at++)
        if (*at == variable && at[1] >= '0' && at[1] <= '3' &&
            (at == copy || strchr("$:=!~_", at[-1])))
            *at = letter;
    return strcmp(copy, rule) ? copy : NULL;
}

static void add_rule(Grammar *grammar, const char *rule, Topics topics, int share) {
    const char *name = arena_format(&grammar->arena, "%.*s", (int)symbol_length(rule), rule);
    char *text;
    int weight = (int)strtol(rule + strlen(name), &text, 10);
    if (weight <= 0) {
        fprintf(stderr, "tccq-fuzz: this grammar rule has no weight: %s\n", rule);
        abort();
    }
    text += strspn(text, " \n");
    Symbol *symbol = intern(grammar, name);
    PUSH(&grammar->arena, symbol->rules,
         (Rule){text, weight * share, topics, loop_nesting(text), UNFINISHED, NULL});
}

static void add_instances(Grammar *grammar, const char *rule, Topics topics) {
    bool generic = false;
    for (int i = 0; i < COUNT_OF(instances); i++) {
        const char *instance =
            instantiate(&grammar->arena, rule, instances[i].variable, instances[i].letter);
        if (!instance) continue;
        generic = true;
        /* A rule that defines the generic type competes only within that type. */
        int share =
            memchr(rule, instances[i].variable, strcspn(rule, " ")) ? 24 : instances[i].share;
        add_rule(grammar, instance, topics | add_topics(grammar, instances[i].topic), share);
    }
    if (!generic) add_rule(grammar, rule, topics, 24);
}

static void read_rules(Grammar *grammar) {
    char *rest = arena_format(&grammar->arena, "%s\n", grammar_text);
    Topics topics = 0;
    Text rule = {.arena = &grammar->arena};
    for (const char *line; (line = strsep(&rest, "\n"));) {
        if (*line == ' ') {
            text_format(&rule, "\n%s", line + strspn(line, " "));
            continue;
        }
        if (rule.length) add_instances(grammar, text_chars(&rule), topics);
        rule = (Text){.arena = &grammar->arena};
        if (*line == '[')
            topics = add_topics(grammar, line);
        else if (*line != '#')
            text_add(&rule, line);
    }
}

/* ---- Builtins. */

static void add_typed_form(Grammar *grammar, const char *type, const char *call, Rule rule) {
    rule.text = call;
    if (!is_type_code(type) && !(type[0] == 'n' && strlen(type) == 2)) type = "any";
    Symbol *symbol = intern(grammar, type);
    PUSH(&grammar->arena, symbol->forms, rule);
}

/* A result such as "t*" depends on the first argument, so the form is added once per type. */
static void add_dependent_form(Grammar *grammar, const char *result, Rule rule) {
    const char *hole = strchr(rule.text, '$');
    char first[] = {hole[1], hole[2], 0};
    if (first[1] < '0' || first[1] > '2') {
        add_typed_form(grammar, "any", rule.text, rule);
        return;
    }
    const char *letters = first[0] == 'n' && result[0] == 't' ? "di" : (char[]){first[0], 0};
    for (; *letters; letters++) {
        char *call = arena_format(&grammar->arena, "%s", rule.text);
        call[hole + 1 - rule.text] = *letters;
        char type[] = {result[0], result[1], 0};
        if (type[0] == 't') type[0] = *letters;
        if (type[1] == '*') type[1] = first[1];
        add_typed_form(grammar, type, call, rule);
    }
}

static void add_form(Grammar *grammar, const Builtin *row, char *form) {
    char *equals = strstr(form, " = ");
    if (!equals) return;
    *equals = 0;
    char *result = form + strspn(form, " ");
    Topics topics = grammar->grows | add_topics(grammar, row->flags & BUILTIN_DRAWS ? "draws" : "");
    if (row->kind == BUILTIN_PRIMITIVE) topics &= ~grammar->grows;
    Rule rule = {equals + 3, FORM_WEIGHT, topics, 0, UNFINISHED, row};
    PUSH(&grammar->arena, grammar->forms, rule);
    if (row->flags & BUILTIN_NEVER_RETURNS) return;
    if (strlen(result) == 2 && (result[0] == 't' || result[1] == '*') && strchr(rule.text, '$')) {
        add_dependent_form(grammar, result, rule);
        return;
    }
    add_typed_form(grammar, result, rule.text, rule);
    if (*result++ != '{') return;
    for (char *field; (field = strsep(&result, ",}")) && strchr(field, ':');) {
        const char *name = strsep(&field, ":");
        add_typed_form(grammar, field, arena_format(&grammar->arena, "%s$$%s", rule.text, name),
                       rule);
    }
}

static void read_builtins(Grammar *grammar) {
    for (const BuiltinFamily *const *family = builtin_families; *family; family++)
        for (const Builtin *row = (*family)->rows; row < (*family)->rows + (*family)->count;
             row++) {
            if (!row->forms || row->flags & BUILTIN_UNREPEATABLE) continue;
            char *rest = arena_format(&grammar->arena, "%s", row->forms);
            for (char *form; (form = strsep(&rest, ";"));) add_form(grammar, row, form);
        }
}

/* ---- Heights, which let the generator finish any expansion. */

static int rule_height(const Grammar *grammar, const Rule *rule) {
    int height = 0;
    for (const char *at = rule->text; (at = strchr(at, '$'));) {
        at += at[1] == '!' ? 2 : 1;
        if (*at == '$') {
            at++;
            continue;
        }
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)symbol_length(at), at);
        const Symbol *symbol = grammar_symbol(grammar, name);
        /* A typed hole can always end in a variable or a literal. */
        int below = !symbol || is_type_code(name) ? 0 : symbol->height;
        if (below >= height) height = below + 1;
    }
    return height;
}

static void measure_heights(Grammar *grammar) {
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < grammar->symbols.count; i++) {
            Symbol *symbol = grammar->symbols.items[i];
            for (int j = 0; j < symbol->rules.count; j++) {
                Rule *rule = &symbol->rules.items[j];
                rule->height = rule_height(grammar, rule);
                if (rule->height >= symbol->height) continue;
                symbol->height = rule->height;
                changed = true;
            }
        }
    }
}

const Grammar *grammar_shared(void) {
    static Grammar grammar;
    if (grammar.symbols.count) return &grammar;
    grammar.in_loop = add_topics(&grammar, "in_loop");
    grammar.top_level = add_topics(&grammar, "top_level");
    grammar.grows = add_topics(&grammar, "grows");
    read_rules(&grammar);
    read_builtins(&grammar);
    measure_heights(&grammar);
    return &grammar;
}
