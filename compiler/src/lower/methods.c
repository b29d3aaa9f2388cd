/* S3 methods that only the user's code can see. R evaluates a delegated call below the base
 * namespace, from where it finds the global and the registered methods. Those that are defined
 * beside the function, or in it, have to be bound there first. */
#include "lower/lower.h"

#include <string.h>

typedef struct DottedNames {
    HostObject environment;
    const char *const *names;
} DottedNames;

static const char *const *dotted_names(Lowering *L, HostObject environment) {
    for (int i = 0; i < L->dotted_names.count; i++)
        if (L->dotted_names.items[i]->environment == environment)
            return L->dotted_names.items[i]->names;
    Host *host = L->unit->host;
    DottedNames found = {environment, host->list_private_dotted(host, environment)};
    PUSH(L->arena, L->dotted_names, arena_copy(L->arena, &found, sizeof found));
    return found.names;
}

static bool is_method_of(const char *name, const char *generic) {
    size_t length = strlen(generic);
    return !strncmp(name, generic, length) && name[length] == '.';
}

static bool may_be_dispatched(const char *name, const Builtin *row) {
    static const char *const GROUPS[] = {"Ops", "Math", "Summary", "Complex", "matrixOps"};
    if (is_method_of(name, row->name)) return true;
    if (!strcmp(row->name, "as.numeric")) return is_method_of(name, "as.double");
    bool may_be_in_group =
        !row->package && !(row->flags & (BUILTIN_PRINTS | BUILTIN_NEVER_RETURNS));
    for (int i = 0; i < COUNT_OF(GROUPS) && may_be_in_group; i++)
        if (is_method_of(name, GROUPS[i])) return true;
    return false;
}

typedef struct Methods {
    Names names;
    LIST_OF(const Value *) values;
} Methods;

static void add_method(Lowering *L, Methods *methods, const char *name, const Value *value) {
    if (name_index(&methods->names, name) >= 0) return;
    PUSH(L->arena, methods->names, name);
    PUSH(L->arena, methods->values, value);
}

static Methods methods_in_sight(Lowering *L, const Builtin *row) {
    Methods methods = {0};
    for (const Frame *frame = L->frame; frame; frame = frame->function->frame)
        for (int i = 0; i < frame->names->count; i++) {
            const char *name = frame->names->items[i];
            if (!may_be_dispatched(name, row)) continue;
            const Value *value = L->state.items[variable_in(L, frame, name)]->value;
            if (value && value->callable) add_method(L, &methods, name, value);
        }
    Host *host = L->unit->host;
    HostObject environment = outer_environment(L->frame);
    for (const char *const *name = dotted_names(L, environment); *name; name++) {
        if (!may_be_dispatched(*name, row)) continue;
        Binding binding = host->find_function(host, environment, *name);
        if (binding.function)
            add_method(L, &methods, *name, any_value(L, host_object(L, binding.function)));
    }
    return methods;
}

bool may_have_methods(int count, const Value **operands) {
    for (int i = 0; i < count; i++)
        if (operands[i]->kind == SHAPE_ANY) return true;
    return false;
}

/* evaluate(), for code that calls the row's function. */
Node *evaluate_generic(Lowering *L, const Builtin *row, const char *r_code, unsigned flags,
                       int count, const Value **operands) {
    bool dispatches =
        !L->frame->function->prelude && !L->unit->diagnosis && may_have_methods(count, operands);
    Methods methods = dispatches ? methods_in_sight(L, row) : (Methods){0};
    if (!methods.names.count) return evaluate(L, r_code, flags, count, operands);
    Text code = {.arena = L->arena};
    for (int i = 0; i < methods.names.count; i++)
        text_format(&code, "%s <- .; ", quoted_for_r(L->arena, methods.names.items[i]));
    for (int i = 0; i < count; i++) PUSH(L->arena, methods.values, operands[i]);
    return evaluate(L, SAY(L, "{%s%s}", code.chars, r_code), flags, methods.values.count,
                    methods.values.items);
}
