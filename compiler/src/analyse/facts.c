/* Facts of the builder's current path, and proofs from them.
 *
 * To prove a form non-negative, replace its atoms one at a time by their bounds, until intervals
 * suffice. Bounds come from what an atom is (an index, a minimum) and from the branches and checks
 * passed so far. The search has a small budget, so compile time stays linear. */
#include "analyse/analyse.h"

#include <stdlib.h>

enum { PROOF_DEPTH = 4, PROOF_STEPS = 40, LEARNING_DEPTH = 8 };

/* Either the truth of `node`, or a non-negative form that has `node` as an atom. */
struct Fact {
    Node *node;
    const Affine *form;
    Fact *older;
};

static void push_fact(Builder *b, Node *node, const Affine *form) {
    Fact *fact = NEW(b->arena, Fact);
    *fact = (Fact){node, form, node->facts};
    node->facts = fact;
    PUSH(b->arena, b->facts, fact);
}

void forget(Builder *b, int keep) {
    while (b->facts.count > keep) {
        const Fact *fact = b->facts.items[--b->facts.count];
        fact->node->facts = fact->older;
        if (!fact->form) fact->node->truth = 0;
    }
}

static void learn_non_negative(Builder *b, const Affine *form) {
    if (b->blind || affine_lowest(form) >= 0) return;
    const Affine *kept = arena_copy(b->arena, form, sizeof *form);
    for (int i = 0; i < kept->count; i++) push_fact(b, kept->terms[i].atom, kept);
}

/* y + slack - x */
static bool gap_between(Builder *b, Affine *gap, Node *x, Node *y, int64_t slack) {
    if (!affine_sum(gap, affine_of(b->arena, y), affine_of(b->arena, x), -1)) return false;
    gap->constant += slack;
    return true;
}

static void learn_at_most(Builder *b, Node *x, Node *y, int64_t slack) {
    Affine gap;
    if (gap_between(b, &gap, x, y, slack)) learn_non_negative(b, &gap);
}

static void learn_comparison(Builder *b, const Node *test, bool holds) {
    Node *x = test->args[0], *y = test->args[1];
    if (test->op != OP_EQUAL) {
        bool strict = (test->op == OP_LESS) == holds;
        learn_at_most(b, holds ? x : y, holds ? y : x, -strict);
    } else if (holds) {
        learn_at_most(b, x, y, 0);
        learn_at_most(b, y, x, 0);
    } else if (proves_at_most(b, y, x, 0)) {
        learn_at_most(b, y, x, -1);
    } else if (proves_at_most(b, x, y, 0)) {
        learn_at_most(b, x, y, -1);
    }
}

static void learn_within(Builder *b, Node *test, bool holds, int depth) {
    if (test->op == OP_CONST || test->truth || !depth) return;
    test->truth = holds ? 1 : -1;
    push_fact(b, test, NULL);
    if (test->op == OP_NOT || test->op == OP_RARE) {
        learn_within(b, test->args[0], holds == (test->op == OP_RARE), depth - 1);
    } else if (test->op == (holds ? OP_AND : OP_OR)) {
        learn_within(b, test->args[0], holds, depth - 1);
        learn_within(b, test->args[1], holds, depth - 1);
    } else if (test->op >= OP_LESS && test->op <= OP_EQUAL && test->args[0]->type == TYPE_INT) {
        learn_comparison(b, test, holds);
    }
}

void learn(Builder *b, Node *condition, bool holds) {
    if (!b->blind) learn_within(b, condition, holds, LEARNING_DEPTH);
}

int known_truth(const Builder *b, const Node *condition) {
    if (condition->op == OP_CONST) return condition->integer ? 1 : -1;
    if (b->blind) return 0;
    if (condition->truth) return condition->truth;
    if (condition->op == OP_NOT) return -known_truth(b, condition->args[0]);
    return condition->op == OP_RARE ? known_truth(b, condition->args[0]) : 0;
}

/* The nodes that an atom is at most (upper) or at least, each with an amount to add. */
static int natural_bounds(Node *atom, bool upper, Node *bounds[2], int64_t *amount) {
    *amount = 0;
    switch (atom->op) {
    case OP_INDEX:
        *amount = -1;
        bounds[0] = atom->target->args[atom->integer];
        return upper;
    case OP_COUNT: bounds[0] = atom->args[0]->args[0]; return upper;
    case OP_MOD:
        *amount = -1;
        bounds[0] = atom->args[1];
        return upper && bounds[0]->range.low >= 1;
    case OP_MIN:
    case OP_MAX:
        bounds[0] = atom->args[0];
        bounds[1] = atom->args[1];
        return upper == (atom->op == OP_MIN) ? 2 : 0;
    default: return 0;
    }
}

int eliminate(Builder *b, const Affine *form, Node *atom, Affine bounds[MOST_BOUNDS]) {
    int64_t factor = affine_factor(form, atom), amount;
    Affine rest;
    if (!affine_sum(&rest, form, &(Affine){.count = 1, .terms = {{atom, 1}}}, -factor)) return 0;
    Node *nodes[2];
    int count = 0;
    for (int i = natural_bounds(atom, factor < 0, nodes, &amount) - 1; i >= 0; i--) {
        Affine bound = *affine_of(b->arena, nodes[i]);
        bound.constant += amount;
        count += affine_sum(&bounds[count], &rest, &bound, factor);
    }
    for (const Fact *fact = b->blind ? NULL : atom->facts; fact && count < MOST_BOUNDS - 1;
         fact = fact->older) {
        int64_t in_fact = fact->form ? affine_factor(fact->form, atom) : 0;
        if (in_fact && factor % in_fact == 0 && factor / in_fact > 0)
            count += affine_sum(&bounds[count], form, fact->form, -factor / in_fact);
    }
    double edge = factor > 0 ? atom->range.low : atom->range.high;
    if (edge > -0x1p53 && edge < 0x1p53)
        count += affine_sum(&bounds[count], &rest, &(Affine){.constant = (int64_t)edge}, factor);
    return count;
}

static bool prove(Builder *b, const Affine *form, int depth, int *steps) {
    if (affine_lowest(form) >= 0) return true;
    if (!form->count || !depth || --*steps < 0) return false;
    Affine bounds[MOST_BOUNDS];
    int count = eliminate(b, form, form->terms[form->count - 1].atom, bounds);
    for (int i = 0; i < count; i++)
        if (prove(b, &bounds[i], depth - 1, steps)) return true;
    return false;
}

bool proves_non_negative(Builder *b, const Affine *form) {
    /* Most questions are about atoms of which nothing but their range is known. */
    bool has_bounds = false;
    for (int i = 0; i < form->count; i++) {
        Node *atom = form->terms[i].atom, *nodes[2];
        int64_t amount;
        has_bounds |= (atom->facts && !b->blind) ||
                      natural_bounds(atom, form->terms[i].factor < 0, nodes, &amount);
    }
    if (!has_bounds) return affine_lowest(form) >= 0;
    int steps = PROOF_STEPS;
    return prove(b, form, PROOF_DEPTH, &steps);
}

bool proves_at_most(Builder *b, Node *x, Node *y, int64_t slack) {
    if (x->range.high < 0x1p53 && x->range.high > -0x1p53 &&
        x->range.high <= y->range.low + (double)slack)
        return true;
    Affine gap;
    return gap_between(b, &gap, x, y, slack) && proves_non_negative(b, &gap);
}

static int decide_doubles(Op op, Range x, Range y) {
    bool nan = x.nan || y.nan;
    if (x.low > y.high || (op == OP_LESS && x.low >= y.high)) return -1;
    if (x.low > x.high || y.low > y.high) return -1;
    if (op == OP_EQUAL) return x.high < y.low ? -1 : !nan && x.high == y.low && x.low == y.high;
    return !nan && (op == OP_LESS ? x.high < y.low : x.high <= y.low);
}

static int decide(Builder *b, Op op, Node *x, Node *y) {
    if (x->type == TYPE_DOUBLE) return decide_doubles(op, x->range, y->range);
    if (x->type != TYPE_INT) return 0;
    if (op == OP_EQUAL) {
        if (proves_at_most(b, y, x, -1) || proves_at_most(b, x, y, -1)) return -1;
        return proves_at_most(b, x, y, 0) && proves_at_most(b, y, x, 0);
    }
    int strict = op == OP_LESS;
    return proves_at_most(b, y, x, strict - 1) ? -1 : proves_at_most(b, x, y, -strict);
}

int decide_comparison(Builder *b, Op op, Node *x, Node *y) {
    int verdict = decide(b, op, x, y);
    if (verdict && b->asserts && !b->blind && x != y && (x->op != OP_CONST || y->op != OP_CONST))
        build(b, &(Node){.op = OP_ASSERT, .integer = ASSERTION(op, verdict > 0)}, 2,
              (Node *[]){x, y});
    return verdict;
}
