/* Doubles that integer arithmetic can compute, such as the subscript `i + j - 1`.
 *
 * The double nodes stay, since they alone know the sign of a zero; comparisons and truncation ask
 * for the integer form. WHOLE_EXACT is equal to it. WHOLE_OR_HUGE, a product of two integers plus
 * small terms, is equal unless both are beyond HUGE_INT, where only the sign is looked at. */
#include "ir/build.h"

#include <math.h>

enum { MOST_TERMS = 24 };
static const double SMALL = 0x1p50, LARGE = 0x1.8p62;

static bool is_within(const Node *node, double limit) {
    return node->range.low >= -limit && node->range.high <= limit;
}

static bool is_nan_const(const Node *node) {
    return node->op == OP_CONST && isnan(node->real);
}

/* Counts as a tree, so that rebuilding a shared expression stays cheap. */
static int count_terms(const Node *node, int budget) {
    budget--;
    for (int i = 0; i < node->count && budget >= 0; i++)
        if (node->args[i]->type == TYPE_DOUBLE) budget = count_terms(node->args[i], budget);
    return budget;
}

static int wholeness_of_operands(const Node *node) {
    const Node *x = node->args[0], *y = node->args[node->count - 1];
    switch (node->op) {
    case OP_CONVERT: return x->type == TYPE_INT && is_within(x, SMALL) ? WHOLE_EXACT : WHOLE_NOT;
    case OP_MAYBE:
    case OP_NEG:
    case OP_ABS: return y->whole;
    case OP_SELECT:
        x = is_nan_const(node->args[1]) ? y : node->args[1];
        return x->whole < y->whole ? x->whole : y->whole;
    case OP_ADD:
    case OP_SUB: return x->whole && y->whole ? x->whole + y->whole - WHOLE_EXACT : WHOLE_NOT;
    case OP_MUL: return x->whole + y->whole == 2 * WHOLE_EXACT ? WHOLE_EXACT : WHOLE_NOT;
    default: return WHOLE_NOT;
    }
}

signed char wholeness(const Node *node) {
    if (node->type != TYPE_DOUBLE) return WHOLE_NOT;
    if (node->op == OP_CONST)
        return fabs(node->real) <= SMALL && node->real == trunc(node->real) ? WHOLE_EXACT
                                                                            : WHOLE_NOT;
    int whole = node->count ? wholeness_of_operands(node) : WHOLE_NOT;
    if (!whole || !is_within(node, LARGE) || count_terms(node, MOST_TERMS) < 0) return WHOLE_NOT;
    return (signed char)(is_within(node, SMALL) ? whole : WHOLE_OR_HUGE);
}

static Node *whole_selection(Builder *b, Node *node, Node **nan) {
    Node *test = node->args[0];
    if (is_nan_const(node->args[1])) {
        *nan = either(b, *nan, test);
        return whole_value(b, node->args[2], nan);
    }
    Node *then_nan = bool_const(b, false), *else_nan = then_nan;
    Node *then = whole_value(b, node->args[1], &then_nan);
    Node *otherwise = whole_value(b, node->args[2], &else_nan);
    *nan = either(b, *nan, choose(b, test, then_nan, else_nan));
    return choose(b, test, then, otherwise);
}

Node *whole_value(Builder *b, Node *node, Node **nan) {
    switch (node->op) {
    case OP_CONST: return int_const(b, (int64_t)node->real);
    case OP_CONVERT: return node->args[0];
    case OP_MAYBE: *nan = either(b, *nan, node->args[0]); return whole_value(b, node->args[1], nan);
    case OP_SELECT: return whole_selection(b, node, nan);
    case OP_NEG:
    case OP_ABS: return unary_op(b, node->op, whole_value(b, node->args[0], nan));
    default: {
        Node *x = whole_value(b, node->args[0], nan);
        return binary_op(b, node->op, x, whole_value(b, node->args[1], nan));
    }
    }
}
