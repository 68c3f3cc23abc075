"""Keys and their values, from neighbouring cells and from inside one cell."""

import re
from collections.abc import Callable

from tuml.schema import Cell, KeyValuePair, Passage, Table

Locate = Callable[[Cell, int, int], tuple[int, int]]

_PAIR = re.compile(r"([^\W\d][^:：]{0,40}?) ?(?:: |： ?)([^:：]+)")


def key_value_pairs(table: Table, locate: Locate) -> list[KeyValuePair]:
    pairs = []
    for cell in table.cells:
        if match := _PAIR.fullmatch(cell.text):
            key, value = (Passage(match[side], *locate(cell, *match.span(side))) for side in (1, 2))
            pairs.append(KeyValuePair((cell, key), ((cell, value),)))
    return pairs
