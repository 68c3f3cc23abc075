"""Tables cut into pieces of text that can each be read alone, for retrieval and language models."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import orjson

from tuml.export.contents import Contents, Headers, Value
from tuml.export.text import SEPARATOR, cited_marks, clipped, printable, section_of, subtitles, title_of, with_marks
from tuml.memory import collector_paused
from tuml.schema import CHUNK_SIZE, Cell, Json, Quantity, Result, Table

SMALLEST_SIZE = 200

_SCALES = {3: "thousands", 6: "millions", 9: "billions", 12: "trillions"}
_NO_UNIT = "no unit"


class _Item(NamedTuple):
    """A value with its column's path."""

    text: str
    cell: Cell


class _Line(NamedTuple):
    text: str
    cells: list[Cell]
    marks: list[str]
    goes_on: bool = False  # with a value that an earlier line began


def table_chunks(table: Table, max_chars: int) -> list[Json]:
    if max_chars < SMALLEST_SIZE:
        raise ValueError(f"a chunk needs room for its headers: give max_chars of {SMALLEST_SIZE} or more")
    with collector_paused():
        return list(_Chunker(table, max_chars).chunks())


def json_lines(result: Result, max_chars: int = CHUNK_SIZE) -> bytes:
    return b"".join([orjson.dumps(chunk, option=orjson.OPT_APPEND_NEWLINE) for chunk in result.chunks(max_chars)])


def _unit(quantity: Quantity) -> str:
    """What a reader has to add to the number as it is written."""
    if not quantity.scale or quantity.scale_source == "cell":
        return quantity.unit or _NO_UNIT
    return f"{quantity.unit or ''} {_SCALES.get(quantity.scale, f'x 10^{quantity.scale}')}".lstrip()


class _Chunker:
    def __init__(self, table: Table, max_chars: int) -> None:
        self._table, self._size = table, max_chars
        self._contents = Contents(table)
        self._paths: dict[Headers, str] = {}
        units = Counter(_unit(q) for row in self._contents.rows for value in row if (q := value.reading.quantity))
        # A unit that all numbers share is said once; otherwise each number has its own.
        self._shared_unit = next(iter(units)) if len(units) == 1 else ""
        self._head = self._read_head()
        self._head_marks = cited_marks([self._head], table)
        self._room = max_chars - len(self._head)

    def _read_head(self) -> str:
        table = self._table
        linked = {h for headers in {cell.column_headers for cell in table.body_cells} for h in headers}
        stub = dict.fromkeys(with_marks(h) for h in table.column_headers if h.text and h not in linked)
        unit = "" if self._shared_unit == _NO_UNIT else self._shared_unit
        named = {"Section": section_of(table), "Table": title_of(table), "Unit": unit, "Rows": ", ".join(stub)}
        lines = [f"{name}: {text}" for name, text in named.items() if text]
        place = bool(table.section_title) + bool(table.title)
        lines[place:place] = subtitles(table)[:4]
        return "".join(f"{printable(line)}\n" for line in _shortened(lines, self._size * 2 // 5))

    def chunks(self) -> Iterator[Json]:
        lines: list[_Line] = []
        marks: dict[str, None] = {}
        used = 0
        for line in self._lines():
            cost = len(line.text) + 1 + self._cost_of_notes([mark for mark in line.marks if mark not in marks])
            if lines and used + cost > self._room:
                yield self._chunk(lines, list(marks))
                lines, marks, used = [], {}, 0
                cost = len(line.text) + 1 + self._cost_of_notes(line.marks)
            lines.append(line)
            marks.update(dict.fromkeys(line.marks))
            used += cost
        if lines:
            yield self._chunk(lines, list(marks))

    def _lines(self) -> Iterator[_Line]:
        for row in self._contents.rows:
            start = 0
            for end in range(1, len(row) + 1):
                if end == len(row) or row[end].cell.row_headers != row[start].cell.row_headers:
                    yield from self._fitted(self._path(row[start].cell.row_headers), self._items(row[start:end]))
                    start = end
        # Notes that are no footnote, and a table without values, would otherwise be in no chunk.
        rest = [note.cell for note in self._contents.notes] if self._contents.rows else self._table.cells
        for cell in rest:
            if cell.text:
                yield from self._fitted("", [_Item(cell.text, cell)])

    def _path(self, headers: Headers) -> str:
        if (path := self._paths.get(headers)) is None:
            texts = [with_marks(header) for header in headers if header.text]
            path = self._paths[headers] = SEPARATOR.join(texts)
        return path

    def _items(self, values: list[Value]) -> list[_Item]:
        items = []
        for cell, text, reading in values:
            text, path = with_marks(cell, text), self._path(cell.column_headers)
            if reading.quantity and not self._shared_unit:
                unit = _unit(reading.quantity)
                text = text if unit == _NO_UNIT or unit in text else f"{text} ({unit})"
            items.append(_Item(f"{path} = {text}" if path else text, cell))
        return items

    def _fitted(self, row_path: str, items: list[_Item]) -> Iterator[_Line]:
        """A row as one line; if that cannot fit in a chunk, as several, each with the row's path."""
        text = printable((row_path and f"{row_path}: ") + "; ".join([item.text for item in items]))
        marks = (
            list(dict.fromkeys(self._head_marks + cited_marks([text], self._table))) if self._table.footnotes else []
        )
        cost_of_notes = self._cost_of_notes(marks)
        if len(text) + cost_of_notes < self._room:
            yield _Line(text, [item.cell for item in items], marks)
        elif len(items) > 1:
            yield from self._fitted(row_path, items[: len(items) // 2])
            yield from self._fitted(row_path, items[len(items) // 2 :])
        else:
            yield from self._pieces(row_path, items[0], marks, self._room - 1 - min(cost_of_notes, self._room // 4))

    def _pieces(self, row_path: str, item: _Item, marks: list[str], room: int) -> Iterator[_Line]:
        """One value that is too long. Its footnotes are cut first, then its paths; its own text is never cut."""
        column_path = self._path(getattr(item.cell, "column_headers", ()))
        text = item.text[len(column_path) + 3 :] if column_path else item.text
        room_for_paths = max(room - len(text), room // 2) - 5
        row_path, column_path = _shortened([row_path, column_path], room_for_paths)
        start = (row_path and f"{row_path}: ") + (column_path and f"{column_path} = ")
        begin, step = 0, room - len(start)
        while begin < len(text):
            end = begin + step
            if end < len(text):
                end = text.rfind(" ", begin + step // 2, end) + 1 or end
            yield _Line(printable(start + text[begin:end]), [item.cell], marks, goes_on=begin > 0)
            begin = end

    def _note(self, mark: str) -> str:
        return f"[{mark}] {self._table.footnotes[mark].text}"

    def _cost_of_notes(self, marks: list[str]) -> int:
        return sum(len(self._note(mark)) + 1 for mark in marks) if marks else 0

    def _chunk(self, lines: list[_Line], marks: list[str]) -> Json:
        table, cells = self._table, [cell for line in lines for cell in line.cells]
        text = self._head + "\n".join([line.text for line in lines])
        for note in _shortened([self._note(mark) for mark in marks], self._size - len(text)):
            text += note and f"\n{printable(note)}"
        return {
            "source": printable(table.source),
            "table": table.number,
            "title": printable(title_of(table)),
            "section": printable(section_of(table)),
            "text": text,
            "location": {"begin": min([cell.begin for cell in cells]), "end": max([cell.end for cell in cells])},
            "cells": [[cell.begin, cell.end] for line in lines if not line.goes_on for cell in line.cells],
        }


def _shortened(texts: list[str], room: int) -> list[str]:
    """The texts, with the longest cut so that all fit in `room` with a separator each."""
    left = room - len(texts)
    for count, length in enumerate(sorted(map(len, texts))):
        share = left // (len(texts) - count)
        if length > share:
            return [clipped(text, share) if share > 1 else "" for text in texts]
        left -= length
    return texts
