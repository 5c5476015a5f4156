#!/usr/bin/env python3
"""Print as GFF3 what Debian's aragorn and barrnap find: rna_peers.py FASTA

Each gets its best setting: Barrnap's better kingdom, and for archaea Aragorn's search for introns.
Debian's Barrnap has no 23S model, so it misses those. It runs twice here, which doubles its time.
"""

import re
import subprocess
import sys

ARAGORN_ROW = re.compile(r"\d+\s+(tm?RNA)(\S*)\s+(c?)\[(-?\d+),(\d+)\](?:\s+\d+\s+\((\w+)\))?")


def lines(*command: str) -> list[str]:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()


def write(seqid: str, kind: str, start: str, end: str, strand: str, attributes: str) -> None:
    print(seqid, "peer", kind, start, end, ".", strand, ".", attributes, sep="\t")


def barrnap(fasta: str, kingdom: str) -> list[list[str]]:
    return [row.split("\t") for row in lines("barrnap", "--quiet", "--kingdom", kingdom, fasta) if "\t" in row]


def main(fasta: str) -> None:
    hits = {kingdom: barrnap(fasta, kingdom) for kingdom in ("bac", "arc")}
    kingdom = min(hits, key=lambda k: min((float(hit[5]) for hit in hits[k] if "5S" in hit[8]), default=1.0))
    for hit in hits[kingdom]:
        if "5.8S" not in hit[8]:
            write(hit[0], "rRNA", hit[3], hit[4], hit[6], hit[8])
    seqid = ""
    for line in lines("aragorn", "-l", "-gc11", "-w", *["-i100"] * (kingdom == "arc"), fasta):
        if line.startswith(">"):
            seqid = line[1:].split()[0]
        elif found := ARAGORN_ROW.match(line):
            kind, name, minus, start, end, anticodon = found.groups()
            attributes = f"product={kind}{name};anticodon={(anticodon or '').upper()}"
            write(seqid, kind, start, end, "-" if minus else "+", attributes)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
