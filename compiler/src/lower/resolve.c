/* From a name in call position to the function that R would find. */
#include "lower/lower.h"

#include <string.h>

enum { BUCKETS = 128 };

typedef struct Resolved {
    HostObject environment;
    bool prelude;
    const char *name;
    const Value *function;
    struct Resolved *next;
} Resolved;

static const Core *find_core(const char *name) {
    static const Core *const TABLES[] = {
        core_control,    core_assignment, core_arithmetic, core_subset,      core_subassign,
        core_logic,      core_loops,      core_sequences,  core_inspect,     core_combine,
        core_coerce,     core_math,       core_calls,      core_declare,     core_foreign,
        core_intrinsics, core_catching,   core_frames,     core_environments};
    for (int i = 0; i < COUNT_OF(TABLES); i++)
        for (const Core *core = TABLES[i]; core->name; core++)
            if (core->name[0] == name[0] && !strcmp(core->name, name)) return core;
    return NULL;
}

/* A Callable with nothing in it stands for one that differs from path to path. */
const Value *function_value(Lowering *L, Callable callable) {
    Value *value = any_value(L, NULL);
    value->kind = SHAPE_FUNCTION;
    value->length = int_const(L->b, 1);
    value->callable = arena_copy(L->arena, &callable, sizeof callable);
    return value;
}

static const Value *library_function(Lowering *L, const char *package, const char *name,
                                     HostObject object) {
    Host *host = L->unit->host;
    Callable callable = {name, package, .builtin = builtin_find(package, name)};
    if (!callable.builtin) {
        callable.object = object;
    } else if (callable.builtin->kind == BUILTIN_CORE) {
        callable.core = find_core(name);
    } else if (callable.builtin->kind == BUILTIN_PRELUDE) {
        callable.code = host->find_prelude(host, name);
        callable.prelude = true;
    }
    return function_value(L, callable);
}

const Value *function_from(Lowering *L, Binding binding, const char *name) {
    if (binding.kind == BINDING_LIBRARY)
        return library_function(L, binding.package, binding.name, binding.function);
    if (binding.kind != BINDING_CLOSURE) return NULL;
    return function_value(L,
                          (Callable){name, .code = binding.code, .environment = binding.environment,
                                     .object = binding.function});
}

static const Value *look_up_in_prelude(Lowering *L, const char *name) {
    static const char *const PACKAGES[] = {"base", "stats", "utils"};
    if (!strcmp(name, ".r_version")) {
        L->unit->module->asked_r_version = true;
        return scalar(L, TQ_INTEGER, int_const(L->b, L->unit->host->r_version));
    }
    for (int i = 0; i < COUNT_OF(PACKAGES); i++)
        if (builtin_find(PACKAGES[i], name)) return library_function(L, PACKAGES[i], name, NULL);
    Callable callable = {name, .core = find_core(name)};
    if (!callable.core) callable.code = L->unit->host->find_prelude(L->unit->host, name);
    callable.prelude = callable.code;
    return callable.core || callable.code ? function_value(L, callable) : NULL;
}

static const Value *resolve(Lowering *L, HostObject environment, bool prelude, const char *name) {
    unsigned hash = 0;
    for (const char *at = name; *at; at++) hash = hash * 31 + (unsigned char)*at;
    if (!L->resolved) L->resolved = NEW_ARRAY(L->arena, Resolved *, BUCKETS);
    Resolved **bucket = &L->resolved[hash % BUCKETS];
    for (const Resolved *known = *bucket; known; known = known->next)
        if (known->environment == environment && known->prelude == prelude &&
            !strcmp(known->name, name))
            return known->function;
    Host *host = L->unit->host;
    const Value *function =
        prelude ? look_up_in_prelude(L, name)
                : function_from(L, host->find_function(host, environment, name), name);
    *bucket = arena_copy(L->arena, &(Resolved){environment, prelude, name, function, *bucket},
                         sizeof(Resolved));
    return function;
}

const Value *prelude_name(Lowering *L, const char *name) {
    return resolve(L, NULL, true, name);
}

static const Value *find_outside(Lowering *L, const char *name) {
    bool in_prelude = L->frame->function->prelude;
    for (const Frame *frame = L->frame; frame; frame = frame->function->frame)
        for (int i = 0; i < frame->externs.count; i++)
            if (!strcmp(extern_name(frame->externs.items[i]), name))
                return function_value(L, (Callable){name, .external = frame->externs.items[i]});
    if (in_prelude) return prelude_name(L, name);
    return resolve(L, outer_environment(L->frame), false, name);
}

/* An object of unknown type is taken for the function only when there is no other. */
static bool stands_for_function(Lowering *L, const Value *value, const char *name) {
    if (L->guessing || !find_outside(L, name)) return true;
    Builder *b = L->b;
    Node *type = CALL(b, "tq_int tq_type_of(tq_ref *)", STABLE, value->data);
    Join *join = open_branch(L, rare(b, less(b, type, int_const(b, 0))));
    const Value *answer = evaluate_as(L, "l0", "is.function(.)", VALUES(value));
    if (is_scalar(answer))
        bail_if(L, equals_int(b, answer->data, 1), "function",
                SAY(L, "`%s` turned out to be a function", name));
    otherwise(L, join, L->null);
    close_branch(L, join, L->null);
    return false;
}

const Value *function_named(Lowering *L, const char *name) {
    for (const Frame *frame = L->frame; frame; frame = frame->function->frame) {
        int variable = variable_in(L, frame, name);
        const Slot *slot = variable >= 0 ? L->state.items[variable] : NULL;
        if (!slot || (!slot->promise && !slot->value && !slot->ambiguous)) continue;
        if (!slot->promise && slot->value && slot->value->kind != SHAPE_FUNCTION &&
            slot->value->kind != SHAPE_ANY)
            continue;
        const Value *value = force(L, variable);
        if (value->kind == SHAPE_FUNCTION || is_unreachable(L->b)) return value;
        if (value->kind == SHAPE_ANY && stands_for_function(L, value, name)) return value;
    }
    return find_outside(L, name);
}

/* The variables that are, or may be, functions. */
static const Value *local_functions(Lowering *L) {
    Names locals = {0};
    for (const Frame *frame = L->frame; frame; frame = frame->function->frame)
        for (int i = 0; i < frame->names->count; i++) {
            const Slot *slot = L->state.items[variable_in(L, frame, frame->names->items[i])];
            const Value *value = slot->value;
            if (value ? value->callable || value->kind == SHAPE_ANY
                      : slot->promise || slot->ambiguous)
                PUSH(L->arena, locals, frame->names->items[i]);
        }
    return any_value(L, boxed_names(L, locals.count, locals.items));
}

/* The builtins that work on values alone, and have no effects but the `tolerated`. */
static const Value *harmless_builtins(Lowering *L, unsigned tolerated) {
    tolerated |= BUILTIN_TAKES_NULL | BUILTIN_TAKES_ANY | BUILTIN_WARNS_ITSELF;
    Names names = {0};
    for (const BuiltinFamily *const *family = builtin_families; *family; family++)
        for (const Builtin *row = (*family)->rows; row < (*family)->rows + (*family)->count; row++)
            if (row->forms && !(row->flags & ~tolerated) && !needs_real_frame(row->name) &&
                *family != &builtins_functionals &&
                !is_among_words(row->name, " do.call match.arg ...length "))
                PUSH(L->arena, names, row->name);
    return any_value(L, boxed_names(L, names.count, names.items));
}

/* R looks the name up. Without boundaries, what it finds must be a harmless builtin. */
static const Value *function_found_by_r(Lowering *L, const Value *name, unsigned tolerated) {
    bool takes_any = L->unit->options.allow_boundary;
    Node *found = evaluate(
        L,
        "(function(name, hidden, allowed, scope) if (!name %in% c(hidden, '')) {"
        "f <- get0(name, scope, 'function');"
        "is_of_r <- is.primitive(f) || is.function(f) && isNamespace(environment(f)) &&"
        "environmentName(environment(f)) %in% c('base', 'stats', 'utils');"
        "if (is.null(allowed) || is_of_r && name %in% allowed) f})(., ., ., .)",
        0,
        VALUES(name, local_functions(L), takes_any ? L->null : harmless_builtins(L, tolerated),
               any_value(L, host_object(L, outer_environment(L->frame)))));
    bail_if(L, equal(L->b, found, null_ref(L->b)), "function",
            "a function that was named at run time is not a builtin without effects");
    return takes_any ? any_value(L, found) : unbox_result(L, found, "anyfunction", NULL);
}

/* The function that one string names, as the user's code sees it. */
const Value *function_by_string(Lowering *L, const Value *name, unsigned tolerated) {
    Frame *current = L->frame;
    while (L->frame->function->prelude && L->frame->caller) L->frame = L->frame->caller;
    const Value *function =
        name->text ? function_named(L, name->text) : function_found_by_r(L, name, tolerated);
    L->frame = current;
    return function ? function : bail(L, "function", "a function was not found by its name");
}
