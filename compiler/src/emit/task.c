/* Threads. A loop's quick body becomes a task: a C function over a range of iterations, given a
 * struct of the values it reads. What a task leaves undone, the calling thread then does in order,
 * so results, warnings and errors do not depend on the number of threads. */
#include "analyse/analyse.h"
#include "emit/emit.h"

typedef struct Capture {
    const Node *node;
    const char *type, *name;
} Capture;
typedef LIST_OF(Capture) Captures;

static Captures captures_of(Emitter *e, const Node *loop) {
    Captures captures = {0};
    EACH_NODE(node, loop->body) {
        NodeList operands = hazard_atoms(e->arena, node);
        for (int i = 0; i < node->count; i++) PUSH(e->arena, operands, node->args[i]);
        for (int i = 0; i < operands.count; i++) {
            const Node *used = operands.items[i];
            bool skip = used->op == OP_CONST || is_inside(used, loop);
            for (int k = 0; k < captures.count && !skip; k++) skip = captures.items[k].node == used;
            if (skip) continue;
            const char *pointer =
                node->op == OP_LOAD || node->op == OP_STORE ? spelling(used)->pointer_type : NULL;
            PUSH(e->arena, captures,
                 (Capture){used, pointer ? C(e, "%s *", pointer) : c_type(used->type),
                           pointer ? C(e, "%s_at", operand(e, used)) : operand(e, used)});
        }
    }
    return captures;
}

/* Roughly the scalar operations in one pass through the region, as a C expression. */
static const char *work_in(Emitter *e, const Node *outer, const Region *region) {
    Text text = {.arena = e->arena};
    double own = 1;
    EACH_CHILD(node, region) {
        own += scalar_cost(node);
        if (!node->body || (!has_op(node->body, OP_LOOP) && node->op != OP_LOOP)) continue;
        bool is_known = is_counted(node) && !is_inside(node->args[0], outer);
        const char *trips = node->op != OP_LOOP ? "1" : is_known ? operand(e, node->args[0]) : "50";
        text_format(&text, " + %s * %s", trips, work_in(e, outer, node->body));
    }
    return C(e, "(%d.0%s)", (int)own, text_chars(&text));
}

static void define_task(Emitter *e, const Node *loop, const char *name, const Captures *captures) {
    Emitter outer = *e;
    const char *i = index_name(e, loop);
    e->out = &e->tasks;
    e->indent = 0;
    e->in_task = true;
    e->on_trouble = C(e, "return %s;", i);
    open_brace(e, C(e, "struct %s", name));
    for (int k = 0; k < captures->count; k++)
        line(e, "%s%s;", captures->items[k].type, captures->items[k].name);
    e->indent--;
    line(e, "};");
    open_brace(e, C(e, "static tq_int %s(void *data, tq_int %s, tq_int end)", name, i));
    line(e, "const struct %s *shared = data;", name);
    for (int k = 0; k < captures->count; k++)
        line(e, "%s%s = shared->%s;", captures->items[k].type, captures->items[k].name,
             captures->items[k].name);
    if (has_op(loop->body, OP_LOOP)) line(e, "tq_int fuel __attribute__((unused)) = 16 * TQ_FUEL;");
    emit_quick_until(e, loop, "end");
    line(e, "return end;");
    close_brace(e);
    text_add(e->out, "\n");
    e->out = outer.out;
    e->indent = outer.indent;
    e->in_task = false;
    e->on_trouble = outer.on_trouble;
}

static void finish_undone(Emitter *e, const Node *loop, const char *name) {
    const char *i = index_name(e, loop);
    open_brace(e, "for (const int *range = undone->data; range[0] >= 0; range += 2)");
    open_brace(e, C(e, "for (tq_int %s = range[0]; %s < range[1]; %s = %s(&shared, %s, range[1]))",
                    i, i, i, name, i));
    line(e, "tq_int end%d = TQ_MIN(range[1], %s + %s);", loop->id, i, block_size(e, loop));
    emit_general_until(e, loop, C(e, "end%d", loop->id));
    close_brace(e);
    close_brace(e);
}

void emit_threaded(Emitter *e, const Node *loop) {
    const char *name = C(e, "%s_task%d_%d", e->prefix, loop->id, e->copy),
               *count = operand(e, loop->args[0]);
    Captures captures = captures_of(e, loop);
    define_task(e, loop, name, &captures);
    Text values = {.arena = e->arena};
    for (int k = 0; k < captures.count; k++)
        text_format(&values, "%s%s", k ? ", " : "", captures.items[k].name);
    open_brace(e, NULL);
    line(e, "struct %s shared = {%s};", name, text_chars(&values));
    line(e, "tq_ref *undone = %s(call, %s, &shared, %s, %s, %s%s * %s);",
         use_symbol(e, "tq_spread"), name, count, block_size(e, loop),
         loop->marks.wants_threads ? "1e4 + " : "", count, work_in(e, loop, loop->body));
    open_brace(e, "if (TQ_RARELY(undone))");
    if (loop->other) finish_undone(e, loop, name);
    line(e, "TQ_RELEASE(call, undone);");
    use_symbol(e, "tq_free");
    if (!loop->other && e->on_trouble) line(e, "%s", e->on_trouble);
    close_brace(e);
    close_brace(e);
    spend_fuel(e, loop, count);
}
