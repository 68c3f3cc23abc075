"""What one cell's text is like, whatever stands around it."""

import re
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

WORDS, NUMBER, YEAR, DATE, NO_VALUE, MEASURE, CODE = range(7)

_MONTH = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|f[eé]v|avr|mai|jui|ao[uû]|d[eé]c|m[aä]r|okt|dez|ene|abr|ago|dic)"
    r"(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember|vier|rier|s|n|llet|tembre|obre|embre|uar|ruar|z|i|ro|rero|zo|o|io|sto)?"
)
_KINDS = {
    YEAR: r"(?:fy ?|fiscal )?(?:1[6-9]|20)\d\d(?: ?[-–/] ?\d\d(?:\d\d)?)?(?: ?年度?)?(?: ?[\\(\[]\w[)\]]?|\*+)?",
    DATE: (
        rf"\d{{1,4}}[-/.]\d\d?[-/.]\d{{2,4}}|(?:\d\d?\.? (?:de )?)?{_MONTH}\.?(?:[ ,-]+(?:de )?\d{{1,4}}){{0,2}},?"
        r"|(?:\d{4} ?年 ?)?\d\d? ?月(?: ?\d\d? ?日)?|(?:\d{4} ?)?(?:q[1-4]|[1-4]q)(?: ?'?\d{2,4})?"
    ),
    NUMBER: r"[-–−+±<>≤≥~(△▲ ]*+(?:[a-z]{0,2}[$€£¥₹])?[-–−( ]*+[.,]?\d[\d.,' ]*+(?:e-\d+)?[ )%％*€$]*+",
    NO_VALUE: r"[-–—−―.…·*_/x×?$% ]++|\(?(?:n\.?/?[adms]\.?|none|nil|[xzdsbf])\)?|无|不适用",
    MEASURE: r"[-–−+<>≤≥~($€£¥ ]*+\d[^a-z\u4e00-\u9fff]*+(?:[a-zµ\u4e00-\u9fff]{1,4}+[^a-z\u4e00-\u9fff]*+)?",
    CODE: r"(?=\S*\d)\S++",
}
_KIND = re.compile("|".join(f"({pattern})" for pattern in _KINDS.values()))
_KIND_OF_GROUP = (WORDS, *_KINDS)
_SCALE = r"(?:thousands?|millions?|billions?|milliers|milliards|millones|miles|tausend|tsd|mio|mrd|000'?’?s?)"
UNIT_LINE = re.compile(
    rf"[(\[]?(?:[\w$€£.,]+ ){{0,4}}(?:in|en) (?:[\w$€£]+ )?{_SCALE}\b|[(\[](?:[$€£] ?)?{_SCALE}\b|{_SCALE} (?:of|de) "
    r"|[(\[]unaudited|[(（]?(?:金额|货币)?(?:单位|單位|単位) ?[:：]"
)
TOTAL = re.compile(
    r"(?:sub-?|grand |sous-)?tota(?:l|ux)|summe\b|gesamt|insgesamt|zwischensumme|.{0,12}[合总小總] ?[计計]"
    r"|[计計]$|suma\b|.*(?:, total|(?<! in) total| gesamt)$"
)
_TITLE = re.compile(r"(?:table|tableau|tabelle|tabla|cuadro|exhibit|schedule|annex|appendix|附?表) ?[a-z]?[-.]?\d")
_NOTE = re.compile(
    r"(?:(?:foot)?notes?|sources?|quelle|fuente|nota|anmerkung|hinweis|remarques?|注|说明|备注|(?:资料|数据)?来源"
    r"|出典) ?[:：.\d]"
    r"|see |[*†‡]+ ?\w|[(\[\\]?[1-9a-e][)\]/]? [^\W\d]\w* .{15}"
)
_UNIT_WORD = re.compile(
    rf"\(?(?:{_SCALE}|[mb]il\.|number|no\.|per ?cent|dollars?|euros?|rate|index|ton(?:ne)?s|units?|nombre"
    r"|pourcentage|anzahl|prozent)"
    r"(?![a-z])|[(（]?[万亿千]?[元吨人个件][)）]?$"
)
_PERIOD = re.compile(r"ended|ending|as (?:of|at)|year|month|quarter|fiscal|年|期|月")
_LIST_NUMBER = re.compile(
    r"\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)] |[(（]?[一二三四五六七八九十\d]+[、)）]|[-–•·.] ?[^\W\d]"
)
_DIGITS = re.compile(r"\d+")
_LETTERS = re.compile(r"[^\W\d_]+")
_NOT_DIGITS = str.maketrans("", "", "0123456789")
_SEEN = 80  # characters; a longer text has shown what it is by then


class Wording(NamedTuple):
    kind: int
    shape: int  # a checksum of the text's pattern of digits, letters and signs
    whole: int  # checksums of the text and of its first and last word, for the lexicon
    first_word: int
    last_word: int
    integer: int  # its value where it is a short whole number, else -9
    length: int
    words: int
    digit_share: float
    capitals: bool
    starts_lower: bool
    ends_with_colon: bool
    ends_with_stop: bool
    bracketed: bool
    has_fraction: bool
    has_unit_sign: bool
    leading_zero: bool
    unit_line: bool = False
    title_start: bool = False
    note_start: bool = False
    total: bool = False
    period_word: bool = False
    list_number: bool = False
    inner_colon: bool = False
    unit_word: bool = False


def _checksum(text: str) -> int:
    return crc32(text.encode()) & 0xFFFFFF


def wording(text: str) -> Wording:
    return _wording(text if len(text) <= _SEEN else text[: _SEEN - 12] + text[-12:], min(len(text), 300))


@lru_cache(maxsize=16384)
def _wording(text: str, length: int) -> Wording:
    lower = text.lower()
    if "__" in lower:  # an underline that a PDF converter has woven into the text
        lower = lower.replace("_", "").strip() or "_"
    match = _KIND.fullmatch(lower) if len(lower) < 32 else None
    kind = _KIND_OF_GROUP[match.lastindex or 0] if match else WORDS
    without_digits = lower.translate(_NOT_DIGITS)
    digit_share = round(1 - len(without_digits) / len(lower), 1)
    pattern = _DIGITS.sub("0", lower) if digit_share else lower
    whole = shape = first = last = _checksum(pattern.rstrip(":： "))
    cues: tuple[bool, ...] = ()
    if kind not in (NUMBER, YEAR, NO_VALUE):
        shape = _checksum(_LETTERS.sub("a", pattern[:16]).replace("a a", "a").replace("a a", "a"))
        if (opening := _LETTERS.search(lower)) and (closing := _LETTERS.search(lower[::-1])):
            # Chinese and Japanese have no spaces, so two characters stand in for a word.
            size = 2 if opening[0] >= "\u3040" else 20
            first, last = _checksum(opening[0][:size]), _checksum(closing[0][:size][::-1])
        cues = (
            UNIT_LINE.match(lower) is not None,
            _TITLE.match(lower) is not None,
            _NOTE.match(lower) is not None,
            TOTAL.match(lower) is not None,
            _PERIOD.search(lower) is not None,
            _LIST_NUMBER.match(lower) is not None,
            ": " in lower or "：" in lower[:-1],
            length < 30 and _UNIT_WORD.match(lower) is not None,
        )
    return Wording(
        kind,
        shape,
        whole,
        first,
        last,
        int(digits) if length < 6 and (digits := text.rstrip(".")).isdecimal() else -9,
        length if text < "\u2e80" else min(length * 3, 300),
        text.count(" ") + 1,
        digit_share,
        text.isupper(),
        text[0].islower(),
        text[-1] in ":：",
        text[-1] in ".。",
        text[0] in "([（" and text[-1] in ")]）",
        "0.0" in pattern or "0,0" in pattern,
        "%" in text or "$" in text or "€" in text,
        text[0] == "0" and text[1:2].isdigit(),
        *cues,
    )
