"""What the components read and what they return."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

PATTERN_TYPES = ("Address", "Currency", "DateTime", "Duration", "Number", "Percentage")
NAME_TYPES = ("Location", "Organization", "Person")
TYPES = tuple(sorted(PATTERN_TYPES + NAME_TYPES))

Entity = tuple[int, int, str]  # begin and end in the cell's text, and the type
Found = list[list[Sequence[Entity]]]  # by column, then by cell

_Result = TypeVar("_Result")


class Column(NamedTuple):
    """The non-blank body cells of one column."""

    header: str  # the header path joined by spaces, or ""
    texts: list[str]  # white space collapsed; a newline, where given, is a line break
    labels: list[str]  # each cell's own row header or "": in a key-value table, its key


class Memo(dict[str, _Result]):
    """A function of a text, remembered in bounded memory. A hit costs one dictionary look-up."""

    MAX_ENTRIES = 50_000
    MAX_LENGTH = 200

    def __init__(self, function: Callable[[str], _Result]) -> None:
        self.function = function

    def __missing__(self, text: str) -> _Result:
        result = self.function(text)
        if len(text) <= self.MAX_LENGTH:
            if len(self) >= self.MAX_ENTRIES:
                self.clear()
            self[text] = result
        return result


def merge(kept: Sequence[Entity], added: Sequence[Entity]) -> Sequence[Entity]:
    """`kept`, and those of `added` that overlap none of them, in order."""
    if not kept or not added:
        return tuple(kept or added)
    taken = {offset for begin, end, _ in kept for offset in range(begin, end)}
    return tuple(sorted([*kept, *(entity for entity in added if taken.isdisjoint(range(entity[0], entity[1])))]))
