"""Our own tables saved as Word, Excel and PDF files, and converted HTML read back as rows of text."""

import re
from dataclasses import dataclass
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import lxml.html
import openpyxl
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Pt
from openpyxl.styles import Alignment, Font
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate, Spacer, Table

from tuml.readers.convert import convert

STATEMENT = """<table>
<tr><td></td><td colspan="2" align="center"><b>Three months ended June 30,</b></td>
<td colspan="2" align="center"><b>Six months ended June 30,</b></td></tr>
<tr><td></td><td><b>2031</b></td><td><b>2030</b></td><td><b>2031</b></td><td><b>2030</b></td></tr>
<tr><td>Revenue:</td><td></td><td></td><td></td><td></td></tr>
<tr><td style="padding-left:18pt">Ferries</td><td>$1,730</td><td>$1,512</td><td>$3,390</td><td>$2,984</td></tr>
<tr><td style="padding-left:18pt">Freight &amp; post</td><td>412</td><td>388</td><td>805</td><td>761</td></tr>
<tr><td>Costs:</td><td></td><td></td><td></td><td></td></tr>
<tr><td style="padding-left:18pt">Fuel</td><td>(964)</td><td>(1,020)</td><td>(1,877)</td><td>(1,995)</td></tr>
<tr><td style="padding-left:18pt">Crew</td><td>(701)</td><td>(655)</td><td>(1,398)</td><td>(1,304)</td></tr>
</table>"""

HARVEST = """<table>
<tr><td><b>Orchard</b></td><td><b>Apples</b></td><td><b>Pears</b></td><td><b>Share sold</b></td></tr>
<tr><td>Hillside</td><td>1,209</td><td>14</td><td>35.0%</td></tr>
<tr><td>River bend</td><td>87</td><td>230</td><td>61.5%</td></tr>
<tr><td>Old mill</td><td>455</td><td>96</td><td>8.2%</td></tr>
</table>"""

VISITORS = """<table>
<tr><td rowspan="2"><b>Place</b></td><td colspan="2" align="center"><b>Visitors</b></td></tr>
<tr><td><b>Adults</b></td><td><b>Children</b></td></tr>
<tr><td>Aquarium</td><td>310</td><td>77</td></tr>
<tr><td>Lighthouse</td><td>128</td><td>45</td></tr>
<tr><td>Fort</td><td>264</td><td>139</td></tr>
</table>"""


@dataclass
class Cell:
    row: int
    column: int
    rows: int
    columns: int
    text: str
    bold: bool
    indent: int
    align: str


def cells_of(table):
    """The cells of a table, given as HTML or as an element, in their places."""
    table = lxml.html.fromstring(table) if isinstance(table, str) else table
    taken, cells = set(), []
    for row, line in enumerate(table.xpath("tr|*/tr")):
        column = 0
        for element in line:
            while (row, column) in taken:
                column += 1
            rows, columns = int(element.get("rowspan", 1)), int(element.get("colspan", 1))
            taken |= {(row + down, column + across) for down in range(rows) for across in range(columns)}
            indent = re.search(r"padding-left:(\d+)pt", element.get("style", ""))
            text, bold = " ".join(element.text_content().split()), element.find("b") is not None
            align = element.get("align", "right" if column else "left")
            cells.append(Cell(row, column, rows, columns, text, bold, int(indent[1]) if indent else 0, align))
    return cells


def size_of(cells):
    return max(cell.row + cell.rows for cell in cells), max(cell.column + cell.columns for cell in cells)


def rows_of(table):
    """Each row's texts, with that of a spanning cell in every place that it covers."""
    cells = cells_of(table)
    height, width = size_of(cells)
    rows = [[""] * width for _ in range(height)]
    for cell in cells:
        for row in range(cell.row, cell.row + cell.rows):
            rows[row][cell.column : cell.column + cell.columns] = [cell.text] * cell.columns
    return rows


def body_of(data):
    return lxml.html.fromstring(convert(data)).body


def tables_of(data):
    return [rows_of(table) for table in body_of(data).iter("table")]


def texts_of(data):
    """The paragraphs and headings."""
    return [block.text_content() for block in body_of(data) if block.tag != "table"]


def saved(document):
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def zipped(parts):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def edited(data, part, old, new):
    """An Office file with some XML replaced in one part."""
    with ZipFile(BytesIO(data)) as archive:
        parts = {name: archive.read(name).decode("latin-1") for name in archive.namelist()}
    parts[part], count = re.subn(old, new, parts[part])
    assert count
    return zipped({name: content.encode("latin-1") for name, content in parts.items()})


def as_docx(html):
    cells, document = cells_of(html), docx.Document()
    table = document.add_table(*size_of(cells))
    for cell in cells:
        target = table.cell(cell.row, cell.column)
        if cell.rows * cell.columns > 1:
            target = target.merge(table.cell(cell.row + cell.rows - 1, cell.column + cell.columns - 1))
        paragraph = target.paragraphs[0]
        paragraph.add_run(cell.text).bold = cell.bold
        paragraph.paragraph_format.left_indent = Pt(cell.indent)
        paragraph.alignment = WD_ALIGN_PARAGRAPH[cell.align.upper()]
    return saved(document)


def _number_and_format(text):
    if re.fullmatch(r"\d+\.\d%", text):
        return float(text[:-1]) / 100, "0.0%"
    if re.fullmatch(r"20\d\d", text):
        return int(text), "General"
    if found := re.fullmatch(r"(\$?)(\(?)([1-9]\d{0,2}(?:,\d{3})*)\)?", text):
        return int(found[3].replace(",", "")) * (-1 if found[2] else 1), f'"{found[1]}"#,##0_);(#,##0)'
    return text or None, "General"


def as_xlsx(html):
    workbook = openpyxl.Workbook()
    sheet = workbook.active
    for cell in cells_of(html):
        target = sheet.cell(cell.row + 1, cell.column + 1)
        target.value, target.number_format = _number_and_format(cell.text)
        target.font, target.alignment = Font(bold=cell.bold), Alignment(cell.align, indent=cell.indent // 9)
        if cell.rows * cell.columns > 1:
            sheet.merge_cells(None, cell.row + 1, cell.column + 1, cell.row + cell.rows, cell.column + cell.columns)
    return saved(workbook)


def pdf_table(html, ruled=False, **options):
    """With a full grid, or with rules under the bold headers alone."""
    cells = cells_of(html)
    height, width = size_of(cells)
    texts = [[""] * width for _ in range(height)]
    style = [("GRID", (0, 0), (-1, -1), 0.5, "black")] if ruled else []
    for cell in cells:
        texts[cell.row][cell.column] = cell.text
        area = (cell.column, cell.row), (cell.column + cell.columns - 1, cell.row + cell.rows - 1)
        style += [("ALIGN", *area, cell.align.upper()), ("LEFTPADDING", *area, 8 + cell.indent)]
        if cell.rows * cell.columns > 1:
            style.append(("SPAN", *area))
        if cell.bold:
            style += [("FONTNAME", *area, "Helvetica-Bold"), ("LINEBELOW", *area, 0.5, "black")]
    return Table(texts, style=style, **options)


def pdf_of(*contents, **options):
    """A PDF of paragraphs, given as text, and tables."""
    file, story = BytesIO(), []
    for content in contents:
        story += [Paragraph(content, getSampleStyleSheet()["Normal"]) if isinstance(content, str) else content]
        story += [Spacer(1, 12)]
    SimpleDocTemplate(file, pagesize=A4, **options).build(story[:-1])
    return file.getvalue()


def drawn(*pages):
    """A PDF whose pages are drawn by functions of a canvas."""
    canvas = Canvas(BytesIO(), pagesize=A4)
    for draw in pages:
        canvas.setFont("Helvetica", 10)
        draw(canvas)
        canvas.showPage()
    return canvas.getpdfdata()
