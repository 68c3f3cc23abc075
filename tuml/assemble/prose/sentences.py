"""Cutting a block of text into sentences, and finding them in the source."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from tuml.readers.text import Locator, shown

_STOP = re.compile(r"[.!?。！？](?:(?<=[.!?])[\"'”’)\]]{0,3} (?=[\"'“‘(\[¿¡$]?\w)|(?<![.!?])[”’」』）]{0,3} ?)")
_ABBREVIATION = re.compile(
    r"(?<![\w'’&-])(?:[^\W\d]|mrs?|ms|dr|prof|st|nos?|nr|vs?|cf|al|ca|figs?|tabs?|eq|pp|vol|sec|art|approx|inc|corp|co|ltd|jr|sr"
    r"|messrs|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|bzw|vgl|abs|mio|mrd|табл)$",
    re.IGNORECASE,
)
_NAME_ENDING = re.compile(r"(?:Inc|Corp|Co|Ltd|U\.S)\. (?:The|This|These|We|Our|In|As|It|See)\b")
_REFERENCE = re.compile(r"&(?:#[0-9]+|#[xX][0-9a-fA-F]+|[a-zA-Z][a-zA-Z0-9]{1,31});?")
_PADDING = "\x01"
_PADDED = re.compile(f".{_PADDING}*")
_QUICK_SEARCHES = 40  # each reads the whole block, so after these an index of it is cheaper


def sentence_spans(text: str) -> list[tuple[int, int]]:
    spans, begin = [], 0
    for match in _STOP.finditer(text):
        stop, following = match.span()
        if text[stop] in ".!?" and (stop - begin < 4 or text[following].islower() or _is_abbreviation(text, stop)):
            continue
        spans.append((begin, following - (text[following - 1] == " ")))
        begin = following
    return [*spans, (begin, len(text))] if begin < len(text) else spans


def _is_abbreviation(text: str, stop: int) -> bool:
    match = _ABBREVIATION.search(text, max(stop - 6, 0), stop)
    return match is not None and not _NAME_ENDING.search(text, max(stop - 4, 0), stop + 9)


@lru_cache(maxsize=1024)
def _padded(reference: str) -> str:
    return shown(reference).ljust(len(reference), _PADDING)


class SentenceLocator:
    """A `Locator` for a few parts of a long text: its nth "T" is the nth "T" of the source, which C can count."""

    def __init__(self, html: str, text: str, spans: Sequence[tuple[int, int]]) -> None:
        self._html, self._text, self._spans = html, text, spans
        sources = [html[begin:end] for begin, end in spans]
        self._starts = list(accumulate(map(len, sources), initial=0))
        self._aligned = "".join(
            [_REFERENCE.sub(lambda match: _padded(match[0]), source) if "&" in source else source for source in sources]
        )
        self._searches = 0
        self._exact: Locator | None = None

    def locate(self, begin: int, end: int) -> tuple[int, int]:
        self._searches += 1
        if self._searches <= _QUICK_SEARCHES and (first := self._find(begin)) and (last := self._find(end - 1)):
            return first[0], last[1]
        self._exact = self._exact or Locator(self._html, self._text, self._spans)
        return self._exact.locate(begin, end)

    def _find(self, position: int) -> tuple[int, int] | None:
        character, aligned = self._text[position], self._aligned
        pieces = aligned.split(character)
        if len(pieces) != self._text.count(character) + 1:
            return None  # the reader rewrote some, as in a power of ten
        earlier = self._text.count(character, 0, position)
        place = sum(map(len, pieces[: earlier + 1])) + earlier
        span = bisect_right(self._starts, place) - 1
        shift = self._spans[span][0] - self._starts[span]
        padded = _PADDED.match(aligned, place, self._starts[span + 1])
        return (place + shift, padded.end() + shift) if padded else None
