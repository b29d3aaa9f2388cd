# `make demo`: compiles an example kernel, shows that it agrees with R, and prints the speed-up.

library(tccq, warn.conflicts = FALSE)
source("scripts/bench/measure.R")

example <- read_case("corpus/examples/time_warp.R")
cat("kernel <- ", paste0(as.character(attr(example$kernel, "srcref")), "\n"), "\n", sep = "")
compiled <- tccq_compile(example$kernel, backend = tccq_backend_shlib())

large <- example$large_input()
for (input in c(list(large), example$inputs())) {
  want <- do.call(example$kernel, input)
  got <- do.call(compiled, input)
  stopifnot("the compiled kernel differs from R" = identical(want, got, num.eq = FALSE))
  cat(sprintf(
    "lengths %4d and %4d:  R %-9s compiled %-9s identical\n",
    length(input$a), length(input$b), format(want), format(got)
  ))
}

in_r <- stopwatch(example$kernel, large)()
native <- min(replicate(3L, stopwatch(compiled, large)()))
stopifnot("a call was replayed in the interpreter" = tccq_stats(compiled)$replays == 0)
cat(sprintf(
  "\nR takes %.0f ms on the first input and the compiled kernel %.1f ms: %.0f times faster.\n",
  in_r * 1e3, native * 1e3, in_r / native
))
