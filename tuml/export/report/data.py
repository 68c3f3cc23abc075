"""A result as the inert JSON that the report's scripts draw from."""

import re
from bisect import bisect_left
from functools import cached_property
from hashlib import blake2b
from itertools import count

import orjson

from tuml.export.contents import Contents, Headers, Stops
from tuml.export.layout import depths_of
from tuml.export.text import lines_above, printable, section_of, title_of
from tuml.memory import collector_paused
from tuml.readers.markup import Markup
from tuml.schema import BodyCell, Cell, Json, Result, Role, Table

_LETTERS = {Role.TABLE_HEADER: "T", Role.COLUMN_HEADER: "C", Role.ROW_HEADER: "R", Role.BODY: "B"}
_NOTE = "N"
_CELL_TAG = re.compile(r"<[tT][dDhH]")
_LONG_DATA_URI = re.compile(
    r"""data:(?:(?<="data:)[^"<>]{200,}+|(?<='data:)[^'<>]{200,}+|(?<=[(=]data:)[^\s"'()<>]{200,}+)"""
)
_SURROGATE = re.compile("[\ud800-\udfff]")


def document_data(result: Result) -> bytes:
    """Two elements: what is drawn, and the tables' own markup, which is read only when labels are saved."""
    with collector_paused():
        source = _Source(result)
        numbers = count(1)
        shown = {
            "source": printable(result.source),
            "notices": list(map(printable, result.notices)),
            "tables": [_table(table, None if table.is_layout else next(numbers), source) for table in result.tables],
        }
        markup = {"style": _slim(result.style_sheet), "pieces": source.pieces}
        return _element("document", shown) + _element("markup", markup)


def _element(kind: str, data: Json) -> bytes:
    inert = orjson.dumps(data).replace(b"<", rb"\u003c")
    return b'<script type="application/json" class="%s">%s</script>\n' % (kind.encode(), inert)


def _slim(markup: str) -> str:
    markup = _LONG_DATA_URI.sub("data:,", markup)
    return markup if markup.isascii() else _SURROGATE.sub("\ufffd", markup)


class _Source:
    """The markup of a document's tables, cut at their edges so that a nested table is held once."""

    def __init__(self, result: Result) -> None:
        self._html = result.html
        self.name = result.source
        self.edges = sorted({edge for table in result.tables for edge in table.markup})
        inside = {piece for table in result.tables for piece in self.pieces_of(table)}
        self.pieces = [
            _slim(self._html[self.edges[piece] : self.edges[piece + 1]]) if piece in inside else ""
            for piece in range(len(self.edges) - 1)
        ]

    def pieces_of(self, table: Table) -> range:
        return range(bisect_left(self.edges, table.markup.begin), bisect_left(self.edges, table.markup.end))

    @cached_property
    def _every_cell_tag(self) -> list[int]:
        markup = Markup(self._html)
        return [markup.offsets[part] for part in markup.tag_parts("td", "th")]

    def cell_tags(self, table: Table) -> list[int]:
        """Where each `td` and `th` in the table's markup starts, hidden and nested ones included."""
        begin, end = table.markup
        lookalikes = len(_CELL_TAG.findall(self._html, begin, end)) - self._html.count("<thead", begin, end)
        if lookalikes == len(table.cells):
            return sorted([cell.tag_begin for cell in table.cells])
        tags = self._every_cell_tag
        return tags[bisect_left(tags, begin) : bisect_left(tags, end)]


def _table(table: Table, number: int | None, source: _Source) -> Json:
    cells = [cell for cell in table.cells if cell.text]
    tags, pieces = source.cell_tags(table), source.pieces_of(table)
    places = dict(zip(tags, range(len(tags)), strict=True))
    rows = Stops({(cell.row_index_begin, cell.row_index_end) for cell in cells})
    columns = Stops({(cell.column_index_begin, cell.column_index_end) for cell in cells})
    downs = [rows.within(cell.row_index_begin, cell.row_index_end) for cell in cells]
    acrosses = [columns.within(cell.column_index_begin, cell.column_index_end) for cell in cells]
    notes = {note.cell for note in Contents(table).notes}
    numbers = dict(zip(cells, range(len(cells)), strict=True))
    identity = f"{source.name} {table.markup} {len(tags)} {table.text}".encode(errors="replace")
    return {
        "key": blake2b(identity, digest_size=12).hexdigest(),
        "number": number,
        "begin": table.markup.begin,
        "title": title_of(table),
        "section": section_of(table),
        "subtitles": [line for line in lines_above(table) if line != title_of(table)],
        "confidence": table.confidence,
        "contexts": [context.text for context in table.contexts],
        "footnotes": {mark: note.text for mark, note in table.footnotes.items()},
        "pairs": [[pair.key[1].text, *(value.text for _, value in pair.values)] for pair in table.key_value_pairs],
        "pieces": [pieces.start, pieces.stop],
        "tagCount": len(tags),
        "height": len(rows.lines),
        "width": len(columns.lines),
        # From here on, one item for each cell with text.
        "texts": [cell.text for cell in cells],
        "guesses": "".join([_NOTE if cell in notes else _LETTERS[cell.role] for cell in cells]),
        "places": [places[cell.tag_begin] for cell in cells],
        "tops": [down.start for down in downs],
        "heights": list(map(len, downs)),
        "lefts": [across.start for across in acrosses],
        "widths": list(map(len, acrosses)),
        "confidences": [int(cell.confidence * 100) for cell in cells],
        "indents": {str(numbers[cell]): depth for cell, depth in depths_of(table).items() if cell in numbers},
        "marks": {str(number): cell.marks for number, cell in enumerate(cells) if cell.marks},
        **_meanings(cells, numbers),
    }


def _meanings(cells: list[Cell], numbers: dict[Cell, int]) -> Json:
    """Each value's headers, number and attributes. What many values share is listed once, and given by number."""
    paths: dict[Headers, int] = {}
    kinds: dict[tuple[object, ...], int] = {}
    meanings: list[tuple[object, ...] | None] = []
    for cell in cells:
        if not isinstance(cell, BodyCell):
            meanings.append(None)
            continue
        quantity, period, date, reason, is_affix = cell.readings.of(cell)
        kind = (quantity and quantity[1:4], period, reason, is_affix)
        meanings.append(
            (
                paths.setdefault(cell.row_headers, len(paths)),
                paths.setdefault(cell.column_headers, len(paths)),
                kinds.setdefault(kind, len(kinds)),
                f"{quantity.value:f}" if quantity else date,
                [attribute[:2] for attribute in cell.attributes],
            )
        )
    return {
        "meanings": meanings,
        "paths": [[numbers[header] for header in path if header.text] for path in paths],
        "kinds": [
            {"measure": measure, "period": period and [*period], "reason": reason, "isSign": is_affix}  # type: ignore[misc]
            for measure, period, reason, is_affix in kinds
        ],
    }
