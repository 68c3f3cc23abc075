"""The rows of a table: which of its lines are the same row, wrapped."""

import re
from collections import defaultdict
from itertools import pairwise

from tuml.readers.pdf.columns import Columns
from tuml.readers.pdf.parts import Line, Phrase, Slot

_UNFINISHED = re.compile(r"(?:[,/&、，]|\w-| (?:and|or|of|to|for|in|on|at|by|from|with|the|per|before|under))$")


def carries_on(above: Phrase, below: Phrase) -> bool:
    """Whether the wording shows that `below` is the rest of `above`."""
    if above.text.endswith(":") or above.is_value or below.is_value:
        return False
    return (
        (len(above.words) > 2 and _starts_small(below))
        or bool(_UNFINISHED.search(above.text[-10:]) and len(above.text) > 5)
        or above.text.count("(") > above.text.count(")")
    )


def _starts_small(phrase: Phrase) -> bool:
    text = phrase.text.removeprefix("(")
    return (
        text[:1].islower() and phrase.words[0].text.islower() and not text.startswith("of which") and text[1:2] != ")"
    )


def is_ruled_off(above: Phrase, below: Phrase) -> bool:
    return any(
        rule and above.baseline < rule.position < below.baseline for rule in (above.rule_below, below.rule_above)
    )


def _are_divided(above: Phrase, below: Phrase) -> bool:
    return is_ruled_off(above, below) or _band(above) != _band(below)


def _band(phrase: Phrase) -> tuple[int, int] | None:
    return (round(phrase.fill.box[1]), round(phrase.fill.box[3])) if phrase.fill else None


def drawn_within(line: Line, row: list[Line]) -> bool:
    """Whether the page draws `line` cell by cell along with the lines above: then the cells have wrapped."""
    above = [phrase for earlier in row[-8:] for phrase in earlier.phrases]
    last = max(phrase.words[0].order for phrase in above)
    if line.page is not row[-1].page or all(phrase.words[0].order > last for phrase in line.phrases):
        return False
    uppers = [next((other for other in reversed(above) if other.overlaps(phrase)), None) for phrase in line.phrases]
    follows = [upper.is_drawn_just_before(phrase) for upper, phrase in zip(uppers, line.phrases, strict=True) if upper]
    return 2 * sum(follows) >= len(follows)


def body_slots(lines: list[Line], columns: Columns, first_row: int) -> list[Slot]:
    slots = []
    for index, row in enumerate(_RowFinder(lines, columns).rows(), start=first_row):
        placed = sorted(
            ((columns.reach(phrase), number, phrase) for number, line in enumerate(row) for phrase in line.phrases),
            key=lambda item: item[0].start,
        )
        cells: list[tuple[int, int, list[tuple[int, Phrase]]]] = []
        for reach, number, phrase in placed:
            if not cells or reach.start > cells[-1][0]:
                cells.append((reach.start, reach.stop, []))
            start, stop, phrases = cells[-1]
            cells[-1] = start, max(stop, reach.stop), [*phrases, (number, phrase)]
        limits = [start for start, _, _ in cells[1:]] + [len(columns.extents)]
        for (start, stop, phrases), limit in zip(cells, limits, strict=True):
            in_order = [phrase for _, phrase in sorted(phrases, key=lambda item: (item[0], item[1].x0))]
            slots.append(Slot(index, start, in_order, columns=min(stop, limit) - start))
    _stretch_centred_labels(slots)
    return slots


def _stretch_centred_labels(slots: list[Slot]) -> None:
    """Let a label span the rows that it is centred beside. The page draws it before the first of them."""
    rows: dict[int, list[Slot]] = defaultdict(list)
    for slot in slots:
        rows[slot.row].append(slot)
    for label in [cells[0] for cells in rows.values() if len(cells) > 1 and not cells[0].phrases[0].is_value]:
        first, last = label.phrases[0], label.phrases[-1]
        top = bottom = label.row
        while (
            _is_beside(rows.get(top - 1), label) and rows[top - 1][-1].phrases[0].words[0].order > first.words[0].order
        ):
            top -= 1
        reach = first.baseline + last.baseline - min(slot.phrases[0].baseline for slot in rows[top]) + 0.3 * first.size
        while _is_beside(rows.get(bottom + 1), label) and rows[bottom + 1][0].phrases[0].baseline < reach:
            bottom += 1
        if bottom > label.row and last.page is first.page:
            label.row, label.rows = top, bottom - top + 1
            for row in range(top, bottom + 1):
                rows[row].insert(0, label)


def _is_beside(row: list[Slot] | None, label: Slot) -> bool:
    return bool(
        row and row[0].column >= label.column + label.columns and row[0].phrases[0].page is label.phrases[0].page
    )


def _awaits_label(line: Line, row: list[Line], following: list[Line]) -> bool:
    """Whether `line` begins a row after the complete `row`, because its label stands lower down but is drawn first."""
    first = line.phrases[0]
    if not any(below.phrases[0].is_drawn_just_before(first) and below.phrases[0].x1 < first.x0 for below in following):
        return False
    above = [phrase for earlier in row[-8:] for phrase in earlier.phrases]
    wraps = any(one.is_drawn_just_before(other) and one.overlaps(other) for one in above for other in line.phrases)
    return not wraps and not all(phrase.overlaps(above[0]) for phrase in above) and not drawn_within(line, row)


class _RowFinder:
    def __init__(self, lines: list[Line], columns: Columns) -> None:
        self.lines, self.columns = lines, columns
        self.cells = {line: {columns.reach(phrase).start: phrase for phrase in line.phrases} for line in lines}
        full = [(above, below) for above, below in pairwise(lines) if self._is_full(above) and self._is_full(below)]
        pitches = sorted(pitch for above, below in full if (pitch := below.pitch(above)))
        self.row_pitch = pitches[len(pitches) // 4] if pitches else 0
        # Some programs draw a table column by column, and then the order says nothing about rows.
        self.order_tells = len(full) < 2 or not all(drawn_within(below, [above]) for above, below in full)
        labels = [cells[0] for line, cells in self.cells.items() if self._is_full(line)]
        self.label_edge = max((label.x1 for label in labels), default=0)

    def _is_full(self, line: Line) -> bool:
        return 0 in self.cells[line] and len(self.cells[line]) > 1

    def rows(self) -> list[list[Line]]:
        rows: list[list[Line]] = []
        for index, line in enumerate(self.lines):
            following = self.lines[index + 1 : index + 6]
            if rows and not _awaits_label(line, rows[-1], following) and self._continues(rows[-1], line):
                rows[-1].append(line)
            else:
                rows.append([line])
        return rows

    def _continues(self, row: list[Line], line: Line) -> bool:
        pitch = line.pitch(row[-1])
        upper = {column: phrase for above in row[-30:] for column, phrase in self.cells[above].items()}
        lower = self.cells[line]
        pairs = [(upper[column], lower[column]) for column in lower if column in upper]
        if pitch is None:
            return bool(pairs) and 1 in (len(upper), len(lower)) and all(carries_on(*pair) for pair in pairs)
        divided = any(_are_divided(*pair) for pair in pairs)
        if any(above.is_value and below.is_value for above, below in pairs):
            return False
        if self.order_tells and drawn_within(line, row) and not divided:
            return True
        if not pairs:  # cells that are centred, or at the top and the bottom of their row
            has_label = set(upper) == {0} and not upper[0].text.endswith(":")
            return pitch < 0.95 or (has_label and bool(line.values) and pitch < 1.5)
        pitch = min((below.baseline - above.baseline) / below.size for above, below in pairs)
        if pitch > 1.75:
            return False
        if set(upper) == {0}:
            return self._label_wraps(upper[0], lower[0], divided, pitch)
        if any(above.is_value for above, _ in pairs) or (line.values and len(lower) > 1):
            return False
        if len(lower) == 1 and carries_on(*pairs[0]):
            return True
        if divided or any(above.bold != below.bold for above, below in pairs):
            return False
        return self._cells_wrap(pairs, 0 in lower, len(lower) < len(upper), pitch)

    def _cells_wrap(self, pairs: list[tuple[Phrase, Phrase]], has_label: bool, is_sparse: bool, pitch: float) -> bool:
        """Whether the lower phrase of each pair is a further line of a cell in a row that already has its values."""
        if not has_label:
            return len(pairs) == 1 or self._is_tight(pitch) or any(carries_on(*pair) for pair in pairs)
        if pitch < 0.95 or all(carries_on(*pair) for pair in pairs):
            return True
        above, below = pairs[0]
        if not is_sparse or below.text.endswith(":") or not self._is_filled(above, below):
            return False
        return self._is_tight(pitch) or (_starts_small(below) and not _starts_small(above))

    def _is_tight(self, pitch: float) -> bool:
        return pitch < min(0.9 * self.row_pitch, 1.45)

    def _is_filled(self, above: Phrase, below: Phrase) -> bool:
        """Whether the first word of `below` would not have fitted after `above`."""
        word = below.words[0]
        width = word.x1 - word.x0 if word.text.isascii() else word.size
        edge = max(self.label_edge, self.columns.extents[min(1, len(self.columns.extents) - 1)][0] - 5 * above.size)
        return above.x1 + 0.3 * above.size + width > edge

    def _label_wraps(self, above: Phrase, below: Phrase, divided: bool, pitch: float) -> bool:
        """Whether a label without values is the start of the next one, rather than the heading of a section."""
        if carries_on(above, below):
            return True
        if divided or above.text.endswith(":") or (above.bold, above.italic) != (below.bold, below.italic):
            return False
        in_one_band = above.fill is not None and above.fill.box[3] - above.fill.box[1] < 5.5 * above.size
        as_far_as_a_row = pitch > max(1.38, 0.95 * self.row_pitch) and self.row_pitch > 0 and not _starts_small(below)
        if not in_one_band and (
            as_far_as_a_row or not self._is_filled(above, below) or below.x0 < above.x0 - 3 * above.size
        ):
            return False
        return len(above.words) > 2 or self._is_tight(pitch) or _starts_small(below) or not above.text.isascii()
