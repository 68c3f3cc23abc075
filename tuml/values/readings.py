"""From a document's tables to the reading of each body cell."""

from collections.abc import Sequence

from tuml.schema import BodyCell, HeaderCell, Period, Quantity, Reading, Table
from tuml.values import reasons
from tuml.values.amounts import exact_value
from tuml.values.carrying import carry_signs
from tuml.values.dates import PrintedDate
from tuml.values.doubts import mark_doubts
from tuml.values.entries import Contents, Entry, read_contents
from tuml.values.headings import Heading, Surroundings, read_column, read_row
from tuml.values.labels import Kind
from tuml.values.locales import Locale, read_locale
from tuml.values.measures import Decision, Marks, Setting, decide
from tuml.values.numerals import POINT, count_votes, elect_mark
from tuml.values.periods import FiscalYears, TablePeriods, between_balances
from tuml.values.times import When
from tuml.values.units import CURRENCIES

AFFIX = Reading(is_affix=True)
Path = tuple[HeaderCell, ...]


def read_document(tables: Sequence[Table], language: str) -> dict[BodyCell, Reading]:
    locale = read_locale(tables, language)
    readers = [TableReader(table, locale) for table in tables if table.body_cells]
    points, commas = sum(reader.votes[0] for reader in readers), sum(reader.votes[1] for reader in readers)
    mark = elect_mark(points, commas, locale.decimal_mark if not (points and commas) or language else None)
    years = FiscalYears({when for reader in readers for _, when in reader.columns.values()})
    readings: dict[BodyCell, Reading] = {}
    for reader in readers:
        reader.read(mark, years, readings)
    return readings


class TableReader:
    def __init__(self, table: Table, locale: Locale) -> None:
        self.table = table
        self.locale = locale
        self.contents: Contents = read_contents(table)
        self.rows: dict[Path, tuple[Heading, When]] = {}
        self.columns: dict[Path, tuple[Heading, When]] = {}
        for cell in table.body_cells:
            if cell.text:
                if cell.row_headers not in self.rows:
                    texts = tuple([header.text for header in cell.row_headers])
                    self.rows[cell.row_headers] = read_row(texts, cell.own_row_headers)
                if cell.column_headers not in self.columns:
                    texts = tuple([header.text for header in cell.column_headers if header.text])
                    self.columns[cell.column_headers] = read_column(texts)
        self.column_votes = [
            count_votes([entry.amount.numeral for entry in column]) for column in self.contents.columns
        ]
        self.votes = sum(points for points, _ in self.column_votes), sum(commas for _, commas in self.column_votes)

    def read(self, document_mark: str | None, years: FiscalYears, readings: dict[BodyCell, Reading]) -> None:
        contents = self.contents
        around = Surroundings(self.table, contents)
        has_currency = any(entry.unit in CURRENCIES for column in contents.columns for entry in column)
        is_scaled = (
            any(s.scale for s, _ in around.outside)
            or any(s.scale for column in contents.columns for _, (s, _) in around.lines_over(column[0].cell))
            or any(s.scale for heading, _ in self.columns.values() for s, _ in heading.statements)
        )
        is_ledger = (
            bool(contents.affixes)
            or (is_scaled and has_currency)
            or (has_currency and any(when.year for _, when in self.columns.values()))
        )
        carry_signs(contents, is_ledger)
        periods = TablePeriods(self.table, around.stubs, years, bool(contents.affixes))
        if not any(when.day and when.year for _, when in self.columns.values()):
            dated = between_balances([when for _, when in self.rows.values()])
            self.rows = {
                path: (heading, when) for (path, (heading, _)), when in zip(self.rows.items(), dated, strict=True)
            }
        mark_doubts(self.table, contents, self.rows, self.columns, self.locale, is_ledger or is_scaled or has_currency)
        has_share_column = any(heading.kind is Kind.SHARES for heading, _ in self.columns.values())
        table_mark = elect_mark(*self.votes, document_mark)
        decisions: dict[tuple[object, ...], Decision] = {}
        for column, votes in zip(contents.columns, self.column_votes, strict=True):
            mark = elect_mark(*votes, table_mark)
            column_has_currency = any(entry.unit in CURRENCIES or entry.carried in CURRENCIES for entry in column)
            lines = around.lines_over(column[0].cell)
            passed, statements = 0, around.outside
            if lines and lines[0][0] > column[-1].cell.row_index_begin:
                statements = (lines[0][1], *statements)
            for entry in column:
                cell = entry.cell
                while passed < len(lines) and lines[passed][0] <= cell.row_index_begin:
                    statements = (lines[passed][1], *statements[:8])
                    passed += 1
                row, row_when = self.rows[cell.row_headers]
                head, column_when = self.columns[cell.column_headers]
                period = periods.of(row_when, column_when)
                if entry.reason:
                    readings[cell] = _without_quantity(entry, period)
                    continue
                with_point, with_comma = entry.amount.numeral
                digits = with_point if mark == POINT or with_point == with_comma else with_comma if mark else None
                if digits is None:
                    if "," in cell.text and "." in cell.text or (mark is None and None in (with_point, with_comma)):
                        digits = with_point or with_comma
                    if digits is None:
                        readings[cell] = Reading(None, period, None, reasons.DECIMAL_MARK)
                        continue
                has_cents = "." in digits[:-2]
                in_row = around.in_rows.get(cell.row_index_begin)
                key = (
                    entry.unit,
                    entry.scale,
                    entry.carried,
                    has_cents,
                    column_has_currency,
                    row,
                    head,
                    statements,
                    in_row,
                )
                decision = decisions.get(key)
                if decision is None:
                    setting = Setting((in_row, *statements) if in_row else statements, has_currency, has_share_column)
                    decision = decide(Marks(*key[:5]), row, head, setting)  # type: ignore[arg-type]
                    decision = decision._replace(unit=self.locale.currencies.get(decision.unit or "", decision.unit))
                    decisions[key] = decision
                unit, scale, scale_source, unit_source, _, reason = decision
                if reason:
                    readings[cell] = Reading(None, period, None, reason)
                    continue
                value = exact_value(digits, scale + entry.amount.exponent, bool(entry.sign))
                readings[cell] = Reading(Quantity(value, unit, scale, scale_source, unit_source), period)
        for cell in contents.affixes:
            readings[cell] = AFFIX
        orders = {said.is_day_first for _, said in contents.others if isinstance(said, PrintedDate)} - {None}
        is_day_first = orders.pop() if len(orders) == 1 else None if orders else self.locale.is_day_first
        for cell, said in contents.others:
            period = periods.of(self.rows[cell.row_headers][1], self.columns[cell.column_headers][1])
            if isinstance(said, PrintedDate):
                date = said.settled(is_day_first)
                readings[cell] = Reading(None, period, date and date.iso(), None if date else reasons.DATE_ORDER)
            elif said or period:
                readings[cell] = Reading(None, period, None, said)


def _without_quantity(entry: Entry, period: Period | None) -> Reading:
    if entry.reason == "year":
        return Reading(None, period, entry.amount.numeral.with_point)
    return Reading(None, period, None, entry.reason)
