"""The ZIP file around a workbook's sheets: their names, their styles and the lists that Excel expects."""

import re
from collections.abc import Iterable
from html import escape
from itertools import count
from typing import BinaryIO, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from tuml.export.text import printable
from tuml.schema import Role

XMLNS = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"

_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_NOT_IN_NAMES = re.compile(r"[\s\\/?*:\[\]'\U00010000-\U0010ffff]+|(?<=_)(?=x)")
_LONGEST_NAME = 31
_FIRST_OWN_FORMAT = 164

_FONTS = "".join(
    f'<font>{bold}<sz val="11"/><color rgb="{colour}"/><name val="Calibri"/></font>'
    for bold, colour in (("", "FF000000"), ("<b/>", "FF000000"), ("", "FF666666"))
)
_FILLS = '<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>' + "".join(
    f'<fill><patternFill patternType="solid"><fgColor rgb="{colour}"/></patternFill></fill>'
    for colour in ("FFD9E8F8", "FFFDF1DA")
)
_FONT_AND_FILL = {
    Role.TABLE_HEADER: (1, 0),
    Role.COLUMN_HEADER: (1, 2),
    Role.ROW_HEADER: (0, 3),
    Role.BODY: (0, 0),
    None: (2, 0),
}


class Style(NamedTuple):
    role: Role | None  # None for the lines under a table
    number_format: str = "@"
    indent: int = 0
    is_right: bool = False


class Sheet(NamedTuple):
    name: str
    xml: str  # with `{n}` for the workbook's number of the nth style, so that workers need not agree on numbers
    styles: list[Style]


_EMPTY = Sheet("No tables", f'<worksheet xmlns="{XMLNS}"><sheetData/></worksheet>', [])


def write_workbook(sheets: Iterable[Sheet], file: BinaryIO) -> None:
    styles = {Style(Role.BODY, "General"): 0}
    names = _Names()
    with ZipFile(_Unseekable(file), "w") as archive:  # type: ignore[call-overload]

        def write(path: str, xml: str) -> None:
            archive.writestr(ZipInfo(path), '<?xml version="1.0" encoding="UTF-8"?>\n' + xml, ZIP_DEFLATED, 1)

        def add(sheet: Sheet) -> None:
            names.add(sheet.name)
            numbers = [styles.setdefault(style, len(styles)) for style in sheet.styles]
            write(f"xl/worksheets/sheet{len(names.in_order)}.xml", sheet.xml.format(*numbers))

        for sheet in sheets:
            add(sheet)
        if not names.in_order:
            add(_EMPTY)
        write("xl/styles.xml", _style_sheet(list(styles)))
        for path, xml in _lists(names.in_order).items():
            write(path, xml)


class _Unseekable:
    """Keeps ZipFile from going back to mend headers, which a file opened for appending would get wrong."""

    def __init__(self, file: BinaryIO) -> None:
        self.write, self.flush = file.write, file.flush


class _Names:
    """Names that Excel accepts, no two alike."""

    def __init__(self) -> None:
        self.in_order: list[str] = []
        self._taken = {"history"}  # Excel's own
        self._counters: dict[str, count[int]] = {}

    def add(self, wish: str) -> None:
        name = base = _NOT_IN_NAMES.sub(" ", printable(wish)).strip()[:_LONGEST_NAME].strip() or "Table"
        while name.casefold() in self._taken:
            ending = f" ({next(self._counters.setdefault(base, count(2)))})"
            name = base[: _LONGEST_NAME - len(ending)].strip() + ending
        self._taken.add(name.casefold())
        self.in_order.append(name)


def _style_sheet(styles: list[Style]) -> str:
    built_in = {"General": 0, "@": 49}
    own = dict.fromkeys(style.number_format for style in styles if style.number_format not in built_in)
    numbers = dict(zip(own, count(_FIRST_OWN_FORMAT))) | built_in
    formats = "".join(f'<numFmt numFmtId="{numbers[code]}" formatCode="{escape(printable(code))}"/>' for code in own)
    return (
        f'<styleSheet xmlns="{XMLNS}">{formats and f"<numFmts>{formats}</numFmts>"}<fonts>{_FONTS}</fonts>'
        f"<fills>{_FILLS}</fills><borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs>"
        f"<cellXfs>{''.join(_cell_format(style, numbers[style.number_format]) for style in styles)}</cellXfs>"
        '<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
    )


def _cell_format(style: Style, number_format: int) -> str:
    font, fill = _FONT_AND_FILL[style.role]
    side = "center" if style.role is Role.COLUMN_HEADER else "right" if style.is_right else "left"
    wraps = style.role not in (Role.TABLE_HEADER, None)
    # Excel shows a long text in the format "@" as "###"; the quote prefix keeps it text when edited, too.
    is_text = style.number_format == "@"
    return (
        f'<xf numFmtId="{0 if is_text else number_format}" fontId="{font}" fillId="{fill}" borderId="0" xfId="0" '
        f'quotePrefix="{is_text:d}" applyNumberFormat="1" applyFont="1" applyFill="1" applyAlignment="1">'
        f'<alignment horizontal="{side}" vertical="top" wrapText="{wraps:d}" indent="{style.indent}"/></xf>'
    )


def _lists(names: list[str]) -> dict[str, str]:
    parts = {f"worksheets/sheet{number}.xml": "worksheet" for number in range(1, len(names) + 1)}
    parts["styles.xml"] = "styles"
    sheets = "".join(f'<sheet name="{escape(name)}" sheetId="{n}" r:id="rId{n}"/>' for n, name in enumerate(names, 1))
    types = "".join(
        f'<Override PartName="/xl/{path}" ContentType="{_TYPE}.{kind}+xml"/>'
        for path, kind in (parts | {"workbook.xml": "sheet.main"}).items()
    )
    return {
        "xl/workbook.xml": f'<workbook xmlns="{XMLNS}" xmlns:r="{_RELATIONS}">'
        f"<bookViews><workbookView/></bookViews><sheets>{sheets}</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": _relations(parts),
        "_rels/.rels": _relations({"xl/workbook.xml": "officeDocument"}),
        "[Content_Types].xml": f'<Types xmlns="{_PACKAGE}/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{types}</Types>',
    }


def _relations(parts: dict[str, str]) -> str:
    items = "".join(
        f'<Relationship Id="rId{number}" Type="{_RELATIONS}/{kind}" Target="{path}"/>'
        for number, (path, kind) in enumerate(parts.items(), 1)
    )
    return f'<Relationships xmlns="{_PACKAGE}/relationships">{items}</Relationships>'
