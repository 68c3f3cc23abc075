"""Which column headers stand over a cell."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from tuml.assemble.shape import Shape
from tuml.document import Grid
from tuml.features.wording import DATE, YEAR, wording
from tuml.model.stages import COLUMN_HEADER

_MOST_TIERS = 32  # nearest the data; bounds the links of a table that is nearly all headers


class Tier(NamedTuple):
    """One row of headers, left to right, with the grid columns that each reaches."""

    cells: list[int]
    firsts: list[int]
    lasts: list[int]

    def over(self, first: int, last: int) -> list[int]:
        return self.cells[bisect_left(self.lasts, first) : bisect_right(self.firsts, last)]


def _tier(grid: Grid, cells: list[int]) -> Tier:
    return Tier(cells, [grid.columns[cell] for cell in cells], [grid.column_ends[cell] for cell in cells])


class Head:
    """The headers in force for a stretch of rows."""

    def __init__(self, tiers: list[Tier]) -> None:
        self.tiers = tiers
        self.tie_breaks: dict[int, int] = {}  # a blank header, by the last column of the values that need it

    def over(self, first: int, last: int) -> list[int]:
        found = [cell for tier in self.tiers for cell in tier.over(first, last)]
        return [*found, self.tie_breaks[last]] if last in self.tie_breaks else found


def heads(shape: Shape, affixes: dict[int, int]) -> list[tuple[int, Head]]:
    """Each head with the first row that it applies to."""
    grid = shape.grid
    blocks: list[list[int]] = []
    after_data = True
    for row in sorted(shape.column_headers.keys() | shape.values.keys()):
        if row in shape.column_headers:
            if after_data:
                blocks.append([])
            blocks[-1].append(row)
        after_data = row in shape.values
    found = [(0, Head([]))]
    first_value = min((grid.columns[cells[0]] for cells in shape.values.values()), default=0)
    for rows in blocks:
        tiers = [
            _tier(grid, cells)
            for row in rows[-_MOST_TIERS:]
            if (cells := [cell for cell in shape.column_headers[row] if grid.column_ends[cell] >= first_value])
        ]
        for upper in reversed(range(len(tiers) - 1)):
            spread = (_spread(grid, tiers[upper], lower) for lower in (tiers[upper + 1], tiers[-1]))
            tiers[upper] = next((tier for tier in spread if tier is not tiers[upper]), tiers[upper])
        found.append((rows[0], Head(_merged(found[-1][1].tiers, tiers)[-_MOST_TIERS:])))
    if blocks:
        _break_ties(shape, affixes, blocks[0], found[1][1])
    return found


def _merged(old: list[Tier], new: list[Tier]) -> list[Tier]:
    """Headers in mid-table start anew, unless they are only a band, such as a unit or a period, over the old ones."""
    if not old or not new:
        return old or new
    if 2 * max(len(tier.cells) for tier in new) > max(len(tier.cells) for tier in old):
        return new
    merged = list(old)
    for tier in new:
        alike = [n for n, other in enumerate(merged) if (other.firsts, other.lasts) == (tier.firsts, tier.lasts)]
        if alike:
            merged[alike[-1]] = tier
        else:
            merged.append(tier)
    return merged


def _spread(grid: Grid, upper: Tier, lower: Tier) -> Tier:
    """Widen group headers that were written without `colspan` over the whole of their groups."""
    # The first lines of wrapped labels also stand alone over their columns, but those may repeat.
    if 2 * len(upper.cells) > len(lower.cells) or len({grid.texts[cell] for cell in upper.cells}) < len(upper.cells):
        return upper
    under = [lower.over(first, last) for first, last in zip(upper.firsts, upper.lasts, strict=True)]
    if all(len(cells) > 1 for cells in under) or any(grid.row_ends[c] > grid.rows[c] for c in upper.cells):
        return upper
    places = [min(bisect_left(lower.lasts, first), len(lower.cells) - 1) for first in upper.firsts]
    for groups in _groupings([grid.texts[cell] for cell in lower.cells], places):
        if len(groups) == len(places) and all(
            group.start <= place <= group.stop - max(len(cells), 1)
            for place, cells, group in zip(places, under, groups, strict=True)
        ):
            return Tier(upper.cells, [lower.firsts[g[0]] for g in groups], [lower.lasts[g[-1]] for g in groups])
    return upper


def _groupings(labels: list[str], places: list[int]) -> Iterator[list[range]]:
    """Ways in which a row of labels may fall into groups, under headers that stand at these places."""
    if len(places) == 1:
        periods = [n for n, label in enumerate(labels) if wording(label).kind in (YEAR, DATE)]
        if len(periods) > 1:
            yield [range(periods[0], periods[-1] + 1)]
        return
    times = Counter(labels)
    if repeated := [n for n, label in enumerate(labels) if times[label] > 1]:
        starts = [n for n in repeated if labels[n] == labels[repeated[0]]]
        yield [range(start, stop) for start, stop in pairwise([*starts, repeated[-1] + 1])]
    size = len(labels) // len(places)
    if len(labels) % size == 0 and len({place % size for place in places}) == 1:
        yield [range(start, start + size) for start in range(0, len(labels), size)]
    elif places[0] == 0 and all(right - left > 1 for left, right in pairwise([*places, len(labels)])):
        yield [range(start, stop) for start, stop in pairwise([*places, len(labels)])]


def _break_ties(shape: Shape, affixes: dict[int, int], rows: list[int], head: Head) -> None:
    """Where two columns of values would have the same headers, link a blank header too, so that clients keep both."""
    grid = shape.grid
    fullest = max(shape.values.values(), key=len, default=[])
    lasts = [grid.column_ends[cell] for cell in fullest if cell not in affixes]
    paths = [tuple(head.over(last, last)) for last in lasts]
    times = Counter(paths)
    if len(times) < len(paths):
        blanks = [
            cell
            for cell, (row, text) in enumerate(zip(grid.rows, grid.texts, strict=True))
            if row == rows[-1] and not text and shape.labels[cell] == COLUMN_HEADER
        ]
        tier = _tier(grid, blanks)
        for last, path in zip(lasts, paths, strict=True):
            if times[path] > 1 and (blank := tier.over(last, last)):
                head.tie_breaks[last] = blank[0]
