#!/usr/bin/env python3
"""Measure genewren's speed and memory beside Prodigal's, and print the tables of docs/speed.md.

DATA holds reference/*/genome.fna.gz with each genome's genetic code in `table`,
and assemblies/meta_infant_gut.fna.gz. Both programs read plain FASTA and write
GFF3 and proteins to files. Needs prodigal and GNU time.
"""

import argparse
import contextlib
import gzip
import itertools
import os
import platform
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
QUICK_GENOMES = ("ctrachomatis", "ecoli_k12", "hsalinarum", "mgenitalium")
REPEATS = 5  # of a short run; the median is reported


@dataclass
class Cost:
    cpu: float  # seconds, user and system
    wall: float


@dataclass
class Input:
    path: Path
    bases: int


def run(command: list[str], feed: Iterable[bytes] = ()) -> Cost:
    began = time.perf_counter()
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
    assert process.stdin
    with contextlib.suppress(BrokenPipeError), process.stdin:
        process.stdin.writelines(feed)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"exit status {process.returncode}: {' '.join(command)}")
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - began)


def medians(commands: list[Callable[[], list[str]]], repeats: int = REPEATS) -> list[Cost]:
    """Run the commands in turns, so that a change in the machine's load falls on all alike."""
    rounds = [[run(command()) for command in commands] for _ in range(repeats)]
    return [
        Cost(statistics.median(c.cpu for c in costs), statistics.median(c.wall for c in costs))
        for costs in zip(*rounds, strict=True)
    ]


def read_sequences(path: Path) -> list[bytes]:
    records = (b"\n" + gzip.decompress(path.read_bytes())).split(b"\n>")[1:]
    return [record.partition(b"\n")[2].replace(b"\n", b"") for record in records]


def wrap(bases: bytes) -> bytes:
    return b"".join(bases[at : at + 80] + b"\n" for at in range(0, len(bases), 80))


def with_headers(bodies: Iterable[bytes]) -> Iterator[bytes]:
    return (b">contig_%d\n%b" % (number, body) for number, body in enumerate(bodies, 1))


def table(*headings: str) -> None:
    print(f"\n| {' | '.join(headings)} |\n|---|" + "--:|" * (len(headings) - 1))


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


class Benchmark:
    def __init__(self, binary: Path, data: Path, scratch: Path, quick: bool) -> None:
        self.binary, self.data, self.scratch, self.quick = str(binary), data, scratch, quick
        self.folders = [f for f in sorted((data / "reference").iterdir()) if not quick or f.name in QUICK_GENOMES]

    def write(self, name: str, sequences: list[bytes]) -> Input:
        path = self.scratch / f"{name}.fna"
        path.write_bytes(b"".join(with_headers(map(wrap, sequences))))
        return Input(path, sum(map(len, sequences)))

    def pieces(self, size: int) -> list[bytes]:
        """Return about 1 Mb of each genome, evenly spaced, in shuffled pieces."""
        pieces = []
        for folder in self.folders:
            bases = max(read_sequences(folder / "genome.fna.gz"), key=len)
            step = size * -(-len(bases) // 1_000_000)
            pieces += [bases[at : at + size] for at in range(0, len(bases) - size, step)]
        random.Random(1).shuffle(pieces)
        return pieces

    @cached_property
    def ecoli_bases(self) -> bytes:
        return read_sequences(self.data / "reference/ecoli_k12/genome.fna.gz")[0]

    @cached_property
    def ecoli(self) -> Input:
        return self.write("ecoli", [self.ecoli_bases])

    @cached_property
    def gut(self) -> Input:
        contigs = read_sequences(self.data / "assemblies/meta_infant_gut.fna.gz")
        return self.write("gut", contigs[::4] if self.quick else contigs)

    def outputs(self) -> tuple[str, str]:
        """Return the names of a new GFF3 and a new protein file."""
        gff, faa = self.scratch / "out.gff", self.scratch / "out.faa"
        gff.unlink(missing_ok=True)
        faa.unlink(missing_ok=True)
        return str(gff), str(faa)

    def genewren(self, path: Path | str, threads: int = 1) -> list[str]:
        gff, faa = self.outputs()
        return [self.binary, "genes", "-q", "-j", str(threads), "-o", gff, "--proteins", faa, str(path)]

    def prodigal(self, path: Path, *flags: str) -> list[str]:
        gff, faa = self.outputs()
        return ["prodigal", "-q", "-f", "gff", "-o", gff, "-a", faa, "-i", str(path), *flags]

    def cpu_of_both(self, source: Input, *prodigal_flags: str) -> tuple[int, float, float]:
        ours = medians([lambda: self.genewren(source.path)], 3)[0]
        return source.bases, run(self.prodigal(source.path, *prodigal_flags)).cpu, ours.cpu

    def compare(self, name: str, results: list[tuple[int, float, float]]) -> None:
        bases, theirs, ours = (sum(column) for column in zip(*results, strict=True))
        cells = f"{bases / 1e6:.1f}", f"{theirs:.1f}", f"{ours:.2f}", f"{1e9 * ours / bases:.0f}"
        row(name, *cells, f"{theirs / ours:.1f}×")

    def cpu(self) -> None:
        table("Input, one thread", "Mb", "Prodigal, CPU s", "genewren, CPU s", "ns a base", "Ratio")
        results = []
        for folder in self.folders:
            genome = self.write("genome", read_sequences(folder / "genome.fna.gz"))
            results.append(self.cpu_of_both(genome, "-g", (folder / "table").read_text().strip()))
        self.compare(f"{len(results)} finished genomes", results)
        self.compare("Infant gut metagenome", [self.cpu_of_both(self.gut, "-p", "meta")])
        pieces = self.write("pieces", self.pieces(700))
        self.compare("Pieces of 700 bases", [self.cpu_of_both(pieces, "-p", "meta")])

    def threads(self) -> None:
        def compare(name: str, path: Path) -> None:
            one, two = medians([lambda: self.genewren(path, 1), lambda: self.genewren(path, 2)], 2 * REPEATS + 1)
            row(name, f"{one.wall:.3f}", f"{two.wall:.3f}", f"{one.wall / two.wall:.2f}×")

        table("Input", "One thread, wall s", "Two threads, wall s", "Ratio")
        compare("*E. coli*", self.ecoli.path)
        compare("Infant gut metagenome", self.gut.path)
        compare("Pieces of 700 bases", self.write("pieces", self.pieces(700)).path)

    def peak(self, name: str, bases: int, command: list[str], feed: Iterable[bytes] = ()) -> None:
        # A child of this large process would inherit its peak; a child of time does not.
        figure = self.scratch / "peak"
        cost = run(["time", "-f", "%M", "-o", str(figure), *command], feed)
        megabytes = int(figure.read_text()) * 1024 / 1e6
        row(name, f"{bases / 1e6:.1f}", f"{megabytes:.0f}", f"{1e9 * cost.cpu / bases:.0f}")

    def memory(self) -> None:
        table("Input", "Mb", "Peak memory, MB", "CPU ns a base")
        self.peak("*E. coli*, Prodigal", self.ecoli.bases, self.prodigal(self.ecoli.path))
        self.peak("*E. coli*", self.ecoli.bases, self.genewren(self.ecoli.path))
        self.peak("*E. coli*, two threads", self.ecoli.bases, self.genewren(self.ecoli.path, 2))
        tenfold = self.write("tenfold", [10 * self.ecoli_bases])
        self.peak("*E. coli* ten times, as one record", tenfold.bases, self.genewren(tenfold.path))
        contigs = [wrap(piece) for piece in self.pieces(5000)]
        for count in (20_000,) if self.quick else (20_000, 200_000):
            feed = with_headers(itertools.islice(itertools.cycle(contigs), count))
            self.peak("5 kb contigs from a pipe, two threads", 5000 * count, self.genewren("-", 2), feed)

    def startup(self) -> None:
        phage = ROOT / "examples/lambda.fna"
        theirs, ours, idle = medians(
            [
                lambda: self.prodigal(phage, "-p", "meta"),
                lambda: self.genewren(phage),
                lambda: [self.binary, "--version"],
            ],
            4 * REPEATS + 1,
        )
        table("Phage lambda, start to finish", "CPU ms", "Wall ms", "Ratio, CPU", "Ratio, wall")
        for name, cost in ("`prodigal -p meta`", theirs), ("`genewren genes`", ours), ("`genewren --version`", idle):
            ratios = f"{theirs.cpu / cost.cpu:.1f}×", f"{theirs.wall / cost.wall:.1f}×"
            row(name, f"{1e3 * cost.cpu:.1f}", f"{1e3 * cost.wall:.1f}", *ratios)

    def reading(self) -> None:
        plain, packed = self.ecoli.path, self.data / "reference/ecoli_k12/genome.fna.gz"
        commands: dict[str, Callable[[], list[str]]] = {
            "`wc -l`": lambda: ["wc", "-l", str(plain)],
            "`genewren split`: start, read, check and write out": lambda: (
                [self.binary, "split", "-q", "--outdir"] + [tempfile.mkdtemp(dir=self.scratch), str(plain)]
            ),
            "`gzip -dc` of the compressed file": lambda: ["gzip", "-dc", str(packed)],
            "`genewren genes`": lambda: self.genewren(plain),
            "`genewren genes` on the compressed file": lambda: self.genewren(packed),
        }
        table("*E. coli*", "CPU ms", "ns a base")
        for name, cost in zip(commands, medians(list(commands.values())), strict=True):
            row(name, f"{1e3 * cost.cpu:.1f}", f"{1e9 * cost.cpu / self.ecoli.bases:.1f}")

    def collection(self) -> None:
        folder = self.scratch / "collection"
        genomes = [str(f / "genome.fna.gz") for f in self.folders]
        cost = run([self.binary, "genes", "-q", "-j", "2", "--outdir", str(folder), *genomes])
        heading, *rows = (line.split("\t") for line in (folder / "summary.tsv").read_text().splitlines())
        bases = sum(int(cells[heading.index("bases")]) for cells in rows)
        written = sum(path.stat().st_size for path in folder.iterdir())
        table(
            "`--outdir`, gzip in, two threads", "Mb a genome", "CPU s", "Wall s", "MB written", "Core-hours a million"
        )
        each = f"{bases / 1e6 / len(rows):.2f}", f"{cost.cpu:.2f}", f"{cost.wall:.2f}", f"{written / 1e6:.0f}"
        row(f"{len(rows)} finished genomes", *each, f"{2 * cost.wall / len(rows) * 1e6 / 3600:.0f}")


def processor() -> str:
    with contextlib.suppress(OSError):
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.machine()


def main() -> None:
    parts = ["cpu", "threads", "memory", "startup", "reading", "collection"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--binary", type=Path, default=ROOT / "genewren")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts, help="the tables to print")
    parser.add_argument("--quick", action="store_true", help="four genomes, a quarter of the metagenome, no gigabase")
    args = parser.parse_args()
    version = subprocess.run(["prodigal", "-v"], capture_output=True, text=True, check=False).stderr.strip()
    print(f"{processor()}, {os.cpu_count()} CPUs, load {os.getloadavg()[0]:.1f}; {version}")
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(args.binary.resolve(), args.data, Path(scratch), args.quick)
        for part in args.only:
            getattr(benchmark, part)()


if __name__ == "__main__":
    main()
