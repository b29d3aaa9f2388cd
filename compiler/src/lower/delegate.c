/* Having R evaluate one call on values that compiled code has computed. */
#include "lower/lower.h"

#include <string.h>

int effect_from(Lowering *L, unsigned flags) {
    if (flags & (BUILTIN_PRINTS | BUILTIN_DRAWS | BUILTIN_UNREPEATABLE | BUILTIN_NEVER_RETURNS))
        note_effect(L);
    if (flags & BUILTIN_DRAWS) L->unit->draws = true;
    if (flags & BUILTIN_READS_CLOCK) note_effect(L);
    if (flags & BUILTIN_UNREPEATABLE) return TQ_UNREPEATABLE;
    return flags & BUILTIN_PRINTS ? TQ_PRINTS : TQ_PURE;
}

static Node *evaluate_aloud(Lowering *L, const char *r_code, unsigned flags, int count,
                            const Value **operands) {
    enum { FIXED = 3 };
    Builder *b = L->b;
    Node **args = NEW_ARRAY(L->arena, Node *, FIXED + count);
    const unsigned effects = BUILTIN_PRINTS | BUILTIN_DRAWS | BUILTIN_UNREPEATABLE;
    L->calls_back = flags & BUILTIN_CALLS_BACK;
    for (int i = 0; i < count; i++) {
        const Callable *function = operands[i]->callable;
        if (function && !L->pure_callbacks)
            flags |= function->builtin ? function->builtin->flags & effects
                                       : effects_of_function(L, function);
        args[FIXED + i] = box(L, operands[i]);
    }
    L->calls_back = false;
    if (flags & BUILTIN_UNREPEATABLE) note_signal(L, false);
    args[0] = int_const(b, source_number(L->unit, r_code));
    args[1] = int_const(b, effect_from(L, flags));
    args[2] = int_const(b, count);
    const Callee *callee = callee_for(
        L->unit, "tq_ref *tq_evaluate(tq_call *, tq_int, tq_int, tq_int, ...)", EFFECT_ORDERED);
    return call_with(b, callee, FIXED + count, args);
}

Node *evaluate(Lowering *L, const char *r_code, unsigned flags, int count, const Value **operands) {
    if (flags & BUILTIN_PRINTS) note_signal(L, true);
    if (!L->hush || flags & BUILTIN_PRINTS)
        return evaluate_aloud(L, r_code, flags, count, operands);
    const char *others = L->hush->lets_warnings_pass
                             ? ""
                             : ", warning = function(c) NULL, message = function(c) NULL";
    const char *caught = SAY(L, "tryCatch(list(%s), error = function(c) NULL%s)", r_code, others);
    Node *outcome = evaluate_aloud(L, caught, flags, count, operands);
    Node *length = CALL(L->b, "tq_int tq_length_of(tq_ref *)", STABLE, outcome);
    fail_if(L, rare(L->b, differs(L->b, length, int_const(L->b, 1))), "error", r_code);
    return item_of(L->b, outcome, 0);
}

/* For code whose result always has the type `returns`. */
const Value *evaluate_as(Lowering *L, const char *returns, const char *r_code, int count,
                         const Value **operands) {
    Shape shape = *shape_from_code(L, returns, count ? operands[0] : NULL);
    shape.attributed = false;
    return unbox(L, evaluate(L, r_code, 0, count, operands), &shape);
}

/* For an error whose words depend on the operands. */
void fail_with(Lowering *L, Node *condition, const char *r_code, int count,
               const Value **operands) {
    if (L->speculating || L->hush) fail_if(L, condition, "error", r_code);
    condition = refine(L->b, condition);
    if (is_false(condition)) return;
    Node *branch = begin_if(L->b, rare(L->b, condition));
    evaluate(L, r_code, 0, count, operands);
    bail(L, "error", "an operation that should have failed did not");
    finish(L->b, branch);
}

static const char *backquoted(Lowering *L, const char *name) {
    for (const char *at = name; *at; at++)
        if (*at < ' ' || *at > '~' || *at == '`' || *at == '\\' || !strcmp(name, ".")) return NULL;
    return SAY(L, "`%s`", name);
}

/* A function that labels its result by its arguments' variable names is shown those names. */
static const char *call_template(Lowering *L, const Call *call) {
    const Builtin *row = call->callee->builtin;
    bool shows_names = row->flags & BUILTIN_READS_CODE;
    Names formals = {0};
    Text code = {.arena = L->arena}, header = {.arena = L->arena}, dots = {.arena = L->arena};
    text_format(&code, "%s%s`%s`(", row->package ? row->package : "", row->package ? "::" : "",
                row->name);
    for (int i = 0; i < call->count; i++) {
        const Argument *argument = &call->arguments[i];
        if (i) text_add(&code, ", ");
        if (argument->name) text_format(&code, "%s = ", quoted_for_r(L->arena, argument->name));
        if (!argument->value) continue;
        bool is_variable = argument->code && argument->code->kind == AST_SYMBOL;
        const char *own = SAY(L, "operand.%d", i);
        const char *variable = is_variable ? backquoted(L, argument->code->text) : NULL;
        text_add(&code, !shows_names ? "." : variable ? variable : SAY(L, "(%s)", own));
        const char *formal = variable && name_index(&formals, variable) < 0 ? variable : own;
        text_format(&header, "%s%s", formals.count ? ", " : "", formal);
        text_add(&dots, formals.count ? ", ." : ".");
        PUSH(L->arena, formals, formal);
    }
    text_add(&code, ")");
    return shows_names
               ? SAY(L, "(function(%s) %s)(%s)", text_chars(&header), code.chars, text_chars(&dots))
               : code.chars;
}

/* These see no more of a time series than its numbers, which a rank of 1 stands for here. */
void ignore_time_series_class(Lowering *L, Call *call) {
    static const char *const NAMES[] = {"[",   "[[",  "as.double", "as.numeric", "as.vector",
                                        "sum", "min", "max",       "mean",       "length"};
    const Value *x = call->count ? OPERAND(call, 0) : NULL;
    if (!x || !x->likely || x->likely->kind != SHAPE_VECTOR || x->likely->rank != 1) return;
    const char *name = call->callee->builtin ? call->callee->builtin->name : "";
    const Value *index = call->count == 2 ? OPERAND(call, 1) : NULL;
    if (name[0] == '[' && !(index && is_number(index) && index->rank <= 1)) return;
    for (int i = 0; i < COUNT_OF(NAMES); i++)
        if (!strcmp(NAMES[i], name))
            OPERAND(call, 0) = unbox(L, x->data, &(Shape){SHAPE_VECTOR, TQ_DOUBLE, .rank = 1});
}

unsigned flags_of(const Call *call) {
    unsigned flags = call->callee->builtin->flags;
    if (flags & BUILTIN_READS_CLOCK) return flags & ~BUILTIN_UNREPEATABLE;
    for (int i = 0; i < call->count; i++) {
        const Argument *argument = &call->arguments[i];
        bool is_plot = argument->name && argument->code && !strcmp(argument->name, "plot");
        if (is_plot && argument->code->kind == AST_LOGICAL && argument->code->integer == 0)
            return flags;
    }
    return flags & BUILTIN_PLOTS ? flags | BUILTIN_UNREPEATABLE : flags;
}

const Value *delegate(Lowering *L, Call *call, const char *returns) {
    const Builtin *row = call->callee->builtin;
    evaluate_arguments(L, call);
    if (L->hush &&
        is_among_words(row->name, L->hush->lets_warnings_pass ? " stop " : " stop warning ")) {
        fail_if(L, bool_const(L->b, true), "error", row->name);
        return L->null;
    }
    const Value **operands = NEW_ARRAY(L->arena, const Value *, call->count);
    int count = 0;
    for (int i = 0; i < call->count; i++)
        if (OPERAND(call, i)) operands[count++] = OPERAND(call, i);
    if (count && operands[0]->kind == SHAPE_ANY && !strcmp(row->name, "[[<-"))
        note_change_of(L, operands[0]);
    Node *boxed = evaluate_generic(L, row, call_template(L, call), flags_of(call), count, operands);
    if (row->flags & BUILTIN_NEVER_RETURNS) return bail(L, "stop", "a call that never returns did");
    if (!(row->flags & BUILTIN_PRINTS) && !L->in_reserve)
        remark(L->unit, L->b->where, "delegated", false, SAY(L, "`%s` is left to R", row->name));
    /* Of an object of unknown type, only a plain answer such as its length is worth guessing. */
    if (returns && may_have_methods(count, operands) && row->kind != BUILTIN_CORE) {
        if (!strcmp(returns, "t0")) returns = "n0";
        if (!strchr("slai", returns[0]) && returns[1] != '0') returns = NULL;
    }
    if (count && operands[0]->likely && operands[0]->likely->kind == SHAPE_VECTOR &&
        !strcmp(row->name, "as.matrix"))
        returns = "d2";
    const Value *value = unbox_result(L, boxed, returns, count ? operands[0] : NULL);
    return row->flags & BUILTIN_INVISIBLE ? invisibly(L, value) : value;
}
