"""Tables whose cells are all fenced in by rules."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from tuml.readers.pdf.drawings import join_rules
from tuml.readers.pdf.lines import find_lines
from tuml.readers.pdf.parts import Grid, Line, Page, Phrase, Rule, Slot

_SNAP = 3.0  # rules this close are one, as where each cell has a frame of its own
_MOST_CROSSINGS = 250_000  # more is a map or a plan


def find_ruled(page: Page, phrases: list[Phrase]) -> tuple[list[Grid], list[Phrase]]:
    """The page's ruled tables, and the phrases outside them."""
    grids = []
    for horizontals, verticals in _networks(page):
        xs, ys = _edges(verticals, horizontals), _edges(horizontals, verticals)
        inside: list[Phrase] = []
        outside: list[Phrase] = []
        for phrase in phrases:
            is_inside = xs[0] < phrase.centre < xs[-1] and ys[0] < _height(phrase) < ys[-1]
            (inside if is_inside else outside).append(phrase)
        if len(xs) < 3 or len(inside) < 2:
            continue
        grid = Grid([], list(pairwise(xs)), page, (xs[0], ys[0], xs[-1], ys[-1]), ruled=True)
        contents = _fill(grid, _cells(xs, ys, horizontals, verticals), inside, xs, ys)
        if _is_whole_table(grid, contents, outside):
            grids.append(grid)
            phrases = _adopt_header(grid, outside, xs)
    return grids, phrases


def _adopt_header(grid: Grid, outside: list[Phrase], xs: list[float]) -> list[Phrase]:
    """Give `grid` the column headers that stand on top of its frame, and return the other phrases."""
    x0, top, x1, bottom = grid.box
    first_row = [slot.phrases[0] for slot in grid.slots if slot.row == grid.slots[0].row]
    if all(phrase.bold for phrase in first_row):
        return outside
    above = [p for p in outside if x0 < p.centre < x1 and 0 < top - p.baseline < 6 * p.size]
    cells: dict[int, list[Phrase]] = {}
    for line in reversed(find_lines(above)):
        columns = [bisect_left(xs, phrase.centre) - 1 for phrase in line.phrases]
        fits = len(set(columns)) == len(columns) and all(
            xs[column] - _SNAP < phrase.x0 and phrase.x1 < xs[column + 1] + _SNAP and not phrase.text.endswith(":")
            for column, phrase in zip(columns, line.phrases, strict=True)
        )
        if cells:  # an earlier line of the same headers
            belongs = top - line.baseline < 0.7 * line.size and set(columns) <= set(cells) and columns != [0]
        else:
            belongs = top - line.baseline < 1.2 * line.size and len(columns) >= max(2, len(xs) - 2) and not line.values
        if not (fits and belongs):
            break
        for column, phrase in zip(columns, line.phrases, strict=True):
            cells.setdefault(column, []).insert(0, phrase)
        top = line.top
    if cells:
        for slot in grid.slots:
            slot.row += 1
        grid.slots[:0] = [Slot(0, column, phrases) for column, phrases in sorted(cells.items())]
        grid.box = x0, top, x1, bottom
    taken = {id(word) for phrases in cells.values() for phrase in phrases for word in phrase.words}
    return [phrase for phrase in outside if id(phrase.words[0]) not in taken]


def _height(phrase: Phrase) -> float:
    return phrase.baseline - 0.3 * phrase.size


def _networks(page: Page) -> list[tuple[list[Rule], list[Rule]]]:
    """The sets of horizontal and vertical rules that touch each other, smallest first."""
    if not page.verticals or not 0 < len(page.horizontals) * len(page.verticals) <= 4 * _MOST_CROSSINGS:
        return []
    horizontals, verticals = (join_rules(rules, _SNAP, _SNAP) for rules in (page.horizontals, page.verticals))
    if len(horizontals) * len(verticals) > _MOST_CROSSINGS:
        return []
    y, left, right = np.array(horizontals).T[:, :, None]
    x, top, bottom = np.array(verticals).T[:, None, :]
    touch = (left - _SNAP <= x) & (x <= right + _SNAP) & (top - _SNAP <= y) & (y <= bottom + _SNAP)
    networks = []
    unseen = touch.any(axis=1)
    while unseen.any():
        across = np.arange(len(horizontals)) == unseen.argmax()
        while (reached := touch[:, touch[across].any(axis=0)].any(axis=1)).sum() > across.sum():
            across = reached
        unseen &= ~across
        down = touch[across].any(axis=0)
        networks.append(
            ([horizontals[i] for i in np.flatnonzero(across)], [verticals[i] for i in np.flatnonzero(down)])
        )
    return sorted(networks, key=lambda network: max(rule.end - rule.start for rule in network[0]))


def _edges(rules: list[Rule], crossing: list[Rule]) -> list[float]:
    """The positions of `rules`, and the ends of the `crossing` ones where the table has no outer frame."""
    edges = sorted({rule.position for rule in rules})
    start, end = min(rule.start for rule in crossing), max(rule.end for rule in crossing)
    return [start] * (start < edges[0] - 2 * _SNAP) + edges + [end] * (end > edges[-1] + 2 * _SNAP)


def _walls(rules: list[Rule], edges: list[float], along: list[float]) -> np.ndarray:
    """For each of `edges`, and each stretch between two of `along`, whether a rule is drawn there."""
    middles = (np.array(along[1:]) + along[:-1]) / 2
    walls = np.zeros((len(edges), len(middles)), dtype=bool)
    for rule in rules:
        walls[bisect_left(edges, rule.position)] |= (rule.start <= middles) & (middles <= rule.end)
    return walls


def _cells(xs: list[float], ys: list[float], horizontals: list[Rule], verticals: list[Rule]) -> Iterator[Slot]:
    above, beside = _walls(horizontals, ys, xs), _walls(verticals, xs, ys).T
    taken = np.zeros((len(ys) - 1, len(xs) - 1), dtype=bool)
    for row, column in np.ndindex(taken.shape):
        if taken[row, column]:
            continue
        right, bottom = column + 1, row + 1
        while right < len(xs) - 1 and not beside[row, right] and not taken[row, right]:
            right += 1
        while bottom < len(ys) - 1 and not (
            above[bottom, column:right].any() or beside[bottom, column + 1 : right].any()
        ):
            bottom += 1
        taken[row:bottom, column:right] = True
        yield Slot(row, column, [], bottom - row, right - column, (xs[column], ys[row], xs[right], ys[bottom]))


def _fill(
    grid: Grid, cells: Iterator[Slot], phrases: list[Phrase], xs: list[float], ys: list[float]
) -> list[list[Line]]:
    """Give `grid` the cells that have text, and return the lines of each."""
    places = defaultdict(list)
    for phrase in phrases:
        places[bisect_left(ys, _height(phrase)) - 1, bisect_left(xs, phrase.centre) - 1].append(phrase)
    contents = []
    for slot in cells:
        rows, columns = range(slot.row, slot.row + slot.rows), range(slot.column, slot.column + slot.columns)
        if lines := find_lines([phrase for row in rows for column in columns for phrase in places[row, column]]):
            slot.phrases = [phrase for line in lines for phrase in line.phrases]
            grid.slots.append(slot)
            contents.append(lines)
    return contents


def _has_columns(line: Line) -> bool:
    return any(right.x0 - left.x1 > 0.7 * line.size for left, right in pairwise(line.phrases))


def _has_labels_outside(grid: Grid, outside: list[Phrase]) -> bool:
    """Whether most rows begin left of the rules: with a phrase on their baseline that is drawn just before them."""
    before = {phrase.words[-1].order + 1: phrase for phrase in outside}
    firsts = {slot.row: slot.phrases[0] for slot in reversed(grid.slots)}.values()
    labels = [(before.get(first.words[0].order), first) for first in firsts]
    beside = sum(bool(label and abs(label.baseline - first.baseline) < 0.4 * first.size) for label, first in labels)
    return 2 * beside >= len(labels)


def _is_whole_table(grid: Grid, contents: list[list[Line]], outside: list[Phrase]) -> bool:
    """Whether the rules tell everything. If they only frame groups of rows, columns or the header, the text decides."""
    if len({slot.column for slot in grid.slots}) < 2:
        return False
    stacked = sum(count for lines in contents if (count := sum(bool(line.values) for line in lines)) > 1)
    abreast = sum(len(line.values) for lines in contents for line in lines if _has_columns(line))
    values = sum(len(line.values) for lines in contents for line in lines)
    deep = any(sum(len(line.values) == len(line.phrases) for line in lines) > 2 for lines in contents)
    if abreast > max(1, values / 5) or (stacked > values / 2 and deep):
        return False
    if _has_labels_outside(grid, outside):
        return False
    x0, _, x1, bottom = grid.box
    beneath = [p for p in outside if x0 < p.centre < x1 and 0 < p.baseline - bottom < 3 * p.size and p.is_value]
    return len(beneath) < 2 or values > len(beneath)
