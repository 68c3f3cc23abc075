"""Digits that are no quantity (years, footnote marks), and signs and percentages that cannot be trusted."""

import re
from itertools import chain

from tuml.schema import Table
from tuml.values import reasons
from tuml.values.amounts import BRACKETS, MINUS, TRIANGLE
from tuml.values.entries import Contents, Number
from tuml.values.labels import Kind
from tuml.values.locales import COMMA_LANGUAGES

_SPREAD = re.compile(r"\b(?:s\.?[ed]\b|std|standard (?:err|dev)|t-stat|in (?:parenthes|brackets))", re.I)
_ACCOUNTS = re.compile(
    r"loss|\bnet\b|expense|cost|income|profit|change|amount|balance|total|result|ergebnis|\btax", re.I
)
_SPACED = re.compile(r"\d \d{3}")
_WITH_COMMAS = re.compile(r"\d,\d{3}(?:[,.]|\)?$)")
_TWO_NUMBERS = re.compile(r"[1-9]\d\d(?: [1-9]\d\d)+")
_GROUPED = re.compile(r"\d[, ]\d{3}")


def mark_doubts(table: Table, contents: Contents, language: str, is_about_money: bool) -> None:
    """Set `Number.reason` or `Number.is_year` where a number is not what it seems."""
    columns = [column.numbers for column in contents.columns]
    everything = list(chain.from_iterable(columns))
    uses_minus = not is_about_money and any(number.sign == MINUS for number in everything)
    marked = [n for n in everything if n.amount.mark or n.sign == TRIANGLE or n.cell.marks]
    has_pence = bool(marked) and "p" not in table.footnotes and ("£" in table.text or "pence" in table.text.lower())
    for number in marked:
        number.unit = "GBX" if has_pence and number.amount.mark == "p" else number.unit
        number.reason = _doubt_of_marks(number, table, language, is_about_money)
    _doubt_spaces(everything, language)
    for left, numbers in zip([[], *columns], columns, strict=False):
        _find_footnote_marks(numbers, left)
        if not is_about_money:
            _doubt_brackets(numbers, uses_minus, table)
        _doubt_percentages(numbers)
        _find_years(numbers)


def _doubt_of_marks(number: Number, table: Table, language: str, is_about_money: bool) -> str | None:
    cell, mark = number.cell, number.amount.mark or ""
    if number.sign == TRIANGLE and (language not in ("ja", "ko") or "▼" in cell.text or "▽" in cell.text):
        return reasons.SIGN  # elsewhere a triangle shows a trend
    if mark.isdigit() and mark not in table.footnotes and not (is_about_money and len(mark) == 1):
        return reasons.SEVERAL
    is_power = cell.text == "10" and cell.marks and cell.marks[0].lstrip("-−").isdigit()
    return reasons.SCALE if is_power and cell.marks[0] not in table.footnotes else None


def _find_footnote_marks(numbers: list[Number], left: list[Number]) -> None:
    """A column of nothing but "(1)" and "(2)", hard against the numbers and without a header of its own."""
    if not left or not all(n.sign == BRACKETS and len(n.cell.text) == 3 and not n.unit for n in numbers):
        return
    edges = {(number.cell.row_index_begin, number.cell.column_index_end + 1) for number in left}
    is_adjacent = all((number.cell.row_index_begin, number.cell.column_index_begin) in edges for number in numbers)
    if is_adjacent and set(numbers[0].cell.column_headers) <= set(left[0].cell.column_headers):
        for number in numbers:
            number.reason = reasons.FOOTNOTE


def _doubt_brackets(numbers: list[Number], uses_minus: bool, table: Table) -> None:
    """Outside accounts, brackets also hold standard errors, shares of a total and uncertain figures."""
    bracketed = [number for number in numbers if number.sign == BRACKETS and not number.reason]
    is_account = bool(bracketed and _ACCOUNTS.search(table.text[:2000]))
    for number in bracketed:
        cell = number.cell
        headers = " ".join(header.text[:100] for header in (*cell.row_headers[-1:], *cell.column_headers[-2:]))
        is_unlabelled = numbers[0].cell.own_row_headers > cell.own_row_headers == 0
        is_no_sum = (
            not _ACCOUNTS.search(headers) if len(bracketed) == len(numbers) else len(cell.text) < 5 and not is_account
        )
        if uses_minus or is_unlabelled or is_no_sum or ")" not in cell.text or _SPREAD.search(headers):
            number.reason = reasons.SIGN


def _doubt_spaces(numbers: list[Number], language: str) -> None:
    """Two lines of a cell, 250 and 500, look like one number in groups."""
    spaced = [number for number in numbers if " " in number.cell.text and _SPACED.search(number.cell.text)]
    if not spaced:
        return
    with_commas = sum(bool(_WITH_COMMAS.search(number.cell.text)) for number in numbers)
    is_habit = language in COMMA_LANGUAGES or not all(_TWO_NUMBERS.fullmatch(number.cell.text) for number in spaced)
    if (with_commas > len(spaced) and language not in COMMA_LANGUAGES) or not is_habit:
        for number in spaced:
            number.reason = reasons.SEVERAL


def _doubt_percentages(numbers: list[Number]) -> None:
    """Under "Win %", .615 is a share of one."""
    is_fraction = numbers[0].head.heading.kind is Kind.PERCENT and any(n.cell.text[0] == "." for n in numbers)
    if is_fraction and all(re.fullmatch(r"\.\d{3}|1\.000", number.cell.text) for number in numbers):
        for number in numbers:
            number.reason = reasons.SCALE


def _find_years(numbers: list[Number]) -> None:
    bare = [(n, n.amount.numeral.with_point or "") for n in numbers if n.amount.is_bare and len(n.cell.text) > 3]
    long = [(number, digits) for number, digits in bare if len(digits) > 3 and not number.unit]
    years = [(number, digits) for number, digits in long if len(digits) == 4 and "1000" <= digits < "2200"]
    if not years:
        return
    modern = sum("1500" <= digits < "2100" for _, digits in years)
    is_all_years = modern > 0.8 * len(numbers)
    groups_thousands = any(_GROUPED.search(number.cell.text) for number in numbers)
    for number, digits in years:
        row, head = number.row.heading, number.head.heading
        if Kind.YEAR in (head.kind, row.kind):
            number.is_year = True
        elif head.kind or row.kind or head.statements or row.statements or len(long) > modern:
            continue
        elif number.head.when.year or (number.row.is_only_time and not is_all_years):
            continue  # a figure for a year is not itself one
        elif groups_thousands or (is_all_years and modern > 2):
            number.is_year = True
        elif "1900" <= digits <= "2050" and (is_all_years or not number.cell.column_headers):
            number.reason = reasons.YEAR_OR_NUMBER
