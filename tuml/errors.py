"""The errors that tuml raises on purpose. Each message names the place, the cause and, where there is one, the fix."""


class TumlError(Exception):
    """The base of every error below; commands print it as one line."""


class InputError(TumlError, ValueError):
    """A document or record cannot be read."""


class LimitError(InputError):
    """An input is past one of the limits in `tuml.limits`."""


class LabelError(TumlError, ValueError):
    """Labelled tables cannot be trained or scored on."""


class ModelError(TumlError, ValueError):
    """A model or spaCy pipeline cannot be loaded or saved."""


class TableNotFoundError(TumlError, LookupError):
    """No table matches the words that were asked for."""


class MissingExtraError(TumlError, ImportError):
    """A feature needs an optional dependency."""
