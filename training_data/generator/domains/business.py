"""Invoices, product specifications and timetables."""

from training_data.generator import values
from training_data.generator.table import Maker, Node, Table, nodes, section
from training_data.generator.words import Words


def invoice(words: Words) -> Table:
    head, (quantity, unit_price, tax, amount) = words.group("invoice_columns")
    price = values.money(words)
    columns = [Node(quantity, values.whole(words, 1, 40)), Node(unit_price, price), Node(tax, values.percent(words))]
    columns = values.fields(words, words.randint(0, 1), ("code", "date")) + words.subset(columns, 1, 3)
    rows = nodes(values.distinct(words.product, words.randint(1, 8)))
    if words.chance(0.2):
        rows = [
            section(text, [*nodes(values.distinct(words.product, 3)), Node(words.total(), total=True)])
            for text in words.some("headings", 2, 3)
        ]
    rows += [Node(text, total=True) for text in words.some("invoice_totals", 1, 4)]
    for row in rows + [child for parent in rows for child in parent.children]:
        row.only_last_column = row.total
    title = f"{words.pick('invoice_titles')} {words.code()}"
    return Table(rows, [*columns, Node(amount, price)], head, title, numbered=words.chance(0.3))


def specification(words: Words) -> Table:
    kinds = ("measure", "measure", "measure", "yes_no", "phrase", "code", "money", "status")
    rows = values.fields(words, words.randint(2, 10), kinds)
    if words.chance(0.5):
        rows = [section(text, values.fields(words, 4, kinds)) for text in words.some("headings", 2, 4)]
    head = words.pick("stub_heads") * words.chance(0.6)
    if words.chance(0.3):
        limits = nodes(words.group("limits")[1], values.number(words, 2, 1))
        columns = [section(words.code(), limits)] if words.chance(0.4) else limits
        columns = [*columns, Node(words.pick("unit_heads"), values.one_of(words, *values.UNITS))]
        return Table(rows, values.fields(words, words.randint(0, 1), ("phrase",)) + columns, head, words.product())
    models = values.distinct(words.choice([words.code, words.coined, words.product]), words.randint(2, 5))
    columns = nodes(models if words.chance(0.7) else words.group("tiers")[1])
    if words.chance(0.2):
        columns = [section(words.pick("products"), columns)]
    return Table(rows, columns, head, words.product(), may_transpose=True)


def _clock(words: Words, minutes: int, step: int) -> Maker:
    """Times of day that advance at each call."""
    pattern = words.choice(["{:02}:{:02}", "{}:{:02}", "{}.{:02}", "{:02}{:02}"])

    def make() -> str:
        nonlocal minutes
        minutes += step
        return pattern.format(minutes // 60 % 24, minutes % 60)

    return make


def timetable(words: Words) -> Table:
    days = words.entries("weekdays")[: words.choice([3, 5, 5, 7])]
    start, title = words.randint(5, 10) * 60, words.organisation()
    if words.chance(0.4):
        clock = values.sometimes(words, _clock(words, start, words.randint(4, 35)), values.one_of(words, "—", "|"), 0.1)
        columns = nodes(values.distinct(words.choice([words.code, values.whole(words, 100, 999)]), words.randint(3, 8)))
        if words.chance(0.4):
            columns = [section(day, nodes(values.distinct(words.code, 3))) for day in days[-2:]]
        stops = nodes(values.distinct(words.place, words.randint(3, 12)), clock)
        return Table(stops, columns, words.pick("place_fields"), title, may_transpose=True)
    clock = _clock(words, start, words.choice([30, 45, 60]))
    slot = values.patterned("{}–{}", clock, clock) if words.chance(0.5) else clock
    entry = words.choice([values.one_of(words, *words.entries("subjects")), words.person])
    rows = nodes(values.distinct(slot, words.randint(3, 8)), entry)
    if words.chance(0.3):
        rows = [section(day, nodes(values.distinct(slot, 3))) for day in days[:3]]
        return Table(rows, values.fields(words, 3, ("person", "place", "phrase")), words.pick("time_heads"), title)
    return Table(rows, nodes(days), words.pick("time_heads") * words.chance(0.6), title, may_transpose=True)
