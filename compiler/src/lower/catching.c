/* tryCatch() and its kin. Compiled code cannot resume after a condition, so it guesses that there
 * will be none. Once there has been one, R evaluates the whole call if that is plain code; if it is
 * not, each condition costs a replay. */
#include "lower/lower.h"

#include <string.h>

bool is_silent_try(const Ast *code) {
    const AstArgument *option = code->count == 2 ? &code->arguments[1] : NULL;
    return option && (!option->name || !strcmp(option->name, "silent")) &&
           option->value->kind == AST_LOGICAL && option->value->integer == 1;
}

/* The code to try, if all other arguments are handlers or options that need no evaluating. */
static const Ast *tried_code(Lowering *L, const Call *call) {
    const Ast *tried = NULL;
    for (int i = 0; i < call->count; i++) {
        const Argument *argument = &call->arguments[i];
        const Ast *code = argument->code;
        if (!tried && (!argument->name || !strcmp(argument->name, "expr"))) {
            tried = code;
            continue;
        }
        int variable = code->kind == AST_SYMBOL ? visible_variable(L, L->frame, code->text) : -1;
        if (code->kind == AST_CALL ||
            (variable >= 0 && !is_true(L->state.items[variable]->present)))
            return NULL;
    }
    return tried && !is_symbol(tried, "...") ? tried : NULL;
}

static bool handles_only_errors(const Call *call) {
    if (!strcmp(call->callee->name, "try")) return true;
    return call->count == 2 && call->arguments[1].name && !strcmp(call->arguments[1].name, "error");
}

typedef struct Attempt {
    const Ast *code;
    Hush hush;
} Attempt;

static const Value *lower_code(Lowering *L, const void *code) {
    return lower(L, code);
}

static const Value *lower_tried(Lowering *L, const void *code) {
    Builder *b = L->b;
    const Callee *ask = callee_for(L->unit, "tq_int tq_warnings_stop(tq_call *)", EFFECT_READS);
    if (L->hush->lets_warnings_pass)
        bail_if(L, rare(b, equals_int(b, call_with(b, ask, 0, NULL), 1)), "condition",
                "warnings are errors");
    return lower(L, code);
}

static const Value *try_natively(Lowering *L, const void *data) {
    const Attempt *tried = data;
    return lower_hushed(L, tried->hush, lower_tried, tried->code);
}

/* The shape that the code has when nothing goes wrong, loosened for what a handler may give. */
static const Shape *usual_shape(Lowering *L, const Ast *code) {
    State before = snapshot(L);
    Node *trial = begin_block(L->b);
    const Refusal *refusal;
    const Value *value = attempt(L, lower_code, code, &refusal);
    const Shape *shape = value ? shape_of(L, value) : NULL;
    drop(L->b, trial);
    restore(L, before);
    if (!shape || shape->kind != SHAPE_VECTOR || shape->element == TQ_OBJECT) return NULL;
    Shape *loose = arena_copy(L->arena, shape, sizeof *shape);
    loose->attributed = loose->maybe_null = true;
    loose->mixed = shape->element == TQ_INTEGER || shape->element == TQ_DOUBLE;
    return loose;
}

static const Value *leave_to_r(Lowering *L, const Call *call, const Ast *tried, unsigned effects) {
    const Shape *shape = tried ? usual_shape(L, tried) : NULL;
    remark(L->unit, L->b->where, "delegated", false,
           SAY(L, "`%s` is left to R", call->callee->name));
    const Value *result = evaluate_code(L, call->code, effects, NULL);
    if (!shape || is_unreachable(L->b)) return result;
    Value *typed = edit(L, unbox_guess(L, result->data, shape));
    typed->invisible = result->invisible;
    return typed;
}

static const Value *lower_catching(Lowering *L, Call *call) {
    if (L->unit->diagnosis) return boundary(L, call->code, call->callee->name);
    /* Asking may force promises, which belong inside the handlers' reach. */
    State before = snapshot(L);
    Node *trial = begin_block(L->b);
    bool is_plain = effects_of_code(L, call->code) != BUILTIN_UNREPEATABLE;
    drop(L->b, trial);
    restore(L, before);
    Attempt tried = {tried_code(L, call),
                     {.reason = SAY(L, "`%s` met a condition", call->callee->name),
                      .site = is_plain ? call->code->callee->source : NULL,
                      .lets_warnings_pass = handles_only_errors(call)}};
    /* After a boundary call, a wrong guess could not be retried. */
    if (tried.code && !L->unit->options.allow_boundary &&
        !(is_plain && is_widened_at(L, tried.hush.site))) {
        const Refusal *refusal;
        const Value *value = attempt(L, try_natively, &tried, &refusal);
        if (value) return value;
    }
    if (!is_plain) return boundary(L, call->code, call->callee->name);
    return leave_to_r(L, call, tried.code, effects_of_code(L, call->code));
}

const Core core_catching[] = {
    {"tryCatch", lower_catching, 1, -1, CORE_SYNTAX | CORE_TAKES_TAGS, 0},
    {"try", lower_catching, 1, -1, CORE_SYNTAX | CORE_TAKES_TAGS, 0},
    {"withCallingHandlers", lower_catching, 1, -1, CORE_SYNTAX | CORE_TAKES_TAGS, 0},
    {"suppressWarnings", lower_catching, 1, -1, CORE_SYNTAX | CORE_TAKES_TAGS, 0},
    {"suppressMessages", lower_catching, 1, -1, CORE_SYNTAX | CORE_TAKES_TAGS, 0},
    {0},
};
