"""How well the rows and columns of one table fit a question."""

from collections.abc import Iterable, Mapping
from heapq import nlargest

import orjson

from tuml.search.words import content_terms

Credits = Mapping[str, float]  # for terms of a question, how much each counts

# Weights beside BM25. scripts/score_search.py measures a change.
_BEST_CELL = 1.5
_ANYWHERE = 0.5
_UNNAMED_HEADER = 0.1
_SHORTLIST = 6  # of rows and of columns, to try in pairs
_LEAST_FOR_TITLE = 0.5  # a title is long, and nobody asks for all of it


class Outline:
    """A table's labels, matched with a question's terms.

    A term counts by its rarity, times the share of its label that the question names: "total sales" fits the row
    "Total sales" better than "Total sales of spare parts".
    """

    def __init__(self, stored: bytes, rarities: Credits) -> None:
        outline = orjson.loads(stored)
        self.title: str = outline["title"]
        self.labels: list[str] = outline["labels"]
        self.rows: list[list[int]] = outline["rows"]
        self.columns: list[list[int]] = outline["columns"]
        self._shares: list[float] = []
        self._credits: dict[int, Credits] = {}
        for label, text in enumerate(outline["terms"]):
            own = set(text.split())
            shared = own.intersection(rarities)
            self._shares.append(share := len(shared) / len(own) if shared else 0.0)
            if shared:
                self._credits[label] = {term: rarities[term] * share for term in sorted(shared)}
        title = set(content_terms(self.title))
        shared = title.intersection(rarities)
        self._of_title = {
            term: rarities[term] * max(len(shared) / len(title), _LEAST_FOR_TITLE) for term in sorted(shared)
        }
        self._of_rows = [self._of(path + names) for path, names in zip(self.rows, outline["names"], strict=True)]
        self._of_columns = [self._of(path) for path in self.columns]

    @property
    def points_at_a_cell(self) -> bool:
        return bool(self._credits)

    def table_score(self) -> float:
        """How much of the question one cell's headers account for, and how much the labels do at all."""
        rows, columns = (nlargest(_SHORTLIST, lines, key=_total) for lines in (self._of_rows, self._of_columns))
        cells = (_merged([self._of_title, row, column]) for row in rows for column in columns)
        anywhere = _merged([self._of_title, *self._credits.values()])
        return _BEST_CELL * max(map(_total, cells), default=0.0) + _ANYWHERE * _total(anywhere)

    def answer_score(self, row: int, column: int, label: int | None) -> float:
        """How well a cell answers. One whose own text the question names is what it asks about, and not the answer."""
        named = _total(_merged([self._of_rows[row], self._of_columns[column]]))
        unnamed = sum(1 - self._shares[header] for header in self.rows[row] + self.columns[column])
        own = 0 if label is None else _total(self._of([label]))
        return named - own - _UNNAMED_HEADER * unnamed

    def _of(self, labels: Iterable[int]) -> Credits:
        return _merged([self._credits[label] for label in labels if label in self._credits])


def _merged(parts: Iterable[Credits]) -> Credits:
    """A term counts once, where it counts most."""
    merged: dict[str, float] = {}
    for part in parts:
        for term, credit in part.items():
            if credit > merged.get(term, 0):
                merged[term] = credit
    return merged


def _total(credits: Credits) -> float:
    return sum(credits.values())
