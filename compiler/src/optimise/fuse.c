/* Fusion: compute a producer's elements inside the loops that read them.
 *
 *     sum(sqrt(x) * y)    three loops, two temporaries -> one loop, none
 *
 * Leaves the same value, and the same warnings in the same order. A producer stays when
 *   - it is needed as a whole, or an element would be computed too often;
 *   - one of its inputs is written before the last reader is done;
 *   - it draws, prints or can stop;
 *   - it can warn, unless one loop reads all of it and no other condition can come between.
 *
 * Readers come later than what they read, so deciding backwards settles each in one step. */
#include "optimise/optimise.h"

#include <string.h>

enum { CHEAP = 5, CALL_COST = 20, MOST_READERS = 3, FARTHEST_WARNING = 600 };

/* The note on every buffer. */
typedef struct Flow {
    NodeList loads;
    LIST_OF(int) writes; /* their orders */
    bool needed_whole;
    /* Producers only. */
    int cost;
    bool arithmetic; /* reads no memory */
    bool impure, has_checks, calls;
    const char *warning;
    bool fused, covered; /* covered: its one reader visits every element */
    NodeList readers;    /* the loops where it ends up being computed */
    int evaluations, until, first_write;
    Node *last_at, *last_value;
    const Region *last_region;
} Flow;

static Flow *flow_of(Unit *unit, Node *buffer) {
    if (!buffer->note || buffer->op == OP_CONST) buffer->note = NEW(unit->arena, Flow);
    return buffer->note;
}

static void weigh_node(Unit *unit, Flow *flow, const Node *node) {
    if (node->op == OP_LOAD) {
        const Flow *source = flow_of(unit, node->args[0]);
        flow->arithmetic &= source->arithmetic;
        flow->cost += source->arithmetic ? source->cost : 1;
    } else if (node->op == OP_CHECK) {
        flow->has_checks = true;
        if (node->action->kind == ACTION_BAIL) return;
        flow->impure |= node->action->kind == ACTION_FAIL ||
                        (flow->warning && strcmp(flow->warning, node->action->text) != 0);
        flow->warning = node->action->text;
    } else if (node->op == OP_CALL || node->op == OP_LOOP || node->op == OP_PRODUCER ||
               node->op == OP_DIV) {
        flow->impure |= node->op == OP_LOOP
                            ? !is_counted(node)
                            : node->op == OP_CALL && effect_of(node) > EFFECT_STABLE;
        flow->arithmetic = false;
        flow->calls |= node->op == OP_CALL && strcmp(node->callee->name, "sqrt") != 0;
        flow->cost += CALL_COST;
    } else {
        flow->impure |= node->op == OP_INVOKE || node->op == OP_STORE || node->op == OP_OWN;
        flow->cost += node->op >= OP_ADD && node->op <= OP_SHIFT_RIGHT && node->type != TYPE_INT;
    }
}

static void survey(Unit *unit, Node *node, NodeList *producers) {
    for (int i = 0; i < node->count; i++) {
        if (node->args[i]->type != TYPE_REF) continue;
        Flow *flow = flow_of(unit, node->args[i]);
        if (node->op == OP_LOAD) PUSH(unit->arena, flow->loads, node);
        flow->needed_whole |= node->op != OP_LOAD;
        if (consumes(node, i) || writes(node, i)) PUSH(unit->arena, flow->writes, node->order);
    }
    if (node->op != OP_PRODUCER) return;
    Flow *flow = flow_of(unit, node);
    flow->arithmetic = true;
    EACH_NODE(inner, node->body) weigh_node(unit, flow, inner);
    flow->impure |= node->marks.filters || node->count > 2 || node->body->terminated;
    flow->arithmetic &= !flow->impure && !flow->has_checks && flow->cost <= CHEAP;
    PUSH(unit->arena, *producers, node);
}

/* An offset without the recycling that it rarely needs. */
static Node *usual(Node *at) {
    while (at->op == OP_SELECT && at->args[0]->has_rare) at = at->args[2];
    return at;
}

static bool is_index(const Node *node, const Node *extent, bool *covers) {
    *covers &= node->op == OP_INDEX && node->target->args[node->integer] == extent;
    return node->op == OP_INDEX;
}

/* Whether the load walks through the producer in step with its loops. */
static bool is_in_step(const Node *producer, Node *load, bool *covers) {
    Node *at = usual(load->args[1]);
    *covers = at == load->args[1] && is_true(load->args[2]) && load->region->owner &&
              load->region->owner == enclosing_loop(load);
    /* An array that reads by some of its axes may be empty along another. */
    const Node *reader = enclosing_loop(load);
    *covers &= !reader || reader->op != OP_PRODUCER || reader->count == 1 + (at->op == OP_OFFSET);
    if (at->op != OP_OFFSET) return is_index(at, producer->args[0], covers);
    *covers &= producer->count == 2 && at->args[0] != at->args[1];
    return is_index(at->args[0], producer->args[0], covers) &&
           is_index(at->args[1], producer->args[producer->count - 1], covers);
}

static Node *outermost_loop_around(const Node *load, const Node *producer, int *loops) {
    Node *outermost = NULL;
    *loops = 0;
    for (Node *loop = enclosing_loop(load); loop && !is_inside(producer, loop);
         loop = enclosing_loop(loop)) {
        outermost = loop;
        ++*loops;
    }
    return outermost;
}

static void add_reader(Unit *unit, Flow *flow, Node *reader, bool in_step) {
    for (int i = 0; in_step && i < flow->readers.count; i++)
        if (flow->readers.items[i] == reader) return;
    PUSH(unit->arena, flow->readers, reader);
    flow->evaluations += !reader->marks.probes;
}

static const char *add_load(Unit *unit, Node *producer, Node *load) {
    Flow *flow = producer->note;
    int loops;
    bool covers, in_step = is_in_step(producer, load, &covers);
    Node *loop = outermost_loop_around(load, producer, &loops), *at = usual(load->args[1]);
    const Flow *onward =
        loop && loop->op == OP_PRODUCER && flow_of(unit, loop)->fused ? loop->note : NULL;
    int until = onward ? onward->until : loop ? loop->last_order : load->order;
    if (until > flow->until) flow->until = until;
    if (!onward) add_reader(unit, flow, loop ? loop : load, in_step);
    for (int i = 0; onward && i < onward->readers.count && i <= MOST_READERS; i++)
        add_reader(unit, flow, onward->readers.items[i],
                   in_step && onward->evaluations == onward->readers.count);
    flow->covered |= loop && in_step && covers && (!onward || onward->covered) &&
                     loop->region == producer->region;
    if (flow->arithmetic) return NULL;
    if (producer->count == 2 && loop && at->op != OP_OFFSET) return "it is read as a plain vector";
    bool block_store = loops == 2 && in_step && at->op == OP_OFFSET;
    bool picks = loop && !in_step && (flow->cost > CHEAP || loop->marks.label == LOOP_USER) &&
                 loop->op == OP_LOOP;
    if ((loops > 1 && !block_store) || picks || (loop && !in_step && flow->cost > CHEAP))
        return "a loop may read each element many times";
    return NULL;
}

/* What it reads includes what the producers that may fuse into it read, so that before a write it
 * is the last of a chain that is stored, rather than each of the first. */
static void find_first_write(Unit *unit, const Node *producer) {
    Flow *flow = producer->note;
    flow->first_write = INT32_MAX;
    EACH_NODE(node, producer->body) {
        for (int k = 0; k < node->count; k++) {
            if (node->args[k]->type != TYPE_REF) continue;
            const Flow *input = flow_of(unit, node->args[k]);
            for (int i = input->needed_whole || input->impure ? 0 : -1; i < input->writes.count;
                 i++) {
                int write = i < 0 ? input->first_write : input->writes.items[i];
                if (write > producer->last_order && write < flow->first_write)
                    flow->first_write = write;
            }
        }
    }
}

/* A long double has to be saved and reloaded around each call, which costs more than a vector of
 * results; and a loop that only makes the calls can have threads. */
static bool would_slow_a_sum(const Unit *unit, const Flow *flow) {
    if (!unit->options.tuned || unit->options.fast_math || !flow->calls) return false;
    const Node *reader = flow->readers.items[0];
    for (int i = 0; i < reader->vars.count && !reader->region->loop_depth; i++)
        if (reader->vars.items[i]->type == TYPE_EXTENDED) return true;
    return false;
}

static bool keeps_warnings_in_order(const Node *producer) {
    const Flow *flow = producer->note;
    if (!flow->covered || flow->readers.count != 1 ||
        flow->until - producer->order > FARTHEST_WARNING)
        return false;
    for (const Node *node = producer; node && node->order <= flow->until;
         node = next_in(producer->region, node)) {
        if (node->op == OP_CHECK && node->action->kind != ACTION_BAIL &&
            (node->action->kind == ACTION_FAIL || !flow->warning ||
             strcmp(node->action->text, flow->warning) != 0))
            return false;
        if (node->op == OP_INVOKE || (node->op == OP_CALL && effect_of(node) >= EFFECT_ORDERED))
            return false;
        if (node->op == OP_EXIT && node->target->order < producer->order) return false;
        if (node->op == OP_EXIT && is_inside(flow->readers.items[0], node->target)) return false;
    }
    return true;
}

static const char *obstacle_to_fusing(Unit *unit, Node *producer) {
    Flow *flow = producer->note;
    const char *obstacle = NULL;
    for (int i = 0; i < flow->loads.count; i++) {
        const char *found = add_load(unit, producer, flow->loads.items[i]);
        if (found) obstacle = found;
    }
    if (flow->arithmetic) return NULL;
    if (flow->needed_whole || !flow->loads.count) return "it is needed as a whole";
    if (flow->impure) return "computing it has effects";
    if (flow->evaluations > (flow->cost <= CHEAP ? MOST_READERS : 1) ||
        flow->readers.count > 2 * MOST_READERS)
        return "several loops read it";
    if (obstacle) return obstacle;
    if (would_slow_a_sum(unit, flow)) return "calls are quicker outside a long double sum";
    if (flow->first_write <= flow->until) return "its input is written before it is read";
    if (flow->has_checks && !keeps_warnings_in_order(producer))
        return "its warning would be lost or come out of order";
    return NULL;
}

/* The row and column of an offset into a matrix of `rows` rows. */
static void split_offset(Builder *b, Node *at, Node *rows, Node **indexes) {
    Node *general[] = {binary_op(b, OP_MOD, at, rows), binary_op(b, OP_DIV, at, rows)},
         *condition = bool_const(b, true);
    if (at->op == OP_SELECT) {
        condition = at->args[0];
        split_offset(b, at->args[2], rows, indexes);
    } else if (at->op == OP_OFFSET) {
        condition = rare(b, differs(b, at->args[2], rows));
        memcpy(indexes, at->args, sizeof general);
    }
    for (int axis = 0; axis < 2; axis++)
        indexes[axis] =
            is_true(condition) ? general[axis] : choose(b, condition, general[axis], indexes[axis]);
}

static Node *compute_element(Copier *copier, Node *producer, Node *at) {
    Flow *flow = producer->note;
    if (flow->last_at == at && flow->last_region->open) return flow->last_value;
    Node *indexes[] = {at, NULL}, *whole = producer->copy;
    if (producer->count == 2)
        split_offset(copier->b, at, copy_of(copier, producer->args[0]), indexes);
    EACH_CHILD(node, producer->body) {
        if (node->op == OP_INDEX) node->copy = indexes[node->integer];
    }
    producer->copy = NULL;
    copy_region(copier, producer->body);
    producer->copy = whole;
    if (is_unreachable(copier->b))
        return constant(copier->b, type_of_element(producer->element), 0);
    flow->last_at = at;
    flow->last_region = copier->b->region;
    return flow->last_value = copy_of(copier, producer->body->last->args[0]);
}

static Node *compute_if_valid(Copier *copier, Node *load) {
    Builder *b = copier->b;
    Node *at = copy_of(copier, load->args[1]), *valid = refine(b, copy_of(copier, load->args[2]));
    if (is_true(valid)) return compute_element(copier, load->args[0], at);
    Node *branch = begin_if(b, valid);
    Var *element = new_var(b, branch, load->type, NULL);
    element->range = load->range;
    set(b, element, compute_element(copier, load->args[0], at));
    begin_other(b, branch);
    set(b, element, na_const(b, load->element));
    finish(b, branch);
    return get(b, element);
}

static bool is_fused(const Node *node) {
    return node->op == OP_PRODUCER && ((const Flow *)node->note)->fused;
}

static bool visit(Copier *copier, Node *node) {
    if (node->op == OP_YIELD) return !node->region->owner->copy;
    if (is_fused(node)) return !((const Flow *)node->note)->needed_whole;
    if (node->op != OP_LOAD || !is_fused(node->args[0])) return false;
    node->copy = compute_if_valid(copier, node);
    return true;
}

void fuse(Unit *unit, Function *function) {
    NodeList producers = {0};
    number_nodes(function->body);
    EACH_NODE(node, function->body) survey(unit, node, &producers);
    for (int i = 0; i < producers.count; i++) find_first_write(unit, producers.items[i]);
    for (int i = producers.count - 1; i >= 0; i--) {
        Node *producer = producers.items[i];
        Flow *flow = producer->note;
        const char *obstacle = obstacle_to_fusing(unit, producer);
        flow->fused = !obstacle;
        if (flow->needed_whole || !flow->loads.count) continue;
        remark(unit, producer->where, "fuse", flow->fused,
               obstacle ? arena_format(unit->arena, "a vector is stored, since %s", obstacle)
                        : "a vector is computed where it is read, and never stored");
    }
    if (producers.count) rebuild(unit, function, visit, NULL);
}
