"""A table as a pandas DataFrame."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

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
    import numpy
    import pandas

Path = tuple[str, ...]

_EXACT_IN_FLOAT = 2**53


def data_frame(table: Table, as_text: bool) -> pandas.DataFrame:
    pd = require("pandas", "pandas")
    with collector_paused():
        blocks = blocks_of(table, Contents(table))
        rows = [_path(row.headers, table) for block in blocks for row in block.rows]
        columns = _columns(blocks, table, len(rows))
        arrays = [_texts(values) if as_text else _numbers(values) for values in columns.values()]
        index = _index(pd, rows, stub_name(blocks[0]) if blocks else [])
        frame = pd.DataFrame(dict(enumerate(arrays)), index=index, copy=False)
        frame.columns = _index(pd, [path for path, _ in columns], [])
    return frame


def _path(headers: Headers, table: Table) -> Path:
    return tuple([without_marks(header.text, table) for header in headers if header.text])


def _columns(blocks: list[Block], table: Table, height: int) -> dict[tuple[Path, int], list[Value | None]]:
    """Each column by its path and the number of equal paths before it. Headers that are repeated go on with it."""
    columns: dict[tuple[Path, int], list[Value | None]] = {}
    top = 0
    for block in blocks:
        seen: Counter[Path] = Counter()
        for place, headers in enumerate(block.columns):
            path = _path(headers, table)
            seen[path] += 1
            if (key := (path, seen[path])) not in columns:
                if len(columns) * height > MAX_GRID_AREA:
                    raise LimitError(f"{table!r} would need over {MAX_GRID_AREA:,} cells as a DataFrame; use facts()")
                columns[key] = [None] * height
            columns[key][top : top + len(block.rows)] = [row.values[place] for row in block.rows]
        top += len(block.rows)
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


def _texts(values: list[Value | None]) -> list[str]:
    return [value.text if value else "" for value in values]


def _numbers(values: list[Value | None]) -> numpy.ndarray:
    import numpy

    items = [value and _number(value) for value in values]
    kinds = set(map(type, items))
    if str in kinds or (int in kinds and any(type(item) is int and abs(item) > _EXACT_IN_FLOAT for item in items)):
        return numpy.array([numpy.nan if item is None else item for item in items], dtype=object)
    return numpy.array(items, dtype=numpy.int64 if kinds == {int} else numpy.float64)


def _number(value: Value) -> int | float | str | None:
    reading = value.reading
    if reading.quantity:
        exact = reading.quantity.value
        return int(exact) if exact == exact.to_integral_value() and exact.adjusted() < 40 else float(exact)
    if reading.date == value.text and value.text.isdecimal():
        return int(value.text)  # a year
    return None if reading.reason == NO_VALUE else value.text
