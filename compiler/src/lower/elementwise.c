/* Applying a rule to each element: shapes, recycling and attributes, written once. */
#include "lower/lower.h"

/* The offset into an operand of `length` elements for offset `at` of `wanted`. */
Node *recycled(Lowering *L, Node *at, Node *length, Node *wanted) {
    Builder *b = L->b;
    Node *unequal = refine(b, rare(b, differs(b, length, wanted)));
    return is_false(unequal) ? at : choose(b, unequal, binary_op(b, OP_WRAP, at, length), at);
}

/* A result fuses with a matrix producer only if it is indexed by row and column too. */
static bool prefers_grid(const Value *value) {
    return value->rank == 2 && value->data->op == OP_PRODUCER && value->data->count == 2;
}

static Node *begin_shaped(Lowering *L, const Value *model, bool grid, Node **at) {
    Builder *b = L->b;
    Node *producer =
        begin_producer(b, TQ_LOGICAL, grid ? 2 : 1, grid ? model->extents : &model->length);
    *at = index_along(b, producer, 0);
    if (grid) *at = offset(b, *at, index_along(b, producer, 1), model->extents[0]);
    return producer;
}

Node *begin_over(Lowering *L, const Value *model, Node **at) {
    return begin_shaped(L, model, prefers_grid(model), at);
}

Value *shaped_like(Value *value, const Value *model) {
    value->rank = model->rank;
    for (int axis = 0; axis < MOST_RANK; axis++) value->extents[axis] = model->extents[axis];
    value->is_flat = model->is_flat;
    value->attributes = model->attributes;
    return value;
}

/* Keeps dim and all other attributes. */
const Value *map_one(Lowering *L, const Value *x, ElementRule *rule, const void *data) {
    Node *at = NULL, *producer = x->rank ? begin_over(L, x, &at) : NULL;
    const Value *element = element_at(L, x, at, NULL);
    element = rule(L, &element, data);
    if (!producer) return with_attributes(L, element, x->attributes);
    return shaped_like(finish_producer(L, producer, element, x->length), x);
}

static Node *common_length(Lowering *L, Node *x, Node *y) {
    Builder *b = L->b;
    if (is_int(x, 1) || is_int(y, 1)) return is_int(x, 1) ? y : x;
    Node *empty = equals_int(b, binary_op(b, OP_MIN, x, y), 0);
    return choose(b, rare(b, differs(b, x, y)),
                  choose(b, empty, int_const(b, 0), binary_op(b, OP_MAX, x, y)), x);
}

static void warn_of_partial_recycling(Lowering *L, const Value *x, const Value *y, Node *length) {
    Builder *b = L->b;
    if (is_int(x->length, 1) || is_int(y->length, 1)) return;
    Node *left_over = binary_op(b, OP_MOD, length, binary_op(b, OP_MIN, x->length, y->length));
    warn_if(L,
            both(b, rare(b, differs(b, x->length, y->length)),
                 negation(b, equals_int(b, left_over, 0))),
            "recycling", "1:2 + 1:3");
}

static void check_array_and_vector(Lowering *L, const Value *array, const Value *other) {
    Builder *b = L->b;
    if (!other->rank) return;
    Node *applies = both(b, is_array(L, array), negation(b, is_array(L, other)));
    Node *odd = either(b, less(b, array->length, other->length), equals_int(b, other->length, 0));
    bail_if(L, both(b, both(b, applies, differs(b, array->length, other->length)), rare(b, odd)),
            "conformable", "an array met a vector that is empty or longer");
}

/* Gives a Value that has only the result's length and dim. */
static Value *common_shape(Lowering *L, const Value *x, const Value *y) {
    Builder *b = L->b;
    const Value *lead = y->rank > x->rank ? y : x, *other = lead == x ? y : x;
    Value *shape =
        shaped_like(vector(L, TQ_LOGICAL, NULL, common_length(L, x->length, y->length)), lead);
    Node *unlike = bool_const(b, lead->rank != other->rank);
    for (int axis = 0; other->rank > 1 && axis < other->rank; axis++)
        unlike = either(b, unlike, rare(b, differs(b, lead->extents[axis], other->extents[axis])));
    fail_if(L, both(b, both(b, is_array(L, lead), is_array(L, other)), unlike), "conformable",
            "matrix(0, 1, 2) + matrix(0, 2, 1)");
    if (lead->rank > 1) check_array_and_vector(L, lead, other);
    if (other->rank > 1) check_array_and_vector(L, other, lead);
    warn_of_partial_recycling(L, x, y, shape->length);
    if (is_false(lead->is_flat) && lead->rank > 1) shape->length = lead->length;
    if (is_false(lead->is_flat) || !other->rank) return shape;

    Node *other_leads = is_array(L, other);
    Node *yields = both(b, rare(b, lead->is_flat),
                        either(b, other_leads, differs(b, shape->length, lead->length)));
    Node *plain[] = {shape->length, int_const(b, 1)};
    for (int axis = 0; axis < 2; axis++) {
        Node *instead = other->rank > 1 ? choose(b, other_leads, other->extents[axis], plain[axis])
                                        : plain[axis];
        shape->extents[axis] = choose(b, yields, instead, lead->extents[axis]);
    }
    shape->is_flat = both(b, lead->is_flat, negation(b, other_leads));
    return shape;
}

/* A vector beside a matrix is usually as long as a column, or as the whole. */
static Node *offset_beside_matrix(Lowering *L, const Value *operand, const Value *shape, Node *at) {
    Builder *b = L->b;
    if (at->op != OP_OFFSET || operand->rank != 1)
        return recycled(L, at, operand->length, shape->length);
    Node *per_column = equal(b, operand->length, shape->extents[0]);
    Node *usual = either(b, per_column, equal(b, operand->length, shape->length));
    Node *stride = choose(b, per_column, int_const(b, 0), shape->extents[0]);
    return choose(b, rare(b, negation(b, usual)), binary_op(b, OP_WRAP, at, operand->length),
                  binary_op(b, OP_ADD, at->args[0], binary_op(b, OP_MUL, at->args[1], stride)));
}

const Value *map_two(Lowering *L, const Value *x, const Value *y, Pairing pairing,
                     ElementRule *rule, const void *data) {
    Builder *b = L->b;
    Node *attributes = x->attributes, *at = NULL, *producer = NULL;
    Value *shape = x->rank || y->rank ? common_shape(L, x, y) : NULL;
    if (is_attributed(x) || is_attributed(y))
        attributes = CALL(b,
                          "tq_ref *tq_attributes_combine(tq_call *, tq_ref *, tq_int, tq_ref *, "
                          "tq_int, tq_int, tq_int)",
                          STABLE, x->attributes, x->length, y->attributes, y->length,
                          convert(b, is_array(L, shape ? shape : x), TYPE_INT),
                          int_const(b, pairing == PAIR_ARITHMETIC));
    const Value *elements[] = {x, y};
    if (shape) {
        bool grid =
            shape->rank == 2 && (prefers_grid(x) || prefers_grid(y) || x->rank + y->rank == 3);
        producer = begin_shaped(L, shape, grid, &at);
    }
    for (int i = 0; i < 2; i++)
        elements[i] = element_at(
            L, elements[i],
            elements[i]->rank ? offset_beside_matrix(L, elements[i], shape, at) : NULL, NULL);
    const Value *result = rule(L, elements, data);
    if (shape) result = shaped_like(finish_producer(L, producer, result, shape->length), shape);
    return with_attributes(L, result, attributes);
}

/* Recycles in silence, and keeps no attributes. */
const Value *map_many(Lowering *L, int count, const Value **operands, ElementRule *rule,
                      const void *data) {
    Builder *b = L->b;
    Node *length = NULL;
    for (int i = 0; i < count; i++)
        if (operands[i]->rank)
            length = length ? common_length(L, length, operands[i]->length) : operands[i]->length;
    Node *producer = length ? begin_producer(b, TQ_LOGICAL, 1, &length) : NULL;
    Node *at = length ? index_along(b, producer, 0) : NULL;
    const Value **elements = NEW_ARRAY(L->arena, const Value *, count);
    for (int i = 0; i < count; i++)
        elements[i] = element_at(
            L, operands[i], operands[i]->rank ? recycled(L, at, operands[i]->length, length) : NULL,
            NULL);
    const Value *result = rule(L, elements, data);
    return producer ? finish_producer(L, producer, result, length) : result;
}
