"""Tells tables that only lay out a page from tables of data."""

import re

from tuml.document import Grid

_BULLET = re.compile(r"[•●·▪◦■➢§o☐☒*†‡]{1,3}|\(\w{1,3}\)")


def is_layout(grid: Grid) -> bool:
    texts = [grid.texts[cell] for cell in grid.filled[:3]]
    return len(texts) < 2 or (len(texts) == 2 and _BULLET.fullmatch(texts[0]) is not None)
