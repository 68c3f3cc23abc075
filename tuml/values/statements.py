"""Statements of scale and unit, such as "(Dollars in millions, except per share data; shares in thousands)"."""

import re
from dataclasses import dataclass
from functools import lru_cache

from tuml.values.units import (
    CURRENCIES,
    PERCENT,
    SCALE_WORD,
    SHARES,
    Measure,
    fold,
    may_name_measure,
    power_of,
    read_measure,
    read_unit,
)


@dataclass(slots=True, eq=False)
class Statement:
    scale: int | None = None
    unit: str | None = None
    share_scale: int | None = None  # 0 after "except share data"
    has_exceptions: bool = False
    excepts_prices: bool = False  # "except per share amounts"
    excepted: tuple[tuple[str, int], ...] = ()  # other things, as `subject_of` gives them, with their own scale
    is_for_money: bool = False  # "dollars in millions", which says nothing of shares or counts
    is_in_full: bool = False  # "(in dollars)", as against a table in thousands of them
    is_whole_text: bool = True  # a unit line, and not a label that ends in one
    is_for_document: bool = False  # "tabular dollars in millions"

    @property
    def is_scale(self) -> bool:
        return self.scale is not None or self.share_scale is not None


_CLAUSE = re.compile(r"([(\[]?)([^()\[\];:]+)")
_SENTENCE_END = re.compile(r"(?<=[a-z]{5})\. (?=[A-Z])")
_PART_END = re.compile(r",(?!\d)| - |(?:(?<=lions)|(?<=sands)) and |、")
_EXCEPT = re.compile(
    r"\b(?:except|unless|außer|ausgenommen|mit ausnahme|sauf|à l'exception|hormis|excepto|salvo)"
    r"|(?<=s )(?:excluding|other than)|(?<=s, )(?:excluding|other than)"
)
_PER_SHARE = re.compile(r"per[- ](?:\w+ ){0,2}?(?:share|unit|ads)s?|je aktie|par action|por acción")
_SHARE_WORD = re.compile(r"\b(?:shares?|(?:stock |share )?units|options|awards|[rp]sus|aktien|actions|acciones)\b")
_INTRODUCED = re.compile(r"(?:(?:\b|(?<=value))in|\ben) ?(?:(\S{1,4}) ?)??$")
_LABEL_WORDS = re.compile(
    r"\b(?:all|alle|amounts?|figures|values|numbers?|data|are|is|expressed|stated|presented|reported|shown|unaudited"
    r"|tabular|and|omitted|angaben|beträge|montants|cifras|importes|units?$|einheit|unité|unidad)\b"
    r"|(?:金额|金額|货币)?(?:单位|單位|単位)|币种|단위"
)
_FOR_DOCUMENT = re.compile(r"tabular|in (?:the |all )?tables|\ball (?:dollar )?amounts", re.I)
_IN_UNIT = re.compile(r"(?:^| )(?:in|en) (?=\S+(?: \S+){0,2}$)")
_IN_PERCENT = re.compile(r"^(?:percent |percentage of|per cent |% )|[^\x00-\x7f] ?%$", re.I)
_CJK_UNIT = re.compile(r"[以为](\w{1,7}?)(?:为单位|列示|$)")
_THOUSAND = re.compile(r"1[,. ]?000")
_WORD = re.compile(r"[^\W\d]{3,}")
_ITEM_END = re.compile(r",| and | or | und | et | y ")
_NOT_A_SUBJECT = frozenset(
    {"and", "for", "the", "data", "amount", "otherw", "noted", "where", "indica", "stated", "number", "inform", "per"}
    | {"which", "are", "reflec", "thousa", "millio", "value", "averag", "weight", "figure", "specif", "common"}
    | {"share", "stock", "percen", "par", "total", "net", "other", "expres", "shown", "when", "item"}
    | {"year", "dollar", "billio", "unaudi", "tabula", "table", "all"}
)
_PROSE_CUE = re.compile(r"\b[iIeE][nN] |[^\x00-\x7f]")
_SPACED_WORD = re.compile(
    "|".join(" ?".join(word) for word in ("millions", "billions", "thousands", "dollars", "except")), re.I
)


@lru_cache(maxsize=1024)
def subject_of(text: str) -> str:
    """The stems of the words that say what a phrase is about, each between spaces."""
    stems = [word.removesuffix("s")[:6] for word in _WORD.findall(text.lower())]
    return "".join(f" {stem} " for stem in stems if stem not in _NOT_A_SUBJECT)


@lru_cache(maxsize=16_384)
def read_statement(text: str, is_prose: bool = False) -> Statement | None:
    """What a header, or with `is_prose` a sentence, says about scale and unit. Later words overrule earlier ones."""
    text = _rejoined(fold(text))
    if not may_name_measure(text, only_money=is_prose and len(text) > 120):
        return None
    if ". " in text:
        text = _SENTENCE_END.sub(";", text)
    reader = _Reader()
    is_line = len(text) < 60 and not re.search(r"[a-z]{4}\.$|[(\[;]", text)
    for bracket, clause in _CLAUSE.findall(text):
        is_bracketed = bool(bracket)
        reader.add_clause(clause.strip(), is_bracketed, is_bracketed or not is_prose or is_line)
    statement = reader.result()
    if statement and statement.scale:
        statement.is_for_document = bool(_FOR_DOCUMENT.search(text))
    return statement


def _rejoined(text: str) -> str:
    """Text from a PDF may have its words spaced out: "(Dol lars in mi l l ions)"."""
    is_spaced = "(" in text and (" l " in text or " t h" in text)
    return _SPACED_WORD.sub(lambda word: word[0].replace(" ", ""), text) if is_spaced else text


class _Reader:
    """Fills in a statement, clause by clause. A clause `stands_alone` unless it is part of a running sentence."""

    def __init__(self) -> None:
        self._statement = Statement()
        self._units: set[str | None] = set()
        self._subject = ""  # the words that gave the scale
        self._is_one_note = False  # no running text has come since

    def result(self) -> Statement | None:
        statement = self._statement
        if len(self._units) > 1 and statement.scale is None:  # "Height (m) and weight (kg)"
            statement.unit = None
        statement.is_for_money |= statement.unit in CURRENCIES
        return statement if statement.is_scale or statement.unit else None

    def add_clause(self, clause: str, is_bracketed: bool, stands_alone: bool) -> None:
        self._is_one_note &= len(clause) < 80
        if len(clause) > 60 and not stands_alone and not may_name_measure(clause, only_money=True):
            self._statement.is_whole_text = False
            return
        cut = _EXCEPT.search(clause.lower())
        for part in _PART_END.split(clause[: cut.start()] if cut else clause):
            if part := part.strip(" .-*"):
                self._add_part(part, is_bracketed, stands_alone)
        if cut and self._statement.is_scale:
            self._add_exceptions(clause.lower()[cut.end() :])

    def _add_exceptions(self, text: str) -> None:
        statement = self._statement
        text, prices = _PER_SHARE.subn(" ", text)
        statement.has_exceptions = True
        statement.excepts_prices |= prices > 0
        last = None
        for item in _ITEM_END.split(text.replace(", which", " which")):
            word = SCALE_WORD.search(item)
            if _SHARE_WORD.search(item) or (word and last and not subject_of(item)):
                statement.share_scale = power_of(word[0]) if word else statement.share_scale or 0
                last = item
            else:
                self._except(item, power_of(word[0]) if word else 0)

    def _except(self, words: str, scale: int) -> None:
        if subject := subject_of(words):
            self._statement.excepted += ((subject, scale),)

    def _add_part(self, part: str, is_bracketed: bool, stands_alone: bool) -> None:
        lower = part.lower()
        if not ((stands_alone or _PROSE_CUE.search(part)) and may_name_measure(part, only_money=not stands_alone)):
            self._statement.is_whole_text &= len(part) < 20 and not _LABEL_WORDS.sub("", lower).strip()
            return
        bare = " ".join(_LABEL_WORDS.sub(" ", lower).split())
        if not bare:
            return
        measure = read_measure(part) or (read_measure(bare) if bare != lower else None)
        is_introduced = bare.startswith(("in ", "en "))
        if measure and (stands_alone or is_introduced or not part.isascii()):
            if is_introduced or _is_meant_as_measure(part, measure, is_bracketed):
                self._take(measure, lower)
                is_spelled_out = bare.replace(" ", "").isalpha() and not part[-3:].isupper()
                self._statement.is_in_full = (
                    measure.scale is None and is_spelled_out and (is_bracketed or is_introduced)
                )
                return
        elif word := SCALE_WORD.search(lower):
            self._add_scale(lower, word, is_bracketed, stands_alone)
            return
        self._statement.is_whole_text = False
        self._add_unit(part, stands_alone)

    def _add_scale(self, part: str, word: re.Match[str], is_bracketed: bool, stands_alone: bool) -> None:
        """A scale word among other words: "dollars in tables in millions", "thousands of head"."""
        before, after = part[: word.start()], part[word.end() :].split()[:5]
        unit = _leading_unit(after) or _any_currency(before)
        introduced = _INTRODUCED.search(before[-12:])
        is_of_something = after[:1] in (["of"], ["de"])
        is_plural = word[0].endswith("s") and word[0].isalpha()
        if cjk := _CJK_UNIT.search(part):
            measure = read_measure(cjk[1])
            is_stated, unit = bool(measure), measure.unit if measure else None
        elif introduced and (not introduced[1] or read_unit(introduced[1])):
            # Prose also has "in millions of homes" and "one in 1,000 births".
            is_stated = unit is not None or not after or (word[0].isalpha() and (stands_alone or not is_of_something))
            is_stated &= not before.endswith(("one in ", " 1 in "))
        elif not before:  # "(million head)", "Thousands of visitors", but not "Thousand Oaks"
            is_stated = stands_alone and ((is_plural and is_of_something) or (unit is not None and after[0][-1] == "s"))
            is_stated |= is_bracketed and (len(word[0]) > 4 or not word[0].isascii()) and not after[0][:1].isdigit()
        else:  # "Revenue $ million", "Umsatz Mio. €", but not "$500 million notes"
            tail = read_measure(" ".join([*before.split()[-1:], word[0], *after])) or read_measure(part[word.start() :])
            is_stated = stands_alone and bool(tail and (tail.unit or is_plural)) and not _follows_number(before)
            is_stated &= not _THOUSAND.match(word[0])
        self._statement.is_whole_text &= is_stated and _is_subject(before)
        if is_stated:
            self._take(Measure(power_of(word[0]), unit), part if is_bracketed else " ".join(part.split()[-6:]))

    def _add_unit(self, part: str, stands_alone: bool) -> None:
        """A unit that ends a label: "Height in metres", "Revenue $m", "amounts in Canadian dollars"."""
        first, _, last = part.rpartition(" ")
        if ending := _IN_UNIT.search(part):
            measure = read_measure(part[ending.end() :])
            if measure and (stands_alone or measure.unit in CURRENCIES or measure.unit == PERCENT):
                self._take(measure, "")
        elif stands_alone and _IN_PERCENT.search(part):
            self._take(Measure(None, PERCENT), "")
        elif stands_alone and first and not (last.isalpha() and last[:3].islower()) and not _THOUSAND.search(last):
            measure = read_measure(last)
            if measure and measure.unit in CURRENCIES and (measure.scale or not last.isalpha()):
                self._take(measure, "")

    def _take(self, measure: Measure, words: str) -> None:
        statement = self._statement
        if measure.scale is None:
            self._units.add("money" if measure.unit in CURRENCIES else measure.unit)
            if statement.scale is None or measure.unit in CURRENCIES or not (statement.unit or measure.unit == PERCENT):
                statement.unit = measure.unit
            return
        names_shares = measure.unit == SHARES or _SHARE_WORD.search(_PER_SHARE.sub(" ", words))
        if names_shares:
            statement.share_scale = measure.scale
        if not names_shares or measure.unit in CURRENCIES or re.search(r"amounts and|and amounts", words):
            if statement.scale not in (None, measure.scale):  # "dollars in millions, subscribers in thousands"
                if measure.unit not in CURRENCIES and subject_of(words) and self._is_one_note:
                    self._except(words, measure.scale)
                    return
                self._except(self._subject, statement.scale or 0)
            self._subject, self._is_one_note = words, True
            statement.scale = measure.scale
            statement.is_for_money = bool(re.search(r"(?:intrinsic|fair) ?values? ?in", words))
            statement.unit = measure.unit or (statement.unit if statement.unit in CURRENCIES else None)


def _is_meant_as_measure(part: str, measure: Measure, is_bracketed: bool) -> bool:
    """Unlike the headers "W" and "GB" of a league table, "$1,000" of a price list, and "(1000 ft/h)" after a speed."""
    if _THOUSAND.search(part):
        is_counted = measure.unit in ("t", "ha") or (part.endswith("s") and measure.unit not in (None, "s"))
        return is_counted or (is_bracketed and (measure.unit is None or measure.unit in CURRENCIES or " per " in part))
    is_initial = part.isascii() and part.isalpha() and (len(part) == 1 or (len(part) == 2 and part[0].isupper()))
    return is_bracketed or not (is_initial or measure.unit in ("pts", "bp") or part in ("min", "Min", "bar", "Mt"))


def _leading_unit(words: list[str]) -> str | None:
    for count in range(len(words), 0, -1):
        if measure := read_measure(" ".join(words[:count])):
            return measure.unit
    return None


def _any_currency(text: str) -> str | None:
    words = text.split()[-6:]
    phrases = [" ".join(words[start : start + size]) for size in (2, 1) for start in range(len(words))]
    return next((unit for phrase in phrases if (unit := read_unit(phrase)) in CURRENCIES), None)


def _follows_number(before: str) -> bool:
    """Whether a scale word belongs to an amount ("5 million") or a rate ("per thousand")."""
    last = (before.split() or [""])[-1]
    return last[-1:].isdigit() or last in ("per", "a", "one", "pro", "je", "par", "pour", "por", "每")


def _is_subject(before: str) -> bool:
    """Whether the words before a scale only say what it is for, as "dollars and shares in" does."""
    words = _SHARE_WORD.sub(" ", _LABEL_WORDS.sub(" ", before)).split()
    known = ("in", "en", "tables", "u.s.", "us", "intrinsic", "dollar")
    return all(word in known or read_unit(word) for word in words)
