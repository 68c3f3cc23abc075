"""Which lines belong to a table that no rules fence in."""

from collections.abc import Iterator
from itertools import pairwise

from tuml.readers.pdf.drawings import WHITE
from tuml.readers.pdf.parts import Line, Phrase
from tuml.readers.pdf.rows import carries_on

_WIDEST_PITCH = 4.6  # ems between baselines: two empty rows
_BLANK_PITCH = 1.9
_RECENT = 30  # rows that a new one is compared with


def find_regions(lines: list[Line]) -> Iterator[tuple[int, int]]:
    """The begin and end of each run of `lines` that looks like a table. It may run over several pages."""
    floor = index = 0
    while index < len(lines):
        if not _can_begin(lines[index], lines[index + 1 : index + 6]):
            index += 1
            continue
        rows, last = _grow(lines, index)
        begin, end = _reach_up(lines, index, floor, rows), _reach_down(lines, last)
        if _is_table(rows, has_header=begin < index):
            yield begin, end
            floor = end
        index = last + 1


def _can_begin(line: Line, following: list[Line]) -> bool:
    return len(line.phrases) > 1 and (not _is_like_prose(line) or _lines_up(line, following) or line.bold)


def _grow(lines: list[Line], first: int) -> tuple[list[Line], int]:
    """The lines of several phrases that form one table with `lines[first]`, and the index of the last."""
    rows, last = [lines[first]], first
    for index in range(first + 1, len(lines)):
        line = lines[index]
        if not _is_near(lines[index - 1], line):
            break
        if len(line.phrases) > 1 or _is_lone_value(line, rows[-1]):
            if not _belongs(line, lines[last + 1 : index], rows):
                break
            if len(line.phrases) > 1:
                rows.append(line)
            last = index
    return rows, last


def _is_near(above: Line, line: Line) -> bool:
    pitch = line.pitch(above)
    if pitch is None:  # a table goes on overleaf only for lack of room
        return above.bottom > above.page.height / 2
    return pitch < _WIDEST_PITCH + (1.5 if above.bold and above.phrases[-1].rule_below else 0)


def _is_lone_value(line: Line, row: Line) -> bool:
    return bool(line.values) and any(abs(value.x1 - line.x1) < line.size for value in row.values)


def _amounts(line: Line) -> list[Phrase]:
    """The values of a line, apart from a number that labels it."""
    return [phrase for phrase in line.phrases[len(line.phrases) > 1 :] if phrase.is_value]


def _belongs(line: Line, between: list[Line], rows: list[Line]) -> bool:
    """Whether `line` is a further row, after the lone phrases `between` it and the `rows` so far."""
    previous, recent = rows[-1], rows[-_RECENT:]
    steps = [below.pitch(above) for above, below in pairwise([previous, *between, line])]
    usual = previous.pitch(rows[-2]) if len(rows) > 1 else None
    blank = max(_BLANK_PITCH, 1.1 * usual if usual and usual < 2.6 and not between else 0)
    spaced = any(step is None or step > blank for step in steps)
    if _interrupts(between, steps, line, recent):
        return False
    if None in steps and any(line.text == row.text for row in rows[:3]) and not _amounts(line):
        return False
    amounts = [amount for row in recent for amount in _amounts(row)]
    if not amounts:
        is_header = line.bold and not previous.bold and len(rows) > 2
        is_first = (len(rows) < 4 or all(row.bold for row in recent)) and _is_set_off(previous, (between or [line])[0])
        if None not in steps and (is_first or _are_ruled_alike([previous, *between, line])):
            return True
        return not spaced or (_lines_up(line, recent) and not is_header) or _is_under_header(line, rows)
    if len(rows) == 1 and not between and previous.x0 > line.phrases[0].x1 and _is_set_off(previous, line):
        return True
    spaced = spaced and not (None not in steps and _are_ruled_alike([previous, *between, line]))
    if not _amounts(line):
        if spaced and _is_run_in_paragraph(line, amounts):
            return False
        return not _is_new_header(line, rows, amounts, spaced or bool(between)) and (
            not spaced or _lines_up(line, recent)
        )
    if len(previous.phrases) == 2 and any(_heads(other.phrases[0], amounts) for other in between):
        return False
    if not spaced:
        return True
    fitting = sum(any(value.overlaps(amount) for amount in amounts) for value in _amounts(line))
    return 2 * fitting >= len(_amounts(line)) or (None not in steps and _lines_up(line, recent))


def _is_run_in_paragraph(line: Line, amounts: list[Phrase]) -> bool:
    """A few words as a heading, then a sentence that runs from the labels across the amounts."""
    text = line.phrases[-1]
    is_across = text.x0 < min(amount.x0 for amount in amounts) - 5 * line.size < text.x1 - 8 * line.size
    return len(line.phrases) == 2 and line.phrases[0].text[-1] in ":." and len(text.words) > 8 and is_across


def _are_ruled_alike(lines: list[Line]) -> bool:
    """Whether rules of one length part each of `lines` from the next, with no room for anything else."""
    rules = [above.phrases[0].rule_below for above in lines]
    shared = all(above.phrases[0].rule_below == below.phrases[0].rule_above for above, below in pairwise(lines))
    return shared and all(rule and rules[0] and rule[1:] == rules[0][1:] for rule in rules)


def _is_set_off(header: Line, below: Line) -> bool:
    """Whether a rule or the edge of its shading parts `header` from the line right below."""
    pitch, is_ruled = below.pitch(header), header.phrases[-1].rule_below is not None
    if pitch is None or pitch > 3:
        return pitch is not None and is_ruled and header.bold
    return is_ruled or _is_shaded(header) or _is_shaded(below)


def _is_under_header(line: Line, rows: list[Line]) -> bool:
    """Whether `line` has the first amounts under `rows`. Centred headers need not line up with them."""
    last = rows[-1].phrases
    is_near = [
        any(phrase.x0 - phrase.size < amount.x1 < phrase.x1 + 6 * phrase.size for phrase in last)
        for amount in _amounts(line)
    ]
    return len(rows) < 10 and bool(is_near) and all(is_near) and len(is_near) >= len(last) - 2


def _is_new_header(line: Line, rows: list[Line], amounts: list[Phrase], set_apart: bool) -> bool:
    """Whether a line without amounts, after rows with some, begins another table."""
    previous = rows[-1]
    unlabelled = line.x0 > min(row.phrases[0].x1 for row in rows[-_RECENT:])
    over = [phrase for phrase in line.phrases[not unlabelled :] if any(phrase.overlaps(amount) for amount in amounts)]
    if not over:
        return unlabelled and set_apart and len(line.phrases) >= len(previous.phrases) - 1
    if line.phrases[-1].text == rows[0].phrases[-1].text and not _amounts(rows[0]):
        return True
    stands_out = (line.bold and not previous.bold) or all(phrase.rule_below for phrase in over)
    return (stands_out or unlabelled or line.bold) if set_apart else stands_out and unlabelled and len(over) > 1


def _heads(phrase: Phrase, amounts: list[Phrase]) -> bool:
    return bool(phrase.rule_below) and not phrase.is_value and phrase.x0 > amounts[-1].x0 - 10 * phrase.size


def _interrupts(between: list[Line], steps: list[float | None], line: Line, rows: list[Line]) -> bool:
    """Whether the lone phrases between two rows are prose or a heading, rather than labels."""
    labelled = [row for row in [*rows, line] if len(row.phrases) > 1]
    left = min(row.x0 for row in labelled)
    second = max(row.phrases[1].x0 for row in labelled if row.x0 < left + 8 * row.size)
    across = 0
    for other, step in zip(between, steps, strict=False):
        if other.size > 1.18 * max(line.size, rows[-1].size):
            return True
        is_sentence = len(other.words) > 5 and other.text.endswith(".") and other.text[0].isupper()
        if is_sentence and other.x0 < left + other.size and (step is None or step > 1.6) and not _is_shaded(other):
            return True
        if other.x0 < left + 6 * other.size and other.x1 > second and not _is_shaded(other):
            across += 1
            if across > 2 or other.text.endswith((".", "。")) or (len(other.words) > 11 and (step or 9) > 1.6):
                return True
    in_stub = [other for other in between if other.x0 < second - other.size]
    return len(in_stub) > 12 or any(len(o.text) > 50 and o.text.endswith(("follows:", "following:")) for o in in_stub)


def _is_shaded(line: Line) -> bool:
    fill = line.phrases[0].fill
    return fill is not None and fill.colour != WHITE


def _lines_up(line: Line, rows: list[Line]) -> bool:
    """Whether most phrases after the first stand in the columns of `rows`."""
    known = [phrase for row in rows for phrase in row.phrases]
    later = line.phrases[1:] or line.phrases
    fitting = sum(
        any(phrase.is_aligned_with(other) or (phrase.is_value and phrase.overlaps(other)) for other in known)
        for phrase in later
    )
    return 2 * fitting >= len(later)


def _reach_up(lines: list[Line], first: int, floor: int, rows: list[Line]) -> int:
    """Take in the headers and labels of one phrase that stand above the first row."""
    top, sample = lines[first], rows[:_RECENT]
    left, right = min(row.x0 for row in sample), max(row.x1 for row in sample)
    labelled = [row for row in sample if row.x0 < left + 6 * row.size]
    label_end = sorted(row.phrases[0].x1 for row in labelled)[len(labelled) // 2]
    second = min(row.phrases[1].x0 for row in labelled)
    if top.x0 > label_end:
        second = min(second, top.x0)
    begin = first
    for index in range(first - 1, max(floor, first - 10) - 1, -1):
        line, below = lines[index], lines[index + 1]
        pitch, phrase = below.pitch(line), line.phrases[0]
        if pitch is None or len(line.phrases) > 1 or line.size > 1.3 * top.size or line.x1 > right + 6 * line.size:
            break
        rule = phrase.rule_below
        ruled_off = rule is not None and rule.start > left + 2 * line.size
        centred = min(abs(phrase.centre - middle) for middle in ((left + right) / 2, line.page.width / 2)) < line.size
        over_values = line.x0 > max(label_end, second - 5 * line.size) and phrase.centre > second
        over_values |= line.x0 > label_end and bool(_amounts(top)) and _is_flush_over(phrase, top)
        if (
            (ruled_off and phrase.centre > label_end and _is_near(line, below))
            or (over_values and pitch < 2.6 and (not centred or _is_flush_over(phrase, top)))
            or (begin == index + 1 and not _amounts(top) and _is_stacked(phrase, below, pitch))
        ):
            begin = index
        elif line.x1 < second and pitch < 2.6:
            is_section = (
                bool(_amounts(top)) and pitch < _BLANK_PITCH and line.text.endswith(":") and len(line.words) < 7
            )
            wraps = pitch < 1.5 and below.x0 < label_end and carries_on(phrase, below.phrases[0])
            if begin == index + 1 and (is_section or wraps or pitch < 0.9 or (_is_shaded(line) and _amounts(top))):
                begin = index
            elif not _amounts(top) and pitch > 1:
                break
        else:
            break
    return begin


def _is_stacked(phrase: Phrase, below: Line, pitch: float) -> bool:
    under = [other for other in below.phrases if other.overlaps(phrase)]
    alike = len(under) == 1 and abs(under[0].size - phrase.size) < 0.3 and under[0].bold == phrase.bold
    is_short = len(phrase.words) < 4 and not phrase.text.endswith((":", "."))
    is_centred = alike and abs(phrase.centre - under[0].centre) < 0.3 * phrase.size
    return (
        alike
        and is_short
        and pitch < 1.4
        and (is_centred or (phrase.is_aligned_with(under[0]) and under[0] is not below.phrases[0]))
    )


def _is_flush_over(phrase: Phrase, row: Line) -> bool:
    return len(row.phrases) == 2 and abs(phrase.x1 - row.x1) < phrase.size


def _reach_down(lines: list[Line], last: int) -> int:
    """Take in the lines on which cells of the last row carry on."""
    row, end = lines[last], last + 1
    while end < len(lines) and len(lines[end].phrases) == 1:
        line = lines[end]
        phrase, pitch = line.phrases[0], line.pitch(lines[end - 1])
        above = [
            other for before in lines[max(0, last - 1) : end] for other in before.phrases if other.overlaps(phrase)
        ]
        if pitch is None or pitch > 1.5 or not above or sum(other.overlaps(phrase) for other in row.phrases) > 1:
            break
        drawn_within = phrase.words[0].order < row.phrases[-1].words[0].order
        in_column = line.x0 > row.phrases[0].x1 and phrase.is_aligned_with(above[-1])
        if not (pitch < 0.9 or drawn_within or in_column or carries_on(above[-1], phrase)):
            break
        end += 1
    return end


def _is_table(rows: list[Line], has_header: bool) -> bool:
    if len(rows) == 1:
        return has_header and bool(_amounts(rows[0]))
    if _is_set_off(rows[0], rows[1]) and len(rows[0].phrases) == len(rows[1].phrases) and not _is_like_prose(rows[0]):
        return True
    if len(rows) == 2 and _amounts(rows[1]):
        return _is_under_header(rows[1], rows[:1]) or _lines_up(rows[1], rows[:1])
    sample = rows[:_RECENT]
    if any(len(_amounts(row)) > 2 for row in sample[1:]):
        return True
    in_columns = sum(_lines_up(row, sample[:index] + sample[index + 1 :]) for index, row in enumerate(sample))
    if sum(map(_is_like_prose, sample)) >= 0.8 * len(sample):
        return in_columns == len(sample) > 2
    return in_columns >= max(2, len(sample) / 2)


def _is_like_prose(line: Line) -> bool:
    """Whether the gaps of a line could be those after a full stop, or around a symbol."""
    narrow = all(right.x0 - left.x1 < 2 * line.size for left, right in pairwise(line.phrases))
    return narrow and len(line.words) > 3 * len(line.phrases) and not line.phrases[-1].is_value
