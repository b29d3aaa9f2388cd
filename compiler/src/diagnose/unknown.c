/* Going on past what cannot be compiled: such code gives a value of which nothing is known, and
 * leaves the same in each variable that it assigns. */
#include "diagnose/diagnosis.h"
#include "diagnose/marks.h"

const Value *unknown_value(Lowering *L) {
    return any_value(
        L, call_with(L->b, callee_for(L->unit, "tq_ref *tq_unknown(tq_call *)", EFFECT_ORDERED), 0,
                     NULL));
}

void forgo_proofs(Lowering *L) {
    L->unit->diagnosis->unprovable = true;
}

static const Value *lower_statement(Lowering *L, const void *statement) {
    enum { MOST_BYTES = 200 << 20 }; /* below the arena's ration, so that the rest is checked */
    if (L->arena->total > MOST_BYTES) reject(L, "limit", "the function is too large", "Split it.");
    return lower(L, statement);
}

/* Whether the code only computes with the function's own variables, so that it means the same
 * wherever it is evaluated. */
static bool is_own_computation(Lowering *L, const Ast *code) {
    if (code->kind == AST_SYMBOL) {
        int index = name_index(L->frame->names, code->text);
        return index >= 0 && is_true(L->state.items[L->frame->base + 1 + index]->present);
    }
    if (code->kind != AST_CALL) return code->kind != AST_FUNCTION;
    bool all = code->callee->kind == AST_SYMBOL &&
               !is_call_among(code, " <- = <<- for while repeat return break next ");
    for (int i = 0; i < code->count && all; i++)
        all = is_own_computation(L, code->arguments[i].value);
    return all;
}

/* An unknown function most likely evaluates its arguments, so trials do; proofs do not. */
static void check_arguments(Lowering *L, const Ast *call) {
    static const char SPARING[] = " stopifnot quote bquote substitute expression ~ try tryCatch "
                                  "on.exit with within subset transform ";
    if (call->kind != AST_CALL || is_call_among(call, SPARING) || L->frame->function->prelude)
        return;
    for (int i = 0; i < call->count; i++) {
        const Ast *argument = call->arguments[i].value;
        if (argument->kind != AST_CALL || !is_own_computation(L, argument)) continue;
        Node *likely = call_with(
            L->b, callee_for(L->unit, "tq_int tq_likely(tq_call *)", EFFECT_ORDERED), 0, NULL);
        Join *join = open_branch(L, equals_int(L->b, likely, 1));
        const Refusal *refusal;
        L->unit->diagnosis->tentative++;
        attempt(L, lower_statement, argument, &refusal);
        L->unit->diagnosis->tentative--;
        otherwise(L, join, L->null);
        close_branch(L, join, L->null);
    }
}

/* As in f(x <- 1), where the assignment waits for code that is not followed. */
static bool may_force_assignment(Lowering *L) {
    for (int i = 0; i < L->state.count; i++) {
        const Slot *slot = L->state.items[i];
        if (slot->promise && !is_true(slot->present) &&
            has_call_among(slot->promise->code, " <- = for "))
            return true;
    }
    return false;
}

static const Value *unknown_code(Lowering *L, const Ast *code) {
    if (may_force_assignment(L))
        L->unit->diagnosis->open_frame = L->unit->diagnosis->unprovable = true;
    Names assigned = {0};
    collect_assigned(L->arena, code, &assigned);
    for (int i = 0; i < L->super_assigned.count; i++)
        add_name(L->arena, &assigned, L->super_assigned.items[i]);
    if (has_jump(code, false)) forgo_proofs(L);
    note_effect(L);
    for (int i = 0; i < assigned.count; i++) {
        int index = name_index(L->frame->names, assigned.items[i]);
        if (index >= 0 && L->frame->base + 1 + index < L->state.count)
            assign(L, L->frame->base + 1 + index, unknown_value(L), false);
    }
    return unknown_value(L);
}

const Value *unknown_call(Lowering *L, const Ast *call) {
    mark_unknown_call(L, call);
    check_arguments(L, call);
    return unknown_code(L, call);
}

/* A name that has no value here or outside. Only a local one is sure to fail. */
const Value *unknown_variable(Lowering *L, const Frame *frame, const char *name) {
    if (L->unit->diagnosis->open_frame) return unknown_value(L);
    mark_unassigned(L, frame, name, bool_const(L->b, true));
    if (!is_own_variable(L, frame, name)) return unknown_value(L);
    return bail(L, "unassigned", "a variable was read before it had a value");
}

const Value *lower_or_skip(Lowering *L, const Ast *statement) {
    if (L->frame->function->prelude || is_unreachable(L->b)) return lower(L, statement);
    const Refusal *refusal;
    const Value *value = attempt(L, lower_statement, statement, &refusal);
    if (value) return value;
    Site site = {.hazard = SKIPPED, .where = &statement->position, .detail = refusal->reason};
    add_finding(L->unit->diagnosis, &site, "note", NULL);
    return unknown_code(L, statement);
}

/* The inner calls reach the same code with other arguments. */
const Value *unknown_recursion(Lowering *L, Call *call) {
    forgo_proofs(L);
    evaluate_arguments(L, call);
    return is_unreachable(L->b) ? L->null : unknown_code(L, call->code);
}

/* To look inside one would load it, and run its code. */
bool is_foreign_package(const char *package) {
    return !is_among(package, " base stats utils tccq ");
}

/* Each function of a large file is checked, so none may take in all that it calls. One from
 * elsewhere, whose source is not at hand, is not the user's to mend. */
bool is_worth_inlining(const Lowering *L, const Callable *callee) {
    enum { IF_GUESSED = 3000, IF_DECLARED = 200000 };
    if (!callee->code->position.file && callee->environment != outer_environment(L->frame))
        return false;
    return L->unit->node_count < (L->unit->diagnosis->guessed ? IF_GUESSED : IF_DECLARED);
}

/* Call once the arguments are admitted. */
void begin_diagnosis(Lowering *L) {
    const Module *module = L->unit->module;
    L->unit->diagnosis->declares = L->frame->declarations.count;
    for (int i = 0; i < module->declared.count; i++)
        L->unit->diagnosis->guessed |= !module->declared.items[i];
}
