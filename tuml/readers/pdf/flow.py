"""Reading order: a page's columns of text, and the running heads and feet that interrupt it."""

import re
from collections import defaultdict
from itertools import groupby, pairwise

from tuml.readers.pdf.lines import find_lines
from tuml.readers.pdf.parts import Grid, Line, Phrase

_PAGE_NUMBER = re.compile(r"(?:page )?[-– ]*(?:[a-z]-)?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:/|of) ?\d+)?[-– ]*", re.IGNORECASE)
_LEAST_COLUMN_LINES = 5

Item = Line | Grid


def reading_order(phrases: list[Phrase], grids: list[Grid]) -> list[Item]:
    """The lines and ruled tables of a page, one column of text after the other."""
    found = _find_gutter(phrases)
    if found is None:
        items: list[Item] = [*find_lines(phrases), *grids]
        return sorted(items, key=lambda item: item.box[1] if isinstance(item, Grid) else item.baseline)
    gutter, top, bottom = found

    def part(x0: float, y: float) -> int:
        return 0 if y < top else 3 if y > bottom else 1 if x0 < gutter else 2

    return [
        item
        for index in range(4)
        for item in reading_order(
            [phrase for phrase in phrases if part(phrase.x0, phrase.baseline) == index],
            [grid for grid in grids if part(grid.box[0], grid.box[1]) == index],
        )
    ]


def _find_gutter(phrases: list[Phrase]) -> tuple[float, float, float] | None:
    """The x, top and bottom of a gap between two columns of text, at least one of which is prose."""
    long = [phrase for phrase in phrases if len(phrase.text) >= 25]
    if len(long) < _LEAST_COLUMN_LINES:
        return None
    left, right = min(phrase.x0 for phrase in phrases), max(phrase.x1 for phrase in phrases)
    width = right - left
    narrow = [phrase for phrase in long if 0.25 * width < phrase.x1 - phrase.x0 < 0.52 * width]
    if len(narrow) < _LEAST_COLUMN_LINES:
        return None
    ordered = sorted(phrases, key=lambda phrase: phrase.baseline)
    gutters = [left + share * width for share in (1 / 2, 1 / 3, 2 / 3)]
    middle = phrases[0].page.width / 2
    if 0.01 * width < abs(middle - gutters[0]) < 0.1 * width:  # a stamp in the margin has widened the text
        gutters.insert(0, middle)
    for gutter in gutters:
        for crosses, group in groupby(ordered, key=lambda phrase: phrase.x0 < gutter < phrase.x1):
            beside = list(group)
            if not crosses and _are_columns(beside, gutter, min(gutter - left, right - gutter)):
                return gutter, beside[0].baseline, beside[-1].baseline
    return None


def _are_columns(phrases: list[Phrase], gutter: float, width: float) -> bool:
    sides = [[phrase for phrase in phrases if (phrase.x0 < gutter) == is_left] for is_left in (True, False)]
    if not all(sides):
        return False
    top, bottom = max(side[0].top for side in sides), min(side[-1].bottom for side in sides)
    if any(len({round(p.baseline) for p in side if top < p.baseline < bottom}) < 3 for side in sides):
        return False
    full = [sum(p.x1 - p.x0 > 0.8 * width and len(p.text) >= 25 for p in side) for side in sides]
    if max(full) < _LEAST_COLUMN_LINES or any(sum(p.is_value for p in side) > 0.8 * len(side) for side in sides):
        return False
    # A table is drawn row by row, so it keeps changing sides; columns of text are drawn one after the other.
    drawn = sorted(phrases, key=lambda phrase: phrase.words[0].order)
    changes = len(list(groupby(drawn, key=lambda phrase: phrase.x0 < gutter))) - 1
    return changes <= (3 if min(full) >= 2 else 1)


def find_furniture(pages: list[list[Item]]) -> set[Line]:
    """Page numbers, and the lines set apart at the top or bottom of the pages that repeat from page to page."""
    inwards = []
    for items in pages:
        lines = sorted((item for item in items if isinstance(item, Line)), key=lambda line: line.baseline)
        inwards += [lines, lines[::-1]]
    repeats: dict[tuple[str, int, int], list[Line]] = defaultdict(list)
    for index, inward in enumerate(inwards):
        for line in _set_apart(inward):
            if len(line.phrases) <= 3 and len(line.values) <= 1:
                # A short foot may follow the text wherever that ends; a sentence has to keep its place.
                height = round(line.baseline / line.size) if len(line.words) > 12 else 0
                repeats[re.sub(r"\d+", "", line.text), index % 2, height].append(line)
    least = max(2, min(len(pages) // 3, 8))
    furniture = {
        line
        for (text, _, _), lines in repeats.items()
        if len(lines) >= least and text.strip(" ,.$()%")
        for line in lines
        if _is_in_margin(line) or len(line.words) <= 12
    }
    for inward in inwards:
        outermost = [line for line in inward if line not in furniture][:1]
        for line in outermost + _set_apart(inward):
            if len(line.phrases) == 1 and _PAGE_NUMBER.fullmatch(line.text) and _stands_alone(line, inward):
                furniture.add(line)
    return furniture


def _is_in_margin(line: Line, share: float = 0.1) -> bool:
    return min(line.bottom, line.page.height - line.top) < share * line.page.height


def _stands_alone(line: Line, lines: list[Line]) -> bool:
    """Whether no number or text lies right above or below `line`, as it would in a table."""
    near = [other for other in lines if other is not line and abs(other.baseline - line.baseline) < 2 * line.size]
    return not any(phrase.is_aligned_with(line.phrases[0]) for other in near for phrase in other.phrases)


def _set_apart(inward: list[Line]) -> list[Line]:
    """The outermost lines, up to three, that white space or the margin parts from the rest."""
    count = int(len(inward) == 1)  # alone beside a ruled table
    for index, (line, following) in enumerate(pairwise(inward[:4]), start=1):
        if abs(following.baseline - line.baseline) > 2.2 * line.size or _is_in_margin(line, 0.045):
            count = index
    return inward[:count]
