/* Lists whose fields are picked while the code runs: of functions, and as the data of with(). */
#include "lower/lower.h"

#include <string.h>

static const Value *pick_from(Lowering *L, const Value *list, const Value *index, int field) {
    if (field == list->field_count)
        return bail(L, "subscript", "a list of functions has no such element");
    const Value *key = index->element == TQ_STRING
                           ? string_value(L, list->field_names[field])
                           : scalar(L, TQ_INTEGER, int_const(L->b, field + 1));
    const Value *same = call_prelude(L, "==", VALUES(index, key));
    if (is_unreachable(L->b)) return L->null;
    Join *join = open_branch(L, equals_int(L->b, same->data, 1));
    otherwise(L, join, list->fields[field]);
    return close_branch(L, join, pick_from(L, list, index, field + 1));
}

/* functions[[i]] as a choice among them, which keeps each one compiled. NULL for any other call. */
const Value *pick_function(Lowering *L, const Call *call) {
    if (call->count != 2 || strcmp(call->callee->name, "[[") != 0) return NULL;
    const Value *list = OPERAND(call, 0), *index = OPERAND(call, 1);
    if (!list || !index || list->kind != SHAPE_RECORD || !list->field_count ||
        index->kind != SHAPE_VECTOR || index->text || constant_field(L, list, index) >= 0)
        return NULL;
    for (int i = 0; i < list->field_count; i++)
        if (!list->fields[i]->callable ||
            (index->element == TQ_STRING && (!list->field_names || !*list->field_names[i])))
            return NULL;
    if (!is_number(index) && index->element != TQ_STRING) return NULL;
    return pick_from(L, not_null(L, list), without_attributes(L, only_element(L, index)), 0);
}

/* The variables that the code may read: not those that it only calls. */
static void collect_read(Arena *arena, const Ast *code, Names *names) {
    if (code->kind == AST_SYMBOL && strncmp(code->text, "..", 2) != 0)
        add_name(arena, names, code->text);
    if (code->kind == AST_FUNCTION) collect_read(arena, code->body, names);
    if ((code->kind != AST_CALL && code->kind != AST_FUNCTION) || is_call_of(code, "::")) return;
    int count = is_call_of(code, "$") && code->count ? 1 : code->count;
    for (int i = 0; i < count; i++) collect_read(arena, code->arguments[i].value, names);
}

/* What the name gives outside the data, if that is data too. */
static const Value *outer_data(Lowering *L, Frame *frame, const char *name) {
    int variable = visible_variable(L, frame, name);
    Host *host = L->unit->host;
    if (variable < 0)
        return host->find_variable(host, outer_environment(frame), name).kind == BINDING_VALUE
                   ? read_variable(L, frame, name)
                   : NULL;
    if (!is_true(L->state.items[variable]->present) && L->state.items[variable]->promise)
        force_quietly(L, variable);
    const Slot *slot = L->state.items[variable];
    return is_true(slot->present) && !slot->ambiguous && slot->value && !slot->value->callable
               ? slot->value
               : NULL;
}

/* A name that is also a variable outside must not be in the data, unless both are numbers. Any
 * other is there, or else the code bails out where it reads it. */
static void bind_field(Lowering *L, Frame *frame, const Value *data, const char *name) {
    Builder *b = L->b;
    const Value *outer = outer_data(L, frame->function->frame, name);
    Node *position =
        CALL(b, "tq_int tq_name_position(tq_call *, tq_ref *, tq_int, tq_string)", STABLE,
             data->attributes, int_const(b, WHOLE_VECTOR), string_value(L, name)->data);
    Node *is_there = less(b, int_const(b, 0), position);
    Slot slot = {element_at(L, data, plus(b, position, -1), is_there), .present = is_there};
    if (outer && is_number(outer) && outer->rank <= 1) {
        Join *join = open_branch(L, is_there);
        otherwise(L, join, slot.value);
        slot = (Slot){.value = close_branch(L, join, outer)};
    } else if (outer || visible_variable(L, frame->function->frame, name) >= 0) {
        bail_if(L, rare(L->b, is_there), "frame", SAY(L, "the data of `with` hides `%s`", name));
        return;
    }
    put_slot(L, variable_in(L, frame, name), slot);
}

/* with(as.list(numbers), code), as differential equations are written. The names are looked up
 * when it runs. */
const Value *with_named_numbers(Lowering *L, Call *call) {
    static const Ast EMPTY = {.kind = AST_EMPTY};
    if (call->count != 2 || call->arguments[0].name || call->arguments[1].name ||
        OPERAND(call, 0) || OPERAND(call, 1) || L->unit->diagnosis)
        return NULL;
    const Ast *listed = call->arguments[0].code, *body = call->arguments[1].code;
    const Value *as_list = is_call_of(listed, "as.list") ? function_named(L, "as.list") : NULL;
    if (!as_list || !as_list->callable || !as_list->callable->builtin || listed->count != 1 ||
        listed->arguments[0].name || is_symbol(listed->arguments[0].value, "..."))
        return NULL;
    State before = snapshot(L);
    Node *trial = begin_block(L->b);
    const Value *data = lower(L, listed->arguments[0].value);
    if (!is_unreachable(L->b) && (!is_number(data) || data->rank > 1)) {
        drop(L->b, trial);
        restore(L, before);
        return NULL;
    }
    dissolve(L->b, trial);
    if (is_unreachable(L->b)) return L->null;
    data = as_vector(L, not_null(L, data));
    Names read = {0};
    collect_read(L->arena, body, &read);
    AstArgument *formals = NEW_ARRAY(L->arena, AstArgument, read.count);
    for (int i = 0; i < read.count; i++) formals[i] = (AstArgument){read.items[i], &EMPTY};
    Ast *code = NEW(L->arena, Ast);
    *code = (Ast){.kind = AST_FUNCTION, .count = read.count, .arguments = formals, .body = body};
    Frame *frame = push_frame(L, lower(L, code)->callable, call->code);
    for (int i = 0; i < read.count; i++) bind_field(L, frame, data, read.items[i]);
    const Value *value = lower_body(L, frame);
    pop_frame(L, frame, value);
    return value;
}
