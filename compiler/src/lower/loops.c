/* Loops. The shapes that variables have at a loop's head are found by trial: lower the body, and
 * if a variable comes round with another shape, widen it and lower again. What a loop has learnt
 * is remembered, so retrying an outer loop does not multiply the trials of those inside it. */
#include "analyse/analyse.h"
#include "diagnose/marks.h"
#include "lower/lower.h"

enum { MOST_TRIALS = 40, MOST_UNROLLED = 64 };

typedef struct Carried {
    int variable;
    const Shape *shape; /* NULL while it has had no value */
    bool maybe_absent, ambiguous, written, replaced;
    Parts parts; /* of the trial under way */
    int first_var;
} Carried;

typedef struct LoopMemo {
    const Ast *code;
    uint64_t path;
    LIST_OF(Carried) carried;
} LoopMemo;

typedef struct Loop {
    const Ast *code, *body, *test;
    const Value *sequence;
    int variable;
    bool wants_threads;
    LoopMemo *memo;
    Node *node;
} Loop;

static LoopMemo *memo_for(Lowering *L, const Ast *code) {
    enum { RECENT = 400 };
    uint64_t path = L->frame->path + (uint64_t)L->state.count;
    for (int i = L->loop_memos.count - 1; i >= 0 && i > L->loop_memos.count - RECENT; i--)
        if (L->loop_memos.items[i]->code == code && L->loop_memos.items[i]->path == path)
            return L->loop_memos.items[i];
    LoopMemo *memo = NEW(L->arena, LoopMemo);
    *memo = (LoopMemo){.code = code, .path = path};
    /* A builtin's loop is small, and meets other types each time its caller is retried. */
    if (!L->frame->function->prelude) PUSH(L->arena, L->loop_memos, memo);
    return memo;
}

static Carried *carried_for(Lowering *L, LoopMemo *memo, int variable, bool *is_new) {
    for (int i = 0; i < memo->carried.count; i++)
        if (memo->carried.items[i].variable == variable) return &memo->carried.items[i];
    *is_new = true;
    PUSH(L->arena, memo->carried, (Carried){.variable = variable});
    return &memo->carried.items[memo->carried.count - 1];
}

/* Gives whether the head must change to admit the slot. */
static bool admit(Lowering *L, LoopMemo *memo, int variable) {
    bool changed = false;
    const Slot *slot = L->state.items[variable];
    Carried *carried = carried_for(L, memo, variable, &changed), old = *carried;
    if (slot->value && !carried->ambiguous) {
        const Shape *shape = shape_of(L, slot->value);
        carried->shape = old.shape ? join_shapes(L, old.shape, shape) : shape;
        carried->ambiguous = !carried->shape;
    }
    carried->ambiguous |= slot->ambiguous;
    carried->maybe_absent |= !is_true(slot->present);
    return changed || !same_shape(old.shape, carried->shape) ||
           old.ambiguous != carried->ambiguous || old.maybe_absent != carried->maybe_absent;
}

static bool admit_changes(Lowering *L, LoopMemo *memo, State head) {
    bool changed = false;
    State end = snapshot(L);
    for (int variable = next_difference(head, end, 0); variable < head.count;
         variable = next_difference(head, end, variable + 1)) {
        const Slot *slot = L->state.items[variable];
        changed |= admit(L, memo, variable);
        Carried *carried = carried_for(L, memo, variable, &changed);
        changed |= slot->written && !slot->replaced && !carried->written && !carried->replaced;
        carried->written |= slot->written;
        carried->replaced |= slot->replaced;
    }
    return changed;
}

/* The variable's value, or a placeholder, in the shape that the head wants. */
static Slot *take_apart(Lowering *L, const Carried *carried, Parts *parts) {
    Slot *slot = arena_copy(L->arena, L->state.items[carried->variable], sizeof(Slot));
    slot->ambiguous = carried->ambiguous;
    slot->value = carried->shape ? conform(L, slot->value, carried->shape, parts) : NULL;
    if (carried->maybe_absent && carried->shape)
        PUSH(L->arena, *parts, (Part){&slot->present, range_of_type(TYPE_BOOL), false});
    return slot;
}

/* Puts the loop's Vars in the place of each carried variable. */
static void read_vars(Lowering *L, const Loop *loop, State entry, bool at_head) {
    restore(L, entry);
    for (int i = 0; i < loop->memo->carried.count; i++) {
        const Carried *carried = &loop->memo->carried.items[i];
        Slot blank = *slot_in(entry, carried->variable);
        blank.value = NULL;
        if ((carried->written || carried->replaced) && blank.supplied == NOT_SUPPLIED)
            blank.supplied = SUPPLIED_ON_SOME_PATHS;
        blank.written = !at_head && (blank.written || carried->written);
        blank.replaced = !at_head && (blank.replaced || carried->replaced);
        L->state.items[carried->variable] = &blank;
        Parts parts = {0};
        L->state.items[carried->variable] = take_apart(L, carried, &parts);
        for (int k = 0; k < parts.count; k++)
            *parts.items[k].node = get(L->b, loop->node->vars.items[carried->first_var + k]);
    }
}

static void begin_trial(Lowering *L, Loop *loop) {
    Builder *b = L->b;
    for (int i = 0; i < loop->memo->carried.count; i++) {
        Carried *carried = &loop->memo->carried.items[i];
        admit(L, loop->memo, carried->variable);
        carried->parts = (Parts){0};
        const Value *value = take_apart(L, carried, &carried->parts)->value;
        /* Copy once before the loop, so that no store in it has to ask. */
        if (carried->written && !carried->replaced && !carried->maybe_absent && value &&
            value->kind == SHAPE_VECTOR && value->rank && carried->parts.count)
            *carried->parts.items[0].node = own(b, value->element, value->data, value->length);
    }
    loop->node = begin_loop(b, loop->sequence ? loop->sequence->length : int_const(b, -1),
                            L->frame->function->prelude ? LOOP_FOLD : LOOP_USER);
    loop->node->marks.wants_threads = loop->wants_threads;
    for (int i = 0; i < loop->memo->carried.count; i++) {
        Carried *carried = &loop->memo->carried.items[i];
        carried->first_var = loop->node->vars.count;
        for (int k = 0; k < carried->parts.count; k++) {
            const Part *part = &carried->parts.items[k];
            const char *name = k ? NULL : variable_name(L, carried->variable);
            describe_var(carry(b, loop->node, *part->node, name), part);
        }
    }
}

static void lower_iteration(Lowering *L, const Loop *loop, Join *breaks) {
    Builder *b = L->b;
    Frame *frame = L->frame;
    Join *outer_breaks = frame->breaks, *outer_nexts = frame->nexts;
    Join *nexts = frame->nexts = open_join(L, begin_block(b));
    frame->breaks = breaks;
    if (L->unit->diagnosis && !loop->sequence) mark_repetition(L);
    if (loop->test) {
        Node *done = negation(b, lower_condition(L, loop->test));
        Node *branch = done->op == OP_CONST ? NULL : begin_if(b, done);
        if (!is_false(done)) jump_to(L, breaks, L->null);
        if (branch) finish(b, branch);
    }
    lower(L, loop->body);
    arrive(L, nexts, L->null);
    close_join(L, nexts);
    frame->breaks = outer_breaks;
    frame->nexts = outer_nexts;
}

static void go_round(Lowering *L, const Loop *loop) {
    Parts parts = {0};
    for (int i = 0; i < loop->memo->carried.count; i++)
        take_apart(L, &loop->memo->carried.items[i], &parts);
    for (int i = 0; i < parts.count; i++)
        set(L->b, loop->node->vars.items[i], *parts.items[i].node);
}

static bool try_loop(Lowering *L, Loop *loop) {
    Builder *b = L->b;
    Join *breaks = open_join(L, begin_block(b));
    State entry = breaks->entry;
    begin_trial(L, loop);
    Node *index = loop->sequence ? index_along(b, loop->node, 0) : NULL;
    read_vars(L, loop, entry, true);
    State head = snapshot(L);
    if (index) {
        const Value *all = loop->sequence;
        assign(L, loop->variable,
               is_list(all) ? list_item(L, all, index) : element_at(L, all, index, NULL), false);
    }
    lower_iteration(L, loop, breaks);
    if (!is_unreachable(b) && admit_changes(L, loop->memo, head)) {
        drop(b, breaks->construct);
        restore(L, entry);
        return false;
    }
    if (!is_unreachable(b)) go_round(L, loop);
    finish(b, loop->node);
    if (!is_unreachable(b)) read_vars(L, loop, entry, false);
    arrive(L, breaks, L->null);
    close_join(L, breaks);
    return true;
}

/* In `for (w in x) k <- k + w`, the first trip may read an enclosing `k`. Starting the local one at
 * that value is the same, as long as nothing assigns the enclosing one. */
static void inherit_variables(Lowering *L, LoopMemo *memo) {
    Host *host = L->unit->host;
    const Names names = L->frame->read_from_outside;
    for (int i = 0; i < names.count && !L->frame->breaks; i++) {
        const char *name = names.items[i];
        int own = variable_in(L, L->frame, name), outer = visible_variable(L, L->frame, name);
        bool has_value = outer >= 0
                             ? is_true(L->state.items[outer]->present)
                             : host->find_variable(host, outer_environment(L->frame), name).kind ==
                                   BINDING_VALUE;
        if (own == outer || !has_value || name_index(&L->super_assigned, name) >= 0) continue;
        assign(L, own, read_variable(L, L->frame, name), false);
        bool is_new;
        carried_for(L, memo, own, &is_new)->maybe_absent = false;
    }
}

static const Value *lower_loop(Lowering *L, Loop *loop) {
    force_early(L, loop->code);
    if (is_unreachable(L->b)) return L->null;
    loop->memo = memo_for(L, loop->code);
    Names assigned = {0};
    collect_assigned(L->arena, loop->code, &assigned);
    for (int i = 0; i < assigned.count; i++) {
        int variable = variable_in(L, L->frame, assigned.items[i]);
        if (variable >= 0) admit(L, loop->memo, variable);
    }
    for (int trial = 0; trial < MOST_TRIALS; trial++) {
        int retried = L->retried_callbacks, calls = L->inlined_calls;
        if (try_loop(L, loop) || L->declined) return invisibly(L, L->null);
        /* A builtin's loop is remembered too once it holds another that calls the user's code. */
        if (L->frame->function->prelude && L->retried_callbacks > retried && !trial)
            PUSH(L->arena, L->loop_memos, loop->memo);
        L->retried_callbacks += L->frame->function->prelude && L->inlined_calls > calls;
        inherit_variables(L, loop->memo);
    }
    reject(L, "limit", "the types of this loop's variables do not settle",
           "Give each variable its final type before the loop.");
}

static const Value *lower_for(Lowering *L, Call *call) {
    const Ast *name = call->arguments[0].code;
    Loop loop = {.code = call->code, .body = call->arguments[2].code};
    loop.wants_threads = L->parallel_requested;
    L->parallel_requested = false;
    const Value *all = lower(L, call->arguments[1].code);
    loop.variable = name->kind == AST_SYMBOL ? variable_in(L, L->frame, name->text) : -1;
    if (loop.variable < 0 || all->kind == SHAPE_FUNCTION)
        return bail(L, "arguments", "a `for` loop was given the wrong arguments");
    assign(L, loop.variable, L->null, false);
    if (all->kind == SHAPE_NULL) return invisibly(L, L->null);
    if (all->kind == SHAPE_RECORD && is_false(all->is_null) && all->field_count <= MOST_UNROLLED &&
        !has_jump(loop.body, false)) {
        if (L->unit->diagnosis && !L->frame->function->prelude) forgo_proofs(L);
        for (int i = 0; i < all->field_count && !is_unreachable(L->b); i++) {
            assign(L, loop.variable, all->fields[i], false);
            lower(L, loop.body);
        }
        return invisibly(L, L->null);
    }
    if (all->kind == SHAPE_ANY) /* a long vector comes back as it is, which bails out */
        all = evaluate_as(L, "o1",
                          "(function(all) { "
                          "if (!is.object(all) && length(all) >= 2^31) return(all); "
                          "each <- list(); for (one in all) "
                          "each[length(each) + 1L] <- list(one); each })(.)",
                          VALUES(all));
    loop.sequence = as_vector(L, all);
    return lower_loop(L, &loop);
}

static const Value *lower_while(Lowering *L, Call *call) {
    Loop loop = {.code = call->code,
                 .body = call->arguments[call->count - 1].code,
                 .test = call->count > 1 ? call->arguments[0].code : NULL};
    return lower_loop(L, &loop);
}

const Core core_loops[] = {
    {"for", lower_for, 3, 3, CORE_SYNTAX, 0},
    {"while", lower_while, 2, 2, CORE_SYNTAX, 0},
    {"repeat", lower_while, 1, 1, CORE_SYNTAX, 0},
    {0},
};
