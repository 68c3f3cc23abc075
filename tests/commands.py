"""Running the `tuml` command in this process, where the models are loaded only once."""

import gc
import io
import signal
import sys
from typing import NamedTuple

import pytest

from tuml.cli import main


class Finished(NamedTuple):
    status: int
    out: bytes
    messages: list[str]


def tuml(*arguments, stdin=b""):
    out, messages = io.TextIOWrapper(io.BytesIO()), io.StringIO()
    on_terminate = signal.getsignal(signal.SIGTERM)
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as exited:
        patch.setattr(sys, "argv", ["tuml", *map(str, arguments)])
        patch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        patch.setattr(sys, "stdout", out)
        patch.setattr(sys, "stderr", messages)
        main()
    signal.signal(signal.SIGTERM, on_terminate)
    gc.unfreeze()
    out.flush()
    return Finished(exited.value.code, out.buffer.getvalue(), messages.getvalue().splitlines())
