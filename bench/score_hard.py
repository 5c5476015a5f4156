#!/usr/bin/env python3
"""Score a gene finder on well-known genes that a plain open reading frame describes badly.

    score_hard.py 'genewren genes {fasta}' DATA/annotated/*/

  core        ribosomal proteins and YidD: found
  short       named genes under 150 bases: found
  long        named genes of 3,000 bases or more, many of them repetitive: found
  rare_start  infC, where the reference starts it on a rare codon: started within 15 bases of that
  frameshift  prfB, where the reference gives it a frameshift: one call in two parts, within 15 bases at each end
  recoded     selenocysteine and pyrrolysine proteins: one call with the right stop, over nine tenths of it

`fused` counts calls in several parts, or with `transl_except`, that cover half of each of two reference genes.
"""

import json
import re
from collections.abc import Iterator

from genomes import Feature, Genome, Index, proteins
from scoring import Tally, scorer_arguments, total

CLASSES = ["core", "short", "long", "rare_start", "frameshift", "recoded"]
CORE = re.compile(r"ribosomal protein [LS]\d+\w?(/L\d+)?$|YidD")
COMMON_STARTS = {"+": {"ATG", "GTG", "TTG"}, "-": {"CAT", "CAC", "CAA"}}


def verdicts(gene: Feature, call: Feature | None, bases: str) -> dict[str, bool]:
    """Return, for each class that a gene is in, whether it was called right."""
    product, note = gene.attributes["product"], gene.attributes.get("note", "")
    near = call is not None and abs(call.size() - gene.size()) <= 15
    first = bases[gene.start - 1 : gene.start + 2] if gene.strand == "+" else bases[gene.end - 3 : gene.end]
    if "transl_except" in note and gene.kind != "pseudo":
        return {"recoded": call is not None and call.size() >= 0.9 * gene.size()}
    if "slippage" in note and "release factor 2" in product:
        return {"frameshift": near and call is not None and call.parts == 2}
    if gene.kind != "cds":
        return {}
    if product.endswith("factor IF-3") and first not in COMMON_STARTS[gene.strand]:
        return {"rare_start": near}
    member = {"core": bool(CORE.search(product)), "short": gene.size() < 150, "long": gene.size() >= 3000}
    return {name: call is not None for name, belongs in member.items() if belongs}


def judge(genome: Genome, features: list[Feature]) -> Iterator[tuple[str, Feature, bool]]:
    called = {genome.stop(call): call for call in proteins(features)}
    for gene in genome.features:
        for name, right in verdicts(gene, called.get(genome.stop(gene)), genome.records[gene.seqid]).items():
            yield name, gene, right


def score_hard(genome: Genome, features: list[Feature]) -> Tally:
    """Count each class's wrong genes under its name, and all of them under "known NAME"."""
    tally = Tally()
    for name, _, right in judge(genome, features):
        tally.counts.update({name: int(not right), f"known {name}": 1})
    genes = Index(proteins(genome.features))
    for call in (c for c in proteins(features) if c.parts > 1 or "transl_except" in c.attributes):
        covered = sum(g.strand == call.strand and 2 * g.overlap(call) >= g.size() for g in genes.near(call))
        tally.counts["fused"] += covered > 1
    return tally


def main() -> None:
    parser = scorer_arguments(__doc__)
    parser.add_argument("--list", action="store_true", help="print each gene that is wrong")
    args = parser.parse_args()
    tallies = []
    for genome in map(Genome.read, args.folders):
        calls = args.finder.whole(genome)
        tallies.append(score_hard(genome, calls))
        for name, g, right in judge(genome, calls) if args.list else ():
            if not right:
                print(name, genome.folder.name, g.seqid, g.start, g.end, g.strand, g.attributes["product"], sep="\t")
    counts = total(tallies).counts
    known = {name: counts[f"known {name}"] for name in CLASSES}
    if args.json:
        print(json.dumps({name: counts[name] for name in [*CLASSES, "fused"]} | {"known": known}))
        return
    for name in CLASSES:
        print(f"{name:12}{counts[name]:6d} wrong of {known[name]}")
    print(f"{'fused':12}{counts['fused']:6d}")


if __name__ == "__main__":
    main()
