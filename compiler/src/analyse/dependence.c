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

static bool always_differ(Arena *arena, const Affine *x, const Affine *y) {
    Builder prover = {.arena = arena, .blind = true};
    for (int sign = -1; sign <= 1; sign += 2) {
        Affine gap = {.constant = -1};
        if (affine_sum(&gap, &gap, x, sign) && affine_sum(&gap, &gap, y, -sign) &&
            proves_non_negative(&prover, &gap))
            return true;
    }
    return false;
}

bool never_meet(Arena *arena, const Node *fixed, const Node *access) {
    Subscript x = subscript_of(arena, fixed), y = subscript_of(arena, access);
    for (int axis = 0; axis < x.rank && same_layout(&x, &y); axis++)
        if (always_differ(arena, x.axes[axis], y.axes[axis])) return true;
    return false;
}

/* An axis on which one of the two stands still, and the other keeps to one side of that. */
static bool keep_their_sides(Arena *arena, const Node *loop, const Subscript *x,
                             const Subscript *y) {
    for (int axis = 0; axis < x->rank; axis++)
        if ((varies_only_with(x->axes[axis], loop, NULL, NULL) ||
             varies_only_with(y->axes[axis], loop, NULL, NULL)) &&
            always_differ(arena, x->axes[axis], y->axes[axis]))
            return true;
    return false;
}

/* m[i, j] and m[j, i] meet only on the diagonal, which one iteration has. */
static bool are_mirrored(const Node *loop, const Node *index, const Subscript *x,
                         const Subscript *y) {
    if (x->rank != 2 || !affine_equal(x->axes[0], y->axes[1]) ||
        !affine_equal(x->axes[1], y->axes[0]))
        return false;
    int moving = affine_factor(x->axes[1], index) != 0;
    return affine_factor(x->axes[moving], index) &&
           varies_only_with(x->axes[moving], loop, index, NULL) &&
           varies_only_with(x->axes[!moving], loop, NULL, NULL);
}

static bool stay_apart(Arena *arena, const Node *loop, const Node *index, const Node *store,
                       const Node *access) {
    Subscript x = subscript_of(arena, store), y = subscript_of(arena, access);
    if (!same_layout(&x, &y)) return false;
    for (int axis = 0; axis < x.rank; axis++) {
        if (!varies_only_with(x.axes[axis], loop, index, NULL) ||
            !affine_same_terms(x.axes[axis], y.axes[axis]))
            continue;
        int64_t step = affine_factor(x.axes[axis], index),
                gap = x.axes[axis]->constant - y.axes[axis]->constant;
        if (step ? !gap || gap % step : gap) return true;
    }
    return keep_their_sides(arena, loop, &x, &y) || are_mirrored(loop, index, &x, &y);
}

/* How many iterations later the store touches what the load does, if that is an invariant; or, if
 * the load stands still along the axis that the store walks, in which iteration it does. */
static bool find_hazard(Arena *arena, const Node *loop, const Node *index, const Node *store,
                        const Node *load, bool precedes, Hazards *hazards) {
    Subscript x = subscript_of(arena, store), y = subscript_of(arena, load);
    for (int axis = 0; axis < x.rank && same_layout(&x, &y); axis++) {
        int64_t step = affine_factor(x.axes[axis], index);
        Affine gap, lag;
        if ((step != 1 && step != -1) || !affine_sum(&gap, y.axes[axis], x.axes[axis], -1) ||
            !affine_sum(&lag, &(Affine){0}, &gap, step) ||
            !varies_only_with(x.axes[axis], loop, index, NULL))
            continue;
        if (precedes && varies_only_with(&lag, loop, NULL, NULL)) {
            PUSH(arena, hazards->lags, lag);
            return true;
        }
        if (loop->other && varies_only_with(y.axes[axis], loop, NULL, NULL) &&
            affine_sum(&lag, &lag, affine_of(arena, (Node *)index), 1)) {
            PUSH(arena, hazards->meetings, lag);
            return true;
        }
    }
    return false;
}

static bool meets_only_in_step(Arena *arena, const Node *loop, const Region *body,
                               const Node *store, Hazards *hazards) {
    const Node *index = index_of(body, 0);
    bool precedes = enclosing_loop(store) == loop;
    EACH_NODE(node, body) {
        precedes &= node != store;
        for (int i = 0; i < node->count; i++) {
            if (node->args[i] != store->args[0] || node->op == OP_SET) continue;
            if (is_access(node) && stay_apart(arena, loop, index, store, node)) continue;
            if (!hazards || node->op != OP_LOAD ||
                !find_hazard(arena, loop, index, store, node, precedes, hazards))
                return false;
        }
    }
    return true;
}

bool iterations_are_independent(Arena *arena, const Node *loop, const Region *body,
                                Hazards *hazards) {
    EACH_NODE(node, body) {
        for (int i = 0; i < node->count; i++) {
            if (!writes(node, i) ||
                (node->args[i]->op == OP_ALLOC && is_inside(node->args[i], loop)))
                continue;
            /* General bodies run in order, so what no quick body touches cannot be seen early. */
            bool is_private = body == loop->other && !is_read_in(loop->body, node->args[i]) &&
                              !is_written_in(loop->body, node->args[i]);
            if (is_private) continue;
            if (node->op != OP_STORE || !meets_only_in_step(arena, loop, body, node, hazards))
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
