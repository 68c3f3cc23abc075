"""Digits that are no quantity (years, codes, footnote marks), and signs that cannot be trusted."""

import re

from tuml.schema import Table
from tuml.values import reasons
from tuml.values.amounts import BRACKETS, MINUS, TRIANGLE
from tuml.values.entries import Contents, Number
from tuml.values.labels import Kind

_SPREAD = re.compile(r"\b(?:s\.?[ed]\b|std|standard (?:err|dev)|t-stat|in (?:parenthes|brackets))", re.I)
_GROUPED = re.compile(r"\d[, ]\d{3}")


def mark_doubts(table: Table, contents: Contents, language: str, is_about_money: bool) -> None:
    """Set `Number.reason` or `Number.is_year` where a number is not what it seems."""
    uses_minus = not is_about_money and any(n.sign == MINUS for column in contents.columns for n in column.numbers)
    has_pence = None
    left_edges: set[tuple[int, int]] = set()
    for at, column in enumerate(contents.columns):
        numbers = column.numbers
        for number in [n for n in numbers if n.amount.mark or n.sign == TRIANGLE or n.cell.marks]:
            if number.amount.mark == "p" and "p" not in table.footnotes:
                has_pence = "£" in table.text or "pence" in table.text if has_pence is None else has_pence
                number.unit = "GBX" if has_pence else number.unit
            number.reason = _doubt_of_marks(number, table, language, is_about_money)
        if at and all(n.sign == BRACKETS and len(n.cell.text) == 3 and not n.unit for n in numbers):
            left_edges = {
                (n.cell.row_index_begin, n.cell.column_index_end + 1) for n in contents.columns[at - 1].numbers
            }
            _find_footnote_marks(numbers, left_edges, contents.columns[at - 1].numbers[0])
        if not is_about_money:
            _doubt_brackets(numbers, uses_minus)
        _find_years(numbers)


def _doubt_of_marks(number: Number, table: Table, language: str, is_about_money: bool) -> str | None:
    cell, mark = number.cell, number.amount.mark or ""
    if number.sign == TRIANGLE and (language not in ("ja", "ko") or "▼" in cell.text or "▽" in cell.text):
        return reasons.SIGN  # elsewhere a triangle shows a trend
    if mark.isdigit() and mark not in table.footnotes and not (is_about_money and len(mark) == 1):
        return reasons.SEVERAL
    is_power = cell.text == "10" and cell.marks and cell.marks[0].lstrip("-−").isdigit()
    return reasons.SCALE if is_power and cell.marks[0] not in table.footnotes else None


def _find_footnote_marks(numbers: list[Number], left_edges: set[tuple[int, int]], neighbour: Number) -> None:
    """A column of nothing but "(1)" and "(2)", hard against the numbers and without a header of its own."""
    is_adjacent = all((n.cell.row_index_begin, n.cell.column_index_begin) in left_edges for n in numbers)
    if is_adjacent and set(numbers[0].cell.column_headers) <= set(neighbour.cell.column_headers):
        for number in numbers:
            number.reason = reasons.FOOTNOTE


def _doubt_brackets(numbers: list[Number], uses_minus: bool) -> None:
    """Outside accounts, brackets also hold standard errors, shares of a total and uncertain figures."""
    bracketed = [number for number in numbers if number.sign == BRACKETS and not number.reason]
    for number in bracketed:
        cell = number.cell
        headers = " ".join(header.text[:100] for header in (*cell.row_headers[-1:], *cell.column_headers[-2:]))
        is_unlabelled = not cell.own_row_headers and numbers[0].cell.own_row_headers > 0
        if uses_minus or is_unlabelled or len(bracketed) == len(numbers) > 2 or _SPREAD.search(headers):
            number.reason = reasons.SIGN


def _find_years(numbers: list[Number]) -> None:
    long = [number for number in numbers if number.amount.is_bare and len(number.cell.text) > 3 and not number.unit]
    years = [number for number in long if len(number.cell.text) == 4 and 1500 <= int(number.cell.text) < 2100]
    if not years:
        return
    is_all_years = len(years) > 0.8 * len(numbers)
    groups_thousands = any(_GROUPED.search(number.cell.text) for number in numbers)
    for number in years:
        row, head = number.row.heading, number.head.heading
        kind = head.kind or row.kind
        if Kind.YEAR in (head.kind, row.kind):
            number.is_year = True
        elif kind or head.statements or row.statements or len(long) > len(years):
            continue
        elif (is_all_years and len(years) > 2) or groups_thousands:
            number.is_year = True
        elif 1900 <= int(number.cell.text) <= 2050 and (is_all_years or not number.cell.column_headers):
            number.reason = reasons.YEAR_OR_NUMBER
