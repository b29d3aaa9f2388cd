/* Dependence: whether two iterations of a loop can touch the same element.
 *
 * Subscripts that reach a load or store are within their axes, so two elements are the same only
 * if they agree on every axis, and one axis that keeps them apart is enough. */
#include "analyse/analyse.h"

Subscript subscript_of(Arena *arena, const Node *access) {
    Subscript subscript = {0};
    Node *at = access->args[1];
    for (; at->op == OP_OFFSET && subscript.rank < MOST_RANK - 1; at = at->args[1]) {
        subscript.strides[subscript.rank] = at->args[2];
        subscript.axes[subscript.rank++] = affine_of(arena, at->args[0]);
    }
    subscript.axes[subscript.rank++] = affine_of(arena, at);
    return subscript;
}

bool same_layout(const Subscript *x, const Subscript *y) {
    for (int axis = 0; axis < x->rank - 1; axis++)
        if (x->strides[axis] != y->strides[axis]) return false;
    return x->rank == y->rank;
}

bool varies_only_with(const Affine *form, const Node *loop, const Node *index, const Node *other) {
    for (int i = 0; i < form->count; i++) {
        const Node *atom = form->terms[i].atom;
        if (atom != index && atom != other && is_inside(atom, loop)) return false;
    }
    return true;
}

static bool is_access(const Node *node) {
    return node->op == OP_LOAD || node->op == OP_STORE;
}

static bool stay_apart(Arena *arena, const Node *loop, const Node *index, const Node *store,
                       const Node *access) {
    Subscript x = subscript_of(arena, store), y = subscript_of(arena, access);
    for (int axis = 0; axis < x.rank && same_layout(&x, &y); axis++) {
        if (!varies_only_with(x.axes[axis], loop, index, NULL) ||
            !affine_same_terms(x.axes[axis], y.axes[axis]))
            continue;
        int64_t step = affine_factor(x.axes[axis], index),
                gap = x.axes[axis]->constant - y.axes[axis]->constant;
        if (step ? !gap || gap % step : gap) return true;
    }
    return false;
}

/* How many iterations later the store touches what the load does, if that is an invariant. */
static bool find_lag(Arena *arena, const Node *loop, const Node *index, const Node *store,
                     const Node *load, Lags *lags) {
    Subscript x = subscript_of(arena, store), y = subscript_of(arena, load);
    for (int axis = 0; axis < x.rank && same_layout(&x, &y); axis++) {
        int64_t step = affine_factor(x.axes[axis], index);
        Affine gap, lag;
        if ((step != 1 && step != -1) || !affine_sum(&gap, y.axes[axis], x.axes[axis], -1) ||
            !affine_sum(&lag, &(Affine){0}, &gap, step) ||
            !varies_only_with(x.axes[axis], loop, index, NULL) ||
            !varies_only_with(&lag, loop, NULL, NULL))
            continue;
        PUSH(arena, *lags, lag);
        return true;
    }
    return false;
}

static bool meets_only_in_step(Arena *arena, const Node *loop, const Region *body,
                               const Node *store, Lags *lags) {
    const Node *index = index_of(body, 0);
    bool precedes = enclosing_loop(store) == loop;
    EACH_NODE(node, body) {
        precedes &= node != store;
        for (int i = 0; i < node->count; i++) {
            if (node->args[i] != store->args[0] || node->op == OP_SET) continue;
            if (is_access(node) && stay_apart(arena, loop, index, store, node)) continue;
            if (!lags || !precedes || node->op != OP_LOAD ||
                !find_lag(arena, loop, index, store, node, lags))
                return false;
        }
    }
    return true;
}

bool iterations_are_independent(Arena *arena, const Node *loop, const Region *body, Lags *lags) {
    EACH_NODE(node, body) {
        for (int i = 0; i < node->count; i++) {
            if (!writes(node, i) ||
                (node->args[i]->op == OP_ALLOC && is_inside(node->args[i], loop)))
                continue;
            /* General bodies run in order, so what no quick body touches cannot be seen early. */
            bool is_private = body == loop->other && !is_read_in(loop->body, node->args[i]) &&
                              !is_written_in(loop->body, node->args[i]);
            if (is_private) continue;
            if (node->op != OP_STORE || !meets_only_in_step(arena, loop, body, node, lags))
                return false;
        }
    }
    return true;
}

bool is_read_in(const Region *region, const Node *buffer) {
    EACH_NODE(node, region) {
        for (int i = 0; i < node->count; i++)
            if (node->args[i] == buffer && node->op != OP_STORE && node->op != OP_SET) return true;
    }
    return false;
}

bool is_written_in(const Region *region, const Node *buffer) {
    EACH_NODE(node, region) {
        for (int i = 0; i < node->count; i++)
            if (node->args[i] == buffer && writes(node, i)) return true;
    }
    return false;
}

bool has_op(const Region *region, Op op) {
    EACH_NODE(node, region) {
        if (node->op == op) return true;
    }
    return false;
}

bool has_exit(const Node *loop, const Region *body) {
    EACH_NODE(node, body) {
        if (node->op == OP_RETURN || (node->op == OP_EXIT && !is_inside(node->target, loop)))
            return true;
    }
    return false;
}

bool may_give_up(const Node *node) {
    /* Lanes may doubt a long double sum, and a thread hands back a loop that seems endless. */
    bool rounds = node->op == OP_CONVERT && node->args[0]->type == TYPE_EXTENDED;
    return node->op == OP_TROUBLE || rounds || (node->op == OP_LOOP && !is_counted(node));
}

bool may_have_trouble(const Region *region) {
    EACH_NODE(node, region) {
        if (may_give_up(node)) return true;
    }
    return false;
}
