"""Small helpers for writing tables in tests and reading results."""

import re

from turbohtml import unescape

from tuml.assemble.tables import build_table
from tuml.features.cells import affixes
from tuml.model.classifier import Prediction
from tuml.readers.html import read_html
from tuml.schema import Readings


def grid_of(html):
    return read_html(html).grids[0]


def with_roles(html, roles):
    """The table assembled from given roles, a letter for each cell with text, so that no model is involved."""
    grid = grid_of(html)
    labels = dict(zip(grid.filled, map("TCRBN".index, roles.replace(" ", "")), strict=True))
    return build_table(grid, Prediction(labels, {}, 1.0, affixes(grid)), Readings(lambda _: {}), {})


def rows(*lines):
    """A table from rows written as "a|b|c". A cell that starts with "<td" is taken as it is."""
    cells = ("".join(c if c.startswith("<td") else f"<td>{c}" for c in line.split("|")) for line in lines)
    return "<table>" + "".join(f"<tr>{row}" for row in cells) + "</table>"


def body(table, text):
    return next(cell for cell in table.body_cells if cell.text == text)


def texts(cells):
    return [cell.text for cell in cells]


def source_holds(html, begin, end, text):
    """Whether the characters of `text` stand in this order in the source, once its markup is taken out."""
    source = iter(unescape(re.sub(r"<[a-zA-Z/!][^>]*>", "", html[begin:end])))
    return all(character in source for character in "".join(text.split()))
