"""Tables as lines of text for the terminal, coloured by role."""

from collections.abc import Iterator

from rich.cells import cell_len, chop_cells

from tuml.export.layout import Layout, Placed, layout_of
from tuml.export.text import printable, section_of, title_of, with_marks
from tuml.memory import collector_paused
from tuml.schema import Result, Role, Table

_GAP = 2
_NARROWEST = 10  # that text is wrapped to; a table that still does not fit runs over
_BOLD, _DIM = "1", "2"
# Each role differs in weight or slant as well as in colour.
_CODES = {Role.TABLE_HEADER: "3;35", Role.COLUMN_HEADER: "1;34", Role.ROW_HEADER: "33", Role.BODY: ""}


def _length(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def _painted(text: str, code: str, has_colour: bool) -> str:
    return f"\x1b[{code}m{text}\x1b[0m" if has_colour and code and text else text


def legend() -> str:
    return "  ".join(_painted(role.replace("_", " "), code, True) for role, code in _CODES.items()) + "\n\n"


def result_text(result: Result, width: int, has_colour: bool) -> str:
    return "".join(table_text(table, width, has_colour) + "\n" for table in result.tables)


def table_text(table: Table, width: int, has_colour: bool) -> str:
    about = [table.source, f"table {table.number}", section_of(table), f"confidence {table.confidence:.0%}"]
    about += ["page layout"] if table.is_layout else []
    lines = [_painted(printable(" · ".join(filter(None, about))), _DIM, has_colour)]
    if table.title and table.title.begin < table.location.begin or not table.table_headers:
        lines += filter(None, [_painted(printable(title_of(table)), _BOLD, has_colour)])
    with collector_paused():
        layout = layout_of(table)
        texts = [[printable(with_marks(placed.cell, placed.text)) for placed in row] for row in layout.rows]
        widths = _widths(layout, texts, width)
        starts = [0]
        for column_width in widths:
            starts.append(starts[-1] + column_width + _GAP)
        after_head = False
        for row, row_texts in zip(layout.rows, texts, strict=True):
            is_head = any(placed.cell.role is Role.COLUMN_HEADER for placed in row)
            if after_head and not is_head:
                lines.append(_painted("─" * (starts[-1] - _GAP), _DIM, has_colour))
            lines += _lines(row, row_texts, starts, has_colour)
            after_head = is_head
    return "\n".join(lines) + "\n"


def _widths(layout: Layout, texts: list[list[str]], room: int) -> list[int]:
    """Columns as wide as their text, the widest narrowed until the table fits. Numbers are never broken."""
    widths, least = [1] * layout.width, [_NARROWEST] * layout.width
    wide = []
    for row, row_texts in zip(layout.rows, texts, strict=True):
        for placed, text in zip(row, row_texts, strict=True):
            length, column = _length(text) + _GAP * placed.indent, placed.columns.start
            if len(placed.columns) > 1:
                wide.append((placed.columns, length))
                continue
            widths[column] = max(widths[column], length)
            if placed.reading.quantity:
                least[column] = max(least[column], length)
    for columns, length in wide:
        lacking = length - sum(widths[column] + _GAP for column in columns) + _GAP
        for column in columns if lacking > 0 else ():
            widths[column] += min(-(-lacking // len(columns)), _NARROWEST)
    for cap in range(min(max(widths, default=0), room), 0, -1):
        widths = [min(width, max(cap, floor)) for width, floor in zip(widths, least, strict=True)]
        if sum(widths) + _GAP * (len(widths) - 1) <= room:
            break
    return widths


def _lines(row: list[Placed], texts: list[str], starts: list[int], has_colour: bool) -> list[str]:
    lines, ends = [""], [0]
    for (cell, _, reading, columns, _, indent), text in zip(row, texts, strict=True):
        left, right = starts[columns.start], starts[columns.stop] - _GAP
        left += min(_GAP * indent, (right - left) // 2)
        for number, part in enumerate([text] if _length(text) <= right - left else _wrapped(text, right - left)):
            if number == len(lines):
                lines.append("")
                ends.append(0)
            length = _length(part)
            if reading.quantity or reading.reason:
                start = right - length
            else:
                start = (left + right - length + 1) // 2 if cell.role is Role.COLUMN_HEADER and left else left
            lines[number] += " " * (start - ends[number]) + _painted(part, _CODES[cell.role], has_colour)
            ends[number] = start + length
    return lines


def _wrapped(text: str, width: int) -> Iterator[str]:
    line = ""
    for word in text.split(" "):
        for piece in [word] if _length(word) <= width else chop_cells(word, max(width, 2)):
            if line and _length(line) + 1 + _length(piece) > width:
                yield line
                line = ""
            line = f"{line} {piece}" if line else piece
    yield line
