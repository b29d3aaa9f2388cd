/* Loops, and the polling that lets a long one be interrupted. */
#include "emit/emit.h"

void emit_loop(Emitter *e, const Node *loop) {
    bool counted = is_counted(loop);
    const char *count = operand(e, loop->args[0]);
    if (counted && loop->marks.label != LOOP_USER) spend_fuel(e, count);
    open_brace(e, counted ? C(e, "for (tq_int i%d = 0; i%d < %s; i%d++)", loop->id, loop->id, count,
                              loop->id)
                          : "for (;;)");
    if (!counted || loop->marks.label == LOOP_USER) spend_fuel(e, "1");
    emit_region(e, loop->body);
    close_brace(e);
}
