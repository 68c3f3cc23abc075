"""What a header says about the numbers under or beside it."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from tuml.values.statements import Statement, read_statement
from tuml.values.units import CURRENCIES, PERCENT, SHARES, fold, words_of


class Kind(Enum):
    MONEY = auto()
    PRICE = auto()  # money per share or per anything else
    SHARES = auto()
    DEALT_SHARES = auto()  # "Shares repurchased" may be their number or their cost
    PERCENT = auto()
    RATE = auto()
    RATIO = auto()  # also indexes and lengths of time: a table's scale is not for them
    STATISTIC = auto()  # a p-value, a rank or a sample's size, which does not share its row's unit
    COUNT = auto()
    CODE = auto()
    YEAR = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Label:
    kind: Kind | None = None
    statement: Statement | None = None


PLAIN = Label()
LONGEST_LABEL = 400

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# "Dividends, $0.24 per share" and "Common stock, $1 par value; 500 shares issued" label sums of money.
_QUOTED_AMOUNT = re.compile(r"[$€£] ?\(?[\d.]|\d (?:per|cents|shares|[mb]illion)|par value|no par|: \d{1,4},\d")
_PURPOSE = re.compile(r" (?:used|for|in (?:the )?(?:comput|calculat)\w+|to (?:compute|calculate)|excluded|included) ")
_COUNT_AND_PERCENT = re.compile(r"\b(?:n|no|number)\b\.?[ (\[,/]{1,3}%")
_SIZE_WORD = re.compile(
    r"height|length|width|depth|distance|elevation|altitude|diamet|weight|mass|time|duration|volume|power|voltage|size"
    r"|höhe|länge|gewicht|menge|hauteur|longueur|largeur|poids|altura|peso|quantity|protein|fat\b|emissions"
)
_NO_SUM = (
    r"(?!.*(?:amount|cost|value|proceeds|expense|income|earnings|payment|(?:purchase|issuance|sale)s? of|tax|divid))"
)
# "Effect of exchange rates" is no rate, and "Assets with finite lives" are no length of time.
_NO_PREPOSITION = r"(?:(?!(?:of|at|in|on|with|from|to) )\S+ )*?"

# The first pattern that matches decides. For speed, each is tried only on labels that hold one of its cues.
_RULES = (
    (
        Kind.CODE,
        "code id zip postcode phone telephone téléphone telefon teléfono tel fax isbn issn sku cusip isin ean upc plz "
        "postleitzahl naics sic fips pin version versión código no nr number note notes anhang section "
        "paragraph clause 码 号 話 话 真 注",
        r"^(?:[\w.-]+ ){0,2}(?:code|id|zip|postcode|(?:tele|télé)?phone|telefon|teléfono|tel|fax|isbn|issn|sku|cusip"
        r"|isin|ean|upc|version|plz|postleitzahl|naics|sic|fips|pin)(?: (?:no|number))?$"
        r"|^(?:code|código|versi[oó]n) (?!of )|^(?:section|paragraph|clause)$"
        r"|^(?:account|invoice|order|part|serial|model|item|reference|ref|registration|catalog(?:ue)?|patent|flight"
        r"|case|file|policy|licen[sc]e|tracking|card|customer|exhibit|product|mobile)\.? ?(?:no|nr|number)$"
        r"|^\w+-nr$|^(?:notes?|anhang|附注|注記)$|(?:代码|编码|编号|号码|账号|邮编|电话|電話|番号|传真|序号)$",
    ),
    (Kind.CODE, "nummer", r"nummer$"),
    (
        Kind.STATISTIC,
        "p t z f df or hr rr r n β beta χ chi statistic rank sig significance observations sample odds hazard "
        "correlation",
        r"^(?:[ptzfrnβ]|df|[ohr]r|beta|χ.?|rank|sig|significance|observations|sample sizes?|correlation)$"
        r"|\b[ptzf][ -]{0,3}values?\b|^p (?:adj|for|trend)|\bstatistic\b|\bchi-|^(?:\w+ )?(?:odds|hazard) ratio",
    ),
    (
        Kind.PERCENT,
        "% percent percentage cent pourcentage porcentaje prozent 百",
        r"[^\d ] ?%|^%|^(?:percent|percentage|pourcentage|porcentaje|prozent)\b|百分比"
        r"|(?<!\d )(?<!\bor )\bper ?cent(?:age)?(?: (?:of|change|increase|decrease|distribution)\b|$)",
    ),
    (
        Kind.PRICE,
        "per eps price prices grant fair aktie action acción 股 价 株 均",
        r"per[- ](?:[\w-]+ ){0,4}?(?:share|unit|ads)\b|\beps\b|^price|average.{0,25}grant[- ]?date"
        rf"|^{_NO_PREPOSITION}(?:(?:exercise|strike|share|stock|closing|unit|market|grant) ?prices?\b"
        r"|(?:weighted-?)?average.{0,25}price)|^grant[- ]?date ?fair ?value$|^weighted[- ]?average ?fair ?value"
        r"|\bper (?:capita|head|employee|person|household|hour|barrel|ton|store|customer|user)"
        r"|(?:je|pro) aktie|par action|por acción|每股|单价|株当|人均",
    ),
    (
        Kind.SHARES,
        "share shares dilutive antidilutive dilution denominator options units rsus psus msus awards stock aktien "
        "actions acciones 股",
        rf"^{_NO_SUM}(?:.*(?:(?:average|number ?of|outstanding|basic|dilut|authorized).{{0,40}}"
        r"(?:shares|units|options|[mrp]sus)\b|(?:shares?|stock|units|options) (?:outstanding|used|count)"
        r"|share equivalent|anti-?dilutive|dilutive (?:effect|securities)|effect of dilut|number ?of ?awards"
        r"|stock number$)|denominator|shares$)|zahl (?:der )?(?:\w+ )?aktien|nombre (?:\w+ ){0,2}d'actions"
        r"|número (?:\w+ ){0,2}de acciones|股数|股份数",
    ),
    (
        Kind.DEALT_SHARES,
        "shares options units rsus psus awards",
        rf"^{_NO_SUM}(?:(?:\w+ ){{0,3}}shares\b(?! of)|(?:(?:stock|share|equity) )?(?:options|[rp]sus)$"
        r"|(?:\w+ )?(?:stock|share|equity) (?:units|awards)$)",
    ),
    (
        Kind.YEAR,
        "year years jahr baujahr année año 年 founded established born died built opened closed released season date "
        "since elected maturity expiration",
        r"^(?:(?:fiscal|calendar|model|birth|first|last|start|end|base) )?years?(?: (?:of \w+|(?!end)\w+ed|built))?$"
        r"|^(?:jahr|baujahr|année|año|年份?|年度|founded|established|born|died|built|opened|closed|released|season"
        r"|maturity|expiration)$|(?<!to )(?<!to-)\b(?:date|since|elected)$",
    ),
    (
        Kind.RATE,
        "rate rates yield volatility taux tasa",
        rf"^{_NO_PREPOSITION}(?:rates?|yield|volatility)$|^(?:rate|taux|tasa) ",
    ),
    (
        Kind.RATIO,
        "ratio ratios per mean median index life lives term age multiple density days years quote 率 比",
        rf"^{_NO_PREPOSITION}(?:ratios?|index|age|multiple|density|li[fv]es?|days"
        r"|(?<=ease |tual |ning |cted |rage )term)$"
        r"|^(?:ratio|days|median|mean)\b|\bper (?:\d|square|sq)|\bin years$"
        r"|(?:\wquote|率|比例|占比|比重)$",
    ),
    (
        Kind.COUNT,
        "number numberof no count employees headcount stores staff anzahl mitarbeiter nombre effectif effectifs número "
        "empleados 数",
        r"^(?:total |average )?(?:number|no\.?) ?of|^(?:number|no|count)$|^(?:[\w-]+ )?(?:employees|headcount|stores"
        r"|staff)(?: at .*)?$|^(?:anzahl|mitarbeiter|nombre d|effectifs?\b|número de|empleados)|(?:人数|数量)$",
    ),
    (
        Kind.MONEY,
        "amount amounts value principal betrag montant importe 额",
        r"\b(?:amounts?|value|betrag|montant|importe)$|金额$|\bprincipal\b",
    ),
)
_PATTERNS = tuple((kind, frozenset(cues.split()), re.compile(pattern)) for kind, cues, pattern in _RULES)
_ALL_CUES = frozenset().union(*(cues for _, cues, _ in _PATTERNS))


@lru_cache(maxsize=16_384)
def read_label(text: str) -> Label:
    text = text[:LONGEST_LABEL]
    lower = fold(text).lower()
    statement = read_statement(text)
    if statement and _is_false_unit(statement, lower):
        statement = None
    unit = statement.unit if statement else None
    kind = Kind.PERCENT if unit == PERCENT else Kind.SHARES if unit == SHARES else _kind_of_words(lower)
    return Label(kind, statement) if kind or statement else PLAIN


def _is_false_unit(statement: Statement, text: str) -> bool:
    """Footnote marks and plurals such as "(g)" and "Owner(s)", "n (%)", and "Year", which heads years."""
    unit = statement.unit
    if statement.scale is not None or unit is None:
        return False
    if unit == PERCENT:
        return bool(_COUNT_AND_PERCENT.search(text))
    if unit == SHARES or unit in CURRENCIES:
        is_abbreviation = "".join(word[0] for word in text.split()[-4:-1]) == unit.lower()  # of "heart failure (CHF)"
        is_named = not statement.is_whole_text and bool(re.match(r"\w* ?(?:dollar|euro|yen|pound|franc|peso)", text))
        return is_abbreviation or is_named or "shares:" in text or bool(_QUOTED_AMOUNT.search(text))
    if len(unit) == 1 and unit.isascii():
        return f"({unit.lower()})" in text and not _SIZE_WORD.search(text)
    return unit in ("years", "months", "weeks", "days") and not text.startswith("(") and " " not in text


def _kind_of_words(text: str) -> Kind | None:
    # German joins its cue to the word before.
    words = _ALL_CUES & words_of(text.replace("nummer", " nummer").replace("quote", " quote"))
    if not (words or "#" in text) or ("%" in words and _COUNT_AND_PERCENT.search(text)):
        return None
    if "per share)" in text and not _QUOTED_AMOUNT.search(text) and "except" not in text:
        return Kind.PRICE
    if "(" in text or "[" in text:
        text = " ".join(_ASIDE.sub(" ", text).split())
    text = text.partition(" except")[0]
    if _QUOTED_AMOUNT.search(text) and not text.startswith("par value per"):
        return None
    if purpose := _PURPOSE.search(text):
        text = text[: purpose.start()]
    text = text.strip(" :.*")
    if "#" in text:
        text, words = text.replace("#", "no"), words | {"no"}
    return next(
        (kind for kind, cues, pattern in _PATTERNS if not words.isdisjoint(cues) and pattern.search(text)), None
    )
