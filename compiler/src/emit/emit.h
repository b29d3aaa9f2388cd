/* From IR to C. The kernel works on plain pointers and reaches R only through the runtime. */
#ifndef TCCQ_EMIT_H
#define TCCQ_EMIT_H

#include "optimise/lanes.h"

/* The note on every node while it is emitted. */
typedef struct Spelling {
    const char *text; /* a variable, or an expression that stands where it is used */
    int uses, depth;
    int copy; /* of a block: which emission of it this is */
    const Node *user;
    const char *pointer_type; /* of a buffer whose elements are touched */
} Spelling;

typedef struct Emitter {
    Unit *unit;
    Arena *arena;
    const char *prefix;
    const Function *function;
    Text *out;
    Text declarations, tasks;
    int indent;
    int copy, copies;       /* a body may be emitted several times, and its labels must differ */
    const char *on_trouble; /* the statement that gives up the quick body */
    bool in_task, may_bail;
} Emitter;

#define C(e, ...) arena_format((e)->arena, __VA_ARGS__)

/* module.c */
void emit_module(Unit *unit);
void line(Emitter *e, const char *format, ...) __attribute__((format(printf, 2, 3)));
void open_brace(Emitter *e, const char *header);
void close_brace(Emitter *e);
const char *use_symbol(Emitter *e, const char *name);
const char *function_name(Emitter *e, const Function *function);

/* expression.c */
Spelling *spelling(const Node *node);
const char *c_type(Type type);
const char *c_element_type(tq_type element);
const char *identifier(Emitter *e, const char *name, const char *kind, int id);
const char *var_name(Emitter *e, const Var *var);
const char *operand(Emitter *e, const Node *node);
const char *elements_of(Emitter *e, const Node *buffer, tq_type element);
const char *missing_value(Emitter *e, tq_type element);
const char *infix(Op op);
/* Of a node that is not a statement, given the text of its operands. */
const char *expression(Emitter *e, const Node *node, const char *const *args);

/* statement.c */
void prepare_spellings(Emitter *e, Function *function);
void emit_region(Emitter *e, const Region *region);
void emit_node(Emitter *e, const Node *node);
void spend_fuel(Emitter *e, const Node *loop, const char *amount);

/* loop.c */
void emit_loop(Emitter *e, const Node *loop);
const char *index_name(Emitter *e, const Node *loop);
const char *block_size(Emitter *e, const Node *loop); /* the iterations that one trouble undoes */
void emit_quick_until(Emitter *e, const Node *loop, const char *end);
void emit_general_until(Emitter *e, const Node *loop, const char *end);

/* lanes_loop.c */
bool emit_lanes_until(Emitter *e, const Node *loop, const char *end);

/* task.c */
void emit_threaded(Emitter *e, const Node *loop);

#endif
