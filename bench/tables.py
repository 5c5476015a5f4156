"""Markdown tables."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Print each row as soon as it comes, and return the table. All columns but the first are figures."""
    lines = [f"| {' | '.join(header)} |\n|---|" + "--:|" * (len(header) - 1)]
    print(f"\n{lines[0]}")
    for row in rows:
        lines.append(f"| {' | '.join(map(str, row))} |")
        print(lines[-1], flush=True)
    return "\n".join([*lines, ""])


def replace_table(page: Path, table: str) -> None:
    """Put a table in the place of the one whose header begins with the same cell."""
    corner = table[: table.index("|", 1) + 1]
    text, count = re.subn(rf"(?m)^{re.escape(corner)}.*\n\|-.*\n(\|.*\n)*", lambda _: table, page.read_text())
    if count != 1:
        raise SystemExit(f"{page} has {count} tables that begin with {corner}")
    page.write_text(text)
