/* Shapes: the part of a Value that is known at compile time, and the join of two. */
#include "lower/lower.h"

#include <string.h>

enum { DEEPEST_SHAPE = 4 }; /* a loop or a recursion can nest lists without end */
static const Shape ANY = {.kind = SHAPE_ANY}, NOTHING = {.kind = SHAPE_NULL};

static const Shape *kept(Lowering *L, Shape shape) {
    return arena_copy(L->arena, &shape, sizeof shape);
}

static int depth_of(const Shape *shape) {
    int depth = shape->item ? depth_of(shape->item) : 0;
    for (int i = 0; i < shape->field_count; i++) {
        int field = depth_of(shape->fields[i]);
        if (field > depth) depth = field;
    }
    return depth + 1;
}

const Shape *shape_of(Lowering *L, const Value *value) {
    if (value->kind == SHAPE_ANY) return &ANY;
    if (value->kind == SHAPE_NULL) return &NOTHING;
    const Shape **fields = NEW_ARRAY(L->arena, const Shape *, value->field_count);
    for (int i = 0; i < value->field_count; i++) fields[i] = shape_of(L, value->fields[i]);
    const Shape *shape = kept(L, (Shape){.kind = value->kind,
                                         .element = value->element,
                                         .rank = value->rank,
                                         .attributed = is_attributed(value),
                                         .data_frame = value->data_frame,
                                         .maybe_null = !is_false(value->is_null),
                                         .maybe_flat = !is_false(value->is_flat),
                                         .mixed = is_mixed(value),
                                         .item = value->item,
                                         .field_count = value->field_count,
                                         .field_names = value->field_names,
                                         .fields = fields,
                                         .function = value->callable});
    return depth_of(shape) > DEEPEST_SHAPE ? &ANY : shape;
}

static bool same_fields(const Shape *x, const Shape *y) {
    if (x->field_count != y->field_count || !x->field_names != !y->field_names) return false;
    for (int i = 0; x->field_names && i < x->field_count; i++)
        if (strcmp(x->field_names[i], y->field_names[i]) != 0) return false;
    return x->data_frame == y->data_frame;
}

static bool same_function(const Callable *x, const Callable *y) {
    if (x->choices.count != y->choices.count) return false;
    for (int i = 0; i < x->choices.count; i++)
        if (!same_function(x->choices.items[i], y->choices.items[i])) return false;
    return x->code == y->code && x->frame == y->frame && x->object == y->object &&
           x->builtin == y->builtin && x->external == y->external && x->lazy_slot == y->lazy_slot;
}

int choice_index(const Callable *choices, const Callable *function) {
    for (int i = 0; i < choices->choices.count; i++)
        if (same_function(choices->choices.items[i], function)) return i;
    return -1;
}

bool same_shape(const Shape *x, const Shape *y) {
    if (!x || !y || x->kind != y->kind) return x == y;
    if (x->kind == SHAPE_FUNCTION)
        return x->maybe_null == y->maybe_null && same_function(x->function, y->function);
    if (x->element != y->element || x->rank != y->rank || x->attributed != y->attributed ||
        x->maybe_null != y->maybe_null || x->maybe_flat != y->maybe_flat || x->mixed != y->mixed ||
        !same_fields(x, y) || !same_shape(x->item, y->item))
        return false;
    for (int i = 0; i < x->field_count; i++)
        if (!same_shape(x->fields[i], y->fields[i])) return false;
    return true;
}

bool holds_function(const Shape *shape) {
    for (int i = 0; shape && i < shape->field_count; i++)
        if (holds_function(shape->fields[i])) return true;
    return shape && (shape->kind == SHAPE_FUNCTION || holds_function(shape->item));
}

/* An item of NULL stands for a list with nothing but NULLs in it, if anything. */
const Shape *join_items(Lowering *L, const Shape *x, const Shape *y) {
    if (holds_function(x) || holds_function(y)) return &ANY;
    const Shape *joined = join_shapes(L, x ? x : &NOTHING, y ? y : &NOTHING);
    return joined->kind == SHAPE_NULL ? NULL : joined;
}

static Shape as_list_shape(Lowering *L, const Shape *shape) {
    if (shape->kind != SHAPE_RECORD) return *shape;
    Shape list = {SHAPE_VECTOR, TQ_OBJECT, 1, .attributed = shape->field_names,
                  .maybe_null = shape->maybe_null};
    for (int i = 0; i < shape->field_count; i++)
        list.item = join_items(L, i ? list.item : shape->fields[0], shape->fields[i]);
    return shape->data_frame ? ANY : list;
}

static const Shape *join_records(Lowering *L, const Shape *x, const Shape *y) {
    Shape joined = *x;
    const Shape **fields = NEW_ARRAY(L->arena, const Shape *, x->field_count);
    for (int i = 0; i < x->field_count; i++)
        if (!(fields[i] = join_shapes(L, x->fields[i], y->fields[i]))) return NULL;
    joined.fields = fields;
    joined.attributed |= y->attributed;
    joined.maybe_null |= y->maybe_null;
    return kept(L, joined);
}

static bool is_numeric(tq_type element) {
    return element >= TQ_LOGICAL && element <= TQ_DOUBLE;
}

static const Shape *join_vectors(Lowering *L, Shape x, Shape y) {
    if (x.kind != SHAPE_VECTOR || y.kind != SHAPE_VECTOR) return &ANY;
    tq_type element = x.element > y.element ? x.element : y.element;
    tq_type narrower = x.element + y.element - element;
    int rank = x.rank > y.rank ? x.rank : y.rank;
    bool related = is_numeric(narrower) && (is_numeric(element) || element == TQ_EXTENDED);
    if ((x.element != y.element && !related) || (x.rank != y.rank && rank > 2)) return &ANY;
    return kept(
        L, (Shape){SHAPE_VECTOR, element, rank, .attributed = x.attributed || y.attributed,
                   .maybe_null = x.maybe_null || y.maybe_null,
                   .maybe_flat = x.maybe_flat || y.maybe_flat || (x.rank != y.rank && rank == 2),
                   .mixed = (x.mixed || y.mixed || narrower != element) && element != TQ_EXTENDED,
                   .item = join_items(L, x.item, y.item)});
}

/* A closure from a call that has ended cannot be one of the choices: its frame is gone. */
static bool add_choices(Lowering *L, Callable *all, const Callable *function) {
    enum { MOST_CHOICES = 12 };
    for (int i = 0; i < function->choices.count; i++)
        if (!add_choices(L, all, function->choices.items[i])) return false;
    if (function->choices.count || choice_index(all, function) >= 0) return true;
    bool is_active = !function->frame;
    for (const Frame *frame = L->frame; frame; frame = frame->caller)
        is_active |= frame == function->frame;
    PUSH(L->arena, all->choices, function);
    return is_active && function->name && !function->lazy_slot &&
           all->choices.count <= MOST_CHOICES;
}

static const Shape *join_functions(Lowering *L, const Shape *x, const Shape *y) {
    Callable *all = NEW(L->arena, Callable);
    all->name = "function";
    Shape joined = {SHAPE_FUNCTION, .maybe_null = x->maybe_null || y->maybe_null, .function = all};
    for (int i = 0; i < 2; i++) {
        const Shape *one = i ? y : x;
        joined.maybe_null |= one->kind == SHAPE_NULL;
        if (one->kind != SHAPE_NULL &&
            (one->kind != SHAPE_FUNCTION || !add_choices(L, all, one->function)))
            return NULL;
    }
    return kept(L, joined);
}

const Shape *join_shapes(Lowering *L, const Shape *x, const Shape *y) {
    if (same_shape(x, y)) return x;
    if (x->kind == SHAPE_FUNCTION || y->kind == SHAPE_FUNCTION) return join_functions(L, x, y);
    if (x->kind == SHAPE_ANY || y->kind == SHAPE_ANY) return &ANY;
    if (x->kind == SHAPE_NULL || y->kind == SHAPE_NULL) {
        Shape optional = x->kind == SHAPE_NULL ? *y : *x;
        optional.maybe_null = true;
        return kept(L, optional);
    }
    if (x->kind == SHAPE_RECORD && y->kind == SHAPE_RECORD && same_fields(x, y))
        return join_records(L, x, y);
    return join_vectors(L, as_list_shape(L, x), as_list_shape(L, y));
}

static const Shape *read_code(Lowering *L, const char **code, const Value *first);

static const Shape *read_record_code(Lowering *L, const char **code, const Value *first) {
    Names names = {0};
    LIST_OF(const Shape *) fields = {0};
    while (**code != '}') {
        const char *name = *code + 1 + strspn(*code + 1, " "), *colon = strchr(name, ':');
        *code = colon + 1;
        PUSH(L->arena, names, SAY(L, "%.*s", (int)(colon - name), name));
        PUSH(L->arena, fields, read_code(L, code, first));
    }
    ++*code;
    return kept(L, (Shape){SHAPE_RECORD, TQ_OBJECT, 1, .field_count = names.count,
                           .field_names = names.items, .fields = fields.items});
}

static const Shape *read_code(Lowering *L, const char **code, const Value *first) {
    static const char LETTERS[] = "rlidcso";
    const char *at = *code;
    if (*at == '{') return read_record_code(L, code, first);
    *code += strcspn(at, ",}");
    if (!strncmp(at, "function", strlen("function")))
        return kept(L, (Shape){.kind = SHAPE_FUNCTION});
    if (!strncmp(at, "null", strlen("null"))) return &NOTHING;
    bool follows_first = at[0] == 't' || at[1] == '*';
    if (at[0] == 'a' || (follows_first && (!first || first->kind != SHAPE_VECTOR))) return &ANY;
    Shape shape = {SHAPE_VECTOR, TQ_DOUBLE, at[1] == '*' ? first->rank : at[1] - '0',
                   .attributed = true, .mixed = at[0] == 'n'};
    if (at[0] == 't') {
        shape.element = first->element;
        shape.mixed = is_mixed(first);
    } else if (at[0] != 'n') {
        shape.element = (tq_type)(strchr(LETTERS, at[0]) - LETTERS);
    }
    shape.maybe_flat = shape.rank == 2;
    if (shape.element == TQ_OBJECT) {
        shape.item = &ANY;
        shape.rank += !shape.rank;
    }
    return kept(L, shape);
}

const Shape *shape_from_code(Lowering *L, const char *code, const Value *first) {
    return code ? read_code(L, &code, first) : &ANY;
}

const char *describe_shape(Arena *arena, const Shape *shape) {
    static const char *const KINDS[] = {"any", "NULL", NULL, "list", "function", "missing"};
    if (shape->kind != SHAPE_VECTOR) return shape->data_frame ? "data.frame" : KINDS[shape->kind];
    Text text = {.arena = arena};
    text_format(&text, "%s%s", shape->mixed ? "up to " : "", element_name(shape->element));
    for (int axis = 0; axis < shape->rank; axis++) text_add(&text, axis ? ", NA" : "[NA");
    text_format(&text, "%s%s", shape->rank ? "]" : "", shape->maybe_null ? " or NULL" : "");
    return text.chars;
}
