/* C functions that the user declares:
 *
 *     declare(extern(name = function(a = double(1), out = writable(double(n))) double(1))) */
#include "lower/lower.h"

#include <string.h>

struct Extern {
    const char *name;
    const Ast *signature;
    const Callee *callee;
    bool pure;
};

const char *extern_name(const Extern *external) {
    return external->name;
}

static const Ast *unwrapped(const Ast *type) {
    return is_call_of(type, "writable") && type->count == 1 ? type->arguments[0].value : type;
}

static const char *c_type_for(Lowering *L, const Ast *written, bool is_result) {
    static const char *const TYPES[][2] = {
        {"double", "double"}, {"integer", "int"}, {"raw", "unsigned char"}, {"size", "size_t"}};
    const Ast *type = unwrapped(written);
    if (is_result && type->kind == AST_NULL) return "void";
    for (int i = 0; i < COUNT_OF(TYPES); i++) {
        if (!is_call_of(type, TYPES[i][0]) || type->count > 1) continue;
        bool is_vector = type != written || (type->count && !is_size_one(type->arguments[0].value));
        if (is_vector && !is_result && i < 3)
            return SAY(L, "%s%s *", type == written ? "const " : "", TYPES[i][1]);
        if (!is_vector && (i < 2 || (i == 3 && !is_result))) return TYPES[i][1];
    }
    reject(L, "extern", "this is not a type that a C function can take or give",
           "Use double(1), integer(1), size(1), a vector such as double(n) or writable(raw(n)), "
           "or NULL for no result.");
}

const Extern *read_extern(Lowering *L, const AstArgument *entry, bool pure) {
    const char *name = entry->name;
    static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    bool is_identifier =
        name && !name[strspn(name, LETTERS)] && name[0] > '9' && strncmp(name, "tq_", 3) != 0;
    if (!is_identifier || entry->value->kind != AST_FUNCTION)
        reject(L, "extern", "an extern is a C function's name and its signature",
               "Write extern(add = function(a = double(1), b = double(1)) double(1)).");
    const Ast *signature = entry->value;
    Text prototype = {.arena = L->arena};
    text_format(&prototype, "%s %s(", c_type_for(L, signature->body, true), name);
    for (int i = 0; i < signature->count; i++)
        text_format(&prototype, "%s%s", i ? ", " : "",
                    c_type_for(L, signature->arguments[i].value, false));
    text_add(&prototype, signature->count ? ")" : "void)");
    /* Pure does not promise that it is safe on any input or thread. */
    const Callee *callee = c_function(L, prototype.chars, pure);
    if (callee->effect == EFFECT_PURE) callee = callee_for(L->unit, prototype.chars, EFFECT_STABLE);
    return arena_copy(L->arena, &(Extern){name, signature, callee, pure}, sizeof(Extern));
}

/* The length that a vector parameter must have, if its signature says. */
static Node *required_length(Lowering *L, const Extern *external, int formal, const Value **values,
                             Node **args) {
    const Ast *signature = external->signature,
              *type = unwrapped(signature->arguments[formal].value);
    const Ast *size = type->count ? type->arguments[0].value : NULL;
    if (size && (size->kind == AST_INTEGER || size->kind == AST_DOUBLE))
        return int_const(L->b, size->kind == AST_DOUBLE ? (int64_t)size->real : size->integer);
    for (int i = 0; size && size->kind == AST_SYMBOL && i < signature->count; i++)
        if (!strcmp(signature->arguments[i].name, size->text) && args[i]->type == TYPE_INT)
            return args[i];
    for (int i = 0; size && size->kind == AST_SYMBOL && i < formal; i++) {
        const Ast *earlier = unwrapped(signature->arguments[i].value);
        if (earlier->count && is_symbol(earlier->arguments[0].value, size->text))
            return values[i]->length;
    }
    return NULL;
}

static void check_extern_sizes(Lowering *L, const Extern *external, const Value **values,
                               Node **args) {
    Builder *b = L->b;
    for (int i = 0; i < external->signature->count; i++) {
        const Parameter *parameter = &external->callee->parameters.items[i];
        const char *subject =
            SAY(L, "`%s` of `%s`", external->signature->arguments[i].name, external->name);
        Node *length =
            parameter->type == TYPE_REF ? required_length(L, external, i, values, args) : NULL;
        if (length)
            fail_with(
                L, differs(b, values[i]->length, length),
                SAY(L, "stop(%s, \" must have length \", ., \", not \", .)",
                    quoted_for_r(L->arena, subject)),
                VALUES(scalar(L, TQ_INTEGER, length), scalar(L, TQ_INTEGER, values[i]->length)));
        if (!strcmp(parameter->c_type, "size_t"))
            fail_if(L, less(b, args[i], int_const(b, 0)), "extern",
                    SAY(L, "stop(%s, \" must not be negative or NA\")",
                        quoted_for_r(L->arena, subject)));
    }
}

const Value *call_extern(Lowering *L, Call *call) {
    note_signal(L, false);
    const Extern *external = call->callee->external;
    const Ast *signature = external->signature;
    const int *formals = match_arguments(L, signature, call);
    if (!formals || call->count != signature->count)
        reject(L, "extern",
               SAY(L, "this call does not match the signature of `%s`", external->name),
               "Give each of its arguments once.");
    evaluate_arguments(L, call);
    if (is_unreachable(L->b)) return L->null;
    const Value **values = NEW_ARRAY(L->arena, const Value *, call->count);
    Node **args = NEW_ARRAY(L->arena, Node *, call->count);
    for (int i = 0; i < call->count; i++) {
        const Parameter *parameter = &external->callee->parameters.items[formals[i]];
        values[formals[i]] = OPERAND(call, i) ? not_null(L, OPERAND(call, i)) : L->null;
        if (values[formals[i]]->kind == SHAPE_ANY && L->guessing) return values[formals[i]];
        if (!(args[formals[i]] = pass_to_c(L, parameter, &values[formals[i]])))
            reject(L, "extern",
                   SAY(L, "`%s` of `%s` is not a %s", signature->arguments[formals[i]].name,
                       external->name, parameter->c_type),
                   "Convert it with as.double(), as.integer() or as.raw().");
    }
    check_extern_sizes(L, external, values, args);
    if (!external->pure) evaluate(L, "NULL", BUILTIN_UNREPEATABLE, 0, NULL);
    const Value *result = c_result(L, call_with(L->b, external->callee, call->count, args));
    Names names = {0};
    LIST_OF(const Value *) written = {0};
    for (int i = 0; i < call->count; i++) {
        if (external->callee->parameters.items[i].passing != PASS_WRITABLE) continue;
        PUSH(L->arena, names, signature->arguments[i].name);
        PUSH(L->arena, written, values[i]);
    }
    return written.count > 1 ? record(L, written.count, names.items, written.items)
           : written.count   ? written.items[0]
                             : result;
}
