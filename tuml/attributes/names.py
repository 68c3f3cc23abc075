"""Finds people, organizations and places: as a whole cell, in a list, or inside a sentence."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from tuml.attributes.chinese import find_chinese_names
from tuml.attributes.columns import Column, Entity, Found, Memo, merge
from tuml.attributes.lexicon import word_set
from tuml.attributes.name_model import CLASSES, Floats, NameModel, context_features, header_bags
from tuml.attributes.runs import Reading, Run, has_honorific, has_legal_form, read_runs

_RULED_OUT = 0.95  # how likely a cell must be to hold no name for a known name in it to be passed over
_SURE = 0.75  # how likely a run must be, by its text alone, to be a name where its column does not say so
_AND = re.compile(r" (?:and|&|und|et) ")
_VERDICTS = (*CLASSES, None)  # "" is probably no name, None surely none
_MOST_WORDS = 10
_PLACEHOLDERS = {"not applicable", "not available"} | word_set(
    """vacant none unknown various other others total subtotal average all tbd tba tbc n a na nil yes no same ditto by
    pending retired worldwide global international online remote multiple unassigned anonymous name title date"""
)
_THINGS = word_set("Act Plan Agreement Program Programme Award Awards Document Index Report Policy Code Notes")
_INSTITUTIONS = word_set(
    """University College School Institute Bank Commission Exchange Foundation Association Agency Ministry Council Party
    Airlines Airport River Lake Mount Island Islands County Nations Union Society Club"""
)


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
        phrases = [run for reading in readings for run in reading.runs if " " in run.text]
        texts |= dict.fromkeys(run.text for run in phrases)
        texts |= dict.fromkeys(part.text for run in phrases if " and " in run.text for part in _parts(run))
        probabilities = self.model.text.probabilities(self.model.features.bags([*texts, ""]))
        rows = {text: row for row, text in enumerate(texts)}
        verdicts = iter(self._classify(columns, cells, probabilities, rows))
        best = np.where(probabilities.max(axis=1) >= _SURE, probabilities.argmax(axis=1), 0).tolist()
        sure = {text: CLASSES[best[row]] for text, row in rows.items()}
        for column, entities, candidates in zip(columns, found, cells, strict=True):
            for index, reading in candidates:
                verdict = next(verdicts) if reading.head else ""
                if names := self._names(column.texts[index], reading, verdict, sure):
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
    ) -> list[str | None]:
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
        verdicts = np.where(weighed[:, 0] >= _RULED_OUT, len(CLASSES), weighed.argmax(axis=1))
        return [_VERDICTS[verdict] for verdict in verdicts.tolist()]

    def _names(self, text: str, reading: Reading, verdict: str | None, sure: dict[str, str]) -> list[Entity]:
        """A cell's names, given the verdict on the whole cell and the runs whose text leaves little doubt."""
        names: list[Entity] = []
        is_title = not reading.ordinary_words and (len(reading.runs) == 1 or ":" in text)
        for run in reading.runs:
            kind = _marked_type(text, run)
            if not kind and run.text.count(" ") >= _MOST_WORDS:
                names += self._known_inside(run)
                continue
            if not kind and run.text != text and not (verdict is None and is_title):
                kind = self._evident_type(run, sure)
            if not kind and verdict and not run.bracketed and not self._is_ordinary(run, reading):
                kind = verdict
            if not kind and verdict == "":
                kind = self.model.known.get(run.text, "")
            if _AND.search(run.text) and run.text not in self.model.known and (kind or not is_title):
                names += self._divide(text, run, kind, sure)
            elif kind:
                names.append((run.begin, run.end, kind))
        return self._join(text, names) if len(names) > 1 else names

    def _divide(self, text: str, run: Run, kind: str, sure: dict[str, str]) -> list[Entity]:
        """`and` stands between people and between places, but mostly inside the name of a firm."""
        if kind == "Organization" and not text.endswith(("between ", "among "), 0, run.begin):
            return [(run.begin, run.end, kind)]
        parts = [(part, _marked_type(text, part) or self._evident_type(part, sure) or kind) for part in _parts(run)]
        return [(part.begin, part.end, own) for part, own in parts if own]

    def _evident_type(self, run: Run, sure: dict[str, str]) -> str:
        """The type of a run that needs no help from its column."""
        if has_honorific(run.text):
            return "Person"
        if known := self.model.known.get(run.text):
            return known
        words = run.text.split()
        if len(words) == 1 or words[-1] in _THINGS:
            return ""
        kind, is_institution = sure.get(run.text, ""), not _INSTITUTIONS.isdisjoint(words)
        if not kind:
            has_given_name = len(words) <= 3 and self.model.known.get(words[0]) == "Person"
            return "Person" if has_given_name and not is_institution and not _AND.search(run.text) else ""
        is_rare = any(not word.isupper() and word.lower() not in self.model.features.common_words for word in words)
        return kind if is_rare or is_institution or kind == "Person" else ""

    def _is_ordinary(self, run: Run, reading: Reading) -> bool:
        """Whether a run in a column of names is none: `Vacant`, or the first in `Founded by Ada Lovelace`."""
        lower = run.text.lower()
        if reading.ordinary_words and run.text not in self.model.known:
            return lower in self.model.features.common_words or lower in _PLACEHOLDERS
        return lower in _PLACEHOLDERS

    def _known_inside(self, run: Run) -> Iterator[Entity]:
        """The known names in a run too long to be one, such as a list that only spaces divide."""
        words, begin, index = run.text.split(" "), run.begin, 0
        while index < len(words):
            options = (" ".join(words[index : index + size]) for size in (4, 3, 2, 1))
            name = next((option for option in options if option in self.model.known), words[index])
            if name in self.model.known:
                yield begin, begin + len(name), self.model.known[name]
            begin += len(name) + 1
            index += name.count(" ") + 1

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
                last = text[chain[-1][0] : end]
                narrows = len(chain) == 2 or (len(chain) <= 4 and (last in self.model.countries or last.isupper()))
                is_one = narrows and text[begin:first_end] not in self.model.countries
            else:
                is_one = kind == "Person" and len(chain) == 2 and " " not in text[begin:first_end]
            joined += [(begin, end, kind)] if is_one and " and " not in text[begin:end] else chain
        return joined


def _marked_type(text: str, run: Run) -> str:
    if has_legal_form(run.text):
        return "Organization"
    return "Person" if text.endswith(("/s/ ", "/S/ ", "/s/"), 0, run.begin) else ""


def _parts(run: Run) -> list[Run]:
    """The run cut at each `and`."""
    edges = [0, *(edge for match in _AND.finditer(run.text) for edge in match.span()), len(run.text)]
    return [
        Run(run.begin + begin, run.begin + end, run.text[begin:end], run.bracketed)
        for begin, end in zip(edges[::2], edges[1::2], strict=True)
    ]


def masked(text: str, entities: Sequence[Entity]) -> str:
    """The text with bars in place of its entities, so that no name overlaps one."""
    pieces: list[str] = []
    done = 0
    for begin, end, _ in entities:
        pieces += text[done:begin], "|" * (end - begin)
        done = end
    return "".join(pieces) + text[done:]
