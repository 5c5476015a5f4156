"""check_translations.py STEM: hold STEM.faa and STEM.ffn to Biopython's reading of STEM.gff on STEM.fna."""

import re
import sys
from pathlib import Path
from urllib.parse import unquote

from Bio import SeqIO

stem = sys.argv[1]
records, proteins, nucleotides = (
    {record.id: record.seq for record in SeqIO.parse(f"{stem}.{extension}", "fasta")}
    for extension in ("fna", "faa", "ffn")
)
rows = [line.split("\t") for line in Path(f"{stem}.gff").read_text().splitlines() if "\tCDS\t" in line]
assert len(rows) == len(proteins) == len(nucleotides)
for seqid, _, _, start, end, _, strand, _, column in rows:
    attributes = {key: unquote(value) for key, value in (pair.split("=") for pair in column.split(";"))}
    record = records[unquote(seqid)]
    if int(end) > len(record):
        record = record + record
    bases = record[int(start) - 1 : int(end)]
    if strand == "-":
        bases = bases.reverse_complement()
    # Biopython has letters for some pairs of amino acids.
    protein = re.sub("[BJZ]", "X", str(bases.translate(table=int(attributes["transl_table"]))))
    if "start_codon" in attributes:
        protein = "M" + protein[1:]
    if ("end_range" if strand == "+" else "start_range") not in attributes:
        assert protein.endswith("*"), column
        protein = protein[:-1]
    assert "*" not in protein, column
    assert nucleotides[attributes["ID"]] == bases, column
    assert proteins[attributes["ID"]] == protein, column
print(len(rows), "genes agree")
