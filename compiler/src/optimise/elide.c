/* Elision: no copy or fill of a buffer that the next loop to touch it overwrites in full.
 *
 *     y <- x; for (i in seq_along(y)) y[i] <- y[i] + 1    reads x and writes a fresh y
 *
 * If that loop is behind a guard, the copy or fill moves to the other side of it. */
#include "optimise/optimise.h"

/* The note on the buffer, on the loop that filled it, and on the guard, if any. */
typedef struct Elision {
    Node *buffer, *fill, *guard;
    const Node *loop;
    Node *constant; /* what it was filled with; NULL for a copy */
} Elision;

static bool uses(const Node *node, const Node *buffer) {
    for (int i = 0; i < node->count; i++)
        if (node->args[i] == buffer) return true;
    return false;
}

static bool touches(const Node *node, const Node *buffer) {
    for (const Region *region = node->body; region;
         region = region == node->other ? NULL : node->other) {
        EACH_NODE(inner, region) {
            if (uses(inner, buffer)) return true;
        }
    }
    return uses(node, buffer);
}

static Node *first_to_touch(Node *from, const Node *buffer) {
    while (from && !touches(from, buffer)) from = from->next;
    return from;
}

static bool is_equal(Arena *arena, Node *x, Node *y) {
    return affine_equal(affine_of(arena, x), affine_of(arena, y));
}

/* The loop whose index this is, if it runs on every trip of `outer`, or is `outer`. */
static const Node *loop_of(Arena *arena, Node *at, const Node *outer) {
    const Affine *form = affine_of(arena, at);
    const Node *index = form->count == 1 && !form->constant && form->terms[0].factor == 1
                            ? form->terms[0].atom
                            : NULL;
    return index && index->op == OP_INDEX &&
                   (index->target == outer || index->target->region == outer->body)
               ? index->target
               : NULL;
}

static bool covers(Arena *arena, const Node *loop, const Node *store, Node *length) {
    Node *at = store->args[1];
    const Node *rows = loop_of(arena, at->op == OP_OFFSET ? at->args[0] : at, loop);
    if (!rows || has_exit(loop, loop->body) || has_exit(rows, rows->body)) return false;
    if (at->op != OP_OFFSET)
        return rows == loop && store->region == loop->body &&
               is_equal(arena, loop->args[0], length);
    const Node *columns = loop_of(arena, at->args[1], loop), *inner = rows == loop ? columns : rows;
    while (length->op == OP_VALID) length = length->args[0];
    return columns && (rows == loop) != (columns == loop) && store->region == inner->body &&
           !has_exit(inner, inner->body) && length->op == OP_MUL &&
           is_equal(arena, at->args[2], rows->args[0]) &&
           is_equal(arena, length->args[0], rows->args[0]) &&
           is_equal(arena, length->args[1], columns->args[0]);
}

/* The store by which the loop writes every element, having read at most that same element. */
static const Node *overwriting_store(Arena *arena, const Node *loop, const Node *buffer) {
    const Node *store = NULL;
    if (!loop || !is_counted(loop) || uses(loop, buffer)) return NULL;
    EACH_NODE(node, loop->body) {
        if (!uses(node, buffer)) continue;
        if (store || (node->op != OP_LOAD && node->op != OP_STORE)) return NULL;
        if (node->op == OP_STORE) store = node;
    }
    if (!store || !covers(arena, loop, store, buffer->args[buffer->op == OP_OWN])) return NULL;
    EACH_NODE(node, loop->body) {
        if (uses(node, buffer) && node->args[1] != store->args[1]) return NULL;
    }
    return store;
}

static void find_elision(Unit *unit, Node *buffer) {
    Elision elision = {.buffer = buffer};
    Node *next = first_to_touch(buffer->next, buffer);
    if (buffer->op == OP_ALLOC) {
        const Node *store = overwriting_store(unit->arena, next, buffer);
        if (!store || store->args[2]->op != OP_CONST || next->marks.label != LOOP_MATERIALIZE ||
            has_op(next->body, OP_CHECK) || has_op(next->body, OP_CALL))
            return;
        elision.constant = store->args[2];
        elision.fill = next;
        next = first_to_touch(next->next, buffer);
    }
    if (next && next->op == OP_IF) elision.guard = next;
    elision.loop = elision.guard ? first_to_touch(next->body->first, buffer) : next;
    if (!elision.loop || !overwriting_store(unit->arena, elision.loop, buffer)) return;
    buffer->note = arena_copy(unit->arena, &elision, sizeof elision);
    if (elision.fill) elision.fill->note = buffer->note;
    if (elision.guard && !elision.guard->note) elision.guard->note = NEW(unit->arena, NodeList);
    if (elision.guard) PUSH(unit->arena, *(NodeList *)elision.guard->note, buffer);
    remark(unit, elision.loop->where, "elide", true,
           elision.fill ? "a vector is not filled, since this loop overwrites it"
                        : "a vector is not copied, since this loop overwrites it");
}

static Node *first_value(Copier *copier, const Node *buffer, Node *at, Node *valid) {
    const Elision *elision = buffer->note;
    Builder *b = copier->b;
    if (elision->constant)
        return valid ? choose(b, valid, elision->constant, na_const(b, buffer->element))
                     : elision->constant;
    return load_from(b, buffer->element, copy_of(copier, buffer->args[0]), at, valid);
}

static void initialise(Copier *copier, const Node *buffer) {
    Builder *b = copier->b;
    Node *loop =
             begin_loop(b, copy_of(copier, buffer->args[buffer->op == OP_OWN]), LOOP_MATERIALIZE),
         *at = index_along(b, loop, 0);
    loop->marks.checked = true;
    store_to(b, buffer->element, buffer->copy, at, first_value(copier, buffer, at, NULL));
    finish(b, loop);
}

static bool visit(Copier *copier, Node *node) {
    Builder *b = copier->b;
    const Elision *read = node->op == OP_LOAD ? node->args[0]->note : NULL;
    if (read && is_inside(node, read->loop)) {
        node->copy = first_value(copier, read->buffer, copy_of(copier, node->args[1]),
                                 copy_of(copier, node->args[2]));
        return true;
    }
    if (!node->note || node->op == OP_ALLOC) return false;
    if (node->op == OP_OWN) node->copy = alloc(b, node->element, copy_of(copier, node->args[1]));
    if (node->op != OP_IF) return true;
    const NodeList *buffers = node->note;
    Node *branch = begin_if(b, negation(b, copy_of(copier, node->args[0])));
    for (int i = 0; i < buffers->count; i++) initialise(copier, buffers->items[i]);
    finish(b, branch);
    return false;
}

void elide(Unit *unit, Function *function) {
    bool found = false;
    EACH_NODE(node, function->body) {
        bool is_copy = node->op == OP_OWN && node->args[0]->op == OP_CALL;
        if ((is_copy || node->op == OP_ALLOC) && node->element <= TQ_COMPLEX)
            find_elision(unit, node);
        found |= node->note != NULL;
    }
    if (found) rebuild(unit, function, visit, NULL);
}
