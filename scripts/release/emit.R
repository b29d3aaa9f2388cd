# emit.R FOLDER CASE...: writes each case's stand-alone C there, with both interfaces in turn.

library(tccq, warn.conflicts = FALSE)
source("scripts/cases.R")

# Every file carries the same runtime. After the first it is marked as a system header, whose
# functions the checker does not read again.
without_runtime <- function(code) {
  marked <- sub("/* ==== The runtime. */", '# 1 "runtime" 3', code, fixed = TRUE)
  sub("/* ==== The entry points. */", '# 1 "entry points"', marked, fixed = TRUE)
}

arguments <- commandArgs(trailingOnly = TRUE)
cases <- arguments[-1]
interfaces <- rep_len(c("Call", "External"), length(cases))
for (k in seq_along(cases)) {
  code <- tryCatch(
    tccq_compile(read_case(cases[k])$kernel, mode = "code", interface = interfaces[k]),
    # Code for undeclared arguments exists only once a call has shown their types.
    tccq_refusal = function(refusal) message(cases[k], ": ", refusal$reason)
  )
  if (is.null(code)) next
  if (k > 1) code <- without_runtime(code)
  writeLines(code, file.path(arguments[1], sprintf("case%03d.c", k)))
}
