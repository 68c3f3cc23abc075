"""Our spaCy components and tokenizer. Importing this module registers them."""

import re
from collections.abc import Callable, Sequence

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import DummyTokenizer
from spacy.vocab import Vocab

from tuml.attributes.columns import NAME_TYPES, PATTERN_TYPES, Column, Found
from tuml.attributes.context import find_patterns
from tuml.attributes.name_model import load_model
from tuml.attributes.names import NameFinder
from tuml.attributes.tokens import LETTER

PREDICTED = "tuml.predicted"  # in `Doc.user_data`: a cell's entities, as predicted with its column in view


class CellComponent:
    """A component that predicts for whole columns, and writes a cell's entities to `Doc.ents`."""

    def __init__(self, labels: tuple[str, ...], predict: Callable[[Sequence[Column], Found], Found]) -> None:
        self.labels = labels
        self.predict = predict  # the columns and the entities so far -> those entities and its own

    def __call__(self, doc: Doc) -> Doc:
        """Add entities where the Doc has none yet. A Doc from outside a table is read as a cell on its own."""
        entities = doc.user_data.get(PREDICTED)
        if entities is None:
            earlier = [(span.start_char, span.end_char, span.label_) for span in doc.ents]
            [[entities]] = self.predict([Column("", [doc.text], [""])], [[earlier]])
        spans = list(doc.ents)
        taken = {token.i for span in spans for token in span}
        for begin, end, label in entities:
            span = doc.char_span(begin, end, label, alignment_mode="expand") if label in self.labels else None
            if span and taken.isdisjoint(tokens := range(span.start, span.end)):
                spans.append(span)
                taken.update(tokens)
        doc.set_ents(spans, default="unmodified")
        return doc


class CellTokenizer(DummyTokenizer):
    """Splits into runs of letters, runs of digits and single other characters, so every entity has whole tokens."""

    _TOKEN = re.compile(rf"(\d+|{LETTER}+|.)( ?)", re.DOTALL)

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        tokens = self._TOKEN.findall(text)
        return Doc(self.vocab, words=[word for word, _ in tokens], spaces=[bool(space) for _, space in tokens])


@spacy.registry.tokenizers("tuml.CellTokenizer.v1")
def create_tokenizer() -> Callable[[Language], CellTokenizer]:
    return lambda nlp: CellTokenizer(nlp.vocab)


@Language.factory("tuml_patterns", assigns=["doc.ents"])
def create_patterns(nlp: Language, name: str) -> CellComponent:
    return CellComponent(PATTERN_TYPES, find_patterns)


@Language.factory("tuml_names", assigns=["doc.ents"])
def create_names(nlp: Language, name: str) -> CellComponent:
    return CellComponent(NAME_TYPES, NameFinder(load_model()))


def build_pipeline() -> Language:
    nlp = spacy.blank("xx", config={"nlp": {"tokenizer": {"@tokenizers": "tuml.CellTokenizer.v1"}}})
    nlp.add_pipe("tuml_patterns")
    nlp.add_pipe("tuml_names")
    return nlp
