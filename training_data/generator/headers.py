"""Ways of writing a tree of column headings as header rows."""

from dataclasses import replace

from training_data.generator.sheet import Cell
from training_data.generator.table import Node, depth, leaves
from training_data.generator.words import Words


def halves(text: str, fewest_words: int) -> list[str]:
    """The text as two lines, if it is long enough."""
    parts = text.split(" ")
    if len(parts) < fewest_words:
        return [text]
    brackets = [index for index, part in enumerate(parts) if index and part.startswith("(")]
    middle = brackets[0] if brackets else (len(parts) + 1) // 2
    return [" ".join(parts[:middle]), " ".join(parts[middle:])]


class HeaderWriter:
    """Writes every header block of a table with the same habits."""

    def __init__(self, words: Words, styled: bool, stub_width: int) -> None:
        self.stub_width = stub_width
        self.look = Cell(
            role="C",
            bold=words.chance(0.68),
            italic=words.chance(0.04),
            shaded=words.chance(0.25),
            ruled=words.chance(0.5),
            align=words.choice(["center", "center", "right", ""]),
        )
        self.groups = words.weighted({"span": 17 if styled else 0, "first": 2, "repeat": 1})
        self.centred = self.groups == "first" and words.chance(0.5)
        self.wrap = words.chance(0.1 if styled else 0.3)
        self.rowspans = self.groups == "span" and not self.wrap and words.chance(0.55)
        self.stub_on_top = self.rowspans or words.chance(0.15)
        self.line_break = "\n" if words.chance(0.2) else " "
        self.capitals = words.chance(0.06)

    def write(self, columns: list[Node], corner: list[Cell], unit: str) -> tuple[list[list[Cell]], list[list[Cell]]]:
        """The header rows, and the header cells of each column of values."""
        count = len(leaves(columns))
        above: list[list[Cell]] = [[] for _ in range(count)]
        if not any(node.text for node in columns):
            return [], above
        wrapped = self.wrap and any(" " in leaf.text for leaf in leaves(columns))
        rows: list[list[Cell]] = [[] for _ in range(depth(columns) + wrapped)]
        # A heading over the middle of its group can be read only if all groups are three columns wide.
        centred = self.centred and depth(columns) == 2 and all(len(node.children) == 3 for node in columns)

        def put(text: str, row: int, first: int, width: int = 1) -> Cell:
            cell = replace(self.look, text=text.upper() if self.capitals else text, column=self.stub_width + first)
            rows[row].append(cell)
            for headers in above[first : first + width]:
                headers.append(cell)
            return cell

        def put_leaf(node: Node, level: int, first: int) -> None:
            lines = halves(node.text, 2) if wrapped else [self.line_break.join(halves(node.text, 2))]
            # Beside groups without spans, a lone heading stands on top, or it would seem to belong to them.
            on_top = self.rowspans or (self.groups == "first" and level < depth(columns) - 1)
            for offset, line in enumerate(lines):
                cell = put(line, offset + (level if on_top else len(rows) - len(lines)), first)
                cell.rowspan = len(rows) - level if self.rowspans else 1

        def put_tree(tree: list[Node], level: int, first: int) -> None:
            for node in tree:
                width = len(leaves([node]))
                if not node.children:
                    put_leaf(node, level, first)
                elif self.groups == "repeat":
                    for column in range(first, first + width):
                        put(node.text, level, column)
                else:
                    cell = put(node.text, level, first, width)
                    cell.colspan, cell.align = width if self.groups == "span" else 1, "center"
                    cell.column += centred
                put_tree(node.children, level + 1, first)
                first += width

        put_tree(columns, 0, 0)
        for head in corner:
            cell = replace(head, rowspan=len(rows) if self.rowspans else 1, shaded=self.look.shaded)
            if cell.role != "T":
                cell.bold, cell.ruled = self.look.bold, self.look.ruled
                cell.text = cell.text.upper() if self.capitals else cell.text
            rows[0 if self.stub_on_top else -1].append(cell)
        if unit:
            rows.append([])
            for column in range(count):
                put(unit, len(rows) - 1, column)
        return rows, above
