/* Shapes for undeclared arguments, guessed from their defaults and from how the code uses them. */
#include "diagnose/diagnosis.h"

#include <string.h>

/* A later one overrules an earlier one. */
typedef enum Use { AS_SCALAR, AS_FLAG, AS_VECTOR, AS_MATRIX, AS_CONDITION, AS_OBJECT } Use;

static Use use_as_argument(const Ast *call, int position) {
    static const char OF_VECTORS[] =
        " [ [[ length seq_along sum mean prod var sd median range rev sort order diff cumsum "
        "cumprod cummax cummin which which.max which.min any all unique head tail anyNA %*% ";
    static const char OF_MATRICES[] = " nrow ncol dim rowSums colSums rowMeans colMeans apply ";
    static const char OF_OBJECTS[] = " $ @ inherits class attr attributes UseMethod match.fun "
                                     "match.arg do.call nchar is.character is.list is.function ";
    if (is_call_of(call, "for")) return position == 1 ? AS_VECTOR : AS_SCALAR;
    if (is_call_among(call, " min max ")) return call->count == 1 ? AS_VECTOR : AS_SCALAR;
    if (is_call_among(call, " && || ") || (is_call_of(call, "if") && !position))
        return AS_CONDITION;
    if (is_call_of(call, "!")) return AS_FLAG;
    if (is_call_of(call, "%*%")) return position ? AS_VECTOR : AS_MATRIX;
    if (position) return AS_SCALAR;
    if (is_call_among(call, OF_OBJECTS)) return AS_OBJECT;
    if (is_call_among(call, " [ [[ ") && call->count > 1) {
        int count = call->count - 1 - (call->arguments[call->count - 1].name != NULL);
        if (count > 2 || call->arguments[call->count - 1].value->kind == AST_STRING)
            return AS_OBJECT;
        if (count == 2) return AS_MATRIX;
    }
    if (is_call_among(call, OF_MATRICES)) return AS_MATRIX;
    return is_call_among(call, OF_VECTORS) ? AS_VECTOR : AS_SCALAR;
}

static Use use_in(const Ast *code, const char *name) {
    if (code->kind == AST_FUNCTION) return use_in(code->body, name);
    if (code->kind != AST_CALL) return AS_SCALAR;
    Use use = is_symbol(code->callee, name) ? AS_OBJECT : AS_SCALAR;
    for (int i = 0; i < code->count; i++) {
        const Ast *argument = code->arguments[i].value;
        Use here = is_symbol(argument, name) ? use_as_argument(code, i) : use_in(argument, name);
        if (here > use) use = here;
    }
    return use;
}

static Shape guess_shape(const AstArgument *formal, const Ast *body) {
    Use use = use_in(body, formal->name);
    AstKind preset = formal->value->kind;
    bool is_literal = preset == AST_LOGICAL || is_number_literal(formal->value);
    if (use == AS_OBJECT || !strcmp(formal->name, "...") || (preset != AST_EMPTY && !is_literal))
        return (Shape){.kind = SHAPE_ANY};
    Shape shape = {.kind = SHAPE_VECTOR, .element = TQ_DOUBLE};
    if (preset == AST_EMPTY) shape.rank = use == AS_MATRIX ? 2 : use == AS_VECTOR;
    if (preset != AST_EMPTY && (use == AS_VECTOR || use == AS_MATRIX))
        return (Shape){.kind = SHAPE_ANY};
    if (preset == AST_INTEGER) shape.element = TQ_INTEGER;
    if (use == AS_FLAG || use == AS_CONDITION ||
        (preset == AST_LOGICAL && formal->value->integer != NA_INT))
        shape.element = TQ_LOGICAL;
    return shape;
}

const Shape **guess_signature(Arena *arena, const Ast *function) {
    const Shape **signature = NEW_ARRAY(arena, const Shape *, function->count);
    for (int i = 0; i < function->count; i++) {
        Shape shape = guess_shape(&function->arguments[i], function->body);
        if (shape.kind != SHAPE_ANY) signature[i] = arena_copy(arena, &shape, sizeof shape);
    }
    return signature;
}
