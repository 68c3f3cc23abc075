"""Values that have no header above or beside them."""

from dataclasses import replace

from training_data.generator import values
from training_data.generator.draft import Draft
from training_data.generator.sheet import Cell, Sheet, in_sequence
from training_data.generator.table import nodes
from training_data.generator.words import Words

KINDS = ("person", "organisation", "place", "code", "date")


def _cover_line(words: Words, kind: str, caption: str) -> tuple[str, str]:
    digits = f"{words.randrange(10**7):07}"
    special = {
        "address": f"{words.randint(1, 9900)} {words.coined()} {words.choice(['Street', 'Avenue'])}, {words.place()}",
        "zip": digits[:5],
        "tax": f"{words.randint(10, 98)}-{digits}",
        "file": f"001-{digits[:5]}",
        "phone": f"({words.randint(201, 989)}) {digits[:3]}-{digits[3:]}",
        "state": words.choice(["Delaware", "Delaware", "Nevada", "Maryland", "New York", "Ohio", words.place()]),
    }
    return special[kind] if kind in special else values.maker(words, kind)(), caption


def captioned(words: Words) -> Sheet:
    """Each value has its caption underneath."""
    if words.language == "en" and words.chance(0.65):
        groups = words.groups("captions", words.randint(2, 6))
        pairs = [_cover_line(words, kind, words.choice(captions)) for kind, captions in groups]
    else:
        pairs = [(field.make(), field.text) for field in values.fields(words, words.randint(3, 7), KINDS) if field.make]
    across, step = words.choice([1, 2, 2, 2, 3, 3]), words.randint(1, 2)
    value = Cell(role="B", bold=words.chance(0.65), ruled=words.chance(0.5), align=words.choice(["center"] * 3 + [""]))
    caption = Cell(role="C", italic=words.chance(0.25), align=value.align)
    pattern, spaced, wrap = "({})" if words.space else "（{}）", words.chance(0.4), words.chance(0.3)
    rows: list[list[Cell]] = []
    for start in range(0, len(pairs), across):
        block: list[list[Cell]] = [[], [], []]
        for place, (text, name) in enumerate(pairs[start : start + across]):
            parts = pattern.format(name).split(" ")
            middle = len(parts) // 2 if wrap and len(parts) > 3 else len(parts)
            block[0].append(replace(value, text=text, column=place * step))
            for row, line in zip(block[1:], (parts[:middle], parts[middle:]), strict=True):
                row.extend([replace(caption, text=" ".join(line), column=place * step)] if line else [])
        rows += [[]] * bool(rows and spaced) + [row for row in block if row]
    return Sheet(rows, stub_width=across * step, linked=False)


def self_labelled(words: Words) -> Sheet:
    """Every cell is its own `Key: value`."""
    across = words.choice([1, 2, 2, 3])
    fields = values.fields(words, across * words.randint(3, 7))
    texts = [f"{field.text}{words.colon}{words.space}{field.make()}" for field in fields if field.make]
    draft = Draft(words, 0, nodes(words.some("headings", across, across)))
    draft.align = ""
    if words.chance(0.3):
        draft.header([], 0)
    else:
        draft.title(0.15)
    texts += [""] * (-len(texts) % across)
    for start in range(0, len(texts), across):
        draft.line([], texts[start : start + across])
    return draft


def like_items(words: Words) -> Sheet:
    """One list, broken into columns."""
    make = values.maker(words, words.choice([*KINDS, "organisation", "product", "topic"]))
    across, mark = words.randint(2, 5), words.choice(["", "", "", "", "• "])
    items = values.distinct(make, across * words.randint(2, 8))
    items = sorted(items) if words.chance(0.5) else items
    look = Cell(role="B", align=words.choice(["", "", "center"]))
    cells = [replace(look, text=mark + item) for item in items]
    return Sheet([in_sequence(cells[start : start + across]) for start in range(0, len(cells), across)], across)
