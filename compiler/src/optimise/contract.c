/* Contraction: in a quick body, a loop that fills a scratch vector joins the loop that reads it.
 *
 *     for (j in 1:k) d[j] <- ...; which.min(d)    one loop, and no d
 *
 * That leaves the enclosing loop's iterations independent. The general body still fills the vector
 * before it reads it, and nothing else may read it at all. */
#include "optimise/optimise.h"

/* The note on both loops. */
typedef struct Pair {
    Node *writer, *reader;
    const Node *store;
} Pair;

static bool is_own_index(const Node *at, const Node *loop) {
    return at->op == OP_INDEX && at->target == loop;
}

static const Node *only_store(const Node *loop) {
    const Node *store = loop->body->last;
    EACH_NODE(node, loop->body) {
        if (node->op == OP_STORE && node != store) return NULL;
    }
    bool fills = store && store->op == OP_STORE && is_own_index(store->args[1], loop) &&
                 !is_read_in(loop->body, store->args[0]);
    return fills && !loop->vars.count && !has_exit(loop, loop->body) ? store : NULL;
}

static bool is_alternative(const Node *node, const Node *outer) {
    for (const Node *around = node; around; around = around->region->owner) {
        if (around->region == outer->other) return true;
        const Node *guard = outer->region->owner;
        if (around->marks.checked && guard && guard->op == OP_IF && outer->region == guard->body &&
            around->region == guard->other)
            return true;
    }
    return false;
}

static bool is_scratch(const Function *function, const Node *outer, const Pair *pair) {
    const Node *buffer = pair->store->args[0];
    EACH_NODE(node, function->body) {
        for (int i = 0; i < node->count; i++) {
            if (node->args[i] != buffer || node == pair->store) continue;
            if (is_inside(node, pair->reader)) {
                if (node->op != OP_LOAD || !is_own_index(node->args[1], pair->reader) ||
                    !is_true(node->args[2]))
                    return false;
            } else if (is_alternative(node, outer)
                           ? node->op != OP_LOAD && node->op != OP_STORE
                           : node->op != OP_STORE || is_inside(node, outer)) {
                return false;
            }
        }
    }
    /* A branch that only the general body has could read it before it is filled. */
    for (const Node *node = outer->other->first; node; node = node->next) {
        if (node->op == OP_LOOP && is_written_in(node->body, buffer))
            return !is_read_in(node->other ? node->other : node->body, buffer);
        if (node->body &&
            (is_read_in(node->body, buffer) || (node->other && is_read_in(node->other, buffer))))
            return false;
    }
    return false;
}

static bool find_pairs(Unit *unit, const Function *function, Node *outer) {
    EACH_CHILD(writer, outer->body) {
        Pair pair = {writer, writer->next, is_counted(writer) ? only_store(writer) : NULL};
        while (pair.reader && effect_of(pair.reader) == EFFECT_PURE)
            pair.reader = pair.reader->next;
        if (!pair.store || !pair.reader || pair.reader->op != OP_LOOP ||
            pair.reader->args[0] != writer->args[0] || writer->note ||
            has_op(pair.reader->body, OP_STORE) || has_exit(pair.reader, pair.reader->body) ||
            !is_scratch(function, outer, &pair))
            continue;
        writer->note = pair.reader->note = arena_copy(unit->arena, &pair, sizeof pair);
        outer->marks.reshaped = true;
        remark(unit, writer->where, "contract", true,
               "a loop that fills a scratch vector joins the one that reads it");
        return true;
    }
    return false;
}

static bool visit(Copier *copier, Node *node) {
    Pair *pair = copier->pass;
    if (pair && node->op == OP_LOAD && node->args[0] == pair->store->args[0])
        node->copy = copy_of(copier, pair->store->args[2]);
    if (pair && (node->op == OP_LOAD || node->op == OP_STORE) &&
        node->args[0] == pair->store->args[0])
        return true;
    if (!node->note) return false;
    pair = copier->pass = node->note;
    if (node == pair->reader) {
        Node *copy = begin_copy_of_loop(copier, node, NULL);
        copy_iteration(copier, pair->writer, index_along(copier->b, copy, 0));
        copy_region(copier, node->body);
        finish(copier->b, copy);
    }
    copier->pass = NULL;
    return true;
}

void contract(Unit *unit, Function *function) {
    bool found = false;
    EACH_NODE(node, function->body) {
        if (node->op == OP_LOOP && node->other) found |= find_pairs(unit, function, node);
    }
    if (found) rebuild(unit, function, visit, NULL);
}
