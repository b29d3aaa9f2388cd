/* Types that were observed, where a wrong guess could not be retried, as after a boundary call.
 * There the rest of the block is lowered twice: for the type that R has been giving, and for
 * any other. */
#include "lower/lower.h"

enum { MOST_NESTED_VERSIONS = 4 };

/* The variable that the statement has just given such a value, or -1. */
static int learnt_variable(Lowering *L, const Ast *statement) {
    bool assigns = is_call_of(statement, "<-") || is_call_of(statement, "=");
    if (!assigns || statement->count != 2 || statement->arguments[0].value->kind != AST_SYMBOL ||
        is_unreachable(L->b) || L->versions >= MOST_NESTED_VERSIONS)
        return -1;
    int variable = variable_in(L, L->frame, statement->arguments[0].value->text);
    const Value *value = variable >= 0 ? L->state.items[variable]->value : NULL;
    return value && value->learnt ? variable : -1;
}

static const Value *lower_versions(Lowering *L, const Call *block, int first, int variable) {
    const Value *given = L->state.items[variable]->value;
    int versions = L->versions;
    remark(L->unit, &block->arguments[first - 1].code->position, "boundary", true,
           SAY(L, "what follows is also compiled for the observed type, %s",
               describe_shape(L->arena, given->learnt)));
    Join *join = open_branch(L, misfits(L, given->data, given->learnt));
    L->versions = MOST_NESTED_VERSIONS;
    L->in_reserve++;
    const Value *general = lower_statements(L, block, first);
    L->in_reserve--;
    otherwise(L, join, general);
    L->versions = versions + 1;
    assign(L, variable, unbox(L, given->data, given->learnt), false);
    const Value *typed = lower_statements(L, block, first);
    L->versions = versions;
    return close_branch(L, join, typed);
}

const Value *lower_statements(Lowering *L, const Call *block, int first) {
    const Value *value = L->null;
    for (int i = first; i < block->count; i++) {
        value = lower(L, block->arguments[i].code);
        bool may_split = L->unit->options.lesson_count && i + 1 < block->count;
        int variable = may_split ? learnt_variable(L, block->arguments[i].code) : -1;
        if (variable >= 0) return lower_versions(L, block, i + 1, variable);
    }
    return value;
}
