"""A table as a pandas DataFrame."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

import numpy

from tuml.errors import LimitError
from tuml.export.blocks import Block, blocks_of, stub_name
from tuml.export.contents import Contents, Headers, Value
from tuml.export.text import without_marks
from tuml.extras import require
from tuml.limits import MAX_GRID_AREA
from tuml.memory import collector_paused
from tuml.schema import Table
from tuml.values.reasons import NO_VALUE

if TYPE_CHECKING:
    import pandas

Path = tuple[str, ...]
_Column = dict[int, Value]  # by row

_EXACT_IN_FLOAT, _EXACT_IN_INT = 2**53, 2**63


def data_frame(table: Table, as_text: bool) -> pandas.DataFrame:
    pd = require("pandas", "pandas")
    with collector_paused():
        blocks = blocks_of(table, Contents(table))
        rows = [_path(row.headers, table) for block in blocks for row in block.rows]
        columns = _columns(blocks, table)
        arrays = [_array(column, len(rows), as_text) for column in columns.values()]
        index = _index(pd, rows, stub_name(blocks[0]) if blocks else [])
        labels = _index(pd, [path for path, _ in columns], [])
        if len({array.dtype for array in arrays}) == 1 and arrays[0].dtype != object:  # much the quicker way
            return pd.DataFrame(numpy.array(arrays).T, index, labels, copy=False)
        frame = pd.DataFrame(dict(enumerate(arrays)), index, copy=False)
        frame.columns = labels
    return frame


def _path(headers: Headers, table: Table) -> Path:
    return tuple([without_marks(header.text, table) for header in headers if header.text])


def _columns(blocks: list[Block], table: Table) -> dict[tuple[Path, int], _Column]:
    """Each column by its path and the number of equal paths before it. Headers that are repeated go on with it."""
    columns: dict[tuple[Path, int], _Column] = {}
    top = 0
    for block in blocks:
        seen: Counter[Path] = Counter()
        for place, headers in enumerate(block.columns):
            path = _path(headers, table)
            seen[path] += 1
            found = {number: value for number, row in enumerate(block.rows, top) if (value := row.values[place])}
            columns.setdefault((path, seen[path]), {}).update(found)
        top += len(block.rows)
    if len(columns) * top > MAX_GRID_AREA:
        raise LimitError(f"{table!r} would need over {MAX_GRID_AREA:,} cells as a DataFrame; use facts()")
    return columns


def _index(pd: Any, paths: list[Path], names: list[str]) -> pandas.Index:
    depth = max(map(len, paths), default=0)
    if not depth:
        return pd.RangeIndex(len(paths))
    # One name over several levels is that of the rows' own labels only if they all reach the last level.
    is_named = len(names) == depth or (0 < len(names) < depth and min(map(len, paths)) == depth)
    level_names = [None] * (depth - len(names)) + names if is_named else [None] * depth
    if depth == 1:
        return pd.Index([path[0] if path else "" for path in paths], name=level_names[0])
    # Levels in the order of the table keep its sections sorted in pandas' eyes, which `loc` wants.
    levels: list[dict[str, int]] = [{} for _ in range(depth)]
    codes = [
        [level.setdefault(path[place] if place < len(path) else "", len(level)) for path in paths]
        for place, level in enumerate(levels)
    ]
    return pd.MultiIndex([list(level) for level in levels], codes, names=level_names, verify_integrity=False)


def _array(column: _Column, height: int, as_text: bool) -> numpy.ndarray:
    items = [value.text if as_text else _number(value) for value in column.values()]
    kinds = set(map(type, items))
    if kinds == {int} and len(items) == height and max(map(abs, items)) < _EXACT_IN_INT:  # type: ignore[arg-type]
        return numpy.array(items, dtype=numpy.int64)
    is_exact = str not in kinds and not any(type(item) is int and abs(item) > _EXACT_IN_FLOAT for item in items)
    array = numpy.full(height, "" if as_text else numpy.nan, dtype=float if is_exact and not as_text else object)
    array[list(column)] = numpy.array(items, dtype=array.dtype)
    return array


def _number(value: Value) -> int | float | str:
    reading = value.reading
    if reading.quantity:
        exact = reading.quantity.value
        return int(exact) if exact == exact.to_integral_value() and exact.adjusted() < 40 else float(exact)
    if reading.date == value.text and value.text.isdecimal():
        return int(value.text)  # a year
    return numpy.nan if reading.reason == NO_VALUE else value.text
