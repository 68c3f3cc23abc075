"""Finds people, organizations and places: as a whole cell, in a list, or inside a sentence."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from tuml.attributes.chinese import find_chinese_names
from tuml.attributes.columns import Column, Entity, Found, Memo, merge
from tuml.attributes.name_model import CLASSES, Floats, NameModel, context_features, header_bags
from tuml.attributes.runs import Reading, Run, has_honorific, has_legal_form, read_runs

_SURE = 0.9  # how likely a run must be, by its text alone, to be a name where its column does not say so
_AND = re.compile(r" (?:and|&|und|et) ")
_MOST_PARTS_OF_A_PLACE = 3  # town, region, country


class NameFinder:
    """Adds Person, Organization and Location to the entities found so far."""

    def __init__(self, model: NameModel) -> None:
        self.model = model
        self._readings = Memo(read_runs)

    def __call__(self, columns: Sequence[Column], earlier: Found) -> Found:
        found = [find_chinese_names(column, cells) for column, cells in zip(columns, earlier, strict=True)]
        cells = [list(self.readings(column, entities)) for column, entities in zip(columns, found, strict=True)]
        if not any(cells):
            return found
        readings = [reading for column in cells for _, reading in column]
        texts = dict.fromkeys(reading.head for reading in readings if reading.head)
        texts |= dict.fromkeys(run.text for reading in readings for run in _runs_to_score(reading))
        probabilities = self.model.text.probabilities(self.model.features.bags([*texts, ""]))
        rows = {text: row for row, text in enumerate(texts)}
        kinds = iter(self._classify(columns, cells, probabilities, rows))
        best = np.where(probabilities.max(axis=1) >= _SURE, probabilities.argmax(axis=1), 0).tolist()
        sure = {text: CLASSES[best[row]] for text, row in rows.items()}
        for column, entities, candidates in zip(columns, found, cells, strict=True):
            for index, reading in candidates:
                kind = next(kinds) if reading.head else ""
                if names := self._names(column.texts[index], reading, kind, sure, bool(entities[index])):
                    entities[index] = merge(entities[index], names)
        return found

    def readings(self, column: Column, found: Sequence[Sequence[Entity]]) -> Iterator[tuple[int, Reading]]:
        """The cells that have capitalised words outside the entities found so far."""
        for index, text in enumerate(column.texts):
            if text == text.lower():
                continue
            if reading := self._readings[masked(text, found[index]) if found[index] else text]:
                yield index, reading

    def _classify(
        self, columns: Sequence[Column], cells: list[list[tuple[int, Reading]]], texts: Floats, rows: dict[str, int]
    ) -> list[str]:
        """The class of each cell that is not prose, given its header, its label and its column."""
        cues = {"": 0}
        table, sizes = [], []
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
        return [CLASSES[best] for best in self.model.weigh(context).argmax(axis=1).tolist()]

    def _names(self, text: str, reading: Reading, kind: str, sure: dict[str, str], beside_others: bool) -> list[Entity]:
        """A cell's names, given the class of the cell as a whole and of those runs whose text leaves no doubt."""
        runs = reading.runs
        alone = len(runs) == 1 and not reading.ordinary_words and not beside_others
        if alone and not kind:
            return [(runs[0].begin, runs[0].end, "Organization")] if has_legal_form(runs[0].text) else []
        if not kind and not reading.ordinary_words and not beside_others and ":" in text:
            return []  # a title and its subtitle
        names: list[Entity] = []
        for run in runs:
            own = "" if alone and not has_legal_form(run.text) else self._evident_type(run, sure)
            if not own and kind and not run.bracketed and not self._is_ordinary(run, reading):
                own = kind
            if own:
                names += self._split(run, own)
        return self._join(text, names) if len(names) > 1 else names

    def _evident_type(self, run: Run, sure: dict[str, str]) -> str:
        if has_legal_form(run.text):
            return "Organization"
        if has_honorific(run.text):
            return "Person"
        return self.model.known.get(run.text) or (sure.get(run.text, "") if " " in run.text else "")

    def _is_ordinary(self, run: Run, reading: Reading) -> bool:
        """Whether a run beside others is only a common word, as in `Founded by Ada Lovelace`."""
        if len(reading.runs) == 1 or not reading.ordinary_words:
            return False
        return run.text.lower() in self.model.features.common_words

    def _split(self, run: Run, kind: str) -> list[Entity]:
        """`and` stands between people and between places, but inside the name of a firm."""
        if kind == "Organization" or run.text in self.model.countries or not _AND.search(run.text):
            return [(run.begin, run.end, kind)]
        edges = [0, *(edge for match in _AND.finditer(run.text) for edge in match.span()), len(run.text)]
        return [(run.begin + begin, run.begin + end, kind) for begin, end in zip(edges[::2], edges[1::2], strict=True)]

    def _join(self, text: str, names: list[Entity]) -> list[Entity]:
        """Make one entity of `Springfield, Missouri` and of `Lovelace, Ada`, but not of a list."""
        chains = [[names[0]]]
        for name in names[1:]:
            _, end, kind = chains[-1][-1]
            if kind == name[2] and text[end : name[0]] in (", ", ",", " and ", ", and "):
                chains[-1].append(name)
            else:
                chains.append([name])
        joined = []
        for chain in chains:
            (begin, first_end, kind), end = chain[0], chain[-1][1]
            if kind == "Location":
                is_one = len(chain) <= _MOST_PARTS_OF_A_PLACE and text[begin:first_end] not in self.model.countries
            else:
                is_one = kind == "Person" and len(chain) == 2 and " " not in text[begin:first_end]
            joined += [(begin, end, kind)] if is_one and " and " not in text[begin:end] else chain
        return joined


def _runs_to_score(reading: Reading) -> list[Run]:
    return [run for run in reading.runs if " " in run.text]


def masked(text: str, entities: Sequence[Entity]) -> str:
    """The text with bars in place of its entities, so that no name overlaps one."""
    pieces, done = [], 0
    for begin, end, _ in entities:
        pieces += text[done:begin], "|" * (end - begin)
        done = end
    return "".join(pieces) + text[done:]
