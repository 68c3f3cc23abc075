"""The text of runs, with footnote marks kept apart."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from turbohtml import unescape

from tuml.document import BLOCK, JOINED, LINE, SPACE, Flow

_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ud800-\udfff]"
)
_BREAK = "\x1f"  # white space to Python, and never in a page
_GAPS = {JOINED: "", SPACE: " ", LINE: _BREAK, BLOCK: _BREAK}
_ONE_MARK = r"[0-9]{1,3}[a-z]?|[a-zA-Z]|[ivx]{2,4}|[*†‡§¶#]{1,4}"
_MARKS = re.compile(
    rf"(?:\[[^\[\]]{{1,30}}\]|\(\w{{1,3}}(?:, ?\w{{1,3}}){{0,8}}\)|(?>{_ONE_MARK})(?![^\W_])\)?|[,;\s])++"
)
_MARK_NAME = re.compile(r"\[([^\[\]]+)\]|([^\W_]+|[*†‡§¶#]+)")
_TAKES_A_POWER = re.compile(r"(?:(?<![^\W\d])(?:[kcdmµμn]?m|ft|in|mi|yd|[RrχXsI])|[×x·*] ?10)$")
_POWER = re.compile(r"[-−–+]?[0-9]{1,3}")
SUPERSCRIPTS = str.maketrans("0123456789-−–+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻⁺")


class Text(NamedTuple):
    text: str
    runs: list[int]  # those that `text` is made of
    marks: tuple[str, ...]
    lines: str  # `text` with a newline for each space that is a line break


def shown(source: str) -> str:
    """A run with its character references resolved and what takes no room removed."""
    text = unescape(source) if "&" in source else source
    return text if text.isprintable() else _UNSEEN.sub("", text)


def mark_names(text: str) -> tuple[str, ...]:
    return tuple(bracketed or plain for bracketed, plain in _MARK_NAME.findall(text))


def read_text(flow: Flow, runs: Sequence[int]) -> Text:
    """Join runs as a browser shows them, less the raised footnote marks that stand by a word or value."""
    html, begins, ends, gaps, looks = flow.html, flow.begins, flow.ends, flow.gaps, flow.looks
    pieces = []
    for is_raised, group in groupby(runs, lambda run: looks[run].raised):
        members = list(group)
        text = "".join([_GAPS[gaps[run]] + shown(html[begins[run] : ends[run]]) for run in members])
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
    lines = "\n".join([" ".join(words) for line in "".join(kept_texts).split(_BREAK) if (words := line.split())])
    return Text(lines.replace("\n", " "), kept_runs, tuple(marks), lines)


def _raised_text(before: str, raised: str, after: str) -> str | None:
    """What stands in the place of raised text, or None where it is a footnote mark to take out."""
    if _POWER.fullmatch(raised) and _TAKES_A_POWER.search(before):
        return raised.translate(SUPERSCRIPTS) if before.endswith("10") else raised
    if after.startswith(("/", "⁄")) and raised.isdigit():
        return f" {raised}"
    if not _MARKS.fullmatch(raised):
        return f" {raised}" if raised[0].isdigit() else raised
    # A mark that starts a sentence is that footnote's own number.
    return None if before or (after and not after[0].isalpha() and len(after) < 20) else f"{raised} "
