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


def test_a_boundary_call_is_typed_by_what_it_has_given(rscript):
    rscript("""
        asked <- 0
        source_of <- function(x) {
          asked <<- asked + 1
          x
        }
        kernel <- function(x, steps) {
          v <- source_of(x)
          for (i in seq_len(steps)) v <- v * 0.5 + 1
          v
        }
        compiled <- tccq_compile(kernel, backend = tccq_backend_tinycc(), fallback = "auto")
        typed <- function() any(grepl("observed", tccq_explain(compiled)$text))
        stopifnot(identical(compiled(c(1, 2), 5), kernel(c(1, 2), 5)), !typed())
        stopifnot(identical(compiled(c(1, 2), 5000), kernel(c(1, 2), 5000)))
        stopifnot(identical(compiled(c(3, 4), 9), kernel(c(3, 4), 9)), typed())
        for (x in list(c(1i, 2), diag(2), NULL, as.difftime(1, units = "days"))) {
          stopifnot(identical(compiled(x, 3), kernel(x, 3)))
        }
        stopifnot(asked == 14, tccq_stats(compiled)$replays == 0)
    """)


def test_a_restart_does_not_change_the_callers_environment_twice(rscript):
    rscript("""
        kernel <- function(e) {
          for (i in 1:2000) e[["n"]] <- e[["n"]] + 1
          e$n
        }
        compiled <- tccq_compile(kernel, backend = tccq_backend_tinycc())
        e <- list2env(list(n = 0))
        stopifnot(compiled(e) == 2000, compiled(e) == 4000, e$n == 4000)
        e$n <- 1i
        stopifnot(compiled(e) == 2000 + 1i)
    """)
