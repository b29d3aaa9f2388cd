"""Each optimisation fires on a kernel that it suits, and can be switched off."""

import pytest

SUITED = [
    ("fuse", "bench/piecewise"),
    ("hoist", "loops/knapsack"),
    ("unswitch", "loops/knapsack"),
    ("guard", "bench/convolve"),
    ("narrow", "bench/sieve"),
    ("elide", "bench/add_one"),
    ("reuse", "bench/viterbi"),
    ("promote", "bench/gravity"),
    ("speculate", "bench/group_totals"),
    ("merge", "bench/viterbi"),
    ("predicate", "loops/dijkstra"),
    ("tighten", "bench/group_totals"),
    ("contract", "bench/nearest_centre"),
    ("gather", "bench/convolve"),
    ("interchange", "bench/edit_distance"),
    ("lanes", "bench/mandelbrot"),
    ("threads", "bench/matmul_loops"),
]


@pytest.mark.parametrize("optimisation, case", SUITED)
def test_it_fires_and_can_be_skipped(root, rscript, optimisation, case):
    out = rscript("""
        arguments <- commandArgs(TRUE)
        source(arguments[2])
        said <- tccq_explain(kernel)
        code <- function(...) {
          backend <- tccq_backend_shlib(verify_ir = TRUE, ...)
          capture.output(print(tccq_compile(kernel, mode = "ir", backend = backend)))
        }
        cat(any(said$applied & said$topic == arguments[1]),
            identical(code(), code()), identical(code(), code(skip = arguments[1])))
    """, optimisation, root / "corpus" / f"{case}.R").stdout
    assert out == "TRUE TRUE FALSE"


def test_explain_says_what_stands_in_the_way(root, run):
    out = run("tccq", "explain", root / "corpus" / "loops" / "edge_relaxation.R").stdout
    assert "one iteration may write what another reads or writes" in out


def test_outcomes_do_not_depend_on_the_thread_count(rscript):
    out = rscript("""
        g <- function(x, k) {
          declare(type(x = double(n)), type(k = integer(n)))
          out <- double(length(x))
          for (i in seq_along(x)) {
            if (x[i] > 1e6) stop("too large at ", i)
            out[i] <- sqrt(x[i]) * (k[i] * 2L)
          }
          out
        }
        outcome <- function(f, ...) {
          seen <- character()
          note <- function(w) {
            seen <<- union(seen, conditionMessage(w))
            invokeRestart("muffleWarning")
          }
          value <- withCallingHandlers(tryCatch(f(...), error = conditionMessage), warning = note)
          list(value, seen)
        }
        f <- tccq_compile(g, backend = tccq_backend_shlib())
        x <- replace(runif(2e5), 150001, -1)
        k <- replace(rep(1L, 2e5), c(7, 40000), c(NA, 2e9L))
        late <- replace(x, c(120000, 190000), 1e7)
        wanted <- list(outcome(g, x, k), outcome(g, late, k))
        for (threads in 1:3) {
          tccq_threads(threads)
          cat(identical(list(outcome(f, x, k), outcome(f, late, k)), wanted), "")
        }
        said <- tccq_explain(f)
        cat(any(said$applied & said$topic == "threads"), tccq_stats(f)$replays)
    """).stdout
    assert out == "TRUE TRUE TRUE TRUE 0"
