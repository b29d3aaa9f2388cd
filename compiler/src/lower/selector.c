/* Subscripts. Every form becomes a Selector, which serves reading and writing at any rank. */
#include "lower/lower.h"

static const char OUT_OF_BOUNDS[] = "matrix(0)[2, 1]";

/* Two uses of one mask share their positions, so that the lengths are seen to be equal. */
typedef struct MaskMemo {
    Node *extent, *positions, *count;
} MaskMemo;

bool can_select(const Value *index) {
    return !index || index->kind == SHAPE_NULL || is_number(index) ||
           (index->kind == SHAPE_VECTOR && index->element == TQ_STRING);
}

static Selector run_of(Builder *b, Node *first, Node *step, Node *count) {
    return (Selector){
        .count = count, .first = first, .step = step, .missing = bool_const(b, false)};
}

static Selector listed(Lowering *L, const Value *positions) {
    if (is_unreachable(L->b)) positions = vector(L, TQ_INTEGER, null_ref(L->b), int_const(L->b, 0));
    positions = as_vector(L, positions);
    return (Selector){.count = positions->length,
                      .positions = positions->data,
                      .missing = bool_const(L->b, false)};
}

static Selector select_one(Lowering *L, const Value *index) {
    Builder *b = L->b;
    Node *missing, *position = truncated(L, index, &missing);
    guess_unless(L, both(b, rare(b, less(b, position, int_const(b, 1))), negation(b, missing)),
                 "subscript", "a single subscript was zero or negative");
    Selector one = run_of(b, position, int_const(b, 0), int_const(b, 1));
    one.missing = missing;
    one.reach = position;
    one.scalar = true;
    return one;
}

static Selector select_all_but(Lowering *L, const Value *excluded, Node *extent) {
    Builder *b = L->b;
    Node *one = int_const(b, 1), *missing, *position = truncated(L, excluded, &missing);
    Node *odd = either(b, missing, rare(b, less(b, position, one)));
    if (excluded->element > TQ_INTEGER) odd = either(b, odd, beyond_integers(b, position));
    guess_unless(L, odd, "subscript", "what was to be left out was not a positive position");
    Node *count = choose(b, rare(b, less(b, extent, position)), extent, plus(b, extent, -1));
    Selector rest = run_of(b, is_int(position, 1) ? int_const(b, 2) : one, one, count);
    if (!is_int(position, 1) && !is_true(equal(b, position, extent))) rest.skip = position;
    rest.inside = true;
    return rest;
}

/* A zero can stand only at one end, as in 0:n or the 1:0 of an empty input. */
static Selector select_run(Lowering *L, const Value *index) {
    Builder *b = L->b;
    const Sequence *run = index->sequence;
    Node *zero = int_const(b, 0), *some = less(b, zero, index->length);
    Node *last = binary_op(b, OP_ADD, run->first,
                           binary_op(b, OP_MUL, plus(b, index->length, -1), run->step));
    Node *low_first = rare(b, binary_op(b, OP_AT_MOST, run->first, zero));
    Node *low_last = rare(b, both(b, binary_op(b, OP_AT_MOST, last, zero), some));
    if (is_int(run->step, 1)) low_last = bool_const(b, false);
    Node *low = both(b, either(b, low_first, low_last), some);
    guess_unless(
        L,
        either(b, run->broken, both(b, low, less(b, binary_op(b, OP_MIN, run->first, last), zero))),
        "subscript", "a range of subscripts was not all positive");
    Selector picked =
        run_of(b, choose(b, low_first, binary_op(b, OP_ADD, run->first, run->step), run->first),
               run->step, choose(b, low, plus(b, index->length, -1), index->length));
    picked.reach =
        choose(b, rare(b, negation(b, some)), zero, binary_op(b, OP_MAX, run->first, last));
    return picked;
}

static Selector select_by_mask(Lowering *L, const Value *mask, Node *extent, bool on_axis) {
    Builder *b = L->b;
    Node *longer = rare(b, less(b, extent, mask->length));
    if (on_axis) fail_if(L, longer, "bounds", "matrix(0)[c(TRUE, TRUE), 1]");
    MaskMemo *memo = mask->mask;
    if (!memo || memo->extent != extent || !memo->positions->region->open) {
        Node *span = choose(b, equals_int(b, mask->length, 0), mask->length,
                            binary_op(b, OP_MAX, extent, mask->length));
        span = mask->rank ? choose(b, rare(b, differs(b, extent, mask->length)), span, mask->length)
                          : span;
        Node *producer = begin_producer(b, TQ_INTEGER, 1, &span), *at = index_along(b, producer, 0),
             *missing;
        producer->marks.filters = true;
        Node *truth =
            truth_of(L, element_at(L, mask, recycled(L, at, mask->length, span), NULL), &missing);
        yield(b, maybe(b, missing, plus(b, at, 1)), either(b, missing, truth));
        finish(b, producer);
        memo = arena_copy(L->arena, &(MaskMemo){extent, producer, count_of(b, producer)},
                          sizeof *memo);
        if (!is_unreachable(b)) ((Value *)mask)->mask = memo;
    }
    Selector picked = listed(L, vector(L, TQ_INTEGER, memo->positions, memo->count));
    picked.reach = mask->length;
    return picked;
}

static const Value *position_of_name(Lowering *L, const Value **elements, const void *data) {
    Node *const *where = data;
    return scalar(L, TQ_INTEGER,
                  CALL(L->b, "tq_int tq_name_position(tq_call *, tq_ref *, tq_int, tq_string)",
                       STABLE, where[0], where[1], elements[0]->data));
}

static const Value *zero_as_missing(Lowering *L, const Value **elements, const void *data) {
    Node *absent = rare(L->b, equals_int(L->b, elements[0]->data, 0));
    if (*(const int *)data != WHOLE_VECTOR) fail_if(L, absent, "bounds", OUT_OF_BOUNDS);
    return scalar(L, TQ_INTEGER, maybe(L->b, absent, elements[0]->data));
}

static Selector select_by_name(Lowering *L, const Value *x, int axis, const Value *names) {
    Builder *b = L->b;
    if (axis != WHOLE_VECTOR)
        bail_if(L, equal(b, keep_attributes(L, x, TQ_DIMNAMES), null_ref(b)), "subscript",
                "an array without dimnames was subscripted by name");
    Node *where[] = {x->attributes, int_const(b, axis)};
    const Value *found = map_one(L, without_attributes(L, names), position_of_name, where);
    const Value *positions = map_one(L, found, zero_as_missing, &axis);
    if (names->rank) return listed(L, positions);
    Selector one = select_one(L, positions);
    one.name = names->data;
    return one;
}

static const Value *negated_operand(Lowering *L, const Value *index) {
    if (index->negated && index->negated->element != TQ_EXTENDED) return index->negated;
    bool negative = !index->rank && index->data->op == OP_CONST && !is_true(is_missing(L, index)) &&
                    index->data->range.high <= -1;
    return negative ? scalar(L, index->element, unary_op(L->b, OP_NEG, index->data)) : NULL;
}

static Selector select_by_number(Lowering *L, const Value *x, int axis, const Value *index,
                                 Node *extent) {
    Builder *b = L->b;
    if (is_mixed(index))
        bail_if(L,
                both(b, rare(b, equals_int(b, index->type, TQ_LOGICAL)),
                     less(b, int_const(b, 0), index->length)),
                "subscript", "a subscript that is usually a number was logical");
    const Value *excluded = negated_operand(L, index), *limit = scalar(L, TQ_INTEGER, extent);
    const Value *on_axis = flag_value(L, bool_const(b, axis != WHOLE_VECTOR));
    if (axis == WHOLE_VECTOR && x->rank > 1 && index->rank == 2) {
        Node *pairs = both(b, is_array(L, x),
                           both(b, is_array(L, index), equals_int(b, index->extents[1], x->rank)));
        Join *join = open_branch(L, pairs);
        otherwise(L, join, call_prelude(L, ".matrix_positions", VALUES(index, x)));
        return listed(
            L, close_branch(L, join,
                            call_prelude(L, ".numeric_positions",
                                         VALUES(without_attributes(L, index), limit, on_axis))));
    }
    bool single = !index->rank &&
                  !(is_widened(L) || (index->data->op == OP_CONST && index->data->range.high < 1 &&
                                      !is_true(is_missing(L, index)) && !excluded));
    if (single) return excluded ? select_all_but(L, excluded, extent) : select_one(L, index);
    bool usable_run = index->sequence && !is_widened(L) && index->sequence->first->range.high >= 0;
    if (usable_run) return select_run(L, index);
    const Value *plain = without_attributes(L, excluded ? excluded : index);
    return listed(L, call_prelude(L, excluded ? ".excluded_positions" : ".numeric_positions",
                                  VALUES(plain, limit, on_axis)));
}

static void check_within_axis(Lowering *L, Selector *selector, const Value *index, Node *extent) {
    Builder *b = L->b;
    Node *any_missing, *highest = highest_position(L, selector, &any_missing);
    Node *outside = both(b, rare(b, less(b, extent, highest)), negation(b, selector->missing));
    /* R turns such a subscript into NA, with a warning. */
    if (index->element > TQ_INTEGER && !selector->positions)
        bail_if(L, both(b, outside, less(b, int_const(b, INT32_MAX), highest)), "subscript",
                "a subscript was beyond the integers");
    fail_if(L, outside, "bounds", OUT_OF_BOUNDS);
    selector->inside = true;
}

/* `index` is NULL for an empty subscript. On an axis, positions past the end are an error. */
Selector select_along(Lowering *L, const Value *x, int axis, const Value *index) {
    Builder *b = L->b;
    Node *extent = axis == WHOLE_VECTOR ? x->length : x->extents[axis], *one = int_const(b, 1);
    if (!index || index->kind == SHAPE_NULL) {
        Selector all = run_of(b, one, one, index ? index->length : extent);
        all.inside = true;
        return all;
    }
    if (!index->rank) index = not_null(L, index);
    if (index->element == TQ_LOGICAL) {
        Selector picked = select_by_mask(L, index, extent, axis != WHOLE_VECTOR);
        picked.inside = axis != WHOLE_VECTOR;
        return picked;
    }
    if (index->element == TQ_STRING && index->rank > 1)
        bail(L, "subscript", "a matrix of names was a subscript");
    Selector picked = index->element == TQ_STRING ? select_by_name(L, x, axis, index)
                                                  : select_by_number(L, x, axis, index, extent);
    if (axis != WHOLE_VECTOR && !picked.inside) check_within_axis(L, &picked, index, extent);
    return picked;
}

Node *position_at(Lowering *L, const Selector *selector, Node *i) {
    Builder *b = L->b;
    if (selector->positions) return load_from(b, TQ_INTEGER, selector->positions, i, NULL);
    if (selector->scalar) return selector->first;
    Node *position = binary_op(b, OP_ADD, selector->first, binary_op(b, OP_MUL, i, selector->step));
    if (!selector->skip) return position;
    return binary_op(b, OP_ADD, position,
                     convert(b, binary_op(b, OP_AT_MOST, selector->skip, position), TYPE_INT));
}

Node *missing_at(Lowering *L, const Selector *selector, Node *position) {
    return selector->positions ? rare(L->b, missing_int(L->b, position)) : selector->missing;
}

Node *positions_of(Lowering *L, const Selector *selector) {
    Builder *b = L->b;
    if (selector->positions) return selector->positions;
    Node *producer = begin_producer(b, TQ_INTEGER, 1, &selector->count);
    Node *position = position_at(L, selector, index_along(b, producer, 0));
    yield(b, maybe(b, either(b, selector->missing, beyond_integers(b, position)), position), NULL);
    finish(b, producer);
    return producer;
}

Node *highest_position(Lowering *L, const Selector *selector, Node **any_missing) {
    Builder *b = L->b;
    Node *zero = int_const(b, 0);
    *any_missing = selector->missing;
    if (!selector->positions) return selector->inside ? zero : selector->reach;
    Node *loop = begin_loop(b, selector->count, LOOP_FOLD);
    Var *highest = carry(b, loop, zero, NULL), *lowest = carry(b, loop, zero, NULL);
    Node *at = index_along(b, loop, 0), *high = get(b, highest), *low = get(b, lowest);
    Node *position = position_at(L, selector, at);
    high = binary_op(b, OP_MAX, high, position);
    low = binary_op(b, OP_MIN, low, position);
    set(b, highest, high);
    set(b, lowest, low);
    finish(b, loop);
    high = get(b, highest);
    *any_missing = rare(b, less(b, get(b, lowest), zero));
    return selector->reach ? selector->reach : high;
}

bool select_all_axes(Lowering *L, const Value *x, const Argument *indexes, Selector *selectors) {
    for (int axis = 0; axis < x->rank; axis++)
        if (!can_select(indexes[axis].value) || indexes[axis].name) return false;
    for (int axis = 0; axis < x->rank; axis++)
        selectors[axis] = select_along(L, x, axis, indexes[axis].value);
    return true;
}

/* The offset of the element that is at[axis] along each selector. */
Node *offset_in(Lowering *L, const Value *x, const Selector *selectors, Node **at, Node **missing) {
    Builder *b = L->b;
    Node *total = NULL;
    *missing = bool_const(b, false);
    for (int axis = x->rank - 1; axis >= 0; axis--) {
        Node *position = position_at(L, &selectors[axis], at[axis]);
        *missing = either(b, *missing, missing_at(L, &selectors[axis], position));
        total = total ? offset(b, plus(b, position, -1), total, x->extents[axis])
                      : plus(b, position, -1);
    }
    return total;
}
