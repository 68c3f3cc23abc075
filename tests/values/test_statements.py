import pytest

from tuml.values.statements import read_statement


@pytest.mark.parametrize(
    ("text", "scale", "unit", "share_scale"),
    [
        ("(In millions)", 6, None, None),
        ("(In millions, except per share amounts)", 6, None, None),
        ("(in thousands, except share and per share data)", 3, None, 0),
        ("(Dollars in millions; shares in thousands)", 6, "$", 3),
        ("(dollars in millions and shares in thousands)", 6, "$", 3),
        ("($ and shares in millions except per share amounts)", 6, "$", 6),
        ("(In millions, except number of shares, which are reflected in thousands, and per-share amounts)", 6, None, 3),
        ("(Expressed in thousands of Canadian dollars)", 3, "CAD", None),
        ("(in thousands of U.S. dollars)", 3, "USD", None),
        ("Sales (US$ millions)", 6, "USD", None),
        ("$'000", 3, "$", None),
        ("(000s omitted)", 3, None, None),
        ("RMB'000", 3, "CNY", None),
        ("£m", 6, "GBP", None),
        ("Revenue €bn", 9, "EUR", None),
        ("Employees (1,000)", 3, None, None),
        ("(1,000 metric tons)", 3, "t", None),
        ("(mil. dol.)", 6, "$", None),
        ("(Dol lars in mi l l ions)", 6, "$", None),
        ("(₹ in lakhs)", 5, "INR", None),
        ("in Mio. €", 6, "EUR", None),
        ("Angaben in TEUR", 3, "EUR", None),
        ("(en millions d’euros)", 6, "EUR", None),
        ("(en milliers de dollars canadiens)", 3, "CAD", None),
        ("(en miles de euros)", 3, "EUR", None),
        ("(miles de millones de euros)", 9, "EUR", None),
        ("单位：万元 币种：人民币", 4, "CNY", None),
        ("（除特别注明外，金额单位为人民币千元）", 3, "CNY", None),
        ("（単位：百万円）", 6, "JPY", None),
        ("Height in metres", None, "m", None),
        ("Glucose (mmol/L)", None, "mmol/L", None),
    ],
)
def test_statements(text, scale, unit, share_scale):
    statement = read_statement(text)
    assert (statement.scale, statement.unit, statement.share_scale) == (scale, unit, share_scale)


@pytest.mark.parametrize(
    "text",
    [
        "$500 million 4.5% notes due 2030",
        "Treasury stock, at cost, 19 million shares",
        "Deaths per thousand",
        "Rate per 100,000",
        "Control (n = 1,000)",
        "Thousand Oaks",
        "Million Dollar Baby",
        "$1,000",
        "10,000 to 20,000",
        "MN",
        "W",
        "Hands and feet",
        "收入超过5000万元的企业",
    ],
)
def test_headers_that_state_nothing(text):
    assert read_statement(text) is None


@pytest.mark.parametrize(
    "text",
    ["The service is in millions of homes.", "Sales rose by $5 million.", "We sold 40 cars, thousands of parts."],
)
def test_prose_that_states_nothing(text):
    assert read_statement(text, is_prose=True) is None
