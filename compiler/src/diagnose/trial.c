/* The control flow of a trial, and what it sees at each mark. */
#include "diagnose/trial.h"

#include <math.h>
#include <string.h>

enum { LONGEST_IN_FULL = 64, FIRST_TRIPS = 32, FIRST_INNER_TRIPS = 3 };
/* More trips than it takes a double to overflow by doubling. */
enum { TRIPS_WITHOUT_PROGRESS = 1100 };

typedef enum Flow { GOES_ON, EXITS, ENDS } Flow;

static const Datum UNKNOWN = {.origins = FROM_UNKNOWN};

static Flow run_region(Trial *trial, const Region *region);

Datum datum_of(const Trial *trial, const Node *node) {
    return node->op == OP_CONST ? (Datum){.integer = node->integer} : trial->values[node->order];
}

static bool is_unknown(Datum datum) {
    return datum.origins & FROM_UNKNOWN;
}

/* A value that is written in a branch that may not have been taken. */
static Datum written(const Trial *trial, const Node *node) {
    return trial->unsure ? UNKNOWN : datum_of(trial, node);
}

/* ---- Marks and checks */

static void record_hit(const Trial *trial, Site *site, const Node *mark, unsigned origins) {
    if (site->now.hits++) return;
    site->now.excused = trial->unsure || origins & RULES[site->hazard].excuses;
    site->now.first = mark ? as_double(trial, mark->args[MARK_FIRST]) : NAN;
    site->now.second = mark ? as_double(trial, mark->args[MARK_SECOND]) : NAN;
}

static Flow meet_mark(Trial *trial, const Node *mark, Site *site) {
    Datum condition = datum_of(trial, mark->args[MARK_CONDITION]);
    if (is_unknown(condition) || (site->in_builtin && trial->unsure)) return GOES_ON;
    site->now.reached = true;
    if (site->hazard == REPETITION) return GOES_ON;
    double first = as_double(trial, mark->args[MARK_FIRST]);
    if (site->hazard == BACKWARDS && !condition.integer)
        site->ran_as_meant |= first != as_double(trial, mark->args[MARK_SECOND]);
    if (!condition.integer) return GOES_ON;
    /* For a subscript, it is the position that the caller may have chosen. */
    unsigned origins = condition.origins;
    if (site->hazard <= BELOW_ONE)
        origins = datum_of(trial, mark->args[MARK_FIRST]).origins | (origins & FROM_ELEMENT);
    record_hit(trial, site, mark, origins);
    return RULES[site->hazard].ends_run ? ENDS : GOES_ON;
}

static Flow meet_check(Trial *trial, const Node *node) {
    Site *site = site_of(node);
    if (site) return meet_mark(trial, node, site);
    Datum condition = datum_of(trial, node->args[0]);
    bool stops = node->action->kind != ACTION_WARN && !is_unknown(condition) && condition.integer;
    return stops ? ENDS : GOES_ON;
}

/* Finds which size of the rejected argument the test was about. */
static void find_misfit(Trial *trial, const Node *test, Object *argument) {
    bool measures = test->op == OP_CALL && (!strcmp(test->callee->name, "tq_length_of") ||
                                            !strcmp(test->callee->name, "tq_extent_of"));
    if (measures && datum_of(trial, test->args[0]).object == argument &&
        datum_of(trial, test).integer != trial->wanted) {
        trial->misfit = argument;
        trial->misfit_axis = test->count > 1 ? (int)test->args[1]->integer : 0;
    }
    if (test->op >= OP_LESS && test->op <= OP_RARE)
        for (int i = 0; i < test->count; i++) find_misfit(trial, test->args[i], argument);
}

static double chance(Trial *trial) {
    trial->coin = trial->coin * 1664525U + 1013904223U;
    return (trial->coin + 0.5) / 0x1p32;
}

static Datum draw_uniform(Trial *trial, const Node *call) {
    double low = as_double(trial, call->args[0]), high = as_double(trial, call->args[1]);
    trial->has_drawn = trial->progressed = true;
    if (!(low <= high)) return UNKNOWN;
    unsigned origins =
        datum_of(trial, call->args[0]).origins | datum_of(trial, call->args[1]).origins;
    return (Datum){.real = low + (high - low) * chance(trial), .origins = origins};
}

static Flow run_call(Trial *trial, const Node *node) {
    const Node *branch = node->region->owner;
    if (!strcmp(node->callee->name, "tq_reject") && branch && branch->op == OP_IF) {
        trial->wanted = datum_of(trial, node->args[3]).integer;
        find_misfit(trial, branch->args[0], datum_of(trial, node->args[2]).object);
    }
    for (int i = 0; i < node->count; i++) {
        Object *buffer = writes(node, i) ? datum_of(trial, node->args[i]).object : NULL;
        for (int k = 0; buffer && buffer->items && k < buffer->length; k++)
            buffer->items[k] = UNKNOWN;
    }
    /* Unknown code may be what ends a loop, by an error. */
    trial->progressed |= !strcmp(node->callee->name, "tq_unknown");
    bool is_uniform = !strcmp(node->callee->name, "Rf_runif");
    trial->values[node->order] = is_uniform ? draw_uniform(trial, node) : compute(trial, node);
    return effect_of(node) == EFFECT_LEAVES ? ENDS : GOES_ON;
}

/* ---- Constructs */

static bool ends_run(const Region *arm) {
    return arm->terminated && (!arm->last || arm->last->op != OP_EXIT);
}

static Flow run_if(Trial *trial, const Node *node) {
    const Node *test = node->args[0];
    Datum condition = datum_of(trial, test);
    if (!is_unknown(condition))
        return run_region(trial, condition.integer ? node->body : node->other);
    bool taken = ends_run(node->body) != ends_run(node->other) ? ends_run(node->other)
                 : test->op == OP_RARE                         ? false
                                                               : chance(trial) > 0.5;
    bool is_forced = ends_run(taken ? node->other : node->body);
    trial->progressed = true;
    trial->unsure += !is_forced;
    Flow flow = run_region(trial, taken ? node->body : node->other);
    trial->unsure -= !is_forced;
    return flow;
}

static Flow run_trip(Trial *trial, const Node *loop, const Node *index, Datum at) {
    if (index) trial->values[index->order] = at;
    return --trial->steps < 0 ? ENDS : run_region(trial, loop->body);
}

/* For trips that are passed over. A length that has held still is taken to go on doing so. */
static void forget_vars(Trial *trial, const Node *loop) {
    for (int i = 0; i < loop->vars.count; i++) {
        const Var *var = loop->vars.items[i];
        Datum *value = &trial->variables[var->id];
        if (!var->is_length || value->integer != datum_of(trial, loop->args[i + 1]).integer)
            *value = UNKNOWN;
    }
}

static Flow run_counted(Trial *trial, const Node *loop) {
    const Node *index = index_of(loop->body, 0);
    Datum count = datum_of(trial, loop->args[0]);
    Flow flow = GOES_ON;
    if (is_unknown(count)) {
        trial->unsure++;
        trial->progressed = true;
        forget_vars(trial, loop);
        flow = run_trip(trial, loop, index, UNKNOWN);
        trial->unsure--;
        return flow;
    }
    bool is_inner = loop->region->loop_depth > 0;
    bool in_full = count.integer <= LONGEST_IN_FULL || (trial->patient && !is_inner);
    int64_t head = in_full ? count.integer : is_inner ? FIRST_INNER_TRIPS : FIRST_TRIPS;
    for (int64_t i = 0; i < head && flow == GOES_ON; i++)
        flow = run_trip(trial, loop, index, (Datum){.integer = i});
    if (in_full || flow != GOES_ON) return flow;
    forget_vars(trial, loop);
    return run_trip(trial, loop, index, (Datum){.integer = count.integer - 1});
}

/* Whether the loop has ways out, and decided on all of them before its first trip. */
static bool has_only_fixed_exits(const Node *loop) {
    int exits = 0;
    EACH_NODE(node, loop->body) {
        if (node->op != OP_EXIT || is_inside(node->target, loop)) continue;
        const Node *branch = node->region->owner;
        if (branch->op != OP_IF || branch->region != loop->body || is_inside(branch->args[0], loop))
            return false;
        exits++;
    }
    return exits;
}

/* The loop is taken to be endless when for many trips no test in it comes closer to changing. */
static Flow run_repeated(Trial *trial, const Node *loop) {
    Site *site = NULL;
    bool outer_progress = trial->progressed, is_fixed = has_only_fixed_exits(loop);
    EACH_NODE(node, loop->body) {
        site = site_of(node);
        if (site || node->op == OP_LOOP) break;
    }
    for (int idle = 0; idle < TRIPS_WITHOUT_PROGRESS;
         idle = trial->progressed && !is_fixed ? 0 : idle + 1) {
        trial->progressed = false;
        Flow flow = run_trip(trial, loop, NULL, UNKNOWN);
        outer_progress |= trial->progressed;
        if (flow == GOES_ON) continue;
        trial->progressed = outer_progress;
        return flow;
    }
    if (site && site->hazard == REPETITION) record_hit(trial, site, NULL, 0);
    return ENDS;
}

static Flow run_loop(Trial *trial, const Node *loop) {
    for (int i = 0; i < loop->vars.count; i++)
        trial->variables[loop->vars.items[i]->id] = datum_of(trial, loop->args[i + 1]);
    return is_counted(loop) ? run_counted(trial, loop) : run_repeated(trial, loop);
}

/* Of a producer that is too long to follow, only the last element is computed. */
static Flow run_producer(Trial *trial, const Node *producer) {
    const Node *indexes[MOST_RANK];
    int64_t extents[MOST_RANK];
    double length = 1;
    for (int axis = 0; axis < producer->count; axis++) {
        indexes[axis] = index_of(producer->body, axis);
        extents[axis] = datum_of(trial, producer->args[axis]).integer;
        length *= as_double(trial, producer->args[axis]);
    }
    bool is_known = length >= 0 && length <= INT32_MAX;
    Datum made = trial->values[producer->order] =
        is_known ? new_buffer(trial, (int64_t)length) : UNKNOWN;
    if (!is_known) return GOES_ON;
    if (made.object) made.object->length = 0;
    for (int64_t i = made.object ? 0 : (int64_t)length - 1; i >= 0 && i < (int64_t)length; i++) {
        int64_t rest = i;
        for (int axis = 0; axis < producer->count; rest /= extents[axis++])
            if (indexes[axis])
                trial->values[indexes[axis]->order] = (Datum){.integer = rest % extents[axis]};
        Flow flow = run_trip(trial, producer, NULL, UNKNOWN);
        if (flow != GOES_ON) return flow;
    }
    return GOES_ON;
}

static void run_yield(Trial *trial, const Node *node) {
    Datum *made = &trial->values[enclosing_loop(node)->order];
    Datum keep = node->count > 1 ? datum_of(trial, node->args[1]) : (Datum){.integer = 1};
    if (is_unknown(keep)) *made = UNKNOWN;
    if (made->object && keep.integer)
        made->object->items[made->object->length++] = datum_of(trial, node->args[0]);
}

static void run_store(Trial *trial, const Node *node) {
    Object *buffer = datum_of(trial, node->args[0]).object;
    Datum at = datum_of(trial, node->args[1]);
    if (!buffer || !buffer->items) return;
    for (int i = 0; is_unknown(at) && i < buffer->length; i++) buffer->items[i] = UNKNOWN;
    if (!is_unknown(at) && at.integer >= 0 && at.integer < buffer->length)
        buffer->items[at.integer] = written(trial, node->args[2]);
}

static Flow run_node(Trial *trial, const Node *node) {
    switch (node->op) {
    case OP_INDEX: break;
    case OP_GET: trial->values[node->order] = trial->variables[node->var->id]; break;
    case OP_SET: trial->variables[node->var->id] = written(trial, node->args[0]); break;
    case OP_STORE: run_store(trial, node); break;
    case OP_YIELD: run_yield(trial, node); break;
    case OP_INVOKE:
        for (int i = 0; i < node->vars.count; i++)
            trial->variables[node->vars.items[i]->id] = UNKNOWN;
        break;
    case OP_IF: return run_if(trial, node);
    case OP_LOOP: return run_loop(trial, node);
    case OP_PRODUCER: return run_producer(trial, node);
    case OP_CHECK: return meet_check(trial, node);
    case OP_CALL: return run_call(trial, node);
    case OP_RETURN: return ENDS;
    case OP_EXIT: trial->leaving = node->target; return EXITS;
    case OP_BLOCK: {
        Flow flow = run_region(trial, node->body);
        return flow == EXITS && trial->leaving == node ? GOES_ON : flow;
    }
    default: trial->values[node->order] = compute(trial, node);
    }
    return GOES_ON;
}

static Flow run_region(Trial *trial, const Region *region) {
    EACH_CHILD(node, region) {
        trial->steps--;
        Flow flow = run_node(trial, node);
        if (flow != GOES_ON) return flow;
    }
    return region->terminated ? ENDS : GOES_ON;
}

/* ---- Setting up */

/* The comparisons that the user's code decides by, as against those that only guard R's rules. */
static void find_deciders(Trial *trial, const Node *test) {
    if (test->op < OP_LESS || test->op >= OP_RARE || trial->decides[test->order]) return;
    trial->decides[test->order] = true;
    for (int i = 0; i < test->count; i++) find_deciders(trial, test->args[i]);
}

Trial *new_trial(Diagnosis *diagnosis) {
    Unit *unit = diagnosis->unit;
    Region *body = unit->functions.items[0]->body;
    number_nodes(body);
    int count = body->last ? body->last->last_order + 1 : 1;
    Trial *trial = NEW(unit->arena, Trial);
    trial->diagnosis = diagnosis;
    trial->arguments = NEW_ARRAY(unit->arena, Object, diagnosis->function->count);
    trial->values = NEW_ARRAY(unit->arena, Datum, count);
    trial->variables = NEW_ARRAY(unit->arena, Datum, unit->var_count + 1);
    trial->decides = NEW_ARRAY(unit->arena, bool, count);
    trial->gaps = NEW_ARRAY(unit->arena, double, count);
    EACH_NODE(node, body) {
        bool is_logic = node->op >= OP_NOT && node->op <= OP_RARE;
        for (int i = 0; i < node->count && !is_logic && node->op != OP_CHECK; i++)
            find_deciders(trial, node->args[i]);
    }
    return trial;
}

void run_trial(Trial *trial) {
    const Diagnosis *diagnosis = trial->diagnosis;
    for (int i = 0; i < diagnosis->sites.count; i++) diagnosis->sites.items[i]->now = (Sighting){0};
    trial->misfit = NULL;
    trial->has_drawn = false;
    trial->pool_used = trial->unsure = 0;
    run_region(trial, diagnosis->unit->functions.items[0]->body);
}
