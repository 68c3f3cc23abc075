"""What a Word document's styles and lists say about a paragraph, a run or a cell."""

import re
from collections import defaultdict
from string import ascii_lowercase

from tuml.readers.office.package import Element, attribute, local_name

Properties = dict[str, Element]  # by name, such as "b" or "jc"

_POINTS = {"": 0.05, "pt": 1, "pc": 12, "pi": 12, "in": 72, "cm": 28.35, "mm": 2.835}
_ROMAN = [(100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")]


def properties(element: Element, group: str) -> Properties:
    """The children of `element`'s `group`, such as "pPr"."""
    found = None if element is None else element.find(f"{{*}}{group}")
    return {} if found is None else {local_name(child): child for child in found}


def points(length: str) -> float:
    """A length in twentieths of a point, or with its unit."""
    found = re.fullmatch(r"(-?\d{1,9}(?:\.\d+)?)(pt|pc|pi|in|cm|mm|)", length)
    return float(found[1]) * _POINTS[found[2]] if found else 0


class Styles:
    def __init__(self, root: Element) -> None:
        self._styles = {attribute(style, "styleId"): style for style in root.iterfind("{*}style")}
        self._resolved: dict[tuple[str, str, str], Properties] = {}
        self.run_defaults = properties(root.find("{*}docDefaults/{*}rPrDefault"), "rPr")
        defaults = (key for key, style in self._styles.items() if attribute(style, "default") in ("1", "true"))
        self.default = next((key for key in defaults if attribute(self._styles[key], "type") == "paragraph"), "")

    def name(self, style: str) -> str:
        """The style's name, which for built-in styles is English in every language."""
        found = self._styles.get(style)
        return (style if found is None else attribute(found.find("{*}name"), "val", style)).lower()

    def get(self, style: str, group: str, region: str = "") -> Properties:
        """What `style` and its ancestors set; for a table style, within a `region` such as "firstRow"."""
        key = style, group, region
        if key not in self._resolved:
            merged: Properties = {}
            seen = set()
            while style in self._styles and style not in seen:
                seen.add(style)
                source = element = self._styles[style]
                if region:
                    regions = element.iterfind("{*}tblStylePr")
                    source = next((part for part in regions if attribute(part, "type") == region), None)
                merged = properties(source, group) | merged
                style = attribute(element.find("{*}basedOn"), "val")
            self._resolved[key] = merged
        return self._resolved[key]


class Numbering:
    """The numbers and bullets that Word puts before paragraphs, which are not in their text."""

    def __init__(self, root: Element) -> None:
        self._definitions = {
            attribute(definition, "abstractNumId"): {
                attribute(lvl, "ilvl"): lvl for lvl in definition.iterfind("{*}lvl")
            }
            for definition in root.iterfind("{*}abstractNum")
        }
        self._lists = {attribute(item, "numId"): item for item in root.iterfind("{*}num")}
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)

    def next_mark(self, reference: Element) -> str:
        """The mark of the next paragraph that has this `numPr`."""
        item = self._lists.get(attribute(reference.find("{*}numId"), "val"))
        if item is None:
            return ""
        key = attribute(item.find("{*}abstractNumId"), "val")
        levels, depth = self._definitions.get(key, {}), int(attribute(reference.find("{*}ilvl"), "val", "0"))
        if str(depth) not in levels:
            return ""
        restart = item.find("{*}lvlOverride/{*}startOverride")
        counts = self._counts[key if restart is None else f"list {attribute(item, 'numId')}"]

        def setting(level: int, name: str, default: str) -> str:
            return (
                attribute(levels[str(level)].find(f"{{*}}{name}"), "val", default) if str(level) in levels else default
            )

        def number(found: re.Match[str]) -> str:
            level = int(found[1]) - 1
            return _spell(counts.get(level, int(setting(level, "start", "1"))), setting(level, "numFmt", ""))

        counts[depth] = counts.get(depth, int(attribute(restart, "val", setting(depth, "start", "1"))) - 1) + 1
        for deeper in [level for level in counts if level > depth]:
            del counts[deeper]
        if setting(depth, "numFmt", "") == "bullet":
            return "•"
        return re.sub(r"%([1-9])", number, setting(depth, "lvlText", "")[:100])


def _spell(number: int, kind: str) -> str:
    if kind == "none":
        return ""
    if kind.endswith("Letter") and 0 < number <= 260:
        text = ascii_lowercase[(number - 1) % 26] * ((number + 25) // 26)
    elif kind.endswith("Roman") and 0 < number < 400:
        text = ""
        for worth, letters in _ROMAN:
            times, number = divmod(number, worth)
            text += letters * times
    elif "Counting" in kind and 0 < number < 100:
        tens, ones = (" 一二三四五六七八九"[digit].strip() for digit in divmod(number, 10))
        text = f"{tens.lstrip('一')}十{ones}" if tens else ones
    else:
        text = str(number)
    return text.upper() if kind.startswith("upper") else text
