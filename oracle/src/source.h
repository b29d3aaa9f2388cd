/* R values as R source. */
#ifndef ORACLE_SOURCE_H
#define ORACLE_SOURCE_H

#include "support.h"

/* ASCII source that evaluates to exactly `value`. */
void write_value(FILE *file, SEXP value);
/* The same for people, cut short with "..." to fit `size` bytes. */
void describe_value(char *text, size_t size, SEXP value);

#endif
