import gzip

import pytest

from tuml import InputError, LimitError
from tuml.readers import sources
from tuml.readers.sources import to_html


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (b" \n", "empty"), (bytes(range(256)), "binary"), (gzip.compress(b"<p>x" * 99)[:-12], "gzip")],
)
def test_bad_bytes_name_their_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        to_html(data)


def test_the_size_limit_holds_after_decompression(monkeypatch):
    monkeypatch.setattr(sources, "MAX_DOCUMENT_BYTES", 1 << 20)
    with pytest.raises(LimitError, match="1 MB"):
        to_html(gzip.compress(b"<p>" * (1 << 20)))


def test_text_is_never_taken_for_a_path(tmp_path):
    (path := tmp_path / "page.html").write_text("<p>x")
    assert (to_html(path)[0], to_html(str(path))[0]) == ("<p>x", str(path))
