/* Tightening: a quick body tests each value once.
 *
 * TROUBLE may always come sooner than it must. So all the tests of one integer, for NA, overflow
 * and bounds, become a single unsigned comparison where the first stood; and two tests for NaN
 * become one unordered comparison. */
#include "optimise/lanes.h"
#include "optimise/optimise.h"

#include <math.h>

/* `value`, or its negative if the bound is from above, must be at least `least`. */
typedef struct Bound {
    Affine value, least;
    bool is_upper;
} Bound;

/* The note on each TROUBLE that is merged, and on a truncation that they bound. */
typedef struct Group {
    Node *first, *last;
    LIST_OF(Bound) bounds; /* none if the two test for NaN */
} Group;
typedef LIST_OF(Group *) Groups;

/* The form that is not negative unless the test holds. */
static bool find_margin(Arena *arena, const Node *test, Affine *margin) {
    bool negated = test->op == OP_NOT;
    if (negated) test = test->args[0];
    if (test->op < OP_LESS || test->op > OP_EQUAL || test->args[0]->type != TYPE_INT) return false;
    if (test->op == OP_EQUAL &&
        (negated || !is_int(test->args[1], NA_INT) || test->args[0]->range.low < (double)NA_INT))
        return false;
    if (!affine_sum(margin, affine_of(arena, test->args[negated]),
                    affine_of(arena, test->args[!negated]), -1))
        return false;
    margin->constant -= (test->op == OP_LESS) == negated;
    return true;
}

static bool is_steady(const Node *atom, const Node *loop) {
    return !is_inside(atom, loop) ||
           (atom->op == OP_GET && atom->var->owner == loop && update_of(loop, atom->var) == atom);
}

static bool find_bound(Arena *arena, const Node *trouble, Bound *bound) {
    Affine margin;
    if (!find_margin(arena, trouble->args[0], &margin)) return false;
    *bound = (Bound){.least.constant = -margin.constant};
    double size = 0;
    for (const Term *term = margin.terms; term < margin.terms + margin.count; term++) {
        size += fabs((double)term->factor) * fmax(-term->atom->range.low, term->atom->range.high);
        if (is_steady(term->atom, enclosing_loop(trouble))) {
            bound->least.terms[bound->least.count++] = (Term){term->atom, -term->factor};
            continue;
        }
        if (!bound->value.count) bound->is_upper = term->factor < 0;
        bound->value.terms[bound->value.count++] =
            (Term){term->atom, bound->is_upper ? -term->factor : term->factor};
    }
    return bound->value.count && size <= 0x1p62;
}

static void join_group(Arena *arena, Groups *groups, int first_open, Node *trouble,
                       const Bound *bound) {
    Group *group = NULL;
    for (int i = first_open; i < groups->count; i++)
        if (affine_equal(&groups->items[i]->bounds.items[0].value, &bound->value))
            group = groups->items[i];
    if (group) {
        group->first->note = trouble->note = group;
    } else {
        group = arena_copy(arena, &(Group){.first = trouble}, sizeof(Group));
        PUSH(arena, *groups, group);
    }
    PUSH(arena, group->bounds, *bound);
}

static bool is_modest(const Affine *form) {
    Affine negated;
    return affine_lowest(form) > -0x1p50 && affine_sum(&negated, &(Affine){0}, form, -1) &&
           affine_lowest(&negated) > -0x1p50;
}

/* A double that is truncated and at once bounded on both sides needs no saturating, and no test for
 * NaN, which is out of any such bounds. */
static void absorb_truncation(Group *group) {
    const Affine *value = &group->bounds.items[0].value;
    Node *whole = value->terms[0].atom;
    int sides = 0;
    for (int i = 0; i < group->bounds.count; i++) {
        if (!is_modest(&group->bounds.items[i].least)) return;
        sides |= 1 << group->bounds.items[i].is_upper;
    }
    if (sides != 3 || value->count > 1 || value->terms[0].factor != 1 || whole->op != OP_CONVERT ||
        whole->args[0]->type != TYPE_DOUBLE)
        return;
    for (Node *node = group->first;
         node && (node->op == OP_TROUBLE || effect_of(node) == EFFECT_PURE);
         node = node->previous) {
        const Node *test = node->op == OP_TROUBLE && !node->note ? node->args[0] : NULL;
        if (node == whole || (test && test->op == OP_IS_NAN && test->args[0] == whole->args[0]))
            node->note = group;
    }
}

static bool group_troubles(Arena *arena, const Region *region) {
    Groups groups = {0};
    Node *unpaired = NULL;
    bool found = false;
    int first_open = 0;
    EACH_CHILD(node, region) {
        Bound bound;
        /* What follows a way out is often in trouble when that is taken. */
        if (node->op == OP_IF && (node->body->terminated || node->other->terminated))
            first_open = groups.count;
        if (node->op != OP_TROUBLE) {
            if (effect_of(node) != EFFECT_PURE) unpaired = NULL;
        } else if (node->args[0]->op == OP_IS_NAN && unpaired) {
            unpaired->note = node->note =
                arena_copy(arena, &(Group){.first = unpaired, .last = node}, sizeof(Group));
            unpaired = NULL;
        } else if (node->args[0]->op == OP_IS_NAN) {
            unpaired = node;
        } else if (find_bound(arena, node, &bound)) {
            join_group(arena, &groups, first_open, node, &bound);
        }
        found |= node->note != NULL;
    }
    for (int i = 0; i < groups.count; i++) absorb_truncation(groups.items[i]);
    return found;
}

static Node *copy_form(Copier *copier, Affine form) {
    for (int i = 0; i < form.count; i++) form.terms[i].atom = copy_of(copier, form.terms[i].atom);
    return affine_node(copier->b, &form);
}

static Node *breaks_a_bound(Copier *copier, const Group *group) {
    Builder *b = copier->b;
    Node *value = copy_form(copier, group->bounds.items[0].value), *least[2] = {NULL};
    for (const Bound *bound = group->bounds.items;
         bound < group->bounds.items + group->bounds.count; bound++) {
        Node *own = copy_form(copier, bound->least), **kept = &least[bound->is_upper];
        *kept = *kept ? binary_op(b, OP_MAX, *kept, own) : own;
    }
    if (!least[true]) return less(b, value, least[false]);
    Node *most = unary_op(b, OP_NEG, least[true]);
    if (!least[false]) return less(b, most, value);
    Node *count = plus(b, binary_op(b, OP_SUB, most, least[false]), 1);
    return binary_op(b, OP_OUTSIDE, binary_op(b, OP_SUB, value, least[false]),
                     binary_op(b, OP_MAX, count, int_const(b, 0)));
}

static bool visit(Copier *copier, Node *node) {
    Builder *b = copier->b;
    const Group *group = node->note;
    if (group && node->op == OP_CONVERT) node->integer = true;
    if (!group || node->op == OP_CONVERT) return false;
    if (node != (group->last ? group->last : group->first)) return true;
    b->blind++;
    Node *test = group->last ? either(b, copy_of(copier, group->first->args[0]),
                                      copy_of(copier, node->args[0]))
                             : breaks_a_bound(copier, group);
    b->blind--;
    give_up_if(copier, test);
    remark(copier->unit, enclosing_loop(node)->where, "tighten", true,
           "several checks of one value in this loop are made at once");
    return true;
}

/* A reduction's tests of its own Vars are recognised by their form. */
static bool may_reduce(Unit *unit, Node *loop) {
    const char *obstacle;
    const LanePlan *plan = loop->vars.count ? plan_lanes(unit, loop, &obstacle) : NULL;
    return plan && plan->reduces;
}

static bool group_within(Unit *unit, const Region *region) {
    bool found = group_troubles(unit->arena, region);
    EACH_CHILD(node, region) {
        if (node->body && !(node->op == OP_LOOP && may_reduce(unit, node)))
            found |= group_within(unit, node->body);
        if (node->other) found |= group_within(unit, node->other);
    }
    return found;
}

void tighten_checks(Unit *unit, Function *function) {
    if (group_within(unit, function->body)) rebuild(unit, function, visit, NULL);
}
