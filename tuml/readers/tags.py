"""Single tags, reduced to what changes how a page is shown, so that as many as possible become equal."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from turbohtml import tokenize

Declarations = tuple[tuple[str, str, bool], ...]  # property, value, and whether it is important

NOT_TEXT = ("script", "style", "textarea", "title", "iframe", "noembed", "noframes")
CSS_NAME = re.compile(r"[.#][\w-]+")
CSS_NOISE = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.S)
# Where the style sheet is another file, the class's name is all that is left of an indent.
LEVEL_CLASS = re.compile(r"(?:indent|\bsub|level|lvl|mrgn-lft)[-_]?(\d)\b|\bindent(?:ed)?\b", re.I)

_NO_TAG = 0  # the token of a comment, a script and the like
_KEPT = {"align", "bgcolor", "color", "size", "colspan", "rowspan", "scope", "role"}
_FLAGS = {"href", "hidden", "headers", "open"}
_UNSAFE_IN_XML = re.compile(r"[^a-z0-9]")
_PROPERTIES = re.compile(
    r"display|visibility|opacity|position|top|color|white-space|vertical-align|background(-color)?|width"
    r"|font(-weight|-style|-size)?|text-(align|indent|decoration(-line)?)|(padding|margin)(-left|-inline-start)?"
    r"|border(-top|-bottom)?(-style)?|mso-char-indent-count"
)
_LONGEST_DECLARATION = 200  # only an inline image needs more


class Tag(NamedTuple):
    name: str
    attributes: tuple[tuple[str, str], ...] = ()
    style: Declarations = ()


class Token(NamedTuple):
    tag: Tag
    is_end: bool
    closes_itself: bool


def attributes_of(tag: str) -> dict[str, str]:
    token = next(tokenize(tag), None)
    return dict(token.attrs or ()) if token else {}


@lru_cache(maxsize=8192)
def _declaration(text: str) -> tuple[str, str, bool] | None:
    name, _, value = text.lower().partition(":")
    value, bang, _ = value.partition("!")
    return (name.strip(), value.strip(), bool(bang)) if _PROPERTIES.fullmatch(name.strip()) else None


def declarations_of(style: str) -> Declarations:
    items = (CSS_NOISE.sub(" ", style) if "/*" in style else style).split(";")
    found = [declared for item in items if (declared := _declaration(item[:_LONGEST_DECLARATION]))]
    # A width matters only as the room that an empty inline block takes, and differs from cell to cell.
    return tuple(found if "inline-block" in style.lower() else [item for item in found if item[0] != "width"])


@lru_cache(maxsize=1024)
def _safe_name(name: str) -> str:
    return "pre" if name in ("xmp", "plaintext") else _UNSAFE_IN_XML.sub("-", name)


def read_tokens(sources: list[str], css: str) -> tuple[list[Token | None], list[int]]:
    """The distinct tokens, and which one each source is. Classes and ids that `css` never names are dropped."""
    numbers: dict[Token | None, int] = {None: _NO_TAG}
    in_use = set(CSS_NAME.findall(css))
    declarations = cache(declarations_of)

    @cache
    def matters(class_name: str) -> bool:
        return "." + class_name in in_use or LEVEL_CLASS.search(class_name) is not None

    @cache
    def classes(value: str) -> str:
        return " ".join(filter(matters, value.split()))

    @cache
    def number_of(name: str, attributes: tuple[tuple[str, str], ...], style: str, is_end: bool, closes: bool) -> int:
        token = Token(Tag(_safe_name(name[:40]), attributes, declarations(style)), is_end, closes)
        return numbers.setdefault(token, len(numbers))

    def read(source: str) -> int:
        token = next(tokenize(source), None)
        if token is None or not (name := token.tag) or name in NOT_TEXT:
            return _NO_TAG
        kept: tuple[tuple[str, str], ...] = ()
        style = ""
        for key, value in token.attrs or ():
            if key == "style":
                style = value
            elif key in _FLAGS:
                kept += ((key, ""),)
            elif (
                key in _KEPT
                or (key == "class" and (value := classes(value)))
                or (key == "id" and "#" + value in in_use)
            ):
                kept += ((key, value),)
        return number_of(name, kept, style, source[1] == "/", token.self_closing)

    places = list(map(read, sources))
    return list(numbers), places
