/* Loops: the quick body and its fall-back, and the polling that lets a long loop be interrupted. */
#include "analyse/analyse.h"
#include "emit/emit.h"

const char *index_name(Emitter *e, const Node *loop) {
    return C(e, "i%d", loop->id);
}

/* A loop over memory is charged for all its trips at once. One that may be long without touching
 * memory, or whose trips are slow, is charged as it goes. */
static bool polls_each_trip(const Node *loop) {
    if (!is_counted(loop)) return true;
    if (loop->marks.label != LOOP_USER || loop->lanes || has_op(loop->body, OP_LOOP))
        return has_op(loop->body, OP_CALL) && !loop->lanes;
    return has_op(loop->body, OP_CALL) || !loop->region->loop_depth ||
           !(has_op(loop->body, OP_LOAD) || has_op(loop->body, OP_STORE));
}

static void emit_body(Emitter *e, const Node *loop, const Region *body) {
    int outer_copy = e->copy;
    e->copy = ++e->copies;
    if (polls_each_trip(loop)) spend_fuel(e, loop, has_op(body, OP_CALL) ? "16" : "1");
    emit_region(e, body);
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
    if (!polls_each_trip(loop) && loop->args[0]->range.high > 16) spend_fuel(e, loop, count);
    if (is_counted(loop)) line(e, "tq_int %s = 0;", index_name(e, loop));
    if (loop->other)
        emit_speculative(e, loop, count);
    else
        emit_quick_until(e, loop, count);
}
