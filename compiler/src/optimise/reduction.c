/* Reductions: the Vars that lanes can each keep apart and combine at the end, with the result that
 * running in order would give. Sums of doubles are not among them unless maths is fast. */
#include "analyse/analyse.h"
#include "optimise/lanes.h"

#include <math.h>

Node *head_of(const Node *loop, const Var *var) {
    EACH_CHILD(node, loop->body) {
        if (node->op == OP_GET && node->var == var) return node;
    }
    return NULL;
}

Node *update_of(const Node *loop, const Var *var) {
    for (Node *node = loop->body->last; node; node = node->previous)
        if (node->op == OP_SET && node->var == var) return node->args[0];
    return NULL;
}

/* `live` marks the nodes that depend on a Var, and `shared` those that its role accounts for. */
static void mark_dependents(const Node *loop) {
    EACH_NODE(node, loop->body) {
        node->shared = false;
        node->live =
            node->op == OP_GET && node->var->owner == loop && update_of(loop, node->var) != node;
        for (int i = 0; i < node->count; i++)
            node->live |= is_inside(node->args[i], loop) && node->args[i]->live;
    }
}

static bool depends(const Node *loop, const Node *node) {
    return is_inside(node, loop) && node->live;
}

/* Whether `node` is `head` with independent values applied by `op`; gives what it may add. */
static bool is_chain(const Node *loop, Node *node, Node *head, Op op, Range *added) {
    *added = (Range){0, 0, false};
    if (node != head && !depends(loop, node)) return false;
    node->shared = true;
    if (node == head) return true;
    if (node->op == OP_VALID) return is_chain(loop, node->args[0], head, op, added);
    if (node->op == OP_SELECT) {
        Range other;
        if (depends(loop, node->args[0]) || !is_chain(loop, node->args[1], head, op, added) ||
            !is_chain(loop, node->args[2], head, op, &other))
            return false;
        *added = range_union(*added, other);
        return true;
    }
    int chained = node->op == op && depends(loop, node->args[1]);
    if (node->op != op || depends(loop, node->args[1 - chained]) ||
        !is_chain(loop, node->args[chained], head, op, added))
        return false;
    added->low += node->args[1 - chained]->range.low;
    added->high += node->args[1 - chained]->range.high;
    return true;
}

static bool adds_only_small_steps(const Node *loop, const Node *node, const Node *head) {
    if (node == head) return true;
    if (!depends(loop, node)) {
        bool is_round = node->op == OP_CONST
                            ? node->real * TALLY_SCALE == floor(node->real * TALLY_SCALE)
                            : node->whole == WHOLE_EXACT;
        return is_round && !node->range.nan && node->range.low >= -TALLY_SCALE &&
               node->range.high <= TALLY_SCALE;
    }
    for (int i = node->op == OP_SELECT; i < node->count; i++)
        if (!adds_only_small_steps(loop, node->args[i], head)) return false;
    return true;
}

static bool is_limit_test(const Node *node) {
    if (node->op != OP_LESS && node->op != OP_EQUAL) return false;
    for (int i = 0; i < 2; i++) {
        const Node *limit = node->args[i], *count = node->args[1 - i];
        bool is_outside = node->op == OP_EQUAL ? is_int(limit, NA_INT)
                                               : is_int(limit, i ? -INT32_MAX : INT32_MAX);
        if (is_outside && count->shared) return true;
    }
    return false;
}

/* The one conjunct of a test that looks at a Var, if that is a strict comparison. */
static Node *ordering_in(const Node *loop, Node *test) {
    while (test->op == OP_AND && depends(loop, test->args[0]) != depends(loop, test->args[1])) {
        test->shared = true;
        test = test->args[depends(loop, test->args[1])];
    }
    return test->op == OP_LESS ? test : NULL;
}

static Search *search_by(Arena *arena, LanePlan *plan, Node *test) {
    for (int k = 0; k < plan->searches.count; k++)
        if (plan->searches.items[k].test == test) return &plan->searches.items[k];
    PUSH(arena, plan->searches, (Search){.test = test, .best = -1});
    return &plan->searches.items[plan->searches.count - 1];
}

static bool is_searched(Arena *arena, const Node *loop, LanePlan *plan, int i, Node *head,
                        Node *update) {
    if (update->op != OP_SELECT || update->args[2] != head || depends(loop, update->args[1]))
        return false;
    Node *test = update->args[0], *value = update->args[1], *order = ordering_in(loop, test);
    if (!order || (head->type != TYPE_INT && head->type != TYPE_DOUBLE)) return false;
    bool rises = order->args[0] == head && order->args[1] == value;
    bool compares = rises || (order->args[1] == head && order->args[0] == value);
    Search *search = search_by(arena, plan, test);
    if (compares) search->best = i;
    if (compares) search->seeks_greatest = rises;
    search->tells_when |= !compares || has_op(loop->body, OP_STORE);
    plan->roles[i] = ROLE_SEARCHED;
    return head->shared = update->shared = order->shared = true;
}

static bool is_na_test_of(const Node *test, const Node *value) {
    return test->count && test->args[0] == value &&
           (test->op == OP_IS_NAN || (test->op == OP_EQUAL && is_int(test->args[1], NA_INT)));
}

static bool rules_out_na(const Node *loop, const Node *value, const Node *taken) {
    EACH_CHILD(node, loop->body) {
        const Node *test = node->op == OP_TROUBLE ? node->args[0] : NULL;
        if (test && test->op == OP_AND && is_conjunct(test->args[0], taken)) test = test->args[1];
        if (test && is_na_test_of(test, value)) return true;
    }
    return value->range.low > (double)NA_INT;
}

/* NA never replaces the best, so a lane's is NA just if the loop began with that. */
static bool asks_if_best_is_na(const Node *loop, const LanePlan *plan, const Node *node) {
    for (int k = 0; k < plan->searches.count; k++) {
        const Search *search = &plan->searches.items[k];
        const Var *best = loop->vars.items[search->best];
        if (is_na_test_of(node, head_of(loop, best)))
            return best->type == TYPE_DOUBLE || search->seeks_greatest ||
                   rules_out_na(loop, update_of(loop, best)->args[1], search->test);
    }
    return false;
}

static bool find_role(Unit *unit, const Node *loop, LanePlan *plan, int i) {
    const Var *var = loop->vars.items[i];
    Node *head = head_of(loop, var), *update = update_of(loop, var);
    if (!head || !update) return false;
    if (head == update) return true;
    plan->reduces = true;
    Range added;
    if (var->type == TYPE_INT && is_chain(loop, update, head, OP_ADD, &added)) {
        plan->roles[i] = loop->marks.filters                 ? ROLE_KEPT
                         : added.low >= 0 && added.high <= 1 ? ROLE_COUNT
                                                             : ROLE_SUM;
        return true;
    }
    if (var->type == TYPE_INT && (update->op == OP_MIN || update->op == OP_MAX)) {
        plan->roles[i] = update->op == OP_MIN ? ROLE_LEAST : ROLE_GREATEST;
        return is_chain(loop, update, head, update->op, &added);
    }
    if (is_searched(unit->arena, loop, plan, i, head, update)) return true;
    plan->roles[i] = ROLE_TALLY;
    if (var->type == TYPE_DOUBLE && is_chain(loop, update, head, OP_ADD, &added) &&
        adds_only_small_steps(loop, update, head) && added.low >= -TALLY_SCALE &&
        added.high <= TALLY_SCALE)
        return true;
    plan->roles[i] = ROLE_SUM;
    return unit->options.fast_math && (var->type == TYPE_DOUBLE || var->type == TYPE_EXTENDED) &&
           is_chain(loop, update, head, OP_ADD, &added);
}

static bool has_role(const Node *loop, const LanePlan *plan, Role role) {
    for (int i = 0; i < loop->vars.count; i++)
        if (plan->roles[i] == role) return true;
    return false;
}

static bool is_filter_store(const Node *loop, const Node *node) {
    return loop->marks.filters && node->op == OP_STORE && node->element == TQ_INTEGER &&
           node->region == loop->body && node->args[1]->op == OP_GET &&
           update_of(loop, node->args[1]->var)->op == OP_ADD;
}

bool find_roles(Unit *unit, Node *loop, LanePlan *plan) {
    mark_dependents(loop);
    for (int i = 0; i < loop->vars.count; i++)
        if (!find_role(unit, loop, plan, i)) return false;
    for (int k = 0; k < plan->searches.count; k++)
        if (plan->searches.items[k].best < 0) return false;
    bool only_counts = !has_role(loop, plan, ROLE_SUM) && !plan->searches.count &&
                       !has_role(loop, plan, ROLE_LEAST) && !has_role(loop, plan, ROLE_GREATEST);
    /* Nothing else may see a lane's partial result. */
    EACH_NODE(node, loop->body) {
        if (only_counts && is_limit_test(node) && depends(loop, node)) {
            plan->node_spreads[node->id - plan->first_node] = SPREAD_NEVER;
            node->live = false;
        }
        if (asks_if_best_is_na(loop, plan, node)) {
            plan->node_spreads[node->id - plan->first_node] = SPREAD_NEVER;
            node->live = false;
        }
        bool sees = false;
        for (int i = 0; i < node->count; i++) sees |= depends(loop, node->args[i]);
        if (!sees || !node->live) node->live = node->op == OP_GET && node->live;
        bool is_update = node->op == OP_SET && node->var->owner == loop;
        if (node->live && !node->shared && !is_update && !is_filter_store(loop, node)) return false;
    }
    return true;
}
