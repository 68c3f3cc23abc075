"""How well the rows and columns of one table fit a question."""

from collections.abc import Iterable, Mapping
from heapq import nlargest
from typing import NamedTuple

import orjson

Weights = Mapping[str, float]  # for each term of a question, how rare it is

_WHOLE_LABEL = 1.0  # the reward for a label that the question names in full
_UNNAMED = 0.1
_SHORTLIST = 6  # of rows and of columns, to try in pairs


class _Fit(NamedTuple):
    """The terms of a question that a row or column has, and how wholly the question names the label of each."""

    credits: dict[str, float]
    score: float


class Outline:
    """A table's labels, matched with a question."""

    def __init__(self, stored: bytes, weights: Weights) -> None:
        outline = orjson.loads(stored)
        self.title: str = outline["title"]
        self.labels: list[str] = outline["labels"]
        self.rows: list[list[int]] = outline["rows"]
        self.columns: list[list[int]] = outline["columns"]
        self._names: list[list[int]] = outline["names"]
        self._weights = weights
        self._credits: list[dict[str, float]] = []
        self.named: list[float] = []  # for each label, the share of its terms that the question has
        for text in outline["terms"]:
            own = set(text.split())
            shared = own.intersection(weights)
            share = len(shared) / len(own) if shared else 0.0
            self.named.append(share)
            self._credits.append({term: weights[term] * (1 + _WHOLE_LABEL * share) for term in shared})
        self.row_fits = [self._fit(path + names) for path, names in zip(self.rows, self._names, strict=True)]
        self.column_fits = [self._fit(path) for path in self.columns]

    def _fit(self, labels: Iterable[int]) -> _Fit:
        credits: dict[str, float] = {}
        for label in labels:
            for term, credit in self._credits[label].items():
                credits[term] = max(credit, credits.get(term, 0))
        return _Fit(credits, sum(credits.values()))

    def answer_score(self, row: int, column: int, label: int | None) -> float:
        """How well a cell answers. One whose own text the question names is what was asked about, not the answer."""
        score = _together(self.row_fits[row], self.column_fits[column])
        unnamed = sum(1 - self.named[header] for header in self.rows[row] + self.columns[column])
        own = 0 if label is None else sum(self._credits[label].values())
        return score - own - _UNNAMED * unnamed

    def best_score(self) -> float:
        rows, columns = (
            nlargest(_SHORTLIST, fits, key=lambda fit: fit.score) for fits in (self.row_fits, self.column_fits)
        )
        return max((_together(row, column) for row in rows for column in columns), default=0.0)


def _together(row: _Fit, column: _Fit) -> float:
    twice = sum(min(credit, row.credits[term]) for term, credit in column.credits.items() if term in row.credits)
    return row.score + column.score - twice
