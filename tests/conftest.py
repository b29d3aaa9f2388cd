"""Fixtures shared by all tests. They use the build in $TCCQ_BUILD, by default build/."""

import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def build():
    folder = Path(os.environ.get("TCCQ_BUILD", ROOT / "build")).resolve()
    assert (folder / "Rscript").exists(), f"nothing is built in {folder}: run `make build`"
    return folder


@pytest.fixture(scope="session")
def sanitized_build(run):
    """The sanitized flavour, brought up to date."""
    run("flock", ROOT / "Makefile", "make", "-C", ROOT, "build", "FLAVOUR=sanitized",
        "BUILD=build-sanitized", timeout=1200)
    return ROOT / "build-sanitized"


@pytest.fixture(scope="session")
def run(build, tmp_path_factory):
    """run(*command, status=0, env={}) checks the exit status (None: any) and returns the process.

    The build's programs and R packages are found first, and the cache is private to the test run.
    """
    environment = {
        **os.environ,
        "PATH": f"{build / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "R_LIBS": str(build / "library"),
        "R_USER_CACHE_DIR": str(tmp_path_factory.mktemp("cache")),
        "LANGUAGE": "en",
        "LC_ALL": "C.UTF-8",
    }

    def run_command(*command, status=0, env=None, timeout=300, **options):
        process = subprocess.run(
            [str(word) for word in command], env={**environment, **(env or {})}, timeout=timeout,
            capture_output=True, encoding="utf-8", errors="replace", **options)
        assert status in (None, process.returncode), (
            f"exit status {process.returncode}\n{process.stdout}\n{process.stderr}")
        return process

    return run_command


@pytest.fixture(scope="session")
def rscript(build, run, tmp_path_factory):
    """rscript(code, *arguments) runs R code after library(tccq) and returns the process."""

    def run_code(code, *arguments, **options):
        script = tmp_path_factory.mktemp("r") / "script.R"
        script.write_text(f"library(tccq, warn.conflicts = FALSE)\n{code}\n", encoding="utf-8")
        return run(build / "Rscript", script, *arguments, **options)

    return run_code


@pytest.fixture(scope="session")
def examples():
    """examples(page) gives the blocks of R code in a page of the docs."""
    return lambda page: re.findall(r"^```r\n(.*?)^```", (ROOT / page).read_text("utf-8"),
                                   re.MULTILINE | re.DOTALL)
