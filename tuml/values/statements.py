"""Statements of scale and unit, such as "(Dollars in millions, except per share data; shares in thousands)"."""

import re
from dataclasses import dataclass
from functools import lru_cache

from tuml.values.units import CURRENCIES, PERCENT, SCALE_WORD, SHARES, Measure, fold, power_of, read_measure, read_unit


@dataclass(frozen=True, slots=True, eq=False)
class Statement:
    scale: int | None = None  # for everything, or for amounts in `unit` where that is given
    unit: str | None = None
    share_scale: int | None = None
    exceptions: frozenset[str] = frozenset()  # stems of the words after "except"
    excepts_prices: bool = False  # "except per share amounts"
    is_for_money: bool = False  # "dollars in millions", which says nothing of shares or counts
    is_whole_text: bool = False  # a unit line, and not a label that ends in one
    is_for_document: bool = False  # "tabular dollars in millions"

    @property
    def is_scale(self) -> bool:
        return self.scale is not None or self.share_scale is not None


_CLAUSE_END = re.compile(r"[()\[\];:]|(?<=[a-z]{5})\. (?=[A-Z])")
_PART_END = re.compile(r",(?!\d)| - |(?:(?<=ions)|(?<=ands)) and | ?、")
_EXCEPT = re.compile(
    r"\b(?:except|excluding|other than|unless|außer|ausgenommen|mit ausnahme|sauf|à l'exception|hormis|excepto|salvo)"
    r"|除(?=.{1,20}外)"
)
_PER_SHARE = re.compile(r"per[- ](?:\w+ ){0,2}?(?:share|unit)s?|je aktie|par action|por acción")
_SHARE_WORD = re.compile(r"\b(?:shares?|(?:stock |share )?units|options|awards|[rp]sus|aktien|actions|acciones)\b")
_ALL_WORD = re.compile(r"\b(?:amounts|figures|values)\b")
_INTRODUCED = re.compile(r"(?:(?:\b|(?<=value))in|\ben) ?(?:(\S{1,4}) ?)??$")
_LABEL_WORDS = re.compile(
    r"\b(?:all|amounts?|figures|values|numbers?|data|are|is|expressed|stated|presented|reported|shown|unaudited|tabular|"
    r"and|omitted|angaben|beträge|montants|cifras|importes|units?(?= ?$)|einheit|unité|unidad)\b"
    r"|(?:金额|金額|货币)?(?:单位|單位|単位)|币种|단위"
)
_FOR_DOCUMENT = re.compile(r"tabular|in (?:the |all )?tables|\ball (?:dollar )?amounts")
_IN_UNIT = re.compile(r"(?:^| )(?:in|en) (?=\S+(?: \S+){0,2}$)")
_CJK_UNIT = re.compile(r"(?:以|为|均为)(\w{1,7}?)(?:为单位|列示|$)")
_WORD = re.compile(r"[^\W\d]{3,}")
_CUE = re.compile(r"[(\[%$€£¥,:]|\b[iIeE]n |illi|000|[^\x00-\x7f]")
_NOT_AN_EXCEPTION = frozenset(
    {"and", "for", "the", "data", "amount", "otherw", "noted", "where", "indica", "stated", "number", "inform", "per"}
    | {"which", "are", "reflec", "thousa", "millio", "value", "averag", "weight", "figure", "specif", "common"}
)


def stems(text: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s")[:6] for word in _WORD.findall(text))


@lru_cache(maxsize=16_384)
def read_statement(text: str, is_prose: bool = False) -> Statement | None:
    """What a header, or with `is_prose` a sentence, says about scale and unit. Later words overrule earlier ones."""
    if text.count(" ") > 3 and not _CUE.search(text):
        return None
    text = fold(text)
    found = _Findings()
    position = 0
    for clause in _CLAUSE_END.split(text):
        is_bracketed = text[position - 1 : position] in ("(", "[") and position > 0
        is_whole = len(clause) == len(text)
        position = text.find(clause, position) + len(clause) + 1
        if clause := clause.strip():
            found.add_clause(clause, is_bracketed, stands_alone=is_bracketed or is_whole or not is_prose)
    return found.statement()


class _Findings:
    """A statement while its clauses are being read."""

    def __init__(self) -> None:
        self.scale: int | None = None
        self.unit: str | None = None
        self.share_scale: int | None = None
        self.exceptions: frozenset[str] = frozenset()
        self.units: set[str | None] = set()
        self.excepts_prices = False
        self.is_for_money = False
        self.has_other_words = False
        self.is_for_document = False

    def statement(self) -> Statement | None:
        if self.scale is None and self.unit is None and self.share_scale is None:
            return None
        return Statement(
            self.scale,
            None if len(self.units) > 1 and self.scale is None else self.unit,  # "Height (m) and weight (kg)"
            self.share_scale,
            self.exceptions,
            self.excepts_prices,
            self.is_for_money or self.unit in CURRENCIES,
            not self.has_other_words,
            self.is_for_document,
        )

    def add_clause(self, clause: str, is_bracketed: bool, stands_alone: bool) -> None:
        cut = _EXCEPT.search(clause.lower())
        for part in _PART_END.split(clause[: cut.start()] if cut else clause):
            if part := part.strip(" .-*"):
                self._add_part(part, is_bracketed, stands_alone)
        if cut:
            self._add_exceptions(clause.lower()[cut.end() :])

    def _add_exceptions(self, text: str) -> None:
        text, prices = _PER_SHARE.subn(" ", text)
        self.excepts_prices |= prices > 0
        self.exceptions |= stems(text) - _NOT_AN_EXCEPTION
        if _SHARE_WORD.search(text):
            word = SCALE_WORD.search(text)
            self.share_scale = power_of(word[0]) if word else self.share_scale or 0

    def _add_part(self, part: str, is_bracketed: bool, stands_alone: bool) -> None:
        lower = part.lower()
        bare = " ".join(_LABEL_WORDS.sub(" ", lower).split())
        if not bare:
            return
        measure = read_measure(part) or (read_measure(bare) if bare != lower else None)
        if measure and (stands_alone or _IN_UNIT.match(lower) or not part.isascii()) and not part[0].isdigit():
            self._take(measure, lower)
        elif measure and is_bracketed and measure.scale:  # "(1,000)" is a scale, and a header "1,000" is not
            self._take(measure, lower)
        elif measure and measure.unit and (lower[:2] in ("19", "20") or "000" in lower[:5]) and measure.scale != 0:
            self._take(measure, lower)  # "2017 dollars", "1,000 tonnes"
        elif word := SCALE_WORD.search(lower):
            self._add_scale(lower, word, is_bracketed, stands_alone)
        else:
            self.has_other_words = True
            self._add_unit(part, stands_alone)

    def _add_scale(self, part: str, word: re.Match[str], is_bracketed: bool, stands_alone: bool) -> None:
        """A scale word among other words: "dollars in tables in millions", "thousands of head"."""
        before, after = part[: word.start()], part[word.end() :].split()
        introduced = _INTRODUCED.search(before[-12:])
        if introduced and introduced[1] and not read_unit(introduced[1]):
            introduced = None
        unit = _leading_unit(after) or _any_currency(before)
        is_of_something = after[:1] in (["of"], ["de"])
        is_plural = word[0].endswith("s") and word[0].isalpha()
        if introduced:
            is_stated = stands_alone or unit is not None or not is_of_something
            is_stated &= word[0].isalpha() or not after or unit is not None
        elif not before:
            is_stated = stands_alone and word[0].isascii() and (is_bracketed or (is_plural and is_of_something))
            is_stated |= stands_alone and unit is not None and (is_plural or after[0].endswith("s"))
            is_stated |= is_bracketed and not part.isascii()
        else:  # "Revenue $ million", "Umsatz Mio. €", but not "$500 million notes"
            tail = read_measure(" ".join([*before.split()[-1:], word[0], *after])) or read_measure(part[word.start() :])
            is_stated = stands_alone and bool(tail and (tail.unit or is_plural)) and not _follows_number(before)
        if cjk := _CJK_UNIT.search(part):
            measure = read_measure(cjk[1])
            is_stated, unit = bool(measure), measure.unit if measure else None
        self.has_other_words |= not is_stated or len(before.split()) > 4 or not (is_bracketed or _is_subject(before))
        if is_stated:
            self._take(Measure(power_of(word[0]), unit), part if is_bracketed else " ".join(part.split()[-6:]))

    def _add_unit(self, part: str, stands_alone: bool) -> None:
        """A unit that ends a label: "Height in metres", "Revenue $m", "amounts in Canadian dollars"."""
        last = part.rpartition(" ")[2]
        if ending := _IN_UNIT.search(part):
            measure = read_measure(part[ending.end() :])
            if measure and (stands_alone or measure.unit in CURRENCIES or measure.unit == PERCENT):
                self._take(measure, "")
        elif stands_alone and not last.isalnum() and (measure := read_measure(last)) and measure.unit in CURRENCIES:
            self._take(measure, "")

    def _take(self, measure: Measure, words: str) -> None:
        if measure.scale is None:
            self.units.add(measure.unit if measure.unit not in CURRENCIES else "$")
            if self.scale is None or measure.unit in CURRENCIES or self.unit is None:
                self.unit = measure.unit if measure.unit != PERCENT or self.scale is None else self.unit
            return
        self.is_for_document |= bool(_FOR_DOCUMENT.search(words))
        names_shares = measure.unit == SHARES or _SHARE_WORD.search(_PER_SHARE.sub(" ", words))
        if names_shares:
            self.share_scale = measure.scale
        if not names_shares or measure.unit in CURRENCIES or (" and " in words and _ALL_WORD.search(words)):
            self.scale = measure.scale
            self.is_for_money = bool(re.search(r"values? ?in", words))
            self.unit = measure.unit or (self.unit if self.unit in CURRENCIES else None)


def _leading_unit(words: list[str]) -> str | None:
    for count in range(min(len(words), 5), 0, -1):
        if measure := read_measure(" ".join(words[:count])):
            return measure.unit
    return None


def _any_currency(text: str) -> str | None:
    words = text.split()[-6:]
    phrases = [" ".join(words[start : start + size]) for size in (2, 1) for start in range(len(words))]
    return next((unit for phrase in phrases if (unit := read_unit(phrase)) in CURRENCIES), None)


def _follows_number(before: str) -> bool:
    """Whether a scale word belongs to an amount ("5 million") or a rate ("per thousand")."""
    last = before.split()[-1:] or [""]
    return last[0][-1:].isdigit() or last[0] in ("per", "a", "one", "pro", "je", "par", "pour", "por", "每")


def _is_subject(before: str) -> bool:
    """Whether the words before a scale only say what it is for, as "dollars and shares in" does."""
    words = _SHARE_WORD.sub(" ", _LABEL_WORDS.sub(" ", before)).split()
    return all(word in ("in", "en", "tables", "u.s.", "us") or read_unit(word) for word in words)
