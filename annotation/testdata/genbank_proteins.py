"""Print each CDS of a GenBank file as Biopython sees it: ID, stated protein, translated bases."""

import sys
import warnings

from Bio import SeqIO

warnings.simplefilter("error")
with open(sys.argv[1], encoding="utf-8") as file:
    for record in SeqIO.parse(file, "genbank"):
        for feature in record.features:
            if feature.type != "CDS":
                continue
            qualifiers = {key: values[0] for key, values in feature.qualifiers.items()}
            bases = feature.extract(record.seq)[int(qualifiers["codon_start"]) - 1 :]
            codons = bases[: len(bases) // 3 * 3]
            five_prime = feature.location.parts[0]
            edge = five_prime.start if five_prime.strand == 1 else five_prime.end
            protein = str(codons.translate(table=qualifiers["transl_table"])).removesuffix("*")
            if str(edge).isdigit():  # neither <1 nor >1
                protein = "M" + protein[1:]
            print(record.name, qualifiers["protein_id"], qualifiers["translation"], protein)
