/* Ownership: from where each reference is last needed, copy-on-modify and freeing both follow.
 *
 * Every node of type ref holds one count. A consuming use takes it over if it is the last use and
 * retains otherwise; after a last use that only borrows, the count is released. What a loop uses
 * stays held until the loop ends, so one backward walk settles everything.
 *
 * The same walk, without edits, shows which buffers are never shared. OWN of one does nothing. */
#include "optimise/optimise.h"

#include <string.h>

typedef uint64_t *Set;

typedef struct Walk {
    Unit *unit;
    NodeList refs; /* a node's `order` is its place here */
    int words;
    bool edits;
} Walk;

static bool is_ref(const Node *node) {
    return node->type == TYPE_REF && node->op != OP_CONST && node->op != OP_INPUT;
}

static Set copy_set(const Walk *walk, const uint64_t *set) {
    size_t bytes = sizeof(uint64_t) * (size_t)walk->words;
    return set ? arena_copy(walk->unit->arena, set, bytes) : arena_alloc(walk->unit->arena, bytes);
}

static bool has(const uint64_t *set, const Node *ref) {
    return set[ref->order / 64] >> ref->order % 64 & 1;
}

static void add(Set set, const Node *ref) {
    set[ref->order / 64] |= 1ULL << ref->order % 64;
}

static void add_all(const Walk *walk, Set set, const uint64_t *more) {
    for (int i = 0; i < walk->words; i++) set[i] |= more[i];
}

static void insert(const Walk *walk, Op op, Node *ref, Region *region, Node *previous) {
    if (op == OP_RETAIN) ref->shared = true;
    if (!walk->edits) return;
    Node *node = NEW(walk->unit->arena, Node);
    *node = (Node){.op = op,
                   .id = ++walk->unit->node_count,
                   .count = 1,
                   .where = ref->where,
                   .args = arena_copy(walk->unit->arena, &ref, sizeof(Node *))};
    insert_after(region, previous, node);
}

static void release_difference(const Walk *walk, const uint64_t *held, const uint64_t *needed,
                               Region *region, Node *previous) {
    /* An error or a bail-out frees everything anyway. */
    const Node *last = region->last;
    if (region->terminated && last && (last->op == OP_CHECK || last->op == OP_CALL)) return;
    for (int word = 0; word < walk->words; word++)
        for (uint64_t bits = held[word] & ~needed[word]; bits; bits &= bits - 1)
            insert(walk, OP_RELEASE, walk->refs.items[word * 64 + __builtin_ctzll(bits)], region,
                   previous);
}

static bool may_keep(const Node *node, int operand) {
    if (node->op == OP_STORE) return operand > 0;
    return node->op == OP_CALL && (operand >= node->callee->parameters.count ||
                                   node->callee->parameters.items[operand].passing == PASS_VALUE);
}

static void pass_operands(const Walk *walk, Node *node, Set live) {
    for (int consuming = 0; consuming < 2; consuming++) {
        for (int i = 0; i < node->count; i++) {
            Node *operand = node->args[i];
            if (consumes(node, i) != consuming) continue;
            if (consuming && operand->op == OP_INPUT)
                insert(walk, OP_RETAIN, operand, node->region, node->previous);
            if (!is_ref(operand)) continue;
            bool needed_later = has(live, operand);
            if (consuming && needed_later)
                insert(walk, OP_RETAIN, operand, node->region, node->previous);
            if (!consuming && !needed_later && effect_of(node) != EFFECT_LEAVES)
                insert(walk, OP_RELEASE, operand, node->region, node);
            operand->shared |= needed_later && may_keep(node, i);
            add(live, operand);
        }
    }
}

static Set walk_region(const Walk *walk, Region *region, const uint64_t *live_after);

static void pass_loop(const Walk *walk, Node *loop, Set live) {
    Set held = copy_set(walk, live);
    Region *general = loop->other ? loop->other : loop->body; /* a quick body makes no references */
    EACH_NODE(node, general) {
        for (int i = 0; i < node->count; i++)
            if (is_ref(node->args[i]) && !is_inside(node->args[i], loop)) add(held, node->args[i]);
        if (node->op == OP_EXIT && !is_inside(node->target, loop))
            add_all(walk, held, node->target->note);
    }
    if (is_counted(loop)) release_difference(walk, held, live, loop->region, loop);
    release_difference(walk, held, walk_region(walk, general, held), general, NULL);
    add_all(walk, live, held);
}

static Set pass_construct(const Walk *walk, Node *node, Set live) {
    if (node->op == OP_LOOP) {
        pass_loop(walk, node, live);
        return live;
    }
    node->note = copy_set(walk, live);
    Set first = walk_region(walk, node->body, live);
    if (node->op == OP_BLOCK) return first;
    Set second = walk_region(walk, node->other, live), either = copy_set(walk, first);
    add_all(walk, either, second);
    release_difference(walk, either, first, node->body, NULL);
    release_difference(walk, either, second, node->other, NULL);
    return either;
}

/* Gives what is live at the region's start. */
static Set walk_region(const Walk *walk, Region *region, const uint64_t *live_after) {
    Set live = copy_set(walk, region->terminated ? NULL : live_after);
    for (Node *node = region->last, *previous; node; node = previous) {
        previous = node->previous;
        if (node->op == OP_EXIT) live = copy_set(walk, node->target->note);
        if (node->body) live = pass_construct(walk, node, live);
        bool used = is_ref(node) && has(live, node);
        if (used) live[node->order / 64] &= ~(1ULL << node->order % 64);
        pass_operands(walk, node, live);
        /* A list's element is only borrowed from it. */
        if (is_ref(node) && used == (node->op == OP_LOAD))
            insert(walk, used ? OP_RETAIN : OP_RELEASE, node, region, node);
    }
    return live;
}

static void walk_function(Unit *unit, Function *function, bool edits) {
    Walk walk = {.unit = unit, .edits = edits};
    EACH_NODE(node, function->body) {
        node->shared = false;
        node->order = walk.refs.count;
        if (is_ref(node)) PUSH(unit->arena, walk.refs, node);
        for (int i = 0; i < node->vars.count; i++)
            node->vars.items[i]->shared = node->op == OP_INVOKE;
    }
    walk.words = walk.refs.count / 64 + 1;
    walk_region(&walk, function->body, NULL);
}

static bool is_exclusive(const Node *buffer) {
    if (buffer->op == OP_CONST) return true;
    bool fresh = buffer->op == OP_ALLOC || buffer->op == OP_OWN || buffer->op == OP_GROW;
    return !buffer->shared && (fresh || (buffer->op == OP_GET && !buffer->var->shared));
}

void write_in_place(Unit *unit, Function *function) {
    walk_function(unit, function, false);
    for (bool changed = true; changed;) {
        changed = false;
        EACH_NODE(node, function->body) {
            for (int i = 0; i < node->count; i++) {
                Var *var = destination_of(node, i);
                if (var && !var->shared && !is_exclusive(node->args[i]))
                    changed = var->shared = true;
            }
        }
    }
    EACH_NODE(node, function->body) {
        node->copy = node->op == OP_OWN && is_exclusive(node->args[0]) ? node->args[0] : NULL;
    }
    EACH_NODE(node, function->body) {
        for (int i = 0; i < node->count; i++)
            while (node->args[i]->op == OP_OWN && node->args[i]->copy)
                node->args[i] = node->args[i]->copy;
    }
    sweep(unit, function);
}

/* A buffer that may be boxed starts as an R vector, so that boxing need not copy it. */
static void mark_escapes(Function *function) {
    for (bool changed = true; changed;) {
        changed = false;
        EACH_NODE(node, function->body) {
            if (node->op == OP_GET && node->marks.escapes && !node->var->shared)
                changed = node->var->shared = true;
            for (int i = 0; i < node->count; i++) {
                const Var *var = destination_of(node, i);
                bool boxed = node->op == OP_CALL && !i && !strcmp(node->callee->name, "tq_box");
                bool flows =
                    var ? var->shared : boxed || (consumes(node, i) && node->marks.escapes);
                if (flows && !node->args[i]->marks.escapes)
                    changed = node->args[i]->marks.escapes = true;
            }
        }
    }
}

void count_references(Unit *unit, Function *function) {
    walk_function(unit, function, true);
    mark_escapes(function);
    EACH_NODE(node, function->body) {
        if (node->op == OP_OWN)
            remark(unit, node->where, "copied", false, "a vector is copied here if it is shared");
    }
}
