/* Sinking: when both arms of a branch in a loop end by storing to one element, one store follows
 * it.
 *
 *     if (a[i] == b[j]) m[i, j] <- x else m[i, j] <- y
 *
 * Then no store comes before the other arm's checks, and the element can be promoted. */
#include "optimise/optimise.h"

static Node *final_store(const Region *arm) {
    Node *node = arm->terminated ? NULL : arm->last;
    while (node && (node->op == OP_SET || effect_of(node) == EFFECT_PURE)) node = node->previous;
    return node && node->op == OP_STORE && node->element <= TQ_DOUBLE ? node : NULL;
}

static bool store_alike(Arena *arena, const Node *branch) {
    if (branch->op != OP_IF || !branch->region->loop_depth || branch->marks.checked) return false;
    const Node *first = final_store(branch->body), *second = final_store(branch->other);
    if (!first || !second || first->args[0] != second->args[0] || first->element != second->element)
        return false;
    Subscript x = subscript_of(arena, first), y = subscript_of(arena, second);
    for (int axis = 0; axis < x.rank; axis++)
        if (!same_layout(&x, &y) || !affine_equal(x.axes[axis], y.axes[axis]) ||
            !varies_only_with(x.axes[axis], branch, NULL, NULL))
            return false;
    return true;
}

/* The note on a branch is its first store, and that on a store is the Var that takes its value. */
static bool visit(Copier *copier, Node *node) {
    Builder *b = copier->b;
    if (!node->note) return false;
    if (node->op == OP_STORE) {
        set(b, node->note, copy_of(copier, node->args[2]));
        return true;
    }
    Node *store = node->note, *copy = begin_if(b, copy_of(copier, node->args[0]));
    keep_vars(copier, node, copy);
    Var *value = new_var(b, copy, store->args[2]->type, NULL);
    store->note = final_store(node->other)->note = value;
    copy_region(copier, node->body);
    begin_other(b, copy);
    copy_region(copier, node->other);
    finish(b, copy);
    Node *stored = get(b, value);
    store_to(b, store->element, copy_of(copier, store->args[0]), first_offset(copier, node, store),
             stored);
    return true;
}

void sink_stores(Unit *unit, Function *function) {
    for (bool found = true; found;) {
        found = false;
        EACH_NODE(node, function->body) {
            if (store_alike(unit->arena, node)) found = (node->note = final_store(node->body));
        }
        if (found) rebuild(unit, function, visit, NULL);
    }
}
