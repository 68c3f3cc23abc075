"""Scores as plain text."""

from typing import TYPE_CHECKING

from tuml.cli.messages import counted, printable

if TYPE_CHECKING:
    from tuml.training import Scores

_HEADINGS = {
    "table_header": "table hdr",
    "column_header": "column hdr",
    "row_header": "row hdr",
    "body": "body",
    "tables": "tables",
    "links": "links",
    "layout": "layout",
}
LEGEND = (
    "Roles: F1. tables: share with every labelled cell right. links: share of body cells with the right headers."
    " layout: share of layout tables left out."
)


def print_figures(rows: list[tuple[str, dict[str, float]]]) -> None:
    columns = [name for name in _HEADINGS if any(name in figures for _, figures in rows)]
    width = max(len(printable(label)) for label, _ in rows)
    print(" " * width + "".join(f"{_HEADINGS[name]:>12}" for name in columns))
    for label, figures in rows:
        cells = (f"{figures[name]:12.3f}" if name in figures else " " * 12 for name in columns)
        print(f"{printable(label):{width}}{''.join(cells)}".rstrip())
    print(f"\n{LEGEND}")


def print_worst(scores: "Scores", count: int) -> None:
    if worst := scores.worst(count):
        print("\nWorst tables:")
    for verdict in worst:
        roles, links = counted(len(verdict.wrong_cells), "wrong role"), counted(len(verdict.wrong_links), "wrong link")
        print(f"  {printable(verdict.table.id)}: {'not left out' if verdict.table.layout else f'{roles}, {links}'}")
