/* The prelude's calls out of compiled code, to R and to C. */
#include "lower/lower.h"

#include <string.h>

/* ---- To R */

static const Value *lower_condition_intrinsic(Lowering *L, Call *call) {
    Node *always = bool_const(L->b, true);
    const char *text = constant_text(L, OPERAND(call, 0));
    const char *rule = L->frame->builtin_call ? L->frame->builtin_call->callee->name : "subscript";
    static void (*const CHECKS[])(Lowering *, Node *, const char *,
                                  const char *) = {warn_if, fail_if, bail_if, guess_unless};
    CHECKS[call->callee->core->variant](L, always, rule, text);
    return L->null;
}

static const Value *lower_widened(Lowering *L, Call *call) {
    (void)call;
    return flag_value(L, bool_const(L->b, is_widened(L)));
}

static const Value *lower_decline(Lowering *L, Call *call) {
    (void)call;
    return L->frame->builtin_call ? decline(L)
                                  : bail(L, "subscript", "a subscript had an unusual type");
}

static const Value *lower_delegate(Lowering *L, Call *call) {
    Frame *current = L->frame;
    if (!current->builtin_call) return lower_decline(L, call);
    Call original = *current->builtin_call;
    original.arguments =
        arena_copy(L->arena, original.arguments, sizeof(Argument) * (size_t)original.count);
    const Frame *builtin = current;
    while (builtin->function != original.callee &&
           builtin->caller->builtin_call == current->builtin_call)
        builtin = builtin->caller;
    bool fails = call->callee->core->variant;
    /* R can be given neither a local function nor code that is still to be evaluated. */
    for (int i = 0; fails && i < original.count; i++) {
        const Value *operand = OPERAND(&original, i);
        if (operand ? operand->callable && !operand->callable->builtin
                    : original.callee->builtin->flags & BUILTIN_LAZY)
            return bail(L, "error", "a call was given arguments that R refuses");
    }
    const char *returns =
        call->count ? constant_text(L, OPERAND(call, 0)) : original.callee->builtin->returns;
    L->frame = builtin->caller;
    L->in_reserve++;
    const Value *value = delegate(L, &original, fails ? NULL : returns);
    L->in_reserve--;
    L->frame = current;
    return fails ? bail(L, "error", "a call that should have failed did not") : value;
}

static bool mentions_dollar_on(const Ast *code, const Ast *object, const char *unless) {
    if (code->kind == AST_FUNCTION) return mentions_dollar_on(code->body, object, unless);
    if (is_call_of(code, "$") && code->count == 2 && code->arguments[0].value == object) {
        const char *field = code->arguments[1].value->text;
        return field && strncmp(field, unless, strlen(field)) != 0;
    }
    for (int i = 0; code->kind == AST_CALL && i < code->count; i++)
        if (mentions_dollar_on(code->arguments[i].value, object, unless)) return true;
    return false;
}

/* False if the call is written as `call(...)$other`. */
static bool reads_field(const Lowering *L, const char *field, const Ast *call) {
    for (const Frame *frame = L->frame; frame; frame = frame->caller)
        if (!frame->function->prelude && mentions_dollar_on(frame->function->code, call, field))
            return false;
    return true;
}

/* The result of integrate() holds the call that made it. */
static const Value *with_written_call(Lowering *L, const Value *result, const Call *call) {
    bool as_written = call->code->count == call->count;
    for (int i = 0; as_written && i < call->count; i++)
        as_written = call->arguments[i].code == call->code->arguments[i].value;
    if (!as_written && !reads_field(L, "call", call->code)) return result;
    if (!as_written)
        reject(L, "arguments", "the whole result of `integrate` needs its arguments written out",
               "Write integrate(f, lower, upper, ...)$value.");
    const Value *code = any_value(L, host_object(L, call->code->source));
    Value *object = any_value(
        L, evaluate(L, "`$<-`(., call, match.call(stats::integrate, .))", 0, VALUES(result, code)));
    object->likely = result->likely;
    return object;
}

/* R's solvers call the user's function in the interpreter. That is no boundary if the function
 * could be compiled and has no effects, which lowering a typical call of it on trial shows. */
static const Value *lower_delegate_callbacks(Lowering *L, Call *call) {
    const Call *original = L->frame->builtin_call;
    for (int i = 0; i < original->count; i++)
        if (OPERAND(original, i)) prepare_element_function(L, OPERAND(original, i));
    State before = snapshot(L);
    Node *trial = begin_block(L->b);
    bool pure = lower_speculatively(L, L->frame, call->arguments[0].code) && !is_unreachable(L->b);
    drop(L->b, trial);
    restore(L, before);
    L->pure_callbacks = pure;
    const Value *value = lower_delegate(L, &(Call){.callee = call->callee});
    L->pure_callbacks = false;
    remark(L->unit, L->b->where, "delegated", false,
           SAY(L, "`%s` is left to R, with the function that it calls", original->callee->name));
    bool keeps_call = !strcmp(original->callee->builtin->name, "integrate");
    return keeps_call ? with_written_call(L, value, original) : value;
}

static const Value *lower_r(Lowering *L, Call *call) {
    int count = call->count - 2;
    const Value **operands = NEW_ARRAY(L->arena, const Value *, count + 1);
    for (int i = 0; i < count; i++) operands[i] = OPERAND(call, i + 2);
    Node *boxed = evaluate(L, constant_text(L, OPERAND(call, 0)),
                           (unsigned)call->callee->core->variant, count, operands);
    return unbox_result(L, boxed, constant_text(L, OPERAND(call, 1)), operands[0]);
}

/* ---- To C */

static Node *pass_scalar(Lowering *L, const Parameter *parameter, const Value *value) {
    Builder *b = L->b;
    if (parameter->type == TYPE_TEXT) return text_const(b, constant_text(L, value));
    if (parameter->type == TYPE_REF) return box(L, value);
    if (value->kind != SHAPE_VECTOR ||
        (value->element == TQ_STRING) != (parameter->type == TYPE_STRING))
        return NULL;
    value = only_element(L, value);
    if (parameter->type == TYPE_INT && value->element > TQ_INTEGER)
        value = call_prelude(L, "as.integer", VALUES(value));
    if (value->element > parameter->element && value->data->type != parameter->type) return NULL;
    return value->data->type == parameter->type ? value->data
                                                : widen(L, value, parameter->element)->data;
}

/* A vector that is written is replaced, in *value, by the one that C will have written. */
Node *pass_to_c(Lowering *L, const Parameter *parameter, const Value **value) {
    if (parameter->passing <= PASS_ADDRESS) return pass_scalar(L, parameter, *value);
    const Value *given = *value;
    if (given->kind != SHAPE_VECTOR || (given->element != parameter->element &&
                                        !(is_number(given) && given->element < parameter->element &&
                                          parameter->element <= TQ_COMPLEX)))
        return NULL;
    bool same_storage = type_of_element(given->element) == type_of_element(parameter->element);
    Value *passed =
        edit(L, as_vector(L, same_storage ? given : widen(L, given, parameter->element)));
    if (parameter->passing == PASS_WRITABLE) {
        passed->data = own(L->b, passed->element, passed->data, passed->length);
        passed->sequence = NULL;
        passed->negated = NULL;
        *value = passed;
    }
    return passed->data;
}

const Callee *c_function(Lowering *L, const char *prototype, bool pure) {
    const Callee *callee = callee_for(L->unit, prototype, EFFECT_ORDERED);
    Effect effect = callee->takes_call || callee->result == TYPE_STRING || !callee->parameters.count
                        ? EFFECT_STABLE
                        : EFFECT_PURE;
    for (int i = 0; i < callee->parameters.count; i++) {
        const Parameter *parameter = &callee->parameters.items[i];
        if (parameter->type == TYPE_STRING && effect < EFFECT_STABLE) effect = EFFECT_STABLE;
        if (parameter->type == TYPE_REF) effect = EFFECT_READS;
        pure &= parameter->passing != PASS_WRITABLE;
    }
    return pure ? callee_for(L->unit, prototype, effect) : callee;
}

const Value *c_result(Lowering *L, Node *result) {
    switch (result->type) {
    case TYPE_INT: return scalar(L, TQ_INTEGER, result);
    case TYPE_DOUBLE: return scalar(L, TQ_DOUBLE, result);
    case TYPE_COMPLEX: return scalar(L, TQ_COMPLEX, result);
    case TYPE_STRING: return scalar(L, TQ_STRING, result);
    case TYPE_REF: return any_value(L, result);
    default: return L->null;
    }
}

enum { C_PURE, C_EFFECT, C_DRAW };

static const Value *lower_c(Lowering *L, Call *call) {
    int kind = call->callee->core->variant;
    const Callee *callee = c_function(L, constant_text(L, OPERAND(call, 0)), kind == C_PURE);
    if (callee->parameters.count != call->count - 1) return NULL;
    if (kind == C_DRAW) {
        ((Callee *)callee)->draws = L->unit->draws = true;
        note_effect(L);
    }
    if (kind == C_EFFECT && (strncmp(callee->name, "tq_", 3) || !strcmp(callee->name, "tq_bessel")))
        note_signal(L, true);
    Node **args = NEW_ARRAY(L->arena, Node *, call->count);
    for (int i = 0; i < callee->parameters.count; i++) {
        Argument *argument = &call->arguments[i + 1];
        if (!(args[i] = pass_to_c(L, &callee->parameters.items[i], &argument->value)))
            return decline(L);
        bool rebinds = callee->parameters.items[i].passing == PASS_WRITABLE && argument->code &&
                       argument->code->kind == AST_SYMBOL;
        if (rebinds)
            assign(L, visible_variable(L, L->frame, argument->code->text), argument->value, true);
    }
    return c_result(L, call_with(L->b, callee, callee->parameters.count, args));
}

const Core core_foreign[] = {
    {".warn", lower_condition_intrinsic, 1, 1, 0, 0},
    {".fail", lower_condition_intrinsic, 1, 1, 0, 1},
    {".replay", lower_condition_intrinsic, 1, 1, 0, 2},
    {".guess_failed", lower_condition_intrinsic, 1, 1, 0, 3},
    {".widened", lower_widened, 0, 0, 0, 0},
    {".decline", lower_decline, 0, 0, 0, 0},
    {".delegate", lower_delegate, 0, 1, 0, false},
    {".delegate_failure", lower_delegate, 0, 0, 0, true},
    {".delegate_callbacks", lower_delegate_callbacks, 1, 1, CORE_SYNTAX, false},
    {".r", lower_r, 2, -1, CORE_TAKES_ALL | CORE_TAKES_TAGS, 0},
    {".r_draws", lower_r, 2, -1, CORE_TAKES_ALL | CORE_TAKES_TAGS, BUILTIN_DRAWS},
    {".c", lower_c, 1, -1, CORE_TAKES_ALL | CORE_TAKES_TAGS, C_PURE},
    {".c_effect", lower_c, 1, -1, CORE_TAKES_ALL | CORE_TAKES_TAGS, C_EFFECT},
    {".c_draw", lower_c, 1, -1, CORE_TAKES_ALL | CORE_TAKES_TAGS, C_DRAW},
    {0},
};
