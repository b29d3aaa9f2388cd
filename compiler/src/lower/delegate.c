/* Having R evaluate one call on values that compiled code has computed. */
#include "lower/lower.h"

#include <string.h>

int effect_from(Lowering *L, unsigned flags) {
    if (flags & (BUILTIN_PRINTS | BUILTIN_DRAWS | BUILTIN_UNREPEATABLE | BUILTIN_NEVER_RETURNS))
        note_effect(L);
    if (flags & BUILTIN_DRAWS) L->unit->draws = true;
    if (flags & BUILTIN_UNREPEATABLE) return TQ_UNREPEATABLE;
    return flags & BUILTIN_PRINTS ? TQ_PRINTS : TQ_PURE;
}

Node *evaluate(Lowering *L, const char *r_code, unsigned flags, int count, const Value **operands) {
    enum { FIXED = 3 };
    Builder *b = L->b;
    Node **args = NEW_ARRAY(L->arena, Node *, FIXED + count);
    for (int i = 0; i < count; i++) {
        const Callable *function = operands[i]->callable;
        if (function && !L->pure_callbacks)
            flags |= function->builtin ? function->builtin->flags : BUILTIN_UNREPEATABLE;
        args[FIXED + i] = box(L, operands[i]);
    }
    args[0] = int_const(b, source_number(L->unit, r_code));
    args[1] = int_const(b, effect_from(L, flags));
    args[2] = int_const(b, count);
    const Callee *callee = callee_for(
        L->unit, "tq_ref *tq_evaluate(tq_call *, tq_int, tq_int, tq_int, ...)", EFFECT_ORDERED);
    return call_with(b, callee, FIXED + count, args);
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
    if (L->speculating) fail_if(L, condition, "error", r_code);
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

static bool may_have_methods(int count, const Value **operands) {
    for (int i = 0; i < count; i++)
        if (operands[i]->kind == SHAPE_ANY) return true;
    return false;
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
    const Value **operands = NEW_ARRAY(L->arena, const Value *, call->count);
    int count = 0;
    for (int i = 0; i < call->count; i++)
        if (OPERAND(call, i)) operands[count++] = OPERAND(call, i);
    Node *boxed = evaluate(L, call_template(L, call), flags_of(call), count, operands);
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
