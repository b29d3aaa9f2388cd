/* Reading by `[`, `[[` and `$`. */
#include "lower/lower.h"

#include <string.h>

static const Value *fetch(Lowering *L, const Value *x, const Selector *selector, Node *i) {
    Builder *b = L->b;
    Node *position = position_at(L, selector, i), *absent = missing_at(L, selector, position);
    if (!selector->inside) absent = either(b, absent, rare(b, less(b, x->length, position)));
    return element_at(L, x, plus(b, position, -1), negation(b, absent));
}

/* One element of a list, picked by `[`, is still a list. */
static Value *single(Lowering *L, const Value *element) {
    return edit(L, element->element == TQ_OBJECT ? as_vector(L, element) : element);
}

static const Value *subset_vector(Lowering *L, const Value *x, const Value *index) {
    Builder *b = L->b;
    Selector selector = select_along(L, x, WHOLE_VECTOR, index);
    Value *picked;
    if (selector.scalar) {
        picked = single(L, fetch(L, x, &selector, NULL));
    } else {
        Node *producer = begin_producer(b, x->element, 1, &selector.count);
        picked = finish_producer(L, producer, fetch(L, x, &selector, index_along(b, producer, 0)),
                                 selector.count);
    }
    if (x->element == TQ_OBJECT && !selector.inside) picked->item = join_items(L, x->item, NULL);
    picked->attributes = x->attributes;
    if (is_attributed(x))
        picked->attributes =
            CALL(b, "tq_ref *tq_attributes_select(tq_call *, tq_ref *, tq_ref *, tq_int)", STABLE,
                 x->attributes, positions_of(L, &selector), selector.count);
    return picked;
}

static Node *attributes_of_block(Lowering *L, const Value *x, const Selector *selectors,
                                 bool drop) {
    enum { FIXED = 3 };
    if (!is_attributed(x)) return x->attributes;
    Node *args[FIXED + 2 * MOST_RANK] = {x->attributes, int_const(L->b, drop),
                                         int_const(L->b, x->rank)};
    for (int axis = 0; axis < x->rank; axis++) {
        args[FIXED + 2 * axis] = positions_of(L, &selectors[axis]);
        args[FIXED + 2 * axis + 1] = selectors[axis].count;
    }
    const Callee *callee = callee_for(
        L->unit, "tq_ref *tq_attributes_select_axes(tq_call *, tq_ref *, tq_int, tq_int, ...)",
        EFFECT_STABLE);
    return call_with(L->b, callee, FIXED + 2 * x->rank, args);
}

static void give_dims(Lowering *L, Value *block, int rank, Node *const *extents, bool drop) {
    Builder *b = L->b;
    Node *thin = bool_const(b, false);
    block->rank = rank;
    for (int axis = 0; axis < rank; axis++) {
        block->extents[axis] = extents[axis];
        if (drop) thin = either(b, thin, rare(b, equals_int(b, extents[axis], 1)));
    }
    if (rank == 2) block->is_flat = thin;
    if (rank > 2) guess_unless(L, thin, "guess", "a block of an array lost a dimension");
}

static const Value *subset_array(Lowering *L, const Value *x, const Selector *selectors,
                                 bool drop) {
    Builder *b = L->b;
    Node *counts[MOST_RANK], *varying[MOST_RANK], *at[MOST_RANK] = {0}, *length = int_const(b, 1),
                                                  *missing;
    int rank = 0;
    for (int axis = 0; axis < x->rank; axis++) {
        counts[axis] = selectors[axis].count;
        if (selectors[axis].scalar) continue;
        varying[rank++] = counts[axis];
        length = checked_length(L, binary_op(b, OP_MUL, length, counts[axis]));
    }
    Node *producer = rank ? begin_producer(b, x->element, rank, varying) : NULL;
    for (int axis = 0, next = 0; axis < x->rank; axis++)
        if (!selectors[axis].scalar) at[axis] = index_along(b, producer, next++);
    Node *from = offset_in(L, x, selectors, at, &missing);
    const Value *element = element_at(L, x, from, negation(b, missing));
    Value *block = producer ? finish_producer(L, producer, element, length)
                            : edit(L, drop ? single(L, element) : as_vector(L, element));
    if (!drop || rank > 1)
        give_dims(L, block, drop ? rank : x->rank, drop ? varying : counts, drop);
    if (x->element == TQ_OBJECT) block->item = join_items(L, x->item, NULL);
    block->attributes = attributes_of_block(L, x, selectors, drop);
    return block;
}

static const Value *lower_subset(Lowering *L, Call *call) {
    const Value *x = OPERAND(call, 0);
    if (x && x->data_frame) return subset_frame(L, call);
    for (int i = 0; i < call->count; i++)
        if (OPERAND(call, i) && OPERAND(call, i)->kind == SHAPE_ANY) return NULL;
    const Argument *last = &call->arguments[call->count - 1];
    bool drop = true, has_drop = last->name && !strcmp(last->name, "drop");
    if (!x || (has_drop && !(last->value && constant_flag(last->value, &drop)))) return NULL;
    int count = call->count - 1 - has_drop;
    if (x->kind == SHAPE_NULL) return x;
    if (x->kind != SHAPE_VECTOR && x->kind != SHAPE_RECORD) return NULL;
    if (count == 1 && OPERAND(call, 1)) {
        if (!can_select(OPERAND(call, 1))) return NULL;
        x = not_null(L, x);
        return subset_vector(L, x->kind == SHAPE_RECORD ? as_vector(L, x) : x, OPERAND(call, 1));
    }
    if (count <= 1) return x;
    if (count != x->rank || (x->rank > 2 && is_widened(L))) return NULL;
    x = not_null(L, x);
    fail_if(L, x->is_flat, "dimensions", "1[1, 1]");
    Selector selectors[MOST_RANK];
    if (!select_all_axes(L, x, call->arguments + 1, selectors)) return NULL;
    return subset_array(L, x, selectors, drop);
}

int find_field(const Value *record, const char *name, bool partially) {
    int found = -1, partial_matches = 0;
    for (int i = 0; record->field_names && *name && i < record->field_count; i++) {
        if (!strcmp(record->field_names[i], name)) return i;
        if (partially && !strncmp(record->field_names[i], name, strlen(name))) {
            found = i;
            partial_matches++;
        }
    }
    return partial_matches == 1 ? found : -1;
}

int constant_field(Lowering *L, const Value *record, const Value *index) {
    if (index->text) return find_field(record, index->text, false);
    if (!is_scalar(index) || !is_number(index) || index->element == TQ_LOGICAL) return -1;
    Node *missing, *position = truncated(L, index, &missing);
    bool known = position->op == OP_CONST && position->integer >= 1 &&
                 position->integer <= record->field_count;
    return known ? (int)position->integer - 1 : -1;
}

const Value *list_item(Lowering *L, const Value *list, Node *at) {
    return list->item ? unbox(L, load_from(L->b, TQ_OBJECT, list->data, at, NULL), list->item)
                      : L->null;
}

/* The selectors of `[[`: one position each. Gives false for what only R can do. */
bool select_exactly(Lowering *L, const Value *x, int count, const Argument *indexes,
                    Selector *selectors) {
    if (count != 1 && count != x->rank) return false;
    for (int i = 0; i < count; i++) {
        const Value *index = indexes[i].value;
        if (!index || indexes[i].name || index->kind != SHAPE_VECTOR || !can_select(index) ||
            index->element == TQ_LOGICAL || index->negated || is_widened(L))
            return false;
    }
    if (count > 1) bail_if(L, x->is_flat, "dimensions", "a matrix had lost its dim");
    for (int i = 0; i < count; i++) {
        selectors[i] =
            select_along(L, x, count > 1 ? i : WHOLE_VECTOR, only_element(L, indexes[i].value));
        if (!selectors[i].scalar) bail(L, "subscript", "a single subscript was zero or negative");
        if (!selectors[i].name)
            bail_if(L, selectors[i].missing, "subscript", "a subscript of `[[` was NA");
    }
    return !is_unreachable(L->b);
}

static const Value *lower_element(Lowering *L, Call *call) {
    Builder *b = L->b;
    const Value *x = OPERAND(call, 0), *index = OPERAND(call, 1);
    if (!x || !index) return NULL;
    if (x->kind == SHAPE_RECORD && call->count == 2) {
        int field = constant_field(L, x, index);
        if (field >= 0) return not_null(L, x)->fields[field];
        if (index->text && !x->data_frame) return L->null;
    }
    if (x->data_frame || (x->kind != SHAPE_VECTOR && x->kind != SHAPE_RECORD)) return NULL;
    x = as_vector(L, not_null(L, x));
    Selector selectors[MOST_RANK];
    if (!select_exactly(L, x, call->count - 1, call->arguments + 1, selectors)) return NULL;
    Node *none[MOST_RANK] = {0}, *missing = selectors[0].missing;
    Node *at = call->count > 2 ? offset_in(L, x, selectors, none, &missing)
                               : plus(b, selectors[0].first, -1);
    if (is_list(x) && selectors[0].name && call->count == 2) {
        Join *join = open_branch(L, missing);
        otherwise(L, join, L->null);
        return close_branch(L, join, list_item(L, x, at));
    }
    if (call->count == 2)
        fail_if(L, either(b, missing, rare(b, less(b, x->length, selectors[0].first))), "bounds",
                "1[[2]]");
    return is_list(x) ? list_item(L, x, at) : element_at(L, x, at, NULL);
}

const char *field_name(const Argument *argument) {
    return argument->value ? argument->value->text : argument->code->text;
}

static const Value *lower_dollar(Lowering *L, Call *call) {
    const char *name = field_name(&call->arguments[1]);
    const Value *x = OPERAND(call, 0) ? OPERAND(call, 0) : lower(L, call->arguments[0].code);
    if (!name) return bail(L, "arguments", "`$` was not given a name");
    if (x->kind == SHAPE_NULL) return x;
    int field = x->kind == SHAPE_RECORD ? find_field(x, name, true) : -1;
    if (field >= 0) return not_null(L, x)->fields[field];
    if (x->kind == SHAPE_RECORD) return L->null;
    Node *boxed = evaluate_generic(L, call->callee->builtin,
                                   SAY(L, ".$%s", quoted_for_r(L->arena, name)), 0, VALUES(x));
    for (int i = 0; x->likely && i < x->likely->field_count; i++)
        if (!strcmp(x->likely->field_names[i], name))
            return unbox_guess(L, boxed, x->likely->fields[i]);
    const Shape *item = is_list(x) ? join_items(L, x->item, NULL) : NULL;
    return item ? unbox(L, boxed, item) : unbox_as_learnt(L, boxed);
}

const Core core_subset[] = {
    {"[", lower_subset, 1, -1, CORE_TAKES_ANY | CORE_TAKES_TAGS | CORE_TAKES_NULL, 0},
    {"[[", lower_element, 2, -1, CORE_TAKES_TAGS | CORE_TAKES_NULL | CORE_TAKES_ANY, 0},
    {"$", lower_dollar, 2, 2, CORE_SYNTAX, 0},
    {0},
};
