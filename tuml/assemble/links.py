"""Each body cell's headers: by the table's shape, or as its author declared them with `headers=`."""

from bisect import bisect_right
from operator import itemgetter

from tuml.assemble.columns import heads
from tuml.assemble.rows import row_paths
from tuml.assemble.shape import Shape
from tuml.model.stages import BODY, COLUMN_HEADER, ROW_HEADER
from tuml.schema import HeaderCell

Headers = tuple[HeaderCell, ...]
Links = tuple[Headers, int, Headers]  # row headers, how many of them are the row's own, and column headers


def header_links(shape: Shape, affixes: dict[int, int], headers: dict[int, HeaderCell]) -> dict[int, Links]:
    grid = shape.grid
    paths = {
        row: [
            (path.from_column, tuple([headers[c] for c in path.ancestors + path.own]), len(path.own)) for path in found
        ]
        for row, found in row_paths(shape).items()
    }
    stretches = heads(shape, affixes)
    over_columns: list[dict[tuple[int, int], Headers]] = [{} for _ in stretches]
    no_path: list[tuple[int, Headers, int]] = [(0, (), 0)]
    links = {}
    current_row = -1
    for cell, (label, row, first, last) in enumerate(
        zip(shape.labels, grid.rows, grid.columns, grid.column_ends, strict=True)
    ):
        if label != BODY:
            continue
        if row != current_row:
            current_row, blocks = row, paths.get(row, no_path)
            stretch = bisect_right(stretches, row, key=itemgetter(0)) - 1
            known, has_blocks = over_columns[stretch], len(blocks) > 1
            _, row_headers, own = blocks[0]
        if has_blocks:
            _, row_headers, own = blocks[bisect_right(blocks, first, key=itemgetter(0)) - 1]
        column_headers = known.get((first, last))
        if column_headers is None:
            column_headers = known[first, last] = tuple([headers[c] for c in stretches[stretch][1].over(first, last)])
        links[cell] = row_headers, own, column_headers
    for affix, number in affixes.items():
        if number in links:
            # A header may stand over the "$" alone.
            links[affix] = links[number] = max(links[number], links[affix], key=lambda found: len(found[2]))
    if grid.declared_headers:
        _follow_declarations(shape, headers, links)
    return links


def _follow_declarations(shape: Shape, headers: dict[int, HeaderCell], links: dict[int, Links]) -> None:
    grid, labels = shape.grid, shape.labels
    declared = {}
    for cell in links.keys() & grid.declared_headers.keys():
        named = grid.declared_headers[cell]
        named = [*named, *(outer for header in named for outer in grid.declared_headers.get(header, ()))]
        declared[cell] = sorted({c for c in named if grid.texts[c]}, key=lambda c: (grid.rows[c], grid.columns[c]))
    # Authors who name only a row's own header have said nothing about the hierarchy.
    has_hierarchy = any(
        labels[header] == ROW_HEADER and grid.row_ends[header] < grid.rows[cell]
        for cell, named in declared.items()
        for header in named
    )
    for cell, named in declared.items():
        row_headers, own, column_headers = links[cell]
        if has_hierarchy and (rows := [header for header in named if labels[header] == ROW_HEADER]):
            row_headers = tuple(headers[header] for header in rows)
            own = sum(grid.row_ends[header] >= grid.rows[cell] for header in rows)
        first, last = grid.columns[cell], grid.column_ends[cell]
        stub_end = min((h.column_index_end for h in row_headers[-1:]), default=-1)
        over = [
            h
            for h in named
            if labels[h] == COLUMN_HEADER
            and (grid.columns[h] > stub_end or (grid.columns[h] <= last and first <= grid.column_ends[h]))
        ]
        if len(over) >= len(column_headers):
            column_headers = tuple(headers[header] for header in over)
        links[cell] = row_headers, own, column_headers
