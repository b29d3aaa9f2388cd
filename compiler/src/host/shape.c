/* Describes R values as shapes. A list's items are joined into one shape that all of them fit. */
#include "host/shape.h"

#include "host/fit.h"
#include "host/glue.h"

#include <string.h>

enum { DEEPEST_LIST = 4 };

static const Shape any_shape = {.kind = SHAPE_ANY};

static bool have_same_fields(const Shape *one, const Shape *other) {
    if (one->field_count != other->field_count || one->data_frame != other->data_frame)
        return false;
    for (int i = 0; i < one->field_count; i++)
        if (strcmp(one->field_names[i], other->field_names[i]) != 0) return false;
    return true;
}

static const Shape *joined(Arena *arena, const Shape *one, const Shape *other) {
    if (!one || !other) return one ? one : other;
    if (one->kind == SHAPE_ANY || other->kind == SHAPE_ANY) return &any_shape;
    Shape *both = arena_copy(arena, one->kind == SHAPE_NULL ? other : one, sizeof *both);
    if (one->kind == SHAPE_NULL || other->kind == SHAPE_NULL) {
        both->maybe_null = both->kind != SHAPE_NULL;
        return both;
    }
    if (other->rank == 1 && both->rank == 0) both->rank = 1;
    bool ranks_agree = both->rank == other->rank || (both->rank == 1 && other->rank == 0);
    if (one->kind != other->kind || one->element != other->element || !ranks_agree ||
        one->function != other->function || !have_same_fields(one, other))
        return &any_shape;
    both->attributed |= other->attributed;
    both->maybe_null |= other->maybe_null;
    both->item = joined(arena, one->item, other->item);
    if (both->item && !(one->item && other->item))
        both->item = joined(arena, both->item, &(Shape){.kind = SHAPE_NULL});
    const Shape **fields = NEW_ARRAY(arena, const Shape *, both->field_count);
    for (int i = 0; i < both->field_count; i++)
        fields[i] = joined(arena, one->fields[i], other->fields[i]);
    both->fields = fields;
    return both;
}

static const Shape *shape_at_depth(Arena *arena, SEXP value, bool general, int depth);

static void describe_fields(Arena *arena, Shape *shape, SEXP record, bool general, int depth) {
    shape->field_count = LENGTH(record);
    const char **names = NEW_ARRAY(arena, const char *, shape->field_count);
    const Shape **fields = NEW_ARRAY(arena, const Shape *, shape->field_count);
    for (int i = 0; i < shape->field_count; i++) {
        names[i] = utf8_text(arena, STRING_ELT(Rf_getAttrib(record, R_NamesSymbol), i));
        fields[i] = shape_at_depth(arena, VECTOR_ELT(record, i), general, depth + 1);
    }
    shape->field_names = names;
    shape->fields = fields;
}

static void describe_items(Arena *arena, Shape *shape, SEXP list, bool general, int depth) {
    const Shape *item = NULL;
    for (R_xlen_t i = 0; i < XLENGTH(list); i++) {
        SEXP value = VECTOR_ELT(list, i);
        if (item && shape_fits(item, value, false)) continue;
        item = joined(arena, item, shape_at_depth(arena, value, general, depth + 1));
    }
    shape->item = item && item->kind == SHAPE_NULL ? NULL : item;
}

static const Shape *shape_at_depth(Arena *arena, SEXP value, bool general, int depth) {
    Shape *shape = NEW(arena, Shape);
    *shape = outline_of(value);
    if (shape->kind == SHAPE_MISSING && depth > 0) return &any_shape;
    if (shape->kind == SHAPE_FUNCTION) shape->function = value;
    if (shape->kind != SHAPE_VECTOR && shape->kind != SHAPE_RECORD) return shape;
    if (general && shape->kind == SHAPE_VECTOR) {
        shape->attributed = true;
        if (shape->rank == 0) shape->rank = 1;
    }
    if (shape->element != TQ_OBJECT) return shape;
    if (depth == DEEPEST_LIST) return &any_shape;
    (shape->kind == SHAPE_RECORD ? describe_fields : describe_items)(arena, shape, value, general,
                                                                     depth);
    return shape;
}

const Shape *shape_of_value(Arena *arena, SEXP value, bool general) {
    return shape_at_depth(arena, value, general, 0);
}

const Shape *lasting_shape(Arena *arena, const Shape *shape, SEXP keeper) {
    if (!shape) return NULL;
    Shape *copy = arena_copy(arena, shape, sizeof *shape);
    if (shape->function) keep(keeper, (SEXP)shape->function);
    copy->item = lasting_shape(arena, shape->item, keeper);
    const char **names = NEW_ARRAY(arena, const char *, shape->field_count);
    const Shape **fields = NEW_ARRAY(arena, const Shape *, shape->field_count);
    for (int i = 0; i < shape->field_count; i++) {
        names[i] = arena_format(arena, "%s", shape->field_names[i]);
        fields[i] = lasting_shape(arena, shape->fields[i], keeper);
    }
    copy->field_names = names;
    copy->fields = fields;
    return copy;
}

const char *shape_in_words(Arena *arena, const Shape *shape) {
    static const char *const elements[] = {"raw",     "logical",   "integer", "double",
                                           "complex", "character", "list"};
    static const char *const ranks[] = {"scalar", "vector", "matrix", "array"};
    switch (shape->kind) {
    case SHAPE_ANY: return "any object";
    case SHAPE_NULL: return "NULL";
    case SHAPE_FUNCTION: return "function";
    case SHAPE_MISSING: return "missing";
    case SHAPE_RECORD: return shape->data_frame ? "data frame" : "named list";
    default:
        return arena_format(arena, "%s %s%s", elements[shape->element],
                            ranks[shape->rank < 3 ? shape->rank : 3],
                            shape->attributed ? " with attributes" : "");
    }
}
