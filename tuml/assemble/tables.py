"""A grid and its labels as a `Table`."""

import re
from collections.abc import Mapping
from itertools import groupby

from tuml.assemble.links import header_links
from tuml.assemble.shape import Shape
from tuml.document import Grid
from tuml.model.classifier import Prediction
from tuml.model.stages import BODY, TABLE_HEADER
from tuml.schema import BodyCell, Cell, HeaderCell, Readings, Role, Span, Table

_HEADERS = ((Role.TABLE_HEADER, "tableHeader"), (Role.COLUMN_HEADER, "colHeader"), (Role.ROW_HEADER, "rowHeader"))
_Fields = tuple[str, int, int, int, int, int, int, float, tuple[str, ...], int]  # of a `Cell`, from its text on
_YEAR = re.compile(r"(?:1[89]|2[01])\d\d")


def build_table(grid: Grid, prediction: Prediction, readings: Readings, normalize: Mapping[str, str]) -> Table:
    shape = Shape(grid, prediction.labels)
    # A blank cell's role follows from those of the others.
    confidences = [prediction.confidence] * len(grid.texts)
    for cell, confidence in prediction.confidences.items():
        confidences[cell] = confidence
    marks: list[tuple[str, ...]] = [()] * len(grid.texts)
    for cell, names in grid.marks.items():
        marks[cell] = names
    columns = (grid.texts, grid.begins, grid.ends, grid.rows, grid.row_ends, grid.columns, grid.column_ends)
    fields: list[_Fields] = list(zip(*columns, confidences, marks, grid.tag_begins, strict=True))

    headers: dict[int, HeaderCell] = {}
    by_role: list[list[HeaderCell]] = [[], [], []]
    years: dict[str, str] = {}
    for cell, label in enumerate(shape.labels):
        if label < BODY:
            role, prefix = _HEADERS[label]
            text, begin, end = fields[cell][:3]
            if label != TABLE_HEADER and len(text) == 4 and _YEAR.fullmatch(text):
                years.setdefault(text, f"Year {len(years) + 1}")
            normalized = normalize.get(text) or years.get(text, text)
            headers[cell] = HeaderCell(role, f"{prefix}-{begin}-{end}", *fields[cell], normalized)
            by_role[label].append(headers[cell])

    links, no_links, body = header_links(shape, prediction.affixes, headers), ((), 0, ()), Role.BODY
    body_cells = [
        BodyCell(body, f"bodyCell-{own[1]}-{own[2]}", *own, *links.get(cell, no_links), readings)
        for cell, own in enumerate(fields)
        if cell not in headers
    ]
    next_body_cell = iter(body_cells).__next__
    cells: list[Cell] = [headers.get(cell) or next_body_cell() for cell in range(len(fields))]
    lines = (" ".join([grid.texts[cell] for cell in row]) for _, row in groupby(grid.filled, grid.rows.__getitem__))
    location = Span(min(grid.begins), max(grid.ends))
    text = "".join([f"{line}\n" for line in lines])
    return Table(
        cells, by_role[0], by_role[1], by_role[2], body_cells, location, Span(*grid.markup), text, prediction.confidence
    )
