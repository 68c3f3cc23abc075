"""The columns of a table, from the white space between its phrases."""

import re
from bisect import bisect_left, insort
from itertools import pairwise

import numpy as np

from tuml.readers.pdf.parts import Extent, Line, Phrase

_STEPS = 2_000  # across the table, at which white space is measured
_YEAR = re.compile(r"(?:FY)?(?:19|20)\d\d\w{0,2}")


class Columns:
    """The fewest columns that keep the phrases of each line apart, save those that reach across many others."""

    def __init__(self, header: list[Line], body: list[Line]) -> None:
        self.dividers = _dividers(header, body)
        found: list[list[Phrase]] = [[] for _ in range(len(self.dividers) + 1)]
        for lines in (body, header[::-1]):
            empty = {index for index, phrases in enumerate(found) if not phrases}
            for phrase in (phrase for line in lines for phrase in line.phrases):
                first, last = self._between(phrase.x0, phrase.x1)
                if first == last and first in empty:
                    found[first].append(phrase)
        bounds = [min(line.x0 for line in header + body), *self.dividers, max(line.x1 for line in header + body)]
        self.extents: list[Extent] = [
            (min(phrase.x0 for phrase in phrases), max(phrase.x1 for phrase in phrases)) if phrases else (left, right)
            for phrases, (left, right) in zip(found, pairwise(bounds), strict=True)
        ]

    def _between(self, x0: float, x1: float) -> tuple[int, int]:
        return bisect_left(self.dividers, x0), bisect_left(self.dividers, x1)

    def reach(self, phrase: Phrase) -> range:
        """The columns that `phrase` stands in."""
        first, last = self._between(phrase.x0, phrase.x1)
        if first < last and phrase.x1 < self.extents[last][0] + 0.3 * phrase.size:
            last -= 1
        if first < last and phrase.x0 > self.extents[first][1] - 0.3 * phrase.size:
            first += 1
        if first < last and phrase.is_value:
            first = last = bisect_left(self.dividers, phrase.centre)
        return range(first, last + 1)

    def within(self, x0: float, x1: float) -> range:
        """The columns whose middles lie between `x0` and `x1`."""
        inside = [index for index, (left, right) in enumerate(self.extents) if x0 < (left + right) / 2 < x1]
        return range(inside[0], inside[-1] + 1) if inside else range(0)

    def separate(self, line: Line) -> Line:
        """Cut phrases that are really two close cells."""
        return Line([part for phrase in line.phrases for part in self._parts(phrase)])

    def _parts(self, phrase: Phrase) -> list[Phrase]:
        first, last = self._between(phrase.x0, phrase.x1)
        if first == last or phrase.is_value:
            return [phrase]
        gaps = [right.x0 - left.x1 for left, right in pairwise(phrase.words)]
        usual = min((gap for gap in gaps if gap > 0.14 * phrase.size), default=0.0)
        for index, gap in reversed(list(enumerate(gaps, start=1))):
            before, after = phrase.words[:index], phrase.words[index:]
            left, right = (bisect_left(self.dividers, (word.x0 + word.x1) / 2) for word in (before[-1], after[0]))
            if left == right or gap < 0.1 * phrase.size:
                continue
            one, other = Phrase(before, phrase.page), Phrase(after, phrase.page)
            wide = gap > 0.38 * phrase.size and (gap > 1.3 * usual or len(gaps) == 1) and len(one.text) > 1
            fitting = self._fits(other, right) and (other.is_value or (len(before) < 8 and self._ends_in(one, left)))
            years = _YEAR.fullmatch(before[-1].text) and _YEAR.fullmatch(after[0].text)
            if wide or years or (fitting and (gap > 1.15 * usual or other.is_value or self._is_flush_in_each(phrase))):
                for part in (one, other):
                    part.fill, part.rule_above, part.rule_below = phrase.fill, phrase.rule_above, phrase.rule_below
                return self._parts(one) + self._parts(other)
        return [phrase]

    def _fits(self, phrase: Phrase, column: int) -> bool:
        """Whether `phrase` is flush with a side of `column`, or centred in it."""
        x0, x1 = self.extents[column]
        offset = min(abs(phrase.x0 - x0), abs(phrase.x1 - x1), abs(phrase.centre - (x0 + x1) / 2))
        return offset < 0.2 * phrase.size and self._between(phrase.x0 + 1, phrase.x1 - 1) == (column, column)

    def _is_flush_in_each(self, phrase: Phrase) -> bool:
        """Whether a word of `phrase` ends with each of its columns, which no spanning header does by chance."""
        first, last = self._between(phrase.x0, phrase.x1)
        ends = [x1 for _, x1 in self.extents[first : last + 1]]
        return all(any(abs(word.x1 - end) < 0.1 * word.size for word in phrase.words) for end in ends)

    def _ends_in(self, phrase: Phrase, column: int) -> bool:
        """Whether some last words of `phrase` fit `column`."""
        return any(self._fits(Phrase(phrase.words[index:], phrase.page), column) for index in range(len(phrase.words)))


def _dividers(header: list[Line], body: list[Line]) -> list[float]:
    left, right = min(line.x0 for line in header + body), max(line.x1 for line in header + body)
    step = max(right - left, 1) / _STEPS

    def steps(x0: float, x1: float) -> tuple[int, int]:
        return int((x0 - left) / step) + 1, int((x1 - left) / step)

    crossed, clear = np.zeros(_STEPS + 2), np.zeros(_STEPS + 2)
    gaps = set()
    for lines, weight in ((body, 1.0), (header, 0.3)):
        for line in lines:
            for phrase in line.phrases:
                begin, end = steps(phrase.x0, phrase.x1)
                crossed[max(begin - 1, 0) : end + 1] += weight * (1 if len(line.phrases) > 1 else 0.05)
            for one, other in pairwise(line.phrases):
                begin, end = steps(one.x1, other.x0)
                if begin < end:
                    clear[begin:end] += weight
                    gaps.add((begin, end))
    for above, below in pairwise(body):  # a label centred beside two rows shares a line with neither
        if len(above.phrases) == 1 and (below.pitch(above) or 1) < 0.95:
            begin, end = steps(above.x1, below.x0)
            if begin < end:
                clear[begin:end] += 1
                gaps.add((begin, end))
    fitness = clear - 3 * crossed
    chosen: list[int] = []
    for begin, end in sorted(gaps, key=lambda gap: (gap[1] - gap[0], gap)):
        best = np.flatnonzero(fitness[begin:end] >= fitness[begin:end].max() - 1e-9)
        place = begin + int(best[len(best) // 2])
        if bisect_left(chosen, begin) == bisect_left(chosen, end) and crossed[place] < clear[place]:
            insort(chosen, place)
    return [left + place * step for place in _without_empty(chosen, header + body, left, step)]


def _without_empty(chosen: list[int], lines: list[Line], left: float, step: float) -> list[int]:
    """Drop a divider that has no phrase of its own on its right."""
    centres = {bisect_left(chosen, (phrase.centre - left) / step) for line in lines for phrase in line.phrases}
    return [place for index, place in enumerate(chosen, start=1) if index in centres]
