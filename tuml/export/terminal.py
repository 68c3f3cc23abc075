"""Tables as lines of text for the terminal, coloured by role."""

from collections.abc import Iterator

from rich.cells import chop_cells

from tuml.export.layout import Layout, Placed, layout_of
from tuml.export.text import lines_above, printable, section_of, width_of, with_marks
from tuml.memory import collector_paused
from tuml.schema import Role, Table

_GAP = 2
_NARROWEST = 10  # that text is wrapped to; a table that still does not fit runs over
_BOLD, _DIM = "1", "2"
# Each role differs in weight or slant as well as in colour.
_CODES = {Role.TABLE_HEADER: "3;35", Role.COLUMN_HEADER: "1;34", Role.ROW_HEADER: "33", Role.BODY: ""}


def _painted(text: str, code: str, has_colour: bool) -> str:
    return f"\x1b[{code}m{text}\x1b[0m" if has_colour and code and text else text


def legend() -> str:
    return "  ".join(_painted(role.replace("_", " "), code, True) for role, code in _CODES.items()) + "\n\n"


def table_text(table: Table, width: int, has_colour: bool) -> str:
    about = [table.source, f"table {table.number}", section_of(table), f"confidence {table.confidence:.0%}"]
    about += ["page layout"] if table.is_layout else []
    lines = [_painted(printable(" · ".join(filter(None, about))), _DIM, has_colour)]
    lines += [_painted(printable(line), _BOLD, has_colour) for line in lines_above(table)]
    with collector_paused():
        layout = layout_of(table)
        texts = [[printable(with_marks(placed.cell, placed.text)) for placed in row] for row in layout.rows]
        widths = _widths(layout, texts, width)
        starts = [0]
        for column_width in widths:
            starts.append(starts[-1] + column_width + _GAP)
        numeric = {p.columns[-1] for row in layout.rows[:50] for p in row if p.reading.quantity or p.reading.reason}
        after_head = False
        for row, row_texts in zip(layout.rows, texts, strict=True):
            is_head = any(placed.cell.role is Role.COLUMN_HEADER for placed in row)
            if after_head and not is_head:
                lines.append(_painted("─" * (starts[-1] - _GAP), _DIM, has_colour))
            lines += _lines(row, row_texts, starts, numeric, has_colour)
            after_head = is_head
    return "\n".join(lines) + "\n"


def _widths(layout: Layout, texts: list[list[str]], room: int) -> list[int]:
    """Columns as wide as their text, the widest narrowed until the table fits. Numbers are never broken."""
    widths, least = [1] * layout.width, [_NARROWEST] * layout.width
    wide = []
    for row, row_texts in zip(layout.rows, texts, strict=True):
        for placed, text in zip(row, row_texts, strict=True):
            length, column = width_of(text) + _GAP * placed.indent, placed.columns.start
            if len(placed.columns) > 1:
                wide.append((placed.columns, length))
                continue
            widths[column] = max(widths[column], length)
            if placed.reading.quantity:
                least[column] = max(least[column], length)
    for cap in range(min(max(widths, default=0), room), 0, -1):
        widths = [min(width, max(cap, floor)) for width, floor in zip(widths, least, strict=True)]
        if sum(widths) + _GAP * (len(widths) - 1) <= room:
            break
    spare = room - sum(widths) - _GAP * (len(widths) - 1)
    for columns, length in sorted(wide, key=lambda item: len(item[0])):
        lacking = length - sum(widths[column] + _GAP for column in columns) + _GAP
        each = max(min(-(-lacking // len(columns)), _NARROWEST, spare // len(columns)), 0)
        for column in columns:
            widths[column] += each
        spare -= each * len(columns)
    return widths


def _lines(row: list[Placed], texts: list[str], starts: list[int], numeric: set[int], has_colour: bool) -> list[str]:
    lines, ends = [""], [0]
    for (cell, _, reading, columns, _, indent), text in zip(row, texts, strict=True):
        is_head = cell.role is Role.COLUMN_HEADER
        left, right = starts[columns.start], starts[columns.stop] - _GAP
        left += min(_GAP * indent, (right - left) // 2)
        for number, part in enumerate([text] if width_of(text) <= right - left else _wrapped(text, right - left)):
            if number == len(lines):
                lines.append("")
                ends.append(0)
            length = width_of(part)
            if reading.quantity or reading.reason or (is_head and len(columns) == 1 and columns.start in numeric):
                start = right - length
            else:
                start = (left + right - length + 1) // 2 if is_head and len(columns) > 1 else left
            lines[number] += " " * (start - ends[number]) + _painted(part, _CODES[cell.role], has_colour)
            ends[number] = start + length
    return lines


def _wrapped(text: str, width: int) -> Iterator[str]:
    begin = 0
    while begin < len(text):
        line = text[begin : begin + width]
        line = line if line.isascii() else chop_cells(line, max(width, 2))[0]
        if begin + len(line) < len(text) and text[begin + len(line)] != " ":
            line = line.rpartition(" ")[0] or line
        yield line
        begin += len(line)
        begin += text[begin : begin + 1] == " "
