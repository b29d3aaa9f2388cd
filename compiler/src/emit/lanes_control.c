/* Control flow in lanes. Where lanes agree it is ordinary C. Where they differ, each stretch of
 * code runs under a mask, and is skipped once no lane is left in it, so a uniform load there is one
 * that some iteration would make. */
#include "analyse/analyse.h"
#include "emit/lanes.h"

static bool varies(const Lanes *lanes, const Node *node) {
    return spread_of(lanes->plan, node) == SPREAD_VARYING;
}

static const char *any_running(const Lanes *lanes) {
    Text text = {.arena = lanes->e->arena};
    EACH_PART(lanes) text_format(&text, "%s%s", part ? " | " : "", mask_of(lanes, part));
    return C(lanes->e, "tq_any(%s)", text.chars);
}

/* Opens a scope whose lanes are those running now, less those where a condition fails. */
static void push_mask(Lanes *lanes, const Node *owner, const char *const *conditions) {
    Emitter *e = lanes->e;
    Mask *mask = NEW(e->arena, Mask);
    *mask = (Mask){C(e, "running%d", ++e->copies), owner, lanes->mask};
    open_brace(e, NULL);
    EACH_PART(lanes) {
        const char *outer = mask_of(lanes, part),
                   *own = conditions ? conditions[part] : "tq_vi_splat(-1)";
        line(e, "TQ_UNUSED tq_vi %s_%d = %s%s%s;", mask->name, part, own, outer ? " & " : "",
             outer ? outer : "");
    }
    lanes->mask = mask;
}

static void pop_mask(Lanes *lanes) {
    close_brace(lanes->e);
    line(lanes->e, "%s_end: TQ_UNUSED_LABEL;", lanes->mask->name);
    lanes->mask = lanes->mask->outer;
}

static void leave_if_idle(const Lanes *lanes) {
    line(lanes->e, "if (!%s) goto %s_end;", any_running(lanes), lanes->mask->name);
}

static void declare_lanes_vars(const Lanes *lanes, const Node *construct) {
    Emitter *e = lanes->e;
    for (int i = 0; i < construct->vars.count; i++) {
        const Var *var = construct->vars.items[i];
        const Node *first = construct->op == OP_LOOP ? construct->args[i + 1] : NULL;
        if (spread_of_var(lanes->plan, var) != SPREAD_VARYING) {
            line(e, "%s%s = %s;", c_type(var->type), var_name(e, var),
                 first ? operand(e, first) : "{0}");
            continue;
        }
        EACH_PART(lanes) {
            line(e, "%s %s_%d = %s;", lanes_type(lanes, var->type), var_name(e, var), part,
                 first ? vector_of(lanes, first, part) : splat(lanes, var->type, "0"));
        }
    }
}

static void emit_set(const Lanes *lanes, const Node *set) {
    Emitter *e = lanes->e;
    const Var *var = set->var;
    if (var->owner == lanes->loop && lanes->loop->marks.filters) {
        line(e, "%s += more%d;", var_name(e, var), lanes->loop->id);
        return;
    }
    if (spread_of_var(lanes->plan, var) != SPREAD_VARYING) {
        emit_node(e, set);
        return;
    }
    EACH_PART(lanes) {
        const char *name = C(e, "%s_%d", var_name(e, var), part),
                   *value = vector_of(lanes, set->args[0], part);
        if (var->owner == lanes->loop ? lanes->mask != NULL : varies(lanes, var->owner))
            value = C(e, "tq_%s_select(%s, %s, %s)", lanes_kind(lanes, var->type),
                      mask_of(lanes, part), value, name);
        line(e, "%s = %s;", name, value);
    }
}

static void emit_masked_arm(Lanes *lanes, const Node *branch, const Region *arm) {
    if (!arm->first) return;
    const char **conditions = NEW_ARRAY(lanes->e->arena, const char *, lanes->parts);
    EACH_PART(lanes)
    conditions[part] = C(lanes->e, "%s%s", arm == branch->body ? "" : "~",
                         vector_of(lanes, branch->args[0], part));
    push_mask(lanes, branch, conditions);
    bool is_harmless = true;
    EACH_NODE(node, arm)
    is_harmless &= effect_of(node) == EFFECT_PURE || node->op == OP_SET || node->op == OP_EXIT;
    if (!is_harmless) leave_if_idle(lanes);
    emit_lanes_region(lanes, arm);
    pop_mask(lanes);
}

static void emit_branch(Lanes *lanes, const Node *branch) {
    Emitter *e = lanes->e;
    if (varies(lanes, branch)) {
        emit_masked_arm(lanes, branch, branch->body);
        emit_masked_arm(lanes, branch, branch->other);
        return;
    }
    open_brace(e, C(e, "if (%s)", operand(e, branch->args[0])));
    emit_lanes_region(lanes, branch->body);
    e->indent--;
    open_brace(e, "} else");
    emit_lanes_region(lanes, branch->other);
    close_brace(e);
}

static void emit_block(Lanes *lanes, const Node *block) {
    if (varies(lanes, block))
        push_mask(lanes, block, NULL);
    else
        open_brace(lanes->e, NULL);
    emit_lanes_region(lanes, block->body);
    if (varies(lanes, block)) {
        pop_mask(lanes);
        return;
    }
    close_brace(lanes->e);
    line(lanes->e, "after%d_%d: TQ_UNUSED_LABEL;", block->id, lanes->e->copy);
}

static void emit_exit(const Lanes *lanes, const Node *exit) {
    Emitter *e = lanes->e;
    if (!varies(lanes, exit->target)) {
        line(e, "goto after%d_%d;", exit->target->id, e->copy);
        return;
    }
    for (const Mask *mask = lanes->mask; mask->owner != exit->target; mask = mask->outer)
        EACH_PART(lanes) line(e, "%s_%d &= ~%s;", mask->outer->name, part, mask_of(lanes, part));
    line(e, "goto %s_end;", lanes->mask->name);
}

static void emit_inner_loop(Lanes *lanes, const Node *loop) {
    Emitter *e = lanes->e;
    const char *i = index_name(e, loop);
    bool is_uneven = varies(lanes, loop), is_bounded = is_counted(loop) && !is_uneven;
    if (is_uneven) push_mask(lanes, loop, NULL);
    if (is_bounded) spend_fuel(e, loop, operand(e, loop->args[0]));
    open_brace(e, C(e, "for (TQ_UNUSED tq_int %s = 0; %s; %s++)", i,
                    is_bounded ? C(e, "%s < %s", i, operand(e, loop->args[0])) : "", i));
    if (!is_bounded) spend_fuel(e, loop, "1");
    if (is_uneven) {
        EACH_PART(lanes)
        line(e, "%s &= (tq_vi)(%s < %s);", mask_of(lanes, part), i,
             vector_of(lanes, loop->args[0], part));
        leave_if_idle(lanes);
    }
    emit_lanes_region(lanes, loop->body);
    close_brace(e);
    if (is_uneven) pop_mask(lanes);
}

static bool sheds_lanes(const Lanes *lanes, const Node *construct) {
    for (const Region *region = construct->body; region;
         region = region == construct->other ? NULL : construct->other) {
        EACH_NODE(node, region) {
            bool leaves = node->op == OP_EXIT && node->target != construct &&
                          !is_inside(node->target, construct);
            if (leaves && varies(lanes, node->target)) return true;
        }
    }
    return false;
}

/* A test for NA or overflow, on which no subscript's being in bounds can rest. */
static bool tests_only_data(const Node *test) {
    if (test->op == OP_AND || test->op == OP_OR)
        return (test->op == OP_AND || tests_only_data(test->args[0])) &&
               tests_only_data(test->args[1]);
    for (int i = 0; i < test->count && test->op >= OP_LESS && test->op <= OP_OUTSIDE; i++) {
        Range bound = test->args[i]->range;
        if (test->args[i]->op == OP_CONST && (bound.low >= INT32_MAX || bound.high <= -INT32_MAX))
            return true;
    }
    return test->op == OP_IS_NAN;
}

/* Whether the node is harmless in a lane whose data is in trouble. */
static bool can_go_ahead(const Lanes *lanes, const Node *node) {
    if (node->op == OP_LOAD) return !varies(lanes, node->args[1]) && is_true(node->args[2]);
    return node->op == OP_TROUBLE || effect_of(node) == EFFECT_PURE;
}

static void emit_troubles(const Lanes *lanes, NodeList *tests) {
    if (!tests->count) return;
    const char **conditions = NEW_ARRAY(lanes->e->arena, const char *, lanes->parts);
    EACH_PART(lanes) {
        Text any = {.arena = lanes->e->arena};
        for (int i = 0; i < tests->count; i++)
            text_format(&any, "%s%s", i ? " | " : "", vector_of(lanes, tests->items[i], part));
        conditions[part] = C(lanes->e, "(%s)", any.chars);
    }
    trouble_if_any(lanes, conditions);
    tests->count = 0;
}

static void emit_in_lanes(Lanes *lanes, const Node *node) {
    switch (node->op) {
    case OP_IF: emit_branch(lanes, node); break;
    case OP_BLOCK: emit_block(lanes, node); break;
    case OP_LOOP: emit_inner_loop(lanes, node); break;
    case OP_EXIT: emit_exit(lanes, node); break;
    case OP_SET: emit_set(lanes, node); break;
    case OP_STORE: emit_lanes_store(lanes, node); break;
    default:
        if (spread_of(lanes->plan, node) == SPREAD_NEVER)
            spelling(node)->text = "0";
        else if (!varies(lanes, node))
            emit_node(lanes->e, node);
        else
            emit_varying(lanes, node);
    }
}

/* Tests of the data wait to be made together. */
void emit_lanes_region(Lanes *lanes, const Region *region) {
    NodeList waiting = {0};
    EACH_CHILD(node, region) {
        if (node->op == OP_TROUBLE && varies(lanes, node)) {
            PUSH(lanes->e->arena, waiting, node->args[0]);
            if (!tests_only_data(node->args[0])) emit_troubles(lanes, &waiting);
            continue;
        }
        if (!can_go_ahead(lanes, node)) emit_troubles(lanes, &waiting);
        declare_lanes_vars(lanes, node);
        emit_in_lanes(lanes, node);
        if (node->body && sheds_lanes(lanes, node)) leave_if_idle(lanes);
    }
    emit_troubles(lanes, &waiting);
}
