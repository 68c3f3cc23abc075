"""What a printed page repeats at its top and foot."""

import re
from collections import Counter, defaultdict
from functools import cached_property
from itertools import islice

from tuml.assemble.prose.blocks import RunningText
from tuml.assemble.prose.lines import is_company, is_page_mark, is_subtitle, names_statement

_LONGEST = 160
_REPEATS = 4
_MARGIN_LINES = 5
_MOST_RUNS = 8
_NUMBERED_HEAD = re.compile(r"(?:[A-Z]-)?\d{1,3} \W*\D.*|.*\D (?:[A-Z]-)?\d{1,3}")
_DOCUMENT_NAME = re.compile(r"Form \d\d-[A-Z]|Proxy Statement|Annual Report")


class Furniture:
    def __init__(self, text: RunningText) -> None:
        self._text = text
        self._known: dict[int, bool] = {}
        self._counts: dict[str, Counter[str]] = {}

    def __contains__(self, number: int) -> bool:
        known = self._known.get(number)
        if known is None:
            known = self._known[number] = self._is_furniture(number)
        return known

    def _is_furniture(self, number: int) -> bool:
        text = self._text[number].text
        if not text or len(text) > _LONGEST:
            return not text
        if self._is_margin(number):
            return True
        if self._text.flow.looks[self._text.starts[number]].heading or not self._repeats(number):
            return False
        return not is_subtitle(text) and not names_statement(text) and self._tops_page(number)

    def _is_margin(self, number: int) -> bool:
        block, looks = self._text[number], self._text.flow.looks
        if _is_page_line(block.text):
            return True
        plain = [run for run in block.runs if not looks[run].link or looks[run].heading]
        return len(plain) < len(block.runs) and not any(map(block.has_letter, plain))

    def _tops_page(self, number: int) -> bool:
        """A heading may repeat too, so only the lines that follow a page number or the company's name count."""
        for other in islice(self._text.with_text(range(number - 1, max(number - 30, -1), -1)), _MARGIN_LINES):
            text = self._text[other].text
            if len(text) > _LONGEST or _is_page_line(text):
                return len(text) <= _LONGEST
            if not self._repeats(other):
                break
            if is_company(text):
                return True
        return False

    def _repeats(self, number: int) -> bool:
        flow, run = self._text.flow, self._text.starts[number]
        opening = flow.html[flow.begins[run] : flow.ends[run]]
        if len(self._by_opening.get(opening, ())) < _REPEATS:
            return False
        if opening not in self._counts:
            self._counts[opening] = Counter(map(self._source, self._by_opening[opening]))
        source = self._source(number)
        return bool(source) and self._counts[opening][source] >= _REPEATS

    def _source(self, number: int) -> str:
        """A short block as it is written, which is quicker to get than its text."""
        flow, start, stop = self._text.flow, self._text.starts[number], self._text.stops[number]
        if stop - start > _MOST_RUNS:
            return ""
        return "".join([flow.html[flow.begins[run] : flow.ends[run]] for run in range(start, stop)])

    @cached_property
    def _by_opening(self) -> dict[str, list[int]]:
        """The blocks by their first run, where that is short."""
        html, begins, ends = self._text.flow.html, self._text.flow.begins, self._text.flow.ends
        found = defaultdict(list)
        for number, run in enumerate(self._text.starts):
            if ends[run] - begins[run] < _LONGEST:
                found[html[begins[run] : ends[run]]].append(number)
        return found


def _is_page_line(text: str) -> bool:
    """A page number, alone or with the document's name."""
    return is_page_mark(text) or bool(_DOCUMENT_NAME.search(text) and _NUMBERED_HEAD.fullmatch(text))
