/* The IR's invariants. A broken one is a fault in tccq, reported as a refusal of kind "internal".
 */
#include "ir/ir.h"

typedef struct Verifier {
    Unit *unit;
    const char *after;
    bool *visible; /* by node id */
} Verifier;

static void expect(const Verifier *verifier, bool holds, const Node *node, const char *what) {
    if (holds) return;
    refuse(verifier->unit, node->where, "internal",
           arena_format(verifier->unit->arena, "after %s, %%%d (%s) %s", verifier->after, node->id,
                        op_name(node->op), what),
           "This is a fault in tccq: please report the function.");
}

static bool types_agree(const Node *node) {
    Type first = node->count ? node->args[0]->type : TYPE_VOID;
    Type last = node->count ? node->args[node->count - 1]->type : TYPE_VOID;
    if (node->op >= OP_ADD && node->op <= OP_OUTSIDE) return first == last;
    if (node->op >= OP_NOT && node->op <= OP_RARE) return first == TYPE_BOOL && last == TYPE_BOOL;
    switch (node->op) {
    case OP_SELECT: return first == TYPE_BOOL && node->args[1]->type == last && last != TYPE_REF;
    case OP_MAYBE: return first == TYPE_BOOL && (last == TYPE_INT || last == TYPE_DOUBLE);
    case OP_LOAD: return first == TYPE_REF && node->args[1]->type == TYPE_INT && last == TYPE_BOOL;
    case OP_STORE: return first == TYPE_REF && last == type_of_element(node->element);
    case OP_YIELD: return first == type_of_element(node->region->owner->element);
    case OP_SET: return first == node->var->type;
    case OP_IF:
    case OP_CHECK:
    case OP_TROUBLE: return first == TYPE_BOOL;
    case OP_LOOP: return first == TYPE_INT && node->count == node->vars.count + 1;
    default: return true;
    }
}

static void verify_region(const Verifier *verifier, const Region *region) {
    EACH_CHILD(node, region) {
        expect(verifier, node->region == region, node, "is in another region than it says");
        for (int i = 0; i < node->count; i++)
            expect(verifier, node->args[i]->op == OP_CONST || verifier->visible[node->args[i]->id],
                   node, "uses a value that is not in scope");
        expect(verifier, types_agree(node), node, "has operands of the wrong type");
        expect(verifier, !node->target || is_inside(node, node->target), node,
               "is outside its construct");
        expect(verifier, node->op != OP_SET || is_inside(node, node->var->owner), node,
               "is outside the owner of its variable");
        expect(verifier, effect_of(node) != EFFECT_LEAVES || !node->next, node,
               "leaves, yet code follows");
        if (node->body) verify_region(verifier, node->body);
        if (node->other) verify_region(verifier, node->other);
        verifier->visible[node->id] = true;
    }
    EACH_CHILD(node, region) verifier->visible[node->id] = false;
}

void verify_function(Unit *unit, Function *function, const char *after) {
    Verifier verifier = {unit, after, NEW_ARRAY(unit->arena, bool, unit->node_count + 1)};
    verify_region(&verifier, function->body);
}
