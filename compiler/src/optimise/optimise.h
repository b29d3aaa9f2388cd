/* The passes. Most rebuild a function through the builder, so folding, sharing and hoisting come
 * free, and a pass says only what it does differently. Each expects a swept function. */
#ifndef TCCQ_OPTIMISE_H
#define TCCQ_OPTIMISE_H

#include "analyse/analyse.h"

/* copy.c */
typedef struct Copier Copier;
/* Gives whether it has dealt with the node; if so it sets node->copy for a value. */
typedef bool Visitor(Copier *copier, Node *node);

struct Copier {
    Unit *unit;
    Builder *b;
    Visitor *visit;
    /* Applied to each operand that is copied; may be NULL. */
    Node *(*adjust)(Copier *copier, Node *operand);
    void *pass;
    bool assumes;   /* the visitor draws conclusions from where a node stands, so branches stay */
    Node *taken;    /* the condition of a branch that is being flattened */
    int simplified; /* constructs that were removed, which may let more go */
};

/* Gives how many constructs went. */
int rebuild(Unit *unit, Function *function, Visitor *visit, void *pass);
Node *copy_of(Copier *copier, Node *node);
void copy_region(Copier *copier, Region *region);
void copy_node(Copier *copier, Node *node); /* without asking the visitor about it */
/* Begins a copy of `loop` with its Vars; the caller copies a body and ends it. */
Node *begin_copy_of_loop(Copier *copier, Node *loop, Node *count);
/* Copies a loop's body once, for that index; its Vars read and write their `value`. */
void copy_iteration(Copier *copier, Node *loop, Node *index);
/* The offset of an access with affine subscripts, when every index in the loop is 0. */
Node *first_offset(Copier *copier, const Node *loop, const Node *access);

bool is_enabled(const Unit *unit, const char *optimisation);

void simplify(Unit *unit, Function *function);
void fuse(Unit *unit, Function *function);
void materialize(Unit *unit, Function *function);
void write_in_place(Unit *unit, Function *function);
void guard_loops(Unit *unit, Function *function);
void narrow(Unit *unit, Function *function);
void elide(Unit *unit, Function *function);
void reuse(Unit *unit, Function *function);
void promote(Unit *unit, Function *function);
void contract(Unit *unit, Function *function);
void gather(Unit *unit, Function *function);
void interchange(Unit *unit, Function *function);
void speculate(Unit *unit, Function *function);
void plan_loops(Unit *unit, Function *function);
void count_references(Unit *unit, Function *function);

#endif
