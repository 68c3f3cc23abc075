"""Markup to an lxml tree whose text knows its place in the source.

lxml keeps no offsets, and repairs broken markup differently from a browser. So the source is cut into tags and the
runs of text between them, and a skeleton is parsed instead: each run is replaced by its number, and each tag's
attributes by a key. turbohtml builds the browser's tree from the skeleton, and hands it to lxml as XML.
"""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

import turbohtml
from lxml import etree

from tuml.errors import LimitError
from tuml.limits import MAX_TAGS

HTML_SPACE = " \t\n\r\f"
_NOT_TEXT = ("script", "style", "textarea", "title", "iframe", "noembed", "noframes")
_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
_NEED_NO_END = _VOID | {"table", "caption", "thead", "tbody", "tfoot", "tr", "td", "th", "p", "li", "dd", "dt"}
_ATTRIBUTES = r"""[^>=]*+(?:=\s*+(?:"[^"]*+"|'[^']*+'|[^\s>]*+)[^>=]*+)*+"""
_END = r"(?:>|\Z)"
_WITH_CONTENT = "|".join(
    rf"{name}(?=[\s/>]){_ATTRIBUTES}(?<!/)>(?:[^<]++|<(?!/{name}[\s/>]))*+(?:<[^>]*+>?)?" for name in _NOT_TEXT
)
_TOKEN = re.compile(
    rf"(<(?:/[^>]*+{_END}|(?=[sStTiInN][cCtTeEiIfFoO][rRyYxXtTeEfF])(?i:{_WITH_CONTENT})|[a-zA-Z]{_ATTRIBUTES}{_END}"
    rf"|!--(?:-?>|.*?(?:--!?>|\Z))|[!?][^>]*+{_END}))",
    re.S | re.A,
)
_XHTML = re.compile(r"<\?xml\s|<html[^<>]{0,2000}xmlns=.http://www\.w3\.org/1999/xhtml", re.I)
_UNSAFE_IN_XML = re.compile(r"[^a-z0-9]")
_KEPT = {"style", "class", "id", "align", "bgcolor", "color", "size", "colspan", "rowspan", "scope", "role"}
_FLAGS = {"href", "hidden", "headers", "open"}
_CACHED_LENGTH = 600


class Tag(NamedTuple):
    """A start tag, with only the attributes that change what is shown."""

    name: str
    attributes: tuple[tuple[str, str], ...] = ()


class Token(NamedTuple):
    tag: Tag
    is_end: bool
    closes_itself: bool


def attributes_of(tag: str) -> dict[str, str]:
    return dict(next(turbohtml.tokenize(tag)).attrs or ())


def _read_token(source: str) -> Token | None:
    token = next(turbohtml.tokenize(source), None)
    if token is None or not token.tag or token.tag in _NOT_TEXT:
        return None
    name = "pre" if token.tag in ("xmp", "plaintext") else token.tag
    kept = [(key, "" if key in _FLAGS else value) for key, value in token.attrs or () if key in _KEPT or key in _FLAGS]
    safe_name = name if name.isalnum() and name.isascii() else _UNSAFE_IN_XML.sub("-", name)
    return Token(Tag(safe_name[:40], tuple(kept)), source[1] == "/", token.self_closing)


_read_short_token = lru_cache(maxsize=8192)(_read_token)


class Markup:
    """A document cut into parts. Even parts are runs of text, odd ones are tags; `offsets` bounds them all."""

    def __init__(self, html: str) -> None:
        if len(html) > MAX_TAGS and html.count("<") > MAX_TAGS:
            raise LimitError(f"the document has more than {MAX_TAGS:,} tags, which is the limit")
        self.html = html
        parts = _TOKEN.split(html)
        self.offsets = array("q", accumulate(map(len, parts), initial=0))
        self._sources = parts[1::2]
        self._run_numbers = [
            run and (f"{part}," if run.strip(HTML_SPACE) else " ")
            for part, run in zip(range(0, len(parts), 2), parts[::2], strict=True)
        ]
        self._tokens = {
            source: _read_short_token(source) if len(source) < _CACHED_LENGTH else _read_token(source)
            for source in dict.fromkeys(self._sources)
        }

    def part(self, number: int) -> str:
        return self.html[self.offsets[number] : self.offsets[number + 1]]

    def tags(self) -> Iterator[tuple[int, Token]]:
        """Each start and end tag, with its part."""
        tokens = map(self._tokens.__getitem__, self._sources)
        return ((2 * number + 1, token) for number, token in enumerate(tokens) if token)

    def tag_parts(self, *names: str, end: bool = False) -> list[int]:
        """The parts that are start tags, or end tags, with one of these names."""
        wanted = {s for s, token in self._tokens.items() if token and token.tag.name in names and token.is_end == end}
        return [2 * number + 1 for number, source in enumerate(self._sources) if source in wanted]

    def style_elements(self) -> list[str]:
        return [source for source, token in self._tokens.items() if not token and source[:6].lower() == "<style"]

    def language(self) -> str:
        source = next((s for s, token in self._tokens.items() if token and token.tag.name == "html"), None)
        return attributes_of(source).get("lang", "").lower() if source else ""

    def tree(self, simplify: Callable[[Tag], Tag], close_unclosed: bool) -> tuple[etree._Element, dict[str, Tag]]:
        """The root, and the tag behind each element's `k`. Tables and cells also have their part as `p`."""
        is_xhtml = bool(_XHTML.search(self.html, 0, 4096))
        simplify = cache(simplify)
        keys: dict[Tag, str] = {}
        short = {}
        for source, token in self._tokens.items():
            if token is None:
                short[source] = source if source[:9].lower() == "<!doctype" else ""
            elif token.is_end:
                short[source] = f"</{token.tag.name}>"
            else:
                name = token.tag.name
                start = f"<{name} k={keys.setdefault(simplify(token.tag), str(len(keys)))}"
                if name in ("td", "th", "table"):
                    short[source] = f"{start} p="
                elif token.closes_itself:
                    short[source] = f"{start}></{name}>" if is_xhtml and name not in _VOID else f"{start} />"
                else:
                    short[source] = f"{start}>"
        skeleton = [""] * (len(self.offsets) - 1)
        skeleton[::2] = self._run_numbers
        skeleton[1::2] = [
            f"{tag}{part}>" if tag[-1:] == "=" else tag
            for part, tag in zip(range(1, len(skeleton), 2), map(short.__getitem__, self._sources), strict=True)
        ]
        for part, name in self._never_closed() if close_unclosed else ():
            skeleton[part] += f"</{name}>"
        root = turbohtml.parse("".join(skeleton), positions=False).root
        assert root is not None
        xml = f'<html k="{root.attr("k", "")}">{root.inner_xml}</html>'
        tags = {key: tag for tag, key in keys.items()}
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
