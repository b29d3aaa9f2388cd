"""The runtime on its own, driven by the hand-written kernels and R scripts in tests/runtime."""

import re
import shlex
from pathlib import Path

import pytest

HERE = Path(__file__).parent / "runtime"
SOURCES = Path(__file__).parent.parent / "compiler" / "src"
STRICT = ["-Wall", "-Wextra", "-Werror", "-ffp-contract=off", f"-I{SOURCES}"]
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-shared-libasan"]
WIDTHS = {2: ("x86-64", "sse2"), 4: ("x86-64-v3", "avx2"), 8: ("x86-64-v4", "avx512vl")}


@pytest.fixture(scope="module")
def make_library(run, build, tmp_path_factory):
    """Builds the runtime as one translation unit, as standalone code does, with the kernels."""
    r_home = Path(run(build / "Rscript", "-e", "cat(R.home())").stdout)
    include = run(build / "Rscript", "-e", "cat(R.home('include'))").stdout
    lapack = shlex.split(run(r_home / "bin" / "R", "CMD", "config", "LAPACK_LIBS").stdout)
    runtime = SOURCES / "runtime"
    files = [runtime / name for name in ("types.h", "kernel.h", "run.h", "call.h")]
    text = "".join(path.read_text() for path in files + sorted(runtime.glob("*.c")))

    def make(*flags):
        folder = tmp_path_factory.mktemp("runtime")
        (folder / "runtime.c").write_text(re.sub(r'(?m)^#include ".*', "", text))
        run("clang", *STRICT, *flags, "-D_GNU_SOURCE", "-isystem", include, "-fPIC", "-shared",
            folder / "runtime.c", HERE / "kernels.c", "-o", folder / "kernels.so", *lapack)
        return folder / "kernels.so"

    return make


@pytest.fixture(scope="module")
def plain(run, build, make_library):
    library = make_library("-O1")
    return lambda script: run(build / "Rscript", HERE / "setup.R", library, HERE / script)


@pytest.fixture(scope="module")
def checked(run, build, make_library):
    library = make_library("-DTQ_CHECKED", *SANITIZERS)
    asan = run("clang", "-print-file-name=libclang_rt.asan-x86_64.so").stdout.strip()
    environment = {"LD_PRELOAD": f"{asan} libtirpc.so.3", "ASAN_OPTIONS": "detect_leaks=0"}
    return lambda script, *words, **options: run(
        build / "Rscript", HERE / "setup.R", library, HERE / script, *words, env=environment,
        **options)


@pytest.mark.parametrize("topic", ["values", "attributes", "scalars", "conditions", "memory",
                                   "threads"])
def test_runtime(plain, topic):
    process = plain(f"{topic}.R")
    assert process.stdout == "finished\n"
    assert "stack imbalance" not in process.stderr


@pytest.mark.parametrize("topic", ["values", "attributes", "conditions"])
def test_checked_build_raises_no_false_alarm(checked, topic):
    assert checked(f"{topic}.R").stdout == "finished\n"


@pytest.mark.parametrize("fault, report", [
    ("after the end", "heap-buffer-overflow"),
    ("before the start", "heap-buffer-overflow"),
    ("grown and overrun", "use-after-poison"),
    ("stale", "heap-use-after-free"),
    ("write to an input", "illegal write"),
    ("keep an input", "kept an input"),
    ("leak", "leaked a value"),
    ("protect", "PROTECT imbalance"),
])
def test_checked_build_catches(checked, fault, report):
    process = checked("fault.R", fault, status=None)
    assert process.returncode != 0
    assert report in process.stderr


@pytest.fixture
def run_with_lanes(run, tmp_path):
    """Builds and runs a C program at a width, and gives the `name number` lines it prints."""

    def run_program(source, compiler, lanes, *arguments, libraries=()):
        target, feature = WIDTHS[lanes]
        run(compiler, *STRICT, "-O2", f"-march={target}", HERE / source, "-o",
            tmp_path / "program", *libraries, "-lm")
        if feature not in Path("/proc/cpuinfo").read_text().split():
            pytest.skip(f"this processor has no {feature}")
        lines = run(tmp_path / "program", *arguments).stdout.splitlines()
        figures = {name: float(number) for name, number in map(str.split, lines)}
        assert figures["lanes"] == lanes
        return figures

    return run_program


@pytest.mark.parametrize("lanes", WIDTHS)
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_lanes(run_with_lanes, compiler, lanes):
    libmvec = ["-Wl,--no-as-needed", "-lmvec"]
    assert run_with_lanes("lanes_check.c", compiler, lanes, libraries=libmvec)["libmvec"] == 1


def test_fast_maths_without_libmvec(run_with_lanes):
    figures = run_with_lanes("lanes_check.c", "clang", 2)
    assert figures["libmvec"] == 0


@pytest.mark.parametrize("lanes", WIDTHS)
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_emulated_sums_equal_x87(run_with_lanes, compiler, lanes):
    doubt = run_with_lanes("sum_fuzz.c", compiler, lanes, 8000 // lanes, 1)
    for kind in ["positive", "centred", "squares", "counts", "sparse", "tails", "prices"]:
        assert doubt[kind] < 0.001
    assert doubt["ties"] < 0.1 and doubt["edges"] < 0.1
