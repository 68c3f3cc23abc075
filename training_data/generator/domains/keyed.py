"""Tables whose rows need two keys, and look-alikes whose rows need one."""

from training_data.generator import values
from training_data.generator.draft import Draft, labels
from training_data.generator.headers import halves
from training_data.generator.sheet import Cell, Sheet
from training_data.generator.table import Node, nodes
from training_data.generator.words import Words

FIGURES = ("count", "money", "money", "percent", "measure", "score")


def two_keys(words: Words) -> Sheet:
    return words.weighted({_officers: 5, _entities: 8, _year_first: 2, _ragged: 2, _year_as_attribute: 3})(words)


def _figures(words: Words) -> list[Node]:
    if words.chance(0.25):
        return nodes(words.group("measures")[1], values.maker(words, "count"))
    return values.fields(words, words.randint(1, 6), FIGURES)


def _names(words: Words, most: int) -> tuple[str, list[str]]:
    if words.chance(0.3):
        head, names = words.group(words.choice(["dimensions", "holdings"]))
        return head, words.subset(names, 2, most)
    kind = words.choice(["person", "organisation", "place", "product", "topic"])
    return words.pick(f"{kind}_fields"), values.distinct(values.maker(words, kind), words.randint(2, most))


def _years(words: Words, count: int) -> list[str]:
    last = words.year()
    return [str(last - back) for back in range(count)] if words.chance(0.7) else words.years(count)


def _second_key(words: Words) -> tuple[str, list[str]]:
    if words.chance(0.4):
        return words.pick("period_heads"), _years(words, words.randint(2, 4))
    if words.chance(0.15):
        return words.pick("organisation_fields"), values.distinct(words.organisation, 3)
    head, members = words.group(words.choice(["second_keys", "second_keys", "dimensions"]))
    return head, words.subset(members, 2, 4)


def _write_groups(draft: Draft, groups: list[tuple[str, list[str]]]) -> Sheet:
    words = draft.words
    manner = words.weighted({"rowspan": 4, "blank": 4, "repeat": 3})
    bold, spaced = words.chance(0.25), words.choice([0, 0, 1])
    for name, keys in groups:
        first = Cell(name, "R", bold=bold, rowspan=len(keys) if manner == "rowspan" else 1)
        for place, key in enumerate(keys):
            if place and manner != "repeat":
                draft.line([Cell(key, "R", 1)], outer=[first])
            else:
                draft.line([Cell(name, "R", bold=bold) if place else first, Cell(key, "R", 1)])
        draft.gap(spaced)
    if words.chance(0.12):
        draft.notes(words.some("notes", 1, 2))
    return draft


def _officers(words: Words) -> Sheet:
    amount = values.sometimes(words, values.number(words, words.randint(5, 7)), lambda: "—", 0.2)
    sign = words.choice(["", f" ({values.currency(words)})"])
    draft = Draft(words, 2, nodes([text + sign for text in words.some("pay", 3, 8)], amount))
    draft.header([words.pick("officer_heads"), words.pick("period_heads")], 0.35)
    years = _years(words, words.randint(2, 3))
    people = [
        (words.person(), job, years[: words.choice([1, 2, 3, 3, 3]) if place else 3])
        for place, job in enumerate(words.some("positions", 2, 6))
    ]
    if words.chance(0.55):
        joint = words.choice(["\n", "\n", ", ", " – "])
        return _write_groups(draft, [(name + joint + job, served) for name, job, served in people])
    # Part of the label stands below some of its values, which links cannot express.
    draft.linked = False
    bold, italic, indent, spaced = words.chance(0.5), words.chance(0.3), words.randint(0, 1), words.randint(0, 1)
    for name, job, served in people:
        lines = [Cell(name, "R", bold=bold), *(Cell(t, "R", italic=italic, indent=indent) for t in halves(job, 4))]
        for place in range(max(len(lines), len(served))):
            if place < len(served):
                draft.line([*lines[place : place + 1], Cell(served[place], "R", 1)])
            else:
                draft.rows.append([lines[place]])
        draft.gap(spaced)
    return draft


def _entities(words: Words) -> Sheet:
    (head, names), (key_head, keys) = _names(words, 7), _second_key(words)
    draft = Draft(words, 2, _figures(words))
    draft.title(0.12)
    draft.header([head, key_head])
    fewest = words.choice([1, len(keys), len(keys)])
    groups = [(name, words.subset(keys, fewest, len(keys)) if place else keys) for place, name in enumerate(names)]
    return _write_groups(draft, groups)


def _year_first(words: Words) -> Sheet:
    accounts = words.pick("stub_heads"), words.group("accounts")[1]
    head, names = _names(words, 5) if words.chance(0.6) else accounts
    draft = Draft(words, 2, _figures(words))
    draft.header([words.pick("period_heads"), head])
    return _write_groups(draft, [(year, words.subset(names, 2, 4)) for year in _years(words, words.randint(2, 5))])


def _ragged(words: Words) -> Sheet:
    """Three stub columns, of which an inner label without parts takes two."""
    head, names = _names(words, 4)
    (key_head, keys), (part_head, parts) = words.groups(words.choice(["second_keys", "dimensions"]), 2)
    keys, parts = words.subset(keys, 2, 4), words.subset(parts, 2, 3)
    draft = Draft(words, 3, _figures(words))
    draft.header(words.choice([[head, key_head, part_head], [head, key_head, ""], ["", "", ""]]))
    spans = words.chance(0.8)
    for name in names:
        first, top = Cell(name, "R"), len(draft.rows)
        divided = words.subset(keys, 1, len(keys) - 1)
        for key in keys + [words.total()] * words.chance(0.3):
            opening, outer = ([first], []) if len(draft.rows) == top else ([], [first])
            if key not in divided:
                draft.line([*opening, Cell(key, "R", 1, colspan=2)], outer=outer)
                continue
            middle = Cell(key, "R", 1, rowspan=len(parts) if spans else 1)
            draft.line([*opening, middle, Cell(parts[0], "R", 2)], outer=outer)
            for part in parts[1:]:
                draft.line([Cell(part, "R", 2)], outer=[first, middle])
        first.rowspan = len(draft.rows) - top if spans else 1
    return draft


def _year_as_attribute(words: Words) -> Sheet:
    head, names = _names(words, 12)
    year = Node(words.pick(words.choice(["period_heads", "year_fields"])), values.maker(words, "year"))
    draft = Draft(words, 1, [year, *(_figures(words) if words.chance(0.6) else values.fields(words, 3))])
    draft.header([head])
    for name in names:
        draft.line(labels(name))
    return draft
