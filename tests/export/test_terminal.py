from tuml.export.terminal import table_text
from tuml.export.text import width_of


def test_a_table_is_fitted_without_breaking_its_numbers(sample):
    lines = table_text(sample.tables[0], 40, False).splitlines()[2:]
    assert max(map(len, lines)) <= 40
    assert ["Americas", "$4,812", "$4,390", "9.6%"] in [line.split() for line in lines]


def test_wide_characters_line_up(labelled):
    lines = table_text(labelled("CC RB RB", "地区|数量", "华东地区|1", "ab|22").tables[0], 80, False).splitlines()
    assert {width_of(line) for line in lines[1:]} == {14}


def test_roles_have_colours(labelled):
    text = table_text(labelled("C RB", "|Sold", "Ash|1").tables[0], 80, True)
    assert "\x1b[1;34mSold\x1b[0m" in text
    assert "\x1b[33mAsh\x1b[0m" in text
