/* Dead code. Marking starts from effects and follows operands, enclosing constructs, and the SETs
 * of each Var that is read, so a cycle of values that nothing observes goes as a whole. */
#include "analyse/analyse.h"

typedef struct Marker {
    Arena *arena;
    NodeList work;
} Marker;

static void mark(Marker *marker, Node *node) {
    if (node->live || node->op == OP_CONST) return;
    node->live = true;
    PUSH(marker->arena, marker->work, node);
}

static void mark_var(Marker *marker, Var *var) {
    if (var->live) return;
    var->live = true;
    mark(marker, var->owner);
    for (int i = 0; i < var->sets.count; i++) mark(marker, var->sets.items[i]);
}

static void mark_needs(Marker *marker, Node *node) {
    int operands = node->op == OP_LOOP ? 1 : node->count; /* first values go with their Vars */
    for (int i = 0; i < operands; i++) mark(marker, node->args[i]);
    if (node->region->owner) mark(marker, node->region->owner);
    if (node->op == OP_GET) mark_var(marker, node->var);
    for (int i = 0; node->op == OP_INVOKE && i < node->vars.count; i++)
        mark_var(marker, node->vars.items[i]);
    const NodeList *parts = node->note;
    for (int i = 0; parts && i < parts->count; i++) mark(marker, parts->items[i]);
}

/* The construct that this node lives and dies with. */
static Node *whole_of(const Node *node) {
    if (node->op == OP_EXIT || node->op == OP_INDEX) return node->target;
    return node->op == OP_YIELD ? node->region->owner : NULL;
}

static bool is_root(const Node *node) {
    if (node->op == OP_LOOP) return !is_counted(node);
    return effect_of(node) >= EFFECT_ORDERED && !node->body && node->op != OP_SET &&
           !whole_of(node);
}

static void prepare(Arena *arena, Node *node) {
    node->live = false;
    node->note = NULL;
    for (int i = 0; i < node->vars.count; i++) {
        Var *var = node->vars.items[i];
        var->live = false;
        var->sets = (NodeList){0};
        if (node->op == OP_LOOP) PUSH(arena, var->sets, node->args[i + 1]);
    }
    /* A GET takes over a reference, so every GET of a live one must stay. */
    if (node->op == OP_SET || (node->op == OP_GET && node->type == TYPE_REF))
        PUSH(arena, node->var->sets, node);
    Node *whole = whole_of(node);
    if (whole) {
        if (!whole->note) whole->note = NEW(arena, NodeList);
        PUSH(arena, *(NodeList *)whole->note, node);
    }
}

static void remove_dead_vars(Node *node) {
    int kept = 0;
    for (int i = 0; i < node->vars.count; i++) {
        if (!node->vars.items[i]->live) continue;
        if (node->op == OP_LOOP) node->args[kept + 1] = node->args[i + 1];
        node->vars.items[kept++] = node->vars.items[i];
    }
    node->vars.count = kept;
    if (node->op == OP_LOOP) node->count = kept + 1;
}

/* Leaves in `uses` how often each value is an operand, and how many EXITs each construct has. */
static void remove_dead(Region *region) {
    EACH_CHILD(node, region) {
        node->note = NULL;
        if (!node->live) {
            unlink_node(node);
            continue;
        }
        node->uses = 0;
        remove_dead_vars(node);
        for (int i = 0; i < node->count; i++) node->args[i]->uses++;
        if (node->op == OP_EXIT) node->target->uses++;
        if (node->body) remove_dead(node->body);
        if (node->other) remove_dead(node->other);
    }
}

void sweep(Unit *unit, Function *function) {
    Marker marker = {.arena = unit->arena};
    EACH_NODE(node, function->body) prepare(unit->arena, node);
    EACH_NODE(node, function->body) {
        if (is_root(node)) mark(&marker, node);
    }
    while (marker.work.count) mark_needs(&marker, marker.work.items[--marker.work.count]);
    remove_dead(function->body);
}
