"""Very large functions and inputs, and calls that are cut short; see docs/limits.md."""

import pytest

BACKENDS = ["tinycc", "shlib"]

FROM_LINES = """
from_lines <- function(lines) {
  header <- c("function(x, s) {", "declare(type(x = double(NA)), type(s = double(1)))")
  eval(parse(text = c(header, lines, "}"), keep.source = FALSE), globalenv())
}
compiler::enableJIT(0)
quick <- function(kernel) tccq_compile(kernel, backend = tccq_backend_tinycc())
nested <- function(depth, before, inner, after) {
  paste0(strrep(before, depth), inner, strrep(after, depth))
}
"""

LONG = {
    "straight": 'sprintf("s <- s * 0.5 + x[%d %%%% 3 + 1]", i)',
    "variables": 'sprintf("v%d <- s + %d; s <- v%d - v%d", i, i, i, (i + 1L) %/% 2L)',
    "branches": 'sprintf("v%d <- x[1]; if (s > %d) s <- s - v%d else s <- s + 2", i, i, i)',
    "loops": 'sprintf("v%d <- 0; for (e in x) v%d <- v%d + s; s <- v%d / 4", i, i, i, i)',
    "stores": 'sprintf("x[%d] <- s <- x[%d] + 1", i + 1L, i)',
    "calls": 'sprintf("s <- helper(s, %d)", i)',
}


@pytest.mark.parametrize("kind", LONG)
def test_ten_thousand_lines(rscript, kind):
    rscript(FROM_LINES + f"""
        helper <- function(a, b) if (a > b) a - b else a + b
        i <- 1:10000
        kernel <- from_lines(c({LONG[kind]}, "s + x[1]"))
        f <- quick(kernel)
        stopifnot(identical(f(c(1, 2, 3), 4), kernel(c(1, 2, 3), 4)), tccq_stats(f)$replays == 0)
    """)


def test_a_huge_function_is_left_untuned(rscript):
    rscript(FROM_LINES + """
        loops <- function(count) from_lines(c(rep("for (v in x) s <- s + x[s] * v", count), "s"))
        stopifnot("size" %in% tccq_explain(loops(4000))$topic,
                  !"size" %in% tccq_explain(loops(40))$topic)
    """)


DEEP = {
    "ifelse": 'nested(24, "ifelse(x > s, x + 1, ", "x", ")")',
    "ifelse_tests": 'nested(24, "ifelse(", "x", " > 1, x, s)")',
    "loops": 'c(nested(40, "for (i in seq_len(x[1])) ", "s <- s + 1L", ""), "s")',
    "widening": 'c("k <- TRUE", nested(40, "for (i in seq_len(x[1])) ", "k <- k / 2", ""), "k")',
    "else_if": 'nested(300, "if (s < 0) 1 else ", "s", "")',
    "sum": 'nested(500, "x + ", "s", "")',
    "and": 'nested(300, "s > 0 && ", "s > 1", "")',
    "subscripts": 'nested(24, "x[", "x", "]")',
    "sapply": 'nested(5, "sum(sapply(x[1], function(v) ", "v + s", "))")',
    "reused_vector": 'c(rep("x <- x * x / x", 100), "x")',
}


@pytest.mark.parametrize("kind", DEEP)
def test_deep_nesting_works(rscript, kind):
    rscript(FROM_LINES + f"""
        kernel <- from_lines({DEEP[kind]})
        stopifnot(identical(quick(kernel)(c(1, 2, 3), 2), kernel(c(1, 2, 3), 2)))
        stopifnot(is.data.frame(tccq_explain(kernel)))
    """, timeout=120)


TOO_MUCH = {
    "nesting": """
        kernel <- function(s) NULL
        body(kernel) <- Reduce(function(code, i) call("-", code), 1:50000, quote(s))
    """,
    "shared_code": """
        kernel <- function(s) NULL
        body(kernel) <- Reduce(function(code, i) call("+", code, code), 1:60, quote(s))
    """,
    "doubling_calls": """
        h0 <- function(s) s + 1
        for (i in 1:60) eval(str2lang(sprintf("h%d <- function(s) h%d(s) + h%2$d(1)", i, i - 1L)))
        kernel <- from_lines("h60(s)")
    """,
    "doubling_list": """
        kernel <- from_lines(c("l <- list(a = s)", rep("l <- list(a = l, b = l)", 40),
                               "if (s > 1) l"))
    """,
    "doubling_dots": """
        twice <- function(n, ...) if (n == 0) sum(...) else twice(n - 1, ..., ...)
        kernel <- from_lines("twice(s, 1)")
    """,
    "chain_of_calls": """
        h0 <- function(s) s + 1
        for (i in 1:2000) eval(str2lang(sprintf("h%d <- function(s) h%d(s)", i, i - 1L)))
        kernel <- from_lines("h2000(s)")
    """,
}


@pytest.mark.parametrize("kind", TOO_MUCH)
def test_past_a_limit_comes_a_refusal(rscript, kind):
    rscript(FROM_LINES + TOO_MUCH[kind] + """
        refusal <- tryCatch(quick(kernel), error = identity)
        print(class(refusal))
        stopifnot(inherits(refusal, "tccq_limit"), quick(function(s) s + 1)(1) == 2)
        peak <- grep("^VmHWM", readLines("/proc/self/status"), value = TRUE)
        stopifnot(as.numeric(gsub("[^0-9]", "", peak)) < 600 * 1024)
    """, timeout=120)


def test_vectors_longer_than_an_integer(rscript):
    # Compact sequences take no memory.
    rscript("""
        long <- 1:(2^31 + 5)
        same <- function(kernel, ...) {
          f <- tccq_compile(kernel, backend = tccq_backend_tinycc())
          stopifnot(identical(f(...), kernel(...)))
        }
        same(function(x) length(x), long)
        same(function(x) x[2^31 + 2] + x[[length(x)]], long)
        same(function(x) x[c(1, 2^31 + 1, 2^32)], long)
        same(function(x) { declare(type(x = double(NA))); c(length(x), x[length(x) - 1]) }, long)
        same(function(x) { for (v in x) if (v > 3) return(v) }, long)
        same(function(x) { for (i in seq_along(x)) if (i > 3) return(i) }, long)
        same(function(l) length(l$a) + length(long), list(a = long))
        same(function(n) length(seq_len(n)), 2^31 + 5)
        same(function(n) (1:n)[n], 2^31 + 5)
        same(function(n) { for (i in 1:n) if (i > 3) return(i) }, 2^31 + 5)
        same(function(n) { s <- 0; for (i in n:(n + 3)) s <- s + i; s }, 2^31 - 2)
    """)


MEGABYTES = """
megabytes <- function() {
  gc()
  as.numeric(gsub("\\\\D", "", grep("^VmRSS", readLines("/proc/self/status"), value = TRUE))) / 1024
}
"""

# Each holds 8 MB of scratch, and would run for hours.
ENDLESS = """
endless <- list(
  forever = function(x) { y <- cumsum(x); repeat {}; y },
  scalar = function(x) { y <- cumsum(x); while (y[1] > 0) y[2] <- y[2] + 1; y },
  lanes = function(x) {
    for (k in 1:2e9) for (i in seq_along(x)) x[i] <- x[i] * 0.5 + 1
    x
  },
  pairs = function(x) {
    y <- numeric(length(x))
    for (i in seq_along(x)) for (j in seq_along(x)) y[i] <- y[i] + sqrt(x[i] + x[j])
    y
  },
  inner_while = function(x) {
    y <- numeric(length(x))
    for (i in seq_along(x)) {
      v <- x[i]
      while (v > 0) v <- v * 0.5 + 1
      y[i] <- v
    }
    y
  },
  recursion = function(x) {
    fib <- function(n) if (n < 2) n else fib(n - 1) + fib(n - 2)
    cumsum(x) + fib(x[1] * 90)
  },
  builtins = function(x) { repeat x <- sort(rev(x)) },
  draws = function(x) { while (runif(1) < 2) x[1] <- x[1] + 1; x }
)
"""


@pytest.mark.parametrize("backend", BACKENDS)
def test_time_limits_and_interrupts_end_every_kind_of_loop(rscript, backend):
    rscript(MEGABYTES + ENDLESS + f"""
        tccq_threads(2)
        x <- rep(1, 1e6)
        timed <- function(f) {{
          on.exit(setTimeLimit())
          tryCatch({{ setTimeLimit(elapsed = 0.05); f(x) }}, error = conditionMessage)
        }}
        interrupted <- function(f) {{
          tryCatch({{
            system(sprintf("(sleep 0.25; kill -INT %d)", Sys.getpid()), wait = FALSE)
            f(x)
          }}, interrupt = function(e) "interrupted")
        }}
        for (name in names(endless)) {{
          message(name)
          kernel <- endless[[name]]
          body(kernel) <- call("{{", quote(declare(type(x = double(NA)))), body(kernel))
          f <- tccq_compile(kernel, backend = tccq_backend_{backend}())
          stopifnot(grepl("time limit", timed(f)), identical(interrupted(f), "interrupted"),
                    tccq_stats(f)$replays == 0, all(x == 1))
          if (name != "scalar") next
          before <- megabytes()
          for (i in 1:10) timed(f)
          stopifnot(megabytes() - before < 32)
        }}
    """, timeout=200)


@pytest.mark.parametrize("backend", BACKENDS)
def test_failed_allocations_and_handlers_leak_nothing(rscript, backend):
    rscript(MEGABYTES + f"""
        kernel <- function(x, n) {{
          declare(type(x = double(NA)), type(n = double(1)))
          y <- cumsum(x)
          if (n < 0) warning("negative")
          z <- cumsum(numeric(abs(n)) + y[2])
          y[3] + z[length(z)]
        }}
        f <- tccq_compile(kernel, backend = tccq_backend_{backend}())
        x <- rep(1, 1e6)
        mem.maxVSize(500)
        outcomes <- function(f) list(
          exhausted = tryCatch(f(x, 1e9), error = conditionMessage),
          left = tryCatch(f(x, -2), warning = conditionMessage),
          restarted = withRestarts(
            withCallingHandlers(f(x, -2), warning = function(w) invokeRestart("out")),
            out = function() "out"),
          entered = withCallingHandlers(f(x, -2), warning = function(w) {{
            stopifnot(f(2 * x, 3) == 18, tryCatch(f(x, -1), warning = function(w) TRUE))
            invokeRestart("muffleWarning")
          }})
        )
        expected <- outcomes(kernel)
        outcomes(f)
        before <- megabytes()
        for (i in 1:5) stopifnot(identical(outcomes(f), expected))
        stopifnot(megabytes() - before < 32, tccq_stats(f)$replays == 0)
    """)


@pytest.mark.parametrize("backend", BACKENDS)
def test_endless_recursion_is_an_error(rscript, backend):
    rscript(f"""
        down <- function(n) if (n == 0) 0 else 1 + down(n - 1)
        f <- tccq_compile(down, backend = tccq_backend_{backend}())
        stopifnot(inherits(tryCatch(f(-1), error = identity), "error"), f(100) == 100)
    """)
