"""Finds numbers, money, percentages, dates, durations and addresses in one text."""

from functools import lru_cache
from itertools import accumulate
from string import digits, punctuation

from tuml.attributes.columns import Entity
from tuml.attributes.grammar import ANCHOR, COULD_BEGIN, INSIDE, TELLING_TAGS, WHOLE_CELL
from tuml.attributes.lexicon import WORDS, word_set
from tuml.attributes.tokens import compile_pattern, split, symbol_of

_LONGEST_WHOLE_CELL = 48  # tokens


def _one_of(patterns: dict[str, str]) -> str:
    return "|".join(f"({pattern})" for pattern in patterns.values())


_KINDS = [None if name.startswith("skip") else name for name in INSIDE]
_WHOLE_KINDS = list(WHOLE_CELL)
_find_inside = compile_pattern(f"(?= {COULD_BEGIN} ) (?: {_one_of(INSIDE)} )").finditer
_match_whole = compile_pattern(_one_of(WHOLE_CELL)).fullmatch
_has_anchor = compile_pattern(ANCHOR).search
_TELLING_WORDS = word_set(" ".join(WORDS[tag] for tag in TELLING_TAGS))
_WORDS_ONLY = str.maketrans(punctuation + digits, " " * len(punctuation) + "0" * len(digits))
_SPACE = bytes([symbol_of(" ")])


def scan(text: str) -> tuple[Entity, ...]:
    """The entities of a text. Those that only the column can decide have a lower-case kind in place of a type."""
    if _is_plain_prose(text):
        return ()
    tokens = split(text)
    symbols = bytes(map(symbol_of, tokens))
    if not _has_anchor(symbols):
        return ()
    matches = _match_short(symbols) if len(symbols) <= _LONGEST_WHOLE_CELL else _match_inside(symbols)
    if not matches:
        return ()
    if matches[0][:2] == (0, len(symbols)):
        return ((0, len(text), matches[0][2]),)
    offsets = [0, *accumulate(map(len, tokens))]
    return tuple([(offsets[begin], offsets[end], kind) for begin, end, kind in matches])


def _is_plain_prose(text: str) -> bool:
    """Whether a text has several words and neither digits nor a word for an amount, a unit or a day."""
    if text.count(" ") < 2 or not text.isascii():
        return False
    words = text.lower().translate(_WORDS_ONLY)
    return "0" not in words and _TELLING_WORDS.isdisjoint(words.split())


@lru_cache(maxsize=20_000)
def _match_short(symbols: bytes) -> list[Entity]:
    whole = _match_whole(symbols.replace(_SPACE, b""))
    kind = _WHOLE_KINDS[whole.lastindex - 1] if whole and whole.lastindex else ""
    if not kind or (kind == "Address" and symbols.count(_SPACE) < 2):  # 12E3 is not 12 E 3
        return _match_inside(symbols)
    return [] if kind == "skip" else [(0, len(symbols), kind)]


def _match_inside(symbols: bytes) -> list[Entity]:
    return [(*match.span(), kind) for match in _find_inside(symbols) if (kind := _KINDS[(match.lastindex or 0) - 1])]
