"""Dates as English, German, French, Spanish, Chinese and Japanese write them."""

import datetime
import re
from typing import NamedTuple

from tuml.values.units import words_of

_MONTH_NAMES = (
    "january jan januar jänner janvier janv enero ene",
    "february feb februar février févr fevrier febrero",
    "march mar märz mrz mars marzo",
    "april apr avril avr abril abr",
    "may mai mayo",
    "june jun juni juin junio",
    "july jul juli juillet juil julio",
    "august aug août aout agosto",
    "september sep sept septembre septiembre",
    "october oct oktober okt octobre octubre",
    "november nov novembre noviembre",
    "december dec dezember dez décembre déc decembre diciembre dic",
)
MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_MONTH_WORDS = frozenset(MONTHS)
_ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "民國": 1911, "民国": 1911}

YEAR = r"(?:1[5-9]|2[01])\d\d(?!\d)"
_DAY = r"\d\d?(?!\d)(?:st|nd|rd|th|er|º)?"
# Month names are looked up, not spelled out here: a word is tried once instead of against every name.
_WORD_DATE = re.compile(
    rf"(?:(?<![\d.,])(?P<before>{_DAY})\.?[ -]?(?:de |of )?)?(?<![^\W\d])(?P<month>[adefjmnos][a-zäéû]{{2,9}}+)\.?"
    rf"(?:[ -]?(?P<after>{_DAY}))?(?:,?[ -]?(?:del? )?(?P<year>{YEAR}))?"
)
_FIGURE_DATE = re.compile(
    rf"(?<![\d.])(?:(?P<year>{YEAR})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)"
    rf"|(?P<first>\d\d?)(?P<between>[-/.]) ?(?P<second>\d\d?)(?P=between) ?(?P<last>{YEAR}))(?![\d]|\.\d)"
    rf"|(?:(?P<era_year>{YEAR}) ?[年년] ?)?(?<!\d)(?P<era_month>\d\d?) ?[月월](?: ?(?P<era_day>\d\d?) ?[日일])?"
)
_FIGURE_CUE = re.compile(r"[-/.] ?\d|月|월")
_ERA_YEAR = re.compile(rf"({'|'.join(_ERAS)}) ?(\d{{1,3}}|元) ?年")
_WEEKDAY = re.compile(r"^(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? |le |el |am )")
_CLOCK = re.compile(r"[t ]([01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?(?:z|[-+]\d\d:\d\d)?$")


class PrintedDate(NamedTuple):
    """The parts of a date that are given. With `may_swap`, as in 03/04/2020, day and month may be the other way."""

    year: int | None
    month: int | None = None
    day: int | None = None
    may_swap: bool = False
    is_day_first: bool | None = None  # what a date in figures proves about its neighbours
    clock: str = ""

    def settled(self, is_day_first: bool | None) -> "PrintedDate | None":
        if not self.may_swap:
            return self
        if is_day_first is None:
            return None
        return PrintedDate(self.year, self.day, self.month) if is_day_first else self._replace(may_swap=False)

    def iso(self) -> str:
        parts = [f"{part:02}" for part in (self.year, self.month, self.day) if part]
        return "-".join(parts) + self.clock


def with_western_years(text: str) -> str:
    if "年" not in text:
        return text
    return _ERA_YEAR.sub(lambda era: f"{_ERAS[era[1]] + int(era[2].replace('元', '1'))}年", text)


def find_dates(text: str) -> list[tuple[int, int, PrintedDate]]:
    """Each date with at least a month in a folded, lower-case text, after where it begins and ends."""
    found = []
    for match in _FIGURE_DATE.finditer(text) if _FIGURE_CUE.search(text) else ():
        if date := _from_figures(match):
            found.append((*match.span(), date))
    position = 0
    has_month = not words_of(text).isdisjoint(_MONTH_WORDS)
    while has_month and (word := _WORD_DATE.search(text, position)):
        month = MONTHS.get(word["month"])
        position = word.end() if month else word.end("month")
        day = word["after"] or word["before"]
        if month and (day or word["year"] or len(word[0]) == len(text)):
            year = int(word["year"]) if word["year"] else None
            if date := _checked(PrintedDate(year, month, int(day.rstrip("stndrheº")) if day else None)):
                found.append((*word.span(), date))
    return sorted(found, key=lambda place: place[0])


def _from_figures(match: re.Match[str]) -> PrintedDate | None:
    if match["year"]:
        return _checked(PrintedDate(int(match["year"]), int(match["month"]), int(match["day"])))
    if match["era_month"]:
        year, day = match["era_year"], match["era_day"]
        return _checked(PrintedDate(int(year) if year else None, int(match["era_month"]), int(day) if day else None))
    year, first, second = int(match["last"]), int(match["first"]), int(match["second"])
    if first > 12 or (match["between"] == "." and second <= 12):
        return _checked(PrintedDate(year, second, first, is_day_first=True))
    is_open = second <= 12
    return _checked(PrintedDate(year, first, second, is_open and first != second, None if is_open else False))


def _checked(date: PrintedDate) -> PrintedDate | None:
    try:
        datetime.date(date.year or 2000, date.month or 0, 1 if date.day is None else date.day)
    except ValueError:
        return None
    return date


def read_date(text: str) -> PrintedDate | None:
    """The date that a folded text is, as a whole and with its year."""
    text = _WEEKDAY.sub("", with_western_years(text.lower()))
    if re.fullmatch(f"{YEAR} ?[年년]", text):
        return PrintedDate(int(text[:4]))
    clock = _CLOCK.search(text)
    if clock:
        text = text[: clock.start()]
    found = find_dates(text)
    if len(found) != 1 or found[0][:2] != (0, len(text)) or not found[0][2].year:
        return None
    date = found[0][2]
    return date._replace(clock=f"T{clock[0][1:].upper()}") if clock and date.day else date
