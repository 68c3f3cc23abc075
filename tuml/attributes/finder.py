"""Runs a spaCy pipeline, ours or the user's, over the columns of tables."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tuml.attributes.columns import TYPES, Column, Entity, Found
from tuml.errors import ModelError

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

# Upper-cased labels of spaCy's English, Chinese, European, Nordic, Polish and Korean pipelines, and our own.
_TYPE_OF_LABEL = {
    **{name.upper(): name for name in TYPES},
    **dict.fromkeys(("PER", "PRS", "PERSNAME", "PS"), "Person"),
    **dict.fromkeys(("ORG", "ORGNAME", "OG"), "Organization"),
    **dict.fromkeys(("GPE", "LOC", "FAC", "FACILITY", "GPE_LOC", "PLACENAME", "GEOGNAME", "LC"), "Location"),
    **dict.fromkeys(("DATE", "TIME", "TME", "DT", "TI"), "DateTime"),
    **dict.fromkeys(("CARDINAL", "QUANTITY", "QT"), "Number"),
    "MONEY": "Currency",
    "PERCENT": "Percentage",
}


def default_pipeline() -> "Language":
    """A new pipeline of `tuml_patterns` and `tuml_names`, to inspect, extend and pass as `nlp=`."""
    from tuml.attributes.components import build_pipeline

    return build_pipeline()


class AttributeFinder:
    """Finds attributes with the default pipeline, a given one, or the one that `spacy.load` has under a name."""

    def __init__(self, nlp: "Language | str | None" = None) -> None:
        self.nlp = default_pipeline() if nlp is None else _load(nlp) if isinstance(nlp, str) else nlp

    def find(self, columns: Sequence[Column]) -> Found:
        """For each cell of each column, its (begin, end, type) in order and without overlaps."""
        from tuml.attributes.components import CellComponent

        components = [component for _, component in self.nlp.pipeline]
        ours = [component for component in components if isinstance(component, CellComponent)]
        found: Found = [[()] * len(column.texts) for column in columns]
        for component in ours:
            found = component.predict(columns, found)
        # A Doc costs more than all our predictions, so cells get one only if another component will read it.
        return found if len(ours) == len(components) else self._through_docs(columns, found)

    def _through_docs(self, columns: Sequence[Column], predicted: Found) -> Found:
        from tuml.attributes.components import PREDICTED

        cells = [
            list(zip(column.texts, map(tuple, entities), strict=True))
            for column, entities in zip(columns, predicted, strict=True)
        ]
        distinct = list(dict.fromkeys(cell for column in cells for cell in column))

        def doc_of(text: str, entities: Sequence[Entity]) -> "Doc":
            # spaCy refuses over-long texts and lone surrogates; the replacement keeps every offset.
            doc = self.nlp.make_doc(text[: self.nlp.max_length].encode(errors="replace").decode())
            doc.user_data[PREDICTED] = entities
            return doc

        docs = self.nlp.pipe(doc_of(*cell) for cell in distinct)
        results = dict(zip(distinct, map(_entities, docs), strict=True))
        return [[results[cell] for cell in column] for column in cells]


def _entities(doc: "Doc") -> Sequence[Entity]:
    return tuple(
        (span.start_char, span.end_char, kind) for span in doc.ents if (kind := _TYPE_OF_LABEL.get(span.label_.upper()))
    )


def _load(name: str) -> "Language":
    import spacy

    import tuml.attributes.components  # noqa: F401  A saved pipeline may name our factories.

    try:
        return spacy.load(name)
    except Exception as error:  # Loading imports the named package, which can raise anything.
        cause = str(error).strip().partition("\n")[0]
        raise ModelError(
            f"cannot load the spaCy pipeline {name!r}: {cause} "
            "Give the name of an installed pipeline (python -m spacy download NAME) or the folder of a saved one."
        ) from error
