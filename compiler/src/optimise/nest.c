/* Reordering a perfect nest of two loops, in its quick body.
 *
 *   interchange   m[i, j] with i outside walks across columns; swap the loops to walk down them
 *   gather        out[i + j] <- out[i + j] + e scatters; loop over `out` instead and add up each
 *                 element in a register, in the order in which the nest would have
 *
 * The new nest is one attempt. On TROUBLE the whole original nest runs, so it must be harmless to
 * have run part of it: no element may be read and later written. */
#include "optimise/optimise.h"

typedef struct Nest {
    Node *outer, *inner;
    Node *outer_index, *inner_index;
    NodeList accesses;
    Node *sum_load, *sum_store; /* gather */
    Node *sum;
} Nest;

static bool find_nest(Arena *arena, Node *outer, Nest *nest) {
    Node *inner = outer->op == OP_LOOP && outer->other ? outer->body->last : NULL;
    if (!inner || !is_counted(outer) || !is_counted(inner) || outer->vars.count ||
        inner->vars.count || is_inside(inner->args[0], outer) || has_op(inner->body, OP_LOOP) ||
        has_exit(outer, outer->other))
        return false;
    *nest = (Nest){.outer = outer,
                   .inner = inner,
                   .outer_index = index_of(outer->body, 0),
                   .inner_index = index_of(inner->body, 0)};
    EACH_NODE(node, outer->body) {
        bool is_before = node->region == outer->body && node != inner;
        bool can_sink = effect_of(node) == EFFECT_PURE || node->op == OP_INDEX ||
                        (node->op == OP_LOAD && !is_written_in(inner->body, node->args[0]));
        if (is_before && !can_sink) return false;
        if (is_access(node)) PUSH(arena, nest->accesses, node);
        if (node->op == OP_CALL && effect_of(node) != EFFECT_PURE) return false;
    }
    return nest->outer_index && nest->inner_index;
}

static bool has_nest(Arena *arena, const Function *function) {
    Nest nest;
    EACH_NODE(node, function->body) {
        if (find_nest(arena, node, &nest)) return true;
    }
    return false;
}

/* Copies the nest's body once, as if its two loops stood at these indexes. */
static bool visit_body(Copier *copier, Node *node) {
    Nest *nest = copier->pass;
    if (node == nest->inner) copy_region(copier, node->body);
    if (node == nest->sum_load) node->copy = nest->sum;
    if (node == nest->sum_store) nest->sum = copy_of(copier, node->args[2]);
    return node == nest->inner || node == nest->sum_load || node == nest->sum_store;
}

static void copy_body(Copier *copier, Nest *nest, Node *outer_index, Node *inner_index) {
    Visitor *visit = copier->visit;
    nest->outer->copy = nest->inner->copy = NULL;
    nest->outer_index->copy = outer_index;
    nest->inner_index->copy = inner_index;
    copier->visit = visit_body;
    copier->pass = nest;
    copy_region(copier, nest->outer->body);
    copier->visit = visit;
}

static Node *begin_attempt(Builder *b) {
    Node *attempt = begin_loop(b, int_const(b, 1), LOOP_USER);
    attempt->marks.attempt = attempt->marks.guarded = true;
    return attempt;
}

static void copy_with_body(Copier *copier, Node *loop, Region *body) {
    Node *copy = begin_copy_of_loop(copier, loop, NULL);
    copy_region(copier, body);
    finish(copier->b, copy);
}

static void finish_attempt(Copier *copier, Node *attempt, Node *outer) {
    begin_other(copier->b, attempt);
    copy_with_body(copier, outer, outer->other);
    finish(copier->b, attempt);
}

/* ---- Interchange */

/* How many iterations of each loop after the store the access touches the same element. */
static bool find_distance(Arena *arena, const Nest *nest, const Node *store, const Node *access,
                          int64_t *distance) {
    Subscript x = subscript_of(arena, store), y = subscript_of(arena, access);
    int found = 0;
    for (int axis = 0; axis < x.rank && same_layout(&x, &y); axis++) {
        const Affine *form = x.axes[axis];
        int64_t outer = affine_factor(form, nest->outer_index),
                inner = affine_factor(form, nest->inner_index), step = outer + inner;
        if (!varies_only_with(form, nest->outer, nest->outer_index, nest->inner_index) ||
            !affine_same_terms(form, y.axes[axis]) || (outer && inner) || (step != 1 && step != -1))
            continue;
        distance[inner != 0] = (form->constant - y.axes[axis]->constant) * step;
        found |= inner ? 2 : 1;
    }
    return found == 3;
}

static int count_uses(const Region *region, const Node *buffer) {
    int uses = 0;
    EACH_NODE(node, region) {
        bool is_second_body = node->region->owner->op == OP_LOOP && node->region->owner->other &&
                              node->region == node->region->owner->body;
        for (int i = 0; i < node->count && (node->region == region || !is_second_body); i++)
            uses += node->args[i] == buffer;
    }
    return uses;
}

static bool may_interchange(Arena *arena, const Nest *nest) {
    bool must_restart = may_have_trouble(nest->outer->body);
    for (int i = 0; i < nest->accesses.count; i++) {
        const Node *store = nest->accesses.items[i];
        if (store->op != OP_STORE) continue;
        /* What only the general body does with the buffer has not been looked at. */
        if (must_restart && count_uses(nest->outer->other, store->args[0]) !=
                                count_uses(nest->outer->body, store->args[0]))
            return false;
        for (int k = 0; k < nest->accesses.count; k++) {
            const Node *access = nest->accesses.items[k];
            int64_t distance[2];
            if (access->args[0] != store->args[0]) continue;
            if (!find_distance(arena, nest, store, access, distance) ||
                distance[0] * distance[1] < 0)
                return false;
            int64_t later = distance[0] + distance[1];
            if (must_restart && (access->op == OP_LOAD ? later <= 0 : later != 0)) return false;
        }
    }
    return true;
}

static bool walks_across_columns(Arena *arena, const Nest *nest) {
    int votes = 0;
    for (int i = 0; i < nest->accesses.count; i++) {
        Subscript subscript = subscript_of(arena, nest->accesses.items[i]);
        if (subscript.rank < 2) continue;
        bool outer_is_near = affine_factor(subscript.axes[0], nest->outer_index),
             inner_is_near = affine_factor(subscript.axes[0], nest->inner_index);
        votes += outer_is_near - inner_is_near;
    }
    return votes > 0;
}

static bool visit_to_interchange(Copier *copier, Node *outer) {
    Builder *b = copier->b;
    Nest nest;
    if (!find_nest(b->arena, outer, &nest) || !walks_across_columns(b->arena, &nest)) return false;
    bool is_safe = may_interchange(b->arena, &nest);
    remark(copier->unit, outer->where, "interchange", is_safe,
           is_safe ? "two loops are swapped, to walk down the columns"
                   : "two loops walk across columns, but swapping them could change the result");
    if (!is_safe) return false;
    Node *attempt = begin_attempt(b);
    Node *first = begin_loop(b, copy_of(copier, nest.inner->args[0]), LOOP_USER),
         *inner_index = index_along(b, first, 0);
    Node *second = begin_loop(b, copy_of(copier, outer->args[0]), LOOP_USER);
    copy_body(copier, &nest, index_along(b, second, 0), inner_index);
    finish(b, second);
    finish(b, first);
    finish_attempt(copier, attempt, outer);
    return true;
}

void interchange(Unit *unit, Function *function) {
    if (has_nest(unit->arena, function)) rebuild(unit, function, visit_to_interchange, NULL);
}

/* ---- Gather */

static bool is_scatter(Arena *arena, Nest *nest) {
    Node *store = nest->inner->body->last;
    if (!store || store->op != OP_STORE || may_have_trouble(nest->outer->body) ||
        has_op(nest->inner->body, OP_IF) || has_op(nest->inner->body, OP_BLOCK))
        return false;
    const Affine *at = affine_of(arena, store->args[1]);
    if (affine_factor(at, nest->outer_index) != 1 || affine_factor(at, nest->inner_index) != 1 ||
        !varies_only_with(at, nest->outer, nest->outer_index, nest->inner_index))
        return false;
    nest->sum_store = store;
    for (int i = 0; i < nest->accesses.count; i++) {
        Node *access = nest->accesses.items[i];
        if (access == store || (access->op == OP_LOAD && access->args[0] != store->args[0]))
            continue;
        const Affine *other = affine_of(arena, access->args[1]);
        if (access->op == OP_STORE || nest->sum_load || !is_true(access->args[2]) ||
            !affine_equal(at, other))
            return false;
        nest->sum_load = access;
    }
    return nest->sum_load;
}

/* Near either end, some of the inner loop's terms do not exist. */
static void gather_run(Copier *copier, Nest *nest, Node *first, Node *count, bool at_an_end) {
    Builder *b = copier->b;
    const Node *store = nest->sum_store;
    Node *buffer = copy_of(copier, store->args[0]), *terms = copy_of(copier, nest->inner->args[0]);
    Node *loop = begin_loop(b, count, LOOP_USER),
         *total = binary_op(b, OP_ADD, first, index_along(b, loop, 0));
    Node *at = binary_op(b, OP_ADD, first_offset(copier, nest->outer, store), total),
         *start = load_from(b, store->element, buffer, at, NULL);
    Node *inner = begin_loop(b, terms, LOOP_USER);
    Var *sum = carry(b, inner, start, "sum");
    Node *inner_index = binary_op(b, OP_SUB, plus(b, terms, -1), index_along(b, inner, 0)),
         *before = nest->sum = get(b, sum);
    Node *outer_index = binary_op(b, OP_SUB, total, inner_index), *branch = NULL;
    if (at_an_end)
        branch = begin_if(b, both(b, less(b, int_const(b, -1), outer_index),
                                  less(b, outer_index, copy_of(copier, nest->outer->args[0]))));
    copy_body(copier, nest, outer_index, inner_index);
    if (branch) {
        Var *joined = new_var(b, branch, before->type, NULL);
        set(b, joined, nest->sum);
        begin_other(b, branch);
        set(b, joined, before);
        finish(b, branch);
        nest->sum = get(b, joined);
    }
    set(b, sum, nest->sum);
    finish(b, inner);
    store_to(b, store->element, buffer, at, get(b, sum));
    finish(b, loop);
}

static bool visit_to_gather(Copier *copier, Node *outer) {
    Builder *b = copier->b;
    Nest nest;
    if (!find_nest(b->arena, outer, &nest) || !is_scatter(b->arena, &nest)) return false;
    remark(copier->unit, outer->where, "gather", true,
           "a nest that scatters sums is turned round to gather each in a register");
    Node *long_count = copy_of(copier, outer->args[0]),
         *short_count = copy_of(copier, nest.inner->args[0]);
    Node *attempt = begin_attempt(b), *end = plus(b, short_count, -1), *zero = int_const(b, 0);
    Node *branch = begin_if(
        b, both(b, less(b, zero, short_count), binary_op(b, OP_AT_MOST, short_count, long_count)));
    gather_run(copier, &nest, zero, end, true);
    gather_run(copier, &nest, end, binary_op(b, OP_SUB, long_count, end), false);
    gather_run(copier, &nest, long_count, end, true);
    begin_other(b, branch);
    copy_with_body(copier, outer, outer->body);
    finish(b, branch);
    finish_attempt(copier, attempt, outer);
    return true;
}

void gather(Unit *unit, Function *function) {
    if (has_nest(unit->arena, function)) rebuild(unit, function, visit_to_gather, NULL);
}
