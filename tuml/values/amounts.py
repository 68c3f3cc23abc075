"""What one cell's text says by itself: an amount, a date, or why it is neither."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from tuml.values import reasons
from tuml.values.dates import YEAR, PrintedDate, read_date
from tuml.values.numerals import Numeral, read_numeral
from tuml.values.units import CURRENCIES, PERCENT, fold, power_of, read_measure

MINUS, BRACKETS, TRIANGLE = "-", "(", "△"


class Amount(NamedTuple):
    """A number as printed."""

    numeral: Numeral
    sign: str = ""  # MINUS, BRACKETS, TRIANGLE or nothing
    is_bare: bool = False  # digits alone, as years and codes are
    unit: str | None = None
    scale: int | None = None
    exponent: int = 0
    mark: str | None = None  # what follows it and may be a footnote mark: the 2 of "100 (2)", the p of "5.2p"


_USUAL = re.compile(r"(\(?)((?:[1-9][0-9]*+|0)(?:[.,][0-9]++)*+)\)?")
_DIGITS = re.compile(r"(?:\d++|(?<![^\W\d])(?=[.,]\d))(?:[.,·']\d++| \d{3}(?!\d)|(?<=[.,]\d{3}) \d\d?$)*+", re.ASCII)
_BEFORE = re.compile(r"(\()? ?([-+△▲▼▽])? ?([^-+(]*?) ?(\()? ?([-+△▲])? ?")
_MARK = re.compile(
    r"(?: ?(?:[*†‡§¶#]{1,3}|\[(?:\w{1,3}|note \w{1,3}|citation needed)\]|\([a-z]\)"
    r"|(?<!10)(?<![a-z⁻⁰¹²³⁴-⁹])[⁰¹²³⁴-⁹]),?)$"
)
_EXPONENT = re.compile(r"(?:[eE]| ?[×x] ?10\^)([-+]?\d{1,3})(?!\d)| ?[×x] ?10([-⁻][\d⁰¹²³⁴-⁹]{1,3}|[⁰¹²³⁴-⁹]{1,3})")
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_ASIDE = re.compile(r" ?\(([^()]*)\)$")
_MYRIAD_PART = re.compile(r"(\d{1,4}|\d,\d{3})(千?[万萬亿億]|兆|千|(?!\d))")
_MYRIADS = re.compile(r"((?:[\d,]{1,5}(?:千?[万萬亿億]|兆|千)){1,5}+[\d,]{0,5})(\D*)")

_NO_VALUE = re.compile(
    r"[-.…_/·*†×x ]{1,5}|\(?(?:n[./]? ?[acdmrs]|s[./]o|k\. ?a|n\.?m\.?f|n\.?e\.?s|nil|none|null|nan)\.?\)?|\([a-z]\)|f"
    r"|not (?:available|applicable|meaningful|reported)|suppressed|withheld|不适用|不適用|无|無|#n/a|#div/0!|#value!"
)
_BOUND = re.compile(
    r"^(?:p ?)?[<>≤≥≦≧⩽⩾]|^(?:(?:less|more|fewer|greater) than|under|over|up to|at (?:least|most)|above|below|"
    r"bis(?: zu)?|unter|über|(?:moins|plus|menos|más) de|jusqu'à|hasta) \W{0,3}\d|^(?:不超过|超过|大于|小于|不低于)\d"
    r"|(?:[\d%]\+| (?:or|and) (?:more|less|over|under|above|fewer)| (?:et|ou) (?:plus|moins)|以[上下内]|未満)$"
)
_RANGE = re.compile(r"\d\D{0,4}?(?:[-~至]| (?:to|bis|à|a) )\D{0,4}\d")
_PHONE = re.compile(r"\+\d[\d ().-]{7,20}|\(\d{2,4}\) ?\d[\d -]{5,12}|\d{2,4}([-.])\d{3,4}\1\d{4}|0\d[\d -]*")
_NUMBERS_ONLY = re.compile(r"[-+\d.,·%$€£/;*()\[\] ]+")
_ABOUT = re.compile(r"^(?:[~≈约約]|(?:ca?\.|approx\.?|about) ) ?")
_AFTER_A_YEAR = re.compile(r"年|s$|(?:constant |current |chained )?dollars")
_FLAGS = frozenset("abcdefprEPR")


@lru_cache(maxsize=32_768)
def read_text(text: str) -> Amount | PrintedDate | str | None:
    """An amount, a date, the reason why the text is not one number, or None for words."""
    if usual := _USUAL.fullmatch(text):
        bracket, digits = usual.groups()
        numeral = read_numeral(digits)
        if (numeral[0] or numeral[1]) and (bracket or text[-1] != ")"):
            return Amount(numeral, bracket, text.isdigit())
    text = fold(text)
    if not (digits_found := _DIGITS.search(text)):
        return reasons.NO_VALUE if _NO_VALUE.fullmatch(text.lower().strip("$€£¥% ")) else None
    if len(text) - len(digits_found[0]) > 80:
        return None
    if len(text) > 1 and _PHONE.fullmatch(text) and not read_date(text):
        return reasons.CODE
    text = _ABOUT.sub("", _without_marks(text))
    if not text:
        return reasons.FOOTNOTE
    return _read_amount(text) or _read_with_aside(text) or read_date(text) or _read_myriads(text) or _why_not(text)


def _without_marks(text: str) -> str:
    while mark := _MARK.search(text, max(len(text) - 20, 0)):
        text = text[: mark.start()]
    return text.lstrip("*†‡ ")


def _read_amount(text: str) -> Amount | str | None:
    digits = _DIGITS.search(text)
    before = digits and _BEFORE.fullmatch(text[: digits.start()])
    if not digits or not before or (numeral := read_numeral(digits[0])) == (None, None):
        return None
    after, exponent = text[digits.end() :], 0
    if power := _EXPONENT.match(after):
        if digits[0].isdigit() and power[0][1:].isdigit():
            return reasons.CODE
        after, exponent = after[power.end() :], int((power[1] or power[2]).translate(_RAISED))
    sign = _sign(before)
    if before[1] or before[4]:
        after = after.replace(")", "", 1)
    after = after.strip()
    if after in (".-", ",-", ",--") and digits[0][-3:].isdigit():  # a price without cents
        after = ""
    elif after == "-" and not sign and not digits[0].isdigit():  # as ledgers print it
        after, sign = "", MINUS
    amount = Amount(numeral, sign, text.isdigit(), exponent=exponent)
    if after in _FLAGS and not before[3] and (after == "p" or not digits[0].isdigit()):
        return amount._replace(mark=after)
    if after in ("x", "×"):
        return amount._replace(unit="times")
    if not before[3] and after in ("m", "M", "k", "K", "B") and (after != "m" or text[-2] != " "):
        return reasons.SCALE  # metres or millions, kelvins or thousands
    if not before[3] and re.fullmatch(YEAR, digits[0]) and _AFTER_A_YEAR.match(after):
        return None
    return _with_measure(amount, before[3], after)


def _sign(before: re.Match[str]) -> str:
    sign = before[2] or before[5]
    if sign in (None, "+"):
        return BRACKETS if (before[1] or before[4]) and not sign else ""
    return MINUS if sign == "-" else TRIANGLE


def _with_measure(amount: Amount, before: str, after: str) -> Amount | None:
    if not before:
        if not after:
            return amount
        measure = read_measure(after)
    else:
        measure = read_measure(before)
        if not measure or measure.scale or not (measure.unit in CURRENCIES or measure.unit == PERCENT):
            return None
        if after:  # "$5 million", "$5m", "$5 CAD", "人民币5万元"
            tail = read_measure(after)
            both = read_measure(f"{before} {after}")
            measure = both or (tail if tail and tail.unit in CURRENCIES else None)
    return measure and amount._replace(unit=measure.unit, scale=measure.scale)


def _read_with_aside(text: str) -> Amount | None:
    """An amount before a conversion, a date or a remark in brackets: "12 m (39 ft)", "5% (estimate)", "100 (2)"."""
    aside = _ASIDE.search(text)
    amount = aside and _read_amount(_without_marks(text[: aside.start()]))
    if not aside or not isinstance(amount, Amount):
        return None
    if aside[1].isdigit() and len(aside[1]) < 3:
        return amount._replace(mark=aside[1])
    if measure := read_measure(aside[1]):
        return amount._replace(unit=amount.unit or measure.unit, scale=amount.scale or measure.scale)
    other = _read_amount(aside[1])
    is_conversion = isinstance(other, Amount) and other.unit not in (None, PERCENT, amount.unit)
    is_dated = re.fullmatch(YEAR, aside[1]) and not (amount.is_bare and re.fullmatch(YEAR, text[:4]))
    return amount if is_dated or (amount.unit and (is_conversion or not _DIGITS.search(aside[1]))) else None


def _read_myriads(text: str) -> Amount | None:
    """Chinese and Japanese amounts in several parts, such as 1億2000万円."""
    whole = _MYRIADS.fullmatch(text.lstrip("-△▲"))
    measure = read_measure(whole[2]) if whole and whole[2] else None
    if not whole or (whole[2] and (not measure or measure.scale)):
        return None
    parts = [(digits.replace(",", ""), word) for digits, word in _MYRIAD_PART.findall(whole[1])]
    powers = [sum(map(power_of, word)) for _, word in parts]
    if powers != sorted(set(powers), reverse=True) or (not powers[-1] and len(parts[-1][0]) < 3):
        return None  # 3万5 is 35,000 in speech and 30,005 in print
    total = str(sum(int(digits) * 10**power for (digits, _), power in zip(parts, powers, strict=True)))
    sign = {"-": MINUS, "△": TRIANGLE, "▲": TRIANGLE}.get(text[0], "")
    return Amount(Numeral(total, total), sign, unit=measure.unit if measure else None, scale=0)


def _why_not(text: str) -> str | None:
    if "±" in text or "+/-" in text:
        return reasons.TOLERANCE
    if _BOUND.search(text.lower()):
        return reasons.BOUND
    first = _DIGITS.search(text)
    if not first or first.start() > 4 or re.search(r"[^\W\d]{2}[ -]?$", text[: first.start()]):
        return None
    if _RANGE.match(text, first.end() - 1) or re.fullmatch(rf"{YEAR} ?- ?(?:present)?", text):
        return reasons.RANGE
    if _NUMBERS_ONLY.fullmatch(text):
        return reasons.SEVERAL if _DIGITS.search(text, first.end()) else reasons.CODE
    return None


def exact_value(digits: str, power: int, is_negative: bool) -> Decimal:
    """The digits times a power of ten. Moving the point in the text keeps every digit, whatever the decimal context."""
    if power >= 0 and "." not in digits:
        digits += "0" * power
    elif power > 0:
        whole, _, fraction = digits.partition(".")
        digits = f"{whole}{fraction[:power].ljust(power, '0')}.{fraction[power:]}"
    elif power < 0:
        digits = f"{digits}E{power}"
    value = Decimal(digits)
    return value.copy_negate() if is_negative and value else value
