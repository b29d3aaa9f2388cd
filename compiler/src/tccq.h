/* The compiler's interface: a function, a signature and a host go in; C source comes out.
 * Nothing behind it calls R or keeps state between compilations. */
#ifndef TCCQ_H
#define TCCQ_H

#include "read/ast.h"
#include "runtime/types.h"
#include "support/arena.h"

#include <stdint.h>

enum { MOST_RANK = 6 };

typedef enum ShapeKind {
    SHAPE_ANY, /* any R object: classed, 1-d, longer than INT_MAX, an environment, unknown */
    SHAPE_NULL,
    SHAPE_VECTOR,   /* unclassed; a list is a vector of TQ_OBJECT */
    SHAPE_RECORD,   /* a short list with distinct names, or a data frame, field by field */
    SHAPE_FUNCTION, /* one particular function */
    SHAPE_MISSING,  /* an argument that was not supplied */
} ShapeKind;

typedef struct Shape Shape;

/* What a variant knows of a value when it is compiled. */
struct Shape {
    ShapeKind kind;
    tq_type element;
    int rank;          /* 0: length one, no dim; 1: any length, no dim; else length(dim) */
    bool attributed;   /* may carry attributes besides dim (for a record: besides names) */
    bool data_frame;   /* a record whose class is exactly "data.frame" */
    bool maybe_null;   /* may also be NULL */
    bool maybe_flat;   /* rank 2 that may also have no dim; never in a signature */
    bool mixed;        /* may be of a narrower numeric type; never in a signature */
    const Shape *item; /* lists: what every element is; NULL when they are all NULL */
    int field_count;
    const char *const *field_names;
    const Shape *const *fields;
    HostObject function;
};

typedef enum BindingKind {
    BINDING_NONE,
    BINDING_VALUE,   /* shape; constant too if it is one of base's and `constant` can spell it */
    BINDING_CLOSURE, /* code, environment: a function to compile along with the kernel */
    BINDING_LIBRARY, /* package, name: a function of one of the packages that ship with R */
} BindingKind;

typedef struct Binding {
    BindingKind kind;
    const Shape *shape;
    const Ast *constant; /* a literal, or a call of list() on literals (.Machine) */
    const Ast *code;     /* the same pointer each time it is asked for */
    HostObject environment;
    HostObject function;        /* closures and library functions: the object itself */
    const char *package, *name; /* where it is defined, whatever alias it was found under */
} Binding;

/* How the compiler asks about the world outside the function. Answers live in the arena. */
typedef struct Host Host;
struct Host {
    Binding (*find_variable)(Host *host, HostObject environment, const char *name);
    Binding (*find_function)(Host *host, HostObject environment, const char *name);
    Binding (*find_exported)(Host *host, const char *package, const char *name);
    Binding (*describe_function)(Host *host, HostObject function);
    /* The AST_FUNCTION of that name in the prelude, or NULL; the same pointer each time. */
    const Ast *(*find_prelude)(Host *host, const char *name);
    /* The user's functions that are named like methods of the generic, ending in NULL. */
    const char *const *(*list_methods)(Host *host, HostObject environment, const char *generic);
    /* The names with a dot that are seen from there but not from the global scope, likewise. */
    const char *const *(*list_private_dotted)(Host *host, HostObject environment);
    const char *(*deparse)(Host *host, const Ast *code, int width); /* the first line */
    int r_version;                                                  /* 40202 for R 4.2.2 */
};

/* What R has been giving at a site for which the compiler had no guess of its own. */
typedef struct Lesson {
    HostObject site;
    tq_type element;
    int rank;
    bool can_retry; /* the call that it was learnt from could have started over */
} Lesson;

typedef struct Options {
    bool allow_boundary; /* fallback = "auto" */
    bool fast_math;
    bool tuned;         /* for an optimising C compiler: guarded clones, lanes and threads */
    bool verify_ir;     /* check the IR's invariants after each pass */
    bool assert_facts;  /* generated code asserts whatever the analysis inferred */
    bool print_ir;      /* fill Module.ir */
    bool lower_only;    /* stop once refusals and inputs are known */
    bool widen_all;     /* make no guess of a type that can be done without */
    const char *skip;   /* optimisations to leave out, comma-separated, or "all"; may be NULL */
    const char *dump;   /* passes after which to add the IR to Module.ir, or "all"; may be NULL */
    const char *symbol; /* the C name of the tq_kernel to define */
    int widened_count;  /* sites (Module.sites) whose guess of a type failed before */
    const HostObject *widened;
    bool observe; /* note results of unknown type at Module.observed, to learn from */
    int lesson_count;
    const Lesson *lessons;
} Options;

typedef struct Request {
    const Ast *function;
    HostObject environment;
    /* One shape per formal, or NULL to compile ahead of a call: declared arguments are then
     * plain, as declared, and the others SHAPE_ANY. A NULL entry means that for one formal. */
    const Shape *const *signature;
    Options options;
} Request;

/* The kernel's inputs are its formals, then these. */
typedef enum InputKind {
    INPUT_VARIABLE, /* read `name` from `environment` at each call; it must still have `shape` */
    INPUT_CONSTANT, /* folded in: `name` must still give the same object (none, if unbound) */
    INPUT_OBJECT,   /* pass `object` itself */
} InputKind;

typedef struct Input {
    InputKind kind;
    HostObject environment, object;
    const char *name;
    const Shape *shape;
} Input;

typedef struct Refusal {
    Position position;
    const char *kind; /* a stable word for the condition class: "unknown_call", "limit", ... */
    const char *reason, *way_out;
} Refusal;

/* What was done to a line, or what stood in the way. */
typedef struct Remark {
    Position position;
    const char *topic; /* the optimisation's name, or "checked", "copied", "delegated", ... */
    bool applied;
    const char *text;
} Remark;

typedef struct Module {
    const Refusal *refusal; /* when set, nothing else is */
    /* C that defines the kernel. It needs runtime/kernel.h before it, and runtime/lanes.h too
     * when uses_lanes; it includes nothing itself and declares the other functions it calls. */
    const char *code;
    const char *ir;
    bool uses_lanes, may_be_invisible;
    bool asked_r_version;
    LIST_OF(const Shape *) signature; /* per formal, as compiled */
    LIST_OF(bool) declared;           /* per formal */
    LIST_OF(Input) inputs;
    LIST_OF(const char *) symbols; /* every outside function that the code calls */
    LIST_OF(HostObject) sites;     /* indexed by tq_bail()'s site */
    LIST_OF(HostObject) observed;  /* indexed by tq_observe()'s place */
    LIST_OF(Remark) remarks;
} Module;

const Module *tccq_compile(Arena *arena, Host *host, const Request *request);

/* The names that Options.skip takes, ending in NULL. */
extern const char *const tccq_optimisations[];

#endif
