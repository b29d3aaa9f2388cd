"""tccq-oracle verify --findings, judged on claims that are known to be true or false."""

import re

import pytest

# The claim is at the "@". Each is (rule, severity, standing, body, part of the input shown).
CLAIMS = [
    ("subscript-out-of-range", "warning", "confirmed",
     "for (i in seq_along(x)) k <- @x[i + 1]", "x = 1,"),
    ("subscript-out-of-range", "warning", "unconfirmed", "for (i in seq_along(x)) k <- @x[i]", ""),
    ("subscript-out-of-range", "error", "confirmed", "m <- matrix(0, 2, 3); m[@3, 1] <- 1", ""),
    ("subscript-out-of-range", "error", "refuted", "m <- matrix(0, 2, 3); @m[1, 3] <- 1", ""),
    ("subscript-zero", "warning", "confirmed", "for (i in seq_along(x)) {\n\t@x[i - 1] }", ""),
    ("colon-precedence", "warning", "confirmed", "x[@1:k - 1]", ""),
    ("backwards-range", "warning", "confirmed", "for (i in @1:length(x)) 1", "x = double(0)"),
    ("backwards-range", "warning", "unconfirmed", "if (length(x)) for (i in @1:length(x)) 1", ""),
    ("backwards-range", "warning", "confirmed", "for (i in @length(x):1) 1", "x = double(0)"),
    ("backwards-range", "warning", "unconfirmed", "for (i in @(length(x) + 1):1) 1", ""),
    ("integer-division-by-zero", "warning", "confirmed", "@1L %/% (k - 70000L)", "k = 70000L"),
    ("integer-overflow", "warning", "confirmed", "'\u00e9\u00e9'; @k * k", ""),
    ("integer-overflow", "warning", "unconfirmed", "@k * 1L", ""),
    ("integer-division-by-zero", "warning", "confirmed", "@7L %/% k", "k = 0L"),
    ("na-condition", "warning", "confirmed", "@if (k > 0) 1", "k = NA_integer_"),
    ("na-condition", "warning", "unconfirmed", "if (k > 0) { @if (k > 1) 1 }", ""),
    ("na-condition", "error", "confirmed", "@if ((if (TRUE) NA else 1) > 0) 1", ""),
    ("na-condition", "error", "confirmed", "@if (if (TRUE) NA else 1) 1", ""),
    ("length-mismatch", "warning", "confirmed", "y <- 1:3; @y[1:2] <- 1:3", ""),
    ("length-mismatch", "warning", "unconfirmed", "y <- 1:3; @y[1:2] <- as.integer('a')", ""),
    ("comparison-with-na", "error", "confirmed", "@x == NA", ""),
    ("recycling", "warning", "confirmed", "@x + 1:3", ""),
    ("length-mismatch", "error", "confirmed", "m <- diag(3); @m[, 1] <- 1:2", ""),
    ("non-conformable", "error", "confirmed", "@diag(2) %*% diag(3)", ""),
    ("non-conformable", "error", "refuted", "@diag(2) %*% x", "x = c(1, 1)"),
    ("condition-length", "warning", "confirmed", "if (@x > 0) 1", ""),
    ("use-before-assignment", "warning", "confirmed", "if (length(x)) t <- 1; @t", "double(0)"),
    ("use-before-assignment", "error", "confirmed", "@y[1] <- 1", ""),
    ("use-before-assignment", "error", "refuted", "y <- 1; @y", ""),
    ("dead-branch", "warning", "confirmed", "if (length(x) < 0) @{ stop('never') }", ""),
    ("dead-branch", "warning", "refuted", "@if (length(x) < 3) 1", ""),
    ("endless-loop", "error", "confirmed", "i <- 1; @while (i > 0) i <- i + 1", ""),
    ("endless-loop", "error", "refuted", "i <- 1; @repeat { i <- i + 1; if (i > 3) break }", ""),
    ("growth-in-loop", "warning", "confirmed", "for (i in 1:2) x <- @c(x, i)", ""),
    ("growth-in-loop", "warning", "confirmed", "for (i in 1:2) @x <- c(x, i)", ""),
    ("growth-in-loop", "warning", "unconfirmed", "for (i in 1:2) @x <- c(x)", ""),
    ("some-cost", "warning", "untested", "@x + 1", ""),
]


@pytest.fixture(scope="module")
def report(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("claims")
    for number, (rule, severity, _, body, _) in enumerate(CLAIMS):
        text = ("kernel <- function(x, k) {\n  declare(type(x = double(NA), k = integer(1)))\n"
                f"  {body}\n}}\n")
        before = text[:text.index("@")].split("\n")
        claim = (f"claim <- list(rule = '{rule}', severity = '{severity}', line = {len(before)},"
                 f" column = {len(before[-1]) + 1}, message = 'claimed',"
                 " example = 'list(x = 1, k = 70000L)')\n")
        (folder / f"{number}.R").write_text(text.replace("@", "") + claim, encoding="utf-8")
    output = run("tccq-oracle", "verify", "--findings=function(fn) environment(fn)$claim",
                 *sorted(folder.iterdir()), status=1).stdout
    return dict(re.findall(r"/(\d+)\.R:\n((?:  .*\n)+)", output))


@pytest.mark.parametrize("number", range(len(CLAIMS)), ids=[f"{c[0]}-{c[2]}" for c in CLAIMS])
def test_a_claim_gets_its_true_standing(report, number):
    _, _, standing, _, shown = CLAIMS[number]
    assert report[str(number)].startswith(f"  {standing},") and shown in report[str(number)]
