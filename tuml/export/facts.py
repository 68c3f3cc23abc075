"""One row a value, with all that is needed to understand it."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from tuml.export.contents import Contents, Headers, Value
from tuml.export.text import SEPARATOR, is_unit_line, printable, section_of, title_of, without_marks
from tuml.export.totals import says_total, total_rows
from tuml.memory import collector_paused
from tuml.schema import BodyCell, Period, Result, Table
from tuml.values.times import read_when


class Fact(NamedTuple):
    source: str
    table: int  # from 1
    title: str
    section: str
    row_path: str
    column_path: str
    label: str  # both paths without the headers that only give a period or a unit
    text: str
    value: Decimal | None
    unit: str | None
    scale: int | None
    period: str | None  # ISO 8601: a day, or "start/end"
    year: int | None  # in which the period ends; without one, the year that a header gives
    is_total: bool
    confidence: float
    begin: int
    end: int


class Side(NamedTuple):
    """What the row headers or the column headers of a value say."""

    path: str
    labels: tuple[str, ...]
    label: str
    totals: tuple[str, ...]  # the labels that make it a total
    year: int | None
    confidence: float


class Sides:
    """Reads each list of headers of a table once."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._known: dict[Headers, Side] = {}

    def of(self, cell: BodyCell) -> tuple[Side, Side]:
        rows, columns, known = cell.row_headers, cell.column_headers, self._known
        return (
            known.get(rows) or self._read(rows, cell.own_row_headers),
            known.get(columns) or self._read(columns, len(columns)),
        )

    def _read(self, headers: Headers, own: int) -> Side:
        texts, labels, totals, year, confidence = [], [], [], None, 1.0
        for place, header in enumerate(headers, -len(headers)):
            if header.text:
                texts.append(text := without_marks(header.text, self._table))
                confidence = min(confidence, header.confidence)
                if label := _label(text):
                    labels.append(label)
                    # The rows under "Total assets" are its parts; those under a bare "Total" are totals.
                    if (place >= -own or " " not in label) and says_total(label):
                        totals.append(label)
                else:
                    year = _when(text).when.year or year
        side = Side(SEPARATOR.join(texts), tuple(labels), SEPARATOR.join(labels), tuple(totals), year, confidence)
        self._known[headers] = side
        return side


_when = lru_cache(maxsize=4096)(read_when)
_MAY_BE_NO_LABEL = re.compile(r"^\W|\d{4}|[年月]|(?i:end|year|month|quarter|ion|thous|as [oa]|^at |^[qh]\d)")


def _label(text: str) -> str:
    if _MAY_BE_NO_LABEL.search(text) and _is_period_or_unit(text):
        return ""
    return text.rstrip(":： ")


def _is_period_or_unit(text: str) -> bool:
    return len(text) < 100 and (_when(text).is_only_time or (text[0] in "(（" and is_unit_line(text)))


@lru_cache(maxsize=4096)
def _iso(period: Period) -> str:
    return f"{period.start}/{period.end}" if period.start else str(period.end)


def facts_with_sides(table: Table) -> Iterator[tuple[Fact, Side, Side, bool]]:
    """Each fact, what its headers say, and whether its row adds up those above."""
    rows = Contents(table).rows
    sides = Sides(table).of
    about = table.source, table.number, title_of(table), section_of(table)
    for values, is_sum in zip(rows, total_rows(rows), strict=True):
        for value in values:
            row, column = sides(value.cell)
            yield _fact(about, value, row, column, is_sum), row, column, is_sum


def _fact(about: tuple[str, int, str, str], value: Value, row: Side, column: Side, is_sum: bool) -> Fact:
    cell, text, reading = value
    quantity, period = reading.quantity, reading.period
    return Fact(
        *about,
        row.path,
        column.path,
        f"{row.label}{SEPARATOR}{column.label}" if row.label and column.label else row.label or column.label,
        text,
        quantity.value if quantity else None,
        quantity.unit if quantity else None,
        quantity.scale if quantity else None,
        _iso(period) if period else None,
        period.end.year if period else column.year or row.year,
        bool(is_sum or row.totals or column.totals),
        min(cell.confidence, row.confidence, column.confidence),
        cell.begin,
        cell.end,
    )


def facts_of(table: Table) -> list[Fact]:
    with collector_paused():
        return [found[0] for found in facts_with_sides(table)]


CSV_HEADER = (",".join(Fact._fields) + "\n").encode()

_FORMULA_START = frozenset("=+-@＝＋－＠")
_AFTER_SEMICOLON = re.compile(r';(?=[ "]*+(?:[=@]|[-+](?![\d.,%]*+(?:[ )]*+$|;))))')
_SIGNED_NUMBER = re.compile(r"-+|[-+][$€£¥]?[\d.,]+ ?%?")


def _inert(text: str) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which is how spreadsheets mark text."""
    if text.lstrip()[:1] in _FORMULA_START and not _SIGNED_NUMBER.fullmatch(text):
        text = "'" + text
    # Where the list separator is ";", a spreadsheet starts a new cell after each.
    return printable(_AFTER_SEMICOLON.sub(";'", text) if ";" in text else text)


class _Fields(dict[str | None, str]):
    """Each text as a field of CSV, made once."""

    def __missing__(self, text: str | None) -> str:
        field = _inert(text or "")
        self[text] = field = '"' + field.replace('"', '""') + '"' if "," in field or '"' in field else field
        return field


def csv_rows(result: Result) -> bytes:
    """A document's facts as the lines that follow `CSV_HEADER`."""
    lines: list[str] = []
    field = _Fields()
    with collector_paused():
        for table in result.tables:
            about = f"{field[table.source]},{table.number},{field[title_of(table)]},{field[section_of(table)]}"
            lines += [
                f"{about},{field[fact.row_path]},{field[fact.column_path]},{field[fact.label]},{field[fact.text]},"
                + (",," if fact.value is None else f"{fact.value:f},{field[fact.unit]},{fact.scale}")
                + f",{fact.period or ''},{fact.year or ''},{'true' if fact.is_total else 'false'},"
                f"{fact.confidence:.3f},{fact.begin},{fact.end}\n"
                for fact in facts_of(table)
            ]
    return "".join(lines).encode()
