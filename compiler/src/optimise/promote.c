/* Promotion: an element that a loop updates on every trip, such as total[i] in a loop over j, is
 * carried in a register and stored once, after the loop. An error on the way loses nothing, since
 * the buffer dies with the call. */
#include "optimise/optimise.h"

typedef struct Cell {
    const Node *store;
    Node *value;
    Var *var;
} Cell;
typedef LIST_OF(Cell) Cells;

static bool never_meet(Arena *arena, const Node *x, const Node *y) {
    Subscript first = subscript_of(arena, x), second = subscript_of(arena, y);
    for (int axis = 0; axis < first.rank && same_layout(&first, &second); axis++)
        if (affine_same_terms(first.axes[axis], second.axes[axis]) &&
            first.axes[axis]->constant != second.axes[axis]->constant)
            return true;
    return false;
}

static bool can_promote(Arena *arena, const Node *loop, const Node *store) {
    if (store->region != loop->body || store->element > TQ_COMPLEX ||
        is_inside(store->args[0], loop) || is_inside(store->args[1], loop))
        return false;
    bool is_reached = true; /* its first load may not move ahead of a check */
    EACH_NODE(node, loop->body) {
        if (node->op == OP_CHECK && node->action->kind != ACTION_WARN &&
            !is_inside(node->args[0], loop))
            return false;
        is_reached &=
            node->op != OP_IF || !node->body->terminated || is_inside(node->args[0], loop);
        for (int i = 0; i < node->count; i++) {
            if (node->args[i] != store->args[0]) continue;
            if (node->op != OP_LOAD && node->op != OP_STORE) return false;
            bool is_same = node->args[1] == store->args[1];
            if (is_same ? node->op == OP_LOAD ? !is_true(node->args[2]) : node->region != loop->body
                        : !never_meet(arena, store, node))
                return false;
        }
    }
    return is_reached;
}

static Cell *cell_for(const Cells *cells, const Node *access) {
    for (int i = 0; i < cells->count && (access->op == OP_LOAD || access->op == OP_STORE); i++) {
        const Node *store = cells->items[i].store;
        if (store->args[0] == access->args[0] && store->args[1] == access->args[1])
            return &cells->items[i];
    }
    return NULL;
}

static bool visit_in_loop(Copier *copier, Node *node) {
    Cell *cell = cell_for(copier->pass, node);
    if (cell && node->op == OP_STORE) cell->value = copy_of(copier, node->args[2]);
    if (cell) node->copy = cell->value;
    return cell;
}

static bool visit(Copier *copier, Node *loop) {
    Builder *b = copier->b;
    if (!is_counted(loop) || loop->marks.checked || has_op(loop->body, OP_LOOP) ||
        has_exit(loop, loop->body))
        return false;
    Cells cells = {0};
    EACH_CHILD(node, loop->body) {
        if (node->op == OP_STORE && !cell_for(&cells, node) && can_promote(b->arena, loop, node))
            PUSH(b->arena, cells, (Cell){.store = node});
    }
    if (!cells.count) return false;
    remark(copier->unit, loop->where, "promote", true,
           "an element that a loop keeps updating is held in a register");
    Node *runs = less(b, int_const(b, 0), copy_of(copier, loop->args[0]));
    for (int i = 0; i < cells.count; i++) {
        const Node *store = cells.items[i].store;
        cells.items[i].value = load_from(b, store->element, copy_of(copier, store->args[0]),
                                         copy_of(copier, store->args[1]), runs);
    }
    Node *copy = begin_copy_of_loop(copier, loop, NULL);
    for (int i = 0; i < cells.count; i++) {
        Cell *cell = &cells.items[i];
        cell->var = carry(b, copy, cell->value, cell->store->args[0]->name);
        cell->value = get(b, cell->var);
    }
    copier->visit = visit_in_loop;
    copier->pass = &cells;
    copy_region(copier, loop->body);
    copier->visit = visit;
    for (int i = 0; i < cells.count; i++) set(b, cells.items[i].var, cells.items[i].value);
    finish(b, copy);
    for (int i = 0; i < cells.count; i++) cells.items[i].value = get(b, cells.items[i].var);
    Node *branch = begin_if(b, runs);
    for (int i = 0; i < cells.count; i++) {
        const Node *store = cells.items[i].store;
        store_to(b, store->element, copy_of(copier, store->args[0]),
                 copy_of(copier, store->args[1]), cells.items[i].value);
    }
    finish(b, branch);
    return true;
}

void promote(Unit *unit, Function *function) {
    rebuild(unit, function, visit, NULL);
}
