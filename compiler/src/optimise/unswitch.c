/* Unswitching: a loop over `from:to` is compiled once for each way, if either may be the usual one.
 *
 * Lowering takes a range to count up. That is a poor guess when its start is the steadier end, as
 * in `capacity:weight[item]`. */
#include "optimise/optimise.h"

enum { LARGEST_NEST = 400, DEEPEST_REVISION = 6 };

static int depth_of(const Node *node) {
    return node->region ? node->region->loop_depth : 0;
}

/* The test that says that the loop's range counts down, if that is no surprise. */
static Node *open_direction(const Node *loop) {
    const Node *index = loop->op == OP_LOOP ? index_of(loop->body, 0) : NULL;
    if (!index || loop->marks.label != LOOP_USER || loop->last_order - loop->order > LARGEST_NEST)
        return NULL;
    EACH_CHILD(node, loop->body) {
        const Node *step = node->op == OP_MUL && node->args[0] == index ? node->args[1] : NULL;
        if (!step || step->op != OP_SELECT || !is_int(step->args[1], -1) ||
            step->args[0]->op != OP_RARE || is_inside(step, loop))
            continue;
        Node *test = step->args[0]->args[0];
        if (test->op != OP_LESS) return NULL;
        const Node *to = test->args[0], *from = test->args[1];
        bool is_steadier = depth_of(from) < depth_of(to) || !depth_of(from);
        return from->range.low < from->range.high && is_steadier ? test : NULL;
    }
    return NULL;
}

/* A value from before the loop, computed again with what the branch has shown. */
static Node *revised(Builder *b, Node *node, int depth) {
    if (!node->has_rare || !depth) return node;
    if (node->op == OP_RARE && known_truth(b, node)) return refine(b, node);
    Node **args = NEW_ARRAY(b->arena, Node *, node->count);
    bool changed = false;
    for (int i = 0; i < node->count; i++) {
        args[i] = revised(b, node->args[i], depth - (node->count > 1));
        changed |= args[i] != node->args[i];
    }
    return changed ? build(b, node, node->count, args) : node;
}

static Node *adjust(Copier *copier, Node *operand) {
    const Node *branch = copier->pass;
    return operand->id < branch->id ? revised(copier->b, operand, DEEPEST_REVISION) : operand;
}

static bool visit(Copier *copier, Node *loop) {
    Node *down = open_direction(loop);
    if (!down) return false;
    Builder *b = copier->b;
    Node *branch = copier->pass = begin_if(b, copy_of(copier, down));
    keep_vars(copier, loop, branch);
    copier->visit = NULL;
    copier->adjust = adjust;
    copy_version(copier, loop, branch);
    begin_other(b, branch);
    copy_version(copier, loop, branch);
    copier->visit = visit;
    copier->adjust = NULL;
    finish_versions(copier, loop, branch);
    remark(copier->unit, loop->where, "unswitch", true,
           "a loop is compiled once for counting up and once for counting down");
    return true;
}

void unswitch(Unit *unit, Function *function) {
    bool found = false;
    number_nodes(function->body);
    EACH_NODE(node, function->body) found |= open_direction(node) != NULL;
    if (!found) return;
    rebuild(unit, function, visit, NULL);
    simplify(unit, function);
}
