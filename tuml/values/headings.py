"""What a cell's whole path of row or column headers says."""

import re
from dataclasses import dataclass
from functools import lru_cache

from tuml.values.labels import LONGEST_LABEL, PLAIN, Kind, read_label
from tuml.values.statements import Statement
from tuml.values.times import NEVER, When, merged, read_row_when, read_when
from tuml.values.units import PERCENT

Sourced = tuple[Statement, str]  # and where it stands


@dataclass(frozen=True, slots=True, eq=False)
class Heading:
    """Equal headings are one object, so that most rows of a table share their decisions."""

    kind: Kind | None
    outer_kind: Kind | None  # of a row's section, or of a header over several columns
    statements: tuple[Sourced, ...]  # innermost first
    outer_statements: tuple[Sourced, ...]


@dataclass(slots=True, eq=False)
class Side:
    """A row or a column, as its headers describe it."""

    heading: Heading
    when: When
    is_only_time: bool  # no other words in its own header


_CLASS = re.compile(r"[<>≤≥$]|\d[\d,.]* ?(?:[-–+]|to |or |and )|(?:less|more|under|over) ", re.I)
_PAGE = re.compile(r"(?:page|seite|página)(?: no\.?| number| reference)?|页码", re.I)
_heading = lru_cache(maxsize=4096)(Heading)
_PLAIN_ROW = Side(_heading(None, None, (), ()), NEVER, False)


@lru_cache(maxsize=16_384)
def read_column(texts: tuple[str, ...]) -> Side:
    texts = tuple(filter(None, texts))
    labels = [read_label(text) for text in reversed(texts)]
    kind = next((label.kind for label in labels if label.kind), None)
    statements = tuple((label.statement, "column_header") for label in labels if label.statement)
    outer_kind = None
    if texts and _PAGE.fullmatch(texts[-1]):  # only over a column: a row called Page is a person or a place
        kind = Kind.CODE
    if kind is Kind.PRICE and texts[-1].istitle() and not labels[0].kind and not read_when(texts[-1]).is_only_time:
        kind, outer_kind = None, kind  # "Earnings per share" also stands over "Income" and "Shares"
    if len(texts) > 1:
        # Filings break one header over several rows: "Weighted average" / "exercise" / "price".
        whole = read_label(" ".join(texts))
        if not outer_kind and (kind is None or (kind is Kind.MONEY and whole.kind is Kind.PRICE)):
            kind = whole.kind if whole.kind not in (Kind.CODE, Kind.YEAR) else None
        if not statements and whole.statement and whole.statement.scale:
            statements = ((whole.statement, "column_header"),)
    when = read_when(" | ".join(texts)[-LONGEST_LABEL:]).when
    is_only_time = not texts or read_when(texts[-1][:LONGEST_LABEL]).is_only_time
    return Side(_heading(kind, outer_kind, statements, ()), when, is_only_time)


@lru_cache(maxsize=16_384)
def read_row(texts: tuple[str, ...], own: int, is_under_balance: bool = False) -> Side:
    """The last `own` of the texts stand in the row itself. What is indented under a balance happened after its day."""
    if all(map(_is_plain, texts)):
        return _PLAIN_ROW
    kinds: list[Kind | None] = [None, None]
    statements: list[tuple[Sourced, ...]] = [(), ()]
    when, is_only_time = NEVER, False
    for depth, text in enumerate(reversed(texts)):
        label, is_outer = read_label(text), depth >= own
        kinds[is_outer] = kinds[is_outer] or label.kind
        # Under "Floor space (square feet)", the row "1,001 to 5,000" is in that unit and its numbers are not.
        is_class = is_outer and label.statement and not label.statement.is_scale and _CLASS.match(texts[-1])
        if label.statement and not is_class and not names_a_thing(label.statement, text):
            statements[is_outer] += ((label.statement, "row_header"),)
        part, is_bare = read_row_when(text)
        if (
            part is not NEVER
            and not (when.day and when.year)
            and not (is_outer and is_under_balance and part.day and not part.has_length)
        ):
            when = merged(when, part._replace(edge=None) if is_outer else part)
            is_only_time |= is_bare and not is_outer
    return Side(_heading(kinds[0], kinds[1], statements[0], statements[1]), when, is_only_time)


@lru_cache(maxsize=16_384)
def _is_plain(text: str) -> bool:
    return read_label(text) is PLAIN and read_row_when(text).when is NEVER


def names_a_thing(statement: Statement, text: str) -> bool:
    """A row "Euro" in a list of hedges is about euros, and need not be in them."""
    is_only_words = text.replace(" ", "").replace(".", "").isalpha() and not text.lower().startswith(("in ", "en "))
    return statement.is_whole_text and not statement.is_scale and statement.unit != PERCENT and is_only_words
