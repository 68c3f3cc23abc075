"""The markup habits of the programs that write tables."""

from html import escape

from training_data.generator.filings import PROGRAMS, spread
from training_data.generator.sheet import Cell, Sheet
from training_data.generator.words import Words

FONTS = ("Times New Roman", "Arial", "Calibri", "Helvetica", "Georgia", "Verdana")
SHADES = ("#d9d9d9", "#f2f2f2", "#dbe5f1", "#cceeff", "#e2efda", "#fff2cc", "#b4c6e7")
DARK_SHADES = ("#1f3864", "#4472c4", "#333333", "#00594f")


class Dialect:
    """Text in `td`, with nothing else: what converters of PDF files write. The others add to it."""

    name = "converted"
    styled = False

    def __init__(self, words: Words) -> None:
        self.words = words
        self.font, self.size, self.shade = words.choice(FONTS), words.randint(8, 12), words.choice(SHADES)
        self.step = words.choice([6, 9, 10, 12, 18, 24])
        self.spaces = words.choice(["&nbsp;" * 2, "&nbsp;" * 3, "&#160;" * 4, "&emsp;", "\u2003"])
        self.indent_by = "spaces"
        self.header_fill = words.choice(DARK_SHADES) + ";color:#fff" if words.chance(0.3) else self.shade
        self.small_notes, self.large_titles = words.chance(0.5), words.chance(0.4)

    def write(self, sheet: Sheet) -> tuple[str, list[Cell]]:
        """The HTML, and its cells in source order."""
        sheet = self.prepare(sheet)
        return self.table(sheet.rows), [cell for row in sheet.rows for cell in row]

    def prepare(self, sheet: Sheet) -> Sheet:
        if not self.styled:
            sheet.drop_spans()
        sheet.rows = [list(row) for row in sheet.rows]
        sheet.fill_gaps()
        if not self.styled and self.words.chance(0.2):
            sheet.trim_rows()
        return sheet

    def table(self, rows: list[list[Cell]]) -> str:
        return f"<table>\n{self.rows(rows)}</table>"

    def rows(self, rows: list[list[Cell]]) -> str:
        return "".join(f"<tr>{''.join(map(self.cell, row))}</tr>\n" for row in rows)

    def cell(self, cell: Cell) -> str:
        return f"<td>{self.text(cell)}</td>"

    def text(self, cell: Cell) -> str:
        text = escape(cell.text, quote=False).replace("\n", "<br>")
        if cell.footnote:
            text += f"<sup>{cell.footnote}</sup>" if self.styled else cell.footnote
        if cell.link and text and self.styled:
            text = f'<a href="#">{text}</a>'
        return self.spaces * cell.indent + text if self.indent_by == "spaces" else text

    def tagged_text(self, cell: Cell, bold_tag: str = "b") -> str:
        text = self.text(cell)
        text = f"<i>{text}</i>" if cell.italic and text else text
        return f"<{bold_tag}>{text}</{bold_tag}>" if cell.bold and text and bold_tag else text

    def box_style(self, cell: Cell) -> list[str]:
        fill = self.header_fill if cell.role in "CS" else self.shade
        return [f"background-color:{fill}"] * cell.shaded + ["border-bottom:1px solid #000"] * cell.ruled

    def paragraph_style(self, cell: Cell) -> list[str]:
        style = [f"text-align:{cell.align}"] * bool(cell.align)
        offset = cell.indent * self.step
        if self.indent_by == "padding":
            style.append(f"padding:2px 1pt 2px {offset + 1}pt")
        elif self.indent_by == "hanging" and cell.role == "R":
            style.append(f"margin-left:{offset + self.step}pt;text-indent:-{self.step}pt")
        elif offset and self.indent_by != "spaces":
            style.append(f"{self.indent_by}:{offset}pt")
        return style

    def font_style(self, cell: Cell) -> list[str]:
        size = self.size + 2 * (cell.role == "T" and cell.bold and self.large_titles)
        size -= 2 * (cell.role == "N" and self.small_notes)
        return [f"font-family:'{self.font}'", f"font-size:{size}pt"]

    def emphasis_style(self, cell: Cell) -> list[str]:
        return ["font-weight:700"] * cell.bold + ["font-style:italic"] * cell.italic


def _spans(cell: Cell) -> str:
    spans = (("colspan", cell.colspan), ("rowspan", cell.rowspan))
    return "".join(f' {name}="{span}"' for name, span in spans if span > 1)


def _style(declarations: list[str]) -> str:
    return f' style="{";".join(declarations)}"' if declarations else ""


class Plain(Dialect):
    """A page written by a person or a simple editor."""

    name = "plain"
    styled = True

    def __init__(self, words: Words) -> None:
        super().__init__(words)
        self.indent_by = words.choice(["spaces", "padding-left", "padding-left", "text-indent"])
        self.bold_tag = words.choice(["b", "strong"])
        self.decorated = words.chance(0.5)
        self.blank = words.choice(["", "&nbsp;"])

    def attributes(self, cell: Cell) -> str:
        if self.decorated:
            return _spans(cell) + _style(self.box_style(cell) + self.paragraph_style(cell))
        return _spans(cell) + _style(self.paragraph_style(Cell(indent=cell.indent)))

    def cell(self, cell: Cell) -> str:
        return f"<td{self.attributes(cell)}>{self.tagged_text(cell, self.bold_tag) or self.blank}</td>"


class Semantic(Plain):
    """`thead`, `th`, `scope` and `headers`, as far as the author bothered."""

    name = "semantic"

    def __init__(self, words: Words) -> None:
        super().__init__(words)
        self.th_roles = words.weighted({"CSRT": 5, "CST": 4, "CS": 2, "": 1})
        self.scoped = words.chance(0.5)
        self.explicit = "R" in self.th_roles and words.chance(0.25)
        self.ids: dict[Cell, str] = {}
        self.weight_matters = False

    def prepare(self, sheet: Sheet) -> Sheet:
        if sheet.plain_labels:
            self.th_roles = "CS"
        self.explicit &= sheet.linked and not sheet.plain_labels
        return super().prepare(sheet)

    def table(self, rows: list[list[Cell]]) -> str:
        roles = [{cell.role for cell in row if cell.text} for row in rows]
        self.weight_matters = any(cell.bold and cell.role == "R" for row in rows for cell in row)
        if self.explicit:
            headers = [cell for row in rows for cell in row if cell.role in "CR"]
            self.ids = {cell: f"h{number}" for number, cell in enumerate(headers)}
        first = next((index for index, found in enumerate(roles) if found & {"R", "B"}), 0)
        first = first if any("C" in found for found in roles[:first]) and self.words.chance(0.75) else 0
        data_end = max((index for index, found in enumerate(roles) if found & {"R", "B"}), default=0)
        last = next((index for index in range(data_end, len(rows)) if "N" in roles[index]), len(rows))
        parts = (("thead", rows[:first]), ("tbody", rows[first:last]), ("tfoot", rows[last:]))
        return (
            "<table>\n" + "".join(f"<{tag}>\n{self.rows(part)}</{tag}>\n" for tag, part in parts if part) + "</table>"
        )

    def cell(self, cell: Cell) -> str:
        attributes = self.attributes(cell)
        if cell.role not in self.th_roles:
            if self.explicit and (headers := cell.column_headers + cell.row_headers):
                attributes += f' headers="{" ".join(self.ids[header] for header in headers)}"'
            return f"<td{attributes}>{self.tagged_text(cell, self.bold_tag)}</td>"
        if cell in self.ids:
            attributes += f' id="{self.ids[cell]}"'
        elif self.scoped and cell.role == "R":
            attributes += f' scope="{"rowgroup" if cell.rowspan > 1 else "row"}"'
        elif self.scoped and cell.role in "CS":
            attributes += f' scope="{"colgroup" if cell.colspan > 1 else "col"}"'
        text = self.tagged_text(cell, "")
        if cell.role == "R" and self.weight_matters and not cell.bold:
            text = f'<span style="font-weight:normal">{text}</span>'
        return f"<th{attributes}>{text}</th>"


class Word(Dialect):
    name = "word"
    styled = True

    def __init__(self, words: Words) -> None:
        super().__init__(words)
        self.indent_by = words.choice(["margin-left", "margin-left", "text-indent", "hanging", "spaces"])
        self.border = words.choice(["border:solid windowtext 1.0pt", "border:none"])

    def table(self, rows: list[list[Cell]]) -> str:
        return f"<table class=MsoTableGrid cellspacing=0 cellpadding=0>\n{self.rows(rows)}</table>"

    def cell(self, cell: Cell) -> str:
        box = _style([self.border, "padding:0in 5.4pt 0in 5.4pt", *self.box_style(cell)])
        text = f"<span{_style(self.font_style(cell))}>{self.tagged_text(cell) or '&nbsp;'}<o:p></o:p></span>"
        return (
            f"<td valign=top{_spans(cell)}{box}><p class=MsoNormal{_style(self.paragraph_style(cell))}>{text}</p></td>"
        )


class Excel(Dialect):
    """Every style is a class in a sheet before the table, and the used range is often too large."""

    name = "excel"
    styled = True

    def __init__(self, words: Words) -> None:
        super().__init__(words)
        self.indent_by = words.choice(["padding-left", "padding-left", "spaces"])
        self.classes: dict[str, str] = {}

    def prepare(self, sheet: Sheet) -> Sheet:
        if self.words.chance(0.2):
            for row in sheet.rows:
                for cell in row:
                    cell.column += 1
            sheet.rows.insert(0, [])
        if self.words.chance(0.2):
            sheet.rows.append([Cell(column=sheet.width + self.words.randint(0, 1))])
        return super().prepare(sheet)

    def table(self, rows: list[list[Cell]]) -> str:
        body = self.rows(rows)
        rules = "".join(f".{name}\n\t{{{style};}}\n" for style, name in self.classes.items())
        return f"<style>\n{rules}</style>\n<table border=0 cellpadding=0 cellspacing=0>\n{body}</table>"

    def cell(self, cell: Cell) -> str:
        style = self.font_style(cell) + self.emphasis_style(cell) + self.paragraph_style(cell) + self.box_style(cell)
        name = self.classes.setdefault(";".join(style), f"xl{65 + len(self.classes)}")
        return f"<td{_spans(cell)} class={name}>{self.text(cell)}</td>"


class Filing(Dialect):
    name = "filing"
    styled = True

    def __init__(self, words: Words) -> None:
        super().__init__(words)
        self.program = words.choice(PROGRAMS)
        self.blank = "" if self.program.stub_span > 1 else words.choice(["&#160;", "&#160;", "&#8203;"])
        self.wrapper = words.choice(["", "", "p", "div"])
        indents = ["margin-left", "hanging"] if self.wrapper else ["padding", "padding-left"]
        self.indent_by = words.choice([*indents, *indents, "text-indent", "spaces"])
        self.striped = words.chance(0.6)

    def prepare(self, sheet: Sheet) -> Sheet:
        sheet = super().prepare(sheet)
        has_values = any(cell.role == "B" for row in sheet.rows for cell in row)
        if has_values or self.program.stub_span > 1:
            sheet = super().prepare(spread(sheet, self.program))
        body = [row for row in sheet.rows if any(cell.role in "RB" for cell in row)]
        for number, row in enumerate(body if self.striped else []):
            for cell in row:
                cell.shaded = number % 2 == 0
        return sheet

    def table(self, rows: list[list[Cell]]) -> str:
        return f'<table style="border-collapse:collapse;width:100%">\n{self.rows(rows)}</table>'

    def cell(self, cell: Cell) -> str:
        box, paragraph = self.box_style(cell), self.paragraph_style(cell)
        if not cell.text:
            return f"<td{_spans(cell)}{_style(box)}>{self.blank}</td>"
        text = f"<span{_style(self.font_style(cell) + self.emphasis_style(cell))}>{self.text(cell)}</span>"
        if self.wrapper:
            return f"<td{_spans(cell)}{_style(box)}><{self.wrapper}{_style(paragraph)}>{text}</{self.wrapper}></td>"
        return f"<td{_spans(cell)}{_style(['vertical-align:bottom', *box, *paragraph])}>{text}</td>"


def choose_dialect(words: Words, filed: float, needs_spans: bool) -> Dialect:
    """`filed` is the chance that an English table comes from a filing program."""
    if words.chance(filed if words.language == "en" else filed / 6):
        return Filing(words)
    weights: dict[type[Dialect], int] = {Plain: 5, Semantic: 5, Word: 3, Excel: 3, Dialect: 0 if needs_spans else 3}
    return words.weighted(weights)(words)
