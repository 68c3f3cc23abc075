"""Digits that are no quantity (years, codes, footnote marks), and signs that cannot be trusted."""

import re
from collections.abc import Mapping

from tuml.schema import HeaderCell, Table
from tuml.values import reasons
from tuml.values.amounts import BRACKETS, MINUS, TRIANGLE
from tuml.values.entries import Contents, Entry
from tuml.values.headings import Heading
from tuml.values.labels import Kind
from tuml.values.locales import Locale
from tuml.values.times import When

Headings = Mapping[tuple[HeaderCell, ...], tuple[Heading, When]]
IS_YEAR = "year"
_SPREAD = re.compile(r"\b(?:s\.?[ed]|std|standard (?:err|dev)|t-stat|in (?:parenthes|brackets))", re.I)


def mark_doubts(
    table: Table, contents: Contents, rows: Headings, columns: Headings, locale: Locale, is_about_money: bool
) -> None:
    """Set `Entry.reason` where a number is not what it seems."""
    uses_minus = any(entry.sign == MINUS for column in contents.columns for entry in column)
    for column in contents.columns:
        for entry in column:
            amount = entry.amount
            if amount.mark:
                _settle_mark(entry, table, is_about_money)
            if entry.sign == TRIANGLE and (locale.language not in ("ja", "ko") or re.search("[▼▽]", entry.cell.text)):
                entry.reason = reasons.SIGN
            if entry.cell.marks and entry.cell.text == "10" and entry.cell.marks[0] not in table.footnotes:
                entry.reason = reasons.SCALE if entry.cell.marks[0].lstrip("-−").isdigit() else None
        if not is_about_money:
            _doubt_brackets(column, uses_minus)
        _find_years_and_codes(column, rows, columns)


def _settle_mark(entry: Entry, table: Table, is_about_money: bool) -> None:
    mark = entry.amount.mark or ""
    if mark.isdigit() and mark not in table.footnotes and not (is_about_money and len(mark) == 1):
        entry.reason = reasons.SEVERAL
    elif mark == "p" and mark not in table.footnotes and ("£" in table.text or "pence" in table.text):
        entry.unit = "GBX"


def _doubt_brackets(column: list[Entry], uses_minus: bool) -> None:
    """Outside accounts, brackets also hold standard errors, shares of a total and uncertain figures."""
    bracketed = [entry for entry in column if entry.sign == BRACKETS]
    for entry in bracketed:
        cell = entry.cell
        headers = " ".join(header.text[:100] for header in (*cell.row_headers[-1:], *cell.column_headers[-2:]))
        if uses_minus or len(bracketed) == len(column) > 2 or _SPREAD.search(headers):
            entry.reason = reasons.SIGN


def _find_years_and_codes(column: list[Entry], rows: Headings, columns: Headings) -> None:
    bare = [entry for entry in column if entry.amount.is_bare and not entry.unit]
    long = [entry for entry in bare if len(entry.cell.text) > 3]
    years = [entry for entry in long if len(entry.cell.text) == 4 and 1500 <= int(entry.cell.text) < 2100]
    if not years:
        return
    has_plain_thousands = len(long) > len(years)
    is_all_years = len(years) > 0.8 * len(column)
    groups_thousands = any(re.search(r"\d[, ]\d{3}", entry.cell.text) for entry in column)
    for entry in years:
        row, head = rows[entry.cell.row_headers][0], columns[entry.cell.column_headers][0]
        kind = head.kind or row.kind
        if kind is Kind.YEAR:
            entry.reason = IS_YEAR
        elif kind or head.statements or row.statements or has_plain_thousands:
            continue
        elif (is_all_years and len(years) > 2) or groups_thousands:
            entry.reason = IS_YEAR
        elif 1900 <= int(entry.cell.text) <= 2050 and (is_all_years or not entry.cell.column_headers):
            entry.reason = reasons.YEAR_OR_NUMBER
