import sqlite3

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tuml.search.words import question_terms, terms


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Employees", "employee"),
        ("ZÜRICH", "zurich"),
        ("Straße", "strasse"),
        ("1,625.5", "1625.5"),
        ("2019,2020", "2019 2020"),
        ("Swift™ revenue¹", "swift revenue"),
        ("FY2015", "fy 2015"),
        ("２０２０年", "2020 年"),
        ("5%", "5 percentage"),
        ("Apple’s", "apple"),
        ("re\u00advenue", "revenue"),
    ],
)
def test_spellings_of_one_word_meet(one, other):
    assert terms(one) == terms(other) != []


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("广东省常住人口", "人口"),
        ("東京都の売上高", "売上"),
        ("ประชากรทั้งหมด", "ประชากร"),
        ("매출액은", "매출"),
        ("铜价", "铜"),
    ],
)
def test_a_word_is_found_inside_unspaced_text(text, word):
    assert set() < set(question_terms(word)) <= set(terms(text))


def test_vowel_signs_do_not_cut_a_word():
    assert len(terms("कुल जनसंख्या")) == 2


def test_function_words_count_only_alone_or_as_acronyms():
    assert question_terms("What is the cost of it?") == ["cost"]
    assert question_terms("What is the cost of IT?") == ["cost", "it"]
    assert question_terms("the who") == ["the", "who"]


@given(st.text())
def test_sqlite_keeps_each_term_whole(text):
    connection = sqlite3.connect(":memory:")
    connection.execute("""CREATE VIRTUAL TABLE t USING fts5 (a, tokenize = "ascii tokenchars '.'")""")
    connection.execute("CREATE VIRTUAL TABLE v USING fts5vocab (t, row)")
    connection.execute("INSERT INTO t VALUES (?)", [" ".join(terms(text))])
    assert {term for (term,) in connection.execute("SELECT term FROM v")} == set(terms(text))
    connection.close()
