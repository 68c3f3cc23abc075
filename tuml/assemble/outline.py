"""The hierarchy of row labels, from sections, indentation, weight, numbering and the totals that close a section."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tuml.document import Align, Grid
from tuml.features.wording import wording

_INDENT_STEP = 2.5  # pixels; less than this is noise
_MOST_LEVELS = 16
_LEADERS = re.compile(r"[.·…\-–—] ?(?=[.·…\-–— ]*+[^\W\d])[.·…\-–— ]*")
_NUMBERING = re.compile(
    r"(?P<dotted>\d{1,2}(?:\.\d{1,2})++)\.? |(?P<arabic>\d{1,2})[.)、．] ?(?!\d)|(?P<roman>[IVX]{1,4})[.)] "
    r"|(?P<capital>[A-H])[.)] |(?P<letter>[a-h])[.)] |(?P<small_roman>\([ivx]{1,4}\)) |(?P<bracketed_letter>\([a-z]\)) "
    r"|(?P<bracketed>[(（]\d{1,2}[)）])|(?P<chinese>[一二三四五六七八九十]{1,3}、)|(?P<bracketed_chinese>[(（][一二三四五六七八九十]{1,3}[)）])"
)
_OF_WHICH = re.compile(r"of which|thereof|davon|darunter|dont\b|de los cuales|其中|うち", re.I)
_RESULT = re.compile(
    r"net cash|net (?:income|loss|increase|decrease)|(?:gross|operating) (?:profit|margin|income|loss)|(?:income|loss|earnings) .*(?:before|from operations)",
    re.I,
)
_UNFINISHED = re.compile(
    r"(?:[,\-]|\b(?:of|and|or|for|to|in|on|from|by|the|with|before|at|de|des|du|et|und|der|y))$", re.I
)
_WORD = re.compile(r"[^\W\d_]{3,}|[\u4e00-\u9fff]")


@dataclass(slots=True)
class Label:
    cell: int
    text: str
    column: int
    indent: float
    is_section: bool  # its row has no values
    style: tuple[bool, ...]  # strongest cue first
    numbering: str
    is_total: bool
    children: int = 0
    has_indented_children: bool = False
    first_lines: Sequence[int] = ()  # the cells above that hold the start of its text

    @property
    def cells(self) -> list[int]:
        return [*self.first_lines, self.cell]


def label_of(grid: Grid, cell: int, is_section: bool) -> Label:
    text, look = grid.texts[cell], grid.looks[cell]
    words = wording(text)
    indent = look.indent
    if leaders := _LEADERS.match(text):
        indent += 4 * len(leaders[0])
    elif _OF_WHICH.match(text):
        indent += 4
    number = _NUMBERING.match(text)
    numbering = f"{number.lastgroup}{(number['dotted'] or '').count('.')}" if number else ""
    is_centred = is_section and look.align == Align.CENTER
    style = (
        is_centred,
        words.capitals and words.length > 4,
        look.bold,
        look.underline,
        not look.italic,
        not words.ends_with_colon,
    )
    return Label(cell, text, grid.columns[cell], indent, is_section, style, numbering, words.total)


def continues(first: Label, second: Label) -> bool:
    """Whether a label without values is only the first line of the one below it."""
    if not first.is_section or first.text.endswith((":", "：")) or first.style[2] != second.style[2]:
        return False
    return bool(_UNFINISHED.search(first.text)) or (
        second.text[0].islower() and first.text[0].isupper() and len(first.text) > 25
    )


def _depth(label: Label, other: Label) -> int:
    """1 where `label` stands further in than `other`, -1 where further out, else 0."""
    if label.style[0] or other.style[0]:
        return other.style[0] - label.style[0] if label.is_section else 0
    if label.column != other.column:
        return 1 if label.column > other.column else -1
    return (label.indent > other.indent + _INDENT_STEP) - (label.indent < other.indent - _INDENT_STEP)


def _words(text: str) -> set[str]:
    return {word.rstrip("s") for word in _WORD.findall(text.lower())} - {"total", "and", "the", "net", "合", "计"}


class Outline:
    """Takes the labels from top to bottom, and keeps those that may still get children."""

    def __init__(self) -> None:
        self._open: list[Label] = []

    def sections(self) -> list[Label]:
        return [label for label in self._open if label.is_section or label.children]

    def add(self, label: Label) -> list[Label]:
        """The label's ancestors, outermost first."""
        path = self._open
        if label.is_total and not label.is_section and (summed := self._summed_by(label)) is not None:
            ancestors = path[: summed + 1]
            del path[summed:]
            return ancestors
        while path and not self._belongs(label, path[-1]):
            path.pop()
        ancestors = path.copy()
        if path:
            path[-1].has_indented_children |= not path[-1].children and _depth(label, path[-1]) > 0
            path[-1].children += 1
        if len(path) < _MOST_LEVELS:
            path.append(label)
        return ancestors

    def _summed_by(self, total: Label) -> int | None:
        """The open section that a total closes: the one that it names, else the innermost."""
        sections = [n for n, label in enumerate(self._open) if label.is_section and label.children]
        named = _words(total.text)
        likeness = {n: len(named & (own := _words(self._open[n].text))) / (len(named | own) or 1) for n in sections}
        best = max(reversed(sections), key=likeness.__getitem__, default=None)
        if best is None or likeness[best] >= 0.5:
            return best
        return next((n for n in reversed(sections) if _depth(total, self._open[n]) >= 0), None)

    def _belongs(self, label: Label, above: Label) -> bool:
        depth = _depth(label, above)
        if depth:
            return depth > 0 and not (label.is_total and not above.is_section)
        if label.numbering and any(
            other.numbering == label.numbering and not _depth(label, other) for other in self._open
        ):
            return False
        if above.numbering and label.numbering:
            return True
        if not above.is_section or above.has_indented_children:
            return False
        if not label.is_section:
            return not (above.children and not above.style[5] and _RESULT.match(label.text))
        if not above.children:
            return True
        return label.style < above.style and all(other.style != label.style for other in self._open if other.is_section)
