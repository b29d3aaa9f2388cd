/* Simplification: drop the Vars that only ever hold one value, narrow the ranges of the rest, and
 * rebuild, so that every fold sees what they now show. */
#include "optimise/optimise.h"

static Node *resolved(Node *node) {
    while (node->op == OP_GET && node->var->value) node = node->var->value;
    return node;
}

static Node *sole_value(const Var *var) {
    Node *sole = NULL;
    for (int i = 0; i < var->sets.count; i++) {
        Node *value = resolved(var->sets.items[i]);
        if (value->op == OP_GET && value->var == var) continue;
        if (sole && value != sole) return NULL;
        sole = value;
    }
    return sole && !is_inside(sole, var->owner) ? sole : NULL;
}

static int remove_trivial_vars(Unit *unit, Function *function) {
    VarList vars = {0};
    EACH_NODE(node, function->body) {
        for (int i = 0; i < node->vars.count; i++) {
            Var *var = node->vars.items[i];
            var->value = NULL;
            var->sets = (NodeList){0};
            if (node->op == OP_LOOP) PUSH(unit->arena, var->sets, node->args[i + 1]);
            PUSH(unit->arena, vars, var);
        }
        if (node->op == OP_SET) PUSH(unit->arena, node->var->sets, node->args[0]);
    }
    int removed = 0;
    for (int before = -1; removed != before;) {
        before = removed;
        for (int i = vars.count - 1; i >= 0; i--)
            if (!vars.items[i]->value)
                removed += (vars.items[i]->value = sole_value(vars.items[i])) != NULL;
    }
    if (!removed) return 0;
    EACH_NODE(node, function->body) {
        for (int i = 0; i < node->count; i++) node->args[i] = resolved(node->args[i]);
    }
    sweep(unit, function);
    return removed;
}

void simplify(Unit *unit, Function *function) {
    int rounds = unit->options.tuned ? 6 : 1;
    for (int round = 0; round < rounds; round++) {
        int removed = remove_trivial_vars(unit, function);
        EACH_NODE(node, function->body) bound_counts(node);
        narrow_var_ranges(unit, function);
        if (!rebuild(unit, function, NULL, NULL) && !removed) break;
    }
}
