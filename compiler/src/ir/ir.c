/* Questions about nodes, and walking and editing regions. */
#include "ir/ir.h"

#include <string.h>

static const struct {
    const char *name;
    Effect effect;
} OPS[] = {
#define X(op, name, effect) {name, EFFECT_##effect},
    IR_OPS(X)
#undef X
};

const char *op_name(Op op) {
    return OPS[op].name;
}

const char *type_name(Type type) {
    static const char *const NAMES[] = {"void",    "bool",   "int", "double", "extended",
                                        "complex", "string", "ref", "text"};
    return NAMES[type];
}

const char *element_name(tq_type element) {
    static const char *const NAMES[] = {"raw",     "logical",   "integer", "double",
                                        "complex", "character", "list",    "extended"};
    return NAMES[element];
}

Type type_of_element(tq_type element) {
    static const Type TYPES[] = {TYPE_INT,     TYPE_INT,    TYPE_INT, TYPE_DOUBLE,
                                 TYPE_COMPLEX, TYPE_STRING, TYPE_REF, TYPE_EXTENDED};
    return TYPES[element];
}

Effect effect_of(const Node *node) {
    if (node->op == OP_CALL) return node->callee->effect;
    bool always = (node->op == OP_CHECK || node->op == OP_TROUBLE) && is_true(node->args[0]);
    if (always && (node->op == OP_TROUBLE || node->action->kind != ACTION_WARN))
        return EFFECT_LEAVES;
    return OPS[node->op].effect;
}

bool is_access(const Node *node) {
    return node->op == OP_LOAD || node->op == OP_STORE;
}

bool is_counted(const Node *loop) {
    return loop->op == OP_LOOP && !is_int(loop->args[0], -1);
}

bool is_int(const Node *node, int64_t value) {
    return node->op == OP_CONST && node->type == TYPE_INT && node->integer == value;
}

bool is_power_of_two(const Node *node) {
    return node->op == OP_CONST && node->integer > 0 && !(node->integer & (node->integer - 1));
}

bool is_true(const Node *node) {
    return node->op == OP_CONST && node->type == TYPE_BOOL && node->integer;
}

bool is_false(const Node *node) {
    return node->op == OP_CONST && node->type == TYPE_BOOL && !node->integer;
}

bool is_conjunct(const Node *part, const Node *condition) {
    while (condition != part && condition->op == OP_AND && condition->args[1] != part)
        condition = condition->args[0];
    return condition == part || condition->op == OP_AND;
}

bool is_inside(const Node *node, const Node *construct) {
    for (const Region *at = node->region; at && at->owner; at = at->owner->region)
        if (at->owner == construct) return true;
    return false;
}

bool consumes(const Node *node, int operand) {
    if (node->args[operand]->type != TYPE_REF) return false;
    switch (node->op) {
    case OP_OWN:
    case OP_GROW:
    case OP_SET:
    case OP_LOOP:
    case OP_INVOKE:
    case OP_RETURN: return true;
    default: return false;
    }
}

Var *destination_of(const Node *node, int operand) {
    if (node->args[operand]->type != TYPE_REF) return NULL;
    return node->op == OP_SET    ? node->var
           : node->op == OP_LOOP ? node->vars.items[operand - 1]
                                 : NULL;
}

bool is_quick(const Node *node) {
    for (const Region *at = node->region; at->owner; at = at->owner->region)
        if (at->owner->op == OP_LOOP && at->owner->other && at == at->owner->body) return true;
    return false;
}

bool writes(const Node *node, int operand) {
    if (node->op == OP_STORE) return operand == 0;
    return node->op == OP_CALL && operand < node->callee->parameters.count &&
           node->callee->parameters.items[operand].passing == PASS_WRITABLE;
}

Node *index_of(const Region *body, int axis) {
    EACH_CHILD(node, body) {
        if (node->op == OP_INDEX && node->integer == axis) return node;
    }
    return NULL;
}

Node *enclosing_loop(const Node *node) {
    Node *owner = node->region->owner;
    while (owner && owner->op != OP_LOOP && owner->op != OP_PRODUCER) owner = owner->region->owner;
    return owner;
}

void insert_after(Region *region, Node *previous, Node *node) {
    node->region = region;
    node->previous = previous;
    node->next = previous ? previous->next : region->first;
    *(previous ? &previous->next : &region->first) = node;
    *(node->next ? &node->next->previous : &region->last) = node;
}

void unlink_node(Node *node) {
    *(node->previous ? &node->previous->next : &node->region->first) = node->next;
    *(node->next ? &node->next->previous : &node->region->last) = node->previous;
}

Node *next_in(const Region *root, const Node *node) {
    if (node->body && node->body->first) return node->body->first;
    if (node->other && node->other->first) return node->other->first;
    while (!node->next) {
        const Region *region = node->region;
        if (region == root) return NULL;
        node = region->owner;
        if (region == node->body && node->other && node->other->first) return node->other->first;
    }
    return node->next;
}

static int number_from(Region *region, int order) {
    EACH_CHILD(node, region) {
        node->order = ++order;
        if (node->body) order = number_from(node->body, order);
        if (node->other) order = number_from(node->other, order);
        node->last_order = order;
    }
    return order;
}

void number_nodes(Region *root) {
    number_from(root, 0);
}

int source_number(Unit *unit, const char *r_code) {
    for (int i = 0; i < unit->sources.count; i++)
        if (!strcmp(unit->sources.items[i], r_code)) return i;
    PUSH(unit->arena, unit->sources, r_code);
    return unit->sources.count - 1;
}

void remark(Unit *unit, const Position *where, const char *topic, bool applied, const char *text) {
    enum { RECENT = 200 }; /* repeats come from copies of one loop, so they are near */
    Module *module = unit->module;
    for (int i = module->remarks.count - 1; i >= 0 && i > module->remarks.count - RECENT; i--) {
        const Remark *seen = &module->remarks.items[i];
        if (seen->position.line == where->line && seen->position.column == where->column &&
            !strcmp(seen->text, text))
            return;
    }
    PUSH(unit->arena, module->remarks, (Remark){*where, topic, applied, text});
}

void refuse(Unit *unit, const Position *where, const char *kind, const char *reason,
            const char *way_out) {
    Refusal *refusal = NEW(unit->arena, Refusal);
    *refusal = (Refusal){*where, kind, reason, way_out};
    unit->module->refusal = refusal;
    longjmp(*unit->refused, 1);
}
