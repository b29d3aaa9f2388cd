# peak.R CASE CONTENDER: prints the megabytes by which one call on the large input makes the
# resident set peak above where it started.

invisible(compiler::enableJIT(0))
library(tccq, warn.conflicts = FALSE)
source("scripts/bench/measure.R")

megabytes <- function(field) {
  line <- grep(field, readLines("/proc/self/status"), value = TRUE)
  as.numeric(gsub("[^0-9]", "", line)) / 1024
}

arguments <- commandArgs(trailingOnly = TRUE)
contender <- prepare(contenders()[[arguments[2]]], arguments[1])
input <- timed_inputs(read_case(arguments[1]))$large
invisible(gc())
cat("5", file = "/proc/self/clear_refs") # Linux then resets the peak
before <- megabytes("^VmRSS")
value <- as_contender(contender, do.call(contender$f, input))
cat(max(0, megabytes("^VmHWM") - before), "\n")
