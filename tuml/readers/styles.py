"""From an element's tag, attributes and CSS to its look and its part in the page."""

import re
from functools import lru_cache
from typing import Any, NamedTuple
from zlib import crc32

from tuml.document import Align, Look
from tuml.readers.tags import LEVEL_CLASS, Declarations, Tag

# Each kind from `BLOCK` on breaks the text around it, and each from `TABLE` on is part of a table.
INLINE, LINE_BREAK, HIDDEN, BLOCK, TABLE, CAPTION, ROW_GROUP, ROW, CELL = range(9)

_BLOCKS = (
    "address article aside blockquote body center dd details dialog dir div dl dt fieldset figcaption figure footer "
    "form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main menu nav ol option p pre search section summary ul"
)
_UNSEEN = (
    "annotation annotation-xml audio canvas colgroup datalist defs desc head meter progress rp select template video"
)
_KINDS = {
    **dict.fromkeys(_BLOCKS.split(), BLOCK),
    **dict.fromkeys(_UNSEEN.split(), HIDDEN),
    **dict.fromkeys(("thead", "tbody", "tfoot"), ROW_GROUP),
    **{"br": LINE_BREAK, "table": TABLE, "caption": CAPTION, "tr": ROW, "td": CELL, "th": CELL},
}
_TAG_LOOKS: dict[str, dict[str, Any]] = {
    **{name: {"bold": True} for name in ("b", "strong")},
    **{name: {"italic": True} for name in ("i", "em", "cite", "var", "dfn")},
    **{name: {"underline": True} for name in ("u", "ins")},
    **{name: {"code": True} for name in ("code", "tt", "kbd", "samp")},
    **{f"h{level}": {"bold": True, "heading": True} for level in range(1, 7)},
    "th": {"bold": True, "align": Align.CENTER, "th": True},
    "center": {"align": Align.CENTER},
    "pre": {"code": True, "keeps_spaces": True},
    "sup": {"raised": True},
    "thead": {"group": 1},
    "tfoot": {"group": 2},
}
_ALIGNS = {"center": Align.CENTER, "middle": Align.CENTER, "right": Align.RIGHT, "end": Align.RIGHT}
_FONT_TAG_SIZES = (10.0, 13.0, 16.0, 18.0, 24.0, 32.0, 48.0)
_PIXELS = {"pt": 4 / 3, "in": 96.0, "cm": 37.8, "mm": 3.78, "pc": 16.0, "rem": 16.0}
_LENGTH = re.compile(r"([+-]?(?:\d{1,6}(?:\.\d{0,20})?|\.\d{1,20}))([a-z%]*)")
_LEVEL_PIXELS = 12.0
_PLAIN_BACKGROUNDS = {"", "none", "transparent", "inherit", "initial", "white", "#fff", "#ffffff", "rgb(255,255,255)"}
_PLAIN_COLORS = {"", "black", "#000", "#000000", "rgb(0,0,0)", "windowtext", "inherit", "initial"}
_NO_LINE = re.compile(r"none|hidden|transparent|(?:^|\s)0(?:px|pt|in)?(?:\s|$)")


class Box(NamedTuple):
    kind: int
    look: Look
    blank_width: float  # the room that an inline element takes when it is empty


@lru_cache(maxsize=1024)
def _pixels(value: str, font_size: float, percent: float = 3.0) -> float | None:
    length = _LENGTH.match(value)
    if not length:
        return None
    relative = {"em": font_size, "ex": font_size / 2, "ch": font_size / 2, "%": percent}
    return round(float(length[1]) * (relative.get(length[2]) or _PIXELS.get(length[2], 1.0)), 1)


def _shade(value: str, plain: set[str]) -> int:
    value = value.lower().replace(" ", "")
    return 0 if value in plain else crc32(value.encode(errors="replace")) % 9973 + 1


def _longhands(declarations: Declarations) -> dict[str, str]:
    """The winning value of each property, with the shorthands that we read spelled out."""
    css = {}
    for name, value, _ in sorted(declarations, key=lambda declaration: declaration[2]):
        words = value.split() or [""]
        if name in ("padding", "margin"):
            css[f"{name}-left"] = words[(0, 1, 1, 3)[min(len(words), 4) - 1]]
        elif name == "font":
            css["font-weight"] = next((w for w in words if re.fullmatch(r"bold(er)?|[1-9]00", w)), "normal")
            css["font-style"] = "italic" if "italic" in words else "normal"
            css["font-size"] = next((w for w in words if re.match(r"[\d.]++[a-z%]", w)), "")
        elif name in ("border", "border-style"):
            css["border-top"] = css["border-bottom"] = value
        elif name in ("border-top-style", "border-bottom-style", "background-color", "text-decoration-line"):
            css[name.rpartition("-")[0]] = value
        else:
            css[name.replace("inline-start", "left")] = value
    return css


def _kind(name: str, attributes: dict[str, str], css: dict[str, str]) -> int:
    kind = _KINDS.get(name, INLINE)
    closed = "hidden" in attributes or (name == "dialog" and "open" not in attributes)
    display = css.get("display", "none" if closed else "")
    if (
        display == "none"
        or css.get("opacity") == "0"
        or (kind in (ROW, ROW_GROUP) and css.get("visibility") == "collapse")
    ):
        return HIDDEN
    if kind in (INLINE, BLOCK) and display:
        return INLINE if display.startswith(("inline", "contents")) else BLOCK
    return kind


def _font(parent: Look, name: str, attributes: dict[str, str], css: dict[str, str]) -> dict[str, Any]:
    font: dict[str, Any] = {}
    if weight := css.get("font-weight"):
        font["bold"] = parent.bold if weight == "inherit" else weight.startswith(("bold", "6", "7", "8", "9"))
    if slant := css.get("font-style"):
        font["italic"] = slant in ("italic", "oblique")
    if "underline" in css.get("text-decoration", ""):
        font["underline"] = True
    if name == "font" and (step := re.fullmatch(r"([+-]?)([0-9])", attributes.get("size", "").strip())):
        font["size"] = _FONT_TAG_SIZES[min(max(int(step[0]) + (3 if step[1] else 0), 1), 7) - 1]
    if (size := _pixels(css.get("font-size", ""), parent.size, parent.size / 100)) is not None:
        font["size"] = min(size, 1000.0)
    if color := css.get("color") or attributes.get("color"):
        font["color"] = _shade(color, _PLAIN_COLORS)
    if "href" in attributes:
        font["link"] = True
    return font


def _indent(name: str, attributes: dict[str, str], css: dict[str, str], kind: int, size: float) -> float:
    offsets = ["padding-left"] + ["margin-left"] * (kind != CELL) + ["text-indent"] * (kind != INLINE)
    if indent := sum(_pixels(css.get(offset, ""), size) or 0.0 for offset in offsets):
        return indent
    if level := LEVEL_CLASS.search(attributes.get("class", "")):
        return int(level[1] or 1) * _LEVEL_PIXELS
    if name in ("blockquote", "dd"):
        return 40.0
    return (_pixels(css.get("mso-char-indent-count", ""), size) or 0.0) * _LEVEL_PIXELS


def _is_raised(css: dict[str, str], size: float, parent_size: float) -> bool:
    shift = css.get("vertical-align", "")
    lifted = css.get("position") == "relative" and (_pixels(css.get("top", ""), size) or 0) < -1
    return shift == "super" or (size < parent_size and shift in ("top", "text-top")) or lifted


@lru_cache(maxsize=16384)
def box_of(parent: Look, tag: Tag, from_sheet: Declarations) -> Box:
    name, attributes = tag.name, dict(tag.attributes)
    css = _longhands(from_sheet + tag.style)
    kind = _kind(name, attributes, css)
    if kind == TABLE:
        parent = Look(size=parent.size, color=parent.color, invisible=parent.invisible)
    look = {**parent._asdict(), **_TAG_LOOKS.get(name, {}), **_font(parent, name, attributes, css)}
    if kind not in (INLINE, TABLE) and (align := css.get("text-align") or attributes.get("align", "").lower()):
        look["align"] = _ALIGNS.get(align.removeprefix("-webkit-"), Align.LEFT)
    if kind != TABLE:
        look["indent"] += (indent := _indent(name, attributes, css, kind, look["size"]))
        look["border_top"] |= not _NO_LINE.search(css.get("border-top", "none"))
        look["border_bottom"] |= not _NO_LINE.search(css.get("border-bottom", "none"))
    if background := css.get("background") or attributes.get("bgcolor"):
        look["background"] = _shade(background, _PLAIN_BACKGROUNDS)
    if spaces := css.get("white-space"):
        look["keeps_spaces"] = spaces in ("pre", "pre-wrap", "break-spaces")
    if visibility := css.get("visibility"):
        look["invisible"] = visibility in ("hidden", "collapse")
    if kind == CELL:
        look["scope"] = {"col": 1, "row": 2}.get(attributes.get("scope", "").lower()[:3], 0)
    blank_width = 0.0
    if kind == INLINE:
        look["raised"] |= _is_raised(css, look["size"], parent.size)
        look["invisible"] |= look["size"] == 0 < parent.size or css.get("color") == "transparent"
        blank_width = indent + (_pixels(css.get("width", ""), look["size"]) or 0.0)
    return Box(kind, Look._make(look.values()), blank_width)
