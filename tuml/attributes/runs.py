"""Cuts a cell's text into runs of capitalised words, the candidates for names in Latin script."""

import re
from typing import NamedTuple

_UPPER = "A-Z" + "".join(c for c in map(chr, range(0xC0, 0x220)) if c.isupper() and c.lower() != c)
_CONNECTORS = """of the and & for de del della di da do dos das du des la le les los las el al y van von der den ter
    zu und et bin ibn upon am sur en v."""
_LEGAL_FORMS = r"""Inc|INC|Incorporated|Corp|CORP|Corporation|CORPORATION|Ltd|LTD|Limited|LIMITED|L\.?L\.?[CP]|L\.?P|PLC
    |[Pp]lc|GmbH|KGaA|AG|S\.A|S\.p\.A|S\.[Rr]\.[Ll]|SARL|S\.A\.S|[NB]\.V|N\.A|Pty|Pte|K\.K|Oyj|ASA|A/S|Co"""
_ABBREVIATIONS = f"{_LEGAL_FORMS}|Mrs?|Ms|Dr|Prof|St|Mt|Ft|Jr|Sr|Bros"
_WORD = rf"""(?:(?:{_ABBREVIATIONS})\b\.?(?![-'’])|(?:[A-Z]\.)++(?:[A-Z]\b)?
    |(?:[a-z]{{1,2}}[-'’]?|\d{{1,2}})?[{_UPPER}]\w*+(?:(?:[-&]|['’](?!s\b)|['’](?=s[ ][A-Z]))\w++)*+)"""
_CONNECTOR = "|".join(map(re.escape, _CONNECTORS.split()))
_BETWEEN_WORDS = rf"""(?<!Inc\.)(?<!Ltd\.)(?<!LLC)(?<!LLP)[ ](?:(?:{_CONNECTOR})[ ]){{0,2}}
    |(?<=[A-Z]\.)(?=[A-Z][a-z])|,?[ ](?=(?:{_LEGAL_FORMS}|Jr|Sr)\b)"""
# A name with a neighbour such as `$`, `=`, `<` or `()` is code.
_RUN = re.compile(
    rf"""(?<![\w<$\\.=-])(?=[{_UPPER}]|\w\w?[-'’]?[A-Z]){_WORD}(?:(?:{_BETWEEN_WORDS}){_WORD}){{0,60}}+""", re.VERBOSE
)
_CODE_FOLLOWS = re.compile(r"[=>]|\(\)|::|\.[a-z]").match
_ORDINARY_WORD = re.compile(rf"(?<![\w'’-])(?!(?:{_CONNECTOR}|an?|in|on|at|to) )[a-zà-ÿ]{{2,}}+(?![\w'’])")
_BRACKETS = re.compile(r"[(\[][^()\[\]]{0,200}+[)\]]")
_OTHER_SCRIPT = re.compile(r"[^\W\x00-\u036f\u1e00-\u1eff]")  # a letter, which counts as an ordinary word
_LONGEST_LIST = 400  # characters
# Capitalised words that stand before a name and are no part of it.
_LEAD = re.compile(
    r"""(?:(?:In|On|At|By|For|From|With|To|If|When|After|Before|See|And|As|Of|Both|Our|While|Since
    |Amended[ ]and[ ]Restated|(?:[\w-]+[ ]){0,5}?
     (?:Consent|By-?laws|Certifications?|Incorporation|Subsidiaries|Report|Opinion|Statements?|Officer
        |President|Director|Directors|Trustees|Chairman|CEO|Acquisition|Sale)[ ]of(?:[ ]the)?
    |(?:The[ ])?(?:Company|Registrant)[ ]and(?:[ ]the)?)[ ]){1,2}""",
    re.VERBOSE,
).match

_is_legal_form = re.compile(rf"(?:{_LEGAL_FORMS})\.?", re.VERBOSE).fullmatch
has_honorific = re.compile(r"(?:Mrs?|Ms|Dr|Prof|Professor|Sir|Herr|Frau|Mme)\.? \w").match


def has_legal_form(name: str) -> bool:
    """Whether a name ends as a company's does. `Very Limited` and `The Corporation` are no companies."""
    before, _, last = name.rpartition(" ")
    return before not in ("", "The", "Very", "Not") and bool(_is_legal_form(last))


class Run(NamedTuple):
    """Capitalised words, with the small words that a name can have between them."""

    begin: int
    end: int
    text: str
    bracketed: bool


class Reading(NamedTuple):
    """The runs of a cell."""

    runs: list[Run]
    ordinary_words: int  # lower-case words outside brackets, which names and titles do not have
    head: str  # the text without brackets, to be classified as a whole; "" for prose


def read_runs(text: str) -> Reading | None:
    """None if the text has no capitalised word."""
    foreign = 0
    if not text.isascii():
        text, foreign = _OTHER_SCRIPT.subn("|", text)
    matches = [match for match in _RUN.finditer(text) if not _CODE_FOLLOWS(text, match.end())]
    if not matches:
        return None
    if matches[0].span() == (0, len(text)) and not has_legal_form(text):
        return Reading([Run(0, len(text), text, False)], 0, text)
    outside = _BRACKETS.sub(lambda match: " " * len(match[0]), text) if "(" in text or "[" in text else text
    ordinary = len(_ORDINARY_WORD.findall(outside)) + foreign
    runs = []
    for match in matches:
        begin, end = match.span()
        if " " in match[0] and (ordinary or has_legal_form(match[0])) and (lead := _LEAD(text, begin, end)):
            begin = lead.end()
        runs.append(Run(begin, end, text[begin:end], outside[begin] == " "))
    is_prose = ordinary > 2 or len(text) > _LONGEST_LIST
    return Reading(runs, ordinary, "" if is_prose else " ".join(outside.split()))
