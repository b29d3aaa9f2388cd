/* Questions about a value: its length, type and names. */
#include "lower/lower.h"

enum { IS_NUMERIC = TQ_EXTENDED + 1, IS_FUNCTION, IS_MATRIX, IS_ARRAY };

static const Value *lower_length(Lowering *L, Call *call) {
    const Value *x = OPERAND(call, 0);
    return x->kind == SHAPE_ANY ? NULL : scalar(L, TQ_INTEGER, x->length);
}

static const Value *lower_is_null(Lowering *L, Call *call) {
    const Value *x = OPERAND(call, 0);
    return flag_value(L, x->kind == SHAPE_ANY ? equal(L->b, x->data, null_ref(L->b)) : x->is_null);
}

static Node *has_kind(Lowering *L, const Value *x, int kind) {
    Builder *b = L->b;
    switch (kind) {
    case IS_FUNCTION: return bool_const(b, x->kind == SHAPE_FUNCTION);
    case IS_MATRIX: return x->rank == 2 ? is_array(L, x) : bool_const(b, false);
    case IS_ARRAY: return is_array(L, x);
    case IS_NUMERIC:
        return both(b, bool_const(b, is_number(x)),
                    negation(b, equals_int(b, x->type, TQ_LOGICAL)));
    case TQ_OBJECT: return bool_const(b, is_list(x));
    default: return both(b, bool_const(b, x->kind == SHAPE_VECTOR), equals_int(b, x->type, kind));
    }
}

static const Value *lower_is(Lowering *L, Call *call) {
    const Value *x = OPERAND(call, 0);
    if (x->kind == SHAPE_ANY) return NULL;
    return flag_value(
        L, both(L->b, has_kind(L, x, call->callee->core->variant), negation(L->b, x->is_null)));
}

static const Value *is_na_rule(Lowering *L, const Value **elements, const void *data) {
    (void)data;
    return flag_value(L, is_missing(L, elements[0]));
}

static const Value *lower_is_na(Lowering *L, Call *call) {
    const Value *x = OPERAND(call, 0);
    if (x->kind != SHAPE_VECTOR || is_list(x)) return NULL;
    return map_one(L, with_attributes(L, x, keep_attributes(L, x, TQ_NAMES | TQ_DIMNAMES)),
                   is_na_rule, NULL);
}

static const Value *lower_names(Lowering *L, Call *call) {
    static const Shape NAMES = {.kind = SHAPE_VECTOR, TQ_STRING, 1, .maybe_null = true};
    static const Shape DIMNAMES = {
        .kind = SHAPE_VECTOR, TQ_OBJECT, 1, .attributed = true, .maybe_null = true, .item = &NAMES};
    const Value *x = OPERAND(call, 0);
    int part = call->callee->core->variant;
    if (x->kind == SHAPE_ANY || (x->data_frame && part == TQ_DIMNAMES)) return NULL;
    if (x->kind == SHAPE_RECORD && x->field_names && part == TQ_NAMES) {
        Shape sure = NAMES;
        sure.maybe_null = false;
        not_null(L, x);
        return unbox(L, boxed_names(L, x->field_count, x->field_names), &sure);
    }
    if (!is_attributed(x)) return L->null;
    Node *boxed = CALL(L->b, "tq_ref *tq_attributes_get(tq_call *, tq_ref *, tq_int)", STABLE,
                       x->attributes, int_const(L->b, part));
    return unbox(L, boxed, part == TQ_NAMES ? &NAMES : &DIMNAMES);
}

const Core core_inspect[] = {
    {"length", lower_length, 1, 1, CORE_TAKES_ALL, 0},
    {"is.null", lower_is_null, 1, 1, CORE_TAKES_ALL, 0},
    {"is.na", lower_is_na, 1, 1, 0, 0},
    {"is.raw", lower_is, 1, 1, CORE_TAKES_ALL, TQ_RAW},
    {"is.logical", lower_is, 1, 1, CORE_TAKES_ALL, TQ_LOGICAL},
    {"is.integer", lower_is, 1, 1, CORE_TAKES_ALL, TQ_INTEGER},
    {"is.double", lower_is, 1, 1, CORE_TAKES_ALL, TQ_DOUBLE},
    {"is.complex", lower_is, 1, 1, CORE_TAKES_ALL, TQ_COMPLEX},
    {"is.character", lower_is, 1, 1, CORE_TAKES_ALL, TQ_STRING},
    {"is.list", lower_is, 1, 1, CORE_TAKES_ALL, TQ_OBJECT},
    {"is.numeric", lower_is, 1, 1, CORE_TAKES_ALL, IS_NUMERIC},
    {"is.function", lower_is, 1, 1, CORE_TAKES_ALL, IS_FUNCTION},
    {"is.matrix", lower_is, 1, 1, CORE_TAKES_ALL, IS_MATRIX},
    {"is.array", lower_is, 1, 1, CORE_TAKES_ALL, IS_ARRAY},
    {"names", lower_names, 1, 1, CORE_TAKES_ALL, TQ_NAMES},
    {"dimnames", lower_names, 1, 1, CORE_TAKES_ALL, TQ_DIMNAMES},
    {0},
};
