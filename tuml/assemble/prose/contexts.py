"""The sentences that are about a table."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from tuml.assemble.prose.lines import TABLE_NUMBER, TABLE_WORD, caption_label, is_company, is_subtitle
from tuml.assemble.prose.places import Page, Place
from tuml.schema import Passage, Table

Sentence = tuple[int, int, int]  # a block, and a part of its text

_NEIGHBOURS = 3  # sentences on each side
_NOTE_SENTENCES = 8
_LONGEST = 2000  # characters; anything longer is no sentence
_WORD = re.compile(r"[^\W\d_]{4,}")
_IDEOGRAPHS = re.compile(r"(?=([\u3400-\u9fff\uac00-\ud7a3]{2}))")
_COMMON = frozenset(
    _WORD.findall(
        "about also been before during each ended ending from have into less million millions month months more other"
        " over such than that their these this those thousands three total under were when which will with year years"
    )
)
_POINTS_DOWN = re.compile(r"following|below|follows|[:：]$|下表|如下|以下|suivant|ci-dessous|folgende|siguiente")
_POINTS_UP = re.compile(
    r"tables? above|(?:above|preceding|foregoing|previous) table|上表|ci-dessus|obige|tabla anterior"
)
_NAMES_TABLE = re.compile(r"\b(?:the|this) table\b|该表|本表")
_JOINER = r" ?(?:,|and|&|or|et|und|y|e|и|、|和|与|及|to|through|–)+ ?(?:and )?"
_REFERENCE = re.compile(
    rf"(?<![a-zA-Z])(?i:({TABLE_WORD})[sx]?) ?"
    rf"((?:{TABLE_NUMBER})(?:{_JOINER}(?:{TABLE_NUMBER})){{0,10}})|第 ?(\d{{1,3}}) ?表"
)
_NUMBER = re.compile(TABLE_NUMBER)
_RANGE = re.compile(r"(?<![\w.-])(\d\d?)(?: ?– ?|-| to | through )(\d\d?)\b")


def _terms(text: str) -> set[str]:
    lower = text.lower()
    words = set(_WORD.findall(lower)) - _COMMON
    return words if text.isascii() else words.union(_IDEOGRAPHS.findall(lower))


class _Topic:
    """What a table is about: the words of its title and headers."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.has_title = table.title is not None

    @cached_property
    def _terms(self) -> set[str]:
        table = self._table
        headers = [cell.text for cell in (*table.column_headers[:60], *table.row_headers[:60])]
        return _terms(" ".join([table.title.text if table.title else "", *headers]))

    def is_in(self, sentence: str) -> bool:
        return _NAMES_TABLE.search(sentence) is not None or len(self._terms & _terms(sentence)) >= 2


def add_contexts(page: Page) -> None:
    references = _references(page)
    taken: set[int] = set()  # the notes of the table before
    passages: dict[Sentence, Passage] = {}
    for index, place in enumerate(page.places):
        table, topic = place.table, _Topic(place.table)
        lead = [number for number in place.lead if number not in taken]
        table.lead_in = [page.text[number].passage() for number in reversed(lead)]
        taken = set(place.notes)
        is_last = index == len(page.places) - 1
        sentences = {*_before(page, lead, topic), *_after(page, place, topic, is_last), *references.get(index, ())}
        for number in taken:
            sentences.update((number, *span) for span in page.text[number].sentences()[:_NOTE_SENTENCES])
        names = [name for name in (table.title, table.section_title) if name]
        for sentence in sorted(sentences):
            number, begin, end = sentence
            if end - begin > _LONGEST:
                continue
            passage = passages.get(sentence) or passages.setdefault(sentence, page.text[number].passage(begin, end))
            if not any(name.begin < passage.end and passage.begin < name.end for name in names):
                table.contexts.append(passage)
        table.contexts += [note for note in set(place.linked_notes) if len(note.text) <= _LONGEST]
        table.contexts.sort(key=lambda passage: passage.begin)


def _before(page: Page, lead: list[int], topic: _Topic) -> Iterator[Sentence]:
    """The lines of units and dates, the sentence that leads in, and those before it on the same topic."""
    for number in lead:
        text = page.text[number].text
        if number in page.titles or (len(text) < 80 and is_company(text)):
            continue
        if page.headings.fills(number):
            return
        if is_subtitle(text):
            yield number, 0, len(text)
            continue
        spans = page.text[number].sentences()[-_NEIGHBOURS:]
        for begin, end in _after_heading(page, number, spans):
            sentence = text[begin:end].lower()
            leads_in = end == len(text) and (text[-1] in ".。)" or not topic.has_title)
            is_related = leads_in or _POINTS_DOWN.search(sentence) or topic.is_in(sentence[:_LONGEST])
            if is_related and not _POINTS_UP.search(sentence) and not caption_label(text):
                yield number, begin, end
        return


def _after_heading(page: Page, number: int, spans: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """Sentences without the heading that runs in to the first."""
    text, length = page.text[number].text, page.headings.length(number)
    first = len(text) - len(text[length:].lstrip(" .:—–-")) if length else 0
    return ((max(begin, first), end) for begin, end in spans if end > first)


def _after(page: Page, place: Place, topic: _Topic, is_last: bool) -> Iterator[Sentence]:
    """What the next paragraph says on the table's topic, unless it leads in to another table."""
    notes = set(place.notes)
    for number in place.after:
        if number in page.furniture or number in notes:
            continue
        text = page.text[number].text
        if number in page.titles and place.table.title and place.table.title.begin > place.table.markup.begin:
            continue
        if page.headings.length(number) or caption_label(text):
            return
        for begin, end in page.text[number].sentences()[:_NEIGHBOURS]:
            sentence = text[begin:end].lower()[:_LONGEST]
            if _POINTS_UP.search(sentence):
                yield number, begin, end
            elif not is_last and _POINTS_DOWN.search(sentence):
                return
            elif topic.is_in(sentence) and not _REFERENCE.search(text, begin, end):
                yield number, begin, end
        return


def _kind(word: str) -> str:
    """What Table, Tables and Tab. have in common."""
    return "表" if "表" in word else word.lower()[:3]


def _references(page: Page) -> dict[int, list[Sentence]]:
    """By place, the sentences that name a table by its number. Of two with one number, the nearer is meant."""
    numbered: defaultdict[tuple[str, str], list[tuple[int, int]]] = defaultdict(list)
    for index, place in enumerate(page.places):
        if place.table.title and (label := caption_label(place.table.title.text)):
            numbered[_kind(label[0]), label[1]].append((place.before.stop, index))
    found: defaultdict[int, list[Sentence]] = defaultdict(list)
    for number in _blocks_with(page, {kind for kind, _ in numbered}):
        block = page.text[number]
        if number in page.titles or caption_label(block.text) or number in page.furniture:
            continue
        for begin, end in block.sentences():
            for name in _named_tables(block.text[begin:end], numbered):
                found[_nearest(numbered[name], number)].append((number, begin, end))
    return found


def _nearest(tables: list[tuple[int, int]], number: int) -> int:
    """Of some positions with their places, the place nearest to a block; the later of two as near."""
    following = bisect_left(tables, (number + 1, 0))
    neighbours = tables[max(following - 1, 0) : following + 1]
    return min(reversed(neighbours), key=lambda table: abs(table[0] - number - 0.5))[1]


def _blocks_with(page: Page, kinds: set[str]) -> list[int]:
    """The blocks whose source has one of these words; the others need not be read."""
    if not kinds:
        return []
    text, flow = page.text, page.text.flow
    html, begins, ends = flow.html, flow.begins, flow.ends
    stems = kinds if max(kinds).isascii() else {*kinds, "&#"}
    found = []
    for number, runs in enumerate(map(range, text.starts, text.stops)):
        source = "".join([html[begins[run] : ends[run]] for run in runs]).lower()
        if any(map(source.__contains__, stems)):
            found.append(number)
    return found


def _named_tables(sentence: str, known: dict[tuple[str, str], list[tuple[int, int]]]) -> Iterator[tuple[str, str]]:
    for word, listed, ordinal in _REFERENCE.findall(sentence):
        kind = _kind(word or "表")
        numbers = [number.upper() for number in _NUMBER.findall(listed or ordinal)]
        if not any((kind, number) in known and not number.isdigit() for number in numbers):
            numbers += [str(n) for first, last in _RANGE.findall(listed) for n in range(int(first), int(last) + 1)]
        # "Table 2b" is a panel of Table 2, unless it is a table itself.
        names = [(kind, number if (kind, number) in known else number.rstrip("ABCDEF")) for number in numbers]
        yield from (name for name in names if name in known)
