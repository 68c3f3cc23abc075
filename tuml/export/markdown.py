"""Tables as GitHub's Markdown, with each header path in one cell."""

import re

from tuml.export.blocks import Block, blocks_of, stub_name
from tuml.export.contents import Contents, Headers
from tuml.export.text import SEPARATOR, printable, section_of, subtitles, title_of, with_marks
from tuml.memory import collector_paused
from tuml.schema import Result, Table

# "$" opens mathematics in Jupyter and on GitHub, and a bare address becomes a link.
_SIGNS = "\\`*_[]<|~$"
_LINK_OR_ENTITY = re.compile(r"[&:.@](?:(?<=&)(?=#?\w+;)|(?<=:)(?=//)|(?<=www\.)|(?<=@)(?=\w))")
_MAY_BE_MARKUP = re.compile(r"[\\`*_\[\]<|~$&:@]|www")
_BLOCK_START = re.compile(r"^(\d*)([#>+=-]|(?<=\d)[.)])")


def _escaped(text: str) -> str:
    text = printable(text)
    if not _MAY_BE_MARKUP.search(text):
        return text
    for sign in _SIGNS:
        if sign in text:
            text = text.replace(sign, "\\" + sign)
    return _LINK_OR_ENTITY.sub(r"\\\g<0>", text)


def _paragraph(text: str) -> str:
    return _BLOCK_START.sub(r"\1\\\2", _escaped(text.strip()))


def _heading(level: int, text: str) -> str:
    return "#" * level + " " + _escaped(text).replace("#", r"\#")


def _path(headers: Headers) -> str:
    return _escaped(SEPARATOR.join([with_marks(header) for header in headers if header.text]))


def table_markdown(table: Table) -> str:
    with collector_paused():
        contents = Contents(table)
        parts = [_heading(3, title_of(table))] if table.title else []
        parts += map(_paragraph, subtitles(table))
        parts += map(_pipe_table, blocks_of(table, contents))
    notes = " ".join(note.text for note in contents.notes)
    parts += [_paragraph(note.text) for note in contents.notes]
    parts += [_paragraph(f"[{mark}] {note.text}") for mark, note in table.footnotes.items() if note.text not in notes]
    return "\n\n".join(parts) + "\n"


def _pipe_table(block: Block) -> str:
    head = [_path(headers) for headers in block.columns]
    rule = ["---:" if _is_numeric(block, place) else "---" for place in range(len(head))]
    rows = [[_escaped(with_marks(v.cell, v.text)) if v else "" for v in row.values] for row in block.rows]
    if block.stub_heads or any(row.headers for row in block.rows):
        head.insert(0, _escaped(SEPARATOR.join(stub_name(block))))
        rule.insert(0, "---")
        for texts, row in zip(rows, block.rows, strict=True):
            texts.insert(0, _path(row.headers))
    return "\n".join([f"| {' | '.join(texts)} |" for texts in (head, rule, *rows)])


def _is_numeric(block: Block, place: int) -> bool:
    values = [value for row in block.rows[:50] if (value := row.values[place])]
    return 2 * sum(1 for value in values if value.reading.quantity) > len(values)


def result_markdown(result: Result) -> str:
    parts = [_heading(1, result.source) + "\n"] if result.source and result.tables else []
    section = ""
    for table in result.tables:
        if section_of(table) not in ("", section):
            section = section_of(table)
            parts.append(_heading(2, section) + "\n")
        parts.append(table_markdown(table))
    return "\n".join(parts)


def document_bytes(result: Result) -> bytes:
    """A document's Markdown, after which another's can follow."""
    return (result_markdown(result) + "\n").encode() if result.tables else b""
