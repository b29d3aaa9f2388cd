/* + - * / ^ %% %/% and abs(). */
#include "lower/lower.h"

#include <math.h>

typedef enum Operation { PLUS, MINUS, TIMES, DIVIDE, POWER, MODULO, FLOOR_DIVIDE } Operation;
static const Op OPS[] = {OP_ADD, OP_SUB, OP_MUL, OP_DIV, OP_MUL, OP_MOD, OP_DIV};
static const char OVERFLOWS[] = "2147483647L + 1L";

/* A product of values that are NA would be garbage too wide to reason about. */
static Node *operand_of(Node *x, Operation operation) {
    Node *value = unless_missing(x);
    double limit = operation == TIMES ? 0x1p31 : 0x1p40;
    return value->range.low >= -limit && value->range.high <= limit ? value : x;
}

static const Value *integer_arithmetic(Lowering *L, Operation operation, Node *x, Node *y) {
    Builder *b = L->b;
    Node *missing = either(b, rare(b, missing_int(b, x)), rare(b, missing_int(b, y)));
    Node *right = operand_of(y, operation);
    Node *exact = binary_op(b, OPS[operation], operand_of(x, operation), right), *lost;
    if (operation >= MODULO) {
        lost = rare(b, equals_int(b, right, 0));
    } else {
        lost = beyond_integers(b, exact);
        warn_if(L, both(b, lost, negation(b, missing)), "overflow", OVERFLOWS);
    }
    return scalar(L, TQ_INTEGER, maybe(b, either(b, missing, lost), exact));
}

/* Whether a whole double that is NaN must be NA. */
static bool is_na_if_nan(const Node *x) {
    if (x->op == OP_CONST) return !x->range.nan;
    for (int i = 0; i < x->count; i++)
        if (x->args[i]->type == TYPE_DOUBLE && !is_na_if_nan(x->args[i])) return false;
    return true;
}

static Node *whole_division(Builder *b, Operation operation, Node *x, Node *y) {
    Node *left_nan = bool_const(b, false), *right_nan = left_nan;
    Node *left = whole_value(b, x, &left_nan), *right = whole_value(b, y, &right_nan);
    Node *by_zero = both(b, rare(b, equals_int(b, right, 0)), negation(b, right_nan));
    Node *result = convert(b, binary_op(b, OPS[operation], left, right), TYPE_DOUBLE);
    return choose(b, by_zero, double_const(b, NAN),
                  maybe(b, either(b, left_nan, right_nan), result));
}

static Node *floor_of(Builder *b, Node *x) {
    return CALL(b, "double floor(double)", PURE, x);
}

static Node *is_small_and_whole(Builder *b, Node *x) {
    return both(b, equal(b, floor_of(b, x), x),
                less(b, unary_op(b, OP_ABS, x), double_const(b, 0x1p51)));
}

/* Whether the textbook formulas involve no rounding, so that R's long double steps change nothing.
 */
static Node *divides_exactly(Builder *b, Node *x, Node *y) {
    Node *zero = double_const(b, 0), *exact = is_small_and_whole(b, x);
    int exponent;
    if (y->op == OP_CONST && frexp(y->real, &exponent) == 0.5)
        exact =
            either(b, exact,
                   both(b, binary_op(b, OP_AT_MOST, zero, x), less(b, x, double_const(b, 0x1p51))));
    return both(b, both(b, less(b, zero, y), is_small_and_whole(b, y)), exact);
}

static Node *double_division(Lowering *L, Operation operation, Node *x, Node *y) {
    Builder *b = L->b;
    if (x->whole == WHOLE_EXACT && y->whole == WHOLE_EXACT && is_na_if_nan(x) && is_na_if_nan(y) &&
        (operation == MODULO || y->range.low > 0))
        return whole_division(b, operation, x, y);
    Node *quotient = floor_of(b, binary_op(b, OP_DIV, x, y)),
         *inexact = rare(b, negation(b, divides_exactly(b, x, y)));
    if (operation == FLOOR_DIVIDE)
        return choose(b, inexact, CALL(b, "double tq_floor_divide(double, double)", PURE, x, y),
                      binary_op(b, OP_ADD, quotient, double_const(b, 0)));
    Node *warns = CALL(b, "tq_int tq_modulo_warns(double, double)", PURE, x, y);
    warn_if(L, both(b, inexact, negation(b, equals_int(b, warns, 0))), "modulus", "1e300 %% 3");
    return choose(b, inexact, CALL(b, "double tq_modulo(double, double)", PURE, x, y),
                  binary_op(b, OP_SUB, x, binary_op(b, OP_MUL, quotient, y)));
}

static Node *double_arithmetic(Lowering *L, Operation operation, Node *x, Node *y) {
    if (operation >= MODULO) return double_division(L, operation, x, y);
    if (operation != POWER) return binary_op(L->b, OPS[operation], x, y);
    if (y->op == OP_CONST && y->real == 2) return binary_op(L->b, OP_MUL, x, x);
    /* R asks whether the exponent is odd, with a %% that can warn. */
    Builder *b = L->b;
    Node *huge =
        both(b, less(b, double_const(b, 0x1p64), y), less(b, y, double_const(b, INFINITY)));
    warn_if(L, both(b, rare(b, huge), equal(b, x, double_const(b, -INFINITY))), "modulus",
            "(-Inf)^1e300");
    return CALL(b, "double tq_power(double, double)", PURE, x, y);
}

/* Numbers held as doubles that may be integers at run time, and then follow their rules. */
static const Value *as_integers_would(Lowering *L, Operation operation, Node *result, Node *divisor,
                                      Node *type) {
    Builder *b = L->b;
    Node *integers = less(b, type, int_const(b, TQ_DOUBLE)), *lost;
    if (operation >= MODULO) {
        lost = rare(b, equal(b, divisor, double_const(b, 0)));
    } else {
        lost = rare(b, less(b, double_const(b, INT32_MAX), unary_op(b, OP_ABS, result)));
        warn_if(L, both(b, lost, integers), "overflow", OVERFLOWS);
    }
    if (operation >= TIMES) /* an integer has no negative zero */
        result = choose(b, integers, binary_op(b, OP_ADD, result, double_const(b, 0)), result);
    Value *value =
        scalar(L, TQ_DOUBLE, choose(b, both(b, lost, integers), na_const(L->b, TQ_DOUBLE), result));
    value->type = type;
    return value;
}

static Node *complex_arithmetic(Builder *b, Operation operation, Node *x, Node *y) {
    static const char *const PROTOTYPES[] = {
        [TIMES] = "tq_complex tq_complex_multiply(tq_complex, tq_complex)",
        [DIVIDE] = "tq_complex tq_complex_divide(tq_complex, tq_complex)",
        [POWER] = "tq_complex tq_complex_power(tq_complex, tq_complex)"};
    if (operation >= TIMES) return CALL(b, PROTOTYPES[operation], PURE, x, y);
    Node *real = binary_op(b, OPS[operation], part_of(b, x, 0), part_of(b, y, 0));
    Node *imaginary = binary_op(b, OPS[operation], part_of(b, x, 1), part_of(b, y, 1));
    return CALL(b, "tq_complex tq_complex_of(double, double)", PURE, real, imaginary);
}

static const Value *arithmetic_rule(Lowering *L, const Value **elements, const void *data) {
    Builder *b = L->b;
    Operation operation = *(const Operation *)data;
    const Value *x = elements[0], *y = elements[1];
    tq_type element = x->element > y->element ? x->element : y->element;
    bool keeps_integers = operation != DIVIDE && operation != POWER;
    if (element <= TQ_INTEGER && keeps_integers)
        return integer_arithmetic(L, operation, x->data, y->data);
    if (element < TQ_DOUBLE) element = TQ_DOUBLE;
    Node *left = widen(L, x, element)->data, *right = widen(L, y, element)->data;
    if (element == TQ_COMPLEX)
        return scalar(L, element, complex_arithmetic(b, operation, left, right));
    Node *result = double_arithmetic(L, operation, left, right);
    Node *type =
        binary_op(b, OP_MAX, binary_op(b, OP_MAX, x->type, y->type), int_const(b, TQ_INTEGER));
    if (!keeps_integers || is_int(type, element)) return scalar(L, element, result);
    return as_integers_would(L, operation, result, right, type);
}

static const Value *sign_rule(Lowering *L, const Value **elements, const void *data) {
    Builder *b = L->b;
    Op op = *(const Op *)data;
    const Value *x = elements[0];
    if (x->data->type == TYPE_INT)
        return scalar(
            L, TQ_INTEGER,
            maybe(b, rare(b, missing_int(b, x->data)), unary_op(b, op, unless_missing(x->data))));
    if (x->element == TQ_COMPLEX)
        return scalar(L, TQ_COMPLEX,
                      CALL(b, "tq_complex tq_complex_of(double, double)", PURE,
                           unary_op(b, op, part_of(b, x->data, 0)),
                           unary_op(b, op, part_of(b, x->data, 1))));
    Value *result = scalar(L, x->element, unary_op(b, op, x->data));
    if (!is_mixed(x)) return result;
    result->type = binary_op(b, OP_MAX, x->type, int_const(b, TQ_INTEGER));
    result->data = choose(b, less(b, x->type, int_const(b, TQ_DOUBLE)),
                          binary_op(b, OP_ADD, result->data, double_const(b, 0)), result->data);
    return result;
}

static bool takes_arithmetic(const Value *x) {
    return is_number(x) || (x->kind == SHAPE_VECTOR && x->element == TQ_COMPLEX);
}

static const Value *lower_sign(Lowering *L, const Value *x, Operation operation) {
    static const Op NEGATE = OP_NEG;
    if (x->element == TQ_LOGICAL)
        x = with_attributes(L, widen(L, x, TQ_INTEGER),
                            keep_attributes(L, x, TQ_NAMES | TQ_DIMNAMES));
    if (operation == PLUS) {
        Value *same = edit(L, x);
        if (is_mixed(x)) same->type = binary_op(L->b, OP_MAX, x->type, int_const(L->b, TQ_INTEGER));
        return same;
    }
    Value *negated = edit(L, map_one(L, x, sign_rule, &NEGATE));
    negated->negated = is_number(x) ? x : NULL;
    return negated;
}

static const Value *lower_arithmetic(Lowering *L, Call *call) {
    Operation operation = (Operation)call->callee->core->variant;
    const Value *x = OPERAND(call, 0), *y = OPERAND(call, call->count - 1);
    if (!takes_arithmetic(x) || !takes_arithmetic(y)) return NULL;
    if (call->count == 1) return lower_sign(L, x, operation);
    bool is_complex = x->element == TQ_COMPLEX || y->element == TQ_COMPLEX;
    if (is_complex && operation >= MODULO) return NULL;
    const Sequence *sequence =
        operation <= MINUS && !is_complex ? shifted_sequence(L, x, y, OPS[operation]) : NULL;
    Value *result = edit(L, map_two(L, x, y, PAIR_ARITHMETIC, arithmetic_rule, &operation));
    result->sequence = sequence;
    return result;
}

static const Value *lower_abs(Lowering *L, Call *call) {
    static const Op ABS = OP_ABS;
    const Value *x = OPERAND(call, 0);
    if (x->kind == SHAPE_VECTOR && x->element == TQ_COMPLEX)
        return call_prelude(L, "Mod", VALUES(x));
    return is_number(x) ? map_one(L, x, sign_rule, &ABS) : NULL;
}

const Core core_arithmetic[] = {
    {"+", lower_arithmetic, 1, 2, 0, PLUS},
    {"-", lower_arithmetic, 1, 2, 0, MINUS},
    {"*", lower_arithmetic, 2, 2, 0, TIMES},
    {"/", lower_arithmetic, 2, 2, 0, DIVIDE},
    {"^", lower_arithmetic, 2, 2, 0, POWER},
    {"%%", lower_arithmetic, 2, 2, 0, MODULO},
    {"%/%", lower_arithmetic, 2, 2, 0, FLOOR_DIVIDE},
    {"abs", lower_abs, 1, 1, 0, 0},
    {0},
};
