"""Keys and their values, from neighbouring cells and from inside one cell."""

from itertools import groupby
from operator import attrgetter

from tuml.assemble.pairs.inside import inside_pairs
from tuml.assemble.pairs.keys import Locate, part
from tuml.assemble.pairs.neighbours import key_span, neighbour_pairs
from tuml.schema import KeyValuePair, Table

_ROW = attrgetter("row_index_begin")


def key_value_pairs(table: Table, locate: Locate) -> list[KeyValuePair]:
    """In source order. `locate(cell, begin, end)` gives the source offsets of `cell.text[begin:end]`."""
    rows = [list(cells) for _, cells in groupby([cell for cell in table.cells if cell.text], _ROW)]
    has_colons = ":" in table.text or "：" in table.text
    neighbours = neighbour_pairs(rows, has_colons)
    pairs = [
        KeyValuePair(
            part(key, *key_span(key), locate),
            tuple([part(cell, 0, len(cell.text), locate) for cell in values]),
        )
        for key, values in neighbours
    ]
    if has_colons:
        keys = {key for key, _ in neighbours}
        pairs += [pair for pair in inside_pairs(rows, locate) if pair.key[0] not in keys]
        pairs.sort(key=lambda pair: pair.key[1].begin)
    return pairs
