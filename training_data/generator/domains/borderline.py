"""Tables in which the edge between header and data is easy to misplace."""

from dataclasses import replace

from training_data.generator import values
from training_data.generator.draft import Draft, labels
from training_data.generator.sheet import Cell, Sheet
from training_data.generator.table import Node, nodes
from training_data.generator.words import Words


def ticks(words: Words) -> Sheet:
    """Many rows have only a label, because their ticks were images."""
    name = words.choice([words.person, words.coined, words.product])
    options = words.group("tiers")[1] if words.chance(0.4) else values.distinct(name, words.randint(3, 9))
    draft = Draft(words, 1, nodes(options))
    draft.banner.bold, draft.align = True, "center"
    draft.header([words.pick("stub_heads") * words.chance(0.5)])
    mark, kept = words.choice("✓✓✔●•■Xü"), words.choice([0, 0.15, 0.4, 0.7])
    # Where only weight marks a section, a dialect without styles would hide the links.
    draft.linked, indent = words.chance(0.4), words.randint(0, 1)
    for heading in words.some("headings", 1, 4):
        draft.open_section(heading + words.colon * draft.linked)
        for text in words.some(words.choice(["topics", "yes_no_fields", "phrases"]), 2, 7):
            density = 0.6 * words.chance(kept)
            draft.line([Cell(text, "R", indent=indent)], [mark * words.chance(density) for _ in options])
    if words.chance(0.4):
        draft.section = []
        draft.line([Cell(words.total(), "R", bold=True)], [str(words.randint(1, 12)) for _ in options])
    return draft


def statement_edges(words: Words) -> Sheet:
    """A unit line wrapped down the corner, and section rows right under the header or at the very end."""
    draft = Draft(words, 1, nodes(words.years(words.randint(2, 4)), values.money(words)))
    unit = words.group("wrapped_units")[1] if words.chance(0.75) else [""]
    tiers = [words.pick("periods"), words.pick("column_units")][: len(unit) - 1]
    for text in tiers[:1]:
        draft.header_row(["", *[text] * len(draft.columns)])
        if words.chance(0.7):
            group = draft.rows[-1][1]
            group.colspan, draft.rows[-1][2:] = len(draft.columns), []
            draft.above = [[group] for _ in draft.columns]
    draft.header([""], 0)
    for text in tiers[1:]:
        draft.header_row(["", *[text] * len(draft.columns)])
    look = Cell(role="T", italic=words.chance(0.4), bold=words.chance(0.3))
    for row, text in zip(draft.rows, unit, strict=True):
        row[0] = replace(look, text=text)
    *groups, (last, _) = words.groups("accounts", words.randint(2, 4))
    colon, indent = words.colon * words.chance(0.5), words.randint(0, 1)
    for heading, members in groups:
        draft.open_section(heading + colon)
        for text in words.subset(members, 2, 5):
            draft.line([Cell(text, "R", indent=indent)])
    if words.chance(0.45):
        draft.open_section(last + colon)
    return draft


def text_rows(words: Words) -> Sheet:
    """One thing a column, with rows of words among the rows of figures, often first."""
    name = words.choice([words.coined, words.place, words.organisation, words.code])
    draft = Draft(words, 1, nodes(values.distinct(name, words.randint(2, 6))))
    draft.header([words.pick("stub_heads") * words.chance(0.4)], 0.1)
    head, members = words.group("text_rows")
    worded = [Node(head, values.one_of(words, *members)), *values.fields(words, 2, ("status", "place", "yes_no"))]
    fields = values.fields(words, words.randint(3, 8), values.NUMBER_KINDS)
    for field in words.subset(worded, 1, 3):
        fields.insert(words.choice([0, 0, words.randint(0, len(fields))]), field)
    for field in fields:
        draft.line(labels(field.text), [field.make() for _ in draft.columns if field.make])
    return draft


def long_corner(words: Words) -> Sheet:
    """The first cell reaches from the header row down beside the data, and so labels those rows."""
    columns = nodes(words.years(words.randint(2, 5)), values.maker(words, words.choice(["count", "money", "percent"])))
    draft = Draft(words, 2, columns if words.chance(0.5) else values.fields(words, 4, values.NUMBER_KINDS))
    draft.header(["", words.pick("stub_heads") * words.chance(0.4)], 0)
    groups = words.groups(words.choice(["dimensions", "accounts"]), words.choice([1, 1, 2, 3]))
    bold = words.chance(0.6)
    for place, (heading, members) in enumerate(groups):
        texts = words.subset(members, 2, 5)
        outer = Cell(heading, "R", rowspan=len(texts) + (place == 0), bold=bold)
        if place:
            draft.line([outer, Cell(texts.pop(0), "R", 1)])
        else:
            draft.rows[0][0] = outer
        for text in texts:
            draft.line([Cell(text, "R", 1)], outer=[outer])
    return draft


def small(words: Words) -> Sheet:
    """A marked header row over a few plain rows."""
    kind = words.choice(["person", "person", "organisation", "place", "product", "topic", "code"])
    head, names = words.pick(f"{kind}_fields"), values.distinct(values.maker(words, kind), words.randint(1, 3))
    if words.chance(0.25):
        head, members = words.group(words.choice(["dimensions", "accounts"]))
        names = words.subset(members, 1, 3)
    columns = values.fields(words, words.randint(1, 2))
    if words.chance(0.2):
        columns = nodes(words.years(words.randint(1, 2)), values.maker(words, "count"))
    draft = Draft(words, 1, columns)
    draft.head.bold = draft.plain_labels = True
    draft.header([head], 0)
    for name in names:
        draft.line(labels(name))
    return draft
