"""Finding a table by its words."""

import re
import unicodedata
from difflib import get_close_matches

from tuml.errors import TableNotFoundError
from tuml.export.text import clipped, name_of, printable, section_of, title_of
from tuml.schema import Result, Table

# Chinese and Japanese have no spaces, so their words are looked for inside longer runs.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]+|[^\W_{_UNSPACED}]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_ENDING = re.compile(r"(?<=\w{3})(?:ies|y|es|e|(?<!s)s|(?<=ic)al)$")
_FILLERS = frozenset({"a", "an", "and", "by", "for", "in", "of", "the", "to"})
_WEIGHTS = (8, 4, 3, 2)  # of title, section, column headers and row headers
_NEAREST = 5


def folded(text: str) -> str:
    """Without case, accents or full-width forms."""
    return text.lower() if text.isascii() else _ACCENT.sub("", unicodedata.normalize("NFKD", text.casefold()))


def words_of(text: str) -> list[str]:
    words = _WORD.findall(folded(text))
    return [word for word in words if word not in _FILLERS] or words


class Query:
    """Words to look for, in any order, in the singular or the plural."""

    def __init__(self, text: str) -> None:
        self.words = list(dict.fromkeys(words_of(text)))
        self._patterns = [_pattern(word) for word in self.words]

    def hits(self, text: str) -> list[bool]:
        text = folded(text)
        return [stem in text and bool(pattern.search(text)) for stem, pattern in self._patterns]

    def is_in(self, text: str) -> bool:
        return bool(self.words) and all(self.hits(text))


def _pattern(word: str) -> tuple[str, re.Pattern[str]]:
    if "\u3040" <= word[0] <= "\u9fff":
        return word[0], re.compile(" ?".join(word))
    stem, edge = _ENDING.sub("", word), rf"[^\W_{_UNSPACED}]"
    ending = "(?:ies|y|es|e|s|al)?" if len(stem) > 2 and stem.isalpha() else ""
    return stem, re.compile(rf"(?<!{edge}){stem}{ending}(?!{edge})")


def find_table(result: Result, words: str) -> Table:
    query = Query(words)
    scored = [(_weights(table, query), table) for table in result.tables]
    matches = [(sum(weights), table) for weights, table in scored if weights and all(weights)]
    if matches:
        return max(matches, key=lambda match: match[0])[1]
    raise TableNotFoundError("\n".join(map(printable, _failure(result, words, query, scored))))


def _places(table: Table) -> tuple[str, str, str, str]:
    title = "\n".join([title_of(table), *(cell.text for cell in table.table_headers)])
    columns, rows = ("\n".join([cell.text for cell in cells]) for cells in (table.column_headers, table.row_headers))
    return title, section_of(table), columns, rows


def _weights(table: Table, query: Query) -> list[int]:
    """For each word, the weights of the places that hold it."""
    hits = zip(*(query.hits(text) for text in _places(table)), strict=True)
    return [sum(weight for weight, is_hit in zip(_WEIGHTS, found, strict=True) if is_hit) for found in hits]


def _failure(result: Result, words: str, query: Query, scored: list[tuple[list[int], Table]]) -> list[str]:
    place = f"{result.source}: " if result.source else ""
    if not result.tables:
        return [f"{place}no table matches {words!r}: {'; '.join(result.notices) or 'the document has no tables'}"]

    def nearness(entry: tuple[list[int], Table]) -> tuple[float, int]:
        weights, table = entry
        known = set(words_of("\n".join(text[:2000] for text in _places(table))))
        missing = [word for word, weight in zip(query.words, weights, strict=True) if not weight]
        misspelt = sum(bool(get_close_matches(word, known, 1, 0.8)) for word in missing)
        return len(missing) - 0.8 * misspelt, -sum(weights)

    lines = [f"{place}no table has all of {words!r} in its title, section or headers. The nearest are:"]
    for weights, table in sorted(scored, key=nearness)[:_NEAREST]:
        missing = ", ".join(word for word, weight in zip(query.words, weights, strict=True) if not weight)
        lines.append(f"  table {table.number}, {clipped(name_of(table), 80)!r}" + (missing and f", without {missing}"))
    return lines
