from commands import tuml

from tuml.readers.encoding import decode


def test_a_converted_page_still_reads_the_same():
    html = '<meta charset="gbk"><p>收入</p>'
    assert decode(tuml("convert", "-", stdin=html.encode("gbk")).out) == html


def test_a_bad_file_is_named(tmp_path):
    (tmp_path / "a.pdf").touch()
    assert tuml("convert", tmp_path / "a.pdf") == (1, b"", [f"tuml: {tmp_path / 'a.pdf'}: the file is empty"])
