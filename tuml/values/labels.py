"""What a header says about the numbers under or beside it."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from tuml.values.statements import Statement, read_statement
from tuml.values.units import CURRENCIES, PERCENT, SHARES, fold


class Kind(Enum):
    MONEY = auto()
    PRICE = auto()  # money per share or per anything else
    SHARES = auto()
    DEALT_SHARES = auto()  # "Shares repurchased" may be their number or their cost
    PERCENT = auto()
    RATE = auto()
    RATIO = auto()  # also ranks, indexes and lengths of time: a table's scale is not for them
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
_PER_SHARE = r"per[- ](?:[\w-]+ ){0,4}?(?:share|unit|ads)\b"
# "Dividends, $0.24 per share" and "Common stock, $1 par value; 500 shares issued" label sums of money.
_QUOTED_AMOUNT = re.compile(r"[$€£] ?[\d.]|\d (?:per|cents|shares|[mb]illion)|par value|no par|: \d+,\d")
_PURPOSE = re.compile(r" (?:used|for|in (?:the )?(?:comput|calculat)\w+|to (?:compute|calculate)|excluded|included) ")
_SUM_WORD = (
    r"(?:amount|cost|value|proceeds|expense|income|earnings|payment|(?:purchase|issuance|sale)s? of|tax|dividend)"
)
# "Effect of exchange rates" is no rate, and "Assets with finite lives" are no length of time.
_NO_PREPOSITION = r"(?:(?!(?:of|at|in|on|with|from|to) )\S+ )*?"

# The first pattern that matches decides. Each is tried only on labels that hold one of its cues.
_RULES: tuple[tuple[Kind | None, str, str], ...] = (
    (
        Kind.CODE,
        "code id zip post phone tel fax mobile isbn issn sku cusip isin ean upc serial version no nr number # plz "
        "naics sic fips pin 码 号 编 電話 电话 cód",
        r"^(?:[\w-]+ ){0,2}(?:code|id|zip|postcode|(?:tele|télé)?phone|telefon|teléfono|tel|fax|isbn|issn|sku|cusip|isin"
        r"|ean|upc|version|plz|postleitzahl|naics|sic|fips|pin)s?(?: (?:no|number|#))?$|^(?:code|código) "
        r"|^(?:account|invoice|order|part|serial|model|item|reference|ref|registration|catalog(?:ue)?|patent|flight"
        r"|case|file|policy|licen[sc]e|tracking|card|customer|exhibit|product|mobile)\.? ?(?:no|nr|number|#)$"
        r"|^\w+(?:nummer|-nr)$|(?:代码|编码|编号|号码|账号|邮编|电话|電話|番号|传真|序号)$",
    ),
    (Kind.CODE, "note anhang 附注 注記", r"^(?:notes?|anhang|附注|注記)$"),
    (None, "%", r"\b(?:n|no|number)\b\.?[ ,/]*%"),
    (
        Kind.PERCENT,
        "% percent pourcent porcent prozent 百分",
        r"(?<![\d ]) ?%|^%|[a-z] %|^percent(?:age)?\b|(?<!\d )\bper ?cent(?:age)?(?: (?:of|change|increase|decrease"
        r"|distribution)\b|$)|^(?:pourcentage|porcentaje|prozent)\b|百分比",
    ),
    (
        Kind.PRICE,
        "per eps price grant aktie action acción 每股 单价 株当 人均",
        rf"{_PER_SHARE}|\beps\b|(?:exercise|strike|share|stock|closing|unit|average|market|grant) ?prices?\b|^price"
        r"|average.{0,25}(?:grant[- ]?date|price)|grant[- ]?date ?fair ?value$|(?:je|pro) aktie|par action|por acción"
        r"|\bper (?:capita|head|employee|person|household|hour|barrel|ton|store|customer|user)|每股|单价|株当|人均",
    ),
    (Kind.PRICE, "average", r"^weighted[- ]?average ?fair ?value"),
    (
        Kind.SHARES,
        "share dilut denominator option unit rsu psu award stock aktien actions acciones 股",
        rf"^(?!.*{_SUM_WORD})(?:.*(?:(?:average|number ?of|outstanding|basic|dilut\w+|authorized) ?.{{0,40}}"
        r"(?:shares|units|options|[rp]sus)\b|(?:shares?|stock|units|options) (?:outstanding|used|count)"
        r"|share equivalent|anti-?dilutive|dilutive (?:effect|securities)|effect of dilut|number ?of ?awards|stock number$)"
        r"|denominator|shares$)"
        r"|(?:anzahl|zahl) (?:der )?(?:\w+ )?aktien|nombre (?:\w+ ){0,2}d'actions|número (?:\w+ )?de acciones"
        r"|股数|股份数",
    ),
    (
        Kind.DEALT_SHARES,
        "share option unit rsu psu award",
        rf"^(?!.*{_SUM_WORD})(?:(?:\w+ ){{0,3}}shares\b(?! of)|(?:(?:stock|share|equity) )?(?:options|[rp]sus)$"
        r"|(?:\w+ )?(?:stock|share|equity) (?:units|awards)$)",
    ),
    (
        Kind.YEAR,
        "year jahr ann año 年 founded established born died built opened closed date released since elected season",
        r"^(?:(?:fiscal|calendar|model|birth|first|last|start|end|base) )?years?(?: (?:of \w+|\w+ed|built))?$"
        r"|^(?:jahr|baujahr|année|año|年份?|年度|founded|established|born|died|built|opened|closed|released|season)$"
        r"|(?<!to )\b(?:date|since|elected)$",
    ),
    (
        Kind.RATE,
        "rate yield volatil quote taux tasa 率 比",
        rf"^{_NO_PREPOSITION}(?:rates?|yield|volatility)$|^(?:rate|taux|tasa) |quote$|(?:率|比例|占比|比重)$",
    ),
    (
        Kind.RATIO,
        "rat per mean median index life lives term age rank multiple days years",
        rf"^{_NO_PREPOSITION}(?:ratios?|index|age|rank|multiple|li[fv]es?|days|(?<=ease |tual |ning |cted |rage )term)$"
        r"|^(?:ratio|days|median|mean)\b|\bper [\d,]+|\bin years$|\bper (?:square|sq)\b",
    ),
    (
        Kind.COUNT,
        "number no. employees headcount stores staff anzahl mitarbeiter nombre effectif número empleados 数",
        r"^(?:total |average )?(?:number|no\.) ?of|^(?:[\w-]+ )?(?:employees|headcount|stores|staff)(?: at .*)?$"
        r"|^(?:anzahl|mitarbeiter|nombre d|effectifs?\b|número de|empleados)|(?:人数|数量)$",
    ),
    (
        Kind.MONEY,
        "amount value principal betrag montant importe 金额",
        r"\b(?:amounts?|value|betrag|montant|importe)$|金额$|\bprincipal\b",
    ),
)
_CUES = tuple((kind, cues.split(), re.compile(pattern)) for kind, cues, pattern in _RULES)
_SIZE_WORD = re.compile(
    r"height|length|width|depth|distance|elevation|altitude|diamet|weight|mass|time|duration|volume|höhe|länge|gewicht"
    r"|hauteur|longueur|largeur|poids|altura|peso"
)


@lru_cache(maxsize=16_384)
def read_label(text: str) -> Label:
    text = text[:LONGEST_LABEL]
    lower = fold(text).lower()
    statement = read_statement(text)
    if statement and _is_false_unit(statement, lower):
        statement = None
    kind = _kind_of_unit(statement) or _kind_of_words(lower)
    return Label(kind, statement) if kind or statement else PLAIN


def _is_false_unit(statement: Statement, text: str) -> bool:
    """Footnote marks and plurals such as "(g)" and "Owner(s)", "n (%)", and "Year", which heads years."""
    unit = statement.unit
    if statement.scale is not None or unit is None:
        return False
    if unit == SHARES:
        return bool(_QUOTED_AMOUNT.search(text)) or "shares:" in text
    if len(unit) == 1 and unit.isascii() and unit.isalpha():
        return f"({unit.lower()})" in text and not _SIZE_WORD.search(text)
    if unit == PERCENT:
        return bool(re.search(r"\b(?:n|no|number)\b\.? ?[(\[,/] ?%", text))
    if unit in CURRENCIES and re.search(r"[$€£] ?\(?\d", text):  # "net of tax of $(30) and $(12)"
        return True
    if unit in CURRENCIES and unit.isalpha():  # "Congestive heart failure (CHF)"
        return "".join(word[0] for word in text.split()[-4:-1]) == unit.lower()
    return unit in ("years", "months", "weeks", "days", "min") and not text.startswith("(") and " " not in text


def _kind_of_unit(statement: Statement | None) -> Kind | None:
    if statement is None:
        return None
    if statement.unit == PERCENT:
        return Kind.PERCENT
    return Kind.SHARES if statement.unit == SHARES else None


def _kind_of_words(text: str) -> Kind | None:
    if "per share)" in text and not _QUOTED_AMOUNT.search(text) and "except" not in text:
        return Kind.PRICE
    if "(" in text or "[" in text:
        text = " ".join(_ASIDE.sub(" ", text).split())
    if " except" in text:
        text = text.partition(" except")[0]
    if _QUOTED_AMOUNT.search(text) and not text.startswith("par value per"):
        return None
    if purpose := _PURPOSE.search(text):
        text = text[: purpose.start()]
    text = text.strip(" :.*")
    for kind, cues, pattern in _CUES:
        if any(cue in text for cue in cues) and pattern.search(text):
            return kind
    return None
