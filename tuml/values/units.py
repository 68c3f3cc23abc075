"""Currencies, other units and scale words, and phrases made of nothing else, such as "US$ millions" or "万元"."""

import re
from functools import lru_cache
from typing import NamedTuple

PERCENT = "%"
SHARES = "shares"
# Signs that several currencies share; `Locale.currency` settles them.
DOLLAR, YEN_OR_YUAN, YUAN = "$", "¥", "元"


def _by_spelling(spellings: dict[str, str]) -> dict[str, str]:
    return {spelling: unit for unit, listed in spellings.items() for spelling in listed.split("|")}


_ISO_CODES = (
    "USD EUR GBP JPY CNY CAD AUD NZD CHF HKD SGD TWD INR KRW BRL MXN RUB SEK NOK DKK PLN CZK HUF ZAR ILS AED SAR THB "
    "IDR MYR VND NGN EGP CLP ARS PKR UAH KES"
)
_CURRENCIES = {code.lower(): code for code in _ISO_CODES.split()} | _by_spelling(
    {
        DOLLAR: "$|dollar|dollars|dol|dólares|dólar",
        YEN_OR_YUAN: "¥",
        YUAN: "元",
        "USD": "us$|$us|us $|$ us|usd$|us dollar|us dollars|us-dollar|united states dollars|dollars us|美元|米ドル|"
        "dollars américains|dólares estadounidenses",
        "CAD": "c$|ca$|can$|cdn$|cad$|$ ca|$ca|$ can|$cdn|canadian dollar|canadian dollars|dollars canadiens|加元",
        "AUD": "a$|au$|aud$|$a|australian dollar|australian dollars|澳元",
        "NZD": "nz$|new zealand dollars",
        "HKD": "hk$|hong kong dollars|港元|港币|港幣",
        "SGD": "s$|sg$|singapore dollars",
        "TWD": "nt$|新台币|新台幣|新臺幣|新台幣元|新臺幣元",
        "BRL": "r$|reais",
        "MXN": "mx$|mex$|mexican pesos|pesos mexicanos",
        "EUR": "€|euro|euros|欧元|歐元|ユーロ",
        "GBP": "£|gb£|sterling|pounds sterling|英镑|英鎊",
        "GBX": "pence",
        "JPY": "円|jp¥|yen|japanese yen|日元|日圓",
        "CNY": "rmb|rmb¥|cn¥|yuan|renminbi|人民币|人民幣|人民币元|元人民币|人民幣元",
        "CHF": "sfr|swiss francs|franken|francs suisses",
        "INR": "₹|indian rupees",
        "KRW": "₩|korean won|원|韩元",
        "RUB": "₽|руб|roubles|rubles",
        "ILS": "₪",
        "TRY": "₺",
        "PLN": "zł",
        "CZK": "kč",
        "PHP": "₱",
        "NGN": "₦",
        "UAH": "₴",
        "VND": "₫",
        "THB": "฿",
        "Rs": "rs|rupees",
        "kr": "kr",
        "pesos": "pesos",
    }
)
CURRENCIES = frozenset(_CURRENCIES.values())

_NAMED_UNITS = _CURRENCIES | _by_spelling(
    {
        PERCENT: "%|percent|per cent|percentage|percentages|pct|prozent|vh|pour cent|pourcentage|por ciento|"
        "porcentaje|百分比",
        "‰": "‰|per mille|promille",
        "pp": "pp|ppt|percentage point|percentage points|% points|prozentpunkte|个百分点|百分点",
        "pts": "pts",
        "bp": "bp|bps|basis point|basis points",
        "cents": "¢|cent|cents",
        SHARES: "shares|股|株|aktien|acciones",
        "years": "year|years|yr|yrs|jahr|jahre|jahren|ans|années|año|años|年|岁",
        "months": "month|months|monate|monaten|mois|meses|个月",
        "weeks": "week|weeks|wochen|semaines|semanas",
        "days": "day|days|tage|tagen|jours|días|天",
        "h": "hour|hours|hr|hrs|stunden|heures|horas|小时|時間",
        "min": "minute|minutes|mins|minuten|minutos|分钟",
        "s": "seconds|sec|secs|sekunden|secondes|segundos|秒",
        "persons": "persons|people|personen|personnes|personas|人",
        "households": "households|户|世帯",
        "m": "metre|metres|meter|meters|mètres|metros|米",
        "km": "kilometres|kilometers|kilomètres|kilómetros|公里|千米",
        "cm": "centimetres|centimeters|centimètres|厘米",
        "mm": "millimetres|millimeters|millimètres|毫米",
        "mi": "mile|miles",
        "ft": "feet|foot",
        "in": "inch|inches",
        "m²": "m2|sq m|square metres|square meters|平方米",
        "km²": "km2|sq km|square kilometres|square kilometers|平方公里|平方千米",
        "mi²": "mi2|sq mi|square miles",
        "ft²": "ft2|sq ft|square feet",
        "m³": "m3|cubic metres|cubic meters|立方米",
        "cm²": "cm2",
        "cm³": "cm3",
        "ha": "hectares|公顷",
        "acres": "acre|acres",
        "g": "grams|grammes|gramm|克",
        "kg": "kilograms|kilogrammes|kilogramm|公斤|千克",
        "t": "tonne|tonnes|metric tons|tonnen|toneladas|吨",
        "tons": "ton|tons",
        "lb": "lbs",
        "oz": "ounces",
        "L": "litres|liters|liter|升",
        "gal": "gallons",
        "bbl": "barrels",
        "bushels": "bushels",
        "kWh": "kilowatt hours|千瓦时",
        "kW": "千瓦",
        "times": "times|倍",
    }
)
# Letter case matters in these: mW is not MW.
_SYMBOLS = frozenset(
    re.split(
        " ",
        "m km cm mm µm μm nm mi ft yd m² km² cm² mm² mi² ft² m³ cm³ ha g kg mg µg μg ng pg t kt Mt lb oz L l mL ml dL "
        "dl µL μL gal bbl s ms µs μs ns min h W kW MW GW mW Wh kWh MWh GWh TWh J kJ MJ GJ TJ PJ kcal V kV mV mA mAh Hz "
        "kHz MHz GHz Pa kPa hPa MPa bar psi mmHg °C °F ° mol mmol µmol μmol nmol pmol IU U mEq Gy mGy dB ppm ppb rpm "
        "bpm mph hp Nm kN kB KB MB GB TB KiB MiB GiB Mbps Gbps Mbit Gbit px",
    )
)

_SCALES = {
    word: int(power)
    for word, power in _by_spelling(
        {
            "3": "thousand|thousands|thous|tausend|tausenden|tsd|millier|milliers|千|천",
            "4": "万|萬",
            "5": "lakh|lakhs|十万",
            "6": "million|millions|millionen|mio|mill|mln|mn|millón|millones|百万|百萬|백만",
            "7": "crore|crores|千万|千萬",
            "8": "亿|億|억",
            "9": "billion|billions|bn|bln|bil|milliarde|milliarden|mrd|milliard|milliards|mds|mil millones|"
            "miles de millones|十亿|十億|10億",
            "12": "trillion|trillions|trn|billionen|billón|billones|万亿|萬億|兆",
        }
    ).items()
}
_LETTER_SCALES = {
    "k": 3,
    "m": 6,
    "mm": 6,
    "mil": 6,
    "b": 9,
    "md": 9,
    "cr": 7,
    "tn": 12,
    "mn": 6,
    "bn": 9,
}  # only beside a currency
_LEADING_SCALES = {"k": 3, "t": 3, "m": 6, "md": 9}

SCALE_WORD = re.compile(
    r"(?<![a-zà-ÿ])(?:miles de millones|mil millones|(?<=\ben )miles|miles(?= de )|mil(?=\.? dol)|"
    + "|".join(sorted((word for word in _SCALES if word[0].isalpha() and word[0].isascii()), key=len, reverse=True))
    + r")(?![a-zà-ÿ])|10億|[十百千万萬]?[万萬亿億]|千(?![米克瓦])|兆|백만|[천억](?=원)"
    r"|(?<![\d.,])(?:1[,. ]?)?(?<!\d )'?000(?:[,.]000)?(?:'?s|')?(?![\w]|[.,]\d)"
)
_FILLERS = re.compile(r"\b(?:in|en|of|de|d'|current|constant|chained|nominal|real|fy|(?:19|20)\d\d)(?:\b|(?<='))|[.,]")
_PER = re.compile(r" ?/ ?| (?:per|pro|je|par|por) ")
_SINGULAR = {f"{name}s": name for name in ("year", "month", "week", "day", "person", "household", "acre", "share")}
_LONGEST_PHRASE = 60


class Measure(NamedTuple):
    scale: int | None
    unit: str | None


def _abbreviations() -> dict[str, Measure]:
    """Forms such as "$m", "EURm", "k€" and "TEUR"."""
    signs = {spelling: code for spelling, code in _CURRENCIES.items() if " " not in spelling}
    found = {
        spelling + letters: Measure(power, code)
        for spelling, code in signs.items()
        for letters, power in _LETTER_SCALES.items()
        if not spelling.isalpha()
        or spelling.upper() == code
        or spelling == "rmb"
        or (spelling, letters) == ("rs", "cr")
    }
    for spelling in ("$", "€", "£", "eur", "usd", "chf", "gbp", "sek", "nok", "dkk"):
        found |= {lead + spelling: Measure(power, signs[spelling]) for lead, power in _LEADING_SCALES.items()}
    return found


_ABBREVIATIONS = _abbreviations()
_NOT_LETTERS = bytes(code if chr(code).isalpha() or chr(code) in "$%" else 32 for code in range(256))
_LETTERS_OR_SIGN = re.compile(r"[a-zà-ÿ]+|[^\s\d\x21-\x23\x26-\x7f]")
# Each begins with a literal, which is much the quickest to search for.
_LONE_SIGNS = (
    ("%", re.compile(r"%(?<!\d%)")),
    ("$", re.compile(r"\$(?! ?\(?\.?\d)")),
    ("illion", re.compile(r"illion\b(?<!\d [mb]illion)")),
    ("000", re.compile(r"000(?<![02-9,]000)(?<![\d,]1000)|000(?<=\b1,000)(?<![\d,]1,000)")),
)


@lru_cache(maxsize=16)  # each header is asked about several times in a row
def words_of(lower: str) -> frozenset[str]:
    """The words and signs of a lower-case text, for tests that let most texts skip the patterns."""
    if not lower.isascii():
        return frozenset(_LETTERS_OR_SIGN.findall(lower))
    if "$" in lower or "%" in lower:
        lower = lower.replace("$", " $ ").replace("%", " % ")
    return frozenset(lower.encode().translate(_NOT_LETTERS).decode().split())


def _vocabulary(*spellings: str) -> frozenset[str]:
    common = {"a", "c", "de", "us", "per", "new", "united", "states", "can", "point", "points", "basis", "pour", "por"}
    return words_of(" ".join(spellings).lower()) - common - {"$", "%", "million", "billion", "s"}


_MONEY_WORDS = _vocabulary(*_CURRENCIES, *_SCALES, *_ABBREVIATIONS, "percent", "prozent", "pourcentage", "porcentaje")
_MEASURE_WORDS = _MONEY_WORDS | _vocabulary(*_NAMED_UNITS, *_SYMBOLS)


def may_name_measure(text: str, only_money: bool = False) -> bool:
    """A quick test that most headers and sentences fail. Amounts such as "$5 million" do not count."""
    lower = text.lower()
    if not (_MONEY_WORDS if only_money else _MEASURE_WORDS).isdisjoint(words_of(lower)):
        return True
    for sign, pattern in _LONE_SIGNS:
        if sign in lower and pattern.search(lower):
            return True
    return lower == "s" or " (s)" in lower


def power_of(scale_word: str) -> int:
    """The power of ten of a match of `SCALE_WORD`."""
    return _SCALES.get(scale_word) or {"miles": 3, "mil": 6}.get(scale_word) or scale_word.count("0")


def read_unit(phrase: str) -> str | None:
    """The unit that a phrase names. Money per share, year or anything else keeps its currency's code."""
    if unit := _simple_unit(phrase):
        return unit
    top, *others = _PER.split(phrase)
    unit = _simple_unit(top) if others else None
    if unit is None or unit in CURRENCIES or unit == "cents":
        return unit
    below = [_simple_unit(other) for other in others]
    return "/".join([unit, *(_SINGULAR.get(other, other) for other in below if other)]) if all(below) else None


def _simple_unit(phrase: str) -> str | None:
    return phrase if phrase in _SYMBOLS else _NAMED_UNITS.get(phrase.lower().replace(".", ""))


@lru_cache(maxsize=4096)
def read_measure(phrase: str) -> Measure | None:
    """The scale and unit of a phrase that holds nothing else."""
    if len(phrase) > _LONGEST_PHRASE:
        return None
    if unit := read_unit(phrase):
        return Measure(None, unit)
    lower = phrase.lower()
    if word := SCALE_WORD.search(lower):
        rest = _without_fillers(f"{lower[: word.start()]} {lower[word.end() :]}")
        unit = read_unit(rest) or read_unit(rest.replace(" ", "")) or _symbol_in(phrase, rest)
        is_name = word[0] in ("mn", "bn", "mill", "bil", "mds") and word[0] not in phrase  # Minnesota, Brunei
        return Measure(power_of(word[0]), unit) if unit or not (rest or is_name) else None
    rest = _without_fillers(lower)
    if rest != lower and (unit := _symbol_in(phrase, rest) or read_unit(rest)):
        return Measure(None, unit)
    return _ABBREVIATIONS.get(rest.replace(" ", ""))


def _symbol_in(phrase: str, rest: str) -> str | None:
    """The unit that ends a phrase, in the letter case that `rest` has lost."""
    return read_unit(phrase[-len(rest) :]) if rest and phrase.lower().endswith(rest) else None


def _without_fillers(phrase: str) -> str:
    return " ".join(_FILLERS.sub(" ", phrase.replace("u.s.", "us ")).split())


_FOLDED = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    dict.fromkeys("−–—‒‐‑―﹣─", "-")
    | dict.fromkeys("’‘ʼ′´", "'")
    | dict.fromkeys("«\u00a0\u2007\u2009\u200a\u202f\u3000", " ")
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad", "")
    | dict(zip("￥￡〜【】〔〕٠١٢٣٤٥٦٧٨٩٫٬٪", "¥£~[]()0123456789.,%", strict=True))
    | {"℃": "°C", "℉": "°F", "㎡": "m²"}
)


_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


def _folded_run(run: re.Match[str]) -> str:
    return run[0].translate(_FOLDED)


def fold(text: str) -> str:
    """The text with one kind of dash, space and apostrophe, and with full-width forms made narrow."""
    return text if text.isascii() else " ".join(_NOT_ASCII.sub(_folded_run, text).split())
