/* Loops: the quick body and its fall-back, and the polling that lets a long loop be interrupted. */
#include "analyse/analyse.h"
#include "emit/emit.h"

const char *index_name(Emitter *e, const Node *loop) {
    return C(e, "i%d", loop->id);
}

/* A loop is charged for all its trips at once, unless they are slow or it has no count. */
static bool polls_each_trip(const Node *loop) {
    return !is_counted(loop) || (!loop->lanes && has_op(loop->body, OP_CALL));
}

/* A user's outermost loop may be long without touching memory, so it runs a strip at a time. */
static bool runs_in_strips(const Node *loop) {
    return loop->marks.label == LOOP_USER && !loop->region->loop_depth && !polls_each_trip(loop) &&
           !has_op(loop->body, OP_LOOP);
}

static bool is_unchanged(const Node *loop, const Node *node) {
    bool is_own = (node->op == OP_GET || node->op == OP_SET) && node->var->owner == loop;
    return is_own && loop->other && head_of(loop, node->var) &&
           update_of(loop, node->var) == head_of(loop, node->var);
}

static void emit_body(Emitter *e, const Node *loop, const Region *body) {
    int outer_copy = e->copy;
    e->copy = ++e->copies;
    /* At the end, the test is also the jump back; but there it is too late to give up a trip. */
    bool polls_last = !is_counted(loop) && !e->in_task && !body->terminated;
    const char *fuel = has_op(body, OP_CALL) ? "16" : "1";
    if (polls_each_trip(loop) && !polls_last) spend_fuel(e, loop, fuel);
    EACH_CHILD(node, body) {
        if (body != loop->body || !is_unchanged(loop, node)) emit_node(e, node);
    }
    if (polls_last) spend_fuel(e, loop, fuel);
    e->copy = outer_copy;
}

static const char *header_until(Emitter *e, const Node *loop, const char *end) {
    const char *i = index_name(e, loop);
    return is_counted(loop) ? C(e, "for (; %s < %s; %s++)", i, end, i) : "for (;;)";
}

void emit_general_until(Emitter *e, const Node *loop, const char *end) {
    open_brace(e, header_until(e, loop, end));
    emit_body(e, loop, loop->other);
    close_brace(e);
}

/* From the index's value on. Leaves by e->on_trouble with the index at what is not done. */
void emit_quick_until(Emitter *e, const Node *loop, const char *end) {
    if (loop->lanes && emit_lanes_until(e, loop, end)) return;
    EACH_CHILD(node, loop->body) {
        if (node->op == OP_GET && is_unchanged(loop, node)) emit_node(e, node);
    }
    open_brace(e, header_until(e, loop, end));
    emit_body(e, loop, loop->body);
    close_brace(e);
}

const char *block_size(Emitter *e, const Node *loop) {
    return loop->lanes ? C(e, "%d * TQ_LANES", loop->lanes->parts) : "1";
}

static void emit_speculative(Emitter *e, const Node *loop, const char *count) {
    const char *outer = e->on_trouble, *i = index_name(e, loop),
               *label = C(e, "trouble%d_%d", loop->id, e->copy);
    open_brace(e, "for (;;)");
    e->on_trouble = C(e, "goto %s;", label);
    emit_quick_until(e, loop, count);
    e->on_trouble = outer;
    if (is_counted(loop)) line(e, "break;");
    line(e, "%s: TQ_UNUSED_LABEL;", label);
    if (is_counted(loop)) {
        line(e, "tq_int end%d = TQ_MIN(%s, %s + %s);", loop->id, count, i, block_size(e, loop));
        emit_general_until(e, loop, C(e, "end%d", loop->id));
    } else {
        open_brace(e, NULL);
        emit_body(e, loop, loop->other);
        close_brace(e);
    }
    close_brace(e);
}

void emit_loop(Emitter *e, const Node *loop) {
    const char *count = operand(e, loop->args[0]);
    if (loop->marks.threads) {
        emit_threaded(e, loop);
        return;
    }
    const char *i = index_name(e, loop);
    bool in_strips = runs_in_strips(loop);
    if (is_counted(loop)) line(e, "tq_int %s = 0;", i);
    if (in_strips) {
        open_brace(e, C(e, "while (%s < %s)", i, count));
        line(e, "tq_int strip%d = TQ_MIN(%s, %s + TQ_FUEL);", loop->id, count, i);
        count = C(e, "strip%d", loop->id);
    }
    if (!polls_each_trip(loop) && loop->args[0]->range.high > 16)
        spend_fuel(e, loop, in_strips ? C(e, "%s - %s", count, i) : count);
    if (loop->other)
        emit_speculative(e, loop, count);
    else
        emit_quick_until(e, loop, count);
    if (in_strips) close_brace(e);
}
