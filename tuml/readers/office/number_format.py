"""A spreadsheet value as its number format displays it (ECMA-376, part 1, 18.8.31), in English."""

import operator
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

_TOKEN = re.compile(
    r'"[^"]*"?|[\\_*].|\[[^\]]*\]|general|g/通用格式|g/標準|am/pm|a/p|上午/下午|e[+-]|y+|m+|d+|h+|s+|e+|a{3,}|.',
    re.IGNORECASE | re.DOTALL,
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)\s*(-?\d+(?:\.\d+)?)\]")
_TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq, "<>": operator.ne}
_DATE_PART = re.compile(r"y+|m+|d+|h+|s+|e+|a{3,}|am/pm|a/p|上午/下午|\[(?:h+|m+|s+)\]")
_DIGITS = ("0", "#", "?")
_PADDING = {"0": "0", "#": "", "?": " "}
_MONTHS = "January February March April May June July August September October November December".split()
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_LAST_DAY = 2_957_000  # late in the year 9999
_EXACT = Context(prec=2000, rounding=ROUND_HALF_UP)


class _Token(NamedTuple):
    code: str  # in lower case; empty for literal text
    text: str  # what it prints as, if it turns out to have no other meaning


class _Section(NamedTuple):
    tokens: list[_Token]
    codes: tuple[str, ...]
    condition: tuple[str, float] | None
    is_date: bool


def format_number(value: float, code: str, from_1904: bool = False) -> str:
    if code == "General":
        return _general(value)
    section, signed = _choose(value, _sections(code))
    if section.is_date:
        return _date(value, section, from_1904).strip() if 0 <= value < _LAST_DAY else _general(value)
    size = abs(value)
    if "general" in section.codes or "@" in section.codes:
        text = "".join(_general(size) if token.code in ("general", "@") else token.text for token in section.tokens)
    elif "/" in section.codes and any(code in _DIGITS for code in section.codes):
        text = _fraction(size, section)
    else:
        text = _number(size, section)
    text = " ".join(text.split())
    return f"-{text}" if signed and value < 0 and any(digit in text for digit in "123456789") else text


def format_text(text: str, code: str) -> str:
    sections = _sections(code)
    if len(sections) < 4 and "@" not in sections[-1].codes:
        return text
    return "".join(text if token.code == "@" else token.text for token in sections[-1].tokens).rstrip(" ")


def is_date_format(code: str) -> bool:
    return _sections(code)[0].is_date


@lru_cache(maxsize=1024)
def _sections(code: str) -> list[_Section]:
    parts: list[list[str]] = [[]]
    for text in _TOKEN.findall(code[:255] or "General"):
        if text == ";":
            parts.append([])
        else:
            parts[-1].append(text)
    sections = []
    for part in parts:
        tokens = [_token(text) for text in part]
        codes = tuple(token.code for token in tokens)
        conditions = [(found[1], float(found[2])) for text in part if (found := _CONDITION.fullmatch(text))]
        first_digit = next((index for index, code in enumerate(codes) if code in _DIGITS), len(codes))
        is_date = any(_DATE_PART.fullmatch(code) for code in codes[:first_digit])
        sections.append(_Section(tokens, codes, conditions[0] if conditions else None, is_date))
    return sections


def _token(text: str) -> _Token:
    code = text.lower()
    if text[0] == '"':
        return _Token("", text.strip('"'))
    if text[0] in "\\_*" and len(text) == 2:  # an escaped character, a space of its width, or a filler
        return _Token("", text[1] if text[0] == "\\" else "")
    if text[0] == "[" and not _DATE_PART.fullmatch(code):  # a currency with its locale, a colour or a condition
        return _Token("", text[2:-1].partition("-")[0] if text[1:2] == "$" else "")
    return _Token("general" if code.startswith("g/") else code, text)


def _choose(value: float, sections: list[_Section]) -> tuple[_Section, bool]:
    """The section for `value`, and whether a minus has to be put before it."""
    if len(sections) == 1 and not sections[0].condition:
        return sections[0], True
    sections = [section for index, section in enumerate(sections[:3]) if not index or "@" not in section.codes]
    if any(section.condition for section in sections):
        for index, section in enumerate(sections):
            test, bound = section.condition or (("<", 0) if index == 1 and len(sections) == 3 else ("<>", float("nan")))
            if _TESTS[test](value, bound):
                only_negative = test in ("<", "<=", "=") and bound <= 0
                return section, not only_negative and not any(token.text in ("-", "(") for token in section.tokens)
        return _sections("General")[0], True
    if value < 0 and len(sections) > 1:
        # A section that shows its sign by colour alone would lose it here.
        marks = {token.text for token in sections[1].tokens} - {token.text for token in sections[0].tokens}
        return sections[1], not "".join(marks).strip(" 0#?,.")
    return sections[2 if value == 0 and len(sections) > 2 else 0], True


def _general(value: float) -> str:
    if value == int(value) and abs(value) < 1e15:
        return str(int(value))
    digits = max(10, min(15, len(str(int(abs(value)))) + 2))
    text = f"{value:.{digits}g}"
    return f"{Decimal(text):f}" if 1e-9 <= abs(value) < 1e15 else text.upper()


class _Places(NamedTuple):
    """Where a section has what, as indexes of its codes."""

    whole: list[int]
    point: int
    decimals: list[int]
    exponent: int  # past the last code if there is none, as is the point
    power: list[int]
    commas: list[int]
    grouped: bool
    shift: int  # powers of ten, from percent signs and trailing commas


@lru_cache(maxsize=1024)
def _places(codes: tuple[str, ...]) -> _Places:
    exponent = next((index for index, code in enumerate(codes) if code in ("e+", "e-")), len(codes))
    point = codes.index(".") if "." in codes[:exponent] else exponent
    digits = [index for index, code in enumerate(codes) if code in _DIGITS]
    whole = [index for index in digits if index < point]
    decimals = [index for index in digits if point < index < exponent]
    power = [index for index in digits if index > exponent]
    commas = [index for index, code in enumerate(codes) if code == "," and digits and index > digits[0]]
    trailing = sum(not whole or index > whole[-1] for index in commas)
    shift = 2 * codes.count("%") - 3 * trailing
    return _Places(whole, point, decimals, exponent, power, commas, trailing < len(commas), shift)


def _number(size: float, section: _Section) -> str:
    codes, out = section.codes, [token.text for token in section.tokens]
    places = _places(codes)
    if not places.whole and not places.decimals:
        return "".join(out)
    for index in places.commas:
        out[index] = ""
    number, unit = Decimal(f"{size:.15g}").scaleb(places.shift), Decimal(1).scaleb(-len(places.decimals))
    if (mark := places.exponent) < len(codes):
        step = max(len(places.whole), 1)
        exponent = number.adjusted() // step * step if number else 0
        if _EXACT.quantize(number.scaleb(-exponent), unit) >= 10**step:
            exponent += step
        number = number.scaleb(-exponent)
        out[mark] = out[mark][0] + ("-" if exponent < 0 else codes[mark][1].strip("-"))
        _fill_leftwards(out, places.power, str(abs(exponent)), grouped=False)
    before, _, after = f"{_EXACT.quantize(number, unit):f}".partition(".")
    after = after.rstrip("0")
    for place, index in enumerate(places.decimals):
        out[index] = after[place] if place < len(after) else _PADDING[codes[index]]
    if places.whole:
        _fill_leftwards(out, places.whole, before.lstrip("0"), places.grouped)
    else:
        out[places.point] = before.lstrip("0") + "."
    return "".join(out)


def _fill_leftwards(out: list[str], places: list[int], digits: str, grouped: bool) -> None:
    """Write `digits` into the placeholders at `places`; the first takes all that are left over."""
    marks = [out[index] for index in places]
    shown = [_PADDING[mark] for mark in marks[: max(0, len(places) - len(digits))]] + list(digits)
    if grouped:
        for index in range(len(shown) - 4, -1, -3):
            shown[index] += "," if shown[index].isdigit() else ""
    extra = len(shown) - len(places)
    for index, text in zip(places, ["".join(shown[: extra + 1]), *shown[extra + 1 :]], strict=False):
        out[index] = text


def _fraction(size: float, section: _Section) -> str:
    pattern = "".join(token.text for token in section.tokens)
    found = re.search(r"([#0?,]+ +)?[#0?]+ */ *([1-9]\d*|[#0?]+)", pattern)
    if not found:
        return _number(size, section)
    if found[2][0] in _DIGITS:
        denominator = Fraction(size).limit_denominator(10 ** len(found[2]) - 1).denominator
    else:
        denominator = int(found[2])
    numerator = int(Fraction(size) * denominator + Fraction(1, 2))
    whole, rest = divmod(numerator, denominator) if found[1] else (0, numerator)
    text = f"{whole or ''} {rest}/{denominator}".strip() if rest else str(whole)
    return pattern[: found.start()] + text + pattern[found.end() :]


def _date(serial: float, section: _Section, from_1904: bool) -> str:
    codes = section.codes
    places = min(codes.count("0"), 3)
    seconds, fraction = divmod(round(serial * 86_400 * 10**places), 10**places)
    # Excel counts a 29 February 1900, which there never was.
    epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 31 if serial < 60 else 30)
    moment = epoch + timedelta(seconds=seconds)
    parts = [index for index, code in enumerate(codes) if _DATE_PART.fullmatch(code)]
    hour = (moment.hour % 12 or 12) if any("/" in codes[index] for index in parts) else moment.hour
    out = [token.text for token in section.tokens]
    for index, digit in zip((i for i, code in enumerate(codes) if code == "0"), f"{fraction:0{places}}", strict=False):
        out[index] = digit
    letters = ["", *(codes[index].lstrip("[")[0] for index in parts), ""]
    for before, index, after in zip(letters, parts, letters[2:], strict=False):
        code = codes[index]
        if "/" in code:
            out[index] = out[index].split("/")[moment.hour >= 12].upper()
        elif code[0] == "[":
            out[index] = f"{seconds // {'h': 3600, 'm': 60, 's': 1}[code[1]]:0{len(code) - 2}}"
        elif code[0] in "hs" or (code in ("m", "mm") and (before == "h" or after == "s")):
            out[index] = f"{ {'h': hour, 'm': moment.minute, 's': moment.second}[code[0]]:0{min(len(code), 2)}}"
        else:
            out[index] = _calendar_part(moment, code)
    return "".join(out)


def _calendar_part(moment: datetime, code: str) -> str:
    if code[0] in "ye":
        return f"{moment.year % 100:02}" if code in ("y", "yy") else str(moment.year)
    if len(code) <= 2:
        return f"{moment.month if code[0] == 'm' else moment.day:0{len(code)}}"
    name = _MONTHS[moment.month - 1] if code[0] == "m" else _DAYS[moment.weekday()]
    return name[:3] if len(code) == 3 else name[0] if code == "mmmmm" else name
