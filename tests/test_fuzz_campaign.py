"""Campaigns under the real afl-fuzz and mutator, with a small stand-in for the harnesses."""

import json
import signal
import subprocess
import time

import pytest

HARNESS = r"""
#define _GNU_SOURCE
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int main(void) {
    static char text[8192];
    if (read(0, text, sizeof text - 1) > 0 && strstr(text, "NA_integer_")) abort();
    return 0;
}
"""


@pytest.fixture
def campaign(run, build, tmp_path):
    (tmp_path / "harness.c").write_text(HARNESS)
    run("afl-clang-fast", tmp_path / "harness.c", "-o", tmp_path / "tccq-fuzz-front")
    (tmp_path / "tccq-fuzz-differential").symlink_to("tccq-fuzz-front")
    return [build / "bin/tccq-fuzz", "campaign", "--harnesses", tmp_path, "--out", tmp_path / "out"]


def test_a_killed_campaign_resumes_with_its_crashes(run, campaign, tmp_path):
    out = tmp_path / "out"
    with subprocess.Popen([*campaign, "--time", "120"], stderr=subprocess.DEVNULL) as first:
        try:
            while not (crashes := list(out.glob("differential/*/crashes/id*"))):
                assert first.poll() is None
                time.sleep(0.2)
            assert "already running" in run(*campaign, status=2).stderr
        finally:
            first.send_signal(signal.SIGKILL)
    crash = crashes[0].read_text()

    run(*campaign, "--time", 2, status=1)
    report = json.loads((out / "report.json").read_text())
    # The real compiler copes with it, so it is kept as a crash that did not repeat.
    assert crash in [path.read_text() for path in (out / "unconfirmed").iterdir()]
    assert report["unconfirmed"] and report["executions"] > 0
    assert 0 < report["queue"] == len(list(out.glob("queue/*.R"))) < len(list(out.glob("seeds/*")))
