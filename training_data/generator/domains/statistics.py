"""Official statistics: deep stubs, crossed dimensions and time series."""

from training_data.generator import values
from training_data.generator.table import Node, Table, depth, leaves, nodes, section, walk
from training_data.generator.words import Words


def release(words: Words) -> Table:
    rows = words.weighted({_characteristics: 5, _breakdown: 5, _crossed: 4, _series: 3, _regions: 2})(words)
    columns = _columns(words)
    missing = values.one_of(words, *words.sample(["..", "x", "F", "–", "(NA)", "*", "...", "n/a", "(D)", "0"], 2))
    flagged, gaps = words.choice([0, 0, 0, 0.1]), words.choice([0, 0, 0.04, 0.15])
    digits, decimals, grouped = words.randint(2, 6), words.randint(0, 1), words.chance(0.7)
    uniform = words.chance(0.5)
    for column in leaves(columns):
        if not uniform:
            digits, decimals = words.choice([(2, 1), (2, 1), (4, 0), (5, 0), (3, 1)])
        figure = values.number(words, digits, decimals, grouped)
        flag = values.patterned(words.choice(["{}*", "{} E", "{}p", "−{}", "({})"]), figure)
        column.make = values.sometimes(words, values.sometimes(words, figure, flag, flagged), missing, gaps)
    table = Table(rows, columns, title=words.title(), may_transpose=True)
    table.stub_head = words.pick("stub_heads") if words.chance(0.6) else ""
    if words.chance(0.25):
        table.unit = words.pick("statistical_units")
    elif words.chance(0.1):
        table.column_unit = words.choice(["%", "(%)", "'000", "(1,000)"])
    if depth(columns) == 1 and len(leaves(rows)) < 9 and words.chance(0.15):
        table.columns, table.next_columns = (
            [section(year, [Node(column.text, column.make) for column in columns])] for year in words.years(2)
        )
    return table


def _characteristics(words: Words) -> list[Node]:
    groups = words.groups("dimensions", words.randint(2, 5))
    rows = [section(heading, nodes(words.subset(members, 2, 5))) for heading, members in groups]
    if words.chance(0.5):
        rows.insert(words.choice([0, 0, len(rows)]), Node(words.total(), total=True))
    return rows


def _breakdown(words: Words) -> list[Node]:
    """Parents have values of their own, and branches go to uneven depths."""

    def branch(levels: int, most: int) -> list[Node]:
        _, members = words.group("dimensions")
        children = nodes(words.subset(members, 2, most))
        for child in children:
            if levels > 1 and words.chance(0.5):
                child.children = branch(levels - 1, 3)
        return [section(words.pick("of_which"), children)] if levels == 1 and words.chance(0.1) else children

    rows = branch(words.randint(2, 3), 5)
    if depth(rows) < 4 and words.chance(0.4):
        return [Node(words.choice([words.total(), words.pick("topics")]), children=rows)]
    return [*rows, Node(words.total(), total=True)] if words.chance(0.4) else rows


def _crossed(words: Words) -> list[Node]:
    levels = [words.subset(members, 2, 3) for _, members in words.groups("dimensions", words.choice([2, 2, 2, 3]))]
    if words.chance(0.3):
        levels[words.choice([0, -1])] = words.years(words.randint(2, 3))
    closed, valued = words.chance(0.3), words.chance(0.25)
    total = words.total()

    def branch(level: int) -> list[Node]:
        if level == len(levels) - 1:
            return nodes(levels[level]) + [Node(total, total=True)] * (closed and not valued)
        return [Node(text, children=branch(level + 1), has_values=valued) for text in levels[level]]

    return branch(0)


def _series(words: Words) -> list[Node]:
    if words.chance(0.5):
        return nodes(words.years(words.randint(2, 16)))
    parts = words.choice([words.entries("months")[: words.randint(3, 6)], words.group("quarters")[1]])
    valued = words.chance(0.3)
    return [Node(year, children=nodes(parts), has_values=valued) for year in words.years(words.randint(1, 3))]


def _regions(words: Words) -> list[Node]:
    rows = nodes(values.distinct(words.place, words.randint(2, 18)))
    if words.chance(0.4):
        rows.insert(words.choice([0, len(rows)]), Node(words.total(), total=True))
    return rows


def _columns(words: Words) -> list[Node]:
    def level(most: int) -> tuple[str, list[str]]:
        if words.chance(0.3):
            return words.pick("topics"), words.years(words.randint(2, most))
        heading, members = words.group(words.choice(["dimensions", "measures"]))
        return heading, words.subset(members, 2, most)

    (heading, outer), (_, inner) = level(3), level(3)
    match words.weighted({"flat": 5, "headed": 3, "crossed": 5, "uneven": 3, "deep": 1, "single": 1}):
        case "flat":
            return nodes(level(8)[1])
        case "single":
            return nodes(inner[:1])
        case "headed":
            columns = [section(heading, nodes(outer))]
        case "crossed":
            columns = [section(text, nodes(inner)) for text in outer]
        case "uneven":
            columns = [section(text, nodes(members)) for text, members in (level(4), level(3))]
        case _:
            columns = [section(heading, [section(text, nodes(inner)) for text in outer])]
    if words.chance(0.35) and sum(1 for _ in walk(columns)) < 12:
        columns.insert(words.choice([0, len(columns)]), Node(words.total()))
    return columns
