/* Promotion: elements that a loop would pass through memory are carried in registers.
 *
 *   an accumulator   total[i] in a loop over j is loaded before the loop and stored after it; an
 *                    error on the way loses nothing, since the buffer dies with the call
 *   a recurrence     y[t - 1] is the value that the trip before stored in y[t] */
#include "optimise/optimise.h"

typedef struct Cell {
    const Node *store;
    const Node *previous; /* of a recurrence: the load; NULL for an accumulator */
    Node *value, *next;
    Node *exists;
    Var *var;
} Cell;
typedef LIST_OF(Cell) Cells;

/* An element is loaded ahead of the loop, so no check in the loop may be what makes that safe. */
static bool checks_only_data(const Node *loop) {
    EACH_NODE(node, loop->body) {
        bool stops = node->op == OP_TROUBLE ||
                     (node->op == OP_CHECK && node->action->kind != ACTION_WARN) ||
                     (node->op == OP_IF && (node->body->terminated || node->other->terminated));
        node->shared = node->op == OP_LOAD || node->op == OP_GET || node->op == OP_CALL;
        for (int i = 0; i < node->count; i++)
            node->shared |= is_inside(node->args[i], loop) && node->args[i]->shared;
        if (stops && !node->shared) return false;
    }
    return true;
}

static bool is_under_branches_alone(const Node *node, const Node *loop) {
    while (node->region->owner->op == OP_IF) node = node->region->owner;
    return node->region == loop->body;
}

static bool is_accumulator(Arena *arena, const Node *loop, const Node *store) {
    bool is_read = store->region == loop->body;
    if (is_inside(store->args[1], loop) || (!is_read && !has_known_length(store->args[0])))
        return false;
    EACH_NODE(node, loop->body) {
        for (int i = 0; i < node->count; i++) {
            if (node->args[i] != store->args[0]) continue;
            if (!is_access(node)) return false;
            bool is_same = node->args[1] == store->args[1];
            bool is_plain =
                node->op == OP_LOAD ? is_true(node->args[2]) : is_under_branches_alone(node, loop);
            if (is_same ? !is_plain : !never_meet(arena, store, node)) return false;
            is_read |= is_same && node->op == OP_LOAD;
        }
    }
    return is_read;
}

static bool reads_last_store(Arena *arena, const Node *loop, const Node *store, const Node *load) {
    Subscript written = subscript_of(arena, store), read = subscript_of(arena, load);
    const Node *index = index_of(loop->body, 0);
    bool moves = false;
    for (int axis = 0; axis < written.rank; axis++) {
        const Affine *form = written.axes[axis];
        if (!same_layout(&written, &read) || !varies_only_with(form, loop, index, NULL) ||
            !affine_same_terms(form, read.axes[axis]) ||
            form->constant - read.axes[axis]->constant != affine_factor(form, index))
            return false;
        moves |= affine_factor(form, index) != 0;
    }
    return moves;
}

static const Node *recurrence_of(Arena *arena, const Node *loop, const Node *store) {
    const Node *found = NULL;
    EACH_NODE(node, loop->body) {
        for (int i = 0; i < node->count; i++)
            if (node != store && node->args[i] == store->args[0] && writes(node, i)) return NULL;
        if (node->op == OP_LOAD && node->args[0] == store->args[0] &&
            (node->region == loop->body || has_known_length(node->args[0])) &&
            is_true(node->args[2]) && reads_last_store(arena, loop, store, node))
            found = node;
    }
    return found;
}

static Cell *cell_for(const Cells *cells, const Node *access) {
    for (int i = 0; i < cells->count && is_access(access); i++) {
        Cell *cell = &cells->items[i];
        bool is_same =
            cell->store->args[0] == access->args[0] && cell->store->args[1] == access->args[1];
        if (cell->previous ? access == cell->previous || access == cell->store : is_same)
            return cell;
    }
    return NULL;
}

static void leave_arm(Copier *copier, const Node *branch, const Cells *cells, const Cell *before) {
    for (int i = 0; i < cells->count; i++) {
        set(copier->b, branch->vars.items[branch->vars.count - cells->count + i],
            cells->items[i].next);
        cells->items[i].next = before[i].next;
    }
}

/* A branch that stores to a cell hands on what each holds. */
static void copy_branch(Copier *copier, Node *branch, const Cells *cells) {
    Builder *b = copier->b;
    const Cell *before = arena_copy(b->arena, cells->items, sizeof(Cell) * (size_t)cells->count);
    Node *copy = begin_if(b, copy_of(copier, branch->args[0]));
    keep_vars(copier, branch, copy);
    for (int i = 0; i < cells->count; i++)
        new_var(b, copy, before[i].var->type, before[i].var->name);
    copy_region(copier, branch->body);
    leave_arm(copier, copy, cells, before);
    begin_other(b, copy);
    copy_region(copier, branch->other);
    leave_arm(copier, copy, cells, before);
    finish(b, copy);
    for (int i = 0; i < cells->count; i++)
        cells->items[i].next = get(b, copy->vars.items[branch->vars.count + i]);
}

static bool visit_in_loop(Copier *copier, Node *node) {
    if (node->op == OP_IF && (has_op(node->body, OP_STORE) || has_op(node->other, OP_STORE))) {
        copy_branch(copier, node, copier->pass);
        return true;
    }
    Cell *cell = cell_for(copier->pass, node);
    if (!cell) return false;
    if (node->op == OP_STORE) cell->next = copy_of(copier, node->args[2]);
    node->copy = cell->previous ? cell->value : cell->next;
    return node->op == OP_LOAD || !cell->previous;
}

static Cells find_cells(Arena *arena, const Node *loop) {
    Cells cells = {0};
    if (!is_counted(loop) || loop->other || loop->marks.checked || has_op(loop->body, OP_LOOP) ||
        has_exit(loop, loop->body) || !checks_only_data(loop))
        return cells;
    /* Before speculation, a variable would keep a nest over a matrix from being reordered. */
    const Node *outer = enclosing_loop(loop);
    bool may_be_reordered =
        outer && !is_quick(loop) && outer->body->last == loop && !outer->vars.count;
    EACH_NODE(node, loop->body) {
        if (node->op != OP_STORE || node->element > TQ_COMPLEX || is_inside(node->args[0], loop) ||
            cell_for(&cells, node))
            continue;
        const Node *previous = may_be_reordered || node->region != loop->body
                                   ? NULL
                                   : recurrence_of(arena, loop, node);
        if (previous || is_accumulator(arena, loop, node))
            PUSH(arena, cells, (Cell){.store = node, .previous = previous});
    }
    return cells;
}

static void store_accumulators(Copier *copier, const Cells *cells) {
    Builder *b = copier->b;
    for (int i = 0; i < cells->count; i++) cells->items[i].value = get(b, cells->items[i].var);
    for (const Cell *cell = cells->items; cell < cells->items + cells->count; cell++) {
        if (cell->previous) continue;
        Node *branch = begin_if(b, cell->exists);
        store_to(b, cell->store->element, copy_of(copier, cell->store->args[0]),
                 copy_of(copier, cell->store->args[1]), cell->value);
        finish(b, branch);
    }
}

static bool visit(Copier *copier, Node *loop) {
    Builder *b = copier->b;
    if (!loop->note) return false;
    Cells cells = *(Cells *)loop->note;
    remark(copier->unit, loop->where, "promote", true,
           "an element that a loop keeps using is held in a register");
    Node *runs = less(b, int_const(b, 0), copy_of(copier, loop->args[0]));
    for (int i = 0; i < cells.count; i++) {
        Cell *cell = &cells.items[i];
        const Node *first = cell->previous ? cell->previous : cell->store;
        Node *buffer = copy_of(copier, first->args[0]), *at = first_offset(copier, loop, first);
        cell->exists =
            first->region == loop->body ? runs : both(b, runs, is_in_buffer(b, buffer, at));
        cell->value = load_from(b, first->element, buffer, at, cell->exists);
    }
    Node *copy = begin_copy_of_loop(copier, loop, NULL);
    for (int i = 0; i < cells.count; i++) {
        Cell *cell = &cells.items[i];
        cell->var = carry(b, copy, cell->value, cell->store->args[0]->name);
        cell->var->range = range_of(
            &(Node){.op = OP_LOAD, .type = cell->value->type, .element = cell->store->element});
        cell->next = cell->value = get(b, cell->var);
    }
    copier->visit = visit_in_loop;
    copier->pass = &cells;
    copy_region(copier, loop->body);
    copier->visit = visit;
    for (int i = 0; i < cells.count; i++) set(b, cells.items[i].var, cells.items[i].next);
    finish(b, copy);
    store_accumulators(copier, &cells);
    return true;
}

void promote(Unit *unit, Function *function) {
    bool found = false;
    EACH_NODE(node, function->body) {
        Cells cells = find_cells(unit->arena, node);
        if (cells.count) node->note = arena_copy(unit->arena, &cells, sizeof cells);
        found |= cells.count > 0;
    }
    if (!found) return;
    rebuild(unit, function, visit, NULL);
    simplify(unit, function);
}
