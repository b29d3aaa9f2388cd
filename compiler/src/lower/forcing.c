/* The arguments of a builtin that is a closure in R, which forces them when it needs them: perhaps
 * out of order, perhaps never, perhaps only if it has not failed first.
 *
 * Those that R is sure to force are evaluated in R's order. The doubtful ones are evaluated before
 * them, and must leave no trace: one that would warn or fail bails out. If just one argument draws,
 * prints or assigns, it is enough that nothing warns or fails. Else R evaluates the whole call. */
#include "lower/lower.h"

#include <string.h>

enum { DOUBTFUL = -1 };

static Names words_of(Arena *arena, const char *text) {
    Names words = {0};
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        int length = (int)strcspn(text, " ");
        PUSH(arena, words, arena_format(arena, "%.*s", length, text));
        text += length;
    }
    return words;
}

static const Ast *function_taking(Arena *arena, const Names *names) {
    AstArgument *formals = NEW_ARRAY(arena, AstArgument, names->count);
    for (int i = 0; i < names->count; i++) formals[i].name = names->items[i];
    return arena_copy(arena, &(Ast){AST_FUNCTION, .count = names->count, .arguments = formals},
                      sizeof(Ast));
}

/* The value of an argument that is there already, or NULL. */
static const Value *settled_value(Lowering *L, const Argument *argument) {
    const Ast *code = argument->code;
    if (argument->value) return argument->value;
    if (code->kind == AST_EMPTY) return L->null;
    if (code->kind == AST_CALL) return NULL;
    if (code->kind != AST_SYMBOL) return lower(L, code);
    int variable = visible_variable(L, L->frame, code->text);
    if (variable >= 0)
        return is_true(L->state.items[variable]->present) ? L->state.items[variable]->value : NULL;
    Host *host = L->unit->host;
    Binding binding = host->find_variable(host, outer_environment(L->frame), code->text);
    return binding.kind == BINDING_NONE ? NULL : lower(L, code);
}

/* Whether R may object to this argument before it forces the others. */
static bool is_obstacle(Lowering *L, const Names *obstacles, const char *formal,
                        const Value *value) {
    bool flag;
    if (name_index(obstacles, SAY(L, "%s()", formal)) >= 0) return !value || !value->callable;
    if (name_index(obstacles, SAY(L, "%s?", formal)) >= 0)
        return !value || value->element != TQ_LOGICAL || !constant_flag(value, &flag);
    return name_index(obstacles, formal) >= 0;
}

typedef struct Plan {
    Call *call;
    Handler *proceed;
    const Value **settled;
    int *turns;       /* per argument, when it is sure to be forced */
    bool *is_skipped; /* per argument, whether a call that succeeds may leave it alone */
} Plan;

/* An S4 generic and ls() catch an error in their argument and raise another, so R must do that. */
static bool rewords_errors(const Builtin *row) {
    return (row->package && !strcmp(row->package, "methods")) || !strcmp(row->name, "ls");
}

static void plan_turns(Lowering *L, Plan *plan, const Forcing *forcing) {
    const Call *call = plan->call;
    Names formals = words_of(L->arena, forcing->formals), sure = words_of(L->arena, forcing->sure),
          obstacles = words_of(L->arena, forcing->obstacles),
          skipped = words_of(L->arena, forcing->skipped);
    const int *matched = match_arguments(L, function_taking(L->arena, &formals), call);
    bool rewords = rewords_errors(call->callee->builtin), is_clear = matched && !rewords;
    for (int i = 0; matched && i < call->count; i++)
        is_clear &= !is_obstacle(L, &obstacles, formals.items[matched[i]], plan->settled[i]);
    plan->turns = NEW_ARRAY(L->arena, int, call->count);
    plan->is_skipped = NEW_ARRAY(L->arena, bool, call->count);
    for (int i = 0; i < call->count; i++) {
        plan->turns[i] = is_clear ? name_index(&sure, formals.items[matched[i]]) : DOUBTFUL;
        if (call->count == 1 && matched && !matched[0] && !rewords) plan->turns[0] = 0;
        plan->is_skipped[i] = !matched || name_index(&skipped, formals.items[matched[i]]) >= 0;
    }
}

/* Whether a variable that had a value, and that the code may read, has been given another. */
static bool is_outdated(Lowering *L, const Ast *code, State before) {
    State after = snapshot(L);
    Names read = {0};
    for (int i = next_difference(before, after, 0); i < before.count && i < after.count;
         i = next_difference(before, after, i + 1)) {
        if (!slot_in(before, i)->value || slot_in(before, i)->value == slot_in(after, i)->value ||
            !(slot_in(after, i)->written || slot_in(after, i)->replaced))
            continue;
        if (!read.count) collect_symbols(L->arena, code, &read);
        if (name_index(&read, variable_name(L, i)) >= 0) return true;
        for (int k = 0; k < read.count; k++) {
            int variable = visible_variable(L, L->frame, read.items[k]);
            const Value *value = variable >= 0 ? L->state.items[variable]->value : NULL;
            if (value && value->callable && code->kind == AST_CALL) return true;
        }
    }
    return false;
}

static bool evaluate_in_turn(Lowering *L, const Plan *plan) {
    Call *call = plan->call;
    int last = DOUBTFUL;
    for (int i = 0; i < call->count; i++) {
        if (plan->turns[i] > last) last = plan->turns[i];
        if (plan->turns[i] != DOUBTFUL || plan->settled[i]) continue;
        const Value *value = lower_quietly(L, L->frame, call->arguments[i].code);
        if (!value) return false;
        OPERAND(call, i) = visibly(L, value);
    }
    State before = snapshot(L);
    for (int turn = 0; turn <= last; turn++)
        for (int i = 0; i < call->count; i++)
            if (plan->turns[i] == turn) evaluate_argument(L, &call->arguments[i]);
    for (int i = 0; i < call->count && !is_unreachable(L->b); i++)
        if (plan->turns[i] == DOUBTFUL && !plan->settled[i] &&
            is_outdated(L, call->arguments[i].code, before))
            return false;
    return true;
}

static const Value *proceed_after_one_effect(Lowering *L, const void *data) {
    const Plan *plan = data;
    Call *call = plan->call;
    int loud = -1;
    for (int i = 0; i < call->count; i++) {
        const Value *value = plan->settled[i];
        if (!value) value = lower_speculatively(L, L->frame, call->arguments[i].code);
        if (!value && (loud >= 0 || plan->is_skipped[i])) return NULL;
        if (!value) loud = i;
        if (value && !plan->settled[i]) OPERAND(call, i) = visibly(L, value);
    }
    State before = snapshot(L);
    if (loud >= 0) evaluate_argument(L, &call->arguments[loud]);
    for (int i = 0; i < call->count && !is_unreachable(L->b); i++)
        if (i != loud && call->arguments[i].code && is_outdated(L, call->arguments[i].code, before))
            return NULL;
    return plan->proceed(L, call);
}

static Call *copy_of(Lowering *L, const Call *call) {
    Call *copy = arena_copy(L->arena, call, sizeof *call);
    copy->arguments = arena_copy(L->arena, call->arguments, sizeof(Argument) * (size_t)call->count);
    return copy;
}

/* Evaluates the arguments as R's function would, and then proceeds. */
const Value *apply_forcing(Lowering *L, Call *call, Handler *proceed) {
    const Builtin *row = call->callee->builtin;
    const Forcing *forcing = forcing_of(row);
    if (!forcing || L->frame->function->prelude || L->unit->diagnosis) return proceed(L, call);
    Plan plan = {copy_of(L, call), proceed,
                 .settled = NEW_ARRAY(L->arena, const Value *, call->count)};
    bool all_settled = true;
    for (int i = 0; i < call->count; i++)
        all_settled &= (plan.settled[i] = settled_value(L, &call->arguments[i])) != NULL;
    if (all_settled) return proceed(L, call);
    plan_turns(L, &plan, forcing);
    State before = snapshot(L);
    Node *trial = begin_block(L->b);
    if (evaluate_in_turn(L, &plan)) {
        dissolve(L->b, trial);
        return proceed(L, plan.call);
    }
    drop(L->b, trial);
    restore(L, before);
    plan.call = copy_of(L, call);
    Hush hush = {.reason = SAY(L, "`%s` may have warned or failed before it reached an argument",
                               row->name)};
    const Value *value = lower_hushed(L, hush, proceed_after_one_effect, &plan);
    if (value) return value;
    bool is_plain = call->is_written && effects_of_code(L, call->code) != BUILTIN_UNREPEATABLE;
    if (!is_plain && !(call->is_written && L->unit->options.allow_boundary))
        reject(L, "arguments",
               SAY(L,
                   "an argument draws, prints or assigns, and `%s` may evaluate it late or never",
                   row->name),
               "Compute it into a variable first, and pass that.");
    return leave_as_written(L, call, NULL);
}
