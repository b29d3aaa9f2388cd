/* The policies. Those named after an optimisation build its preconditions, and near misses. */
#include "generate/policies.h"

#include "support/arena.h"

#define BLOCK "$statement\n$block\n$result"
#define PLAIN "plain in_loop"
#define VECTORS "plain in_loop elementwise folds"

const Policy policies[] = {
    {"mixed", "everything at once", BLOCK, "", NULL, 3, 2, 15, 9, false},
    {"builtin", "one call of one builtin", "$form", "", "plain", 0, 0, 0, 9, false},
    {"calls", "builtins feeding each other", BLOCK, "", NULL, 3, 1, 60, 9, false},
    {"scalars", "operators on scalars", BLOCK, "plain limits", NULL, 4, 1, 5, 5, false},
    {"limits", "integers near overflow", BLOCK, "limits", NULL, 3, 2, 5, 9, false},
    {"loops", "loop nests and jumps", BLOCK, "loops in_loop", NULL, 2, 3, 5, 6, false},
    {"bounds", "arithmetic on indices and sizes", BLOCK, "bounds", NULL, 2, 2, 0, 7, false},
    {"stencils", "neighbouring elements", "$stencil\n$result", "plain", NULL, 2, 3, 0, 12, false},
    {"reductions", "sums, extremes and counts", BLOCK, "folds", NULL, 3, 2, 10, 20, false},
    {"aliasing", "copies that are then written", BLOCK, "aliasing", NULL, 2, 2, 5, 7, false},
    {"subscripts", "every way to read and write", BLOCK, "subscripts", NULL, 2, 1, 5, 7, false},
    {"matrices", "matrices and arrays", BLOCK, "matrices", NULL, 2, 2, 15, 5, false},
    {"growth", "vectors that grow", BLOCK, "growth", NULL, 2, 2, 5, 9, false},
    {"retyping", "variables that change type", BLOCK, "retyping", NULL, 2, 2, 5, 7, false},
    {"names", "names and dimnames", BLOCK, "names", NULL, 3, 1, 15, 6, false},
    {"functions", "closures, helpers, lazy arguments", BLOCK, "functions", NULL, 2, 3, 5, 6, false},
    {"lists", "lists and records", BLOCK, "lists", NULL, 2, 2, 10, 6, false},
    {"strings", "text, complex and raw", BLOCK, "strings complex raw", NULL, 2, 1, 20, 6, false},
    {"effects", "draws, warnings and printing", BLOCK, "effects draws", NULL, 2, 2, 10, 7, false},
    {"simplify", "variables that only seem to vary", "$simplify\n$changed", "bounds", NULL, 2, 2, 0,
     7, false},
    {"in_place", "writes to fresh and shared vectors", "$in_place\n$changed", "aliasing", NULL, 2,
     2, 0, 7, false},
    {"fuse", "vector expressions", BLOCK, "elementwise folds", NULL, 4, 1, 5, 12, false},
    {"hoist", "subscripts read from vectors", "$hoist\n$changed", "", PLAIN, 2, 3, 0, 30, true},
    {"unswitch", "ranges that go either way", "$unswitch\n$changed", "", PLAIN, 2, 3, 0, 30, true},
    {"guard", "checks before a loop nest", "$guard\n$result", "", PLAIN, 2, 3, 0, 40, true},
    {"speculate", "checks after a loop", "$speculate\n$result", "", PLAIN, 3, 2, 0, 70, true},
    {"interchange", "nests in the wrong order", "$nest\n$result", "", PLAIN, 2, 3, 0, 36, true},
    {"gather", "scatter loops", "$scatter\n$result", "", PLAIN, 2, 3, 0, 100, true},
    {"promote", "accumulators in arrays", "$promote\n$result", "", PLAIN, 2, 3, 0, 40, true},
    {"merge", "several folds of one column", "$merge\n$changed", "", PLAIN, 2, 3, 0, 40, true},
    {"predicate", "counts and searches under a condition", "$predicate\n$changed", "", PLAIN, 2, 2,
     0, 100, true},
    {"tighten", "several checks of one value", "$tighten\n$changed", "", PLAIN, 2, 2, 0, 70, true},
    {"elide", "copies and zero fills", "$elide\n$result", "", VECTORS, 2, 2, 0, 40, true},
    {"filters", "logical filters", "$filter\n$result", "", VECTORS, 2, 1, 0, 100, true},
    {"narrow", "logical vectors that R never sees", "$narrow\n$changed", "", VECTORS, 2, 2, 0, 70,
     true},
    {"reuse", "a scratch vector in each iteration", "$reuse\n$changed", "", VECTORS, 2, 3, 0, 40,
     true},
    {"contract", "scratch vectors in a nest", "$contract\n$result", "", VECTORS, 2, 3, 0, 40, true},
    {"dependence", "loops that read what they write", "$tangle\n$changed", "", PLAIN, 2, 3, 0, 40,
     true},
    {"lanes", "vectorisable loops", "$lanes\n$result", "", VECTORS, 2, 3, 0, 100, true},
    {"threads", "loops worth several threads", "$threads", "", PLAIN, 2, 2, 0, 40, true},
};
const int policy_count = COUNT_OF(policies);
const Policy *const single_call_policy = &policies[1];
