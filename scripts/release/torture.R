# torture.R CASE...: compiles and runs each case while R collects garbage at nearly every
# allocation. An object that C code forgot to protect then changes the outcome, or crashes.

invisible(compiler::enableJIT(0))
library(tccq, warn.conflicts = FALSE)
source("scripts/cases.R")

tortured <- function(code, step) {
  gctorture2(step)
  on.exit(gctorture2(0))
  code
}

outcome <- function(f, input, step) {
  set.seed(1)
  said <- character()
  note <- function(condition) {
    said <<- c(said, conditionMessage(condition))
    tryInvokeRestart(if (inherits(condition, "warning")) "muffleWarning" else "muffleMessage")
  }
  output <- utils::capture.output(value <- withCallingHandlers(
    tryCatch(tortured(do.call(f, input, quote = TRUE), step), error = conditionMessage),
    warning = note, message = note
  ))
  list(value, unique(said), output, .Random.seed)
}

# A collection costs milliseconds, so a call that allocates much gets about this many.
most_collections <- 100
allocations <- function(code) {
  before <- gc(reset = TRUE)["Ncells", "used"]
  force(code)
  gc()["Ncells", "max used"] - before
}

calls <- 0
for (path in commandArgs(trailingOnly = TRUE)) {
  message(path)
  case <- read_case(path)
  compile <- function() tccq_compile(case$kernel, backend = tccq_backend_tinycc())
  calm <- compile()
  compiled <- tortured(compile(), step = 7)
  set.seed(1)
  inputs <- case$inputs()
  inputs$large <- NULL
  overhead <- allocations(outcome(function() NULL, list(), 0))
  for (input in inputs) {
    cells <- allocations(want <- outcome(calm, input, 0)) - overhead
    got <- outcome(compiled, input, step = max(1, cells %/% most_collections))
    if (!identical(got, want, num.eq = FALSE)) stop(path, " changes under gctorture")
    calls <- calls + 1
  }
}
cat(calls, "calls\n")
