import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tuml.readers import streams
from tuml.readers.csv_records import read_csv

HTML = '<meta charset="gbk"><td class="a">Zürich, Genève; café\n€5</td>'
ROWS = [["document_id", "html"], ["a", HTML], ["b", HTML]]


def saved(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def read(data, size=1 << 18):
    data = data.encode() if isinstance(data, str) else data
    return list(read_csv(iter([data[at : at + size] for at in range(0, len(data), size)]), "html"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize(
    "rows",
    [
        ROWS,
        [["Pages, by region; 2024"], [], ["", ""], *ROWS],
        [["HTML"], *ROWS],
        [["Document ID", " HTML "], ROWS[1], [], ["", ""], ROWS[2], []],
        [*ROWS[:2], ROWS[0], ROWS[2]],
        [[*row, ""] for row in ROWS],
    ],
    ids=range(6),
)
def test_every_way_of_saving_gives_the_same_records(rows, separator, encoding):
    entries = read(saved(rows, delimiter=separator).encode(encoding))
    assert [(entry.document_id, entry.html) for entry in entries] == [("a", HTML), ("b", HTML)]
    assert [list(entry.record.to_dict().values()) for entry in entries] == ROWS[1:]


@given(
    st.lists(st.text(), min_size=1, max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.integers(1, 30),
)
def test_cells_come_back_whole(notes, separator, line_end, size):
    rows = [[f"<p>{note}", note] for note in notes]
    text = saved([["html", "note"], *rows], delimiter=separator, lineterminator=line_end, quoting=csv.QUOTE_ALL)
    assert [list(entry.record.to_dict().values()) for entry in read(text, size)] == rows


@given(st.binary(max_size=40), st.sampled_from([b"", b"id,html\n", b"\xff\xfe"]))
def test_any_bytes_give_documents_or_errors(data, start):
    assert all(entry.html or entry.error for entry in read(start + data))


def test_a_field_of_many_megabytes():
    html = '<td class="a">é\n' * 300_000
    assert [entry.html for entry in read(saved([["html"], [html], ["<p>"]]))] == [html, "<p>"]


def test_an_encoding_that_shows_only_late_in_the_file():
    assert read(saved([ROWS[0], ["a", "<p>" * 300_000], ROWS[2]]).encode("cp1252"))[1].html == HTML


def test_no_column_hides_another():
    (entry,) = read("note,note,note_2,,html\n1,2,3,4,<p>\n")
    assert entry.record.to_dict() == {"note": "1", "note_3": "2", "note_2": "3", "column_4": "4", "html": "<p>"}


def test_commas_are_text_in_a_file_of_one_column():
    assert read("html\n<td>1,000</td>\n")[0].html == "<td>1,000</td>"


@pytest.mark.parametrize(
    ("row", "cause"), [("b,<td>1,000</td>", "3 cells"), ('b,"<td class="a">"', "quotation marks"), ("b", "is empty")]
)
def test_a_bad_row_costs_only_itself(row, cause):
    before, bad, after = read(f'id,html\na,"<p>\n"\n{row}\nc,<b>\n')
    assert (before.html, after.html, bad.line) == ("<p>\n", "<b>", 4)
    assert cause in str(bad.error)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("id;format;body\n1;html;<p>\n", "no field 'html'; it has 'id', 'format', 'body'"),
        ("1,<p>\n", "no header"),
        ("", "empty"),
        (bytes(range(256)), "binary"),
    ],
    ids=range(4),
)
def test_a_file_without_the_column_gets_one_error(data, cause):
    (entry,) = read(data)
    assert cause in str(entry.error)


@pytest.mark.parametrize("line_end", ["", "\n"])
def test_a_row_past_the_limit_ends_the_file(monkeypatch, line_end):
    monkeypatch.setattr(streams, "MAX_RECORD_CHARACTERS", 2**20)
    first, refused = read(saved([["html"], ["<p>"], [("x" * 1000 + line_end) * 2000], ["<b>"]]))
    assert (first.html, refused.line) == ("<p>", 3)
    assert "larger than 1 MB" in str(refused.error)
