/* Named ways to skew the generator towards one part of the compiler. */
#ifndef FUZZ_POLICIES_H
#define FUZZ_POLICIES_H

#include <stdbool.h>

typedef struct Policy {
    const char *name, *aim;
    const char *body;    /* the template of the kernel's body */
    const char *favours; /* topics of the grammar whose rules become more likely */
    const char *only;    /* when set, the topics that rules may have */
    int depth;           /* of expressions */
    int loops;           /* how deeply loops may nest */
    int builtin_percent; /* the share of calls that come from the table of builtins */
    int longest_input;
    bool tuned; /* aims at an optimisation that only the shlib backend runs */
} Policy;

extern const Policy policies[];
extern const int policy_count;
extern const Policy *const single_call_policy;

#endif
