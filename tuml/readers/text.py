"""The text of runs, with footnote marks kept apart, and the way back from that text to the source."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from turbohtml import unescape

from tuml.document import JOINED, Flow

_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ud800-\udfff]"
)
_ONE_MARK = r"[0-9]{1,3}[a-z]?|[a-zA-Z]|[ivx]{2,4}|[*†‡§¶#]{1,4}"
_MARKS = re.compile(
    rf"(?:\[[^\[\]]{{1,30}}\]|\(\w{{1,3}}(?:, ?\w{{1,3}}){{0,8}}\)|(?>{_ONE_MARK})(?![^\W_])\)?|[,;\s])++"
)
_MARK_NAME = re.compile(r"\[([^\[\]]+)\]|([^\W_]+|[*†‡§¶#]+)")
_TAKES_A_POWER = re.compile(r"(?:(?<![^\W\d])(?:[kcdmµμn]?m|ft|in|mi|yd|[RrχXsI])|[×x·*] ?10)$")
_POWER = re.compile(r"[-−–+]?[0-9]{1,3}")
_SUPERSCRIPTS = str.maketrans("0123456789-−–+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻⁺")
_CHARACTER = re.compile(r"&(?:#[0-9]+|#[xX][0-9a-fA-F]+|[a-zA-Z][a-zA-Z0-9]{1,31});?|\S")


class Text(NamedTuple):
    text: str
    runs: list[int]  # those that `text` is made of
    marks: tuple[str, ...]


def shown(source: str) -> str:
    """A run with its character references resolved and what takes no room removed."""
    text = unescape(source) if "&" in source else source
    return text if text.isprintable() and text.isascii() else _UNSEEN.sub("", text)


def mark_names(text: str) -> tuple[str, ...]:
    return tuple(bracketed or plain for bracketed, plain in _MARK_NAME.findall(text))


def read_text(flow: Flow, runs: Sequence[int]) -> Text:
    """Join runs as a browser shows them, less the raised footnote marks that stand by a word or value."""
    html, begins, ends, gaps, looks = flow.html, flow.begins, flow.ends, flow.gaps, flow.looks
    pieces = []
    for is_raised, group in groupby(runs, lambda run: looks[run].raised):
        members = list(group)
        text = "".join([(" " if gaps[run] > JOINED else "") + shown(html[begins[run] : ends[run]]) for run in members])
        pieces.append((is_raised, members, text))
    kept_texts: list[str] = []
    kept_runs: list[int] = []
    marks: list[str] = []
    before = ""
    for number, (is_raised, members, text) in enumerate(pieces):
        if is_raised and (raised := text.strip()):
            after = pieces[number + 1][2].strip() if number + 1 < len(pieces) else ""
            in_place = _raised_text(before, raised, after)
            if in_place is None:
                marks += mark_names(raised)
                kept_texts.append(" " if after[:1].isalnum() else "")
                continue
            text = text.replace(raised, in_place)
        kept_texts.append(text)
        kept_runs += members
        before = text[-8:] if text.strip() else before
    return Text(" ".join("".join(kept_texts).split()), kept_runs, tuple(marks))


def _raised_text(before: str, raised: str, after: str) -> str | None:
    """What stands in the place of raised text, or None where it is a footnote mark to take out."""
    if _POWER.fullmatch(raised) and _TAKES_A_POWER.search(before):
        return raised.translate(_SUPERSCRIPTS) if before.endswith("10") else raised
    if after.startswith(("/", "⁄")) and raised.isdigit():
        return f" {raised}"
    if not _MARKS.fullmatch(raised):
        return f" {raised}" if raised[0].isdigit() else raised
    # A mark that starts a sentence is that footnote's own number.
    return None if before or (after and not after[0].isalpha() and len(after) < 20) else f"{raised} "


def character_offsets(html: str, spans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """Where each character that is shown, white space aside, stands in the source."""
    return [
        match.span()
        for begin, end in spans
        for match in _CHARACTER.finditer(html, begin, end)
        for character in shown(match[0])
        if not character.isspace()
    ]


class Locator:
    """Finds the parts of a text in the source that it was read from."""

    def __init__(self, html: str, text: str, spans: Sequence[tuple[int, int]]) -> None:
        self._html, self._text, self._spans = html, text, spans
        begin, end = spans[0]
        self._verbatim = html.find(text, begin, end) if len(spans) == 1 and "&" not in text else -1
        if (
            self._verbatim >= 0
            and shown(html[begin : self._verbatim]).strip() + shown(html[self._verbatim + len(text) : end]).strip()
        ):
            self._verbatim = -1  # the text was found inside a character reference
        self._offsets: list[tuple[int, int]] = []
        self._position = self._spaces = 0

    def locate(self, begin: int, end: int) -> tuple[int, int]:
        """The source of `text[begin:end]`, which neither starts nor ends with white space."""
        if self._verbatim >= 0:
            return self._verbatim + begin, self._verbatim + end
        self._offsets = self._offsets or character_offsets(self._html, self._spans)
        return self._offset(begin)[0], self._offset(end - 1)[1]

    def _offset(self, position: int) -> tuple[int, int]:
        # Counting spaces from the last position keeps a text with many parts linear.
        self._spaces += self._text.count(" ", self._position, position) - self._text.count(
            " ", position, self._position
        )
        self._position = position
        return self._offsets[min(position - self._spaces, len(self._offsets) - 1)]
