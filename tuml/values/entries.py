"""A table's numbers in their columns, each joined with the "$", ")" and "%" beside it in cells of their own."""

import re
from bisect import bisect_right, insort
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from tuml.schema import BodyCell, HeaderCell, Table
from tuml.values.amounts import BRACKETS, MINUS, Amount, read_text
from tuml.values.dates import PrintedDate
from tuml.values.headings import Side, read_column, read_row
from tuml.values.units import CURRENCIES, PERCENT, fold, read_measure

_AFFIX = re.compile(r"(\(?) ?([^\d()]{0,12}?) ?(\(?)(\)?) ?([^\d()]{0,5}?)(?: ?\*+| ?\(\w\))?")
_SIGNS = CURRENCIES | {PERCENT, "pp", "pts", "bp", "cents", None}


@dataclass(slots=True, eq=False)
class Entry:
    """A body cell in its place, and what its text says."""

    cell: BodyCell
    row: Side
    head: Side
    said: Amount | PrintedDate | str | None
    unit: str | None = None  # as printed in or beside the cell


@dataclass(slots=True, eq=False)
class Number:
    cell: BodyCell
    row: Side
    head: Side
    amount: Amount
    sign: str
    unit: str | None  # as printed in or beside the cell
    scale: int | None
    carried: str | None = None  # the currency or "%" that reaches it from another cell
    carried_from: str = "column"
    is_amid_sums: bool = False  # it continues a run of amounts of money
    is_year: bool = False
    reason: str | None = None


@dataclass(slots=True, eq=False)
class Column:
    index: int  # in the grid
    numbers: list[Number] = field(default_factory=list)  # from the top
    marked_blanks: list[Entry] = field(default_factory=list)  # "$ —" opens a column just as "$ 5" does


@dataclass(slots=True)
class Contents:
    """A table's non-blank body cells, by what they hold."""

    columns: list[Column] = field(default_factory=list)  # from the left
    affixes: list[BodyCell] = field(default_factory=list)
    others: list[Entry] = field(default_factory=list)
    rows: dict[tuple[HeaderCell, ...], Side] = field(default_factory=dict)
    heads: dict[tuple[HeaderCell, ...], Side] = field(default_factory=dict)


class Affix(NamedTuple):
    unit: str | None
    scale: int | None
    opens: bool
    closes: bool


@lru_cache(maxsize=4096)
def read_affix(text: str) -> Affix | None:
    parts = _AFFIX.fullmatch(fold(text))
    if not parts:
        return None
    opens, closes, words = bool(parts[1] or parts[3]), bool(parts[4]), (parts[2] + parts[5]).strip()
    if not words:
        return Affix(None, None, opens, closes) if opens != closes else None
    measure = read_measure(words)
    if not measure or (opens and closes) or measure.unit not in _SIGNS:
        return None
    return Affix(measure.unit, measure.scale, opens, closes)


def read_contents(table: Table) -> Contents:
    contents = Contents()
    rows, heads = contents.rows, contents.heads
    cells = [cell for cell in table.body_cells if cell.text]
    found: list[Number | Entry | None] = []
    numbers: list[Number] = []
    affixes: list[tuple[int, Affix]] = []
    for cell in cells:
        said = read_text(cell.text)
        if said is None and len(cell.text) < 16 and (affix := read_affix(cell.text)) and not _is_a_value(cell):
            affixes.append((len(found), affix))
            found.append(None)
            continue
        if cell.text[0] in ".," and numbers and found[-1] is numbers[-1] and _join_decimals(numbers[-1], cell):
            contents.affixes.append(cell)
            found.append(numbers[-1])
            continue
        if (row := rows.get(cell.row_headers)) is None:
            row = rows[cell.row_headers] = _read_row(cell, rows)
        if (head := heads.get(cell.column_headers)) is None:
            head = heads[cell.column_headers] = read_column(tuple([h.text for h in cell.column_headers]))
        if isinstance(said, Amount):
            numbers.append(Number(cell, row, head, said, said.sign, said.unit, said.scale))
            found.append(numbers[-1])
        else:
            contents.others.append(Entry(cell, row, head, said))
            found.append(contents.others[-1])
    for index, affix in affixes:
        contents.affixes.append(cells[index])
        _join(affix, _owner(index, affix, cells, found))
    _join_signs_among_headers(table, numbers)
    contents.columns = _in_columns(numbers, [entry for entry in contents.others if entry.unit])
    return contents


def _read_row(cell: BodyCell, above: dict[tuple[HeaderCell, ...], Side]) -> Side:
    path, own = cell.row_headers, cell.own_row_headers
    texts = tuple([header.text for header in path])
    row = read_row(texts, own)
    if row.when.day and own and (parent := above.get(path[:-own])) and parent.when.day:
        return read_row(texts, own, is_under_balance=True)
    return row


def _join_decimals(number: Number, cell: BodyCell) -> bool:
    """To line up decimal points, some pages split a number over two cells under one header: "(13" and ".8)"."""
    left = number.cell
    is_next = (left.row_index_begin, left.column_index_end + 1) == (cell.row_index_begin, cell.column_index_begin)
    if not is_next or not left.column_headers or not set(cell.column_headers) <= set(left.column_headers):
        return False
    whole = read_text(left.text + cell.text)
    if not isinstance(whole, Amount):
        return False
    number.amount, number.sign, number.unit, number.scale = whole, whole.sign, whole.unit, whole.scale
    return True


def _is_a_value(cell: BodyCell) -> bool:
    """A word such as "EUR" is a value in a column of its own, and "US$" or "pts" never is."""
    return cell.text[0].isalpha() and cell.text[-1] != "$" and cell.text not in ("pts", "bps", "RMB")


def _owner(
    index: int, affix: Affix, cells: list[BodyCell], found: list[Number | Entry | None]
) -> Number | Entry | None:
    """The number or dash that an affix belongs to."""
    row = cells[index].row_index_begin
    leads = affix.opens or (affix.unit in CURRENCIES and not affix.closes and not _follows(index, cells, found))
    step = 1 if leads else -1
    for at in (index + step, index + 2 * step):  # past a bracket
        if not 0 <= at < len(cells) or cells[at].row_index_begin != row:
            return None
        if found[at] is not None or cells[at].text not in ("(", ")"):
            return found[at]
    return None


def _follows(index: int, cells: list[BodyCell], found: list[Number | Entry | None]) -> bool:
    """Whether a currency sign stands after its number, as in "1 200 | € | 900 | €"."""
    cell, left = cells[index], cells[index - 1]
    if (
        index == 0
        or left.row_index_begin != cell.row_index_begin
        or left.column_index_end + 1 != cell.column_index_begin
    ):
        return False
    before = found[index - 1]
    if not isinstance(before, Number) or before.unit:
        return False
    right = cells[index + 1] if index + 1 < len(cells) else None
    if right is None or right.row_index_begin != cell.row_index_begin:
        return True
    if left.column_headers != right.column_headers and cell.column_headers:
        return left.column_headers == cell.column_headers
    return cell.text == "€"


def _join(affix: Affix, owner: Number | Entry | None) -> None:
    if owner is None:
        return
    owner.unit = owner.unit or affix.unit
    if isinstance(owner, Number):
        owner.scale = owner.scale or affix.scale
        if affix.opens and owner.sign != MINUS:
            owner.sign = BRACKETS


def _join_signs_among_headers(table: Table, numbers: list[Number]) -> None:
    """A "$" that was taken for a row header still belongs to the number after it."""
    signs = {(cell.row_index_begin, cell.column_index_end + 1) for cell in table.row_headers if cell.text == "$"}
    for number in numbers if signs else ():
        if (number.cell.row_index_begin, number.cell.column_index_begin) in signs:
            number.unit = number.unit or "$"


def _in_columns(numbers: list[Number], marked_blanks: Iterable[Entry]) -> list[Column]:
    """In filings a number without "$" or "%" spans the sign's column too, so it joins the narrowest one it covers."""
    spans = [(number.cell.column_index_begin, number.cell.column_index_end) for number in numbers]
    indexes: list[int] = []
    columns: dict[int, Column] = {}
    column_of: dict[tuple[int, int], Column] = {}
    for begin, end in sorted(set(spans), key=lambda span: (span[1] - span[0], span[0])):
        at = bisect_right(indexes, end) - 1
        if at < 0 or indexes[at] < begin:
            insort(indexes, end)
            columns[end] = Column(end)
            at += 1
        column_of[begin, end] = columns[indexes[at]]
    for number, span in zip(numbers, spans, strict=True):
        column_of[span].numbers.append(number)
    for blank in marked_blanks:
        at = bisect_right(indexes, blank.cell.column_index_end) - 1
        if at >= 0 and indexes[at] >= blank.cell.column_index_begin:
            columns[indexes[at]].marked_blanks.append(blank)
    for column in columns.values():
        column.numbers.sort(key=lambda number: number.cell.row_index_begin)  # a tfoot may be written first
    return [columns[index] for index in indexes]
