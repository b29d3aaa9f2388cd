/* What lowering tells the checker. Call these only when the unit has a `diagnosis`. */
#ifndef TCCQ_MARKS_H
#define TCCQ_MARKS_H

#include "lower/lower.h"

/* marks.c */
void mark_check(Lowering *L, Node *condition, const Action *action);
void mark_operands(Lowering *L, const Call *call);
void mark_assignment(Lowering *L, const Call *call, int variable, const Value *value);
void mark_branch(Lowering *L, Node *truth);
void mark_side(Lowering *L, const Value *side);
void mark_repetition(Lowering *L);
void mark_unassigned(Lowering *L, const Frame *frame, const char *name, Node *absent);

/* unknown.c: how lowering goes on past what it cannot compile. */
void begin_diagnosis(Lowering *L);
const Value *unknown_value(Lowering *L);
const Value *unknown_call(Lowering *L, const Ast *call);
const Value *unknown_variable(Lowering *L, const Frame *frame, const char *name);
const Value *lower_or_skip(Lowering *L, const Ast *statement);
const Value *unknown_recursion(Lowering *L, Call *call);
bool is_worth_inlining(const Lowering *L, const Callable *callee);
bool is_foreign_package(const char *package);
/* What is shown of the code from here on need not hold on every way through it. */
void forgo_proofs(Lowering *L);

#endif
