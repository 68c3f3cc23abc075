"""Financial statements and the notes to them."""

from training_data.generator import values
from training_data.generator.table import Maker, Node, Table, leaves, nodes, section, walk
from training_data.generator.words import Words


def statement(words: Words) -> Table:
    shapes = {_single_list: 6, _sections: 7, _balance_sheet: 2, _roll_forward: 2, _maturities: 1, _segments: 2}
    rows = words.weighted(shapes)(words)
    _add_amounts(rows, words)
    columns, next_columns = _columns(words)
    table = Table(rows, columns, title=words.pick("statement_titles"), may_transpose=words.chance(0.3))
    if len(leaves(rows)) < 10 and words.chance(0.4):
        table.next_columns = next_columns
    if words.chance(0.45):
        table.unit = words.pick("money_units")
    elif words.chance(0.2):
        table.column_unit = words.pick("column_units")
    if words.chance(0.3 if words.space else 0.9):
        table.stub_head = words.pick("stub_heads")
    elif not table.next_columns and words.chance(0.15):
        table.stub_head = words.choice([words.pick("periods"), words.pick("period_dates").format(words.year())])
    if words.chance(0.07):
        reference = values.sometimes(words, values.whole(words, 2, 30), str, 0.5)
        table.columns = [Node(words.pick("note_heads"), reference), *columns]
        table.next_columns, table.column_unit, table.may_transpose = [], "", False
    elif len(leaves(columns)) < 3 and not table.next_columns and words.chance(0.12):
        table.columns, table.column_unit = [Node("")], ""
    return table


def _account(words: Words, heading: str, items: list[str], closed: bool) -> Node:
    children = nodes(words.subset(items, 2, 6))
    if words.chance(0.12):
        inner, members = words.group("accounts")
        children.insert(words.randint(0, len(children)), section(inner, nodes(words.subset(members, 2, 3))))
    if closed:
        children.append(Node(words.total(heading if words.chance(0.8) else ""), total=True))
    return section(heading, children)


def _single_list(words: Words) -> list[Node]:
    heading, items = words.group("accounts")
    rows = nodes(words.subset(items, 1, 9))
    if len(rows) > 1 and words.chance(0.7):
        rows.append(Node(words.choice([words.total(), words.total(heading), words.pick("results")]), total=True))
    return rows


def _sections(words: Words) -> list[Node]:
    rows = nodes(words.some("results", 1, 2)) if words.chance(0.25) else []
    closed, valued = words.chance(0.7), words.chance(0.15 if words.space else 0.4)
    for heading, items in words.groups("accounts", words.randint(1, 4)):
        account = _account(words, heading, items, closed and not valued)
        account.has_values = valued
        rows.append(account)
        if words.chance(0.3):
            rows += [Node(text, total=words.chance(0.5)) for text in words.some("results", 1, 2)]
    return rows


def _balance_sheet(words: Words) -> list[Node]:
    rows = []
    for side, parts in words.groups("statement_sides", 2):
        children = [_account(words, part, words.group("accounts")[1], True) for part in words.subset(parts, 1, 2)]
        children += nodes(words.subset(words.group("accounts")[1], 0, 3))
        rows.append(section(side, [*children, Node(words.total(side), total=True)]))
    return rows


def _roll_forward(words: Words) -> list[Node]:
    year, balance, rows = words.year(), words.pick("balances"), []
    for offset in range(words.randint(1, 3)):
        rows += [Node(balance.format(year + offset), total=True), *nodes(words.some("movements", 2, 4))]
    return [*rows, Node(balance.format(year + offset + 1), total=True)]


def _maturities(words: Words) -> list[Node]:
    years = sorted(words.years(words.randint(3, 5)))
    return [*nodes([*years, words.pick("thereafter")]), Node(words.total(), total=True)]


def _segments(words: Words) -> list[Node]:
    headings = words.choice([words.years(2), values.distinct(words.place, 3), words.some("results", 2, 3)])
    items = words.subset(words.group(words.choice(["accounts", "dimensions"]))[1], 2, 4)
    closing = [words.total()] if words.chance(0.6) else []
    return [section(text, nodes(items) + [Node(total, total=True) for total in closing]) for text in headings]


def _add_amounts(rows: list[Node], words: Words) -> None:
    digits, decimals = words.randint(3, 7), words.choice([0, 0, 0, 1, 2] if words.space else [0, 2, 2])
    symbol = values.currency(words) if words.language == "en" and words.chance(0.7) else ""
    negative = words.choice(["({})", "({})", "-{}"]) if words.language == "en" else "-{}"
    nil, everywhere = values.one_of(words, words.choice("——–-")), words.chance(0.15)

    def amount(prefix: str) -> Maker:
        figure = values.number(words, digits - words.randint(0, 1), decimals)
        signed = values.sometimes(words, figure, values.patterned(negative, figure), words.choice([0, 0, 0.2, 0.9]))
        return values.patterned(prefix + "{}", values.sometimes(words, signed, nil, 0.06))

    for index, node in enumerate(path[-1] for path in walk(rows) if path[-1].has_values):
        node.make = amount(symbol if everywhere or index == 0 or node.total else "")
        if index and not node.total and words.chance(0.04):
            node.make = values.percent(words)


def _columns(words: Words) -> tuple[list[Node], list[Node]]:
    """The column tree and, for some shapes, the one for the period before."""
    years = words.years(words.weighted({1: 1, 2: 7, 3: 3, 5: 1}))
    spans = words.some("periods", 2, 2)
    heading, parts = words.group("account_columns")
    parts = words.subset(parts, 2, 5)
    dated = words.pick("period_dates")
    earlier, later = (dated.format(year) for year in words.years(2))
    match words.weighted({"years": 4, "period": 4, "periods": 3, "change": 2, "parts": 5, "both": 3, "deep": 1}):
        case "years":
            return nodes(years if words.chance(0.5) else map(dated.format, years)), []
        case "period":
            return [section(spans[0], nodes(years))], [section(spans[1], nodes(years))]
        case "periods":
            return [section(span, nodes(years[:3])) for span in spans], []
        case "change":
            change = [Node(text, values.percent(words)) for text in words.some("changes", 1, 2)]
            return [section(spans[0], nodes(years)), *change] if words.chance(0.6) else nodes(years) + change, []
        case "parts" if words.chance(0.4):
            return [section(heading, nodes(parts)), Node(words.total())] if words.chance(0.5) else nodes(parts), []
        case "parts":
            return [section(later, nodes(parts))], [section(earlier, nodes(parts))]
        case "both":
            return [section(period, nodes(parts[:3])) for period in (later, earlier)], []
    return [section(spans[0], [section(year, nodes(parts[:2])) for year in years[:3]])], []
