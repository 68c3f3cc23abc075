"""What a command says while it goes through many documents, and at the end."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from time import monotonic
from types import TracebackType
from typing import TYPE_CHECKING

from tuml.cli.messages import counted, say

if TYPE_CHECKING:
    from rich.progress import Progress

    from tuml.batch.inputs import File

_SECONDS_BEFORE_BAR = 1
_NAMES_SHOWN = 3


class Tally:
    """Reports each failure, counts what was left out, and draws a bar on a terminal once the work proves long."""

    def __init__(self, *, has_bar: bool = True) -> None:
        self.documents = self.failed = self.left_out = 0
        self._total_bytes: int | None = None
        self._skipped, self._skipped_names = 0, list[str]()
        self._has_bar = has_bar and sys.stderr is not None and sys.stderr.isatty()
        self._bar: Progress | None = None
        self._started_at = monotonic()

    def __enter__(self) -> Tally:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: TracebackType | None) -> None:
        if self._bar:
            self._bar.stop()
        if error:
            return
        if self._skipped:
            names = ", ".join(self._skipped_names) + ", ..." * (self._skipped > _NAMES_SHOWN)
            say(f"skipped {counted(self._skipped, 'file')} without documents to enrich: {names}")
        if self.left_out:
            say(f"left out {counted(self.left_out, 'layout table')}; --all-tables keeps them")

    def expect(self, files: Iterable[File]) -> None:
        """Give the bar a length, unless an input is a pipe."""
        from tuml.batch.inputs import size_of

        if self._has_bar:
            sizes = [size_of(path) for path, _ in files]
            self._total_bytes = None if None in sizes else sum(filter(None, sizes))

    def skip(self, path: str) -> None:
        self._skipped += 1
        if self._skipped <= _NAMES_SHOWN:
            self._skipped_names.append(path)

    def add(self, notices: Sequence[str], left_out: int, bytes_read: int) -> None:
        """Count one document."""
        self.documents += 1
        self.failed += bool(notices)
        self.left_out += left_out
        for notice in notices:
            say(notice)
        if self._has_bar and monotonic() - self._started_at > _SECONDS_BEFORE_BAR:
            self._draw(bytes_read)

    def _draw(self, bytes_read: int) -> None:
        if self._bar is None:
            from rich.console import Console
            from rich.progress import Progress

            self._bar = Progress(
                console=Console(stderr=True), transient=True, redirect_stdout=False, refresh_per_second=4
            )
            self._bar.add_task("", total=self._total_bytes, completed=bytes_read)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], completed=bytes_read, description=counted(self.documents, "document"))
