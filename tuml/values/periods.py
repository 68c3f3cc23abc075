"""The period of a value, put together from its row's, its column's and its table's words."""

import calendar
import datetime
import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from tuml.schema import HeaderCell, Period, Table
from tuml.values.dates import PrintedDate
from tuml.values.entries import Contents
from tuml.values.headings import Side
from tuml.values.times import CLOSING, NEVER, OPENING, When, merged, read_when, years_in

Path = tuple[HeaderCell, ...]

DAY = datetime.timedelta(days=1)
_COMPANY_WORDS = re.compile(
    r"fiscal|financial year|\bfy|net (?:income|loss|sales|earnings|result)|revenue|per share|total assets|ebit"
    r"|operating (?:income|profit|expenses)|gross (?:profit|margin)|geschäftsjahr|umsatz|exercice|ejercicio"
    r"|chiffre d'affaires|売上高"
)
_MORE_YEARS = re.compile(r"(?<=\d{4})(?:,? (?:and )?\d{4})+")
_SEVERAL_LENGTHS = re.compile(r"(?:three|quarter|months?)-? and ")
_SENTENCE_END = re.compile(r"(?<=[a-z\d)]{2})\. (?=[A-Z])|。")


class FiscalYears:
    """What a document's column headers reveal about its years, for the headers that are only a year."""

    def __init__(self, columns: Iterable[When]) -> None:
        ends: dict[int, set[Period]] = {}
        self.has_interim_periods = False
        for when in columns:
            if when.day and when.year and (when.months or when.weeks) and (period := dated_period(when)):
                if when.months == 12 or (when.weeks or 0) > 51:
                    ends.setdefault(when.year, set()).add(period)
                else:
                    self.has_interim_periods = True
        self.are_in_use = bool(ends) or self.has_interim_periods
        self._periods = {year: min(periods) for year, periods in ends.items() if len(periods) == 1}
        # Where years end in January, "2023" is as often the year that began then as the one that ended.
        self._periods = {year: period for year, period in self._periods.items() if period.end.month > 2}
        last_days = {(period.end.month, period.end.day) for periods in ends.values() for period in periods}
        self.are_calendar_years = last_days == {(12, 31)}

    def period_of(self, when: When) -> Period | None:
        if when.last_month or when.start:
            return _calendar_period(when) if self.are_calendar_years else None
        return _calendar_period(when) if self.are_calendar_years else self._periods.get(when.year or 0)


class TablePeriods:
    def __init__(self, table: Table, stubs: Sequence[str], contents: Contents, years: FiscalYears) -> None:
        self._table = table
        self._years = years
        self._has_affixes = bool(contents.affixes)
        # A date in the title of a list of facts, such as a photograph's caption, is not the time of each fact.
        self._is_dated_from_outside = bool(table.column_headers or contents.affixes)
        stubs = stubs if self._is_dated_from_outside else ()
        self._stub = next((when for text in reversed(stubs) if (when := read_when(text[:300]).when) != NEVER), NEVER)
        self._found: dict[object, Period | None] = {}
        has_dated_columns = any(head.when.year for head in contents.heads.values())
        self._changes = {} if has_dated_columns else _between_balances(list(contents.rows.items()))

    def of(self, row: Side, row_headers: Path, column: Side) -> Period | None:
        when = self._changes.get(row_headers, row.when) if self._changes else row.when
        key = column if when is NEVER else (when, row.is_only_time, column)
        try:
            return self._found[key]
        except KeyError:
            period = self._found[key] = self._compose(when, row.is_only_time, column.when)
            return period

    def _compose(self, row: When, is_bare_row: bool, column: When) -> Period | None:
        if is_bare_row and row.year and column.year and column.day:
            row = NEVER  # the rows of a table of debts as of one day say when each falls due
        if row.day and row.year:
            return dated_period(row)
        if column.is_unclear or row.is_unclear:
            return None
        if row.day and not row.has_length:
            return self._day_in(row, column)
        when = merged(column, row._replace(year=None) if column.year else row)
        if row.year and column.year and not column.day:
            return None  # as in a triangle of accident years and calendar years
        period = self._completed(when)
        edge = row.edge or column.edge
        if period and edge == OPENING and (row.edge or not column.day):
            return Period(None, period.start - DAY) if period.start else None
        return Period(None, period.end) if period and edge == CLOSING else period

    def _day_in(self, row: When, column: When) -> Period | None:
        """A row such as "Balance at January 1" takes its year from the column."""
        whole = self._completed(column)
        day = dated_period(row._replace(year=whole.end.year if whole else column.year))
        if whole and day and day.end > whole.end:
            return dated_period(row._replace(year=whole.end.year - 1))
        return day

    def _completed(self, when: When) -> Period | None:
        if not self._stub.is_unclear and (not self._stub.year or not when.year or self._stub.year == when.year):
            when = merged(when, self._stub) if not when.day or not self._stub.day else when
        if self._is_dated_from_outside and not (when.month or when.last_month or when.start):
            stated, years = self._introduction
            if when.year in years or (not years and stated.day) or (not when.year and len(set(years)) == 1):
                when = merged(when, stated)
        if not when.year:
            return None
        if when.month:
            return dated_period(when)
        if when.is_fiscal or self._years.are_in_use or self._has_affixes or self._is_about_a_company:
            return None if self._years.has_interim_periods and not when.last_month else self._years.period_of(when)
        return _calendar_period(when)

    @cached_property
    def _introduction(self) -> tuple[When, list[int]]:
        """The time in the title or the sentence that introduces the table, and the years that it is said of."""
        table = self._table
        for passage in (*([table.title] if table.title else ()), *table.lead_in[-1:]):
            sentence = _SENTENCE_END.split(passage.text[-300:])[-1]
            if not (years := years_in(sentence)) and "end" not in sentence:
                continue
            when, is_only_time = read_when(_MORE_YEARS.sub("", sentence))
            is_one_time = not when.is_unclear and not _SEVERAL_LENGTHS.search(sentence)
            if is_one_time and (when.day or (when.year and (is_only_time or passage is table.title))):
                return when, years
        return NEVER, []

    @cached_property
    def _is_about_a_company(self) -> bool:
        table = self._table
        passages = [
            passage.text[-300:] for passage in (table.title, table.section_title, *table.lead_in[-1:]) if passage
        ]
        headers = [cell.text[:100] for cell in (*table.table_headers[:5], *table.row_headers[:30])]
        return bool(_COMPANY_WORDS.search("\n".join(passages + headers).lower()))


@lru_cache(maxsize=4096)
def dated_period(when: When) -> Period | None:
    """The period of a time that has at least a year and a month."""
    if not when.year or not when.month:
        return None
    last_day = calendar.monthrange(when.year, when.month)[1]
    end = datetime.date(when.year, when.month, min(when.day or last_day, last_day))
    if when.start:
        year, month = when.start.year or when.year - ((when.start.month or 1) > when.month), when.start.month or 1
        start = datetime.date(year, month, min(when.start.day or 1, calendar.monthrange(year, month)[1]))
        return Period(start, end) if start <= end else None
    if when.weeks:
        return Period(end - DAY * (7 * when.weeks - 1), end)
    if when.months or not when.day:
        return Period(_months_before(end + DAY, when.months or 1), end)
    return Period(None, end)


def _months_before(day: datetime.date, months: int) -> datetime.date:
    year, month = divmod(day.year * 12 + day.month - 1 - months, 12)
    return datetime.date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


def _calendar_period(when: When) -> Period | None:
    return dated_period(when._replace(month=when.last_month or 12, months=when.months if when.last_month else 12))


def _between_balances(rows: Sequence[tuple[Path, Side]]) -> dict[Path, When]:
    """The rows that stand between "Balance at" two days are what changed in the meantime."""
    changes: dict[Path, When] = {}
    opening: tuple[int, datetime.date] | None = None
    for index, (_, row) in enumerate(rows):
        period = dated_period(row.when) if row.when.day and not row.when.has_length else None
        if period and opening and opening[1] < period.end:
            start = opening[1] if opening[1].day == 1 else opening[1] + DAY
            change = row.when._replace(start=PrintedDate(start.year, start.month, start.day), edge=None)
            changes.update(
                {
                    path: change
                    for path, inner in rows[opening[0] + 1 : index]
                    if not (inner.when.year and inner.when.month)
                }
            )
        opening = (index, period.end) if period else opening
    return changes
