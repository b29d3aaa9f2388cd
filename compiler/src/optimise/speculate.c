/* Speculation: give a loop a quick body that assumes its RARE conditions are false.
 *
 * Where one is not, the quick body has TROUBLE, and the iteration is done again by the general
 * body. So the quick one never calls R, and may be reordered, vectorised or run on another thread.
 * Every level of a nest gets one here; plan.c keeps those that are safe and of use. */
#include "optimise/optimise.h"

enum { LARGEST_NEST = 900 };

typedef struct Speculator {
    const Node *loop;
    bool unfit;
} Speculator;

static void trouble_if(Builder *b, Node *condition) {
    while (condition->op == OP_RARE) condition = condition->args[0];
    if (condition->op != OP_OR) {
        build(b, &(Node){.op = OP_TROUBLE}, 1, &condition);
        return;
    }
    trouble_if(b, condition->args[0]);
    trouble_if(b, condition->args[1]);
}

static bool needs_the_call(const Node *node) {
    if (node->type == TYPE_REF)
        return node->op != OP_GET && node->op != OP_GROW && node->op != OP_INPUT;
    if (node->op == OP_STORE) return node->element == TQ_OBJECT;
    return node->op == OP_INVOKE || node->op == OP_RETURN ||
           (node->op == OP_CALL && effect_of(node) >= EFFECT_ORDERED);
}

static bool leaves_loop(const Speculator *speculator, const Node *node) {
    if (node->op == OP_EXIT) return !is_inside(node->target, speculator->loop);
    return node->op == OP_SET && node->var->owner != speculator->loop &&
           !is_inside(node->var->owner, speculator->loop);
}

/* In max(1, i - k) or min(n, i + k), the operand that moves with an outer loop: the other is taken
 * only near an end. Gives -1 if the node is no such clip. */
static int unclipped_operand(Arena *arena, const Node *loop, const Node *node) {
    if ((node->op != OP_MIN && node->op != OP_MAX) || !is_counted(loop) ||
        !has_op(loop->body, OP_LOOP))
        return -1;
    int moving = is_inside(node->args[1], loop);
    const Node *index = index_of(loop->body, 0);
    const Affine *form = affine_of(arena, node->args[moving]);
    bool is_clip = !is_inside(node->args[!moving], loop) && affine_factor(form, index) == 1 &&
                   varies_only_with(form, loop, index, NULL) &&
                   (form->count > 1 || form->constant != 1);
    return is_clip ? moving : -1;
}

static bool visit_quick(Copier *copier, Node *node) {
    Speculator *speculator = copier->pass;
    Builder *b = copier->b;
    if (node->op == OP_ASSERT) return true;
    if (node->op == OP_RARE || node->op == OP_CHECK) {
        trouble_if(b, copy_of(copier, node->args[0]));
        node->copy = bool_const(b, false);
        return true;
    }
    int moving = unclipped_operand(b->arena, speculator->loop, node);
    if (moving >= 0) {
        Node *edge = copy_of(copier, node->args[!moving]);
        node->copy = copy_of(copier, node->args[moving]);
        trouble_if(b, node->op == OP_MAX ? less(b, node->copy, edge) : less(b, edge, node->copy));
        return true;
    }
    /* Leaving the loop, like stopping, happens at most once. */
    bool is_final =
        node->region->terminated && node->region->owner != speculator->loop &&
        (node->region->last->op != OP_EXIT || leaves_loop(speculator, node->region->last)) &&
        !node->region->last->body;
    if (is_final || leaves_loop(speculator, node)) {
        trouble_if(b, bool_const(b, true));
        return true;
    }
    bool keeps_buffer = node->op == OP_SET && node->args[0]->type == TYPE_REF;
    if (keeps_buffer) speculator->unfit |= copy_of(copier, node->args[0])->op != OP_GET;
    if (node->op == OP_GROW)
        speculator->unfit |=
            !is_true(equal(b, copy_of(copier, node->args[1]), copy_of(copier, node->args[2])));
    if (node->op == OP_GROW) node->copy = copy_of(copier, node->args[0]);
    speculator->unfit |= needs_the_call(node);
    if (speculator->unfit) b->region->terminated = true;
    return speculator->unfit || node->op == OP_GROW;
}

static bool carries_a_buffer(const Node *loop) {
    for (int i = 0; i < loop->vars.count; i++)
        if (loop->vars.items[i]->type == TYPE_REF) return true;
    return false;
}

static bool visit(Copier *copier, Node *loop) {
    if (loop->op != OP_LOOP || loop->last_order - loop->order > LARGEST_NEST) return false;
    bool is_nest = has_op(loop->body, OP_LOOP);
    if (is_nest && (loop->marks.checked || carries_a_buffer(loop) || !is_counted(loop)))
        return false;
    Builder *b = copier->b;
    Speculator speculator = {.loop = loop};
    Node *copy = begin_copy_of_loop(copier, loop, NULL);
    copier->visit = visit_quick;
    copier->pass = &speculator;
    copier->assumes = true;
    copy_region(copier, loop->body);
    copier->visit = visit;
    copier->assumes = false;
    if (speculator.unfit || is_unreachable(b)) {
        drop(b, copy);
        return false;
    }
    begin_other(b, copy);
    copy_region(copier, loop->body);
    finish(b, copy);
    return true;
}

static bool can_pass(const Node *store, const Node *node) {
    for (int i = 0; i < node->count; i++)
        if (node->args[i] == store->args[0]) return false;
    return !node->body && effect_of(node) != EFFECT_LEAVES;
}

/* An iteration that has stored nothing can always be redone. */
static void delay_stores(Region *quick) {
    for (Node *store = quick->last, *previous; store; store = previous) {
        previous = store->previous;
        Node *last_trouble = NULL;
        for (Node *node = store->next; store->op == OP_STORE && node && can_pass(store, node);
             node = node->next)
            if (may_give_up(node)) last_trouble = node;
        if (!last_trouble) continue;
        unlink_node(store);
        insert_after(quick, last_trouble, store);
    }
}

void speculate(Unit *unit, Function *function) {
    number_nodes(function->body);
    rebuild(unit, function, visit, NULL);
    simplify(unit, function);
    EACH_NODE(node, function->body) {
        if (node->op == OP_LOOP && node->other) delay_stores(node->body);
    }
}
