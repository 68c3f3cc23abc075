"""Handing body cells to the attribute finder column by column, and placing what it finds in the source."""

from collections import defaultdict
from collections.abc import Sequence

from tuml.attributes import AttributeFinder, Column
from tuml.document import Flow, Grid
from tuml.readers.locating import Locator
from tuml.schema import Attribute, BodyCell, Cell, HeaderCell, Table


class CellLocator:
    """Finds parts of the texts of one table's cells in the source, and knows where they break into lines."""

    def __init__(self, flow: Flow, grid: Grid) -> None:
        self._flow = flow
        self._runs = {grid.tag_begins[cell]: runs for cell, runs in grid.text_runs.items()}
        self.lines = {grid.tag_begins[cell]: lines for cell, lines in grid.lines.items()}
        self._last: tuple[Cell, Locator] | None = None

    def __call__(self, cell: Cell, begin: int, end: int) -> tuple[int, int]:
        flow = self._flow
        if cell.end - cell.begin == len(cell.text) and flow.html.startswith(cell.text, cell.begin):
            return cell.begin + begin, cell.begin + end
        if self._last is None or self._last[0] is not cell:
            spans = [(flow.begins[run], flow.ends[run]) for run in self._runs.get(cell.tag_begin, ())]
            self._last = cell, Locator(flow.html, cell.text, spans or [(cell.begin, cell.end)])
        return self._last[1].locate(begin, end)


def add_attributes(finder: AttributeFinder, tables: Sequence[tuple[Table, CellLocator]]) -> None:
    groups: list[tuple[list[BodyCell], CellLocator]] = []
    for table, locate in tables:
        by_column: defaultdict[tuple[tuple[HeaderCell, ...], int], list[BodyCell]] = defaultdict(list)
        for cell in table.body_cells:
            if cell.text:
                by_column[cell.column_headers, cell.column_index_end].append(cell)
        groups += [(cells, locate) for cells in by_column.values()]
    columns = [
        Column(
            " ".join([header.text for header in cells[0].column_headers]),
            [locate.lines.get(cell.tag_begin, cell.text) for cell in cells],
            [cell.row_headers[-1].text if cell.own_row_headers else "" for cell in cells],
        )
        for cells, locate in groups
    ]
    for (cells, locate), found in zip(groups, finder.find(columns), strict=True):
        for cell, spans in zip(cells, found, strict=True):
            if spans:
                cell.attributes = tuple(
                    [Attribute(kind, cell.text[begin:end], *locate(cell, begin, end)) for begin, end, kind in spans]
                )
