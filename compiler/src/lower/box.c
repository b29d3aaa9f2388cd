/* Between Values and whole R objects. */
#include "lower/lower.h"

#include <string.h>

static Node *box_vector(Lowering *L, const Value *value, int rank) {
    Builder *b = L->b;
    if (is_scalar(value) && !is_attributed(value) && value->data->type == TYPE_INT)
        return CALL(b, "tq_ref *tq_box_int(tq_call *, tq_int, tq_int)", READS, value->data,
                    value->type);
    if (is_scalar(value) && !is_attributed(value) && value->data->type == TYPE_DOUBLE)
        return CALL(b, "tq_ref *tq_box_double(tq_call *, double, tq_int)", READS, value->data,
                    value->type);
    value = as_vector(L, value);
    enum { FIXED = 5 };
    Node *args[FIXED + MOST_RANK] = {value->data, value->length, value->type, value->attributes,
                                     int_const(b, rank)};
    for (int axis = 0; axis < rank; axis++) args[FIXED + axis] = value->extents[axis];
    const Callee *callee = callee_for(
        L->unit, "tq_ref *tq_box(tq_call *, tq_ref *, tq_int, tq_int, tq_ref *, tq_int, ...)",
        EFFECT_READS);
    return call_with(b, callee, FIXED + rank, args);
}

/* Not a Join: this also runs while one is being merged. */
static Node *box_by_case(Lowering *L, const Value *value) {
    Builder *b = L->b;
    bool nullable = !is_false(value->is_null);
    Node *branch = begin_if(b, nullable ? value->is_null : value->is_flat);
    Var *boxed = new_var(b, branch, TYPE_REF, NULL);
    set(b, boxed, nullable ? null_ref(b) : box_vector(L, value, 0));
    begin_other(b, branch);
    Value *rest = edit(L, value);
    *(nullable ? &rest->is_null : &rest->is_flat) = bool_const(b, false);
    set(b, boxed, box(L, rest));
    finish(b, branch);
    return get(b, boxed);
}

Node *box(Lowering *L, const Value *value) {
    switch (value->kind) {
    case SHAPE_ANY: return value->data;
    case SHAPE_FUNCTION: return box_function(L, value->callable);
    case SHAPE_VECTOR:
    case SHAPE_RECORD:
        if (!is_false(value->is_null) || !is_false(value->is_flat)) return box_by_case(L, value);
        return box_vector(L, value, value->rank > 1 ? value->rank : 0);
    default: return null_ref(L->b);
    }
}

Node *box_result(Lowering *L, const Value *value) {
    bool is_plain = is_scalar(value) && !is_attributed(value) && is_false(value->is_null) &&
                    is_false(value->is_flat) && !L->unit->diagnosis;
    if (is_plain && value->data->type == TYPE_INT)
        CALL(L->b, "void tq_give_int(tq_call *, tq_int, tq_int)", ORDERED, value->data,
             value->type);
    else if (is_plain && value->data->type == TYPE_DOUBLE)
        CALL(L->b, "void tq_give_double(tq_call *, double, tq_int)", ORDERED, value->data,
             value->type);
    else
        return box(L, value);
    return null_ref(L->b);
}

Node *item_of(Builder *b, Node *boxed, int index) {
    return CALL(b, "tq_ref *tq_item_of(tq_call *, tq_ref *, tq_int)", STABLE, boxed,
                int_const(b, index));
}

static Node *rank_of(Builder *b, Node *boxed) {
    return CALL(b, "tq_int tq_rank_of(tq_ref *)", STABLE, boxed);
}

static Node *type_of(Builder *b, Node *boxed) {
    return CALL(b, "tq_int tq_type_of(tq_ref *)", STABLE, boxed);
}

static Node *length_of(Builder *b, Node *boxed) {
    return CALL(b, "tq_int tq_length_of(tq_ref *)", STABLE, boxed);
}

static Value *unbox_vector(Lowering *L, Node *boxed, const Shape *shape) {
    Builder *b = L->b;
    Type type = type_of_element(shape->element);
    Value *value;
    if (!shape->rank && type == TYPE_INT) {
        value = scalar(L, shape->element, CALL(b, "tq_int tq_first_int(tq_ref *)", STABLE, boxed));
    } else if (!shape->rank && type == TYPE_DOUBLE) {
        value = scalar(L, TQ_DOUBLE, CALL(b, "double tq_first_double(tq_ref *)", STABLE, boxed));
    } else {
        Node *buffer = CALL(b, "tq_ref *tq_elements_of(tq_call *, tq_ref *, tq_int)", STABLE, boxed,
                            int_const(b, shape->element));
        value = vector(L, shape->element, buffer, length_of(b, boxed));
        Node *there = shape->maybe_null ? differs(b, boxed, null_ref(b)) : NULL;
        if (!shape->rank) value = edit(L, element_at(L, value, int_const(b, 0), there));
    }
    value->rank = shape->rank;
    for (int axis = 0; shape->rank > 1 && axis < shape->rank; axis++)
        value->extents[axis] =
            CALL(b, "tq_int tq_extent_of(tq_ref *, tq_int)", STABLE, boxed, int_const(b, axis));
    if (shape->maybe_flat) value->is_flat = rare(b, equals_int(b, rank_of(b, boxed), 0));
    if (shape->mixed)
        value->type = binary_op(b, OP_MAX, type_of(b, boxed), int_const(b, TQ_LOGICAL));
    if (shape->maybe_null) value->length = length_of(b, boxed);
    value->item = join_items(L, shape->item, shape->item);
    return value;
}

static Value *unbox_record(Lowering *L, Node *boxed, const Shape *shape) {
    const Value **fields = NEW_ARRAY(L->arena, const Value *, shape->field_count);
    for (int i = 0; i < shape->field_count; i++)
        fields[i] = unbox(L, item_of(L->b, boxed, i), shape->fields[i]);
    Value *value = record(L, shape->field_count, shape->field_names, fields);
    value->data_frame = shape->data_frame;
    return value;
}

/* Trusts the shape. One from the host names a function by its R object. */
const Value *unbox(Lowering *L, Node *boxed, const Shape *shape) {
    Builder *b = L->b;
    Host *host = L->unit->host;
    if (shape->kind == SHAPE_ANY) return any_value(L, boxed);
    if (shape->kind == SHAPE_FUNCTION)
        return function_from(L, host->describe_function(host, shape->function), "function");
    if (shape->kind != SHAPE_VECTOR && shape->kind != SHAPE_RECORD) return L->null;
    if (shape->kind == SHAPE_RECORD && shape->maybe_null) {
        Shape sure = *shape;
        sure.maybe_null = false;
        Join *join = open_branch(L, rare(b, equal(b, boxed, null_ref(b))));
        otherwise(L, join, L->null);
        return close_branch(L, join, unbox(L, boxed, &sure));
    }
    Value *value = (shape->kind == SHAPE_RECORD ? unbox_record : unbox_vector)(L, boxed, shape);
    if (shape->maybe_null) value->is_null = rare(b, equal(b, boxed, null_ref(b)));
    if (shape->attributed || shape->data_frame)
        value->attributes = CALL(b, "tq_ref *tq_attributes_of(tq_call *, tq_ref *)", STABLE, boxed);
    return value;
}

/* For shapes that are not records. Attributes are not looked at. */
Node *misfits(Lowering *L, Node *boxed, const Shape *shape) {
    Builder *b = L->b;
    Node *given = differs(b, boxed, null_ref(b));
    if (shape->kind != SHAPE_VECTOR)
        return shape->kind == SHAPE_NULL ? given : bool_const(b, false);
    Node *type = type_of(b, boxed), *rank = rank_of(b, boxed);
    Node *wrong = either(b, less(b, type, int_const(b, shape->mixed ? TQ_LOGICAL : shape->element)),
                         less(b, int_const(b, shape->element), type));
    Node *misranked = differs(b, rank, int_const(b, shape->rank > 1 ? shape->rank : 0));
    if (shape->maybe_flat) misranked = both(b, misranked, differs(b, rank, int_const(b, 0)));
    wrong = either(b, wrong, misranked);
    if (!shape->rank) wrong = either(b, wrong, differs(b, length_of(b, boxed), int_const(b, 1)));
    return shape->maybe_null ? both(b, given, wrong) : wrong;
}

static void check_guess(Lowering *L, Node *boxed, const Shape *shape) {
    Builder *b = L->b;
    Node *wrong = misfits(L, boxed, shape);
    if (shape->kind == SHAPE_RECORD)
        wrong = equals_int(b,
                           CALL(b, "tq_int tq_has_fields(tq_ref *, tq_ref *)", STABLE, boxed,
                                boxed_names(L, shape->field_count, shape->field_names)),
                           0);
    guess_unless(L, wrong, "guess",
                 SAY(L, "R's result was not the expected %s", describe_shape(L->arena, shape)));
    for (int i = 0; i < shape->field_count; i++)
        check_guess(L, item_of(b, boxed, i), shape->fields[i]);
}

const Value *unbox_guess(Lowering *L, Node *boxed, const Shape *shape) {
    if (is_widened(L)) return any_value(L, boxed);
    check_guess(L, boxed, shape);
    return unbox(L, boxed, shape);
}

static void observe(Lowering *L, Node *boxed) {
    Module *module = L->unit->module;
    int place = 0;
    while (place < module->observed.count && module->observed.items[place] != L->statement->source)
        place++;
    if (place == TQ_MOST_OBSERVED) return;
    if (place == module->observed.count) PUSH(L->arena, module->observed, L->statement->source);
    CALL(L->b, "void tq_observe(tq_call *, tq_int, tq_ref *)", ORDERED, int_const(L->b, place),
         boxed);
}

/* What R gave, where only earlier runs can suggest a type. */
const Value *unbox_as_learnt(Lowering *L, Node *boxed) {
    const Options *options = &L->unit->options;
    if (is_widened(L) || L->in_reserve) return any_value(L, boxed);
    for (int i = 0; i < options->lesson_count; i++) {
        const Lesson *lesson = &options->lessons[i];
        Shape shape = {SHAPE_VECTOR, lesson->element, lesson->rank, .attributed = true,
                       .maybe_flat = lesson->rank == 2};
        if (lesson->site != L->statement->source) continue;
        if (lesson->can_retry && !options->allow_boundary) return unbox_guess(L, boxed, &shape);
        Value *object = any_value(L, boxed);
        object->learnt = arena_copy(L->arena, &shape, sizeof shape);
        return object;
    }
    if (options->observe) observe(L, boxed);
    return any_value(L, boxed);
}

/* What R gave, by its type code. */
const Value *unbox_result(Lowering *L, Node *boxed, const char *code, const Value *first) {
    const Shape *shape = shape_from_code(L, code, first);
    if (code && !strncmp(code, "any", strlen("any")) && code[strlen("any")]) {
        Value *object = any_value(L, boxed);
        object->likely = shape_from_code(L, code + strlen("any"), first);
        return object;
    }
    if (!code || shape->kind == SHAPE_ANY) return unbox_as_learnt(L, boxed);
    if (!strchr(code, '!')) return unbox_guess(L, boxed, shape);
    bail_if(L, misfits(L, boxed, shape), "guess", "R's result had an unusual type");
    return unbox(L, boxed, shape);
}

Node *boxed_names(Lowering *L, int count, const char *const *names) {
    Text code = {.arena = L->arena};
    text_add(&code, "c(character()");
    for (int i = 0; i < count; i++) text_format(&code, ", %s", quoted_for_r(L->arena, names[i]));
    text_add(&code, ")");
    return CALL(L->b, "tq_ref *tq_constant(tq_call *, tq_int)", STABLE,
                int_const(L->b, source_number(L->unit, code.chars)));
}
