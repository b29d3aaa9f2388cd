/* Comparisons, ! & | and ifelse(). */
#include "lower/lower.h"

#include <string.h>

typedef enum Relation { EQUAL, UNEQUAL, LESS, AT_MOST, GREATER, AT_LEAST } Relation;

static bool has_element(const Value *value, tq_type element) {
    return value->kind == SHAPE_VECTOR && value->element == element;
}

static const Value *comparison_rule(Lowering *L, const Value **elements, const void *data) {
    Builder *b = L->b;
    Relation relation = *(const Relation *)data;
    const Value *x = elements[relation >= GREATER], *y = elements[relation < GREATER];
    tq_type element = x->element > y->element ? x->element : y->element;
    Node *missing = either(b, rare(b, is_missing(L, x)), rare(b, is_missing(L, y))), *truth;
    if (element == TQ_STRING && x->text && y->text) {
        truth = bool_const(b, !strcmp(x->text, y->text));
    } else if (element == TQ_STRING) {
        Node *same =
            CALL(b, "tq_int tq_string_equal(tq_string, tq_string)", STABLE, x->data, y->data);
        truth = negation(b, equals_int(b, same, 0));
    } else {
        Op op = relation <= UNEQUAL                       ? OP_EQUAL
                : relation == LESS || relation == GREATER ? OP_LESS
                                                          : OP_AT_MOST;
        truth = binary_op(b, op, unless_missing(widen(L, x, element)->data),
                          unless_missing(widen(L, y, element)->data));
    }
    return logical_value(L, missing, relation == UNEQUAL ? negation(b, truth) : truth);
}

static const Value *lower_comparison(Lowering *L, Call *call) {
    Relation relation = (Relation)call->callee->core->variant;
    const Value *x = OPERAND(call, 0), *y = OPERAND(call, 1);
    bool strings = has_element(x, TQ_STRING) && has_element(y, TQ_STRING) && relation <= UNEQUAL;
    bool bytes = has_element(x, TQ_RAW) && has_element(y, TQ_RAW);
    if (strings || bytes || (is_number(x) && is_number(y)))
        return map_two(L, x, y, PAIR_COMPARISON, comparison_rule, &relation);
    bool plain = x->kind == SHAPE_VECTOR && y->kind == SHAPE_VECTOR && x->rank < 2 && y->rank < 2;
    return plain ? delegate(L, call, x->rank || y->rank ? "l1" : "l0") : NULL;
}

static const Value *connective_rule(Lowering *L, const Value **elements, const void *data) {
    Builder *b = L->b;
    bool is_or = *(const bool *)data;
    Node *missing[2], *settles[2];
    for (int i = 0; i < 2; i++) {
        Node *truth = truth_of(L, elements[i], &missing[i]);
        settles[i] = both(b, negation(b, missing[i]), is_or ? truth : negation(b, truth));
    }
    Node *settled = either(b, settles[0], settles[1]);
    return logical_value(L, both(b, either(b, missing[0], missing[1]), negation(b, settled)),
                         is_or ? settled : negation(b, settled));
}

static const Value *lower_connective(Lowering *L, Call *call) {
    bool is_or = call->callee->core->variant;
    const Value *x = OPERAND(call, 0), *y = OPERAND(call, 1);
    if (!is_number(x) || !is_number(y)) return NULL;
    return map_two(L, x, y, PAIR_COMPARISON, connective_rule, &is_or);
}

static const Value *not_rule(Lowering *L, const Value **elements, const void *data) {
    (void)data;
    Node *missing, *truth = truth_of(L, elements[0], &missing);
    return logical_value(L, missing, negation(L->b, truth));
}

static const Value *lower_not(Lowering *L, Call *call) {
    const Value *x = OPERAND(call, 0);
    if (!is_number(x)) return NULL;
    if (x->element != TQ_LOGICAL)
        x = with_attributes(L, x, keep_attributes(L, x, TQ_NAMES | TQ_DIMNAMES));
    return map_one(L, x, not_rule, NULL);
}

/* ---- ifelse(): an arm is evaluated, and widens the result, only if some element takes it */

static Node *takes_arm(Lowering *L, const Value *element, bool yes) {
    Node *missing, *truth = truth_of(L, element, &missing);
    return both(L->b, negation(L->b, missing), yes ? truth : negation(L->b, truth));
}

static Node *any_takes(Lowering *L, const Value *test, bool yes, bool no) {
    Builder *b = L->b;
    Node *block = begin_block(b);
    Var *found = new_var(b, block, TYPE_BOOL, NULL);
    Node *loop = begin_loop(b, test->length, LOOP_FOLD);
    loop->marks.probes = true;
    const Value *element = element_at(L, test, index_along(b, loop, 0), NULL);
    Node *branch =
        begin_if(b, yes && no ? negation(b, is_missing(L, element)) : takes_arm(L, element, yes));
    set(b, found, bool_const(b, true));
    exit_from(b, block);
    finish(b, branch);
    finish(b, loop);
    set(b, found, bool_const(b, false));
    finish(b, block);
    return get(b, found);
}

static bool is_silent(const Region *region) {
    EACH_NODE(node, region) {
        bool calls = node->op == OP_CALL && effect_of(node) >= EFFECT_ORDERED;
        if (calls || node->op == OP_CHECK || node->op == OP_INVOKE ||
            (node->op == OP_LOOP && !is_counted(node)))
            return false;
    }
    return true;
}

static bool is_not_worth_trying(const Lowering *L, const Ast *arm) {
    enum { RECENT = 400 };
    for (int i = L->loud_arms.count - 1; i >= 0 && i > L->loud_arms.count - RECENT; i--)
        if (L->loud_arms.items[i] == arm) return true;
    return false;
}

/* The arm's value, if computing it when R would not is invisible. A large arm that fails is not
 * tried again, or each level of nesting would double the work. */
static const Value *lower_if_silent(Lowering *L, const Argument *arm) {
    enum { LARGE_ARM = 1000 };
    if (arm->value) return arm->value;
    if (is_not_worth_trying(L, arm->code)) return NULL;
    int nodes_before = L->unit->node_count;
    State before = snapshot(L);
    Node *trial = begin_block(L->b);
    const Value *value = lower_speculatively(L, L->frame, arm->code);
    if (value && is_silent(trial->body)) {
        dissolve(L->b, trial);
        return value;
    }
    drop(L->b, trial);
    restore(L, before);
    if (L->unit->node_count - nodes_before > LARGE_ARM) PUSH(L->arena, L->loud_arms, arm->code);
    return NULL;
}

static const Value *lower_arm_if(Lowering *L, Node *taken, const Argument *arm) {
    Join *join = open_branch(L, taken);
    const Value *value = lower(L, arm->code);
    bool is_text = has_element(value, TQ_STRING);
    otherwise(L, join, value->kind == SHAPE_VECTOR ? without_attributes(L, value) : value);
    return close_branch(L, join,
                        is_text ? string_value(L, NULL)
                                : scalar(L, TQ_LOGICAL, na_const(L->b, TQ_LOGICAL)));
}

static const Value *pick_elements(Lowering *L, const Value *test, const Value *const *arms,
                                  tq_type element) {
    Builder *b = L->b;
    Node *at = NULL, *producer = test->rank ? begin_over(L, test, &at) : NULL, *picks[2], *missing;
    for (int i = 0; i < 2; i++) {
        Node *from = !arms[i]->rank ? NULL
                     : at           ? recycled(L, at, arms[i]->length, test->length)
                                    : int_const(b, 0);
        picks[i] = widen(L, element_at(L, arms[i], from, NULL), element)->data;
    }
    Node *truth = truth_of(L, element_at(L, test, at, NULL), &missing);
    Node *picked =
        choose(b, missing, na_const(L->b, element), choose(b, truth, picks[0], picks[1]));
    Value *result = scalar(L, element, picked);
    return shaped_like(producer ? finish_producer(L, producer, result, test->length) : result,
                       test);
}

static const Value *lower_ifelse(Lowering *L, Call *call) {
    static const char *const FORMALS[] = {"test", "yes", "no"};
    Builder *b = L->b;
    for (int i = 0; i < call->count; i++)
        if (i >= COUNT_OF(FORMALS) ||
            (call->arguments[i].name && strcmp(call->arguments[i].name, FORMALS[i]) != 0))
            return evaluate_code(L, call->code, BUILTIN_DRAWS, NULL);
    const Value *test = OPERAND(call, 0) ? OPERAND(call, 0) : lower(L, call->arguments[0].code);
    test = OPERAND(call, 0) = not_null(L, test);
    const Value *probed =
        is_number(test) ? test : evaluate_as(L, "l1", "as.logical(.)", VALUES(test));
    Node *taken[2];
    const Value *arms[2];
    for (int i = 0; i < 2; i++) {
        taken[i] = probed->rank ? any_takes(L, probed, !i, i) : takes_arm(L, probed, !i);
        arms[i] = lower_if_silent(L, &call->arguments[i + 1]);
        if (!arms[i]) arms[i] = lower_arm_if(L, taken[i], &call->arguments[i + 1]);
        arms[i] = OPERAND(call, i + 1) = not_null(L, arms[i]);
    }
    tq_type element = arms[0]->element > arms[1]->element ? arms[0]->element : arms[1]->element;
    bool numbers = is_number(arms[0]) && is_number(arms[1]),
         strings = element == TQ_STRING && !is_widened(L);
    for (int i = 0; i < 2; i++) strings &= has_element(arms[i], TQ_STRING) || is_plain_na(arms[i]);
    if (!is_number(test) || (!numbers && !strings)) return delegate(L, call, NULL);
    Node *type = int_const(b, TQ_LOGICAL);
    for (int i = 0; i < 2; i++) {
        bail_if(L,
                both(b, rare(b, equals_int(b, arms[i]->length, 0)),
                     less(b, int_const(b, 0), test->length)),
                "length", "an arm of `ifelse` was empty");
        type = binary_op(b, OP_MAX, type,
                         choose(b, taken[i], arms[i]->type, int_const(b, TQ_LOGICAL)));
    }
    if (arms[0]->type == arms[1]->type && test->rank)
        type = choose(b, any_takes(L, test, true, true), arms[0]->type, int_const(b, TQ_LOGICAL));
    if (strings)
        guess_unless(L, negation(b, equals_int(b, type, TQ_STRING)), "guess",
                     "`ifelse` picked no string");
    Value *result = edit(L, pick_elements(L, test, arms, element));
    if (numbers) result->type = type;
    return result;
}

const Core core_logic[] = {
    {"==", lower_comparison, 2, 2, 0, EQUAL},
    {"!=", lower_comparison, 2, 2, 0, UNEQUAL},
    {"<", lower_comparison, 2, 2, 0, LESS},
    {"<=", lower_comparison, 2, 2, 0, AT_MOST},
    {">", lower_comparison, 2, 2, 0, GREATER},
    {">=", lower_comparison, 2, 2, 0, AT_LEAST},
    {"&", lower_connective, 2, 2, 0, false},
    {"|", lower_connective, 2, 2, 0, true},
    {"!", lower_not, 1, 1, 0, 0},
    {"ifelse", lower_ifelse, 3, 3, CORE_SYNTAX | CORE_TAKES_TAGS, 0},
    {0},
};
