"""Turns the model's verdicts on a cell and on its runs into the cell's names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tuml.attributes.columns import Entity
from tuml.attributes.lexicon import word_set
from tuml.attributes.name_model import NameModel
from tuml.attributes.runs import Reading, Run, has_honorific, has_legal_form

_CERTAIN = 0.97  # how likely a verdict must be to hold against a known name
_FIRM = 0.85  # to hold for a common word or a code
_FAIR = 0.6  # and to hold for a word that is not known
_MOST_WORDS = 10
_AND = re.compile(r" (?:and|&|und|et) ")
_PLACEHOLDERS = {"not applicable", "not available"} | word_set(
    """vacant none unknown various other others total subtotal average all tbd tba tbc n a na nil yes no same ditto by
    pending retired worldwide global international online remote multiple unassigned anonymous name title date"""
)
# No name ends in one of these.
_THINGS = word_set(
    """Act Plan Agreement Program Programme Award Awards Document Index Report Policy Code Notes Standard Standards
    Method Tariff Certifications President Officer Manager Director Secretary Counsel Chairman Treasurer Employer"""
)
_INSTITUTIONS = word_set(
    """University College School Institute Bank Commission Exchange Foundation Association Agency Ministry Council Party
    Airlines Airport River Lake Mount Island Islands County Nations Union Society Club"""
)


class Verdict(NamedTuple):
    """What a cell is as a whole, given its column: a type, or "" for no name."""

    kind: str
    probability: float


NO_VERDICT = Verdict("", 0.0)


def parts(run: Run) -> list[Run]:
    """The run cut at each `and`."""
    edges = [0, *(edge for match in _AND.finditer(run.text) for edge in match.span()), len(run.text)]
    return [
        Run(run.begin + begin, run.begin + end, run.text[begin:end], run.bracketed)
        for begin, end in zip(edges[::2], edges[1::2], strict=True)
    ]


@dataclass(frozen=True)
class NameRules:
    """The rules, for one batch of cells."""

    model: NameModel
    likely: dict[str, str]  # the types of those runs whose text alone leaves little doubt

    def names(self, text: str, reading: Reading, verdict: Verdict) -> list[Entity]:
        names: list[Entity] = []
        is_title = not reading.ordinary_words and (len(reading.runs) == 1 or ":" in text)
        ruled_out = is_title and not verdict.kind and verdict.probability >= _CERTAIN
        for run in reading.runs:
            kind = _marked_type(text, run)
            if not kind:
                if ruled_out or run.text.rpartition(" ")[2] in _THINGS:
                    continue
                if run.text.count(" ") >= _MOST_WORDS:
                    names += self._known_inside(run)
                    continue
                kind = self._type(run, run.text == text, reading, verdict)
            if " " in run.text and _AND.search(run.text) and run.text not in self.model.known:
                names += self._divide(text, run, kind) if kind or not is_title else ()
            elif kind == "Person":
                names += self._people(run)
            elif kind:
                names.append((run.begin, run.end, kind))
        return self._join(text, names) if len(names) > 1 else names

    def _type(self, run: Run, is_whole_cell: bool, reading: Reading, verdict: Verdict) -> str:
        follows_verdict = bool(verdict.kind) and not run.bracketed and self._can_follow(run, reading, verdict)
        if is_whole_cell:
            return verdict.kind if follows_verdict else self.model.known.get(run.text, "")
        return self._evident_type(run) or (verdict.kind if follows_verdict else "")

    def _can_follow(self, run: Run, reading: Reading, verdict: Verdict) -> bool:
        """Whether a run may take its cell's type. `Vacant` may not, nor the first in `Founded by Ada Lovelace`."""
        if run.text in self.model.known:
            return True
        lower, common = run.text.lower(), self.model.features.common_words
        if lower in _PLACEHOLDERS or (reading.ordinary_words and lower in common):
            return False
        words = lower.split()
        if len(words) > 1:
            return verdict.probability >= _FAIR or not common.issuperset(words)
        is_weak = lower in common or len(lower) <= 3 or not lower.isalpha()
        return verdict.probability >= (_FIRM if is_weak else _FAIR)

    def _evident_type(self, run: Run) -> str:
        """The type of a run that needs no help from its column."""
        if known := self.model.known.get(run.text):
            return known
        if " " not in run.text:
            return ""
        if has_honorific(run.text):
            return "Person"
        words = run.text.split()
        kind, is_institution = self.likely.get(run.text, ""), not _INSTITUTIONS.isdisjoint(words)
        if not kind:
            is_person = len(words) <= 3 and self._is_given_name(words[0]) and not _AND.search(run.text)
            return "Person" if is_person and not is_institution else ""
        common = self.model.features.common_words
        is_rare = any(not word.isupper() and word.lower() not in common for word in words)
        return kind if is_rare or is_institution else ""

    def _is_given_name(self, word: str) -> bool:
        return self.model.known.get(word) == "Person"

    def _divide(self, text: str, run: Run, kind: str) -> list[Entity]:
        """`and` stands between people and between places, but mostly inside the name of a firm."""
        if kind == "Organization" and not text.endswith(("between ", "among "), 0, run.begin):
            return [(run.begin, run.end, kind)]
        typed = [(part, _marked_type(text, part) or self._evident_type(part) or kind) for part in parts(run)]
        return [(part.begin, part.end, own) for part, own in typed if own]

    def _people(self, run: Run) -> Iterator[Entity]:
        """Where only spaces divide a list of people, a given name after a surname begins the next."""
        words = run.text.split(" ")
        begin = offset = run.begin
        first = 0
        for index, word in enumerate(words[:-1]):
            after_surname = (
                index - first >= 2 and len(words[index - 1]) > 3 and not self._is_given_name(words[index - 1])
            )
            if after_surname and self._is_given_name(word):
                yield begin, offset - 1, "Person"
                begin, first = offset, index
            offset += len(word) + 1
        yield begin, run.end, "Person"

    def _known_inside(self, run: Run) -> Iterator[Entity]:
        """The known names in a run too long to be one, such as a list that only spaces divide."""
        words, begin, index = run.text.split(" "), run.begin, 0
        while index < len(words):
            options = (" ".join(words[index : index + size]) for size in (4, 3, 2, 1))
            name = next((option for option in options if option in self.model.known), words[index])
            kind = self.model.known.get(name)
            if kind == "Person" and " " not in name:
                name = " ".join(words[index : index + 2])
            if kind:
                yield begin, begin + len(name), kind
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
