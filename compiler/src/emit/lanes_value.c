/* Values and memory in lanes. Truth is a mask of -1 and 0. */
#include "emit/lanes.h"

#include <inttypes.h>
#include <string.h>

const char *lanes_kind(const Lanes *lanes, Type type) {
    if (type == TYPE_EXTENDED && !lanes->e->unit->options.fast_math) return "vx";
    return type >= TYPE_DOUBLE ? "vd" : "vi";
}

const char *lanes_type(const Lanes *lanes, Type type) {
    return C(lanes->e, "tq_%s", lanes_kind(lanes, type));
}

const char *mask_of(const Lanes *lanes, int part) {
    return lanes->mask ? C(lanes->e, "%s_%d", lanes->mask->name, part) : NULL;
}

const char *splat(const Lanes *lanes, Type type, const char *scalar) {
    Emitter *e = lanes->e;
    if (type == TYPE_BOOL) return C(e, "tq_vi_splat(-(tq_int)(%s != 0))", scalar);
    if (!strcmp(lanes_kind(lanes, type), "vx")) return C(e, "tq_vx_splat(%s)", scalar);
    return C(e, "tq_%s_splat(%s)", lanes_kind(lanes, type), scalar);
}

static const char *stride_of(const Lanes *lanes, const Node *node) {
    Emitter *e = lanes->e;
    int64_t stride;
    if (constant_stride(lanes->plan, node, &stride)) return C(e, "(%" PRId64 "LL)", stride);
    const char *x = stride_of(lanes, node->args[0]),
               *y = node->count > 1 ? stride_of(lanes, node->args[1]) : NULL;
    switch (node->op) {
    case OP_NEG: return C(e, "(-%s)", x);
    case OP_ADD: return C(e, "(%s + %s)", x, y);
    case OP_SUB: return C(e, "(%s - %s)", x, y);
    case OP_OFFSET: return C(e, "(%s + %s * %s)", x, y, operand(e, node->args[2]));
    case OP_MUL: {
        bool first_varies = spread_of(lanes->plan, node->args[0]) == SPREAD_LINEAR;
        return C(e, "(%s * %s)", first_varies ? x : y, operand(e, node->args[first_varies]));
    }
    default: return x;
    }
}

/* A linear node's value in the part's first lane. */
static const char *start_of(const Lanes *lanes, const Node *node, int part) {
    const char *first = operand(lanes->e, node);
    return part ? C(lanes->e, "(%s + %d * TQ_LANES * %s)", first, part, stride_of(lanes, node))
                : first;
}

const char *vector_of(const Lanes *lanes, const Node *node, int part) {
    Emitter *e = lanes->e;
    switch (spread_of(lanes->plan, node)) {
    case SPREAD_VARYING: return C(e, "%s_%d", identifier(e, node->name, "w", node->id), part);
    case SPREAD_LINEAR:
        return C(e, "(tq_vi_iota() * %s + %s)", stride_of(lanes, node),
                 start_of(lanes, node, part));
    default: return splat(lanes, node->type, operand(e, node));
    }
}

void trouble_if_any(const Lanes *lanes, const char *const *conditions) {
    Text any = {.arena = lanes->e->arena};
    EACH_PART(lanes) {
        const char *mask = mask_of(lanes, part);
        text_format(&any, "%s(%s%s%s)", part ? " | " : "", conditions[part], mask ? " & " : "",
                    mask ? mask : "");
    }
    line(lanes->e, "if (TQ_RARELY(tq_any(%s))) %s", any.chars, lanes->e->on_trouble);
}

static const char *memory_kind(tq_type element) {
    return element == TQ_DOUBLE ? "double" : element == TQ_RAW ? "raw" : "int";
}

static int64_t unit_stride(const Lanes *lanes, const Node *at) {
    int64_t stride;
    bool is_known =
        spread_of(lanes->plan, at) == SPREAD_LINEAR && constant_stride(lanes->plan, at, &stride);
    return is_known && (stride == 1 || stride == -1) ? stride : 0;
}

static const char *load_expression(const Lanes *lanes, const Node *load, int part) {
    Emitter *e = lanes->e;
    const Node *at = load->args[1];
    const char *kind = memory_kind(load->element),
               *base = elements_of(e, load->args[0], load->element), *mask = mask_of(lanes, part);
    const char *valid = is_true(load->args[2]) ? NULL : vector_of(lanes, load->args[2], part),
               *loaded;
    if (valid) mask = mask ? C(e, "(%s & %s)", mask, valid) : valid;
    int64_t stride = unit_stride(lanes, at);
    if (stride == 1 && mask) {
        loaded =
            C(e, "tq_load_masked_%s(%s + %s, %s)", kind, base, start_of(lanes, at, part), mask);
    } else if (stride == 1) {
        loaded = C(e, "tq_load_%s(%s + %s)", kind, base, start_of(lanes, at, part));
    } else if (stride && mask) {
        loaded =
            C(e, "tq_%s_reverse(tq_load_masked_%s(%s + %s - (TQ_LANES - 1), tq_vi_reverse(%s)))",
              lanes_kind(lanes, load->type), kind, base, start_of(lanes, at, part), mask);
    } else if (mask) {
        loaded =
            C(e, "tq_gather_masked_%s(%s, %s, %s)", kind, base, vector_of(lanes, at, part), mask);
    } else if (stride) {
        loaded = C(e, "tq_%s_reverse(tq_load_%s(%s + %s - (TQ_LANES - 1)))",
                   lanes_kind(lanes, load->type), kind, base, start_of(lanes, at, part));
    } else if (spread_of(lanes->plan, at) == SPREAD_LINEAR) {
        loaded = C(e, "tq_load_strided_%s(%s + %s, %s)", kind, base, start_of(lanes, at, part),
                   stride_of(lanes, at));
    } else {
        loaded = C(e, "tq_gather_%s(%s, %s)", kind, base, vector_of(lanes, at, part));
    }
    if (!valid) return loaded;
    return C(e, "tq_%s_select(%s, %s, %s)", lanes_kind(lanes, load->type), valid, loaded,
             splat(lanes, load->type, missing_value(e, load->element)));
}

static void emit_filter_store(const Lanes *lanes, const Node *store) {
    Emitter *e = lanes->e;
    const Node *kept = store->args[1], *update = update_of(lanes->loop, kept->var);
    const Node *keep = update->args[update->args[0] == kept];
    const char *mask = keep->op == OP_CONVERT ? vector_of(lanes, keep->args[0], 0)
                                              : C(e, "-%s", vector_of(lanes, keep, 0));
    line(e, "tq_int more%d = tq_compress_positions(%s + %s, %s, %s);", lanes->loop->id,
         elements_of(e, store->args[0], store->element), operand(e, kept),
         vector_of(lanes, store->args[2], 0), mask);
}

void emit_lanes_store(const Lanes *lanes, const Node *store) {
    Emitter *e = lanes->e;
    const Node *at = store->args[1];
    const char *kind = memory_kind(store->element),
               *base = elements_of(e, store->args[0], store->element);
    if (lanes->loop->marks.filters) {
        emit_filter_store(lanes, store);
        return;
    }
    EACH_PART(lanes) {
        const char *value = vector_of(lanes, store->args[2], part), *mask = mask_of(lanes, part);
        int64_t stride = unit_stride(lanes, at);
        const char *run = stride ? C(e, "%s + %s", base, start_of(lanes, at, part)) : NULL;
        if (stride < 0) {
            run = C(e, "%s - (TQ_LANES - 1)", run);
            value = C(e, "tq_%s_reverse(%s)", lanes_kind(lanes, store->args[2]->type), value);
            if (mask) mask = C(e, "tq_vi_reverse(%s)", mask);
        }
        if (stride && mask) {
            line(e, "tq_store_masked_%s(%s, %s, %s);", kind, run, value, mask);
        } else if (stride) {
            line(e, "tq_store_%s(%s, %s);", kind, run, value);
        } else if (!mask && spread_of(lanes->plan, at) == SPREAD_LINEAR) {
            line(e, "tq_store_strided_%s(%s + %s, %s, %s);", kind, base, start_of(lanes, at, part),
                 stride_of(lanes, at), value);
        } else {
            line(e, "tq_scatter_masked_%s(%s, %s, %s, %s);", kind, base, vector_of(lanes, at, part),
                 value, mask ? mask : "tq_vi_splat(-1)");
        }
    }
}

static bool fits_int32(const Node *node) {
    return node->range.low >= INT32_MIN && node->range.high <= INT32_MAX;
}

static const char *conversion(const Lanes *lanes, const Node *node, const char *x) {
    Emitter *e = lanes->e;
    const Node *from = node->args[0];
    bool exact_x87 = !e->unit->options.fast_math;
    if (from->type == TYPE_BOOL) return C(e, "-%s", x);
    if (from->type == TYPE_INT)
        return C(e,
                 from->range.low >= -0x1p53 && from->range.high <= 0x1p53
                     ? "tq_vd_from_vi(%s)"
                     : "__builtin_convertvector(%s, tq_vd)",
                 x);
    if (node->type == TYPE_INT) return C(e, "tq_vi_truncate(%s)", x);
    return !exact_x87
               ? x
               : C(e, node->type == TYPE_EXTENDED ? "tq_vx_from_vd(%s)" : "tq_vx_round(%s)", x);
}

/* Fast maths fuses a product only into a running sum. Elsewhere the rounding that it saves can be
 * what a cancellation or a comparison relies on. */
static const Node *fused_product(const Lanes *lanes, const Node *node) {
    if (!lanes->e->unit->options.fast_math || node->op != OP_ADD || node->type < TYPE_DOUBLE)
        return NULL;
    const Node *sum = node->args[0], *term = node->args[1];
    if (term->op == OP_CONVERT) term = term->args[0];
    bool is_running = sum->op == OP_GET && update_of(sum->var->owner, sum->var) == node;
    return is_running && term->op == OP_MUL && term->type == TYPE_DOUBLE &&
                   spread_of(lanes->plan, term) == SPREAD_VARYING
               ? term
               : NULL;
}

static const char *arithmetic(const Lanes *lanes, const Node *node, const char *x, const char *y,
                              int part) {
    Emitter *e = lanes->e;
    const Node *right = node->args[1];
    if (!strcmp(lanes_kind(lanes, node->type), "vx"))
        return C(e, "tq_vx_add(%s, %s)", x, vector_of(lanes, right->args[0], part));
    const Node *product = fused_product(lanes, node);
    if (product)
        return C(e, "tq_vd_add_product(%s, %s, %s)", x, vector_of(lanes, product->args[0], part),
                 vector_of(lanes, product->args[1], part));
    if (node->type == TYPE_INT && node->op == OP_MUL && fits_int32(node->args[0]) &&
        fits_int32(right))
        return C(e, "tq_vi_multiply_narrow(%s, %s)", x, y);
    if (node->type == TYPE_INT &&
        (node->op == OP_DIV || node->op == OP_MOD || node->op == OP_WRAP)) {
        if (!is_power_of_two(right))
            return C(e, "tq_vi_%s(%s, %s)", node->op == OP_DIV ? "divide" : "modulo", x, y);
        if (node->op == OP_DIV)
            return C(e, "%s >> %d", x, __builtin_ctzll((uint64_t)right->integer));
        return C(e, "%s & %" PRId64, x, right->integer - 1);
    }
    /* Lanes that are masked off hold anything, so integers must be free to wrap. */
    if (node->type == TYPE_INT && node->op != OP_SHIFT_RIGHT)
        return C(e, "(tq_vi)((tq_vu)%s %s (tq_vu)%s)", x, infix(node->op), y);
    return C(e, node->type == TYPE_BOOL ? "(tq_vi)(%s %s %s)" : "%s %s %s", x, infix(node->op), y);
}

/* Of a choice between the two doubles that it compares. */
static const char *extreme_taken(const Node *choice) {
    const Node *test = choice->args[0], *then = choice->args[1], *otherwise = choice->args[2];
    if (choice->type != TYPE_DOUBLE || test->op != OP_LESS) return NULL;
    if (test->args[0] == then && test->args[1] == otherwise) return "least";
    return test->args[1] == then && test->args[0] == otherwise ? "greatest" : NULL;
}

static const char *varying_expression(const Lanes *lanes, const Node *node, int part) {
    Emitter *e = lanes->e;
    if (node->op == OP_GET) return C(e, "%s_%d", var_name(e, node->var), part);
    if (node->op == OP_LOAD) return load_expression(lanes, node, part);
    const char *x = vector_of(lanes, node->args[0], part),
               *y = vector_of(lanes, node->args[node->count > 1], part);
    const char *z = vector_of(lanes, node->args[node->count - 1], part),
               *kind = lanes_kind(lanes, node->type);
    switch (node->op) {
    case OP_NEG: return C(e, "-%s", x);
    case OP_ABS:
        return node->type == TYPE_INT ? C(e, "tq_vi_select((tq_vi)(%s < 0), -%s, %s)", x, x, x)
                                      : C(e, "tq_vd_abs(%s)", x);
    case OP_MIN: return C(e, "tq_vi_select((tq_vi)(%s < %s), %s, %s)", y, x, y, x);
    case OP_MAX: return C(e, "tq_vi_select((tq_vi)(%s < %s), %s, %s)", x, y, y, x);
    case OP_OUTSIDE: return C(e, "(tq_vi)((tq_vu)%s >= (tq_vu)%s)", x, y);
    case OP_IS_NAN: return C(e, "(tq_vi)(%s != %s)", x, x);
    case OP_NOT: return C(e, "~%s", x);
    case OP_AND: return C(e, "%s & %s", x, y);
    case OP_OR: return C(e, "%s | %s", x, y);
    case OP_RARE:
    case OP_VALID: return x;
    case OP_SELECT:
        if (extreme_taken(node)) return C(e, "tq_vd_%s(%s, %s)", extreme_taken(node), z, y);
        return C(e, "tq_%s_select(%s, %s, %s)", kind, x, y, z);
    case OP_MAYBE:
        return C(e, "tq_%s_select(%s, %s, %s)", kind, x,
                 splat(lanes, node->type, node->type == TYPE_INT ? "TQ_NA" : "TQ_NA_REAL"), y);
    case OP_CONVERT: return conversion(lanes, node, x);
    case OP_OFFSET: return C(e, "(tq_vi)((tq_vu)%s + (tq_vu)%s * (tq_vu)%s)", x, y, z);
    case OP_CALL: return C(e, "tq_vd_%s(%s)", lanes_function(e->unit, node->callee), x);
    default: return arithmetic(lanes, node, x, y, part);
    }
}

void emit_varying(const Lanes *lanes, const Node *node) {
    Emitter *e = lanes->e;
    if (node->op == OP_CONVERT && !strcmp(lanes_kind(lanes, node->args[0]->type), "vx")) {
        const char **doubts = NEW_ARRAY(e->arena, const char *, lanes->parts);
        EACH_PART(lanes)
        doubts[part] = C(e, "tq_vx_doubt(%s)", vector_of(lanes, node->args[0], part));
        trouble_if_any(lanes, doubts);
    }
    EACH_PART(lanes) {
        line(e, "TQ_UNUSED %s %s = %s;", lanes_type(lanes, node->type),
             vector_of(lanes, node, part), varying_expression(lanes, node, part));
    }
}
