"""The way back from a text to the source that it was read from."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from tuml.readers.text import SUPERSCRIPTS, shown

_PADDING = "\x01"
_REFERENCE = re.compile(r"&(?:#[0-9]+|#[xX][0-9a-fA-F]+|[a-zA-Z][a-zA-Z0-9]{1,31});?")
_CHARACTER = re.compile(f".{_PADDING}*", re.S)
_LOWERED = {raised: plain for plain, raised in SUPERSCRIPTS.items()} | dict.fromkeys(map(ord, "⁻−–"), ord("-"))


@lru_cache(maxsize=1024)
def _padded(reference: str) -> str:
    return shown(reference).ljust(len(reference), _PADDING)


def _aligned(source: str) -> str:
    """The source with each character reference replaced by what it shows, padded to keep every offset."""
    return _REFERENCE.sub(lambda match: _padded(match[0]), source) if "&" in source else source


class Locator:
    """The nth "T" of a text is the nth "T" of its runs, and string methods count faster than Python can align."""

    def __init__(self, html: str, text: str, spans: Sequence[tuple[int, int]]) -> None:
        self._spans = spans
        self._starts = list(accumulate([end - begin for begin, end in spans], initial=0))
        self._text, self._source = text, "".join([_aligned(html[begin:end]) for begin, end in spans])
        if not text.isascii() and "10" in text:  # the reader raises a power of ten
            self._text, self._source = text.translate(_LOWERED), self._source.translate(_LOWERED)
        self._position = self._place = 0  # of the last search, in the text and in the source

    def locate(self, begin: int, end: int) -> tuple[int, int]:
        """The source of `text[begin:end]`, which neither starts nor ends with white space."""
        return self._find(begin)[0], self._find(end - 1)[1]

    def _find(self, position: int) -> tuple[int, int]:
        # Going on from the last search keeps a text with many parts linear.
        character, place = self._text[position], self._place
        if position >= self._position:
            place -= 1
            for _ in range(self._text.count(character, self._position, position + 1)):
                place = self._source.find(character, place + 1)
        else:
            for _ in range(self._text.count(character, position, self._position)):
                place = self._source.rfind(character, 0, place)
        self._position, self._place = position, place
        span = bisect_right(self._starts, place) - 1
        shift = self._spans[span][0] - self._starts[span]
        found = _CHARACTER.match(self._source, place, self._starts[span + 1])
        return place + shift, (found.end() if found else place + 1) + shift
