/* Recursion. A function that calls itself becomes a C function, once per set of argument shapes.
 * The variables it shares with enclosing frames travel in as further arguments and, if it may
 * assign them, back out as further results. Result shapes are found by lowering until they hold. */
#include "analyse/analyse.h"
#include "lower/lower.h"

#include <string.h>

enum { MOST_INSTANCES = 64, MOST_ROUNDS = 16 };

typedef LIST_OF(const Value *) Values;
typedef LIST_OF(int) Variables;

typedef struct Instance {
    const Callable *callee;
    int argument_count;
    const int *formals;
    Variables shared;
    const Shape **given, **returned; /* the result, then each shared variable; NULL until known */
    Function *function;
} Instance;

static void share_variables(Lowering *L, const Callable *callee, Variables *shared,
                            Variables *seen) {
    for (int i = 0; i < callee->choices.count; i++)
        share_variables(L, callee->choices.items[i], shared, seen);
    Names mentioned = {0};
    if (callee->frame) collect_symbols(L->arena, callee->code, &mentioned);
    for (int i = 0; i < mentioned.count; i++) {
        bool is_formal = false;
        for (int k = 0; k < callee->code->count; k++)
            is_formal |= !strcmp(callee->code->arguments[k].name, mentioned.items[i]);
        int variable = is_formal ? -1 : visible_variable(L, callee->frame, mentioned.items[i]);
        for (int k = 0; k < seen->count; k++)
            if (seen->items[k] == variable) variable = -1;
        if (variable < 0) continue;
        PUSH(L->arena, *seen, variable);
        const Slot *slot = L->state.items[variable];
        if (!slot->value && !slot->promise) continue;
        const Value *value = force(L, variable);
        PUSH(L->arena, *shared, variable);
        if (value->callable) share_variables(L, value->callable, shared, seen);
        for (int k = 0; k < value->field_count; k++)
            if (lazy_slot_of(value->fields[k]))
                PUSH(L->arena, *shared, lazy_slot_of(value->fields[k]));
    }
}

static bool may_assign(const Lowering *L, int variable) {
    return name_index(&L->super_assigned, variable_name(L, variable)) >= 0;
}

static Instance *find_instance(const Lowering *L, const Instance *wanted) {
    for (int i = 0; i < L->instances.count; i++) {
        Instance *known = L->instances.items[i];
        bool same = known->callee->code == wanted->callee->code &&
                    known->callee->frame == wanted->callee->frame &&
                    known->callee->environment == wanted->callee->environment &&
                    known->argument_count == wanted->argument_count &&
                    known->shared.count == wanted->shared.count;
        for (int k = 0; same && k < wanted->argument_count; k++)
            same = known->formals[k] == wanted->formals[k];
        for (int k = 0; same && k < wanted->argument_count + wanted->shared.count; k++)
            same = same_shape(known->given[k], wanted->given[k]);
        if (same) return known;
    }
    return NULL;
}

static const Value *receive(Lowering *L, Function *function, const Shape *shape) {
    Parts parts = {0};
    Value *value = conform(L, NULL, shape, &parts);
    for (int i = 0; i < parts.count; i++) {
        Type type = (*parts.items[i].node)->type;
        *parts.items[i].node = build(
            L->b, &(Node){.op = OP_PARAM, .type = type, .integer = function->parameters.count}, 0,
            NULL);
        PUSH(L->arena, function->parameters, type);
    }
    return value;
}

static NodeList nodes_of(Lowering *L, const Values *values, const Shape **shapes) {
    Parts parts = {0};
    NodeList nodes = {0};
    for (int i = 0; i < values->count; i++)
        if (shapes[i]) conform(L, values->items[i], shapes[i], &parts);
    for (int i = 0; i < parts.count; i++) PUSH(L->arena, nodes, *parts.items[i].node);
    return nodes;
}

/* Gives whether the results fit the shapes that the body's own calls assumed. */
static bool give_results(Lowering *L, Instance *instance, const Value *result) {
    Values results = {0};
    PUSH(L->arena, results, result);
    for (int i = 0; i < instance->shared.count; i++) {
        int variable = instance->shared.items[i];
        PUSH(L->arena, results, may_assign(L, variable) ? force(L, variable) : NULL);
    }
    bool stable = true;
    for (int i = 0; i < results.count; i++) {
        if (!results.items[i]) continue;
        const Shape *old = instance->returned[i], *shape = shape_of(L, results.items[i]);
        instance->returned[i] = old ? join_shapes(L, old, shape) : shape;
        if (!instance->returned[i] || (shape->kind == SHAPE_FUNCTION && !i))
            reject(L, "recursion", "a recursive function gives a function",
                   "Return data, and choose the function in the caller.");
        stable &= same_shape(old, instance->returned[i]);
    }
    NodeList nodes = nodes_of(L, &results, instance->returned);
    PUSH(L->arena, nodes, result->invisible ? result->invisible : bool_const(L->b, false));
    for (int i = 0; i < nodes.count; i++)
        PUSH(L->arena, instance->function->results, nodes.items[i]->type);
    build(L->b, &(Node){.op = OP_RETURN}, nodes.count, nodes.items);
    return stable;
}

static bool lower_instance(Lowering *L, Instance *instance, const Call *original) {
    Function *function = instance->function;
    function->parameters.count = function->results.count = 0;
    Builder *outer = L->b, inner = builder_for(L->unit, function);
    inner.where = outer->where;
    L->b = arena_copy(L->arena, &inner, sizeof inner);
    State before = snapshot(L);
    Speculation *was_speculating = L->speculating;
    Hush *was_hushed = L->hush;
    L->speculating = NULL;
    L->hush = NULL;
    Call call = *original;
    call.arguments = arena_copy(L->arena, call.arguments, sizeof(Argument) * (size_t)call.count);
    for (int i = 0; i < call.count; i++)
        OPERAND(&call, i) = receive(L, function, instance->given[i]);
    for (int i = 0; i < instance->shared.count; i++)
        assign(L, instance->shared.items[i], receive(L, function, instance->given[call.count + i]),
               false);
    call_with(L->b, callee_for(L->unit, "void tq_check_stack(tq_call *)", EFFECT_ORDERED), 0, NULL);
    const Value *result = inline_call(L, &call, instance->formals);
    bool stable = is_unreachable(L->b) || give_results(L, instance, result);
    forget(L->b, 0);
    L->speculating = was_speculating;
    L->hush = was_hushed;
    L->b = outer;
    restore(L, before);
    return stable;
}

static Instance *new_instance(Lowering *L, const Instance *wanted, const Call *call) {
    Instance *instance = arena_copy(L->arena, wanted, sizeof *wanted);
    instance->returned = NEW_ARRAY(L->arena, const Shape *, 1 + wanted->shared.count);
    instance->function = NEW(L->arena, Function);
    instance->function->name = wanted->callee->name;
    instance->function->id = L->unit->functions.count;
    PUSH(L->arena, L->instances, instance);
    PUSH(L->arena, L->unit->functions, instance->function);
    int instances = L->instances.count, functions = L->unit->functions.count;
    for (int round = 0; instances <= MOST_INSTANCES && round < MOST_ROUNDS; round++) {
        if (lower_instance(L, instance, call)) return instance;
        L->instances.count = instances;
        L->unit->functions.count = functions;
    }
    reject(L, "limit", "the types in this recursion do not settle",
           "Give each argument and the result one type, or use a loop.");
}

static const Value *take_results(Lowering *L, const Instance *instance, Node *invocation) {
    Value *result = NULL;
    Parts parts = {0};
    for (int i = 0; i <= instance->shared.count; i++) {
        if (!instance->returned[i]) continue;
        Value *value = conform(L, NULL, instance->returned[i], &parts);
        if (i) put_slot(L, instance->shared.items[i - 1], (Slot){value, .replaced = true});
        if (!i) result = value;
    }
    if (!result) return bail(L, "recursion", "a recursion that cannot end did");
    for (int i = 0; i < parts.count; i++) {
        Var *var = new_var(L->b, invocation, (*parts.items[i].node)->type, NULL);
        *parts.items[i].node = get(L->b, describe_var(var, &parts.items[i]));
    }
    result->invisible = get(L->b, new_var(L->b, invocation, TYPE_BOOL, NULL));
    return result;
}

const Value *call_recursive(Lowering *L, Call *call, const int *formals) {
    Instance wanted = {.callee = call->callee, .argument_count = call->count, .formals = formals};
    Variables seen = {0};
    Values given = {0};
    note_signal(L, false);
    for (int i = 0; i < call->count; i++) {
        const Value *value = OPERAND(call, i);
        if (!value) value = lower_early(L, L->frame, call->arguments[i].code);
        if (is_unreachable(L->b)) return L->null;
        if (!value)
            reject(L, "recursion", "an argument of a recursive call draws, prints or assigns",
                   "Compute it into a variable first, and pass that.");
        PUSH(L->arena, given, value);
        if (value->callable) share_variables(L, value->callable, &wanted.shared, &seen);
    }
    share_variables(L, call->callee, &wanted.shared, &seen);
    for (int i = 0; i < wanted.shared.count; i++)
        PUSH(L->arena, given, force(L, wanted.shared.items[i]));
    wanted.given = NEW_ARRAY(L->arena, const Shape *, given.count);
    for (int i = 0; i < given.count; i++) wanted.given[i] = shape_of(L, given.items[i]);
    if (is_unreachable(L->b)) return L->null;

    const Instance *instance = find_instance(L, &wanted);
    if (!instance) instance = new_instance(L, &wanted, call);
    NodeList nodes = nodes_of(L, &given, wanted.given);
    Node *invocation = build(L->b, &(Node){.op = OP_INVOKE, .function = instance->function},
                             nodes.count, nodes.items);
    return take_results(L, instance, invocation);
}
