/* The language itself, and the Math group. The generator writes syntax and subscripts by itself. */
#include "builtins/builtins.h"

#define CORE(name_, ...)                                                                           \
    { .name = name_, .kind = BUILTIN_CORE, __VA_ARGS__ }
#define SYNTAX(name_)                                                                              \
    { .name = name_, .kind = BUILTIN_CORE }
#define ARITHMETIC(op)                                                                             \
    CORE(op, .forms = "n0 = $n0 " op " $n0; n1 = $n1 " op " $n1; n2 = $n2 " op " $n0")
#define LOGIC(op) CORE(op, .forms = "l0 = $n0 " op " $n0; l1 = $n1 " op " $n1; l2 = $n2 " op " $n0")
#define TEST(name_)                                                                                \
    CORE(name_, .returns = "l0",                                                                   \
         .forms = "l0 = " name_ "($n1); l0 = " name_ "($s0); l0 = " name_ "($n2)")
#define AS(name_, letter)                                                                          \
    CORE(name_, .returns = letter "1",                                                             \
         .forms = letter "0 = " name_ "($n0); " letter "1 = " name_ "($n1); " letter "1 = " name_  \
                         "($n2)")
#define MATH(name_, c_name)                                                                        \
    {                                                                                              \
        .name = name_, .kind = BUILTIN_PRIMITIVE, .scalar = c_name,                                \
        .forms = "d0 = " name_ "($n0); d1 = " name_ "($n1); d2 = " name_ "($n2)"                   \
    }

static const Builtin LANGUAGE[] = {
    SYNTAX("{"),
    SYNTAX("("),
    SYNTAX("if"),
    SYNTAX("switch"),
    SYNTAX("for"),
    SYNTAX("while"),
    SYNTAX("repeat"),
    SYNTAX("break"),
    SYNTAX("next"),
    SYNTAX("return"),
    SYNTAX("<-"),
    SYNTAX("="),
    SYNTAX("<<-"),
    SYNTAX("::"),
    SYNTAX("["),
    SYNTAX("[["),
    SYNTAX("$"),
    SYNTAX("[<-"),
    SYNTAX("[[<-"),
    CORE("$<-",
         .forms =
             "d1 = (function(r) r$$b <- $d1)(list(a = $d0)); o1 = `$$<-`(list(a = $d0), a, $d1)"),
    SYNTAX("declare"),
    CORE("missing", .forms = "l0 = (function(u, v) missing(v))($d1)"),
    CORE("...length", .forms = "i0 = (function(...) ...length())($d1, $s0)"),
    CORE("Recall",
         .forms = "d0 = (function(k, v) if (k < 1) v else v + Recall(k - 1, v))($count, $prob)"),
    CORE("match.arg", .forms = "s0 = (function(how = c(\"all\", \"b\")) match.arg(how))($s0)"),
    CORE("do.call", .forms = "n0 = do.call(sum, list($n1, $n0))"),
    CORE("invisible", .forms = "n1 = invisible($n1)"),
    CORE("stopifnot", .forms = "null = stopifnot($l0); null = stopifnot($l1, $l0)"),
    {.name = "stop", .kind = BUILTIN_DELEGATED, .flags = BUILTIN_NEVER_RETURNS},
    {.name = "warning",
     .kind = BUILTIN_DELEGATED,
     .flags = BUILTIN_PRINTS | BUILTIN_INVISIBLE,
     .forms = "any = warning(\"odd: \", $i0)"},
    ARITHMETIC("+"),
    ARITHMETIC("-"),
    ARITHMETIC("*"),
    ARITHMETIC("/"),
    ARITHMETIC("^"),
    ARITHMETIC("%%"),
    ARITHMETIC("%/%"),
    LOGIC("=="),
    LOGIC("!="),
    LOGIC("<"),
    LOGIC("<="),
    LOGIC(">"),
    LOGIC(">="),
    LOGIC("&"),
    LOGIC("|"),
    CORE("!", .forms = "l0 = !$n0; l1 = !$n1"),
    CORE("&&", .forms = "l0 = $n0 && $n0"),
    CORE("||", .forms = "l0 = $n0 || $n0"),
    CORE("ifelse",
         .forms =
             "n1 = ifelse($l1, $n1, $n0); n0 = ifelse($l0, $n0, $n0); s1 = ifelse($l1, $s0, $s1)"),
    CORE(":", .returns = "i1", .forms = "i1 = $count:$count"),
    CORE("seq_len", .returns = "i1", .forms = "i1 = seq_len($count)"),
    CORE("seq_along", .returns = "i1", .forms = "i1 = seq_along($n1)"),
    CORE("c",
         .forms =
             "n1 = c($n1, $n0); n1 = c(a = $n0, $n1, b = $n1); s1 = c($s1, $s0); c1 = c($c1, $n0)"),
    CORE("list", .forms = "any = list($n1, name = $s0)"),
    CORE("length", .returns = "i0", .forms = "i0 = length($n1); i0 = length($n2)"),
    CORE("names", .forms = "any = names($n1)"),
    CORE("dimnames", .forms = "any = dimnames($n2)"),
    CORE("is.na", .forms = "l0 = is.na($n0); l1 = is.na($n1); l1 = is.na($s1); l1 = is.na($c1)"),
    TEST("is.null"),
    TEST("is.raw"),
    TEST("is.logical"),
    TEST("is.integer"),
    TEST("is.double"),
    TEST("is.complex"),
    TEST("is.character"),
    TEST("is.list"),
    TEST("is.numeric"),
    TEST("is.function"),
    TEST("is.matrix"),
    TEST("is.array"),
    AS("as.logical", "l"),
    AS("as.integer", "i"),
    AS("as.double", "d"),
    AS("as.numeric", "d"),
};

static const Builtin MATHS[] = {
    CORE("abs", .forms = "n0 = abs($n0); n1 = abs($n1)"),
    MATH("sqrt", "sqrt"),
    MATH("exp", "exp"),
    MATH("expm1", "expm1"),
    MATH("log1p", "log1p"),
    MATH("log2", "log2"),
    MATH("log10", "log10"),
    MATH("floor", "floor"),
    MATH("ceiling", "ceil"),
    MATH("trunc", "trunc"),
    MATH("sign", "Rf_sign"),
    MATH("sin", "sin"),
    MATH("cos", "cos"),
    MATH("tan", "tan"),
    MATH("asin", "asin"),
    MATH("acos", "acos"),
    MATH("atan", "atan"),
    MATH("sinh", "sinh"),
    MATH("cosh", "cosh"),
    MATH("tanh", "tanh"),
    MATH("asinh", "asinh"),
    MATH("acosh", "acosh"),
    MATH("atanh", "atanh"),
};

const BuiltinFamily builtins_language = {"Language and operators", LANGUAGE,
                                         sizeof LANGUAGE / sizeof *LANGUAGE};
const BuiltinFamily builtins_maths = {"Elementary maths", MATHS, sizeof MATHS / sizeof *MATHS};
