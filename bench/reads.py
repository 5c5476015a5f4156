"""Sequence with errors in it, simulated or real, and where each of its bases lies on a reference."""

import random
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from genomes import longest_record, read_fasta, read_text, reverse_complement
from programs import absolute

READ_BASES, ASSEMBLY_BASES, CONTIG_BASES = 150_000, 1_000_000, 100_000
SUBSTITUTIONS = 0.4  # of the errors in a read
DELETIONS = 35 / 60  # of the other errors
LONGEST_RUN = 6  # a run of one base is prone to errors by its length, up to this, to the power 1.5


class Block(NamedTuple):
    """Bases with no insertion or deletion among them."""

    offset: int  # from 0, in the read as it lies on the reference's forward strand
    place: int  # from 1, on the reference
    size: int


@dataclass
class Read:
    genome: Path  # the annotated folder of its reference
    seqid: str
    bases: str
    reverse: bool
    blocks: list[Block]


def spoil(bases: str, first: int, rate: float, substitutions: float, rng: random.Random) -> tuple[str, list[Block]]:
    """Add errors to bases that begin at place `first`."""
    runs = [1] * len(bases)
    for run in re.finditer(r"(.)\1+", bases):
        start, end = run.span()
        runs[start:end] = [min(end - start, LONGEST_RUN)] * (end - start)
    proneness = [run**1.5 for run in range(LONGEST_RUN + 1)]
    indel_rate = rate * (1 - substitutions) * len(bases) / sum(map(proneness.__getitem__, runs))
    indel_rates, substitution_rate = [indel_rate * p for p in proneness], rate * substitutions
    letters, blocks, draw = list(bases), [], rng.random
    offset = begin = 0  # of the open block, in the read and in bases
    for i, length in enumerate(runs):
        if draw() < indel_rates[length]:
            blocks.append(Block(offset, first + begin, i - begin))
            offset += i - begin
            if draw() < DELETIONS:
                letters[i], begin = "", i + 1
            else:
                letters[i] = (bases[i] if length > 2 else rng.choice("ACGT")) + bases[i]
                offset, begin = offset + 1, i
        elif draw() < substitution_rate:
            letters[i] = rng.choice("ACGT".replace(bases[i], ""))
    blocks.append(Block(offset, first + begin, len(bases) - begin))
    return "".join(letters), [block for block in blocks if block.size]


def simulate(folder: Path, rate: float, assembly: bool) -> list[Read]:
    rng = random.Random(folder.name)
    seqid, genome = longest_record(folder)
    if assembly:
        cuts = [(at, CONTIG_BASES) for at in range(0, min(len(genome), ASSEMBLY_BASES), CONTIG_BASES)]
    else:
        cuts = [(rng.randrange(len(genome) - 8000), rng.randint(1000, 8000)) for _ in range(READ_BASES // 4500)]
    reads = []
    for at, size in cuts:
        bases, blocks = spoil(genome[at : at + size], at + 1, rate, 0 if assembly else SUBSTITUTIONS, rng)
        reverse = rng.random() < 0.5
        reads.append(Read(folder, seqid, reverse_complement(bases) if reverse else bases, reverse, blocks))
    return reads


def real(folder: Path) -> list[Read]:
    """Read reads.fna.gz, and place its bases by the one alignment that places.paf.gz has for each."""
    link = folder / "reference"
    genome = absolute(folder / link.read_text().strip()) if link.exists() else folder
    records, reads = read_fasta(folder / "reads.fna.gz"), []
    for line in read_text(folder / "places.paf.gz").splitlines():
        name, _, start, end, strand, seqid, _, at, *tags = line.split("\t")
        offset = int(start) if strand == "+" else len(records[name]) - int(end)
        blocks, place = [], int(at) + 1
        for size, operation in re.findall(r"(\d+)([MID])", next(tag for tag in tags if tag.startswith("cg:Z:"))):
            if operation == "M":
                blocks.append(Block(offset, place, int(size)))
            offset += int(size) * (operation != "D")
            place += int(size) * (operation != "I")
        reads.append(Read(genome, seqid, records[name], strand == "-", blocks))
    return reads
