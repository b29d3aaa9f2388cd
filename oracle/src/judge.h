/* The verdict on one engine for one input. */
#ifndef ORACLE_JUDGE_H
#define ORACLE_JUDGE_H

#include "declaration.h"
#include "witness.h"

typedef struct Contender {
    const OracleEngine *engine;
    SEXP function; /* null if it did not compile */
    bool is_tccq, unavailable;
    double replays;
} Contender;

/* All that is known about one kernel. */
typedef struct Court {
    const OracleOptions *options;
    Signature signature;
    Bench bench;
    SEXP interpreted, bytecode, witness; /* the last two are made when first needed */
    Testimony testimony;
    SEXP holder;
} Court;

/* One input, and R's outcome on it. */
typedef struct Hearing {
    Trial trial;
    double seconds;
    const Parameter *broken; /* or null */
    Outcome expected;
} Hearing;

typedef enum Ruling { COMPARED, REJECTED, REPLAYED, REFUSED, TIMED_OUT, DIFFERED } Ruling;

typedef struct Verdict {
    Ruling ruling;
    bool excused, failed_alike;
    bool faulted;           /* the process may be damaged */
    char note[ORACLE_TEXT]; /* why it was refused or replayed */
    OracleFinding finding;  /* if it differed; without its input */
} Verdict;

/* Rules COMPARED if the kernel compiled. */
void judge_compilation(Court *court, SEXP kernel, Contender *contender, Verdict *verdict);
/* The caller protects hearing.expected.parts. */
Hearing hear_reference(Court *court, Trial trial, double seconds);
void judge(Court *court, const Hearing *hearing, Contender *contender, Verdict *verdict);
/* For a process that ended by `signal`, as run_apart() gives it, while the engine's code ran. */
void judge_death(const Contender *contender, int signal, Verdict *verdict);

#endif
