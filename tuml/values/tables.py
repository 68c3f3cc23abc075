"""The readings of one table's cells."""

from tuml.schema import BodyCell, Period, Quantity, Reading, Table
from tuml.values import reasons
from tuml.values.amounts import exact_value
from tuml.values.carrying import carry_signs
from tuml.values.dates import PrintedDate
from tuml.values.doubts import mark_doubts
from tuml.values.entries import Column, Number, read_contents
from tuml.values.headings import Sourced
from tuml.values.labels import LONGEST_LABEL, Kind
from tuml.values.locales import Locale, names_another_dollar
from tuml.values.measures import Case, Decision, Setting, decide
from tuml.values.numerals import COMMA, POINT, count_votes, elect_mark
from tuml.values.periods import FiscalYears, TablePeriods
from tuml.values.statements import subject_of
from tuml.values.surroundings import Surroundings
from tuml.values.units import CURRENCIES, DOLLAR, PERCENT, SHARES

AFFIX = Reading(is_affix=True)
_MOST_SHARES = 10**12


class TableReader:
    """Takes stock of a table at once; `read` needs what the whole document has shown."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.contents = contents = read_contents(table)
        self.around = Surroundings(table, contents)
        self._column_votes = [count_votes([n.amount.numeral for n in column.numbers]) for column in contents.columns]
        self.votes = sum(votes[0] for votes in self._column_votes), sum(votes[1] for votes in self._column_votes)
        self.statements = list(self.around.statements())
        for head in contents.heads.values():
            self.statements += head.heading.statements
        rows = dict.fromkeys([row.heading for row in contents.rows.values()])
        for heading in rows:
            self.statements += heading.outer_statements if heading.outer_kind is not Kind.SHARES else ()
            self.statements += [sourced for sourced in heading.statements if sourced[0].is_for_money]
        currencies = {n.unit for column in contents.columns for n in column.numbers if n.unit in CURRENCIES}
        self.has_currency = bool(currencies)
        self.is_scaled = any(statement.scale for statement, _ in self.statements)
        self._has_exceptions = any(statement.excepted for statement, _ in self.statements)
        is_dated = any(head.when.year for head in contents.heads.values())
        self.is_ledger = bool(contents.affixes) or (self.has_currency and (self.is_scaled or is_dated))
        self._has_local_prices = len(currencies) > 1 and not self.is_ledger
        self.inherited: Sourced | None = None  # the scale that the rest of the document gives its sums
        self.is_scale_in_doubt = False
        self._decisions: dict[tuple[object, ...], Decision] = {}

    def read(self, locale: Locale, years: FiscalYears, readings: dict[BodyCell, Reading]) -> None:
        contents = self.contents
        periods = TablePeriods(self.table, self.around.stubs, contents, years)
        if contents.columns:
            carry_signs(contents, self.is_ledger)
            is_about_money = (
                self.is_ledger or self.has_currency or any(s.is_scale or s.is_for_money for s, _ in self.statements)
            )
            mark_doubts(self.table, contents, locale.language, is_about_money)
            table_mark = elect_mark(*self.votes, locale.decimal_mark)
            marks = [elect_mark(*votes, table_mark) for votes in self._column_votes]
            digits = [_plain_digits(column.numbers, mark) for column, mark in zip(contents.columns, marks, strict=True)]
            setting = self._setting(digits)
            for column, column_digits in zip(contents.columns, digits, strict=True):
                self._read_column(column, column_digits, setting, locale, periods, readings)
        readings.update(dict.fromkeys(contents.affixes, AFFIX))
        self._read_others(locale, periods, readings)

    def _setting(self, digits: list[list[str | None]]) -> Setting:
        contents = self.contents
        numbers = [
            (number, plain)
            for column, column_digits in zip(contents.columns, digits, strict=True)
            for number, plain in zip(column.numbers, column_digits, strict=True)
            if plain and (self.has_currency or self.is_scaled)
        ]
        sums = ["." in plain[:-2] for number, plain in numbers if (number.unit or number.carried) in CURRENCIES]
        places = [
            len(plain.partition(".")[2])
            for number, plain in numbers
            if len(plain) > 2 and "." not in plain[:3] and (number.unit or number.carried) != PERCENT
        ]
        return Setting(
            has_currency=self.has_currency,
            has_share_column=any(head.heading.kind is Kind.SHARES for head in contents.heads.values()),
            sums_have_cents=all(sums) or sum(sums) > 0.7 * len(sums),
            sum_places=max(places) if len(places) > 1 else 2,
            fallback=self.around.beside or self.inherited,
            is_scale_in_doubt=self.is_scale_in_doubt,
        )

    def _read_column(
        self,
        column: Column,
        digits: list[str | None],
        setting: Setting,
        locale: Locale,
        periods: TablePeriods,
        readings: dict[BodyCell, Reading],
    ) -> None:
        has_currency = self.has_currency and any((n.unit or n.carried) in CURRENCIES for n in column.numbers)
        decisions = self._decisions
        for number, plain, around in zip(column.numbers, digits, self.around.reaching(column), strict=True):
            cell = number.cell
            period = periods.of(number.row, cell.row_headers, number.head)
            if number.reason or number.is_year or plain is None:
                readings[cell] = _without_quantity(number, period)
                continue
            case = (
                number.unit,
                number.scale,
                number.carried,
                number.carried_from,
                number.is_amid_sums,
                2 if "." in plain[:-2] else "." in plain,
                _excepted_scale(cell, (*number.row.heading.outer_statements, *number.head.heading.statements, *around))
                if self._has_exceptions
                else None,
                has_currency,
                number.row.heading,
                number.head.heading,
                around,
            )
            if (decision := decisions.get(case)) is None:
                decision = decisions[case] = decide(Case(*case), setting)
            unit, unit_source, scale, scale_source, reason = decision
            if unit and not (unit == DOLLAR and self._has_local_prices and names_another_dollar(cell)):
                unit = locale.currencies.get(unit, unit)
            value = exact_value(plain, scale + number.amount.exponent, bool(number.sign))
            if scale and unit == SHARES and value.copy_abs() >= _MOST_SHARES:
                reason = reasons.SCALE  # no company has so many: the table has left out its exception
            if reason:
                readings[cell] = Reading(None, None if reason == reasons.CODE else period, None, reason)
            else:
                readings[cell] = Reading(Quantity(value, unit, scale, scale_source, unit_source), period)

    def _read_others(self, locale: Locale, periods: TablePeriods, readings: dict[BodyCell, Reading]) -> None:
        others = self.contents.others
        orders = {entry.said.is_day_first for entry in others if isinstance(entry.said, PrintedDate)} - {None}
        is_day_first = locale.is_day_first if not orders else orders.pop() if len(orders) == 1 else None
        for entry in others:
            period, said = periods.of(entry.row, entry.cell.row_headers, entry.head), entry.said
            if isinstance(said, PrintedDate):
                date = said.settled(is_day_first)
                readings[entry.cell] = Reading(None, period, date and date.iso(), None if date else reasons.DATE_ORDER)
            elif isinstance(said, str):
                is_code = said != reasons.NO_VALUE and Kind.CODE in (entry.head.heading.kind, entry.row.heading.kind)
                readings[entry.cell] = Reading(None, period, None, reasons.CODE if is_code else said)
            elif period:
                readings[entry.cell] = Reading(None, period)


def _excepted_scale(cell: BodyCell, statements: tuple[Sourced, ...]) -> int | None:
    """The scale of a row or column that a statement names as an exception: "in millions, except headcount"."""
    labels = [subject_of(header.text[:LONGEST_LABEL]) for header in (*cell.row_headers[-1:], *cell.column_headers[-1:])]
    for statement, _ in statements:
        for subject, scale in statement.excepted:
            if any(subject in label for label in labels):
                return scale
    return None


def _plain_digits(numbers: list[Number], mark: str | None) -> list[str | None]:
    """Each number's digits with a decimal point and no grouping, or None where its marks can be read two ways."""
    digits = []
    for number in numbers:
        with_point, with_comma = number.amount.numeral
        plain = with_point if mark == POINT or with_point == with_comma else with_comma if mark == COMMA else None
        if plain is None and not (with_point and with_comma):
            # Against its column's habit a numeral stands only if it can be nothing else, unlike "1,2" or "2.4".
            text = number.cell.text
            is_certain = mark is None or number.unit or text.count(",") + text.count(".") + text.count(" ") > 1
            plain = (with_point or with_comma) if is_certain else None
        digits.append(plain)
    return digits


def _without_quantity(number: Number, period: Period | None) -> Reading:
    if number.is_year:
        return Reading(None, period, number.amount.numeral.with_point)
    return Reading(None, period, None, number.reason or reasons.DECIMAL_MARK)
