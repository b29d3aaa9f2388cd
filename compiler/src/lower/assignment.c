/* `<-` and `<<-`, and the replacement calls that a complex target stands for. */
#include "diagnose/marks.h"
#include "lower/lower.h"

#include <string.h>

static const Value *apply_with(Lowering *L, const Ast *target, const char *suffix,
                               const Value *object, const Value *replacement) {
    const Ast *head = target->callee;
    if (head->kind != AST_SYMBOL)
        reject(L, "assignment", "this replacement function is not a plain name",
               "Write it without `::`.");
    const char *name = SAY(L, "%s%s", head->text, suffix);
    const Value *function = function_named(L, name);
    if (is_unreachable(L->b)) return L->null;
    if (!function || !function->callable) boundary(L, target, name);
    if (!function || !function->callable)
        return bail(L, "function", SAY(L, "there is no `%s`", name));
    /* The object is a value here, and of the forms that read code only `$` takes one. */
    const Core *core = function->callable->core;
    if (core && core->flags & CORE_SYNTAX && *core->name != '$')
        return bail(L, "assignment", SAY(L, "`%s` stands in the target of an assignment", name));
    Call *rest = gather_arguments(L, target, function->callable, 1);
    Argument *arguments = NEW_ARRAY(L->arena, Argument, rest->count + 2);
    arguments[0].value = object;
    for (int i = 0; i < rest->count; i++) arguments[i + 1] = rest->arguments[i];
    rest->count++;
    if (replacement) arguments[rest->count++] = (Argument){.name = "value", NULL, replacement};
    rest->arguments = arguments;
    return apply(L, rest);
}

/* The new value of the variable at the root of `target`. */
static const Value *replace(Lowering *L, const Ast *target, const Value *root, const Value *value) {
    LIST_OF(const Ast *) path = {0};
    for (; target->kind == AST_CALL; target = target->arguments[0].value)
        PUSH(L->arena, path, target);
    const Value **objects = NEW_ARRAY(L->arena, const Value *, path.count);
    objects[path.count - 1] = root;
    for (int i = path.count - 1; i > 0; i--)
        objects[i - 1] = apply_with(L, path.items[i], "", objects[i], NULL);
    for (int i = 0; i < path.count; i++)
        value = apply_with(L, path.items[i], "<-", objects[i], value);
    return value;
}

static bool writes_elements(const Ast *target) {
    return (is_call_of(target, "[") || is_call_of(target, "[[")) &&
           target->arguments[0].value->kind != AST_CALL;
}

/* A declared local gives a type to what comes back from R. */
static const Value *as_declared(Lowering *L, const char *name, const Value *value) {
    const Declaration *declaration = declaration_of(L->frame, name);
    if (!declaration || value->kind != SHAPE_ANY) return value;
    Shape shape = declaration->shape;
    shape.attributed = true;
    bail_if(L, misfits(L, value->data, &shape), "declaration",
            SAY(L, "`%s` is declared %s, but R gave something else", name,
                describe_shape(L->arena, &shape)));
    return unbox(L, value->data, &shape);
}

static const Value *lower_assignment(Lowering *L, Call *call) {
    const Ast *target = call->arguments[0].code, *root = target;
    while (root->kind == AST_CALL && root->count) root = root->arguments[0].value;
    if ((root->kind != AST_SYMBOL && root->kind != AST_STRING) || !root->text)
        return bail(L, "assignment", "the target of an assignment is not a variable");
    const Value *value = visibly(L, lower(L, call->arguments[1].code));
    if (is_unreachable(L->b)) return L->null;
    bool outer = call->callee->core->variant;
    const Frame *from = outer ? L->frame->function->frame : L->frame;
    int variable = outer ? visible_variable(L, from, root->text) : variable_in(L, from, root->text);
    if (variable < 0)
        reject(L, "assignment", SAY(L, "`%s` is outside the compiled function", root->text),
               "Return the new value, and assign it in the caller.");
    if (outer)
        bail_if(L,
                negation(L->b, either(L->b, L->state.items[variable]->present,
                                      bool_const(L->b, L->state.items[variable]->promise))),
                "unassigned", "`<<-` found its variable unassigned");
    const Value *whole = target == root
                             ? as_declared(L, root->text, value)
                             : replace(L, target, read_variable(L, from, root->text), value);
    if (whole->callable && whole->callable->code && !strcmp(whole->callable->name, "function")) {
        Callable named = *whole->callable;
        named.name = root->text;
        whole = function_value(L, named);
    }
    if (L->unit->diagnosis && !is_unreachable(L->b)) mark_assignment(L, call, variable, whole);
    assign(L, variable, whole,
           target != root && (writes_elements(target) || is_call_of(target, ".at")));
    return invisibly(L, value);
}

const Core core_assignment[] = {
    {"<-", lower_assignment, 2, 2, CORE_SYNTAX, false},
    {"=", lower_assignment, 2, 2, CORE_SYNTAX, false},
    {"<<-", lower_assignment, 2, 2, CORE_SYNTAX, true},
    {0},
};
