/* The one cloner. A Var whose construct is not kept has no `copy`: its SETs just note a `value`. */
#include "optimise/optimise.h"

enum { MOST_TO_FLATTEN = 8, NEVER = 100, MOST_TRIPS_TO_UNROLL = 4, MOST_TO_UNROLL = 120 };

static void copy_node(Copier *copier, Node *node);

Node *copy_of(Copier *copier, Node *node) {
    if (node->op == OP_CONST) return node;
    return copier->adjust ? copier->adjust(copier, node->copy) : node->copy;
}

static Node **copy_operands(Copier *copier, const Node *node, Node **few, int room) {
    Node **args = node->count <= room ? few : NEW_ARRAY(copier->b->arena, Node *, node->count);
    for (int i = 0; i < node->count; i++) args[i] = copy_of(copier, node->args[i]);
    return args;
}

static void inherit(Var *old, Var *fresh) {
    fresh->range = old->range;
    fresh->is_length = old->is_length;
    fresh->has_room = old->has_room;
    old->copy = fresh;
}

void keep_vars(Copier *copier, const Node *construct, Node *owner) {
    for (int i = 0; i < construct->vars.count; i++) {
        Var *var = construct->vars.items[i];
        var->copy = NULL;
        if (owner) inherit(var, new_var(copier->b, owner, var->type, var->name));
    }
}

void copy_region(Copier *copier, Region *region) {
    Builder *b = copier->b;
    const Position *where = b->where;
    for (Node *node = region->first; node && !is_unreachable(b); node = node->next) {
        b->where = node->where;
        /* To leave a block at its top level is to reach its end. */
        if (node->op == OP_EXIT && node->target->copy && node->target->copy->body == b->region) {
            copier->simplified++;
            b->region->terminated = b->region->falls_out = true;
        } else if (!copier->visit || !copier->visit(copier, node)) {
            copy_node(copier, node);
        }
    }
    b->where = where;
}

Node *first_offset(Copier *copier, const Node *loop, const Node *access) {
    Builder *b = copier->b;
    if (!is_inside(access->args[1], loop)) return copy_of(copier, access->args[1]);
    Subscript subscript = subscript_of(b->arena, access);
    Node *total = NULL;
    for (int axis = subscript.rank - 1; axis >= 0; axis--) {
        const Affine *form = subscript.axes[axis];
        Node *along = int_const(b, form->constant);
        for (const Term *term = form->terms; term < form->terms + form->count; term++)
            if (!is_inside(term->atom, loop))
                along = binary_op(
                    b, OP_ADD, along,
                    binary_op(b, OP_MUL, copy_of(copier, term->atom), int_const(b, term->factor)));
        total = total ? offset(b, along, total, copy_of(copier, subscript.strides[axis])) : along;
    }
    return total;
}

static int cost_of_flattening(const Copier *copier, const Region *arm) {
    int cost = arm->terminated ? NEVER : 0;
    EACH_CHILD(node, arm) {
        bool cheap = effect_of(node) == EFFECT_PURE && node->op != OP_CALL && node->op != OP_DIV &&
                     node->op != OP_MOD && node->type != TYPE_EXTENDED;
        cheap |= copier->flattens_loads && node->op == OP_LOAD && node->element <= TQ_DOUBLE;
        bool is_set =
            (node->op == OP_SET && node->var->type <= TYPE_DOUBLE) || node->op == OP_TROUBLE;
        cost += is_set ? 0 : cheap ? node->type != TYPE_BOOL : NEVER;
    }
    return cost;
}

/* The arm now runs either way, so its TROUBLE must ask whether it would have. */
static void flatten_arm(Copier *copier, Region *arm, Node *taken) {
    Node *outer = copier->taken;
    copier->taken = taken;
    copy_region(copier, arm);
    copier->taken = outer;
}

static void flatten_if(Copier *copier, Node *branch, Node *condition) {
    Node **taken = NEW_ARRAY(copier->b->arena, Node *, branch->vars.count);
    flatten_arm(copier, branch->body, condition);
    for (int i = 0; i < branch->vars.count; i++) taken[i] = branch->vars.items[i]->value;
    flatten_arm(copier, branch->other, negation(copier->b, condition));
    for (int i = 0; i < branch->vars.count; i++) {
        Var *var = branch->vars.items[i];
        var->value = choose(copier->b, condition, taken[i], var->value);
    }
}

static void copy_if(Copier *copier, Node *branch) {
    Builder *b = copier->b;
    Node *condition = refine(b, copy_of(copier, branch->args[0]));
    keep_vars(copier, branch, NULL);
    if (condition->op == OP_CONST) {
        copier->simplified++;
        copy_region(copier, is_true(condition) ? branch->body : branch->other);
    } else if (!copier->assumes && cost_of_flattening(copier, branch->body) +
                                           cost_of_flattening(copier, branch->other) <=
                                       MOST_TO_FLATTEN * (copier->flattens_loads ? 3 : 1)) {
        copier->simplified++;
        flatten_if(copier, branch, condition);
    } else if (branch->body->terminated && branch->body->first->op == OP_TROUBLE &&
               !branch->body->first->next) {
        copier->simplified++;
        build(b, branch->body->first, 1, &condition);
        copy_region(copier, branch->other);
    } else if (branch->body->terminated || branch->other->terminated) {
        bool first_leaves = branch->body->terminated;
        Node *copy = begin_if(b, first_leaves ? condition : negation(b, condition));
        copy_region(copier, first_leaves ? branch->body : branch->other);
        finish(b, copy);
        copy_region(copier, first_leaves ? branch->other : branch->body);
    } else {
        Node *copy = begin_if(b, condition);
        keep_vars(copier, branch, copy);
        copy_region(copier, branch->body);
        begin_other(b, copy);
        copy_region(copier, branch->other);
        finish(b, copy);
    }
}

static void copy_block(Copier *copier, Node *block) {
    Builder *b = copier->b;
    Node *copy = block->copy = block->uses ? begin_block(b) : NULL;
    keep_vars(copier, block, copy);
    copy_region(copier, block->body);
    if (!copy) return;
    if (b->region->falls_out) b->region->terminated = false;
    copier->simplified += !copy->uses;
    finish(b, copy);
}

void carry_vars(Copier *copier, const Node *loop, Node *copy, Node *const *firsts) {
    for (int i = 0; i < loop->vars.count; i++)
        inherit(loop->vars.items[i], carry(copier->b, copy, firsts[i], loop->vars.items[i]->name));
}

Node *begin_copy_of_loop(Copier *copier, Node *loop, Node *count) {
    Node **args = copy_operands(copier, loop, NULL, 0);
    Node *copy = loop->copy = begin_loop(copier->b, count ? count : args[0], loop->marks.label);
    copy->marks = loop->marks;
    copy->where = loop->where;
    carry_vars(copier, loop, copy, args + 1);
    return copy;
}

Node *copy_version(Copier *copier, Node *loop, const Node *branch) {
    Builder *b = copier->b;
    Node *copy = begin_copy_of_loop(copier, loop, NULL);
    copy_region(copier, loop->body);
    finish(b, copy);
    Node **results = NEW_ARRAY(b->arena, Node *, loop->vars.count);
    for (int i = 0; i < loop->vars.count; i++) results[i] = get(b, copy->vars.items[i]);
    for (int i = 0; i < loop->vars.count; i++) set(b, branch->vars.items[i], results[i]);
    return copy;
}

void finish_versions(Copier *copier, const Node *loop, Node *branch) {
    finish(copier->b, branch);
    for (int i = 0; i < loop->vars.count; i++) loop->vars.items[i]->copy = branch->vars.items[i];
    copier->simplified++;
}

void copy_iteration(Copier *copier, Node *loop, Node *index) {
    Node *own_index = index_of(loop->body, 0);
    loop->copy = NULL;
    if (own_index) own_index->copy = index;
    copy_region(copier, loop->body);
}

static bool is_worth_unrolling(const Copier *copier, const Node *loop, const Node *count) {
    if (count->op != OP_CONST || !is_counted(loop) || loop->other) return false;
    if (count->integer <= 1) return true;
    int size = 0;
    EACH_NODE(node, loop->body) {
        size += node->op == OP_LOOP ? MOST_TO_UNROLL : 1;
        if (size * count->integer > MOST_TO_UNROLL) return false;
    }
    return copier->unit->options.tuned && count->integer <= MOST_TRIPS_TO_UNROLL;
}

static void copy_loop(Copier *copier, Node *loop) {
    Builder *b = copier->b;
    Node *count = copy_of(copier, loop->args[0]);
    if (is_counted(loop) && count->op == OP_CONST && count->integer < 0) count = int_const(b, 0);
    if (is_worth_unrolling(copier, loop, count)) {
        copier->simplified++;
        keep_vars(copier, loop, NULL);
        for (int i = 0; i < loop->vars.count; i++)
            loop->vars.items[i]->value = copy_of(copier, loop->args[i + 1]);
        for (int trip = 0; trip < count->integer; trip++)
            copy_iteration(copier, loop, int_const(b, trip));
        return;
    }
    Node *copy = begin_copy_of_loop(copier, loop, count);
    copy_region(copier, loop->body);
    if (loop->other) {
        begin_other(b, copy);
        copy_region(copier, loop->other);
    }
    finish(b, copy);
}

static void copy_producer(Copier *copier, Node *producer) {
    Node *copy = begin_producer(copier->b, producer->element, producer->count,
                                copy_operands(copier, producer, NULL, 0));
    copy->marks = producer->marks;
    copy->name = producer->name;
    producer->copy = copy;
    copy_region(copier, producer->body);
    finish(copier->b, copy);
}

void give_up_if(Copier *copier, Node *condition) {
    if (copier->taken) condition = both(copier->b, copier->taken, condition);
    build(copier->b, &(Node){.op = OP_TROUBLE}, 1, &condition);
}

static void copy_node(Copier *copier, Node *node) {
    enum { FEW = 8 };
    Builder *b = copier->b;
    Node *few[FEW];
    switch (node->op) {
    case OP_IF: copy_if(copier, node); break;
    case OP_BLOCK: copy_block(copier, node); break;
    case OP_LOOP: copy_loop(copier, node); break;
    case OP_PRODUCER: copy_producer(copier, node); break;
    case OP_EXIT: exit_from(b, node->target->copy); break;
    case OP_TROUBLE: give_up_if(copier, copy_of(copier, node->args[0])); break;
    case OP_LOAD:
        copy_operands(copier, node, few, FEW);
        if (copier->taken) few[2] = both(b, copier->taken, few[2]);
        node->copy = build(b, node, node->count, few);
        break;
    case OP_INDEX:
        if (node->target->copy) node->copy = index_along(b, node->target->copy, (int)node->integer);
        break;
    case OP_GET: node->copy = node->var->copy ? get(b, node->var->copy) : node->var->value; break;
    case OP_SET:
        if (node->var->copy)
            set(b, node->var->copy, copy_of(copier, node->args[0]));
        else
            node->var->value = copy_of(copier, node->args[0]);
        break;
    default:
        node->copy = build(b, node, node->count, copy_operands(copier, node, few, FEW));
        keep_vars(copier, node, node->copy);
    }
}

int rebuild(Unit *unit, Function *function, Visitor *visit, void *pass) {
    Region *old = function->body;
    Builder builder = builder_for(unit, function);
    Copier copier = {.unit = unit, .b = &builder, .visit = visit, .pass = pass};
    copy_region(&copier, old);
    forget(&builder, 0);
    sweep(unit, function);
    return copier.simplified;
}
