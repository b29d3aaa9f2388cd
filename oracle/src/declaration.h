/* What a kernel's declare() calls say about its arguments. */
#ifndef ORACLE_DECLARATION_H
#define ORACLE_DECLARATION_H

#include "support.h"

enum { MAX_RANK = 8 };

typedef struct Parameter {
    SEXP name;
    bool has_default;
    SEXPTYPE type; /* NILSXP if undeclared */
    int rank;
    SEXP sizes[MAX_RANK]; /* NA, a number, a symbol or a call; double() is double(1) */
} Parameter;

typedef struct Signature {
    Parameter *parameters; /* without `...` */
    int count;
} Signature;

Signature read_signature(SEXP kernel, SEXP holder);
Parameter *find_parameter(const Signature *signature, SEXP name);

int rank_of(SEXP value);
int extent_of(SEXP value, int axis);
bool is_free_size(SEXP size);
/* Whether the size is a symbol that takes its value from the first axis declared with it. */
bool is_size_name(const Signature *signature, SEXP size);
/* Evaluates a size where `scope` binds size names and arguments; -1 unless it gives a count. */
int evaluate_size(SEXP size, SEXP scope);

/* The first parameter whose declaration the named arguments break, or null. */
const Parameter *broken_parameter(const Signature *signature, SEXP input);

#endif
