"""Which tuml this is, for work that is shared between machines or between runs."""

import hashlib
from functools import cache
from importlib.metadata import version

from tuml.files import MODELS


@cache
def edition() -> str:
    """The version, and a digest of the models that came with it."""
    models = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(MODELS.glob("*.npz"))))
    return f"tuml {version('tuml')} with models {models.hexdigest()[:12]}"
