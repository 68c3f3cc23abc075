from decimal import Decimal, localcontext

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tuml.values import reasons


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,234.50", "1234.50"),
        ("(1,730)", "-1730"),
        ("$(1,730)", "-1730 USD"),
        ("($0.42)", "-0.42 USD"),
        ("(3.5)%", "-3.5 %"),
        ("(3.5%)", "-3.5 %"),
        ("−12", "-12"),
        ("–12", "-12"),
        ("-$5", "-5 USD"),
        ("$-5", "-5 USD"),
        ("1,200.50-", "-1200.50"),
        ("+7", "7"),
        ("-0.0", "0.0"),
        (".25", "0.25"),
        ("0·031", "0.031"),
        ("12,34,567", "1234567"),
        ("1 234 567", "1234567"),
        ("1'234.50", "1234.50"),
        ("１，２３４", "1234"),
        ("1.29E-07", "0.000000129"),
        ("3 × 10⁶", "3000000"),
        ("US$ 5.2 million", "5200000 USD"),
        ("C$3bn", "3000000000 CAD"),
        ("$5m", "5000000 USD"),
        ("£40k", "40000 GBP"),
        ("$12 CAD", "12 CAD"),
        ("RMB 80", "80 CNY"),
        ("₹5 crore", "50000000 INR"),
        ("2,5 Mio. €", "2500000 EUR"),
        ("3 mil millones de euros", "3000000000 EUR"),
        ("3.5亿元", "350000000 CNY"),
        ("人民币5万元", "50000 CNY"),
        ("1億2000万円", "120000000 JPY"),
        ("$45,000 per year", "45000 USD"),
        ("25 bps", "25 bp"),
        ("2.5x", "2.5 times"),
        ("7 years", "7 years"),
        ("5 mg/dL", "5 mg/dL"),
        ("188.0 m (617 ft)", "188.0 m"),
        ("~40", "40"),
        ("1,234 (a)", "1234"),
        ("12*", "12"),
        ("100 [2]", "100"),
        ("5.2p", "5.2"),
        ("March 3, 2021", "2021-03-03"),
        ("Model 3", None),
        ("3rd", None),
        ("1990s", None),
        ("3:46", None),
    ],
)
def test_a_cell_by_itself(values, text, expected):
    assert values(f"| Figure\nNet | {text}") == [expected]


@pytest.mark.parametrize(
    ("reason", "texts"),
    [
        (reasons.NO_VALUE, ["—", "-", "$ —", "—%", "..", "n/a", "N.M.", "(D)", "(NA)", "x", "不适用", "s.o."]),
        (reasons.RANGE, ["5–15", "5% - 7%", "$10 to $20", "3 à 5", "1-2年", "1993–"]),
        (reasons.BOUND, ["<0.1", "≥ 65", "100+", "up to 30", "5 or more", "1年以内"]),
        (reasons.TOLERANCE, ["12 ± 3", "1.5+/-0.2"]),
        (reasons.SEVERAL, ["45 (12.3%)", "12 (5)", "3/4", "8.0, 9.0"]),
        (reasons.CODE, ["00417", "0032", "12E3", "555-123-4567", "+44 20 7946 0958", "(212) 555-0100", "1.2.3"]),
        (reasons.SCALE, ["5m", "300K"]),
        (reasons.SIGN, ["▲5.2", "▼5.2"]),
        (reasons.FOOTNOTE, ["[8]"]),
    ],
)
def test_what_is_not_one_number_says_why(values, reason, texts):
    assert {text: values(f"| Figure\nNet | {text}")[0] for text in texts} == dict.fromkeys(texts, reason)


def test_triangles_are_minus_signs_in_japanese(values):
    assert values("| 金額（百万円）\n営業利益 | △1,200\n純利益 | ▲35") == ["-1200000000 JPY", "-35000000 JPY"]


def test_p_is_pence_beside_pounds(values):
    assert values("| Figure\nProfit | £90\nDividend | 5.2p") == ["90 GBP", "5.2 GBX"]


def test_a_digit_in_brackets_is_a_mark_where_the_table_has_that_footnote(values):
    assert values("| Visitors\nZoo | 100 (2)", footnotes=["2"]) == ["100"]


def test_values_are_exact_whatever_the_digits_and_the_decimal_context(values):
    digits = "123456789" * 600
    with localcontext(prec=3):
        assert values(f"| In millions\nNet | ({digits}.1234567)") == [f"-{digits}123456.7"]


def grouped(whole, mark, is_indian):
    groups = [whole[-3:]]
    whole = whole[:-3]
    size = 2 if is_indian else 3
    while whole:
        groups.insert(0, whole[-size:])
        whole = whole[:-size]
    return mark.join(groups)


CONVENTIONS = [
    ("en", ",", ".", False),
    ("en-in", ",", ".", True),
    ("en", "", ".", False),
    ("en", "\u2009", ".", False),
    ("de", ".", ",", False),
    ("es", ".", ",", False),
    ("fr", "\u202f", ",", False),
    ("de-ch", "’", ".", False),
    ("zh", ",", ".", False),
]
NEGATIVES = ["-{}", "−{}", "–{}", "({})"]
CURRENCIES = [("{}", None), ("US${}", "USD"), ("{} €", "EUR"), ("£ {}", "GBP"), ("CHF {}", "CHF"), ("{}元", "CNY")]
SCALES = [("Amount", 0), ("Amount (in thousands)", 3), ("Amount, millions", 6), ("Amount in billions", 9)]


@pytest.mark.parametrize("convention", CONVENTIONS)
@given(
    cents=st.lists(st.integers(-(10**32), 10**32) | st.integers(-(10**7), 10**7), min_size=1, max_size=6),
    places=st.integers(0, 4),
    negative=st.sampled_from(NEGATIVES),
    currency=st.sampled_from(CURRENCIES),
    scale=st.sampled_from(SCALES),
)
def test_amounts_are_read_back(table, readings, convention, cents, places, negative, currency, scale):
    language, group_mark, decimal_mark, is_indian = convention
    lines = [f"| {scale[0]}"]
    for amount in cents:
        whole, fraction = divmod(abs(amount), 10**places)
        text = grouped(str(whole), group_mark, is_indian) + (f"{decimal_mark}{fraction:0{places}}" if places else "")
        lines.append(f"Saldo | {(negative if amount < 0 else '{}').format(currency[0].format(text))}")
    found = [reading.quantity for reading in readings(table("\n".join(lines)), language=language)]
    assert [(quantity.value, quantity.unit) for quantity in found] == [
        (Decimal(f"{amount}E{scale[1] - places}"), currency[1]) for amount in cents
    ]


PIECES = [*"0123456789,.()%$€-−/:;' 年月万亿²٣①İ", "in millions", "except ", "March ", "2020", "per share", "Q1", "e"]
ODD_TEXT = st.lists(st.sampled_from(PIECES), max_size=10).map("".join) | st.text(max_size=12)


@given(
    st.lists(
        ODD_TEXT.map(lambda text: " ".join(text.replace("|", "").replace("<", "").split())), min_size=9, max_size=9
    )
)
def test_any_text_gives_a_finite_quantity_or_none(table, readings, texts):
    rows = "\n".join(" | ".join(texts[at : at + 3]) for at in (0, 3, 6))
    for reading in readings(table(rows, lead_in=texts[:1])):
        assert reading.quantity is None or (reading.quantity.value.is_finite() and reading.reason is None)
