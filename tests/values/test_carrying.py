def test_affixes_join_their_numbers_and_are_no_values(table, readings, values):
    text = "| 2031 | < | < | 2030 | < | <\nNet | $ | (1,730 | ) | $( | 12 | )\nGrowth | | (4.5 | )% | | 3.0 | %"
    assert values(text) == ["-1730 USD", "-12 USD", "-4.5 %", "3.0 %"]
    assert sum(reading.is_affix and not reading.quantity for reading in readings(table(text))) == 6


def test_a_sign_after_its_number(values):
    assert values("| A | < | B | <\nx | 12 | € | 9 | £") == ["12 EUR", "9 GBP"]


def test_a_currency_runs_down_from_a_dash(table, readings):
    found = readings(table("| 2031 | <\nLand | $ | —\nBuildings | 40 | <\nPlant | | 7"))
    assert [(r.quantity.unit, r.quantity.unit_source) for r in found if r.quantity] == [("USD", "column")] * 2


def test_a_percent_sign_runs_down_a_reconciliation(values):
    text = "| 2031 | <\nStatutory | 21.0 | %\nState | 3.1 |\nCredits | (1.1) |\nEffective | 23.0 | %"
    assert values(text) == ["21.0 %", "3.1 %", "-1.1 %", "23.0 %"]


def test_a_sign_runs_along_a_row_of_years(values):
    assert values("| 2031 | 2030\nSales | $40 | 38\nGrowth | 5% | 4") == ["40 USD", "38 USD", "5 %", "4 %"]


def test_nothing_is_carried_in_a_list_of_facts(values):
    assert values("Price | $10\nUsers | 5\nDiscount | 10%\nProjects | 3", headers=0) == ["10 USD", "5", "10 %", "3"]


def test_a_number_split_at_its_decimal_point(values):
    assert values("| 2031 | <\nStatutory | 35 | .0%\nForeign | (13 | .8)") == ["35.0 %", "-13.8 %"]
    assert values("| Won | Average\nReds | 16 | .615") == ["16", "0.615"]
