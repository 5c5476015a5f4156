"""Print as JSON what Biopython reads from each GenBank, EMBL or FASTQ file under some folders."""

import gzip
import json
import sys
import warnings
from pathlib import Path

from Bio import SeqIO


def format_of(text: str) -> str:
    for line in text.splitlines()[:20]:
        for start, name in (("LOCUS ", "genbank"), ("ID   ", "embl"), ("@", "fastq")):
            if line.startswith(start):
                return name
    return ""


def records_of(path: Path) -> list[dict[str, object]] | None:
    """Return None for another kind of file, and no records for one that is refused or lacks bases."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", errors="replace") as file:
        name = format_of(file.read(4000))
        if not name or (name == "fastq") != (".fastq" in path.name):
            return None
        file.seek(0)
        try:
            return [
                {"Name": r.id, "Letters": str(r.seq).upper(), "Circular": r.annotations.get("topology") == "circular"}
                for r in SeqIO.parse(file, name)
            ]
        except ValueError:
            return []


warnings.simplefilter("ignore")
paths = (path for folder in sys.argv[1:] for path in sorted(Path(folder).iterdir()) if path.is_file())
json.dump({str(path): records for path in paths if (records := records_of(path)) is not None}, sys.stdout)
