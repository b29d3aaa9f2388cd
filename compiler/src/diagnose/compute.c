/* The values of nodes in a trial. Long doubles are taken as doubles. */
#include "diagnose/trial.h"
#include "runtime/kernel.h"

#include <math.h>
#include <string.h>

enum { LONGEST_BUFFER = 256, POOL_SIZE = 16384 };
static const Datum UNKNOWN = {.origins = FROM_UNKNOWN};

static Datum whole(int64_t value, unsigned origins) {
    return (Datum){.integer = value, .origins = origins};
}

static Datum real(double value, unsigned origins) {
    return (Datum){.real = value, .origins = origins};
}

static bool is_real(const Node *node) {
    return node->type == TYPE_DOUBLE || node->type == TYPE_EXTENDED;
}

double as_double(const Trial *trial, const Node *node) {
    Datum datum = datum_of(trial, node);
    if (datum.origins & FROM_UNKNOWN) return NAN;
    return is_real(node) ? datum.real : (double)datum.integer;
}

/* ---- Objects */

Datum new_buffer(Trial *trial, int64_t length) {
    enum { HEADER = sizeof(Object) / sizeof(Datum) + 1 };
    if (!trial->pool) trial->pool = NEW_ARRAY(trial->diagnosis->unit->arena, Datum, POOL_SIZE);
    if (length < 0 || length > LONGEST_BUFFER || trial->pool_used + HEADER + length > POOL_SIZE)
        return UNKNOWN;
    Object *buffer = (Object *)&trial->pool[trial->pool_used];
    *buffer = (Object){.length = length, .items = &trial->pool[trial->pool_used + HEADER]};
    for (int i = 0; i < length; i++) buffer->items[i] = UNKNOWN;
    trial->pool_used += HEADER + (int)length;
    return (Datum){.object = buffer};
}

static Datum element_of(const Object *object, int64_t at) {
    if (!object || at < 0 || at >= object->length) return UNKNOWN;
    if (object->items) return object->items[at];
    double value = object->pattern[at % PERIOD];
    unsigned origins = object->rank ? FROM_ELEMENT : FROM_SCALAR;
    if (object->element > TQ_DOUBLE) return UNKNOWN;
    if (object->element == TQ_DOUBLE) return real(value, origins);
    return whole(isnan(value) ? NA_INT : (int64_t)value, origins);
}

static Datum copy_of_buffer(Trial *trial, const Object *old, int64_t length) {
    Datum copy = new_buffer(trial, length);
    for (int i = 0; copy.object && i < length; i++) copy.object->items[i] = element_of(old, i);
    trial->steps -= copy.object ? length / PERIOD : 0;
    return copy;
}

/* ---- Calls */

static Datum inspect(const char *name, Datum boxed, Datum number) {
    const Object *object = boxed.object;
    if (!object || !object->pattern) return UNKNOWN;
    if (!strcmp(name, "tq_length_of")) return whole(object->length, 0);
    if (!strcmp(name, "tq_extent_of")) return whole(object->extents[number.integer], 0);
    if (!strcmp(name, "tq_rank_of")) return whole(object->rank > 1 ? object->rank : 0, 0);
    if (!strcmp(name, "tq_type_of")) return whole(object->element, 0);
    if (!strncmp(name, "tq_first_", strlen("tq_first_"))) return element_of(object, 0);
    return strcmp(name, "tq_elements_of") ? UNKNOWN : boxed;
}

/* That of fewer than two elements is NA whatever they are, and so is not the caller's affair. */
static Datum variance(const Object *object, int64_t count) {
    if (count < 2) return whole(NA_BITS, 0);
    if (count > LONGEST_BUFFER) return UNKNOWN;
    double values[LONGEST_BUFFER];
    unsigned origins = 0;
    for (int i = 0; i < count; i++) {
        Datum element = element_of(object, i);
        values[i] = element.real;
        origins |= element.origins;
    }
    return origins & FROM_UNKNOWN ? UNKNOWN : real(tq_variance(values, count), origins);
}

static Datum call(const Node *node, const Datum *args, unsigned origins) {
    static const struct {
        const char *name;
        double (*of_one)(double), (*of_two)(double, double);
    } FUNCTIONS[] = {
        {"sqrt", sqrt, NULL},
        {"exp", exp, NULL},
        {"log", log, NULL},
        {"log2", log2, NULL},
        {"floor", floor, NULL},
        {"ceil", ceil, NULL},
        {"trunc", trunc, NULL},
        {"nearbyint", nearbyint, NULL},
        {"sin", sin, NULL},
        {"cos", cos, NULL},
        {"tq_power", NULL, tq_power},
        {"tq_modulo", NULL, tq_modulo},
        {"tq_floor_divide", NULL, tq_floor_divide},
    };
    const char *name = node->callee->name;
    if (!strcmp(name, "tq_likely")) return whole(1, 0);
    if (!node->count || origins & FROM_UNKNOWN) return UNKNOWN;
    if (!strcmp(name, "tq_variance")) return variance(args[0].object, args[1].integer);
    if (node->args[0]->type == TYPE_REF) return inspect(name, args[0], args[1]);
    for (int i = 0; i < COUNT_OF(FUNCTIONS) && node->type == TYPE_DOUBLE; i++) {
        if (strcmp(FUNCTIONS[i].name, name) != 0) continue;
        if (FUNCTIONS[i].of_one) return real(FUNCTIONS[i].of_one(args[0].real), origins);
        double result = FUNCTIONS[i].of_two(args[0].real, args[1].real);
        return real(result, FUNCTIONS[i].of_two == tq_modulo && isfinite(result) ? 0 : origins);
    }
    return UNKNOWN;
}

/* ---- Scalars */

static Datum real_arithmetic(Op op, double x, double y, unsigned origins) {
    switch (op) {
    case OP_ADD: return real(x + y, origins);
    case OP_SUB: return real(x - y, origins);
    case OP_MUL: return real(x * y, origins);
    case OP_DIV: return real(x / y, origins);
    case OP_NEG: return real(-x, origins);
    case OP_ABS: return real(fabs(x), origins);
    default: return UNKNOWN;
    }
}

static Datum whole_arithmetic(Op op, int64_t x, int64_t y, unsigned origins) {
    uint64_t left = (uint64_t)x, right = (uint64_t)y;
    int64_t result;
    switch (op) {
    case OP_BIT_AND: return whole(x & y, 0);
    case OP_BIT_OR: return whole(x | y, origins);
    case OP_BIT_XOR: return whole(x ^ y, origins);
    case OP_SHIFT_LEFT: return whole((int64_t)(left << (right % 64)), origins);
    case OP_SHIFT_RIGHT: return whole((int64_t)(left >> (right % 64)), origins);
    default: result = int_operation(op, x, y);
    }
    /* The code chose the range of a remainder, whatever the caller gave. */
    return whole(result, op == OP_MOD ? 0 : origins);
}

/* Notes whether the two sides have come closer since the last time. */
static Datum compare(Trial *trial, const Node *node, const Datum *args, unsigned origins) {
    Type type = node->args[0]->type;
    if (type > TYPE_EXTENDED && type != TYPE_REF) origins |= FROM_UNKNOWN;
    if (origins & FROM_UNKNOWN) return UNKNOWN;
    if (type == TYPE_REF) return whole(args[0].object == args[1].object, 0);
    double x = as_double(trial, node->args[0]), y = as_double(trial, node->args[1]);
    trial->progressed |= trial->decides[node->order] && fabs(x - y) < trial->gaps[node->order];
    trial->gaps[node->order] = fabs(x - y);
    return whole(node->op == OP_LESS ? x < y : node->op == OP_AT_MOST ? x <= y : x == y, origins);
}

/* An operand that settles the answer also gives its origin. */
static Datum connect(Op op, const Datum *args, unsigned origins) {
    int64_t settles = op == OP_OR;
    Datum settled = {.integer = !settles, .origins = origins};
    for (int i = 0; i < 2; i++) {
        if (args[i].origins & FROM_UNKNOWN || args[i].integer != settles) continue;
        if (settled.integer != settles || args[i].origins < settled.origins) settled = args[i];
    }
    return settled;
}

static Datum convert_datum(const Node *node, Datum x) {
    const Node *from = node->args[0];
    if (is_real(from) == is_real(node)) return x;
    if (is_real(node)) return real((double)x.integer, x.origins);
    int64_t huge = x.real > 0 ? HUGE_INT : -HUGE_INT;
    return whole(fabs(x.real) < (double)HUGE_INT ? (int64_t)x.real : huge, x.origins);
}

static Datum missing_of(const Node *node, unsigned origins) {
    return whole(node->type == TYPE_INT ? NA_INT : NA_BITS, origins);
}

/* Gives a value even though some operands are unknown, where the others settle it. */
static Datum choose_datum(const Node *node, const Datum *args) {
    Datum test = args[0];
    if (node->op == OP_MAYBE) {
        if (test.origins & FROM_UNKNOWN) return UNKNOWN;
        return test.integer ? missing_of(node, test.origins) : args[1];
    }
    if (!(test.origins & FROM_UNKNOWN)) return args[test.integer ? 1 : 2];
    return args[1].integer == args[2].integer && args[1].origins == args[2].origins ? args[1]
                                                                                    : UNKNOWN;
}

Datum compute(Trial *trial, const Node *node) {
    enum { MOST_READ = 3 };
    Datum args[MOST_READ] = {0};
    unsigned origins = 0;
    for (int i = 0; i < node->count && i < MOST_READ; i++) {
        args[i] = datum_of(trial, node->args[i]);
        origins |= args[i].origins;
    }
    switch (node->op) {
    case OP_AND:
    case OP_OR: return connect(node->op, args, origins);
    case OP_SELECT:
    case OP_MAYBE: return choose_datum(node, args);
    case OP_LESS:
    case OP_AT_MOST:
    case OP_EQUAL: return compare(trial, node, args, origins);
    case OP_CALL: return call(node, args, origins);
    default:
        if (origins & FROM_UNKNOWN) return UNKNOWN;
    }
    int64_t x = args[0].integer, y = args[1].integer;
    if (node->op >= OP_ADD && node->op <= OP_SHIFT_RIGHT)
        return is_real(node) ? real_arithmetic(node->op, args[0].real, args[1].real, origins)
                             : whole_arithmetic(node->op, x, y, origins);
    switch (node->op) {
    case OP_INPUT:
        if (node->integer >= trial->diagnosis->function->count) return UNKNOWN;
        return trial->arguments[node->integer].pattern
                   ? (Datum){.object = &trial->arguments[node->integer]}
                   : UNKNOWN;
    case OP_IS_NAN: return whole(isnan(args[0].real), origins);
    case OP_NOT: return whole(!x, origins);
    case OP_RARE:
    case OP_VALID: return args[0];
    case OP_CONVERT: return convert_datum(node, args[0]);
    case OP_OFFSET:
        return whole(int_operation(OP_ADD, x, int_operation(OP_MUL, y, args[2].integer)), origins);
    case OP_WRAP: return whole(int_operation(OP_MOD, x, y), origins);
    case OP_ALLOC: return new_buffer(trial, x);
    case OP_OWN: return copy_of_buffer(trial, args[0].object, y);
    case OP_GROW: return copy_of_buffer(trial, args[0].object, args[2].integer);
    case OP_COUNT: return args[0].object ? whole(args[0].object->length, 0) : UNKNOWN;
    /* The NA of a read past the end has been reported; what follows from it need not be. */
    case OP_LOAD: return args[2].integer ? element_of(args[0].object, y) : UNKNOWN;
    default: return UNKNOWN;
    }
}
