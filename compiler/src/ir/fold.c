/* Folding: small rules applied as each node is built.
 *
 * A rule keeps the value bit for bit and gives a node that is simpler or that shows the analysis
 * more, so rewriting ends. Doubles are folded only when all operands are constants, which also
 * keeps libtcc, whose own folding rounds twice, from seeing two literals around an operator.
 * Ordinary scalar tuning is left to the C compiler. A statement that does nothing folds to FALSE.
 */
#include "analyse/analyse.h"

#include <math.h>
#include <string.h>

static bool is_const(const Node *node) {
    return node->op == OP_CONST;
}

static Node *fold_double_constants(Builder *b, Op op, double x, double y) {
    switch (op) {
    case OP_ADD: return double_const(b, x + y);
    case OP_SUB: return double_const(b, x - y);
    case OP_MUL: return double_const(b, x * y);
    case OP_DIV: return double_const(b, x / y);
    case OP_NEG: return double_const(b, -x);
    case OP_ABS: return double_const(b, fabs(x));
    default: return NULL;
    }
}

int64_t int_operation(Op op, int64_t x, int64_t y) {
    uint64_t left = (uint64_t)x, right = (uint64_t)y;
    bool rounds_up = (op == OP_DIV || op == OP_MOD) && y && x % y && (x < 0) != (y < 0);
    switch (op) {
    case OP_ADD: return (int64_t)(left + right);
    case OP_SUB: return (int64_t)(left - right);
    case OP_MUL: return (int64_t)(left * right);
    case OP_DIV: return y ? x / y - rounds_up : 0;
    case OP_MOD: return y ? x % y + (rounds_up ? y : 0) : 0;
    case OP_NEG: return (int64_t)-left;
    case OP_ABS: return (int64_t)(x < 0 ? -left : left);
    case OP_MIN: return x < y ? x : y;
    case OP_MAX: return x < y ? y : x;
    default: return 0;
    }
}

static Node *fold_int_arithmetic(Builder *b, Node *node) {
    Node *x = node->args[0], *y = node->args[node->count - 1];
    switch (node->op) {
    case OP_ADD:
    case OP_SUB: {
        if (is_const(x) && node->op == OP_ADD) return binary_op(b, OP_ADD, y, x);
        if (is_const(y) && node->op == OP_SUB) return plus(b, x, -y->integer);
        if (is_int(y, 0)) return x;
        if (is_const(y) && x->op == OP_ADD && is_const(x->args[1]))
            return binary_op(b, OP_ADD, x->args[0], binary_op(b, OP_ADD, x->args[1], y));
        Affine sum;
        if (is_const(y) || !affine_sum(&sum, affine_of(b->arena, x), affine_of(b->arena, y),
                                       node->op == OP_ADD ? 1 : -1))
            return NULL;
        bool simple = !sum.count || (sum.count == 1 && sum.terms[0].factor == 1);
        return simple ? affine_node(b, &sum) : NULL;
    }
    case OP_MUL:
        if (is_const(x)) return binary_op(b, OP_MUL, y, x);
        return is_int(y, 1) ? x : is_int(y, 0) ? y : NULL;
    case OP_DIV: return is_int(y, 1) ? x : NULL;
    case OP_ABS: return proves_at_most(b, int_const(b, 0), x, 0) ? x : NULL;
    case OP_MIN:
    case OP_MAX:
        if (proves_at_most(b, x, y, 0)) return node->op == OP_MIN ? x : y;
        if (proves_at_most(b, y, x, 0)) return node->op == OP_MIN ? y : x;
        return NULL;
    default: return NULL;
    }
}

static Node *fold_arithmetic(Builder *b, Node *node) {
    Node *x = node->args[0], *y = node->args[node->count - 1];
    bool constants = is_const(x) && is_const(y);
    if (node->type == TYPE_DOUBLE && constants)
        return fold_double_constants(b, node->op, x->real, y->real);
    if (node->type == TYPE_DOUBLE && node->op == OP_SUB && is_const(y) && !y->range.nan)
        return binary_op(b, OP_ADD, x, double_const(b, -y->real));
    if (node->type != TYPE_INT) return NULL;
    return constants ? int_const(b, int_operation(node->op, x->integer, y->integer))
                     : fold_int_arithmetic(b, node);
}

static bool is_flag(const Node *node) {
    return (node->op == OP_CONVERT && node->args[0]->type == TYPE_BOOL) || is_int(node, 0) ||
           is_int(node, 1);
}

static Node *flag_of(Builder *b, Node *node) {
    return is_const(node) ? bool_const(b, node->integer) : node->args[0];
}

/* A long chain, such as the length of a vector after many stores, would be walked at each link. */
static bool is_choice_of_few_constants(const Node *node) {
    enum { MOST_LINKS = 8 };
    int links = 0;
    while (links <= MOST_LINKS && node->op == OP_SELECT &&
           (is_const(node->args[1]) || is_const(node->args[2]))) {
        node = node->args[is_const(node->args[1]) ? 2 : 1];
        links++;
    }
    return links > 0 && links <= MOST_LINKS;
}

static Node *fold_int_equality(Builder *b, Node *x, Node *y) {
    if (is_const(x)) return equal(b, y, x);
    if (!is_const(y)) return NULL;
    if (x->op == OP_MAYBE && is_int(y, NA_INT)) return x->args[0];
    if (is_flag(x)) return y->integer ? flag_of(b, x) : negation(b, flag_of(b, x));
    if (is_choice_of_few_constants(x))
        return choose(b, x->args[0], equal(b, x->args[1], y), equal(b, x->args[2], y));
    return NULL;
}

static Node *fold_comparison(Builder *b, Node *node) {
    Node *x = node->args[0], *y = node->args[1];
    int verdict = decide_comparison(b, node->op, x, y);
    if (verdict) return bool_const(b, verdict > 0);
    if (x->type == TYPE_INT) return node->op == OP_EQUAL ? fold_int_equality(b, x, y) : NULL;
    if (x->type == TYPE_REF && is_const(x) && is_const(y)) return bool_const(b, true);
    if (x->whole + y->whole < WHOLE_EXACT + WHOLE_OR_HUGE) return NULL;
    Node *nan = bool_const(b, false), *left = whole_value(b, x, &nan);
    Node *holds = binary_op(b, node->op, left, whole_value(b, y, &nan));
    return both(b, negation(b, nan), holds);
}

static Node *fold_is_nan(Builder *b, Node *x) {
    if (!x->range.nan) return bool_const(b, false);
    if (is_const(x)) return bool_const(b, true);
    if (!x->whole) return NULL;
    Node *nan = bool_const(b, false);
    whole_value(b, x, &nan);
    return nan;
}

static Node *bare(Node *condition) {
    return condition->op == OP_RARE ? condition->args[0] : condition;
}

static bool are_opposite(Node *x, Node *y) {
    return (x->op == OP_NOT && bare(x->args[0]) == bare(y)) ||
           (y->op == OP_NOT && bare(y->args[0]) == bare(x));
}

static Node *fold_connective(Builder *b, Node *node) {
    int neutral = node->op == OP_AND ? 1 : -1;
    for (int i = 0; i < 2; i++) {
        Node *x = node->args[i], *y = node->args[1 - i];
        int truth = known_truth(b, x);
        if (truth) return truth == neutral ? y : bool_const(b, truth > 0);
        if (x == y || (x->op == node->op && (x->args[0] == y || x->args[1] == y))) return x;
    }
    return are_opposite(node->args[0], node->args[1]) ? bool_const(b, node->op == OP_OR) : NULL;
}

static Node *refine_within(Builder *b, Node *node, int depth) {
    int truth = known_truth(b, node);
    if (!truth && node->op >= OP_LESS && node->op <= OP_EQUAL)
        truth = decide_comparison(b, node->op, node->args[0], node->args[1]);
    if (truth) return bool_const(b, truth > 0);
    if (node->op < OP_NOT || node->op > OP_RARE || !depth) return node;
    Node *args[2] = {NULL};
    bool changed = false;
    for (int i = 0; i < node->count; i++) {
        args[i] = refine_within(b, node->args[i], depth - 1);
        changed |= args[i] != node->args[i];
    }
    return changed ? build(b, node, node->count, args) : node;
}

Node *refine(Builder *b, Node *condition) {
    enum { DEPTH = 5 };
    return b->blind ? condition : refine_within(b, condition, DEPTH);
}

static Node *fold_select(Builder *b, Node *node) {
    Node *test = node->args[0] = refine(b, node->args[0]);
    Node *then = node->args[1], *otherwise = node->args[2];
    if (is_const(test) || then == otherwise) return is_true(test) ? then : otherwise;
    if (test->op == OP_NOT) return choose(b, test->args[0], otherwise, then);
    if (node->type == TYPE_BOOL)
        return either(b, both(b, test, then), both(b, negation(b, test), otherwise));
    if (then->op == OP_SELECT && then->args[2] == otherwise && !then->args[0]->has_rare &&
        !test->has_rare)
        return choose(b, both(b, test, then->args[0]), then->args[1], otherwise);
    if (otherwise->op == OP_SELECT && otherwise->args[2] == then && !otherwise->args[0]->has_rare &&
        !test->has_rare)
        return choose(b, both(b, negation(b, test), otherwise->args[0]), otherwise->args[1], then);
    if (is_flag(then) && is_flag(otherwise))
        return convert(b, choose(b, test, flag_of(b, then), flag_of(b, otherwise)), TYPE_INT);
    return NULL;
}

static Node *fold_maybe(Builder *b, Node *node) {
    Node *missing = node->args[0] = refine(b, node->args[0]), *value = node->args[1];
    if (is_const(missing)) {
        if (is_true(missing)) return na_const(b, node->type == TYPE_INT ? TQ_INTEGER : TQ_DOUBLE);
        return node->type == TYPE_INT ? unary_op(b, OP_VALID, value) : value;
    }
    Node *test = bare(missing);
    bool restates = test->op == OP_EQUAL && test->args[0] == value && is_int(test->args[1], NA_INT);
    return restates ? value : NULL;
}

static Node *fold_convert(Builder *b, Node *node) {
    Node *x = node->args[0];
    if (node->type == TYPE_DOUBLE && x->type == TYPE_INT && is_const(x))
        return double_const(b, (double)x->integer);
    if (node->type == TYPE_DOUBLE && x->type == TYPE_EXTENDED && x->op == OP_CONVERT)
        return convert(b, x->args[0], TYPE_DOUBLE);
    if (node->type != TYPE_INT) return NULL;
    if (x->type == TYPE_BOOL) return is_const(x) ? int_const(b, x->integer) : NULL;
    if (is_const(x)) {
        int64_t huge = x->real > 0 ? HUGE_INT : -HUGE_INT;
        return int_const(b, fabs(x->real) < (double)HUGE_INT ? (int64_t)x->real : huge);
    }
    /* Whoever truncates tests for NaN separately, so what NaN gives does not matter. */
    Node *nan = bool_const(b, false);
    return x->whole ? whole_value(b, x, &nan) : NULL;
}

static Node *fold_call(Builder *b, Node *node) {
    const char *name = node->callee->name;
    if (!strcmp(name, "tq_attributes_grow") && node->args[1] == node->args[2]) return node->args[0];
    if (node->type != TYPE_DOUBLE || node->count != 1 || node->args[0]->type != TYPE_DOUBLE)
        return NULL;
    Node *x = node->args[0];
    bool rounds = !strcmp(name, "floor") || !strcmp(name, "ceil") || !strcmp(name, "trunc");
    if (rounds && x->whole) return x;
    if (is_const(x) && !strcmp(name, "floor")) return double_const(b, floor(x->real));
    return is_const(x) && !strcmp(name, "sqrt") ? double_const(b, sqrt(x->real)) : NULL;
}

Node *fold(Builder *b, Node *node) {
    Node *x = node->count ? node->args[0] : NULL;
    if (!x) return NULL;
    if (node->op >= OP_ADD && node->op <= OP_MAX) return fold_arithmetic(b, node);
    switch (node->op) {
    case OP_LESS:
    case OP_AT_MOST:
    case OP_EQUAL: return fold_comparison(b, node);
    case OP_IS_NAN: return fold_is_nan(b, x);
    case OP_NOT:
        return is_const(x) ? bool_const(b, !x->integer) : x->op == OP_NOT ? x->args[0] : NULL;
    case OP_AND:
    case OP_OR: return fold_connective(b, node);
    case OP_RARE: return is_const(x) || x->op == OP_RARE ? x : NULL;
    case OP_SELECT: return fold_select(b, node);
    case OP_MAYBE: return fold_maybe(b, node);
    case OP_VALID: return x->range.low > (double)NA_INT && x->range.high <= INT32_MAX ? x : NULL;
    case OP_CONVERT: return fold_convert(b, node);
    case OP_CALL: return fold_call(b, node);
    case OP_WRAP:
        if (is_int(node->args[1], 1)) return int_const(b, 0);
        return proves_at_most(b, x, node->args[1], -1) ? x : NULL;
    case OP_GROW: return node->args[1] == node->args[2] ? x : NULL;
    case OP_LOAD: node->args[2] = refine(b, node->args[2]); return NULL;
    case OP_CHECK:
    case OP_TROUBLE:
        node->args[0] = refine(b, x);
        return is_false(node->args[0]) ? node->args[0] : NULL;
    default: return NULL;
    }
}
