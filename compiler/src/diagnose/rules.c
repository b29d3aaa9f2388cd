/* The rules: their names, when they make a warning, and their words. See docs/checking.md. */
#include "diagnose/diagnosis.h"

#include <math.h>
#include <string.h>

enum { CALLERS = FROM_SCALAR | FROM_ELEMENT, EDGES = HAS_EMPTY | HAS_ZERO };
enum { ALL_BUT_WILD = EDGES | HAS_SIGNS | HAS_NON_COUNT | HAS_LARGE };
static const char TIE[] =
    "If the sizes are meant to agree, tie them in the declaration, as in double(n).";
static const char PREALLOCATE[] = "Allocate it at its full length before the loop, and fill it in.";

const Rule RULES[] = {
    [READ_PAST_END] = {"subscript-out-of-range", HAS_LARGE, CALLERS, false,
                       "Shorten the range of the subscript, or test the length first."},
    [WRITE_PAST_END] = {"subscript-out-of-range", HAS_LARGE, CALLERS, false,
                        "Shorten the range of the subscript, or allocate a longer vector."},
    [BELOW_ONE] = {"subscript-zero", HAS_LARGE, CALLERS, true,
                   "Positions start at 1: start the loop later, or add 1."},
    [EXCLUDES_NONE] = {"empty-exclusion", 0, 0, true,
                       "Select with a logical subscript, or test the length first."},
    [BACKWARDS] = {"backwards-range", EDGES, FROM_ELEMENT, true,
                   "Build the range from seq_len(), or return early when it should be empty."},
    [OVERFLOWS] = {"integer-overflow", EDGES | HAS_LARGE, 0, true,
                   "Compute in doubles: wrap one operand in as.double()."},
    [ZERO_DIVISOR] = {"integer-division-by-zero", EDGES, 0, true, "Test the divisor first."},
    [NA_CONDITION] = {"na-condition", HAS_EMPTY, CALLERS, true,
                      "Test with is.na() first, or wrap the condition in isTRUE()."},
    [CONDITION_LENGTH] = {"condition-length", 0, 0, true,
                          "Reduce it with any() or all(), or use ifelse() for each element."},
    [RECYCLES] = {"recycling", 0, FROM_ELEMENT, false, TIE},
    [REPLACEMENT_LENGTH] = {"length-mismatch", 0, FROM_ELEMENT, true,
                            "Give one value for each position, or a single one."},
    [NON_CONFORMABLE] = {"non-conformable", 0, FROM_ELEMENT, true,
                         "Transpose or swap an operand, or tie the sizes, as in double(n, k)."},
    [NOT_A_MATRIX] = {"non-conformable", 0, FROM_ELEMENT, true,
                      "Give one subscript per dimension; keep dimensions with drop = FALSE."},
    [BAD_ARGUMENT] = {"invalid-argument", 0, CALLERS, true, "Test for this case before the call."},
    [UNASSIGNED] = {"use-before-assignment", ALL_BUT_WILD, 0, true,
                    "Give it a value before the branch or loop."},
    [UNDEFINED] = {"use-before-assignment", ALL_BUT_WILD, 0, false,
                   "Check its spelling, or make it an argument."},
    [BRANCH] = {"dead-branch", 0, 0, false, "Correct the condition, or remove the branch."},
    [REPETITION] = {"endless-loop", HAS_SIGNS, 0, true,
                    "Make each trip change what the loop tests, towards its end."},
    [GROWS] = {"growth-in-loop", ALL_BUT_WILD, 0, false, PREALLOCATE},
    [COPIES] = {"copy-in-loop", ALL_BUT_WILD, 0, false,
                "Change it in place, or keep a position in it."},
    [CHANGES_TYPE] = {"type-change-in-loop", ALL_BUT_WILD, 0, false,
                      "Give it its final type before the loop."},
    [REPLAYS] = {"replay", 0, CALLERS, true, "Handle this case before the call."},
    [COLON_PRECEDENCE] = {"colon-precedence", 0, 0, false, NULL},
    [COMPARES_WITH_NA] = {"comparison-with-na", 0, 0, false, "Use is.na()."},
    [COUNTS_COMPARISON] = {"misplaced-parenthesis", 0, 0, false,
                           "Close the parenthesis before the comparison."},
    [RANGE_OF_ONE] = {"misplaced-parenthesis", 0, 0, false,
                      "Put the end of the range in parentheses."},
    [RETURNS_PART] = {"misplaced-parenthesis", 0, 0, false, "Put all of it inside return()."},
    [MEAN_OF_SEVERAL] = {"misplaced-parenthesis", 0, 0, false, "Put the values inside c()."},
    [CALLS_VECTOR] = {"misplaced-parenthesis", 0, 0, false, "Subscript with square brackets."},
    [ASSIGNS_IN_TEST] = {"assignment-as-condition", 0, 0, false, "Put a space after the `<`."},
    [LOOPS_OVER_VALUES] = {"values-as-positions", 0, 0, false, "Loop over seq_along() of it."},
    [SINGLE_TRIP] = {"single-trip-loop", 0, 0, false, "Loop over seq_len() of the size."},
    [LEAVES_AT_ONCE] = {"single-trip-loop", 0, 0, false,
                        "Move it after the loop, or under a condition."},
    [RESETS] = {"reset-in-loop", 0, 0, false, "Set it only before the loop."},
    [DROPS_VALUE] =
        {"unused-value", 0, 0, false,
         "Assign it with `<-`. If it continues a line, end that one with the operator."},
    [ENDS_IN_LOOP] = {"unused-value", 0, 0, false, "End the function with its result."},
    [SKIPPED] = {"not-checked", 0, 0, false, "Move it into a function of its own."},
    [BAD_DECLARATION] = {"bad-declaration", 0, 0, false, "Correct the declaration."},
};

#define WORDS(...) arena_format(unit->arena, __VA_ARGS__)

static const char *spelled(const Unit *unit, const Ast *code) {
    enum { WIDTH = 60 };
    return unit->host->deparse(unit->host, code, WIDTH);
}

/* The subscripted target of an assignment, the test of a branch, or the code itself. */
static const char *subject_of(const Unit *unit, const Site *site) {
    bool in_part = is_call_among(site->code, " if while ") ||
                   (is_call_among(site->code, " <- = <<- ") && site->code->count == 2);
    return spelled(unit, in_part ? site->code->arguments[0].value : site->code);
}

static const char *describe_position(const Unit *unit, const Site *site, Sighting seen) {
    const char *subject = subject_of(unit, site), *axis = site->detail ? site->detail : "position";
    if (isnan(seen.first) || isnan(seen.second)) return WORDS("`%s` is out of range", subject);
    if (site->hazard == BELOW_ONE) return WORDS("`%s` asks for %s %.0f", subject, axis, seen.first);
    return WORDS("`%s` %s %s %.0f of %.0f", subject,
                 site->hazard == WRITE_PAST_END ? "writes" : "asks for", axis, seen.first,
                 seen.second);
}

static const char *describe_branch(const Unit *unit, const Site *site) {
    bool is_loop = is_call_of(site->code, "while");
    if (site->always && site->code->count < 3)
        return WORDS("`%s` is always TRUE", subject_of(unit, site));
    return WORDS("`%s` is %s, so %s", subject_of(unit, site),
                 site->always ? "always TRUE here" : "never TRUE here",
                 site->always ? "the `else` is never taken"
                 : is_loop    ? "the loop never runs"
                              : "the branch is never taken");
}

static const char *describe(const Unit *unit, const Site *site, Sighting seen) {
    bool has_numbers = !isnan(seen.first) && !isnan(seen.second);
    switch (site->hazard) {
    case READ_PAST_END:
    case WRITE_PAST_END:
    case BELOW_ONE: return describe_position(unit, site, seen);
    case BRANCH: return describe_branch(unit, site);
    case UNASSIGNED: return WORDS("`%s` is read before it has a value", site->detail);
    case UNDEFINED: return WORDS("`%s` is not defined here or outside the function", site->detail);
    case REPETITION: return "this loop never ends";
    case ENDS_IN_LOOP: return "the function ends with this loop, so it returns NULL";
    case ASSIGNS_IN_TEST: return WORDS("the condition `%s` assigns", spelled(unit, site->code));
    case COPIES: return WORDS("`%s` is copied on each trip of the loop", site->detail);
    case GROWS:
        return WORDS("`%s` grows on each trip of the loop",
                     site->detail ? site->detail : subject_of(unit, site));
    case CHANGES_TYPE:
        if (!has_numbers) return WORDS("`%s` changes its type in the loop", site->detail);
        return WORDS("`%s` changes from %s to %s in the loop", site->detail,
                     element_name((tq_type)seen.first), element_name((tq_type)seen.second));
    case REPLAYS: return WORDS("compiled code hands the call back to R (%s)", site->detail);
    case SKIPPED: return WORDS("this statement was not checked: %s", site->detail);
    case BAD_DECLARATION: return WORDS("this function was not checked: %s", site->detail);
    default: break;
    }
    const char *subject = subject_of(unit, site);
    switch (site->hazard) {
    case BACKWARDS:
        return WORDS("`%s` runs backwards, as %.0f:%.0f", subject, seen.first, seen.second);
    case OVERFLOWS: return WORDS("`%s` overflows the integers and gives NA", subject);
    case ZERO_DIVISOR: return WORDS("`%s` divides by zero and gives NA", subject);
    case NA_CONDITION: return WORDS("the condition `%s` is NA", subject);
    case CONDITION_LENGTH: return WORDS("the condition `%s` does not have length 1", subject);
    case RECYCLES:
        return WORDS("`%s` recycles: its operands have lengths %.0f and %.0f", subject, seen.first,
                     seen.second);
    case REPLACEMENT_LENGTH: return WORDS("the number of values does not fit `%s`", subject);
    case NON_CONFORMABLE:
        if (!has_numbers) return WORDS("the operands of `%s` do not conform", subject);
        return WORDS("`%s` has inner sizes %.0f and %.0f", subject, seen.first, seen.second);
    case NOT_A_MATRIX: return WORDS("`%s` has the wrong number of subscripts", subject);
    case COLON_PRECEDENCE: return WORDS("`%s` starts at 0: `:` binds tighter than `-`", subject);
    case COMPARES_WITH_NA: return WORDS("`%s` is always NA", subject);
    case COUNTS_COMPARISON: return WORDS("`%s` tests a size, not the comparison", subject);
    case RANGE_OF_ONE: return WORDS("`%s` is one number: `:` is applied first", subject);
    case SINGLE_TRIP: return WORDS("`%s` is one number, so the loop makes one trip", subject);
    case EXCLUDES_NONE: return WORDS("`%s` selects nothing if there is none to drop", subject);
    case RETURNS_PART: return WORDS("`%s` returns only what is in the parentheses", subject);
    case MEAN_OF_SEVERAL: return WORDS("`%s` is the mean of its first argument alone", subject);
    case CALLS_VECTOR: return WORDS("`%s` calls a function, not the vector of that name", subject);
    case LOOPS_OVER_VALUES: return WORDS("`%s` takes an element for a position", subject);
    case LEAVES_AT_ONCE: return WORDS("`%s` ends the loop on its first trip", subject);
    case RESETS: return WORDS("`%s` starts again on each trip, so only the last counts", subject);
    case DROPS_VALUE: return WORDS("the value of `%s` is not used", subject);
    default: return WORDS("`%s` fails", subject);
    }
}

static const char *fix_for(const Unit *unit, const Site *site) {
    const char *meant = site->hazard == UNDEFINED
                            ? similar_variable(unit->diagnosis->function, site->detail)
                            : NULL;
    if (meant) return WORDS("Write `%s`, if that is what was meant.", meant);
    if (!site->code) return RULES[site->hazard].fix;
    const AstArgument *operands = site->code->arguments;
    if (site->hazard == COLON_PRECEDENCE)
        return WORDS("Write seq_len(%s - 1).",
                     spelled(unit, operands[0].value->arguments[1].value));
    if (site->hazard != BACKWARDS || !is_call_among(site->code, " : seq seq.int ") ||
        site->code->count != 2)
        return RULES[site->hazard].fix;
    bool counts_down = site->variant;
    const Ast *end = unwrapped(operands[!counts_down].value);
    if (!is_size_one(operands[counts_down].value)) return RULES[site->hazard].fix;
    bool is_length = is_call_of(end, "length") && end->count == 1;
    const char *range = is_length ? WORDS("seq_along(%s)", spelled(unit, end->arguments[0].value))
                                  : WORDS("seq_len(%s)", spelled(unit, end));
    return counts_down ? WORDS("Write rev(%s).", range) : WORDS("Write %s.", range);
}

/* `witness` may be NULL. */
void add_finding(Diagnosis *diagnosis, const Site *site, const char *severity,
                 const Witness *witness) {
    const Unit *unit = diagnosis->unit;
    if (!diagnosis->with_notes && !strcmp(severity, "note")) return;
    Sighting seen = witness ? witness->sighting : (Sighting){.first = NAN, .second = NAN};
    const char *message = describe(unit, site, seen);
    bool is_cost = site->hazard >= GROWS && site->hazard <= CHANGES_TYPE;
    bool is_certain = !strcmp(severity, "error") || site->hazard == UNDEFINED;
    if (witness && witness->condition && !is_cost && !is_certain)
        message = WORDS("%s%s when %s", message, witness->is_any ? ", for example" : "",
                        witness->condition);
    if (witness && witness->by_chance && !is_cost && !is_certain)
        message = WORDS("%s, with some random numbers", message);
    PUSH(unit->arena, diagnosis->findings,
         (Finding){*site->where, RULES[site->hazard].name, severity, message, fix_for(unit, site),
                   witness ? witness->example : NULL});
}
