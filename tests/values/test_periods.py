import pytest

from tuml.values import reasons


@pytest.fixture
def periods(table, readings):
    def periods(*tables, **options):
        found = readings(*[table(given, **options) if isinstance(given, str) else given for given in tables])
        return [r.period and f"{r.period.start or ''}/{r.period.end}" for r in found if not r.is_affix]

    return periods


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        (["Three months ended September 30,", "2005"], "2005-07-01/2005-09-30"),
        (["Nine Months", "Ended", "Feb. 29, 2024"], "2023-06-01/2024-02-29"),
        (["Year ended 31 March 2021"], "2020-04-01/2021-03-31"),
        (["13 Weeks Ended", "May 4, 2024"], "2024-02-04/2024-05-04"),
        (["As of December 31,", "2022"], "/2022-12-31"),
        (["January 1 to March 15, 2020"], "2020-01-01/2020-03-15"),
        (["June 2025"], "2025-06-01/2025-06-30"),
        (["2019"], "2019-01-01/2019-12-31"),
        (["2019", "Q2"], "2019-04-01/2019-06-30"),
        (["2010–2014"], "2010-01-01/2014-12-31"),
        (["2021年12月31日"], "/2021-12-31"),
        (["2021年度"], "2021-01-01/2021-12-31"),
        (["2022年1-6月"], "2022-01-01/2022-06-30"),
        (["2022年第三季度"], "2022-07-01/2022-09-30"),
        (["截至2023年6月30日止六个月"], "2023-01-01/2023-06-30"),
        (["令和5年3月"], "2023-03-01/2023-03-31"),
        (["31.12.2022"], "/2022-12-31"),
        (["01.01.2022 - 30.06.2022"], "2022-01-01/2022-06-30"),
        (["1. Halbjahr 2022"], "2022-01-01/2022-06-30"),
        (["Exercice clos le 31 décembre 2022"], "2022-01-01/2022-12-31"),
        (["Tres meses terminados el 30 de junio de 2023"], "2023-04-01/2023-06-30"),
        (["FY2023"], None),
        (["2022/23"], None),
        (["2023 vs. 2022"], None),
        (["Notes due 2030"], None),
        (["03/04/2020"], None),
    ],
)
def test_column_headers(periods, headers, expected):
    text = "".join(f"| {header}\n" for header in headers) + "Visitors | 5"
    assert periods(text, headers=len(headers)) == [expected]


def test_the_corner_and_the_lead_in_complete_a_year(periods):
    assert periods("Year ended June 30, | 2024\nRevenue | 5") == ["2023-07-01/2024-06-30"]
    lead_in = ["Revenue for the six months ended June 30, 2023 and 2022 was as follows:"]
    assert periods("| 2022\nRevenue | 5", lead_in=lead_in) == ["2022-01-01/2022-06-30"]


def test_a_companys_year_is_not_taken_for_a_calendar_year(periods, table):
    note = table("| 2024\nRevenue | 5")
    assert periods(note) == [None]
    assert periods(table("| Year ended September 30, 2024\nSales | 9"), note) == ["2023-10-01/2024-09-30"]


def test_balances_and_what_lies_between(periods):
    text = "| Total\nBalance at December 31, 2022 | 5\nAdditions | 2\nBalance at March 31, 2023 | 7"
    assert periods(text) == ["/2022-12-31", "2023-01-01/2023-03-31", "/2023-03-31"]
    text = "| Year ended December 31, 2023\nBeginning balance | 5\nAdditions | 2\nEnding balance | 7"
    assert periods(text) == ["/2022-12-31", "2023-01-01/2023-12-31", "/2023-12-31"]


def test_due_dates_do_not_replace_the_day_of_the_table(periods):
    assert periods("| May 31, 2024\nMarch 27, 2040 | 5\nNotes due June 1, 2030 | 7") == ["/2024-05-31"] * 2


@pytest.mark.parametrize(
    "text", ["2021-03-14", "14 March 2021", "Sun, Mar 14th, 2021", "14. März 2021", "14/03/2021", "2021年3月14日"]
)
def test_dates_in_cells(values, text):
    assert values(f"| When\nA | {text}") == ["2021-03-14"]


def test_day_and_month_are_settled_by_the_table_or_the_language(values):
    assert values("| When\nA | 03/04/2020") == [reasons.DATE_ORDER]
    assert values("| When\nA | 03/04/2020\nB | 03/25/2020")[0] == "2020-03-04"
    assert values("| When\nA | 03/04/2020", language="en-gb") == ["2020-04-03"]
