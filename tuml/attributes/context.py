"""Lets the header, the row's label and the rest of the column decide what a cell's text leaves open."""

import re
from collections.abc import Sequence
from functools import cached_property

from tuml.attributes.columns import Column, Entity, Found, Memo, merge
from tuml.attributes.patterns import scan
from tuml.attributes.tokens import fold

# What a header or a key says about its values. The first that is found in it counts.
_CUES = {
    "code": r"""\b(?:zip|postal|postcode|plz|(?:tele)?phone|tel|telefono?|fax|isbn|issn|cusip|cik|sku|serial|version
        |ids?|codes?|codigo|identifier|(?:account|part|order|invoice|file|exhibit|patent|model|catalog(?:ue)?)
        [ ](?:no|number))\W*(?:no|number|nr)?\W*$|电话|邮编|编号|代码|编码|证号|账号|学号|版本|传真|手机""",
    "address": r"(?<!mail[ ])(?<!ip[ ])(?<!web[ ])\b(?:address|adresse|anschrift|direccion)\W*$|住址|地址",
    "ratio": r"\b(?:ratio|odds|score|scale|verses?)\b|比例|比分",
    "count": r"""\b(?:number[ ]of|population|amount|total(?![ ]time)|count|points|votes|attendance|capacity|elevation
        |height|area|weight|price|seats|employees|enrollment|rating|altitude|quantity|units|anzahl|nombre[ ]de)\b
        |\((?:m|ft|km|kg|mm)\)|数量|人数|金额|面积""",
    "lapse": r"""\b(?:length|duration|runtime|running|elapsed|laps?|gap|behind|deficit|pace|split|record|result|best
        |dauer|lange|duree|duracion)\b|时长|用时|成绩""",
    "clock": r"""\b(?:kick|depart|arriv|start|begin|open|clos|schedul|slot|timeslot|local|sunrise|sunset|airtime|abfahrt
        |ankunft|uhrzeit|salida|llegada)|\b(?:hour|heure|hora|ends?|utc|gmt|[ecmp][sd]?t)\b|出发|到达|开始|结束""",
    "date": r"""\b(?:years?(?![ ]end)|dates?|day|since|founded|established|built|born|died|birth|death|released?|season
        |joined|elected|completed|introduced|maturity|expir\w+|acquired|vintage|jahr|datum|annee|ano|fecha)\b
        |年份|年度|日期|时间""",
}
_CUE_PATTERNS = {name: re.compile(pattern, re.VERBOSE) for name, pattern in _CUES.items()}
_LONGEST_CUE = 120  # characters at the end of a header, where its own name stands
_USUAL_YEARS = range(1800, 2051)
_BARE_DIGITS = re.compile(r"-?\d+(?:\.\d+)?").fullmatch
_could_be_address = re.compile(
    r"(?=.*\d)(?=.*[^\W\d]{4})(?!0x)(?!.*(?:[@_=]|://|:[\da-f])).{6,160}", re.DOTALL
).fullmatch
_SPACED_NUMBER = re.compile(r"\d{1,3}(?: \d{3})+(?:[.,]\d+)?").fullmatch


def _read_cue(text: str) -> str:
    text = fold(text[-_LONGEST_CUE:])
    return next((name for name, pattern in _CUE_PATTERNS.items() if pattern.search(text)), "")


def _read_text(text: str) -> tuple[Sequence[Entity], bool]:
    """A text's entities, and whether its column could change them."""
    entities = scan(text)
    return entities, any(kind.islower() for _, _, kind in entities)


_cues = Memo(_read_cue)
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
    header_cue = _cues[column.header]
    evidence = _Evidence(column, found.copy())
    for index, ((entities, doubtful), label) in enumerate(zip(read, column.labels, strict=True)):
        cue = header_cue or _cues[label]
        if cue == "code":
            found[index] = tuple(entity for entity in entities if entity[2] != "Number" and not entity[2].islower())
        elif cue == "address" and _could_be_address(column.texts[index]):
            found[index] = ((0, len(column.texts[index]), "Address"),)
        elif doubtful:
            found[index] = tuple(decided for entity in entities for decided in evidence.decide(entity, index, cue))
    return found


class _Evidence:
    """What a column shows about its doubtful entities. Each fact is worked out at most once."""

    def __init__(self, column: Column, found: list[Sequence[Entity]]) -> None:
        self.column = column
        self.found = found

    def decide(self, entity: Entity, index: int, cue: str) -> list[Entity]:
        begin, end, kind = entity
        text = self.column.texts[index]
        match kind:
            case "two_groups" if not self.groups_by_spaces and text[-3] != "0":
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
        if cue == "date" and (year in _USUAL_YEARS or dates > numbers):
            return True
        if numbers > dates and numbers * 2 >= len(self.found):
            return False
        return year in _USUAL_YEARS or (cue == "date" and not numbers)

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
    def groups_by_spaces(self) -> bool:
        """Whether `250 500` is one number here: it is if other cells are written so too."""
        return sum(bool(_SPACED_NUMBER(text)) for text in self.column.texts) > 1
