/* Environments as hash maps and as mutable records. Each call must name its environment. */
#include "builtins/builtins.h"

#define MAP "list2env(list(a = $d0))"

static const Builtin rows[] = {
    {"new.env", .kind = BUILTIN_CORE, .forms = "i0 = length(new.env())"},
    {"emptyenv", .kind = BUILTIN_DELEGATED, .forms = "i0 = length(new.env(parent = emptyenv()))"},
    {"list2env", .kind = BUILTIN_CORE, .forms = "d0 = " MAP "$a"},
    {"assign", .kind = BUILTIN_CORE, .forms = "d1 = assign(\"a\", $d1, envir = new.env())"},
    {"exists", .kind = BUILTIN_CORE, .returns = "l0!",
     .forms = "l0 = exists(\"a\", " MAP "); l0 = exists($s0, envir = " MAP ", inherits = FALSE)"},
    {"get", .kind = BUILTIN_CORE, .forms = "d0 = get(\"a\", " MAP ")"},
    {"get0", .kind = BUILTIN_CORE, .forms = "d0 = get0($s0, " MAP ", ifnotfound = 0)"},
    {"mget", .kind = BUILTIN_CORE, .returns = "o1", .forms = "o1 = mget(\"a\", " MAP ")"},
    {"ls", .kind = BUILTIN_CORE, .returns = "s1!", .forms = "s1 = ls(" MAP ")"},
    {"rm", .kind = BUILTIN_CORE, .forms = "null = rm(list = \"a\", envir = " MAP ")"},
    {"eapply", .kind = BUILTIN_DELEGATED, .flags = BUILTIN_CALLS_BACK, .returns = "o1",
     .forms = "o1 = eapply(list2env(list(a = $d0)), function(v) v * 2)"},
};

const BuiltinFamily builtins_environments = {"Environments", rows, sizeof rows / sizeof *rows};
