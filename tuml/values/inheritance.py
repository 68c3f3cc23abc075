"""The scale of sums in a table that states none, in a document that does."""

from collections import Counter
from collections.abc import Sequence

from tuml.values.entries import Number
from tuml.values.statements import Statement
from tuml.values.tables import TableReader
from tuml.values.units import CURRENCIES, PERCENT


def inherit_scales(readers: Sequence[TableReader]) -> None:
    """Set each table's `inherited`, or `is_scale_in_doubt` where nothing settles it."""
    scaled = {reader: s for reader in readers if reader.has_currency and reader.is_scaled and (s := _statement(reader))}
    silent = {reader for reader in readers if reader.has_currency and reader.is_ledger and not reader.is_scaled}
    if not scaled or not silent:
        return
    known: dict[str, Statement] = {}
    largest: dict[int, int] = Counter()  # the most whole digits printed, by scale
    for reader, statement in scaled.items():
        sums = _sums(reader)
        known.update(dict.fromkeys(filter(_is_telling, sums), statement))
        largest[statement.scale or 0] = max(largest[statement.scale or 0], *map(_whole_digits, sums), 0)
    standing: Statement | None = None
    for before, reader in zip((None, *readers), readers, strict=False):
        standing = next((s for s, _ in reader.statements if s.is_for_document and s.scale), standing)
        if reader not in silent:
            continue
        sums = _sums(reader)
        if not any(max(map(_whole_digits, sums), default=0) <= digits + 1 for digits in largest.values()):
            continue  # scaled, these would dwarf every other sum in the document
        if before in scaled and before and _continues(reader, before):
            reader.inherited = (scaled[before], "previous_table")
        elif elsewhere := standing or _by_repeated_sums(sums, known):
            reader.inherited = (elsewhere, "document")
        else:
            reader.is_scale_in_doubt = len(scaled) > 1 and bool(reader.contents.affixes)


def _statement(reader: TableReader) -> Statement | None:
    """The table's one scale for money."""
    statements = [s for s, _ in reader.statements if s.scale and (s.unit is None or s.unit in CURRENCIES)]
    return statements[0] if len({statement.scale for statement in statements}) == 1 else None


def _sums(reader: TableReader) -> list[str]:
    columns = [c.numbers for c in reader.contents.columns if any(n.unit in CURRENCIES for n in c.numbers)]
    return [n.amount.numeral.with_point or "" for numbers in columns for n in numbers if _may_be_a_sum(n)]


def _may_be_a_sum(number: Number) -> bool:
    return (
        number.unit != PERCENT and not number.scale and not (number.row.heading.kind or number.row.heading.outer_kind)
    )


def _whole_digits(digits: str) -> int:
    return len(digits.partition(".")[0])


def _is_telling(digits: str) -> bool:
    """Too particular to turn up twice by chance."""
    return len(digits.replace(".", "").strip("0")) > 3 and digits[-3:-2] != "."


def _continues(reader: TableReader, before: TableReader) -> bool:
    """Whether a table is the second page of the one before it."""
    texts = [p.text.lower() for p in (reader.table.title, *reader.table.lead_in) if p]
    is_announced = not texts or any("(continued)" in text or "(cont'd)" in text for text in texts)
    return is_announced and set(reader.contents.heads.values()) == set(before.contents.heads.values())


def _by_repeated_sums(sums: list[str], known: dict[str, Statement]) -> Statement | None:
    """A note that breaks down a line of the balance sheet repeats its total, in the same scale."""
    telling = set(filter(_is_telling, sums))
    repeated = [known[digits] for digits in sorted(telling) if digits in known]
    is_enough = len(repeated) >= max(2, len(telling) // 20)
    return repeated[0] if is_enough and len({statement.scale for statement in repeated}) == 1 else None
