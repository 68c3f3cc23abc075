"""Which values are sums of others."""

import re
from functools import lru_cache

from tuml.export.contents import Headers, Value
from tuml.features.wording import TOTAL

_WHOLE = re.compile(
    r"(?:consolidated|worldwide|overall|all|totals?|totale|totaal|итого|всего|合计|合計|総数|計|합계)\W*$"
)
_MAY_BE_SUM = re.compile(r"\b(?:net|gross|all|world|global|group|company|combined|konzern|ensemble)\b")
_MOST_PARTS = 60
_FEWEST_DIGITS = 3  # smaller numbers add up by chance


@lru_cache(maxsize=8192)
def says_total(text: str) -> bool:
    text = text[:100].lower()
    return bool(TOTAL.match(text) or _WHOLE.match(text))


def has_total(headers: Headers) -> bool:
    return any(says_total(header.text) for header in headers)


def total_rows(rows: list[list[Value]]) -> list[bool]:
    """For each row, whether it is a total though its label may not say so: it has none, or it adds up those above."""
    labelled = sum(1 for row in rows if row[0].cell.own_row_headers)
    found = [False] * len(rows)
    if 2 * labelled <= len(rows):
        return found
    for number, row in enumerate(rows[2:], 2):
        cell = row[0].cell
        label = cell.row_headers[-1].text if cell.own_row_headers else ""
        is_last = number + 1 == len(rows) or _section(rows[number + 1]) != _section(row)
        if not label or is_last or _MAY_BE_SUM.search(label.lower()):
            found[number] = _adds_up(row, rows[max(number - _MOST_PARTS, 0) : number])
    return found


def _section(row: list[Value]) -> Headers:
    cell = row[0].cell
    return cell.row_headers[:-1] if cell.own_row_headers else cell.row_headers


def _adds_up(row: list[Value], above: list[list[Value]]) -> bool:
    amounts = [(cell, reading.quantity) for cell, _, reading in row if reading.quantity]
    rest = {cell.column_headers: q.value for cell, q in amounts if q.unit != "%"}
    if sum(max(q.value.adjusted() - q.scale + 1, 0) for _, q in amounts if q.unit != "%") < _FEWEST_DIGITS:
        return False
    for count, part in enumerate(reversed(above), 1):
        if has_total(part[0].cell.row_headers[-1:]):
            return False
        for cell, _, reading in part:
            if reading.quantity and cell.column_headers in rest:
                rest[cell.column_headers] -= reading.quantity.value
        if not any(rest.values()):
            return count > 1  # one row that is repeated is no sum
    return False
