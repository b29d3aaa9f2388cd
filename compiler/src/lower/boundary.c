/* The boundary: code that R evaluates as it stands, in an environment that holds the variables it
 * mentions. Nothing is assumed of it and nothing moves across it. */
#include "diagnose/marks.h"
#include "lower/lower.h"

#include <string.h>

static const char AUTO[] = "Rewrite it with supported functions, or compile with "
                           "fallback = \"auto\" to have R evaluate just this call.";

/* These see or change the frame itself, which compiled code does not have. */
static bool needs_real_frame(const char *name) {
    static const char *const NAMES[] = {
        "assign",          "browser",      "delayedAssign", "dynGet",
        "environment",     "eval",         "eval.parent",   "evalq",
        "exists",          "get",          "get0",          "ls",
        "match.call",      "mget",         "nargs",         "NextMethod",
        "on.exit",         "parent.frame", "remove",        "rm",
        "standardGeneric", "substitute",   "sys.call",      "sys.frame",
        "sys.function",    "UseMethod",    "...",           "Recall",
        "missing"};
    for (int i = 0; i < COUNT_OF(NAMES); i++)
        if (!strcmp(NAMES[i], name)) return true;
    return false;
}

static void check_detachable(Lowering *L, const Ast *code, const Names *mentioned) {
    const char *obstacle = has_jump(code, true) ? "return(), break or next" : NULL;
    Names outer = {0};
    collect_super_assigned(L->arena, code, &outer);
    for (int i = 0; i < outer.count; i++)
        if (visible_variable(L, L->frame, outer.items[i]) >= 0)
            obstacle = "`<<-` to a local variable";
    for (int i = 0; i < mentioned->count; i++) {
        const char *name = mentioned->items[i];
        bool is_local = name[0] != '.' && visible_variable(L, L->frame, name) >= 0;
        if (needs_real_frame(name) && !is_local) obstacle = SAY(L, "`%s`", name);
    }
    if (obstacle)
        reject(L, "frame",
               SAY(L, "%s needs the function's own frame, which compiled code does not have",
                   obstacle),
               "Move that part into an ordinary R function that calls the compiled one.");
}

/* Gives list(value, environment, visible). */
static Node *evaluate_with_variables(Lowering *L, const Ast *code, unsigned flags) {
    Names mentioned = {0}, names = {0};
    LIST_OF(const Value *) values = {0};
    collect_symbols(L->arena, code, &mentioned);
    check_detachable(L, code, &mentioned);
    for (int i = 0; i < mentioned.count; i++) {
        int variable = visible_variable(L, L->frame, mentioned.items[i]);
        const Slot *slot = variable >= 0 ? L->state.items[variable] : NULL;
        if (!slot || (!slot->value && !slot->promise)) continue;
        const Value *value = force(L, variable);
        if (value->callable && value->callable->code == code) continue;
        PUSH(L->arena, names, mentioned.items[i]);
        PUSH(L->arena, values, any_value(L, box(L, value)));
    }
    Node *variables = box(L, record(L, names.count, names.items, values.items));
    return CALL(L->b, "tq_ref *tq_evaluate_in(tq_call *, tq_ref *, tq_ref *, tq_ref *, tq_int)",
                ORDERED, host_object(L, code->source), host_object(L, outer_environment(L->frame)),
                variables, int_const(L->b, effect_from(L, flags)));
}

static Node *item(Lowering *L, Node *list, int index) {
    return CALL(L->b, "tq_ref *tq_item_of(tq_call *, tq_ref *, tq_int)", STABLE, list,
                int_const(L->b, index));
}

static void read_back_assignments(Lowering *L, const Ast *code, const Value *environment) {
    Names assigned = {0};
    collect_assigned(L->arena, code, &assigned);
    for (int i = 0; i < assigned.count; i++) {
        const Value *name = string_value(L, assigned.items[i]);
        const Value *exists =
            evaluate_as(L, "l0", "exists(., ., inherits = FALSE)", VALUES(name, environment));
        const Value *value =
            evaluate_as(L, "any", "get0(., ., inherits = FALSE)", VALUES(name, environment));
        put_slot(L, variable_in(L, L->frame, assigned.items[i]),
                 (Slot){value, equals_int(L->b, exists->data, 1), .replaced = true});
    }
}

const Value *evaluate_code(Lowering *L, const Ast *code, unsigned flags, const char *returns) {
    if (L->unit->diagnosis) return unknown_call(L, code);
    Node *outcome = evaluate_with_variables(L, code, flags);
    read_back_assignments(L, code, any_value(L, item(L, outcome, 1)));
    Value *value = edit(L, unbox_result(L, item(L, outcome, 0), returns, NULL));
    Node *visible = CALL(L->b, "tq_int tq_first_int(tq_ref *)", STABLE, item(L, outcome, 2));
    value->invisible = equals_int(L->b, visible, 0);
    return value;
}

const Value *boundary(Lowering *L, const Ast *code, const char *name) {
    if (L->unit->diagnosis && !L->frame->function->prelude && code == L->statement)
        return unknown_call(L, code);
    if (needs_real_frame(name)) {
        Names alone = {.items = &name, .count = 1};
        check_detachable(L, code, &alone);
    }
    if (!L->unit->options.allow_boundary || L->frame->function->prelude)
        reject(L, "unknown_call", SAY(L, "tccq cannot compile a call of `%s`", name), AUTO);
    remark(L->unit, L->b->where, "boundary", false, SAY(L, "R evaluates this call of `%s`", name));
    return evaluate_code(L, code, BUILTIN_UNREPEATABLE, NULL);
}

Node *box_function(Lowering *L, const Callable *callable) {
    if (callable->builtin) {
        const Builtin *row = callable->builtin;
        const char *code = SAY(L, "%s::`%s`", row->package ? row->package : "base", row->name);
        return CALL(L->b, "tq_ref *tq_constant(tq_call *, tq_int)", STABLE,
                    int_const(L->b, source_number(L->unit, code)));
    }
    if (L->guessing) return null_ref(L->b);
    if (!L->unit->options.allow_boundary && !L->pure_callbacks)
        reject(L, "closure", "a function is handed to R here, where it would not be compiled",
               AUTO);
    if (callable->object) return host_object(L, callable->object);
    enum { DEEPEST = 600 };
    if (!callable->code || callable->prelude || L->b->resumed || L->depth > DEEPEST)
        reject(L, "closure", "this function cannot be handed to R",
               "Define it outside the compiled function.");
    Frame *current = L->frame;
    L->frame = callable->frame;
    L->depth += DEEPEST / 8;
    Node *outcome = evaluate_with_variables(L, callable->code, 0);
    L->depth -= DEEPEST / 8;
    L->frame = current;
    return item(L, outcome, 0);
}

/* Whether R could evaluate the code again with no effect: it calls only pure builtins, and all its
 * variables have their values. */
bool is_plain_code(Lowering *L, const Ast *code) {
    const unsigned impure = BUILTIN_PRINTS | BUILTIN_DRAWS | BUILTIN_UNREPEATABLE;
    Host *host = L->unit->host;
    Names mentioned = {0}, assigned = {0};
    collect_symbols(L->arena, code, &mentioned);
    collect_assigned(L->arena, code, &assigned);
    collect_super_assigned(L->arena, code, &assigned);
    if (assigned.count || has_jump(code, true) || L->frame->function->prelude || L->speculating)
        return false;
    for (int i = 0; i < mentioned.count; i++) {
        const char *name = mentioned.items[i];
        int variable = visible_variable(L, L->frame, name);
        const Slot *slot = variable >= 0 ? L->state.items[variable] : NULL;
        if (needs_real_frame(name) || (slot && (!is_true(slot->present) || slot->ambiguous)))
            return false;
        if (slot && holds_function(shape_of(L, slot->value))) return false;
        Binding binding = host->find_function(host, outer_environment(L->frame), name);
        if (slot || binding.kind == BINDING_NONE) continue;
        const Builtin *row = function_from(L, binding, name)->callable->builtin;
        if (!row || row->flags & impure) return false;
    }
    return true;
}
