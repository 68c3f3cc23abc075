"""Labelled tables, from JSON Lines or from HTML whose cells carry `data-role`. docs/training.md has both formats."""

import io
import os
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import orjson

from tuml.document import Grid
from tuml.errors import InputError, LabelError
from tuml.readers.encoding import decode
from tuml.readers.html import read_markup
from tuml.readers.markup import Markup
from tuml.readers.sources import unpacked
from tuml.readers.tags import attributes_of

VERSION = 1
UNKNOWN = "?"
LETTERS = {"table_header": "T", "column_header": "C", "row_header": "R", "body": "B", "stub_head": "S", "note": "N"}
_SUFFIXES = (".html", ".htm", ".jsonl")

Links = dict[int, dict[str, list[int]]]


@dataclass(frozen=True)
class LabelledTable:
    html: str = field(repr=False)
    roles: str = field(repr=False)  # a letter for each `td` or `th`, in source order
    id: str = ""
    source: str = ""
    group: str = ""  # tables of one group are never split between training and testing
    links: Links = field(default_factory=dict, repr=False)
    layout: bool = False

    def grids(self) -> list[tuple[Grid, list[int]]]:
        """Each table in the HTML, with the place in `roles` of each of its cells."""
        markup = Markup(self.html)
        places = {markup.offsets[part]: place for place, part in enumerate(markup.tag_parts("td", "th"))}
        if len(places) != len(self.roles):
            raise _miscounted(self.id, len(self.roles), len(places))
        return [(grid, [places[begin] for begin in grid.tag_begins]) for grid in read_markup(markup).grids]


def unlabelled(html: str, name: str) -> LabelledTable:
    return LabelledTable(html, UNKNOWN * len(Markup(html).tag_parts("td", "th")), name, group=name)


def read_labelled(*paths: str | os.PathLike[str]) -> list[LabelledTable]:
    """The labelled tables in files and folders."""
    tables = [table for file in labelled_files(*paths) for table in _read_file(file)]
    if not tables:
        names = ", ".join(map(str, paths))
        raise LabelError(f"{names}: no labelled table; mark cells with data-role, or save labels from `tuml report`")
    return tables


def labelled_files(*paths: str | os.PathLike[str]) -> list[Path]:
    return [file for path in paths for file in _files(Path(path))]


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _files(path: Path) -> list[Path]:
    if not path.exists():
        raise LabelError(f"{path}: no such file or folder")
    return sorted(file for file in path.rglob("*") if _suffix(file) in _SUFFIXES) if path.is_dir() else [path]


def _read_file(path: Path) -> Iterable[LabelledTable]:
    try:
        text = decode(unpacked(path.read_bytes()))
        if not text.lstrip().startswith("{") and _suffix(path) != ".jsonl":
            return list(_from_html(text, path))
    except InputError as error:
        raise LabelError(f"{path}: {error}") from error
    tables = []
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if line.strip():
            try:
                record = orjson.loads(line)
            except orjson.JSONDecodeError as error:
                raise LabelError(f"{path}:{number}: broken JSON ({error.msg}); write one table a line") from error
            tables.append(from_record(record, f"{path}:{number}", path.name.partition(".")[0]))
    return tables


def from_record(record: Any, place: str, source: str = "") -> LabelledTable:
    """One line of the JSON Lines format; `place` names it in errors."""
    if not isinstance(record, dict):
        raise LabelError(f"{place}: not a JSON object; write one table a line")
    if record.get("version", VERSION) != VERSION:
        raise LabelError(f"{place}: label format {record['version']} is not this tuml's {VERSION}; upgrade tuml")
    html, roles = record.get("html"), record.get("roles")
    if not isinstance(html, str) or not isinstance(roles, str):
        raise LabelError(f'{place}: a table needs "html" and "roles", both as text')
    roles = roles.upper()
    if wrong := set(roles) - {UNKNOWN, *LETTERS.values()}:
        cell = min(map(roles.index, wrong))
        raise LabelError(
            f"{place}: cell {cell} has the label {roles[cell]!r}; use one of {' '.join(LETTERS.values())} ?"
        )
    name = str(record.get("id") or place)
    links = _checked_links(record.get("links") or {}, len(roles), place)
    source, group = str(record.get("source") or source), str(record.get("group") or name)
    table = LabelledTable(html, roles, name, source, group, links, bool(record.get("layout")))
    if (cells := len(Markup(html).tag_parts("td", "th"))) != len(roles):
        raise _miscounted(place, len(roles), cells)
    return table


def _miscounted(place: str, labels: int, cells: int) -> LabelError:
    return LabelError(
        f"{place}: {labels} labels for {cells} cells; give one letter for each td or th, with ? for those not labelled"
    )


def _checked_links(links: Any, cell_count: int, place: str) -> Links:
    cells = range(cell_count)
    try:
        return {
            cells.index(int(cell)): {
                side: [cells.index(header) for header in sides[side]] for side in {"row", "col"} & {*sides}
            }
            for cell, sides in links.items()
        }
    except (AttributeError, TypeError, ValueError) as error:
        shape = '{"<cell>": {"row": [cells], "col": [cells]}}'
        raise LabelError(f'{place}: "links" must be {shape}, with cells from 0 to {cell_count - 1}') from error


def _from_html(html: str, path: Path) -> Iterator[LabelledTable]:
    markup = Markup(html)
    document = read_markup(markup)
    style = f"<style>{document.style_sheet}</style>" if document.style_sheet else ""
    row_tags, cell_tags = ([markup.offsets[p] for p in markup.tag_parts(*names)] for names in (["tr"], ["td", "th"]))

    def attribute(tag_begin: int, name: str) -> str:
        return attributes_of(markup.part(bisect_left(markup.offsets, tag_begin + 1) - 1)).get(name, "").strip()

    def place(offset: int) -> str:
        return f"{path}:{html.count(chr(10), 0, offset) + 1}"

    def letter(tag_begin: int) -> str:
        role = attribute(tag_begin, "data-role").lower().replace("-", "_").replace(" ", "_")
        if role and role not in LETTERS and role.upper() not in (*LETTERS.values(), UNKNOWN):
            raise LabelError(f"{place(tag_begin)}: data-role={role!r} is not a role; use one of {', '.join(LETTERS)}")
        return LETTERS.get(role, role.upper())

    for number, grid in enumerate(document.grids, 1):
        begin, end = grid.markup
        is_layout = attribute(begin, "data-role").lower() == "layout"
        first = bisect_left(cell_tags, begin)
        places = [bisect_left(cell_tags, tag) - first for tag in grid.tag_begins]
        roles = [UNKNOWN] * (bisect_left(cell_tags, end) - first)
        of_table = "" if is_layout else letter(begin)
        of_rows: dict[int, str] = {}
        for cell, (row, tag) in enumerate(zip(grid.rows, grid.tag_begins, strict=True)):
            if row not in of_rows:
                row_tag = row_tags[found - 1] if (found := bisect_left(row_tags, tag)) else -1
                of_rows[row] = letter(row_tag) if row_tag > begin else ""
            role = letter(tag) or of_rows[row] or of_table
            roles[places[cell]] = role if role and grid.texts[cell] else UNKNOWN
        levels = {cell: level for cell, tag in enumerate(grid.tag_begins) if (level := attribute(tag, "data-level"))}
        if wrong := [cell for cell, level in levels.items() if not level.isdecimal() or len(level) > 3]:
            raise LabelError(f"{place(grid.tag_begins[wrong[0]])}: data-level must be 0, 1, 2 and so on")
        if is_layout or set(roles) != {UNKNOWN}:
            links = _links_by_level(grid, places, roles, {cell: int(level) for cell, level in levels.items()})
            name = f"{path} table {number}"
            yield LabelledTable(
                style + html[begin:end], "".join(roles), name, path.name.partition(".")[0], name, links, is_layout
            )


def _links_by_level(grid: Grid, places: list[int], roles: list[str], levels: dict[int, int]) -> Links:
    """Row links for the rows with one label, whose parent is the nearest label above with a lower level."""
    links: Links = {}
    path: list[int] = []
    for cell in grid.filled:
        if cell in levels:
            path = [*(above for above in path if levels[above] < levels[cell]), cell]
        elif path and roles[places[cell]] == "B" and grid.rows[cell] == grid.rows[path[-1]]:
            links[places[cell]] = {"row": [places[header] for header in path]}
    return links
