/* The boundary: code that R evaluates as it stands, in an environment that holds the variables it
 * mentions. Nothing is assumed of it and nothing moves across it. */
#include "diagnose/marks.h"
#include "lower/lower.h"

#include <string.h>

static const char AUTO[] = "Rewrite it with supported functions, or compile with "
                           "fallback = \"auto\" to have R evaluate just this call.";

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

static Node *box_variable(Lowering *L, int variable) {
    const Slot *slot = L->state.items[variable];
    if (slot->promise || slot->ambiguous || is_true(slot->present))
        return box(L, force(L, variable));
    Join *join = open_branch(L, slot->present);
    otherwise(L, join, any_value(L, box(L, slot->value)));
    Node *marker = CALL(L->b, "tq_ref *tq_constant(tq_call *, tq_int)", STABLE,
                        int_const(L->b, source_number(L->unit, "quote(unassigned)")));
    return box(L, close_branch(L, join, any_value(L, marker)));
}

static Node *box_dots(Lowering *L) {
    const Value *dots = read_variable(L, L->frame, "...");
    const Value **fields = NEW_ARRAY(L->arena, const Value *, dots->field_count);
    for (int i = 0; i < dots->field_count; i++) {
        int slot = lazy_slot_of(dots->fields[i]);
        fields[i] = any_value(L, box(L, slot ? force(L, slot) : dots->fields[i]));
    }
    return box(L, record(L, dots->field_count, dots->field_names, fields));
}

/* A function's formals hide the variables of the same name. */
static bool is_formal_of(const Ast *code, const char *name) {
    for (int i = 0; code->kind == AST_FUNCTION && i < code->count; i++)
        if (!strcmp(code->arguments[i].name, name)) return true;
    return false;
}

/* Gives list(value, environment, visible). Code that is known to be plain needs no check. */
static Node *evaluate_with_variables(Lowering *L, const Ast *code, unsigned flags, bool is_plain) {
    Names mentioned = {0}, names = {0}, own_names = {0};
    LIST_OF(const Value *) values = {0};
    collect_symbols(L->arena, code, &mentioned);
    if (!is_plain) check_detachable(L, code, &mentioned);
    bool has_dots = false;
    for (int i = 0; i < mentioned.count; i++) {
        const char *name = mentioned.items[i];
        int variable = is_formal_of(code, name) ? -1 : visible_variable(L, L->frame, name);
        const Slot *slot = variable >= 0 ? L->state.items[variable] : NULL;
        if (!slot || (!slot->value && !slot->promise)) continue;
        const Callable *held = slot->value ? slot->value->callable : NULL;
        if (held && held->code == code && held->frame == L->frame) {
            PUSH(L->arena, own_names, name);
            continue;
        }
        has_dots |= !strcmp(name, "...");
        if (!strcmp(name, "...")) continue;
        PUSH(L->arena, names, name);
        PUSH(L->arena, values, any_value(L, box_variable(L, variable)));
    }
    if (has_dots) PUSH(L->arena, names, "...");
    if (has_dots) PUSH(L->arena, values, any_value(L, box_dots(L)));
    Node *variables = box(L, record(L, names.count, names.items, values.items));
    Node *outcome =
        CALL(L->b, "tq_ref *tq_evaluate_in(tq_call *, tq_ref *, tq_ref *, tq_ref *, tq_int)",
             ORDERED, host_object(L, code->source), host_object(L, outer_environment(L->frame)),
             variables, int_const(L->b, effect_from(L, flags)));
    /* A function that calls itself can be given its own name only once it exists. */
    for (int i = 0; i < own_names.count; i++)
        evaluate(L, SAY(L, "assign(%s, ., .)", quoted_for_r(L->arena, own_names.items[i])), 0,
                 VALUES(any_value(L, item_of(L->b, outcome, 0)),
                        any_value(L, item_of(L->b, outcome, 1))));
    return outcome;
}

static void read_back(Lowering *L, int variable, const char *name, const Value *environment) {
    const Slot *old = L->state.items[variable];
    const Value *key = string_value(L, name);
    const Value *exists =
        evaluate_as(L, "l0", "exists(., ., inherits = FALSE)", VALUES(key, environment));
    const Value *value =
        evaluate_as(L, "any", "get0(., ., inherits = FALSE)", VALUES(key, environment));
    note_effect(L);
    put_slot(L, variable,
             (Slot){value, is_true(old->present) ? old->present : equals_int(L->b, exists->data, 1),
                    .replaced = true});
}

static void read_back_assignments(Lowering *L, const Ast *code, const Value *environment) {
    Names assigned = {0}, outer = {0};
    collect_assigned(L->arena, code, &assigned);
    collect_super_assigned(L->arena, code, &outer);
    for (int i = 0; i < outer.count; i++) {
        int variable = visible_variable(L, L->frame, outer.items[i]);
        if (variable >= 0) read_back(L, variable, outer.items[i], environment);
    }
    for (int i = 0; i < assigned.count; i++)
        read_back(L, variable_in(L, L->frame, assigned.items[i]), assigned.items[i], environment);
}

const Value *evaluate_code(Lowering *L, const Ast *code, unsigned flags, const char *returns) {
    if (L->unit->diagnosis) return unknown_call(L, code);
    Builder *b = L->b;
    note_signal(L, false);
    unsigned effects = flags & BUILTIN_UNREPEATABLE ? flags : effects_of_code(L, code);
    bool is_plain = !(effects & BUILTIN_UNREPEATABLE);
    L->calls_back = is_plain;
    Node *outcome = evaluate_with_variables(L, code, flags | (effects & BUILTIN_DRAWS), is_plain);
    L->calls_back = false;
    read_back_assignments(L, code, any_value(L, item_of(b, outcome, 1)));
    Value *value = edit(L, unbox_result(L, item_of(b, outcome, 0), returns, NULL));
    Node *visible = CALL(b, "tq_int tq_first_int(tq_ref *)", STABLE, item_of(b, outcome, 2));
    value->invisible = equals_int(b, visible, 0);
    return value;
}

const Value *boundary(Lowering *L, const Ast *code, const char *name) {
    if (L->unit->diagnosis && !L->frame->function->prelude && code == L->statement)
        return unknown_call(L, code);
    if (needs_real_frame(name)) {
        Names alone = {.items = &name, .count = 1};
        check_detachable(L, code, &alone);
    }
    bool is_refused = !L->unit->options.allow_boundary || L->frame->function->prelude;
    if (is_refused && is_symbol(code->callee, name) && !function_named(L, name))
        reject(L, "unknown_call", SAY(L, "there is no function `%s`", name),
               "Check its spelling, and define it or attach its package before compiling. If it "
               "will exist only later, compile with fallback = \"auto\".");
    if (is_refused)
        reject(L, "unknown_call", SAY(L, "tccq cannot compile a call of `%s`", name), AUTO);
    remark(L->unit, L->b->where, "boundary", false, SAY(L, "R evaluates this call of `%s`", name));
    return evaluate_code(L, code, BUILTIN_UNREPEATABLE, NULL);
}

/* R evaluates the whole call, which is a boundary unless it is plain code. */
const Value *leave_as_written(Lowering *L, const Call *call, const char *returns) {
    const char *name = call->callee->name;
    if (L->unit->diagnosis) return boundary(L, call->code, name);
    unsigned effects = call->is_written ? effects_of_code(L, call->code) : BUILTIN_UNREPEATABLE;
    if (effects == BUILTIN_UNREPEATABLE) return boundary(L, call->code, name);
    remark(L->unit, L->b->where, "delegated", false,
           SAY(L, "`%s` is left to R, with its arguments", name));
    return evaluate_code(L, call->code, effects, returns);
}

/* R gets a copy of a closure's variables, which must not go stale while it has the closure. */
static bool can_hand_over(Lowering *L, const Callable *callable) {
    if (L->unit->options.allow_boundary || L->pure_callbacks) return true;
    if (L->b->resumed || effects_of_function(L, callable) == BUILTIN_UNREPEATABLE) return false;
    return L->calls_back || has_fixed_captures(L, callable);
}

/* The functions are plain, so asking that has forced their variables, and no Join is needed. */
static Node *box_choice(Lowering *L, const Callable *all, int choice) {
    Builder *b = L->b;
    if (choice == all->choices.count) return null_ref(b);
    Node *branch = begin_if(b, equals_int(b, all->which, choice));
    Var *boxed = new_var(b, branch, TYPE_REF, NULL);
    set(b, boxed, box_function(L, all->choices.items[choice]));
    begin_other(b, branch);
    set(b, boxed, box_choice(L, all, choice + 1));
    finish(b, branch);
    return get(b, boxed);
}

Node *box_function(Lowering *L, const Callable *callable) {
    if (callable->builtin) {
        const Builtin *row = callable->builtin;
        const char *code = SAY(L, "%s::`%s`", row->package ? row->package : "base", row->name);
        return CALL(L->b, "tq_ref *tq_constant(tq_call *, tq_int)", STABLE,
                    int_const(L->b, source_number(L->unit, code)));
    }
    if (L->guessing) return null_ref(L->b);
    if (callable->which && effects_of_function(L, callable) != BUILTIN_UNREPEATABLE)
        return box_choice(L, callable, 0);
    const Value *wrapped = wrapped_function(callable);
    if (wrapped) {
        bool calls_back = L->calls_back;
        const Value *inner = any_value(L, box(L, wrapped));
        Node *boxed =
            evaluate(L, SAY(L, "%s(.)", callable->frame->function->name), 0, VALUES(inner));
        L->calls_back = calls_back;
        return boxed;
    }
    if (!can_hand_over(L, callable))
        reject(L, "closure", "a function is handed to R here, where it would not be compiled",
               AUTO);
    if (callable->object) return host_object(L, callable->object);
    enum { DEEPEST = 600 };
    if (!callable->code || callable->prelude || L->b->resumed || L->depth > DEEPEST)
        reject(L, "closure", "this function cannot be handed to R",
               "Define it outside the compiled function.");
    bool is_plain = effects_of_function(L, callable) != BUILTIN_UNREPEATABLE;
    Frame *current = L->frame;
    L->frame = callable->frame;
    L->depth += DEEPEST / 8;
    Node *outcome = evaluate_with_variables(L, callable->code, 0, is_plain);
    L->depth -= DEEPEST / 8;
    L->frame = current;
    return item_of(L->b, outcome, 0);
}
