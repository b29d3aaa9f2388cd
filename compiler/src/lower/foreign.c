/* Calls out of compiled code: the prelude's, to R and to C, and the user's, to declared externs. */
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

/* The result of integrate() holds the call that made it. */
static const Value *with_written_call(Lowering *L, const Value *result, const Call *call) {
    bool as_written = call->code->count == call->count;
    for (int i = 0; as_written && i < call->count; i++)
        as_written = call->arguments[i].code == call->code->arguments[i].value;
    if (!as_written)
        reject(L, "arguments", "`integrate` needs its arguments written out",
               "Call it directly, and pass `...` on inside the integrand.");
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
    bool pure = lower_speculatively(L, L->frame, call->arguments[0].code) && !unreachable(L->b);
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
static Node *pass(Lowering *L, const Parameter *parameter, const Value **value) {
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

static const Callee *c_function(Lowering *L, const char *prototype, bool pure) {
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

static const Value *c_result(Lowering *L, Node *result) {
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
    Node **args = NEW_ARRAY(L->arena, Node *, call->count);
    for (int i = 0; i < callee->parameters.count; i++) {
        Argument *argument = &call->arguments[i + 1];
        if (!(args[i] = pass(L, &callee->parameters.items[i], &argument->value))) return decline(L);
        bool rebinds = callee->parameters.items[i].passing == PASS_WRITABLE && argument->code &&
                       argument->code->kind == AST_SYMBOL;
        if (rebinds)
            assign(L, visible_variable(L, L->frame, argument->code->text), argument->value, true);
    }
    return c_result(L, call_with(L->b, callee, callee->parameters.count, args));
}

#define ANYTHING (CORE_TAKES_ANY | CORE_TAKES_NULL | CORE_TAKES_TAGS)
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
    {".r", lower_r, 2, -1, ANYTHING, 0},
    {".r_draws", lower_r, 2, -1, ANYTHING, BUILTIN_DRAWS},
    {".c", lower_c, 1, -1, ANYTHING, C_PURE},
    {".c_effect", lower_c, 1, -1, ANYTHING, C_EFFECT},
    {".c_draw", lower_c, 1, -1, ANYTHING, C_DRAW},
    {0},
};

/* ---- declare(extern(name = function(a = double(1), out = writable(double(n))) double(1))) */

struct Extern {
    const char *name;
    const Ast *signature;
    const Callee *callee;
    bool pure;
};

const char *extern_name(const Extern *external) {
    return external->name;
}

static const Ast *unwrapped(const Ast *type) {
    return is_call_of(type, "writable") && type->count == 1 ? type->arguments[0].value : type;
}

static const char *c_type_for(Lowering *L, const Ast *written, bool is_result) {
    static const char *const TYPES[][2] = {
        {"double", "double"}, {"integer", "int"}, {"raw", "unsigned char"}, {"size", "size_t"}};
    const Ast *type = unwrapped(written);
    if (is_result && type->kind == AST_NULL) return "void";
    for (int i = 0; i < COUNT_OF(TYPES); i++) {
        if (!is_call_of(type, TYPES[i][0]) || type->count > 1) continue;
        bool is_vector = type != written || (type->count && !is_size_one(type->arguments[0].value));
        if (is_vector && !is_result && i < 3)
            return SAY(L, "%s%s *", type == written ? "const " : "", TYPES[i][1]);
        if (!is_vector && (i < 2 || (i == 3 && !is_result))) return TYPES[i][1];
    }
    reject(L, "extern", "this is not a type that a C function can take or give",
           "Use double(1), integer(1), size(1), a vector such as double(n) or writable(raw(n)), "
           "or NULL for no result.");
}

const Extern *read_extern(Lowering *L, const AstArgument *entry, bool pure) {
    const char *name = entry->name;
    static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    bool is_identifier =
        name && !name[strspn(name, LETTERS)] && name[0] > '9' && strncmp(name, "tq_", 3) != 0;
    if (!is_identifier || entry->value->kind != AST_FUNCTION)
        reject(L, "extern", "an extern is a C function's name and its signature",
               "Write extern(add = function(a = double(1), b = double(1)) double(1)).");
    const Ast *signature = entry->value;
    Text prototype = {.arena = L->arena};
    text_format(&prototype, "%s %s(", c_type_for(L, signature->body, true), name);
    for (int i = 0; i < signature->count; i++)
        text_format(&prototype, "%s%s", i ? ", " : "",
                    c_type_for(L, signature->arguments[i].value, false));
    text_add(&prototype, signature->count ? ")" : "void)");
    /* Pure does not promise that it is safe on any input or thread. */
    const Callee *callee = c_function(L, prototype.chars, pure);
    if (callee->effect == EFFECT_PURE) callee = callee_for(L->unit, prototype.chars, EFFECT_STABLE);
    return arena_copy(L->arena, &(Extern){name, signature, callee, pure}, sizeof(Extern));
}

/* The length that a vector parameter must have, if its signature says. */
static Node *required_length(Lowering *L, const Extern *external, int formal, const Value **values,
                             Node **args) {
    const Ast *signature = external->signature,
              *type = unwrapped(signature->arguments[formal].value);
    const Ast *size = type->count ? type->arguments[0].value : NULL;
    if (size && (size->kind == AST_INTEGER || size->kind == AST_DOUBLE))
        return int_const(L->b, size->kind == AST_DOUBLE ? (int64_t)size->real : size->integer);
    for (int i = 0; size && size->kind == AST_SYMBOL && i < signature->count; i++)
        if (!strcmp(signature->arguments[i].name, size->text) && args[i]->type == TYPE_INT)
            return args[i];
    for (int i = 0; size && size->kind == AST_SYMBOL && i < formal; i++) {
        const Ast *earlier = unwrapped(signature->arguments[i].value);
        if (earlier->count && is_symbol(earlier->arguments[0].value, size->text))
            return values[i]->length;
    }
    return NULL;
}

static void check_extern_sizes(Lowering *L, const Extern *external, const Value **values,
                               Node **args) {
    Builder *b = L->b;
    for (int i = 0; i < external->signature->count; i++) {
        const Parameter *parameter = &external->callee->parameters.items[i];
        const char *subject =
            SAY(L, "`%s` of `%s`", external->signature->arguments[i].name, external->name);
        Node *length =
            parameter->type == TYPE_REF ? required_length(L, external, i, values, args) : NULL;
        if (length)
            fail_with(
                L, differs(b, values[i]->length, length),
                SAY(L, "stop(%s, \" must have length \", ., \", not \", .)",
                    quoted_for_r(L->arena, subject)),
                VALUES(scalar(L, TQ_INTEGER, length), scalar(L, TQ_INTEGER, values[i]->length)));
        if (!strcmp(parameter->c_type, "size_t"))
            fail_if(L, less(b, args[i], int_const(b, 0)), "extern",
                    SAY(L, "stop(%s, \" must not be negative or NA\")",
                        quoted_for_r(L->arena, subject)));
    }
}

const Value *call_extern(Lowering *L, Call *call) {
    const Extern *external = call->callee->external;
    const Ast *signature = external->signature;
    const int *formals = match_arguments(L, signature, call);
    if (!formals || call->count != signature->count)
        reject(L, "extern",
               SAY(L, "this call does not match the signature of `%s`", external->name),
               "Give each of its arguments once.");
    evaluate_arguments(L, call);
    if (unreachable(L->b)) return L->null;
    const Value **values = NEW_ARRAY(L->arena, const Value *, call->count);
    Node **args = NEW_ARRAY(L->arena, Node *, call->count);
    for (int i = 0; i < call->count; i++) {
        const Parameter *parameter = &external->callee->parameters.items[formals[i]];
        values[formals[i]] = OPERAND(call, i) ? not_null(L, OPERAND(call, i)) : L->null;
        if (values[formals[i]]->kind == SHAPE_ANY && L->guessing) return values[formals[i]];
        if (!(args[formals[i]] = pass(L, parameter, &values[formals[i]])))
            reject(L, "extern",
                   SAY(L, "`%s` of `%s` is not a %s", signature->arguments[formals[i]].name,
                       external->name, parameter->c_type),
                   "Convert it with as.double(), as.integer() or as.raw().");
    }
    check_extern_sizes(L, external, values, args);
    if (!external->pure) evaluate(L, "NULL", BUILTIN_UNREPEATABLE, 0, NULL);
    const Value *result = c_result(L, call_with(L->b, external->callee, call->count, args));
    Names names = {0};
    LIST_OF(const Value *) written = {0};
    for (int i = 0; i < call->count; i++) {
        if (external->callee->parameters.items[i].passing != PASS_WRITABLE) continue;
        PUSH(L->arena, names, signature->arguments[i].name);
        PUSH(L->arena, written, values[i]);
    }
    return written.count > 1 ? record(L, written.count, names.items, written.items)
           : written.count   ? written.items[0]
                             : result;
}
