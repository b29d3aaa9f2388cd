/* Primitives: one C function of a double, applied to each element. */
#include "lower/lower.h"

#include <math.h>
#include <string.h>

static bool is_one_of(const char *name, const char *names) {
    const char *found = strstr(names, name);
    for (size_t length = strlen(name); found; found = strstr(found + 1, name))
        if (found[-1] == ' ' && found[length] == ' ') return true;
    return false;
}

/* Asking the operand, where that is possible, lets ranges settle the question. */
static Node *makes_nan(Builder *b, const char *name, Node *x, Node *result) {
    if (is_one_of(name, " exp expm1 floor ceil trunc rint sinh cosh tanh atan asinh "))
        return bool_const(b, false);
    if (is_one_of(name, " sqrt log log2 log10 ")) return less(b, x, double_const(b, 0));
    if (is_one_of(name, " sin cos tan "))
        return equal(b, unary_op(b, OP_ABS, x), double_const(b, INFINITY));
    return both(b, unary_op(b, OP_IS_NAN, result), negation(b, unary_op(b, OP_IS_NAN, x)));
}

static const Value *primitive_rule(Lowering *L, const Value **elements, const void *data) {
    Builder *b = L->b;
    const Builtin *row = data;
    Node *x = widen(L, elements[0], TQ_DOUBLE)->data;
    Effect effect = row->flags & BUILTIN_WARNS_ITSELF ? EFFECT_ORDERED : EFFECT_PURE;
    Node *result =
        call_with(b, callee_for(L->unit, SAY(L, "double %s(double)", row->scalar), effect), 1, &x);
    warn_if(L, rare(b, makes_nan(b, row->scalar, x, result)), "nan", "sqrt(-1)");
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
    return map_one(L, not_null(L, only->value), primitive_rule, row);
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
