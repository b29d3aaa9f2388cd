/* Predication: a count, or a search for the best element, that stands in branches loses them, so
 * that it is seen to be a reduction.
 *
 *     if (!done[v] && dist[v] < best) best <- dist[v]
 *
 * A load in a branch becomes one that is valid only if the branch is taken. */
#include "optimise/lanes.h"
#include "optimise/optimise.h"

enum { DEEPEST_BRANCHES = 4 };

static bool is_head(const Node *node, const Node *loop) {
    return node->op == OP_GET && node->var->owner == loop && update_of(loop, node->var) != node;
}

/* A sum of doubles keeps its order, and so is better off with its branches. */
static bool is_ordered_sum(const Unit *unit, const Node *node) {
    return node->op >= OP_ADD && node->op <= OP_DIV && node->type != TYPE_INT &&
           !unit->options.fast_math && (node->op != OP_ADD || !node->args[1]->whole);
}

static bool reduces_in_a_branch(const Unit *unit, const Node *loop) {
    if (!is_counted(loop) || !loop->vars.count || loop->marks.checked || !loop->body->first ||
        !is_quick(loop->body->first) || has_op(loop->body, OP_LOOP) || has_op(loop->body, OP_STORE))
        return false;
    bool found = false;
    EACH_NODE(node, loop->body) {
        for (int i = 0; i < node->count; i++) {
            if (!is_head(node->args[i], loop)) continue;
            if (is_ordered_sum(unit, node)) return false;
            found |= node->region != loop->body;
        }
    }
    return found;
}

static bool visit(Copier *copier, Node *loop) {
    if (!reduces_in_a_branch(copier->unit, loop)) return false;
    Node *copy = begin_copy_of_loop(copier, loop, NULL);
    copier->flattens_loads = true;
    copy_region(copier, loop->body);
    copier->flattens_loads = false;
    if (loop->other) {
        begin_other(copier->b, copy);
        copy_region(copier, loop->other);
    }
    finish(copier->b, copy);
    remark(copier->unit, loop->where, "predicate", true,
           "a count or a search does without its branches");
    return true;
}

void predicate(Unit *unit, Function *function) {
    for (int round = 0; round < DEEPEST_BRANCHES; round++) {
        bool found = false;
        EACH_NODE(node, function->body) found |= reduces_in_a_branch(unit, node);
        if (!found || !rebuild(unit, function, visit, NULL)) break;
    }
}
