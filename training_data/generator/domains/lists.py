"""Lists of things, tables of text alone, and tables without row headers."""

from training_data.generator import values
from training_data.generator.table import Node, Table, nodes, section
from training_data.generator.words import Words


def entities(words: Words) -> Table:
    """One thing a row, named in the first column."""
    kind = words.choice(["person", "person", "organisation", "place", "product", "code", "date", "topic", "year"])
    name = values.maker(words, kind)
    rows = nodes(values.distinct(name, words.choice([1, 2, 3, 4, 5, 6, 8, 12, 18])))
    if kind == "year":
        rows.sort(key=lambda row: row.text)
    if words.chance(0.22):
        headings = words.choice([words.years(3), words.subset(words.group("dimensions")[1], 2, 3)])
        rows = [section(text, nodes(values.distinct(name, words.randint(1, 4)))) for text in headings]
    columns = values.fields(words, words.randint(1, 6))
    if words.chance(0.2):
        columns = nodes(words.subset(words.group("standings")[1], 4, 8), values.maker(words, "score"))
    elif words.chance(0.25):
        grouped = section(words.pick("headings"), values.fields(words, 3, values.NUMBER_KINDS))
        columns = [*columns[:3], grouped]
    table = Table(rows, columns, words.pick(f"{kind}_fields"), words.title(), may_transpose=words.chance(0.5))
    table.numbered = words.chance(0.15)
    if len(rows) > 2 and words.chance(0.07):
        table.columns = [Node("", field.make) for field in values.fields(words, words.randint(1, 3))]
    return table


def comparison(words: Words) -> Table:
    """No figures: only position, markup and wording tell headers from the body."""
    kinds = ("phrase", "phrase", "prose", "status", "yes_no")
    if words.chance(0.5):
        kind = words.choice(["topic", "topic", "product", "code", "organisation"])
        rows = nodes(values.distinct(values.maker(words, kind), words.randint(1, 8)))
        if words.chance(0.2):
            rows = nodes(values.distinct(lambda: words.prose(1), words.randint(2, 5)))
        columns = values.fields(words, words.randint(1, 4), (*kinds, "prose", "person"))
        return Table(rows, columns, words.pick(f"{kind}_fields"), words.title(), numbered=words.chance(0.1))
    rows = values.fields(words, words.randint(2, 9), kinds)
    if words.chance(0.3):
        rows = [section(text, values.fields(words, 3, kinds)) for text in words.some("headings", 2, 3)]
    options = values.distinct(words.choice([words.coined, words.organisation, words.place]), words.randint(2, 4))
    columns = nodes(options if words.chance(0.6) else words.group("tiers")[1])
    return Table(rows, columns, words.pick("stub_heads") * words.chance(0.5), words.title(), may_transpose=True)


def readings(words: Words) -> Table:
    """No column names the rows, and sometimes no row names the columns."""
    rows = nodes([""] * words.choice([1, 1, 2, 3, 5, 8]))
    if words.chance(0.3):
        make = values.number(words, words.randint(1, 4), words.randint(0, 3))
        return Table(nodes([""] * words.randint(2, 8), make), nodes([""] * words.randint(2, 7)))
    columns = values.fields(words, words.randint(3, 7), ("money", "percent", "measure", "count"))
    if words.chance(0.4):
        columns = nodes(words.years(words.randint(2, 6)), values.money(words))
    if words.chance(0.3):
        columns = [section(words.pick("topics"), columns)]
    return Table(rows, columns, title=words.title())
