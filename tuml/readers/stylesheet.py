"""The page's own CSS: rules whose selectors are tags, classes and ids, alone or as descendants and children."""

import re
from functools import lru_cache
from typing import NamedTuple

from turbohtml.cssom import StyleSheet

from tuml.readers.tags import CSS_NAME, CSS_NOISE, Declarations, Tag, attributes_of, declarations_of

_MEDIA = re.compile(r"@media([^{}@]*+)\{((?:[^{}]*+\{[^{}]*+\})*+)\s*\}", re.I)
_WIDE_SCREEN = re.compile(r"(?:^|,)(?:\s|only|screen|all|and|\(min-width[^()]*+\))*+(?:,|$)", re.I)
_COMPOUND = re.compile(r"(\*|[a-zA-Z][\w-]*+)?((?:[.#][\w-]++)*+)")


class _Step(NamedTuple):
    """One compound of a selector."""

    names: frozenset[str]  # a tag name, ".class" and "#id"
    is_child: bool  # it must match a child of what the step before matched

    @property
    def key(self) -> str:
        """Its rarest name: an id sorts before a class, and a class before a tag."""
        return min(self.names, default="*")


class _Rule(NamedTuple):
    specificity: tuple[int, int, int]
    steps: tuple[_Step, ...]
    declarations: Declarations


_Waiting = dict[str, list[tuple[int, int]]]  # rules with the step that each needs next, by one of that step's names


class Progress(NamedTuple):
    """The rules that an element and its ancestors match in part."""

    for_descendants: tuple[_Waiting, ...] = ()
    for_children: tuple[_Waiting, ...] = ()


def screen_css(style_elements: list[str]) -> str:
    """The CSS of `<style>` elements as it applies on a wide screen."""
    sheets = [
        element[element.find(">") + 1 :].rpartition("</")[0]
        for element in style_elements
        if _WIDE_SCREEN.search(attributes_of(element + ">").get("media", ""))
    ]
    css = CSS_NOISE.sub(" ", "\n".join(sheets))
    return _MEDIA.sub(lambda block: block[2] if _WIDE_SCREEN.search(block[1]) else "", css)


def _steps(selector: str) -> tuple[_Step, ...] | None:
    steps, is_child = [], False
    for word in selector.replace(">", " > ").split():
        if word == ">":
            is_child = True
        elif compound := _COMPOUND.fullmatch(word):
            tag = [compound[1].lower()] if compound[1] not in (None, "*") else []
            steps.append(_Step(frozenset(tag + CSS_NAME.findall(compound[2])), is_child))
            is_child = False
        else:
            return None
    return tuple(steps) or None


def _selectors(selector_list: str) -> list[str]:
    return re.split(r",(?![^(),]*+(?:,[^(),]*+){0,20}+\))", selector_list)


class Sheet:
    """Matches rules from the root downwards, so that an element costs only the rules that could apply to it."""

    def __init__(self, css: str) -> None:
        self._rules: list[_Rule] = []
        self._first_steps: _Waiting = {}
        self._sometimes_shown: set[str] = set()
        for rule in StyleSheet(css).rules:
            if declarations := declarations_of(rule.style.text):
                for selector in _selectors(rule.selector_text):
                    self._add(selector, declarations)

    def _add(self, selector: str, declarations: Declarations) -> None:
        steps = _steps(selector)
        if steps is None:
            # A rule that we cannot match may show what another hides. Keeping the text is the safe side.
            shows = any(name == "display" and value != "none" for name, value, _ in declarations)
            if shows and selector.strip() and not re.search(r"::|:before|:after", selector):
                self._sometimes_shown.update(CSS_NAME.findall(selector.split()[-1]))
            return
        names = [name for step in steps for name in step.names]
        ids, classes = (sum(name[0] == sign for name in names) for sign in "#.")
        self._first_steps.setdefault(steps[0].key, []).append((len(self._rules), 0))
        self._rules.append(_Rule((ids, classes, len(names)), steps, declarations))

    def match(self, tag: Tag, progress: Progress) -> tuple[Declarations, Progress]:
        """The declarations for an element, weakest first, and the progress that its children start from."""
        if not self._rules:
            return (), progress
        attributes = dict(tag.attributes)
        names = {"*", tag.name, "#" + attributes.get("id", ""), *("." + c for c in attributes.get("class", "").split())}
        layers = (self._first_steps, *progress.for_descendants, *progress.for_children)
        onward: tuple[_Waiting, _Waiting] = {}, {}
        matched = set()
        for rule, step in {waiting for layer in layers for name in names for waiting in layer.get(name, ())}:
            steps = self._rules[rule].steps
            if steps[step].names <= names:
                if step + 1 == len(steps):
                    matched.add(rule)
                else:
                    onward[steps[step + 1].is_child].setdefault(steps[step + 1].key, []).append((rule, step + 1))
        ordered = sorted(matched, key=lambda rule: (self._rules[rule].specificity, rule))
        may_hide = names.isdisjoint(self._sometimes_shown)
        declarations = tuple(
            declaration
            for rule in ordered
            for declaration in self._rules[rule].declarations
            if may_hide or declaration[:2] != ("display", "none")
        )
        descendants, children = ((layer,) if layer else () for layer in onward)
        return declarations, Progress(progress.for_descendants + descendants, children)


parse_sheet = lru_cache(maxsize=8)(Sheet)
