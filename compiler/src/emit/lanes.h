/* Emitting a loop's quick body for several iterations at once. Each varying node is spelled once
 * per part, a vector of TQ_LANES iterations; uniform and linear ones are scalars, for lane 0. */
#ifndef TCCQ_EMIT_LANES_H
#define TCCQ_EMIT_LANES_H

#include "emit/emit.h"

/* The lanes that are running in a stretch of code. */
typedef struct Mask {
    const char *name;
    const Node *owner;
    struct Mask *outer;
} Mask;

typedef struct Lanes {
    Emitter *e;
    const Node *loop;
    const LanePlan *plan;
    int parts;
    Mask *mask; /* NULL while every lane runs */
} Lanes;

#define EACH_PART(lanes) for (int part = 0; part < (lanes)->parts; part++)

/* lanes_value.c */
const char *lanes_type(const Lanes *lanes, Type type);
const char *lanes_kind(const Lanes *lanes, Type type); /* "vi", "vd" or "vx" */
const char *vector_of(const Lanes *lanes, const Node *node, int part);
const char *mask_of(const Lanes *lanes, int part); /* NULL while every lane runs */
const char *splat(const Lanes *lanes, Type type, const char *scalar);
void emit_varying(const Lanes *lanes, const Node *node);
void emit_lanes_store(const Lanes *lanes, const Node *store);
void trouble_if_any(const Lanes *lanes, const char *const *conditions);

/* lanes_control.c */
void emit_lanes_region(Lanes *lanes, const Region *region);

#endif
