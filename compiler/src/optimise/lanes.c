/* Lanes: which values differ between neighbouring iterations, and what running them side by side
 * would cost. Inner loops and branches are allowed; where lanes part ways they are masked. */
#include "optimise/lanes.h"

#include "analyse/analyse.h"

#include <string.h>

enum {
    NOMINAL_LANES = 6,
    NOMINAL_TRIPS = 64,
    STRIDED_COST = 14,
    GATHER_COST = 40,
    CALL_COST = 40,
    COMBINE_COST = 30,
    X87_LANES_COST = 16
};

Spread spread_of(const LanePlan *plan, const Node *node) {
    bool inside =
        node->op != OP_CONST && node->id >= plan->first_node && node->id <= plan->last_node;
    return inside ? (Spread)plan->node_spreads[node->id - plan->first_node] : SPREAD_UNIFORM;
}

Spread spread_of_var(const LanePlan *plan, const Var *var) {
    return (Spread)plan->var_spreads[var->id - plan->first_var];
}

bool constant_stride(const LanePlan *plan, const Node *node, int64_t *stride) {
    int64_t x = 0, y = 0;
    *stride = node->op == OP_INDEX && spread_of(plan, node) == SPREAD_LINEAR;
    if (spread_of(plan, node) != SPREAD_LINEAR || node->op == OP_INDEX) return true;
    if (!constant_stride(plan, node->args[0], &x) ||
        (node->count > 1 && !constant_stride(plan, node->args[1], &y)))
        return false;
    *stride = node->op == OP_NEG ? -x : node->op == OP_SUB ? x - y : x + y;
    if (node->op == OP_MUL)
        *stride = node->args[1]->op == OP_CONST ? x * node->args[1]->integer : 0;
    return node->op == OP_MUL ? node->args[1]->op == OP_CONST : node->op != OP_OFFSET || !y;
}

const char *lanes_function(const Unit *unit, const Callee *callee) {
    static const char *const EXACT[][2] = {{"sqrt", "sqrt"},    {"floor", "floor"},
                                           {"ceil", "ceiling"}, {"trunc", "trunc"},
                                           {"rint", "rint"},    {"nearbyint", "rint"}};
    static const char *const FAST[] = {"sin",  "cos",   "tan",  "exp",   "expm1",
                                       "log",  "log1p", "log2", "log10", "tanh",
                                       "sinh", "cosh",  "atan", "asin",  "acos"};
    for (int i = 0; i < COUNT_OF(EXACT); i++)
        if (!strcmp(callee->name, EXACT[i][0])) return EXACT[i][1];
    for (int i = 0; i < COUNT_OF(FAST) && unit->options.fast_math; i++)
        if (!strcmp(callee->name, FAST[i])) return arena_format(unit->arena, "fast_%s", FAST[i]);
    return NULL;
}

static bool differs_by_lane(const LanePlan *plan, const Node *node) {
    return spread_of(plan, node) == SPREAD_LINEAR || spread_of(plan, node) == SPREAD_VARYING;
}

static Spread spread_by_operands(const LanePlan *plan, const Node *node) {
    int linear = 0;
    for (int i = 0; i < (node->op == OP_LOOP ? 1 : node->count); i++) {
        if (spread_of(plan, node->args[i]) == SPREAD_VARYING) return SPREAD_VARYING;
        linear |= (spread_of(plan, node->args[i]) == SPREAD_LINEAR) << i;
    }
    if (!linear) return SPREAD_UNIFORM;
    bool stays_linear = node->op == OP_ADD || node->op == OP_SUB || node->op == OP_NEG ||
                        node->op == OP_VALID || (node->op == OP_MUL && linear != 3) ||
                        (node->op == OP_OFFSET && linear < 4);
    return stays_linear ? SPREAD_LINEAR : SPREAD_VARYING;
}

static bool raise_to(unsigned char *spread, Spread to) {
    if (*spread >= to) return false;
    *spread = (unsigned char)to;
    return true;
}

static bool raise_var(LanePlan *plan, const Var *var, const Node *value) {
    bool varies = differs_by_lane(plan, value) || spread_of(plan, var->owner) == SPREAD_VARYING;
    return raise_to(&plan->var_spreads[var->id - plan->first_var],
                    varies ? SPREAD_VARYING : SPREAD_UNIFORM);
}

static bool spread_through(LanePlan *plan, const Node *loop, const Node *node) {
    unsigned char *own = &plan->node_spreads[node->id - plan->first_node];
    bool changed = false;
    switch (node->op) {
    case OP_INDEX: return raise_to(own, node->target == loop ? SPREAD_LINEAR : SPREAD_UNIFORM);
    case OP_GET: return raise_to(own, spread_of_var(plan, node->var));
    case OP_SET: return node->var->owner != loop && raise_var(plan, node->var, node->args[0]);
    case OP_EXIT:
        for (const Node *around = node->region->owner; around != node->target;
             around = around->region->owner)
            if (spread_of(plan, around) == SPREAD_VARYING)
                changed |= raise_to(&plan->node_spreads[node->target->id - plan->first_node],
                                    SPREAD_VARYING);
        return changed;
    default:
        changed = raise_to(own, spread_by_operands(plan, node));
        for (int i = 1; node->op == OP_LOOP && i < node->count; i++)
            changed |= raise_var(plan, node->vars.items[i - 1], node->args[i]);
        return changed;
    }
}

static bool is_widened_double(const Node *node) {
    return node->op == OP_CONVERT && node->args[0]->type == TYPE_DOUBLE;
}

static const char *obstacle_in(const Unit *unit, LanePlan *plan, const Node *node) {
    if (node->op == OP_CHECK || node->op == OP_RETURN ||
        (node->type == TYPE_REF && node->op != OP_GET && node->op != OP_INPUT) ||
        (node->op == OP_CALL && effect_of(node) >= EFFECT_ORDERED))
        return "it calls R or allocates";
    if (spread_of(plan, node) != SPREAD_VARYING && node->op != OP_STORE) return NULL;
    if (node->type > TYPE_EXTENDED || node->op == OP_PART ||
        (is_access(node) && node->element > TQ_DOUBLE))
        return "its values are not real numbers";
    if (node->op == OP_CALL)
        return lanes_function(unit, node->callee)
                   ? NULL
                   : "it calls a function that has no exact vector form";
    bool divides =
        node->type == TYPE_INT && (node->op == OP_WRAP || node->op == OP_DIV || node->op == OP_MOD);
    for (int i = 0; divides && i < node->count; i++)
        if (node->args[i]->range.low < -0x1p51 || node->args[i]->range.high > 0x1p51)
            return "it divides very large integers";
    if (unit->options.fast_math ||
        (node->type != TYPE_EXTENDED && (!node->count || node->args[0]->type != TYPE_EXTENDED)))
        return NULL;
    plan->sums_extended = true;
    bool is_sum = node->op == OP_CONVERT || node->op == OP_GET || node->op == OP_SELECT ||
                  (node->op == OP_ADD && is_widened_double(node->args[1]));
    return is_sum ? NULL : "it does more in long double than add";
}

static void collect_atoms(Arena *arena, Forms forms, NodeList *atoms) {
    for (int i = 0; i < forms.count; i++)
        for (int k = 0; k < forms.items[i].count; k++)
            PUSH(arena, *atoms, forms.items[i].terms[k].atom);
}

NodeList hazard_atoms(Arena *arena, const Node *loop) {
    NodeList atoms = {0};
    if (loop->lanes) collect_atoms(arena, loop->lanes->hazards.lags, &atoms);
    if (loop->lanes) collect_atoms(arena, loop->lanes->hazards.meetings, &atoms);
    return atoms;
}

double trips_of(const Node *loop) {
    return is_counted(loop) && loop->args[0]->range.high < NOMINAL_TRIPS ? loop->args[0]->range.high
                                                                         : NOMINAL_TRIPS;
}

double scalar_cost(const Node *node) {
    if (node->op == OP_CALL) return strcmp(node->callee->name, "sqrt") ? CALL_COST : 4;
    if (node->type == TYPE_EXTENDED) return node->op == OP_ADD ? 6 : 1;
    if (node->op == OP_DIV || node->op == OP_MOD) return 4;
    return node->op == OP_GET || node->op == OP_SET || node->op == OP_VALID ||
                   node->op == OP_INDEX || node->op == OP_OFFSET
               ? 0
               : 1;
}

static bool is_scattered(const LanePlan *plan, const Node *node) {
    int64_t stride;
    const Node *at = is_access(node) ? node->args[1] : NULL;
    return at && (spread_of(plan, at) == SPREAD_VARYING || !constant_stride(plan, at, &stride) ||
                  stride > 1 || stride < -1);
}

static bool is_under_a_mask(const LanePlan *plan, const Node *node) {
    while ((node = node->region->owner) && node->id > plan->first_node)
        if (spread_of(plan, node) == SPREAD_VARYING) return true;
    return false;
}

static double cost_in_lanes(const Unit *unit, const LanePlan *plan, const Region *region) {
    double cost = 0;
    EACH_CHILD(node, region) {
        bool is_emulated =
            node->type == TYPE_EXTENDED && node->op == OP_ADD && !unit->options.fast_math;
        bool is_masked = is_under_a_mask(plan, node);
        cost += is_scattered(plan, node) ? (is_masked ? GATHER_COST : STRIDED_COST)
                : is_emulated            ? X87_LANES_COST
                                         : scalar_cost(node);
        if (node->body)
            cost +=
                cost_in_lanes(unit, plan, node->body) * (node->op == OP_LOOP ? trips_of(node) : 1);
        if (node->other) cost += cost_in_lanes(unit, plan, node->other);
    }
    return cost;
}

static LanePlan *blank_plan(Unit *unit, const Node *loop) {
    int last_node = loop->id, first_var = unit->var_count, last_var = 0;
    for (const Node *node = loop; node;
         node = node == loop ? loop->body->first : next_in(loop->body, node)) {
        if (node->id > last_node) last_node = node->id;
        for (int i = 0; i < node->vars.count; i++) {
            int id = node->vars.items[i]->id;
            if (id < first_var) first_var = id;
            if (id > last_var) last_var = id;
        }
    }
    LanePlan *plan = NEW(unit->arena, LanePlan);
    *plan = (LanePlan){
        .first_node = loop->id,
        .last_node = last_node,
        .first_var = first_var,
        .node_spreads = arena_alloc(unit->arena, (size_t)(last_node - loop->id) + 1),
        .var_spreads = arena_alloc(unit->arena, last_var ? (size_t)(last_var - first_var) + 1 : 0),
        .roles = NEW_ARRAY(unit->arena, Role, loop->vars.count)};
    return plan;
}

static int parts_for(const LanePlan *plan, const Node *loop) {
    int carried = 0, size = 0;
    EACH_NODE(node, loop->body) {
        /* Each lane is then a stream of its own, and the prefetcher follows only so many. */
        if (is_scattered(plan, node) && enclosing_loop(node) != loop) return 1;
        size += spread_of(plan, node) == SPREAD_VARYING;
        for (int i = 0; node->op == OP_LOOP && i < node->vars.count; i++)
            carried += spread_of_var(plan, node->vars.items[i]) == SPREAD_VARYING;
    }
    if (loop->marks.filters || size > 150) return 1;
    for (int k = 0; k < plan->searches.count; k++)
        if (k || plan->searches.items[k].tells_when) return 2;
    if (plan->reduces) return has_op(loop->body, OP_LOOP) ? 2 : 4;
    return carried && carried <= 2 && size < 60 ? 4 : 2;
}

const LanePlan *plan_lanes(Unit *unit, Node *loop, const char **obstacle) {
    LanePlan *plan = blank_plan(unit, loop);
    *obstacle = "each iteration needs a result of the one before";
    if (!is_counted(loop) || !find_roles(unit, loop, plan) || has_exit(loop, loop->body))
        return NULL;
    *obstacle = "it keeps no element";
    if (loop->marks.filters && (!loop->vars.count || plan->roles[0] != ROLE_KEPT)) return NULL;
    *obstacle = "one iteration may write what another reads or writes";
    if (!loop->marks.filters &&
        !iterations_are_independent(unit->arena, loop, loop->body, &plan->hazards))
        return NULL;
    for (int i = 0; i < plan->hazards.lags.count; i++) {
        const Affine *lag = &plan->hazards.lags.items[i];
        if (!lag->count && lag->constant < 0 && lag->constant > -NOMINAL_TRIPS) return NULL;
    }
    for (int i = 0; i < loop->vars.count; i++)
        if (plan->roles[i] != ROLE_UNCHANGED && plan->roles[i] != ROLE_KEPT)
            plan->var_spreads[loop->vars.items[i]->id - plan->first_var] = SPREAD_VARYING;
    for (bool changed = true; changed;) {
        changed = false;
        EACH_NODE(node, loop->body) changed |= spread_through(plan, loop, node);
    }
    EACH_NODE(node, loop->body) {
        if ((*obstacle = obstacle_in(unit, plan, node))) return NULL;
    }
    plan->parts = parts_for(plan, loop);
    double vectors = (double)(int)((trips_of(loop) + NOMINAL_LANES - 1) / NOMINAL_LANES);
    plan->cost = (cost_in_lanes(unit, plan, loop->body) + 1) * vectors +
                 COMBINE_COST * (plan->reduces + 2 * plan->searches.count);
    return plan;
}
