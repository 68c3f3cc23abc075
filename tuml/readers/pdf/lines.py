"""Words to phrases, and phrases to lines."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from tuml.readers.pdf.parts import CURRENCY, Fill, Line, Page, Phrase, Rule, Word, is_value

_PHRASE_GAP = 0.8  # ems; a typewriter's space is 0.6
_OPENER = re.compile(rf"\(?{CURRENCY}\(?|\(")
_CLOSER = re.compile(r"[)%]{1,2}|% ?\)|\) ?%|\)? ?(?:pts?|bps|x|€)")
_NOTE_MARK = re.compile(r"(?:\(\w{1,2}\),? ?)+|[*†‡]+")
_LEADER = re.compile(r"[.·…]{4,}$|…{2,}$")
_TYPED_RULE = re.compile(r"[-=_─━]{4,}")
LIST_MARK = re.compile(
    r"[•·●○◦▪■□☐☒✓➢►§o*†‡\-–—\ue000-\uf8ff]{1,3}|\(?(?:\d{1,2}|[a-zA-Z]|[ivx]{1,4})[.)]"
    r"|(?:Item|ITEM|Note|NOTE) \d+\w?[.:]?"
)


def find_phrases(page: Page) -> list[Phrase]:
    """The page's phrases. Its rules gain those typed as dashes, and lose those that underline words."""
    runs = list(_runs(_without_ornaments(page)))
    pieces = (piece for run in runs for words in _cut(run, page.verticals) for piece in _cut_off_amounts(words))
    phrases = [Phrase(words, page) for words in pieces]
    underlines = {rule for phrase in phrases for rule in _underlines(phrase, page.horizontals)}
    page.horizontals = [rule for rule in page.horizontals if rule not in underlines]
    return phrases


def _underlines(phrase: Phrase, rules: list[Rule]) -> list[Rule]:
    """The rules that only underline words of `phrase`, as in a link."""
    near = _between(rules, phrase.baseline - 0.1, phrase.baseline + 0.25 * phrase.size)
    slack = 0.8 if len(phrase.words) < 6 else 0.5 * phrase.size
    return [rule for rule in near if phrase.x0 - slack < rule.start and rule.end < phrase.x1 + slack]


def _between(rules: list[Rule], low: float, high: float) -> list[Rule]:
    return rules[bisect_left(rules, (low,)) : bisect_right(rules, (high,))]


def _cut_off_amounts(words: list[Word]) -> list[list[Word]]:
    """Part the amounts that end a phrase, if there are several: in a tight table they are just a space apart."""
    begin = len(words)
    while begin and is_value(words[begin - 1].text) and words[begin - 1].size == words[-1].size:
        begin -= 1
    amounts = words[begin:]
    is_range = any(not word.text[-1].isalnum() and len(word.text) == 1 for word in amounts[:-1])
    if len(amounts) < 2 or is_range or not all(word.after_space for word in amounts[1:]):
        return [words]
    if is_value(" ".join(word.text for word in amounts)):
        return [words]
    return [piece for piece in (words[:begin], *([word] for word in amounts)) if piece]


def find_lines(phrases: list[Phrase]) -> list[Line]:
    """Lines from top to bottom, their phrases knowing the rules and shading around them."""
    levels: list[list[Phrase]] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.baseline):
        if levels and _is_level_with(phrase, levels[-1]):
            levels[-1].append(phrase)
        else:
            levels.append([phrase])
    lines = [Line(_glue(sorted(level, key=lambda phrase: phrase.x0))) for level in levels]
    if lines:
        _note_surroundings([phrase for line in lines for phrase in line.phrases], lines[0].page)
    for line, following in pairwise(lines):
        for phrase in line.phrases:
            phrase.rule_below = phrase.rule_below or _distant_rule(phrase, following)
    return lines


def _without_ornaments(page: Page) -> Iterator[Word]:
    """Drop dot leaders, and turn rows of dashes into the rules that they stand for."""
    words = page.words
    for index, word in enumerate(words):
        if _TYPED_RULE.fullmatch(word.text):
            page.horizontals.append(Rule(word.baseline - 0.35 * word.size, word.x0, word.x1))
        elif leader := _LEADER.search(word.text[-400:]):
            if kept := word.text[: -len(leader[0])]:
                word.x1 = min(word.x1, word.x0 + 0.55 * word.size * len(kept))
                word.text = kept
                yield word
        elif word.text != "." or not _is_in_leader(words, index):
            yield word
    page.horizontals.sort()


def _is_in_leader(words: list[Word], index: int) -> bool:
    """Whether a dot that is drawn on its own is one of a row of dots, and not a decimal point."""
    dot, following = words[index], words[min(index + 1, len(words) - 1)]
    is_inside = index > 0 and words[index - 1].text[-1].isdigit() and following.text[0].isdigit()
    if is_inside and following.x0 - words[index - 1].x1 < dot.size:
        return False
    return sum(near.text == "." for near in words[max(0, index - 3) : index + 4]) >= 4


def _runs(words: Iterator[Word]) -> Iterator[list[Word]]:
    """Words that are drawn one after the other, from left to right."""
    run: list[Word] = []
    for word in words:
        if run:
            last = run[-1]
            size = max(word.size, last.size)
            if word.text == last.text and abs(word.x0 - last.x0) + abs(word.top - last.top) < 0.15 * size:
                last.bold = True  # struck twice
                continue
            leeway = 0.62 if abs(word.size - last.size) > 0.08 * size else 0.3
            if abs(word.baseline - last.baseline) > leeway * size or word.x0 < last.x1 - 0.5 * size:
                yield run
                run = []
        run.append(word)
    if run:
        yield run


def _cut(run: list[Word], verticals: list[Rule]) -> Iterator[list[Word]]:
    gaps = [(right.x0 - left.x1) / max(left.size, right.size) for left, right in pairwise(run)]
    signs_follow = all(
        index > 0 and run[index - 1].text[-1].isdigit() and gaps[index - 1] < 0.45
        for index, word in enumerate(run)
        if word.text in ("$", "€", "£", "¥")
    )  # as in 250 €
    begin = 0
    for index, gap in enumerate(gaps, start=1):
        left, right = run[index - 1], run[index]
        if verticals and _wall_between(left, right, verticals):
            apart = True
        elif gap > _PHRASE_GAP:
            apart = not _is_justified(gap, gaps, run)
        else:
            apart = index - begin <= 3 and _are_two_values(run[begin:index], right, gap, signs_follow)
        if apart:
            yield run[begin:index]
            begin = index
    yield run[begin:]


def _is_justified(gap: float, gaps: list[float], run: list[Word]) -> bool:
    """Whether a wide gap is one of the equal spaces that stretch a line of prose."""
    if gap > 2.5 or len(run) > 60 or sum(0.14 < other < 0.8 * gap for other in gaps) > len(gaps) // 8:
        return False
    alike = [word for other, word in zip(gaps, run[1:], strict=True) if abs(other - gap) < 0.1 * gap]
    return len(alike) >= 3 and sum(word.text.islower() for word in alike) >= max(2, len(alike) / 3)


def _are_two_values(left: list[Word], right: Word, gap: float, signs_follow: bool) -> bool:
    if right.text[0] != "(" and (opener := _OPENER.match(right.text)):
        starts_another = opener[0] != right.text or not signs_follow
    else:
        is_amount = right.text == "(" or (is_value(right.text) and not _NOTE_MARK.fullmatch(right.text))
        starts_another = gap > 0.4 and is_amount
    text = " ".join(word.text for word in left)
    return starts_another and (is_value(text) or bool(_CLOSER.fullmatch(text)))


def _wall_between(left: Word, right: Word, verticals: list[Rule]) -> bool:
    height = left.baseline - 0.3 * left.size
    near = _between(verticals, left.x1 - 1, right.x0 + 1)
    return any(rule.start < height < rule.end for rule in near)


def _is_level_with(phrase: Phrase, level: list[Phrase]) -> bool:
    first = max(level[:4], key=lambda other: other.size)
    if first.size < 0.85 * phrase.size and len(level) < 4 and all(len(other.text) < 8 for other in level):
        leeway = 0.6 * phrase.size  # footnote marks, set apart from their text
    else:
        leeway = 0.36 * min(phrase.size, first.size)
    return phrase.baseline - first.baseline <= leeway


def _glue(phrases: list[Phrase]) -> list[Phrase]:
    """Put `$`, `)`, `%` and footnote marks with their numbers, and a bullet with its text."""
    glued = [phrases[0]]
    for phrase in phrases[1:]:
        left = glued[-1]
        gap = (phrase.x0 - left.x1) / max(left.size, phrase.size)
        is_mark = phrase.size < 0.85 * left.size and phrase.baseline < left.baseline - 1 and len(phrase.text) < 12
        if _wall_between(left.words[-1], phrase.words[0], left.page.verticals):
            together = False
        elif _OPENER.fullmatch(left.text) and not (left.text.isalpha() and len(glued) == 1):
            together = (phrase.is_value and not _OPENER.match(phrase.text.lstrip("("))) or phrase.text.isdigit()
        elif is_mark or (left.is_value and _CLOSER.fullmatch(phrase.text)):
            together = gap < 2
        elif left.is_value and _NOTE_MARK.fullmatch(phrase.text) and not phrase.is_value:
            together = gap < 1.2
        elif len(glued) == 1 and not phrase.is_value and _is_list_mark(left, phrase):
            together = len(phrases) == 2 or gap < 2.5
        else:
            together = (gap < 0.1 and not left.is_value) or (
                gap < 0.3 and not phrase.is_value and not _OPENER.match(phrase.text)
            )
        if together:
            glued[-1] = Phrase(left.words + phrase.words, left.page)
        else:
            glued.append(phrase)
    return glued


def _is_list_mark(mark: Phrase, text: Phrase) -> bool:
    is_small = mark.size < 0.85 * text.size and len(mark.text) < 4
    return text.x0 - mark.x1 < 8 * text.size and (is_small or bool(LIST_MARK.fullmatch(mark.text)))


def _note_surroundings(phrases: list[Phrase], page: Page) -> None:
    for phrase in phrases:
        baseline, size = phrase.baseline, phrase.size
        below = _covering(phrase, page.horizontals, baseline, baseline + 1.15 * size)
        above = _covering(phrase, page.horizontals, baseline - 1.7 * size, baseline - 0.6 * size)
        phrase.rule_below = below[0] if below else None
        phrase.rule_above = above[-1] if above else None
        height = baseline - 0.3 * size
        walls = [rule.position for rule in page.verticals if rule.start < height < rule.end]
        if 0 < (index := bisect_left(walls, phrase.centre)) <= len(walls):
            phrase.walls = walls[index - 1], walls[index] if index < len(walls) else page.width
        if page.fills:
            x0, top, x1, bottom = page.fill_edges
            under = np.flatnonzero((x0 < phrase.centre) & (phrase.centre < x1) & (top < height) & (height < bottom))
            phrase.fill = _cell_fill([page.fills[index] for index in under])


def _covering(phrase: Phrase, rules: list[Rule], top: float, bottom: float) -> list[Rule]:
    """The rules between two heights that run the length of `phrase`."""
    slack = min(phrase.size, (phrase.x1 - phrase.x0) / 4)
    return [
        rule for rule in _between(rules, top, bottom) if rule.start < phrase.x0 + slack and rule.end > phrase.x1 - slack
    ]


def _distant_rule(phrase: Phrase, following: Line) -> Rule | None:
    """The rule that a header stands over the middle of, at the bottom of a tall cell."""
    bottom = min(following.baseline - 0.6 * following.size, phrase.baseline + 4 * phrase.size)
    for rule in _covering(phrase, phrase.page.horizontals, phrase.baseline, bottom)[:1]:
        if abs((rule.start + rule.end) / 2 - phrase.centre) < 0.2 * (rule.end - rule.start):
            return rule
    return None


def _cell_fill(fills: list[Fill]) -> Fill | None:
    """The tallest fill of the colour that shows: word processors shade each line again inside its cell."""
    showing = [fill for fill in fills if fill.colour == fills[-1].colour]
    return max(showing, key=lambda fill: fill.box[3] - fill.box[1], default=None)
