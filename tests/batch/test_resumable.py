import json
import os

import pytest

from tuml.batch.resumable import Progress, ResumableFile
from tuml.errors import TumlError

CONDITIONS = {"inputs": "a", "model": "b"}


@pytest.fixture
def interrupted(tmp_path):
    """The path of an output that was stopped in its third record."""
    output = ResumableFile(tmp_path / "out", CONDITIONS)
    with pytest.raises(KeyboardInterrupt), output.writing(resume=False) as file:
        for count in (1, 2):
            file.write(b"whole\n")
            output.mark(file, Progress(count, failed=1))
        file.write(b"ha")
        raise KeyboardInterrupt
    return output.path


def finish(path, conditions=CONDITIONS, resume=True):
    output = ResumableFile(path, conditions)
    with output.writing(resume=resume) as file:
        file.write(b"last\n")
    return output.progress


def test_a_run_goes_on_from_the_last_whole_record(interrupted):
    assert not interrupted.exists()
    assert finish(interrupted) == Progress(2, failed=1)
    assert interrupted.read_bytes() == b"whole\nwhole\nlast\n"
    assert list(interrupted.parent.iterdir()) == [interrupted]


def test_a_new_run_starts_afresh(interrupted):
    assert finish(interrupted, resume=False) == Progress()
    assert interrupted.read_bytes() == b"last\n"


def test_a_refusal_loses_nothing(interrupted):
    with pytest.raises(TumlError, match="the model changed"):
        finish(interrupted, CONDITIONS | {"model": "c"})
    assert finish(interrupted).documents == 2


def test_a_state_of_version_1_is_read(tmp_path):
    state = {"version": 1, "conditions": CONDITIONS, "bytes": 2, "documents": 1, "failed": 0, "left_out": 3}
    (tmp_path / "out.tuml-resume").write_text(json.dumps(state))
    (tmp_path / "out.tuml-partial").write_text("1\n2")
    assert finish(tmp_path / "out") == Progress(1, 0, 3)


@pytest.mark.parametrize(
    ("suffix", "content", "cause"),
    [("resume", '{"version": 2}', "newer tuml"), ("resume", "[", "damaged"), ("partial", "who", "shorter")],
)
def test_files_that_cannot_be_trusted_are_refused(interrupted, suffix, content, cause):
    interrupted.with_name(f"out.tuml-{suffix}").write_text(content)
    with pytest.raises(TumlError, match=cause):
        finish(interrupted)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX locks")
def test_two_runs_cannot_write_one_output(tmp_path):
    with ResumableFile(tmp_path / "out", CONDITIONS).writing(resume=False) as file:
        file.write(b"first\n")
        with pytest.raises(TumlError, match="another run"):
            finish(tmp_path / "out")
    assert (tmp_path / "out").read_bytes() == b"first\n"
