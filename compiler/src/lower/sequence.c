/* `:`, seq_len() and seq_along(): vectors that subscripts and loops use without making them. */
#include "lower/lower.h"

#include <float.h>

Value *sequence_value(Lowering *L, tq_type element, Node *first, Node *step, Node *length) {
    Builder *b = L->b;
    Value *model = vector(L, element, NULL, length);
    model->sequence =
        arena_copy(L->arena, &(Sequence){first, step, bool_const(b, false)}, sizeof(Sequence));
    Node *producer = begin_producer(b, element, 1, &length);
    Value *made = finish_producer(L, producer,
                                  element_at(L, model, index_along(b, producer, 0), NULL), length);
    made->sequence = model->sequence;
    return made;
}

static Node *last_of(Builder *b, const Sequence *sequence, Node *length) {
    return binary_op(b, OP_ADD, sequence->first,
                     binary_op(b, OP_MUL, plus(b, length, -1), sequence->step));
}

/* The integer in a number; *odd says that there is none. */
static Node *whole_number(Lowering *L, const Value *number, Node **odd) {
    Builder *b = L->b;
    Node *whole = truncated(L, number, odd);
    if (number->data->type == TYPE_INT) return whole;
    if (!number->data->whole)
        *odd = either(b, *odd, rare(b, differs(b, convert(b, whole, TYPE_DOUBLE), number->data)));
    *odd = either(b, *odd, beyond_integers(b, whole));
    return whole;
}

const Sequence *shifted_sequence(Lowering *L, const Value *x, const Value *y, Op op) {
    Builder *b = L->b;
    const Value *run = x->sequence ? x : y, *shift = x->sequence ? y : x;
    if (!run->sequence || shift->rank || shift->element == TQ_EXTENDED) return NULL;
    if (shift->data->op == OP_CONST && shift->data->type == TYPE_DOUBLE && !shift->data->whole)
        return NULL;
    Sequence shifted = *run->sequence;
    Node *odd, *amount = whole_number(L, shift, &odd);
    shifted.first = run == x ? binary_op(b, op, shifted.first, amount)
                             : binary_op(b, op, amount, shifted.first);
    if (run == y && op == OP_SUB) shifted.step = unary_op(b, OP_NEG, shifted.step);
    if (!is_int(x->type, TQ_DOUBLE) && !is_int(y->type, TQ_DOUBLE))
        odd = either(b, odd,
                     either(b, beyond_integers(b, shifted.first),
                            beyond_integers(b, last_of(b, &shifted, run->length))));
    shifted.broken = either(b, shifted.broken, odd);
    return arena_copy(L->arena, &shifted, sizeof shifted);
}

static const Value *end_of_range(Lowering *L, const Value *value) {
    fail_if(L, equals_int(L->b, value->length, 0), "range", "integer():1");
    return only_element(L, value);
}

/* Which way a range runs, with the way that its author most likely meant as the usual one. */
static Node *runs_down(Builder *b, Node *from, Node *to) {
    bool counts_down = to->op == OP_CONST && from->op != OP_CONST && to->range.high <= 2;
    return counts_down ? negation(b, rare(b, less(b, from, to))) : rare(b, less(b, to, from));
}

static const Value *lower_colon(Lowering *L, Call *call) {
    Builder *b = L->b;
    if (!is_number(OPERAND(call, 0)) || !is_number(OPERAND(call, 1))) return NULL;
    const Value *from = end_of_range(L, OPERAND(call, 0)), *to = end_of_range(L, OPERAND(call, 1));
    if (is_unreachable(b)) return L->null;
    if (is_widened(L) ||
        (from->data->op == OP_CONST && from->element == TQ_DOUBLE && !from->data->whole))
        return evaluate_as(L, "n1", ".:.", VALUES(from, to));
    fail_if(L, either(b, rare(b, is_missing(L, from)), rare(b, is_missing(L, to))), "range",
            "NA:1");
    Node *odd, *missing, *first = whole_number(L, from, &odd), *down, *length;
    guess_unless(L, odd, "guess", "a range did not start at an integer");
    if (to->data->type == TYPE_INT || to->data->whole) {
        Node *last = truncated(L, to, &missing);
        down = runs_down(b, first, last);
        length = plus(
            b,
            choose(b, down, binary_op(b, OP_SUB, first, last), binary_op(b, OP_SUB, last, first)),
            1);
    } else {
        Node *start = convert(b, first, TYPE_DOUBLE);
        Node *span = unary_op(b, OP_ABS, binary_op(b, OP_SUB, to->data, start));
        down = runs_down(b, start, to->data);
        span = binary_op(b, OP_ADD, binary_op(b, OP_ADD, span, double_const(b, 1)),
                         double_const(b, FLT_EPSILON));
        length = convert(b, span, TYPE_INT);
    }
    Sequence range = {first, choose(b, down, int_const(b, -1), int_const(b, 1)), NULL};
    length = checked_length(L, length);
    if (to->data->type != TYPE_INT)
        guess_unless(L, beyond_integers(b, last_of(b, &range, length)), "guess",
                     "a range left the integers");
    return sequence_value(L, TQ_INTEGER, first, range.step, length);
}

static const Value *one_to(Lowering *L, Node *length) {
    return sequence_value(L, TQ_INTEGER, int_const(L->b, 1), int_const(L->b, 1), length);
}

static const Value *lower_seq_len(Lowering *L, Call *call) {
    Builder *b = L->b;
    if (!is_number(OPERAND(call, 0))) return NULL;
    const Value *count = only_element(L, OPERAND(call, 0));
    Node *missing, *length = truncated(L, count, &missing);
    Node *negative = less(b, unless_missing(count->data), constant(b, count->data->type, 0));
    fail_if(L, either(b, missing, rare(b, negative)), "range", "seq_len(-1)");
    return one_to(L, checked_length(L, length));
}

static const Value *lower_seq_along(Lowering *L, Call *call) {
    const Value *x = OPERAND(call, 0);
    if (x->kind == SHAPE_ANY) x = evaluate_as(L, "i1", "seq_along(.)", VALUES(x));
    return one_to(L, x->length);
}

const Core core_sequences[] = {
    {":", lower_colon, 2, 2, 0, 0},
    {"seq_len", lower_seq_len, 1, 1, 0, 0},
    {"seq_along", lower_seq_along, 1, 1, CORE_TAKES_ANY | CORE_TAKES_NULL, 0},
    {0},
};
