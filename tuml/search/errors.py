"""What can go wrong with an index."""

from tuml.errors import TumlError


class IndexFileError(TumlError):
    """The file is not an index that this tuml can read or write."""


class NotFoundError(TumlError, LookupError):
    """The index has no such collection or document."""
