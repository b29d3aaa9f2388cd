/* Conversions between types. */
#include "lower/lower.h"

static const Value *widen_element(Lowering *L, const Value **elements, const void *data) {
    Builder *b = L->b;
    const Value *x = elements[0];
    tq_type element = *(const tq_type *)data;
    Node *node = x->data;
    if (node->type == TYPE_INT && element == TQ_COMPLEX) {
        node = CALL(b, "tq_complex tq_complex_from_int(tq_int)", PURE, node);
    } else if (element == TQ_COMPLEX) {
        node = CALL(b, "tq_complex tq_complex_from_double(double)", PURE, node);
    } else if (element == TQ_STRING) {
        node = na_const(L->b, TQ_STRING);
    } else {
        if (node->type == TYPE_INT)
            node = maybe(b, rare(b, missing_int(b, node)),
                         convert(b, unless_missing(node), TYPE_DOUBLE));
        node = convert(b, node, type_of_element(element));
    }
    return scalar(L, element, node);
}

/* Changes the storage and the type, and nothing else. Only NA becomes a string this way. */
const Value *widen(Lowering *L, const Value *value, tq_type element) {
    if (value->element == element && !is_mixed(value)) return value;
    bool same_storage = type_of_element(value->element) == type_of_element(element) &&
                        (value->element != TQ_RAW || !value->rank);
    Value *wide = edit(L, same_storage ? value : map_one(L, value, widen_element, &element));
    wide->element = element;
    wide->type = int_const(L->b, element);
    wide->is_null = value->is_null;
    wide->length = value->length;
    wide->sequence = element <= TQ_DOUBLE ? value->sequence : NULL;
    return wide;
}

Node *truncated(Lowering *L, const Value *number, Node **missing) {
    *missing = rare(L->b, is_missing(L, number));
    if (number->data->type == TYPE_INT) return unless_missing(number->data);
    return convert(L->b, convert(L->b, number->data, TYPE_DOUBLE), TYPE_INT);
}

Node *truth_of(Lowering *L, const Value *number, Node **missing) {
    Node *x = unless_missing(number->data);
    *missing = rare(L->b, is_missing(L, number));
    return differs(L->b, x, constant(L->b, x->type, 0));
}

static const Value *to_logical(Lowering *L, const Value **elements, const void *data) {
    (void)data;
    Node *missing, *truth = truth_of(L, elements[0], &missing);
    return logical_value(L, missing, truth);
}

static const Value *to_integer(Lowering *L, const Value **elements, const void *data) {
    (void)data;
    Builder *b = L->b;
    Node *missing, *whole = truncated(L, elements[0], &missing);
    Node *outside = both(b, negation(b, missing), beyond_integers(b, whole));
    warn_if(L, outside, "coercion", "as.integer(3e9)");
    return scalar(L, TQ_INTEGER, maybe(b, either(b, missing, outside), whole));
}

Node *beyond_integers(Builder *b, Node *x) {
    return either(b, rare(b, less(b, int_const(b, INT32_MAX), x)),
                  rare(b, less(b, x, int_const(b, -INT32_MAX))));
}

static const Value *lower_as(Lowering *L, Call *call) {
    tq_type element = (tq_type)call->callee->core->variant;
    const Value *x = OPERAND(call, 0);
    if (x->kind == SHAPE_NULL)
        return vector(L, element, alloc(L->b, element, x->length), x->length);
    if (x->kind == SHAPE_VECTOR && x->element == TQ_STRING && element != TQ_LOGICAL)
        return widen(L,
                     call_prelude(L, ".parse_numbers",
                                  VALUES(not_null(L, x),
                                         flag_value(L, bool_const(L->b, element == TQ_DOUBLE)))),
                     element);
    if (!is_number(x) && (x->kind != SHAPE_VECTOR || x->element != TQ_RAW)) return NULL;
    Value *plain = edit(L, without_attributes(L, x->rank ? x : not_null(L, x)));
    plain->is_null = bool_const(L->b, false);
    if (element == TQ_LOGICAL && x->element != TQ_LOGICAL)
        return map_one(L, plain, to_logical, NULL);
    if (element == TQ_INTEGER && x->element >= TQ_DOUBLE)
        return map_one(L, plain, to_integer, NULL);
    return widen(L, plain, element);
}

const Core core_coerce[] = {
    {"as.logical", lower_as, 1, 1, CORE_TAKES_NULL, TQ_LOGICAL},
    {"as.integer", lower_as, 1, 1, CORE_TAKES_NULL, TQ_INTEGER},
    {"as.double", lower_as, 1, 1, CORE_TAKES_NULL, TQ_DOUBLE},
    {"as.numeric", lower_as, 1, 1, CORE_TAKES_NULL, TQ_DOUBLE},
    {0},
};
