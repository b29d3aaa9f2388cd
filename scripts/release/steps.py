"""The steps of `make verify`. Each gives a line for the table, or raises StepError."""

import json
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from typing import Callable, Iterator

from release.runner import ROOT, Runner, StepError, build_folder, count, last_line

LEAST_COVERAGE = 95
CORPUS = sorted(path.relative_to(ROOT) for path in ROOT.glob("corpus/*/*.R"))
# The C compiler takes some five seconds for a long case, and half a second for a short one.
LONG_CASES = [path for path in CORPUS if path.parent.name in ("builtins", "workloads")]
SHORT_CASES = [path for path in CORPUS if path not in LONG_CASES]
# The cases that lanes, threads and passes matter most to.
LOOP_CASES = [path for path in CORPUS if path.parent.name in ("bench", "examples", "loops")]
# Each instruction set's -march, and the flag with which the CPU says that it can run it.
INSTRUCTION_SETS = {
    "sse2": ("x86-64", "sse2"), "avx2": ("x86-64-v3", "avx2"), "avx512": ("x86-64-v4", "avx512vl")}
FEW_VARIANTS = ["--draws=20", "--no-names"]  # each variant is one more run of the C compiler
# Tests of what is built or installed elsewhere, which would add nothing to the coverage.
PLAIN_TESTS = [f"tests/test_{name}.py" for name in ("shipping", "check_protect", "scripts")]
SANITIZER_FLAGS = [
    "-O1", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-shared-libasan"]


@dataclass(frozen=True)
class Step:
    name: str
    check: Callable[[Runner], str]
    flavours: tuple[str, ...] = ("plain",)  # the builds that it uses
    cpu_flag: str = "sse2"


def shlib_compiler(cc: str, flags: list[str]) -> str:
    backend = f"tccq_backend_shlib(cc = '{cc}', flags = c({str(flags)[1:-1]}), cache = FALSE)"
    return f"--compiler=function(fn) tccq_compile(fn, backend = {backend})"


def pytest(runner: Runner, flavour: str, *options: str) -> str:
    output = runner.run("/usr/bin/python3", "-m", "pytest", f"--basetemp={runner.folder / 'tmp'}",
                        *options, TCCQ_BUILD=str(build_folder(flavour)))
    return f"{count('([0-9]+) passed', output)} tests passed"


def tests(*options: str) -> Callable[[Runner], str]:
    return lambda runner: pytest(runner, "plain", *options)


def corpus(cases: list[Path], *options: str, flavour: str = "plain") -> Callable[[Runner], str]:
    def check(runner: Runner) -> str:
        output = runner.program(
            flavour, "tccq-oracle", "verify", f"--save={runner.folder}", *options, *cases)
        return f"{count('([0-9]+) hold', output)} cases hold"

    return check


def fuzzer(*command: str, flavour: str = "plain") -> Callable[[Runner], str]:
    def check(runner: Runner) -> str:
        report = runner.folder / "report.json"
        runner.program(flavour, "tccq-fuzz", *command, "--out", runner.folder, "--json", report)
        return comparisons(report)

    return check


def comparisons(report: Path) -> str:
    totals = json.loads(report.read_text(encoding="utf-8"))
    if not totals["compared"]:
        raise StepError("ran nothing: no run was compared")
    return "{kernels} kernels, {compared} runs compared, {replayed} replayed".format_map(totals)


def campaign(runner: Runner) -> str:
    runner.run("scripts/fuzz.sh", TIME="60", OUT=str(runner.folder / "campaign"))
    return comparisons(runner.folder / "campaign" / "report.json")


def torture(runner: Runner) -> str:
    output = runner.rscript("sanitized", "scripts/release/torture.R", *SHORT_CASES)
    return f"{count('([0-9]+) calls', output)} calls unharmed"


def planted_faults(*options: str) -> Callable[[Runner], str]:
    def check(runner: Runner) -> str:
        output = runner.run("fuzz/plant_faults.py", "--jobs=1", *options,
                            "--json", runner.folder / "faults.json")
        count("([0-9]+) of [0-9]+ planted", output)
        return last_line(output)

    return check


def findings(runner: Runner) -> str:
    return last_line(runner.run("scripts/confirm-findings", f"--build={build_folder('plain')}",
                                "--kernels=1500", *sorted(ROOT.glob("corpus/workloads/*.R"))))


def protect(runner: Runner, *arguments: str | Path) -> str:
    output = runner.run("scripts/check-protect", *arguments)
    return f"{count('([0-9]+) functions', output)} functions clean"


def protect_sources(runner: Runner) -> str:
    sources = ["compiler/src", "oracle", "fuzz/run", "fuzz/afl/targets.c"]
    return protect(runner, "-p", build_folder("plain"), *sources)


def protect_emitted(runner: Runner) -> str:
    runner.rscript("plain", "scripts/release/emit.R", runner.folder, *CORPUS)
    return protect(runner, runner.folder)


def coverage(runner: Runner) -> str:
    build = build_folder("coverage")
    for counters in build.rglob("*.gcda"):
        counters.unlink()
    skipped = ["tests/test_corpus.py", *PLAIN_TESTS]
    passed = pytest(runner, "coverage", *(f"--ignore={path}" for path in skipped))
    # The corpus runs without forks, which lose their counters.
    for check in (
        corpus(CORPUS, "--in-process", "--engines=tinycc", "--draws=10", flavour="coverage"),
        fuzzer("differ", "--seed=3", "--kernels=1000", "--policy=all", "--explain",
               flavour="coverage"),
    ):
        check(runner)
    summary = runner.folder / "summary.json"
    runner.run("gcovr", "--filter=compiler/src/", "--gcov-ignore-parse-errors",
               f"--json-summary={summary}", f"--html-details={runner.folder / 'index.html'}", build)
    totals = json.loads(summary.read_text(encoding="utf-8"))
    result = passed + ", {line_percent}% of {line_total} lines".format_map(totals)
    if totals["line_percent"] < LEAST_COVERAGE:
        raise StepError(f"{result}, under {LEAST_COVERAGE}%")
    return result


def compiled_corpus(runner: Runner, compiler: str, cases: list[Path]) -> str:
    """Workloads declare little, so that nearly every drawn input would be another build."""
    workloads = [path for path in cases if path.parent.name == "workloads"]
    others = [path for path in cases if path not in workloads]
    return (f"{corpus(others, compiler, *FEW_VARIANTS)(runner)}; of the workloads, "
            f"{corpus(workloads, compiler, '--draws=0')(runner)}")


def instruction_set_steps() -> Iterator[Step]:
    """Loop cases are built in every way, other short ones by each compiler, and long ones once."""
    others = [path for path in SHORT_CASES if path not in LOOP_CASES]
    ways = list(product(("gcc", "clang"), INSTRUCTION_SETS))
    for way, (cc, name) in enumerate(ways):
        march, cpu_flag = INSTRUCTION_SETS[name]
        sets = len(INSTRUCTION_SETS)
        cases = LOOP_CASES + others[way % sets::sets] + LONG_CASES[way::len(ways)]
        compiler = shlib_compiler(cc, [f"-march={march}"])
        yield Step(f"corpus-{cc}-{name}", partial(compiled_corpus, compiler=compiler, cases=cases),
                   cpu_flag=cpu_flag)


def sanitized(name: str, maker: Callable[..., Callable[[Runner], str]], *options: object) -> Step:
    return Step(name, maker(*options, flavour="sanitized"), ("sanitized",))


# The longest come first, so that the cores finish together.
STEPS = [
    Step("tests-coverage", coverage, ("coverage", "sanitized")),
    Step("planted-faults", planted_faults(), ()),
    Step("tests-plain", tests(*PLAIN_TESTS)),
    Step("corpus-libtcc", tests("tests/test_corpus.py::test_through_libtcc")),
    Step("corpus-shlib",
         corpus(SHORT_CASES, "--engines=shlib-plain,shlib-checked,auto,fast", *FEW_VARIANTS)),
    *instruction_set_steps(),
    sanitized("sanitized-corpus", corpus, CORPUS, "--engines=tinycc", "--draws=20"),
    sanitized("sanitized-kernels", corpus, SHORT_CASES, shlib_compiler("clang", SANITIZER_FLAGS),
              *FEW_VARIANTS),
    sanitized("sanitized-differ", fuzzer, "differ", "--seed=2", "--kernels=1500", "--nodes=any"),
    Step("gctorture", torture, ("sanitized",)),
    Step("sweep", fuzzer("sweep")),
    Step("differ-libtcc", fuzzer("differ", "--kernels=5000")),
    Step("differ-checked", fuzzer("differ", "--seed=4", "--kernels=2000", "--nodes=any",
                                  "--backend=tinycc-checked", "--check")),
    Step("differ-shlib", fuzzer("differ", "--kernels=140", "--backend=shlib", "--draws=100")),
    Step("reducer", planted_faults("--long", "overflow_warning_lost", "copy_on_write_skipped"), ()),
    Step("checker-findings", findings),
    Step("afl", campaign, ("plain", "afl")),
    Step("protect-sources", protect_sources),
    Step("protect-emitted", protect_emitted),
]
