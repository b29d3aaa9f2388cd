#include "ir/build.h"

#include "analyse/analyse.h"

#include <string.h>

enum { FIRST_TABLE_SIZE = 256, MOST_NODES = 4000000 };
static const Position NOWHERE = {0};

Builder builder_for(Unit *unit, Function *function) {
    function->body = NEW(unit->arena, Region);
    function->body->open = true;
    return (Builder){.unit = unit,
                     .arena = unit->arena,
                     .region = function->body,
                     .where = &NOWHERE,
                     .table = NEW_ARRAY(unit->arena, Node *, FIRST_TABLE_SIZE),
                     .table_size = FIRST_TABLE_SIZE};
}

bool is_unreachable(const Builder *b) {
    return b->region->terminated;
}

static Node *new_node(Builder *b, const Node *model, int count, Node *const *args) {
    if (b->unit->node_count > MOST_NODES)
        refuse(b->unit, b->where, "limit", "the function is too large once its calls are inlined",
               "Split it into functions that are compiled separately.");
    Node *node = NEW(b->arena, Node);
    node->op = model->op;
    node->type = model->type;
    node->integer = model->integer;
    node->element = model->element;
    node->target = model->target;
    node->marks = model->marks;
    node->name = model->name;
    node->id = ++b->unit->node_count;
    node->count = count;
    node->args = arena_copy(b->arena, args, sizeof(Node *) * (size_t)count);
    node->where = b->where;
    node->region = b->region;
    node->range = range_of(node);
    node->whole = wholeness(node);
    node->has_rare = node->op == OP_RARE;
    if (effect_of(node) == EFFECT_PURE)
        for (int i = 0; i < count; i++) node->has_rare |= args[i]->has_rare;
    return node;
}

static uint64_t mix(uint64_t hash, uint64_t more) {
    hash = (hash ^ more) * 0x9e3779b97f4a7c15ULL;
    return hash ^ hash >> 32;
}

static Node **constant_bucket(const Unit *unit, Type type, int64_t bits) {
    uint64_t hash = mix(mix(0, (uint64_t)bits), type);
    return &unit->constants[hash & (uint64_t)(unit->constant_buckets - 1)];
}

static Node *enter_constant(Unit *unit, Node *node) {
    Node **bucket = constant_bucket(unit, node->type, node->integer);
    node->same_hash = *bucket;
    return *bucket = node;
}

static void grow_constants(Unit *unit) {
    Node **old = unit->constants;
    int old_size = unit->constant_buckets;
    unit->constant_buckets = old_size ? 4 * old_size : FIRST_TABLE_SIZE;
    unit->constants = NEW_ARRAY(unit->arena, Node *, unit->constant_buckets);
    for (int i = 0; i < old_size; i++) {
        for (Node *kept = old[i], *next; kept; kept = next) {
            next = kept->same_hash;
            enter_constant(unit, kept);
        }
    }
}

Node *constant(Builder *b, Type type, int64_t bits) {
    Unit *unit = b->unit;
    if (unit->constant_count == unit->constant_buckets) grow_constants(unit);
    for (Node *node = *constant_bucket(unit, type, bits); node; node = node->same_hash)
        if (node->type == type && node->integer == bits) return node;
    Node *node = new_node(b, &(Node){.op = OP_CONST, .type = type, .integer = bits}, 0, NULL);
    node->region = NULL;
    unit->constant_count++;
    return enter_constant(unit, node);
}

Node *int_const(Builder *b, int64_t value) {
    return constant(b, TYPE_INT, value);
}

Node *bool_const(Builder *b, bool value) {
    return constant(b, TYPE_BOOL, value);
}

Node *double_const(Builder *b, double value) {
    int64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return constant(b, TYPE_DOUBLE, bits);
}

Node *text_const(Builder *b, const char *text) {
    return constant(b, TYPE_TEXT, (int64_t)(intptr_t)text);
}

Node *na_const(Builder *b, tq_type element) {
    if (element == TQ_DOUBLE) return constant(b, TYPE_DOUBLE, NA_BITS);
    bool is_integer = element == TQ_LOGICAL || element == TQ_INTEGER;
    return constant(b, type_of_element(element), is_integer ? NA_INT : 0);
}

Node *null_ref(Builder *b) {
    return constant(b, TYPE_REF, 0);
}

/* ---- Sharing and placing */

static Node **bucket_of(const Builder *b, const Node *node) {
    uint64_t hash = mix(node->op, (uint64_t)node->integer);
    for (int i = 0; i < node->count; i++) hash = mix(hash, (uint64_t)node->args[i]->id);
    return &b->table[hash & (uint64_t)(b->table_size - 1)];
}

/* Drops the nodes of closed regions on the way, or a value that many branches compute would make
 * its chain as long as the function. */
static Node *find_equal(const Builder *b, const Node *wanted) {
    for (Node **link = bucket_of(b, wanted); *link;) {
        Node *node = *link;
        if (!node->region->open) {
            *link = node->same_hash;
            continue;
        }
        link = &node->same_hash;
        if (node->op != wanted->op || node->type != wanted->type ||
            node->integer != wanted->integer || node->count != wanted->count ||
            memcmp(node->args, wanted->args, sizeof(Node *) * (size_t)node->count) != 0)
            continue;
        /* The loop being built may yet store to a buffer that was read before it. */
        if (node->op != OP_LOAD || node->region->loop_depth == b->region->loop_depth) return node;
    }
    return NULL;
}

static void enter_in_table(Builder *b, Node *node) {
    Node **bucket = bucket_of(b, node);
    node->same_hash = *bucket;
    *bucket = node;
}

static void remember(Builder *b, Node *node) {
    if (++b->table_count > b->table_size) {
        Node **old = b->table;
        int old_size = b->table_size;
        b->table_size *= 4;
        b->table = NEW_ARRAY(b->arena, Node *, b->table_size);
        for (int i = 0; i < old_size; i++) {
            for (Node *kept = old[i], *next; kept; kept = next) {
                next = kept->same_hash;
                if (kept->region->open) enter_in_table(b, kept);
            }
        }
    }
    enter_in_table(b, node);
}

static bool has_operand_in(const Node *node, const Region *region) {
    for (int i = 0; i < node->count; i++)
        if (node->args[i]->region == region) return true;
    return false;
}

static Region *home_of_pure(const Builder *b, const Node *node) {
    int depth = 0;
    for (int i = 0; i < node->count; i++) {
        const Region *region = node->args[i]->region;
        if (region && region->loop_depth > depth) depth = region->loop_depth;
    }
    Region *home = b->region;
    while (home->loop_depth > depth || (home->transparent && !has_operand_in(node, home)))
        home = home->owner->region;
    return home;
}

static void append(Builder *b, Region *region, Node *node) {
    node->region = region;
    if (region->terminated) return;
    insert_after(region, region->last, node);
    if (effect_of(node) == EFFECT_LEAVES) b->region->terminated = true;
}

static Node *just_stored(const Builder *b, const Node *load) {
    const Node *store = load->args[0]->last_write;
    bool is_same = store && load->args[0]->op != OP_CONST && store->op == OP_STORE &&
                   store->args[1] == load->args[1] && store->element == load->element &&
                   load->element >= TQ_LOGICAL && load->element <= TQ_DOUBLE &&
                   is_true(load->args[2]);
    return is_same && !b->resumed && !b->unit->diagnosis && store->region->open &&
                   !store->region->terminated && store->region->loop_depth == b->region->loop_depth
               ? store->args[2]
               : NULL;
}

Node *build(Builder *b, const Node *model, int count, Node *const *args) {
    enum { FEW = 4 };
    Node *few[FEW];
    Node wanted = {.op = model->op,
                   .type = model->type,
                   .integer = model->integer,
                   .element = model->element,
                   .count = count,
                   .args = count <= FEW ? few : NEW_ARRAY(b->arena, Node *, count)};
    for (int i = 0; i < count; i++) wanted.args[i] = args[i];
    Node *folded = fold(b, &wanted);
    if (folded) return folded;

    Node *stored = wanted.op == OP_LOAD ? just_stored(b, &wanted) : NULL;
    if (stored) return stored;
    if (wanted.op == OP_LOAD) wanted.integer = args[0]->version;
    Effect effect = effect_of(&wanted);
    bool shareable = (effect <= EFFECT_STABLE || wanted.op == OP_LOAD) && !b->resumed;
    Node *node = shareable ? find_equal(b, &wanted) : NULL;
    if (node) return node;

    wanted.target = model->target;
    wanted.marks = model->marks;
    wanted.name = model->name;
    node = new_node(b, &wanted, count, wanted.args);
    append(b, effect == EFFECT_PURE && !b->resumed ? home_of_pure(b, node) : b->region, node);
    if (shareable && !node->region->terminated) remember(b, node);
    for (int i = 0; i < count; i++)
        if (writes(node, i)) {
            node->args[i]->version++;
            node->args[i]->last_write = node;
        }
    bool stops = node->op == OP_CHECK && node->action->kind != ACTION_WARN;
    /* R goes on where compiled code bails out, so the checker learns nothing from that. */
    if (stops && b->unit->diagnosis) stops = node->action->kind == ACTION_FAIL;
    if (stops || node->op == OP_TROUBLE) learn(b, node->args[0], false);
    return node;
}

/* ---- One constructor per operation */

#define BUILD(model, ...)                                                                          \
    build(b, &(Node)model, COUNT_OF(((Node *[]){__VA_ARGS__})), (Node *[]){__VA_ARGS__})
#define LIKE(...)                                                                                  \
    { __VA_ARGS__ }

Node *unary_op(Builder *b, Op op, Node *x) {
    return BUILD(LIKE(.op = op, .type = op == OP_IS_NAN ? TYPE_BOOL : x->type), x);
}

Node *binary_op(Builder *b, Op op, Node *x, Node *y) {
    bool compares = op >= OP_LESS && op <= OP_OUTSIDE;
    return BUILD(LIKE(.op = op, .type = compares ? TYPE_BOOL : x->type), x, y);
}

Node *convert(Builder *b, Node *x, Type type) {
    return x->type == type ? x : BUILD(LIKE(.op = OP_CONVERT, .type = type), x);
}

Node *plus(Builder *b, Node *x, int64_t amount) {
    return binary_op(b, OP_ADD, x, int_const(b, amount));
}

Node *negation(Builder *b, Node *x) {
    return unary_op(b, OP_NOT, x);
}

Node *both(Builder *b, Node *x, Node *y) {
    return binary_op(b, OP_AND, x, y);
}

Node *either(Builder *b, Node *x, Node *y) {
    return binary_op(b, OP_OR, x, y);
}

Node *rare(Builder *b, Node *x) {
    return unary_op(b, OP_RARE, x);
}

Node *less(Builder *b, Node *x, Node *y) {
    return binary_op(b, OP_LESS, x, y);
}

Node *equal(Builder *b, Node *x, Node *y) {
    return binary_op(b, OP_EQUAL, x, y);
}

Node *equals_int(Builder *b, Node *x, int64_t value) {
    return equal(b, x, int_const(b, value));
}

Node *differs(Builder *b, Node *x, Node *y) {
    return negation(b, equal(b, x, y));
}

Node *choose(Builder *b, Node *condition, Node *then, Node *otherwise) {
    return BUILD(LIKE(.op = OP_SELECT, .type = then->type), condition, then, otherwise);
}

Node *maybe(Builder *b, Node *missing, Node *value) {
    return BUILD(LIKE(.op = OP_MAYBE, .type = value->type), missing, value);
}

Node *offset(Builder *b, Node *inner, Node *outer, Node *stride) {
    return BUILD(LIKE(.op = OP_OFFSET, .type = TYPE_INT), inner, outer, stride);
}

Node *part_of(Builder *b, Node *complex, int part) {
    return BUILD(LIKE(.op = OP_PART, .type = TYPE_DOUBLE, .integer = part), complex);
}

Node *call_with(Builder *b, const Callee *callee, int count, Node *const *args) {
    return build(b, &(Node){.op = OP_CALL, .type = callee->result, .callee = callee}, count, args);
}

Node *alloc(Builder *b, tq_type element, Node *length) {
    return BUILD(LIKE(.op = OP_ALLOC, .type = TYPE_REF, .element = element), length);
}

Node *own(Builder *b, tq_type element, Node *buffer, Node *length) {
    return BUILD(LIKE(.op = OP_OWN, .type = TYPE_REF, .element = element), buffer, length);
}

Node *grow(Builder *b, tq_type element, Node *buffer, Node *length, Node *new_length) {
    return BUILD(LIKE(.op = OP_GROW, .type = TYPE_REF, .element = element), buffer, length,
                 new_length);
}

Node *load_from(Builder *b, tq_type element, Node *buffer, Node *at, Node *valid) {
    return BUILD(LIKE(.op = OP_LOAD, .type = type_of_element(element), .element = element), buffer,
                 at, valid ? valid : bool_const(b, true));
}

void store_to(Builder *b, tq_type element, Node *buffer, Node *at, Node *value) {
    BUILD(LIKE(.op = OP_STORE, .element = element), buffer, at, value);
}

void check(Builder *b, Node *condition, const Action *action) {
    BUILD(LIKE(.op = OP_CHECK, .action = action), condition);
}

void exit_from(Builder *b, Node *construct) {
    if (!is_unreachable(b)) construct->uses++;
    build(b, &(Node){.op = OP_EXIT, .target = construct}, 0, NULL);
}

Var *new_var(Builder *b, Node *owner, Type type, const char *name) {
    Var *var = NEW(b->arena, Var);
    *var = (Var){.type = type,
                 .id = ++b->unit->var_count,
                 .name = name,
                 .owner = owner,
                 .range = range_of_type(type)};
    PUSH(b->arena, owner->vars, var);
    return var;
}

Node *get(Builder *b, Var *var) {
    return build(b, &(Node){.op = OP_GET, .type = var->type, .var = var, .name = var->name}, 0,
                 NULL);
}

void set(Builder *b, Var *var, Node *value) {
    BUILD(LIKE(.op = OP_SET, .var = var), value);
}

Var *carry(Builder *b, Node *loop, Node *first, const char *name) {
    NodeList args = {loop->args, loop->count, loop->version ? loop->version : loop->count};
    PUSH(b->arena, args, first);
    loop->args = args.items;
    loop->count = args.count;
    loop->version = args.capacity; /* a loop is no buffer, so the field is free */
    return new_var(b, loop, first->type, name);
}

/* ---- Constructs */

static Region *open_region(Builder *b, Node *owner) {
    Region *region = NEW(b->arena, Region);
    *region = (Region){.owner = owner,
                       .loop_depth = b->region->loop_depth +
                                     (owner->op == OP_LOOP || owner->op == OP_PRODUCER),
                       .facts_before = b->facts.count,
                       .open = true,
                       .terminated = is_unreachable(b)};
    return b->region = region;
}

static void close_region(Builder *b) {
    forget(b, b->region->facts_before);
    b->region->open = false;
    b->region = b->region->owner->region;
}

Node *begin(Builder *b, Op op, int count, Node *const *args) {
    Node *node = new_node(b, &(Node){.op = op}, count, args);
    node->body = open_region(b, node);
    return node;
}

Node *begin_if(Builder *b, Node *condition) {
    Node *branch = begin(b, OP_IF, 1, &condition);
    learn(b, condition, true);
    return branch;
}

Node *begin_block(Builder *b) {
    return begin(b, OP_BLOCK, 0, NULL);
}

Node *begin_loop(Builder *b, Node *count, LoopLabel label) {
    Node *loop = begin(b, OP_LOOP, 1, &count);
    loop->marks.label = label;
    return loop;
}

Node *begin_producer(Builder *b, tq_type element, int rank, Node *const *extents) {
    Node *producer = begin(b, OP_PRODUCER, rank, extents);
    producer->type = TYPE_REF;
    producer->element = element;
    return producer;
}

Node *index_along(Builder *b, Node *loop, int axis) {
    Node *known = index_of(b->region, axis);
    if (known) return known;
    return build(b, &(Node){.op = OP_INDEX, .type = TYPE_INT, .integer = axis, .target = loop}, 0,
                 NULL);
}

Node *count_of(Builder *b, Node *filter) {
    return BUILD(LIKE(.op = OP_COUNT, .type = TYPE_INT), filter);
}

void yield(Builder *b, Node *value, Node *keep) {
    build(b, &(Node){.op = OP_YIELD}, keep ? 2 : 1, (Node *[]){value, keep});
}

void begin_other(Builder *b, Node *construct) {
    close_region(b);
    construct->other = open_region(b, construct);
    if (construct->op == OP_IF) learn(b, construct->args[0], false);
}

static bool falls_through(const Node *construct) {
    switch (construct->op) {
    case OP_IF: return !construct->body->terminated || !construct->other->terminated;
    case OP_BLOCK: return !construct->body->terminated || construct->uses;
    case OP_LOOP: return is_counted(construct);
    default: return true;
    }
}

void finish(Builder *b, Node *construct) {
    if (construct->op == OP_IF && !construct->other) begin_other(b, construct);
    close_region(b);
    append(b, b->region, construct);
    if (!falls_through(construct)) b->region->terminated = true;
    if (construct->op == OP_IF && construct->body->terminated != construct->other->terminated)
        learn(b, construct->args[0], construct->other->terminated);
}

void dissolve(Builder *b, Node *block) {
    Region *inner = block->body;
    b->region = block->region;
    for (Node *node = inner->first, *next; node; node = next) {
        next = node->next;
        insert_after(b->region, b->region->last, node);
    }
    b->region->terminated = inner->terminated;
    inner->open = false;
    inner->merged_into = b->region;
}

void drop(Builder *b, Node *construct) {
    construct->body->dropped = true;
    if (construct->other) construct->other->dropped = true;
    while (b->region != construct->region) close_region(b);
}

bool was_dropped(const Region *region) {
    while (!region->dropped && region->owner) region = region->owner->region;
    return region->dropped;
}
