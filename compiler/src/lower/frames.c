/* Data frames, which are records of columns whose attributes hold the class and the row names. */
#include "lower/lower.h"

/* x[rows, ] and x[rows, "name"]. */
const Value *subset_frame(Lowering *L, Call *call) {
    const Value *x = OPERAND(call, 0);
    if (call->count != 3 || call->arguments[1].name || call->arguments[2].name) return NULL;
    const Value *rows = OPERAND(call, 1), *column = OPERAND(call, 2);
    x = not_null(L, x);
    if (column) {
        int field = constant_field(L, x, column);
        if (field < 0 || x->fields[field]->rank > 1 || (rows && !is_number(rows))) return NULL;
        return rows ? call_prelude(L, "[", VALUES(x->fields[field], rows)) : x->fields[field];
    }
    if (x->field_count < 2) return NULL;
    /* R works out the row names, and the columns keep their types. */
    const Value **columns = NEW_ARRAY(L->arena, const Value *, x->field_count);
    for (int i = 0; i < x->field_count; i++) {
        if (x->fields[i]->rank > 1 || is_list(x->fields[i])) return NULL;
        columns[i] = as_vector(L, x->fields[i]);
    }
    Value *model = edit(L, x);
    model->fields = columns;
    return unbox(L, delegate(L, call, NULL)->data, shape_of(L, model));
}

/* The fields of a list, under the tags or variable names of another, with an empty data frame's
 * attributes. */
static const Value *lower_as_frame(Lowering *L, Call *call) {
    const Value *columns = OPERAND(call, 0), *given = OPERAND(call, 1);
    const char **names = NEW_ARRAY(L->arena, const char *, given->field_count);
    for (int i = 0; i < given->field_count; i++) {
        bool is_tagged = given->field_names && *given->field_names[i];
        names[i] = is_tagged ? given->field_names[i] : given->field_labels[i];
        if (!names[i]) return decline(L);
    }
    Value *frame = record(L, columns->field_count, names, columns->fields);
    frame->data_frame = true;
    frame->attributes =
        CALL(L->b, "tq_ref *tq_attributes_of(tq_call *, tq_ref *)", STABLE, OPERAND(call, 2)->data);
    const Value *boxed = any_value(L, boxed_names(L, columns->field_count, names));
    frame->attributes =
        CALL(L->b, "tq_ref *tq_attributes_set(tq_call *, tq_ref *, tq_int, tq_ref *)", STABLE,
             frame->attributes, int_const(L->b, TQ_NAMES), boxed->data);
    return frame;
}

const Core core_frames[] = {
    {".as_frame", lower_as_frame, 3, 3, CORE_TAKES_ANY, 0},
    {0},
};
