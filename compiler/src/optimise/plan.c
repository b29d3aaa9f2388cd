/* Planning: for each nest, which quick body to keep, which loop runs in lanes, which on threads.
 *
 * A quick body is kept only if an iteration that meets TROUBLE can be done again: whatever it has
 * stored by then, it must not read. Lanes and threads also store ahead of such an iteration, which
 * nothing may be able to see. */
#include "optimise/lanes.h"
#include "optimise/optimise.h"

static bool can_precede_trouble(const Node *loop, const Node *store) {
    const Node *outermost = store;
    for (const Node *around = enclosing_loop(store); around != loop;
         around = enclosing_loop(around))
        outermost = around;
    for (const Node *node = outermost; node; node = next_in(loop->body, node))
        if (may_give_up(node)) return true;
    return false;
}

/* Each body has its own names for a buffer that the loop carries, and the general one has several.
 */
static bool may_be_buffer(const Node *name, const Node *loop, const Node *buffer) {
    while (is_inside(name, loop) && (name->op == OP_GROW || name->op == OP_OWN))
        name = name->args[0];
    if (name->op != OP_GET || !is_inside(name, loop)) return name == buffer;
    return name->var->owner != loop || (buffer->op == OP_GET && buffer->var == name->var);
}

/* The general body may read what the quick one has no use for. */
static bool is_read_when_redone(const Node *loop, const Node *buffer) {
    EACH_NODE(node, loop->other) {
        bool reads = node->op == OP_LOAD || node->op == OP_CALL || node->op == OP_INVOKE;
        for (int i = 0; i < node->count && reads; i++)
            if (node->args[i]->type == TYPE_REF && may_be_buffer(node->args[i], loop, buffer))
                return true;
    }
    return false;
}

static bool stores_before_trouble(const Node *loop, bool only_what_it_reads) {
    EACH_NODE(node, loop->body) {
        if (node->op == OP_STORE && can_precede_trouble(loop, node) &&
            (!only_what_it_reads || is_read_when_redone(loop, node->args[0])))
            return true;
    }
    return false;
}

static bool may_run_ahead(Unit *unit, const Node *loop) {
    const Region *general = loop->other ? loop->other : loop->body;
    return is_counted(loop) && !loop->vars.count && !has_exit(loop, general) &&
           iterations_are_independent(unit->arena, loop, loop->body, NULL) &&
           (!loop->other || iterations_are_independent(unit->arena, loop, general, NULL));
}

static const LanePlan *lanes_for(Unit *unit, Node *loop, const char **obstacle) {
    *obstacle = NULL;
    if (loop->marks.checked || loop->marks.probes || loop->marks.attempt ||
        !is_enabled(unit, "lanes"))
        return NULL;
    const LanePlan *plan = plan_lanes(unit, loop, obstacle);
    if (!plan || !loop->other || loop->marks.filters || !stores_before_trouble(loop, false) ||
        may_run_ahead(unit, loop))
        return plan;
    *obstacle = "it may stop after it has stored";
    return NULL;
}

/* The cost of a quick region with lanes where they help most, which `commits` puts in place. */
static double place_lanes(Unit *unit, Region *region, bool commits);

static double place_in_loop(Unit *unit, Node *loop, bool commits) {
    const char *obstacle;
    const LanePlan *plan = lanes_for(unit, loop, &obstacle);
    double in_order = trips_of(loop) * (place_lanes(unit, loop->body, false) + 1);
    bool pays = plan && plan->cost < in_order;
    if (!commits) return pays ? plan->cost : in_order;
    loop->lanes = pays ? plan : NULL;
    if (pays) {
        unit->module->uses_lanes = true;
        remark(unit, loop->where, "lanes", true,
               has_op(loop->body, OP_LOOP) ? "an outer loop runs in vector lanes"
                                           : "a loop runs in vector lanes");
        return plan->cost;
    }
    if (obstacle && !has_op(loop->body, OP_LOOP))
        remark(unit, loop->where, "lanes", false,
               arena_format(unit->arena, "a loop is not vectorised, since %s", obstacle));
    place_lanes(unit, loop->body, true);
    return in_order;
}

static double place_lanes(Unit *unit, Region *region, bool commits) {
    double cost = 0;
    EACH_CHILD(node, region) {
        if (node->op == OP_LOOP) {
            cost += place_in_loop(unit, node, commits);
            continue;
        }
        cost += scalar_cost(node);
        if (node->body) cost += place_lanes(unit, node->body, commits);
        if (node->other) cost += place_lanes(unit, node->other, commits);
    }
    return cost;
}

static bool suits_threads(Unit *unit, const Node *loop) {
    if (loop->marks.checked || loop->marks.attempt || !is_enabled(unit, "threads") ||
        trips_of(loop) < 2)
        return false;
    bool is_heavy =
        has_op(loop->body, OP_LOOP) || has_op(loop->body, OP_CALL) || loop->marks.wants_threads;
    if (!is_heavy && (loop->region->loop_depth > 1 || loop->args[0]->range.high < 1000))
        return false;
    EACH_NODE(node, loop->body) {
        if ((node->op == OP_CALL && effect_of(node) != EFFECT_PURE) || node->type == TYPE_STRING)
            return false;
    }
    return has_op(loop->body, OP_STORE) && may_run_ahead(unit, loop);
}

static void place_threads(Unit *unit, Node *loop) {
    if (suits_threads(unit, loop)) {
        loop->marks.threads = true;
        remark(unit, loop->where, "threads", true,
               "a loop runs on several threads when it is long enough");
        return;
    }
    if (loop->marks.wants_threads)
        remark(unit, loop->where, "threads", false,
               "a loop keeps to one thread, since its iterations are not shown to be independent");
    EACH_NODE(node, loop->body) {
        if (node->op == OP_LOOP && !loop->lanes && enclosing_loop(node) == loop)
            place_threads(unit, node);
    }
}

static void keep_general_body(Node *loop) {
    loop->body = loop->other;
    loop->other = NULL;
}

static void remove_quick_bodies(Region *region) {
    EACH_NODE(node, region) {
        if (node->op == OP_LOOP && node->other) keep_general_body(node);
    }
}

/* Nothing counts references in a quick body, and each buffer must have one name there. */
static bool moves_references(const Node *loop) {
    EACH_NODE(node, loop->body) {
        if (node->op == OP_GET && node->type == TYPE_REF &&
            (node->var->owner != loop || update_of(loop, node->var) != node))
            return true;
    }
    return false;
}

static bool is_worth_keeping(Unit *unit, Node *loop) {
    if (moves_references(loop)) return false;
    if (loop->marks.attempt) return true;
    /* Its only trouble is its way out. */
    if (!is_counted(loop) && !has_op(loop->other, OP_RARE) && !has_op(loop->other, OP_CHECK))
        return false;
    if (stores_before_trouble(loop, true)) return false;
    const char *obstacle;
    return loop->marks.reshaped || !has_op(loop->body, OP_LOOP) || !may_have_trouble(loop->body) ||
           suits_threads(unit, loop) || lanes_for(unit, loop, &obstacle);
}

static void plan_region(Unit *unit, Region *region) {
    EACH_CHILD(node, region) {
        bool is_quick = node->op == OP_LOOP && node->other;
        if (is_quick && is_worth_keeping(unit, node)) {
            remove_quick_bodies(node->other);
            if (has_op(node->body, OP_TROUBLE))
                remark(unit, node->where, "speculate", true,
                       "a loop assumes that nothing is NA or out of range, and redoes an iteration "
                       "where something is");
            place_in_loop(unit, node, true);
            bool meets = node->lanes && node->lanes->hazards.meetings.count;
            if (!may_have_trouble(node->body) && !node->vars.count && !meets) node->other = NULL;
            place_threads(unit, node);
            continue;
        }
        if (is_quick) keep_general_body(node);
        if (node->body) plan_region(unit, node->body);
        if (node->other) plan_region(unit, node->other);
    }
}

void plan_loops(Unit *unit, Function *function) {
    plan_region(unit, function->body);
    sweep(unit, function);
}
