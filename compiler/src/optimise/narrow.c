/* Narrowing: a logical vector that R never sees, and that never holds NA, takes one byte an
 * element instead of four, and what is read from it needs no test for NA. */
#include "optimise/optimise.h"

static bool is_narrow(const Node *buffer) {
    return buffer->op == OP_ALLOC && buffer->element == TQ_LOGICAL && !buffer->shared;
}

static bool visit(Copier *copier, Node *node) {
    Builder *b = copier->b;
    if (is_narrow(node)) {
        node->copy = alloc(b, TQ_RAW, copy_of(copier, node->args[0]));
        node->copy->name = node->name;
        remark(copier->unit, node->where, "narrow", true, "a logical vector is kept in bytes");
        return true;
    }
    if (!node->count || !is_narrow(node->args[0])) return false;
    Node *buffer = node->args[0]->copy, *at = copy_of(copier, node->args[1]),
         *last = copy_of(copier, node->args[2]);
    if (node->op == OP_STORE) {
        store_to(b, TQ_RAW, buffer, at, last);
    } else {
        Node *flag = differs(b, load_from(b, TQ_RAW, buffer, at, last), int_const(b, 0));
        node->copy = maybe(b, negation(b, last), convert(b, flag, TYPE_INT));
    }
    return true;
}

void narrow(Unit *unit, Function *function) {
    EACH_NODE(node, function->body) {
        node->shared = false;
        bool stores_flag =
            node->op == OP_STORE && node->args[2]->range.low >= 0 && node->args[2]->range.high <= 1;
        for (int i = 0; i < node->count; i++)
            node->args[i]->shared |= i || !(node->op == OP_LOAD || stores_flag);
    }
    rebuild(unit, function, visit, NULL);
}
