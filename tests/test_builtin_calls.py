"""The statistical, matrix and string builtins against R, and the reference page."""

from pathlib import Path

import pytest

CALLS = Path(__file__).parent / "builtin_calls"
FAMILIES = sorted(path.stem for path in CALLS.glob("*.R") if path.stem != "compare")


@pytest.mark.parametrize("family", FAMILIES)
def test_calls_match_r(build, run, family):
    process = run(build / "Rscript", CALLS / "compare.R", CALLS / f"{family}.R")
    assert process.stdout.endswith(" calls, 0 failed\n")


def test_products_follow_the_matprod_option(rscript):
    rscript("""
        set.seed(1)
        products <- function(a, b) list(a %*% b, crossprod(a), tcrossprod(a, b))
        compiled <- tccq_compile(products, backend = tccq_backend_tinycc())
        a <- matrix(rnorm(400), 20)
        b <- matrix(c(Inf, rnorm(399)), 20)
        for (method in c("internal", "blas", "default.simd", "default")) {
          options(matprod = method)
          stopifnot(identical(compiled(a, b), products(a, b)))
        }
        stopifnot(tccq_stats(compiled)$replays == 0)
    """)


def test_sampling_follows_the_sample_kind(rscript):
    rscript("""
        draws <- function(w) c(sample(9), sample(100, 1), sample(length(w), 5, TRUE, w))
        compiled <- tccq_compile(draws, backend = tccq_backend_tinycc())
        w <- 1:300 / 7
        suppressWarnings(set.seed(1, sample.kind = "Rounding"))
        expected <- draws(w)
        set.seed(1)
        stopifnot(identical(compiled(w), expected), tccq_stats(compiled)$replays == 0)
    """)


def test_labels_follow_the_number_options(rscript):
    rscript("""
        labels <- function(x) c(paste(x), names(quantile(x, 0.125)))
        compiled <- tccq_compile(labels, backend = tccq_backend_tinycc())
        options(scipen = -5, OutDec = ",")
        stopifnot(identical(compiled(c(10, 0.5)), labels(c(10, 0.5))))
    """)


def test_reference_page_is_current(root, build, run):
    page = run(build / "Rscript", root / "scripts/builtins-page.R").stdout
    assert page == (root / "docs/builtins.md").read_text(encoding="utf-8"), (
        "run: build/Rscript scripts/builtins-page.R > docs/builtins.md")


def test_every_closure_has_its_order_of_forcing(root, rscript):
    rscript(f"""
        rows <- tccq_builtins()
        has_order <- function(name, package) {{
          fn <- get(name, asNamespace(package))
          typeof(fn) == "closure" && length(formals(fn)) > 1
        }}
        table <- readLines("{root}/compiler/src/builtins/forcing_rows.h")
        known <- sub('^."([^"]*)".*', "\\\\1", table)
        rows <- rows[rows$name != "declare", ]
        absent <- setdiff(rows$name[mapply(has_order, rows$name, rows$package)], known)
        if (length(absent)) stop("run scripts/forcing-table.R for ", toString(absent))
    """)
