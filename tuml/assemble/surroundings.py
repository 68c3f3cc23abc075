"""What the text around a table says about it."""

from collections.abc import Sequence

from tuml.document import Document, Grid
from tuml.readers.text import read_text
from tuml.schema import Passage, Table


def add_surroundings(document: Document, tables: Sequence[tuple[Grid, Table]], layout: Sequence[Grid]) -> None:
    flow = document.flow
    for grid, table in tables:
        if grid.caption and (text := read_text(flow, grid.caption).text):
            table.title = Passage(text, flow.begins[grid.caption[0]], flow.ends[grid.caption[-1]])
