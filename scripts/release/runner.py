"""Runs the commands of one step, logging their output and keeping their files apart."""

import os
import re
import shlex
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TCCQ_BUILD", ROOT / "build"))
RESULTS = BUILD / "verify"


class StepError(Exception):
    """The step failed, or ran nothing."""


def build_folder(flavour: str) -> Path:
    return BUILD if flavour == "plain" else BUILD.with_name(f"{BUILD.name}-{flavour}")


def count(pattern: str, output: str) -> int:
    """The sum of the numbers that the pattern captures. A step that counts none ran nothing."""
    total = sum(map(int, re.findall(pattern, output)))
    if total == 0:
        raise StepError(f"ran nothing: no '{pattern}' in its output")
    return total


class Runner:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.cpu_seconds = 0.0
        folder.mkdir(parents=True)

    def run(self, *command: str | Path, **environment: str) -> str:
        """The command's output. A failure's last line becomes the step's result."""
        words = [str(word) for word in command]
        environment = {
            **os.environ, "R_USER_CACHE_DIR": str(self.folder / "cache"), "LANGUAGE": "en",
            "JOBS": "1", **environment}
        with open(self.folder / "log", "a+b", buffering=0) as log:
            log.write(os.fsencode(f"$ {shlex.join(words)}\n"))
            start = log.tell()
            with subprocess.Popen(words, cwd=ROOT, env=environment, stdin=subprocess.DEVNULL,
                                  stdout=log, stderr=log) as child:
                _, ending, usage = os.wait4(child.pid, 0)
                status = child.returncode = os.waitstatus_to_exitcode(ending)
            self.cpu_seconds += usage.ru_utime + usage.ru_stime
            log.seek(start)
            output = log.read().decode(errors="replace")
        if status != 0:
            raise StepError(last_line(output) or f"exit status {status}")
        return output

    def program(self, flavour: str, name: str, *arguments: str | Path) -> str:
        return self.run(build_folder(flavour) / "bin" / name, *arguments)

    def rscript(self, flavour: str, *arguments: str | Path) -> str:
        return self.run(build_folder(flavour) / "Rscript", *arguments)

    def make(self, flavour: str, jobs: int) -> None:
        self.run("make", "build", f"FLAVOUR={flavour}", f"BUILD={build_folder(flavour)}",
                 f"JOBS={jobs}")


def last_line(output: str) -> str:
    return output.strip().rpartition("\n")[2]
