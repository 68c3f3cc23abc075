"""From text to the terms that are indexed and searched. A change here needs a new version of the index format."""

import re
import unicodedata
from functools import lru_cache
from threading import Lock

from Stemmer import Stemmer

# Thai, Lao, Tibetan, Burmese, Khmer, kana, Han, and Hangul, whose words take particles without a space.
_UNSPACED = "\u0e01-\u109f\u1780-\u17ff\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7a3\U00020000-\U000323af"
_INDIC = "\u0900-\u0963\u0966-\u0dff"  # their vowel signs are no letters to `\w`
_WORD = re.compile(
    rf"""[0-9]+(?:,[0-9]{{3}}(?![0-9]) | \.[0-9]+)+
    | [a-z]+(?=(?:19|20)[0-9][0-9]\b)  # FY2015
    | [{_UNSPACED}]+
    | [{_INDIC}]+
    | [^\W_{_UNSPACED}]+
    | %""",
    re.VERBOSE,
)
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]").match
_ACCENTS = re.compile("[\u00ad\u0300-\u036f\u0591-\u05bd\u064b-\u065f]")  # and the soft hyphen
_RAISED = re.compile("[™℠¹²³⁰⁴-⁹]")  # marks that would otherwise become letters of their word
_POSSESSIVE = re.compile(r"['’]s\b")
_SPELLINGS = {"%": "percent", "percentage": "percent", "percentages": "percent"}
_LONGEST_WORD = 64
_FUNCTION_WORDS = re.compile(
    r"""\b(?:how\s+many | how\s+much | a | an | and | are | as | at | be | been | being | by | did | do | does | for
    | from | had | has | have | how | in | is | it | its | of | on | or | that | the | their | there | these | they
    | this | those | to | was | were | what | when | where | which | who | whose | with)\b
    | 是多少 | 有多少 | 为多少 | 是什么 | 多少 | 什么 | 哪个 | 哪些 | 请问 | 的 | 吗 | 呢""",
    re.VERBOSE,
)
_ACRONYM = re.compile(r"\b[A-Z]{2,}\b")

# Porter's rules are frozen, so an index outlives any upgrade of the library.
_stemmer, _stemmer_lock = Stemmer("porter", 0), Lock()


def terms(text: str) -> list[str]:
    """Stems without case or accents, numbers without commas, and for unspaced scripts characters and their pairs."""
    return [term for word in _WORD.findall(_folded(text)) for term in _terms_of(word)]


def question_terms(question: str) -> list[str]:
    """The terms of a question without its function words, unless they are all that it has or read like IT or WHO."""
    acronyms = [] if question.isupper() else _ACRONYM.findall(question)
    found = terms(_FUNCTION_WORDS.sub(" ", _folded(question))) + terms(" ".join(acronyms))
    return list(dict.fromkeys(found or terms(question)))


def content_terms(text: str) -> list[str]:
    """The terms that a question would have to hold to name `text` in full."""
    return terms(_FUNCTION_WORDS.sub(" ", _folded(text)))


def _folded(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", _RAISED.sub(" ", text))))
    return _POSSESSIVE.sub("", text.casefold())


def _terms_of(word: str) -> list[str] | tuple[str]:
    if word[0] <= "9" and word != "%":
        return (word.replace(",", "")[:_LONGEST_WORD],)
    if _IS_UNSPACED(word):
        return [*word, *map(str.__add__, word, word[1:])]
    return (_stem(word[:_LONGEST_WORD]),)


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    if word in _SPELLINGS or len(word) <= 2:
        return _SPELLINGS.get(word, word)
    with _stemmer_lock:
        return _stemmer.stemWord(word)
