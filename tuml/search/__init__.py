"""An index of tables in one SQLite file, questions answered from it, and Discovery's HTTP API over it."""

from tuml.search.api import serve
from tuml.search.errors import IndexFileError, NotFoundError
from tuml.search.hits import Answer, Hit
from tuml.search.index import Index

__all__ = ["Answer", "Hit", "Index", "IndexFileError", "NotFoundError", "serve"]
