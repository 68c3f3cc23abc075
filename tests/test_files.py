import os
import stat

import pytest

from tuml.errors import TumlError
from tuml.files import check_not_an_input, replacing

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


def test_an_interrupted_write_leaves_the_earlier_file_and_no_draft(tmp_path):
    path = tmp_path / "out"
    path.write_bytes(b"earlier")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert path.read_bytes() == b"earlier"
    assert list(tmp_path.iterdir()) == [path]


@posix_only
def test_a_link_and_the_permissions_of_its_file_are_kept(tmp_path):
    path, link = tmp_path / "private", tmp_path / "link"
    path.write_bytes(b"earlier")
    path.chmod(0o640)
    link.symlink_to(path)
    with replacing(link) as file:
        assert stat.S_IMODE(os.fstat(file.fileno()).st_mode) == 0o640
        file.write(b"new")
    assert link.is_symlink()
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (b"new", 0o640)


@posix_only
def test_a_pipe_is_written_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        with replacing(tmp_path / "pipe") as file:
            file.write(b"through")
        assert reader.read() == b"through"


def test_an_error_names_the_file_and_not_its_draft(tmp_path):
    path = tmp_path / "absent" / "out"
    with pytest.raises(FileNotFoundError) as raised, replacing(path):
        pass
    assert raised.value.filename == str(path)


def test_an_input_is_recognised_under_another_name(tmp_path):
    for name in ("in", "other"):
        (tmp_path / name).write_bytes(b"x")
    os.link(tmp_path / "in", tmp_path / "out")
    check_not_an_input(tmp_path / "out", [tmp_path / "other", tmp_path / "absent"])
    with pytest.raises(TumlError, match="is an input"):
        check_not_an_input(tmp_path / "out", [tmp_path / "in"])
