"""A table's numbers, each joined with the "$", ")" and "%" that stand beside it in cells of their own."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from tuml.schema import BodyCell, Cell, Table
from tuml.values.amounts import BRACKETS, MINUS, Amount, read_text
from tuml.values.dates import PrintedDate
from tuml.values.units import CURRENCIES, PERCENT, fold, read_measure

_AFFIX = re.compile(r"(\(?) ?([^\d()]{0,12}?) ?(\(?)(\)?) ?([^\d()]{0,5}?)(?: ?\*+| ?\(\w\))?")


@dataclass(slots=True, eq=False)
class Entry:
    """A number in its place."""

    cell: BodyCell
    amount: Amount
    sign: str
    unit: str | None  # as printed in or beside the cell
    scale: int | None
    unit_source: str = "cell"
    carried: str | None = None  # the currency or "%" that reaches it from another cell
    carried_from: str = "column"
    reason: str | None = None


@dataclass(slots=True, frozen=True)
class Affix:
    unit: str | None
    scale: int | None
    opens: bool
    closes: bool


@dataclass(slots=True)
class Contents:
    """A table's non-blank body cells, by what they hold."""

    columns: list[list[Entry]] = field(default_factory=list)  # each from top to bottom
    affixes: list[BodyCell] = field(default_factory=list)
    others: list[tuple[BodyCell, PrintedDate | str | None]] = field(default_factory=list)
    # The currency or "%" beside a dash opens a column just as one beside a number does.
    marked_blanks: list[tuple[BodyCell, str]] = field(default_factory=list)


@lru_cache(maxsize=4096)
def read_affix(text: str) -> Affix | None:
    parts = _AFFIX.fullmatch(fold(text))
    if not parts:
        return None
    opens, closes, words = bool(parts[1] or parts[3]), bool(parts[4]), (parts[2] + parts[5]).strip()
    if not words:
        return Affix(None, None, opens, closes) if opens != closes else None
    measure = read_measure(words)
    if not measure or (opens and closes):
        return None
    is_sign = measure.unit in (PERCENT, "pp", "bp", "cents") or measure.unit in CURRENCIES or measure.unit is None
    return Affix(measure.unit, measure.scale, opens, closes) if is_sign else None


def read_contents(table: Table) -> Contents:
    contents = Contents()
    entries: list[Entry] = []
    cells = [cell for cell in table.body_cells if cell.text]
    affixes: list[tuple[int, Affix]] = []
    found: list[Entry | str | None] = []
    for cell in cells:
        said = read_text(cell.text)
        if isinstance(said, Amount):
            entries.append(entry := Entry(cell, said, said.sign, said.unit, said.scale))
            found.append(entry)
            continue
        if said is None and len(cell.text) < 16 and (affix := read_affix(cell.text)):
            affixes.append((len(found), affix))
        else:
            contents.others.append((cell, said))
        found.append(said if isinstance(said, str) else None)
    for index, affix in affixes:
        _join(index, affix, cells, found, contents)
    _join_stub_signs(table, entries)
    contents.columns = _in_columns(entries)
    return contents


def _join(index: int, affix: Affix, cells: list[BodyCell], found: list[Entry | str | None], contents: Contents) -> None:
    cell = cells[index]
    may_lead = affix.opens or (affix.unit in CURRENCIES and not affix.closes)
    steps = (1,) if affix.opens else (-1,) if not may_lead else _currency_steps(index, cells, found)
    for step in steps:
        neighbour = index + step
        if 0 <= neighbour < len(cells) and cells[neighbour].text in ("(", ")"):
            neighbour += step
        if not 0 <= neighbour < len(cells) or cells[neighbour].row_index_begin != cell.row_index_begin:
            continue
        target = found[neighbour]
        if target is None or (cell.text.isalpha() and _has_own_header(cell, cells[neighbour])):
            continue
        contents.affixes.append(cell)
        if isinstance(target, Entry):
            target.unit, target.scale = target.unit or affix.unit, target.scale or affix.scale
            if affix.opens and target.sign != MINUS:
                target.sign = BRACKETS
        elif affix.unit:
            contents.marked_blanks.append((cells[neighbour], affix.unit))
        return
    if any(map(str.isalpha, cell.text)) and "$" not in cell.text:
        contents.others.append((cell, None))
    else:
        contents.affixes.append(cell)


def _currency_steps(index: int, cells: list[BodyCell], found: list[Entry | str | None]) -> tuple[int, ...]:
    """A currency sign leads its number, unless the row has them after: "1 200 | € | 900 | €"."""
    if index == 0 or found[index - 1] is None or cells[index - 1].row_index_begin != cells[index].row_index_begin:
        return (1,)
    cell, left = cells[index], cells[index - 1]
    if index + 1 == len(cells) or cells[index + 1].row_index_begin != cell.row_index_begin:
        return (-1,) if left.column_index_end + 1 == cell.column_index_begin else ()
    right = cells[index + 1]
    if left.column_headers == cell.column_headers != right.column_headers:
        return (-1,)
    follows = cell.text != "$" and index + 2 < len(cells) and cells[index + 2].text == cell.text
    return (-1,) if follows and (index < 2 or cells[index - 2].text != cell.text) and cell.text == "€" else (1, -1)


def _has_own_header(cell: BodyCell, neighbour: BodyCell) -> bool:
    """A column of "EUR" and "USD" under "Currency" holds values."""
    return any(header.text and header not in neighbour.column_headers for header in cell.column_headers)


def _join_stub_signs(table: Table, entries: list[Entry]) -> None:
    """A "$" that was taken for a row header still belongs to the number after it."""
    signs = {(cell.row_index_begin, cell.column_index_end + 1) for cell in table.row_headers if cell.text == "$"}
    for entry in entries if signs else ():
        if (entry.cell.row_index_begin, entry.cell.column_index_begin) in signs:
            entry.unit = entry.unit or "$"


def _in_columns(entries: list[Entry]) -> list[list[Entry]]:
    """Filings let a number without "$" span the sign's column too, so a column is known by where its digits end."""
    narrow = {entry.cell.column_index_end for entry in entries if _is_narrow(entry.cell)}
    columns: dict[int, list[Entry]] = {}
    for entry in entries:
        cell = entry.cell
        key = cell.column_index_end
        if key not in narrow and key > cell.column_index_begin:
            key = next((at for at in (key - 1, cell.column_index_begin) if at in narrow), key)
        columns.setdefault(key, []).append(entry)
    return [sorted(columns[key], key=_row) for key in sorted(columns)]


def _is_narrow(cell: Cell) -> bool:
    return cell.column_index_begin == cell.column_index_end


def _row(entry: Entry) -> int:
    return entry.cell.row_index_begin
