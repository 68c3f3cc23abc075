"""Where tuml's own files are, and how it writes the user's."""

import errno
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from tuml.errors import TumlError

_PACKAGE = Path(__file__).parent
# A wheel holds the models inside the package, a checkout beside it.
MODELS = _PACKAGE / "models" if (_PACKAGE / "models").is_dir() else _PACKAGE.parent / "models"

PathLike = str | os.PathLike[str]

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once it is whole. A pipe or device is written directly."""
    if is_stream(path):
        with naming(path), open(path, "ab") as file:
            yield file
        return
    draft = Path(os.path.realpath(path)).with_name(f".tuml-{os.urandom(6).hex()}.tmp")
    try:
        with naming(path, draft), open_draft(draft, path) as file:
            yield file
            save_to_disk(file)
        with naming(path, draft):
            draft.replace(os.path.realpath(path))
    finally:
        with suppress(OSError):
            draft.unlink()


def is_stream(path: PathLike) -> bool:
    """Whether `path` cannot be replaced: a pipe, a device, or a name for a file that is already open."""
    if os.path.abspath(path).startswith(("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")):
        return True
    return os.path.exists(path) and not os.path.isfile(path)


def open_draft(draft: Path, target: PathLike) -> BinaryIO:
    """Open `draft` without emptying it, with the owner and permissions of the file that it is to replace."""
    # Not for appending: a zip file's writer goes back to fill in its headers.
    flags = os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0)
    try:
        status = os.stat(target)
    except FileNotFoundError:
        return open(os.open(draft, flags, 0o666), "wb")
    if not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(target))
    descriptor = os.open(draft, flags, 0o600)
    if hasattr(os, "fchown"):
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):  # only some users may give a file away
                os.fchown(descriptor, owner, group)
        with suppress(OSError):  # some file systems have no modes
            os.fchmod(descriptor, stat.S_IMODE(status.st_mode))
    return open(descriptor, "wb")


def save_to_disk(file: BinaryIO) -> None:
    if not file.closed:
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def naming(path: PathLike, draft: Path | None = None) -> Iterator[None]:
    """Make an error of writing name the user's file, where it would name the draft or nothing."""
    try:
        yield
    except OSError as error:
        if str(error.filename) == str(draft) if error.filename else error.errno in _NO_ROOM:
            raise OSError(error.errno, error.strerror, os.fspath(path)) from error
        raise


def check_not_an_input(output: PathLike | int, inputs: Iterable[PathLike]) -> None:
    """Refuse an output (a path or a descriptor) that is one of `inputs` under any name; `-` is standard input."""
    try:
        written = os.stat(output)
    except OSError:
        return
    if not stat.S_ISREG(written.st_mode):
        return
    for path in inputs:
        with suppress(OSError):
            if os.path.samestat(written, os.stat(0 if path == "-" else path)):
                name = "standard input" if path == "-" else os.fspath(path)
                raise TumlError(f"{name} is an input and cannot also be the output. Write to another file")
