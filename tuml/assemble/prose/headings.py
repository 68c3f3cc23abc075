"""The heading that a place in the text stands under."""

import re
from collections import Counter
from functools import cached_property
from itertools import takewhile

from tuml.assemble.prose.blocks import Block, RunningText
from tuml.assemble.prose.furniture import Furniture
from tuml.assemble.prose.lines import caption_label, is_company, is_note_line, is_subtitle, names_statement
from tuml.document import Look
from tuml.schema import Passage

_LONGEST = 160
_LONGEST_RUN_IN = 80
_CONTINUED = re.compile(r"\bcont(?:inued|['’]d|\.)\W*$", re.IGNORECASE)
NUMBERED = re.compile(r"(?:item|note|part) [\dIVX]+[a-z]?\b|\d\d?\.(?:\d\d?\.?)* ", re.IGNORECASE)
_PERMALINK = re.compile(r"(?: ?\[[^\[\]]{1,40}\]| ?[¶#§🔗\ue000-\uf8ff])$")
_FIGURE = re.compile(r"(?:fig(?:ure|ura|\.)|abbildung|abb\.|chart|图|図) ?\d", re.IGNORECASE)
_LETTERS = re.compile(r"[^\W\d_]{2}")


class Headings:
    def __init__(self, text: RunningText, furniture: Furniture) -> None:
        self._text, self._furniture = text, furniture
        self._lengths: dict[int, int] = {}
        self._searched = 0
        self._last: Passage | None = None

    def before(self, position: int, titles: set[int]) -> Passage | None:
        """The nearest heading that is no table's title. Positions come in order, so no block is tried twice."""
        for number in range(position - 1, self._searched - 1, -1):
            if number not in titles and (length := self.length(number)):
                self._last = self._text[number].passage(0, length)
                break
        self._searched = position
        return self._last

    def fills(self, number: int) -> bool:
        """Whether a block is a heading and nothing else."""
        length = self.length(number)
        return length > 0 and (length >= len(self._text[number].text) - 1 or self._text[number].looks()[0].heading)

    def length(self, number: int) -> int:
        """How much of a block's text is a heading: all, none, or the words that run in to a paragraph."""
        length = self._lengths.get(number)
        if length is None:
            length = self._measure(self._text[number]) if self._may_be_heading(number) else 0
            length = self._lengths[number] = 0 if length and number in self._furniture else length
        return length

    def _may_be_heading(self, number: int) -> bool:
        """Rules out most paragraphs without reading them."""
        flow, start, stop = self._text.flow, self._text.starts[number], self._text.stops[number]
        for look in flow.looks[start : min(stop, start + 3)]:
            if self._stands_out(look):
                return True
        is_short = stop - start < 4 and flow.ends[stop - 1] - flow.begins[stop - 1] < _LONGEST
        return is_short and not self._has_tags and self._text[number].text.isupper()

    def _stands_out(self, look: Look) -> bool:
        if look.bold or look.heading:
            return True
        return not self._has_tags and (look.italic or look.underline or look.size > 1.15 * self._body_size)

    def _measure(self, block: Block) -> int:
        text = block.text
        if not _LETTERS.search(text) or caption_label(text) or _FIGURE.match(text):
            return 0
        if len(text) > 2 * _LONGEST:
            return self._run_in(block)
        looks = block.looks()
        if looks[0].heading:
            return 0 if text[0] == "(" and is_subtitle(text) else len(_PERMALINK.sub("", text))
        if not all(map(self._stands_out, looks)) and not text.isupper():
            return self._run_in(block)
        if _CONTINUED.search(text[-16:]) and not names_statement(text):
            return 0
        if NUMBERED.match(text):
            return len(text)
        if is_subtitle(text) or is_note_line(text) or is_company(text):
            return 0
        if text[0] in "*†‡•●·" or text[-1] in ",;" or looks[0].code or (text[0].islower() and text[1].islower()):
            return 0
        is_sentence = text[-1] in ".:。：" and (text.count(" ") > 7 or text[-1] == "。")
        return 0 if is_sentence or len(text) > _LONGEST else len(text)

    def _run_in(self, block: Block) -> int:
        if self._has_tags:
            return 0
        looks = self._text.flow.looks
        runs = takewhile(lambda run: self._stands_out(looks[run]) or not block.run_text(run).strip(), block.runs[:8])
        lead = " ".join("".join(map(block.run_text, runs)).split())
        name = lead.rstrip(" .:—–-")
        is_set_off = block.text[len(name) : len(name) + 2].lstrip().startswith(tuple(".:—–-"))
        is_name = 3 < len(name) <= _LONGEST_RUN_IN and name[0].isupper() and block.text.startswith(name)
        return len(name) if is_set_off and is_name and not is_note_line(block.text) else 0

    @cached_property
    def _has_tags(self) -> bool:
        """Where a page has h1 to h6, other emphasis is mostly just emphasis."""
        looks = self._text.flow.looks
        return sum([looks[run].heading and not looks[run].link for run in self._text.starts]) > 1

    @cached_property
    def _body_size(self) -> float:
        flow = self._text.flow
        sizes: Counter[float] = Counter()
        for run in self._text.starts[:: len(self._text) // 200 + 1]:
            sizes[flow.looks[run].size] += flow.ends[run] - flow.begins[run]
        return sizes.most_common(1)[0][0]
