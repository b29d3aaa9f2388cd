"""The compiled closure, the reader and name lookup, through the package's public functions."""

import pytest

HELPERS = """
compile <- function(fn, ...) tccq_compile(fn, backend = tccq_backend_tinycc(), ...)
same <- function(a, b) if (!identical(a, b)) stop(deparse(a), " is not ", deparse(b))
caught <- function(code) tryCatch({code; stop("no error")}, error = identity)
from_text <- function(text) eval(parse(text = text, keep.source = TRUE), globalenv())
place <- function(fn) unlist(caught(compile(fn))[c("line", "column")], use.names = FALSE)
"""

CASES = {
    "formals_and_defaults": """
        k <- function(x, scale = 2, shift = scale * offset) x * scale + shift
        offset <- 10
        f <- compile(k)
        same(formals(f), formals(k))
        same(c(f(1), f(1, 3), f(shift = 1, x = 4)), c(22, 33, 9))
        same(tccq_stats(f)[c("calls", "replays")], list(calls = 3, replays = 0))
        same(conditionMessage(caught(f())), conditionMessage(caught(k())))
    """,
    "formals_named_like_what_the_body_calls": """
        f <- compile(function(.Call, missing, list, pi, T) .Call + missing + list + pi + T)
        same(f(1, 2, 3, 4, 5), 15)
    """,
    "missing_arguments_passed_on": """
        k <- function(x, w = 5) if (missing(w)) x else x * w
        plain <- function(x, w = x + 1) x * w
        for (fn in list(k, plain)) {
          f <- compile(fn)
          for (outer in list(function(g, w = 3) g(2, w), function(g) g(2), function(g) g(2, 4),
                             function(g, ...) g(2, ...), function(g) g(2, ))) {
            same(outer(f), outer(fn))
          }
        }
        same((function(w) compile(k)(2, w))(), 2)
    """,
    "dots": """
        f <- compile(function(x, ...) x + 1)
        same(c(f(1), f(1, 2, a = "b")), c(2, 2))
    """,
    "visibility": """
        f <- compile(function(x) if (x > 0) invisible(x) else x)
        same(c(withVisible(f(1))$visible, withVisible(f(-1))$visible), c(FALSE, TRUE))
    """,
    "variants_are_reused_and_bounded": """
        k <- function(x) x + x
        f <- compile(k)
        values <- list(1, 1L, TRUE, c(1, 2), 1:2, c(a = 1), c(a = 1L), diag(2), matrix(1:4, 2),
                       array(1, c(1, 1, 2)), c(a = 1, b = 2), c(TRUE, NA), NA)
        for (x in c(values, values)) same(f(x), k(x))
        stopifnot(length(tccq_stats(f)$variants) < length(values), tccq_stats(f)$replays == 0)
        apply_to <- compile(function(g, x) g(x))
        for (i in 1:40) same(apply_to(local({n <- i; function(v) v + n}), 1), i + 1)
        same(length(tccq_stats(apply_to)$variants), 32L)
    """,
    "free_variables_are_read_at_each_call": """
        f <- compile(function(x) x * rate * pi)
        rate <- 2
        same(f(1), 2 * pi)
        rate <- c(a = 1L, b = 2L)
        same(f(1), rate * pi)
        pi <- 3
        same(f(1), rate * 3)
        rm(rate)
        makeActiveBinding("rate", function() 7, globalenv())
        same(f(1), 21)
        same(compile((function(lazy) function(x) x + lazy)(1 + 2))(1), 4)
    """,
    "functions_are_found_as_r_finds_them": """
        sqrt <- 3
        root <- base::sqrt
        sum <- function(x) -1
        f <- compile(compiler::cmpfun(function(x) sqrt(x) + root(x) + sum(x) + base::sum(x)))
        same(f(4), 7)
        same(compile(function(x) f(x) + 1)(4), 8)
    """,
    "helpers_are_bound_when_compiled": """
        helper <- function(x) x * 2
        f <- compile(function(x, i) {declare(type(i = integer(1))); helper(x[i])})
        helper <- function(x) x * 3
        same(f(c(1, 2, 3), 1L), 2)
        same(f(1:3, 1L), 2)
        same(f(c(1, 2, 3), -1L), c(4, 6))
    """,
    "wrong_guesses_are_retried_natively": """
        k <- function(x, i) {
          declare(type(x = double(NA), i = integer(1)))
          cat("once")
          x[i] + runif(1)
        }
        f <- compile(k)
        outcome <- function(fn, i) {set.seed(1); capture.output(fn(c(1, 2, 3), i))}
        counts <- function() with(tccq_stats(f), c(calls, retries, replays))
        for (i in c(rep(1L, 8), -1L, 1L)) same(outcome(f, i), outcome(k, i))
        same(counts(), c(10, 1, 0))
        for (i in rep(-1L, 10)) same(outcome(f, i), outcome(k, i))
        same(counts(), c(20, 4, 0))
    """,
    "lists": """
        k <- function(p, items) p$a * length(items) + items[[1]]
        f <- compile(k)
        for (p in list(list(a = 2, b = "x"), list(b = 1, a = 3L), data.frame(a = 1:2))) {
          for (items in list(list(1, 2), list(1:2, 3L))) same(f(p, items), k(p, items))
        }
    """,
    "many_arguments": """
        for (count in c(0, 8, 9, 64, 65, 100)) for (interface in c("Call", "External")) {
          names <- sprintf("a%d", seq_len(count))
          k <- from_text(sprintf("function(%s) %s", toString(names),
                                 paste(c(1, names), collapse = " + ")))
          f <- compile(k, interface = interface)
          same(do.call(f, as.list(seq_len(count))), 1 + sum(seq_len(count)))
          same(".External" %in% all.names(body(f)), interface == "External" || count > 64)
        }
    """,
    "refusals_point_at_the_source": r"""
        same(place(from_text("function(x) {\n  x + nowhere(x)\n}")), c(2L, 7L))
        same(place(from_text("\t1; function(x) {\n\t'\u00e9\u20ac'; nowhere(x) -> y}")), c(2L, 8L))
        same(place(from_text("\\(x) {r'-(a)')-'; x[[1]] |> abs() + # nowhere(x)\n nowhere(x)}")),
             c(2L, 2L))
        built <- as.function(c(alist(x = ), call("*", quote(x + 1), quote(nowhere(x)))))
        same(place(built), c(2L, 11L))
        refusal <- caught(compile(from_text("function(x) {\n\tx + nowhere(x)\n}")))
        stopifnot(inherits(refusal, "tccq_refusal"), nzchar(refusal$way_out),
                  grepl("2 | \tx + nowhere(x)\n    | \t    ^\n", refusal$message, fixed = TRUE))
    """,
    "deep_code_is_refused": """
        nested <- function(depth) {
          as.function(c(alist(x = ), Reduce(function(a, b) call("+", a, b), 1:depth, quote(x))))
        }
        same(compile(nested(900))(0), 900 * 901 / 2)
        stopifnot(inherits(caught(compile(nested(20000))), "tccq_limit"))
    """,
    "wrong_calls": """
        k <- function(x) x
        for (error in list(caught(tccq_compile(sum)), caught(tccq_compile(k, mode = "x")),
                           caught(tccq_compile(k, backend = "shlib")), caught(tccq_stats(k)),
                           caught(tccq_compile(k, extlibs = list(1))), caught(tccq_threads(0.5)),
                           caught(tccq_backend_shlib(skip = "nothing")))) {
          same(class(error)[1], "tccq_usage_error")
        }
        error <- caught(tccq_compile(k, backend = tccq_backend_shlib(cc = "no-such-compiler")))
        stopifnot(inherits(error, "tccq_backend_error"), grepl("no-such-compiler", error$message))
    """,
    "reports": """
        k <- function(x) {declare(type(x = double(NA))); sum(sqrt(x) * x)}
        stopifnot(any(tccq_explain(k)$applied), grepl("fold", tccq_compile(k, mode = "ir")),
                  "sqrt" %in% tccq_builtins()$name,
                  grepl("tinycc.*0 calls", capture.output(compile(k))[1]))
        tccq_threads(3)
        same(tccq_threads(), 3L)
    """,
    "collection_during_compilation": """
        helper <- function(p) p$a + rate
        rate <- 2
        k <- function(x, p, i = -1L) helper(p) + x[i]
        compile(k)(1, list(a = 1))
        gctorture2(7)
        value <- compile(k)(c(1, 2), list(a = 1))
        gctorture(FALSE)
        same(value, 5)
    """,
    "dropped_kernels_free_their_memory": """
        resident_mb <- function() scan("/proc/self/statm", quiet = TRUE)[2] * 4096 / 2^20
        churn <- function(count) for (i in seq_len(count)) {
          k <- eval(bquote(function(x) {declare(type(x = double(1))); x + .(i)}))
          same(compile(k)(1), i + 1)
          if (i %% 50 == 0) gc(full = i %% 500 == 0) # or the peak would depend on when R collects
        }
        churn(1000)
        before <- resident_mb()
        churn(10000)
        stopifnot(resident_mb() - before < 5)
    """,
}


@pytest.mark.parametrize("name", CASES)
def test_package(rscript, name):
    rscript(HELPERS + CASES[name])


KERNEL = "kernel <- function(x) {\n  declare(type(x = double(NA)))\n  sum(x * 2) # é\n}\n"
INPUTS = "inputs <- function() list(list(c(1, 2)), list(5))\n"


def test_program_reads_untidy_files(run, tmp_path):
    path = tmp_path / "my é 'kernel' $x.R"
    path.write_text("\ufeff" + KERNEL + INPUTS, encoding="utf-8", newline="\r\n")
    assert run("tccq", "run", path).stdout == "[1] 6\n[1] 10\n"
    assert run("tccq", "run", path, "--call=kernel(c(3, 4))").stdout == "[1] 14\n"
    assert "SEXP tccq_entry(" in run("tccq", "emit", path).stdout
    assert "fold" in run("tccq", "emit", "--ir", path).stdout
    assert "3 | sum(x * 2) # é" in run("tccq", "explain", path).stdout


def test_explaining_says_which_types_it_lacks(run, tmp_path):
    path = tmp_path / "k.R"
    path.write_text("twice <- function(x, k) {\n  declare(type(k = double(1)))\n  x * k\n}\n")
    assert "No type is known for `x`," in run("tccq", "explain", path).stdout
    called = run("tccq", "explain", path, "--call=twice(c(1, 2), 3)").stdout
    assert "lanes" in called and "left to R" not in called


def test_the_original_function_can_be_had_back(rscript):
    rscript("f <- function(x) x + 1; stopifnot(identical(as.function(tccq_compile(f)), f))")


@pytest.mark.parametrize("text, message, status", [
    ("kernel <- function(x) {\n  x + nowhere(x)\n}\n", "k.R:2:7", 1),
    ("kernel <- function(x) {\n  x + * 2\n}\n", "k.R:2:7", 2),
    ("kernel <- function(x) {\n  '\\q'\n}\n", "k.R:2:", 2),
    (KERNEL + "inputs <- function() list(list(1L))\n", "is declared as", 1),
])
def test_program_reports_findings(run, tmp_path, text, message, status):
    (tmp_path / "k.R").write_text(text, encoding="utf-8")
    assert message in run("tccq", "run", tmp_path / "k.R", status=status).stderr


def test_program_rejects_wrong_calls(run, tmp_path):
    path = tmp_path / "k.R"
    path.write_text(KERNEL, encoding="utf-8")
    for words in ([], ["emit"], ["fly", path], ["emit", tmp_path / "none.R"], ["run", path],
                  ["emit", "--math=loose", path], ["emit", "--what", path], ["verify", path],
                  ["run", path, "--call"]):
        assert run("tccq", *words, status=2).stderr.startswith("tccq: ")
    assert run("tccq", "--help").stdout.startswith("Usage: tccq")
    assert run("tccq", "--version").stdout.startswith("tccq 0.")
