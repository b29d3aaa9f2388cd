/* tryCatch() and its kin. Compiled code cannot resume after a condition, so R evaluates the whole
 * call. That is as safe as any delegated call when the code calls only pure builtins. */
#include "lower/lower.h"

/* The shape that the code has when nothing goes wrong, loosened for what a handler may give. */
static const Shape *usual_shape(Lowering *L, const Ast *code) {
    State before = snapshot(L);
    Node *trial = begin_block(L->b);
    const Shape *shape = shape_of(L, lower(L, code));
    drop(L->b, trial);
    restore(L, before);
    if (shape->kind != SHAPE_VECTOR || shape->element == TQ_OBJECT) return NULL;
    Shape *loose = arena_copy(L->arena, shape, sizeof *shape);
    loose->attributed = loose->maybe_null = true;
    loose->mixed = shape->element == TQ_INTEGER || shape->element == TQ_DOUBLE;
    return loose;
}

static const Value *lower_catching(Lowering *L, Call *call) {
    const char *name = call->callee->name;
    if (!is_plain_code(L, call->code)) return boundary(L, call->code, name);
    const Argument *first = &call->arguments[0];
    const Shape *shape = first->name ? NULL : usual_shape(L, first->code);
    remark(L->unit, L->b->where, "delegated", false, SAY(L, "`%s` is left to R", name));
    const Value *result = evaluate_code(L, call->code, 0, NULL);
    if (!shape || is_unreachable(L->b)) return result;
    Value *typed = edit(L, unbox_guess(L, result->data, shape));
    typed->invisible = result->invisible;
    return typed;
}

const Core core_catching[] = {
    {"tryCatch", lower_catching, 1, -1, CORE_SYNTAX | CORE_TAKES_TAGS, 0},
    {"suppressWarnings", lower_catching, 1, -1, CORE_SYNTAX | CORE_TAKES_TAGS, 0},
    {"suppressMessages", lower_catching, 1, -1, CORE_SYNTAX | CORE_TAKES_TAGS, 0},
    {0},
};
