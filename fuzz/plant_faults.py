#!/usr/bin/python3
"""Tests the tester: plants each fault of fuzz/faults in a scratch copy and fuzzes until it shows.

A fault counts as caught only if the case that was found fails with the fault and passes without.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ["CMakeLists.txt", "cmake", "compiler", "oracle", "fuzz"]
# A fault often leaves something unused.
QUIET = "".join(f'#pragma GCC diagnostic ignored "-Wunused-{what}"\n'
                for what in ("variable", "parameter", "function", "but-set-variable"))

# Each tool is a flavour of the build and a command of tccq-fuzz.
TOOLS = {
    "differ": ("plain", ["differ", "--backend", "tinycc"]),
    "facts": ("plain", ["differ", "--backend", "tinycc-checked"]),
    "checker": ("plain", ["differ", "--backend", "tinycc", "--check"]),
    "sweep": ("plain", ["sweep", "--backend", "tinycc"]),
    "shlib": ("plain", ["differ", "--backend", "shlib", "--draws", "40"]),
    "sanitizers": ("sanitized", ["differ", "--backend", "tinycc"]),
}
# What --long asks of the reducer.
LONG_NODES, LONG_LINES, SHORT_LINES, REDUCE_SECONDS = "500-1500", 30, 6, 60


@dataclass
class Fault:
    name: str
    file: str
    old: str
    new: str
    tools: tuple[str, ...] = ("differ", "sweep")
    policy: str = "general"


@dataclass
class Result:
    fault: str
    tool: str | None = None
    cpu_seconds: float = 0
    kernels: int = 0
    found_lines: int = 0
    lines: int = 0
    reduce_seconds: float = 0

    def is_well_reduced(self) -> bool:
        return (self.found_lines >= LONG_LINES and self.lines <= SHORT_LINES
                and self.reduce_seconds < REDUCE_SECONDS)


def read_faults() -> list[Fault]:
    faults = []
    for path in sorted((ROOT / "fuzz" / "faults").glob("*.toml")):
        table = tomllib.loads(path.read_text(encoding="utf-8"))
        faults += [Fault(name, **fields) for name, fields in table.items()]
    return faults


def is_stale(fault: Fault) -> bool:
    path = ROOT / "compiler" / fault.file
    return not path.exists() or path.read_text(encoding="utf-8").count(fault.old) != 1


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    environment = {name: value for name, value in os.environ.items() if name != "R_LIBS"}
    return subprocess.run(command, capture_output=True, text=True, errors="replace",
                          env=environment, check=False)


class Scratch:
    """A copy of the sources, with one incremental build for each flavour."""

    def __init__(self, folder: Path, jobs: int) -> None:
        self.folder, self.jobs = folder, jobs
        copied = run("cp", "-R", "--", *(ROOT / name for name in SOURCES), folder)
        copied.check_returncode()

    def build(self, flavour: str) -> Path:
        """Gives the folder of programs."""
        build = self.folder / f"build-{flavour}"
        compile_all: list[str | Path] = ["cmake", "--build", build, "--parallel", str(self.jobs)]
        steps = [compile_all + ["--target", "tccq_package"]]
        if not build.exists():
            steps = [["cmake", "-S", self.folder, "-B", build, "-G", "Ninja",
                      f"-DTCCQ_FLAVOUR={flavour}"],
                     compile_all + ["--target", "tccq_package", "tccq-fuzz", "tccq-oracle"]]
        for step in steps:
            done = run(*step)
            if done.returncode:
                raise RuntimeError(f"the scratch build failed:\n{done.stdout}{done.stderr}")
        return build / "bin"

    @contextmanager
    def planted(self, fault: Fault) -> Iterator[None]:
        path = self.folder / "compiler" / fault.file
        original = path.read_text(encoding="utf-8")
        faulty = original.replace(fault.old, fault.new)
        path.write_text(QUIET + faulty if path.suffix == ".c" else faulty, encoding="utf-8")
        try:
            yield
        finally:
            path.write_text(original, encoding="utf-8")


def reproduces(programs: Path, case: str) -> bool:
    return run(programs / "tccq-oracle", "repro", case).returncode != 0


def kernel_lines(case: str) -> int:
    definitions = Path(case).read_text(encoding="utf-8").split("\ninputs <-")[0]
    return sum(bool(line) and not line.startswith("#") for line in definitions.splitlines())


def reduced(programs: Path, case: str, out: Path, seconds: int, result: Result) -> str:
    """The path of the reduced case; notes its size before and after."""
    result.found_lines = kernel_lines(case)
    if seconds:
        started = time.monotonic()
        done = run(programs / "tccq-fuzz", "reduce", f"--reduce-time={seconds}", "--out", out, case)
        result.reduce_seconds = time.monotonic() - started
        case = done.stdout.strip().rpartition(": ")[2]
    result.lines = kernel_lines(case)
    return case


def hunt(scratch: Scratch, fault: Fault, options: argparse.Namespace) -> Result:
    result = Result(fault.name)
    out, report_path = scratch.folder / "out", scratch.folder / "report.json"
    for tool in fault.tools:
        flavour, command = TOOLS[tool]
        deadline = time.monotonic() + options.time
        for seed in range(options.seed, options.seed + (1 if tool == "sweep" else 5)):
            shutil.rmtree(out, ignore_errors=True)
            with scratch.planted(fault):
                started = time.monotonic()
                programs = scratch.build(flavour)
                deadline += time.monotonic() - started
                done = run(programs / "tccq-fuzz", *command, "--policy", fault.policy,
                           "--seed", str(seed), "--findings", "1", "--out", out,
                           "--time", str(max(1, round(deadline - time.monotonic()))),
                           "--nodes", LONG_NODES if options.long else "any",
                           "--reduce-time", "0", "--json", report_path)
                if done.returncode not in (0, 1):
                    raise RuntimeError(f"tccq-fuzz failed on {fault.name}:\n{done.stderr}")
                report = json.loads(report_path.read_text(encoding="utf-8"))
                cases = [reduced(programs, case, out / "reduced", options.reduce_time, result)
                         for case in report["findings"]]
                cases = [case for case in cases if reproduces(programs, case)]
            result.cpu_seconds += report["cpu_seconds"]
            result.kernels += report["kernels"]
            if cases and not reproduces(scratch.build(flavour), cases[0]):
                result.tool = tool
                return result
            if done.returncode == 0 or time.monotonic() > deadline:
                break
    return result


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="the faults to plant; all by default")
    parser.add_argument("--check", action="store_true", help="only see that each still applies")
    parser.add_argument("--time", type=int, default=90, help="seconds for each tool on a fault")
    parser.add_argument("--reduce-time", type=int, default=0, help="seconds to reduce each case")
    parser.add_argument("--long", action="store_true",
                        help=f"each must be found in {LONG_LINES} lines or more, and reduce to"
                        f" {SHORT_LINES} within {REDUCE_SECONDS} s")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="for building")
    parser.add_argument("--json", type=Path, help="also write the results to this file")
    options = parser.parse_args()
    if unknown := set(options.names) - {fault.name for fault in read_faults()}:
        parser.error(f"no such fault: {', '.join(sorted(unknown))}")
    if options.long:
        options.reduce_time = REDUCE_SECONDS
    return options


def main() -> int:
    options = read_options()
    faults = [fault for fault in read_faults() if fault.name in options.names or not options.names]
    stale = [fault for fault in faults if is_stale(fault)]
    for fault in stale:
        print(f"{fault.name}: its text is not in compiler/{fault.file} exactly once")
    if options.check:
        print(f"{len(faults) - len(stale)} of {len(faults)} faults apply")
        return int(bool(stale) or not faults)
    results = []
    print(f"{'fault':44} {'caught by':11} {'CPU s':>6} {'kernels':>8} {'lines':>6}")
    with tempfile.TemporaryDirectory(prefix="tccq-faults-") as folder:
        scratch = Scratch(Path(folder), options.jobs)
        for fault in faults:
            result = Result(fault.name) if fault in stale else hunt(scratch, fault, options)
            results.append(result)
            reduction = f" -> {result.lines} in {result.reduce_seconds:.0f} s"
            print(f"{result.fault:44} {result.tool or 'MISSED':11} {result.cpu_seconds:6.1f} "
                  f"{result.kernels:8} {result.found_lines or '':>6}"
                  f"{reduction if result.reduce_seconds else ''}", flush=True)
    if options.json:
        options.json.write_text(json.dumps([asdict(result) for result in results], indent=1))
    caught = sum(result.tool is not None and (result.is_well_reduced() or not options.long)
                 for result in results)
    print(f"{caught} of {len(results)} planted faults caught",
          f"and reduced from {LONG_LINES} lines or more to {SHORT_LINES} or fewer" * options.long)
    return int(caught < len(results) or not results)


if __name__ == "__main__":
    sys.exit(main())
