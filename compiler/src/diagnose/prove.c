/* Asking the optimiser's analysis about each mark: does its condition hold whenever it is reached,
 * or never? */
#include "diagnose/diagnosis.h"
#include "optimise/optimise.h"

#include <math.h>
#include <string.h>

/* ---- Path facts cover integers; for a double, gather its comparisons with constants. */

typedef struct Bounds {
    const Node *subject;
    double low, high;
} Bounds;

/* Whether a test for NA comes out that way for numbers, which is all that bounds are about. */
static bool is_so_for_numbers(const Node *test, bool holds) {
    if (test->op == OP_NOT) return is_so_for_numbers(test->args[0], !holds);
    return !holds && test->op == OP_RARE && test->args[0]->op == OP_IS_NAN;
}

static void tighten(Bounds *bounds, const Node *test, bool holds) {
    if (test->op == OP_NOT) tighten(bounds, test->args[0], !holds);
    for (int i = 0; i < 2 && (test->op == OP_AND || test->op == OP_OR); i++)
        if (test->op == (holds ? OP_AND : OP_OR) || is_so_for_numbers(test->args[1 - i], !holds))
            tighten(bounds, test->args[i], holds);

    if ((test->op != OP_LESS && test->op != OP_AT_MOST) || test->args[0]->type != TYPE_DOUBLE)
        return;
    const Node *smaller = test->args[!holds], *larger = test->args[holds];
    bool strict = (test->op == OP_LESS) == holds;
    const Node *subject = smaller->op == OP_CONST ? larger : smaller;

    if (!bounds->subject) bounds->subject = subject;
    if (subject != bounds->subject) return;
    if (smaller->op == OP_CONST)
        bounds->low =
            fmax(bounds->low, strict ? nextafter(smaller->real, INFINITY) : smaller->real);
    if (larger->op == OP_CONST)
        bounds->high =
            fmin(bounds->high, strict ? nextafter(larger->real, -INFINITY) : larger->real);
}

static bool contradicts_path(const Builder *b, const Node *test) {
    Bounds bounds = {NULL, -INFINITY, INFINITY};
    tighten(&bounds, test, true);
    for (const Region *region = b->region; bounds.subject && region->owner;
         region = region->owner->region)
        if (region->owner->op == OP_IF)
            tighten(&bounds, region->owner->args[0], region == region->owner->body);
    return bounds.low > bounds.high;
}

static bool judge_mark(Copier *copier, Node *node) {
    Site *site = site_of(node);
    if (!site) return false;
    Node *condition = refine(copier->b, copy_of(copier, node->args[MARK_CONDITION]));
    bool never =
        is_false(condition) || (site->hazard == BRANCH && contradicts_path(copier->b, condition));
    site->marks++;
    site->never += never;
    site->always += is_true(condition);
    return never || site->hazard == BRANCH;
}

/* ---- What stands in the way of a proof */

/* After such a bail-out R goes on, with values of other shapes than the IR assumes. */
static bool is_assumption(const Node *node) {
    if (node->op != OP_CHECK || node->action->kind != ACTION_BAIL) return false;
    const char *rule = node->action->rule;
    return strcmp(rule, "stop") != 0 && strcmp(rule, "error") != 0 &&
           strcmp(rule, "long_vector") != 0;
}

static bool can_end(const Node *loop) {
    EACH_NODE(node, loop->body) {
        bool leaves = node->op == OP_EXIT && !is_inside(node->target, loop);
        bool stops = node->op == OP_CHECK && node->action->kind != ACTION_WARN;
        bool calls = node->op == OP_CALL && effect_of(node) >= EFFECT_ORDERED;
        if (leaves || stops || calls || node->op == OP_INVOKE) return true;
    }
    return false;
}

static bool has_assumption(const Region *region) {
    EACH_NODE(node, region) {
        if (is_assumption(node)) return true;
    }
    return false;
}

/* Gives whether an assumption has been passed by the end of the region. A check that the site's
 * own failure would come before does not count. */
static bool weigh_assumptions(const Region *region, bool assumed) {
    EACH_CHILD(node, region) {
        Site *site = site_of(node);
        if (site && site->hazard == REPETITION) {
            const Node *loop = enclosing_loop(node);
            site->unproved |= !loop || can_end(loop);
        }
        if (site && site->hazard != UNASSIGNED) site->unproved |= assumed;
        bool entering = assumed || (node->op == OP_LOOP && has_assumption(node->body));
        if (node->body) assumed |= weigh_assumptions(node->body, entering);
        if (node->other) assumed |= weigh_assumptions(node->other, entering);
        assumed |= is_assumption(node);
    }
    return assumed;
}

void prove_marks(Diagnosis *diagnosis) {
    enum { ROUNDS = 2 };
    Unit *unit = diagnosis->unit;
    Function *kernel = unit->functions.items[0];
    sweep(unit, kernel);
    for (int round = 0; round < ROUNDS; round++) simplify(unit, kernel);
    rebuild(unit, kernel, judge_mark, NULL);
    weigh_assumptions(kernel->body, false);
}

/* Whether a condition is about values. One about types or options is often meant to be constant. */
static bool is_arithmetic(const Ast *code, bool *varies) {
    static const char CALLS[] = " ( [ [[ + - * / ^ %% %/% == != < > <= >= ! & | && || abs exp sqrt "
                                "length nrow ncol ";
    *varies |= code->kind == AST_SYMBOL;
    if (code->kind != AST_CALL) return code->kind != AST_STRING;
    bool all = is_call_among(code, CALLS);
    for (int i = 0; i < code->count; i++) all &= is_arithmetic(code->arguments[i].value, varies);
    return all;
}

static bool has_dead_branch(const Site *site) {
    const Ast *code = site->code;
    if (!is_call_among(code, " if while ")) return false;
    const Ast *test = code->arguments[0].value;
    bool varies = false;
    if (!is_arithmetic(test, &varies) || !varies || !has_call_among(test, " == != < > <= >= "))
        return false;
    if (site->always == site->marks) return code->count == 3;
    /* A guard that repeats a declaration still serves callers of the plain function. */
    bool is_guard = has_call_among(test, " != ") && has_call_among(code, " stop ");
    return site->never == site->marks && !is_guard;
}

bool is_proved(const Diagnosis *diagnosis, const Site *site) {
    if (diagnosis->unprovable || site->unproved || !site->marks) return false;
    return site->hazard == BRANCH ? has_dead_branch(site)
                                  : site->fails && site->always == site->marks;
}
