"""Every case of the corpus has R's outcome when compiled, on its own inputs and on drawn ones."""

import re
from pathlib import Path

import pytest

CORPUS = Path(__file__).resolve().parent.parent / "corpus"
FOLDERS = sorted({case.parent.name for case in CORPUS.glob("*/*.R")})


def verify(run, folder, *options, part=slice(None)):
    files = sorted((CORPUS / folder).glob("*.R"))[part]
    report = run("tccq-oracle", "verify", *options, *files, status=None, timeout=900)
    cases = re.findall(r"^\S.*\n(?:  .*\n)+", report.stdout, re.MULTILINE)
    # A regression may be there for its replay; any other case must run natively.
    replayed = "the first input was replayed"
    faulty = [case for case in cases
              if ": holds\n" not in case or (replayed in case and folder != "regressions")]
    assert not faulty, "".join(faulty)
    assert report.returncode == 0 and len(cases) == len(files), report.stderr


@pytest.mark.parametrize("folder", FOLDERS)
def test_through_libtcc(run, folder):
    verify(run, folder, "--engines=tinycc,tinycc-checked,tinycc-plain", "--draws=60")


# The cases of builtins and fields take the C compiler longest, and are left to `make verify`.
@pytest.mark.parametrize("folder", sorted(set(FOLDERS) - {"builtins", "fields"}))
@pytest.mark.parametrize("quarter", range(4))  # so that the cores can share a long folder
def test_through_the_c_compiler(run, folder, quarter):
    # Most workloads declare nothing, so each drawn input would be another build.
    draws = 0 if folder == "workloads" else 40
    verify(run, folder, "--engines=shlib", f"--draws={draws}", "--no-names", "--seed=2",
           part=slice(quarter, None, 4))
