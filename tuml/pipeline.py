"""The whole path: read, label, assemble."""

from __future__ import annotations

import hashlib
import os
import pickle
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tuml.assemble.key_values import key_value_pairs
from tuml.assemble.mentions import CellLocator, add_attributes
from tuml.assemble.surroundings import add_surroundings
from tuml.assemble.tables import build_table
from tuml.attributes import AttributeFinder
from tuml.document import Document, Grid
from tuml.errors import ModelError, TumlError
from tuml.memory import collector_paused
from tuml.model.classifier import Prediction, RoleModel
from tuml.model.layout import is_layout
from tuml.model.storage import DEFAULT_MODEL, default_model, load_model
from tuml.readers.convert import origin
from tuml.readers.html import read_html
from tuml.readers.sources import Source, to_html
from tuml.schema import BodyCell, Reading, Readings, Result, Table

if TYPE_CHECKING:
    from spacy.language import Language


class _Page(NamedTuple):
    document: Document
    is_converted: bool
    kept: list[tuple[Grid, bool]]  # the tables to output, and whether each is layout
    layout: list[Grid]


def _read_values(tables: Sequence[Table], language: str, html: str) -> dict[BodyCell, Reading]:
    from tuml.values import read_values

    with collector_paused():
        return read_values(tables, language, html)


class Enricher:
    """Enriches documents with one model and one spaCy pipeline, which it loads when first needed.

    `model` is a model file, a `RoleModel` or a fitted `TableClassifier`; `nlp` is a spaCy pipeline or its name.
    `all_tables` keeps the tables judged to be page layout. `normalize` maps header texts to their `text_normalized`.
    """

    def __init__(
        self,
        model: str | os.PathLike[str] | RoleModel | Any = None,
        nlp: Language | str | None = None,
        *,
        all_tables: bool = False,
        normalize: Mapping[str, str] | None = None,
    ) -> None:
        self.all_tables, self.normalize = all_tables, dict(normalize or {})
        self._given_model, self._given_nlp = getattr(model, "model_", model), nlp
        if not isinstance(self._given_model, str | os.PathLike | RoleModel | None):
            raise ModelError(f"model is a {type(model).__name__}; pass a model file or a TableClassifier after fit()")

    @cached_property
    def model(self) -> RoleModel:
        given = self._given_model
        return default_model() if given is None else given if isinstance(given, RoleModel) else load_model(given)

    @cached_property
    def _finder(self) -> AttributeFinder:
        return AttributeFinder(self._given_nlp)

    @property
    def nlp(self) -> Language:
        """The spaCy pipeline that finds attributes."""
        return self._finder.nlp

    @cached_property
    def model_digest(self) -> str:
        given = self._given_model or DEFAULT_MODEL
        return hashlib.sha256(
            pickle.dumps(given) if isinstance(given, RoleModel) else Path(given).read_bytes()
        ).hexdigest()

    def load(self) -> None:
        """Load the models now, so that a bad one is known before any work."""
        _ = self.model, self.nlp

    def __getstate__(self) -> dict[str, Any]:
        # A worker may be on another machine, so a custom model travels as its arrays and not as a path.
        state = {name: value for name, value in vars(self).items() if name not in ("model", "_finder")}
        return state if self._given_model is None else state | {"_given_model": self.model}

    def enrich(self, document: Source) -> Result:
        """The tables of HTML text, of a file's bytes, or of the file at a `pathlib.Path`."""
        (result,) = self.enrich_batch([document])
        if isinstance(result, TumlError):
            raise result
        result.source = os.fspath(document) if isinstance(document, os.PathLike) else ""
        return result

    def enrich_many(
        self, documents: Iterable[Source], *, jobs: int = 1, scheduler: str | None = None
    ) -> Iterator[Result]:
        """A result for each document, lazily and in order. One that cannot be read has `notices` and no tables."""
        from tuml.batch import enrich_many

        return enrich_many(self, documents, jobs=jobs, scheduler=scheduler)

    def enrich_batch(self, documents: Sequence[Source]) -> list[Result | TumlError]:
        """Several documents in one call of each model; one that cannot be read gives its error."""
        with collector_paused():
            return self._enrich([self._read(document) for document in documents])

    def _enrich(self, pages: list[_Page | TumlError]) -> list[Result | TumlError]:
        grids = [grid for page in pages if isinstance(page, _Page) for grid, _ in page.kept]
        predictions = iter(self.model.predict(grids))
        located: list[tuple[Table, CellLocator]] = []
        results = [self._assemble(page, predictions, located) if isinstance(page, _Page) else page for page in pages]
        if located:
            add_attributes(self._finder, located)
        for table, locate in located:
            table.key_value_pairs = key_value_pairs(table, locate)
        return results

    def _read(self, source: Source) -> _Page | TumlError:
        try:
            html, is_converted = to_html(source)
            document = read_html(html)
        except TumlError as error:
            return error
        judged = [(grid, is_layout(grid)) for grid in document.grids]
        kept = [(grid, layout) for grid, layout in judged if self.all_tables or not layout]
        return _Page(document, is_converted, kept, [grid for grid, layout in judged if layout])

    def _assemble(
        self, page: _Page, predictions: Iterator[Prediction], located: list[tuple[Table, CellLocator]]
    ) -> Result:
        document, html = page.document, page.document.flow.html
        readings = Readings(partial(_read_values, language=document.language, html=html))
        pairs = []
        for grid, layout in page.kept:
            table = build_table(grid, next(predictions), readings, self.normalize)
            table.is_layout = layout
            if page.is_converted:
                table.origins = {cell: origin(html, cell.tag_begin) for cell in table.cells}
            pairs.append((grid, table))
            located.append((table, CellLocator(document.flow, grid)))
        add_surroundings(document, pairs, page.layout)
        readings.tables = [table for _, table in pairs]
        left_out = len(document.grids) - len(pairs)
        return Result(list(readings.tables), html, "", page.is_converted, left_out, document.style_sheet)


@cache
def _default_enricher(all_tables: bool) -> Enricher:
    return Enricher(all_tables=all_tables)


def enrich(document: Source, *, all_tables: bool = False) -> Result:
    """The tables of HTML text, of a file's bytes, or of the file at a `pathlib.Path`, with the default models."""
    return _default_enricher(all_tables).enrich(document)
