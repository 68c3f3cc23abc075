"""Makers of cell values. A maker keeps one format, as a real row or column does."""

from training_data.generator.table import Maker, Node
from training_data.generator.words import Words

SEPARATORS = {"de": ".,", "es": ".,", "fr": "\u00a0,"}
CURRENCIES = {"en": "$$$$£€", "zh": "¥", "ja": "¥"}
UNITS = ("mm", "cm", "kg", "g", "V", "W", "kW", "MHz", "GB", "°C", "dB", "L", "km", "m²", "h", "bar", "rpm", "mA")
MARKS = (("✓", "✗"), ("●", "○", "–"), ("X", ""), ("✓", ""), ("+", "++", "−"), ("Y", "N"))
TEXT_KINDS = ("person", "organisation", "place", "phrase", "prose", "status", "yes_no", "code", "date")
NUMBER_KINDS = ("count", "money", "percent", "measure", "score", "year")


def number(words: Words, digits: int, decimals: int = 0, grouped: bool = True) -> Maker:
    marks = str.maketrans(",.", SEPARATORS.get(words.language, ",."))
    pattern = f"{',' if grouped else ''}.{decimals}f"
    return lambda: format(10 ** words.uniform(digits - 1.8, digits), pattern).translate(marks)


def patterned(pattern: str, *makers: Maker) -> Maker:
    return lambda: pattern.format(*(make() for make in makers))


def sometimes(words: Words, make: Maker, other: Maker, probability: float) -> Maker:
    return lambda: other() if words.chance(probability) else make()


def one_of(words: Words, *options: str) -> Maker:
    return lambda: words.choice(options)


def whole(words: Words, low: int, high: int) -> Maker:
    return lambda: str(words.randint(low, high))


def currency(words: Words) -> str:
    return words.choice(CURRENCIES.get(words.language, "€"))


def money(words: Words) -> Maker:
    symbol = currency(words)
    pattern = words.choice(["{}", f"{{}} {symbol}" if words.language in SEPARATORS else f"{symbol}{{}}"])
    return patterned(pattern, number(words, words.randint(2, 6), words.choice([0, 2, 2])))


def percent(words: Words) -> Maker:
    return patterned(words.choice(["{}%", "{}%", "{} %", "{}"]), number(words, 2, words.choice([0, 1, 1, 2])))


def date(words: Words) -> Maker:
    pattern, year = words.pick("date_patterns"), words.year()

    def make() -> str:
        month = words.randint(1, 12)
        name = words.entries("months")[month - 1]
        return pattern.format(d=words.randint(1, 28), m=month, month=name, y=year + words.randint(0, 2))

    return make


def maker(words: Words, kind: str) -> Maker:
    """A maker for one of the kinds that have a list of field names in the vocabulary."""
    match kind:
        case "count":
            return number(words, words.randint(2, 6), grouped=words.chance(0.7))
        case "measure":
            return patterned(f"{{}} {words.choice(UNITS)}", number(words, words.randint(2, 3), words.randint(0, 1)))
        case "score":
            return whole(words, 0, words.choice([5, 12, 40, 100]))
        case "year":
            return whole(words, words.randint(1900, 2015), 2030)
        case "status":
            return one_of(words, *words.group("statuses")[1])
        case "yes_no":
            return one_of(words, *(words.entries("yes_no") if words.chance(0.6) else words.choice(MARKS)))
        case "money" | "percent" | "date":
            return {"money": money, "percent": percent, "date": date}[kind](words)
    makers: dict[str, Maker] = {
        "person": words.person,
        "organisation": words.organisation,
        "place": words.place,
        "product": words.product,
        "phrase": words.phrase,
        "prose": words.prose,
        "code": words.code,
        "topic": lambda: words.pick("topics"),
    }
    return makers[kind]


def fields(words: Words, count: int, kinds: tuple[str, ...] = TEXT_KINDS + NUMBER_KINDS) -> list[Node]:
    """Up to `count` differently named properties, each with a maker of fitting values."""
    named = {words.pick(f"{kind}_fields"): kind for kind in words.choices(kinds, k=count)}
    return [Node(name, maker(words, kind)) for name, kind in named.items()]


def distinct(make: Maker, count: int) -> list[str]:
    return list(dict.fromkeys(make() for _ in range(count)))
