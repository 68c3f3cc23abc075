"""Spreadsheets of a statistical yearbook: codes and units in the stub, bare figures, blank rows and long notes."""

from training_data.generator import values
from training_data.generator.draft import Draft, labels
from training_data.generator.sheet import Cell, Sheet
from training_data.generator.table import Maker, Node
from training_data.generator.words import Words


def _figure(words: Words) -> Maker:
    make = values.number(words, words.randint(2, 7), words.choice([0, 0, 0, 1, 3]), grouped=words.chance(0.2))
    return values.sometimes(words, make, values.one_of(words, "(NA)", "(D)", "(Z)", "–"), words.choice([0, 0, 0.1]))


def _code(words: Words) -> Maker:
    digits = words.choice([2, 2, 3, 5])

    def make() -> str:
        code = words.randint(1, 6 * 10 ** (digits - 1))
        ranged = f"{code}-{code + words.randint(1, 3)}"
        return words.weighted({f"{code:0{digits}}": 16, ranged: 3 * (digits < 5), "(X)": 1})

    return make


def _stub(words: Words, last_year: int) -> tuple[list[str], list[list[str]]]:
    """The stub heads, and the labels of each row."""
    if words.chance(0.3):
        step = words.choice([1, 1, 1, 5])
        years = range(last_year - step * words.randint(4, 24), last_year + 1, step)
        return [words.pick("period_heads")], [[str(year)] for year in years]
    head, names = words.group("dimensions")
    if len(names) < 5:
        head, names = words.pick("place_fields"), values.distinct(words.place, words.randint(5, 22))
    extras = words.weighted({("code",): 6, ("unit",): 3, ("code", "unit"): 1, ("code", "code"): 1})
    if extras == ("unit",) and words.chance(0.6):
        head, names = words.pick("stub_heads"), words.some("topics", 4, 14)
    makers = [
        _code(words) if extra == "code" else values.one_of(words, *words.some("row_units", 2, 4)) for extra in extras
    ]
    heads = [head, *(words.pick(f"{extra}_heads") for extra in extras)]
    rows = [[name, *(make() for make in makers)] for name in [words.total()] * words.chance(0.5) + names]
    if extras == ("code",) and words.chance(0.3):
        return heads[::-1], [row[::-1] for row in rows]
    return heads, rows


def yearbook(words: Words) -> Sheet:
    year = words.year()
    heads, stub = _stub(words, year)
    by_year = len(heads) > 1 and words.chance(0.6)
    texts = [str(year - back) for back in range(words.randint(2, 9), 0, -1)]
    texts = texts if by_year else words.subset(words.group("dimensions")[1], 3, 8)
    draft = Draft(words, len(heads), [Node(text, _figure(words)) for text in texts])
    airy = words.choice([0, 0.5, 1])
    draft.title(0.7)
    draft.gap(airy)
    if draft.rows and words.chance(0.3):
        draft.rows += [[Cell(words.pick("see_notes"), "N", link=True)], []]
    draft.header(heads, 0.3)
    if not by_year and words.chance(0.55):
        units = words.some("row_units", 1, 3)
        pattern, corner = words.choice(["{}", "({})"]), words.pick("unit_heads") * words.chance(0.5)
        draft.header_row([corner, *[""] * (len(heads) - 1), *(pattern.format(words.choice(units)) for _ in texts)])
        draft.rows[-1][0].role = "C"
    draft.gap(airy)
    for row in stub:
        figure = _figure(words)
        draft.line(labels(*row), [figure() for _ in texts] if by_year else None)
        draft.gap(airy / 4)
    for name in ("symbols", "notes"):
        if words.chance(0.65):
            draft.notes(words.some(name, 1, 4))
    draft.rows += [[] for _ in range(words.choice([0, 0, 2, 5]))]
    return draft
