"""The same table with less of its markup, so that a model cannot lean on `th` or on styles."""

from dataclasses import replace

from tuml.readers.markup import Markup
from tuml.training.labelled import LabelledTable

VIEWS = ("as-is", "no-th", "bare")
_PLAIN = {"th": "td", "thead": "tbody"}
_STRUCTURE = ("table", "caption", "tr", "td", "br", "sup")
_BLOCKS = ("p", "div", "li")


def in_view(table: LabelledTable, view: str) -> LabelledTable:
    """`no-th` turns th and thead into td and tbody; `bare` also keeps nothing but the text and the spans."""
    if view == "as-is":
        return table
    markup = Markup(table.html)
    parts = [markup.part(number) for number in range(len(markup.offsets) - 1)]
    for number, token in markup.tags():
        name = _PLAIN.get(token.tag.name, token.tag.name)
        opening = "</" if token.is_end else "<"
        if view == "no-th":
            parts[number] = (
                opening + name + parts[number][len(opening + token.tag.name) :]
                if name != token.tag.name
                else parts[number]
            )
        elif name in _STRUCTURE:
            spans = "".join(
                f' {key}="{value}"' for key, value in token.tag.attributes if key.endswith("span") and value.isdigit()
            )
            parts[number] = f"{opening}{name}{spans}>"
        else:
            parts[number] = " " if name in _BLOCKS else ""
    return replace(table, html="".join(parts))
