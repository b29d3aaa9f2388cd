/* Intervals. An integer whose interval leaves 63 bits may have wrapped, so it gets the whole line.
 * Rounding is monotonic, so the bounds of a double are computed with the operation itself. */
#include "analyse/analyse.h"

#include <math.h>
#include <string.h>

static const Range EMPTY = {INFINITY, -INFINITY, false};
static const Range R_INTEGER = {INT32_MIN, INT32_MAX, false};
static const Range LENGTH = {0, INT32_MAX, false};

Range range_of_type(Type type) {
    if (type == TYPE_BOOL) return (Range){0, 1, false};
    return (Range){-INFINITY, INFINITY, type != TYPE_INT};
}

static double lower(double x, double y) {
    return x < y ? x : y;
}

static double higher(double x, double y) {
    return x > y ? x : y;
}

Range range_union(Range x, Range y) {
    return (Range){lower(x.low, y.low), higher(x.high, y.high), x.nan || y.nan};
}

static Range intersection(Range x, Range y) {
    return (Range){higher(x.low, y.low), lower(x.high, y.high), x.nan && y.nan};
}

static bool is_empty(Range x) {
    return x.low > x.high;
}

static bool holds_zero(Range x) {
    return x.low <= 0 && x.high >= 0;
}

static bool is_unbounded(Range x) {
    return isinf(x.low) || isinf(x.high);
}

static double magnitude(Range x) {
    return higher(fabs(x.low), fabs(x.high));
}

static Range negated(Range x) {
    return (Range){-x.high, -x.low, x.nan};
}

static Range absolute(Range x) {
    return (Range){holds_zero(x) ? 0 : lower(fabs(x.low), fabs(x.high)), magnitude(x), x.nan};
}

static Range sum(Range x, Range y) {
    double low = x.low + y.low, high = x.high + y.high;
    bool cancels = isnan(x.low + y.high) || isnan(x.high + y.low);
    return (Range){isnan(low) ? -INFINITY : low, isnan(high) ? INFINITY : high,
                   x.nan || y.nan || cancels};
}

static Range product(Range x, Range y) {
    Range all = EMPTY;
    double corners[] = {x.low * y.low, x.low * y.high, x.high * y.low, x.high * y.high};
    for (int i = 0; i < COUNT_OF(corners); i++) {
        double corner = isnan(corners[i]) ? 0 : corners[i];
        all = range_union(all, (Range){corner, corner, false});
    }
    all.nan =
        x.nan || y.nan || (holds_zero(x) && is_unbounded(y)) || (holds_zero(y) && is_unbounded(x));
    return all;
}

static Range quotient(const Node *node, Range x, Range y) {
    bool finite = y.low > 0 && !is_unbounded(y);
    Range exact = {lower(x.low / y.low, x.low / y.high), higher(x.high / y.low, x.high / y.high),
                   x.nan || y.nan};
    if (node->type != TYPE_INT) return finite ? exact : range_of_type(node->type);
    if (finite && magnitude(x) < 0x1p52) return (Range){floor(exact.low), floor(exact.high), false};
    return (Range){x.low >= 0 && y.low >= 0 ? 0 : -magnitude(x), magnitude(x), false};
}

static Range range_of_bits(const Node *node, Range x, Range y) {
    static const Range WORD = {0, UINT32_MAX, false};
    bool words = x.low >= 0 && x.high <= WORD.high && y.low >= 0 && y.high <= WORD.high;
    if (node->op == OP_BIT_AND && (x.low >= 0 || y.low >= 0))
        return (Range){0, lower(x.low >= 0 ? x.high : INFINITY, y.low >= 0 ? y.high : INFINITY),
                       false};
    if (!words || node->op == OP_SHIFT_LEFT) return range_of_type(TYPE_INT);
    if (node->op == OP_SHIFT_RIGHT) return (Range){0, x.high, false};
    return x.high <= INT32_MAX && y.high <= INT32_MAX ? LENGTH : WORD;
}

static Range range_of_arithmetic(const Node *node) {
    Range x = node->args[0]->range, y = node->args[node->count - 1]->range;
    if (is_empty(x) || is_empty(y)) return (Range){INFINITY, -INFINITY, x.nan || y.nan};
    switch (node->op) {
    case OP_ADD: return sum(x, y);
    case OP_SUB: return sum(x, negated(y));
    case OP_MUL:
        if (node->args[0] != node->args[1]) return product(x, y);
        y = product(absolute(x), absolute(x));
        return (Range){y.low, y.high, x.nan};
    case OP_DIV: return quotient(node, x, y);
    case OP_MOD: return (Range){lower(0, y.low + 1), higher(0, y.high - 1), false};
    case OP_NEG: return negated(x);
    case OP_ABS: return absolute(x);
    case OP_MIN: return (Range){lower(x.low, y.low), lower(x.high, y.high), false};
    case OP_MAX: return (Range){higher(x.low, y.low), higher(x.high, y.high), false};
    default: return range_of_bits(node, x, y);
    }
}

static Range range_of_call(const Node *node) {
    static const struct {
        const char *name;
        Range range;
    } KNOWN[] = {
        {"tq_length_of", {0, INT32_MAX, false}},
        {"tq_extent_of", {0, INT32_MAX, false}},
        {"tq_name_position", {0, INT32_MAX, false}},
        {"tq_type_of", {-1, TQ_OBJECT, false}},
        {"exp", {0, INFINITY, true}},
        {"sqrt", {0, INFINITY, true}},
        {"sin", {-1, 1, true}},
        {"cos", {-1, 1, true}},
        {"tanh", {-1, 1, true}},
    };
    for (int i = 0; i < COUNT_OF(KNOWN); i++)
        if (!strcmp(node->callee->name, KNOWN[i].name)) return KNOWN[i].range;
    bool narrow = !strcmp(node->callee->c_result, "int") || node->callee->name[2] == '_';
    return node->type == TYPE_INT && narrow ? R_INTEGER : range_of_type(node->type);
}

static Range range_of_conversion(const Node *node) {
    Range x = node->args[0]->range;
    if (node->type != TYPE_INT || node->args[0]->type == TYPE_BOOL) return x;
    double huge = (double)HUGE_INT;
    if (is_empty(x)) return x.nan ? (Range){-huge, -huge, false} : x;
    return (Range){x.nan ? -huge : lower(huge, higher(-huge, trunc(x.low))),
                   higher(-huge, lower(huge, trunc(x.high))), false};
}

static Range range_by_op(const Node *node) {
    if (node->op >= OP_ADD && node->op <= OP_SHIFT_RIGHT) return range_of_arithmetic(node);
    switch (node->op) {
    case OP_CONST:
        if (node->type == TYPE_INT) return (Range){(double)node->integer, (double)node->integer, 0};
        if (node->type == TYPE_EXTENDED) return (Range){0, 0, false};
        return isnan(node->real) ? (Range){INFINITY, -INFINITY, true}
                                 : (Range){node->real, node->real, false};
    case OP_INDEX:
        return (Range){
            0, higher(0, lower(node->target->args[node->integer]->range.high, 0x1p53) - 1), false};
    case OP_SELECT: return range_union(node->args[1]->range, node->args[2]->range);
    case OP_MAYBE:
        if (node->type != TYPE_INT)
            return range_union(node->args[1]->range, (Range){INFINITY, -INFINITY, true});
        return (Range){INT32_MIN, higher(INT32_MIN, lower(node->args[1]->range.high, INT32_MAX)),
                       false};
    case OP_VALID: return intersection(node->args[0]->range, (Range){-INT32_MAX, INT32_MAX, false});
    case OP_CONVERT: return range_of_conversion(node);
    case OP_OFFSET:
        return sum(node->args[0]->range, product(node->args[1]->range, node->args[2]->range));
    case OP_WRAP:
    case OP_COUNT: return LENGTH;
    case OP_CALL: return range_of_call(node);
    case OP_GET:
        if (!node->var->has_room || !is_inside(node, node->var->owner)) return node->var->range;
        return intersection(node->var->range, (Range){-INT32_MAX, INT32_MAX - 1, false});
    case OP_PARAM: return node->type == TYPE_INT ? R_INTEGER : range_of_type(node->type);
    case OP_LOAD:
        if (node->element == TQ_RAW) return (Range){0, UINT8_MAX, false};
        return node->type == TYPE_INT ? R_INTEGER : range_of_type(node->type);
    default: return range_of_type(node->type);
    }
}

Range range_of(const Node *node) {
    if (node->type < TYPE_INT || node->type > TYPE_EXTENDED) return range_of_type(node->type);
    Range range = range_by_op(node);
    if (node->type == TYPE_EXTENDED && node->op != OP_CONVERT) {
        /* Bounds rounded to double say nothing sure about a long double but its sign. */
        return (Range){range.low >= 0 ? 0 : -INFINITY, INFINITY, true};
    }
    if (node->type != TYPE_INT) return range;
    range.nan = false;
    return !is_empty(range) && magnitude(range) > 0x1.8p62 ? range_of_type(TYPE_INT) : range;
}

/* ---- Vars: start empty, grow to a fixed point, and jump to the old bound when they keep growing
 */

enum { PATIENT_ROUNDS = 2 };

static bool widen(Var *var, Range with, const Range *bounds, int round) {
    Range old = var->range, limit = bounds[var->id];
    Range new = intersection(range_union(old, with), limit);
    if (is_empty(new)) new = (Range){INFINITY, -INFINITY, new.nan};
    if (round >= PATIENT_ROUNDS && !is_empty(old)) {
        if (new.low < old.low) new.low = new.low >= 0 ? higher(0, limit.low) : limit.low;
        if (new.high > old.high) new.high = limit.high;
    }
    var->range = new;
    return new.low < old.low || new.high > old.high || new.nan != old.nan;
}

void narrow_var_ranges(Unit *unit, Function *function) {
    Range *bounds = NEW_ARRAY(unit->arena, Range, unit->var_count + 1);
    EACH_NODE(node, function->body) {
        for (int i = 0; i < node->vars.count && node->op != OP_INVOKE; i++) {
            Var *var = node->vars.items[i];
            bounds[var->id] = var->range;
            if (var->type == TYPE_INT || var->type == TYPE_DOUBLE) var->range = EMPTY;
        }
    }
    bool changed = true;
    for (int round = 0; changed; round++) {
        changed = false;
        EACH_NODE(node, function->body) {
            node->range = range_of(node);
            if (node->op == OP_SET)
                changed |= widen(node->var, node->args[0]->range, bounds, round);
            for (int i = 1; node->op == OP_LOOP && i < node->count; i++)
                changed |= widen(node->vars.items[i - 1], node->args[i]->range, bounds, round);
        }
    }
}
