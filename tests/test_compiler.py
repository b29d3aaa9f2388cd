"""The compiler's core as users see it: declarations, refusals, the IR and copy-on-modify."""

import pytest

SPELLINGS = [
    "declare(type(x = double(NA), k = integer(1)))",
    "declare(type(x = double(NA)), type(k = integer()), )",
    "declare({ type(x = double(n)); type(k = integer(1)) })",
    "declare(type(x = double(k + 1)), type(k = integer(1)), type(y = double(NA)))",
]


@pytest.mark.parametrize("declaration", SPELLINGS)
def test_every_spelling_of_a_declaration_is_enforced(rscript, declaration):
    out = rscript(f"""
        f <- tccq_compile(function(x, k) {{ {declaration}; y <- x * k; y }})
        cat(f(c(1, 2, 3), 2L), "\\n")
        cat(class(tryCatch(f(1:3, 2L), error = identity))[1], "\\n")
    """).stdout
    assert out.split() == ["2", "4", "6", "tccq_argument_error"]


def test_a_broken_size_names_the_argument_and_the_declaration(rscript):
    out = rscript("""
        f <- tccq_compile(function(x, m) {
          declare(type(x = double(n)), type(m = double(3, n + 2)))
          sum(x, m)
        })
        cat(f(1, matrix(1, 3, 3)), tryCatch(f(1, matrix(1, 3, 4)), error = conditionMessage))
    """).stdout
    assert out.startswith("10 ") and "'m'" in out and "double(3, n + 2)" in out


@pytest.mark.parametrize("body, kind", [
    ("nowhere_defined(x)", "unknown_call"),
    ("total <<- x", "assignment"),
    ("eval(quote(x))", "frame"),
    ("(if (x > 0) sin else 2)(x)", "closure"),
])
def test_a_refusal_has_a_class_a_line_and_a_way_out(rscript, body, kind):
    out = rscript(f"""
        f <- eval(parse(keep.source = TRUE, text = c(
          "function(x) {{", "declare(type(x = double(1)))", "{body}", "}}")))
        refusal <- tryCatch(tccq_compile(f), tccq_refusal = identity)
        cat(refusal$kind, refusal$line, nchar(refusal$way_out) > 0, "\\n", refusal$message)
    """).stdout
    assert out.split()[:3] == [kind, "3", "TRUE"]
    assert body in out and "^" in out


def test_a_boundary_call_sees_and_sets_variables(rscript):
    out = rscript("""
        g <- function(x) {
          y <- tryCatch({ z <- x + 1; log(-1) }, warning = function(w) 7)
          c(y, z, nchar(Sys.getenv("HOME")) > 0)
        }
        f <- tccq_compile(g, fallback = "auto")
        cat(identical(f(2), g(2)), tccq_stats(f)$replays, "boundary" %in% tccq_explain(f)$topic)
    """).stdout
    assert out == "TRUE 0 TRUE"


def test_the_ir_shows_formals_producers_and_folds(rscript):
    out = rscript("""
        print(tccq_compile(mode = "ir", function(x, k) {
          declare(type(x = double(NA)), type(k = integer(1)))
          x / sum(x * k)
        }))
    """).stdout
    for expected in ["x : double[NA]", "k : integer", "producer", "fold", "materialize"]:
        assert expected in out


@pytest.mark.parametrize("body, copies", [
    ("y <- x; sum(y)", 0),
    ("y <- x * 2; for (i in seq_along(y)) y[i] <- y[i] + i; y", 0),
    ("y <- x; y[1] <- 0; y[2] <- 0; y", 1),
    ("y <- x * 2; z <- y; z[1] <- 0; c(y, z)", 1),
])
def test_a_write_copies_only_what_is_shared(rscript, body, copies):
    out = rscript(f"""
        f <- function(x) {{ declare(type(x = double(NA))); {body} }}
        print(tccq_compile(f, mode = "ir", backend = tccq_backend_tinycc()))
    """).stdout
    assert out.split("as emitted")[1].count("= own ") == copies
