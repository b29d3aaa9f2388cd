/* Materialization: each producer that fusion left becomes a buffer and the loops that fill it. */
#include "optimise/optimise.h"

enum { FILTER_SLACK = 8 }; /* lanes store a whole vector of kept values at a time */

typedef struct Filling {
    Node *buffer, *at;
    Var *kept;
    Node *count;
} Filling;

static void fill(Copier *copier, Node *producer) {
    Builder *b = copier->b;
    Filling *filling = producer->note = NEW(b->arena, Filling);
    Node *extents[MOST_RANK] = {0}, *loops[MOST_RANK] = {0}, *length = int_const(b, 1);
    for (int axis = 0; axis < producer->count; axis++) {
        extents[axis] = copy_of(copier, producer->args[axis]);
        length = binary_op(b, OP_MUL, length, extents[axis]);
    }
    filling->buffer =
        alloc(b, producer->element, plus(b, length, producer->marks.filters ? FILTER_SLACK : 0));
    filling->buffer->name = producer->name;
    for (int axis = producer->count - 1; axis >= 0; axis--) {
        loops[axis] = begin_loop(b, extents[axis], LOOP_MATERIALIZE);
        Node *index = index_along(b, loops[axis], 0), *old = index_of(producer->body, axis);
        if (old) old->copy = index;
        filling->at = filling->at ? offset(b, index, filling->at, extents[axis]) : index;
    }
    if (producer->marks.filters && loops[0]) {
        loops[0]->marks.filters = true;
        filling->kept = carry(b, loops[0], int_const(b, 0), "kept");
        filling->kept->range = (Range){0, INT32_MAX, false};
        filling->at = get(b, filling->kept);
    }
    producer->copy = NULL;
    copy_region(copier, producer->body);
    for (int axis = 0; axis < producer->count; axis++) finish(b, loops[axis]);
    if (filling->kept) filling->count = get(b, filling->kept);
    producer->copy = filling->buffer;
}

static bool visit(Copier *copier, Node *node) {
    Builder *b = copier->b;
    if (node->op == OP_PRODUCER) {
        fill(copier, node);
    } else if (node->op == OP_COUNT) {
        node->copy = ((const Filling *)node->args[0]->note)->count;
    } else if (node->op == OP_YIELD) {
        const Node *producer = node->region->owner;
        const Filling *filling = producer->note;
        store_to(b, producer->element, filling->buffer, filling->at,
                 copy_of(copier, node->args[0]));
        if (filling->kept)
            set(b, filling->kept,
                binary_op(b, OP_ADD, filling->at,
                          convert(b, copy_of(copier, node->args[1]), TYPE_INT)));
    } else {
        return false;
    }
    return true;
}

void materialize(Unit *unit, Function *function) {
    rebuild(unit, function, visit, NULL);
}
