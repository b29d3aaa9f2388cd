/* Model fitting. R evaluates these calls as they are written, formula and all. */
#include "builtins/builtins.h"

#define MODEL "lm(c($prob, $prob, $prob, 1) ~ c(1, 2, 3, 5))"

static const Builtin rows[] = {
    {"lm", "stats", .kind = BUILTIN_DELEGATED, .flags = BUILTIN_READS_CODE,
     .returns = "any{coefficients:d2,residuals:d2,fitted.values:d2}",
     .forms = "d1 = " MODEL "$coefficients"},
    {"glm", "stats", .kind = BUILTIN_DELEGATED, .flags = BUILTIN_READS_CODE,
     .returns = "any{coefficients:d1,deviance:d0,aic:d0}",
     .forms = "d0 = glm(c($count, 1, 4) ~ c(1, 2, 3), family = \"poisson\")$deviance"},
    {"model.matrix", "stats", .kind = BUILTIN_DELEGATED, .flags = BUILTIN_READS_CODE,
     .returns = "d2", .forms = "d2 = model.matrix(" MODEL ")"},
    {"predict", "stats", .kind = BUILTIN_DELEGATED, .forms = "d1 = predict(" MODEL ")"},
    {"fitted", "stats", .kind = BUILTIN_DELEGATED, .forms = "d1 = fitted(" MODEL ")"},
    {"residuals", "stats", .kind = BUILTIN_DELEGATED, .forms = "d1 = residuals(" MODEL ")"},
    {"resid", "stats", .kind = BUILTIN_DELEGATED, .forms = "d1 = resid(" MODEL ")"},
    {"vcov", "stats", .kind = BUILTIN_DELEGATED, .forms = "d2 = vcov(" MODEL ")"},
    {"confint", "stats", .kind = BUILTIN_DELEGATED, .forms = "d2 = confint(" MODEL ")"},
    {"deviance", "stats", .kind = BUILTIN_DELEGATED, .forms = "d0 = deviance(" MODEL ")"},
    {"logLik", "stats", .kind = BUILTIN_DELEGATED, .forms = "d0 = as.double(logLik(" MODEL "))"},
    {"AIC", "stats", .kind = BUILTIN_DELEGATED, .flags = BUILTIN_READS_CODE,
     .forms = "d0 = AIC(" MODEL ")"},
    {"BIC", "stats", .kind = BUILTIN_DELEGATED, .flags = BUILTIN_READS_CODE,
     .forms = "d0 = BIC(" MODEL ")"},
};

const BuiltinFamily builtins_models = {"Models", rows, sizeof rows / sizeof *rows};
