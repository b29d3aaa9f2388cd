/* Writing by `[<-`, `[[<-` and `$<-`. Each gives a new Value; whether its buffer is the old one is
 * settled later, from who else still needs that. */
#include "lower/lower.h"

#include <string.h>

static const char NOTHING_TO_STORE[] = "`[<-`(1, 1, double())";

static Value *empty_like(Lowering *L, const Value *model) {
    Node *zero = int_const(L->b, 0);
    return typed_like(vector(L, model->element, alloc(L->b, model->element, zero), zero), model);
}

static bool can_store(const Value *x, const Value *value) {
    if (x->kind != SHAPE_VECTOR || value->kind != SHAPE_VECTOR) return false;
    if (x->element == value->element || (is_number(x) && is_number(value))) return true;
    return (x->element == TQ_COMPLEX && is_number(value)) ||
           (x->element == TQ_STRING && is_plain_na(value));
}

/* `x`, ready to be written, in a type wide enough for `value`. */
static Value *writable(Lowering *L, const Value *x, const Value *value) {
    Builder *b = L->b;
    tq_type element = x->element > value->element ? x->element : value->element;
    x = as_vector(L, x->rank ? x : not_null(L, x));
    Value *target = edit(L, x->element == element ? x : widen(L, x, element));
    target->type =
        element > TQ_DOUBLE ? int_const(b, element) : binary_op(b, OP_MAX, x->type, value->type);
    if (element == TQ_OBJECT)
        target->item = join_items(L, join_items(L, x->item, NULL), value->item);
    target->data = own(b, element, target->data, target->length);
    target->is_null = bool_const(b, false);
    target->sequence = NULL;
    target->negated = NULL;
    return target;
}

static void reach_to(Lowering *L, Value *target, Node *position) {
    Builder *b = L->b;
    Node *beyond = rare(b, less(b, target->length, position)), *old = target->length;
    if (target->rank > 1) {
        bail_if(L, beyond, "subscript", "an array was extended by a single subscript");
        return;
    }
    Node *longer = choose(b, beyond, position, old);
    target->data = grow(b, target->element, target->data, old, longer);
    target->length = unary_op(b, OP_VALID, longer);
    if (is_attributed(target))
        target->attributes =
            CALL(b, "tq_ref *tq_attributes_grow(tq_call *, tq_ref *, tq_int, tq_int)", STABLE,
                 target->attributes, old, target->length);
}

static void put(Lowering *L, const Value *target, Node *at, Node *skip, const Value *value,
                Node *from) {
    Builder *b = L->b;
    Node *data = widen(L, element_at(L, value, from, NULL), target->element)->data;
    Node *branch = is_false(skip) ? NULL : begin_if(b, negation(b, skip));
    store_to(b, target->element, target->data, at, data);
    if (branch) finish(b, branch);
}

/* The offset of what is stored `at`-th, of `count`. */
static Node *source_of(Lowering *L, const Value *value, Node *at, Node *count) {
    return value->rank ? recycled(L, at, value->length, count) : NULL;
}

static Node *is_uneven(Builder *b, const Value *value, Node *count) {
    if (!value->rank) return bool_const(b, false);
    return both(b, rare(b, differs(b, count, value->length)),
                negation(b, equals_int(b, binary_op(b, OP_MOD, count, value->length), 0)));
}

static void check_replacement(Lowering *L, const Value *value, Node *count, Node *any_missing) {
    Builder *b = L->b;
    fail_if(L, both(b, any_missing, less(b, int_const(b, 1), value->length)), "replacement",
            "`[<-`(1:2, c(1, NA), 1:2)");
    fail_if(L, both(b, rare(b, equals_int(b, value->length, 0)), less(b, int_const(b, 0), count)),
            "replacement", NOTHING_TO_STORE);
}

static const Value *assign_one(Lowering *L, const Value *x, const Selector *selector,
                               const Value *value) {
    Builder *b = L->b;
    Node *position = selector->first;
    if (selector->name)
        position = choose(b, selector->missing, plus(b, x->length, 1), position);
    else
        bail_if(L, selector->missing, "subscript", "a single subscript was NA in an assignment");
    Value *target = writable(L, x, value);
    Node *attributes = target->attributes;
    reach_to(L, target, position);
    if (selector->name)
        target->attributes = CALL(
            b, "tq_ref *tq_attributes_name_last(tq_call *, tq_ref *, tq_int, tq_int, tq_string)",
            STABLE, attributes, x->length, target->length, selector->name);
    put(L, target, plus(b, position, -1), bool_const(b, false), value, int_const(b, 0));
    return target;
}

static const Value *assign_vector(Lowering *L, const Value *x, const Value *index,
                                  const Value *value) {
    Builder *b = L->b;
    Selector selector = select_along(L, x, WHOLE_VECTOR, index);
    Node *any_missing, *highest = highest_position(L, &selector, &any_missing);
    /* Listed positions stop at the largest integer; growing to a scalar one bails out by itself. */
    if (selector.positions || value->rank)
        bail_if(L,
                both(b, rare(b, less(b, x->length, highest)),
                     less(b, int_const(b, INT32_MAX - 1), highest)),
                "subscript", "a subscript was beyond the integers");
    bool by_name = index && index->element == TQ_STRING; /* then "missing" means a new name */
    if (x->rank > 1 && by_name) bail(L, "subscript", "an array was assigned to by a single name");
    check_replacement(L, value, selector.count, by_name ? bool_const(b, false) : any_missing);
    warn_if(L, is_uneven(b, value, selector.count), "recycling", "`[<-`(1, 1, 1:2)");
    if (selector.scalar) return assign_one(L, x, &selector, value);
    if (by_name) guess_unless(L, any_missing, "guess", "several new names were assigned at once");
    Value *target = writable(L, x, value);
    if (!selector.inside) reach_to(L, target, highest);
    Node *loop = begin_loop(b, selector.count, LOOP_MATERIALIZE), *i = index_along(b, loop, 0);
    Node *position = position_at(L, &selector, i);
    put(L, target, plus(b, position, -1), missing_at(L, &selector, position), value,
        source_of(L, value, i, selector.count));
    finish(b, loop);
    return target;
}

static const Value *assign_array(Lowering *L, const Value *x, const Selector *selectors,
                                 const Value *value) {
    Builder *b = L->b;
    Node *count = int_const(b, 1), *any_missing = bool_const(b, false), *missing;
    for (int axis = 0; axis < x->rank; axis++) {
        count = checked_length(L, binary_op(b, OP_MUL, count, selectors[axis].count));
        if (value->rank) highest_position(L, &selectors[axis], &missing);
        if (value->rank) any_missing = either(b, any_missing, missing);
    }
    /* R makes the same two checks in one order for a matrix, and in the other for an array. */
    if (x->rank == 2) check_replacement(L, value, count, any_missing);
    fail_if(L, is_uneven(b, value, count), "replacement", "`[<-`(matrix(0), 1, 1, 1:2)");
    if (x->rank > 2) check_replacement(L, value, count, any_missing);
    Value *target = writable(L, x, value);
    Node *loops[MOST_RANK] = {0}, *at[MOST_RANK] = {0}, *from = NULL;
    for (int axis = x->rank - 1; axis >= 0; axis--) {
        if (selectors[axis].scalar) continue;
        loops[axis] = begin_loop(b, selectors[axis].count, LOOP_MATERIALIZE);
        at[axis] = index_along(b, loops[axis], 0);
        from = from ? offset(b, at[axis], from, selectors[axis].count) : at[axis];
    }
    Node *to = offset_in(L, x, selectors, at, &missing);
    put(L, target, to, missing, value, from ? source_of(L, value, from, count) : int_const(b, 0));
    for (int axis = 0; axis < x->rank; axis++)
        if (loops[axis]) finish(b, loops[axis]);
    return target;
}

/* R changes the type as it must; the result is expected to be a vector of the wider one. */
static const Value *assign_in_r(Lowering *L, Call *call, const Value *x, const Value *value) {
    bool atomic = x->kind == SHAPE_VECTOR && value->kind == SHAPE_VECTOR && x->rank <= 2;
    if (!atomic) return NULL;
    tq_type element = x->element > value->element ? x->element : value->element;
    return delegate(L, call, SAY(L, "%c%d", "rnnncso"[element], x -> rank > 1 ? 2 : 1));
}

static const Value *lower_subassign(Lowering *L, Call *call) {
    const Value *x = OPERAND(call, 0), *value = OPERAND(call, call->count - 1);
    const Value *index = call->count == 3 ? OPERAND(call, 1) : NULL;
    if (!x || !value || call->count < 3) return NULL;
    if (value->kind == SHAPE_RECORD) value = as_vector(L, value);
    if (x->kind == SHAPE_RECORD) x = as_vector(L, x);
    if (x->kind == SHAPE_NULL && value->kind == SHAPE_VECTOR) x = empty_like(L, value);
    bool by_names =
        index && index->kind == SHAPE_VECTOR && index->element == TQ_STRING && index->rank;
    if (!can_store(x, value) || (by_names && is_widened(L))) return assign_in_r(L, call, x, value);
    value = not_null(L, value);
    /* R may then return without a look at the subscripts. */
    bail_if(
        L,
        both(L->b, rare(L->b, equals_int(L->b, value->length, 0)), equals_int(L->b, x->length, 0)),
        "replacement", "nothing was stored in nothing");
    if (call->count == 3) return can_select(index) ? assign_vector(L, x, index, value) : NULL;
    if (call->count - 2 != x->rank) return NULL;
    x = not_null(L, x);
    fail_if(L, x->is_flat, "dimensions", "`[<-`(1, 1, 1, 1)");
    Selector selectors[MOST_RANK];
    return select_all_axes(L, x, call->arguments + 1, selectors)
               ? assign_array(L, x, selectors, value)
               : NULL;
}

static bool fits_as_column(Lowering *L, const Value *frame, const Value *column) {
    const Value *first = frame->field_count ? frame->fields[0] : L->null;
    if (!is_number(column) && !(column->kind == SHAPE_VECTOR && column->element == TQ_STRING))
        return false;
    if (column->rank != 1 || is_attributed(column) || first->kind != SHAPE_VECTOR ||
        first->rank != 1 || is_widened(L))
        return false;
    guess_unless(L, differs(L->b, column->length, first->length), "guess",
                 "a new column had another length");
    return true;
}

/* `field` is -1 to add one called `name`. */
static const Value *assign_field(Lowering *L, const Value *x, int field, const char *name,
                                 const Value *value) {
    if (x->data_frame && !fits_as_column(L, x, value)) return NULL;
    bool removes = value->kind == SHAPE_NULL;
    if (removes && field < 0) return x;
    if (value->kind == SHAPE_ANY) {
        if (is_widened(L)) return NULL;
        guess_unless(L, equal(L->b, value->data, null_ref(L->b)), "guess",
                     "NULL was stored in a list");
    }
    if (x->kind == SHAPE_RECORD) x = not_null(L, x);
    Names names = {0};
    LIST_OF(const Value *) fields = {0};
    for (int i = 0; i < x->field_count + (field < 0); i++) {
        bool is_new = i == x->field_count;
        if (i == field && removes) continue;
        PUSH(L->arena, names, is_new ? name : x->field_names ? x->field_names[i] : "");
        PUSH(L->arena, fields, is_new || i == field ? not_null(L, value) : x->fields[i]);
    }
    bool named = x->field_names || field < 0;
    Value *changed = record(
        L, fields.count,
        named ? arena_copy(L->arena, names.items, sizeof(char *) * (size_t)names.count) : NULL,
        fields.items);
    changed->data_frame = x->data_frame;
    changed->attributes = x->attributes;
    return changed;
}

static const Value *assign_element(Lowering *L, const Value *x, int count, const Argument *indexes,
                                   const Value *value) {
    Builder *b = L->b;
    const Value *index = indexes[0].value;
    if (x->kind == SHAPE_NULL && value->kind == SHAPE_NULL) return NULL;
    if (x->kind == SHAPE_NULL) x = record(L, 0, NULL, NULL);
    if (x->kind == SHAPE_RECORD && count == 1 && index) {
        int field = constant_field(L, x, index);
        if (field >= 0 || (index->text && *index->text))
            return assign_field(L, x, field, index->text, value);
    }
    bool removes = value->kind == SHAPE_NULL && count == 1 && index && is_scalar(index);
    if (removes && is_list(x) && x->rank == 1 && !x->data_frame) {
        x = as_vector(L, x);
        return unbox(L, evaluate(L, "`[[<-`(., ., value = NULL)", 0, VALUES(x, index)),
                     shape_of(L, x));
    }
    if (x->data_frame || value->kind == SHAPE_NULL ||
        (x->kind != SHAPE_VECTOR && x->kind != SHAPE_RECORD))
        return NULL;
    if (!is_list(x) && !can_store(x, value)) return NULL;
    x = as_vector(L, is_list(x) ? x : not_null(L, x));
    Selector selectors[MOST_RANK];
    if (!select_exactly(L, x, count, indexes, selectors)) return NULL;
    /* Here alone R matches names by how they print, so that NA and "NA" are one. */
    bool is_other_name = index && index->text && strcmp(index->text, "NA") != 0;
    if (count == 1 && selectors[0].name && !is_other_name)
        bail_if(L,
                either(b, equal(b, selectors[0].name, na_const(b, TQ_STRING)),
                       equal(b, selectors[0].name, string_value(L, "NA")->data)),
                "subscript", "`[[<-` was given NA as a name");
    if (is_list(x)) {
        Value *item = scalar(L, TQ_OBJECT, box(L, not_null(L, value)));
        item->item = shape_of(L, not_null(L, value));
        if (value->kind == SHAPE_ANY)
            guess_unless(L, equal(b, item->data, null_ref(b)), "guess",
                         "NULL was stored in a list");
        value = item;
    } else {
        value = only_element(L, value);
    }
    return count > 1 ? assign_array(L, x, selectors, value) : assign_one(L, x, selectors, value);
}

static const Value *lower_element_assign(Lowering *L, Call *call) {
    const Value *x = OPERAND(call, 0), *value = OPERAND(call, call->count - 1);
    return x && value ? assign_element(L, x, call->count - 2, call->arguments + 1, value) : NULL;
}

static const Value *lower_dollar_assign(Lowering *L, Call *call) {
    const char *name = field_name(&call->arguments[1]);
    if (!name) return bail(L, "arguments", "`$<-` was not given a name");
    OPERAND(call, 1) = string_value(L, name);
    evaluate_arguments(L, call);
    const Value *x = OPERAND(call, 0), *value = OPERAND(call, 2);
    const Value *changed = is_list(x) || x->kind == SHAPE_NULL
                               ? assign_element(L, x, 1, &call->arguments[1], value)
                               : NULL;
    if (changed || is_unreachable(L->b)) return changed ? changed : L->null;
    if (x->kind == SHAPE_ANY) note_change_of(L, x);
    return any_value(L, evaluate_generic(L, call->callee->builtin,
                                         SAY(L, "`$<-`(., %s, .)", quoted_for_r(L->arena, name)), 0,
                                         VALUES(x, value)));
}

const Core core_subassign[] = {
    {"[<-", lower_subassign, 2, -1, CORE_TAKES_TAGS | CORE_TAKES_NULL, 0},
    {"[[<-", lower_element_assign, 3, -1, CORE_TAKES_TAGS | CORE_TAKES_NULL | CORE_TAKES_ANY, 0},
    {"$<-", lower_dollar_assign, 3, 3, CORE_SYNTAX | CORE_TAKES_TAGS, 0},
    {0},
};
