/* One check of one function.
 *
 * Lowering leaves a *mark* wherever a hazard could show: a CHECK that does nothing, whose operands
 * are TRUE, the hazard's condition, and two numbers for the message. The optimiser's analysis then
 * proves conditions false (no finding) or true (an error, where R fails). For the rest, the IR is
 * run on small inputs, and an input that meets a condition is the witness of a warning. */
#ifndef TCCQ_DIAGNOSIS_H
#define TCCQ_DIAGNOSIS_H

#include "diagnose/diagnose.h"
#include "lower/lower.h"

typedef enum Hazard {
    READ_PAST_END,
    WRITE_PAST_END,
    BELOW_ONE,
    EXCLUDES_NONE,
    BACKWARDS,
    OVERFLOWS,
    ZERO_DIVISOR,
    NA_CONDITION,
    CONDITION_LENGTH,
    RECYCLES,
    REPLACEMENT_LENGTH,
    NON_CONFORMABLE,
    NOT_A_MATRIX,
    BAD_ARGUMENT,
    UNASSIGNED,
    UNDEFINED,
    BRANCH,
    REPETITION,
    GROWS,
    COPIES,
    CHANGES_TYPE,
    REPLAYS,
    COLON_PRECEDENCE,
    COMPARES_WITH_NA,
    COUNTS_COMPARISON,
    RANGE_OF_ONE,
    RETURNS_PART,
    MEAN_OF_SEVERAL,
    CALLS_VECTOR,
    ASSIGNS_IN_TEST,
    LOOPS_OVER_VALUES,
    SINGLE_TRIP,
    LEAVES_AT_ONCE,
    RESETS,
    DROPS_VALUE,
    ENDS_IN_LOOP,
    SKIPPED,
    BAD_DECLARATION,
} Hazard;

/* What an input has that an ordinary one does not. */
typedef enum Oddity {
    HAS_EMPTY = 1,
    HAS_ZERO = 2,      /* a scalar */
    HAS_SIGNS = 4,     /* elements that are negative, zero or equal */
    HAS_NON_COUNT = 8, /* a scalar that is negative or a fraction */
    HAS_LARGE = 16,    /* a size or a scalar */
    HAS_WILD = 32,     /* NA, or huge elements */
} Oddity;

/* Where a value in a trial run comes from. */
typedef enum Origin { FROM_SCALAR = 1, FROM_ELEMENT = 2, FROM_UNKNOWN = 4 } Origin;

typedef struct Rule {
    const char *name;
    unsigned tolerates; /* the oddities of a witness that still makes a warning */
    unsigned excuses;   /* the origins that make it the caller's affair, unless it always shows */
    bool ends_run;      /* what follows would only be its consequence */
    const char *fix;
} Rule;

extern const Rule RULES[];

enum { MARK_CONDITION = 1, MARK_FIRST, MARK_SECOND, MARK_OPERANDS };
enum { MOST_KNOBS = 48 };

/* An input: for each knob, the number of one of its settings. */
typedef struct Sample {
    unsigned char settings[MOST_KNOBS];
    unsigned coin; /* decides the branches that are unknown */
} Sample;

typedef struct Sighting {
    bool reached, excused;
    int hits;
    double first, second; /* the mark's numbers at the first hit; NaN if unknown */
} Sighting;

/* One hazard at one place, however many marks stand for it. */
typedef struct Site {
    Action action; /* first, so that a mark's action is its site */
    Hazard hazard;
    const Position *where;
    const Ast *code;
    const char *detail;
    int variant;
    bool fails;      /* R raises an error when the condition holds */
    bool is_fixed;   /* a constant subscript, of what has no constant size */
    bool in_builtin; /* where to be reached is often to fail, the test being a branch before it */
    bool unproved;   /* something stands in the way of a claim about all runs */
    int marks, always, never;

    Sighting now; /* in the run under way */
    int reached_runs, shown_runs, most_hits, cost;
    bool has_witness, may_warn, ran_as_meant;
    Sample witness;
    Sighting seen; /* on the witness */
} Site;

typedef struct Diagnosis {
    Unit *unit;
    const Ast *function;
    HostObject environment;
    Names sizes, others; /* the variables that are ever given a size, or anything else */
    bool with_notes;
    bool declares;   /* a type, which marks it as a self-contained kernel */
    bool guessed;    /* some argument is not declared */
    bool unprovable; /* by forgo_proofs() */
    int tentative;   /* while positive, R may never evaluate what is being lowered */
    bool open_frame; /* variables may be made in ways that the code does not show */
    LIST_OF(Site *) sites;
    Findings findings;
} Diagnosis;

/* marks.c */
bool is_own_variable(const Lowering *L, const Frame *frame, const char *name);
void mark_unknown_call(Lowering *L, const Ast *call);
Site *site_of(const Node *node); /* NULL unless it is a mark */

/* guess.c: one shape per formal; that of a declared one does not matter. */
const Shape **guess_signature(Arena *arena, const Ast *function);

/* patterns.c */
bool is_among(const char *name, const char *names); /* names: " a b " */
bool is_call_among(const Ast *code, const char *names);
bool has_call_among(const Ast *code, const char *names);
const Ast *unwrapped(const Ast *code); /* without parentheses */
bool is_number_literal(const Ast *code);
/* A formal or variable of the function that is one slip of the keys away from `name`, or NULL. */
const char *similar_variable(const Ast *function, const char *name);
void collect_writes(Diagnosis *diagnosis, const Ast *code);
const Builtin *builtin_called(const Diagnosis *diagnosis, const Ast *call); /* or NULL */
void report_spelling(Diagnosis *diagnosis, Hazard hazard, const Ast *code);
void find_patterns(Diagnosis *diagnosis, const Ast *code);

/* statements.c */
void check_statements(Diagnosis *diagnosis, const Ast *function);

/* prove.c */
void prove_marks(Diagnosis *diagnosis);
bool is_proved(const Diagnosis *diagnosis, const Site *site);

/* witness.c */
typedef struct Witness {
    Sighting sighting;
    bool is_warning;
    bool by_chance;        /* other random numbers avoid it */
    bool is_any;           /* no knob matters */
    const char *condition; /* "`length(x)` is 1"; NULL when there is nothing to choose */
    const char *example;
} Witness;
typedef struct Search Search;
Search *search_for_witnesses(Diagnosis *diagnosis);
bool always_shows(const Site *site); /* on each ordinary input that reached it */
Witness witness_of(Search *search, const Site *site);

/* rules.c */
void add_finding(Diagnosis *diagnosis, const Site *site, const char *severity,
                 const Witness *witness);

#endif
