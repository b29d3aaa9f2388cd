/* Findings that the spelling of the code settles, whatever the types are. */
#include "diagnose/diagnosis.h"

#include <math.h>
#include <string.h>
#include <strings.h>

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

const Builtin *builtin_called(const Diagnosis *diagnosis, const Ast *call) {
    if (call->callee->kind != AST_SYMBOL) return NULL;
    if (name_index(&diagnosis->others, call->callee->text) >= 0) return NULL;
    Host *host = diagnosis->unit->host;
    Binding binding = host->find_function(host, diagnosis->environment, call->callee->text);
    return binding.kind == BINDING_LIBRARY ? builtin_find(binding.package, binding.name) : NULL;
}

void report_spelling(Diagnosis *diagnosis, Hazard hazard, const Ast *code) {
    add_finding(diagnosis, &(Site){.hazard = hazard, .where = &code->position, .code = code},
                "warning", NULL);
}

/* 1:n - 1 is a fair way to count from zero, but not for positions. */
static bool starts_at_zero(const Ast *code) {
    code = unwrapped(code);
    if (!is_call_of(code, "-") || code->count != 2) return false;
    const Ast *range = code->arguments[0].value;
    return is_call_of(range, ":") && range->count == 2 && is_size_one(range->arguments[0].value) &&
           is_size_one(code->arguments[1].value);
}

/* The first subscripting by the variable `index`, of the variable `of` unless that is NULL. */
static const Ast *find_subscript(const Ast *code, const char *index, const char *of) {
    const Ast *found = NULL;
    for (int i = 0; code->kind == AST_CALL && i < code->count && !found; i++) {
        if (i && is_call_among(code, " [ [[ ") && is_symbol(code->arguments[i].value, index) &&
            (!of || is_symbol(code->arguments[0].value, of)))
            return code;
        found = find_subscript(code->arguments[i].value, index, of);
    }
    return found;
}

/* As in `mean(a, b)`, where `b` is taken for the share to trim. */
static bool averages_arguments(const Diagnosis *diagnosis, const Ast *code) {
    if (!is_call_of(code, "mean") || code->count < 2 || !builtin_called(diagnosis, code))
        return false;
    const Ast *second = code->arguments[1].value;
    bool is_share = second->kind == AST_DOUBLE && second->real <= 0.5;
    if (second->kind == AST_SYMBOL)
        is_share = !strncmp(second->text, "tr", 2) || is_symbol(second, "...");
    return !code->arguments[0].name && !code->arguments[1].name && !is_share;
}

/* As in `i:i + 2`. */
static bool shifts_range_of_one(const Ast *code) {
    if (!is_call_among(code, " + - ") || code->count != 2) return false;
    const Ast *range = code->arguments[0].value;
    if (!is_call_of(range, ":") || range->count != 2) return false;
    const Ast *from = range->arguments[0].value;
    return from->kind == AST_SYMBOL && is_symbol(range->arguments[1].value, from->text);
}

static bool is_size(const Ast *code) {
    return is_call_among(code, " length nrow ncol NROW NCOL ") && code->count == 1;
}

/* As in `if (length(x == 0))` and `if (x<-1)`. */
static void find_lost_comparisons(Diagnosis *diagnosis, const Ast *test) {
    if (is_call_of(test, "<-") && test->count == 2 && is_number_literal(test->arguments[1].value))
        report_spelling(diagnosis, ASSIGNS_IN_TEST, test);
    if (is_size(test) && is_call_among(test->arguments[0].value, " == != < > <= >= "))
        report_spelling(diagnosis, COUNTS_COMPARISON, test);
    for (int i = 0; is_call_among(test, " ( ! && || & | ") && i < test->count; i++)
        find_lost_comparisons(diagnosis, test->arguments[i].value);
}

static bool are_unlike_literals(const Ast *a, const Ast *b) {
    if (a->kind != b->kind || is_na_literal(a) || is_na_literal(b)) return false;
    if (a->kind == AST_STRING) return strcmp(a->text, b->text) != 0;
    return a->kind == AST_INTEGER ? a->integer != b->integer
                                  : a->kind == AST_DOUBLE && a->real != b->real;
}

/* As in `k != 1 || k != 2` and `k == 1 && k == 2`. */
static bool compares_both_ways(const Ast *test, const char *joins, const char *comparison) {
    if (!is_call_among(test, joins) || test->count != 2) return false;
    const Ast *left = unwrapped(test->arguments[0].value),
              *right = unwrapped(test->arguments[1].value);
    if (!is_call_of(left, comparison) || !is_call_of(right, comparison) || left->count != 2 ||
        right->count != 2)
        return false;
    const Ast *subject = left->arguments[0].value;
    return subject->kind == AST_SYMBOL && is_symbol(right->arguments[0].value, subject->text) &&
           are_unlike_literals(left->arguments[1].value, right->arguments[1].value);
}

static void check_condition(Diagnosis *diagnosis, const Ast *branch) {
    const Ast *test = branch->arguments[0].value;
    find_lost_comparisons(diagnosis, test);
    Site site = {.hazard = BRANCH, .where = &branch->position, .code = branch};
    site.always = compares_both_ways(test, " || | ", "!=");
    if (site.always || compares_both_ways(test, " && & ", "=="))
        add_finding(diagnosis, &site, "warning", NULL);
}

void collect_writes(Diagnosis *diagnosis, const Ast *code) {
    Arena *arena = diagnosis->unit->arena;
    if (is_call_among(code, " <- = <<- for ") && code->count > 1) {
        const Ast *target = code->arguments[0].value;
        bool gives_size = target->kind == AST_SYMBOL && is_size(code->arguments[1].value);
        while (target->kind == AST_CALL && target->count) target = target->arguments[0].value;
        if (target->kind == AST_SYMBOL)
            add_name(arena, gives_size ? &diagnosis->sizes : &diagnosis->others, target->text);
    }
    if (code->body) collect_writes(diagnosis, code->body);
    for (int i = 0; i < code->count; i++) {
        if (code->kind == AST_FUNCTION)
            add_name(arena, &diagnosis->others, code->arguments[i].name);
        collect_writes(diagnosis, code->arguments[i].value);
    }
}

/* A size, a variable that never holds anything else, or the positions along either. */
static bool holds_size(const Diagnosis *diagnosis, const Ast *code) {
    if (is_call_of(code, "seq_along") && code->count == 1) code = code->arguments[0].value;
    if (code->kind != AST_SYMBOL) return is_size(code);
    return name_index(&diagnosis->sizes, code->text) >= 0 &&
           name_index(&diagnosis->others, code->text) < 0;
}

/* Whether they differ by case, by two swapped letters, or by one that is not the last: `x1` and
 * `x2`, or `weight` and `weights`, are apt to be different things. */
static bool is_slip(const char *typed, const char *meant) {
    enum { SHORTEST = 4 };
    if (strlen(meant) < SHORTEST || !strcmp(typed, meant)) return false;
    if (!strcasecmp(typed, meant)) return true;
    while (*typed == *meant) typed++, meant++;
    if (!*typed || !*meant) return false;
    if (!strcmp(typed + 1, meant) || !strcmp(typed, meant + 1)) return true;
    if (!typed[1] || !meant[1]) return false;
    return !strcmp(typed + 1, meant + 1) ||
           (typed[0] == meant[1] && typed[1] == meant[0] && !strcmp(typed + 2, meant + 2));
}

const char *similar_variable(const Ast *code, const char *name) {
    const Ast *target =
        is_call_among(code, " <- = for ") && code->count ? code->arguments[0].value : NULL;
    if (target && target->kind == AST_SYMBOL && is_slip(name, target->text)) return target->text;
    const char *found = code->body ? similar_variable(code->body, name) : NULL;
    for (int i = 0; i < code->count && !found; i++) {
        const AstArgument *part = &code->arguments[i];
        if (code->kind == AST_FUNCTION && is_slip(name, part->name)) return part->name;
        found = similar_variable(part->value, name);
    }
    return found;
}

static void check_for(Diagnosis *diagnosis, const char *index, const Ast *range, const Ast *body) {
    if (starts_at_zero(range) && find_subscript(body, index, NULL))
        report_spelling(diagnosis, COLON_PRECEDENCE, unwrapped(range));
    if (holds_size(diagnosis, range)) report_spelling(diagnosis, SINGLE_TRIP, range);
    const Ast *element =
        range->kind == AST_SYMBOL ? find_subscript(body, index, range->text) : NULL;
    if (element) report_spelling(diagnosis, LOOPS_OVER_VALUES, element);
}

void find_patterns(Diagnosis *diagnosis, const Ast *code) {
    if (code->kind == AST_FUNCTION) {
        check_statements(diagnosis, code);
        find_patterns(diagnosis, code->body);
    }
    if (code->kind != AST_CALL || is_call_among(code, " quote bquote substitute expression ~ "))
        return;
    const AstArgument *arguments = code->arguments;
    if (is_call_among(code, " == != ") && code->count == 2 &&
        (is_na_literal(arguments[0].value) || is_na_literal(arguments[1].value)))
        report_spelling(diagnosis, COMPARES_WITH_NA, code);
    if (is_call_of(code, "for") && code->count == 3 && arguments[0].value->text)
        check_for(diagnosis, arguments[0].value->text, arguments[1].value, arguments[2].value);
    if (is_call_among(code, " + - * / ^ %% %/% %*% [ [[ ") && code->count &&
        is_call_of(arguments[0].value, "return"))
        report_spelling(diagnosis, RETURNS_PART, code);
    if (averages_arguments(diagnosis, code)) report_spelling(diagnosis, MEAN_OF_SEVERAL, code);
    if (is_call_among(code, " if while ") && code->count) check_condition(diagnosis, code);
    if (shifts_range_of_one(code)) report_spelling(diagnosis, RANGE_OF_ONE, code);
    for (int i = 0; i < code->count; i++) {
        if (i && is_call_of(code, "[") && starts_at_zero(arguments[i].value))
            report_spelling(diagnosis, COLON_PRECEDENCE, unwrapped(arguments[i].value));
        find_patterns(diagnosis, arguments[i].value);
    }
}
