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
    bool assumes; /* the visitor draws conclusions from where a node stands, so branches stay */
    bool flattens_loads; /* as loads that are valid only if their branch is taken */
    Node *taken;         /* the condition of a branch that is being flattened */
    int simplified;      /* constructs that were removed, which may let more go */
};

/* Gives how many constructs went. */
int rebuild(Unit *unit, Function *function, Visitor *visit, void *pass);
Node *copy_of(Copier *copier, Node *node);
void copy_region(Copier *copier, Region *region);
void give_up_if(Copier *copier, Node *condition); /* a TROUBLE */
/* Begins a copy of `loop` with its Vars; the caller copies a body and ends it. */
Node *begin_copy_of_loop(Copier *copier, Node *loop, Node *count);
void carry_vars(Copier *copier, const Node *loop, Node *copy, Node *const *firsts);
/* Gives `owner` a copy of each of the construct's Vars; with NULL, their SETs just note a value. */
void keep_vars(Copier *copier, const Node *construct, Node *owner);
/* A loop in two versions, one in each arm of `branch`, which has kept the loop's Vars. */
Node *copy_version(Copier *copier, Node *loop, const Node *branch);
void finish_versions(Copier *copier, const Node *loop, Node *branch);
/* Copies a loop's body once, for that index; its Vars read and write their `value`. */
void copy_iteration(Copier *copier, Node *loop, Node *index);
/* The offset of an access with affine subscripts, when every index in the loop is 0. */
Node *first_offset(Copier *copier, const Node *loop, const Node *access);

/* hoist.c: for loads that go ahead of their checks. */
bool has_known_length(const Node *buffer);
Node *is_in_buffer(Builder *b, Node *buffer, Node *at);

bool is_enabled(const Unit *unit, const char *optimisation);

void simplify(Unit *unit, Function *function);
void fuse(Unit *unit, Function *function);
void materialize(Unit *unit, Function *function);
void write_in_place(Unit *unit, Function *function);
void hoist(Unit *unit, Function *function);
void unswitch(Unit *unit, Function *function);
void guard_loops(Unit *unit, Function *function);
void narrow(Unit *unit, Function *function);
void elide(Unit *unit, Function *function);
void reuse(Unit *unit, Function *function);
void sink_stores(Unit *unit, Function *function);
void promote(Unit *unit, Function *function);
void merge_folds(Unit *unit, Function *function);
void contract(Unit *unit, Function *function);
void gather(Unit *unit, Function *function);
void interchange(Unit *unit, Function *function);
void speculate(Unit *unit, Function *function);
void predicate(Unit *unit, Function *function);
void tighten_checks(Unit *unit, Function *function);
void plan_loops(Unit *unit, Function *function);
void count_references(Unit *unit, Function *function);

#endif
