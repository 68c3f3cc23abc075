"""How `tuml enrich` turns results into bytes."""

import gzip
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple, cast

from tuml.batch import Enriched

if TYPE_CHECKING:
    from tuml.export.formats import Streamed, Whole


class Piece(NamedTuple):
    """A document's part of the output, and what the tally needs to know of it."""

    content: Any
    notices: list[str]
    left_out: int
    bytes_read: int


@dataclass(frozen=True)
class Rendering:
    """Called in the workers, so that they also do the serialising and packing."""

    format: str
    field: str
    extended: bool
    chunk_size: int | None
    is_alone: bool
    is_gzipped: bool

    def __call__(self, enriched: Enriched) -> Piece:
        origin, result = enriched
        if self.format == "json":
            content = enriched.to_json(self.field, self.extended, is_alone=self.is_alone)
        else:
            settings = {"max_chars": self.chunk_size} if self.chunk_size else {}
            content = self._export.render(result, **settings)
        return Piece(self._packed(content), result.notices, result.left_out, origin.bytes_read)

    @property
    def can_append(self) -> bool:
        return self.format == "json" or hasattr(self._export, "header")

    @property
    def header(self) -> bytes:
        """What stands before the first document, where documents can be appended."""
        return self._packed(b"" if self.format == "json" else getattr(self._export, "header", b""))

    def write(self, contents: Iterable[Any], file: BinaryIO) -> None:
        if self.can_append:
            file.write(self.header)
            file.writelines(contents)
        else:
            cast("Whole", self._export).write(contents, file)

    @property
    def _export(self) -> "Streamed | Whole":
        from tuml.export.formats import FORMATS

        return FORMATS[self.format]

    def _packed(self, data: bytes) -> bytes:
        # Gzip files joined end to end are one gzip file, so a packed output can be resumed too.
        return gzip.compress(data, compresslevel=3, mtime=0) if self.is_gzipped else data
