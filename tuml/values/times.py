"""What headers say about time. Each may give only a part: "Three months ended", "September 30,", "2005"."""

import datetime
import re
from functools import lru_cache
from typing import NamedTuple

from tuml.values.dates import MONTHS, YEAR, PrintedDate, find_dates, with_western_years
from tuml.values.units import fold, words_of

OPENING, CLOSING = "opening", "closing"


class When(NamedTuple):
    year: int | None = None
    month: int | None = None
    day: int | None = None
    months: int | None = None  # the length, in one of two units
    weeks: int | None = None
    start: PrintedDate | None = None  # of "January 1 to March 31"
    last_month: int | None = None  # of the year, for "Q2" and "first half", whichever month the year starts in
    edge: str | None = None  # OPENING or CLOSING, for balances
    is_fiscal: bool = False
    is_unclear: bool = False  # "2023 vs 2022"

    @property
    def has_length(self) -> bool:
        return bool(self.months or self.weeks or self.start)


NEVER = When()
UNCLEAR = When(is_unclear=True)

_COUNTS = {
    word: count
    for count, words in {
        1: "one first 1st erstes erste premier 1er primer primero 一 i",
        2: "two second 2nd zweites zweite deuxième 2e segundo 二 ii",
        3: "three third 3rd drei drittes dritte trois troisième 3e tres tercer 三 iii",
        4: "four fourth 4th viertes vierte quatrième 4e cuarto 四 iv",
        6: "six sechs seis",
        9: "nine neun neuf nueve",
        12: "twelve zwölf douze doce",
        13: "thirteen",
        14: "fourteen",
        16: "sixteen",
        24: "twenty-four",
        26: "twenty-six",
        36: "thirty-six",
        39: "thirty-nine",
        52: "fifty-two",
        53: "fifty-three",
    }.items()
    for word in words.split()
} | {"六": 6, "九": 9, "十二": 12}
_ENDED = r"(?:end(?:ed|ing)|clos|termin|finaliz|cerrad|zum|bis|to date|to (?=\d))"
_LENGTH = re.compile(
    rf"\b((?:\w+ty-)?\w+)[- ](?:fiscal )?(months?|weeks?|monate|mois|meses)(?:[- ]periods?)? ?{_ENDED}"
    r"|止(\w{1,2}?)[个個]月"
)
_NAMED_LENGTH = re.compile(
    r"\b(?:(quarter|quartal|trimestre)|(half[- ]year|halbjahr|semestre)|(month)"
    rf"|years?|(?:geschäfts)?jahr|exercice|année|ejercicio|año)s? ?{_ENDED}|止年度"
)
_PART_OF_YEAR = re.compile(
    r"(?<![a-z])(?:[qt](?P<quarter>[1-4])|h(?P<half>[12]))(?!\d(?!\d))|\b(?P<early_quarter>[1-4])q"
    r"|\b(?P<nth>\w+)\.? (?:fiscal )?(?:(?P<is_quarter>quarter|qtr|quartal|trimestre)|half|halbjahr|semestre)\b"
    r"|(?P<cjk_quarter>[1-4一二三四])(?:季度?|四半期)|(?P<cjk_half>上半年|半年度|下半年)|first (?P<first>\w+) months"
)
_SHORT_YEAR = re.compile(r"(?:\bfy ?'?|\b[qh][1-4] ?'?|\b[1-4]q ?'?)(\d\d)\b")
_YEAR = re.compile(rf"(?<![\d$€£.,=]){YEAR}(?![.,]\d)")
_YEAR_SPAN = re.compile(rf"({YEAR}) ?(?:[-/~至]|to|through|bis|à) ?(\d\d(?:\d\d)?)(?![\d/.-])")
_MONTH_SPAN = re.compile(rf"({YEAR})年 ?(\d\d?)月?[-~至](\d\d?)月(?! ?\d)")
_UNTIL = re.compile(r",? ?(?:[-~至]|to|through|until|bis(?: zum)?|au|al?) ?")
_NOT_A_PERIOD = re.compile(
    rf"\b(?:due|matur\w+|expir\w+|since|before|after|prior to|vs|versus|compared?)\b(?:[^|]{{0,24}}| \| ){YEAR}"
    rf"|{YEAR} (?:plan|notes|and (?:after|beyond|thereafter|prior)|or )|\bn ?="
)
_PRICE_BASE = re.compile(rf"{YEAR}(?:-\d\d)?\)? ?(?:= ?100|(?:constant |chained )?(?:dollars|prices)|\$[mb]illions)")
_FISCAL = re.compile(r"fiscal|financial year|\bfy|geschäftsjahr|exercice|ejercicio|财年|財年")
_OPENING = re.compile(
    r"beginning (?:of (?:the )?(?:fiscal )?(?:period|year|quarter)|balance)|opening balance|start of (?:the )?"
    r"(?:period|year)|[期年]初|anfangsbestand|à l'ouverture|saldo inicial|, beginning$"
)
_CLOSING = re.compile(
    r"\bend of (?:the )?(?:fiscal )?(?:period|year|quarter)|(?:ending|closing) balance|[期年]末|endbestand"
    r"|à la clôture|saldo final|, ending$"
)
_AS_OF = re.compile(r"(?:\bas (?:of|at)|\bat|balances?,?|\bstand) $")
_EDGE_CUES = words_of(
    "end ending beginning closing opening start anfangsbestand endbestand ouverture clôture saldo 初 末"
)
_CUES = _EDGE_CUES.union(
    MONTHS, words_of("ended month months quarter quartal trimestre half halbjahr date clos fiscal 年 季")
)
_LENGTH_CUES = words_of(
    "month months week weeks year years quarter quarters qtr half q t h monate quartal halbjahr jahr mois meses "
    "trimestre semestre exercice ejercicio"
)
_DIGIT = re.compile(r"\d")
_TIME_WORDS = re.compile(
    r"\b(?:as|of|at|for|the|and|to|through|fiscal|fy|calendar|years?|quarter|half|months?|weeks?|end(?:ed|ing)|period"
    r"|unaudited|restated|[qh]|st|nd|rd|th|quartal|halbjahr|trimestre|[a-z])\b|[年度月日第季上下半一二三四]"
)
_LETTERS = re.compile(r"[^\W\d]+")


class Dated(NamedTuple):
    when: When
    is_only_time: bool = False  # no other words


TIMELESS = Dated(NEVER)
_LONGEST_DATED_ROW = 150


def merged(inner: When, outer: When) -> When:
    """The parts of `inner`, and from `outer` those that it lacks."""
    if outer == NEVER or inner.is_unclear:
        return inner
    dated = inner if inner.month or inner.last_month else outer
    length = inner if inner.has_length else outer
    return When(
        inner.year or outer.year,
        dated.month,
        dated.day,
        length.months,
        length.weeks,
        length.start,
        length.last_month,
        inner.edge or outer.edge,
        inner.is_fiscal or outer.is_fiscal,
    )


@lru_cache(maxsize=16_384)
def read_when(text: str) -> Dated:
    """The time that a text names. Where it names several, the last counts, as an inner header does."""
    text = text.lower()
    if _CUES.isdisjoint(words_of(text)) and not _DIGIT.search(text):
        return TIMELESS
    text = with_western_years(fold(text))
    text = _PRICE_BASE.sub("", text)
    edge = None
    if not _EDGE_CUES.isdisjoint(words_of(text)):
        edge = OPENING if _OPENING.search(text) else CLOSING if _CLOSING.search(text) else None
    dates = find_dates(text)
    when = _length(text, _calendar_parts(text, dates), dates)._replace(edge=edge)
    if when == NEVER:
        return TIMELESS
    if _NOT_A_PERIOD.search(text):
        return Dated(UNCLEAR)
    for begin, end, _ in reversed(dates):
        text = text[:begin] + text[end:]
    is_only_time = all(word in _COUNTS or not _TIME_WORDS.sub("", word) for word in _LETTERS.findall(text))
    return Dated(when._replace(is_fiscal=bool(_FISCAL.search(text))), is_only_time)


def years_in(text: str) -> list[int]:
    return [int(year) for year in _YEAR.findall(text)]


def _calendar_parts(text: str, dates: list[tuple[int, int, PrintedDate]]) -> When:
    if months := _MONTH_SPAN.search(text):
        in_year, first, last = map(int, months.groups())
        return When(in_year, last, start=PrintedDate(in_year, first)) if 0 < first <= last <= 12 else UNCLEAR
    years = years_in(text)
    if not dates:
        return _years_alone(text, years)
    begin, end, date = dates[-1]
    if date.may_swap:
        order = next((other.is_day_first for *_, other in dates if other.is_day_first is not None), None)
        if not (settled := date.settled(order)):
            return UNCLEAR
        date = settled
    later_years = years_in(text[end:])
    if later_years and not text.endswith(f"| {later_years[-1]}") and (date.year or len(later_years) > 1):
        return UNCLEAR
    # "June 30, 2023 and 2022" is settled by a year under it; "June 30, 2023" over "2019" is a vintage.
    is_settled_below = len(later_years) > 1 or not date.year
    year = later_years[-1] if later_years and is_settled_below else date.year or (years[-1] if years else None)
    start = None
    if len(dates) > 1:
        between = text[dates[-2][1] : begin]
        if _UNTIL.fullmatch(between):
            start = dates[-2][2].settled(date.is_day_first)
        elif "|" not in between:
            return UNCLEAR
    return When(year, date.month, date.day, start=start)


def _years_alone(text: str, years: list[int]) -> When:
    innermost = next((part for part in reversed(text.split("|")) if _YEAR.search(part)), "")
    if span := _YEAR_SPAN.search(innermost):
        first, last = int(span[1]), int(span[1][: 4 - len(span[2])] + span[2])
        if len(span[2]) == 2 and span[0][4] == "-" and 0 < int(span[2]) <= 12 and last != first + 1:
            return When(first, int(span[2]))
        # 2022/23 is a year that starts on an unknown day.
        return When(last, start=PrintedDate(first)) if last > first + 1 else UNCLEAR
    if len(set(years_in(innermost))) > 1:
        return UNCLEAR
    if not years and (short := _SHORT_YEAR.search(text)):
        return When(datetime.datetime.strptime(short[1], "%y").year)
    return When(years[-1]) if years else NEVER


def _length(text: str, when: When, dates: list[tuple[int, int, PrintedDate]]) -> When:
    if when.is_unclear or when.start or (dates and _AS_OF.search(text[: dates[-1][0]][-12:])):
        return when
    if _LENGTH_CUES.isdisjoint(words_of(text)) and text.isascii():
        return when
    text = text.replace(" | ", " ")
    if length := _LENGTH.search(text):
        word = length[1] or length[3]
        count = int(word) if word.isdecimal() and len(word) < 3 else _COUNTS.get(word)
        return when._replace(weeks=count) if (length[2] or "").startswith("w") else when._replace(months=count)
    if named := _NAMED_LENGTH.search(text):
        return when._replace(months=3 if named[1] else 6 if named[2] else 1 if named[3] else 12)
    if part := _PART_OF_YEAR.search(text):
        months, nth = _part_of_year(part)
        if months and nth and months * nth <= 12:
            return when._replace(months=months, last_month=months * nth)
    return when


def _part_of_year(part: re.Match[str]) -> tuple[int | None, int | None]:
    """Its length in months, and which one of the year's it is."""
    if part["first"]:
        return _COUNTS.get(part["first"]), 1
    if part["cjk_half"]:
        return 6, 2 if part["cjk_half"] == "下半年" else 1
    quarter = part["quarter"] or part["early_quarter"] or part["cjk_quarter"]
    word = quarter or part["half"] or part["nth"]
    return 3 if quarter or part["is_quarter"] else 6, int(word) if word in ("1", "2", "3", "4") else _COUNTS.get(word)


@lru_cache(maxsize=16_384)
def read_row_when(text: str) -> Dated:
    """A row is dated by "2019" or "Balance at May 31, 2024", but not by "2024 Restructuring Plan"."""
    if len(text) > _LONGEST_DATED_ROW or "$" in text or "%" in text:
        return TIMELESS
    words = words_of(text.lower())
    if len(words) > 4 and _CUES.isdisjoint(words) and text.isascii() and "/" not in text and "." not in text:
        return TIMELESS  # a year at most, among other words
    dated = read_when(text)
    when = dated.when
    if dated.is_only_time or ((when.day or when.has_length) and not re.search(r"[€£;]", text)):
        return dated
    return Dated(When(when.year, edge=when.edge)) if when.edge else TIMELESS
