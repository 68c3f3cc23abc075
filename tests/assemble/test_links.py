import pytest
from pages import body, rows, texts, with_roles

IN = '<td style="padding-left:12px">'


def row_paths(lines, roles):
    table = with_roles(rows("|A", *lines), "C" + roles)
    return {cell.text: " > ".join(texts(cell.row_headers)) for cell in table.body_cells if cell.text}


@pytest.mark.parametrize(
    ("lines", "roles", "paths"),
    [
        (["Europe|1", f"{IN}France|2", "Asia|3"], "RB RB RB", {"2": "Europe > France", "3": "Asia"}),
        (["Europe|1", "&nbsp;&nbsp;France|2", "Asia|3"], "RB RB RB", {"2": "Europe > France", "3": "Asia"}),
        (["Men|", "Young|1", "Women|", "Young|2"], "R RB R RB", {"1": "Men > Young", "2": "Women > Young"}),
        (
            ["ASSETS|", "Current assets:|", "Cash|1", "Total current assets|2", "Goodwill|3", "Total assets|4"],
            "R R RB RB RB RB",
            {
                "2": "ASSETS > Current assets: > Total current assets",
                "3": "ASSETS > Goodwill",
                "4": "ASSETS > Total assets",
            },
        ),
        (
            [
                "Operating activities:|",
                "Profit|1",
                "Adjustments:|",
                f"{IN}Tax|2",
                "Net cash from operating activities|3",
            ],
            "R RB R RB RB",
            {
                "2": "Operating activities: > Adjustments: > Tax",
                "3": "Operating activities: > Net cash from operating activities",
            },
        ),
        (["Costs:|", f"{IN}Rent|1", "Tax|2"], "R RB RB", {"1": "Costs: > Rent", "2": "Tax"}),
        (["1. Goods|1", "1.1 Rice|2", "2. Services|3"], "RB RB RB", {"2": "1. Goods > 1.1 Rice", "3": "2. Services"}),
        (["Gross profit|1", f"{IN}Wages|2"], "RB RB", {"2": "Wages"}),
        (
            ["Effect of changes in|", f"{IN}exchange rates|1", "Tax|2"],
            "R RB RB",
            {"1": "Effect of changes in > exchange rates", "2": "Tax"},
        ),
        (["North|", "Oak|1", "South|", "Elm|2", "Total|3"], "R RB R RB RB", {"3": "Total"}),
        (["<td><b>Fruit|1", "Fig|2", "<td><b>Nuts|3", "Pecan|4"], "RB RB RB RB", {"3": "Nuts", "4": "Nuts > Pecan"}),
    ],
    ids=[
        "padding",
        "spaces",
        "sections",
        "totals",
        "named total",
        "outdent",
        "numbering",
        "result",
        "wrapped",
        "grand total",
        "weight",
    ],
)
def test_row_hierarchy(lines, roles, paths):
    assert paths.items() <= row_paths(lines, roles).items()


def test_an_outer_stub_column_reaches_down_over_blanks():
    table = with_roles(rows("||A", "North|Oak|1", "|Elm|2", "South|Ash|3"), "C RRB RB RRB")
    assert [texts(body(table, n).row_headers) for n in "23"] == [["North", "Elm"], ["South", "Ash"]]


def test_side_by_side_keys_each_head_their_own_value():
    table = with_roles(rows("Name|Ferry|Built|1998", "Port||Length|62"), "RBRB RRB")
    assert [texts(body(table, text).row_headers) for text in ("Ferry", "1998", "62")] == [
        ["Name"],
        ["Built"],
        ["Length"],
    ]


def test_a_group_header_without_colspan_covers_its_group():
    table = with_roles(
        rows("||Sales|||Assets|", "|2031|2030|2029|2031|2030|2029", "North|1|2|3|4|5|6"), "CC CCCCCC RBBBBBB"
    )
    assert [texts(body(table, n).column_headers) for n in "134"] == [
        ["Sales", "2031"],
        ["Sales", "2029"],
        ["Assets", "2031"],
    ]


def test_a_group_header_is_spread_beside_one_that_has_its_span():
    table = with_roles(rows("||Sales|<td colspan=2>Assets", "|2031|2030|2031|2030", "North|1|2|3|4"), "CC CCCC RBBBB")
    assert texts(body(table, "1").column_headers) == ["Sales", "2031"]


def test_the_first_line_of_a_wrapped_header_stays_over_its_own_column():
    table = with_roles(rows("||Average|", "|Shares|price|Value", "Granted|1|2|3"), "C CCC RBBB")
    assert [texts(body(table, n).column_headers) for n in "12"] == [["Shares"], ["Average", "price"]]


def test_headers_start_anew_in_mid_table_but_a_band_only_adds_to_them():
    html = rows("|A|B", "x|1|2", "|C|D", "y|3|4", "|<td colspan=2>percent", "z|5|6")
    table = with_roles(html, "CC RBB CC RBB C RBB")
    assert [texts(body(table, n).column_headers) for n in "136"] == [["A"], ["C"], ["D", "percent"]]


def test_declared_headers_are_followed():
    html = rows("|A", "<td id=e>Europe|1", "<td id=f>France|<td headers='e f'>2")
    assert texts(body(with_roles(html, "C RB RB"), "2").row_headers) == ["Europe", "France"]


def test_blank_headers_are_linked_only_to_keep_rows_apart():
    alone, twice = (
        with_roles(rows("|A", "x|1", *extra), "C RB" + "B" * len(extra)) for extra in (["|2"], ["|2", "|3"])
    )
    assert body(alone, "2").row_headers == ()
    assert body(twice, "2").row_headers != body(twice, "3").row_headers
