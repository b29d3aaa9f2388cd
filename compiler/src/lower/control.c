/* Blocks, branches and jumps. */
#include "diagnose/marks.h"
#include "lower/lower.h"

#include <string.h>

#define CODE(call, i) ((call)->arguments[i].code)

static const Value *lower_block(Lowering *L, Call *call) {
    if (!L->unit->diagnosis) return lower_statements(L, call, 0);
    const Value *value = L->null;
    for (int i = 0; i < call->count; i++) value = lower_or_skip(L, CODE(call, i));
    return value;
}

static const Value *lower_parentheses(Lowering *L, Call *call) {
    (void)L;
    return OPERAND(call, 0);
}

Node *lower_condition(Lowering *L, const Ast *code) {
    Builder *b = L->b;
    const Value *test = lower(L, code);
    if (!is_number(test)) test = evaluate_as(L, "l0", "if (.) TRUE else FALSE", VALUES(test));
    Node *one = int_const(b, 1), *missing;
    fail_if(L, less(b, test->length, one), "condition_length", "if (logical()) 0");
    fail_if(L, less(b, one, test->length), "condition_length", "if (c(TRUE, TRUE)) 0");
    Node *truth = truth_of(L, element_at(L, test, int_const(b, 0), NULL), &missing);
    Node *logical = equals_int(b, test->type, TQ_LOGICAL);
    fail_if(L, both(b, missing, logical), "missing_condition", "if (NA) 0");
    fail_if(L, both(b, missing, negation(b, logical)), "missing_condition",
            test->element == TQ_DOUBLE ? "if (NA_real_) 0" : "if (NA_integer_) 0");
    if (L->unit->diagnosis) mark_branch(L, truth);
    return refine(b, truth);
}

static const Value *lower_arm(Lowering *L, const Call *call, int i) {
    return i < call->count ? lower(L, CODE(call, i)) : invisibly(L, L->null);
}

/* One side of && or ||, as a record of two flags: they fold better than a logical that may be NA.
 */
static const Value *lower_side(Lowering *L, const Ast *code, const char *r_code) {
    Builder *b = L->b;
    const Value *value = lower(L, code);
    if (L->unit->diagnosis) mark_side(L, value);
    if (is_number(value) && (value->rank || !is_false(value->is_null))) {
        Join *join = open_branch(L, rare(b, differs(b, value->length, int_const(b, 1))));
        otherwise(L, join, evaluate_as(L, "l0", r_code, VALUES(value)));
        Node *missing, *truth = truth_of(L, element_at(L, value, int_const(b, 0), NULL), &missing);
        value = close_branch(L, join, logical_value(L, missing, truth));
    }
    if (!is_number(value)) value = evaluate_as(L, "l0", r_code, VALUES(value));
    Node *missing, *truth = truth_of(L, value, &missing);
    return record(L, 2, NULL, (const Value *[]){flag_value(L, missing), flag_value(L, truth)});
}

static Node *flag_in(Builder *b, const Value *side, int field) {
    return equals_int(b, side->fields[field]->data, 1);
}

static const Value *lower_short_circuit(Lowering *L, Call *call) {
    Builder *b = L->b;
    bool is_or = call->callee->core->variant;
    const Value *left = lower_side(L, CODE(call, 0), is_or ? ". || FALSE" : ". && TRUE");
    Node *left_missing = flag_in(b, left, 0), *left_truth = flag_in(b, left, 1);
    Node *settled =
        refine(b, both(b, negation(b, left_missing), is_or ? left_truth : negation(b, left_truth)));
    if (is_true(settled)) return flag_value(L, bool_const(b, is_or));
    Join *join = is_false(settled) ? NULL : open_branch(L, settled);
    const Value *no = flag_value(L, bool_const(b, false));
    if (join)
        otherwise(L, join,
                  record(L, 2, NULL, (const Value *[]){no, flag_value(L, bool_const(b, is_or))}));
    const Value *right = lower_side(L, CODE(call, 1), is_or ? "FALSE || ." : "TRUE && .");
    if (join) right = close_branch(L, join, right);
    if (is_unreachable(b)) return L->null;
    Node *truth = flag_in(b, right, 1);
    Node *undecided = both(b, left_missing, is_or ? negation(b, truth) : truth);
    return logical_value(L, rare(b, either(b, flag_in(b, right, 0), undecided)), truth);
}

typedef LIST_OF(const Ast *) Conjuncts;

static void collect_conjuncts(Lowering *L, const Ast *code, Conjuncts *conjuncts) {
    const Value *callee = is_call_of(code, "&&") ? function_named(L, "&&") : NULL;
    const Core *core = callee && callee->callable ? callee->callable->core : NULL;
    bool joins = core && core->lower == lower_short_circuit && !core->variant && code->count == 2;
    for (int i = 0; joins && i < 2; i++)
        joins = !code->arguments[i].name && code->arguments[i].value->kind != AST_EMPTY;
    if (joins) collect_conjuncts(L, code->arguments[0].value, conjuncts);
    PUSH(L->arena, *conjuncts, joins ? code->arguments[1].value : code);
}

/* `if (a && b) x` as `if (a) if (b) x`, so that what `b` computes and checks serves `x` too. */
static const Value *lower_nested_if(Lowering *L, const Call *call, Conjuncts sides, int side,
                                    Node *any_missing) {
    Builder *b = L->b;
    const Value *value = lower_side(L, sides.items[side], side ? "TRUE && ." : ". && TRUE");
    if (is_unreachable(b)) return L->null;
    Node *missing = flag_in(b, value, 0), *goes_on = either(b, missing, flag_in(b, value, 1));
    any_missing = either(b, any_missing, rare(b, missing));
    bool is_last = side == sides.count - 1;
    if (is_last) fail_if(L, both(b, any_missing, goes_on), "missing_condition", "if (NA) 0");
    goes_on = refine(b, goes_on);
    if (is_false(goes_on)) return lower_arm(L, call, 2);
    Join *join = is_true(goes_on) ? NULL : open_branch(L, goes_on);
    value =
        is_last ? lower_arm(L, call, 1) : lower_nested_if(L, call, sides, side + 1, any_missing);
    if (!join) return value;
    otherwise(L, join, value);
    return close_branch(L, join, lower_arm(L, call, 2));
}

static const Value *lower_if(Lowering *L, Call *call) {
    enum { MOST_NESTED = 8 };
    Conjuncts sides = {0};
    if (call->count == 2 && !L->unit->diagnosis) collect_conjuncts(L, CODE(call, 0), &sides);
    if (sides.count > 1 && sides.count <= MOST_NESTED)
        return lower_nested_if(L, call, sides, 0, bool_const(L->b, false));
    Node *test = lower_condition(L, CODE(call, 0));
    if (test->op == OP_CONST) return lower_arm(L, call, is_true(test) ? 1 : 2);
    Join *join = open_branch(L, test);
    otherwise(L, join, lower_arm(L, call, 1));
    return close_branch(L, join, lower_arm(L, call, 2));
}

static Node *matches_case(Lowering *L, const Value *key, const char *name) {
    if (key->text) return bool_const(L->b, !strcmp(key->text, name));
    Node *same = CALL(L->b, "tq_int tq_string_equal(tq_string, tq_string)", STABLE, key->data,
                      string_value(L, name)->data);
    return negation(L->b, equals_int(L->b, same, 0));
}

/* Lowers case `i`, or the next one that has a body, if the test holds. */
static void lower_case(Lowering *L, const Call *call, Join *done, Node *test, int i) {
    if (is_false(test) || is_unreachable(L->b)) return;
    State before = snapshot(L);
    Node *branch = is_true(test) ? NULL : begin_if(L->b, test);
    while (call->arguments[i].name && i + 1 < call->count && CODE(call, i)->kind == AST_EMPTY) i++;
    const Value *value = lower(L, CODE(call, i));
    jump_to(L, done, value);
    if (branch) finish(L->b, branch);
    restore(L, before);
}

static void lower_string_cases(Lowering *L, const Call *call, Join *done, const Value *key) {
    Builder *b = L->b;
    if (!key->text)
        key = scalar(L, TQ_STRING,
                     choose(b, is_missing(L, key), string_value(L, "NA")->data, key->data));
    int fallback = 0;
    for (int i = 1; i < call->count; i++) {
        if (!call->arguments[i].name && fallback) bail(L, "switch", "a switch has two defaults");
        if (!call->arguments[i].name) fallback = i;
    }
    for (int i = 1; i < call->count; i++)
        if (call->arguments[i].name)
            lower_case(L, call, done, matches_case(L, key, call->arguments[i].name), i);
    if (fallback) lower_case(L, call, done, bool_const(b, true), fallback);
}

static void lower_numbered_cases(Lowering *L, const Call *call, Join *done, const Value *key) {
    const Value *number = call_prelude(L, "as.integer", VALUES(key));
    for (int i = 1; i < call->count && is_scalar(number); i++) {
        Node *test = refine(L->b, equals_int(L->b, number->data, i));
        if (CODE(call, i)->kind == AST_EMPTY)
            bail_if(L, test, "switch", "the case is empty");
        else
            lower_case(L, call, done, test, i);
    }
}

static const Value *lower_switch(Lowering *L, Call *call) {
    const Value *key = lower(L, CODE(call, 0));
    bool by_name = call->count > 1 && call->arguments[1].name;
    if (key->kind == SHAPE_ANY) {
        const Shape *shape = shape_from_code(L, by_name ? "s0" : "n0", NULL);
        bail_if(L, misfits(L, key->data, shape), "switch", "a switch was given an unusual value");
        key = unbox(L, key->data, shape);
    }
    if (!is_number(key) && (key->kind != SHAPE_VECTOR || key->element != TQ_STRING))
        return bail(L, "switch", "a switch was given an unusual value");
    fail_if(L, differs(L->b, key->length, int_const(L->b, 1)), "switch", "switch(1:2, 0)");
    key = only_element(L, key);
    Join *done = open_join(L, begin_block(L->b));
    (is_number(key) ? lower_numbered_cases : lower_string_cases)(L, call, done, key);
    arrive(L, done, invisibly(L, L->null));
    return close_join(L, done);
}

static const Value *lower_return(Lowering *L, Call *call) {
    const Value *value = call->count ? lower(L, CODE(call, 0)) : L->null;
    jump_to(L, L->frame->returns, value);
    return L->null;
}

static const Value *lower_loop_jump(Lowering *L, Call *call) {
    jump_to(L, call->callee->core->variant ? L->frame->nexts : L->frame->breaks, L->null);
    return L->null;
}

/* R words the message from the failing code, so it evaluates that once more. */
static const Value *lower_stopifnot(Lowering *L, Call *call) {
    Builder *b = L->b;
    for (int i = 0; i < call->count; i++) {
        const Value *test = lower(L, CODE(call, i));
        if (test->kind != SHAPE_VECTOR || test->element != TQ_LOGICAL || !is_false(test->is_null)) {
            test = evaluate_as(L, "l0", "(function(v) is.logical(v) && all(v))(.)", VALUES(test));
        } else if (test->rank) {
            test = call_prelude(L, "all", VALUES(test));
        }
        if (is_unreachable(b)) break;
        Join *join = open_branch(L, rare(b, negation(b, equals_int(b, test->data, 1))));
        if (!is_unreachable(b) && is_plain_code(L, call->code))
            evaluate_code(L, call->code, 0, NULL);
        bail(L, "stop", "a condition of `stopifnot` failed");
        otherwise(L, join, L->null);
        close_branch(L, join, L->null);
    }
    return invisibly(L, L->null);
}

const Core core_control[] = {
    {"{", lower_block, 0, -1, CORE_SYNTAX, 0},
    {"(", lower_parentheses, 1, 1, CORE_TAKES_ANY | CORE_TAKES_NULL, 0},
    {"if", lower_if, 2, 3, CORE_SYNTAX, 0},
    {"&&", lower_short_circuit, 2, 2, CORE_SYNTAX, false},
    {"||", lower_short_circuit, 2, 2, CORE_SYNTAX, true},
    {"switch", lower_switch, 1, -1, CORE_SYNTAX | CORE_TAKES_TAGS, 0},
    {"return", lower_return, 0, 1, CORE_SYNTAX, 0},
    {"break", lower_loop_jump, 0, 0, CORE_SYNTAX, false},
    {"next", lower_loop_jump, 0, 0, CORE_SYNTAX, true},
    {"stopifnot", lower_stopifnot, 0, -1, CORE_SYNTAX | CORE_TAKES_TAGS, 0},
    {0},
};
