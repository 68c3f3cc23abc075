"""A Word document's paragraphs and tables as HTML, as they show with all changes accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from tuml.errors import InputError
from tuml.readers.html_writer import Look, Run, TableCell, block_html, runs_html, table_html, typed_indent
from tuml.readers.office.docx_styles import Numbering, Properties, Styles, points, properties
from tuml.readers.office.package import Element, Package, attribute, is_on, local_name

_UNSEEN = {"del", "moveFrom", "Fallback", "rt", "pPr", "rPr", "sdtPr", "tblPr", "trPr", "tcPr"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Word stores signs from the Symbol and Wingdings fonts by their places in those fonts.
_SYMBOLS = dict(
    zip("\uf0fc\uf0fb\uf0fe\uf0fd\uf0a8\uf0b1\uf0b3\uf0a3\uf02d\uf0b4\uf06d\uf0b7", "✓✗☑☒☐±≥≤−×µ•", strict=True)
)
_ALIGNMENTS = {"center": "center", "right": "right", "end": "right"}
_REGION_BITS = {"firstColumn": 0x80, "lastColumn": 0x100, "firstRow": 0x20, "lastRow": 0x40}
_WIDEST_SPAN = 1000
_USUAL_PADDING = 5.4  # points
_FIGURE = re.compile(r"\s*(?:fig|abb|chart|图|圖|図)", re.IGNORECASE)


@dataclass
class _Paragraph:
    tag: str
    content: str
    look: Look
    is_caption: bool = False


@dataclass
class _Inherited:
    """What a table's style gives to the contents of one cell."""

    paragraph: Properties = field(default_factory=dict)
    run: Properties = field(default_factory=dict)
    cell: Properties = field(default_factory=dict)


_Block = _Paragraph | list[TableCell]


def document_blocks(package: Package, part: str) -> Iterator[str]:
    reader = _Reader(package, part)
    yield from _blocks_html(reader.blocks(package.read(part), _Inherited()))
    for number, note in enumerate(list(reader.cited), start=1):
        blocks = reader.blocks(note, _Inherited())
        if blocks and isinstance(blocks[0], _Paragraph):
            blocks[0].content = f"<sup>{number}</sup> {blocks[0].content}"
        yield from _blocks_html(blocks)


def _blocks_html(blocks: list[_Block]) -> Iterator[str]:
    """Write the blocks, giving each table the caption before it or, failing that, after it."""
    captions: dict[int, int] = {}
    tables = {index for index, block in enumerate(blocks) if isinstance(block, list)}
    for index, block in enumerate(blocks):
        if isinstance(block, _Paragraph) and block.is_caption:
            for table in (index - 1, index + 1):
                if table in tables and table not in captions:
                    captions[table] = index
                    break
    used = set(captions.values())
    for index, block in enumerate(blocks):
        if isinstance(block, list):
            caption = blocks[captions[index]] if index in captions else None
            yield table_html(block, caption.content if isinstance(caption, _Paragraph) else "")
        elif index not in used:
            yield block_html(block.tag, block.content, block.look)


def _find(parent: Element, *names: str) -> Iterator[Element]:
    """The outermost elements of these names, through content controls and other wrappers but not deletions."""
    for child in parent:
        name = local_name(child)
        if name in names:
            yield child
        elif name not in _UNSEEN:
            yield from _find(child, *names)


class _Reader:
    def __init__(self, package: Package, part: str) -> None:
        self.styles = Styles(package.read_linked(part, "styles"))
        self.numbering = Numbering(package.read_linked(part, "numbering"))
        self.notes = {
            (f"{kind}Reference", attribute(note, "id")): note
            for kind in ("footnote", "endnote")
            for note in package.read_linked(part, f"{kind}s")
        }
        self.cited: list[Element] = []

    def blocks(self, parent: Element, inherited: _Inherited) -> list[_Block]:
        blocks: list[_Block] = []
        for element in _find(parent, "p", "tbl", "altChunk"):
            name = local_name(element)
            if name == "altChunk":
                raise InputError(
                    "the Word file embeds a document that Word has not yet merged. Open and save it in Word"
                )
            if name == "tbl":
                if cells := self._table(element):
                    blocks.append(cells)
                continue
            text_boxes: list[Element] = []
            if paragraph := self._paragraph(element, inherited, text_boxes):
                blocks.append(paragraph)
            for box in text_boxes:
                blocks += self.blocks(box, _Inherited())
        return blocks

    def _paragraph(self, element: Element, inherited: _Inherited, text_boxes: list[Element]) -> _Paragraph | None:
        direct = properties(element, "pPr")
        style = attribute(direct.get("pStyle"), "val", self.styles.default)
        layout = inherited.paragraph | self.styles.get(style, "pPr") | direct
        base = self.styles.run_defaults | inherited.run | self.styles.get(style, "rPr")
        runs: list[Run] = []
        size = 0.0
        for run in _find(element, "r"):
            own = properties(run, "rPr")
            font = base | self.styles.get(attribute(own.get("rStyle"), "val"), "rPr") | own
            if not is_on(font.get("vanish")):
                runs += self._runs(run, font, text_boxes)
                size = size or 10 * points(attribute(font.get("sz"), "val"))
        text = "".join(run.text for run in runs)
        is_gone = not text and any(name in properties(element.find("{*}pPr"), "rPr") for name in ("del", "vanish"))
        if "numPr" in layout and not is_gone and (mark := self.numbering.next_mark(layout["numPr"])):
            runs.insert(0, runs[0]._replace(text=f"{mark} ", raised=False) if runs else Run(mark))
        elif not text.strip():
            return None
        name = self.styles.name(style)
        align = _ALIGNMENTS.get(attribute(layout.get("jc"), "val"), "")
        look = Look(align, _indent(layout.get("ind")) + (0 if align else typed_indent(text)), size)
        return _Paragraph(
            _tag(name, layout), runs_html(runs).strip(), look, name == "caption" and not _FIGURE.match(text)
        )

    def _runs(self, run: Element, font: Properties, text_boxes: list[Element]) -> Iterator[Run]:
        bold, italic = is_on(font.get("b")), is_on(font.get("i"))
        raised = attribute(font.get("vertAlign"), "val") == "superscript"
        for piece in _find(run, "t", "sym", "txbxContent", "footnoteReference", "endnoteReference", *_CHARACTERS):
            name = local_name(piece)
            if name == "t":
                yield Run(piece.text or "", bold, italic, raised)
            elif name == "txbxContent":
                text_boxes.append(piece)
            elif name == "sym":
                sign = chr(int(attribute(piece, "char", "FFFD"), 16))
                yield Run(_SYMBOLS.get(sign, sign), bold, italic, raised)
            elif name in _CHARACTERS:
                yield Run(_CHARACTERS[name], bold, italic, raised)
            elif (note := self.notes.pop((name, attribute(piece, "id")), None)) is not None:
                self.cited.append(note)
                yield Run(str(len(self.cited)), raised=True)

    def _table(self, table: Element) -> list[TableCell]:
        settings = properties(table, "tblPr")
        style, styled = attribute(settings.get("tblStyle"), "val"), _styled_regions(settings.get("tblLook"))
        rows = [row for row in _find(table, "tr") if _is_shown(row)]
        cells: list[TableCell] = []
        above: dict[int, TableCell] = {}
        in_head = True
        for index, row in enumerate(rows):
            layout = properties(row, "trPr")
            in_head = in_head and is_on(layout.get("tblHeader")) and index < len(rows) - 1
            column = _span(layout.get("gridBefore"), least=0)
            in_row: dict[int, TableCell] = {}
            elements = [cell for cell in _find(row, "tc") if "cellDel" not in properties(cell, "tcPr")]
            for place, element in enumerate(elements):
                own = properties(element, "tcPr")
                span, upper = _span(own.get("gridSpan"), least=1), above.get(column)
                if _is_merged(own.get("hMerge")) and in_row:
                    if (left := next(reversed(in_row.values()))).row == index:
                        left.columns += span
                elif _is_merged(own.get("vMerge")) and upper and (upper.columns == span or "hMerge" in own):
                    upper.rows += 1
                    in_row[column] = upper
                else:
                    at = {"firstColumn": place == 0, "lastColumn": place == len(elements) - 1}
                    at |= {"firstRow": index == 0 or in_head, "lastRow": index == len(rows) - 1}
                    inherited = self._inherited(style, [region for region in styled if at[region]])
                    content, look = self._cell(element, inherited)
                    cells.append(
                        TableCell(index, column, content, look.attribute(), 1, span, "th" if in_head else "td")
                    )
                    in_row[column] = cells[-1]
                column += span
            above = in_row
        return cells

    def _inherited(self, style: str, regions: list[str]) -> _Inherited:
        inherited = _Inherited()
        for region in ["", *regions]:
            region = region.replace("Column", "Col")
            inherited.paragraph |= self.styles.get(style, "pPr", region)
            inherited.run |= self.styles.get(style, "rPr", region)
            inherited.cell |= self.styles.get(style, "tcPr", region)
        return inherited

    def _cell(self, element: Element, inherited: _Inherited) -> tuple[str, Look]:
        blocks = self.blocks(element, inherited)
        paragraphs = [block for block in blocks if isinstance(block, _Paragraph)]
        if len(paragraphs) == len(blocks):
            content = "<br>".join(paragraph.content for paragraph in paragraphs)
        else:
            content = "".join(_blocks_html(blocks))
        settings = inherited.cell | properties(element, "tcPr")
        shade = attribute(settings.get("shd"), "fill").lower()
        borders = settings.get("tcBorders")
        drawn = (
            [] if borders is None else [local_name(b) for b in borders if attribute(b, "val") not in ("nil", "none")]
        )
        look = paragraphs[0].look if paragraphs else Look()
        margins = properties(element.find("{*}tcPr"), "tcMar")
        padding = points(attribute(margins.get("left", margins.get("start")), "w"))
        return content, look._replace(
            indent=look.indent + max(0, padding - _USUAL_PADDING),
            background=shade if re.fullmatch("[0-9a-f]{6}", shade) and shade != "ffffff" else "",
            rule_above="top" in drawn,
            rule_below="bottom" in drawn,
        )


def _is_shown(row: Element) -> bool:
    """A row shows unless it is deleted, or marked hidden along with all its text."""
    layout = properties(row, "trPr")
    if "del" in layout or is_on(layout.get("hidden")):
        return False
    if row.find(".//{*}vanish") is None:
        return True
    return not all(is_on(properties(run, "rPr").get("vanish")) for run in row.iter("{*}r"))


def _is_merged(merge: Element) -> bool:
    return merge is not None and attribute(merge, "val") != "restart"


def _span(element: Element, least: int) -> int:
    return max(least, min(int(attribute(element, "val", "0")), _WIDEST_SPAN))


def _styled_regions(look: Element) -> list[str]:
    """The regions, such as the first row, in which a table takes its style's special formats."""
    bits = int(attribute(look, "val", "04A0" if look is None else "0"), 16)
    return [
        name for name, bit in _REGION_BITS.items() if attribute(look, name, str(int(bits & bit > 0))) in ("1", "true")
    ]


def _indent(element: Element) -> float:
    left = points(attribute(element, "left") or attribute(element, "start"))
    return max(0, left + points(attribute(element, "firstLine")) - points(attribute(element, "hanging")))


def _tag(style_name: str, layout: Properties) -> str:
    if style_name == "title":
        return "h1"
    named = re.fullmatch(r"heading ?([1-9])", style_name)
    level = int(named[1]) if named else int(attribute(layout.get("outlineLvl"), "val", "9")) + 1
    return f"h{min(level, 6)}" if 0 < level < 10 else "p"
