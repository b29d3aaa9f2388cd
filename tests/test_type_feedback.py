"""Results of unknown type are observed, and the code after them is then compiled."""

KERNEL = """
    kernel <- function(A, steps, loud = FALSE) {
      if (loud) cat("start\\n")
      v <- eigen(A)$vectors[, 1]
      for (i in seq_len(steps)) v <- v * 0.5 + runif(1)
      v
    }
    compiled <- tccq_compile(kernel, backend = tccq_backend_tinycc())
    agree <- function(...) {
      outcome <- function(f) {
        set.seed(1)
        list(capture.output(value <- f(...)), value, runif(1))
      }
      stopifnot(identical(outcome(compiled), outcome(kernel)))
    }
    loop_is_in_r <- function() {
      remarks <- tccq_explain(compiled)
      any(remarks$topic == "delegated" & grepl("`*`", remarks$text, fixed = TRUE))
    }
    real <- matrix(c(2, 1, 0, 3), 2)
"""


def test_a_long_loop_starts_over_without_repeating_output_or_draws(rscript):
    rscript(KERNEL + """
        agree(real, 5, TRUE)
        stopifnot(loop_is_in_r())
        agree(real, 5000, TRUE)
        stopifnot(!loop_is_in_r(), tccq_stats(compiled)$replays == 0)
    """)


def test_another_type_after_learning_still_gives_the_answer_of_r(rscript):
    rscript(KERNEL + """
        agree(real, 5000)
        agree(matrix(c(0, 1, -1, 0), 2), 5000)
        agree(real, 3)
        stopifnot(tccq_stats(compiled)$replays == 0)
    """)
