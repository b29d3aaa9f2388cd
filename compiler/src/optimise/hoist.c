/* Hoisting: a subscript that a loop keeps reading from one element is read once, before it.
 *
 *     for (w in 1:n) best[w] <- best[w + weight[item]]
 *
 * Then a guard can bound what is computed from it. The loop's checks no longer stand before such a
 * load, so it is given one of its own. */
#include "optimise/optimise.h"

#include <string.h>

bool has_known_length(const Node *buffer) {
    return buffer->op == OP_ALLOC || buffer->op == OP_OWN || buffer->op == OP_GROW ||
           (buffer->op == OP_CALL && !strcmp(buffer->callee->name, "tq_elements_of"));
}

static Node *is_below(Builder *b, Node *at, Node *end) {
    return both(b, less(b, int_const(b, -1), at), less(b, at, end));
}

/* Each axis is tested too, since dependence analysis takes them apart. */
Node *is_in_buffer(Builder *b, Node *buffer, Node *at) {
    Node *length = buffer->op == OP_CALL
                       ? CALL(b, "tq_int tq_length_of(tq_ref *)", STABLE, buffer->args[0])
                       : buffer->args[buffer->count - 1];
    Node *within = is_below(b, at, length);
    for (; at->op == OP_OFFSET; at = at->args[1])
        within = both(b, within, is_below(b, at->args[0], at->args[2]));
    return within;
}

/* `shared` marks the values that a subscript or a loop's count is computed from. */
static void mark_position(Node *node) {
    if (node->shared || node->op == OP_CONST) return;
    node->shared = true;
    for (int i = 0; i < node->count && effect_of(node) == EFFECT_PURE; i++)
        mark_position(node->args[i]);
}

static bool is_steady(const Node *load, const Node *loop) {
    for (int i = 0; i < load->count; i++)
        if (is_inside(load->args[i], loop)) return false;
    return !loop->marks.checked && !is_written_in(loop->body, load->args[0]);
}

/* The note on a loop lists the loads that leave it; that on a load is the loop. */
static bool visit(Copier *copier, Node *node) {
    Builder *b = copier->b;
    const NodeList *loads = node->op == OP_LOOP ? node->note : NULL;
    for (int i = 0; loads && i < loads->count; i++) {
        Node *load = loads->items[i], *buffer = copy_of(copier, load->args[0]),
             *at = copy_of(copier, load->args[1]);
        Node *valid = both(b, copy_of(copier, load->args[2]), is_in_buffer(b, buffer, at));
        load->copy = load_from(b, load->element, buffer, at, valid);
        remark(copier->unit, load->where, "hoist", true,
               "a subscript that does not change in a loop is read before it");
    }
    return node->op == OP_LOAD && node->note;
}

void hoist(Unit *unit, Function *function) {
    EACH_NODE(node, function->body) {
        node->shared = false;
        if (is_access(node)) mark_position(node->args[1]);
        if (node->op == OP_LOOP) mark_position(node->args[0]);
    }
    bool found = false;
    EACH_NODE(node, function->body) {
        if (node->op != OP_LOAD || !node->shared || node->element > TQ_DOUBLE ||
            !has_known_length(node->args[0]))
            continue;
        for (Node *loop = enclosing_loop(node); loop && is_steady(node, loop);
             loop = enclosing_loop(loop))
            node->note = loop;
        Node *home = node->note;
        if (!home) continue;
        if (!home->note) home->note = NEW(unit->arena, NodeList);
        PUSH(unit->arena, *(NodeList *)home->note, node);
        found = true;
    }
    if (found) rebuild(unit, function, visit, NULL);
}
