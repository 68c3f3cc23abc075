"""Domain, then structure, then dialect: the three choices that make one labelled record."""

from collections.abc import Callable, Iterator
from typing import Any

from training_data.generator.dialects import choose_dialect
from training_data.generator.domains import (
    abstracts,
    borderline,
    business,
    finance,
    forms,
    keyed,
    layout,
    lists,
    references,
    science,
    statistics,
    unheaded,
)
from training_data.generator.sheet import Sheet
from training_data.generator.structure import arrange
from training_data.generator.table import Table
from training_data.generator.words import Words

LANGUAGES = {"en": 58, "zh": 14, "de": 8, "fr": 8, "es": 8, "ja": 4}
ENGLISH_ONLY = {"science"}
NEED_SPANS = {"long_corner"}

# Each kind's maker, its share of the tables, and the share of those written as a filing program would.
KINDS: dict[str, tuple[Callable[[Words], Table | Sheet], float, float]] = {
    "financial": (finance.statement, 20, 0.55),
    "statistics": (statistics.release, 17, 0.05),
    "science": (science.results, 9, 0.02),
    "invoice": (business.invoice, 4, 0.03),
    "specification": (business.specification, 5, 0.03),
    "timetable": (business.timetable, 3, 0.0),
    "list": (lists.entities, 10, 0.15),
    "comparison": (lists.comparison, 6, 0.12),
    "readings": (lists.readings, 2, 0.03),
    "form": (forms.form, 10, 0.08),
    "two_keys": (keyed.two_keys, 7.5, 0.35),
    "references": (references.index, 4.5, 0.4),
    "yearbook": (abstracts.yearbook, 4, 0.02),
    "captioned": (unheaded.captioned, 1.5, 0.5),
    "self_labelled": (unheaded.self_labelled, 2, 0.05),
    "like_items": (unheaded.like_items, 1, 0.2),
    "ticks": (borderline.ticks, 1.5, 0.3),
    "statement_edges": (borderline.statement_edges, 2, 0.55),
    "text_rows": (borderline.text_rows, 1.2, 0.2),
    "long_corner": (borderline.long_corner, 0.8, 0.1),
    "small": (borderline.small, 3, 0.05),
    "layout": (layout.furniture, 18, 0.5),
}


def generate(count: int, seed: int = 0) -> Iterator[dict[str, Any]]:
    """Yield `count` labelled tables. A table depends only on the seed and its place in the sequence."""
    for number in range(count):
        yield _record(f"{seed}-{number}")


def _record(name: str) -> dict[str, Any]:
    words = Words(name)
    kind = words.weighted({kind: share for kind, (_, share, _) in KINDS.items()})
    words.language = "en" if kind in ENGLISH_ONLY else words.weighted(LANGUAGES)
    make, _, filed = KINDS[kind]
    dialect = choose_dialect(words, filed, kind in NEED_SPANS)
    made = make(words)
    sheet = arrange(made, words, dialect.styled) if isinstance(made, Table) else made
    html, cells = dialect.write(sheet)

    position = {cell: index for index, cell in enumerate(cells)}
    record: dict[str, Any] = {
        "id": f"made_{kind}/{words.language}/{dialect.name}/{name}",
        "source": f"made_{kind}",
        "group": name,
        "html": html,
        "roles": "".join(cell.role if cell.text else "?" for cell in cells),
        "links": {
            str(index): {
                "row": [position[header] for header in cell.row_headers],
                "col": [position[header] for header in cell.column_headers],
            }
            for index, cell in enumerate(cells)
            if cell.role == "B" and cell.text and sheet.linked
        },
    }
    if kind == "layout":
        record["layout"] = True
    return record
