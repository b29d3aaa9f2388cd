/* Counts: a Var that gains at most one in each trip of its loop is bounded by the number of trips.
 * If that keeps it within the integers, it never overflows, and so is never NA. */
#include "analyse/analyse.h"

enum { MOST_STEPS = 64 };

typedef struct Counting {
    const Var *var;
    int steps;
} Counting;

static bool is_counted_up(Counting *counting, const Node *node, int most);

/* Whether the test could hold only after an overflow of the count. */
static bool needs_overflow(Counting *counting, const Node *test) {
    switch (test->op) {
    case OP_RARE: return needs_overflow(counting, test->args[0]);
    case OP_OR:
        return needs_overflow(counting, test->args[0]) && needs_overflow(counting, test->args[1]);
    case OP_EQUAL:
        return is_int(test->args[1], NA_INT) && is_counted_up(counting, test->args[0], 1);
    case OP_LESS:
        return (is_int(test->args[0], INT32_MAX) && is_counted_up(counting, test->args[1], 1)) ||
               (is_int(test->args[1], -INT32_MAX) && is_counted_up(counting, test->args[0], 1));
    default: return false;
    }
}

static bool are_counted_up(Counting *counting, NodeList values, int first, int most) {
    for (int i = first; i < values.count; i++)
        if (!is_counted_up(counting, values.items[i], most)) return false;
    return values.count > first;
}

/* Whether the node is the count at the loop's head, plus between 0 and `most`. */
static bool is_counted_up(Counting *counting, const Node *node, int most) {
    if (--counting->steps < 0 || !is_inside(node, counting->var->owner)) return false;
    switch (node->op) {
    case OP_GET:
        return node->var == counting->var || (node->var->owner->op != OP_LOOP &&
                                              are_counted_up(counting, node->var->sets, 0, most));
    case OP_SET:
    case OP_VALID: return is_counted_up(counting, node->args[0], most);
    case OP_SELECT:
        return are_counted_up(counting, (NodeList){node->args, node->count, 0}, 1, most);
    case OP_MAYBE:
        return needs_overflow(counting, node->args[0]) &&
               is_counted_up(counting, node->args[1], most);
    case OP_ADD:
        return node->args[1]->range.low >= 0 && node->args[1]->range.high <= most &&
               is_counted_up(counting, node->args[0], 0);
    default: return false;
    }
}

void bound_counts(const Node *loop) {
    for (int i = 0; i < loop->vars.count && is_counted(loop); i++) {
        Var *var = loop->vars.items[i];
        Range first = loop->args[i + 1]->range;
        double trips = loop->args[0]->range.high;
        if (var->type != TYPE_INT || first.low <= (double)NA_INT || first.low > first.high ||
            trips < 1 || first.high + trips > INT32_MAX ||
            !are_counted_up(&(Counting){var, MOST_STEPS}, var->sets, 1, 1))
            continue;
        if (first.low > var->range.low) var->range.low = first.low;
        if (first.high + trips < var->range.high) var->range.high = first.high + trips;
        var->has_room = true;
    }
}
