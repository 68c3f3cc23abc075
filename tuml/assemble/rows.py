"""Which row headers a cell has: those in its own row, and their ancestors."""

from bisect import bisect_left
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from tuml.assemble.labels import Label, label_of
from tuml.assemble.outline import Outline, indent_by_weight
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
    block_starts = _block_starts(shape)
    stubs = _stubs(shape, min(block_starts, default=None))
    outline = Outline([stub[0] for stub in stubs.values()])
    hanging: list[int] = []
    previous = RowPath(0, [], [])
    for row in sorted(shape.row_headers.keys() | shape.values.keys()):
        headers = shape.row_headers.get(row, [])
        if hanging := [cell for cell in hanging if grid.row_ends[cell] >= row]:
            headers = sorted(hanging + headers, key=grid.columns.__getitem__)
        blocks = _blocks(shape, headers, block_starts) if block_starts else [headers[:_MOST_OWN]]
        if stub := stubs.get(row):
            ancestors, *_ = map(outline.add, stub)
            own = [*stub[0].first_lines, *blocks[0]]
            previous = RowPath(0, [cell for label in ancestors for cell in label.cells if cell not in own], own)
        elif blocks[0]:
            previous = RowPath(0, previous.ancestors, blocks[0])
        elif row in shape.values and wording(grid.texts[shape.values[row][0]]).kind != WORDS:
            # A row of words without a label goes on from the one above; a row of numbers is a total.
            previous = RowPath(0, [cell for label in outline.close_section() for cell in label.cells], [])
        paths[row] = [previous]
        for block in blocks[1:]:
            sections = [cell for cell in previous.ancestors if grid.rows[cell] not in shape.values]
            paths[row].append(RowPath(grid.columns[block[0]], sections, block))
        hanging = [cell for cell in headers if grid.row_ends[cell] > row]
    _break_ties(shape, paths)
    return paths


def _stubs(shape: Shape, second_block: int | None) -> dict[int, list[Label]]:
    """The labels that start each row, with a label that is wrapped over several rows counted as one."""
    grid = shape.grid
    stubs: dict[int, list[Label]] = {}
    for row, cells in shape.row_headers.items():
        # An item number to the left of a label is not its value.
        has_values = row in shape.values and grid.columns[shape.values[row][-1]] > grid.columns[cells[0]]
        if second_block is not None and len(cells) + has_values > 1:
            cells = [cell for cell in cells if grid.columns[cell] < second_block]
        if cells:
            stubs[row] = [
                label_of(grid, cell, not has_values and grid.row_ends[cell] == row) for cell in cells[:_MOST_OWN]
            ]
    for (row, stub), (next_row, (below, *_)) in list(pairwise(stubs.items())):
        label = stub[-1]
        if len(stub) == 1 and next_row == row + 1 and label.is_first_line_of(below):
            below.first_lines, below.indent, below.column = label.cells[-4:], label.indent, label.column
            del stubs[row]
    _mark_blank_items(shape, [stub[0] for stub in stubs.values()])
    indent_by_weight([stub[0] for stub in stubs.values()])
    return stubs


def _mark_blank_items(shape: Shape, labels: list[Label]) -> None:
    """A label whose values are merely blank looks just like the next one that has some, and heads nothing.

    Plain sections look the same, so this holds only in a form, or where the real sections look different.
    """
    ends, item = shape.grid.column_ends, None
    alike = []
    for label in reversed(labels):
        if not label.is_section:
            item = label
        elif item and _looks_like(label, item) and ends[label.cell] == ends[item.cell]:
            alike.append(label)
    styles = {label.style for label in alike}
    if not shape.column_headers or any(label.is_section and label.style not in styles for label in labels):
        for label in alike:
            label.is_section = False


def _looks_like(label: Label, other: Label) -> bool:
    return (label.style, label.numbering) == (other.style, other.numbering) and not label.depth_against(other)


def _block_starts(shape: Shape) -> set[int]:
    """The columns where a row's headers start again after a value, as in side-by-side pairs of keys and values."""
    columns = shape.grid.columns
    starts: set[int] = set()
    for row, headers in shape.row_headers.items():
        if len(headers) > 1 and row in shape.values:
            values = [columns[cell] for cell in shape.values[row]]
            before = [bisect_left(values, columns[cell]) for cell in headers]
            starts.update(columns[cell] for cell, (a, b) in zip(headers[1:], pairwise(before), strict=True) if b > a)
    return starts


def _blocks(shape: Shape, headers: list[int], starts: set[int]) -> list[list[int]]:
    blocks: list[list[int]] = [[]]
    for cell in headers:
        if shape.grid.columns[cell] in starts and blocks[-1]:
            blocks.append([])
        if len(blocks[-1]) < _MOST_OWN:
            blocks[-1].append(cell)
    return blocks


def _break_ties(shape: Shape, paths: dict[int, list[RowPath]]) -> None:
    """Where two rows of values would have the same headers, link a blank header too, so that clients keep both."""
    grid = shape.grid
    if unlabelled := shape.values.keys() - shape.row_headers.keys():
        keys = {row: (*paths[row][0].ancestors, *paths[row][0].own) for row in shape.values}
        times = Counter(keys.values())
        blanks = {grid.rows[c]: c for c, label in enumerate(shape.labels) if label == ROW_HEADER and not grid.texts[c]}
        for row in unlabelled & blanks.keys():
            if times[keys[row]] > 1:
                paths[row][0] = paths[row][0]._replace(own=[*paths[row][0].own, blanks[row]])
