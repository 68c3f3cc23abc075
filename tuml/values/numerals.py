"""Digits with their decimal and grouping marks."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

POINT, COMMA = ".", ","

# Groups are threes, or India's twos before a last three.
_WHOLE = r"(?:\d*|[1-9]\d{{0,2}}(?:{0}\d{{3}})+|[1-9]\d?(?:{0}\d\d)+{0}\d{{3}}|[1-9]\d{{0,2}}(?:[ ']\d{{3}})+)"
_FRACTION = r"(?:\d+|(?:\d{3} )+\d{1,3})"
_WITH_POINT = re.compile(rf"{_WHOLE.format(',')}(?:[.·]{_FRACTION})?", re.ASCII)
_WITH_COMMA = re.compile(rf"{_WHOLE.format('[.]')}(?:,{_FRACTION})?", re.ASCII)
_SHAPE = bytes.maketrans(b"23456789", b"11111111")


class Numeral(NamedTuple):
    """Plain digits for each decimal mark under which the printed ones are well formed."""

    with_point: str | None
    with_comma: str | None


def read_numeral(digits: str) -> Numeral:
    fits_point, fits_comma = _fits(digits.encode().translate(_SHAPE))
    if " " in digits or "'" in digits or "·" in digits:
        digits = digits.replace(" ", "").replace("'", "").replace("·", ".")
    return Numeral(
        digits.replace(",", "") if fits_point else None,
        digits.replace(".", "").replace(",", ".") if fits_comma else None,
    )


@lru_cache(maxsize=4096)
def _fits(shape: bytes) -> tuple[bool, bool]:
    digits = shape.decode()
    return bool(_WITH_POINT.fullmatch(digits)), bool(_WITH_COMMA.fullmatch(digits))


def count_votes(numerals: Iterable[Numeral]) -> tuple[int, int]:
    """How many numerals can only have a decimal point, and how many only a decimal comma."""
    points = commas = 0
    for with_point, with_comma in numerals:
        if with_comma is None:
            points += with_point is not None
        elif with_point is None:
            commas += 1
    return points, commas


def elect_mark(points: int, commas: int, wider: str | None) -> str | None:
    """The decimal mark by these votes. One stray "1,2" or "2.4" does not overturn the choice of the wider context."""
    if points + commas == 0 or (points + commas == 1 and wider):
        return wider
    if points > 3 * commas:
        return POINT
    return COMMA if commas > 3 * points else wider
