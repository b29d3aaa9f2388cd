/* Lowering: R's semantics, spelled out in IR.
 *
 * It interprets the function once, on Values: descriptions of R objects whose parts are IR nodes.
 * Calls are inlined, types are found on the way, and a condition that folds leaves one branch. An
 * operation with no native form for its operands is given to R's own function, on boxed values.
 *
 * Where control cannot arrive, the builder discards what is built and the result is NULL's Value,
 * so a handler need not test for that between its steps. */
#ifndef TCCQ_LOWER_H
#define TCCQ_LOWER_H

#include "builtins/builtins.h"
#include "ir/build.h"

typedef struct Lowering Lowering;
typedef struct Value Value;
typedef struct Frame Frame;
typedef struct Call Call;
typedef struct Join Join;
typedef struct Extern Extern;
typedef struct Declaration Declaration;

/* A list of names. add_name() indexes a long one; what is pushed after that is searched in turn. */
typedef struct Names {
    const char **items;
    int count, capacity;
    int *table; /* open addressing; each entry is a place in `items` plus 1 */
    int table_size, indexed;
} Names;

/* Gives NULL, before any effect, to leave the call to R. */
typedef const Value *Handler(Lowering *L, Call *call);

typedef enum CoreFlag {
    CORE_SYNTAX = 1,     /* evaluates its own arguments */
    CORE_TAKES_ANY = 2,  /* also handles objects of unknown type */
    CORE_TAKES_NULL = 4, /* also handles values that may be NULL */
    CORE_TAKES_ALL = CORE_TAKES_ANY | CORE_TAKES_NULL,
    CORE_TAKES_TAGS = 8,
} CoreFlag;

/* A builtin or intrinsic that is lowered in C. Tables of them end in a NULL name. */
typedef struct Core {
    const char *name;
    Handler *lower;
    int least, most; /* arguments; most is -1 for any number */
    unsigned flags;
    int variant;
} Core;

typedef struct Callable {
    const char *name, *package;
    const Ast *code; /* a closure, defined in `frame` or else in `environment` */
    Frame *frame;
    HostObject environment, object;
    bool prelude;
    const Builtin *builtin;
    const Core *core;
    const Extern *external;
    /* Where paths that hold different functions have met: each of them, and which it is. */
    LIST_OF(const struct Callable *) choices;
    Node *which;
    int lazy_slot; /* stands for an element of `...` whose promise is in that variable */
} Callable;

/* first, first + step, ...: none of them NA, unless `broken`. */
typedef struct Sequence {
    Node *first, *step, *broken;
} Sequence;

/* Immutable once made. */
struct Value {
    ShapeKind kind;
    tq_type element; /* how it is stored */
    int rank;
    Node *data;   /* a scalar, a buffer, or for SHAPE_ANY the boxed object */
    Node *length; /* 0 for a vector that is NULL */
    Node *extents[MOST_RANK];
    Node *type; /* its tq_type at run time, which may be narrower than `element` */
    Node *is_null, *is_flat, *attributes;
    Node *invisible; /* may be NULL */
    const Shape *item;

    int field_count;
    const char *const *field_names; /* NULL, or "" for a field without one */
    const char *const *field_labels;
    const Value **fields;
    bool data_frame;

    const Callable *callable;

    /* What is known of how it was made; lost where paths join. */
    const Sequence *sequence;
    const Value *negated;
    const Shape *likely; /* of a classed object: the fields or the numbers that it should hold */
    const Shape *learnt; /* of an object from R: what it has been, but need not be */
    const char *text;    /* a constant string */
    struct MaskMemo *mask;
};

typedef struct Argument {
    const char *name;
    const Ast *code; /* may be NULL once there is a value */
    const Value *value;
    bool
        only_labelled; /* its name is the user's label, which no formal of a prelude helper takes */
} Argument;

struct Call {
    const Ast *code; /* what the user wrote, or the nearest thing to it */
    const Callable *callee;
    int count;
    Argument *arguments;
    bool is_written; /* `code` is this very call, and none of it has been evaluated */
};

typedef struct Promise {
    const Ast *code;
    Frame *frame;
    bool is_default;
} Promise;

typedef enum Supplied { SUPPLIED, NOT_SUPPLIED, SUPPLIED_ON_SOME_PATHS } Supplied;

/* A variable at one point. Immutable. Where `present` is false the promise, if any, is unforced. */
typedef struct Slot {
    const Value *value; /* NULL when never present */
    Node *present;
    const Promise *promise;
    Frame *frame; /* only in the slot that marks the start of a frame */
    Supplied supplied;
    bool ambiguous;         /* a different function on different paths */
    bool written, replaced; /* since the head of the innermost loop: in part, as a whole */
} Slot;

/* The variables at one point, in immutable pages that successive snapshots share. */
enum { PAGE_SLOTS = 128 };
typedef struct State {
    const Slot *const **pages;
    int count;
} State;

static inline const Slot *slot_in(State state, int variable) {
    return state.pages[variable / PAGE_SLOTS][variable % PAGE_SLOTS];
}

struct Frame {
    const Callable *function;
    Frame *caller;
    const Names *names; /* formals first */
    int base;           /* of its slots: a marker, then one per name */
    uint64_t path;      /* tells the inlinings of one function apart */
    Join *returns, *breaks, *nexts;
    Names read_from_outside; /* locals that a loop read before they had a value */
    Call *builtin_call;      /* of the builtin that this prelude code serves */
    LIST_OF(const Extern *) externs;
    LIST_OF(const Declaration *) declarations;
};

typedef struct Edge {
    Region *region;
    State state;
    const Value *value;
    bool exits;
} Edge;

/* Where the ways out of a construct meet. */
struct Join {
    Node *construct;
    State entry;
    LIST_OF(Edge) edges;
};

/* Code that is being evaluated earlier than R would. */
typedef struct Speculation {
    Node *trial;
    int variables; /* those below this one are not its own */
    bool failed;
} Speculation;

/* Code that must bail out where it would warn or fail, since R may do otherwise with the condition.
 */
typedef struct Hush {
    const char *reason;
    HostObject site;         /* of the guess that there is none; NULL to replay */
    bool lets_warnings_pass; /* only errors matter */
    bool broken;             /* some code could signal without asking */
} Hush;

struct Lowering {
    Unit *unit;
    Arena *arena;
    Builder *b;
    Frame *frame;
    LIST_OF(const Slot *) state; /* the variables of all active frames, as a stack */
    State last_snapshot;
    const Value *null;
    const Ast *statement; /* the user's call being lowered, which names a guess for widening */
    int depth, inlined_calls, retried_callbacks;
    bool guessing; /* some arguments' types are not known yet, so only sure refusals count */
    bool declined;
    Speculation *speculating;
    Hush *hush;
    Names super_assigned;
    bool parallel_requested;
    int in_reserve;      /* while positive, R is called only for what native code does not cover */
    bool pure_callbacks; /* the functions being handed to R are known to have no effects */
    bool calls_back;     /* they are only called, and not kept */
    int versions;        /* enclosing blocks that are being lowered for a learnt type */
    int formal_count;
    LIST_OF(struct Scanned *) scanned;
    LIST_OF(struct LoopMemo *) loop_memos;
    LIST_OF(const Ast *) loud_arms; /* of ifelse() */
    LIST_OF(struct Instance *) instances;
    LIST_OF(struct DottedNames *) dotted_names;
    struct Resolved **resolved;
};

#define VALUES(...) COUNT_OF(((const Value *[]){__VA_ARGS__})), ((const Value *[]){__VA_ARGS__})
#define OPERAND(call, i) ((call)->arguments[i].value)
#define SAY(L, ...) arena_format((L)->arena, __VA_ARGS__)

extern const Core core_control[], core_loops[], core_assignment[], core_calls[], core_arithmetic[],
    core_logic[], core_math[], core_sequences[], core_subset[], core_subassign[], core_combine[],
    core_inspect[], core_coerce[], core_intrinsics[], core_foreign[], core_declare[],
    core_catching[], core_frames[], core_environments[];

/* kernel.c */
void lower_kernel(Unit *unit, const Request *request);
const Value *read_input(Lowering *L, Input input);
Node *host_object(Lowering *L, HostObject object);

const Value *as_dots(Lowering *L, const Value *list);

/* expression.c */
const Value *lower(Lowering *L, const Ast *code);
const Value *lower_in(Lowering *L, Frame *frame, const Ast *code);
const Value *lower_constant(Lowering *L, const Ast *literal);
_Noreturn void reject(Lowering *L, const char *kind, const char *reason, const char *way_out);
void warn_if(Lowering *L, Node *condition, const char *rule, const char *r_code);
void fail_if(Lowering *L, Node *condition, const char *rule, const char *r_code);
void bail_if(Lowering *L, Node *condition, const char *rule, const char *reason);
void guess_unless(Lowering *L, Node *condition, const char *rule, const char *reason);
const Value *bail(Lowering *L, const char *rule, const char *reason);
bool is_widened_at(const Lowering *L, HostObject site);
bool is_widened(const Lowering *L);
void note_effect(Lowering *L);
const Value *lower_speculatively(Lowering *L, Frame *frame, const Ast *code);

/* hush.c. These give NULL, and leave no trace, where they cannot keep their promise. */
typedef const Value *Step(Lowering *L, const void *data);
const Value *lower_hushed(Lowering *L, Hush hush, Step *step, const void *data);
const Value *lower_quietly(Lowering *L, Frame *frame, const Ast *code);
const Value *lower_early(Lowering *L, Frame *frame, const Ast *code);
Action hushed_action(const Lowering *L, Action action);
void note_signal(Lowering *L, bool only_warns);

/* syntax.c */
bool is_among_words(const char *name, const char *names); /* each between two spaces */
const char *assigned_name(const Ast *assignment);         /* NULL if the target is no variable */
bool is_symbol(const Ast *code, const char *name);
bool is_call_of(const Ast *code, const char *name);
int name_index(const Names *names, const char *name);
void add_name(Arena *arena, Names *names, const char *name);
void collect_symbols(Arena *arena, const Ast *code, Names *names);
void collect_assigned(Arena *arena, const Ast *code, Names *names);
void collect_super_assigned(Arena *arena, const Ast *code, Names *names);
bool has_jump(const Ast *code, bool counting_return);

/* scope.c */
Frame *push_frame(Lowering *L, const Callable *function, const Ast *site);
bool needs_frame(const Value *value, int base);
void pop_frame(Lowering *L, Frame *frame, const Value *result);
State snapshot(Lowering *L);
void restore(Lowering *L, State state);
/* The first variable from `from` on that differs, or that one of the two lacks. */
int next_difference(State one, State other, int from);
int variable_in(Lowering *L, const Frame *frame, const char *name); /* -1 if it has none */
int visible_variable(Lowering *L, const Frame *frame, const char *name);
const char *variable_name(const Lowering *L, int variable);
void put_slot(Lowering *L, int variable, Slot slot);
void assign(Lowering *L, int variable, const Value *value, bool in_part);
const Value *force(Lowering *L, int variable);
const Value *read_variable(Lowering *L, const Frame *frame, const char *name);
bool is_steady(Lowering *L, const Promise *promise);
bool force_quietly(Lowering *L, int variable);
void force_early(Lowering *L, const Ast *loop);
HostObject outer_environment(const Frame *frame);

/* resolve.c */
const Value *function_value(Lowering *L, Callable callable);
const Value *function_from(Lowering *L, Binding binding, const char *name);
const Value *function_named(Lowering *L, const char *name); /* NULL if there is none */
const Value *function_by_string(Lowering *L, const Value *name, unsigned tolerated);
const Value *prelude_name(Lowering *L, const char *name);

/* value.c */
Value *edit(Lowering *L, const Value *value);
Value *null_value(Lowering *L);
Value *scalar(Lowering *L, tq_type element, Node *data);
Value *vector(Lowering *L, tq_type element, Node *buffer, Node *length);
Value *any_value(Lowering *L, Node *boxed);
Value *record(Lowering *L, int count, const char *const *names, const Value **fields);
Value *flag_value(Lowering *L, Node *truth);
Value *logical_value(Lowering *L, Node *missing, Node *truth);
Value *string_value(Lowering *L, const char *text);
Value *typed_like(Value *value, const Value *model);
const Value *with_attributes(Lowering *L, const Value *value, Node *attributes);
const Value *without_attributes(Lowering *L, const Value *value);
const Value *visibly(Lowering *L, const Value *value);
const Value *invisibly(Lowering *L, const Value *value);
int lazy_slot_of(const Value *value); /* 0 unless it is an unevaluated element of `...` */
bool is_scalar(const Value *value);
bool is_number(const Value *value); /* logical, integer or double, of any length */
bool is_list(const Value *value);
bool is_mixed(const Value *value);
bool is_plain_na(const Value *value);
bool is_attributed(const Value *value);
bool constant_flag(const Value *value, bool *flag);
Node *is_array(Lowering *L, const Value *value);
Node *is_missing(Lowering *L, const Value *element);
Node *missing_int(Builder *b, Node *x);
Node *unless_missing(Node *x);
Node *keep_attributes(Lowering *L, const Value *value, int parts);
const Value *element_at(Lowering *L, const Value *value, Node *at, Node *valid);
const Value *not_null(Lowering *L, const Value *value);
const Value *as_vector(Lowering *L, const Value *value);
const Value *only_element(Lowering *L, const Value *value);
Node *checked_length(Lowering *L, Node *length);
Value *finish_producer(Lowering *L, Node *producer, const Value *element, Node *length);

/* coerce.c */
const Value *widen(Lowering *L, const Value *value, tq_type element);
Node *truncated(Lowering *L, const Value *number, Node **missing);
Node *beyond_integers(Builder *b, Node *x);
Node *truth_of(Lowering *L, const Value *number, Node **missing);

/* shape.c */
const Shape *shape_of(Lowering *L, const Value *value);
const Shape *join_shapes(Lowering *L, const Shape *x, const Shape *y); /* NULL: no common shape */
const Shape *join_items(Lowering *L, const Shape *x, const Shape *y);
bool holds_function(const Shape *shape);
int choice_index(const Callable *choices, const Callable *function); /* -1 if it is not one */
bool same_shape(const Shape *x, const Shape *y);
const Shape *shape_from_code(Lowering *L, const char *code, const Value *first);
const char *describe_shape(Arena *arena, const Shape *shape);

/* parts.c */
typedef struct Part {
    Node **node;
    Range range;
    bool is_length;
} Part;
typedef LIST_OF(Part) Parts;
/* A fresh Value of that shape, and its nodes, which the caller may replace. A NULL value gives
 * placeholders. */
Value *conform(Lowering *L, const Value *value, const Shape *shape, Parts *parts);
Var *describe_var(Var *var, const Part *part);

/* join.c */
Join *open_join(Lowering *L, Node *construct);
void arrive(Lowering *L, Join *join, const Value *value);
void jump_to(Lowering *L, Join *join, const Value *value);
const Value *close_join(Lowering *L, Join *join);
/* A two-way branch; an arm that cannot be taken is lowered as unreachable. */
Join *open_branch(Lowering *L, Node *condition);
void otherwise(Lowering *L, Join *join, const Value *value);
const Value *close_branch(Lowering *L, Join *join, const Value *value);

/* box.c */
Node *item_of(Builder *b, Node *boxed, int index);
Node *box(Lowering *L, const Value *value);
Node *box_result(Lowering *L, const Value *value); /* only for the kernel to return */
const Value *unbox(Lowering *L, Node *boxed, const Shape *shape);
const Value *unbox_as_learnt(Lowering *L, Node *boxed);
const Value *unbox_guess(Lowering *L, Node *boxed, const Shape *shape);
const Value *unbox_result(Lowering *L, Node *boxed, const char *code, const Value *first);
Node *boxed_names(Lowering *L, int count, const char *const *names);
Node *misfits(Lowering *L, Node *boxed, const Shape *shape);

/* delegate.c */
int effect_from(Lowering *L, unsigned flags);
Node *evaluate(Lowering *L, const char *r_code, unsigned flags, int count, const Value **operands);
const Value *evaluate_as(Lowering *L, const char *returns, const char *r_code, int count,
                         const Value **operands);
void fail_with(Lowering *L, Node *condition, const char *r_code, int count, const Value **operands);
void ignore_time_series_class(Lowering *L, Call *call);
unsigned flags_of(const Call *call); /* of its builtin, as this call uses it */
const Value *delegate(Lowering *L, Call *call, const char *returns);

/* methods.c */
bool may_have_methods(int count, const Value **operands);
Node *evaluate_generic(Lowering *L, const Builtin *row, const char *r_code, unsigned flags,
                       int count, const Value **operands);

/* boundary.c */
const Value *boundary(Lowering *L, const Ast *code, const char *name);
const Value *evaluate_code(Lowering *L, const Ast *code, unsigned flags, const char *returns);
const Value *leave_as_written(Lowering *L, const Call *call, const char *returns);
Node *box_function(Lowering *L, const Callable *callable);

/* purity.c */
bool needs_real_frame(const char *name);
const Value *wrapped_function(const Callable *function);
unsigned effects_of_code(Lowering *L, const Ast *code);
unsigned effects_of_function(Lowering *L, const Callable *function);
bool is_plain_code(Lowering *L, const Ast *code);
bool has_fixed_captures(Lowering *L, const Callable *function);

/* catching.c */
bool is_silent_try(const Ast *code);

/* environments.c */
void note_change_of(Lowering *L, const Value *object);

/* lists.c */
const Value *pick_function(Lowering *L, const Call *call);
const Value *with_named_numbers(Lowering *L, Call *call);

/* learning.c */
const Value *lower_statements(Lowering *L, const Call *block, int first);

/* forcing.c */
const Value *apply_forcing(Lowering *L, Call *call, Handler *proceed);

/* call.c */
const Value *lower_call(Lowering *L, const Ast *code);
Call *gather_arguments(Lowering *L, const Ast *code, const Callable *callee, int first);
void evaluate_argument(Lowering *L, Argument *argument);
void evaluate_arguments(Lowering *L, Call *call);
const Value *apply_in_r(Lowering *L, Call *call, const Value *function);
const Value *apply(Lowering *L, Call *call);
const Value *apply_to(Lowering *L, const Value *function, int count, const Value **operands);
const Value *call_prelude(Lowering *L, const char *name, int count, const Value **operands);

/* closure.c */
/* Per argument, the formal that it goes to; NULL when they do not match. */
int *match_arguments(Lowering *L, const Ast *function, const Call *call);
void bind_default(Lowering *L, Frame *frame, int formal);
const Value *lower_body(Lowering *L, Frame *frame);
const Value *inline_call(Lowering *L, Call *call, const int *formals);
const Value *call_closure(Lowering *L, Call *call);
/* Gives NULL, and leaves no trace but *refusal, if the step is refused. */
const Value *attempt(Lowering *L, Step *step, const void *data, const Refusal **refusal);

/* recursion.c */
const Value *call_recursive(Lowering *L, Call *call, const int *formals);

/* control.c */
Node *lower_condition(Lowering *L, const Ast *code);

/* elementwise.c */
typedef const Value *ElementRule(Lowering *L, const Value **elements, const void *data);
typedef enum Pairing { PAIR_ARITHMETIC, PAIR_COMPARISON } Pairing;
const Value *map_one(Lowering *L, const Value *x, ElementRule *rule, const void *data);
const Value *map_two(Lowering *L, const Value *x, const Value *y, Pairing pairing,
                     ElementRule *rule, const void *data);
const Value *map_many(Lowering *L, int count, const Value **operands, ElementRule *rule,
                      const void *data);
Node *recycled(Lowering *L, Node *at, Node *length, Node *wanted);
Node *begin_over(Lowering *L, const Value *model, Node **at);
Value *shaped_like(Value *value, const Value *model);

/* math.c */
const Value *apply_primitive(Lowering *L, Call *call);

/* sequence.c */
Value *sequence_value(Lowering *L, tq_type element, Node *first, Node *step, Node *length);
const Sequence *shifted_sequence(Lowering *L, const Value *x, const Value *y, Op op);

/* selector.c: which positions a subscript picks along one axis. */
typedef struct Selector {
    Node *count;
    Node *first, *step, *skip; /* a run, which may leave out the position `skip` */
    Node *positions;           /* or a buffer of them, which may hold NA */
    Node *missing;             /* of a scalar */
    Node *reach;               /* the highest position, where known without a pass */
    Node *name;                /* a scalar string; `first` is then 0 if it is not there */
    bool scalar, inside;
} Selector;
enum { WHOLE_VECTOR = -1 };
bool can_select(const Value *index);
Selector select_along(Lowering *L, const Value *x, int axis, const Value *index);
Node *position_at(Lowering *L, const Selector *selector, Node *i);
Node *missing_at(Lowering *L, const Selector *selector, Node *position);
Node *positions_of(Lowering *L, const Selector *selector);
Node *highest_position(Lowering *L, const Selector *selector, Node **any_missing);
bool select_all_axes(Lowering *L, const Value *x, const Argument *indexes, Selector *selectors);
Node *offset_in(Lowering *L, const Value *x, const Selector *selectors, Node **at, Node **missing);

/* subset.c */
int find_field(const Value *record, const char *name, bool partially);
int constant_field(Lowering *L, const Value *record, const Value *index);
const char *field_name(const Argument *argument);
bool select_exactly(Lowering *L, const Value *x, int count, const Argument *indexes,
                    Selector *selectors);
const Value *list_item(Lowering *L, const Value *list, Node *at);

/* intrinsics.c */
void prepare_element_function(Lowering *L, const Value *function);
const Value *decline(Lowering *L);
const char *constant_text(Lowering *L, const Value *value);
Node *extent_along(Lowering *L, const Value *x, int axis);

/* frames.c */
const Value *subset_frame(Lowering *L, Call *call);

/* foreign.c */
const Callee *c_function(Lowering *L, const char *prototype, bool pure);
Node *pass_to_c(Lowering *L, const Parameter *parameter, const Value **value);
const Value *c_result(Lowering *L, Node *result);

/* extern.c */
const Extern *read_extern(Lowering *L, const AstArgument *entry, bool pure);
const char *extern_name(const Extern *external);
const Value *call_extern(Lowering *L, Call *call);

/* declare.c */
struct Declaration {
    const char *name;
    const Ast *type;  /* such as double(n, 3) */
    const char *text; /* of the type, for messages */
    Shape shape;
};
bool is_size_one(const Ast *size);
void read_declarations(Lowering *L, Frame *frame);
const Declaration *declaration_of(const Frame *frame, const char *name);
void admit_arguments(Lowering *L, Node **boxed, const Shape *const *signature);

#endif
