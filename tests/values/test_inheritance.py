import pytest

from tuml.schema import Span
from tuml.values import read_values, reasons

BALANCE = "| 2031 | <\nCash | $ | 4,817\nStock | | 2,263\nTotal | $ | 7,080"


@pytest.fixture
def statements(table):
    return [table(BALANCE, lead_in=["(in millions)"])] * 2


def test_a_statement_for_all_tables(table, readings):
    first = table(BALANCE, lead_in=["(Tabular dollars in millions)"])
    quantity = readings(first, table("| Fee | <\nAudit | $ | 12", lead_in=["Fees were:"]))[1].quantity
    assert (quantity.value, quantity.scale_source) == (12_000_000, "document")


def test_a_continued_table(table, readings, statements):
    quantity = readings(*statements, table("| 2031 | <\nDebt | $ | 12", lead_in=["Balance (Continued)"]))[1].quantity
    assert (quantity.value, quantity.scale_source) == (12_000_000, "previous_table")


def test_a_note_that_repeats_scaled_sums(table, values, statements):
    note = table("| Held | <\nCash | $ | 4,817\nStock | | 2,263\nOther | | 5", lead_in=["Assets were:"])
    assert values(*statements, note)[2] == "5000000 USD"


def test_unscaled_sums_among_scaled_tables_are_in_doubt(table, values, statements):
    assert values(*statements, table("| Fee | <\nAudit | $ | 12", lead_in=["Fees were:"])) == [reasons.SCALE]


def test_sums_too_large_to_be_scaled_are_in_full(table, values, statements):
    assert values(*statements, table("| Pay | <\nChair | $ | 950,000", lead_in=["Pay was:"])) == ["950000 USD"]


@pytest.mark.parametrize(
    ("prose", "scale"),
    [
        ("<h2>Notes to the Financial Statements</h2><p>(Dollars in <b>thousands</b>, except per share)</p>", 3),
        ("<p>See page 60. Tabular amounts are displayed in millions. All else is as noted.</p>", 6),
        ("<p>Leases were as follows (in millions):</p>", 0),
    ],
)
def test_a_standing_statement_in_the_running_text(table, prose, scale):
    fees = table("| Fee | <\nAudit | $ | 12")
    fees.markup = Span(len(prose), len(prose) + 15)
    assert read_values([fees], "", f"{prose}<table></table>")[fees.body_cells[1]].quantity.scale == scale


def test_prices_do_not_take_the_documents_scale(table, values):
    first = table(BALANCE, lead_in=["(Tabular dollars in millions)"])
    assert values(first, table("| High | <\nFirst | $ | 34.80", lead_in=["Our stock:"])) == ["34.80 USD"]
