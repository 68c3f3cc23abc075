"""Running text as blocks, each read only when it is asked for."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import pairwise

from tuml.assemble.prose.sentences import sentence_spans
from tuml.document import BLOCK, LINE, Align, Flow, Grid, Look
from tuml.readers.locating import Locator
from tuml.readers.text import read_text, shown
from tuml.schema import Passage

_OPENS_LINE = re.compile(r"[(\[（*†‡•注表]|\d\d?[.)/]? |(?:Tab\w+|Notes?|Sources?)\b")
_MARK_LENGTH = 15


class Block:
    """A paragraph, a heading, a line of its own, or a bullet with its text."""

    __slots__ = ("_flow", "_locator", "_sentences", "marks", "runs", "text")

    def __init__(self, flow: Flow, runs: range) -> None:
        self._flow = flow
        self._locator: Locator | None = None
        self._sentences: list[tuple[int, int]] = []
        self.marks: tuple[str, ...] = ()
        if len(runs) == 1:
            self.text, self.runs = " ".join(self.run_text(runs.start).split()), [runs.start]
        else:
            self.text, self.runs, self.marks, _ = read_text(flow, runs)

    def run_text(self, run: int) -> str:
        return shown(self._flow.html[self._flow.begins[run] : self._flow.ends[run]])

    def has_letter(self, run: int) -> bool:
        return any(map(str.isalpha, self.run_text(run)))

    def looks(self) -> list[Look]:
        """Those of the runs that have a letter."""
        looks = self._flow.looks
        if len(self.runs) == 1:
            return [looks[self.runs[0]]]
        return [looks[run] for run in self.runs if self.has_letter(run)] or [looks[self.runs[0]]]

    def sentences(self) -> list[tuple[int, int]]:
        self._sentences = self._sentences or sentence_spans(self.text)
        return self._sentences

    def passage(self, begin: int = 0, end: int | None = None) -> Passage:
        text, flow = self.text[begin:end], self._flow
        if len(text) == len(self.text):
            first, last = flow.begins[self.runs[0]], flow.ends[self.runs[-1]]
            if flow.html[first] == text[0] != "&" and flow.html[last - 1] == text[-1] != ";":
                return Passage(text, first, last)
        if self._locator is None:
            spans = [(flow.begins[run], flow.ends[run]) for run in self.runs]
            self._locator = Locator(flow.html, self.text, spans)
        return Passage(text, *self._locator.locate(begin, begin + len(text)))


def run_at(flow: Flow, grid: Grid, cell: int) -> int:
    """The run where a cell's text starts."""
    return bisect_left(flow.begins, grid.begins[cell], grid.runs.start, grid.runs.stop)


def joined_runs(flow: Flow, grid: Grid, cells: list[int]) -> Iterator[int]:
    """The runs that go on from a bullet, mark or page number in the cell before, and so start no block."""
    for before, cell in pairwise(cells):
        is_short = len(grid.texts[before]) <= _MARK_LENGTH or len(grid.texts[cell]) <= 4
        if is_short and grid.rows[before] == grid.rows[cell] and not grid.holds_tables:
            yield from range(run_at(flow, grid, before) + 1, run_at(flow, grid, cell) + 1)


def _is_new_line(flow: Flow, run: int) -> bool:
    """Whether a line break starts something new, rather than wrapping a sentence or a heading."""
    before, look = flow.looks[run - 1], flow.looks[run]
    text = shown(flow.html[flow.begins[run] : min(flow.ends[run], flow.begins[run] + 100)]).lstrip()
    if look.raised or before.bold != look.bold or before.size != look.size or _OPENS_LINE.match(text):
        return True
    if look.heading or text[:1].islower():
        return False
    ending = flow.html[flow.begins[run - 1] : flow.ends[run - 1]].rstrip()[-1:]
    return look.align == Align.CENTER or look.link or ending in ".:!?)。："


def _starts_block(flow: Flow, run: int, joined: set[int]) -> bool:
    # A note's mark may be set apart from its text.
    if run in joined or (flow.looks[run - 1].raised and flow.gaps[run - 1] == BLOCK):
        return flow.begins[run] < flow.begins[run - 1]  # browsers move stray text in a table ahead of it
    return flow.gaps[run] == BLOCK or _is_new_line(flow, run)


class RunningText:
    """The blocks in some stretches of the flow, numbered in order."""

    def __init__(self, flow: Flow, stretches: Iterable[range], joined: set[int]) -> None:
        self.flow = flow
        self.starts: list[int] = []
        self.stops: list[int] = []
        self._blocks: dict[int, Block] = {}
        gaps = flow.gaps
        for stretch in filter(None, stretches):
            cuts = [run for run in stretch[1:] if gaps[run] >= LINE and _starts_block(flow, run, joined)]
            self.starts += [stretch.start, *cuts]
            self.stops += [*cuts, stretch.stop]

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, number: int) -> Block:
        block = self._blocks.get(number)
        if block is None:
            block = self._blocks[number] = Block(self.flow, range(self.starts[number], self.stops[number]))
        return block

    def position(self, run: int) -> int:
        """How many blocks start before a run."""
        return bisect_left(self.starts, run)

    def with_text(self, numbers: Iterable[int]) -> Iterator[int]:
        return (number for number in numbers if self[number].text)
