"""What a document's language says about its decimal mark, its dates and its "$"."""

import re
from collections.abc import Sequence, Set
from typing import NamedTuple

from tuml.schema import BodyCell, Table
from tuml.values.numerals import COMMA, POINT, elect_mark
from tuml.values.units import DOLLAR, YEN_OR_YUAN, YUAN

COMMA_LANGUAGES = frozenset(
    re.split(" ", "de fr es it pt nl ru pl cs sk sv da no nb nn fi tr el hu ro bg uk hr sl sr lt lv et id vi ca is")
)
_POINT_REGIONS = frozenset(
    re.split(" ", "de-ch de-li it-ch es-mx es-us es-pr es-pe es-do es-gt es-hn es-ni es-pa es-sv")
)
_DOLLARS = {"us": "USD", "ca": "CAD", "au": "AUD", "nz": "NZD", "sg": "SGD", "hk": "HKD", "tw": "TWD", "mx": "MXN"}
_SCRIPTS = (("ja", re.compile(r"[ぁ-ヿ円]")), ("ko", re.compile(r"[가-힣]")), ("zh", re.compile(r"[一-鿿]")))
# Words common in tables and rare in the names of people and places, unlike "von", "los" or "prix".
_COMMON_WORDS = {
    "en": "the of and for year from with to number amount other population price sales by",
    "de": "und für jahr betrag gesamt insgesamt summe anzahl umsatz umsatzerlöse preis kosten einwohner menge posten "
    "wert anteil ergebnis bezeichnung stadt fläche einnahmen ausgaben tsd teur veränderung davon sonstige",
    "fr": "année montant montants d'affaires pour aux colonne taux résultat habitants quantité valeur dépenses "
    "recettes ventes milliers autres coût superficie",
    "es": "año años importe número precio ingresos ventas población cantidad gastos millones habitantes concepto "
    "otros ejercicio",
}
_LANGUAGE_OF_WORD = {word: language for language, words in _COMMON_WORDS.items() for word in words.split()}
_PLACES = ("ontario", "quebec", "alberta", "manitoba", "nova scotia", "south wales", "queensland", "tasmania")
_HAS_ITS_OWN_DOLLAR = re.compile(
    r"\b(?:argentin|australia|bra[sz]il|canad|chile|colombia|hong kong|m[eé]xic|new zealand|singapore|taiwan|uruguay)",
    re.I,
)
_SAMPLE = 60  # headers a document


class Locale(NamedTuple):
    language: str  # without its region; guessed from the headers where the page does not say
    decimal_mark: str | None
    is_day_first: bool | None
    currencies: dict[str, str]  # for the signs that several currencies share


def read_locale(tables: Sequence[Table], tag: str, votes: tuple[int, int], units: Set[str | None]) -> Locale:
    """`votes` are the document's for a decimal point and comma; `units` are those that its tables name."""
    tag = tag.replace("_", "-")
    language, _, rest = tag.partition("-")
    region = rest.rpartition("-")[2]
    declared = language
    if language in ("", "en"):  # templates leave lang="en" on pages of any language
        language = _guess_language(tables) or language
    mark: str | None = COMMA if language in COMMA_LANGUAGES and tag not in _POINT_REGIONS else POINT
    if (not language and votes[1]) or (declared == "en" and mark == COMMA):
        mark = None  # only the numerals themselves can tell
    is_day_first = False if region == "us" else None
    if (language in COMMA_LANGUAGES and region != "ca") or region in ("gb", "au", "nz", "ie", "in"):
        is_day_first = True
    currencies = {
        DOLLAR: _dollar(language, region, units, tables),
        YEN_OR_YUAN: "CNY" if language == "zh" or "CNY" in units else "JPY",
        YUAN: "TWD" if "TWD" in units else {"tw": "TWD", "hk": "HKD", "hant": YUAN}.get(region, "CNY"),
    }
    return Locale(language, elect_mark(*votes, mark), is_day_first, currencies)


def _dollar(language: str, region: str, units: Set[str | None], tables: Sequence[Table]) -> str:
    named = [code for code in _DOLLARS.values() if code in units]
    if region in _DOLLARS and region != "us":
        return _DOLLARS[region]
    if named and "USD" not in named:
        return named[0] if len(named) == 1 else DOLLAR
    if not named and not region and _is_about_another_dollar(tables):
        return DOLLAR
    return DOLLAR if language in ("es", "fr") and region in ("", "ar", "cl", "co") else "USD"


def names_another_dollar(cell: BodyCell) -> bool:
    """Whether a header of the cell is a country that writes its own money with "$"."""
    return any(_HAS_ITS_OWN_DOLLAR.search(header.text[:100]) for header in (*cell.row_headers, *cell.column_headers))


def _is_about_another_dollar(tables: Sequence[Table]) -> bool:
    """Tables that list Canada's provinces or Australia's states, and never mention the United States."""
    text = " ".join(table.text[:2000] for table in tables[:_SAMPLE]).lower()
    return sum(place in text for place in _PLACES) > 1 and "united states" not in text and "u.s." not in text


def _guess_language(tables: Sequence[Table]) -> str:
    texts: list[str] = []
    for table in tables:
        texts += [passage.text[:200] for passage in (table.title, *table.lead_in[-1:]) if passage]
        for headers in (table.table_headers, table.column_headers, table.row_headers):
            texts += [cell.text[:100] for cell in headers[:_SAMPLE]]
        if len(texts) > _SAMPLE:
            break
    sample = " ".join(texts).lower()
    for language, script in _SCRIPTS:
        if len(script.findall(sample)) > len(sample) // 50:
            return language
    hits = [_LANGUAGE_OF_WORD[word] for word in set(re.findall(r"[\w']+", sample)) if word in _LANGUAGE_OF_WORD]
    best = max(_COMMON_WORDS, key=hits.count)
    return best if hits.count(best) > (0 if best == "en" else 2 * hits.count("en")) else ""
