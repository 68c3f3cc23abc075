"""Random changes to a labelled table that leave its roles as they are."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from tuml.document import Align, Grid, Look
from tuml.model.stages import BODY, COLUMN_HEADER, NOTE, ROW_HEADER, TABLE_HEADER

UNLABELLED = -1

_UNIT_LINES = (
    "(In millions)",
    "(in thousands, except per share data)",
    "[Numbers in thousands]",
    "单位：万元",
    "(Unaudited)",
)
_NOTE_STARTS = ("Source: ", "Note: ", "* ", "(1) ", "a ", "注：", "Quelle: ", "")


class _Cell(NamedTuple):
    row: int
    column: int
    row_end: int
    column_end: int
    text: str
    look: Look
    label: int


_Cells = list[_Cell]


def _recased(cells: _Cells, chance: Random) -> _Cells:
    change = chance.choice((str.lower, str.capitalize, str.capitalize, str.title, str.upper))
    return [cell._replace(text=change(cell.text)) for cell in cells]


def _restyled(cells: _Cells, chance: Random) -> _Cells:
    """A house style of our own. Some rows of data stand out too, as totals do."""
    uses_th, is_bold = chance.random() < 0.3, chance.random() < 0.7
    align = Align.CENTER if uses_th else chance.choice((Align.LEFT, Align.CENTER, Align.CENTER, Align.RIGHT))
    header = Look(bold=is_bold or uses_th, align=align, th=uses_th, group=uses_th and chance.random() < 0.6)
    header = header._replace(background=chance.random() < 0.3, border_bottom=chance.random() < 0.3)
    label = chance.choice((Look(), Look(), Look(), Look(bold=True), header._replace(group=0, border_bottom=False)))
    value = Look(align=chance.choice(list(Align)))
    looks = {TABLE_HEADER: Look(bold=is_bold), COLUMN_HEADER: header, ROW_HEADER: label, BODY: value}
    stressed = {cell.row for cell in cells if cell.column == 0 and chance.random() < 0.08}
    restyled = []
    for cell in cells:
        look = looks.get(cell.label, Look())._replace(indent=cell.look.indent)
        restyled.append(
            cell._replace(look=look._replace(bold=True) if cell.row in stressed and cell.label >= ROW_HEADER else look)
        )
    return restyled


def _phrase(cells: _Cells, chance: Random) -> str:
    words = [cell.text for cell in cells if cell.label in (COLUMN_HEADER, ROW_HEADER) and not cell.text[0].isdigit()]
    return " ".join(chance.choices(words or ["Summary"], k=chance.randint(2, 4))).capitalize()


def _line(cells: _Cells, chance: Random, row: int, text: str, label: int) -> _Cell:
    width = max(cell.column_end for cell in cells) if chance.random() < 0.7 else 0
    look = chance.choice((cells[0].look, Look(), Look(bold=True))) if label == TABLE_HEADER else Look()
    return _Cell(row, 0, row, width, text, look._replace(scope=0), label)


def _retitled(cells: _Cells, chance: Random) -> _Cells:
    if any(cell.label == TABLE_HEADER for cell in cells):
        return [cell for cell in cells if cell.label not in (TABLE_HEADER, NOTE)]
    number = chance.choice(("", "", f"Table {chance.randint(1, 20)}. "))
    lines = [number + _phrase(cells, chance), chance.choice(_UNIT_LINES)][: 1 + (chance.random() < 0.3)]
    gap = chance.choice((0, 0, 1))
    return [_line(cells, chance, row - len(lines) - gap, text, TABLE_HEADER) for row, text in enumerate(lines)] + cells


def _annotated(cells: _Cells, chance: Random) -> _Cells:
    text = f"{chance.choice(_NOTE_STARTS)}{_phrase(cells, chance)} {_phrase(cells, chance).lower()}."
    return [*cells, _line(cells, chance, max(cell.row_end for cell in cells) + chance.choice((1, 1, 2)), text, NOTE)]


def _spaced(cells: _Cells, chance: Random) -> _Cells:
    """Spacer rows added, here and there or everywhere."""
    share, shift, shifts = chance.choice((0.1, 0.3, 1.0)), 0, {}
    for row in sorted({cell.row for cell in cells} | {cell.row_end for cell in cells}):
        shifts[row] = shift = shift + (chance.random() < share)
    return [
        cell._replace(row=cell.row + shifts[cell.row], row_end=cell.row_end + shifts[cell.row_end]) for cell in cells
    ]


def _without_spans(cells: _Cells, chance: Random) -> _Cells:
    return [cell._replace(row_end=cell.row, column_end=cell.column) if cell.label != BODY else cell for cell in cells]


def _shortened(cells: _Cells, chance: Random) -> _Cells:
    rows = sorted({cell.row for cell in cells if cell.label == BODY}) or [cells[-1].row]
    last = chance.choice(rows[1:5] or rows)
    return [cell._replace(row_end=min(cell.row_end, last)) for cell in cells if cell.row <= last]


def _without_corner(cells: _Cells, chance: Random) -> _Cells:
    has_stub = any(cell.label == ROW_HEADER and cell.column == 0 for cell in cells)
    return [cell for cell in cells if not (has_stub and cell.label == COLUMN_HEADER and cell.column_end == 0)]


def _without_headers(cells: _Cells, chance: Random) -> _Cells:
    return [cell for cell in cells if cell.label != COLUMN_HEADER]


_CHANGES: tuple[tuple[Callable[[_Cells, Random], _Cells], float], ...] = (
    (_shortened, 0.3),
    (_without_corner, 0.15),
    (_without_headers, 0.04),
    (_without_spans, 0.1),
    (_restyled, 0.4),
    (_retitled, 0.2),
    (_annotated, 0.12),
    (_spaced, 0.1),
    (_recased, 0.5),
)


def altered(grid: Grid, labels: list[int], chance: Random) -> tuple[Grid, list[int]]:
    columns = (grid.rows, grid.columns, grid.row_ends, grid.column_ends, grid.texts, grid.looks, labels)
    cells = [_Cell(*(column[cell] for column in columns)) for cell in grid.filled]  # type: ignore[arg-type]
    for change, probability in _CHANGES:
        if chance.random() < probability:
            cells = change(cells, chance) or cells
    rows, first_columns, row_ends, column_ends, texts, looks, new_labels = map(list, zip(*cells, strict=True))
    changed = Grid(
        grid.markup, grid.runs, grid.caption if chance.random() < 0.5 else None, filled=list(range(len(cells)))
    )
    changed.rows, changed.row_ends = [row - rows[0] for row in rows], [row - rows[0] for row in row_ends]
    changed.columns, changed.column_ends, changed.texts, changed.looks = first_columns, column_ends, texts, looks
    return changed, new_labels
