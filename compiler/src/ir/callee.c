/* C functions are known by their prototypes, which say how each operand is passed. */
#include "ir/ir.h"

#include <string.h>

static Parameter read_type(Arena *arena, const char *from, const char *to) {
    static const struct {
        const char *word;
        Type type;
        tq_type element;
    } WORDS[] = {
        {"tq_ref", TYPE_REF, TQ_OBJECT},          {"tq_string", TYPE_STRING, TQ_STRING},
        {"tq_complex", TYPE_COMPLEX, TQ_COMPLEX}, {"long double", TYPE_EXTENDED, TQ_EXTENDED},
        {"double", TYPE_DOUBLE, TQ_DOUBLE},       {"unsigned char", TYPE_INT, TQ_RAW},
        {"char", TYPE_TEXT, TQ_STRING},           {"void", TYPE_VOID, TQ_RAW},
    };
    from += strspn(from, " ");
    while (to > from && to[-1] == ' ') to--;
    bool by_address = to[-1] == '&', pointer = to[-1] == '*';
    Parameter read = {arena_format(arena, "%.*s", (int)(to - from) - by_address, from),
                      by_address ? PASS_ADDRESS : PASS_VALUE, TYPE_INT, TQ_INTEGER};
    for (int i = COUNT_OF(WORDS) - 1; i >= 0; i--) {
        if (!strstr(read.c_type, WORDS[i].word)) continue;
        read.type = WORDS[i].type;
        read.element = WORDS[i].element;
    }
    if (pointer && read.type != TYPE_REF && read.type != TYPE_TEXT) {
        read.passing = strncmp(from, "const", strlen("const")) ? PASS_WRITABLE : PASS_ELEMENTS;
        read.type = TYPE_REF;
    }
    return read;
}

const Callee *callee_for(Unit *unit, const char *prototype, Effect effect) {
    for (int i = 0; i < unit->callees.count; i++) {
        const Callee *known = unit->callees.items[i];
        if (known->effect == effect && !strcmp(known->prototype, prototype)) return known;
    }
    Arena *arena = unit->arena;
    const char *open = strchr(prototype, '('), *name = open;
    while (name[-1] != ' ' && name[-1] != '*') name--;
    Parameter result = read_type(arena, prototype, name);
    Callee *callee = NEW(arena, Callee);
    *callee = (Callee){.prototype = prototype,
                       .name = arena_format(arena, "%.*s", (int)(open - name), name),
                       .c_result = result.c_type,
                       .result = result.type,
                       .effect = effect};
    for (const char *at = open + 1; *at && *at != ')';) {
        const char *end = at + strcspn(at, ",)");
        Parameter parameter = read_type(arena, at, end);
        if (strstr(parameter.c_type, "tq_call")) {
            callee->takes_call = true;
        } else if (!strcmp(parameter.c_type, "...")) {
            callee->variadic = true;
        } else if (parameter.type != TYPE_VOID) {
            PUSH(arena, callee->parameters, parameter);
        }
        at = end + (*end == ',');
    }
    PUSH(arena, unit->callees, callee);
    return callee;
}
