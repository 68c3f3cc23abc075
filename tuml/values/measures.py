"""The scale and unit of a number, from everything that is said about it."""

from collections.abc import Sequence
from typing import NamedTuple

from tuml.values import reasons
from tuml.values.headings import Heading, Sourced
from tuml.values.labels import Kind
from tuml.values.units import CURRENCIES, PERCENT, SHARES


class Marks(NamedTuple):
    """What a number and its column show by themselves."""

    unit: str | None  # printed in or beside the cell
    scale: int | None
    carried: str | None
    has_cents: bool  # two or more decimals, where the table's sums have fewer
    column_has_currency: bool


class Decision(NamedTuple):
    unit: str | None = None
    scale: int = 0
    scale_source: str | None = None
    unit_source: str | None = None
    kind: Kind | None = None
    reason: str | None = None


class Setting(NamedTuple):
    """What holds for a whole table, or for its rows under one unit line."""

    statements: Sequence[Sourced]  # nearest first
    has_currency: bool
    has_share_column: bool


def decide(marks: Marks, row: Heading, column: Heading, setting: Setting) -> Decision:
    near = (*row.statements, *column.statements, *row.outer_statements)
    kind, is_from_column = _kind(marks, row, column, setting)
    if kind is Kind.CODE:
        return Decision(reason=reasons.CODE)
    if marks.scale is not None or (marks.unit and marks.unit not in CURRENCIES):
        return _as_printed(marks, (*near, *setting.statements))
    if kind is Kind.PERCENT:
        return Decision(PERCENT, unit_source="column_header" if is_from_column else "row_header", kind=kind)
    if (
        marks.carried == PERCENT
        and kind in (None, Kind.RATIO)
        and not any(s.unit or s.scale for s, _ in row.statements)
    ):
        return Decision(PERCENT, unit_source="column", kind=Kind.PERCENT)
    own = (*column.statements, *row.statements) if is_from_column else near
    if kind is Kind.SHARES:
        return _shares(own, "column_header" if is_from_column else "row_header", setting)
    if kind in (Kind.RATIO, Kind.COUNT, Kind.YEAR, Kind.PRICE):
        return _uncovered(kind, marks, column.statements if is_from_column else row.statements, near, setting)
    return _covered(kind, marks, (*near, *setting.statements), setting)


def _kind(marks: Marks, row: Heading, column: Heading, setting: Setting) -> tuple[Kind | None, bool]:
    """What the number measures, and whether it is the column that says so."""
    if marks.unit and marks.unit not in CURRENCIES:
        return None, False
    if column.kind is Kind.PRICE:
        return Kind.PRICE, True
    if column.kind and column.kind is not Kind.MONEY and not marks.column_has_currency:
        return column.kind, True
    kind = row.kind
    if kind is None and row.outer_kind not in (Kind.CODE, Kind.YEAR, Kind.MONEY):
        # A section on earnings per share also lists the earnings and the shares.
        kind = row.outer_kind if row.outer_kind is not Kind.PRICE or marks.has_cents else None
    if kind is None and any(s.share_scale and not s.scale for s, _ in (*row.statements, *row.outer_statements)):
        kind = Kind.SHARES
    if marks.unit:
        is_rate = kind is Kind.RATIO and row.kind is Kind.RATIO
        return (Kind.PRICE if kind is Kind.PRICE or is_rate else Kind.MONEY), False
    if kind is Kind.SHARES and (setting.has_share_column or column.kind is Kind.MONEY) and marks.column_has_currency:
        return Kind.MONEY, True
    return kind or (Kind.MONEY if column.kind is Kind.MONEY else None), False


def _as_printed(marks: Marks, statements: Sequence[Sourced]) -> Decision:
    if marks.unit:
        scale, source = marks.scale, "cell" if marks.scale else None
        if scale is None:
            scale, source = next(((s.scale, at) for s, at in statements if s.unit == marks.unit and s.scale), (0, None))
        return Decision(marks.unit, scale or 0, source, "cell")
    unit, unit_source = next(((s.unit, at) for s, at in statements if s.unit and s.unit != PERCENT), (None, None))
    return Decision(unit, marks.scale or 0, "cell" if marks.scale else None, unit_source)


def _shares(near: Sequence[Sourced], source: str, setting: Setting) -> Decision:
    is_scaled = False
    for statement, place in (*near, *setting.statements):
        scale = statement.share_scale
        if scale is None and statement.unit not in CURRENCIES:
            scale = statement.scale
        if scale is not None:
            return Decision(SHARES, scale, place if scale else None, source, Kind.SHARES)
        is_scaled |= bool(statement.scale)
    return Decision(SHARES, 0, None, source, Kind.SHARES)


def _uncovered(kind: Kind, marks: Marks, own: Sequence[Sourced], near: Sequence[Sourced], setting: Setting) -> Decision:
    """Prices, ratios and counts take a scale only from the header that names them."""
    everything = (*near, *setting.statements)
    if kind is Kind.COUNT and not setting.has_currency and not any(s.unit in CURRENCIES for s, _ in everything):
        return _covered(kind, marks, everything, setting)
    own = [
        (s, at) for s, at in own if not (s.is_whole_text and s.scale and kind is not Kind.COUNT) and not s.exceptions
    ]
    scale, scale_source = next(((s.scale, at) for s, at in own if s.scale), (0, None))
    if kind is Kind.PRICE:
        cents = next((("cents", at) for s, at in near if s.unit in ("cents", "GBX") and not marks.unit), None)
        unit, unit_source = cents or _currency(marks, everything)
        return Decision(unit, 0, None, unit_source, kind)
    unit, unit_source = next(
        ((s.unit, at) for s, at in (*own, *near) if s.unit and (not s.scale or scale)), (None, None)
    )
    if unit is None and kind is Kind.RATIO:
        unit, unit_source = next(((PERCENT, at) for s, at in setting.statements if s.unit == PERCENT), (None, None))
    return Decision(unit, scale or 0, scale_source, unit_source, kind)


def _covered(kind: Kind | None, marks: Marks, statements: Sequence[Sourced], setting: Setting) -> Decision:
    is_money = bool(marks.unit or marks.carried in CURRENCIES)
    unit: str | None = None
    unit_source = None
    for statement, place in statements:
        if statement.unit and statement.unit not in CURRENCIES:
            if marks.unit or (is_money and place not in ("row_header", "row")):
                continue
            return Decision(statement.unit, statement.scale or 0, place if statement.scale else None, place, kind)
        scale = statement.scale
        if scale is None and not is_money and kind is not Kind.MONEY and not unit:
            scale = statement.share_scale
        if scale is not None:
            unit, unit_source = _currency(marks, statements)
            return Decision(unit, scale, place if scale else None, unit_source, kind)
        if statement.unit and place in ("row_header", "column_header", "row"):
            unit = statement.unit
            if any(s.scale and s.unit in CURRENCIES for s, _ in statements):
                break  # "(dollars)" in a table of "millions of dollars"
    unit, unit_source = _currency(marks, statements)
    return Decision(unit, 0, None, unit_source, kind)


def _currency(marks: Marks, statements: Sequence[Sourced]) -> tuple[str | None, str | None]:
    stated = next(((s.unit, at) for s, at in statements if s.unit in CURRENCIES), (None, None))
    printed = marks.unit or (marks.carried if marks.carried in CURRENCIES else None)
    if printed is None:
        return stated
    if printed == "$":  # "in thousands of Canadian dollars" says which
        named = next(((s.unit, at) for s, at in statements if s.unit in _DOLLARS), None)
        if named:
            return named
    if not marks.unit and stated[1] == "row_header":
        return stated
    return printed, "cell" if marks.unit else "column"


_DOLLARS = frozenset({"USD", "CAD", "AUD", "NZD", "HKD", "SGD", "TWD", "MXN", "ARS", "CLP"})
