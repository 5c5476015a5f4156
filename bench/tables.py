"""Markdown tables."""

from collections.abc import Iterable, Sequence


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print each row as soon as it comes. All columns but the first are figures."""
    print(f"\n| {' | '.join(header)} |\n|---|" + "--:|" * (len(header) - 1))
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
