"""tccq_check() and `tccq check`: the corpus of bugs and their twins, severities, and reports."""

import json
import re
import sys
from pathlib import Path

import pytest

BUGS = sorted((Path(__file__).parent.parent / "corpus/check/bugs").glob("*.R"))
OFF_BY_ONE = ("f <- function(x) {\n  declare(type(x = double(NA)))\n"
              "  for (i in seq_along(x)) x[i] <- x[i + 1]\n  x\n}\n")


@pytest.fixture(scope="module")
def check(run):
    def check_paths(*words):
        process = run("tccq", "check", "--format=json", *words, status=None)
        assert not process.stderr, process.stderr
        found = json.loads(process.stdout)
        assert process.returncode == (2 if any(one["rule"] == "syntax" for one in found)
                                      else any(one["severity"] != "note" for one in found))
        return found

    return check_paths


@pytest.fixture(scope="module")
def corpus_findings(check):
    return check(BUGS[0].parent)


@pytest.mark.parametrize("path", BUGS, ids=lambda path: path.stem)
def test_a_bug_is_found_on_its_line_and_its_twin_is_clean(corpus_findings, path):
    lines = dict(enumerate(path.read_text().splitlines(), 1))
    [bug] = [(number, text.split("# bug: ")[1]) for number, text in lines.items()
             if "# bug: " in text]
    [twin] = [number for number, text in lines.items() if text.startswith("corrected <-")]
    found = [(one["line"], one["rule"]) for one in corpus_findings if one["file"] == str(path)]
    assert bug in found
    assert not [one for one in found if one[0] >= twin]


def test_r_confirms_the_findings(run, root, build):
    run(sys.executable, root / "scripts/confirm-findings", f"--build={build}", "--kernels=150",
        "--draws=10", *BUGS, *sorted((root / "corpus/workloads").glob("*.R")))


# Each is a function, and all its findings as "severity rule".
VECTOR = "function(x, k) { declare(type(x = double(NA), k = integer(1))); %s }"
SEVERITIES = [
    (VECTOR % "diag(2)[3, 1]", ["error subscript-out-of-range"]),
    (VECTOR % "c(1, 2)[3]", ["warning subscript-out-of-range"]),
    (VECTOR % "x[k]", ["note subscript-out-of-range", "note subscript-zero"]),
    (VECTOR % "if (k > 0L) 1", ["note na-condition"]),
    (VECTOR % "if (NA) 1", ["error na-condition"]),
    (VECTOR % "y <- y + 1", ["error use-before-assignment"]),
    ("function(x) { declare(type(x = dubble(NA))); x }", ["warning bad-declaration"]),
    # R runs each of these cleanly on some input, so none is an error.
    ("function(x) { if (is.matrix(x)) y <- 1; y }", ["warning use-before-assignment"]),
    (VECTOR % "if (!is.null(names(x))) y <- 1; y", ["warning use-before-assignment"]),
    (VECTOR % "if (missing(k)) y <- 1; y", ["warning use-before-assignment"]),
    ("function(x) { assign('y', 1); y <- y + 1 }", []),
    ("function(x) { keep <- function(v) unknown(v); keep(y <- 1); y }", []),
    ("function(x) { y <- c(1, 2); lapply(x, function(e) y <<- 1); if (y > 0) 1 }", []),
    ("function(x) { if (length(x)) { try(diag(2)[3, 3]); y <- 1 } else y <- 2; y }", []),
    ("function(d) { other::filter(d, y > 1); y <- 1 }", []),
    ("function(x) { cache[['x']] <- x }", ["note use-before-assignment"]),
]


@pytest.fixture(scope="module")
def severity_findings(check, tmp_path_factory):
    path = tmp_path_factory.mktemp("severities") / "all.R"
    path.write_text("".join(f"{code}\n" for code, _ in SEVERITIES))
    return check("--notes", path)


@pytest.mark.parametrize("number", range(len(SEVERITIES)), ids=[code for code, _ in SEVERITIES])
def test_severity(severity_findings, number):
    found = [f"{one['severity']} {one['rule']}" for one in severity_findings
             if one["line"] == number + 1]
    assert sorted(found) == SEVERITIES[number][1]


def test_the_data_frame_has_a_witness_that_r_agrees_with(rscript):
    rscript(OFF_BY_ONE + """
        found <- tccq_check(f)
        stopifnot(is.data.frame(found), nrow(found) == 1,
                  names(found)[1:5] == c("rule", "severity", "line", "column", "message"),
                  grepl("when `length(x)` is 1", found$message, fixed = TRUE),
                  anyNA(do.call(f, eval(str2lang(found$example)))),
                  identical(tccq_check(tccq_compile(f)), found),
                  identical(names(tccq_check(function() 1)), names(found)),
                  inherits(try(tccq_check(sum), TRUE), "try-error"))""")


def test_positions_with_tabs_accents_crlf_and_a_bom(run, check, tmp_path):
    path = tmp_path / "caf\u00e9 au lait.R"
    path.write_bytes("\ufefff <- function(x) {\r\n\t'\u00e9\u00e9';\tx == NA\r\n}\r\n".encode())
    [found] = check(path)
    assert (found["file"], found["line"], found["column"]) == (str(path), 2, 8)
    plain = run("tccq", "check", path, status=1, env={"LC_ALL": "C"}).stdout
    assert plain == run("tccq", "check", path, status=1).stdout
    assert plain.splitlines()[:4] == [
        f"{path}:2:8: warning: `x == NA` is always NA [comparison-with-na]",
        "  2 | \t'\u00e9\u00e9';\tx == NA", "    | \t     \t^", "  Fix: Use is.na()."]
    report = json.loads(run("tccq", "check", "--format=sarif", path.name, status=1,
                            cwd=tmp_path).stdout)
    [result] = report["runs"][0]["results"]
    assert (report["version"], result["ruleId"]) == ("2.1.0", "comparison-with-na")
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "caf%C3%A9%20au%20lait.R"},
        "region": {"startLine": 2, "startColumn": 8}}


def test_a_comment_silences_one_rule_on_one_line(check, tmp_path):
    (tmp_path / "a.R").write_text("""f <- function(x) {
        y <- x == NA # tccq-ignore: recycling, comparison-with-na
        y <- x == NA # tccq-ignore: recycling
        y <- x == NA
        y <- c(x == NA, "# tccq-ignore: comparison-with-na")
        y <- x == NA # tccq-ignore: comparison-with-na (it's meant)
    }""")
    assert [one["line"] for one in check(tmp_path)] == [3, 4, 5]


def test_files_are_not_run_and_a_broken_one_does_not_stop_the_rest(check, tmp_path):
    trace = tmp_path / "ran"
    (tmp_path / "a.R").write_text("f <- function(x) {\n  x +* 1\n}\n")
    (tmp_path / "b.R").write_text(
        f"file.create('{trace}')\n`function` <- function(...) file.create('{trace}')\n"
        f"limit <- file.create('{trace}')\nhandlers <- list(a = {OFF_BY_ONE})")
    (tmp_path / "empty.R").write_text("")
    assert [(Path(one["file"]).name, one["line"], one["rule"]) for one in check(tmp_path)] == [
        ("a.R", 2, "syntax"), ("b.R", 6, "subscript-out-of-range")]
    assert not trace.exists()


def test_clean_files_and_wrong_calls(run, tmp_path):
    path = tmp_path / "clean.R"
    path.write_text("f <- function(x) x + 1\n")
    assert run("tccq", "check", path).stdout == "No findings.\n"
    assert json.loads(run("tccq", "check", "--format=sarif", path).stdout)["runs"][0][
        "results"] == []
    for words in ([], [tmp_path / "absent.R"], ["--format=xml", path]):
        assert run("tccq", "check", *words, status=2).stderr.startswith("tccq: ")


def test_the_stats_package_has_no_error(rscript, check, tmp_path):
    path = tmp_path / "stats.R"
    rscript("""stats <- asNamespace("stats")
        dump(Filter(function(name) typeof(stats[[name]]) == "closure", names(stats)),
             commandArgs(TRUE), envir = stats, control = "keepInteger")""", path)
    found = check(path)
    assert "backwards-range" in {one["rule"] for one in found}
    assert not [one for one in found if one["severity"] == "error"]


def test_the_manual_shows_each_rule_by_an_example_that_has_it(root, check, tmp_path):
    rows = re.findall(r"^\| `([-a-z]+)` \|.*\| `([^`]+)` \|$",
                      (root / "docs/checking.md").read_text(), re.MULTILINE)
    rules = re.findall(r'\] = \{"([-a-z]+)"', (root / "compiler/src/diagnose/rules.c").read_text())
    assert {rule for rule, _ in rows} == {*rules, "syntax"}
    for rule, code in rows:
        (tmp_path / f"{rule}.R").write_text(
            "function(x, m, k) { declare(type(x = double(NA), m = double(NA, 2), k = integer(1)))\n"
            f"{code} }}\n")
    found = {(Path(one["file"]).stem, one["rule"]) for one in check("--notes", tmp_path)}
    assert {(rule, rule) for rule, _ in rows} <= found


def test_a_long_function_gets_all_its_findings(check, tmp_path):
    lines = "".join(f"s <- s * 0.5 + x[length(x) + {i}]\n" for i in range(1, 1501))
    (tmp_path / "long.R").write_text(
        f"function(x, s) {{ declare(type(x = double(NA), s = double(1)))\n{lines}s }}")
    found = check(tmp_path)
    assert [one["line"] for one in found] == list(range(2, 1502))
    assert found[0]["example"] and not found[-1]["example"]
