from tuml.values import reasons


def test_the_column_settles_its_decimal_mark(values):
    assert values("| A | B\nx | 1.250 | 1.250\ny | 73,25 | 0.5\nz | 2.480,50 | 12.75") == [
        *("1250", "1.250", "73.25", "0.5", "2480.50", "12.75")
    ]


def test_other_tables_settle_it(values, table):
    assert values(table("| A\nx | 73,25\ny | 0,90"), table("| B\nx | 1.250")) == ["1250"]


def test_the_language_settles_it(values):
    assert [values("| A\nx | 1.250", language=tag)[0] for tag in ("de", "de-ch", "es-mx", "en", "")] == [
        *("1250", "1.250", "1.250", "1.250", "1.250")
    ]


def test_the_headers_stand_in_for_a_missing_language(values):
    assert values("Stadt | Anzahl der Einwohner\nUlm | 128.928") == ["128928"]


def test_a_column_of_both_habits_leaves_the_doubtful_numeral_unread(values):
    assert values("| A\nw | 1,5\nx | 2.5\ny | 1,250") == ["1.5", "2.5", reasons.DECIMAL_MARK]


def test_one_stray_list_does_not_turn_an_english_column(values):
    assert values("| Seats\nx | 1,250\ny | 1,2", language="en") == ["1250", reasons.DECIMAL_MARK]
