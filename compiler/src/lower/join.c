/* Where paths meet. Each path leaves an Edge; once all are known, their shapes are joined, and the
 * conversions and SETs that this takes are added to the end of each. */
#include "analyse/analyse.h"
#include "lower/lower.h"

/* A part of a merged value that waits for its GET. */
typedef struct Pending {
    Node **node;
    Var *var;
} Pending;

typedef struct Merger {
    Lowering *L;
    Node *construct;
    LIST_OF(Edge) edges;
    LIST_OF(Pending) pending;
} Merger;

Join *open_join(Lowering *L, Node *construct) {
    Join *join = NEW(L->arena, Join);
    join->construct = construct;
    join->entry = snapshot(L);
    return join;
}

void arrive(Lowering *L, Join *join, const Value *value) {
    if (is_unreachable(L->b)) return;
    PUSH(L->arena, join->edges, (Edge){L->b->region, snapshot(L), value, false});
}

void jump_to(Lowering *L, Join *join, const Value *value) {
    if (is_unreachable(L->b)) return;
    if (!join || !join->construct->body->open)
        reject(L, "control", "there is no loop or function here to leave",
               "Move it into the loop or function that it is meant for.");
    if (L->speculating && !is_inside(join->construct, L->speculating->trial)) note_effect(L);
    arrive(L, join, value);
    join->edges.items[join->edges.count - 1].exits = true;
    L->b->region->terminated = true;
}

static void merge_parts(Merger *merger, const Parts *parts, const char *name) {
    Builder *b = merger->L->b;
    for (int i = 0; i < parts[0].count; i++) {
        Node *first = *parts[0].items[i].node;
        bool same = !is_inside(first, merger->construct);
        for (int k = 1; k < merger->edges.count; k++) same &= *parts[k].items[i].node == first;
        if (same) continue;
        Var *var = describe_var(new_var(b, merger->construct, first->type, i ? NULL : name),
                                &parts[0].items[i]);
        for (int k = 0; k < merger->edges.count; k++) {
            b->region = merger->edges.items[k].region;
            set(b, var, *parts[k].items[i].node);
        }
        PUSH(b->arena, merger->pending, (Pending){parts[0].items[i].node, var});
    }
}

static void merge_flags(Merger *merger, Node **merged, Node **flags) {
    Arena *arena = merger->L->arena;
    Parts *parts = NEW_ARRAY(arena, Parts, merger->edges.count);
    *merged = flags[0];
    for (int k = 0; k < merger->edges.count; k++)
        PUSH(arena, parts[k], (Part){k ? &flags[k] : merged, range_of_type(TYPE_BOOL), false});
    merge_parts(merger, parts, NULL);
}

/* Values may be NULL for absent. Gives NULL when they have no common shape. */
static Value *merge_values(Merger *merger, const Value **values, const char *name) {
    Lowering *L = merger->L;
    const Shape *shape = NULL;
    const char *text = values[0] ? values[0]->text : NULL;
    for (int k = 0; k < merger->edges.count; k++) {
        if (!values[k]) continue;
        if (values[k]->text != text) text = NULL;
        shape = shape ? join_shapes(L, shape, shape_of(L, values[k])) : shape_of(L, values[k]);
        if (!shape) return NULL;
    }
    Parts *parts = NEW_ARRAY(L->arena, Parts, merger->edges.count);
    Value *merged = NULL;
    for (int k = merger->edges.count - 1; k >= 0 && shape; k--) {
        L->b->region = merger->edges.items[k].region;
        merged = conform(L, values[k], shape, &parts[k]);
        merged->text = text;
    }
    merge_parts(merger, parts, name);
    return merged;
}

static const Slot *merge_slots(Merger *merger, int variable) {
    Lowering *L = merger->L;
    const Value **values = NEW_ARRAY(L->arena, const Value *, merger->edges.count);
    Node **present = NEW_ARRAY(L->arena, Node *, merger->edges.count);
    Slot *merged =
        arena_copy(L->arena, slot_in(merger->edges.items[0].state, variable), sizeof(Slot));
    bool any = false;
    for (int k = 0; k < merger->edges.count; k++) {
        const Slot *slot = slot_in(merger->edges.items[k].state, variable);
        values[k] = slot->value;
        present[k] = slot->present;
        any |= slot->value != NULL;
        if (slot->promise) merged->promise = slot->promise;
        if (slot->supplied != merged->supplied) merged->supplied = SUPPLIED_ON_SOME_PATHS;
        merged->ambiguous |= slot->ambiguous;
        merged->written |= slot->written;
        merged->replaced |= slot->replaced;
    }
    merged->value = merge_values(merger, values, variable_name(L, variable));
    merged->ambiguous |= any && !merged->value;
    merge_flags(merger, &merged->present, present);
    return merged;
}

static const Value *merge_results(Merger *merger) {
    Lowering *L = merger->L;
    const Value **values = NEW_ARRAY(L->arena, const Value *, merger->edges.count);
    Node **invisible = NEW_ARRAY(L->arena, Node *, merger->edges.count);
    bool hides = false;
    for (int k = 0; k < merger->edges.count; k++) {
        values[k] = merger->edges.items[k].value;
        hides |= values[k]->invisible != NULL;
        invisible[k] = values[k]->invisible ? values[k]->invisible : bool_const(L->b, false);
    }
    Value *merged = merge_values(merger, values, NULL);
    if (!merged) return function_value(L, (Callable){0});
    if (hides) merge_flags(merger, &merged->invisible, invisible);
    return merged;
}

static int next_changed(const Merger *merger, State entry, int from) {
    int first = INT32_MAX;
    for (int k = 0; k < merger->edges.count && first > from; k++) {
        int changed = next_difference(merger->edges.items[k].state, entry, from);
        if (changed < first) first = changed;
    }
    return first;
}

/* Frames that outlived their calls are kept as far as all paths agree on them. */
static void merge_states(Merger *merger, State entry) {
    Lowering *L = merger->L;
    State merged = merger->edges.items[0].state;
    for (int k = 1; k < merger->edges.count; k++) {
        State other = merger->edges.items[k].state;
        int common = entry.count;
        while (common < merged.count && common < other.count &&
               slot_in(merged, common)->frame == slot_in(other, common)->frame)
            common++;
        merged.count = common;
    }
    restore(L, merged);
    for (int variable = next_changed(merger, entry, 0); variable < merged.count;
         variable = next_changed(merger, entry, variable + 1))
        if (!slot_in(merged, variable)->frame)
            L->state.items[variable] = merge_slots(merger, variable);
}

static const Value *merge(Merger *merger, State entry) {
    Builder *b = merger->L->b;
    Region *here = b->region;
    b->resumed++;
    b->blind++;
    merge_states(merger, entry);
    const Value *result = merge_results(merger);
    for (int k = 0; k < merger->edges.count; k++) {
        b->region = merger->edges.items[k].region;
        if (merger->edges.items[k].exits) exit_from(b, merger->construct);
    }
    b->resumed--;
    b->blind--;
    b->region = here;
    finish(b, merger->construct);
    for (int i = 0; i < merger->pending.count; i++)
        *merger->pending.items[i].node = get(b, merger->pending.items[i].var);
    return result;
}

const Value *close_join(Lowering *L, Join *join) {
    Merger merger = {.L = L, .construct = join->construct};
    for (int k = 0; k < join->edges.count; k++) {
        Edge edge = join->edges.items[k];
        while (edge.region->merged_into) edge.region = edge.region->merged_into;
        if (was_dropped(edge.region)) continue;
        edge.region->terminated = false;
        PUSH(L->arena, merger.edges, edge);
    }
    if (!merger.edges.count) {
        finish(L->b, join->construct);
        restore(L, join->entry);
        return L->null;
    }
    const Edge *first = &merger.edges.items[0];
    if (join->construct->op != OP_BLOCK || merger.edges.count > 1 ||
        first->region != join->construct->body)
        return merge(&merger, join->entry);
    dissolve(L->b, join->construct);
    restore(L, first->state);
    return first->value;
}

Join *open_branch(Lowering *L, Node *condition) {
    Join *join = open_join(L, begin_if(L->b, condition));
    if (is_false(condition)) L->b->region->terminated = true;
    return join;
}

void otherwise(Lowering *L, Join *join, const Value *value) {
    arrive(L, join, value);
    begin_other(L->b, join->construct);
    if (is_true(join->construct->args[0])) L->b->region->terminated = true;
    restore(L, join->entry);
}

const Value *close_branch(Lowering *L, Join *join, const Value *value) {
    arrive(L, join, value);
    return close_join(L, join);
}
