"""Which row headers a cell has: those in its own row, and their ancestors."""

from collections import Counter
from typing import NamedTuple

from tuml.assemble.outline import Label, Outline, continues, label_of
from tuml.assemble.shape import Shape
from tuml.features.wording import WORDS, wording
from tuml.model.stages import ROW_HEADER

_MOST_OWN = 32


class RowPath(NamedTuple):
    from_column: int  # a row of side-by-side blocks has a path for each
    ancestors: list[int]
    own: list[int]


def row_paths(shape: Shape) -> dict[int, list[RowPath]]:
    grid = shape.grid
    paths: dict[int, list[RowPath]] = {}
    if not shape.row_headers:
        return paths
    rows = sorted(shape.row_headers.keys() | shape.values.keys())
    labels = {
        row: [label_of(grid, cell, grid.row_ends[cell] == row and row not in shape.values) for cell in cells]
        for row, cells in shape.row_headers.items()
    }
    outline = Outline()
    hanging: list[int] = []
    first_lines: list[Label] = []
    previous = RowPath(0, [], [])
    for row, next_row in zip(rows, [*rows[1:], -1], strict=True):
        values, starting = shape.values.get(row, []), labels.get(row, [])
        hanging = [cell for cell in hanging if grid.row_ends[cell] >= row]
        if (
            len(starting) == 1
            and next_row == row + 1
            and next_row in labels
            and continues(starting[0], labels[next_row][0])
        ):
            first_lines = [*first_lines[-3:], starting[0]]
            continue
        own = sorted(hanging + [label.cell for label in starting], key=grid.columns.__getitem__)
        blocks = _blocks(shape, own, values)
        if first_lines:
            starting[0].indent, starting[0].column = first_lines[0].indent, first_lines[0].column
            starting[0].first_lines = [line.cell for line in first_lines]
        ancestors = _ancestors(outline, [label for label in starting if label.cell in blocks[0]])
        if starting and ancestors is not None:
            stub = [line.cell for line in first_lines] + blocks[0]
            previous = RowPath(0, [cell for cell in ancestors if cell not in stub], stub)
        elif hanging:
            previous = RowPath(0, previous.ancestors, blocks[0])
        elif wording(grid.texts[values[0]]).kind != WORDS:
            # A row of numbers without a label is a total; a row of words goes on from the one above.
            previous = RowPath(0, [cell for label in outline.sections() for cell in label.cells], [])
        paths[row] = [previous]
        for block in blocks[1:]:
            sections = [cell for cell in previous.ancestors if grid.rows[cell] not in shape.values]
            paths[row].append(RowPath(grid.columns[block[0]], sections, block))
        hanging = [cell for cell in own if grid.row_ends[cell] > row]
        first_lines = []
    _break_ties(shape, paths)
    return paths


def _ancestors(outline: Outline, stub: list[Label]) -> list[int] | None:
    found = [outline.add(label) for label in stub]
    return [cell for label in found[0] for cell in label.cells] if found else None


def _blocks(shape: Shape, headers: list[int], values: list[int]) -> list[list[int]]:
    """A row's headers, cut wherever a value stands between two of them."""
    if len(headers) < 2:
        return [headers]
    blocks: list[list[int]] = []
    is_header, after_value = set(headers), True
    for cell in sorted(headers + values, key=shape.grid.columns.__getitem__):
        if cell in is_header:
            if after_value:
                blocks.append([])
            blocks[-1].append(cell)
        after_value = cell not in is_header
    return [block[:_MOST_OWN] for block in blocks]


def _break_ties(shape: Shape, paths: dict[int, list[RowPath]]) -> None:
    """Where two rows of values would have the same headers, link a blank header too, so that clients keep both."""
    grid = shape.grid
    keys = {row: (*paths[row][0].ancestors, *paths[row][0].own) for row in shape.values}
    times = Counter(keys.values())
    if len(times) < len(keys):
        blanks = {grid.rows[c]: c for c, label in enumerate(shape.labels) if label == ROW_HEADER and not grid.texts[c]}
        for row, key in keys.items():
            if times[key] > 1 and row in blanks and row not in shape.row_headers:
                paths[row][0] = paths[row][0]._replace(own=[*paths[row][0].own, blanks[row]])
