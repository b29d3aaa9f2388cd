/* Shapes of R values, for the compiler. */
#ifndef TCCQ_SHAPE_H
#define TCCQ_SHAPE_H

#include "host/r_api.h"
#include "tccq.h"

/* A `general` shape also covers other lengths and attributes. The value always fits the shape. */
const Shape *shape_of_value(Arena *arena, SEXP value, bool general);

/* A copy that outlives the compilation; `keeper` protects the functions that it names. */
const Shape *lasting_shape(Arena *arena, const Shape *shape, SEXP keeper);

/* For people: "double vector with attributes". */
const char *shape_in_words(Arena *arena, const Shape *shape);

#endif
