"""Reduces a text to one byte a token, and compiles patterns over those bytes.

A byte stands for a set of tags from the lexicon. Patterns over such bytes are short, the same
for all languages, and give the same answer for all texts of one shape.
"""

import re
import unicodedata
from collections import defaultdict
from functools import cache

from tuml.attributes.columns import Memo
from tuml.attributes.lexicon import HAN_DIGITS, HAN_SCALES, WORD_SHAPES, WORDS

LETTER = r"[^\W\d_\u2e80-\U0010ffff]"  # of a script that puts spaces between words; Korean is read as Chinese is
_ACCENTS = re.compile("[\u0300-\u036f]")
_FIRST_HAN = "\u2e80"

Tags = tuple[str, ...]

# The first that fits a whole numeral gives its tags.
_NUMERALS = {
    "number day": r"0?[1-9]|[12]\d|3[01]",
    "number pair": r"\d\d?",
    "number year house": r"1\d\d\d|20\d\d",
    "number house": r"[1-9]\d{2,3}",
    "number house zip": r"[1-9]\d{4}",
    "zip": r"0\d{4}|\d{5}-\d{4}",
    "number zip": r"[1-9]\d{8}",
    "number packed_date": r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])",
    "serial": r"0\d+|\d{16,}|192\.168\.\d+\.\d+",
    "number two_groups": r"[1-9]\d{0,2}[ ]\d{3}",
    "number decimal_time": r"[012]?\d\.[0-5]\d",
    "number": r"""(?:\d+|[1-9]\d{0,2}(?:(?:[,，]\d\d)*[,，]\d{3}|(?:[,，'’\s]\d{3})+))?(?:[.．·]\d+)?(?:[eE][-+−]?\d+)?
        |(?:\d+|[1-9]\d{0,2}(?:[.'’\s]\d{3})+)(?:,\d+)?""",
    "date": r"""[12]\d{3}[-/.](?:0?[1-9]|1[0-2])[-/.][0-3]?\d|[0-3]?\d[-/.][0-3]?\d[-/.][12]\d{3}
        |[0-3]?\d/[0-3]?\d/\d\d|[0-3]\d[-.][0-3]\d[-.]\d\d|(?:0?[1-9]|1[0-2])[-/][12]\d{3}
        |(?:19|20)\d\d/(?:\d\d|(?:19|20)\d\d)""",
    "ratio day_month": r"(?:0?[1-9]|1[0-2])/(?:0?[1-9]|[12]\d|3[01])|(?:[12]\d|3[01])/(?:0?[1-9]|1[0-2])",
    "ratio": r"\d+/\d+",
    "clock": r"(?:[01]?\d|2[0-4])[:：][0-5]\d(?:[:：][0-5]\d)?",
    "stopwatch": r"\d{1,3}(?::[0-5]\d){1,2}(?:[.,:]\d{1,6})?",
    "serial version": r".*",
}
_LONGEST_KNOWN = 60  # characters in a numeral or a word


def _first_of(shapes: dict[str, str]) -> re.Pattern[str]:
    return re.compile("|".join(f"({shape})" for shape in shapes.values()), re.VERBOSE)


def _script(token: str) -> str:
    return "mark" if not token[0].isalpha() else "han" if token[0] >= _FIRST_HAN else "word"


def _tags_of_known_words() -> dict[str, Tags]:
    tags = defaultdict(list)
    for tag, words in WORDS.items():
        for word in words.split():
            tags[word].append(tag)
    return {word: (_script(word), *names) for word, names in tags.items()} | {" ": ("space",), "\n": ("newline",)}


_WORDS = _tags_of_known_words()
_HAN_NUMBER, _HAN_SCALE, _VULGAR = ("han", "spelled", "han_number"), ("han", "scale"), ("number", "vulgar")
_NUMERAL, _NUMERAL_TAGS = _first_of(_NUMERALS), [("digits", *tags.split()) for tags in _NUMERALS]
_SHAPE, _SHAPE_TAGS = _first_of(WORD_SHAPES), [("word", tag) for tag in WORD_SHAPES]


def _number_tag_sets() -> dict[Tags, int]:
    tag_sets = {*_WORDS.values(), *_NUMERAL_TAGS, *_SHAPE_TAGS, _HAN_NUMBER, _HAN_SCALE, _VULGAR}
    tag_sets |= {("word",), ("han",), ("mark",)}
    tag_sets |= {("capital", *tags) for tags in tag_sets if "word" in tags}
    # Sorting makes ranges of the big classes, which compile faster. `bytes` refuses more than 256 sets.
    return dict(zip(sorted(tag_sets), bytes(range(len(tag_sets))), strict=True))


_SYMBOLS = _number_tag_sets()
_HAN_WORDS = sorted((word for word in _WORDS if len(word) > 1 and word[0] >= _FIRST_HAN), key=len, reverse=True)
split = re.compile(
    rf"""[ ]|[ap]\.m\b\.?|[AP]\.M\b\.?|o'clock|{LETTER}++
    |\d++(?:-\d++){{2,}}+|\d{{5}}-\d{{4}}(?!\d)|\d{{1,4}}-\d{{5,}}+(?<!000)|\d\d-\d{{3}}[1-9](?![\d.,])
    |\d{{3}}-\d\d(?!00|50)\d\d(?![\d.,])
    |[1-9]\d{{0,2}}(?:[ \u00a0\u2009\u202f]\d{{3}}(?![\d/:]|,\d{{3}}|[ -]\d{{4}}))++(?:[.,]\d++)?
    |\d++(?:\.\d++[eE][-+−]?|[eE][-+−])\d{{1,3}}(?!\w)
    |(?:(?<![\w.)])\.)?\d++(?:[.,:/'’．·：]\d++|，\d{{3}}(?!\d))*+
    |(?=[^\x00-\x7f])(?:{"|".join(_HAN_WORDS)}|(?:(?![百佰千仟万萬]分之)[{HAN_DIGITS}{HAN_SCALES}])++)
    |.""",
    re.VERBOSE | re.DOTALL,
).findall


def fold(word: str) -> str:
    """Lower case without accents, as the lexicon has it."""
    return word.lower() if word.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", word.casefold()))


def _tags(token: str) -> Tags:
    token = token[:_LONGEST_KNOWN]
    first = token[0]
    if first.isalpha() and first < _FIRST_HAN:
        word = fold(token)
        tags = _WORDS.get(word)
        if tags is None or tags[0] != "word":
            shape = _SHAPE.fullmatch(word)
            tags = _SHAPE_TAGS[shape.lastindex - 1] if shape and shape.lastindex else ("word",)
        return ("capital", *tags) if first.isupper() else tags
    if first.isdecimal() or token[-1].isdecimal():
        numeral = _NUMERAL.fullmatch(token if token.isascii() else unicodedata.normalize("NFKC", token))
        return _NUMERAL_TAGS[numeral.lastindex - 1 if numeral and numeral.lastindex else -1]
    if token in "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞":
        return _VULGAR
    if token not in _WORDS and first in HAN_DIGITS + HAN_SCALES:
        return _HAN_NUMBER if token.strip(HAN_SCALES) else _HAN_SCALE
    return _WORDS.get(token, (_script(token),))


symbol_of = Memo(lambda token: _SYMBOLS[_tags(token)]).__getitem__


@cache
def _symbols_named(name: str) -> frozenset[int]:
    if name == "lower":
        return _symbols_named("word") - _symbols_named("capital")
    if not name.islower():
        return _symbols_named(name.lower()) & _symbols_named("capital")
    return frozenset(symbol for tags, symbol in _SYMBOLS.items() if name in tags)


@cache
def _byte_class(names: str) -> str:
    members = {symbol for name in names.split("|") for symbol in _symbols_named(name)}
    starts = sorted(member for member in members if member - 1 not in members)
    ends = sorted(member for member in members if member + 1 not in members)
    spans = (re.escape(chr(a)) + (f"-{re.escape(chr(b))}" if b > a else "") for a, b in zip(starts, ends, strict=True))
    return f"[{''.join(spans)}]"


def compile_pattern(pattern: str) -> re.Pattern[bytes]:
    """A regular expression over tokens. White space and comments are ignored.

    `<month|weekday>` is a token with either tag, `<Month>` a capitalised one, `<lower>` a word in lower case,
    and `_` a space.
    """
    pattern = re.sub(r"(?<![a-z])_(?![a-z])", "<space>", re.sub(r"#.*|\s", "", pattern))
    return re.compile(re.sub(r"<([\w|]+)>", lambda m: _byte_class(m[1]), pattern).encode("latin-1"), re.DOTALL)
