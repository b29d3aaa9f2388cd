/* Reuse: a scratch vector that every trip of a loop makes, at the same length, is made once before
 * the loop. That also lets the loop have a quick body, which may not allocate. */
#include "optimise/optimise.h"

static bool only_reads_or_writes(const Node *node, int operand) {
    if (node->op == OP_LOAD || node->op == OP_STORE) return operand == 0;
    return node->op == OP_CALL && operand < node->callee->parameters.count &&
           node->callee->parameters.items[operand].passing >= PASS_ELEMENTS;
}

/* A check that is left in the loop may be what keeps the length sane. */
static bool can_leave(const Node *buffer, const Node *loop) {
    if (!is_counted(loop) || loop->marks.checked || is_inside(buffer->args[0], loop)) return false;
    for (const Node *node = loop->body->first; node != buffer; node = next_in(loop->body, node)) {
        bool branches = node->op == OP_IF && (is_inside(buffer, node) || node->body->terminated);
        if ((node->op == OP_CHECK || branches) && !is_inside(node->args[0], loop)) return false;
    }
    return true;
}

static bool visit(Copier *copier, Node *node) {
    Builder *b = copier->b;
    const NodeList *buffers = node->op == OP_LOOP ? node->note : NULL;
    for (int i = 0; buffers && i < buffers->count; i++) {
        Node *buffer = buffers->items[i], *zero = int_const(b, 0);
        Node *length = binary_op(b, OP_MAX, copy_of(copier, buffer->args[0]), zero);
        for (const Node *loop = enclosing_loop(buffer); loop != enclosing_loop(node);
             loop = enclosing_loop(loop))
            length = choose(b, less(b, zero, copy_of(copier, loop->args[0])), length, zero);
        buffer->copy = alloc(b, buffer->element, length);
        buffer->copy->name = buffer->name;
        remark(copier->unit, buffer->where, "reuse", true,
               "a scratch vector is made once, before the loop");
    }
    return node->op == OP_ALLOC && node->note;
}

void reuse(Unit *unit, Function *function) {
    bool found = false;
    EACH_NODE(node, function->body) {
        node->shared = false;
        for (int i = 0; i < node->count; i++)
            node->args[i]->shared |= !only_reads_or_writes(node, i);
    }
    EACH_NODE(node, function->body) {
        /* A fresh list or character vector is not blank but NULL or NA, which code may rely on. */
        if (node->op != OP_ALLOC || node->shared || node->element == TQ_OBJECT ||
            node->element == TQ_STRING)
            continue;
        Node *home = NULL;
        for (Node *loop = node->region->owner; loop && can_leave(node, loop);
             loop = loop->region->owner) {
            home = loop;
            if (!loop->region->owner || is_inside(loop->args[0], loop->region->owner)) break;
        }
        if (!home) continue;
        if (!home->note) home->note = NEW(unit->arena, NodeList);
        PUSH(unit->arena, *(NodeList *)home->note, node);
        node->note = home;
        found = true;
    }
    if (found) rebuild(unit, function, visit, NULL);
}
