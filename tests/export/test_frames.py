import pytest
from hypothesis import given
from hypothesis import strategies as st

import tuml

pd = pytest.importorskip("pandas")
pytestmark = pytest.mark.filterwarnings("error")


def test_split_currency_cells_become_one_signed_number(case):
    (table,) = tuml.enrich(case("14")).tables
    assert table.to_pandas().to_dict() == {
        "2031": {"Sales": 9410, "Net result": -1730},
        "2030": {"Sales": 8660, "Net result": 2045},
    }
    assert table.to_pandas().dtypes.tolist() == ["int64", "int64"]
    assert table.to_pandas(text=True).loc["Net result"].tolist() == ["$(1,730)", "$2,045"]


def test_hierarchies_are_outermost_first_and_scaled(sample):
    frame = sample.tables[0].to_pandas()
    assert frame.columns.tolist()[::2] == [("Year ended December 31,", "2025"), ("Change", "")]
    assert frame.loc["Revenue"].index.tolist() == ["Americas", "Europe and Africa", "Asia Pacific", "Total revenue"]
    loss = frame.loc["Operating income (loss)", "Europe and Africa"]
    assert loss.iloc[0] == -48e6
    assert pd.isna(loss.iloc[2])


def test_equal_labels_are_not_merged(labelled):
    frame = labelled("CCC RBB RBB", "Item|Sum|Sum", "Other|1|2", "Other|3|4").tables[0].to_pandas()
    assert (frame.index.tolist(), frame.columns.tolist()) == (["Other", "Other"], ["Sum", "Sum"])
    assert frame.to_numpy().tolist() == [[1, 2], [3, 4]]
    assert frame.index.name == "Item"


def test_spacers_go_but_an_empty_row_or_column_with_a_label_stays(labelled):
    result = labelled("CC RB RB R", "||Sum||Comment", "Ash||1||", "||||", "Oak||2||", "Elm||||")
    frame = result.tables[0].to_pandas(text=True)
    assert frame.to_dict("list") == {"Sum": ["1", "2", ""], "Comment": ["", "", ""]}


def test_values_set_off_under_one_header_share_a_column(labelled):
    result = labelled("C RB RB", "|<td colspan=2>Sum", "Ash|1|", "Elm||2")
    assert result.tables[0].to_pandas().to_dict("list") == {"Sum": [1, 2]}


def test_a_value_that_spans_is_in_each_row_and_column(labelled):
    result = labelled("CC RBB RB RB", "|A|B", "x|<td rowspan=2>1|2", "y|3", "z|<td colspan=2>4")
    assert result.tables[0].to_pandas().to_numpy().tolist() == [[1, 2], [1, 3], [4, 4]]


def test_headers_in_mid_table_continue_or_start_columns(labelled):
    result = labelled("CC RBB CC RBB", "|A|B", "x|1|2", "|A|C", "y|3|4")
    assert result.tables[0].to_pandas(text=True).to_dict("list") == {"A": ["1", "3"], "B": ["2", ""], "C": ["", "4"]}


def test_blocks_side_by_side_become_rows(labelled):
    frame = labelled("RBRB", "Ash|1|Elm|2").tables[0].to_pandas()
    assert frame.sum(axis=1).to_dict() == {"Ash": 1, "Elm": 2}


def test_a_sign_after_its_number_stays_with_it(labelled):
    result = labelled("CC RBBBB", "|<td colspan=2>A|<td colspan=2>B", "x|10|€|20|€")
    assert result.tables[0].to_pandas(text=True).iloc[0].tolist() == ["10€", "20€"]


def test_units_and_grades_are_not_taken_for_footnote_marks(labelled):
    result = labelled("CCCC RBBBB", "|Mass (g)|A*|Revenue*|China [b]", "Sales . . . .|1|2|3|4")
    frame = result.tables[0].to_pandas()
    assert (frame.columns.tolist(), frame.index.tolist()) == (["Mass (g)", "A*", "Revenue", "China"], ["Sales"])


@given(st.lists(st.lists(st.integers(-(10**20), 10**20), min_size=2, max_size=2), min_size=1, max_size=5))
def test_whole_numbers_come_back_exactly(labelled, numbers):
    lines = [f"Row|${a:,}|${b:,}".replace("$-", "-$") for a, b in numbers]
    frame = labelled("CC" + "RBB" * len(lines), "|A|B", *lines).tables[0].to_pandas()
    assert frame.to_numpy(object).tolist() == numbers
