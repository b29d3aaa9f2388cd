/* Reads language objects, walking the spans of their source text alongside. A node that the text
 * does not account for takes its parent's position. */
#include "read/reader.h"

#include "host/glue.h"
#include "read/spans.h"

#include <string.h>

enum { DEEPEST_NESTING = 1000, MOST_NODES = 1000000 };

typedef struct Reader {
    Arena *arena;
    bool text_differs;
} Reader;

static Ast *read_node(Reader *reader, SEXP code, const Span *span, Position outer);

static void check_size(SEXP code, int depth, int *nodes) {
    if (depth > DEEPEST_NESTING || ++*nodes > MOST_NODES) {
        bool is_deep = depth > DEEPEST_NESTING;
        SEXP limit = PROTECT(Rf_ScalarInteger(is_deep ? DEEPEST_NESTING : MOST_NODES));
        call_package(is_deep ? "refuse_nesting" : "refuse_size", 1, limit);
        UNPROTECT(1);
    }
    for (; TYPEOF(code) == LANGSXP || TYPEOF(code) == LISTSXP; code = CDR(code))
        check_size(CAR(code), depth + 1, nodes);
}

static bool is_ascii(const char *text) {
    while (*text && !(*text & 0x80)) text++;
    return !*text;
}

static AstKind read_string(Reader *reader, Ast *node, SEXP code) {
    SEXP string = STRING_ELT(code, 0);
    if (string == NA_STRING) return AST_STRING;
    if (!is_ascii(CHAR(string)) && !Rf_asLogical(call_package("survives_utf8", 1, code)))
        return AST_OBJECT;
    node->text = utf8_text(reader->arena, string);
    return AST_STRING;
}

static AstKind read_literal(Reader *reader, Ast *node, SEXP code) {
    if (code == R_NilValue) return AST_NULL;
    if (!Rf_isVectorAtomic(code) || XLENGTH(code) != 1 || ANY_ATTRIB(code)) return AST_OBJECT;
    switch (TYPEOF(code)) {
    case LGLSXP: node->integer = LOGICAL_ELT(code, 0); return AST_LOGICAL;
    case INTSXP: node->integer = INTEGER_ELT(code, 0); return AST_INTEGER;
    case REALSXP: node->real = REAL_ELT(code, 0); return AST_DOUBLE;
    case CPLXSXP:
        node->real = COMPLEX_ELT(code, 0).r;
        node->imaginary = COMPLEX_ELT(code, 0).i;
        return AST_COMPLEX;
    case STRSXP: return read_string(reader, node, code);
    default: return AST_OBJECT;
    }
}

static void read_symbol(Reader *reader, Ast *node, SEXP symbol, const Span *span) {
    node->kind = AST_SYMBOL;
    node->text = utf8_text(reader->arena, PRINTNAME(symbol));
    if (!span || !span->token || !is_ascii(node->text)) return;
    int letter = *span->token | 0x20;
    if (letter >= 'a' && letter <= 'z' &&
        strncmp(span->token, node->text, (size_t)span->token_length) != 0)
        reader->text_differs = true;
}

/* The first of a span's children, if it has as many as the code has. */
static const Span *children(Reader *reader, const Span *span, int count) {
    if (span && span->count == count) return span->first;
    reader->text_differs = true;
    return NULL;
}

/* Returns the span after the last one used. */
static const Span *read_arguments(Reader *reader, Ast *node, SEXP list, const Span *span) {
    node->count = Rf_length(list);
    AstArgument *argument = NEW_ARRAY(reader->arena, AstArgument, node->count);
    node->arguments = argument;
    for (; list != R_NilValue; list = CDR(list), argument++) {
        if (TYPEOF(TAG(list)) == SYMSXP)
            argument->name = utf8_text(reader->arena, PRINTNAME(TAG(list)));
        argument->value = read_node(reader, CAR(list), span, node->position);
        if (span) span = span->next;
    }
    return span;
}

static void read_function(Reader *reader, Ast *node, SEXP formals, SEXP body, const Span *span) {
    node->kind = AST_FUNCTION;
    span = read_arguments(reader, node, formals, children(reader, span, Rf_length(formals) + 1));
    node->body = read_node(reader, body, span, node->position);
}

static void read_call(Reader *reader, Ast *node, SEXP call, const Span *span) {
    node->kind = AST_CALL;
    span = children(reader, span, Rf_length(call));
    node->callee = read_node(reader, CAR(call), span, node->position);
    read_arguments(reader, node, CDR(call), span ? span->next : NULL);
}

static bool is_call_of(SEXP code, const char *name) {
    return TYPEOF(code) == LANGSXP && TYPEOF(CAR(code)) == SYMSXP &&
           !strcmp(CHAR(PRINTNAME(CAR(code))), name);
}

static bool is_function_literal(SEXP code) {
    if (!is_call_of(code, "function") || Rf_length(code) < 3) return false;
    SEXP formal = CADR(code);
    while (TYPEOF(formal) == LISTSXP && TYPEOF(TAG(formal)) == SYMSXP) formal = CDR(formal);
    return formal == R_NilValue;
}

static Ast *read_node(Reader *reader, SEXP code, const Span *span, Position outer) {
    /* Deparsing adds the parentheses that code built by a program does without. */
    while (span && span->is_parenthesis && !is_call_of(code, "(")) span = span->last;
    Ast *node = NEW(reader->arena, Ast);
    node->source = code;
    node->position = span ? span->position : outer;
    if (code == R_MissingArg) {
        node->kind = AST_EMPTY;
    } else if (TYPEOF(code) == SYMSXP) {
        read_symbol(reader, node, code, span);
    } else if (is_function_literal(code)) {
        read_function(reader, node, CADR(code), CADDR(code), span);
    } else if (TYPEOF(code) == LANGSXP) {
        read_call(reader, node, code, span);
    } else {
        node->kind = read_literal(reader, node, code);
    }
    return node;
}

/* `text` is what the R functions written_source() and deparsed_source() give. */
static const Span *spans_of(Arena *arena, SEXP text) {
    SEXP lines = list_field(text, "lines"), file = list_field(text, "file");
    const int *extent = INTEGER(list_field(text, "extent"));
    const char **copies = NEW_ARRAY(arena, const char *, Rf_length(lines));
    for (int i = 0; i < Rf_length(lines); i++) copies[i] = utf8_text(arena, STRING_ELT(lines, i));
    SourceText source = {
        .file = Rf_isString(file) ? utf8_text(arena, STRING_ELT(file, 0)) : NULL,
        .lines = copies,
        .line_count = Rf_length(lines),
        .first_line = extent[0],
        .first_column = extent[1],
        .last_column = extent[2],
    };
    return find_spans(arena, &source);
}

static const Ast *read_against(Reader *reader, SEXP closure, const char *text_function) {
    SEXP text = PROTECT(call_package(text_function, 1, closure));
    const Span *span = text == R_NilValue ? NULL : spans_of(reader->arena, text);
    UNPROTECT(1);
    reader->text_differs = false;
    Ast *node = NEW(reader->arena, Ast);
    node->source = closure;
    node->position = span ? span->position : (Position){.text = "", .line = 1, .column = 1};
    read_function(reader, node, R_ClosureFormals(closure), closure_code(closure), span);
    return node;
}

const Ast *read_closure(Arena *arena, SEXP closure) {
    int nodes = 0;
    check_size(R_ClosureFormals(closure), 0, &nodes);
    check_size(closure_code(closure), 0, &nodes);
    Reader reader = {.arena = arena};
    size_t before = arena->total;
    const Ast *function = NULL;
    if (Rf_getAttrib(closure, Rf_install("srcref")) != R_NilValue)
        function = read_against(&reader, closure, "written_source");
    if (!function || reader.text_differs)
        function = read_against(&reader, closure, "deparsed_source");
    arena->source_bytes += arena->total - before;
    return function;
}

const Ast *read_without_positions(Arena *arena, SEXP code) {
    Reader reader = {.arena = arena};
    return read_node(&reader, code, NULL, (Position){0});
}
