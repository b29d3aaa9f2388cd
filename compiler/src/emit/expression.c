/* C expressions. Each is parenthesised, and total wherever its node is pure. */
#include "emit/emit.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

Spelling *spelling(const Node *node) {
    return node->note;
}

const char *c_type(Type type) {
    static const char *const NAMES[] = {"void ",      "int ",         "tq_int ",
                                        "double ",    "long double ", "tq_complex ",
                                        "tq_string ", "tq_ref *",     "const char *"};
    return NAMES[type];
}

const char *c_element_type(tq_type element) {
    static const char *const NAMES[] = {"unsigned char", "int",       "int",      "double",
                                        "tq_complex",    "tq_string", "tq_ref *", "long double"};
    return NAMES[element];
}

/* The number makes it unique, so the user's name can be cut down to what C allows. */
const char *identifier(Emitter *e, const char *name, const char *kind, int id) {
    enum { LONGEST = 24 };
    char kept[LONGEST + 1];
    int length = 0;
    for (const char *at = name ? name : ""; *at && length < LONGEST; at++) {
        bool letter = (*at >= 'a' && *at <= 'z') || (*at >= 'A' && *at <= 'Z');
        if (letter || (length && isdigit((unsigned char)*at)))
            kept[length++] = *at;
        else if (length && kept[length - 1] != '_')
            kept[length++] = '_';
    }
    kept[length] = '\0';
    return C(e, "%s%s%s%d", kept, length && kept[length - 1] != '_' ? "_" : "", kind, id);
}

const char *var_name(Emitter *e, const Var *var) {
    return identifier(e, var->name, "v", var->id);
}

static const char *double_literal(Emitter *e, const Node *node) {
    double value = node->real;
    if (node->integer == NA_BITS) return "TQ_NA_REAL";
    if (!isfinite(value)) return C(e, "tq_from_bits(0x%" PRIx64 "ULL)", (uint64_t)node->integer);
    bool is_short = value == trunc(value) && fabs(value) < 1e9;
    const char *size = is_short ? C(e, "%d.0", (int)fabs(value)) : C(e, "%a", fabs(value));
    return signbit(value) ? C(e, "(-%s)", size) : size;
}

const char *missing_value(Emitter *e, tq_type element) {
    switch (element) {
    case TQ_LOGICAL:
    case TQ_INTEGER: return "TQ_NA";
    case TQ_DOUBLE:
    case TQ_EXTENDED: return "TQ_NA_REAL";
    case TQ_COMPLEX: return C(e, "%s(TQ_NA_REAL, TQ_NA_REAL)", use_symbol(e, "tq_complex_of"));
    case TQ_STRING: return C(e, "%s()", use_symbol(e, "tq_na_string"));
    default: return "0";
    }
}

const char *operand(Emitter *e, const Node *node) {
    if (node->op != OP_CONST) return spelling(node)->text;
    switch (node->type) {
    case TYPE_DOUBLE: return double_literal(e, node);
    case TYPE_COMPLEX: return missing_value(e, TQ_COMPLEX);
    case TYPE_STRING: return missing_value(e, TQ_STRING);
    case TYPE_REF: return "((tq_ref *)0)";
    case TYPE_TEXT: return node->text ? quoted_for_c(e->arena, node->text) : "((const char *)0)";
    case TYPE_INT:
        if (node->integer == NA_INT) return "TQ_NA";
        return C(e, node->integer < 0 ? "(%" PRId64 "LL)" : "%" PRId64 "LL", node->integer);
    default: return node->integer ? "1" : "0";
    }
}

const char *elements_of(Emitter *e, const Node *buffer, tq_type element) {
    if (buffer->op == OP_CONST) return C(e, "((%s *)0)", c_element_type(element));
    const char *pointer = C(e, "%s_at", operand(e, buffer));
    bool same = !strcmp(spelling(buffer)->pointer_type, c_element_type(element));
    return same ? pointer : C(e, "((%s *)%s)", c_element_type(element), pointer);
}

static const char *call_operand(Emitter *e, const Node *call, int i, const char *text) {
    if (i >= call->callee->parameters.count)
        return call->args[i]->type == TYPE_INT ? C(e, "(tq_int)%s", text) : text;
    const Parameter *parameter = &call->callee->parameters.items[i];
    switch (parameter->passing) {
    case PASS_VALUE: return text;
    case PASS_ADDRESS: return C(e, "(%s[]){%s}", parameter->c_type, text);
    default: return elements_of(e, call->args[i], parameter->element);
    }
}

static void declare_callee(Emitter *e, const Callee *callee) {
    int known = e->unit->module->symbols.count;
    use_symbol(e, callee->name);
    if (e->unit->module->symbols.count == known || !strncmp(callee->name, "tq_", strlen("tq_")))
        return;
    char *prototype = C(e, "%s", callee->prototype);
    for (char *at = prototype; (at = strchr(at, '&'));) *at = '*';
    text_format(&e->declarations, "%s;\n", prototype);
}

static const char *call_expression(Emitter *e, const Node *call, const char *const *args) {
    const Callee *callee = call->callee;
    declare_callee(e, callee);
    Text text = {.arena = e->arena};
    text_format(&text, "%s(%s", callee->name, callee->takes_call ? "call" : "");
    for (int i = 0; i < call->count; i++)
        text_format(&text, "%s%s", i || callee->takes_call ? ", " : "",
                    call_operand(e, call, i, args[i]));
    text_add(&text, ")");
    return call->type == TYPE_INT && strcmp(callee->c_result, "tq_int") != 0
               ? C(e, "((tq_int)%s)", text.chars)
               : text.chars;
}

static const char *integer_division(Emitter *e, const Node *node, const char *x, const char *y) {
    const Node *dividend = node->args[0], *divisor = node->args[1];
    const char *sign = node->op == OP_DIV ? "/" : "%";
    if (is_power_of_two(divisor) && node->op == OP_MOD)
        return C(e, "(%s & %" PRId64 "LL)", x, divisor->integer - 1);
    if (is_power_of_two(divisor))
        return C(e, "(%s >> %d)", x, __builtin_ctzll((uint64_t)divisor->integer));
    if (dividend->range.low >= 0 && divisor->op == OP_CONST && divisor->integer > 0)
        return C(e, "(%s %s %s)", x, sign, y);
    return C(e, "tq_int_%s(%s, %s)", node->op == OP_DIV ? "divide" : "modulo", x, y);
}

static const char *conversion(Emitter *e, const Node *node, const char *x) {
    const Node *from = node->args[0];
    bool is_safe = from->type == TYPE_BOOL ||
                   (!from->range.nan && from->range.low > -0x1p52 && from->range.high < 0x1p52);
    if (node->type == TYPE_INT && !is_safe)
        return C(e, "tq_truncate%s(%s)", node->integer ? "_roughly" : "", x);
    const char *type = c_type(node->type);
    return C(e, "((%.*s)%s)", (int)strlen(type) - 1, type, x);
}

const char *infix(Op op) {
    switch (op) {
    case OP_ADD: return "+";
    case OP_SUB: return "-";
    case OP_MUL: return "*";
    case OP_DIV: return "/";
    case OP_BIT_AND: return "&";
    case OP_BIT_OR: return "|";
    case OP_BIT_XOR: return "^";
    case OP_SHIFT_LEFT: return "<<";
    case OP_SHIFT_RIGHT: return ">>";
    case OP_LESS: return "<";
    case OP_AT_MOST: return "<=";
    case OP_EQUAL: return "==";
    default: return NULL;
    }
}

static const char *memory_expression(Emitter *e, const Node *node, const char *const *args) {
    int escapes = node->marks.escapes;
    switch (node->op) {
    case OP_ALLOC:
        return C(e, "%s(call, %d, %s, %d)", use_symbol(e, "tq_alloc"), node->element, args[0],
                 escapes);
    case OP_OWN:
        return C(e, "TQ_IS_OWNED(%s, %s) ? %s : %s(call, %s, %s, %d)", args[0], args[1], args[0],
                 use_symbol(e, "tq_own"), args[0], args[1], escapes);
    case OP_GROW:
        return C(e, "TQ_RARELY(%s > %s) ? %s(call, %s, %s, %s) : %s", args[2], args[1],
                 use_symbol(e, "tq_grow"), args[0], args[1], args[2], args[0]);
    default: {
        const char *element = C(e, "%s[%s]", elements_of(e, node->args[0], node->element), args[1]);
        return is_true(node->args[2])
                   ? element
                   : C(e, "%s ? %s : %s", args[2], element, missing_value(e, node->element));
    }
    }
}

const char *expression(Emitter *e, const Node *node, const char *const *args) {
    const char *x = args[0], *y = args[1];
    bool is_integer = node->type == TYPE_INT;
    if (is_integer && (node->op == OP_DIV || node->op == OP_MOD))
        return integer_division(e, node, x, y);
    bool may_wrap =
        is_integer && isinf(node->range.high) && infix(node->op) && node->op != OP_SHIFT_RIGHT;
    if (may_wrap) return C(e, "((tq_int)((unsigned long long)%s %s %s))", x, infix(node->op), y);
    if (infix(node->op)) return C(e, "(%s %s %s)", x, infix(node->op), y);
    switch (node->op) {
    case OP_NEG: return C(e, "(-%s)", x);
    case OP_ABS:
        return C(e,
                 is_integer                  ? "TQ_MAX(%s, -%s)"
                 : node->type == TYPE_DOUBLE ? "TQ_ABS(%s)"
                                             : "TQ_MAX(%s, -%s)",
                 x, x);
    case OP_MIN: return C(e, "TQ_MIN(%s, %s)", x, y);
    case OP_MAX: return C(e, "TQ_MAX(%s, %s)", x, y);
    case OP_OUTSIDE: return C(e, "((unsigned long long)%s >= (unsigned long long)%s)", x, y);
    case OP_IS_NAN: return C(e, "(%s != %s)", x, x);
    case OP_NOT: return C(e, "(!%s)", x);
    /* What is rare should branch, and what depends on the data should not. */
    case OP_AND: return C(e, node->has_rare ? "(%s && %s)" : "(%s & %s)", x, y);
    case OP_OR:
        if (node->args[0]->op == OP_IS_NAN && node->args[1]->op == OP_IS_NAN &&
            node->args[0]->args[0]->type == node->args[1]->args[0]->type)
            return C(e, "TQ_EITHER_NAN(%s, %s)", operand(e, node->args[0]->args[0]),
                     operand(e, node->args[1]->args[0]));
        return C(e, node->has_rare ? "(%s || %s)" : "(%s | %s)", x, y);
    case OP_RARE: return C(e, "TQ_RARELY(%s)", x);
    case OP_SELECT: return C(e, "(%s ? %s : %s)", x, y, args[2]);
    case OP_MAYBE:
        return C(e, "(TQ_RARELY(%s) ? %s : %s)", x, is_integer ? "TQ_NA" : "TQ_NA_REAL", y);
    case OP_VALID: return x;
    case OP_CONVERT: return conversion(e, node, x);
    case OP_PART: return C(e, "%s.%c", x, node->integer ? 'i' : 'r');
    case OP_OFFSET: return C(e, "(%s + %s * %s)", x, y, args[2]);
    case OP_WRAP: return C(e, "tq_int_modulo(%s, %s)", x, y);
    case OP_CALL: return call_expression(e, node, args);
    case OP_GET: return var_name(e, node->var);
    case OP_PARAM: return C(e, "p%d", (int)node->integer);
    case OP_INPUT: return C(e, "inputs[%d]", (int)node->integer);
    default: return memory_expression(e, node, args);
    }
}
