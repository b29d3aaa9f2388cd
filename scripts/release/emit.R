# emit.R FOLDER CASE...: writes each case's stand-alone C there, with both interfaces in turn.

library(tccq, warn.conflicts = FALSE)
source("scripts/cases.R")

# Each file carries the parts of the runtime that it needs. If earlier files had them all, they are
# marked as a system header, whose functions the checker does not read again.
seen_lines <- character()
mark_repeated_runtime <- function(code) {
  parts <- strsplit(code, "/[*] ==== The (runtime|entry points)[.] [*]/")[[1]]
  lines <- strsplit(parts[2], "\n", fixed = TRUE)[[1]]
  is_repeat <- all(lines %in% seen_lines)
  seen_lines <<- union(seen_lines, lines)
  if (is_repeat) c(parts[1], '# 1 "runtime" 3', parts[2], '# 1 "entry points"', parts[3]) else code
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
  writeLines(mark_repeated_runtime(code), file.path(arguments[1], sprintf("case%03d.c", k)))
}
