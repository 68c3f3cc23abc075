"""A table's content, before anyone has decided how it looks."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

Maker = Callable[[], str]


@dataclass(eq=False)
class Node:
    """A row or column heading. A value comes from its column's maker if there is one, else from its row's."""

    text: str
    make: Maker | None = None
    children: list["Node"] = field(default_factory=list)
    has_values: bool = True
    total: bool = False
    only_last_column: bool = False


@dataclass
class Table:
    """Two trees of headings and the text around them. Headings without text are not written."""

    rows: list[Node]
    columns: list[Node]
    stub_head: str = ""
    title: str = ""
    unit: str = ""
    column_unit: str = ""
    next_columns: list[Node] = field(default_factory=list)  # The same rows follow again under these.
    numbered: bool = False
    may_transpose: bool = False


def section(text: str, children: list[Node]) -> Node:
    """A heading that has no values of its own."""
    return Node(text, children=children, has_values=False)


def nodes(texts: Iterable[str], make: Maker | None = None) -> list[Node]:
    return [Node(text, make) for text in texts]


def walk(tree: list[Node], above: tuple[Node, ...] = ()) -> Iterator[tuple[Node, ...]]:
    """The path to each heading, in reading order."""
    for node in tree:
        yield (*above, node)
        yield from walk(node.children, (*above, node))


def leaves(tree: list[Node]) -> list[Node]:
    return [path[-1] for path in walk(tree) if not path[-1].children]


def depth(tree: list[Node]) -> int:
    return max(map(len, walk(tree)))
