/* R code as the compiler sees it. The reader makes it; no later stage sees a SEXP.
 * All text is UTF-8. As in R, `if`, `for`, `{`, `<-` and the operators are ordinary calls. */
#ifndef TCCQ_AST_H
#define TCCQ_AST_H

#include <stdbool.h>

/* An R object that only the host can look into. Equal handles are the same object, and a handle
 * stays valid for as long as the compiled function lives. */
typedef const void *HostObject;

typedef struct Position {
    const char *file; /* may be NULL */
    const char *text; /* the whole source line, for a caret; NULL in the prelude */
    int line, column; /* from 1; a column counts characters; 0 in the prelude */
} Position;

typedef enum AstKind {
    AST_NULL,
    AST_LOGICAL,  /* integer; INT_MIN is NA */
    AST_INTEGER,  /* integer; INT_MIN is NA */
    AST_DOUBLE,   /* real */
    AST_COMPLEX,  /* real, imaginary */
    AST_STRING,   /* text; NULL is NA */
    AST_SYMBOL,   /* text */
    AST_EMPTY,    /* the gap in m[i, ], or a formal without a default */
    AST_CALL,     /* callee, arguments */
    AST_FUNCTION, /* arguments (the formals and their defaults), body */
    AST_OBJECT,   /* any other value spliced into code, as by bquote() */
} AstKind;

typedef struct Ast Ast;

typedef struct AstArgument {
    const char *name; /* NULL when untagged */
    const Ast *value;
} AstArgument;

struct Ast {
    AstKind kind;
    Position position; /* of its first character */
    HostObject source; /* the language object this was read from */
    int integer;
    double real, imaginary;
    const char *text;
    const Ast *callee, *body;
    int count;
    const AstArgument *arguments;
};

#endif
