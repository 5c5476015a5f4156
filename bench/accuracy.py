#!/usr/bin/env python3
"""Score genewren beside Prodigal on genomes that its fit did not see, and print the tables of docs/method.md.

DATA holds reference/ and small/ (annotated folders), and training/ and phages/ (FASTA files).
The reference genomes are dealt into folds in alphabetical order. For each fold the
built-in library is fitted without it, and a program built with that library calls it.
"""

import argparse
import importlib.util
import json
import shlex
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType

from calibration import Curve, draw

ROOT = Path(__file__).resolve().parent.parent
FOLDS = 4
PIECE_SIZES = (5000, 700, 150)
PRODIGAL = "prodigal -q -f gff -g {table} -i {fasta}"
PRODIGAL_META = "prodigal -q -f gff -p meta -i {fasta}"


@dataclass
class Scores:
    rows: dict[str, Counter[str]] = field(default_factory=dict)  # by genome
    outcomes: dict[str, list[tuple[float, bool]]] = field(default_factory=lambda: defaultdict(list))

    def total(self) -> Counter[str]:
        return sum(self.rows.values(), Counter())


def load_scorer(path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location("score", path)
    assert spec and spec.loader
    module = sys.modules["score"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def score(scorer_path: Path, callers: list[tuple[str, list[Path]]], piece_size: int) -> Scores:
    """Run each command on its genomes: whole if piece_size is 0, and else pooled as one metagenome."""
    scorer = load_scorer(scorer_path)
    rows: dict[Path, Counter[str]] = {}
    outcomes: dict[str, list[tuple[float, bool]]] = defaultdict(list)
    for command, folders in callers:
        if piece_size:
            rows |= scorer.score_community(command, folders, piece_size)[0]
        else:
            rows |= {folder: scorer.score_whole(command, folder, outcomes) for folder in folders}
    for row in rows.values():
        row["errors"] = row["missed"] + row["extra"]
    return Scores({folder.name: rows[folder] for folder in sorted(rows)}, outcomes)


def build_without(data: Path, fold: list[Path], place: Path) -> str:
    """Return the command of a genewren whose library was fitted without some genomes."""
    genomes = [p for part in ("reference", "training", "phages") for p in sorted((data / part).iterdir())]
    library, overlay = place.with_suffix(".bin"), place.with_suffix(".json")
    fit = ["go", "run", "./gene/fit", "-o", str(library), *(str(p) for p in genomes if p not in fold)]
    subprocess.run(fit, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
    overlay.write_text(json.dumps({"Replace": {str(ROOT / "gene" / "builtin.bin"): str(library)}}))
    subprocess.run(["go", "build", "-overlay", str(overlay), "-o", str(place), "."], cwd=ROOT, check=True)
    return genes_command(place)


def genes_command(program: Path) -> str:
    return shlex.quote(str(program)) + " genes -q {fasta}"


def print_table(header: list[str], rows: Iterable[list[str]]) -> None:
    for row in (header, ["---"] + ["---:"] * (len(header) - 1), *rows):
        print("| " + " | ".join(row) + " |")
    print()


def print_comparison(title: str, rows: Iterable[tuple[str, Counter[str], Counter[str]]]) -> None:
    def cells(name: str, ours: Counter[str], theirs: Counter[str]) -> list[str]:
        pairs = [f"{ours[column]} ({theirs[column]})" for column in ("missed", "named", "extra", "errors", "wrong")]
        starts = f"{pairs[-1]} of {ours['verified']}" if ours["verified"] else ""
        return [name, str(ours["genes"]), *pairs[:-1], starts]

    print_table([title, "Genes", "Missed", "Named", "Extra", "Errors", "Wrong starts"], (cells(*row) for row in rows))


def print_calibration(curves: list[Curve]) -> None:
    for curve in curves:
        print(f"`{curve.name}`: Brier skill {curve.skill:.2f}\n")
        rows = ([f"{b.edge}", str(b.calls), f"{b.stated:.3f}", f"{b.right:.3f}"] for b in curve.bins)
        print_table(["From", "Calls", "Stated", "Right"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=lambda path: Path(path).resolve())
    parser.add_argument("--scorer", type=Path, help="default: DATA/../tools/score.py")
    parser.add_argument("--plot", type=Path, default=ROOT / "docs" / "images" / "calibration.svg")
    parser.add_argument("--without-prodigal", action="store_true", help="print 0 for its figures")
    args = parser.parse_args()
    scorer_path = args.scorer or args.data.parent / "tools" / "score.py"
    scorer = load_scorer(scorer_path)
    reference, small = sorted((args.data / "reference").iterdir()), sorted((args.data / "small").iterdir())

    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor() as pool:
        folds = [reference[first::FOLDS] for first in range(FOLDS)]
        callers = [(build_without(args.data, fold, Path(scratch, f"fold{i}")), fold) for i, fold in enumerate(folds)]
        trials = {"Whole genomes": (callers, PRODIGAL, reference, 0)}
        trials |= {f"Pieces of {size}": (callers, PRODIGAL_META, reference, size) for size in PIECE_SIZES}
        trials["Phages and plasmids"] = ([(genes_command(ROOT / "genewren"), small)], PRODIGAL_META, small, 0)
        jobs = {
            name: [
                pool.submit(score, scorer_path, each, size)
                for each in (ours, [] if args.without_prodigal else [(theirs, folders)])
            ]
            for name, (ours, theirs, folders, size) in trials.items()
        }
        results = {name: [job.result() for job in pair] for name, pair in jobs.items()}

    print_comparison("Input", ((name, ours.total(), theirs.total()) for name, (ours, theirs) in results.items()))
    ours, theirs = results["Whole genomes"]
    print_comparison("Genome", ((name, row, theirs.rows.get(name, Counter())) for name, row in ours.rows.items()))
    curves = [Curve.of(name, scorer.calibration(seen), scorer.skill(seen)) for name, seen in ours.outcomes.items()]
    print_calibration(curves)
    args.plot.write_text(draw(curves))


if __name__ == "__main__":
    main()
