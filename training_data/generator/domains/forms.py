"""Keys and values: forms, fact sheets and infoboxes."""

from dataclasses import replace

from training_data.generator import values
from training_data.generator.sheet import Cell, Sheet, in_sequence
from training_data.generator.table import Node
from training_data.generator.words import Words


def form(words: Words) -> Sheet:
    blocks = words.weighted({1: 11, 2: 7, 3: 2})
    width = 2 * blocks
    key = Cell(role="R", bold=words.chance(0.55), shaded=words.chance(0.25), align=words.choice(["", "", "right"]))
    banner = Cell(colspan=width, bold=words.chance(0.8), shaded=words.chance(0.5), align=words.choice(["center", ""]))
    colon = words.colon if words.chance(0.3) else ""
    unfilled = words.choice([0, 0, 0, 0.15])

    def pair(field: Node, above: list[Cell]) -> list[Cell]:
        assert field.make is not None
        label = replace(key, text=field.text + colon)
        return [label, Cell("" if words.chance(unfilled) else field.make(), "B", row_headers=[*above, label])]

    def pairs(count: int, above: list[Cell]) -> list[list[Cell]]:
        fields = values.fields(words, count * blocks)
        rows: list[list[Cell]] = []
        while fields:
            taken = 1 if rows and words.chance(0.15) else blocks
            row = [cell for field in fields[:taken] for cell in pair(field, above)]
            row[-1].colspan += width - len(row)
            rows.append(in_sequence(row))
            fields = fields[taken:]
        return rows

    rows = []
    if words.chance(0.45):
        title = words.choice([words.person, words.organisation, words.product, words.place, words.title])()
        rows.append([replace(banner, text=title, role="T")])
    elif blocks == 1 and words.chance(0.2):
        return _headed(words, pairs(words.randint(2, 9), []))
    if words.chance(0.35):
        rows += pairs(words.randint(1, 3), []) if rows else []
        for heading in words.some("headings", 2, 3):
            cell = replace(banner, text=heading, role="R")
            rows += [[cell], *pairs(words.randint(2, 4), [cell])]
    else:
        rows += pairs(words.randint(2, 9), [])
    if words.chance(0.08):
        note = words.pick("notes").format(name=words.organisation(), year=words.year(), text=words.prose(1))
        rows.append([Cell(note, "N", colspan=width)])
    return Sheet(rows)


def _headed(words: Words, rows: list[list[Cell]]) -> Sheet:
    """The pairs under a header row such as "Property, Value"."""
    key, (value, *_) = words.group("pair_heads")
    bold = words.chance(0.75)
    header = in_sequence([Cell(key, "S", bold=bold), Cell(value, "C", bold=bold)])
    for _label, cell in rows:
        cell.column_headers = header[1:]
    return Sheet([header, *rows])
