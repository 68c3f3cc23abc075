"""Where a command's result goes."""

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from typer import BadParameter

from tuml.cli.messages import printable
from tuml.errors import TumlError
from tuml.files import PathLike, check_not_an_input, naming, replacing

_STANDARD_OUTPUT = 1


def is_standard_output(output: Path | None) -> bool:
    return output is None or str(output) == "-"


def protect_inputs(output: Path | None, inputs: Iterable[PathLike]) -> None:
    """Stop with wrong usage if the output, also one that the shell has redirected, is an input."""
    try:
        check_not_an_input(_STANDARD_OUTPUT if output is None or is_standard_output(output) else output, inputs)
    except TumlError as error:
        raise BadParameter(printable(str(error)), param_hint="--output") from error


@contextmanager
def opened(output: Path | None) -> Iterator[BinaryIO]:
    """Standard output, or a file that replaces `output` once it is whole."""
    if output is not None and not is_standard_output(output):
        with replacing(output) as file:
            yield file
    elif sys.stdout is None:
        raise TumlError("standard output is closed")
    elif isinstance(sys.stdout.buffer, io.RawIOBase):  # under python -u, where a write may be partial without an error
        with naming("standard output"), open(sys.stdout.fileno(), "wb", closefd=False) as file:
            yield file
    else:
        with naming("standard output"):
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
