"""The scale of sums in a table that states none, in a document that does."""

from collections import deque
from collections.abc import Sequence

from tuml.values.standing import standing_statements
from tuml.values.statements import Statement
from tuml.values.tables import TableReader
from tuml.values.units import CURRENCIES, PERCENT


def inherit_scales(readers: Sequence[TableReader], html: str) -> None:
    """Set each table's `inherited`, or `is_scale_in_doubt` where nothing settles it."""
    scaled = {reader: s for reader in readers if reader.has_currency and reader.is_scaled and (s := _statement(reader))}
    silent = {reader for reader in readers if reader.has_currency and reader.is_ledger and not reader.is_scaled}
    if not silent:
        return
    in_text = deque(standing_statements(html, [reader.table for reader in readers]))
    known: dict[str, Statement] = {}
    for reader, statement in scaled.items():
        known.update(dict.fromkeys(_sums(reader), statement))
    largest = max(map(_whole_digits, known), default=None)
    known_have_cents = _have_cents(list(known))
    standing: Statement | None = None
    for before, reader in zip((None, *readers), readers, strict=False):
        while in_text and in_text[0][0] < reader.table.markup.begin:
            standing = in_text.popleft()[1]
        standing = next((s for s, _ in reader.statements if s.is_for_document and s.scale), standing)
        if reader not in silent:
            continue
        sums = _sums(reader)
        if largest and max(map(_whole_digits, sums), default=0) > largest + 1:
            continue  # scaled, these would dwarf every other sum in the document
        if _have_cents(sums) and not known_have_cents:
            continue  # share prices and dividends
        if before in scaled and before and _continues(reader, before):
            reader.inherited = (scaled[before], "previous_table")
        elif elsewhere := standing or _by_repeated_sums(sums, known):
            reader.inherited = (elsewhere, "document")
        else:
            reader.is_scale_in_doubt = len(scaled) > 1 and (bool(reader.contents.affixes) or _has_bare_sums(reader))


def _statement(reader: TableReader) -> Statement | None:
    """The table's one scale for money."""
    statements = [s for s, _ in reader.statements if s.scale and (s.unit is None or s.unit in CURRENCIES)]
    return statements[0] if len({statement.scale for statement in statements}) == 1 else None


def _sums(reader: TableReader) -> list[str]:
    """The digits of the amounts of money, less those in rows that hold prices, shares or rates."""
    return [
        number.amount.numeral.with_point or ""
        for column in reader.contents.columns
        if any(number.unit in CURRENCIES for number in column.numbers)
        for number in column.numbers
        if number.unit != PERCENT and not (number.scale or number.row.heading.kind or number.row.heading.outer_kind)
    ]


def _has_bare_sums(reader: TableReader) -> bool:
    """Whether most amounts leave their "$" to the first line, as in accounts."""
    units = [number.unit for column in reader.contents.columns for number in column.numbers]
    return units.count(None) * 2 > len(units)


def _have_cents(sums: list[str]) -> bool:
    return sum("." in digits[:-2] for digits in sums) * 2 > len(sums)


def _whole_digits(digits: str) -> int:
    return len(digits.partition(".")[0])


def _is_telling(digits: str) -> bool:
    """Too particular to turn up twice by chance."""
    return len(digits.replace(".", "").strip("0")) > 3 and digits[-3:-2] != "."


def _continues(reader: TableReader, before: TableReader) -> bool:
    """Whether a table is the second page of the one before it."""
    texts = [p.text.lower() for p in (reader.table.title, *reader.table.lead_in) if p]
    if not texts and not reader.table.column_headers:
        return True
    is_announced = not texts or any("(continued)" in text or "(cont'd)" in text for text in texts)
    return is_announced and set(reader.contents.heads.values()) <= set(before.contents.heads.values())


def _by_repeated_sums(sums: list[str], known: dict[str, Statement]) -> Statement | None:
    """A note that breaks down a line of the balance sheet repeats its total, in the same scale."""
    telling = set(filter(_is_telling, sums))
    repeated = [known[digits] for digits in sorted(telling) if digits in known]
    is_enough = len(repeated) >= max(2, len(telling) // 20)
    return repeated[0] if is_enough and len({statement.scale for statement in repeated}) == 1 else None
