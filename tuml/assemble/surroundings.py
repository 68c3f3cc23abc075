"""What the text around a table says about it: title, section title, contexts, lead-in and footnotes."""

from collections.abc import Sequence

from tuml.assemble.prose.contexts import add_contexts
from tuml.assemble.prose.notes import NoteFinder, add_inner_notes
from tuml.assemble.prose.places import Page
from tuml.assemble.prose.titles import add_titles, own_title
from tuml.document import Document, Grid
from tuml.schema import Table


def add_surroundings(document: Document, tables: Sequence[tuple[Grid, Table]], layout: Sequence[Grid]) -> None:
    """`tables` are in document order. The text of the `layout` grids is running text; that of data tables is not."""
    flow = document.flow
    outermost: list[tuple[Grid, Table]] = []
    runs_in_tables = 0
    for grid, table in tables:
        table.title = own_title(flow, grid, table)
        if table.is_layout:
            continue
        add_inner_notes(flow, grid, table)
        if not outermost or grid.runs.start >= outermost[-1][0].runs.stop:
            outermost.append((grid, table))
            runs_in_tables += len(grid.runs)
    if not tables or runs_in_tables == len(flow.begins):
        return
    page = Page(flow, outermost, layout)
    add_titles(page)
    for grid, table in tables:
        table.section_title = page.headings.before(page.text.position(grid.runs.start), page.titles)
    NoteFinder(page).add_notes()
    add_contexts(page)
