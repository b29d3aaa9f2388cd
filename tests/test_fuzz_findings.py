"""Finding, reducing and de-duplicating, against a stand-in compiler with one known fault."""

import json

import pytest

FAULTY = """function(f) {
  environment(f)$declare <- function(...) NULL
  wrong <- list(`%/%` = function(a, b) if (is.integer(a + b)) a %/% b else trunc(a / b))
  body(f) <- do.call(substitute, list(body(f), wrong))
  f
}"""

PADDING = "".join(f"  y[{k}] <- y[{k}] * {k} + sum(x)\n  z <- z + y[{k}]\n" for k in range(1, 15))


def long_case(operand):
    return f"""
kernel <- function(x, {operand}, unused) {{
  y <- x
  z <- 0
  half <- function(v) {{
    if (is.null(v)) v <- sum(x)
    v / 2
  }}
{PADDING}
  for (i in seq_along(x)) {{
    if (x[i] < 100) z <- z + (x[i] %/% {operand}) * 1e30
  }}
  list(y, z)
}}
inputs <- function() list(list(x = c(4, 9, -7, 12, 5), {operand} = 2, unused = TRUE))
"""


@pytest.fixture
def reduce(run, tmp_path):
    def reduce_files(*texts, status=1):
        paths = [tmp_path / f"é case {number}.R" for number in range(len(texts))]
        for path, text in zip(paths, texts):
            path.write_text(text)
        run("tccq-fuzz", "reduce", "--compiler", FAULTY, "--out", tmp_path / "out [1]", *paths,
            status=status)
        return sorted((tmp_path / "out [1]").glob("findings/*"))

    return reduce_files


def test_a_long_kernel_reduces_to_a_few_lines_that_still_fail(run, reduce):
    (case,) = reduce(long_case("k"))
    kernel, rest = case.read_text().split("inputs <-")
    assert len(kernel.splitlines()) <= 4 and "%/%" in kernel
    assert "unused" not in kernel + rest and "12" not in rest.split("found")[0]
    run("tccq-oracle", "repro", "--compiler", FAULTY, case, status=1)
    run("tccq-oracle", "repro", "--compiler", "compiler::cmpfun", case)


def test_the_same_fault_under_other_names_is_one_finding(reduce):
    assert len(reduce(long_case("k"), long_case("divisor"))) == 1


def test_a_case_that_agrees_is_no_finding(reduce):
    assert reduce(long_case("k").replace("%/%", "/"), status=0) == []


@pytest.mark.parametrize("command", [["differ", "--policy", "scalars"], ["sweep"]], ids=str)
def test_generated_kernels_find_the_fault(run, tmp_path, command):
    run("tccq-fuzz", *command, "--compiler", FAULTY, "--findings", 1, "--out", tmp_path,
        "--json", tmp_path / "report.json", status=1)
    (case,) = json.loads((tmp_path / "report.json").read_text())["findings"]
    with open(case) as text:
        assert "%/%" in text.read()
    assert list(tmp_path.glob("raw/*")) == []


def test_findings_left_by_a_killed_run_are_reduced_by_the_next(run, tmp_path):
    (tmp_path / "raw").mkdir()
    (tmp_path / "raw" / "left.R").write_text(long_case("k"))
    done = run("tccq-fuzz", "differ", "--compiler", FAULTY, "--function", "log", "--kernels", 1,
               "--out", tmp_path, status=1)
    assert done.stdout.endswith("; 1 finding\n")


def test_a_compiler_that_kills_the_process_is_reported(run, tmp_path):
    killer = "function(f) tools::pskill(Sys.getpid(), tools::SIGKILL)"
    done = run("tccq-fuzz", "differ", "--compiler", killer, "--kernels", 2, "--reduce-time", 0,
               "--out", tmp_path, status=1)
    assert done.stdout.endswith("; 2 findings\n")


def test_a_compiler_that_exits_quietly_is_reported(run, tmp_path):
    done = run("tccq-fuzz", "differ", "--compiler", "function(f) quit('no')", "--kernels", 1,
               "--reduce-time", 0, "--out", tmp_path, status=1)
    assert done.stdout.endswith("; 1 finding\n")


def test_a_false_error_of_the_checker_is_a_finding(run, tmp_path):
    alarmist = """{
      check <- tccq_check
      assignInNamespace("tccq_check", ns = "tccq", function(fn) {
        found <- check(fn)
        found$severity[] <- "error"
        found
      })
      function(f) tccq_compile(f, backend = tccq_backend_tinycc())
    }"""
    differ = ["tccq-fuzz", "differ", "--compiler", alarmist, "--kernels", 30, "--findings", 1,
              "--out", tmp_path]
    run(*differ)
    run(*differ, "--check", status=1)
    (case,) = tmp_path.glob("findings/checker_*.R")
    run("tccq-oracle", "repro", "--compiler", alarmist, case, status=1)
    run("tccq-oracle", "repro", "--engines=tinycc", case)


def test_a_run_that_compares_nothing_fails(run, tmp_path):
    done = run("tccq-fuzz", "differ", "--compiler", "function(f) stop('no')", "--kernels", 3,
               "--out", tmp_path, status=1)
    assert "nothing was compared" in done.stderr
