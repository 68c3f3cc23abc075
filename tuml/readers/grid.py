"""The WHATWG table model: from rows of cells to their places, texts and locations."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from tuml.document import Flow, Grid, Look
from tuml.errors import LimitError
from tuml.limits import MAX_GRID_AREA
from tuml.readers.markup import HTML_SPACE, Markup
from tuml.readers.tags import attributes_of
from tuml.readers.text import read_text, shown

_SPACE_PIXELS = {"\xa0": 4.0, "\u2002": 8.0, "\u2003": 16.0, "\u2007": 8.0, "\u2009": 3.0, "\u3000": 16.0}
_CACHED_LENGTH = 200
# Watson's locations take in an element that holds only the white space after a cell's last word.
_CLOSING_SPACE = re.compile(
    r"(?:</?(?![tT])\w[^<>]*+>){0,8}<(?![tT]|[bBhH][rR]|(?i:img))\w[^<>]*+>[ \r\n]++(?=</(?![tT]))"
    r"|(?:</\w++>){1,8} (?=</p>)"
)


class CellBox(NamedTuple):
    look: Look
    colspan: int
    rowspan: int  # 0 reaches the end of the row group
    declares_headers: bool


# The part that is the cell's tag, its box, and its first run and the one after its last.
Slot = tuple[int, CellBox, int, int]
Rows = list[list[Slot]]


@dataclass
class Draft:
    """A table as the tree holds it."""

    part: int
    first_run: int
    is_presentation: bool
    last_run: int = 0
    last_part: int = 0  # of its last cell, or of the last in a table inside it
    caption: range | None = None
    groups: list[tuple[int, Rows]] = field(default_factory=list)  # each with its `Look.group`
    inner: dict[int, list[range]] = field(default_factory=dict)  # the runs of nested tables, by their cell's first run


def _display_order(groups: list[tuple[int, Rows]]) -> list[int]:
    """The first thead is shown on top and the first tfoot last, wherever they are written."""
    kinds = [kind for kind, _ in groups]
    head, foot = (kinds.index(kind) if kind in kinds else -1 for kind in (1, 2))
    return sorted(range(len(groups)), key=lambda group: (group != head, group == foot))


def _place(grid: Grid, rows: Rows, top: int) -> int:
    """Give the cells of one row group their places, and return the area that they take."""
    bottom = top + len(rows) - 1
    area = 0
    hanging: list[tuple[int, int, int]] = []  # columns and last row of the cells that reach down from above
    for row, slots in enumerate(rows, top):
        above = sorted((span for span in hanging if span[2] >= row), reverse=True) if hanging else []
        hanging = above.copy()
        area += len(above) + len(slots)
        if area > MAX_GRID_AREA:
            break
        column = 0
        for _, (_, colspan, rowspan, _), _, _ in slots:
            while above and above[-1][0] <= column:
                column = max(column, above.pop()[1] + 1)
            grid.columns.append(column)
            if rowspan == 1:
                grid.row_ends.append(row)
            else:
                grid.row_ends.append(min(row + rowspan - 1, bottom) if rowspan else bottom)
                hanging.append((column, column + colspan - 1, grid.row_ends[-1]))
            column += colspan
            grid.column_ends.append(column - 1)
        grid.rows += [row] * len(slots)
    return area


def _leading_room(text: str, look: Look) -> float:
    lead = text[: len(text) - len(text.lstrip())]
    kept = lead.rpartition("\n")[2].expandtabs(4).count(" ") * 4.0 if look.keeps_spaces else 0.0
    return kept + sum(_SPACE_PIXELS.get(space, 0.0) for space in lead)


def _run_text(source: str) -> tuple[str, bool]:
    """A run's text, and whether white space stands before it."""
    text = shown(source)
    return " ".join(text.split()), text[:1].isspace()


_short_run_text = lru_cache(maxsize=16384)(_run_text)


class GridBuilder:
    def __init__(self, markup: Markup, flow: Flow, spacers: dict[int, float]) -> None:
        self._markup, self._flow = markup, flow
        self._spacers = spacers  # the width of empty elements, by the run that follows them
        self._area = 0

    def build(self, draft: Draft, end: int) -> Grid:
        runs = range(draft.first_run, draft.last_run)
        span = (self._markup.offsets[draft.part], end)
        grid = Grid(span, runs, draft.caption, bool(draft.inner), draft.is_presentation)
        tops, height = {}, 0
        for group in _display_order(draft.groups):
            tops[group] = height
            height += len(draft.groups[group][1])
        for group, (_, rows) in enumerate(draft.groups):
            self._area += _place(grid, rows, tops[group])
            if self._area > MAX_GRID_AREA:
                raise LimitError(f"the tables take more than {MAX_GRID_AREA:,} grid places, which is the limit")
        slots = [slot for _, rows in draft.groups for row in rows for slot in row]
        self._fill(grid, slots, draft.inner)
        grid.filled = sorted([cell for cell, text in enumerate(grid.texts) if text], key=grid.rows.__getitem__)
        if any(slot[1].declares_headers for slot in slots):
            self._declared_headers(grid, slots)
        return grid

    def _fill(self, grid: Grid, slots: list[Slot], inner: dict[int, list[range]]) -> None:
        offsets, html = self._markup.offsets, self._flow.html
        run_begins, run_ends, run_looks = self._flow.begins, self._flow.ends, self._flow.looks
        cells: list[tuple[int, int, int, str, Look]] = []
        for part, box, first, stop in slots:
            text = ""
            if stop == first + 1 and first not in inner:
                begin, end, look = run_begins[first], run_ends[first], run_looks[first]
                text, is_spaced = (_short_run_text if end - begin < _CACHED_LENGTH else _run_text)(html[begin:end])
                if text and (is_spaced or first in self._spacers):
                    look = self._indented(look, [first])
            elif stop > first:
                text, begin, end, look = self._join(grid, len(cells), _outside(first, stop, inner.get(first, [])))
            if not text:
                begin, look = offsets[part + 1], box.look
                end = begin + 1
            elif closing := _CLOSING_SPACE.match(html, end):
                end = closing.end()
            cells.append((offsets[part], begin, end, text, look))
        if cells:
            grid.tag_begins, grid.begins, grid.ends, grid.texts, grid.looks = map(list, zip(*cells, strict=True))

    def _join(self, grid: Grid, cell: int, runs: list[int]) -> tuple[str, int, int, Look]:
        """The text, location and look of a cell with several runs."""
        flow = self._flow
        sources = {run: flow.html[flow.begins[run] : flow.ends[run]] for run in runs}
        visible = [run for run in runs if shown(sources[run]).strip()]
        if not visible:
            return "", 0, 0, Look()
        text, kept, marks, lines = read_text(flow, runs)
        if lines != text:
            grid.lines[cell] = lines
        grid.text_runs[cell] = kept
        if marks:
            grid.marks[cell] = marks
        main = max(visible, key=lambda run: (not flow.looks[run].raised, len(sources[run].strip(HTML_SPACE))))
        look = flow.looks[main]
        if look.indent != flow.looks[visible[0]].indent:
            look = look._replace(indent=flow.looks[visible[0]].indent)
        look = self._indented(look, runs[: runs.index(visible[0]) + 1])
        return text, min(flow.begins[run] for run in visible), max(flow.ends[run] for run in visible), look

    def _indented(self, look: Look, runs: list[int]) -> Look:
        """Add the room that spaces and empty elements take before the text, which is in the last of these runs."""
        flow = self._flow
        room = sum(
            self._spacers.get(run, 0.0) + _leading_room(shown(flow.html[flow.begins[run] : flow.ends[run]]), look)
            for run in runs
        )
        return look._replace(indent=look.indent + room) if room else look

    def _declared_headers(self, grid: Grid, slots: list[Slot]) -> None:
        attributes = [attributes_of(self._markup.part(slot[0])) for slot in slots]
        cells = {found["id"]: cell for cell, found in enumerate(attributes) if "id" in found}
        for cell, found in enumerate(attributes):
            if headers := [cells[name] for name in found.get("headers", "").split() if name in cells]:
                grid.declared_headers[cell] = headers


def _outside(first: int, stop: int, holes: list[range]) -> list[int]:
    """A cell's own runs, without those of the tables inside it."""
    runs: list[int] = []
    for hole in holes:
        if first <= hole.start < stop:
            runs += range(first, hole.start)
            first = hole.stop
    return [*runs, *range(first, stop)]
