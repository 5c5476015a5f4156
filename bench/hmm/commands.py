"""Time the HMM commands, and take their peak memory: commands.py GENEWREN GENOME

GENOME is FASTA; the manual uses E. coli K-12. Prints Markdown tables.
"""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

LONG_RECORD_BASES = 250_000_000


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
            seconds, megabytes = measure(words, Path(os.devnull))
            cells.append(f"{megabytes:.0f} MB, {seconds:.1f} s")
        print(f"| `{command}` | {' | '.join(cells)} |", flush=True)


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        posterior_beside_gzip(sys.argv[1], sys.argv[2], Path(scratch))
        long_record(sys.argv[1], Path(scratch))


if __name__ == "__main__":
    main()
