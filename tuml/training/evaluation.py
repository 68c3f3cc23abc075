"""How well a model does on labelled tables."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from tuml.assemble.tables import build_table
from tuml.document import Grid
from tuml.memory import collector_paused
from tuml.model.classifier import Prediction, RoleModel
from tuml.model.layout import is_layout
from tuml.model.storage import default_model
from tuml.schema import BodyCell, Readings, Role
from tuml.training.labelled import LETTERS, UNKNOWN, LabelledTable, Links

LEFT_OUT = "-"
# A stub head may be read as a column or a table header, and a note as anything that heads no values.
_ACCEPTED = {"S": "CT", "N": "BT" + LEFT_OUT}
_FEWEST_LINKED = 10  # tables; a source with fewer has no say in the mean for links


class Verdict(NamedTuple):
    """What a model made of one labelled table."""

    table: LabelledTable
    roles: str
    links: Links
    confidence: float

    @property
    def wrong_cells(self) -> list[int]:
        pairs = enumerate(zip(self.table.roles, self.roles, strict=True))
        return [cell for cell, (want, got) in pairs if want != UNKNOWN and got not in _ACCEPTED.get(want, want)]

    @property
    def wrong_links(self) -> list[int]:
        roles = self.table.roles

        def headers(cells: list[int], ignored: str) -> set[int]:
            return {cell for cell in cells if roles[cell] not in ignored}

        return [
            cell
            for cell, sides in self.table.links.items()
            if cell not in self.links
            or any(headers(sides[side], "?STBN") != headers(self.links[cell][side], "?ST") for side in sides)
        ]

    @property
    def is_right(self) -> bool:
        return not self.roles.strip(LEFT_OUT) if self.table.layout else not self.wrong_cells


def judge(model: RoleModel, tables: Sequence[LabelledTable]) -> list[Verdict]:
    with collector_paused():
        kept = [[(grid, places) for grid, places in table.grids() if not is_layout(grid)] for table in tables]
        predictions = iter(model.predict([grid for grids in kept for grid, _ in grids]))
        return [
            _verdict(table, [(grid, places, next(predictions)) for grid, places in grids])
            for table, grids in zip(tables, kept, strict=True)
        ]


def _verdict(table: LabelledTable, found: list[tuple[Grid, list[int], Prediction]]) -> Verdict:
    roles = [LEFT_OUT] * len(table.roles)
    links: Links = {}
    for grid, places, prediction in found:
        place_of = dict(zip(build_table(grid, prediction, Readings(lambda _: {}), {}).cells, places, strict=True))
        for cell, place in place_of.items():
            roles[place] = LETTERS[cell.role]
            if isinstance(cell, BodyCell) and place in table.links:
                links[place] = {
                    "row": [place_of[h] for h in cell.row_headers],
                    "col": [place_of[h] for h in cell.column_headers],
                }
    return Verdict(table, "".join(roles), links, min((prediction.confidence for *_, prediction in found), default=1.0))


def _figures(verdicts: Sequence[Verdict]) -> dict[str, float]:
    data = [verdict for verdict in verdicts if not verdict.table.layout]
    layout = [verdict.is_right for verdict in verdicts if verdict.table.layout]
    pairs = Counter(pair for verdict in data for pair in zip(verdict.table.roles, verdict.roles, strict=True))
    figures = {}
    for role in Role:
        letter = LETTERS[role]
        wanted = sum(count for (want, _), count in pairs.items() if want == letter)
        given = sum(
            n
            for (want, got), n in pairs.items()
            if got == letter and want != UNKNOWN and got not in _ACCEPTED.get(want, "")
        )
        if wanted:
            figures[role.value] = 2 * pairs[letter, letter] / (wanted + given)
    if data:
        figures["tables"] = fmean(verdict.is_right for verdict in data)
    if linked := sum(len(verdict.table.links) for verdict in data):
        figures["links"] = 1 - sum(len(verdict.wrong_links) for verdict in data) / linked
    if layout:
        figures["layout"] = fmean(layout)
    return figures


@dataclass
class Scores:
    """F1 for each role; the shares of `tables` wholly right, of right `links`, and of `layout` left out."""

    verdicts: list[Verdict]
    by_source: dict[str, dict[str, float]]
    mean: dict[str, float]  # over sources

    @classmethod
    def of(cls, verdicts: list[Verdict]) -> "Scores":
        sources: defaultdict[str, list[Verdict]] = defaultdict(list)
        for verdict in verdicts:
            sources[verdict.table.source].append(verdict)
        by_source = {source: _figures(members) for source, members in sorted(sources.items())}
        well_linked = {
            s for s, members in sources.items() if sum(bool(v.table.links) for v in members) >= _FEWEST_LINKED
        }
        values: defaultdict[str, list[float]] = defaultdict(list)
        for source, figures in by_source.items():
            for name, figure in figures.items():
                if name != "links" or source in well_linked or not well_linked:
                    values[name].append(figure)
        return cls(verdicts, by_source, {name: fmean(figures) for name, figures in values.items()})

    def worst(self, count: int) -> list[Verdict]:
        """The tables with the most wrong cells and links."""
        wrong = [verdict for verdict in self.verdicts if not verdict.is_right or verdict.wrong_links]
        return sorted(wrong, key=lambda verdict: (-len(verdict.wrong_cells), -len(verdict.wrong_links)))[:count]


def evaluate(tables: Sequence[LabelledTable], model: RoleModel | None = None) -> Scores:
    """Score a model, or the default one."""
    return Scores.of(judge(model or default_model(), tables))
