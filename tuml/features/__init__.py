"""What the classifier sees. An extractor takes `Cells` and returns named arrays with a number for each cell."""

from collections.abc import Callable

from tuml.features.cells import Cells, Features
from tuml.features.content import content
from tuml.features.layout import layout
from tuml.features.typography import typography

Extractor = Callable[[Cells], Features]
DEFAULT_EXTRACTORS: tuple[Extractor, ...] = (layout, typography, content)

__all__ = ["DEFAULT_EXTRACTORS", "Cells", "Extractor", "Features", "content", "layout", "typography"]
