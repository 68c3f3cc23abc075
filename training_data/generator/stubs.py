"""Ways of showing a tree of row headings, each of which lets a reader recover the tree."""

from dataclasses import dataclass, replace
from itertools import pairwise

from training_data.generator.headers import halves
from training_data.generator.sheet import Cell
from training_data.generator.table import Node, depth, leaves, walk
from training_data.generator.words import Words

ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii", "xiii", "xiv", "xv", "xvi")
HAN = "一二三四五六七八九十"


@dataclass
class Line:
    """The stub cells of one row and, if it holds values, its heading and all its row headers."""

    cells: list[Cell]
    node: Node | None
    headers: list[Cell]


def _ends_are_plain(tree: list[Node], level: int = 0) -> bool:
    """Whether one can tell where each section ends without indentation."""
    for before, node in pairwise(tree):
        closed = before.children and before.children[-1].total
        grand_total = node.total and sum(bool(other.children) for other in tree) > 1
        if before.children and not node.children and not closed and not grand_total:
            return False
    # Capitals mark the outer of two levels of sections, and there is no mark for a third.
    return all(level < 2 and _ends_are_plain(node.children, level + 1) for node in tree if node.children)


def _number(places: list[int], scheme: str) -> str:
    level, place = len(places) - 1, places[-1]
    if scheme == "decimal":
        return ".".join(str(place + 1) for place in places) + " "
    if scheme == "dashes":
        return "– " * level
    letter, roman, han = chr(ord("a") + place % 26), ROMAN[place % len(ROMAN)], HAN[place % len(HAN)]
    return {
        "legal": ["", f"({letter}) ", f"({roman}) ", f"({letter.upper()}) "],
        "outline": [f"{letter.upper()}. ", f"{roman.upper()}. ", f"{place + 1}. ", f"{letter}) "],
        "han": [f"{han}、", f"（{han}）", f"{place + 1}.", f"（{place + 1}）"],
    }[scheme][level]


class StubWriter:
    """Chooses one way of showing the hierarchy that suits the tree, and writes the stub with it."""

    def __init__(self, tree: list[Node], words: Words, styled: bool) -> None:
        self.tree, self.words, self.depth = tree, words, depth(tree)
        self.manner = self._choose_manner(styled)
        self.width = self.depth if self.manner in ("stairs", "columns") else int(bool(tree[0].text))
        self.scheme = words.choice(["decimal", "dashes", "legal", "outline"] if words.space else ["han", "decimal"])
        self.indents = self.manner == "indent" or (self.manner == "numbers" and styled and words.chance(0.5))
        self.parents = words.weighted({"rowspan": 6, "blank": 3, "repeat": 1})
        self.bold_parents = self.manner == "bold" or words.chance(0.5)
        self.bold_totals = self.manner != "bold" and words.chance(0.55)
        self.bold_labels = self.depth == 1 and words.chance(0.12)
        self.italic_sections = not self.bold_parents and words.chance(0.25)
        self.shaded_sections = words.chance(0.2)
        self.colons = words.chance(0.35)
        self.capitals = words.chance(0.12) or (self.manner == "sections" and self.depth > 2)
        self.total_shift = words.choice([-1, -1, 0, 0, 1])
        # Accountants also indent a list's total, or all but the total, without meaning a hierarchy.
        closed_list = self.manner == "flat" and any(node.total for node in tree)
        self.set_in = words.weighted({"": 6, "totals": 2, "items": 1}) if closed_list and styled else ""
        self.spanning_stairs = words.chance(0.5)
        self.wrap = self.manner in ("indent", "flat") and words.chance(0.08 if styled else 0.3)
        self.leaders = " ." * words.randint(3, 12) if words.space and words.chance(0.03) else ""

    def _choose_manner(self, styled: bool) -> str:
        if self.depth == 1:
            return "flat"
        parents = [path[-1] for path in walk(self.tree) if path[-1].children]
        sections_only = not any(parent.has_values for parent in parents)
        levels_in_reach = self.depth < 3 or bool(self.words.space)
        return self.words.weighted(
            {
                "indent": 12 if styled else 2,
                "stairs": 2,
                "numbers": 2 if self.words.space else 5,
                "sections": 9 * (sections_only and levels_in_reach and _ends_are_plain(self.tree)),
                "columns": 5 * (sections_only and all(node.children or node.total for node in self.tree)),
                "bold": 2 * (styled and self.depth == 2 and not sections_only),
            }
        )

    def write(self) -> list[Line]:
        if not self.width:
            return [Line([], node, []) for node in self.tree]
        if self.manner == "columns":
            return self._side_by_side()
        return self._one_below_another(self.tree, [], [])

    def _side_by_side(self) -> list[Line]:
        lines = []
        written: dict[Node, Cell] = {}
        for path in walk(self.tree):
            if path[-1].children:
                continue
            cells = []
            for level, node in enumerate(path):
                if node in written and self.parents != "repeat":
                    continue
                cell = written[node] = Cell(node.text, "R", level, bold=node.total and self.bold_totals)
                if node.children:
                    cell.rowspan = len(leaves([node])) if self.parents == "rowspan" else 1
                    cell.bold = self.bold_parents and level == 0
                else:
                    cell.colspan = self.width - level
                cells.append(cell)
            lines.append(Line(cells, path[-1], [written[node] for node in path]))
        return lines

    def _one_below_another(self, tree: list[Node], above: list[Cell], places: list[int]) -> list[Line]:
        lines = []
        for place, node in enumerate(tree):
            own = [self._label(node, [*places, place])]
            if self.wrap and not node.children and len(parts := halves(own[0].text, 4)) == 2:
                own = [replace(own[0], text=parts[0]), replace(own[0], text=parts[1], indent=own[0].indent + 1)]
                lines.append(Line(own[:1], None, []))
            lines.append(Line(own[-1:], node if node.has_values else None, above + own))
            lines += self._one_below_another(node.children, above + own, [*places, place])
        return lines

    def _label(self, node: Node, places: list[int]) -> Cell:
        level = len(places) - 1
        cell = Cell(node.text, "R", indent=level if self.indents else 0, bold=self.bold_labels)
        if node.children:
            cell.bold = self.bold_parents and (level == 0 or not node.has_values)
            cell.text = cell.text.upper() if self.capitals and level == 0 else cell.text
        if node.has_values:
            cell.text += self.leaders
        else:
            cell.italic, cell.shaded = self.italic_sections, self.shaded_sections
            cell.text += self.words.colon if self.colons else ""
        if node.total:
            cell.bold = self.bold_totals
            # Only a total that names its section may step out of it.
            named = node.text not in self.words.entries("totals")
            cell.indent += self.total_shift if self.manner == "indent" and level and named else 0
        elif self.manner == "numbers":
            cell.text = _number(places, self.scheme) + cell.text
        cell.indent += self.set_in == ("totals" if node.total else "items")
        if self.manner == "bold":
            cell.bold = level == 0
        if self.manner == "stairs":
            cell.column, cell.colspan = level, self.width - level if self.spanning_stairs else 1
        return cell
