"""What a printed page repeats at its top and foot."""

import re
from collections import Counter
from functools import cached_property
from itertools import islice

from tuml.assemble.prose.blocks import RunningText
from tuml.assemble.prose.lines import is_page_mark, is_subtitle

_LONGEST = 160
_REPEATS = 4
_MARGIN_LINES = 5
_NUMBERED_HEAD = re.compile(r"(?:[A-Z]-)?\d{1,3} \W*\D.*|.*\D (?:[A-Z]-)?\d{1,3}")
_DOCUMENT_NAME = re.compile(r"Form \d\d-[A-Z]|Proxy Statement|Annual Report")


class Furniture:
    def __init__(self, text: RunningText) -> None:
        self._text = text
        self._known: dict[int, bool] = {}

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
        # A heading may repeat too, so only the lines that follow a page break count.
        if not self._repeats(number) or is_subtitle(text):
            return False
        earlier = self._text.with_text(range(number - 1, max(number - 30, -1), -1))
        for other in islice(earlier, _MARGIN_LINES):
            if self._is_margin(other):
                return True
            if not self._repeats(other):
                break
        return False

    def _is_margin(self, number: int) -> bool:
        block = self._text[number]
        if len(block.text) > _LONGEST:
            return False
        if is_page_mark(block.text) or (_DOCUMENT_NAME.search(block.text) and _NUMBERED_HEAD.fullmatch(block.text)):
            return True
        looks = self._text.flow.looks
        return any(looks[run].link for run in block.runs) and all(
            look.link and not look.heading for look in block.looks()
        )

    def _repeats(self, number: int) -> bool:
        flow, run = self._text.flow, self._text.starts[number]
        source = flow.html[flow.begins[run] : flow.ends[run]]
        if flow.looks[run].heading or self._first_runs[source] < _REPEATS:
            return False
        # The first run must be much of the line: many different lines start with the same bullet.
        return 3 * len(self._text[number].run_text(run).strip()) >= len(self._text[number].text)

    @cached_property
    def _first_runs(self) -> Counter[str]:
        html, begins, ends = self._text.flow.html, self._text.flow.begins, self._text.flow.ends
        return Counter(
            [html[begins[run] : ends[run]] for run in self._text.starts if ends[run] - begins[run] < 2 * _LONGEST]
        )
