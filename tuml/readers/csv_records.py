"""Collections in CSV, as spreadsheets save them: any usual separator, empty rows, a title above the header."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

from tuml.errors import InputError
from tuml.limits import MAX_RECORD_CHARACTERS
from tuml.readers.records import Entry, Record, entry, has_surrogates, matching, missing_field
from tuml.readers.streams import Window, check_record_length, decoded_by_content

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"  # for a file of one column, whose commas are text
_TAG = re.compile(r"<[a-zA-Z!/]")
_HEAD = 100_000  # characters in which the header must stand
_ROWS_ABOVE = 50


class _Header(NamedTuple):
    names: list[str]
    separator: str
    is_spaced: bool  # a space follows each separator
    last_line: int


def looks_like_csv(head: bytes, field: str) -> bool:
    try:
        text = next(decoded_by_content(iter([head])), "")
    except InputError:
        return False
    return any(matching(header.names, field) for header in _possible_headers(text))


def read_csv(blocks: Iterator[bytes], field: str) -> Iterator[Entry]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARACTERS))
    window = Window(decoded_by_content(blocks))
    try:
        header = _read_header(window, field)
    except InputError as error:
        yield Entry(0, error=error)
    else:
        yield from _entries(window, header, field)


def _possible_headers(text: str) -> Iterator[_Header]:
    """The rows above the first markup, as each separator would split them."""
    head = text[:_HEAD]
    if tag := _TAG.search(head):
        head = head[: max(head.rfind("\n", 0, tag.start()), head.rfind("\r", 0, tag.start())) + 1]
    for separator in _SEPARATORS:
        rows = csv.reader(io.StringIO(head, newline=""), delimiter=separator, skipinitialspace=True)
        for row in islice(filter(any, rows), _ROWS_ABOVE):
            line = re.split("\r\n|\r|\n", head, maxsplit=rows.line_num)[rows.line_num - 1]
            yield _Header(row, separator if len(row) > 1 else _NO_SEPARATOR, f"{separator} " in line, rows.line_num)


def _read_header(window: Window, field: str) -> _Header:
    window.hold(_HEAD)
    if not window.text.strip():
        raise InputError("the file is empty")
    rows = sorted(_possible_headers(window.text), key=lambda row: (-sum(map(bool, row.names)), row.last_line))
    header = next((row for row in rows if matching(row.names, field)), None)
    if header is None:
        if "\0" in window.text[:_HEAD]:
            raise InputError("the file is binary, or UTF-16 without a byte-order mark. Save it as CSV in UTF-8")
        if rows:
            raise missing_field("the header", rows[0].names, field)
        raise InputError(f"no header stands above the records. Add a row that names the column '{field}'")
    while window.line <= header.last_line and window.take_line():
        pass
    return header


def _entries(window: Window, header: _Header, field: str) -> Iterator[Entry]:
    length = 0  # of the row so far

    def lines() -> Iterator[str]:
        nonlocal length
        while text := window.take_line():
            length += len(text)
            check_record_length(length)
            yield text

    rows = csv.reader(lines(), delimiter=header.separator, skipinitialspace=header.is_spaced, strict=True)
    names, keys = header.names, _unique(header.names)
    while True:
        line, length = window.line, 0
        try:
            row = next(rows, None)
        except InputError as error:
            yield Entry(line, error=error)
            return
        except csv.Error as error:
            lost = f"; lines {line} to {window.line - 1} were not read" if window.line - 1 > line else ""
            yield Entry(line, error=InputError(f"the row's quotation marks do not pair up ({error}){lost}"))
            continue
        if row is None:
            return
        if row == names or not any(cell.strip(" \t\x1a") for cell in row):
            continue  # an empty row, or the header of a file that was joined on
        if any(map(has_surrogates, row)):
            yield Entry(line, error=InputError("the row is in another encoding than the rest. Save the file as UTF-8"))
        elif any(cell.strip() for cell in row[len(names) :]):
            cause = f"the row has {len(row)} cells and the header {len(names)}. Quote cells that hold the separator"
            yield Entry(line, error=InputError(cause))
        else:
            row += [""] * (len(names) - len(row))
            fields = {key: cell for key, name, cell in zip(keys, names, row, strict=False) if name or cell}
            yield entry(line, Record.of(fields), names, row, field)


def _unique(names: list[str]) -> list[str]:
    """Keys under which no column hides another: a second `note` is `note_2`, and an unnamed third `column_3`."""
    taken, keys = set(names), dict[str, None]()
    for number, name in enumerate(names, 1):
        key = name or f"column_{number}"
        if key in keys or (not name and key in taken):
            key = next(numbered for n in count(2) if (numbered := f"{key}_{n}") not in taken)
        taken.add(key)
        keys[key] = None
    return list(keys)
