"""The cells that have something to say, from any number of tables, as arrays."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tuml.document import Grid, Look
from tuml.features.wording import Wording, wording

Array = NDArray[Any]
Features = dict[str, Array]

_BEFORE_A_NUMBER = frozenset(
    ("$", "US$", "C$", "A$", "HK$", "R$", "S$", "NT$", "€", "£", "¥", "₹", "RMB", "(", "$(", "($", "$ (")
)
_AFTER_A_NUMBER = frozenset((")", "%", ")%", "%)", ") %", "% )", "€"))
_NUMBER_EDGES = frozenset("0123456789()-–—−")


def affixes(grid: Grid) -> dict[int, int]:
    """Each lone "$", ")" or "%", with the cell that holds its number."""
    texts, rows, filled = grid.texts, grid.rows, grid.filled
    found = {}
    for place in [
        p for p, cell in enumerate(filled) if texts[cell] in _BEFORE_A_NUMBER or texts[cell] in _AFTER_A_NUMBER
    ]:
        cell = filled[place]
        step, edge = (1, 0) if texts[cell] in _BEFORE_A_NUMBER else (-1, -1)
        if 0 <= place + step < len(filled) and rows[number := filled[place + step]] == rows[cell]:
            text = texts[number]
            if text[edge] in _NUMBER_EDGES and text not in _BEFORE_A_NUMBER and text not in _AFTER_A_NUMBER:
                found[cell] = number
    return found


def starts_of(sorted_keys: Array) -> Array:
    """Where each run of equal keys starts."""
    return np.flatnonzero(np.concatenate(([True], sorted_keys[1:] != sorted_keys[:-1])))


def group_mean(groups: Array, values: Array) -> Array:
    """For each item, the mean of its group."""
    return (np.bincount(groups, values) / np.maximum(np.bincount(groups), 1))[groups]


def group_count(groups: Array, keys: Array) -> Array:
    """For each item, how many in its group have the same key."""
    _, inverse, counts = np.unique(groups * (int(keys.max()) + 1) + keys, return_inverse=True, return_counts=True)
    return counts[inverse]


def numbered(items: Sequence[Any]) -> tuple[list[Any], Array]:
    """The distinct items, and each item's place among them."""
    places = {item: place for place, item in enumerate(dict.fromkeys(items))}
    return list(places), np.fromiter(map(places.__getitem__, items), np.intp, len(items))


class Cells:
    """Cells with text, by table, row and column. Every table must have one.

    Blank cells, spacer rows and columns, and lone "$" or ")" cells are not here. `table`, `row` and `column` number
    the groups across all tables; `top`, `bottom`, `first` and `last` are a cell's rows and columns in its own table.
    `left`, `right`, `above` and `below` index a cell's nearest neighbours, or the cell itself where it has none.
    """

    def __init__(self, grids: Sequence[Grid]) -> None:
        self.grids = grids
        self.affixes = [affixes(grid) for grid in grids]
        self.members = [
            [c for c in grid.filled if c not in lone] for grid, lone in zip(grids, self.affixes, strict=True)
        ]
        self.texts: list[str] = self._collect("texts")
        self.count = len(self.texts)
        self.index = np.arange(self.count)
        self.table = np.repeat(np.arange(len(grids)), [len(members) for members in self.members])
        self.table_starts = starts_of(self.table)
        self.grid_row, self.grid_column = np.array(self._collect("rows")), np.array(self._collect("columns"))
        self.grid_row_end = np.array(self._collect("row_ends"))
        self._number_rows()
        self._number_columns(np.array(self._collect("column_ends")))
        self._find_neighbours()

    def _collect(self, name: str) -> list[Any]:
        lists = (
            map(getattr(grid, name).__getitem__, members)
            for grid, members in zip(self.grids, self.members, strict=True)
        )
        return list(chain.from_iterable(lists))

    def _number_rows(self) -> None:
        offset = self.table << 40
        self.row_starts = starts_of(offset + self.grid_row)
        keys = (offset + self.grid_row)[self.row_starts]
        self.row = np.searchsorted(keys, offset + self.grid_row)
        self.row_table = self.table[self.row_starts]
        first_row = self.row[self.table_starts][self.table]
        self.top = self.row - first_row
        self.bottom = np.searchsorted(keys, offset + self.grid_row_end, "right") - 1 - first_row
        self.height = np.bincount(self.row_table)[self.table]

    def _number_columns(self, grid_column_end: Array) -> None:
        # A column is a stretch where one cell has begun and none has yet ended, however many grid columns that takes.
        offset = self.table << 40
        begins, ends = np.unique(offset + self.grid_column), np.unique(offset + grid_column_end)
        keys = ends[starts_of(np.searchsorted(begins, ends, "right"))]
        self.column = np.searchsorted(keys, offset + self.grid_column)
        self.column_table = keys >> 40
        first_column = starts_of(self.column_table)[self.table]
        self.first = self.column - first_column
        self.last = np.searchsorted(keys, offset + grid_column_end, "right") - 1 - first_column
        self.width = np.bincount(self.column_table)[self.table]

    def _find_neighbours(self) -> None:
        self.left, self.right = neighbours(self.row)
        self.by_column = np.argsort(self.column, kind="stable")
        self.column_starts = starts_of(self.column[self.by_column])
        self.column_tops = self.by_column[self.column_starts][self.column]
        before, after = neighbours(self.column[self.by_column])
        self.above, self.below = np.empty_like(before), np.empty_like(after)
        self.above[self.by_column], self.below[self.by_column] = self.by_column[before], self.by_column[after]

    @cached_property
    def distinct_texts(self) -> tuple[list[str], Array]:
        return numbered(self.texts)

    @cached_property
    def distinct_looks(self) -> tuple[list[Look], Array]:
        return numbered(self._collect("looks"))

    @cached_property
    def wording(self) -> Features:
        """Each field of `Wording`, for every cell."""
        texts, places = self.distinct_texts
        table = np.fromiter(chain.from_iterable(map(wording, texts)), np.float32).reshape(len(texts), -1)
        return dict(zip(Wording._fields, table.T[:, places], strict=True))

    def row_mean(self, values: Array) -> Array:
        return group_mean(self.row, values)

    def column_mean(self, values: Array) -> Array:
        return group_mean(self.column, values)

    def table_mean(self, values: Array) -> Array:
        return group_mean(self.table, values)

    def table_max(self, values: Array) -> Array:
        return np.maximum.reduceat(values, self.table_starts)[self.table]

    def same_as(self, neighbour: Array, values: Array) -> Array:
        """1 where the neighbour has the same value, 0 where it has another, and a half where there is none."""
        return np.where(neighbour == self.index, 0.5, values[neighbour] == values)

    def share_in(self, groups: Array, keys: Array) -> Array:
        """The share of the other cells in a cell's group that have its key; a half where it is alone."""
        others = np.bincount(groups)[groups] - 1
        return np.where(others > 0, (group_count(groups, keys) - 1) / np.maximum(others, 1), 0.5)


def neighbours(sorted_groups: Array) -> tuple[Array, Array]:
    """The items before and after each within its group, or the item itself."""
    index = np.arange(len(sorted_groups))
    continues = sorted_groups[1:] == sorted_groups[:-1]
    return index - np.concatenate(([False], continues)), index + np.concatenate((continues, [False]))
