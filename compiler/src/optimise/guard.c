/* Guards: test once, before a loop nest, that its RARE conditions are false for every iteration.
 *
 *     for (i in 1:n) y[i] <- x[i + k]    if (n <= length(y) && k >= 0 && n + k <= length(x))
 *                                            a clone with no checks, else the loop as it was
 *
 * A condition on indexes is bounded over the nest, which leaves one on invariants. Conditions on
 * values that the nest computes are left to the next round, which guards the loops one level in.
 * Lengths are assumed not to grow, and the clone is made again without that if one still can. */
#include "optimise/optimise.h"

#include <math.h>

enum { LARGEST_NEST = 2500, MOST_ROUNDS = 4, DEEPEST_BOUND = 6, DEEPEST_REVISION = 12 };
static const double SMALL_EDGE = 1 << 20;

typedef struct Revision {
    const Node *branch;
    Node *value;
} Revision;

typedef struct Guard {
    Copier *copier;
    Node *loop;   /* the original */
    Node *branch; /* NULL outside a clone */
    Node *condition;
    NodeList growing;     /* lengths that turned out to change */
    NodeList wholes;      /* invariant doubles that subscripts are computed from */
    Node **fixed_lengths; /* by Var id */
    bool failed, changed;
    int steps;
} Guard;

static bool is_invariant(const Guard *guard, const Node *node) {
    return node->op == OP_CONST || !is_inside(node, guard->branch);
}

/* ---- From a condition in the nest to one before it */

static Node *suffices(Guard *guard, const Affine *form, int depth);

static Node *suffices_with(Guard *guard, const Affine *form, Node *atom, Node *bound, int depth) {
    Affine rest;
    int64_t factor = affine_factor(form, atom);
    Arena *arena = guard->copier->b->arena;
    bool fits = affine_sum(&rest, form, affine_of(arena, atom), -factor) &&
                affine_sum(&rest, &rest, affine_of(arena, bound), factor);
    return fits ? suffices(guard, &rest, depth - 1) : bool_const(guard->copier->b, false);
}

/* The least or greatest value of something that varies with one index alone. */
static Node *extreme_of(Guard *guard, Node *node, bool greatest) {
    Builder *b = guard->copier->b;
    Affine form = *affine_of(b->arena, node);
    for (int i = form.count - 1; i >= 0; i--) {
        Term term = form.terms[i];
        if (is_invariant(guard, term.atom)) continue;
        if (term.atom->op != OP_INDEX || !is_invariant(guard, term.atom->target->args[0]))
            return NULL;
        Node *end = (term.factor > 0) == greatest ? plus(b, term.atom->target->args[0], -1)
                                                  : int_const(b, 0);
        if (!affine_sum(&form, &form, affine_of(b->arena, term.atom), -term.factor) ||
            !affine_sum(&form, &form, affine_of(b->arena, end), term.factor))
            return NULL;
        i = form.count;
    }
    return affine_node(b, &form);
}

/* An atom that is a product or a remainder is bounded once its invariant operand is positive. */
static Node *suffices_by_sign(Guard *guard, const Affine *form, Node *atom, int depth) {
    Builder *b = guard->copier->b;
    bool upper = affine_factor(form, atom) < 0;
    int fixed = atom->op == OP_MUL && is_invariant(guard, atom->args[0]) ? 0 : 1;
    Node *scale = atom->args[fixed], *bound = upper ? plus(b, scale, -1) : int_const(b, 0);
    if (!is_invariant(guard, scale)) return bool_const(b, false);
    if (atom->op == OP_MUL) {
        Node *extreme = extreme_of(guard, atom->args[1 - fixed], upper);
        if (!extreme || isinf(atom->range.high)) return bool_const(b, false);
        bound = binary_op(b, OP_MUL, extreme, scale);
    }
    Node *enough = suffices_with(guard, form, atom, bound, depth);
    return both(b, less(b, int_const(b, 0), scale), enough);
}

/* An invariant condition under which `form` is never negative. The builder is blind. */
static Node *suffices(Guard *guard, const Affine *form, int depth) {
    Builder *b = guard->copier->b;
    Node *atom = NULL, *enough = bool_const(b, false);
    for (int i = 0; i < form->count; i++)
        if (!is_invariant(guard, form->terms[i].atom)) atom = form->terms[i].atom;
    if (!atom) return binary_op(b, OP_AT_MOST, int_const(b, 0), affine_node(b, form));
    if (!depth || --guard->steps < 0) return enough;
    if (atom->op == OP_MUL || atom->op == OP_MOD) return suffices_by_sign(guard, form, atom, depth);
    Affine bounds[MOST_BOUNDS];
    b->blind--;
    int count = eliminate(b, form, atom, bounds);
    b->blind++;
    for (int i = 0; i < count; i++) {
        /* The edge of the integers bounds anything, but gives a guard that never holds. */
        bool is_hopeless = fabs((double)(bounds[i].constant - form->constant)) > SMALL_EDGE;
        if (!is_hopeless) enough = either(b, enough, suffices(guard, &bounds[i], depth - 1));
    }
    return enough;
}

static bool is_cold(const Guard *guard) {
    for (const Region *region = guard->copier->b->region; region->owner != guard->branch;
         region = region->owner->region)
        if (region->owner->op == OP_IF && region == region->owner->body &&
            region->owner->args[0]->op == OP_RARE)
            return true;
    return false;
}

/* What is never reached needs no guard. */
static Node *is_skipped(const Guard *guard) {
    Builder *b = guard->copier->b;
    Node *skipped = bool_const(b, false);
    for (const Region *region = b->region; region->owner != guard->branch;
         region = region->owner->region) {
        Node *test = region->owner->op == OP_IF ? region->owner->args[0] : NULL;
        if (test && is_invariant(guard, test))
            skipped = either(b, skipped, region == region->owner->body ? negation(b, test) : test);
    }
    return skipped;
}

static Node *suffices_for_order(Guard *guard, Node *low, Node *high, int gap) {
    Builder *b = guard->copier->b;
    Affine form;
    guard->steps = 8 * DEEPEST_BOUND;
    if (!affine_sum(&form, affine_of(b->arena, high), affine_of(b->arena, low), -1))
        return bool_const(b, false);
    form.constant -= gap;
    return suffices(guard, &form, DEEPEST_BOUND);
}

/* An invariant condition under which `test` always has that outcome. */
static Node *ensures(Guard *guard, Node *test, bool outcome) {
    Builder *b = guard->copier->b;
    if (is_invariant(guard, test)) return outcome ? test : negation(b, test);
    Node *x = test->count ? test->args[0] : NULL, *y = test->count > 1 ? test->args[1] : NULL;
    switch (test->op) {
    case OP_RARE: return ensures(guard, x, outcome);
    case OP_NOT: return ensures(guard, x, !outcome);
    case OP_AND:
    case OP_OR: {
        Node *first = ensures(guard, x, outcome), *second = ensures(guard, y, outcome);
        /* An invariant half alone would settle the test only by luck. */
        if ((test->op == OP_AND) != outcome && is_invariant(guard, x) != is_invariant(guard, y))
            return is_invariant(guard, x) ? second : first;
        return (test->op == OP_AND) == outcome ? both(b, first, second) : either(b, first, second);
    }
    case OP_LESS:
    case OP_AT_MOST:
        if (!x || x->type != TYPE_INT) break;
        return suffices_for_order(guard, outcome ? x : y, outcome ? y : x,
                                  (test->op == OP_LESS) == outcome);
    case OP_EQUAL:
        if (!x || !y || x->type != TYPE_INT || outcome || y->op != OP_CONST) break;
        return suffices_for_order(guard, y, x, 1);
    default: break;
    }
    return bool_const(b, false);
}

/* Such a guard would hold only where a loop around the test has no trips. */
static bool needs_an_idle_loop(const Guard *guard, Node *enough) {
    Builder *b = guard->copier->b;
    int facts = b->facts.count;
    for (const Node *around = b->region->owner; around != guard->branch;
         around = around->region->owner)
        if (is_counted(around)) learn(b, less(b, int_const(b, 0), around->args[0]), true);
    bool is_refuted = is_false(refine(b, enough));
    forget(b, facts);
    return is_refuted;
}

static Node *falsify(Guard *guard, Node *test) {
    Builder *b = guard->copier->b;
    test = refine(b, test);
    if (test->op == OP_CONST || is_cold(guard)) return test;
    if (test->op == OP_OR && !is_invariant(guard, test)) {
        Node *first = falsify(guard, test->args[0]);
        return either(b, first, falsify(guard, test->args[1]));
    }
    b->blind++;
    Node *enough = ensures(guard, test, false);
    b->blind--;
    if (is_false(enough) || needs_an_idle_loop(guard, enough)) return test;
    b->blind++;
    guard->condition = both(b, guard->condition, either(b, is_skipped(guard), enough));
    b->blind--;
    guard->changed = true;
    learn(b, test, false);
    return bool_const(b, false);
}

/* ---- Values from before the nest, as they are when nothing rare happened */

static Node *as_whole(Guard *guard, Node *number) {
    Builder *b = guard->copier->b;
    Node *whole = convert(b, number, TYPE_INT), *limit = int_const(b, INT32_MAX);
    Node *is_exact = both(b, equal(b, convert(b, whole, TYPE_DOUBLE), number),
                          binary_op(b, OP_AT_MOST, unary_op(b, OP_ABS, whole), limit));
    Node *is_negative_zero =
        equal(b, binary_op(b, OP_DIV, double_const(b, 1), number), double_const(b, -INFINITY));
    guard->condition = both(b, guard->condition, both(b, is_exact, negation(b, is_negative_zero)));
    guard->changed = true;
    return convert(b, unary_op(b, OP_VALID, whole), TYPE_DOUBLE);
}

static Node *revised(Guard *guard, Node *node, int depth) {
    Builder *b = guard->copier->b;
    for (int i = 0; i < guard->wholes.count; i++)
        if (guard->wholes.items[i] == node) return as_whole(guard, node);
    if (!node->has_rare || !depth) return node;
    Revision *known = node->note;
    if (known && known->branch == guard->branch) return known->value;
    Node **args = NEW_ARRAY(b->arena, Node *, node->count), *value;
    for (int i = 0; i < node->count; i++) args[i] = revised(guard, node->args[i], depth - 1);
    if (node->op == OP_RARE && !is_true(args[0])) {
        guard->condition = both(b, guard->condition, negation(b, node));
        guard->changed = true;
        value = bool_const(b, false);
    } else {
        value = build(b, node, node->count, args);
    }
    node->note = arena_copy(b->arena, &(Revision){guard->branch, value}, sizeof(Revision));
    return value;
}

static Node *adjust(Copier *copier, Node *operand) {
    Guard *guard = copier->pass;
    if (operand->op == OP_CONST || operand->id > guard->branch->id || is_cold(guard))
        return operand;
    copier->b->blind++;
    operand = revised(guard, operand, DEEPEST_REVISION);
    copier->b->blind--;
    return operand;
}

/* ---- What to assume of a nest */

/* Collects the invariant doubles that are added to an index; gives whether nothing else is. */
static bool find_wholes(Guard *guard, Node *number, bool in_sum, NodeList *found, int depth) {
    if (number->whole) return true;
    if (number->op != OP_CONST && !is_inside(number, guard->loop)) {
        PUSH(guard->copier->b->arena, *found, number->copy);
        return true;
    }
    bool adds = number->op == OP_ADD || number->op == OP_SUB;
    if (!depth || !(adds || (number->op == OP_MUL && in_sum))) return false;
    for (int i = 0; i < 2; i++) {
        Node *other = number->args[1 - i];
        bool beside_index =
            adds && (in_sum || (other->op != OP_CONST && is_inside(other, guard->loop)));
        if (!find_wholes(guard, number->args[i], beside_index, found, depth - 1)) return false;
    }
    return true;
}

static Node *without_growth(Node *length) {
    while (length->op == OP_VALID || (length->op == OP_SELECT && length->args[0]->op == OP_RARE))
        length = length->args[length->count - 1];
    return length;
}

static bool is_growing(const Guard *guard, const Node *length) {
    for (int i = 0; i < guard->growing.count; i++)
        if (guard->growing.items[i] == length) return true;
    return false;
}

/* A Var takes the guess of the first length that flows into it; the clone checks the rest. */
static void guess_length(Guard *guard, const Var *var, Node *value) {
    if (!var->is_length || guard->fixed_lengths[var->id] ||
        !is_inside(var->owner, guard->loop) != (var->owner == guard->loop))
        return;
    bool from_outside = value->op == OP_CONST || !is_inside(value, guard->loop);
    Node *source = from_outside ? value : without_growth(value);
    Node *fixed = from_outside           ? (var->owner->op == OP_LOOP ? value : NULL)
                  : source->op == OP_GET ? guard->fixed_lengths[source->var->id]
                                         : NULL;
    if (fixed && !is_growing(guard, fixed)) guard->fixed_lengths[var->id] = fixed;
}

static void survey_node(Guard *guard, Node *node) {
    for (int i = 0; node->op == OP_LOOP && i < node->vars.count; i++)
        guess_length(guard, node->vars.items[i], node->args[i + 1]);
    if (node->op == OP_SET && node->var->owner->op != OP_LOOP)
        guess_length(guard, node->var, node->args[0]);
    if (node->op != OP_CONVERT || node->type != TYPE_INT || node->args[0]->type != TYPE_DOUBLE)
        return;
    NodeList found = {0};
    if (!find_wholes(guard, node->args[0], false, &found, DEEPEST_BOUND)) return;
    for (int i = 0; i < found.count; i++)
        PUSH(guard->copier->b->arena, guard->wholes, found.items[i]);
}

static void hold_to_length(Guard *guard, const Var *var, Node *value) {
    Node *fixed = guard->fixed_lengths[var->id];
    Copier *copier = guard->copier;
    if (!fixed || is_true(equal(copier->b, copy_of(copier, value), copy_of(copier, fixed)))) return;
    PUSH(copier->b->arena, guard->growing, fixed);
    guard->failed = true;
}

static bool visit_in_clone(Copier *copier, Node *node) {
    Guard *guard = copier->pass;
    Builder *b = copier->b;
    switch (node->op) {
    case OP_RARE: node->copy = rare(b, falsify(guard, copy_of(copier, node->args[0]))); return true;
    case OP_GET:
        if (!guard->fixed_lengths[node->var->id]) return false;
        node->copy = copy_of(copier, guard->fixed_lengths[node->var->id]);
        guard->changed = true;
        return true;
    case OP_SET: hold_to_length(guard, node->var, node->args[0]); return false;
    default: return false;
    }
}

/* ---- The two versions */

static bool try_clone(Guard *guard) {
    Copier *copier = guard->copier;
    Builder *b = copier->b;
    Node *loop = guard->loop;
    guard->condition = bool_const(b, true);
    guard->failed = guard->changed = false;
    guard->wholes.count = 0;
    guard->fixed_lengths = NEW_ARRAY(b->arena, Node *, copier->unit->var_count + 1);
    survey_node(guard, loop);
    EACH_NODE(node, loop->body) survey_node(guard, node);
    guard->branch = begin(b, OP_IF, 1, &guard->condition);
    guard->branch->body->transparent = true;
    keep_vars(copier, loop, guard->branch);
    Visitor *visit = copier->visit;
    copier->visit = visit_in_clone;
    copier->adjust = adjust;
    copier->assumes = true;
    copy_version(copier, loop, guard->branch);
    copier->visit = visit;
    copier->adjust = NULL;
    copier->assumes = false;
    guard->branch->body->transparent = false;
    if (guard->failed || !guard->changed || is_false(guard->condition)) drop(b, guard->branch);
    return !guard->failed;
}

static bool visit(Copier *copier, Node *loop) {
    if (loop->op != OP_LOOP || loop->marks.checked || loop->marks.guarded) return false;
    loop->marks.guarded = true;
    if (loop->last_order - loop->order > LARGEST_NEST || loop->marks.probes) return false;
    Builder *b = copier->b;
    Guard *guard = copier->pass;
    *guard = (Guard){.copier = copier, .loop = loop};
    while (!try_clone(guard)) {
    }
    Node *branch = guard->branch;
    if (branch->body->dropped) return false;
    branch->args[0] = guard->condition;
    begin_other(b, branch);
    copier->visit = NULL;
    Node *checked = copy_version(copier, loop, branch);
    checked->marks.checked = true;
    EACH_NODE(node, checked->body) node->marks.checked = true;
    copier->visit = visit;
    finish_versions(copier, loop, branch);
    remark(copier->unit, loop->where, "guard", true,
           "one test before this loop stands for checks inside it");
    return true;
}

static bool has_unguarded_loop(const Function *function) {
    EACH_NODE(node, function->body) {
        if (node->op == OP_LOOP && !node->marks.guarded && !node->marks.checked) return true;
    }
    return false;
}

void guard_loops(Unit *unit, Function *function) {
    Guard guard;
    for (int round = 0; round < MOST_ROUNDS && has_unguarded_loop(function); round++) {
        number_nodes(function->body);
        rebuild(unit, function, visit, &guard);
        simplify(unit, function);
    }
}
