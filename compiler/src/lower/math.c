/* Primitives: one C function of a double, applied to each element. */
#include "lower/lower.h"

#include <math.h>
#include <string.h>

/* Asking the operand, where that is possible, lets ranges settle the question. */
static Node *makes_nan(Builder *b, const char *name, Node *x, Node *result) {
    if (is_among_words(name, " exp expm1 floor ceil trunc rint sinh cosh tanh atan asinh "))
        return bool_const(b, false);
    if (is_among_words(name, " sqrt log log2 log10 ")) return less(b, x, double_const(b, 0));
    if (is_among_words(name, " sin cos tan "))
        return equal(b, unary_op(b, OP_ABS, x), double_const(b, INFINITY));
    return both(b, unary_op(b, OP_IS_NAN, result), negation(b, unary_op(b, OP_IS_NAN, x)));
}

static void warn_of_nan(Lowering *L, const Builtin *row, Node *x, Node *result) {
    warn_if(L, rare(L->b, makes_nan(L->b, row->scalar, x, result)), "nan", "sqrt(-1)");
}

/* R warns of NaNs last, after the function's own warnings for all elements. */
static void warn_afterwards(Lowering *L, const Builtin *row, const Value *x, const Value *result) {
    Node *loop = x->rank ? begin_loop(L->b, x->length, LOOP_FOLD) : NULL;
    Node *at = loop ? index_along(L->b, loop, 0) : NULL;
    Node *operand = widen(L, element_at(L, x, at, NULL), TQ_DOUBLE)->data;
    warn_of_nan(L, row, operand, element_at(L, result, at, NULL)->data);
    if (loop) finish(L->b, loop);
}

static const Value *primitive_rule(Lowering *L, const Value **elements, const void *data) {
    Builder *b = L->b;
    const Builtin *row = data;
    Node *x = widen(L, elements[0], TQ_DOUBLE)->data;
    Effect effect = row->flags & BUILTIN_WARNS_ITSELF ? EFFECT_ORDERED : EFFECT_PURE;
    if (effect != EFFECT_PURE) note_signal(L, true);
    Node *result =
        call_with(b, callee_for(L->unit, SAY(L, "double %s(double)", row->scalar), effect), 1, &x);
    if (effect == EFFECT_PURE) warn_of_nan(L, row, x, result);
    /* R's own functions do not all keep the payload that tells NA from NaN. */
    if (!strncmp(row->scalar, "Rf_", strlen("Rf_")))
        result = choose(b, unary_op(b, OP_IS_NAN, x), x, result);
    return scalar(L, TQ_DOUBLE, result);
}

static const Value *map_primitive(Lowering *L, Call *call, const Builtin *row) {
    const Argument *only = call->arguments;
    if (call->count != 1 || !only->value || !is_number(only->value) ||
        (only->name && strcmp(only->name, "x") != 0))
        return NULL;
    const Value *x = not_null(L, only->value), *result = map_one(L, x, primitive_rule, row);
    if (row->flags & BUILTIN_WARNS_ITSELF && !is_unreachable(L->b))
        warn_afterwards(L, row, x, result);
    return result;
}

/* The prelude's .complex_exp() and the like, where there is one. */
static const Value *apply_to_complex(Lowering *L, Call *call) {
    const char *helper = SAY(L, ".complex_%s", call->callee->builtin->name);
    if (!L->unit->host->find_prelude(L->unit->host, helper)) return delegate(L, call, "c*");
    return call_prelude(L, helper, VALUES(not_null(L, OPERAND(call, 0))));
}

const Value *apply_primitive(Lowering *L, Call *call) {
    const Value *x = call->count == 1 && !call->arguments->name ? OPERAND(call, 0) : NULL;
    if (x && x->kind == SHAPE_VECTOR && x->element == TQ_COMPLEX) return apply_to_complex(L, call);
    return map_primitive(L, call, call->callee->builtin);
}

static const Value *lower_natural_log(Lowering *L, Call *call) {
    static const Builtin LOG = {.name = "log", .scalar = "log"};
    return map_primitive(L, call, &LOG);
}

const Core core_math[] = {{".log", lower_natural_log, 1, 1, 0, 0}, {0}};
