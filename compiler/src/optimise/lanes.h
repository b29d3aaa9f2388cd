/* How a loop runs in vector lanes: one iteration to a lane, each in R's own order. */
#ifndef TCCQ_LANES_H
#define TCCQ_LANES_H

#include "analyse/analyse.h"

typedef enum Spread {
    SPREAD_UNIFORM, /* the same in every lane */
    SPREAD_LINEAR,  /* an integer that goes up by a uniform stride from lane to lane */
    SPREAD_VARYING, /* for a construct: lanes take different paths through it */
    SPREAD_NEVER,   /* a test of a count's overflow or a best's NA, made once before the loop */
} Spread;

/* What the loop does with one of its own Vars. */
typedef enum Role {
    ROLE_UNCHANGED,
    ROLE_COUNT, /* adds 0 or 1 */
    ROLE_TALLY, /* adds small doubles such as 1 or 0.5, which no order of additions rounds */
    ROLE_SUM,   /* integers; in fast maths, any numbers */
    ROLE_LEAST, /* MIN or MAX of integers */
    ROLE_GREATEST,
    ROLE_SEARCHED, /* replaced when a search finds a strictly better value */
    ROLE_KEPT,     /* how many values a filter has kept */
} Role;

/* A tally's steps are multiples of its inverse and at most this large, so 2^31 of them are exact.
 */
enum { TALLY_SCALE = 256 };

typedef struct Search {
    Node *test; /* `head < value` or `value < head`, and any conditions that no Var has part in */
    int best;   /* the Var that it compares, or -1 */
    bool seeks_greatest;
    bool tells_when; /* lanes note the iteration, to settle ties */
} Search;

struct LanePlan {
    int parts; /* vectors per step, to hide latency */
    int first_node, last_node, first_var;
    unsigned char *node_spreads, *var_spreads; /* by id, from first_node and first_var */
    Role *roles;
    LIST_OF(Search) searches;
    Hazards hazards; /* no lag may reach back less than a step; a step with a meeting is trouble */
    bool reduces;
    bool sums_extended;
    double cost; /* of the whole loop */
};

/* NULL, with *obstacle set, if the loop's quick body cannot run in lanes. */
const LanePlan *plan_lanes(Unit *unit, Node *loop, const char **obstacle);
Spread spread_of(const LanePlan *plan, const Node *node);
Spread spread_of_var(const LanePlan *plan, const Var *var);
/* The stride of a linear node, if that is a constant. */
bool constant_stride(const LanePlan *plan, const Node *node, int64_t *stride);
/* The name in runtime/lanes.h of a C function's vector form, or NULL. */
const char *lanes_function(const Unit *unit, const Callee *callee);
NodeList hazard_atoms(Arena *arena, const Node *loop); /* what its plan reads, if it has one */
double scalar_cost(const Node *node);
double trips_of(const Node *loop);

/* reduction.c: fills in the roles; false if some Var has none. */
bool find_roles(Unit *unit, Node *loop, LanePlan *plan);
Node *head_of(const Node *loop, const Var *var);
Node *update_of(const Node *loop, const Var *var);

#endif
