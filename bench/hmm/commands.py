"""Time the HMM commands, and take their peak memory: commands.py GENEWREN GENOME

GENOME is FASTA; the manual uses E. coli K-12. Prints Markdown tables.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

LONG_RECORD_BASES = 250_000_000
TINY_RECORDS = 1_000_000
MANY_STATES_SYMBOLS = 100_000


def measure(command: list[str], output: Path) -> tuple[float, float]:
    """Return CPU seconds and peak megabytes."""
    with output.open("wb") as out, subprocess.Popen(command, stdout=out) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{' '.join(command)} failed")
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * bytes_per_unit / 1e6


def posterior_beside_gzip(genewren: str, genome: str, scratch: Path) -> None:
    table = scratch / "posterior.tsv"
    ours = measure([genewren, "posterior", "-j1", genome], table)[0]
    gzip = measure(["gzip", "-1c", str(table)], Path(os.devnull))[0]
    with table.open("rb") as lines:
        rows = sum(1 for _ in lines) - 1
    print("| Rows | Output | `posterior -j1` | `gzip -1` on that output | Ratio |")
    print("|---|---|---|---|---|")
    size = table.stat().st_size / 1e6
    print(f"| {rows:,} | {size:.0f} MB | {ours:.2f} s | {gzip:.2f} s | **{ours / gzip:.2f}** |\n")
    table.unlink()


def write_long_record(path: Path) -> None:
    draws, letters = random.Random(1), b"ACGT" * 64
    with path.open("wb") as out:
        out.write(b">long\n")
        for _ in range(LONG_RECORD_BASES // 100):
            out.write(draws.randbytes(100).translate(letters) + b"\n")


def long_record(genewren: str, scratch: Path) -> None:
    record, cpg = scratch / "long.fna", scratch / "cpg.json"
    write_long_record(record)
    measure([genewren, "model", "print", "cpg"], cpg)
    print("| Command | S/N, six frames | CpG islands, 8 states |")
    print("|---|---|---|")
    for command in (
        "likelihood",
        "posterior",
        "decode",
        "decode --method posterior --format bed",
        "train --max-iterations 1",
    ):
        cells = []
        for model in ([], ["-m", str(cpg)]):
            # Six threads hold all six frames at once, which takes the most memory.
            words = [genewren, *command.split(), *model, "-q", "-j6", str(record)]
            cells.append(cell(words))
        print(f"| `{command}` | {' | '.join(cells)} |", flush=True)


def cell(command: list[str]) -> str:
    seconds, megabytes = measure(command, Path(os.devnull))
    return f"{megabytes:.0f} MB, {seconds:.1f} s"


def gene_tracks(genewren: str, genome: str, scratch: Path) -> None:
    tracks = [genewren, "posterior", "--kind", "genes", "-q", "-j1", genome, "-o", f"{scratch}/{{frame}}.bedgraph"]
    calls = [genewren, "genes", "-q", "-j1", genome]
    ours, plain = (min(measure(command, Path(os.devnull))[0] for _ in range(5)) for command in (tracks, calls))
    rows = sum(path.read_bytes().count(b"\n") for path in scratch.glob("*.bedgraph"))
    print("| Rows | `posterior --kind genes -j1` | `genes -j1` | Ratio |")
    print("|---|---|---|---|")
    print(f"| {rows:,} | {ours:.2f} s | {plain:.2f} s | **{ours / plain:.1f}** |\n")


def left_to_right(states: int) -> dict[str, object]:
    """Return a model over four symbols whose path takes about MANY_STATES_SYMBOLS steps to its last state."""
    draws, names, leave = random.Random(1), [f"s{k}" for k in range(states)], states / MANY_STATES_SYMBOLS
    weights = [[draws.expovariate(1) for _ in range(4)] for _ in names]
    transition = {name: {name: 1 - leave, onward: leave} for name, onward in pairwise(names)}
    return {
        "version": 1,
        "kind": "categorical",
        "states": names,
        "symbols": list("ACGT"),
        "initial": {names[0]: 1},
        "transition": transition | {names[-1]: {names[-1]: 1}},
        "emission": [[weight / sum(row) for weight in row] for row in weights],
    }


def many_states(genewren: str, scratch: Path) -> None:
    model, record = scratch / "chain.json", scratch / "chain.fna"
    print("| States | `decode` | `train --max-iterations 1` |")
    print("|---|---|---|")
    for states in (1_000, 5_000, 10_000):
        model.write_text(json.dumps(left_to_right(states)))
        measure([genewren, "simulate", "-m", str(model), "--length", str(MANY_STATES_SYMBOLS)], record)
        given = ["-q", "-j1", "-m", str(model), str(record)]
        cells = [cell([genewren, *command.split(), *given]) for command in ("decode", "train --max-iterations 1")]
        print(f"| {states:,} | {' | '.join(cells)} |", flush=True)


def tiny_records(genewren: str, scratch: Path) -> None:
    records, draws = scratch / "tiny.fna", random.Random(1)
    with records.open("wb") as out:
        for number in range(TINY_RECORDS):
            out.write(b">%d\n%s\n" % (number, draws.randbytes(30).translate(b"ACGT" * 64)))
    train = [genewren, "train", "-q", "-j1", "--tolerance", "0", str(records), "--max-iterations"]
    print("\n| 1 iteration | 100 iterations |")
    print("|---|---|")
    print(f"| {cell([*train, '1'])} | {cell([*train, '100'])} |\n")


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        posterior_beside_gzip(sys.argv[1], sys.argv[2], Path(scratch))
        gene_tracks(sys.argv[1], sys.argv[2], Path(scratch))
        many_states(sys.argv[1], Path(scratch))
        tiny_records(sys.argv[1], Path(scratch))
        long_record(sys.argv[1], Path(scratch))


if __name__ == "__main__":
    main()
