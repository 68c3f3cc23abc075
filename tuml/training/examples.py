"""Labelled tables as training examples: each in several views, some of them altered at random."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tuml.document import Grid
from tuml.errors import LabelError
from tuml.features.wording import UNIT_LINE
from tuml.model.stages import BODY, COLUMN_HEADER, NOTE, ROW_HEADER, TABLE_HEADER
from tuml.training.augment import UNLABELLED, altered
from tuml.training.labelled import LabelledTable
from tuml.training.views import VIEWS, in_view

_LABELS = {"T": TABLE_HEADER, "C": COLUMN_HEADER, "S": COLUMN_HEADER, "R": ROW_HEADER, "B": BODY, "N": NOTE}


class Example(NamedTuple):
    grid: Grid
    labels: list[int]  # for each cell of the grid
    source: str
    group: str
    weight: float
    is_original: bool


def _labelled_grids(table: LabelledTable) -> list[tuple[Grid, list[int]]]:
    found = []
    for grid, places in table.grids():
        labels = [UNLABELLED] * len(places)
        for cell in grid.filled:
            letter = table.roles[places[cell]]
            is_unit_line = letter == "S" and UNIT_LINE.match(grid.texts[cell].lower())
            labels[cell] = TABLE_HEADER if is_unit_line else _LABELS.get(letter, UNLABELLED)
        if any(label != UNLABELLED for label in labels):
            found.append((grid, labels))
    return found


def examples_of(tables: Sequence[LabelledTable], altered_copies: int, seed: int) -> list[Example]:
    tables = [table for table in tables if not table.layout]
    sizes = Counter(table.source for table in tables)
    chance = random.Random(seed)
    examples = []
    for table in tables:
        views = [
            _labelled_grids(view) for view in {v.html: v for v in (in_view(table, name) for name in VIEWS)}.values()
        ]
        # A large source counts for more than a small one, but far from in proportion.
        weight = (sizes[table.source] / max(sizes.values())) ** -0.5
        grids = [pair for view in views for pair in view]
        examples += [
            Example(*pair, table.source, table.group, weight, n < len(views[0])) for n, pair in enumerate(grids)
        ]
        # A table without markup has one view only; a style made up for it takes the place of the others.
        for _ in range(altered_copies + (len(views) == 1) if grids else 0):
            examples.append(
                Example(*altered(*chance.choice(grids), chance), table.source, table.group, weight / 2, False)
            )
    roles = {min(label, BODY) for example in examples if example.is_original for label in example.labels} - {UNLABELLED}
    if len(roles) < 2:
        raise LabelError("the labelled cells have only one role, or none; label both headers and body cells")
    return examples
