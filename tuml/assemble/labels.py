"""What a row label says about its own place in the hierarchy."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from tuml.document import Align, Grid
from tuml.features.wording import wording

_INDENT_STEP = 2.5  # pixels; less than this is noise
_LEADERS = re.compile(r"[.·•…\-–—][.·…\-–— ]*+(?=[^\W\d])")
_CHINESE_NUMBER = "[一二三四五六七八九十]{1,3}"
_NUMBERING = re.compile(
    r"(?P<dotted>\d{1,2}(?:\.\d{1,2})++)\.? (?=[^\W\d])|(?P<arabic>\d{1,2})(?:[)、．]|\.(?!\d)|\.(?=\d{4})"
    r"| (?=[A-Z\u4e00-\u9fff]))"
    r"|(?P<roman>[IVX]{1,4})[.)] |(?P<capital>[A-H])[.)] |(?P<small_roman>\([ivx]{1,4}\)) "
    r"|(?P<letter>\(?[a-z]\)|[a-h]\.) "
    rf"|(?P<bracketed>[(（]\d{{1,2}}[)）])|(?P<chinese>{_CHINESE_NUMBER}、)|(?P<bracketed_chinese>[(（]{_CHINESE_NUMBER}[)）])"
)
_OF_WHICH = re.compile(r"of which|thereof|davon|darunter|dont\b|de los cuales|其中|うち", re.I)
_NET_CASH = re.compile(
    r"(?:net )?cash (?:flows? )?(?:\(?(?:provided|used|generated)|from).* activities|.{0,8}现金流量净额", re.I
)
_RESULT = re.compile(
    r"net (?:\(?(?:income|loss|earnings|profit|increase|decrease|change)|cash)|(?:gross"
    r"|operating) \(?(?:profit|margin|income|loss)"
    r"|\(?(?:income|loss|earnings|profit).{0,30} (?:before|from .{0,11}operations)|(?:beginning |ending "
    r"|opening |closing )?balances?(?:$|,| a[ts])"
    r"|cash .{0,50}(?:beginning|end) of|comprehensive \(?(?:income|loss)|(?:adjusted )?ebitda$|净利润|营业利润"
    r"|利润总额|.{0,12}余额$",
    re.I,
)
_UNFINISHED = re.compile(r"(?:[,\-]|\b(?:of|and|or|for|to|in|on|from|by|the|with|before|at|de|des|du|et|und|der|y))$")


class Style(NamedTuple):
    """Strongest cue first, so that the more prominent of two styles compares greater."""

    centred: bool
    capitals: bool
    bold: bool
    underline: bool
    upright: bool
    has_no_colon: bool


class _Cues(NamedTuple):
    indent: float
    numbering: str  # the kind of number that it starts with
    is_total: bool
    is_result: bool  # worked out from the rows above, as a profit or a balance is
    capitals: bool
    has_colon: bool


@dataclass(slots=True)
class Label:
    cell: int
    text: str
    column: int
    indent: float
    is_section: bool  # it has no values
    style: Style
    numbering: str
    is_total: bool
    is_result: bool
    first_child: "Label | None" = None
    first_lines: Sequence[int] = ()  # the cells above that hold the start of its text

    @property
    def cells(self) -> list[int]:
        return [*self.first_lines, self.cell]

    def depth_against(self, other: "Label") -> int:
        """1 where it stands further in than `other`, -1 where further out, else 0."""
        if self.column != other.column:
            return 1 if self.column > other.column else -1
        return (self.indent > other.indent + _INDENT_STEP) - (self.indent < other.indent - _INDENT_STEP)

    def is_first_line_of(self, other: "Label") -> bool:
        if not self.is_section or not self.style.has_no_colon or self.style.bold != other.style.bold or other.numbering:
            return False
        starts_lower = other.text[0].islower() and self.text[0].isupper()
        return bool(_UNFINISHED.search(self.text[-8:])) or (starts_lower and len(self.text) > 18)


@lru_cache(maxsize=8192)
def _cues(start: str) -> _Cues:
    words, number, leaders = wording(start), _NUMBERING.match(start), _LEADERS.match(start)
    unnumbered = start[number.end() :].lstrip() or start if number else start
    return _Cues(
        4.0 * (len(leaders[0]) if leaders else bool(_OF_WHICH.match(start))),
        f"{number.lastgroup}{(number['dotted'] or '').count('.')}" if number else "",
        wording(unnumbered).total or _NET_CASH.match(unnumbered) is not None,
        _RESULT.match(unnumbered) is not None,
        words.capitals and words.length > 4,
        words.ends_with_colon,
    )


def label_of(grid: Grid, cell: int, is_section: bool) -> Label:
    text, look = grid.texts[cell], grid.looks[cell]
    indent, numbering, is_total, is_result, capitals, has_colon = _cues(
        text if len(text) < 120 else text[:110] + text[-9:]
    )
    style = Style(look.align == Align.CENTER, capitals, look.bold, look.underline, not look.italic, not has_colon)
    return Label(
        cell, text, grid.columns[cell], look.indent + indent, is_section, style, numbering, is_total, is_result
    )
