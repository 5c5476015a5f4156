"""What the scorers share: running a gene finder, and adding up its results."""

import argparse
import hashlib
import json
import os
import shlex
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from genomes import Feature, Genome, fasta_record, join_parts, parse_calls
from programs import fold_of


class Record(NamedTuple):
    name: str
    bases: str
    genome: Path  # that it was taken from


@dataclass
class Finder:
    """A shell command that prints GFF3 for the file {fasta}, whose genetic code is {table}.

    {fold} stands for the fold of the genome that a record is from, and is empty for one that is never fitted to.
    """

    command: str
    cache: Path | None = None  # keeps output by command and input, so only for a program that does not change
    cpu: float = 0.0  # seconds used so far

    def output(self, records: Iterable[Record], table: str = "11") -> str:
        """Run each command once, on all the records that are its to call."""
        inputs = defaultdict(list)
        for name, bases, genome in records:
            inputs[fold_of(genome) if "{fold}" in self.command else ""].append(fasta_record(name, bases))
        command = self.command.replace("{table}", table)
        return "".join(self.cached(command.replace("{fold}", fold), "".join(f)) for fold, f in inputs.items())

    def rows(self, records: Iterable[Record]) -> list[Feature]:
        return parse_calls(self.output(records))

    def whole(self, genome: Genome) -> list[Feature]:
        """Return the features called in a genome, each in one piece."""
        records = (Record(name, bases, genome.folder) for name, bases in genome.records.items())
        return join_parts(parse_calls(self.output(records, genome.table)))

    def cached(self, command: str, fasta: str) -> str:
        if self.cache is None:
            return self.run(command, fasta)
        path = self.cache / (hashlib.sha256((command + fasta).encode()).hexdigest() + ".json")
        if not path.exists():
            self.cache.mkdir(parents=True, exist_ok=True)
            unfinished = path.with_suffix(f".{os.getpid()}")
            unfinished.write_text(json.dumps(self.run(command, fasta)))
            unfinished.replace(path)
        return str(json.loads(path.read_text()))

    def run(self, command: str, fasta: str) -> str:
        with tempfile.NamedTemporaryFile("w", suffix=".fna") as file:
            file.write(fasta)
            file.flush()
            line = command.replace("{fasta}", shlex.quote(file.name))
            before = os.times()
            result = subprocess.run(line, shell=True, capture_output=True, text=True, check=False)
            after = os.times()
        if result.returncode:
            raise SystemExit(f"exit status {result.returncode}: {line}\n{result.stderr.strip()[:600]}")
        self.cpu += after.children_user + after.children_system - before.children_user - before.children_system
        return result.stdout


Outcome = tuple[float, bool]  # a stated probability, and whether the claim was true


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    outcomes: defaultdict[str, list[Outcome]] = field(default_factory=lambda: defaultdict(list))  # by attribute

    def note(self, call: Feature, attribute: str, right: bool) -> None:
        if attribute in call.attributes:
            self.outcomes[attribute].append((float(call.attributes[attribute]), right))


def total(tallies: Iterable[Tally]) -> Tally:
    result = Tally()
    for tally in tallies:
        result.counts.update(tally.counts)
        for attribute, outcomes in tally.outcomes.items():
            result.outcomes[attribute] += outcomes
    return result


def scorer_arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("finder", type=Finder, metavar="COMMAND", help=Finder.__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--json", action="store_true", help="print the totals alone, as JSON")
    return parser
