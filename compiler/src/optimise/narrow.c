/* Narrowing: a logical vector that R never sees takes one byte an element instead of four.
 *
 * NA is 0, which is what a raw buffer is padded with and reads as past its end; FALSE is 1 and
 * TRUE is 2. `shared` marks the buffers and Vars that must stay as they are. */
#include "optimise/optimise.h"

static bool is_buffer_op(const Node *node) {
    return node->op >= OP_ALLOC && node->op <= OP_STORE;
}

static bool link_marks(bool *x, bool *y) {
    bool differed = *x != *y;
    *x = *y = *x || *y;
    return differed;
}

static bool spread_marks(Node *node) {
    bool changed = node->op == OP_GET && node->type == TYPE_REF &&
                   link_marks(&node->shared, &node->var->shared);
    for (int i = 0; i < node->count; i++) {
        Node *operand = node->args[i];
        if (operand->type != TYPE_REF || operand->op == OP_CONST) continue;
        Var *var = destination_of(node, i);
        bool is_seen = !is_buffer_op(node) || node->element != TQ_LOGICAL;
        if (var)
            changed |= link_marks(&operand->shared, &var->shared);
        else if (node->op == OP_OWN || node->op == OP_GROW)
            changed |= link_marks(&operand->shared, &node->shared);
        else if (is_seen && !operand->shared)
            changed = operand->shared = true;
    }
    return changed;
}

static bool visit(Copier *copier, Node *node) {
    Builder *b = copier->b;
    const Node *buffer = is_access(node) ? node->args[0] : node;
    if (!is_buffer_op(node) || node->element != TQ_LOGICAL || buffer->shared ||
        buffer->op == OP_CONST)
        return false;
    Node *args[3] = {0}, model = *node;
    for (int i = 0; i < node->count; i++) args[i] = copy_of(copier, node->args[i]);
    model.element = TQ_RAW;
    if (node->op == OP_STORE)
        args[2] = choose(b, equals_int(b, args[2], NA_INT), int_const(b, 0), plus(b, args[2], 1));
    Node *made = node->copy = build(b, &model, node->count, args);
    if (node->op == OP_LOAD)
        node->copy =
            maybe(b, rare(b, equals_int(b, made, 0)), convert(b, equals_int(b, made, 2), TYPE_INT));
    if (node->op == OP_ALLOC)
        remark(copier->unit, node->where, "narrow", true, "a logical vector is kept in bytes");
    return true;
}

void narrow(Unit *unit, Function *function) {
    bool any = false;
    EACH_NODE(node, function->body) {
        node->shared = node->op != OP_GET && !(is_buffer_op(node) && node->element == TQ_LOGICAL);
        any |= node->op == OP_ALLOC && !node->shared;
        for (int i = 0; i < node->vars.count; i++)
            node->vars.items[i]->shared = node->op == OP_INVOKE;
    }
    for (bool changed = any; changed;) {
        changed = false;
        EACH_NODE(node, function->body) changed |= spread_marks(node);
    }
    any = false;
    EACH_NODE(node, function->body) any |= node->op == OP_ALLOC && !node->shared;
    if (!any) return;
    rebuild(unit, function, visit, NULL);
    simplify(unit, function);
}
