/* Dates, times and time series. */
#include "builtins/builtins.h"

#define DAY "as.Date($count, origin = \"2020-01-30\")"
#define MOMENT "ISOdate(2020, 2, $count)"
#define SERIES "ts(c(3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8) + $prob, frequency = 4)"

static const Builtin rows[] = {
    {"as.Date", .kind = BUILTIN_DELEGATED, .forms = "d0 = as.double(" DAY ")"},
    {"as.POSIXct", .kind = BUILTIN_DELEGATED, .forms = "d0 = as.double(as.POSIXct(" DAY "))"},
    {"as.POSIXlt", .kind = BUILTIN_DELEGATED, .forms = "i0 = as.POSIXlt(" DAY ")$mon"},
    {"ISOdate", .kind = BUILTIN_DELEGATED, .forms = "d0 = as.double(" MOMENT ")"},
    {"ISOdatetime", .kind = BUILTIN_DELEGATED,
     .forms = "d0 = as.double(ISOdatetime(2020, 1, 1, $count, 0, 0, \"UTC\"))"},
    {"strftime", .kind = BUILTIN_DELEGATED, .returns = "s1",
     .forms = "s0 = strftime(" DAY ", \"%j\")"},
    {"strptime", .kind = BUILTIN_DELEGATED,
     .forms = "i0 = strptime(paste0(\"2020-02-1\", $count), \"%Y-%m-%d\", \"UTC\")$yday"},
    {"difftime", .kind = BUILTIN_DELEGATED, .forms = "d0 = as.double(difftime(" DAY ", " DAY "))"},
    {"as.difftime", .kind = BUILTIN_DELEGATED,
     .forms = "d0 = as.double(as.difftime($d0, units = \"days\"))"},
    {"weekdays", .kind = BUILTIN_DELEGATED, .returns = "s1", .forms = "s0 = weekdays(" DAY ")"},
    {"months", .kind = BUILTIN_DELEGATED, .returns = "s1", .forms = "s0 = months(" DAY ")"},
    {"quarters", .kind = BUILTIN_DELEGATED, .returns = "s1", .forms = "s0 = quarters(" DAY ")"},
    {"julian", .kind = BUILTIN_DELEGATED, .forms = "d0 = as.double(julian(" DAY "))"},
    {"as.ts", "stats", .kind = BUILTIN_DELEGATED, .forms = "d1 = as.double(as.ts(c($d0, $d1)))"},
    {"is.ts", "stats", .kind = BUILTIN_DELEGATED, .returns = "l0", .forms = "l0 = is.ts($d1)"},
    {"time", "stats", .kind = BUILTIN_DELEGATED, .forms = "d1 = as.double(time(" SERIES "))"},
    {"cycle", "stats", .kind = BUILTIN_DELEGATED, .forms = "d1 = as.double(cycle(" SERIES "))"},
    {"start", "stats", .kind = BUILTIN_DELEGATED, .returns = "d1",
     .forms = "d1 = start(" SERIES ")"},
    {"end", "stats", .kind = BUILTIN_DELEGATED, .returns = "d1", .forms = "d1 = end(" SERIES ")"},
    {"tsp", "stats", .kind = BUILTIN_DELEGATED, .forms = "d1 = tsp(" SERIES ")"},
    {"lag", "stats", .kind = BUILTIN_DELEGATED, .forms = "d1 = tsp(lag(" SERIES ", $count))"},
    {"window", "stats", .kind = BUILTIN_DELEGATED,
     .forms = "d1 = as.double(window(" SERIES ", start = 2))"},
    {"decompose", "stats", .kind = BUILTIN_DELEGATED, .forms = "d1 = decompose(" SERIES ")$figure"},
    {"stl", "stats", .kind = BUILTIN_DELEGATED, .flags = BUILTIN_READS_CODE,
     .forms = "d1 = stl(" SERIES ", \"periodic\")$weights"},
    {"HoltWinters", "stats", .kind = BUILTIN_DELEGATED, .flags = BUILTIN_READS_CODE,
     .forms = "d0 = HoltWinters(" SERIES ", 0.5, FALSE, FALSE)$SSE"},
    {"arima", "stats", .kind = BUILTIN_DELEGATED, .flags = BUILTIN_READS_CODE,
     .forms = "d0 = arima(" SERIES ")$sigma2"},
    {"ARMAacf", "stats", .kind = BUILTIN_DELEGATED, .returns = "d1",
     .forms = "d1 = ARMAacf($prob / 2, lag.max = 3)"},
    {"ARMAtoMA", "stats", .kind = BUILTIN_DELEGATED, .returns = "d1",
     .forms = "d1 = ARMAtoMA($prob, lag.max = 3)"},
    {"spec.taper", "stats", .kind = BUILTIN_DELEGATED,
     .forms = "d1 = spec.taper(c(1, 2, 3, $d0), 0.3)"},
    {"spec.pgram", "stats", .kind = BUILTIN_DELEGATED, .flags = BUILTIN_PLOTS | BUILTIN_READS_CODE,
     .forms = "d1 = spec.pgram(" SERIES ", plot = FALSE)$spec"},
    {"spectrum", "stats", .kind = BUILTIN_DELEGATED, .flags = BUILTIN_PLOTS | BUILTIN_READS_CODE,
     .forms = "d1 = spectrum(" SERIES ", plot = FALSE)$spec"},
};

const BuiltinFamily builtins_dates = {"Dates and time series", rows, sizeof rows / sizeof *rows};
