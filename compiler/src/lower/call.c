/* Calls: finding the function, gathering its arguments, and choosing how to lower it. */
#include "diagnose/marks.h"
#include "lower/lower.h"

#include <string.h>

static bool is_dots(const Ast *code) {
    return is_symbol(code, "...");
}

static const Ast *symbol_for(Lowering *L, const char *name) {
    return arena_copy(L->arena, &(Ast){.kind = AST_SYMBOL, .text = name}, sizeof(Ast));
}

typedef LIST_OF(Argument) Arguments;

static void add_fields(Lowering *L, Arguments *arguments, const Value *fields) {
    for (int i = 0; i < fields->field_count; i++) {
        const char *name = fields->field_names ? fields->field_names[i] : "";
        const char *label = fields->field_labels ? fields->field_labels[i] : NULL;
        const Value *value = lazy_slot_of(fields->fields[i]) ? NULL : fields->fields[i];
        if (!value) label = SAY(L, "..%d", i + 1);
        PUSH(L->arena, *arguments,
             (Argument){.name = *name ? name : NULL, label ? symbol_for(L, label) : NULL, value});
    }
}

static Call *call_of(Lowering *L, const Ast *code, const Callable *callee, Arguments arguments) {
    return arena_copy(L->arena, &(Call){code, callee, arguments.count, arguments.items, false},
                      sizeof(Call));
}

/* From the argument `first` on, with `...` spread out. */
Call *gather_arguments(Lowering *L, const Ast *code, const Callable *callee, int first) {
    Arguments arguments = {0};
    bool verbatim = callee->core && callee->core->flags & CORE_SYNTAX;
    for (int i = first; i < code->count; i++) {
        const AstArgument *argument = &code->arguments[i];
        if (is_dots(argument->value) && !verbatim) {
            int before = arguments.count;
            add_fields(L, &arguments, read_variable(L, L->frame, "..."));
            for (int k = before; k < arguments.count; k++)
                arguments.items[k].only_labelled = callee->prelude && !callee->builtin;
        } else {
            PUSH(L->arena, arguments, (Argument){.name = argument->name, argument->value, NULL});
        }
    }
    return call_of(L, code, callee, arguments);
}

/* An empty argument keeps no value. */
void evaluate_argument(Lowering *L, Argument *argument) {
    if (!argument->value && argument->code->kind != AST_EMPTY)
        argument->value = visibly(L, lower(L, argument->code));
}

void evaluate_arguments(Lowering *L, Call *call) {
    for (int i = 0; i < call->count; i++) evaluate_argument(L, &call->arguments[i]);
}

static bool has_unknown_operand(const Call *call) {
    for (int i = 0; i < call->count; i++) {
        const Value *value = OPERAND(call, i);
        if (value && (value->kind == SHAPE_ANY || value->data_frame)) return true;
    }
    return false;
}

static void require_not_null(Lowering *L, Call *call) {
    for (int i = 0; i < call->count; i++)
        if (OPERAND(call, i)) OPERAND(call, i) = not_null(L, OPERAND(call, i));
}

/* Gives false once an operand of the user's own call has been NULL, so that R takes the call. */
static bool guess_not_null(Lowering *L, const Call *call) {
    for (int i = 0; i < call->count && !L->frame->function->prelude; i++) {
        const Value *value = OPERAND(call, i);
        if (!value || value->kind == SHAPE_NULL || is_false(value->is_null)) continue;
        if (is_widened(L)) return false;
        guess_unless(L, value->is_null, "null", "a value that is usually not NULL was NULL");
    }
    return true;
}

static bool suits(const Core *core, const Call *call) {
    if (call->count < core->least || (core->most >= 0 && call->count > core->most)) return false;
    for (int i = 0; i < call->count && !(core->flags & CORE_TAKES_TAGS); i++) {
        const Argument *argument = &call->arguments[i];
        bool empty = !argument->value && argument->code->kind == AST_EMPTY;
        if (empty || (argument->name && (i || strcmp(argument->name, "x") != 0))) return false;
    }
    return true;
}

static const Value *apply_core(Lowering *L, Call *call) {
    const Core *core = call->callee->core;
    bool fits = suits(core, call);
    if (core->flags & CORE_SYNTAX) {
        if (fits) return core->lower(L, call);
        return bail(L, "arguments", SAY(L, "`%s` was given the wrong arguments", core->name));
    }
    evaluate_arguments(L, call);
    if (is_unreachable(L->b) || L->declined) return L->null;
    if (L->unit->diagnosis) mark_operands(L, call);
    const Value *function = pick_function(L, call);
    if (function) return function;
    ignore_time_series_class(L, call);
    if (!fits || (has_unknown_operand(call) && !(core->flags & CORE_TAKES_ANY))) return NULL;
    if (!(core->flags & CORE_TAKES_NULL)) {
        if (!guess_not_null(L, call)) return NULL;
        require_not_null(L, call);
    }
    return core->lower(L, call);
}

static const Value *apply_prelude(Lowering *L, Call *call) {
    unsigned flags = call->callee->builtin->flags;
    if (!(flags & BUILTIN_LAZY)) evaluate_arguments(L, call);
    if (is_unreachable(L->b) || L->declined) return L->null;
    if (L->unit->diagnosis) mark_operands(L, call);
    ignore_time_series_class(L, call);
    const int *formals = match_arguments(L, call->callee->code, call);
    if (!formals || (has_unknown_operand(call) && !(flags & BUILTIN_TAKES_ANY))) return NULL;
    if (!(flags & BUILTIN_TAKES_NULL) && !guess_not_null(L, call)) return NULL;
    State before = snapshot(L);
    Node *trial = begin_block(L->b);
    Call *native = call_of(
        L, call->code, call->callee,
        (Arguments){arena_copy(L->arena, call->arguments, sizeof(Argument) * (size_t)call->count),
                    call->count, call->count});
    if (!(flags & BUILTIN_TAKES_NULL)) require_not_null(L, native);
    const Value *value = inline_call(L, native, formals);
    if (!L->declined) {
        dissolve(L->b, trial);
        return flags & BUILTIN_INVISIBLE ? invisibly(L, value) : visibly(L, value);
    }
    L->declined = false;
    drop(L->b, trial);
    restore(L, before);
    return NULL;
}

static const Value *apply_row(Lowering *L, Call *call) {
    const Callable *callee = call->callee;
    const Builtin *row = callee->builtin;
    const Value *value = NULL;
    if (callee->core) {
        value = apply_core(L, call);
    } else if (callee->code) {
        if (!strcmp(row->name, "with")) value = with_named_numbers(L, call);
        if (!value) value = apply_prelude(L, call);
    } else if (row->kind == BUILTIN_PRIMITIVE) {
        evaluate_arguments(L, call);
        value = apply_primitive(L, call);
    }
    if (value || is_unreachable(L->b)) return value ? value : L->null;
    if (!row)
        reject(L, "internal", SAY(L, "`%s` does not take these arguments", callee->name),
               "This is a fault in tccq: please report the function.");
    if (row->flags & BUILTIN_LAZY && row->flags & BUILTIN_READS_CODE)
        return leave_as_written(L, call, row->returns);
    bool as_written = call->code == L->statement && !L->frame->function->prelude;
    for (int i = 0; i < call->count; i++) as_written &= !OPERAND(call, i);
    if (row->flags & BUILTIN_READS_CODE && as_written)
        return evaluate_code(L, call->code, flags_of(call), row->returns);
    return delegate(L, call, row->returns);
}

static const Value *apply_builtin(Lowering *L, Call *call) {
    const Builtin *row = call->callee->builtin;
    const Core *core = call->callee->core;
    bool takes_code = !row || (core && core->flags & CORE_SYNTAX) || row->flags & BUILTIN_LAZY ||
                      (row->kind == BUILTIN_DELEGATED && row->flags & BUILTIN_READS_CODE);
    return takes_code ? apply_row(L, call) : apply_forcing(L, call, apply_row);
}

/* A function that only R can run, such as one passed to sapply(). */
const Value *apply_in_r(Lowering *L, Call *call, const Value *function) {
    evaluate_arguments(L, call);
    const char **names = NEW_ARRAY(L->arena, const char *, call->count);
    const Value **values = NEW_ARRAY(L->arena, const Value *, call->count);
    for (int i = 0; i < call->count; i++) {
        names[i] = call->arguments[i].name ? call->arguments[i].name : "";
        values[i] = OPERAND(call, i) ? OPERAND(call, i) : L->null;
    }
    bool is_known = function->likely && function->likely->kind == SHAPE_FUNCTION;
    if (is_known && call->count == 1 && !call->arguments->name && is_number(values[0]))
        return unbox_result(L, evaluate(L, "(.)(.)", 0, VALUES(function, values[0])),
                            values[0]->rank ? "d1" : "d0", NULL);
    is_known |= function->callable && function->callable->code &&
                effects_of_function(L, function->callable) != BUILTIN_UNREPEATABLE;
    if (!is_known && !L->unit->options.allow_boundary && !L->guessing)
        boundary(L, call->code, call->callee->name);
    Node *result = evaluate(L, "do.call(., ., quote = TRUE)",
                            is_known ? BUILTIN_CALLS_BACK : BUILTIN_UNREPEATABLE,
                            VALUES(function, record(L, call->count, names, values)));
    return unbox_as_learnt(L, result);
}

static const Value *apply_choice(Lowering *L, const Call *call, int choice) {
    const Callable *all = call->callee;
    if (choice == all->choices.count)
        return bail(L, "function", "what was called is not a function");
    Call one = *call;
    one.callee = all->choices.items[choice];
    one.arguments = arena_copy(L->arena, call->arguments, sizeof(Argument) * (size_t)call->count);
    Join *join = open_branch(L, equals_int(L->b, all->which, choice));
    otherwise(L, join, apply(L, arena_copy(L->arena, &one, sizeof one)));
    return close_branch(L, join, apply_choice(L, call, choice + 1));
}

const Value *apply(Lowering *L, Call *call) {
    const Callable *callee = call->callee;
    if (is_unreachable(L->b) || L->declined) return L->null;
    if (callee->choices.count) return apply_choice(L, call, 0);
    if (callee->builtin || callee->core) return apply_builtin(L, call);
    if (callee->external) return call_extern(L, call);
    if (callee->code) return call_closure(L, call);
    if (callee->object) return apply_in_r(L, call, function_value(L, *callee));
    reject(L, "closure", "this is not the same kind of value on every path that leads here",
           "Keep functions and data in separate variables, and define closures outside branches.");
}

const Value *apply_to(Lowering *L, const Value *function, int count, const Value **operands) {
    Arguments arguments = {0};
    for (int i = 0; i < count; i++) PUSH(L->arena, arguments, (Argument){.value = operands[i]});
    if (!function->callable) return bail(L, "function", "what was called is not a function");
    return apply(L, call_of(L, L->statement, function->callable, arguments));
}

const Value *call_prelude(Lowering *L, const char *name, int count, const Value **operands) {
    const Value *function = prelude_name(L, name);
    if (!function)
        reject(L, "internal", SAY(L, "the prelude has no `%s`", name), "Reinstall tccq.");
    return apply_to(L, function, count, operands);
}

const Value *lower_call(Lowering *L, const Ast *code) {
    bool named = code->callee->kind == AST_SYMBOL || code->callee->kind == AST_STRING;
    const char *name = named && code->callee->text ? code->callee->text : "function";
    const Value *function = named ? function_named(L, name) : lower(L, code->callee);
    if (is_unreachable(L->b) || L->declined) return L->null;
    if (!function || (L->unit->diagnosis && !named && function->kind == SHAPE_ANY))
        return boundary(L, code, name);
    const Callable *callee = function->callable;
    if (function->kind == SHAPE_ANY)
        return apply_in_r(L, gather_arguments(L, code, &(Callable){.name = name}, 0), function);
    if (!callee) return bail(L, "function", "what was called is not a function");
    if (callee->object && !callee->code && !L->frame->function->prelude)
        return boundary(L, code, callee->name);
    Call *call = gather_arguments(L, code, callee, 0);
    call->is_written = named || is_call_of(code->callee, "::");
    return apply(L, call);
}

static const Value *lower_exported(Lowering *L, Call *call) {
    const Ast *package = call->arguments[0].code, *name = call->arguments[1].code;
    if (!package->text || !name->text) return bail(L, "arguments", "`::` was not given two names");
    if (L->unit->diagnosis && is_foreign_package(package->text)) return unknown_value(L);
    Host *host = L->unit->host;
    Binding binding = host->find_exported(host, package->text, name->text);
    if (binding.constant) return lower_constant(L, binding.constant);
    const Value *function = function_from(L, binding, name->text);
    return function ? function : evaluate_code(L, call->code, 0, NULL);
}

static const Value *lower_do_call(Lowering *L, Call *call) {
    const Value *function = OPERAND(call, 0), *list = OPERAND(call, 1);
    if (function->kind == SHAPE_VECTOR && function->element == TQ_STRING) {
        bail_if(L, differs(L->b, function->length, int_const(L->b, 1)), "function",
                "a function was not named by one string");
        function = function_by_string(L, function->text ? function : only_element(L, function),
                                      BUILTIN_DRAWS);
        unsigned effects = L->unit->options.allow_boundary ? BUILTIN_UNREPEATABLE : BUILTIN_DRAWS;
        if (function->kind == SHAPE_ANY)
            return unbox_as_learnt(L,
                                   evaluate(L, "do.call(., .)", effects, VALUES(function, list)));
    }
    OPERAND(call, 0) = function;
    if (!function->callable) return NULL;
    const char *name = function->callable->builtin ? function->callable->builtin->name : "";
    const Shape *item = list->kind == SHAPE_VECTOR ? list->item : NULL;
    bool of_numbers = item && item->kind == SHAPE_VECTOR && item->element >= TQ_LOGICAL &&
                      item->element <= TQ_DOUBLE;
    if (of_numbers && (!strcmp(name, "rbind") || !strcmp(name, "cbind")))
        return delegate(L, call, "n2");
    if (list->kind != SHAPE_RECORD || list->data_frame) return NULL;
    Arguments arguments = {0};
    add_fields(L, &arguments, list);
    for (int i = 0; i < arguments.count && !L->frame->function->prelude; i++)
        arguments.items[i].code = NULL;
    const Core *core = function->callable->core;
    if (core && core->flags & CORE_SYNTAX) return NULL;
    return apply(L, call_of(L, call->code, function->callable, arguments));
}

static const Value *lower_recall(Lowering *L, Call *call) {
    return apply(L, gather_arguments(L, call->code, L->frame->function, 0));
}

static const Value *lower_missing(Lowering *L, Call *call) {
    const Ast *name = call->arguments[0].code;
    int variable = name && name->text ? variable_in(L, L->frame, name->text) : -1;
    if (variable < 0) return bail(L, "arguments", "`missing` was not given an argument's name");
    const Slot *slot = L->state.items[variable];
    if (slot->supplied == SUPPLIED_ON_SOME_PATHS)
        reject(L, "missing", SAY(L, "`%s` is assigned on some paths before this test", name->text),
               "Test it with missing() before assigning to it.");
    bool empty_dots = is_dots(name) && !slot->value->field_count;
    return flag_value(L, bool_const(L->b, slot->supplied == NOT_SUPPLIED || empty_dots));
}

static const Value *lower_dots_length(Lowering *L, Call *call) {
    (void)call;
    return scalar(L, TQ_INTEGER, read_variable(L, L->frame, "...")->length);
}

static const Value *lower_match_arg(Lowering *L, Call *call) {
    const Ast *function = L->frame->function->code, *name = call->arguments[0].code;
    const Value *given = lower(L, name), *choices = NULL;
    for (int i = 0; call->count == 1 && i < function->count; i++)
        if (is_symbol(name, function->arguments[i].name))
            choices = lower(L, function->arguments[i].value);
    if (call->count > 1) choices = lower(L, call->arguments[1].code);
    const char *second = call->count > 1 ? call->arguments[1].name : NULL;
    if (call->arguments[0].name || (second && strcmp(second, "choices") != 0))
        reject(L, "arguments", "`match.arg` needs the argument first, then the choices",
               "Write match.arg(arg, choices, several.ok).");
    if (!choices) return bail(L, "arguments", "`match.arg` was not given an argument's name");
    if (call->count < 3) return evaluate_as(L, "s0", "match.arg(., .)", VALUES(given, choices));
    const Value *several = lower(L, call->arguments[2].code);
    return evaluate_as(L, "s1", "match.arg(., ., .)", VALUES(given, choices, several));
}

static const Value *lower_invisible(Lowering *L, Call *call) {
    return invisibly(L, call->count ? OPERAND(call, 0) : L->null);
}

const Core core_calls[] = {
    {"::", lower_exported, 2, 2, CORE_SYNTAX, 0},
    {"do.call", lower_do_call, 2, 2, CORE_TAKES_ANY, 0},
    {"Recall", lower_recall, 0, -1, CORE_SYNTAX | CORE_TAKES_TAGS, 0},
    {"missing", lower_missing, 1, 1, CORE_SYNTAX, 0},
    {"...length", lower_dots_length, 0, 0, CORE_SYNTAX, 0},
    {"match.arg", lower_match_arg, 1, 3, CORE_SYNTAX | CORE_TAKES_TAGS, 0},
    {"invisible", lower_invisible, 0, 1, CORE_TAKES_ANY | CORE_TAKES_NULL, 0},
    {0},
};
