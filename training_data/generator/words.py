"""Random choices and the vocabulary of one table."""

import random
import string
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import TypeVar

Option = TypeVar("Option")

ONSETS = ("b", "br", "c", "d", "f", "g", "h", "k", "l", "m", "n", "p", "r", "s", "st", "t", "tr", "v", "w", "z")
ENDINGS = ("n", "ra", "x", "ton", "lia", "s", "ck", "ria", "ld", "na", "vo", "m", "rt", "nd", "berg", "ville")


@cache
def vocabulary(language: str) -> dict[str, list[str]]:
    """Word lists by name: a line `[name]` starts a list, whose entries are parted by `|` or a line break."""
    lists: dict[str, list[str]] = {}
    text = (Path(__file__).parent / "vocabulary" / f"{language}.txt").read_text(encoding="utf-8")
    for block in f"\n{text}".split("\n[")[1:]:
        name, _, entries = block.partition("]")
        lists[name] = [entry.strip() for entry in entries.strip().replace("\n", "|").split("|")]
    return lists


class Words(random.Random):
    """A seeded source of choices, names and phrases in one language."""

    language = "en"

    @property
    def space(self) -> str:
        return "" if self.language in ("zh", "ja") else " "

    @property
    def colon(self) -> str:
        return {"zh": "：", "ja": "：", "fr": " :"}.get(self.language, ":")

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def weighted(self, weights: Mapping[Option, float]) -> Option:
        return self.choices(list(weights), list(weights.values()))[0]

    def entries(self, name: str) -> list[str]:
        return vocabulary(self.language)[name]

    def pick(self, name: str) -> str:
        return self.choice(self.entries(name))

    def subset(self, options: list[Option], fewest: int, most: int) -> list[Option]:
        """Some of the options, in their order."""
        count = min(len(options), self.randint(fewest, most))
        return [options[index] for index in sorted(self.sample(range(len(options)), count))]

    def some(self, name: str, fewest: int, most: int) -> list[str]:
        return self.subset(self.entries(name), fewest, most)

    def groups(self, name: str, count: int) -> list[tuple[str, list[str]]]:
        """Different entries of the form `Heading: member; member`."""
        entries = (entry.partition(": ") for entry in self.some(name, count, count))
        return [(heading, members.split("; ")) for heading, _, members in entries]

    def group(self, name: str) -> tuple[str, list[str]]:
        return self.groups(name, 1)[0]

    def coined(self) -> str:
        """A name that no list holds."""
        if not self.space:
            return "".join(self.choices(self.pick("name_letters"), k=self.randint(2, 3)))
        syllables = [self.choice(ONSETS) + self.choice("aeiou") for _ in range(self.randint(1, 2))]
        return ("".join(syllables) + self.choice(ENDINGS)).capitalize()

    def person(self) -> str:
        if not self.space:
            return self.pick("family_names") + self.pick("given_names")
        return f"{self.pick('given_names')} {self.pick('family_names') if self.chance(0.6) else self.coined()}"

    def organisation(self) -> str:
        return self.pick("organisations").format(self.coined())

    def place(self) -> str:
        return self.pick("places") if self.chance(0.75) else self.coined()

    def product(self) -> str:
        model = self.choice(["", "", "", self.code(), self.coined(), f"{self.randint(2, 500)} mm"])
        return f"{self.pick('products')} {model}".strip()

    def code(self) -> str:
        letters = "".join(self.choices(string.ascii_uppercase, k=self.randint(1, 3)))
        return f"{letters}{self.choice(['-', ''])}{self.randint(10, 9999)}"

    def phrase(self) -> str:
        return self.pick("phrases").format(self.randint(2, 90))

    def prose(self, most: int = 2) -> str:
        sentences = self.some("sentences", 1, most)
        return self.space.join(
            sentence.format(name=self.organisation(), year=self.year(), n=self.randint(2, 90)) for sentence in sentences
        )

    def year(self) -> int:
        return self.randint(1992, 2030)

    def years(self, count: int) -> list[str]:
        last = self.year()
        pattern = self.weighted({"{0}": 16, "{0}/{1:02}": 1, "{0}–{1:02}": 1, self.pick("year_patterns"): 4})
        years = [pattern.format(year, (year + 1) % 100) for year in range(last - count + 1, last + 1)]
        return years if self.chance(0.5) else years[::-1]

    def title(self) -> str:
        return self.pick("title_patterns").format(topic=self.pick("topics"), n=self.randint(1, 24), year=self.year())

    def total(self, of: str = "") -> str:
        if not of:
            return self.pick("totals")
        return self.pick("total_patterns").format(of if self.language == "de" else of[0].lower() + of[1:])
