"""Markup to an lxml tree whose text knows its place in the source.

lxml keeps no offsets, and repairs broken markup differently from a browser. So the source is cut into tags and the
runs of text between them, and a skeleton is parsed instead: each run is replaced by its number, and each tag's
attributes by a key. turbohtml builds the browser's tree from the skeleton, and hands it to lxml as XML.
"""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, takewhile

import numpy as np
import turbohtml
from lxml import etree

from tuml.errors import LimitError
from tuml.limits import MAX_TAGS
from tuml.readers.tags import NOT_TEXT, Tag, Token, attributes_of, read_tokens

HTML_SPACE = " \t\n\r\f"
_LOCATED = ("table", "td", "th")
_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
_NEED_NO_END = _VOID | {"table", "caption", "thead", "tbody", "tfoot", "tr", "td", "th", "p", "li", "dd", "dt"}
_ATTRIBUTES = r"""[^>=]*+(?:=\s*+(?:"[^"]*+"|'[^']*+'|[^\s>]*+)[^>=]*+)*+"""
_END = r"(?:>|\Z)"
_WITH_CONTENT = "|".join(
    rf"{name}(?=[\s/>]){_ATTRIBUTES}(?<!/)>(?:[^<]++|<(?!/{name}[\s/>]))*+(?:<[^>]*+>?)?" for name in NOT_TEXT
)
_TOKEN = re.compile(
    rf"(<(?:/[^>]*+{_END}|(?=[sStTiInN][cCtTeEiIfFoO][rRyYxXtTeEfF])(?i:{_WITH_CONTENT})|[a-zA-Z]{_ATTRIBUTES}{_END}"
    rf"|!--(?:-?>|.*?(?:--!?>|\Z))|[!?][^>]*+{_END}))",
    re.S | re.A,
)
_XHTML = re.compile(r"<\?xml\s|<html[^<>]{0,2000}xmlns=.http://www\.w3\.org/1999/xhtml", re.I)


def _short(token: Token, key: int, is_xhtml: bool) -> str:
    name = token.tag.name
    if token.is_end:
        return f"</{name}>"
    start = f"<{name} k={key}" if token.tag.attributes or token.tag.style else f"<{name}"
    if name in _LOCATED:
        return start
    if token.closes_itself:
        return f"{start}></{name}>" if is_xhtml and name not in _VOID else f"{start} />"
    return f"{start}>"


class Markup:
    """A document cut into parts. Even parts are runs of text, odd ones are tags; `offsets` bounds them all."""

    def __init__(self, html: str) -> None:
        if len(html) > MAX_TAGS and html.count("<") > MAX_TAGS:
            raise LimitError(f"the document has more than {MAX_TAGS:,} tags, which is the limit")
        self.html = html
        parts = _TOKEN.split(html)
        lengths = np.fromiter(map(len, parts), np.int64, len(parts))
        self.offsets = array("q", bytes(8) + lengths.cumsum().tobytes())
        self._runs = [""] * len(parts)
        for part in (2 * np.flatnonzero(lengths[::2])).tolist():
            self._runs[part] = f"{part}," if parts[part].strip(HTML_SPACE) else " "
        # A page repeats a few tags many times, so each distinct one is read once.
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        source_numbers = np.fromiter(map(numbers.__getitem__, parts[1::2]), np.intp, len(parts) // 2)
        self._sources = list(numbers)
        self.style_elements = [source for source in self._sources if source[:6].lower() == "<style"]
        self._tokens, token_numbers = read_tokens(self._sources, "".join(self.style_elements))
        self._tag_numbers = np.array(token_numbers, np.intp)[source_numbers]

    def part(self, number: int) -> str:
        return self.html[self.offsets[number] : self.offsets[number + 1]]

    def tags(self) -> Iterator[tuple[int, Token]]:
        """Each start and end tag, with its part."""
        tokens = map(self._tokens.__getitem__, self._tag_numbers.tolist())
        return ((2 * number + 1, token) for number, token in enumerate(tokens) if token)

    def tag_parts(self, *names: str, end: bool = False) -> list[int]:
        """The parts that are start tags, or end tags, with one of these names."""
        wanted = [token is not None and token.tag.name in names and token.is_end == end for token in self._tokens]
        return (2 * np.flatnonzero(np.array(wanted, bool)[self._tag_numbers]) + 1).tolist()

    def language(self) -> str:
        source = next((source for source in self._sources[:50] if source[:5].lower() == "<html"), "<html>")
        return attributes_of(source).get("lang", "").lower()

    def tree(self, close_unclosed: bool) -> tuple[etree._Element, dict[str, Tag]]:
        """The root, and the tag behind each `k`, which a bare element lacks. Tables and cells have a part, `p`."""
        is_xhtml = bool(_XHTML.search(self.html, 0, 4096))
        shorts = [_short(token, key, is_xhtml) if token else "" for key, token in enumerate(self._tokens)]
        skeleton = self._runs.copy()
        skeleton[1::2] = np.array(shorts, object)[self._tag_numbers].tolist()
        before_any_tag = takewhile(lambda part: not skeleton[part], range(1, len(skeleton), 2))
        if doctype := next((part for part in before_any_tag if self.part(part)[:9].lower() == "<!doctype"), None):
            skeleton[doctype] = self.part(doctype)
        for part in self.tag_parts(*_LOCATED):
            skeleton[part] = f"{skeleton[part]} p={part}>"
        for part, name in self._never_closed() if close_unclosed else ():
            skeleton[part] += f"</{name}>"
        root = turbohtml.parse("".join(skeleton), positions=False).root
        assert root is not None
        xml = f'<html k="{root.attr("k", "")}">{root.inner_xml}</html>'
        tags = {str(key): token.tag for key, token in enumerate(self._tokens) if token}
        return etree.fromstring(xml, etree.XMLParser(huge_tree=True)), tags

    def _never_closed(self) -> list[tuple[int, str]]:
        """Start tags that pile up because their author never closes that kind of element."""
        opened: defaultdict[str, list[int]] = defaultdict(list)
        for part, token in self.tags():
            if not token.is_end:
                opened[token.tag.name].append(part)
            elif opened[token.tag.name]:
                opened[token.tag.name].pop()
        piles = {name: parts for name, parts in opened.items() if len(parts) > 20 and name not in _NEED_NO_END}
        return [(part, name) for name, parts in piles.items() for part in parts]
