"""A document's lines and ruled tables to a sequence of paragraphs and tables."""

import re
from collections.abc import Iterator
from itertools import groupby

from tuml.readers.pdf.columns import Columns
from tuml.readers.pdf.flow import Item, find_furniture
from tuml.readers.pdf.headers import count_header_lines, header_slots
from tuml.readers.pdf.parts import Grid, Line, Slot, enclose
from tuml.readers.pdf.regions import find_regions
from tuml.readers.pdf.rows import body_slots

_CONTINUED = re.compile(r"\bcontinued\b|\bcont(?:'d|\.)|[续續]|続き", re.IGNORECASE)


def find_tables(pages: list[list[Item]]) -> list[Item]:
    """All items in reading order, with lines that form a table replaced by it. Furniture inside a table follows it."""
    furniture = find_furniture(pages)
    items = [item for page in pages for item in page]
    position = {item: index for index, item in enumerate(items)}
    content: list[Item] = []
    for is_grid, run in groupby((item for item in items if item not in furniture), lambda item: isinstance(item, Grid)):
        if is_grid:
            content += run
            continue
        for item, first in _with_unruled([line for line in run if isinstance(line, Line)]):
            position[item] = position[first]
            content.append(item)
    return sorted([*_join_continued(content), *furniture], key=position.__getitem__)


def _with_unruled(lines: list[Line]) -> Iterator[tuple[Item, Line]]:
    """Each table or other line, with its first line."""
    done = 0
    for begin, end in find_regions(lines):
        if grid := _unruled_grid(lines[begin:end]):
            yield from ((line, line) for line in lines[done:begin])
            yield grid, lines[begin]
            done = end
    yield from ((line, line) for line in lines[done:])


def _unruled_grid(lines: list[Line]) -> Grid | None:
    count = count_header_lines(lines)
    if count and len(last := lines[count - 1].phrases) > 1 and last[0].text.endswith(":"):
        lines[count - 1 : count] = Line(last[1:]), Line(last[:1])  # the first section's heading, not the corner
    columns = Columns(lines[:count], lines[count:])
    if len(columns.extents) < 2:
        return None
    lines = [columns.separate(line) for line in lines]
    columns = Columns(lines[:count], lines[count:])
    slots = header_slots(lines[:count], columns)
    slots += body_slots(lines[count:], columns, first_row=_height(slots))
    page = lines[0].page
    box = enclose([phrase.box for line in lines if line.page is page for phrase in line.phrases])
    return Grid(slots, columns.extents, page, box, ruled=False)


def _height(slots: list[Slot]) -> int:
    return max((slot.row + slot.rows for slot in slots), default=0)


def _join_continued(items: list[Item]) -> list[Item]:
    """Append a table at the top of a page to the one that ended the page before, if it is the rest of it."""
    joined: list[Item] = []
    table: Grid | None = None
    between: list[Line] = []
    for item in items:
        if isinstance(item, Line):
            between.append(item)
        elif table and _follows(table, between, item) and _append(table, item):
            between = []
            continue
        else:
            table, between = item, []
        joined.append(item)
    return joined


def _follows(table: Grid, between: list[Line], rest: Grid) -> bool:
    last = table.slots[-1].phrases[-1]
    if rest.page.number != last.page.number + 1 or len(rest.columns) != len(table.columns):
        return False
    if between:
        return len(between) <= 6 and any(_CONTINUED.search(line.text) for line in between)
    return last.bottom > last.page.height / 2


def _append(table: Grid, rest: Grid) -> bool:
    """Move the rows of `rest` to `table` if it repeats the header, or has the same rules and no header of its own."""
    repeated = _repeated_rows(table, rest)
    body = [slot for slot in rest.slots if slot.row >= repeated]
    first = [slot for slot in body if slot.row == body[0].row]
    if _is_header_row(first, table):
        return False
    if not repeated:
        shift = rest.columns[0][0] - table.columns[0][0]
        edges = zip(table.columns, rest.columns, strict=True)
        if not (table.ruled and rest.ruled and all(abs(old[1] + shift - new[1]) < 2 for old, new in edges)):
            return False
    offset = table.slots[-1].row + 1
    offset = max(offset, _height(table.slots[-200:])) - repeated
    for slot in body:
        slot.row += offset
    table.slots += body
    return True


def _repeated_rows(table: Grid, rest: Grid) -> int:
    """How many rows at the top of both tables are the same, and end together."""
    count = 0
    for row in range(min(8, _height(rest.slots) - 1)):
        old, new = (_row_texts(grid.slots[:400], row) for grid in (table, rest))
        has_values = any(
            slot.row == row and slot.phrases[0].is_value and not slot.phrases[0].bold for slot in rest.slots
        )
        if old != new or has_values:
            break
        if all(slot.row + slot.rows <= row + 1 for slot in rest.slots if slot.row <= row):
            count = row + 1
    return count


def _row_texts(slots: list[Slot], row: int) -> list[tuple[int, str]]:
    texts = [(slot.column, "".join(w.text for p in slot.phrases for w in p.words)) for slot in slots if slot.row == row]
    return sorted(texts)


def _is_header_row(row: list[Slot], table: Grid) -> bool:
    """Whether `row` has words, or bold type, over the columns in which `table` ended with plain values."""
    last = {slot.column: slot.phrases[0] for slot in table.slots[-len(table.columns) :]}
    pairs = [(last[slot.column], slot.phrases[0]) for slot in row if slot.column and slot.column in last]
    if not pairs or any(new.is_value for _, new in pairs):
        return False
    return all(new.bold and not old.bold for old, new in pairs) or all(old.is_value for old, _ in pairs)
