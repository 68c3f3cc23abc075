"""What a page is made of, from words up to grids.

Lengths are in points, from the top left corner of the page turned so that its text is upright.
"""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

Box = tuple[float, float, float, float]  # x0, top, x1, bottom
Extent = tuple[float, float]  # x0, x1

CURRENCY = r"(?:[A-Z]{0,3}[$€£¥₹₩₽₪]|RMB|CHF|EUR|USD)"
_NUMBER = r"\.?\d(?:[.,']?\d| \d{3})*"
_SUFFIX = rf"[)%*†×]|{CURRENCY}|\(\w\)|(?:p?pts?\.?|bps?|[mb]n|[mb]illion|[xkmg]|[km]g|[kcm]m|ml|°[CF])(?![a-z])"
_SPREAD = rf" ?± ?{_NUMBER}| \([+\-−]?{_NUMBER}%?\)"
_VALUE = re.compile(
    rf"[(<>~±+\-–−△▲ ]*(?:{CURRENCY}[(+\-–−△▲ ]*)?(?:{_NUMBER}(?:{_SPREAD})?|[-–—−]+)(?: ?(?:{_SUFFIX}))*"
    r"|n/?[am]|n\.[am]\.|nil",
    re.IGNORECASE,
)
_YEAR = re.compile(r"(?:19|20)\d\d(?: ?\(\w\)|\*+)*|\d\d?\.\d\d?\.\d{2,4}|\(\d{3}\)s")


def is_value(text: str) -> bool:
    """Whether `text` is an amount or stands in for one. Years and dates head columns, so they do not count."""
    return len(text) < 40 and bool(_VALUE.fullmatch(text)) and not _YEAR.fullmatch(text)


def turn_box(box: Box, quarters: int, width: float, height: float) -> Box:
    """Where `box` lies after its page of `width` by `height` is turned clockwise."""
    x0, top, x1, bottom = box
    for _ in range(quarters % 4):
        x0, top, x1, bottom = height - bottom, x0, height - top, x1
        width, height = height, width
    return x0, top, x1, bottom


def enclose(boxes: list[Box]) -> Box:
    x0, top, x1, bottom = zip(*boxes, strict=True)
    return min(x0), min(top), max(x1), max(bottom)


@dataclass(slots=True)
class Word:
    text: str
    x0: float
    top: float
    x1: float
    bottom: float
    baseline: float
    size: float
    bold: bool
    italic: bool
    order: int  # in which the page draws its words; most programs finish one cell before the next
    after_space: bool = False


class Rule(NamedTuple):
    """A horizontal or vertical line."""

    position: float
    start: float
    end: float


class Fill(NamedTuple):
    box: Box
    colour: str


@dataclass(eq=False)
class Page:
    number: int
    width: float
    height: float
    turns_to_shown: int
    words: list[Word] = field(default_factory=list)
    horizontals: list[Rule] = field(default_factory=list)  # both sorted by position
    verticals: list[Rule] = field(default_factory=list)
    fills: list[Fill] = field(default_factory=list)

    @cached_property
    def fill_edges(self) -> np.ndarray:
        """The x0, top, x1 and bottom of all fills."""
        return np.array([fill.box for fill in self.fills]).T

    def shown(self, box: Box) -> Box:
        """`box` on the page as a viewer shows it."""
        return turn_box(box, self.turns_to_shown, self.width, self.height)


class Phrase:
    """Words that follow each other on one line: a line of a paragraph or of a cell."""

    def __init__(self, words: list[Word], page: Page) -> None:
        self.words = words
        self.page = page
        self.box = enclose([(word.x0, word.top, word.x1, word.bottom) for word in words])
        self.x0, self.top, self.x1, self.bottom = self.box
        self.centre = (self.x0 + self.x1) / 2
        main = (
            words[0]
            if len(words) == 1
            else max(words, key=lambda word: (word.text[0].isalnum(), word.size, len(word.text)))
        )
        self.baseline, self.size, self.bold, self.italic = main.baseline, main.size, main.bold, main.italic
        self.text = "".join(text for text, word in self.spaced() if not self.is_raised(word)).strip()
        self.is_value = is_value(self.text)
        self.rule_above: Rule | None = None
        self.rule_below: Rule | None = None
        self.walls: Extent | None = None  # the vertical rules on either side
        self.fill: Fill | None = None

    def spaced(self) -> list[tuple[str, Word]]:
        """Each word's text, led by a space where the page shows one."""
        spaced = [(self.words[0].text, self.words[0])]
        for before, word in pairwise(self.words):
            # A slanted letter may lean over the whole of a space.
            is_typed = word.after_space and word.order == before.order + 1 and word.size == before.size
            spaced.append((f" {word.text}" if is_typed or word.x0 - before.x1 > 0.14 * self.size else word.text, word))
        return spaced

    def is_raised(self, word: Word) -> bool:
        return word.size < 0.92 * self.size and word.baseline < self.baseline - 0.15 * self.size

    def is_aligned_with(self, other: "Phrase") -> bool:
        offset = min(abs(self.x0 - other.x0), abs(self.x1 - other.x1), abs(self.centre - other.centre))
        return offset < 0.3 * self.size

    def is_drawn_just_before(self, other: "Phrase") -> bool:
        return self.page is other.page and self.words[-1].order + 1 == other.words[0].order

    def overlaps(self, other: "Phrase") -> bool:
        return self.x0 < other.x1 and other.x0 < self.x1


class Line:
    """The phrases on one baseline, from left to right."""

    def __init__(self, phrases: list[Phrase]) -> None:
        self.phrases = phrases
        self.page = phrases[0].page
        self.x0, self.top, self.x1, self.bottom = enclose([phrase.box for phrase in phrases])
        main = max(phrases, key=lambda phrase: len(phrase.text))
        self.baseline, self.size = main.baseline, main.size
        self.bold = all(phrase.bold for phrase in phrases)
        self.text = " ".join(phrase.text for phrase in phrases)
        self.words = [word for phrase in phrases for word in phrase.words]
        self.values = [phrase for phrase in phrases if phrase.is_value]

    def pitch(self, above: "Line") -> float | None:
        """The distance from the baseline of `above` in ems; None across a break of page or column."""
        if above.page is not self.page or self.baseline < above.baseline:
            return None
        return (self.baseline - above.baseline) / max(self.size, above.size)


@dataclass(slots=True)
class Slot:
    """A cell of a grid."""

    row: int
    column: int
    phrases: list[Phrase]
    rows: int = 1
    columns: int = 1
    frame: Box | None = None  # the rules around it


@dataclass(eq=False)
class Grid:
    """A table, with the page and box of its first part."""

    slots: list[Slot]
    columns: list[Extent]
    page: Page
    box: Box
    ruled: bool
