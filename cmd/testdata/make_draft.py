"""make_draft.py GENOME OUT: cut a genome into awkward contigs."""

import sys
from pathlib import Path

bases = "".join(Path(sys.argv[1]).read_text().splitlines()[1:])
contigs = {
    "a;b=c%41,d": bases[:40_000],
    "empty": "",
    "\"<b>x</b>&'": bases[40_000:60_000] + "N" * 25 + bases[60_000:80_000],
    "ring circular=true": bases[100_000:120_000] + bases[80_000:100_000],
    "ambiguous": "N".join(bases[at : at + 500] for at in range(120_000, 160_000, 501)),
}
Path(sys.argv[2]).write_text("".join(f">{name}\n{contig}\n" for name, contig in contigs.items()))
