"""Paragraphs and grids to HTML."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import zip_longest

from tuml.readers.html_writer import Look, Run, TableCell, block_html, page_origin, runs_html, table_html
from tuml.readers.pdf.drawings import WHITE
from tuml.readers.pdf.flow import Item
from tuml.readers.pdf.lines import LIST_MARK
from tuml.readers.pdf.parts import Extent, Grid, Line, Page, Phrase, Slot, enclose

_FIRST_IDEOGRAPH, _FIRST_HANGUL = "\u2e80", "\uac00"


def blocks_html(items: list[Item]) -> Iterator[str]:
    sizes: Counter[float] = Counter()
    margins: dict[Page, Extent] = {}
    for item in items:
        if isinstance(item, Line):
            sizes[round(item.size, 1)] += len(item.text)
            x0, x1 = item.x0, item.x1
        else:
            sizes[round(item.slots[-1].phrases[0].size, 1)] += 5 * len(item.slots)
            x0, _, x1, _ = item.box
        left, right = margins.get(item.page, (x0, x1))
        margins[item.page] = min(left, x0), max(right, x1)
    body_size = max(sizes, key=sizes.__getitem__, default=0)

    paragraph: list[Line] = []
    for item, following in zip_longest(items, items[1:]):
        if isinstance(item, Grid):
            yield _grid_html(item)
        else:
            paragraph.append(item)
            if not (isinstance(following, Line) and _same_paragraph(item, following)):
                yield _paragraph_html(paragraph, body_size, margins[paragraph[0].page])
                paragraph = []


def _same_paragraph(above: Line, line: Line) -> bool:
    pitch = line.pitch(above)
    runs_on = line.text[:1].islower() and not above.text.endswith((".", ":"))
    if abs(above.size - line.size) > 0.6 or len(above.phrases) + len(line.phrases) > 3:
        return False
    if pitch is None or pitch > 1.65:
        return runs_on and len(above.words) > 5 and (pitch is None or pitch < 2.5)
    if runs_on:
        return True
    first = line.words[0]
    if above.words[-1].bold != first.bold or (LIST_MARK.fullmatch(first.text) and above.text.endswith((".", ":", ";"))):
        return False
    is_long = above.x1 - above.x0 > 0.3 * above.page.width
    is_full = above.x1 + first.x1 - first.x0 + line.size > max(line.x1, _right_margin(above))
    return is_long and is_full


def _right_margin(line: Line) -> float:
    """About where a full line would end, in a page's only column or in its left one."""
    middle = line.page.width / 2
    return middle - 4 * line.size if line.x1 < middle else line.page.width - min(line.x0, 90) - 4 * line.size


def _paragraph_html(lines: list[Line], body_size: float, margins: Extent) -> str:
    first = lines[0]
    left, right = first.x0 - margins[0], margins[1] - first.x1
    centred = left > 3 * first.size and abs(left - right) < 2 * first.size
    scale = first.size / body_size
    is_heading = scale > 1.15 and sum(len(line.text) for line in lines) < 150 and not lines[-1].text.endswith(".")
    tag = "p" if not is_heading else "h1" if scale > 1.7 else "h2" if scale > 1.35 else "h3"
    content = _phrases_html([phrase for line in lines for phrase in line.phrases])
    return block_html(tag, content, Look(align="center" if centred else "", size=first.size))


def _phrases_html(phrases: list[Phrase]) -> str:
    runs: list[Run] = []
    for phrase in phrases:
        for index, (text, word) in enumerate(phrase.spaced()):
            if runs and not index and not _joins_up(runs[-1].text, text):
                text = f" {text}"
            elif index and phrase.is_value and (runs[-1].text[-1] in "$(€£¥" or word.text[0] in ")%"):
                text = word.text
            runs.append(Run(text, word.bold, word.italic, phrase.is_raised(word)))
    return runs_html(runs)


def _joins_up(before: str, after: str) -> bool:
    """Whether a line break stands for no space: after a hyphen, and in Chinese and Japanese."""
    if len(before.strip()) > 1 and before.endswith("-"):
        return True
    return all(_FIRST_IDEOGRAPH <= letter < _FIRST_HANGUL or letter >= "\uff00" for letter in (before[-1], after[0]))


def _grid_html(grid: Grid) -> str:
    rows = _ranks({slot.row for slot in grid.slots}, max(slot.row + slot.rows for slot in grid.slots))
    columns = _ranks({slot.column for slot in grid.slots}, len(grid.columns))
    by_column = defaultdict(list)
    for slot in grid.slots:
        by_column[slot.column].append(slot)
    cells = []
    for slots in by_column.values():
        for slot, (align, indent) in zip(slots, _placements(slots, grid), strict=True):
            first, last = slot.phrases[0], slot.phrases[-1]
            box = enclose([phrase.box for phrase in slot.phrases if phrase.page is first.page])
            background = first.fill.colour if first.fill and first.fill.colour != WHITE else ""
            ruled = slot.frame is not None
            look = Look(
                align, indent, first.size, background, ruled or bool(first.rule_above), ruled or bool(last.rule_below)
            )
            row, column = rows[slot.row], columns[slot.column]
            attributes = page_origin(first.page.number, first.page.shown(box)) + look.attribute()
            spans = rows[slot.row + slot.rows] - row, columns[slot.column + slot.columns] - column
            cells.append(TableCell(row, column, _phrases_html(slot.phrases), attributes, *spans))
    return table_html(cells)


def _ranks(used: set[int], count: int) -> list[int]:
    """The new number of each row or column, and of the end, once those in which no cell starts are gone."""
    ranks = [0]
    for index in range(count):
        ranks.append(ranks[-1] + (index in used))
    return ranks


def _placements(slots: list[Slot], grid: Grid) -> Iterator[tuple[str, float]]:
    """The alignment and indentation of each cell of a column."""
    margins = [_margins(slot, grid) for slot in slots]
    single = [margin for margin, slot in zip(margins, slots, strict=True) if slot.columns == 1] or margins
    least_left, least_right = (max(0, min(side)) for side in zip(*single, strict=True))
    is_centred = sum(abs(left - right) < 1.5 for left, right in single) > 0.7 * len(single)
    levels: list[float] = []
    for left in sorted(left for left, _ in margins):
        if not levels or left - levels[-1] > 1.5:
            levels.append(left)
    usual = _usual_alignment(single, least_left, least_right)
    for slot, (left, right) in zip(slots, margins, strict=True):
        first = slot.phrases[0]
        flush_left, flush_right = left < least_left + 1.5, right < least_right + 1.5
        if slot.column == 0 and not (is_centred and len(levels) > 1):
            is_heading = left > 8 * first.size and (first.bold or first.text.isupper() or slot.columns > 1)
            indent = max(0, levels[bisect_right(levels, left) - 1] - least_left)
            yield ("center", 0) if is_heading else ("", indent)
        elif flush_left and flush_right:  # the widest cell fits every alignment
            yield usual or ("right" if first.is_value else ""), 0
        elif flush_left:
            yield "right" if first.is_value and first.text[0] == "$" else "", 0
        else:
            is_right = flush_right or (first.is_value and right < least_right + 1.2 * first.size and left > right + 1.5)
            yield "right" if is_right and slot.columns == 1 else "center", 0


def _margins(slot: Slot, grid: Grid) -> Extent:
    """The room left and right of a cell's first line."""
    x0, x1 = grid.columns[slot.column][0], grid.columns[slot.column + slot.columns - 1][1]
    if slot.frame:
        x0, x1 = slot.frame[::2]
    return slot.phrases[0].x0 - x0, x1 - slot.phrases[0].x1


def _usual_alignment(margins: list[Extent], least_left: float, least_right: float) -> str:
    """That of the cells that leave some room; empty if there are none."""
    votes = Counter(
        "left" if left < least_left + 1.5 else "right" if left > right + 1.5 else "center"
        for left, right in margins
        if left + right > least_left + least_right + 3
    )
    return max(votes, key=votes.__getitem__, default="")
