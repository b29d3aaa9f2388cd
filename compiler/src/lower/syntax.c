/* Questions about code that need no types. */
#include "lower/lower.h"

#include <string.h>

enum { FEW_NAMES = 32 }; /* a power of two */

bool is_symbol(const Ast *code, const char *name) {
    return code && code->kind == AST_SYMBOL && !strcmp(code->text, name);
}

bool is_call_of(const Ast *code, const char *name) {
    return code->kind == AST_CALL && is_symbol(code->callee, name);
}

bool is_among_words(const char *name, const char *names) {
    size_t length = strlen(name);
    for (const char *at = strstr(names, name); at && length; at = strstr(at + 1, name))
        if (at > names && at[-1] == ' ' && at[length] == ' ') return true;
    return false;
}

/* The name's entry, or the empty one where it belongs. */
static int *table_entry(const Names *names, const char *name) {
    unsigned hash = 0, mask = (unsigned)names->table_size - 1;
    for (const char *at = name; *at; at++) hash = (hash + (unsigned char)*at) * 0x9e3779b1U;
    unsigned place = (hash ^ hash >> 16) & mask;
    while (names->table[place] && strcmp(names->items[names->table[place] - 1], name) != 0)
        place = (place + 1) & mask;
    return &names->table[place];
}

static void index_names(Arena *arena, Names *names) {
    if (2 * names->count > names->table_size) {
        if (!names->table_size) names->table_size = FEW_NAMES;
        while (names->table_size < 4 * names->count) names->table_size *= 2;
        names->table = NEW_ARRAY(arena, int, names->table_size);
        names->indexed = 0;
    }
    for (; names->indexed < names->count; names->indexed++) {
        int *entry = table_entry(names, names->items[names->indexed]);
        if (!*entry) *entry = names->indexed + 1;
    }
}

int name_index(const Names *names, const char *name) {
    int entry = names->indexed ? *table_entry(names, name) : 0;
    if (entry) return entry - 1;
    for (int i = names->indexed; i < names->count; i++)
        if (names->items[i][0] == name[0] && !strcmp(names->items[i], name)) return i;
    return -1;
}

void add_name(Arena *arena, Names *names, const char *name) {
    if (name_index(names, name) >= 0) return;
    PUSH(arena, *names, name);
    if (names->count > FEW_NAMES) index_names(arena, names);
}

void collect_symbols(Arena *arena, const Ast *code, Names *names) {
    if (code->kind == AST_SYMBOL) add_name(arena, names, code->text);
    if (code->kind != AST_CALL && code->kind != AST_FUNCTION) return;
    if (is_call_of(code, "::")) return;
    collect_symbols(arena, code->kind == AST_CALL ? code->callee : code->body, names);
    int count = is_call_of(code, "$") && code->count ? 1 : code->count;
    for (int i = 0; i < count; i++) collect_symbols(arena, code->arguments[i].value, names);
}

const char *assigned_name(const Ast *assignment) {
    const Ast *target = assignment;
    while (target->kind == AST_CALL && target->count) target = target->arguments[0].value;
    return target->kind == AST_SYMBOL || target->kind == AST_STRING ? target->text : NULL;
}

static void add_target(Arena *arena, const Ast *assignment, Names *names) {
    const char *name = assigned_name(assignment);
    if (name) add_name(arena, names, name);
}

void collect_assigned(Arena *arena, const Ast *code, Names *names) {
    if (code->kind != AST_CALL) return;
    if (is_call_of(code, "<-") || is_call_of(code, "=") || is_call_of(code, "for"))
        add_target(arena, code, names);
    collect_assigned(arena, code->callee, names);
    for (int i = 0; i < code->count; i++) collect_assigned(arena, code->arguments[i].value, names);
}

void collect_super_assigned(Arena *arena, const Ast *code, Names *names) {
    if (code->kind != AST_CALL && code->kind != AST_FUNCTION) return;
    if (is_call_of(code, "<<-")) add_target(arena, code, names);
    collect_super_assigned(arena, code->kind == AST_CALL ? code->callee : code->body, names);
    for (int i = 0; i < code->count; i++)
        collect_super_assigned(arena, code->arguments[i].value, names);
}

static bool has_call_of(const Ast *code, const char *name, bool within_loops) {
    if (code->kind != AST_CALL) return false;
    if (is_call_of(code, name)) return true;
    bool loops = is_call_of(code, "for") || is_call_of(code, "while") || is_call_of(code, "repeat");
    for (int i = 0; i < code->count && (within_loops || !loops); i++)
        if (has_call_of(code->arguments[i].value, name, within_loops)) return true;
    return false;
}

bool has_jump(const Ast *code, bool counting_return) {
    return has_call_of(code, "break", false) || has_call_of(code, "next", false) ||
           (counting_return && has_call_of(code, "return", true));
}
