/* Lowering one expression, and the checks that its operations leave behind. */
#include "diagnose/marks.h"
#include "lower/lower.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST_LOWERING = 1200 };

void reject(Lowering *L, const char *kind, const char *reason, const char *way_out) {
    refuse(L->unit, L->b->where, kind, reason, way_out);
}

static void add_check(Lowering *L, Node *condition, Action action) {
    if (L->unit->diagnosis) mark_check(L, condition, &action);
    if (is_false(condition)) return;
    if (L->speculating && action.kind != ACTION_BAIL)
        action = (Action){ACTION_BAIL, "laziness",
                          "an argument that was evaluated early would have warned or failed", NULL};
    if (L->hush) action = hushed_action(L, action);
    check(L->b, condition, arena_copy(L->arena, &action, sizeof action));
}

void warn_if(Lowering *L, Node *condition, const char *rule, const char *r_code) {
    add_check(L, condition, (Action){ACTION_WARN, rule, r_code, NULL});
}

void fail_if(Lowering *L, Node *condition, const char *rule, const char *r_code) {
    add_check(L, condition, (Action){ACTION_FAIL, rule, r_code, NULL});
}

void bail_if(Lowering *L, Node *condition, const char *rule, const char *reason) {
    add_check(L, condition, (Action){ACTION_BAIL, rule, reason, NULL});
}

/* A bail-out after which is_widened() holds here, so that later calls need none. */
void guess_unless(Lowering *L, Node *condition, const char *rule, const char *reason) {
    add_check(L, condition, (Action){ACTION_BAIL, rule, reason, L->statement->source});
}

const Value *bail(Lowering *L, const char *rule, const char *reason) {
    bail_if(L, bool_const(L->b, true), rule, reason);
    return L->null;
}

bool is_widened_at(const Lowering *L, HostObject site) {
    const Options *options = &L->unit->options;
    for (int i = 0; i < options->widened_count; i++)
        if (options->widened[i] == site) return true;
    return options->widen_all;
}

bool is_widened(const Lowering *L) {
    return is_widened_at(L, L->statement->source);
}

/* Something that must not happen earlier than R would do it. */
void note_effect(Lowering *L) {
    if (L->speculating) L->speculating->failed = true;
}

const Value *lower_constant(Lowering *L, const Ast *literal) {
    Builder *b = L->b;
    switch (literal->kind) {
    case AST_LOGICAL: return scalar(L, TQ_LOGICAL, int_const(b, literal->integer));
    case AST_INTEGER: return scalar(L, TQ_INTEGER, int_const(b, literal->integer));
    case AST_DOUBLE: return scalar(L, TQ_DOUBLE, double_const(b, literal->real));
    case AST_COMPLEX:
        return scalar(L, TQ_COMPLEX,
                      CALL(b, "tq_complex tq_complex_of(double, double)", PURE,
                           double_const(b, literal->real), double_const(b, literal->imaginary)));
    case AST_STRING: return string_value(L, literal->text);
    case AST_OBJECT: return any_value(L, host_object(L, literal->source));
    case AST_CALL: break;
    default: return L->null;
    }
    const char **names = NEW_ARRAY(L->arena, const char *, literal->count);
    const Value **fields = NEW_ARRAY(L->arena, const Value *, literal->count);
    for (int i = 0; i < literal->count; i++) {
        names[i] = literal->arguments[i].name ? literal->arguments[i].name : "";
        fields[i] = lower_constant(L, literal->arguments[i].value);
    }
    return record(L, literal->count, names, fields);
}

static const Value *lower_symbol(Lowering *L, const char *name) {
    bool numbered = !strncmp(name, "..", 2) && name[2] && !name[2 + strspn(name + 2, "0123456789")];
    if (!numbered) return read_variable(L, L->frame, name);
    const Value *dots = read_variable(L, L->frame, "...");
    long number = strtol(name + 2, NULL, 10);
    const Value *element =
        number >= 1 && number <= dots->field_count ? dots->fields[number - 1] : NULL;
    if (element) return lazy_slot_of(element) ? force(L, lazy_slot_of(element)) : element;
    return bail(L, "unassigned", SAY(L, "there is no `%s`", name));
}

static const Value *lower_by_kind(Lowering *L, const Ast *code) {
    switch (code->kind) {
    case AST_SYMBOL: return lower_symbol(L, code->text);
    case AST_CALL: return lower_call(L, code);
    case AST_EMPTY: return bail(L, "unassigned", "an argument was left empty");
    case AST_FUNCTION:
        return function_value(L, (Callable){"function", .code = code, .frame = L->frame,
                                            .prelude = L->frame->function->prelude});
    default: return lower_constant(L, code);
    }
}

const Value *lower(Lowering *L, const Ast *code) {
    if (is_unreachable(L->b) || L->declined) return L->null;
    const Position *where = L->b->where;
    const Ast *statement = L->statement;
    if (code->position.line) L->b->where = &code->position;
    if (code->position.line && code->kind == AST_CALL) L->statement = code;
    if (++L->depth > DEEPEST_LOWERING)
        reject(L, "limit", "expressions and inlined calls nest too deeply here",
               "Split the expression into steps, or the function into parts.");
    const Value *value = lower_by_kind(L, code);
    L->depth--;
    L->b->where = where;
    L->statement = statement;
    return is_unreachable(L->b) ? L->null : value;
}

const Value *lower_in(Lowering *L, Frame *frame, const Ast *code) {
    Frame *current = L->frame;
    L->frame = frame;
    const Value *value = lower(L, code);
    L->frame = current;
    return value;
}

/* Evaluates now what R would evaluate later or never. Whatever would warn or fail bails out
 * instead. Gives NULL, and leaves no trace, if the code has any other effect. */
const Value *lower_speculatively(Lowering *L, Frame *frame, const Ast *code) {
    Speculation *outer = L->speculating;
    Speculation speculation = {begin_block(L->b), L->state.count, false};
    State before = snapshot(L);
    L->speculating = &speculation;
    const Value *value = lower_in(L, frame, code);
    L->speculating = outer;
    if (!speculation.failed) {
        dissolve(L->b, speculation.trial);
        return value;
    }
    drop(L->b, speculation.trial);
    restore(L, before);
    return NULL;
}
