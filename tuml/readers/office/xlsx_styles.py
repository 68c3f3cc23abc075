"""A workbook's cell formats."""

from typing import NamedTuple

from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.styles.numbers import BUILTIN_FORMATS

from tuml.readers.html_writer import Look
from tuml.readers.office.number_format import is_date_format
from tuml.readers.office.package import Element, attribute, is_on

# Formats 14, 22 and the East Asian ones follow the reader's own settings, so they get the one spelling that is clear.
_BUILT_IN = {
    **BUILTIN_FORMATS,
    **dict.fromkeys([14, *range(27, 37), *range(50, 59)], "yyyy-mm-dd"),
    **dict.fromkeys([32, 33], "h:mm:ss"),
    22: "yyyy-mm-dd h:mm",
    31: 'yyyy"年"m"月"d"日"',
    47: "mm:ss.0",
    44: '"$"#,##0.00;"$"(#,##0.00);"$"-;@',
}
_INDENT_POINTS = 9
_THEME_GREY = "d9d9d9"  # stands in for a theme's colours: that a cell is shaded matters, the hue does not


class CellFormat(NamedTuple):
    number: str = "General"
    is_date: bool = False
    bold: bool = False
    italic: bool = False
    raised: bool = False
    alignment: str = ""  # Excel's word for it
    look: Look = Look()


def font_switches(font: Element) -> tuple[bool, bool, bool]:
    """Whether a font is bold, italic and raised."""
    raised = attribute(font.find("{*}vertAlign"), "val") == "superscript"
    return is_on(font.find("{*}b")), is_on(font.find("{*}i")), raised


def read_formats(styles: Element) -> list[CellFormat]:
    codes = {
        int(code.get("numFmtId", 0)): code.get("formatCode", "") for code in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    fonts = [
        (font_switches(font), float(attribute(font.find("{*}sz"), "val", "0")))
        for font in styles.iterfind("{*}fonts/*")
    ]
    fills = [_shade(fill) for fill in styles.iterfind("{*}fills/*")]
    borders = [(_is_drawn(border, "top"), _is_drawn(border, "bottom")) for border in styles.iterfind("{*}borders/*")]
    formats = []
    for entry in styles.iterfind("{*}cellXfs/{*}xf"):
        number, font, fill, border = (int(entry.get(f"{name}Id", 0)) for name in ("numFmt", "font", "fill", "border"))
        code = codes.get(number) or _BUILT_IN.get(number, "General")
        switches, size = fonts[font] if font < len(fonts) else ((False, False, False), 0)
        placing = entry.find("{*}alignment")
        alignment = attribute(placing, "horizontal").replace("general", "")
        look = Look(
            alignment.removesuffix("Continuous"),
            0 if alignment == "right" else _INDENT_POINTS * float(attribute(placing, "indent", "0")),
            size,
            fills[fill] if fill < len(fills) else "",
            *(borders[border] if border < len(borders) else (False, False)),
        )
        formats.append(CellFormat(code, is_date_format(code), *switches, alignment, look))
    return formats or [CellFormat()]


def _is_drawn(border: Element, side: str) -> bool:
    return attribute(border.find(f"{{*}}{side}"), "style", "none") != "none"


def _shade(fill: Element) -> str:
    colour = fill.find("{*}patternFill[@patternType='solid']/{*}fgColor")
    if colour is None:
        return ""
    if "theme" in colour.attrib:
        return "" if colour.get("theme") == "0" and not float(colour.get("tint", 0)) else _THEME_GREY
    index = int(colour.get("indexed", len(COLOR_INDEX)))
    shade = colour.get("rgb", COLOR_INDEX[index] if index < len(COLOR_INDEX) else "")[-6:].lower()
    return "" if shade == "ffffff" else shade
