"""The CPU time, wall time and peak memory of whole processes."""

import contextlib
import os
import shlex
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]


class Cost(NamedTuple):
    cpu: float  # seconds, user and system
    wall: float


def run(command: Command, feed: Iterable[bytes] = ()) -> Cost:
    """Run a command in an empty folder of its own, so that it never replaces an earlier run's output."""
    with tempfile.TemporaryDirectory() as folder, open(Path(folder, "stdout"), "wb") as stdout:
        errors = Path(folder, "stderr")
        with errors.open("wb") as stderr:
            began = time.perf_counter()
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=stdout, stderr=stderr, cwd=folder)
        assert process.stdin
        with contextlib.suppress(BrokenPipeError), process.stdin:
            process.stdin.writelines(feed)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise ChildProcessError(f"{shlex.join(map(str, command))}: {errors.read_text().strip()[:600]}")
    return Cost(usage.ru_utime + usage.ru_stime, wall)


def medians(commands: Sequence[Command], seconds: float) -> list[Cost]:
    """Run the commands in turns, so that a change in load falls on all alike, for about so long and at least once."""
    rounds: list[list[Cost]] = []
    deadline = time.perf_counter() + seconds
    while not rounds or time.perf_counter() < deadline:
        rounds.append([run(command) for command in commands])
    return [Cost(*map(statistics.median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]


def peak(command: Command, feed: Iterable[bytes] = ()) -> tuple[float, Cost]:
    """Return the megabytes that a run held at most, and its cost."""
    # A child of this large process would inherit its peak; a child of GNU time does not.
    with tempfile.NamedTemporaryFile("r") as figure:
        cost = run(["time", "-f", "%M", "-o", figure.name, *command], feed)
        return int(figure.read()) * 1024 / 1e6, cost
