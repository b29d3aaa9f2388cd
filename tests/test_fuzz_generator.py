"""The kernel generator and the mutator, judged by R's parser and interpreter alone."""

import pytest

RUN_FIRST_INPUTS = """
outcome <- function(path) {
  case <- new.env()
  sys.source(path, case)
  set.seed(1)
  arguments <- case$inputs()[[1]]
  tryCatch({
    capture.output(suppressMessages(suppressWarnings(do.call(case$kernel, arguments))))
    "value"
  }, error = conditionMessage)
}
invisible(compiler::enableJIT(0))
invisible(mem.maxVSize(1000))
writeLines(gsub("\\n", " ", vapply(dir(commandArgs(TRUE), full.names = TRUE), outcome, "")))
"""


def test_a_seed_decides_every_kernel(run):
    def kernels(*options):
        return run("tccq-fuzz", "generate", *options).stdout

    both = kernels("--seed", 5, "--kernels", 2)
    assert both == kernels("--seed", 5) + kernels("--seed", 5, "--first", 1)
    assert both != kernels("--seed", 6, "--kernels", 2)


def test_kernels_have_the_size_asked_for(run):
    def length(nodes):
        text = run("tccq-fuzz", "generate", "--policy", "mixed", "--nodes", nodes).stdout
        return len(text.split("inputs <-")[0].splitlines())

    assert length("0-30") < 12 and length("600-2000") > 30


def test_shards_share_the_kernels_out(run, tmp_path):
    run("tccq-fuzz", "generate", "--kernels", 9, "--out", tmp_path / "all")
    for shard in ("1/2", "2/2"):
        run("tccq-fuzz", "generate", "--kernels", 9, "--shard", shard, "--out", tmp_path / "parts")
    whole, parts = ({path.name: path.read_text() for path in (tmp_path / name).iterdir()}
                    for name in ("all", "parts"))
    assert len(whole) == 9 and whole == parts


def test_kernels_are_well_typed_and_mostly_give_a_value(run, rscript, tmp_path):
    run("tccq-fuzz", "generate", "--policy", "all", "--kernels", 560, "--out", tmp_path)
    outcomes = rscript(RUN_FIRST_INPUTS, tmp_path).stdout.splitlines()
    assert len(outcomes) == 560
    assert outcomes.count("value") > 0.75 * len(outcomes)
    ill_formed = ("not found", "could not find", "unused argument", "no loop for", "vector memory")
    assert [text for text in outcomes if any(words in text for words in ill_formed)] == []


@pytest.mark.parametrize("stream", [b"", b"\0" * 50, b"\xff" * 5000, bytes(range(256)) * 9],
                         ids=["empty", "zeros", "ones", "counting"])
def test_any_bytes_give_a_kernel(run, rscript, tmp_path, stream):
    (tmp_path / "bytes").write_bytes(stream)
    run("tccq-fuzz", "generate", "--bytes", tmp_path / "bytes", "--out", tmp_path / "cases")
    assert len(rscript(RUN_FIRST_INPUTS, tmp_path / "cases").stdout.splitlines()) == 1


def test_mutants_differ_and_still_parse(run, rscript, root, tmp_path):
    source = tmp_path / "source.R"
    source.write_text((root / "corpus/bench/convolve.R").read_text().split("\ninputs")[0])
    run("tccq-fuzz", "generate", "--mutate", source, "--kernels", 200, "--out", tmp_path / "out")
    assert len({path.read_text() for path in (tmp_path / "out").iterdir()}) > 150
    parsed = rscript("""
        parses <- function(path) !inherits(try(parse(path), silent = TRUE), "try-error")
        cat(sum(vapply(dir(commandArgs(TRUE), full.names = TRUE), parses, NA)))
    """, tmp_path / "out")
    assert int(parsed.stdout) > 180


@pytest.mark.parametrize("words, complaint", [
    ([], "usage"),
    (["generate", "--seed", "x"], "whole number"),
    (["generate", "--policy", "none"], "no policy 'none'"),
    (["generate", "--shard", "3/2"], "whole number"),
    (["generate", "--bytes", "absent"], "cannot read absent"),
    (["differ", "--backend", "none"], "none"),
    (["reduce"], "needs a case file"),
    (["campaign", "--harnesses", "absent"], "no harnesses"),
])
def test_a_wrong_call_is_explained(run, tmp_path, words, complaint):
    assert complaint in run("tccq-fuzz", *words, status=2, cwd=tmp_path).stderr
