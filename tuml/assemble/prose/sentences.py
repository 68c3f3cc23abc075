"""Cutting a block of text into sentences."""

import re

_STOP = re.compile(r"[.!?。！？](?:(?<=[.!?])[\"'”’)\]]{0,3} (?=[\"'“‘(\[¿¡$]?\w)|(?<![.!?])[”’」』）]{0,3} ?)")
_ABBREVIATION = re.compile(
    r"(?<![\w'’&-])(?:[^\W\d]|mrs?|ms|dr|prof|st|nos?|nr|vs?|cf|al|ca|figs?|tabs?|eq|pp|vol|sec|art|approx|inc|corp|co|ltd|jr|sr"
    r"|messrs|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|bzw|vgl|abs|mio|mrd|табл)$",
    re.IGNORECASE,
)
_NAME_ENDING = re.compile(r"(?:Inc|Corp|Co|Ltd|U\.S)\. (?:The|This|These|We|Our|In|As|It|See)\b")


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
