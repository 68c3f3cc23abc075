"""One run of `tuml enrich`: from its inputs, through the workers, to its output."""

import os
import sys
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from tuml.batch.edition import edition
from tuml.batch.inputs import File, find_files, read_items, size_of
from tuml.batch.resumable import Progress, ResumableFile, digest_of_files
from tuml.batch.scheduling import run
from tuml.batch.task import Task
from tuml.cli.messages import counted, say
from tuml.cli.output import is_standard_output, opened
from tuml.cli.progress import Tally
from tuml.cli.rendering import Rendering
from tuml.errors import TumlError
from tuml.files import is_stream
from tuml.pipeline import Enricher


class _NothingReadError(TumlError):
    """Every input failed, which is no reason to lose an earlier result."""


@dataclass
class Run:
    enricher: Enricher
    inputs: list[str]
    rendering: Rendering
    jobs: int
    scheduler: str | None
    model: Path | None
    spacy_model: str | None

    def files(self) -> Iterator[File]:
        return find_files(self.inputs, self.rendering.field)

    def obstacle_to_resuming(self, output: Path | None) -> str:
        if output is None or is_standard_output(output) or is_stream(output):
            return "it needs a file to write to; add -o FILE"
        if not self.rendering.can_append:
            return f"{self.rendering.format} is written whole, and cannot be resumed"
        if any(size_of(path) is None and not os.path.isdir(path) for path in self.inputs):
            return "a pipe cannot be read twice; save it to a file first"
        return ""

    def write(self, output: Path | None, *, resume: bool) -> bool:
        """Do the work, and say whether every document was read."""
        if self.model:
            _ = self.enricher.model  # a bad one is refused before any work
        is_on_screen = is_standard_output(output) and sys.stdout is not None and sys.stdout.isatty()
        with Tally(has_bar=not is_on_screen) as tally:
            tally.expect(self.files())
            if output is None or self.obstacle_to_resuming(output):
                self._write_through(output, tally)
            else:
                self._write_resumably(ResumableFile(output, self._conditions()), resume, tally)
        return not tally.failed

    def _write_through(self, output: Path | None, tally: Tally) -> None:
        with opened(output) as file, closing(self._pieces(tally)) as pieces:
            self.rendering.write(pieces, file)
            if output and not is_standard_output(output):
                _keep_if_nothing_read(output, tally)

    def _write_resumably(self, output: ResumableFile, resume: bool, tally: Tally) -> None:
        if output.is_unfinished != resume:
            what = (
                "there is no unfinished run to resume" if resume else "without --resume, the unfinished run is dropped"
            )
            say(f"{output.path}: {what}; starting from the first document")
        try:
            with output.writing(resume=resume) as file, closing(self._pieces(tally)) as pieces:
                tally.documents, tally.failed, tally.left_out = output.progress
                if tally.documents:
                    failures = f", of which {tally.failed:,} failed" if tally.failed else ""
                    say(f"resuming after {counted(tally.documents, 'document')}{failures}")
                else:
                    file.write(self.rendering.header)
                for data in pieces:
                    file.write(data)
                    output.mark(file, Progress(tally.documents, tally.failed, tally.left_out))
                _keep_if_nothing_read(output.path, tally)
        except _NothingReadError:
            output.discard()
            raise
        except BaseException:
            if output.progress.documents and output.is_unfinished:
                say(f"{output.path} is not finished; add --resume to go on")
            raise

    def _pieces(self, tally: Tally) -> Generator[Any, None, None]:
        """The output for each document after those that the tally has already counted."""
        field = self.rendering.field
        items = islice(read_items(find_files(self.inputs, field, tally.skip), field), tally.documents, None)
        with closing(run(Task(self.enricher, self.rendering), items, self.jobs, self.scheduler)) as pieces:
            for piece in pieces:
                tally.add(piece.notices, piece.left_out, piece.bytes_read)
                yield piece.content

    def _conditions(self) -> dict[str, str]:
        pipeline = sorted(Path(self.spacy_model).rglob("*")) if self.spacy_model else []
        pipeline_digest = digest_of_files(File(str(path)) for path in pipeline)
        return {
            "inputs": digest_of_files(self.files()),
            "options": repr((self.rendering, self.enricher.all_tables)),
            "model": f"{self.model and self.enricher.model_digest} {self.spacy_model} {pipeline_digest}",
            "installed tuml": edition(),
        }


def _keep_if_nothing_read(output: Path, tally: Tally) -> None:
    if 0 < tally.documents == tally.failed and output.is_file() and output.stat().st_size and not is_stream(output):
        raise _NothingReadError(f"no document could be read, so {output} is left as it was")
