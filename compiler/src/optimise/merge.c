/* Merging: in a quick body, two folds of the same length share one loop.
 *
 *     for (j in 1:k) out[j] <- max(x[, j]) - min(x[, j])
 *
 * There a fold has no effect but TROUBLE, so the second may run as early as the first. */
#include "optimise/optimise.h"

static bool is_fold(const Node *node) {
    return is_counted(node) && node->vars.count && !has_op(node->body, OP_LOOP) &&
           !has_op(node->body, OP_STORE) && !has_exit(node, node->body);
}

static bool has_operands_before(const Node *node, const Node *second, const Node *first) {
    for (int i = 0; i < node->count; i++) {
        const Node *operand = node->args[i];
        if (operand->op != OP_CONST && operand->order >= first->order &&
            !is_inside(operand, second))
            return false;
    }
    return true;
}

/* Its loads then go ahead of the tests in between, so they must be ones that `first` makes too. */
static bool is_read_by(Arena *arena, const Node *first, const Node *load) {
    Subscript wanted = subscript_of(arena, load);
    EACH_CHILD(node, first->body) {
        if (node->op != OP_LOAD || node->args[0] != load->args[0] || !is_true(node->args[2]))
            continue;
        Subscript own = subscript_of(arena, node);
        bool is_same = same_layout(&own, &wanted);
        for (int axis = 0; is_same && axis < own.rank; axis++) {
            const Affine *form = own.axes[axis];
            Node *index = index_of(first->body, 0),
                 *other = index_of(enclosing_loop(load)->body, 0);
            int64_t step = affine_factor(form, index);
            Affine moved = *form;
            is_same =
                !step || (other && affine_sum(&moved, &moved, affine_of(arena, index), -step) &&
                          affine_sum(&moved, &moved, affine_of(arena, other), step));
            is_same = is_same && affine_equal(&moved, wanted.axes[axis]);
        }
        if (is_same) return true;
    }
    return false;
}

static bool can_rise_to(Arena *arena, const Node *second, const Node *first) {
    if (second->args[0] != first->args[0] || !has_operands_before(second, second, first))
        return false;
    EACH_NODE(node, second->body) {
        if (!has_operands_before(node, second, first)) return false;
        if (node->op == OP_CALL && effect_of(node) != EFFECT_PURE) return false;
        if (node->op != OP_LOAD) continue;
        if (!is_read_by(arena, first, node)) return false;
        for (const Node *between = first; between != second;
             between = next_in(first->region, between))
            if (between->op == OP_STORE && between->args[0] == node->args[0]) return false;
    }
    return true;
}

/* The note on the first is the second, and that on the second is itself. */
static bool find_pairs(Unit *unit, Node *outer) {
    bool found = false;
    EACH_CHILD(first, outer->body) {
        for (Node *second = first->next; second && !first->note && is_fold(first);
             second = second->next) {
            if (second->note || !is_fold(second) || !can_rise_to(unit->arena, second, first))
                continue;
            first->note = second->note = second;
            found = outer->marks.reshaped = true;
            remark(unit, second->where, "merge", true, "two folds of one vector share a loop");
        }
    }
    return found;
}

static bool visit(Copier *copier, Node *first) {
    Node *second = first->note;
    if (!second || second == first) return second;
    Builder *b = copier->b;
    Node **starts = NEW_ARRAY(b->arena, Node *, second->vars.count);
    for (int i = 0; i < second->vars.count; i++) starts[i] = copy_of(copier, second->args[i + 1]);
    Node *copy = begin_copy_of_loop(copier, first, NULL);
    carry_vars(copier, second, copy, starts);
    Node *index = index_along(b, copy, 0);
    copy_region(copier, first->body);
    copy_iteration(copier, second, index);
    finish(b, copy);
    return true;
}

void merge_folds(Unit *unit, Function *function) {
    for (bool found = true; found;) {
        found = false;
        number_nodes(function->body);
        EACH_NODE(node, function->body) {
            if (node->op == OP_LOOP && node->other) found |= find_pairs(unit, node);
        }
        if (found) rebuild(unit, function, visit, NULL);
    }
}
