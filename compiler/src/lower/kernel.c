/* The kernel's entry: its inputs, its frame and its result. */
#include "analyse/analyse.h"
#include "diagnose/marks.h"
#include "lower/lower.h"

#include <string.h>

static Node *input_number(Builder *b, int number) {
    return build(b, &(Node){.op = OP_INPUT, .type = TYPE_REF, .integer = number}, 0, NULL);
}

static bool same_input(const Input *x, const Input *y) {
    return x->kind == y->kind && x->environment == y->environment && x->object == y->object &&
           (x->name == y->name || (x->name && y->name && !strcmp(x->name, y->name)));
}

const Value *read_input(Lowering *L, Input input) {
    Module *module = L->unit->module;
    int number = 0;
    while (number < module->inputs.count && !same_input(&module->inputs.items[number], &input))
        number++;
    if (number == module->inputs.count) PUSH(L->arena, module->inputs, input);
    if (input.kind == INPUT_CONSTANT) return NULL;
    Node *boxed = input_number(L->b, L->formal_count + number);
    return input.kind == INPUT_OBJECT ? any_value(L, boxed) : unbox(L, boxed, input.shape);
}

Node *host_object(Lowering *L, HostObject object) {
    return read_input(L, (Input){.kind = INPUT_OBJECT, .object = object})->data;
}

/* The kernel's own `...` arrives as a list. */
const Value *as_dots(Lowering *L, const Value *list) {
    if (list->kind == SHAPE_RECORD) return list;
    if (!L->guessing)
        bail_if(L, less(L->b, int_const(L->b, 0), list->length), "dots",
                "`...` was not empty and not all named");
    return record(L, 0, NULL, NULL);
}

void lower_kernel(Unit *unit, const Request *request) {
    Function *function = NEW(unit->arena, Function);
    function->name = "kernel";
    PUSH(unit->arena, unit->functions, function);
    Builder builder = builder_for(unit, function), *b = &builder;
    const Ast *code = request->function;
    Lowering lowering = {
        .unit = unit, .arena = unit->arena, .b = b, .statement = code, .formal_count = code->count};
    Lowering *L = &lowering;
    b->where = &code->position;
    b->asserts = unit->options.assert_facts;
    L->null = null_value(L);
    L->guessing = unit->diagnosis != NULL;
    L->frame = push_frame(
        L,
        function_value(L, (Callable){"kernel", .code = code, .environment = request->environment})
            ->callable,
        code);
    read_declarations(L, L->frame);
    Node **boxed = NEW_ARRAY(L->arena, Node *, code->count);
    for (int i = 0; i < code->count; i++) boxed[i] = input_number(b, i);
    admit_arguments(L, boxed, request->signature);
    if (unit->diagnosis) begin_diagnosis(L);
    const Value *result = lower_body(L, L->frame);
    Node *invisible = result->invisible ? result->invisible : bool_const(b, false);
    unit->result = shape_of(L, result);
    unit->module->may_be_invisible = !is_false(invisible);
    build(b, &(Node){.op = OP_RETURN}, 2, (Node *[]){box_result(L, result), invisible});
    forget(b, 0);
}
