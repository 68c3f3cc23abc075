"""Statements of scale in the running text that hold for all the tables after them."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from html import unescape

from tuml.schema import Table
from tuml.values.statements import Statement, read_statement

_SCALE = re.compile(r"illions|housands|ILLIONS|HOUSANDS")
_TAG = re.compile(r"<[^<>]*>|^[^<>]*>|<[^<>]*$")
_UNDER_HEADING = re.compile(
    r"(?:notes to\b.{0,60}?statements|discussion and analysis.{0,70}?)[ .]*(?:[-–—(][^()]{0,15}\)? ?){0,2}$", re.I
)
_MARKUP_BEFORE, _MARKUP_AFTER, _WORDS_AROUND = 3000, 600, 200  # characters


def standing_statements(html: str, tables: Sequence[Table]) -> list[tuple[int, Statement]]:
    """Each after its offset: "Tabular amounts are in millions", or "(Dollars in millions)" under "Notes to …"."""
    spans = sorted(table.markup for table in tables if not table.is_layout)
    begins = [span.begin for span in spans]
    found = []
    position = 0
    while word := _SCALE.search(html, position):
        at = word.start()
        table = bisect_right(begins, at) - 1
        if table >= 0 and at < spans[table].end:
            position = spans[table].end
            continue
        position = at + _WORDS_AROUND // 2
        before = _words(html[max(at - _MARKUP_BEFORE, 0) : at])[-_WORDS_AROUND:]
        after = _words(html[at : at + _MARKUP_AFTER])[:_WORDS_AROUND]
        opening = max(before.rfind("("), before.rfind(". ") + 1)
        statement = read_statement(before[opening:] + re.split(r"\)|\. ", after)[0], True)
        is_under_heading = before[opening : opening + 1] == "(" and _UNDER_HEADING.search(before[:opening])
        if statement and statement.scale and (statement.is_for_document or is_under_heading):
            found.append((at, statement))
    return found


def _words(markup: str) -> str:
    return " ".join(unescape(_TAG.sub(" ", markup)).split())
