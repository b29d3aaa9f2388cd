/* Findings that the spelling of the code settles, whatever the types are. */
#include "diagnose/diagnosis.h"

#include <math.h>
#include <string.h>

bool is_among(const char *name, const char *names) {
    size_t length = strlen(name);
    for (const char *at = strstr(names + 1, name); at && length; at = strstr(at + 1, name))
        if (at[-1] == ' ' && at[length] == ' ') return true;
    return false;
}

bool is_call_among(const Ast *code, const char *names) {
    return code->kind == AST_CALL && code->callee->kind == AST_SYMBOL &&
           is_among(code->callee->text, names);
}

bool has_call_among(const Ast *code, const char *names) {
    if (code->kind != AST_CALL && code->kind != AST_FUNCTION) return false;
    bool found = is_call_among(code, names) ||
                 has_call_among(code->kind == AST_CALL ? code->callee : code->body, names);
    for (int i = 0; i < code->count && !found; i++)
        found = has_call_among(code->arguments[i].value, names);
    return found;
}

const Ast *unwrapped(const Ast *code) {
    while (is_call_of(code, "(") && code->count == 1) code = code->arguments[0].value;
    return code;
}

bool is_number_literal(const Ast *code) {
    if (!code) return false;
    code = unwrapped(code);
    if (is_call_of(code, "-") && code->count == 1) code = code->arguments[0].value;
    return code->kind == AST_INTEGER || code->kind == AST_DOUBLE;
}

static bool is_na_literal(const Ast *code) {
    code = unwrapped(code);
    switch (code->kind) {
    case AST_LOGICAL:
    case AST_INTEGER: return code->integer == NA_INT;
    case AST_DOUBLE: return isnan(code->real);
    case AST_STRING: return !code->text;
    default: return false;
    }
}

static void report(Diagnosis *diagnosis, Hazard hazard, const Ast *code, const char *severity) {
    add_finding(diagnosis, &(Site){.hazard = hazard, .where = &code->position, .code = code},
                severity, NULL);
}

/* 1:n - 1 is a fair way to count from zero, but not for positions. */
static bool starts_at_zero(const Ast *code) {
    code = unwrapped(code);
    if (!is_call_of(code, "-") || code->count != 2) return false;
    const Ast *range = code->arguments[0].value;
    return is_call_of(range, ":") && range->count == 2 && is_size_one(range->arguments[0].value) &&
           is_size_one(code->arguments[1].value);
}

static bool is_used_as_subscript(const Ast *code, const char *name) {
    for (int i = 0; code->kind == AST_CALL && i < code->count; i++)
        if ((i && is_call_among(code, " [ [[ ") && is_symbol(code->arguments[i].value, name)) ||
            is_used_as_subscript(code->arguments[i].value, name))
            return true;
    return false;
}

void find_patterns(Diagnosis *diagnosis, const Ast *code) {
    if (code->kind == AST_FUNCTION) find_patterns(diagnosis, code->body);
    if (code->kind != AST_CALL || is_call_among(code, " quote bquote substitute expression ~ "))
        return;
    const AstArgument *arguments = code->arguments;
    if (is_call_among(code, " == != ") && code->count == 2 &&
        (is_na_literal(arguments[0].value) || is_na_literal(arguments[1].value)))
        report(diagnosis, COMPARES_WITH_NA, code, "warning");
    if (is_call_of(code, "for") && code->count == 3 && arguments[0].value->text &&
        starts_at_zero(arguments[1].value) &&
        is_used_as_subscript(arguments[2].value, arguments[0].value->text))
        report(diagnosis, COLON_PRECEDENCE, unwrapped(arguments[1].value), "warning");
    for (int i = 0; i < code->count; i++) {
        if (i && is_call_of(code, "[") && starts_at_zero(arguments[i].value))
            report(diagnosis, COLON_PRECEDENCE, unwrapped(arguments[i].value), "warning");
        find_patterns(diagnosis, arguments[i].value);
    }
}
