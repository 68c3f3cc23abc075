"""An output file that a later run can finish."""

import hashlib
import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from time import monotonic
from typing import BinaryIO, NamedTuple

from tuml.batch.inputs import File
from tuml.errors import TumlError
from tuml.files import naming, open_draft, replacing, save_to_disk

VERSION = 1

_SECONDS_BETWEEN_SAVES = 1
_START_AGAIN = "Run without --resume to start again"


class Progress(NamedTuple):
    """How far a run has come."""

    documents: int = 0
    failed: int = 0
    left_out: int = 0  # layout tables


def digest_of_files(files: Iterable[File]) -> str:
    """Changes with the files' names, order, sizes and times. Their content may be terabytes, and is not read."""
    digest = hashlib.sha256()
    for path, _ in files:
        digest.update(os.fsencode(path) + b"\0")
        with suppress(OSError):
            status = os.stat(path)
            digest.update(f"{status.st_size} {status.st_mtime_ns}\0".encode())
    return digest.hexdigest()


class ResumableFile:
    """Grows as PATH.tuml-partial, and becomes PATH at the end. PATH.tuml-resume records how much of it is whole.

    `conditions` names whatever must be the same for a run to go on.
    """

    def __init__(self, path: Path, conditions: Mapping[str, str]) -> None:
        self.path, self._conditions = path, dict(conditions)
        self.partial, self._state = (Path(f"{os.path.realpath(path)}.tuml-{kind}") for kind in ("partial", "resume"))
        self._whole = (0, Progress())  # one value, so that Ctrl-C cannot fall between its parts
        self._saved_at = float("-inf")

    @property
    def progress(self) -> Progress:
        return self._whole[1]

    @property
    def is_unfinished(self) -> bool:
        return self._state.exists()

    @contextmanager
    def writing(self, *, resume: bool) -> Iterator[BinaryIO]:
        """The file, cut back to its last whole record if `resume`, else empty. Call `mark` after each record."""
        with naming(self.path, self.partial):
            with open_draft(self.partial, self.path) as file:
                self._lock(file)
                if resume and self.is_unfinished:
                    self._whole = self._load()
                else:
                    self._state.unlink(missing_ok=True)
                file.truncate(self._whole[0])
                file.seek(self._whole[0])
                try:
                    yield file
                    save_to_disk(file)
                except BaseException:
                    with suppress(OSError):  # on a full disk, the last save stands
                        self._save(file)
                    if not self.is_unfinished:
                        self.discard()
                    raise
            self.partial.replace(os.path.realpath(self.path))
            self._state.unlink(missing_ok=True)

    def mark(self, file: BinaryIO, progress: Progress) -> None:
        """Note that all that is written so far is whole."""
        self._whole = (file.tell(), progress)
        if monotonic() - self._saved_at > _SECONDS_BETWEEN_SAVES:
            self._save(file)

    def discard(self) -> None:
        self._state.unlink(missing_ok=True)
        self.partial.unlink(missing_ok=True)

    def _lock(self, file: BinaryIO) -> None:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError as error:
                raise TumlError(f"{self.path}: another run of tuml is writing it") from error
            except OSError:
                pass  # this file system has no locks

    def _save(self, file: BinaryIO) -> None:
        size, progress = self._whole
        if progress.documents:
            save_to_disk(file)
            state = {"version": VERSION, "conditions": self._conditions, "bytes": size, **progress._asdict()}
            with replacing(self._state) as saved:
                saved.write(json.dumps(state).encode())
            self._saved_at = monotonic()

    def _load(self) -> tuple[int, Progress]:
        try:
            state = json.loads(self._state.read_bytes())
            if state["version"] > VERSION:
                raise TumlError(f"{self._state} is from a newer tuml. Upgrade tuml, or run without --resume")
            size, *counts = (int(state[name]) for name in ("bytes", *Progress._fields))
            changed = [name for name, value in self._conditions.items() if state["conditions"][name] != value]
        except (ValueError, KeyError, TypeError) as error:
            raise TumlError(f"{self._state} is damaged. {_START_AGAIN}") from error
        if changed:
            raise TumlError(f"cannot resume {self.path}: the {' and '.join(changed)} changed. {_START_AGAIN}")
        if not 0 <= size <= self.partial.stat().st_size:
            raise TumlError(f"{self.partial} is shorter than it was left. {_START_AGAIN}")
        return size, Progress(*counts)
