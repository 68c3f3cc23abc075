"""The column headers of a table: which lines they are, and which columns each covers."""

import re
from dataclasses import dataclass

from tuml.readers.pdf.columns import Columns
from tuml.readers.pdf.parts import Line, Phrase, Slot
from tuml.readers.pdf.rows import drawn_within, is_ruled_off

_DEEPEST = 14  # lines
_PERIOD = re.compile(r"\b(?:ended|ending|as of|as at|fiscal|years?|months|quarters?)\b|\d\d?,$", re.IGNORECASE)
_UNITS = re.compile(r"\(.*(?:thousands|millions|billions|unaudited).*\)", re.IGNORECASE)


def count_header_lines(lines: list[Line]) -> int:
    """How many of a table's first lines head its columns."""
    left = min(line.x0 for line in lines)
    rows = [line for line in lines[:60] if len(line.phrases) > 1 and line.x0 < left + 6 * line.size]
    second = sorted(row.phrases[1].x0 for row in rows)[len(rows) // 4] if rows else left
    label_end = sorted(row.phrases[0].x1 for row in rows)[len(rows) // 2] if rows else left
    count, has_corner = 0, False
    for index, line in enumerate(lines[:_DEEPEST]):
        first = line.phrases[0]
        labelled = first.x0 < label_end or (first.x1 < second and first.centre < (label_end + second) / 2)
        labelled |= first.x1 < second and len(line.phrases) == 1 and index > 0 and first.text.endswith(":")
        headers = line.phrases[labelled:]
        wraps = index > 0 and drawn_within(line, lines[:index])
        amounts = sum(phrase.is_value and not _is_note_mark(phrase) for phrase in headers)
        if amounts and not (wraps and count and amounts < len(headers)):
            return count
        if count and labelled and headers and not wraps:
            above = lines[count - 1]
            if has_corner and (not line.bold or (line.pitch(above) or 2) > 1.45):
                return count
            if above.bold and not line.bold and not all(phrase.rule_below for phrase in headers):
                return count
        elif count and len(headers) > 1 and not wraps and lines[count - 1].bold and _is_plain_row(headers):
            return count
        if headers or (count == index and wraps and not line.text.endswith(":")):
            count = index + 1
            has_corner |= labelled and bool(headers)
    # Without a row of values, only weight tells a header from the text beneath.
    return next((index for index, line in enumerate(lines[:_DEEPEST]) if not line.bold), 0)


def _is_plain_row(phrases: list[Phrase]) -> bool:
    """Whether `phrases`, under a bold header, look like neither its units nor its years."""
    return not any(
        phrase.bold or phrase.rule_below or phrase.text[0] == "(" or phrase.text[-4:].isdigit() for phrase in phrases
    )


def _is_note_mark(phrase: Phrase) -> bool:
    return phrase.bold and len(phrase.text) == 3 and phrase.text[0] == "("


@dataclass
class _Header:
    phrases: list[Phrase]  # from top to bottom
    columns: range

    @property
    def name(self) -> str:
        return " ".join(phrase.text for phrase in self.phrases)


def header_slots(lines: list[Line], columns: Columns) -> list[Slot]:
    """Stack the lines of each header, and spread group headers over their columns."""
    headers: list[_Header] = []  # from the bottom up
    for line in reversed(lines):
        lower = list(headers)
        for phrase, covered in zip(line.phrases, _coverage(line, lower, columns), strict=True):
            beneath = _beneath(covered, headers)
            same_cell = len(beneath) == 1 and beneath[0].columns == covered
            if same_cell and (beneath[0] not in lower or not _are_apart(phrase, beneath[0].phrases[0])):
                beneath[0].phrases.insert(0 if beneath[0] in lower else 1, phrase)
            else:
                headers.append(_Header([phrase, *_take_back(phrase, beneath)], covered))
    return _stack(headers[::-1], len(columns.extents))


def _take_back(phrase: Phrase, beneath: list[_Header]) -> list[Phrase]:
    """Remove from a header `beneath` a short last line of the group header `phrase`, which had seemed to be its own."""
    for header in beneath:
        first, rest = header.phrases[0], header.phrases[1:]
        follows = phrase.is_drawn_just_before(first) and phrase.is_aligned_with(first) and not _are_apart(phrase, first)
        if follows and rest and not first.is_drawn_just_before(rest[0]):
            return [header.phrases.pop(0)]
    return []


def _are_apart(above: Phrase, below: Phrase) -> bool:
    return is_ruled_off(above, below) or below.baseline - above.baseline > 2 * below.size


def _beneath(covered: range, lower: list[_Header]) -> list[_Header]:
    """The nearest header under each of the `covered` columns."""
    nearest = {column: header for header in lower for column in header.columns if column in covered}
    return list({id(header): header for _, header in sorted(nearest.items())}.values())


def _coverage(line: Line, lower: list[_Header], columns: Columns) -> list[range]:
    """The columns of each phrase of a header line."""
    reaches = [columns.reach(phrase) for phrase in line.phrases]
    covered: list[range] = []
    for index, (phrase, reach) in enumerate(zip(line.phrases, reaches, strict=True)):
        start = covered[-1].stop if covered else min(1, reach.start)
        stop = reaches[index + 1].start if index + 1 < len(reaches) else len(columns.extents)
        start = min(start, reach.stop - 1)
        reach = range(max(reach.start, start), max(min(reach.stop, stop), max(reach.start, start) + 1))
        covered.append(_spread(phrase, line, reach, range(start, max(stop, reach.stop)), lower, columns))
    return covered


def _spread(phrase: Phrase, line: Line, reach: range, room: range, lower: list[_Header], columns: Columns) -> range:
    """The columns of one header, which stands over `reach` and may spread over `room`."""
    if reach.start == 0 and phrase.x0 < columns.extents[0][1] and len(reach) == 1:
        return reach
    underline = phrase.rule_below and phrase.rule_below[1:]
    for fence in (phrase.walls, underline, phrase.fill and phrase.fill.box[::2]):
        if fence and sum(fence[0] < other.centre < fence[1] for other in line.phrases) == 1:
            fenced = columns.within(*fence)
            if fenced and fenced.start > 0 and fenced.start < reach.stop and reach.start < fenced.stop:
                if fence is underline and len(fenced) == 1 and len(line.phrases) == 1 and _rule_goes_on(phrase):
                    return _centred(phrase, reach, room, columns)
                return range(max(fenced.start, room.start), min(fenced.stop, room.stop))
    beneath = _beneath(reach, lower)
    if len(line.phrases) == 1 and (not lower or (len(reach) > 1 and _UNITS.fullmatch(phrase.text))):
        return _centred(phrase, reach, room, columns)
    if not beneath:
        return reach
    if len(beneath) == 1 and _tops(phrase, beneath[0], line, _beneath(range(1, len(columns.extents)), lower)):
        under = beneath[0].columns
        return range(max(under.start, room.start), min(under.stop, room.stop))
    return _repeating_group(line, reach, room, lower, columns) or _centred(phrase, reach, room, columns)


def _rule_goes_on(phrase: Phrase) -> bool:
    """Whether the rule under `phrase` resumes on both sides, after the gaps between columns."""
    own = phrase.rule_below
    level = [rule for rule in phrase.page.horizontals if own and rule.position == own.position]
    return own not in (level[0], level[-1])


def _tops(phrase: Phrase, header: _Header, line: Line, peers: list[_Header]) -> bool:
    """Whether `phrase` is an earlier line of `header`, and not a group header that happens to stand over it."""
    below = header.phrases[0]
    if _are_apart(phrase, below):
        return False
    if phrase.is_drawn_just_before(below) and len(peers) > 1:
        return True
    offset = min(abs(phrase.x0 - below.x0), abs(phrase.x1 - below.x1), abs(phrase.centre - below.centre))
    if offset > (2 if len(header.columns) > 1 else 1) * phrase.size:
        return False
    others = [other.text for other in line.phrases if peers and other.x1 > peers[0].phrases[0].x0 - 3 * other.size]
    is_shared_word = others.count(phrase.text) > 1 and not _PERIOD.search(phrase.text)  # as "% of" over "Revenue"
    if len(header.columns) > 1 or len(others) >= len(peers) or is_shared_word:
        return True
    names = [peer.name for peer in peers]
    repeats = len(set(names)) <= len(names) / 2
    over_years = all(name[-4:].isdigit() and len(name) < 10 for name in names)
    is_period = len(others) == 1 and len(phrase.words) > 2 and _PERIOD.search(phrase.text)
    return not (repeats or over_years or is_period)


def _repeating_group(line: Line, reach: range, room: range, lower: list[_Header], columns: Columns) -> range | None:
    """Where the headers beneath repeat once for each phrase of `line`, the repeat that `reach` lies in."""
    peers = _beneath(range(1, len(columns.extents)), lower)
    groups = sum(columns.reach(phrase).stop > 1 for phrase in line.phrases)
    if not peers or not groups or len(peers) % groups:
        return None
    names = [header.name for header in peers]
    size = len(peers) // groups
    if names != names[:size] * groups or (groups == 1 and not all(name[-4:].isdigit() for name in names)):
        return None
    for index in range(0, len(peers), size):
        start, stop = peers[index].columns.start, peers[index + size - 1].columns.stop
        if room.start <= start <= reach.start and reach.stop <= stop <= room.stop:
            return range(start, stop)
    return None


def _centred(phrase: Phrase, reach: range, room: range, columns: Columns) -> range:
    """The run of columns that `phrase` is centred over; the wider one, where several fit."""
    extents = columns.extents

    def misfit(covered: range) -> float:
        x0, x1 = extents[covered.start][0], extents[covered.stop - 1][1]
        # Numbers keep to the right of their cells, so the first cell may begin anywhere in the gap before it.
        earliest = max(extents[covered.start - 1][1], x0 - 5 * phrase.size) if covered.start else x0
        offset = max((earliest + x1) / 2 - phrase.centre, phrase.centre - (x0 + x1) / 2, 0)
        return offset / phrase.size - 0.3 * min(len(covered), 12)

    starts, stops = range(room.start, reach.start + 1), range(reach.stop, room.stop + 1)
    return min((range(start, stop) for start in starts[-40:] for stop in stops[:40]), key=misfit)


def _stack(headers: list[_Header], width: int) -> list[Slot]:
    """Put each header in the first row under those above it, and let it reach down to the next."""
    slots: list[Slot] = []
    depth = [0] * width
    for header in headers:
        row = max(depth[column] for column in header.columns)
        slots.append(Slot(row, header.columns.start, header.phrases, columns=len(header.columns)))
        depth[header.columns.start : header.columns.stop] = [row + 1] * len(header.columns)
    floor = [max(depth)] * width
    for slot in reversed(slots):
        covered = slice(slot.column, slot.column + slot.columns)
        slot.rows = min(floor[covered]) - slot.row
        floor[covered] = [slot.row] * slot.columns
    return slots
