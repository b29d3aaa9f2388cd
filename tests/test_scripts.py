"""The Makefile's targets, as a user meets them: demo, bench, install, lint and verify."""

import csv

import pytest

LOOP = """kernel <- function(x) {
  declare(type(x = double(NA)))
  for (i in seq_along(x)) x[i] <- x[i] + 1
  x
}
inputs <- function() list(small = list(x = runif(10)), large = list(x = runif(1e4)))
"""


def test_demo_agrees_with_r(run, root, build):
    output = run(build / "Rscript", "scripts/demo.R", cwd=root).stdout
    assert output.count("identical") == 5
    assert "times faster" in output


@pytest.fixture
def bench(run, root, build, tmp_path):
    def time_case(text, *options, status=0):
        (tmp_path / "cases").mkdir()
        (tmp_path / "cases" / "my case.R").write_text(text)
        return run(build / "Rscript", "scripts/bench.R", "--rounds=1", f"--out={tmp_path}",
                   *options, tmp_path / "cases", cwd=root, status=status)

    return time_case


def test_bench_gives_tables_rows_and_a_plot(bench, tmp_path):
    output = bench(LOOP + "vectorised <- function(x) x + 1").stdout
    for title in ("ms per call", "speed-up", "vectorised R", "ms to compile", "peak memory"):
        assert title in output
    rows = list(csv.DictReader((tmp_path / "bench.csv").open()))
    assert {row["contender"] for row in rows} >= {"interpreter", "libtcc", "one_thread", "fast"}
    assert (tmp_path / "cases-plot.png").read_bytes().startswith(b"\x89PNG")


def test_bench_fails_on_a_replay(bench):
    # Which inputs replay changes as the compiler grows, so the case fakes the count.
    case = LOOP + 'assign("tccq_stats", function(f) list(replays = 1), globalenv())'
    assert "replayed" in bench(case, "--contenders=libtcc", status=1).stderr


def test_bench_fails_on_a_refusal(bench):
    case = LOOP.replace("x[i] + 1", "no_such_function(x[i])")
    assert "no_such_function" in bench(case, "--contenders=libtcc", status=1).stderr


def test_installed_programs_use_the_installed_packages(run, root, build, tmp_path):
    prefix = tmp_path / "my préfix"
    for _ in range(2):  # the second replaces the first
        run(root / "scripts/install", prefix, env={"TCCQ_BUILD": str(build)})
    alone = {"env": {"R_LIBS": ""}, "cwd": tmp_path}
    for program in ("tccq", "tccq-oracle", "tccq-fuzz"):
        assert program in run(prefix / "bin" / program, "--version", **alone).stdout
        assert "usage" in run(prefix / "bin" / program, "--help", **alone).stdout.lower()
    (tmp_path / "case.R").write_text(
        f"{LOOP}stopifnot(startsWith(normalizePath(find.package('tccq')), '{prefix}'))\n")
    assert "[1] 2 3" in run(
        prefix / "bin/tccq", "run", "--call=kernel(c(1, 2))", "case.R", **alone).stdout
    assert "holds" in run(
        prefix / "bin/tccq-oracle", "verify", "--engines=tinycc", "case.R", **alone).stdout


@pytest.mark.parametrize("name, text, linter", [
    ("bad.py", "import os\n", "flake8"),
    ("bad.sh", "#!/bin/sh\necho $1\n", "shellcheck"),
    ("bad.c", "int  f(void) {\n    int *p = 0;\n    return *p;\n}\n", "clang-format clang-tidy"),
])
def test_lint_fails_on_a_finding(run, root, build, tmp_path, name, text, linter):
    for settings in (".clang-format", ".clang-tidy"):
        (tmp_path / settings).symlink_to(root / settings)
    (tmp_path / name).write_text(text)
    lint = run(root / "scripts/lint", tmp_path / name, env={"TCCQ_BUILD": str(build)}, status=1)
    assert lint.stdout.endswith(f"findings from {linter}\n")


def test_a_verify_step_fails_when_its_command_fails_or_counts_nothing(root, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(root / "scripts")
    from release.runner import Runner, StepError, count

    runner = Runner(tmp_path / "step")
    assert count("([0-9]+) hold", runner.run("echo", "7 hold")) == 7
    with pytest.raises(StepError, match="ran nothing"):
        count("([0-9]+) hold", runner.run("echo", "0 hold"))
    with pytest.raises(StepError, match="^2 differ$"):
        runner.run("sh", "-c", "echo 5 hold; echo 2 differ; exit 1")
