/* Linear forms over atoms. A node that may wrap is an atom, so forms are exact. */
#include "analyse/analyse.h"

#include <math.h>
#include <stdlib.h>

static const Affine ZERO = {0};

static bool add_product(int64_t *total, int64_t x, int64_t factor) {
    int64_t product;
    return !__builtin_mul_overflow(x, factor, &product) &&
           !__builtin_add_overflow(*total, product, total) && *total > -HUGE_INT * 4 &&
           *total < HUGE_INT * 4;
}

bool affine_sum(Affine *sum, const Affine *x, const Affine *y, int64_t factor) {
    Affine result; /* clearing the unused terms is most of the work otherwise */
    result.constant = x->constant;
    result.count = 0;
    if (!add_product(&result.constant, y->constant, factor)) return false;
    for (int i = 0, j = 0; i < x->count || j < y->count;) {
        int left = i < x->count ? x->terms[i].atom->id : INT32_MAX;
        int right = j < y->count ? y->terms[j].atom->id : INT32_MAX;
        Term term = left <= right ? x->terms[i++] : (Term){y->terms[j].atom, 0};
        if (right <= left && !add_product(&term.factor, y->terms[j++].factor, factor)) return false;
        if (!term.factor) continue;
        if (result.count == MOST_ATOMS || llabs(term.factor) > INT32_MAX) return false;
        result.terms[result.count++] = term;
    }
    sum->constant = result.constant;
    sum->count = result.count;
    for (int i = 0; i < result.count; i++) sum->terms[i] = result.terms[i];
    return true;
}

static bool expand(Arena *arena, Node *node, Affine *form) {
    if (node->op == OP_CONST) {
        *form = (Affine){.constant = node->integer};
        return true;
    }
    if (node->type != TYPE_INT || isinf(node->range.low) || isinf(node->range.high)) return false;
    switch (node->op) {
    case OP_ADD:
    case OP_SUB:
        return affine_sum(form, affine_of(arena, node->args[0]), affine_of(arena, node->args[1]),
                          node->op == OP_ADD ? 1 : -1);
    case OP_VALID: *form = *affine_of(arena, node->args[0]); return true;
    case OP_NEG: return affine_sum(form, &ZERO, affine_of(arena, node->args[0]), -1);
    case OP_MUL:
        return node->args[1]->op == OP_CONST &&
               affine_sum(form, &ZERO, affine_of(arena, node->args[0]), node->args[1]->integer);
    default: return false;
    }
}

const Affine *affine_of(Arena *arena, Node *node) {
    if (node->affine) return node->affine;
    Affine *form = NEW(arena, Affine);
    if (!expand(arena, node, form)) *form = (Affine){.count = 1, .terms = {{node, 1}}};
    return node->affine = form;
}

int64_t affine_factor(const Affine *form, const Node *atom) {
    for (int i = 0; i < form->count; i++)
        if (form->terms[i].atom == atom) return form->terms[i].factor;
    return 0;
}

bool affine_same_terms(const Affine *x, const Affine *y) {
    Affine difference;
    return affine_sum(&difference, x, y, -1) && !difference.count;
}

bool affine_equal(const Affine *x, const Affine *y) {
    return x->constant == y->constant && affine_same_terms(x, y);
}

double affine_lowest(const Affine *form) {
    double lowest = (double)form->constant, size = fabs(lowest);
    for (int i = 0; i < form->count; i++) {
        const Term *term = &form->terms[i];
        double part = (double)term->factor *
                      (term->factor > 0 ? term->atom->range.low : term->atom->range.high);
        lowest += part;
        size += fabs(part);
    }
    if (!isfinite(size)) return -INFINITY;
    return size < 0x1p53 ? lowest : lowest - size * 0x1p-50; /* the sum may have been rounded */
}

Node *affine_node(Builder *b, const Affine *form) {
    Node *total = NULL;
    for (int i = 0; i < form->count; i++) {
        int64_t factor = form->terms[i].factor;
        bool subtracts = total && factor < 0;
        Node *term =
            binary_op(b, OP_MUL, form->terms[i].atom, int_const(b, subtracts ? -factor : factor));
        total = total ? binary_op(b, subtracts ? OP_SUB : OP_ADD, total, term) : term;
    }
    return total ? plus(b, total, form->constant) : int_const(b, form->constant);
}
