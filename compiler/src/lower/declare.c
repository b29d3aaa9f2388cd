/* declare(): reading it, and holding the kernel's arguments to it. */
#include "lower/lower.h"

#include <string.h>

static const char SPELLING[] = "Write declare(type(x = double(NA)), type(m = integer(n, 3))), with "
                               "logical, integer, double, complex, character or raw.";

bool is_size_one(const Ast *size) {
    return (size->kind == AST_DOUBLE && size->real == 1) ||
           (size->kind == AST_INTEGER && size->integer == 1);
}

static bool is_any_size(const Ast *size) {
    return size->kind == AST_EMPTY || (size->kind <= AST_INTEGER && size->integer == NA_INT);
}

static void read_type(Lowering *L, Frame *frame, const AstArgument *entry) {
    const Ast *type = entry->value;
    Declaration declaration = {
        entry->name, type, NULL, {.kind = SHAPE_VECTOR, .element = TQ_DOUBLE}};
    bool known = is_call_of(type, "numeric");
    for (tq_type element = TQ_RAW; element <= TQ_STRING; element++) {
        if (!is_call_of(type, element_name(element))) continue;
        declaration.shape.element = element;
        known = true;
    }
    if (type->position.line) L->b->where = &type->position;
    if (!entry->name || !known || type->count > MOST_RANK)
        reject(L, "declaration", "this is not a type that tccq knows", SPELLING);
    if (name_index(frame->names, entry->name) < 0 || declaration_of(frame, entry->name))
        reject(
            L, "declaration",
            SAY(L, "`%s` is declared twice, or is neither an argument nor a variable", entry->name),
            "Check its spelling, or remove this declaration.");
    declaration.text = L->unit->host->deparse(L->unit->host, type, 200);
    declaration.shape.rank =
        type->count == 1 && is_size_one(type->arguments[0].value) ? 0 : type->count;
    PUSH(L->arena, frame->declarations, arena_copy(L->arena, &declaration, sizeof declaration));
}

static void read_externs(Lowering *L, Frame *frame, const Ast *code) {
    bool pure = false;
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < code->count; i++) {
            const AstArgument *entry = &code->arguments[i];
            bool is_option =
                entry->name && !strcmp(entry->name, "pure") && entry->value->kind == AST_LOGICAL;
            if (is_option) pure = entry->value->integer == 1;
            if (pass && !is_option && entry->value->kind != AST_EMPTY)
                PUSH(L->arena, frame->externs, read_extern(L, entry, pure));
        }
    }
}

static void read_entries(Lowering *L, Frame *frame, const Ast *code) {
    for (int i = 0; i < code->count; i++) {
        const Ast *entry = code->arguments[i].value;
        if (entry->position.line) L->b->where = &entry->position;
        const char *name = code->arguments[i].name;
        if (name && entry->kind == AST_CALL && entry->callee->kind == AST_SYMBOL &&
            is_among_words(entry->callee->text, " logical integer double complex character raw "))
            reject(L, "declaration", SAY(L, "the type of `%s` is not inside type()", name),
                   SAY(L, "Write declare(type(%s = %s(...))).", name, entry->callee->text));
        if (is_call_of(entry, "{")) read_entries(L, frame, entry);
        if (is_call_of(entry, "extern")) read_externs(L, frame, entry);
        for (int k = 0; is_call_of(entry, "type") && k < entry->count; k++)
            if (entry->arguments[k].value->kind != AST_EMPTY)
                read_type(L, frame, &entry->arguments[k]);
    }
}

static bool is_declare(const Ast *code) {
    const Ast *callee = code->kind == AST_CALL ? code->callee : NULL;
    if (callee && is_call_of(callee, "::") && callee->count == 2)
        callee = callee->arguments[1].value;
    return is_symbol(callee, "declare");
}

void read_declarations(Lowering *L, Frame *frame) {
    const Position *where = L->b->where;
    const Ast *body = frame->function->code->body;
    for (int i = 0; is_call_of(body, "{") && i < body->count; i++)
        if (is_declare(body->arguments[i].value)) read_entries(L, frame, body->arguments[i].value);
    L->b->where = where;
}

const Declaration *declaration_of(const Frame *frame, const char *name) {
    for (int i = 0; i < frame->declarations.count; i++)
        if (!strcmp(frame->declarations.items[i]->name, name)) return frame->declarations.items[i];
    return NULL;
}

/* parallel() asks for threads on the next loop, however little work it seems to have. */
static const Value *lower_declare(Lowering *L, Call *call) {
    for (int i = 0; i < call->count; i++)
        L->parallel_requested |= is_call_of(call->arguments[i].code, "parallel") ||
                                 is_call_of(call->arguments[i].code, "omp");
    return invisibly(L, L->null);
}

const Core core_declare[] = {{"declare", lower_declare, 0, -1, CORE_SYNTAX | CORE_TAKES_TAGS, 0},
                             {0}};

/* ---- The kernel's arguments */

typedef struct Admission {
    Lowering *L;
    Names names; /* of sizes */
    NodeList sizes;
    Value **values; /* per formal; NULL where there is no size to check */
} Admission;

static void reject_if(Lowering *L, Node *condition, const Declaration *declaration, Node *boxed,
                      Node *expected) {
    Builder *b = L->b;
    Node *branch = begin_if(b, rare(b, condition));
    CALL(b, "void tq_reject(tq_call *, const char *, const char *, tq_ref *, tq_int)", LEAVES,
         text_const(b, declaration->name), text_const(b, declaration->text), boxed,
         expected ? expected : int_const(b, -1));
    finish(b, branch);
}

static Node *size_from_value(Lowering *L, const Value *value) {
    if (!is_number(value) || value->rank) return NULL;
    Node *missing, *size = truncated(L, value, &missing);
    return choose(L->b, missing, int_const(L->b, -1), size);
}

/* NULL when it depends on something that this call does not have. */
static Node *size_of(Admission *admission, const Ast *size) {
    static const struct {
        const char *name;
        Op op;
    } OPERATORS[] = {{"+", OP_ADD},  {"-", OP_SUB},   {"*", OP_MUL},  {"%/%", OP_DIV},
                     {"%%", OP_MOD}, {"min", OP_MIN}, {"max", OP_MAX}};
    Lowering *L = admission->L;
    if (size->kind == AST_SYMBOL) {
        int known = name_index(&admission->names, size->text),
            variable = variable_in(L, L->frame, size->text);
        if (known >= 0) return admission->sizes.items[known];
        const Value *value = variable >= 0 ? L->state.items[variable]->value : NULL;
        return value ? size_from_value(L, value) : NULL;
    }
    if (is_call_of(size, "(") && size->count == 1)
        return size_of(admission, size->arguments[0].value);
    for (int i = 0; i < COUNT_OF(OPERATORS); i++) {
        if (!is_call_of(size, OPERATORS[i].name) || size->count != 2) continue;
        Node *x = size_of(admission, size->arguments[0].value),
             *y = size_of(admission, size->arguments[1].value);
        return x && y ? binary_op(L->b, OPERATORS[i].op, x, y) : NULL;
    }
    bool measures = is_call_of(size, "length") || is_call_of(size, "nrow") ||
                    is_call_of(size, "ncol") || is_call_of(size, "[");
    return size->kind != AST_CALL || measures ? size_from_value(L, lower(L, size)) : NULL;
}

static void check_sizes(Admission *admission, const Declaration *declaration, Value *value,
                        Node *boxed, bool computed) {
    Lowering *L = admission->L;
    Builder *b = L->b;
    for (int axis = 0; axis < value->rank; axis++) {
        const Ast *size = declaration->type->arguments[axis].value;
        if (is_any_size(size) || computed != (size->kind == AST_CALL)) continue;
        Node **actual = value->rank > 1 ? &value->extents[axis] : &value->length,
             *wanted = size_of(admission, size);
        if (wanted) {
            reject_if(L, both(b, differs(b, *actual, wanted), negation(b, value->is_null)),
                      declaration, boxed, wanted);
            /* One node for both lets every later comparison of them fold. */
            if (is_false(value->is_null)) *actual = unary_op(b, OP_VALID, wanted);
        } else if (size->kind == AST_SYMBOL && is_false(value->is_null)) {
            PUSH(L->arena, admission->names, size->text);
            PUSH(L->arena, admission->sizes, *actual);
        }
    }
    if (value->rank == 2 && computed)
        value->length =
            unary_op(b, OP_VALID, binary_op(b, OP_MUL, value->extents[0], value->extents[1]));
}

static const Value *admit_declared(Lowering *L, const Declaration *declaration, Node *boxed,
                                   const Shape *shape) {
    if (shape->kind != SHAPE_ANY) {
        reject_if(L, misfits(L, boxed, shape), declaration, boxed, NULL);
        return unbox(L, boxed, shape);
    }
    const Shape *declared = &declaration->shape;
    const Value *fits = evaluate_as(
        L, "l0",
        SAY(L, "(function(x) typeof(x) == \"%s\" && max(1L, length(attr(x, \"dim\"))) == %d%s)(.)",
            element_name(declared->element), declared->rank ? declared->rank : 1,
            declared->rank ? "" : " && length(x) == 1L"),
        VALUES(any_value(L, boxed)));
    reject_if(L, equals_int(L->b, fits->data, 0), declaration, boxed, NULL);
    return any_value(L, boxed);
}

static const Shape *shape_for(Lowering *L, const AstArgument *formal,
                              const Declaration *declaration, const Shape *given) {
    if (!declaration) return given ? given : shape_from_code(L, NULL, NULL);
    if (given && (given->kind == SHAPE_ANY || given->kind == SHAPE_MISSING)) return given;
    Shape *shape = arena_copy(L->arena, &declaration->shape, sizeof(Shape));
    shape->attributed = given && given->attributed;
    shape->maybe_null = formal->value->kind == AST_NULL;
    return shape;
}

void admit_arguments(Lowering *L, Node **boxed, const Shape *const *signature) {
    Frame *frame = L->frame;
    const Ast *code = frame->function->code;
    Module *module = L->unit->module;
    Admission admission = {.L = L, .values = NEW_ARRAY(L->arena, Value *, code->count)};
    for (int i = 0; i < code->count; i++) {
        const Declaration *declaration = declaration_of(frame, code->arguments[i].name);
        const Shape *given = signature ? signature[i] : NULL,
                    *shape = shape_for(L, &code->arguments[i], declaration, given);
        L->guessing |= !declaration && !given;
        PUSH(L->arena, module->signature, shape);
        PUSH(L->arena, module->declared, declaration != NULL);
        if (shape->kind == SHAPE_MISSING) {
            bind_default(L, frame, i);
            continue;
        }
        Value *value = edit(L, declaration ? admit_declared(L, declaration, boxed[i], shape)
                                           : unbox(L, boxed[i], shape));
        if (!strcmp(code->arguments[i].name, "...")) value = edit(L, as_dots(L, value));
        if (declaration && value->kind == SHAPE_VECTOR) admission.values[i] = value;
        if (value->data && value->data->op == OP_CALL) value->data->name = code->arguments[i].name;
        put_slot(L, frame->base + 1 + i, (Slot){.value = value});
    }
    for (int computed = 0; computed < 2; computed++)
        for (int i = 0; i < code->count; i++)
            if (admission.values[i])
                check_sizes(&admission, declaration_of(frame, code->arguments[i].name),
                            admission.values[i], boxed[i], computed);
}
