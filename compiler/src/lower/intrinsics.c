/* What only the prelude can call: see docs/adding-a-builtin.md. */
#include "lower/lower.h"

#include <string.h>

static Node *integer_from(Lowering *L, const Value *number) {
    Node *missing;
    if (!is_number(number)) return decline(L)->length;
    Node *whole = truncated(L, element_at(L, number, int_const(L->b, 0), NULL), &missing);
    return unary_op(L->b, OP_VALID, whole);
}

static Node *length_from(Lowering *L, const Value *number) {
    if (!is_number(number)) return decline(L)->length;
    const Value *one = element_at(L, number, int_const(L->b, 0), NULL);
    return checked_length(L, one->data->type == TYPE_INT ? one->data
                                                         : convert(L->b, one->data, TYPE_INT));
}

const char *constant_text(Lowering *L, const Value *value) {
    if (!value->text)
        reject(L, "internal", "an intrinsic needs a constant string", "This is a fault in tccq.");
    return value->text;
}

const Value *decline(Lowering *L) {
    L->declined = true;
    L->b->region->terminated = true;
    return L->null;
}

/* ---- Producers */

void prepare_element_function(Lowering *L, const Value *function) {
    if (!function->callable || !function->callable->frame) return;
    Frame *current = L->frame;
    L->frame = function->callable->frame;
    force_early(L, function->callable->code);
    L->frame = current;
}

/* What is computed for one element may not outlive it. */
static const Value *element_from(Lowering *L, const Value **operands, const void *data) {
    const Call *call = data;
    State before = snapshot(L);
    Node *producer = L->b->region->owner;
    const Value *element = apply_to(L, OPERAND(call, 0), call->count - 1, operands);
    if (is_unreachable(L->b)) return scalar(L, TQ_LOGICAL, int_const(L->b, 0));
    if (!producer || producer->op != OP_PRODUCER) return element;
    bool fits = is_scalar(element) && !is_inside(element->type, producer);
    for (int i = 0; i < before.count; i++) {
        const Slot *slot = L->state.items[i];
        fits &= slot == slot_in(before, i) ||
                (slot->promise && slot->promise->frame->function->prelude);
    }
    restore(L, before);
    if (!fits) decline(L);
    return fits ? not_null(L, element) : scalar(L, TQ_LOGICAL, int_const(L->b, 0));
}

static const Value *at_index(Lowering *L, const Value *function, Node *producer) {
    const Value *indexes[MOST_RANK];
    for (int axis = 0; axis < producer->count; axis++)
        indexes[axis] = scalar(L, TQ_INTEGER, plus(L->b, index_along(L->b, producer, axis), 1));
    Call call = {.count = producer->count + 1, .arguments = &(Argument){.value = function}};
    return element_from(L, indexes, &call);
}

static const Value *lower_generate(Lowering *L, Call *call) {
    int rank = call->count - 1;
    Node *extents[2], *length = int_const(L->b, 1);
    for (int axis = 0; axis < rank; axis++) {
        extents[axis] = length_from(L, OPERAND(call, axis));
        length = checked_length(L, binary_op(L->b, OP_MUL, length, extents[axis]));
    }
    prepare_element_function(L, OPERAND(call, rank));
    Node *producer = begin_producer(L->b, TQ_LOGICAL, rank, extents);
    Value *made = finish_producer(L, producer, at_index(L, OPERAND(call, rank), producer), length);
    made->rank = rank;
    memcpy(made->extents, extents, sizeof(Node *) * (size_t)rank);
    return made;
}

static const Value *lower_map(Lowering *L, Call *call) {
    const Value **operands = NEW_ARRAY(L->arena, const Value *, call->count);
    for (int i = 1; i < call->count; i++) {
        operands[i - 1] = OPERAND(call, i);
        if (operands[i - 1]->kind != SHAPE_VECTOR || is_list(operands[i - 1])) return decline(L);
    }
    prepare_element_function(L, OPERAND(call, 0));
    return map_many(L, call->count - 1, operands, element_from, call);
}

static const Value *lower_filter(Lowering *L, Call *call) {
    Builder *b = L->b;
    Node *length = length_from(L, OPERAND(call, 0));
    prepare_element_function(L, OPERAND(call, 1));
    prepare_element_function(L, OPERAND(call, 2));
    Node *producer = begin_producer(b, TQ_LOGICAL, 1, &length), *missing;
    producer->marks.filters = true;
    index_along(b, producer, 0);
    Node *keep = truth_of(L, at_index(L, OPERAND(call, 1), producer), &missing);
    const Value *element = at_index(L, OPERAND(call, 2), producer);
    producer->element = element->element;
    yield(b, element->data, both(b, keep, negation(b, missing)));
    finish(b, producer);
    return typed_like(vector(L, element->element, producer, count_of(b, producer)), element);
}

/* ---- Elements and storage */

static Node *offset_from(Lowering *L, const Value *x, const Argument *indexes, int count) {
    Node *at = plus(L->b, integer_from(L, indexes[0].value), -1);
    if (count == 1) return at;
    return offset(L->b, at, plus(L->b, integer_from(L, indexes[1].value), -1),
                  extent_along(L, x, 0));
}

static const Value *lower_at(Lowering *L, Call *call) {
    const Value *x = OPERAND(call, 0);
    int field = x->kind == SHAPE_RECORD ? constant_field(L, x, OPERAND(call, 1)) : -1;
    if (field >= 0) return x->fields[field];
    if (x->kind == SHAPE_RECORD) x = as_vector(L, x);
    if (x->kind == SHAPE_NULL) return bail(L, "null", "an element of NULL was read");
    if (x->kind != SHAPE_VECTOR) return decline(L);
    Node *at = offset_from(L, x, call->arguments + 1, call->count - 1);
    return is_list(x) ? list_item(L, x, at) : element_at(L, x, at, NULL);
}

static const Value *lower_at_assign(Lowering *L, Call *call) {
    Value *x = edit(L, as_vector(L, OPERAND(call, 0)));
    const Value *value = OPERAND(call, call->count - 1);
    if (x->kind != SHAPE_VECTOR ||
        (!is_list(x) && (value->kind != SHAPE_VECTOR || value->element > x->element)))
        return decline(L);
    Node *data = is_list(x)
                     ? box(L, value)
                     : widen(L, element_at(L, value, int_const(L->b, 0), NULL), x->element)->data;
    if (is_list(x)) x->item = join_items(L, x->item, shape_of(L, value));
    if (is_mixed(x)) x->type = binary_op(L->b, OP_MAX, x->type, value->type);
    x->data = own(L->b, x->element, x->data, x->length);
    x->sequence = NULL;
    x->negated = NULL;
    store_to(L->b, x->element, x->data, offset_from(L, x, call->arguments + 1, call->count - 2),
             data);
    return x;
}

static const Value *lower_like(Lowering *L, Call *call) {
    const Value *model = OPERAND(call, 0);
    if (model->kind != SHAPE_VECTOR && model->kind != SHAPE_RECORD) return decline(L);
    Node *length = length_from(L, OPERAND(call, 1));
    Value *made = vector(L, model->element, alloc(L->b, model->element, length), length);
    return model->kind == SHAPE_VECTOR && !is_list(model) ? typed_like(made, model) : made;
}

static const Value *lower_extended(Lowering *L, Call *call) {
    return is_number(OPERAND(call, 0)) ? widen(L, OPERAND(call, 0), TQ_EXTENDED) : decline(L);
}

static const Value *lower_part(Lowering *L, Call *call) {
    Node *z = widen(L, OPERAND(call, 0), TQ_COMPLEX)->data;
    return scalar(L, TQ_DOUBLE, part_of(L->b, z, is_int(OPERAND(call, 1)->data, 1)));
}

static const Value *lower_as_raw(Lowering *L, Call *call) {
    return scalar(
        L, TQ_RAW,
        binary_op(L->b, OP_BIT_AND, integer_from(L, OPERAND(call, 0)), int_const(L->b, UINT8_MAX)));
}

static const Value *lower_bits(Lowering *L, Call *call) {
    static const char *const NAMES[] = {"and", "or", "xor", "left", "right"};
    Builder *b = L->b;
    Op op = OP_BIT_AND;
    while (op < OP_SHIFT_RIGHT &&
           strcmp(NAMES[op - OP_BIT_AND], constant_text(L, OPERAND(call, 0))) != 0)
        op++;
    Node *x = OPERAND(call, 1)->data, *y = OPERAND(call, 2)->data, *word = int_const(b, UINT32_MAX);
    bool shifts = op >= OP_SHIFT_LEFT;
    if (!shifts && x->range.low >= 0 && y->range.low >= 0)
        return scalar(L, TQ_INTEGER, binary_op(b, op, x, y));
    Node *bits = binary_op(b, op, binary_op(b, OP_BIT_AND, x, word),
                           binary_op(b, OP_BIT_AND, y, shifts ? int_const(b, 31) : word));
    Node *shifted =
        binary_op(b, OP_BIT_AND, binary_op(b, OP_BIT_XOR, bits, int_const(b, -NA_INT)), word);
    return scalar(L, TQ_INTEGER, plus(b, shifted, NA_INT));
}

/* The greater of two integers, or the lesser, as one operation that the analyses understand. */
static const Value *lower_whole_extreme(Lowering *L, Call *call) {
    Builder *b = L->b;
    Op op = is_int(OPERAND(call, 0)->data, 1) ? OP_MAX : OP_MIN;
    Node *x = OPERAND(call, 1)->data, *y = OPERAND(call, 2)->data;
    Node *missing = either(b, rare(b, missing_int(b, x)), rare(b, missing_int(b, y)));
    Node *extreme = binary_op(b, op, unless_missing(x), unless_missing(y));
    return scalar(L, TQ_INTEGER, maybe(b, missing, extreme));
}

/* list(total, gaps) of integers or logicals: the exact total of those that are not NA, and how many
 * are. The total is carried in 64 bits, so the loop has no check and no branch. */
static const Value *lower_tally(Lowering *L, Call *call) {
    static const char *const NAMES[] = {"total", "gaps"};
    Builder *b = L->b;
    const Value *x = OPERAND(call, 0);
    if (!is_number(x) || x->element > TQ_INTEGER) return decline(L);
    bool counts = x->element == TQ_LOGICAL;
    Node *zero = int_const(b, 0), *loop = begin_loop(b, x->length, LOOP_FOLD);
    Var *total = carry(b, loop, zero, "total"), *gaps = carry(b, loop, zero, "gaps");
    gaps->range = (Range){0, INT32_MAX, false};
    total->range = counts ? gaps->range : (Range){-0x1p62, 0x1p62, false};
    Node *v = element_at(L, x, index_along(b, loop, 0), NULL)->data, *gap = missing_int(b, v);
    Node *more = binary_op(b, OP_ADD, get(b, total), choose(b, gap, zero, unless_missing(v)));
    Node *more_gaps = binary_op(b, OP_ADD, get(b, gaps), convert(b, gap, TYPE_INT));
    set(b, total, more);
    set(b, gaps, more_gaps);
    finish(b, loop);
    const Value *sum = counts ? scalar(L, TQ_INTEGER, get(b, total))
                              : scalar(L, TQ_EXTENDED, convert(b, get(b, total), TYPE_EXTENDED));
    return record(L, 2, NAMES, (const Value *[]){sum, scalar(L, TQ_INTEGER, get(b, gaps))});
}

/* ---- Questions */

/* Whether `gap` holds only if an operand of the comparison is NaN. */
static bool is_nan_among(const Node *gap, const Node *comparison) {
    if (gap->op == OP_RARE) return is_nan_among(gap->args[0], comparison);
    if (gap->op == OP_OR)
        return is_nan_among(gap->args[0], comparison) && is_nan_among(gap->args[1], comparison);
    return gap->op == OP_IS_NAN &&
           (gap->args[0] == comparison->args[0] || gap->args[0] == comparison->args[1]);
}

/* isTRUE() of one element. C's comparisons are already false for NaN. */
static const Value *lower_holds(Lowering *L, Call *call) {
    Node *missing, *truth = truth_of(L, only_element(L, OPERAND(call, 0)), &missing);
    bool compares = truth->op == OP_LESS || truth->op == OP_AT_MOST || truth->op == OP_EQUAL;
    if (compares && is_nan_among(missing, truth)) return flag_value(L, truth);
    return flag_value(L, both(L->b, truth, negation(L->b, missing)));
}

static const Value *lower_storage(Lowering *L, Call *call) {
    const Value *x = OPERAND(call, 0);
    Shape shape = {.kind = x->kind, .data_frame = x->data_frame};
    tq_type element = x->element == TQ_EXTENDED ? TQ_DOUBLE : x->element;
    return string_value(L, x->kind == SHAPE_VECTOR ? element_name(element)
                                                   : describe_shape(L->arena, &shape));
}

static const Value *lower_rank(Lowering *L, Call *call) {
    return scalar(L, TQ_INTEGER, int_const(L->b, OPERAND(call, 0)->rank));
}

Node *extent_along(Lowering *L, const Value *x, int axis) {
    Builder *b = L->b;
    if (x->data_frame)
        return axis || !x->field_count ? x->length : extent_along(L, x->fields[0], 0);
    Node *plain = axis ? int_const(b, 1) : x->length;
    return x->rank > 1 && axis < x->rank ? choose(b, x->is_flat, plain, x->extents[axis]) : plain;
}

static const Value *lower_extent(Lowering *L, Call *call) {
    Builder *b = L->b;
    const Value *x = OPERAND(call, 0);
    Node *axis = integer_from(L, OPERAND(call, 1)), *extent = int_const(b, 1);
    bool known = x->kind != SHAPE_ANY &&
                 (!x->data_frame || (x->field_count && x->fields[0]->kind == SHAPE_VECTOR));
    for (int i = 0; i < 2 || i < x->rank; i++)
        extent = choose(b, equals_int(b, axis, i + 1), extent_along(L, x, i), extent);
    return known ? scalar(L, TQ_INTEGER, extent) : decline(L);
}

static const Value *lower_is_constant(Lowering *L, Call *call) {
    const Value *x = OPERAND(call, 0);
    return flag_value(L, bool_const(L->b, is_scalar(x) && is_false(x->is_null) &&
                                              (x->text || x->data->op == OP_CONST)));
}

/* Whether it is a short list of known fields that one loop could not treat alike. */
static const Value *lower_is_uneven(Lowering *L, Call *call) {
    enum { MOST_FIELDS = 12 };
    const Value *x = OPERAND(call, 0);
    bool uneven = x->data_frame;
    for (int i = 0; i < x->field_count; i++)
        uneven |= x->fields[i]->callable ||
                  !same_shape(shape_of(L, x->fields[i]), shape_of(L, x->fields[0]));
    return flag_value(L, bool_const(L->b, uneven && x->field_count <= MOST_FIELDS));
}

static const Value *lower_attributed(Lowering *L, Call *call) {
    const Value *x = OPERAND(call, 0);
    if (x->field_names || x->kind == SHAPE_ANY) return flag_value(L, bool_const(L->b, true));
    return flag_value(L, differs(L->b, x->attributes, null_ref(L->b)));
}

static const Value *lower_labels(Lowering *L, Call *call) {
    bool with_variables = call->callee->core->variant;
    const Value **labels = NEW_ARRAY(L->arena, const Value *, call->count);
    for (int i = 0; i < call->count; i++) {
        const Argument *argument = &call->arguments[i];
        bool is_variable = with_variables && argument->code && argument->code->kind == AST_SYMBOL;
        labels[i] = string_value(L, argument->name ? argument->name
                                    : is_variable  ? argument->code->text
                                                   : "");
    }
    return call_prelude(L, call->count ? "c" : "character", call->count, labels);
}

static const Value *lower_rarely(Lowering *L, Call *call) {
    Node *missing, *truth = truth_of(L, only_element(L, OPERAND(call, 0)), &missing);
    return logical_value(L, missing, rare(L->b, truth));
}

/* ---- Attributes */

static Value *decorated(Lowering *L, const Value *x) {
    if (x->kind == SHAPE_RECORD) x = as_vector(L, x);
    return edit(L, x->kind == SHAPE_VECTOR ? x : decline(L));
}

static const Value *lower_with_dim(Lowering *L, Call *call) {
    int first = 1 + call->callee->core->variant, rank = call->count - first;
    Value *x = edit(L, without_attributes(L, decorated(L, OPERAND(call, 0))));
    if (!rank || is_unreachable(L->b)) return x;
    if (rank == 1) return decline(L);
    x = edit(L, as_vector(L, x));
    x->rank = rank;
    for (int axis = 0; axis < rank; axis++)
        x->extents[axis] = integer_from(L, OPERAND(call, first + axis));
    Node *missing;
    if (first > 1) x->is_flat = negation(L->b, truth_of(L, OPERAND(call, 1), &missing));
    return is_true(x->is_flat) ? without_attributes(L, x) : x;
}

static const Value *lower_with_attributes(Lowering *L, Call *call) {
    int parts = 0;
    for (int i = 2; i < call->count; i++) {
        char initial = constant_text(L, OPERAND(call, i))[0];
        parts |= initial == 'n' ? TQ_NAMES : initial == 'd' ? TQ_DIMNAMES : TQ_OTHER_ATTRIBUTES;
    }
    const Value *from = OPERAND(call, 1);
    if (from->kind == SHAPE_RECORD) from = as_vector(L, from);
    return with_attributes(L, decorated(L, OPERAND(call, 0)), keep_attributes(L, from, parts));
}

static const Value *lower_with_names(Lowering *L, Call *call) {
    Value *x = decorated(L, OPERAND(call, 0));
    if (OPERAND(call, 1)->kind == SHAPE_NULL && !is_attributed(x)) return x;
    x->attributes =
        CALL(L->b, "tq_ref *tq_attributes_set(tq_call *, tq_ref *, tq_int, tq_ref *)", STABLE,
             x->attributes, int_const(L->b, call->callee->core->variant), box(L, OPERAND(call, 1)));
    return x;
}

static const Value *lower_with_axes(Lowering *L, Call *call) {
    Value *result = decorated(L, OPERAND(call, 0));
    const Value *x = OPERAND(call, 1), *y = OPERAND(call, 3);
    if (!(x->rank == 2 && is_attributed(x)) && !(y->rank == 2 && is_attributed(y))) return result;
    result->attributes =
        CALL(L->b,
             "tq_ref *tq_attributes_of_axes(tq_call *, tq_ref *, tq_int, tq_ref *, tq_int, tq_int)",
             STABLE, x->attributes, plus(L->b, OPERAND(call, 2)->data, -1), y->attributes,
             plus(L->b, OPERAND(call, 4)->data, -1), OPERAND(call, 5)->data);
    return result;
}

static const Value *lower_with_type_of(Lowering *L, Call *call) {
    const Value *x = OPERAND(call, 0), *model = OPERAND(call, 1);
    if (!is_number(x) || !is_number(model)) return x;
    if (x->element >= TQ_DOUBLE && model->element < TQ_DOUBLE)
        x = call_prelude(L, "as.integer", VALUES(x));
    Value *typed = edit(L, widen(L, x, model->element));
    typed->type = model->type;
    return shaped_like(typed, OPERAND(call, 0));
}

/* ---- Functions */

/* The function that a constant string names where the builtin was called. */
static const Value *lower_users_function(Lowering *L, Call *call) {
    return function_by_string(L, OPERAND(call, 0), 0);
}

static int nesting_in(const Ast *code) {
    if (code->kind == AST_FUNCTION) return nesting_in(code->body);
    if (code->kind != AST_CALL) return 0;
    int deepest = 0;
    for (int i = 0; i < code->count; i++) {
        int depth = nesting_in(code->arguments[i].value);
        if (depth > deepest) deepest = depth;
    }
    return deepest + (code->callee->kind == AST_SYMBOL &&
                      is_among_words(code->callee->text, " sapply mapply apply replicate "));
}

/* How deeply calls that simplify their results nest in a function. */
static const Value *lower_nesting(Lowering *L, Call *call) {
    const Callable *function = OPERAND(call, 0)->callable;
    bool is_users = function && function->code && !function->prelude;
    return scalar(L, TQ_INTEGER, int_const(L->b, is_users ? nesting_in(function->code) : 0));
}

static const Value *lower_not_null(Lowering *L, Call *call) {
    const Value *x = OPERAND(call, 0);
    if (x->kind == SHAPE_NULL) return x;
    guess_unless(L, x->is_null, "null", "a value that is usually not NULL was NULL");
    return not_null(L, x);
}

static const Value *lower_takes_only_formals(Lowering *L, Call *call) {
    const Callable *function = OPERAND(call, 0)->callable;
    bool fixed = function && function->code && !function->prelude && function->code->count;
    for (int i = 0; fixed && i < function->code->count; i++)
        fixed = !is_among_words(function->code->arguments[i].name,
                                " ... FUN MoreArgs SIMPLIFY USE.NAMES ");
    return flag_value(L, bool_const(L->b, fixed));
}

/* An argument of a lazy builtin, as the body of a function(...) in the caller's frame. The names
 * of a list's fields, if one is given, are further formals. */
static const Value *lower_as_closure(Lowering *L, Call *call) {
    static const Ast EMPTY = {.kind = AST_EMPTY};
    const Value *data = call->count > 1 ? lower(L, call->arguments[1].code) : L->null;
    if (call->count > 1 && !data->field_names) return decline(L);
    const Slot *slot = L->state.items[variable_in(L, L->frame, call->arguments[0].code->text)];
    if (!slot->promise) return L->null;
    AstArgument *formals = NEW_ARRAY(L->arena, AstArgument, data->field_count + 1);
    formals[0] = (AstArgument){"...", &EMPTY};
    for (int i = 0; i < data->field_count; i++) {
        if (find_field(data, data->field_names[i], false) != i) return decline(L);
        formals[i + 1] = (AstArgument){data->field_names[i], &EMPTY};
    }
    Ast *code = NEW(L->arena, Ast);
    *code = (Ast){.kind = AST_FUNCTION,
                  .count = data->field_count + 1,
                  .arguments = formals,
                  .body = slot->promise->code};
    return lower_in(L, slot->promise->frame, code);
}

/* list(f(first), f(second), ..., and the fields of `more`), with their names, at compile time. */
static const Value *lower_map_fields(Lowering *L, Call *call) {
    const Value *mapped = OPERAND(call, 1), *more = OPERAND(call, 2);
    if (more->kind != SHAPE_RECORD && more->kind != SHAPE_NULL) return decline(L);
    int count = mapped->field_count + more->field_count;
    const char **names = NEW_ARRAY(L->arena, const char *, count);
    const Value **fields = NEW_ARRAY(L->arena, const Value *, count);
    for (int i = 0; i < count; i++) {
        const Value *from = i < mapped->field_count ? mapped : more;
        int field = i < mapped->field_count ? i : i - mapped->field_count;
        names[i] = from->field_names ? from->field_names[field] : "";
        fields[i] = from->fields[field];
        if (i < mapped->field_count) fields[i] = apply_to(L, OPERAND(call, 0), 1, &fields[i]);
    }
    return record(L, count, names, fields);
}

const Core core_intrinsics[] = {
    {".generate", lower_generate, 2, 3, 0, 0},
    {".map", lower_map, 2, -1, CORE_TAKES_TAGS | CORE_TAKES_ANY, 0},
    {".filter", lower_filter, 3, 3, 0, 0},
    {".at", lower_at, 2, 3, CORE_TAKES_ALL, 0},
    {".at<-", lower_at_assign, 3, 4, CORE_TAKES_ALL | CORE_TAKES_TAGS, 0},
    {".like", lower_like, 2, 2, CORE_TAKES_ALL, 0},
    {".extended", lower_extended, 1, 1, 0, 0},
    {".part", lower_part, 2, 2, 0, 0},
    {".as_raw", lower_as_raw, 1, 1, 0, 0},
    {".bits", lower_bits, 3, 3, 0, 0},
    {".whole_extreme", lower_whole_extreme, 3, 3, 0, 0},
    {".tally", lower_tally, 1, 1, 0, 0},
    {".holds", lower_holds, 1, 1, 0, 0},
    {".storage", lower_storage, 1, 1, CORE_TAKES_ALL | CORE_TAKES_TAGS, 0},
    {".rank", lower_rank, 1, 1, CORE_TAKES_ALL, 0},
    {".extent", lower_extent, 2, 2, CORE_TAKES_ALL, 0},
    {".is_constant", lower_is_constant, 1, 1, CORE_TAKES_ALL, 0},
    {".is_uneven", lower_is_uneven, 1, 1, CORE_TAKES_ALL, 0},
    {".attributed", lower_attributed, 1, 1, CORE_TAKES_ALL, 0},
    {".labels", lower_labels, 0, -1, CORE_TAKES_ALL | CORE_TAKES_TAGS, true},
    {".tags", lower_labels, 0, -1, CORE_TAKES_ALL | CORE_TAKES_TAGS, false},
    {".rarely", lower_rarely, 1, 1, 0, 0},
    {".with_dim", lower_with_dim, 1, MOST_RANK + 1, CORE_TAKES_ANY, 0},
    {".with_dim_if", lower_with_dim, 4, 4, CORE_TAKES_ANY, 1},
    {".with_attributes", lower_with_attributes, 2, -1, CORE_TAKES_ALL, 0},
    {".with_names", lower_with_names, 2, 2, CORE_TAKES_ALL, TQ_NAMES},
    {".with_dimnames", lower_with_names, 2, 2, CORE_TAKES_ALL, TQ_DIMNAMES},
    {".with_axes", lower_with_axes, 6, 6, 0, 0},
    {".with_type_of", lower_with_type_of, 2, 2, CORE_TAKES_ALL, 0},
    {".users_function", lower_users_function, 1, 1, 0, 0},
    {".takes_only_formals", lower_takes_only_formals, 1, 1, CORE_TAKES_ALL, 0},
    {".nesting", lower_nesting, 1, 1, CORE_TAKES_ALL, 0},
    {".not_null", lower_not_null, 1, 1, CORE_TAKES_ALL, 0},
    {".as_closure", lower_as_closure, 1, 2, CORE_SYNTAX, 0},
    {".map_fields", lower_map_fields, 3, 3, CORE_TAKES_ANY, 0},
    {0},
};
