"""Lets the header, the row's label and the rest of the column decide what a cell's text leaves open."""

import re
from collections.abc import Sequence
from functools import cached_property

from tuml.attributes.columns import Column, Entity, Found, Memo, merge
from tuml.attributes.cues import cue_of
from tuml.attributes.patterns import scan

_USUAL_YEARS = range(1800, 2051)
_BARE_DIGITS = re.compile(r"-?\d+(?:\.\d+)?").fullmatch
_is_marks = re.compile(r"(?:\(\d\d?\),? ?){1,9}").fullmatch
_could_be_address = re.compile(
    r"(?=.*\d)(?=.*[^\W\d]{4})(?!0x)(?!.*(?:[@_=]|://|:[\da-f])).{6,160}", re.DOTALL
).fullmatch


def _read_text(text: str) -> tuple[Sequence[Entity], bool]:
    """A text's entities, and whether its column could change them."""
    entities = scan(text)
    return entities, any(kind.islower() for _, _, kind in entities)


_texts = Memo(_read_text)


def find_patterns(columns: Sequence[Column], earlier: Found) -> Found:
    """Add the six types that have patterns to the entities found so far."""
    found = [_find_in_column(column) for column in columns]
    for cells, earlier_cells in zip(found, earlier, strict=True):
        if any(earlier_cells):
            cells[:] = map(merge, earlier_cells, cells)
    return found


def _find_in_column(column: Column) -> list[Sequence[Entity]]:
    read = list(map(_texts.__getitem__, column.texts))
    found = [entities for entities, _ in read]
    header_cue = cue_of(column.header)
    evidence = _Evidence(column, found.copy())
    for index, ((entities, doubtful), label) in enumerate(zip(read, column.labels, strict=True)):
        if not entities:
            continue
        cue = header_cue or cue_of(label)
        if cue == "code" and (header_cue or not evidence.holds_amounts):
            found[index] = tuple(entity for entity in entities if not _could_be_code(entity, column.texts[index]))
        elif header_cue == "note" and _is_marks(column.texts[index]):
            found[index] = ()
        elif cue == "address" and _could_be_address(column.texts[index]):
            found[index] = ((0, len(column.texts[index]), "Address"),)
        elif doubtful:
            found[index] = tuple(decided for entity in entities for decided in evidence.decide(entity, index, cue))
    return found


def _could_be_code(entity: Entity, text: str) -> bool:
    """An amount such as 1,250 stays one even in a row called `Telephone`."""
    begin, end, kind = entity
    return (kind == "Number" or kind.islower()) and "," not in text[begin:end]


class _Evidence:
    """What a column shows about its doubtful entities. Each fact is worked out at most once."""

    def __init__(self, column: Column, found: list[Sequence[Entity]]) -> None:
        self.column = column
        self.found = found

    def decide(self, entity: Entity, index: int, cue: str) -> list[Entity]:
        begin, end, kind = entity
        text = self.column.texts[index]
        match kind:
            case "two_groups" if len(text) == 7 and text[4] != "0" and self.holds_small_numbers:
                return [(begin, end - 4, "Number"), (end - 3, end, "Number")]
            case "two_groups":
                kind = "Number"
            case "clock" | "stopwatch" if cue == "ratio":
                return []
            case "clock":
                kind = "DateTime" if self._is_time_of_day(cue) else "Duration"
            case "stopwatch":
                kind = "Duration"
            case "year":
                kind = "DateTime" if self._is_year(int(text[begin:end]), cue, end - begin == len(text)) else "Number"
            case "day_month" | "packed_date":
                # 3/4 is a fraction sooner than a date, 11/25 the other way round.
                is_date = cue == "date" or (not cue and len(text) > 3 and not self.has_numbers)
                kind = "DateTime" if is_date else "Number"
        return [(begin, end, kind)]

    def _is_year(self, year: int, cue: str, alone: bool) -> bool:
        if not alone:
            return year in _USUAL_YEARS or cue == "date"
        if cue == "count":
            return False
        dates, numbers = self.dates_and_numbers
        if cue == "date" and (year in _USUAL_YEARS or dates or not self.has_numbers):
            return True
        if numbers > dates and numbers * 2 >= len(self.found):
            return False
        return year in _USUAL_YEARS or dates > 2 * numbers

    def _is_time_of_day(self, cue: str) -> bool:
        return cue != "lapse" and (cue in ("clock", "date") or self.shows_times_of_day)

    def _texts_of(self, *kinds: str) -> list[str]:
        cells = zip(self.column.texts, self.found, strict=True)
        return [text[begin:end] for text, entities in cells for begin, end, kind in entities if kind in kinds]

    @cached_property
    def dates_and_numbers(self) -> tuple[int, int]:
        """How many cells look like dates, and how many like counts written as a year is, without grouping."""
        years = self._texts_of("year")
        usual = sum(int(year) in _USUAL_YEARS for year in years)
        numbers = sum(bool(_BARE_DIGITS(text)) for text in self._texts_of("Number"))
        return usual + len(self._texts_of("DateTime")), numbers + len(years) - usual

    @cached_property
    def holds_amounts(self) -> bool:
        """Then a row called `Phone` is a product's, and no key."""
        return bool(self.column.header) and len(self._texts_of("Number", "Currency")) >= max(2, 0.8 * len(self.found))

    @cached_property
    def has_numbers(self) -> bool:
        return bool(self._texts_of("Number")) or any(len(text) == 3 for text in self._texts_of("day_month"))

    @cached_property
    def shows_times_of_day(self) -> bool:
        """Timetables keep to round minutes or pad the hour; stopwatches do neither."""
        if self.column.header and self._texts_of("stopwatch"):
            return False
        clocks = self._texts_of("clock")
        round_or_padded = sum(len(text) <= 5 and text[-1] in "05" for text in clocks)
        return round_or_padded >= 0.8 * len(clocks) or all(len(text) == 5 and text > "06" for text in clocks)

    @cached_property
    def holds_small_numbers(self) -> bool:
        """Then `250 500` is two numbers that a line break divided, not one far larger than the rest."""
        numbers = self._texts_of("Number", "two_groups")
        return len(numbers) > 1 and sum(len(text) > 3 for text in numbers) == 1
