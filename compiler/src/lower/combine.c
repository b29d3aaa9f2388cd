/* c() and list(). */
#include "lower/lower.h"

#include <string.h>

enum { MOST_IN_REGISTERS = 8 };

static Node *names_of_parts(Lowering *L, int count, const Argument *parts) {
    Builder *b = L->b;
    NodeList args = {0};
    bool named = false;
    PUSH(L->arena, args, int_const(b, count));
    for (int i = 0; i < count; i++) {
        const Value *part = parts[i].value;
        bool is_null = part->kind == SHAPE_NULL;
        named |= parts[i].name || (!is_null && is_attributed(part));
        PUSH(L->arena, args, text_const(b, parts[i].name));
        Node *no_length = int_const(b, -1);
        PUSH(L->arena, args, is_null ? null_ref(b) : part->attributes);
        PUSH(L->arena, args,
             is_null ? no_length : choose(b, part->is_null, no_length, part->length));
    }
    if (!named) return null_ref(b);
    const Callee *callee = callee_for(
        L->unit, "tq_ref *tq_attributes_concatenate(tq_call *, tq_int, ...)", EFFECT_STABLE);
    return call_with(b, callee, args.count, args.items);
}

/* As a producer, a few scalars need no memory when only their elements are read. */
static Value *combine_scalars(Lowering *L, int count, const Argument *parts, tq_type element) {
    Builder *b = L->b;
    Node *data[MOST_IN_REGISTERS] = {0}, *length = int_const(b, count);
    for (int i = 0; i < count; i++) data[i] = widen(L, parts[i].value, element)->data;
    if (count == 1) return scalar(L, element, data[0]);
    Node *producer = begin_producer(b, element, 1, &length), *at = index_along(b, producer, 0);
    Node *picked = data[count - 1];
    for (int i = count - 2; i >= 0; i--) picked = choose(b, equals_int(b, at, i), data[i], picked);
    return finish_producer(L, producer, scalar(L, element, picked), length);
}

static void copy_part(Lowering *L, const Value *whole, Node *start, const Value *part) {
    Builder *b = L->b;
    Node *loop = is_int(part->length, 1) ? NULL : begin_loop(b, part->length, LOOP_MATERIALIZE);
    Node *at = loop ? index_along(b, loop, 0) : int_const(b, 0);
    store_to(b, whole->element, whole->data, binary_op(b, OP_ADD, start, at),
             widen(L, element_at(L, part, at, NULL), whole->element)->data);
    if (loop) finish(b, loop);
}

static Value *combine_vectors(Lowering *L, int count, const Argument *parts, tq_type element) {
    Builder *b = L->b;
    const Value *first = parts[0].value;
    Node *length = int_const(b, 0), *start = length;
    for (int i = 0; i < count; i++) length = binary_op(b, OP_ADD, length, parts[i].value->length);
    length = checked_length(L, length);
    /* x <- c(x, v) in a loop appends in place. */
    bool appends = first->rank && first->element == element &&
                   (first->data->op == OP_GET || first->data->op == OP_GROW);
    Node *buffer = appends ? grow(b, element, own(b, element, first->data, first->length),
                                  first->length, length)
                           : alloc(b, element, length);
    Value *whole = vector(L, element, buffer, length);
    for (int i = 0; i < count; i++) {
        if (i || !appends) copy_part(L, whole, start, parts[i].value);
        start = binary_op(b, OP_ADD, start, parts[i].value->length);
    }
    return whole;
}

static const Value *lower_combine(Lowering *L, Call *call) {
    Builder *b = L->b;
    Argument *parts = NEW_ARRAY(L->arena, Argument, call->count);
    Argument *with_nulls = NEW_ARRAY(L->arena, Argument, call->count);
    int count = 0;
    tq_type element = TQ_RAW;
    for (int i = 0; i < call->count; i++) {
        Argument part = call->arguments[i];
        bool is_option =
            part.name && (!strcmp(part.name, "recursive") || !strcmp(part.name, "use.names"));
        if (!part.value || is_option || part.value->kind == SHAPE_FUNCTION) return NULL;
        if (part.value->kind == SHAPE_RECORD) part.value = as_vector(L, part.value);
        with_nulls[i] = part;
        if (part.value->kind == SHAPE_NULL) continue;
        if (part.value->element > element) element = part.value->element;
        parts[count++] = part;
    }
    if (!count) return L->null;
    Node *type = int_const(b, TQ_RAW), *is_null = bool_const(b, true);
    const Shape *item = parts[0].value->item;
    bool all_scalars = count <= MOST_IN_REGISTERS;
    for (int i = 0; i < count; i++) {
        const Value *part = parts[i].value;
        bool widens = is_number(part) &&
                      (element <= TQ_COMPLEX || (element == TQ_STRING && is_plain_na(part)));
        if (part->element != element && !widens)
            return delegate(L, call, SAY(L, "%c1", "rnnncso"[element]));
        Node *own_type = choose(b, part->is_null, int_const(b, TQ_LOGICAL), part->type);
        type = binary_op(b, OP_MAX, type, is_number(part) ? own_type : part->type);
        is_null = both(b, is_null, part->is_null);
        item = join_items(L, item, part->item);
        all_scalars &= !part->rank && is_false(part->is_null);
    }
    Node *attributes = names_of_parts(L, call->count, with_nulls);
    Value *whole = (all_scalars ? combine_scalars : combine_vectors)(L, count, parts, element);
    whole->type = type;
    whole->is_null = is_null;
    whole->item = item;
    whole->attributes = attributes;
    return whole;
}

static const Value *lower_list(Lowering *L, Call *call) {
    const char **names = NEW_ARRAY(L->arena, const char *, call->count);
    const char **labels = NEW_ARRAY(L->arena, const char *, call->count);
    const Value **fields = NEW_ARRAY(L->arena, const Value *, call->count);
    bool tagged = false;
    for (int i = 0; i < call->count; i++) {
        const Argument *argument = &call->arguments[i];
        if (!(fields[i] = argument->value)) return NULL;
        names[i] = argument->name ? argument->name : "";
        labels[i] =
            argument->code && argument->code->kind == AST_SYMBOL ? argument->code->text : NULL;
        tagged |= argument->name != NULL;
    }
    Value *list = record(L, call->count, tagged ? names : NULL, fields);
    list->field_labels = labels;
    return list;
}

const Core core_combine[] = {
    {"c", lower_combine, 0, -1, CORE_TAKES_TAGS | CORE_TAKES_NULL, 0},
    {"list", lower_list, 0, -1, CORE_TAKES_TAGS | CORE_TAKES_NULL | CORE_TAKES_ANY, 0},
    {0},
};
