import pytest

from tuml.values import reasons

INCOME = """
                                 | 2031  | <     | <
Sales                            | $     | 9,410 |
Costs                            | (1,730) | <   |
Gross margin                     |       | 81.6  | %
Other income                     | 12    | <     |
Earnings per share:              |       |       |
Basic                            | $     | 2.10  |
Diluted                          |       | 2.05  |
Shares used per share:           |       |       |
Weighted average shares, diluted |       | 4,500 |
Other data:                      |       |       |
Number of employees              |       | 310   |
Current ratio                    |       | 1.4   |
"""


@pytest.mark.parametrize(
    ("statement", "shares"),
    [
        ("(In millions, except per share amounts)", "4500000000"),
        ("(Dollars in millions, except per share data; shares in thousands)", "4500000"),
        ("(in millions, except share and per share data)", "4500"),
    ],
)
def test_a_scale_and_its_exceptions(values, statement, shares):
    assert values(INCOME, lead_in=["Statements of Income", statement]) == [
        *("9410000000 USD", "-1730000000 USD", "81.6 %", "12000000 USD", "2.10 USD", "2.05 USD"),
        *(f"{shares} shares", "310", "1.4"),
    ]


@pytest.mark.parametrize(
    ("text", "options", "source"),
    [
        ("!(in thousands) | <\n| Sales\nEast | 5", {"headers": 2}, "table_header"),
        ("(in thousands) | Sales\nEast | 5", {}, "table_header"),
        ("| Sales\n(in thousands) |\nEast | 5", {}, "row_header"),
        ("| Sales\n| (in thousands)\nEast | 5", {}, "table_header"),
        ("| Sales\nEast | 5\n| (in thousands)", {}, "table_header"),
        ("| Sales (thousands)\nEast | 5", {}, "column_header"),
        ("| Sales\nEast (in thousands) | 5", {}, "row_header"),
        ("| Sales\nEast | 5 thousand", {}, "cell"),
        ("| Unit | Sales\nEast | Thousands | 5", {}, "row"),
        ("| Sales\nEast | 5", {"title": "Sales by region, in thousands"}, "title"),
        ("| Sales\nEast | 5", {"lead_in": ["Sales were as follows (in thousands):"]}, "lead_in"),
    ],
)
def test_a_scale_says_where_it_stands(table, readings, text, options, source):
    (quantity,) = [reading.quantity for reading in readings(table(text, **options)) if reading.quantity]
    assert (quantity.value, quantity.scale, quantity.scale_source) == (5000, 3, source)


def test_the_nearest_statement_wins(values):
    text = (
        "(in millions) | 2031\nSales | $7\nBonus (in thousands) | $7\nMedian pay (in dollars) | $7\nLoan | $7 billion"
    )
    assert values(text) == ["7000000 USD", "7000 USD", "7 USD", "7000000000 USD"]


def test_a_dollar_sign_over_a_column_keeps_the_scale(values):
    text = "(Dollars in millions) | Change | <\n| $ | %\nSales | 40 | 3"
    assert values(text, headers=2) == ["40000000 USD", "3 %"]


def test_exceptions_by_name(values):
    text = "| 2031\nSales | $90\nSubscribers | 12\nWells drilled | 8"
    lead_in = ["(dollars in millions, except wells; subscribers in thousands)"]
    assert values(text, lead_in=lead_in) == ["90000000 USD", "12000", "8"]


def test_columns_of_an_option_table(values):
    text = """
    (in thousands, except per share data) | Options | Weighted average | < | Remaining | Intrinsic value | <
                                          |         | exercise price   | < | term (years) |              | <
    Outstanding                           | 1,200   | $ | 31.50            | 6.1       | $ | 840
    Granted                               | 300     |   | 40               | 9.0       |   | 15
    """.rstrip()
    assert values(text, headers=2) == [
        *("1200000 shares", "31.50 USD", "6.1 years", "840000 USD", "300000 shares", "40 USD", "9.0 years", "15000 USD")
    ]


def test_shares_bought_back_are_money_in_a_cash_flow(values):
    text = "(in millions) | 2031 | <\nNet income | $ | 90\nShares repurchased | | (40)\nNet change | $ | 50"
    assert values(text)[1] == "-40000000 USD"


def test_counts_are_scaled_where_the_table_is_not_about_money(values):
    assert values("| Number | Percent\nWomen | 52 | 49.1", title="Workers (in thousands)") == ["52000", "49.1 %"]


def test_impossibly_many_shares_are_not_scaled(values):
    assert values("(in millions) | 2031\nShares outstanding | 412,500,310") == [reasons.SCALE]


def test_a_unit_line_ends_the_one_before(values):
    assert values("| Men\n| percent\nA | 4\n| thousands\nB | 5\n| number\nC | 6")[1::2] == ["4 %", "5000", "6"]


def test_a_statistic_does_not_share_its_rows_unit(values):
    assert values("| Treated | n | p-value\nAge (years) | 61.5 | 40 | 0.31") == ["61.5 years", "40", "0.31"]


def test_a_title_does_not_give_its_unit_to_unlike_columns(values):
    assert values("| Height | Ascents\nK2 | 8,611 | 45", title="Peaks by height (m)") == ["8611", "45"]


def test_chinese_report(values):
    text = "项目 | 本期金额\n营业收入 | 1,250.50\n基本每股收益（元/股） | 0.35\n毛利率（%） | 21.4"
    assert values(text, lead_in=["单位：万元"]) == ["12505000 CNY", "0.35 CNY", "21.4 %"]


@pytest.mark.parametrize(
    ("options", "unit"),
    [
        ({}, "USD"),
        ({"language": "en-au"}, "AUD"),
        ({"language": "fr-ca"}, "CAD"),
        ({"language": "es"}, "$"),
        ({"lead_in": ["(Expressed in Canadian dollars)"]}, "CAD"),
    ],
)
def test_whose_dollar(values, options, unit):
    assert values("| Fee\nA | $5", **options) == [f"5 {unit}"]


def test_decimals_among_whole_sums_are_in_doubt(values):
    text = "(in thousands) | 2031\nSales | $5,000\nIncome | 500\nInventory turnover | 4.2"
    assert values(text) == ["5000000 USD", "500000 USD", reasons.SCALE]


def test_page_numbers_are_no_quantities(values):
    assert values("| Page\nBalance sheets | 3\nNotes | 12") == [reasons.CODE] * 2
    assert values("County | Farms\nPage | 519") == ["519"]


def test_among_local_prices_another_country_s_dollar_is_not_taken_for_usd(values):
    assert values("| Price\nFrance | €4\nMexico | $75\nUnited States | $5") == ["4 EUR", "75 $", "5 USD"]
    assert values("| Price\nMexico | $4\nUnited States | $5") == ["4 USD", "5 USD"]
