"""Lists keyed by a reference number and described in prose."""

from training_data.generator import values
from training_data.generator.draft import Draft, labels
from training_data.generator.sheet import Sheet
from training_data.generator.table import Node
from training_data.generator.words import Words

PATTERNS = ("{a}.{b}", "{a}.{b}", "{a}.{b:02}", "{a}.{b}.1", "§ {a}{b:02}", "{a}({letter})", "E{a}{b:02}", "{a}{b:02}")
TARIFF_PATTERNS = ("{a:02}{b:02}.{b}0", "{a:02}{b:02} {a}0 00", "0x{a:02X}{b:02X}", "ERR-{a}{b:03}")


def index(words: Words) -> Sheet:
    return _exhibits(words) if words.language == "en" and words.chance(0.55) else _clauses(words)


def _exhibits(words: Words) -> Sheet:
    date, split = values.date(words), words.chance(0.2)

    def describe() -> str:
        text = words.pick("exhibits") + (f" {words.pick('exhibit_sources')}" if words.chance(cited) else "")
        return text.format(name=words.organisation(), person=words.person(), date=date(), n=words.randint(1, 12))

    cited = words.choice([0, 0.3, 0.8])
    columns = [Node(words.choice(["Description", "Exhibit Description", "Description of Document", "Title"]), describe)]
    if not cited and words.chance(0.7):
        filed = [
            Node("Form", values.one_of(words, "8-K", "10-K", "10-Q", "S-1", "DEF 14A", "")),
            Node("File No.", values.patterned("001-{}", values.whole(words, 10000, 41000))),
            Node("Exhibit", values.one_of(words, "3.1", "4.2", "10.1", "10.14", "99.1")),
            Node("Filing Date", date),
            Node("Filed Herewith", values.one_of(words, "X", "", "")),
        ]
        columns += words.subset(filed, 1, 5)
    draft = Draft(words, 1 + split, columns)
    if words.chance(0.65):
        draft.header([words.choice(["Exhibit Number", "Exhibit No.", "Exhibit", "No."]), *[""] * split], 0.45)
    sections, spaced, marked = words.chance(0.4), words.choice([0, 0, 1]), words.choice([0, 0.3, 0.7])
    linked, pattern = words.chance(0.4), words.choice([".{}", ".{}", ".{}", ".{:02}", "({})"])
    for heading, (major,) in words.groups("exhibit_sections", words.randint(1, 5)):
        if sections:
            draft.open_section(heading, words.choice([0, 0, draft.stub_width]))
        start = words.choice([1, 1, words.randint(2, 40)])
        for minor in range(start, start + words.randint(2, 6)):
            tail = pattern.format(minor) + (
                words.choice(["*", "*", "**", "†", "+", "#"]) if words.chance(marked) else ""
            )
            draft.line(labels(major, tail) if split else labels(major + tail))
            draft.rows[-1][draft.stub_width].link = linked
            draft.gap(spaced)
    if marked and words.chance(0.3):
        draft.notes(["* Filed herewith.", "† Management contract or compensatory plan."][: words.randint(1, 2)])
    return draft


def _clauses(words: Words) -> Sheet:
    head, (described, *others) = words.group("reference_heads")
    contents = words.chance(0.3)
    pattern = words.choice(PATTERNS + TARIFF_PATTERNS)
    columns = [Node(described, words.choice([words.prose, lambda: words.prose(1), words.product]))]
    if contents:
        pages = iter(sorted(words.choices(range(1, 160), k=30)))
        pattern = words.choice(["{a}.{b}", words.pick("heading_marks").format("{count}")])
        topic = values.sometimes(words, values.maker(words, "topic"), lambda: words.pick("headings"), 0.4)
        head, (described, page) = words.group("contents_heads")
        columns = [Node(described, topic), Node(page, lambda: str(next(pages)))]
    elif words.chance(0.5):
        columns += words.choice([[Node(text, words.phrase) for text in others], values.fields(words, 2)])
    draft = Draft(words, 1, columns)
    if words.chance(0.65):
        draft.header([head], 0.35)
    sections, count = words.chance(0.55), 0
    for major, heading in enumerate(words.some("headings", 2, 5), words.choice([1, 1, 4, 20])):
        if sections:
            draft.open_section(heading)
        for minor in range(1, words.randint(3, 6)):
            count += 1
            draft.line(labels(pattern.format(a=major, b=minor, letter="abcde"[minor - 1], count=count)))
    return draft
