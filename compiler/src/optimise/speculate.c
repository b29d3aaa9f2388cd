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

/* NA is the lowest integer, so a test for it is spare just before a test for anything too low. */
static void drop_test_for_na(Builder *b, const Node *too_low) {
    if (too_low->op != OP_LESS || too_low->args[1]->op != OP_CONST ||
        too_low->args[1]->type != TYPE_INT || too_low->args[1]->integer <= NA_INT)
        return;
    Node *earlier = b->region->last;
    while (earlier && effect_of(earlier) == EFFECT_PURE) earlier = earlier->previous;
    const Node *test = earlier && earlier->op == OP_TROUBLE ? earlier->args[0] : NULL;
    if (test && test->op == OP_EQUAL && test->args[0] == too_low->args[0] &&
        is_int(test->args[1], NA_INT))
        unlink_node(earlier);
}

static void trouble_if(Builder *b, Node *condition) {
    while (condition->op == OP_RARE) condition = condition->args[0];
    if (condition->op != OP_OR) {
        condition = refine(b, condition);
        drop_test_for_na(b, condition);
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

static bool visit_quick(Copier *copier, Node *node) {
    Speculator *speculator = copier->pass;
    Builder *b = copier->b;
    if (node->op == OP_ASSERT) return true;
    if (node->op == OP_RARE || node->op == OP_CHECK) {
        trouble_if(b, copy_of(copier, node->args[0]));
        node->copy = bool_const(b, false);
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

static bool visit(Copier *copier, Node *loop) {
    if (loop->op != OP_LOOP || loop->last_order - loop->order > LARGEST_NEST) return false;
    bool is_nest = has_op(loop->body, OP_LOOP);
    if (is_nest && (loop->marks.checked || loop->vars.count || !is_counted(loop))) return false;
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

void speculate(Unit *unit, Function *function) {
    number_nodes(function->body);
    rebuild(unit, function, visit, NULL);
    simplify(unit, function);
}
