"""The scale and unit of a number, from everything that is said about it."""

from collections.abc import Sequence
from typing import NamedTuple

from tuml.values import reasons
from tuml.values.headings import Heading, Sourced
from tuml.values.labels import Kind
from tuml.values.units import CURRENCIES, DOLLAR, PERCENT, SHARES

_DOLLARS = frozenset({"USD", "CAD", "AUD", "NZD", "HKD", "SGD", "TWD", "MXN", "ARS", "CLP"})
_COUNTED = frozenset({"bbl", "t", "tons", "gal", "bushels", "persons", "households", "acres", "ha", "lb", "oz"})
_OWN_HEADERS = ("row_header", "column_header", "row")


class Case(NamedTuple):
    """All that the decision about one number depends on, but for the `Setting` of its table."""

    unit: str | None  # printed in or beside the cell
    scale: int | None  # likewise
    carried: str | None
    carried_from: str
    is_amid_sums: bool
    places: int  # decimals, counted up to two
    excepted_scale: int | None  # where a statement names this row or column as an exception
    column_has_currency: bool
    row: Heading
    column: Heading
    around: tuple[Sourced, ...]  # nearest first

    @property
    def has_cents(self) -> bool:
        return self.places == 2


class Setting(NamedTuple):
    has_currency: bool
    has_share_column: bool
    sums_have_cents: bool
    sum_places: int  # the most decimals of a number in the hundreds or more
    fallback: Sourced | None  # for sums of money that nothing else gives a scale
    is_scale_in_doubt: bool  # the document scales its sums, and nothing says whether these are


class Decision(NamedTuple):
    unit: str | None = None
    unit_source: str | None = None
    scale: int = 0
    scale_source: str | None = None
    reason: str | None = None


def decide(case: Case, setting: Setting) -> Decision:
    near = (*case.row.statements, *case.column.statements, *case.row.outer_statements)
    everything = (*near, *case.around)
    kind, source = _kind(case, setting, everything)
    own = case.column.statements if source == "column_header" else (*case.row.statements, *case.row.outer_statements)
    if kind is Kind.CODE and not case.unit:
        return Decision(reason=reasons.CODE)
    if case.scale is not None or (case.unit and case.unit not in CURRENCIES):
        return _as_printed(case, everything)
    if kind is Kind.STATISTIC:
        return Decision()
    if kind is Kind.PERCENT:
        return Decision(PERCENT, source)
    if case.carried == PERCENT and case.row.kind in (None, Kind.RATE) and not case.row.statements:
        return Decision(PERCENT, case.carried_from)
    if kind is Kind.SHARES:
        return _shares(case, (*own, *everything), source)
    if kind is Kind.PRICE:
        small = next(((s.unit, at) for s, at in near if s.unit in ("cents", "GBX") and not case.unit), None)
        return Decision(*(small or _currency(case, everything)))
    if case.excepted_scale is not None and (not case.unit or case.has_cents) and not case.row.statements:
        place = next(at for s, at in everything if s.excepted) if case.excepted_scale else None
        return Decision(*(_currency(case, everything) if case.unit else (None, None)), case.excepted_scale, place)
    if kind is Kind.COUNT:
        return _count(case, setting, own)
    if kind in (Kind.RATE, Kind.RATIO, Kind.YEAR):
        return _ratio(own, everything)
    return _covered(case, setting, everything, is_money=kind is Kind.MONEY)


def _kind(case: Case, setting: Setting, statements: Sequence[Sourced]) -> tuple[Kind | None, str]:
    """What the number measures, and which header says so."""
    column = case.column
    if case.unit and case.unit not in CURRENCIES:
        return None, "cell"
    if column.kind is Kind.PRICE or (column.outer_kind is Kind.PRICE and case.has_cents):
        return Kind.PRICE, "column_header"
    if column.kind not in (None, Kind.MONEY, Kind.DEALT_SHARES) and not case.column_has_currency:
        return column.kind, "column_header"
    if column.kind is Kind.DEALT_SHARES and not case.column_has_currency:
        return Kind.SHARES, "column_header"
    kind = _row_kind(case, setting, statements)
    is_money = bool(case.unit) or case.carried in CURRENCIES
    if kind in (None, Kind.MONEY) and is_money and case.has_cents and not setting.sums_have_cents:
        # Cents among sums in whole millions: the table must say that it has amounts per share.
        kind = Kind.PRICE if any(s.excepts_prices for s, _ in statements) else kind
    return kind or (Kind.MONEY if column.kind is Kind.MONEY else None), "row_header"


def _row_kind(case: Case, setting: Setting, statements: Sequence[Sourced]) -> Kind | None:
    row, kind = case.row, case.row.kind
    # A section on earnings per share also lists the earnings and the shares.
    is_inherited = row.outer_kind in (Kind.SHARES, Kind.PERCENT, Kind.RATIO, Kind.RATE, Kind.COUNT)
    if kind is None and (is_inherited or (row.outer_kind is Kind.PRICE and case.has_cents)):
        kind = row.outer_kind
    if kind is None and any(s.share_scale and not s.scale for s, _ in (*row.statements, *row.outer_statements)):
        kind = Kind.SHARES
    if case.unit:
        return Kind.PRICE if kind is Kind.PRICE or (row.kind is Kind.RATE and case.has_cents) else Kind.MONEY
    if kind in (Kind.SHARES, Kind.DEALT_SHARES):
        is_in_money = case.column.kind is Kind.MONEY or (setting.has_share_column and case.column_has_currency)
        if kind is Kind.DEALT_SHARES and row.outer_kind is not Kind.SHARES:
            is_in_money |= case.is_amid_sums if setting.has_currency else any(s.is_for_money for s, _ in statements)
        return Kind.MONEY if is_in_money else Kind.SHARES
    if kind is Kind.CODE and case.carried:
        return None  # "Notes" among debts
    # Accounts print a rate with its "%": "Interest rate" among sums is a kind of contract.
    return None if kind is Kind.RATE and case.carried in CURRENCIES and not case.has_cents else kind


def _as_printed(case: Case, statements: Sequence[Sourced]) -> Decision:
    if case.scale is None:  # "12 t" under "thousand tonnes"
        scale, source = next(((s.scale, at) for s, at in statements if s.unit == case.unit and s.scale), (0, None))
        return Decision(case.unit, "cell", scale or 0, source)
    unit, source = _currency(case, statements) if case.unit in CURRENCIES else (case.unit, "cell")
    if unit is None:
        unit, source = next(((s.unit, at) for s, at in statements if s.unit and s.unit != PERCENT), (None, None))
    return Decision(unit, source, case.scale, "cell" if case.scale else None)


def _shares(case: Case, statements: Sequence[Sourced], source: str) -> Decision:
    for statement, place in statements:
        scale = statement.share_scale
        if scale is None and not statement.is_for_money:
            scale = statement.scale
        if scale is not None:
            return Decision(SHARES, source, scale, place if scale else None)
    is_in_doubt = case.places and any(statement.scale for statement, _ in statements)  # 732.3 shares
    return Decision(reason=reasons.SCALE) if is_in_doubt else Decision(SHARES, source)


def _count(case: Case, setting: Setting, own: Sequence[Sourced]) -> Decision:
    """In a table about money, a count takes a scale only from the header that names it."""
    others = (*case.row.statements, *case.column.statements, *case.row.outer_statements, *case.around)
    is_about_money = setting.has_currency or any(statement.is_for_money for statement, _ in others)
    for statement, place in own if is_about_money else (*own, *others):
        scale = statement.scale or statement.share_scale
        if scale and not statement.is_for_money and not (is_about_money and statement.has_exceptions):
            return Decision(statement.unit, place if statement.unit else None, scale, place)
        if statement.unit and not statement.is_for_money and (statement, place) in own:
            return Decision(statement.unit, place)
    return Decision()


def _ratio(own: Sequence[Sourced], statements: Sequence[Sourced]) -> Decision:
    """A ratio or an average takes a scale only from the label that names it, never from a unit line."""
    for statement, place in own:
        if statement.scale and not statement.is_whole_text and not statement.has_exceptions:
            return Decision(statement.unit, place if statement.unit else None, statement.scale, place)
    for statement, place in statements:
        if statement.unit and not statement.scale and (statement.unit == PERCENT or place in _OWN_HEADERS):
            return Decision(statement.unit, place)
    return Decision()


def _covered(case: Case, setting: Setting, statements: Sequence[Sourced], is_money: bool) -> Decision:
    """Anything that no exception applies to: the nearest statement that can be about it counts."""
    has_sign = bool(case.unit) or case.carried in CURRENCIES
    currency = _currency(case, statements)
    for at, (statement, place) in enumerate(statements):
        if statement.unit and statement.unit not in CURRENCIES:
            if not case.unit and (not has_sign or place in ("row_header", "row")):
                return _in_unit(statements[at:], setting)
        elif statement.scale is not None:
            # 4.2 among sums in whole thousands is some ratio that its label does not give away.
            is_odd = case.places > setting.sum_places and (has_sign or statement.is_for_money)
            is_odd &= case.has_cents or not is_money
            if is_odd and statement.scale and (statement.is_whole_text or place not in _OWN_HEADERS):
                return Decision(reason=reasons.SCALE)
            return Decision(*currency, statement.scale, place if statement.scale else None)
        elif statement.share_scale and not has_sign and not is_money:
            return Decision(SHARES, place, statement.share_scale, place)
        elif statement.is_in_full and place in _OWN_HEADERS:
            return Decision(*currency)
    if has_sign and (setting.sums_have_cents or not case.has_cents):
        if setting.fallback:
            statement, place = setting.fallback
            return Decision(*_currency(case, (*statements, setting.fallback)), statement.scale or 0, place)
        if setting.is_scale_in_doubt and not any(s.unit in CURRENCIES for s, _ in statements):
            return Decision(reason=reasons.SCALE)
    return Decision(*currency)


def _in_unit(statements: Sequence[Sourced], setting: Setting) -> Decision:
    """The first statement's unit. "(millions)" covers "Crude oil (barrels)", but not in a table about money."""
    unit, source = statements[0][0].unit, statements[0][1]
    may_be_scaled = unit in _COUNTED and not setting.has_currency
    for statement, place in statements:
        if statement.scale and (statement.unit == unit or (may_be_scaled and statement.unit is None)):
            return Decision(unit, source, statement.scale, place)
    return Decision(unit, source)


def _currency(case: Case, statements: Sequence[Sourced]) -> tuple[str | None, str | None]:
    stated = next(((s.unit, at) for s, at in statements if s.unit in CURRENCIES), (None, None))
    printed = case.unit or (case.carried if case.carried in CURRENCIES else None)
    if printed is None or (not case.unit and stated[1] in ("row_header", "row")):
        printed, source = stated
    else:
        source = "cell" if case.unit else case.carried_from
    if printed == DOLLAR:  # "in thousands of Canadian dollars" says which
        return next(((s.unit, at) for s, at in statements if s.unit in _DOLLARS), (printed, source))
    return printed, source
