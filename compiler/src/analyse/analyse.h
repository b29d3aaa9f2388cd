/* What is known about values: one engine for the optimiser, which asks whether a check can never
 * fail, and for diagnostics, which ask whether it always does.
 *
 *   ranges   an interval per node, true on every path
 *   affine   an integer as a linear form over other nodes, its atoms
 *   facts    conditions and inequalities that hold on the builder's current path */
#ifndef TCCQ_ANALYSE_H
#define TCCQ_ANALYSE_H

#include "ir/build.h"

/* range.c */
Range range_of_type(Type type);
Range range_of(const Node *node); /* from its operands' ranges */
Range range_union(Range x, Range y);
void narrow_var_ranges(Unit *unit, Function *function);

/* counts.c: needs each Var's `sets`, a loop's first value first. */
void bound_counts(const Node *loop);

/* affine.c */
enum { MOST_ATOMS = 6 };

typedef struct Term {
    Node *atom;
    int64_t factor;
} Term;

struct Affine {
    int64_t constant;
    int count;
    Term terms[MOST_ATOMS]; /* oldest atom first */
};

const Affine *affine_of(Arena *arena, Node *node);
/* x + factor * y; false when that has too many atoms or too large a coefficient. */
bool affine_sum(Affine *sum, const Affine *x, const Affine *y, int64_t factor);
int64_t affine_factor(const Affine *form, const Node *atom);
bool affine_same_terms(const Affine *x, const Affine *y);
bool affine_equal(const Affine *x, const Affine *y);
double affine_lowest(const Affine *form);
Node *affine_node(Builder *b, const Affine *form);

/* facts.c */
void learn(Builder *b, Node *condition, bool holds);
void forget(Builder *b, int keep);
/* Each gives 1, -1, or 0 for unknown. */
int known_truth(const Builder *b, const Node *condition);
int decide_comparison(Builder *b, Op op, Node *x, Node *y);
bool proves_non_negative(Builder *b, const Affine *form);
bool proves_at_most(Builder *b, Node *x, Node *y, int64_t slack); /* x <= y + slack */
/* Forms without `atom` that are each at most `form`; gives how many. */
enum { MOST_BOUNDS = 6 };
int eliminate(Builder *b, const Affine *form, Node *atom, Affine bounds[MOST_BOUNDS]);

/* dependence.c */
typedef struct Subscript {
    int rank;
    const Affine *axes[MOST_RANK];
    Node *strides[MOST_RANK];
} Subscript;

Subscript subscript_of(Arena *arena, const Node *access);
bool same_layout(const Subscript *x, const Subscript *y);
/* Whether nothing in the form changes within the loop but these indexes, which may be NULL. */
bool varies_only_with(const Affine *form, const Node *loop, const Node *index, const Node *other);
/* `fixed` has a subscript that does not change in the loop around both. */
bool never_meet(Arena *arena, const Node *fixed, const Node *access);
/* The ways for iterations to meet that lanes can test for. */
typedef LIST_OF(Affine) Forms;
typedef struct Hazards {
    Forms lags;     /* a later statement stores what a load reads so many iterations later */
    Forms meetings; /* the one iteration that stores what all may read */
} Hazards;
/* With `hazards`, those are allowed, and collected. */
bool iterations_are_independent(Arena *arena, const Node *loop, const Region *body,
                                Hazards *hazards);
bool is_read_in(const Region *region, const Node *buffer);
bool is_written_in(const Region *region, const Node *buffer);
bool may_give_up(const Node *node); /* in a quick body */
bool may_have_trouble(const Region *region);
bool has_op(const Region *region, Op op);
bool has_exit(const Node *loop, const Region *body);

/* liveness.c: sets `live` on the nodes and Vars that matter, and unlinks the rest. */
void sweep(Unit *unit, Function *function);

#endif
