/* The IR: structured SSA with nested regions.
 *
 * A node is usable later in its own region and in the regions nested there. A value leaves a
 * region through a Var, the structured form of a phi: the construct that owns the Var SETs it on
 * each way out (and, for a loop, on each way round), and GETs stand first in a loop's body and
 * directly after the construct.
 *
 * R's integers and logicals are 64-bit here, so arithmetic on them never wraps, and each of R's
 * rules (NA, overflow, bounds, recycling, growth) is an ordinary comparison marked RARE. To make
 * a loop fast is to show that its RARE conditions are false.
 *
 * A buffer is written only through a name that nothing else can see: the result of ALLOC, OWN or
 * GROW. So two different buffer nodes never alias where it matters. */
#ifndef TCCQ_IR_H
#define TCCQ_IR_H

#include "support/text.h"
#include "tccq.h"

#define NA_INT ((int64_t)INT32_MIN)
#define NA_BITS 0x7ff00000000007a2
#define HUGE_INT ((int64_t)1 << 52) /* where the conversion of a double saturates */

typedef enum Type {
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_INT,
    TYPE_DOUBLE,
    TYPE_EXTENDED,
    TYPE_COMPLEX,
    TYPE_STRING,
    TYPE_REF,
    TYPE_TEXT,
} Type;

/* What the optimiser may do with a node, from most to least. */
typedef enum Effect {
    EFFECT_PURE,    /* total: share it, hoist it, drop it */
    EFFECT_STABLE,  /* share it or drop it, but keep it behind its checks */
    EFFECT_READS,   /* drop it */
    EFFECT_ORDERED, /* keep it, in order */
    EFFECT_LEAVES,  /* keep it; nothing after it runs */
} Effect;

/*  op, printed name, effect: operands */
#define IR_OPS(X)                                                                                  \
    X(CONST, "const", PURE)    /* belongs to no region */                                          \
    X(PARAM, "param", ORDERED) /* number `integer` */                                              \
    X(INPUT, "input", PURE)    /* the kernel's boxed input `integer`, which the caller holds */    \
    X(INDEX, "index", ORDERED) /* from 0, along axis `integer` of `target` */                      \
    X(ADD, "add", PURE)                                                                            \
    X(SUB, "sub", PURE)                                                                            \
    X(MUL, "mul", PURE)                                                                            \
    X(DIV, "div", PURE) /* integers: rounds down; 0 for a zero divisor */                          \
    X(MOD, "mod", PURE) /* integers, likewise */                                                   \
    X(NEG, "neg", PURE)                                                                            \
    X(ABS, "abs", PURE)                                                                            \
    X(MIN, "min", PURE) /* integers */                                                             \
    X(MAX, "max", PURE)                                                                            \
    X(BIT_AND, "bit_and", PURE)                                                                    \
    X(BIT_OR, "bit_or", PURE)                                                                      \
    X(BIT_XOR, "bit_xor", PURE)                                                                    \
    X(SHIFT_LEFT, "shift_left", PURE) /* by 0 to 31 */                                             \
    X(SHIFT_RIGHT, "shift_right", PURE)                                                            \
    X(LESS, "less", PURE)                                                                          \
    X(AT_MOST, "at_most", PURE)                                                                    \
    X(EQUAL, "equal", PURE)                                                                        \
    X(OUTSIDE, "outside", PURE) /* x, count: x < 0 or x >= count, where count >= 0 */              \
    X(IS_NAN, "is_nan", PURE)                                                                      \
    X(NOT, "not", PURE)                                                                            \
    X(AND, "and", PURE)                                                                            \
    X(OR, "or", PURE)                                                                              \
    X(RARE, "rare", PURE)     /* its operand, which is expected to be false */                     \
    X(SELECT, "select", PURE) /* condition, then, else */                                          \
    X(MAYBE, "maybe", PURE)   /* missing, value: NA, or else a value that is not NA */             \
    X(VALID, "valid", PURE) /* its operand, which wherever it is used is an integer and not NA */  \
    X(CONVERT, "convert",                                                                          \
      PURE)                    /* to `type`; a double truncates, and saturates unless `integer` */ \
    X(PART, "part", PURE)      /* of a complex number: 0 real, 1 imaginary */                      \
    X(OFFSET, "offset", PURE)  /* inner, outer, stride; 0 <= inner < stride */                     \
    X(WRAP, "wrap", PURE)      /* offset, length: recycling */                                     \
    X(CALL, "call", ORDERED)   /* of `callee`, whose effect counts */                              \
    X(ALLOC, "alloc", READS)   /* length */                                                        \
    X(OWN, "own", READS)       /* buffer, length: consumes it, copies if it is shared */           \
    X(GROW, "grow", READS)     /* owned buffer, length, new length: consumes it */                 \
    X(LOAD, "load", READS)     /* buffer, offset, valid: NA unless valid */                        \
    X(STORE, "store", ORDERED) /* owned buffer, offset, value */                                   \
    X(PRODUCER, "producer", READS) /* extents: a buffer of what the body YIELDs */                 \
    X(YIELD, "yield", ORDERED)     /* value; or value, keep in a filtering producer */             \
    X(COUNT, "count", STABLE)      /* filtering producer: how many it kept */                      \
    X(GET, "get", READS)                                                                           \
    X(SET, "set", ORDERED)                                                                         \
    X(IF, "if", ORDERED) /* condition; body, other */                                              \
    X(BLOCK, "block", ORDERED)                                                                     \
    X(LOOP, "loop", ORDERED)       /* count, or -1 to repeat; then each Var's first value */       \
    X(EXIT, "exit", LEAVES)        /* from the BLOCK `target` */                                   \
    X(CHECK, "check", ORDERED)     /* condition: if it holds, take `action` */                     \
    X(ASSERT, "assert", ORDERED)   /* x, y: a comparison that was proved */                        \
    X(TROUBLE, "trouble", ORDERED) /* condition: if it holds, redo the iteration in `other` */     \
    X(INVOKE, "invoke", ORDERED)   /* of `function`: consumes its operands, sets its Vars */       \
    X(RETURN, "return", LEAVES)                                                                    \
    X(RETAIN, "retain", ORDERED)                                                                   \
    X(RELEASE, "release", ORDERED)

typedef enum Op {
#define X(op, name, effect) OP_##op,
    IR_OPS(X)
#undef X
} Op;

/* Holds every value but NaN. Empty when low > high. */
typedef struct Range {
    double low, high;
    bool nan;
} Range;

typedef enum Passing { PASS_VALUE, PASS_ADDRESS, PASS_ELEMENTS, PASS_WRITABLE } Passing;

typedef struct Parameter {
    const char *c_type; /* without the pointer for PASS_ADDRESS */
    Passing passing;
    Type type;
    tq_type element;
} Parameter;

/* A C function. */
typedef struct Callee {
    const char *prototype, *name, *c_result;
    Type result;
    Effect effect;
    bool takes_call, variadic, draws;
    LIST_OF(Parameter) parameters;
} Callee;

typedef enum ActionKind { ACTION_WARN, ACTION_FAIL, ACTION_BAIL } ActionKind;

typedef struct Action {
    ActionKind kind;
    const char *rule; /* what is checked: "bounds", "overflow", ... */
    const char *text; /* R code that warns or fails; or the reason for a bail-out */
    HostObject site;  /* of a guess that can be widened */
} Action;

/* What an ASSERT says, in its `integer`: the comparison's op, doubled, plus whether it holds. */
#define ASSERTION(op, holds) (2 * (int64_t)(op) + (holds))

typedef enum LoopLabel { LOOP_USER, LOOP_FOLD, LOOP_MATERIALIZE } LoopLabel;

typedef struct Node Node;
typedef struct Region Region;
typedef struct Var Var;
typedef struct Function Function;
typedef struct Affine Affine;
typedef struct Fact Fact;
typedef struct LanePlan LanePlan;
typedef LIST_OF(Node *) NodeList;
typedef LIST_OF(Var *) VarList;

struct Region {
    Node *first, *last;
    Node *owner;         /* NULL for a function's body */
    Region *merged_into; /* once dissolved */
    int loop_depth;
    int facts_before;
    bool open;        /* the builder is inside it */
    bool terminated;  /* control does not reach its end */
    bool falls_out;   /* a block's body that was cut short by its own EXIT */
    bool dropped;     /* built on trial and thrown away */
    bool transparent; /* pure nodes rise through it */
};

struct Var {
    Type type;
    int id;
    const char *name;
    Node *owner;
    Range range;
    bool is_length; /* of a vector that a loop may grow */
    bool has_room;  /* within its loop, it is below the largest integer */
    /* Scratch, each valid within one pass. */
    bool live, shared;
    Var *copy;
    Node *value;
    NodeList sets;
};

/* Hints and decisions that a node keeps when it is copied. */
typedef struct Marks {
    LoopLabel label;
    bool filters;  /* PRODUCER */
    bool probes;   /* a loop that is expected to leave at once */
    bool escapes;  /* a buffer that may become an R vector */
    bool checked;  /* the loop that runs when a guard fails: not worth tuning */
    bool guarded;  /* a loop that guard.c has considered */
    bool attempt;  /* a loop of one trip, whose quick body is a whole nest that can be redone */
    bool reshaped; /* a loop whose quick body has fewer loops than its general one */
    bool wants_threads; /* by declare(parallel()) */
    bool threads;       /* a loop whose iterations may run at once */
} Marks;

struct Node {
    Op op;
    Type type;
    int id, count;
    Node **args;
    Node *previous, *next;
    Region *region;
    const Position *where;
    const char *name; /* the user's, for reading the output */
    union {           /* by op; all that tells two pure nodes with equal operands apart */
        int64_t integer;
        double real;
        const char *text;
        const Callee *callee;
        const Action *action;
        Function *function;
        Var *var;
    };
    tq_type element; /* of the buffer that is made, read or written */
    Node *target;
    /* A LOOP with `other` is speculative: `body` is the quick form of an iteration. */
    Region *body, *other;
    VarList vars;
    Marks marks;
    const LanePlan *lanes;

    Range range;
    signed char whole; /* a double that integer arithmetic can compute: see fold_whole.c */
    bool has_rare;     /* a pure node computed from a RARE one */
    const Affine *affine;
    Fact *facts;
    signed char truth; /* on the current path: 1, -1, or 0 for unknown */
    int version;       /* of a buffer's contents */
    Node *last_write;  /* which made that version */
    Node *same_hash;

    /* Scratch, each valid within one pass. */
    bool live, shared;
    int uses, order, last_order;
    Node *copy;
    void *note;
};

struct Function {
    const char *name;
    int id;
    Region *body;
    LIST_OF(Type) parameters;
    LIST_OF(Type) results;
};

/* One compilation. */
typedef struct Unit {
    Arena *arena;
    Host *host;
    Options options;
    Module *module;
    LIST_OF(Function *) functions; /* the first is the kernel */
    LIST_OF(const char *) sources;
    LIST_OF(Callee *) callees;
    const Shape *result;
    Node **constants; /* a hash table */
    int constant_buckets, constant_count;
    int node_count, var_count;
    bool draws;
    jmp_buf *refused;
    struct Diagnosis *diagnosis; /* set when the function is checked, not compiled */
} Unit;

const char *op_name(Op op);
const char *type_name(Type type);
const char *element_name(tq_type element);
Type type_of_element(tq_type element);
Effect effect_of(const Node *node);
bool is_access(const Node *node); /* a LOAD or a STORE */
bool is_counted(const Node *loop);
bool is_int(const Node *node, int64_t value);
bool is_power_of_two(const Node *integer);
bool is_true(const Node *node);
bool is_false(const Node *node);
bool is_conjunct(const Node *part, const Node *condition); /* is it, or is ANDed into it */
bool is_inside(const Node *node, const Node *construct);
bool consumes(const Node *node, int operand);
Var *destination_of(const Node *node, int operand); /* the Var that a reference flows into */
bool is_quick(const Node *node);                    /* in the quick body of a loop */
bool writes(const Node *node, int operand);
Node *index_of(const Region *body, int axis);
Node *enclosing_loop(const Node *node);

void insert_after(Region *region, Node *previous, Node *node); /* NULL: at the start */
void unlink_node(Node *node);

/* Every node of a region in program order, constructs before their contents. */
Node *next_in(const Region *root, const Node *node);
#define EACH_NODE(node, root) for (Node *node = (root)->first; node; node = next_in(root, node))
#define EACH_CHILD(node, region) for (Node *node = (region)->first; node; node = node->next)
/* Sets `order`, and `last_order` to that of the last node within. */
void number_nodes(Region *root);

const Callee *callee_for(Unit *unit, const char *prototype, Effect effect);
int source_number(Unit *unit, const char *r_code);
void remark(Unit *unit, const Position *where, const char *topic, bool applied, const char *text);
_Noreturn void refuse(Unit *unit, const Position *where, const char *kind, const char *reason,
                      const char *way_out);

void print_function(Text *out, const Function *function);
void verify_function(Unit *unit, Function *function, const char *after);

#endif
