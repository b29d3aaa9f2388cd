/* The table of R functions that tccq knows. The compiler, the kernel generator and the reference
 * page all read these rows, which are grouped in one file per family. Plain data: no R, no IR. */
#ifndef TCCQ_BUILTINS_H
#define TCCQ_BUILTINS_H

typedef enum BuiltinKind {
    BUILTIN_CORE,      /* syntax, operators, subscripts: lowered by the compiler itself */
    BUILTIN_PRIMITIVE, /* one C function of doubles, applied to each element */
    BUILTIN_PRELUDE,   /* the R function of the same name in inst/prelude, inlined */
    BUILTIN_DELEGATED, /* R's own function does the work */
} BuiltinKind;

typedef enum BuiltinFlag {
    BUILTIN_LAZY = 1,       /* prelude: arguments arrive as promises */
    BUILTIN_TAKES_ANY = 2,  /* prelude: is also tried on objects of unknown type */
    BUILTIN_TAKES_NULL = 4, /* prelude: is also given values that may turn out to be NULL */
    BUILTIN_PRINTS = 8,
    BUILTIN_DRAWS = 16,
    BUILTIN_INVISIBLE = 32,
    BUILTIN_NEVER_RETURNS = 64,
    BUILTIN_READS_CODE = 128,   /* delegated: looks at its arguments' expressions */
    BUILTIN_WARNS_ITSELF = 256, /* primitive: the C function may call R's warning() */
    BUILTIN_UNREPEATABLE = 512, /* delegated: depends on or changes the world outside */
    BUILTIN_PLOTS = 1024,       /* delegated: unrepeatable, unless given plot = FALSE */
    BUILTIN_CALLS_BACK = 2048,  /* calls a function that it is given, and does not keep it */
    BUILTIN_READS_CLOCK = 4096, /* unrepeatable in its result only, so a replay may read it again */
} BuiltinFlag;

/* A type code is a letter and a rank.
 *   letter  l logical, i integer, d double, c complex, s character, r raw, o list,
 *           n any of l, i and d; in a result, t is the first argument's type
 *   rank    0 one element, 1 vector, 2 matrix; in a result, * is the first argument's rank
 * A result may also be "any", "null" or a named list such as "{d:d1,u:d2}"; one with a class is
 * "any{d:d1,u:d2}", numbers with a class are "anyd1", and a pure function is "anyfunction". After
 * "!", as in "n1!", the type is certain enough never to be widened. */
typedef struct Builtin {
    const char *name;
    const char *package; /* NULL for base */
    BuiltinKind kind;
    unsigned flags;
    const char *scalar; /* primitive: the C function */
    /* The type of the result whenever R's own function does the work: a guess that is checked
     * at run time. NULL means "any". */
    const char *returns;
    /* Typical calls, separated by ";", for the generator: "d1 = sort($d1, decreasing = $flag)".
     * Besides type codes, holes are $flag (TRUE or FALSE), $count (a small whole number),
     * $prob (in [0, 1]), $positive (above 0), $square (a double matrix) and $spd (one that is
     * also positive definite). */
    const char *forms;
} Builtin;

typedef struct BuiltinFamily {
    const char *title;
    const Builtin *rows;
    int count;
} BuiltinFamily;

/* Ends in NULL. */
extern const BuiltinFamily *const builtin_families[];
extern const BuiltinFamily builtins_functionals;

/* How one of R's closures treats its arguments. Each field lists formals, with spaces between. */
typedef struct Forcing {
    const char *name, *formals;
    const char *sure; /* forced in this order, before R can warn, fail or return */
    /* Given one of these, R may complain of it first, so none is sure; but not of a flag, marked
     * "?", that is TRUE or FALSE, nor of a function, marked "()". */
    const char *obstacles;
    const char *skipped; /* not always forced by a call that succeeds */
} Forcing;

/* NULL for a primitive, or a closure of one formal. */
const Forcing *forcing_of(const Builtin *row);

/* NULL when there is no such row. */
const Builtin *builtin_find(const char *package, const char *name);

#endif
