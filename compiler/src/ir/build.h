/* The builder: the only way nodes are made. As it appends a node it folds it, shares it with an
 * equal one, and lifts it out of the loops it does not depend on.
 *
 * A construct joins its region when it ends, so whatever is lifted while it is being built lands
 * before it. After control has left a region, further nodes are made but not kept. */
#ifndef TCCQ_BUILD_H
#define TCCQ_BUILD_H

#include "ir/ir.h"

typedef struct Builder {
    Unit *unit;
    Arena *arena;
    Region *region;
    const Position *where;
    Node **table;
    int table_size, table_count;
    LIST_OF(Fact *) facts;
    int blind;    /* while positive, facts of the current path are neither used nor learnt */
    bool asserts; /* each comparison that is proved leaves an ASSERT */
    int resumed;  /* while positive, nodes go to a closed region: nothing is shared or lifted */
} Builder;

Builder builder_for(Unit *unit, Function *function);
bool is_unreachable(const Builder *b);

Node *constant(Builder *b, Type type, int64_t bits); /* 0 is also a null ref and an NA string */
Node *int_const(Builder *b, int64_t value);
Node *bool_const(Builder *b, bool value);
Node *double_const(Builder *b, double value);
Node *text_const(Builder *b, const char *text);
Node *na_const(Builder *b, tq_type element);
Node *null_ref(Builder *b);

/* Makes a node like `model`, which gives its op, type and attributes. Has no regions. */
Node *build(Builder *b, const Node *model, int count, Node *const *args);
Node *unary_op(Builder *b, Op op, Node *x);
Node *binary_op(Builder *b, Op op, Node *x, Node *y);
Node *convert(Builder *b, Node *x, Type type);
Node *plus(Builder *b, Node *x, int64_t amount);
Node *negation(Builder *b, Node *x);
Node *both(Builder *b, Node *x, Node *y);
Node *either(Builder *b, Node *x, Node *y);
Node *rare(Builder *b, Node *x);
Node *less(Builder *b, Node *x, Node *y);
Node *equal(Builder *b, Node *x, Node *y);
Node *equals_int(Builder *b, Node *x, int64_t value);
Node *differs(Builder *b, Node *x, Node *y);
Node *choose(Builder *b, Node *condition, Node *then, Node *otherwise);
Node *maybe(Builder *b, Node *missing, Node *value);
Node *offset(Builder *b, Node *inner, Node *outer, Node *stride);
Node *part_of(Builder *b, Node *complex, int part);

Node *call_with(Builder *b, const Callee *callee, int count, Node *const *args);
#define CALL(b, prototype, effect, ...)                                                            \
    call_with(b, callee_for((b)->unit, prototype, EFFECT_##effect),                                \
              COUNT_OF(((Node *[]){__VA_ARGS__})), (Node *[]){__VA_ARGS__})

Node *alloc(Builder *b, tq_type element, Node *length);
Node *own(Builder *b, tq_type element, Node *buffer, Node *length);
Node *grow(Builder *b, tq_type element, Node *buffer, Node *length, Node *new_length);
Node *load_from(Builder *b, tq_type element, Node *buffer, Node *at, Node *valid);
void store_to(Builder *b, tq_type element, Node *buffer, Node *at, Node *value);
void check(Builder *b, Node *condition, const Action *action);
void exit_from(Builder *b, Node *construct);

Var *new_var(Builder *b, Node *owner, Type type, const char *name);
Node *get(Builder *b, Var *var);
void set(Builder *b, Var *var, Node *value);
/* Gives the loop being built a Var that starts at `first`. */
Var *carry(Builder *b, Node *loop, Node *first, const char *name);

Node *begin(Builder *b, Op op, int count, Node *const *args);
Node *begin_if(Builder *b, Node *condition);
Node *begin_block(Builder *b);
Node *begin_loop(Builder *b, Node *count, LoopLabel label);
Node *begin_producer(Builder *b, tq_type element, int rank, Node *const *extents);
Node *index_along(Builder *b, Node *loop, int axis);
Node *count_of(Builder *b, Node *filter);
void yield(Builder *b, Node *value, Node *keep); /* keep may be NULL */
void begin_other(Builder *b, Node *construct);
void finish(Builder *b, Node *construct);
/* Two other ways to end: a block's contents take its place, or a construct is thrown away. */
void dissolve(Builder *b, Node *block);
void drop(Builder *b, Node *construct);
bool was_dropped(const Region *region);

/* fold.c: a simpler node with the same value, or NULL. */
Node *fold(Builder *b, Node *node);
int64_t int_operation(Op op, int64_t x, int64_t y); /* ADD to MAX */
/* The condition without the parts that the current path decides. */
Node *refine(Builder *b, Node *condition);

/* fold_whole.c */
enum { WHOLE_NOT, WHOLE_OR_HUGE, WHOLE_EXACT };
signed char wholeness(const Node *node);
/* The integer that a whole double equals unless it is NaN, which is ORed into *nan. */
Node *whole_value(Builder *b, Node *node, Node **nan);

#endif
