"""Tables with roles given by hand, so that these tests do not depend on what the model makes of them."""

import pytest

from tuml.schema import NOTHING, BodyCell, HeaderCell, Passage, Role, Span, Table
from tuml.values import read_values


def _spans(line):
    """Each cell's text, first and last column; "<" continues the cell to its left."""
    spans = []
    for column, text in enumerate(part.strip() for part in line.split("|")):
        if text == "<":
            spans[-1][2] = column
        else:
            spans.append([text, column, column])
    return spans


def _table(text, headers=1, title=None, lead_in=(), footnotes=()):
    """The first rows are column headers, or table headers after "!"; the first column holds row headers."""
    cells, by_role, section = [], {role: [] for role in Role}, ()
    for row, line in enumerate(text.strip("\n").splitlines()):
        spans = _spans(line)
        own = ()
        for text, first, last in spans:
            place = ("", text.lstrip("!"), 0, 0, row, row, first, last, 1.0, (), 0)
            if text.startswith("!") or row < headers or first == 0:
                role = (
                    Role.TABLE_HEADER if text[:1] == "!" else Role.COLUMN_HEADER if row < headers else Role.ROW_HEADER
                )
                cell = HeaderCell(role, *place, text)
                own = (cell,) if text and role is Role.ROW_HEADER else own
            else:
                above = [h for h in by_role[Role.COLUMN_HEADER] if h.column_index_begin <= last <= h.column_index_end]
                cell = BodyCell(Role.BODY, *place, section + own, len(own), tuple(above), None)
            cells.append(cell)
            by_role[cell.role].append(cell)
        if row >= headers and not any(text for text, *_ in spans[1:]):
            section = own
    return Table(
        cells,
        *by_role.values(),
        Span(0, 0),
        Span(0, 0),
        " ".join(cell.text for cell in cells),
        1.0,
        title=title and Passage(title, 0, 0),
        lead_in=[Passage(block, 0, 0) for block in lead_in],
        footnotes={mark: Passage("", 0, 0) for mark in footnotes},
    )


def _readings(*tables, language=""):
    found = read_values(tables, language)
    return [found.get(cell, NOTHING) for cell in tables[-1].body_cells if cell.text]


def _in_words(reading):
    if quantity := reading.quantity:
        return f"{quantity.value:f} {quantity.unit or ''}".strip()
    return reading.date or reading.reason


@pytest.fixture(scope="session")
def table():
    return _table


@pytest.fixture(scope="session")
def readings():
    """The readings of the last table's non-blank body cells, in a document of these tables."""
    return _readings


@pytest.fixture(scope="session")
def values():
    """For a table's text or a document's tables: each value and unit, date or reason, without the affixes."""

    def values(*tables, language="", **options):
        tables = [_table(given, **options) if isinstance(given, str) else given for given in tables]
        return [_in_words(reading) for reading in _readings(*tables, language=language) if not reading.is_affix]

    return values
