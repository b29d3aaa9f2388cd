# emit.R FOLDER CASE...: writes each case's stand-alone C there, with both interfaces in turn.

library(tccq, warn.conflicts = FALSE)
source("scripts/cases.R")

arguments <- commandArgs(trailingOnly = TRUE)
cases <- arguments[-1]
interfaces <- rep_len(c("Call", "External"), length(cases))
for (k in seq_along(cases)) {
  code <- tryCatch(
    tccq_compile(read_case(cases[k])$kernel, mode = "code", interface = interfaces[k]),
    # Code for undeclared arguments exists only once a call has shown their types.
    tccq_refusal = function(refusal) message(cases[k], ": ", refusal$reason)
  )
  if (!is.null(code)) writeLines(code, file.path(arguments[1], sprintf("case%03d.c", k)))
}
