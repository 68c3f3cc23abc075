"""Where each data table stands in the running text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from tuml.assemble.prose.blocks import RunningText, joined_runs
from tuml.assemble.prose.furniture import Furniture
from tuml.assemble.prose.headings import Headings
from tuml.document import Flow, Grid
from tuml.schema import Passage, Table

_LEAD_BLOCKS = 5
_LINE = 200  # characters of source


@dataclass(slots=True)
class Place:
    grid: Grid
    table: Table
    before: range  # the blocks since the last data table
    after: range  # and those up to the next
    lead: list[int]  # the few just before that say something, nearest first
    notes: list[int] = field(default_factory=list)  # the blocks that are its notes
    linked_notes: list[Passage] = field(default_factory=list)  # those elsewhere, which its marks link to


class Page:
    """The text outside the data tables, and the places of those tables that no other data table holds."""

    def __init__(self, flow: Flow, outermost: Sequence[tuple[Grid, Table]], layout: Sequence[Grid]) -> None:
        starts = [0, *(grid.runs.stop for grid, _ in outermost)]
        stops = [*(grid.runs.start for grid, _ in outermost), len(flow.begins)]
        joined = {run for grid in layout for run in joined_runs(flow, grid, grid.filled)}
        self.text = RunningText(flow, map(range, starts, stops), joined)
        self.furniture = Furniture(self.text)
        self.headings = Headings(self.text, self.furniture)
        self.titles: set[int] = set()  # the blocks that are a table's title and head no section
        edges = [0, *map(self.text.position, stops)]
        self.places = []
        for number, (grid, table) in enumerate(outermost):
            before, after = range(*edges[number : number + 2]), range(*edges[number + 1 : number + 3])
            self.places.append(Place(grid, table, before, after, self._lead(before)))

    def _lead(self, before: range) -> list[int]:
        """Above an h1 to h6, a line such as "(in millions)" may still apply, but a paragraph is on another subject."""
        flow, lead = self.text.flow, list[int]()
        is_past_heading = False
        for number in reversed(before):
            first, last = self.text.starts[number], self.text.stops[number] - 1
            if len(lead) == _LEAD_BLOCKS or (is_past_heading and flow.ends[last] - flow.begins[first] > _LINE):
                break
            if number not in self.furniture:
                lead.append(number)
                is_past_heading |= flow.looks[first].heading
        return lead

    def nearest(self, numbers: range, count: int) -> Iterator[int]:
        """The first of some blocks that are not page furniture."""
        return islice((number for number in numbers if number not in self.furniture), count)
