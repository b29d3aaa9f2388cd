/* Making Values, and reading their elements. */
#include "lower/lower.h"

Value *edit(Lowering *L, const Value *value) {
    Value *copy = arena_copy(L->arena, value, sizeof *value);
    copy->mask = NULL;
    return copy;
}

Value *null_value(Lowering *L) {
    Builder *b = L->b;
    Value *value = NEW(L->arena, Value);
    *value = (Value){.kind = SHAPE_NULL,
                     .rank = 1,
                     .length = int_const(b, 0),
                     .type = int_const(b, TQ_RAW),
                     .is_null = bool_const(b, true),
                     .is_flat = bool_const(b, false),
                     .attributes = null_ref(b)};
    return value;
}

static Value *value_of_kind(Lowering *L, ShapeKind kind, Node *data) {
    Value *value = edit(L, L->null);
    value->kind = kind;
    value->data = data;
    value->is_null = value->is_flat;
    return value;
}

Value *vector(Lowering *L, tq_type element, Node *buffer, Node *length) {
    Value *value = value_of_kind(L, SHAPE_VECTOR, buffer);
    value->element = element;
    value->length = length;
    value->type = int_const(L->b, element);
    return value;
}

Value *scalar(Lowering *L, tq_type element, Node *data) {
    Value *value = vector(L, element, data, int_const(L->b, 1));
    value->rank = 0;
    return value;
}

Value *any_value(Lowering *L, Node *boxed) {
    return value_of_kind(L, SHAPE_ANY, boxed);
}

Value *record(Lowering *L, int count, const char *const *names, const Value **fields) {
    Value *value = value_of_kind(L, SHAPE_RECORD, NULL);
    value->element = TQ_OBJECT;
    value->length = int_const(L->b, count);
    value->field_count = count;
    value->field_names = names;
    value->fields = arena_copy(L->arena, fields, sizeof(Value *) * (size_t)count);
    return value;
}

Value *flag_value(Lowering *L, Node *truth) {
    return scalar(L, TQ_LOGICAL, convert(L->b, truth, TYPE_INT));
}

Value *logical_value(Lowering *L, Node *missing, Node *truth) {
    return scalar(L, TQ_LOGICAL, maybe(L->b, missing, convert(L->b, truth, TYPE_INT)));
}

Value *string_value(Lowering *L, const char *text) {
    if (!text) return scalar(L, TQ_STRING, na_const(L->b, TQ_STRING));
    Node *source = int_const(L->b, source_number(L->unit, quoted_for_r(L->arena, text)));
    Value *value = scalar(
        L, TQ_STRING, CALL(L->b, "tq_string tq_constant_string(tq_call *, tq_int)", PURE, source));
    value->text = text;
    return value;
}

Value *typed_like(Value *value, const Value *model) {
    value->type = model->type;
    value->item = model->item;
    return value;
}

const Value *with_attributes(Lowering *L, const Value *value, Node *attributes) {
    if (value->attributes == attributes) return value;
    Value *changed = edit(L, value);
    changed->attributes = attributes;
    return changed;
}

const Value *without_attributes(Lowering *L, const Value *value) {
    if (value->rank < 2) return with_attributes(L, value, null_ref(L->b));
    return typed_like(vector(L, value->element, value->data, value->length), value);
}

const Value *visibly(Lowering *L, const Value *value) {
    if (!value->invisible) return value;
    Value *shown = edit(L, value);
    shown->invisible = NULL;
    return shown;
}

const Value *invisibly(Lowering *L, const Value *value) {
    Value *hidden = edit(L, value);
    hidden->invisible = bool_const(L->b, true);
    return hidden;
}

int lazy_slot_of(const Value *value) {
    return value->callable ? value->callable->lazy_slot : 0;
}

bool is_scalar(const Value *value) {
    return value->kind == SHAPE_VECTOR && value->rank == 0;
}

bool is_number(const Value *value) {
    return value->kind == SHAPE_VECTOR &&
           ((value->element >= TQ_LOGICAL && value->element <= TQ_DOUBLE) ||
            value->element == TQ_EXTENDED);
}

bool is_list(const Value *value) {
    return value->kind == SHAPE_RECORD ||
           (value->kind == SHAPE_VECTOR && value->element == TQ_OBJECT);
}

bool is_mixed(const Value *value) {
    return value->kind == SHAPE_VECTOR && !is_int(value->type, value->element);
}

bool is_plain_na(const Value *value) {
    return is_scalar(value) && value->element == TQ_LOGICAL && is_int(value->data, NA_INT);
}

bool is_attributed(const Value *value) {
    return value->attributes->op != OP_CONST;
}

bool constant_flag(const Value *value, bool *flag) {
    if (!is_scalar(value) || value->element != TQ_LOGICAL || !is_false(value->is_null))
        return false;
    *flag = is_int(value->data, 1);
    return *flag || is_int(value->data, 0);
}

Node *is_array(Lowering *L, const Value *value) {
    if (value->kind != SHAPE_VECTOR || value->rank < 2) return bool_const(L->b, false);
    return negation(L->b, either(L->b, value->is_flat, value->is_null));
}

Node *missing_int(Builder *b, Node *x) {
    return equals_int(b, x, NA_INT);
}

/* What `x` is if it is not NA. Computing with that keeps the test off the critical path. */
Node *unless_missing(Node *x) {
    return x->op == OP_MAYBE ? x->args[1] : x;
}

Node *is_missing(Lowering *L, const Value *element) {
    Builder *b = L->b;
    Node *x = element->data;
    switch (element->element) {
    case TQ_LOGICAL:
    case TQ_INTEGER: return missing_int(b, x);
    case TQ_DOUBLE:
    case TQ_EXTENDED: return unary_op(b, OP_IS_NAN, x);
    case TQ_COMPLEX:
        return either(b, unary_op(b, OP_IS_NAN, part_of(b, x, 0)),
                      unary_op(b, OP_IS_NAN, part_of(b, x, 1)));
    case TQ_STRING:
        return element->text ? bool_const(b, false) : equal(b, x, na_const(L->b, TQ_STRING));
    default: return bool_const(b, false);
    }
}

Node *keep_attributes(Lowering *L, const Value *value, int parts) {
    if (!is_attributed(value)) return value->attributes;
    return CALL(L->b, "tq_ref *tq_attributes_keep(tq_call *, tq_ref *, tq_int)", STABLE,
                value->attributes, int_const(L->b, parts));
}

/* Without names. An element of a list is boxed, and is a scalar only in passing. */
const Value *element_at(Lowering *L, const Value *value, Node *at, Node *valid) {
    Builder *b = L->b;
    Node *data;
    if (value->rank == 0 && (!valid || is_true(valid))) return without_attributes(L, value);
    if (value->rank == 0) {
        data = choose(b, valid, value->data, na_const(L->b, value->element));
    } else if (value->sequence && is_false(value->sequence->broken) && !valid) {
        data = binary_op(b, OP_ADD, value->sequence->first,
                         binary_op(b, OP_MUL, at, value->sequence->step));
        data = convert(b, data, type_of_element(value->element));
        if (data->type == TYPE_INT) data = unary_op(b, OP_VALID, data);
    } else {
        data = load_from(b, value->element, value->data, at, valid);
    }
    return typed_like(scalar(L, value->element, data), value);
}

const Value *not_null(Lowering *L, const Value *value) {
    if (value->kind == SHAPE_NULL || is_false(value->is_null)) return value;
    bail_if(L, value->is_null, "null", "a value that is usually not NULL was NULL");
    Value *sure = edit(L, value);
    sure->is_null = bool_const(L->b, false);
    if (sure->rank == 0) sure->length = int_const(L->b, 1);
    if (sure->kind == SHAPE_RECORD) sure->length = int_const(L->b, sure->field_count);
    return sure;
}

static const Value *record_as_list(Lowering *L, const Value *fields) {
    Builder *b = L->b;
    Value *list = vector(L, TQ_OBJECT, alloc(b, TQ_OBJECT, int_const(b, fields->field_count)),
                         fields->length);
    for (int i = 0; i < fields->field_count; i++) {
        const Shape *field = shape_of(L, fields->fields[i]);
        list->item = join_items(L, i ? list->item : field, field);
        store_to(b, TQ_OBJECT, list->data, int_const(b, i), box(L, fields->fields[i]));
    }
    list->is_null = fields->is_null;
    list->attributes = fields->attributes;
    if (!fields->field_names) return list;
    Node *boxed = boxed_names(L, fields->field_count, fields->field_names);
    list->attributes = CALL(b, "tq_ref *tq_attributes_set(tq_call *, tq_ref *, tq_int, tq_ref *)",
                            STABLE, list->attributes, int_const(b, TQ_NAMES), boxed);
    return list;
}

/* A scalar or a record as a buffer; anything else as it is. */
const Value *as_vector(Lowering *L, const Value *value) {
    if (value->kind == SHAPE_RECORD) return record_as_list(L, value);
    if (!is_scalar(value)) return value;
    Node *producer = begin_producer(L->b, value->element, 1, &value->length);
    Value *one = finish_producer(L, producer, value, value->length);
    one->is_null = value->is_null;
    one->attributes = value->attributes;
    return one;
}

const Value *only_element(Lowering *L, const Value *value) {
    bail_if(L, differs(L->b, value->length, int_const(L->b, 1)), "length",
            "a value that usually has one element had another length");
    return element_at(L, not_null(L, value), int_const(L->b, 0), NULL);
}

Value *finish_producer(Lowering *L, Node *producer, const Value *element, Node *length) {
    bool yields = !is_unreachable(L->b);
    if (yields) producer->element = element->element;
    if (yields) yield(L->b, element->data, NULL);
    finish(L->b, producer);
    Value *made = vector(L, producer->element, producer, length);
    return yields ? typed_like(made, element) : made;
}

Node *checked_length(Lowering *L, Node *length) {
    Builder *b = L->b;
    bail_if(L,
            either(b, rare(b, less(b, length, int_const(b, 0))),
                   rare(b, less(b, int_const(b, INT32_MAX), length))),
            "long_vector", "a vector would have 2^31 elements or more");
    return unary_op(b, OP_VALID, length);
}
