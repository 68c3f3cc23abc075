"""Finds people, organizations and places: as a whole cell, in a list, or inside a sentence."""

from collections.abc import Iterator, Sequence

import numpy as np

from tuml.attributes.chinese import find_chinese_names
from tuml.attributes.columns import Column, Entity, Found, Memo, merge
from tuml.attributes.name_model import CLASSES, Floats, NameModel, context_features, header_bags
from tuml.attributes.name_rules import NO_VERDICT, NameRules, Verdict, parts
from tuml.attributes.runs import Reading, read_runs

_LIKELY = 0.75  # by its text alone, for a run to be a name where its column does not say so


class NameFinder:
    """Adds Person, Organization and Location to the entities found so far."""

    def __init__(self, model: NameModel) -> None:
        self.model = model
        self._readings = Memo(read_runs)

    def __call__(self, columns: Sequence[Column], earlier: Found) -> Found:
        found = [find_chinese_names(column, cells) for column, cells in zip(columns, earlier, strict=True)]
        cells = [list(self._read(column, entities)) for column, entities in zip(columns, found, strict=True)]
        if not any(cells):
            return found
        readings = [reading for column in cells for _, reading in column]
        texts = dict.fromkeys(reading.head for reading in readings if reading.head)
        phrases = [run for reading in readings for run in reading.runs if " " in run.text]
        texts |= dict.fromkeys(run.text for run in phrases)
        texts |= dict.fromkeys(part.text for run in phrases if " and " in run.text for part in parts(run))
        probabilities = self.model.text.probabilities(self.model.features.bags([*texts, ""]))
        rows = {text: row for row, text in enumerate(texts)}
        verdicts = iter(self._classify(columns, cells, probabilities, rows))
        best = np.where(probabilities.max(axis=1) >= _LIKELY, probabilities.argmax(axis=1), 0).tolist()
        rules = NameRules(self.model, {text: CLASSES[best[row]] for text, row in rows.items()})
        for column, entities, candidates in zip(columns, found, cells, strict=True):
            for index, reading in candidates:
                verdict = next(verdicts) if reading.head else NO_VERDICT
                if names := rules.names(column.texts[index], reading, verdict):
                    entities[index] = merge(entities[index], names)
        return found

    def _read(self, column: Column, found: Sequence[Sequence[Entity]]) -> Iterator[tuple[int, Reading]]:
        """The cells that have capitalised words outside the entities found so far."""
        for index, text in enumerate(column.texts):
            if text == text.lower():
                continue
            if reading := self._readings[masked(text, found[index]) if found[index] else text]:
                yield index, reading

    def _classify(
        self, columns: Sequence[Column], cells: list[list[tuple[int, Reading]]], texts: Floats, rows: dict[str, int]
    ) -> list[Verdict]:
        """The verdict on each cell that is not prose, given its header, its label and its column."""
        cues = {"": 0}
        table: list[tuple[int, int, int, int]] = []
        sizes: list[int] = []
        for column, candidates in zip(columns, cells, strict=True):
            header = cues.setdefault(column.header, len(cues))
            heads = [
                (rows[reading.head], header, cues.setdefault(column.labels[index], len(cues)), len(sizes))
                for index, reading in candidates
                if reading.head
            ]
            if heads:
                table += heads
                sizes.append(len(column.texts))
        if not table:
            return []
        cue_classes = self.model.header.probabilities(header_bags(list(cues)))
        cue_classes[0] = 0
        text, header_row, label_row, number = np.array(table).T
        context = context_features(
            texts[text], cue_classes[header_row], cue_classes[label_row], number, np.array(sizes)
        )
        weighed = self.model.weigh(context)
        kinds = [CLASSES[best] for best in weighed.argmax(axis=1).tolist()]
        return list(map(Verdict, kinds, weighed.max(axis=1).tolist()))


def masked(text: str, entities: Sequence[Entity]) -> str:
    """The text with bars in place of its entities, so that no name overlaps one."""
    pieces: list[str] = []
    done = 0
    for begin, end, _ in entities:
        pieces += text[done:begin], "|" * (end - begin)
        done = end
    return "".join(pieces) + text[done:]
