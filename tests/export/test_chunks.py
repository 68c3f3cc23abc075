import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tuml.schema import Passage


def test_each_chunk_can_be_read_alone(sample):
    chunks = sample.tables[0].chunks(400)
    assert len(chunks) > 3
    for chunk in chunks:
        text = chunk["text"]
        assert text.startswith("Section: Results of operations\nTable: Table 1: Revenue and operating income")
        assert "Year ended December 31, > 2025 = " in text
        assert "(USD millions)" in text
        assert ("Asia Pacific" in text) == ("lunar orbit" in text)
        for begin, end in chunk["cells"]:
            assert sample.html[begin:end] in text
            assert chunk["location"]["begin"] <= begin < end <= chunk["location"]["end"]


@given(st.integers(1, 6), st.integers(1, 30), st.integers(1, 60), st.integers(0, 500), st.integers(200, 900))
def test_every_value_is_in_one_chunk_under_the_limit(labelled, height, width, header_words, note_length, limit):
    values = [[f"v{row}x{column}v" for column in range(width)] for row in range(height)]
    head = "|" + "|".join(["Head " * header_words] * width)
    lines = [f"{'Row ' * header_words}[1]|" + "|".join(row) for row in values]
    (table,) = labelled("C" * width + ("R" + "B" * width) * height, head, *lines).tables
    table.title = table.section_title = Passage("Title " * header_words, 0, 0)
    table.footnotes = {"1": Passage("n" * note_length, 0, 0)}
    chunks = table.chunks(limit)
    assert max(len(chunk["text"]) for chunk in chunks) <= limit
    assert re.findall(r"v\d+x\d+v", " ".join(c["text"] for c in chunks)) == [v for row in values for v in row]
    assert sum(len(chunk["cells"]) for chunk in chunks) == height * width


def test_a_text_longer_than_a_chunk_goes_on_under_its_headers(labelled):
    words = [f"w{number}" for number in range(300)]
    chunks = labelled("C RB", "|Remark", "Ash|" + " ".join(words)).chunks(200)
    assert all(chunk["text"].startswith("Ash: Remark = ") and len(chunk["text"]) <= 200 for chunk in chunks)
    assert [word for chunk in chunks for word in chunk["text"].split()[3:]] == words
    assert sum(len(chunk["cells"]) for chunk in chunks) == 1


def test_a_limit_without_room_is_refused(sample):
    with pytest.raises(ValueError, match="200 or more"):
        sample.chunks(50)
