/* A Value as a row of nodes, so that it can cross a join, a loop's back edge or a call. */
#include "analyse/analyse.h"
#include "lower/lower.h"

static const Range LENGTHS = {0, INT32_MAX, false};

static void add_part(Lowering *L, Parts *parts, Node **node, Range range) {
    PUSH(L->arena, *parts, (Part){node, range, false});
}

static void add_plain_part(Lowering *L, Parts *parts, Node **node) {
    Type type = (*node)->type;
    add_part(L, parts, node,
             type == TYPE_INT ? (Range){INT32_MIN, INT32_MAX, false} : range_of_type(type));
}

/* For a value that is absent or NULL. Only NULL can be read, as a vector of no elements. */
static Value *placeholder(Lowering *L, const Shape *shape, bool is_null) {
    Builder *b = L->b;
    Node *zero = int_const(b, 0);
    Value *value = shape->rank
                       ? vector(L, shape->element, null_ref(b), zero)
                       : scalar(L, shape->element, constant(b, type_of_element(shape->element), 0));
    if (is_null && shape->rank) value->data = alloc(b, shape->element, zero);
    if (shape->mixed) value->type = int_const(b, TQ_LOGICAL);
    for (int axis = 0; axis < shape->rank; axis++) value->extents[axis] = zero;
    value->rank = shape->rank;
    value->is_null = bool_const(b, is_null);
    return value;
}

static Value *reshape(Lowering *L, const Value *value, const Shape *shape) {
    if (shape->rank) value = as_vector(L, value);
    value = widen(L, value, shape->element);
    Value *made = edit(L, value);
    if (value->rank < 2 && shape->rank == 2) {
        made->extents[0] = value->length;
        made->extents[1] = int_const(L->b, 1);
        made->is_flat = bool_const(L->b, true);
    }
    made->rank = shape->rank;
    made->sequence = NULL;
    made->negated = NULL;
    made->text = NULL;
    return made;
}

static Value *conform_vector(Lowering *L, const Value *value, const Shape *shape, Parts *parts) {
    bool real = value && value->kind != SHAPE_NULL;
    Value *made = real ? reshape(L, value, shape) : placeholder(L, shape, value);
    made->item = shape->item;
    add_plain_part(L, parts, &made->data);
    if (shape->rank) {
        PUSH(L->arena, *parts, (Part){&made->length, LENGTHS, true});
    } else if (shape->maybe_null) {
        made->length = convert(L->b, negation(L->b, made->is_null), TYPE_INT);
        add_part(L, parts, &made->length, (Range){0, 1, false});
    }
    for (int axis = 0; shape->rank > 1 && axis < shape->rank; axis++)
        add_part(L, parts, &made->extents[axis], LENGTHS);
    if (shape->mixed) {
        if (real) made->type = value->type;
        add_part(L, parts, &made->type, (Range){TQ_LOGICAL, shape->element, false});
    }
    if (shape->maybe_flat) add_plain_part(L, parts, &made->is_flat);
    return made;
}

static Value *conform_record(Lowering *L, const Value *value, const Shape *shape, Parts *parts) {
    bool real = value && value->kind != SHAPE_NULL;
    const Value **fields = NEW_ARRAY(L->arena, const Value *, shape->field_count);
    for (int i = 0; i < shape->field_count; i++)
        fields[i] = conform(L, real ? value->fields[i] : NULL, shape->fields[i], parts);
    Value *made = record(L, shape->field_count, shape->field_names, fields);
    made->data_frame = shape->data_frame;
    if (value) {
        made->is_null = value->is_null;
        made->length = value->length;
        made->attributes = value->attributes;
        made->field_labels = value->field_labels;
    }
    if (shape->maybe_null) add_part(L, parts, &made->length, LENGTHS);
    return made;
}

static Value *conform_function(Lowering *L, const Value *value, const Shape *shape, Parts *parts) {
    Builder *b = L->b;
    Callable *all = arena_copy(L->arena, shape->function, sizeof(Callable));
    Value *made = edit(L, function_value(L, *all));
    const Callable *given = value ? value->callable : NULL;
    made->callable = all;
    if (!all->choices.count) return made;
    all->which = int_const(b, given ? choice_index(all, given) : -1);
    for (int i = 0; given && i < given->choices.count; i++)
        all->which = choose(b, equals_int(b, given->which, i),
                            int_const(b, choice_index(all, given->choices.items[i])), all->which);
    add_plain_part(L, parts, &all->which);
    if (value) made->is_null = value->is_null;
    if (value) made->length = value->length;
    if (shape->maybe_null) add_part(L, parts, &made->length, LENGTHS);
    return made;
}

Value *conform(Lowering *L, const Value *value, const Shape *shape, Parts *parts) {
    Value *made;
    switch (shape->kind) {
    case SHAPE_ANY:
        made = any_value(L, value ? box(L, value) : null_ref(L->b));
        add_plain_part(L, parts, &made->data);
        return made;
    case SHAPE_FUNCTION: made = conform_function(L, value, shape, parts); break;
    case SHAPE_VECTOR: made = conform_vector(L, value, shape, parts); break;
    case SHAPE_RECORD: made = conform_record(L, value, shape, parts); break;
    default: return edit(L, L->null);
    }
    made->invisible = NULL;
    if (shape->maybe_null) add_plain_part(L, parts, &made->is_null);
    if (shape->attributed) add_plain_part(L, parts, &made->attributes);
    return made;
}

Var *describe_var(Var *var, const Part *part) {
    var->range = part->range;
    var->is_length = part->is_length;
    return var;
}
