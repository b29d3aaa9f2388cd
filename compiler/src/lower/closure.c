/* Calling a closure: R's argument matching, promises, and inlining. */
#include "diagnose/marks.h"
#include "lower/lower.h"

#include <string.h>

enum { UNMATCHED = -1, DEEPEST_PRELUDE_RECURSION = 12 };

typedef struct Matcher {
    const Ast *function;
    const Call *call;
    int *formals;
    bool *taken;
    int dots;
} Matcher;

static const char *tag_of(const Argument *argument) {
    return argument->only_labelled ? NULL : argument->name;
}

static bool match_by_name(Matcher *matcher, bool partially) {
    int end = partially ? matcher->dots : matcher->function->count;
    for (int i = 0; i < matcher->call->count; i++) {
        const char *tag = tag_of(&matcher->call->arguments[i]);
        if (!tag || matcher->formals[i] != UNMATCHED) continue;
        for (int formal = 0; formal < end; formal++) {
            const char *name = matcher->function->arguments[formal].name;
            if (formal == matcher->dots || (partially && matcher->taken[formal]) ||
                (partially ? strncmp(name, tag, strlen(tag)) : strcmp(name, tag)) != 0)
                continue;
            if (matcher->formals[i] != UNMATCHED) return false;
            matcher->formals[i] = formal;
        }
    }
    memset(matcher->taken, 0, sizeof(bool) * (size_t)matcher->function->count);
    for (int i = 0; i < matcher->call->count; i++) {
        int formal = matcher->formals[i];
        if (formal != UNMATCHED && matcher->taken[formal]) return false;
        if (formal != UNMATCHED) matcher->taken[formal] = true;
    }
    return true;
}

/* The number of formals if there is none. */
static int dots_among(const Ast *function) {
    int dots = 0;
    while (dots < function->count && strcmp(function->arguments[dots].name, "...") != 0) dots++;
    return dots;
}

int *match_arguments(Lowering *L, const Ast *function, const Call *call) {
    Matcher matcher = {function, call, NEW_ARRAY(L->arena, int, call->count),
                       NEW_ARRAY(L->arena, bool, function->count), dots_among(function)};
    for (int i = 0; i < call->count; i++) matcher.formals[i] = UNMATCHED;
    if (!match_by_name(&matcher, false) || !match_by_name(&matcher, true)) return NULL;
    for (int i = 0, next = 0; i < call->count; i++) {
        if (matcher.formals[i] != UNMATCHED) continue;
        while (next < matcher.dots && matcher.taken[next]) next++;
        matcher.formals[i] =
            tag_of(&call->arguments[i]) || next == matcher.dots ? matcher.dots : next++;
        if (matcher.formals[i] == function->count) return NULL;
    }
    return matcher.formals;
}

static const Promise *promise_of(Lowering *L, const Ast *code, Frame *frame, bool is_default) {
    return arena_copy(L->arena, &(Promise){code, frame, is_default}, sizeof(Promise));
}

static bool is_literal(const Ast *code) {
    return code->kind <= AST_STRING || code->kind == AST_FUNCTION;
}

void bind_default(Lowering *L, Frame *frame, int formal) {
    const Ast *code = frame->function->code->arguments[formal].value;
    Slot slot = {.supplied = NOT_SUPPLIED};
    if (is_literal(code)) {
        slot.value = lower_in(L, frame, code);
    } else if (code->kind != AST_EMPTY) {
        slot.promise = promise_of(L, code, frame, true);
    }
    put_slot(L, frame->base + 1 + formal, slot);
}

static bool defines_function(const Ast *code, const char *name) {
    if (code->kind != AST_CALL) return false;
    if ((is_call_of(code, "<-") || is_call_of(code, "=")) && code->count == 2 &&
        is_symbol(code->arguments[0].value, name))
        return code->arguments[1].value->kind == AST_FUNCTION;
    for (int i = 0; i < code->count; i++)
        if (defines_function(code->arguments[i].value, name)) return true;
    return false;
}

/* Whether `code`, a part of `body`, may make a closure the result, or a field of it. */
static bool returns_closure(const Ast *body, const Ast *code, bool is_result) {
    if (code->kind == AST_FUNCTION) return is_result;
    if (code->kind == AST_SYMBOL) return is_result && defines_function(body, code->text);
    bool passes_all = is_call_of(code, "list") || is_call_of(code, "if") ||
                      is_call_of(code, "switch") || is_call_of(code, "(") ||
                      is_call_of(code, "invisible") || is_call_of(code, "structure");
    bool passes_last = is_call_of(code, "{") || is_call_of(code, "<-");
    for (int i = 0; code->kind == AST_CALL && i < code->count; i++) {
        bool passed = is_result && (passes_all || (passes_last && i == code->count - 1));
        if (returns_closure(body, code->arguments[i].value, passed || is_call_of(code, "return")))
            return true;
    }
    return false;
}

/* A literal needs no promise. Nor does a variable that has its value, unless it may change before
 * the promise is forced: by another argument, or by the caller once a closure holds the promise. */
static Slot slot_for(Lowering *L, const Argument *argument, bool may_change) {
    if (argument->value) return (Slot){.value = argument->value};
    const Ast *code = argument->code;
    if (is_literal(code)) return (Slot){.value = lower(L, code)};
    Slot slot = {.promise = promise_of(L, code, L->frame, false)};
    int variable = code->kind == AST_SYMBOL ? visible_variable(L, L->frame, code->text) : -1;
    if (variable < 0) return slot;
    const Slot *passed = L->state.items[variable];
    if (variable > L->frame->base) slot.supplied = passed->supplied;
    if (is_true(passed->present) && !passed->ambiguous && !may_change && is_steady(L, slot.promise))
        slot.value = passed->value;
    return slot;
}

/* An element that still needs evaluating gets a slot of its own, above the frame's. */
static const Value *gather_dots(Lowering *L, const Call *call, const int *formals, int dots,
                                const Slot *given) {
    Names names = {0}, labels = {0};
    LIST_OF(const Value *) values = {0};
    bool tagged = false;
    for (int i = 0; i < call->count; i++) {
        const Argument *argument = &call->arguments[i];
        if (formals[i] != dots) continue;
        const Value *value = given[i].value;
        if (!value) {
            value = function_value(L, (Callable){"...", .lazy_slot = L->state.count});
            PUSH(L->arena, L->state, NULL);
            put_slot(L, value->callable->lazy_slot, given[i]);
        }
        bool is_variable = argument->code && argument->code->kind == AST_SYMBOL &&
                           strncmp(argument->code->text, "..", 2) != 0;
        tagged |= argument->name != NULL;
        PUSH(L->arena, names, argument->name ? argument->name : "");
        PUSH(L->arena, labels, is_variable ? argument->code->text : NULL);
        PUSH(L->arena, values, value);
    }
    Value *gathered = record(L, values.count, tagged ? names.items : NULL, values.items);
    gathered->field_labels = labels.items;
    return gathered;
}

/* The prelude may assume that its `...` has been evaluated. */
static Slot *slots_for_dots(Lowering *L, Call *call, const int *formals, int dots,
                            bool may_change) {
    Slot *given = NEW_ARRAY(L->arena, Slot, call->count);
    for (int i = 0; i < call->count; i++) {
        Argument *argument = &call->arguments[i];
        if (formals[i] != dots) continue;
        if (call->callee->prelude && !argument->value)
            argument->value = visibly(L, lower(L, argument->code));
        given[i] = slot_for(L, argument, may_change);
    }
    return given;
}

const Value *lower_body(Lowering *L, Frame *frame) {
    frame->returns = open_join(L, begin_block(L->b));
    arrive(L, frame->returns, lower_in(L, frame, frame->function->code->body));
    return close_join(L, frame->returns);
}

/* The function gave a closure that returns_closure() did not foresee, so a variable was read early.
 */
static void reject_hidden_factory(Lowering *L, const Ast *code, const Slot *slots) {
    Names used = {0};
    collect_symbols(L->arena, code->body, &used);
    for (int formal = 0; formal < code->count; formal++)
        if (slots[formal].value && slots[formal].promise && name_index(&used, "force") < 0)
            reject(L, "closure",
                   SAY(L, "the returned closure may evaluate `%s` after the call",
                       code->arguments[formal].name),
                   "Call force() on the argument at the start of the function.");
}

const Value *inline_call(Lowering *L, Call *call, const int *formals) {
    const Callable *callee = call->callee;
    const Ast *code = callee->code;
    Slot *slots = NEW_ARRAY(L->arena, Slot, code->count);
    bool outlives_call = !callee->prelude && returns_closure(code->body, code->body, true);
    Names assigned = {0};
    for (int i = 0; i < call->count && !callee->prelude; i++)
        if (!call->arguments[i].value)
            collect_assigned(L->arena, call->arguments[i].code, &assigned);
    int dots = dots_among(code);
    const Slot *given =
        dots < code->count ? slots_for_dots(L, call, formals, dots, outlives_call || assigned.count)
                           : NULL;
    if (given) slots[dots].value = L->null;
    for (int i = 0; i < call->count; i++) {
        const Argument *argument = &call->arguments[i];
        if (!slots[formals[i]].value && (argument->value || argument->code->kind != AST_EMPTY))
            slots[formals[i]] = slot_for(L, argument, outlives_call || assigned.count);
    }
    Frame *frame = push_frame(L, callee, call->code);
    if (given) slots[dots].value = gather_dots(L, call, formals, dots, given);
    if (callee->prelude) frame->builtin_call = callee->builtin ? call : L->frame->builtin_call;
    if (callee->prelude && callee->frame) frame->builtin_call = callee->frame->builtin_call;
    for (int formal = 0; formal < code->count; formal++) {
        if (slots[formal].value || slots[formal].promise) {
            put_slot(L, frame->base + 1 + formal, slots[formal]);
        } else {
            bind_default(L, frame, formal);
        }
    }
    if (!callee->prelude) read_declarations(L, frame);
    const Value *value = lower_body(L, frame);
    if (!callee->prelude && !outlives_call && needs_frame(value, frame->base))
        reject_hidden_factory(L, code, slots);
    pop_frame(L, frame, value);
    return value;
}

static bool is_recursive(const Lowering *L, const Callable *callee) {
    int active = 0;
    for (const Frame *frame = L->frame; frame; frame = frame->caller)
        active += frame->function->code == callee->code;
    /* The prelude's recursion usually ends at compile time, on another type. */
    return active > (callee->prelude ? DEEPEST_PRELUDE_RECURSION : 0);
}

const Value *attempt(Lowering *L, Step *step, const void *data, const Refusal **refusal) {
    Unit *unit = L->unit;
    const Lowering saved = *L;
    const Builder builder = *L->b;
    Join *const breaks = L->frame->breaks, *const nexts = L->frame->nexts;
    const State before = snapshot(L);
    const int functions = unit->functions.count;
    Node *const trial = begin_block(L->b);
    jmp_buf refused, *const outer = unit->refused;
    unit->refused = &refused;
    if (!setjmp(refused)) {
        const Value *value = step(L, data);
        unit->refused = outer;
        dissolve(L->b, trial);
        return value;
    }
    unit->refused = outer;
    *refusal = unit->module->refusal;
    unit->module->refusal = NULL;
    unit->functions.count = functions;
    L->b = saved.b;
    L->frame = saved.frame;
    L->frame->breaks = breaks;
    L->frame->nexts = nexts;
    L->declined = saved.declined;
    L->in_reserve = saved.in_reserve;
    L->depth = saved.depth;
    L->statement = saved.statement;
    L->instances.count = saved.instances.count;
    L->speculating = saved.speculating;
    L->hush = saved.hush;
    L->versions = saved.versions;
    L->pure_callbacks = saved.pure_callbacks;
    L->calls_back = saved.calls_back;
    L->b->where = builder.where;
    L->b->blind = builder.blind;
    L->b->resumed = builder.resumed;
    drop(L->b, trial);
    restore(L, before);
    return NULL;
}

static const Value *inline_matched(Lowering *L, const void *data) {
    Call *call = (Call *)data;
    return inline_call(L, call, match_arguments(L, call->callee->code, call));
}

static bool is_generic(const Ast *function) {
    const Ast *last = function->body;
    while (is_call_of(last, "{") && last->count) last = last->arguments[last->count - 1].value;
    return is_call_of(last, "UseMethod");
}

/* R dispatches, and runs the method. */
static const Value *call_generic(Lowering *L, Call *call) {
    if (!L->frame->function->prelude) return leave_as_written(L, call, NULL);
    return apply_in_r(L, call, function_value(L, *call->callee));
}

const Value *call_closure(Lowering *L, Call *call) {
    const Callable *callee = call->callee;
    const int *formals = match_arguments(L, callee->code, call);
    if (!formals && callee->prelude)
        reject(L, "internal", SAY(L, "`%s` does not take these arguments", callee->name),
               "This is a fault in tccq: please report the function.");
    if (!formals) return bail(L, "arguments", "the arguments of a call did not match its function");
    if (L->unit->diagnosis && !callee->prelude && is_recursive(L, callee))
        return unknown_recursion(L, call);
    if (is_generic(callee->code) && !L->unit->diagnosis) return call_generic(L, call);
    if (is_recursive(L, callee)) return call_recursive(L, call, formals);
    if (!callee->object || !L->unit->options.allow_boundary) return inline_call(L, call, formals);
    bool as_written = !L->frame->function->prelude;
    /* With fallback = "auto", a function that is refused runs in R as a whole. */
    const Refusal *refusal;
    bool inlines = !L->unit->diagnosis || is_worth_inlining(L, callee);
    const Value *value = inlines ? attempt(L, inline_matched, call, &refusal) : NULL;
    if (value) return value;
    if (as_written) return boundary(L, call->code, callee->name);
    call->callee =
        arena_copy(L->arena, &(Callable){callee->name, .object = callee->object}, sizeof(Callable));
    return apply(L, call);
}
