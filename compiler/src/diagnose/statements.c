/* Findings in the order of statements: work that is lost, and loops that are cut short. */
#include "diagnose/diagnosis.h"

#include <string.h>

static bool is_loop(const Ast *code) {
    return (is_call_of(code, "for") && code->count == 3) ||
           (is_call_of(code, "while") && code->count == 2) ||
           (is_call_of(code, "repeat") && code->count == 1);
}

static const Ast *last_part(const Ast *code) {
    return code->arguments[code->count - 1].value;
}

/* The variable that is assigned as a whole, or NULL. */
static const char *variable_set_by(const Ast *code) {
    if (!is_call_among(code, " <- = ") || code->count != 2) return NULL;
    return code->arguments[0].value->kind == AST_SYMBOL ? code->arguments[0].value->text : NULL;
}

static int count_mentions(const Ast *code, const char *name) {
    int count = is_symbol(code, name) + (code->body ? count_mentions(code->body, name) : 0);
    for (int i = 0; i < code->count; i++) count += count_mentions(code->arguments[i].value, name);
    return count;
}

/* ---- Lost work */

/* Calls that are made only for their value. Those such as as.numeric() or chol() may be there to
 * fail on bad input. */
static const char COMPUTATIONS[] =
    " + - * / ^ %% %/% %*% == != < > <= >= abs append c cbind ceiling cumsum floor ifelse pmax "
    "pmin rbind replace rev round sort t unique ";

/* Whether all that the code can change is the function's own vectors. */
static bool is_private(const Diagnosis *diagnosis, const Ast *code) {
    enum { EFFECTS = BUILTIN_PRINTS | BUILTIN_UNREPEATABLE | BUILTIN_NEVER_RETURNS | BUILTIN_LAZY };
    if (code->kind != AST_CALL) return code->kind != AST_FUNCTION;
    if (is_call_among(code, " return <<- $ [[ stopifnot warning apply lapply sapply vapply "))
        return false;
    if (!is_loop(code) && !is_call_among(code, " { ( if <- = && || break next ")) {
        const Builtin *row = builtin_called(diagnosis, code);
        if (!row || row->flags & EFFECTS) return false;
    }
    for (int i = 0; i < code->count; i++)
        if (!is_private(diagnosis, code->arguments[i].value)) return false;
    return true;
}

static void check_ending(Diagnosis *diagnosis, const Ast *code) {
    while (is_call_of(code, "{") && code->count) code = last_part(code);
    if (is_loop(code) && has_call_among(code, " <- = ") && is_private(diagnosis, code))
        report_spelling(diagnosis, ENDS_IN_LOOP, code);
}

/* ---- Loops */

/* As in `total <- total + v`, perhaps under a condition. */
static bool accumulates(const Ast *code, const char *name) {
    if (is_call_of(code, "if") && code->count == 2) code = last_part(code);
    if (is_call_of(code, "{") && code->count == 1) code = last_part(code);
    const char *target = variable_set_by(code);
    return target && !strcmp(target, name) && is_call_among(last_part(code), " + - * max min ") &&
           count_mentions(last_part(code), name);
}

static void find_resets(Diagnosis *diagnosis, const Ast *block) {
    enum { START_AND_ONE_STEP = 3, LONGEST = 50 };
    for (int i = 0; i < block->count && block->count <= LONGEST; i++) {
        const Ast *start = block->arguments[i].value;
        const char *name = variable_set_by(start);
        if (!name || !is_number_literal(last_part(start)) ||
            count_mentions(block, name) != START_AND_ONE_STEP)
            continue;
        for (int k = i + 1; k < block->count; k++)
            if (accumulates(block->arguments[k].value, name))
                report_spelling(diagnosis, RESETS, start);
    }
}

static void check_loop(Diagnosis *diagnosis, const Ast *loop) {
    const Ast *block = last_part(loop);
    if (!is_call_of(block, "{") || !block->count) return;
    find_resets(diagnosis, block);
    /* `repeat { ...; break }` is a known way to make a block that can be left. */
    if (!is_call_of(loop, "repeat") && is_call_among(last_part(block), " return break ") &&
        !has_call_among(block, " next "))
        report_spelling(diagnosis, LEAVES_AT_ONCE, last_part(block));
}

static void check_statement(Diagnosis *diagnosis, const Ast *code, bool is_dropped) {
    if (is_loop(code)) {
        check_loop(diagnosis, code);
        check_statement(diagnosis, last_part(code), true);
    } else if (is_call_of(code, "{")) {
        for (int i = 0; i < code->count; i++)
            check_statement(diagnosis, code->arguments[i].value, is_dropped || i < code->count - 1);
    } else if (is_call_of(code, "if")) {
        for (int i = 1; i < code->count; i++)
            check_statement(diagnosis, code->arguments[i].value, is_dropped);
    } else if (is_dropped && is_call_among(code, COMPUTATIONS) && builtin_called(diagnosis, code) &&
               !has_call_among(code, " <- <<- return ")) {
        report_spelling(diagnosis, DROPS_VALUE, code);
    }
}

void check_statements(Diagnosis *diagnosis, const Ast *function) {
    check_statement(diagnosis, function->body, false);
    check_ending(diagnosis, function->body);
}
