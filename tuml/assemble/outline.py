"""The hierarchy of row labels, from sections, indentation, weight, numbering and the totals that close a section."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from tuml.assemble.labels import Label

_MOST_LEVELS = 16
_NAMES = 0.5  # the share of words that a total and a section have in common when one names the other
_WORD = re.compile(r"[^\W\d_\u4e00-\u9fff]{3,}|[\u4e00-\u9fff]")
_FILLER = {"total", "and", "the", "net", "cash", "flow", "from", "provided", "used", "for", "合", "计"}
_SUB_ITEMS = ("letter0", "small_roman0")  # numbering that never starts at the top level


@lru_cache(maxsize=256)
def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in _WORD.findall(text[:200].lower())} - _FILLER


def indent_by_weight(labels: Sequence[Label]) -> None:
    """In a flat list where bold rows each lead a run of plain ones, weight is the only sign of the hierarchy."""
    if len(labels) < 4 or not labels[0].style.bold or labels[-1].style.bold:
        return
    bold = [label for label in labels if label.style.bold]
    leads = sum(above.style.bold and not below.style.bold for above, below in pairwise(labels))
    is_flat = not any(label.depth_against(labels[0]) or label.is_section for label in labels)
    if is_flat and leads >= 2 and not any(label.is_result or label.is_total for label in bold[1:]):
        for label in labels:
            label.indent += 0 if label.style.bold else 10


def _likeness(first: Label, second: Label) -> float:
    ours, theirs = _words(first.text), _words(second.text)
    return len(ours & theirs) / (len(ours | theirs) or 1)


def _named_sections(labels: Sequence[Label]) -> dict[int, Label]:
    """The section that each total names, by the total's cell, as "Total current assets" does "Current assets:"."""
    named = {}
    sections: list[Label] = []
    for label in labels:
        if label.is_section:
            sections = [*sections[-_MOST_LEVELS:], label]
        elif label.is_total and sections:
            likeness, place = max((_likeness(label, section), n) for n, section in enumerate(sections))
            if likeness >= _NAMES:
                named[label.cell] = sections[place]
                del sections[place:]
    return named


class Outline:
    """Takes the labels from top to bottom, and keeps those that may still get children."""

    def __init__(self, labels: Sequence[Label]) -> None:
        self._open: list[Label] = []
        totals = [label for label in labels if label.is_total and not label.is_section]
        is_alone_at_the_end = len(totals) == 1 and totals[0] is labels[-1]
        self._grand_total = totals[0] if is_alone_at_the_end and sum(label.is_section for label in labels) > 1 else None
        self._previous: Label | None = None
        self._named = _named_sections(labels)
        self._awaiting_total = {section.cell for section in self._named.values()}

    def close_section(self) -> list[Label]:
        """The ancestors of a row of numbers without a label, which is the total of the rows above it."""
        sections = self._sections()
        if sections and self._open[sections[-1]].cell in self._awaiting_total:
            return self._open[: sections[-1] + 1]
        return self._close(sections[-1]) if sections else []

    def add(self, label: Label) -> list[Label]:
        """The label's ancestors, outermost first."""
        path = self._open
        previous, self._previous = self._previous, label
        leads = previous is None or bool(path and path[-1].is_section and not path[-1].first_child)
        closes = label.is_total and not label.is_section and not leads
        if named := self._named.get(label.cell):
            self._awaiting_total.discard(named.cell)
        if closes and (summed := self._summed_by(label)) is not None:
            return self._close(summed)
        if label is self._grand_total:
            return []
        twin = self._twin(label) if label.is_section else None
        while path and path[-1].cell not in self._awaiting_total:
            if (twin is None or len(path) <= twin) and self._belongs(label, path[-1]):
                break
            path.pop()
        ancestors = path.copy()
        if path and not path[-1].first_child:
            path[-1].first_child = label
        sums_rows_above = closes and previous is not None and label.depth_against(previous) != 0
        if len(path) < _MOST_LEVELS and not sums_rows_above and (label.is_section or not label.is_result):
            path.append(label)
        return ancestors

    def _sections(self) -> list[int]:
        return [n for n, label in enumerate(self._open) if label.is_section and label.first_child]

    def _close(self, section: int) -> list[Label]:
        ancestors = self._open[: section + 1]
        del self._open[section:]
        return ancestors

    def _twin(self, section: Label) -> int | None:
        """The innermost open section that looks just like this one, and so ends where this one starts."""
        for n in reversed(self._sections()):
            other = self._open[n]
            is_level = not section.depth_against(other) or section.style.centred
            if is_level and (other.style, other.numbering) == (section.style, section.numbering):
                return n
        return None

    def _summed_by(self, total: Label) -> int | None:
        """The open section that a total closes: the one that it names, else the innermost."""
        sections = self._sections()
        if named := [n for n in sections if self._open[n] is self._named.get(total.cell)]:
            return named[0]
        if total is self._grand_total:
            return None
        innermost = next((n for n in reversed(sections) if _depth(total, self._open[n]) >= 0), None)
        return None if innermost is None or self._open[innermost].cell in self._awaiting_total else innermost

    def _belongs(self, label: Label, above: Label) -> bool:
        child, depth = above.first_child, _depth(label, above)
        if above.is_section and not child:
            is_next_item = label.numbering and label.numbering == above.numbering and not depth
            return not is_next_item and (depth >= 0 or not label.is_section)
        if label.is_section and label.style.centred and not (child and child.style.centred) and not above.style.centred:
            return False
        if depth:
            is_one_more = child is not None and not label.depth_against(child)
            return depth > 0 and (above.is_section or is_one_more or not (label.is_total or label.is_result))
        if label.numbering:
            if any(other.numbering == label.numbering and not _depth(label, other) for other in self._open):
                return False
            if above.numbering or (child.numbering == label.numbering if child else label.numbering in _SUB_ITEMS):
                return True
        if not above.is_section or not child or _depth(child, above) > 0 or (child.numbering and not label.numbering):
            return False
        if label.is_section:
            return label.style < above.style or (child.is_section and child.style == label.style)
        stands_out_like_section = (
            label.style.bold and above.style.bold and not child.style.bold and not child.is_section
        )
        return not stands_out_like_section and not (label.is_result and not above.style.has_no_colon)


def _depth(label: Label, above: Label) -> int:
    """A section that is centred, or stands further in than its rows, is a banner: where it starts says nothing."""
    child = above.first_child
    if child and child is not label and above.is_section and child.depth_against(above) < 0:
        return 0
    return max(label.depth_against(above), 0 if above.is_section and above.style.centred else -1)
