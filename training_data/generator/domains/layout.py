"""Tables that only place things on a page."""

from training_data.generator import values
from training_data.generator.sheet import Cell, Sheet, in_sequence
from training_data.generator.words import Words

Rows = list[list[Cell]]


def furniture(words: Words) -> Sheet:
    shapes = {
        _bullets: 7,
        _footnotes: 6,
        _numbered_heading: 2,
        _page_margin: 4,
        _signatures: 4,
        _navigation: 3,
        _prose_columns: 2,
        _check_boxes: 3,
        _email: 2,
        _letterhead: 2,
    }
    return Sheet([in_sequence(row) for row in words.weighted(shapes)(words)])


def _marked(words: Words, marks: list[str]) -> Rows:
    margin, gap, spaced = words.chance(0.5), words.chance(0.3), words.chance(0.25)
    rows: Rows = []
    for mark in marks:
        text = words.prose(3) if words.chance(0.8) else words.phrase()
        rows += [[]] if rows and spaced else []
        rows.append([Cell()] * margin + [Cell(mark)] + [Cell()] * gap + [Cell(text)])
    return rows


def _bullets(words: Words) -> Rows:
    return _marked(words, [words.choice("••••●·▪◦–-o§■➢")] * words.choice([1, 1, 1, 1, 2, 3, 6]))


def _footnotes(words: Words) -> Rows:
    pattern = words.choice(["({})", "({})", "{}", "{}.", "[{}]", "{})"])
    marks = words.choice([list("123456789"), list("123456789"), list("abcdefghi"), ["i", "ii", "iii", "iv", "v"]])
    marks = [pattern.format(mark) for mark in marks] if words.chance(0.85) else ["*", "**", "†", "‡"]
    count = words.choice([1, 1, 1, 2, 3, 5])
    first = words.randrange(4) if count == 1 else 0
    return _marked(words, marks[first : first + count])


def _numbered_heading(words: Words) -> Rows:
    mark = words.pick("heading_marks").format(words.randint(1, 16))
    text, bold = words.pick(words.choice(["topics", "headings"])), words.chance(0.8)
    return [[Cell(mark, bold=bold), Cell(text.upper() if words.chance(0.3) else text, bold=bold)]]


def _page_margin(words: Words) -> Rows:
    page = words.choice(["{}", "- {} -", "F-{}", words.pick("page_marks")]).format(words.randint(1, 140))
    texts = [words.organisation(), words.pick("page_lines").format(words.year()), values.date(words)(), ""]
    texts = [*words.sample(texts, words.randint(1, 2)), page]
    words.shuffle(texts)
    aligns = ["left", "center", "right"] if len(texts) == 3 else ["left", "right"]
    return [[Cell(text, align=align) for text, align in zip(texts, aligns, strict=True)]]


def _signatures(words: Words) -> Rows:
    by, name, title, dated = words.group("signature_labels")[1]
    labelled = words.chance(0.5)

    def block() -> list[list[str]]:
        person = words.person()
        lines = [words.choice([f"/s/ {person}", "_" * 24]), person, words.pick("jobs")]
        labels = [by, name, title] if labelled else [by, "", ""]
        return [["", words.organisation().upper()]] + [
            [label and label + words.colon, line] for label, line in zip(labels, lines, strict=True)
        ]

    right = block()
    left = block() if words.chance(0.35) else [[""] for _ in right]
    if len(left[1]) == 1 and words.chance(0.6):
        left[1] = [f"{dated}{words.colon} {values.date(words)()}"]
    lines = [[*first, "", *second] for first, second in zip(left, right, strict=True)][words.randint(0, 1) :]
    return [[Cell(text, ruled=text.startswith("/s/")) for text in line] for line in lines]


def _navigation(words: Words) -> Rows:
    links = [Cell(text, link=True, align="center") for text in words.some("navigation", 2, 7)]
    if words.chance(0.25):
        return [[link] for link in links]
    if words.chance(0.3):
        return [[cell for link in links for cell in (Cell("|"), link)][1:]]
    return [links]


def _prose_columns(words: Words) -> Rows:
    count = words.randint(1, 3)
    return [[Cell(words.prose(5)) for _ in range(count)] for _ in range(words.choice([1, 1, 2]))]


def _check_boxes(words: Words) -> Rows:
    def box() -> str:
        return words.choice("☐☐☐☒")

    if words.chance(0.35):
        return _marked(words, [box() for _ in range(words.randint(1, 4))])
    options, across, order = words.some("check_boxes", 2, 6), words.randint(2, 3), words.choice([1, -1])
    pairs = [[option, box()][::order] for option in options]
    joined = words.chance(0.4)
    cells = [[Cell(" ".join(pair))] if joined else [*map(Cell, pair), Cell()] for pair in pairs]
    return [[cell for pair in cells[start : start + across] for cell in pair] for start in range(0, len(cells), across)]


def _email(words: Words) -> Rows:
    cells = [
        Cell(words.organisation(), bold=True, shaded=True, align="center"),
        Cell(words.pick("greetings").format(words.person())),
        Cell(words.prose(4)),
        Cell(words.pick("navigation"), link=True, bold=True, align="center"),
        Cell(words.pick("page_lines").format(words.year()), align="center"),
    ]
    margins = words.chance(0.4)
    return [[Cell(), cell, Cell()] if margins else [cell] for cell in words.subset(cells, 2, 5)]


def _letterhead(words: Words) -> Rows:
    blocks = [f"{words.person()}\n{words.organisation()}\n{words.place()} {words.code()}" for _ in range(2)]
    return [[Cell(blocks[0]), Cell(), Cell(blocks[1], align=words.choice(["right", ""]))]]
