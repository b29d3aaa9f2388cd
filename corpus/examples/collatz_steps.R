# Steps that each number takes to reach 1; an overflow warns and then stops, as it does in R.
kernel <- function(starts) {
  declare(type(starts = integer(NA)))
  steps <- integer(length(starts))
  for (i in seq_along(starts)) {
    value <- starts[i]
    while (value > 1L && steps[i] < 1000L) {
      value <- if (value %% 2L == 0L) value %/% 2L else 3L * value + 1L
      steps[i] <- steps[i] + 1L
    }
  }
  steps
}
inputs <- function() list(
  list(starts = 1:200),
  list(starts = c(27L, 113383L)),
  list(starts = c(-5L, 0L, NA)),
  list(starts = integer(0))
)
