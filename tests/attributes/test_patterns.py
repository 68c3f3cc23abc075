import re
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tuml.attributes import grammar, tokens

WHOLE = {
    "Number": """37,479|-6|.395|12 964 809|2.480,50|1'234.50|1,23,456|1.2e-5|322 million|10k|¾|1/2|twenty-one
        |dreihundert
        |vingt et un|ciento seis|12亿|一千零三|１，２３４""",
    "Currency": """$19,433|$4.2 billion|$ (21,114)|-$5|US$0.72|$5m|EUR 1.234,56|1 234,56 €|5 Mio. €|64.2 cents
        |323 millions d'euros|sieben Euro|3.5万元|人民币1,200万元|￥300""",
    "Percentage": "15.1%|7 percent|(1.0)%|3,5 %|5–10%|zwanzig Prozent|diez por ciento|５０％|百分之七十|六个百分点",
    "DateTime": """21 Jul 2020|1/1/2019|30.11.1962|2020-01-05T10:30:00Z|Thursday, Aug 11|1–5 March 2020|Q3 2018
        |FY19|1990s
        |7:05pm|3. März 2021|1er janvier 2020|5 de mayo de 2020|２０２０年３月５日|下午5:00|2019年度""",
    "Duration": """30 years|1999-2013|3-5 years|1:02:53.2|+1:10.9|2h 30m|30 years, 352 days|two and a half hours|3 Jahre
        |2 ans|dos semanas|3个月""",
    "Address": """123 Anywhere Dr|942 Main Street, Hartford, CT 06103|P.O. Box 123, Austin, TX 78701
        |Hauptstraße 5, 10115 Berlin|12 rue de la Paix, 75002 Paris|Calle Mayor 5, 28013 Madrid
        |10 Downing Street, London SW1A 2AA|北京市海淀区中关村大街27号""",
}
NOTHING = """-|$|)|%|n/a|00417|12E3|A-123|0x1F|74-2976504|(555) 123-4567|555-123-4567|+1 555 123 4567|+44 20 7946 0958
    |010-12345678|2.4.1|v1.2|version 2.0|192.168.1.1|Revenue (1)|Revenue [2]|Revenue (1, 2)|Note 5|3rd|null
        |second|一般"""


@pytest.mark.parametrize(("kind", "text"), [(kind, text.strip()) for kind in WHOLE for text in WHOLE[kind].split("|")])
def test_a_cell_is_one_entity(read, kind, text):
    assert read(text) == [[(text, kind)]]


@pytest.mark.parametrize("text", [text.strip() for text in NOTHING.split("|")])
def test_marks_codes_and_words_are_nothing(read, text):
    assert read(text) == [[]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(435)", [("435", "Number")]),
        ("4.5 [2]", [("4.5", "Number")]),
        ("850 (50.2%)", [("850", "Number"), ("50.2%", "Percentage")]),
        ("250\n500", [("250", "Number"), ("500", "Number")]),
        ("May 31, 2024(2)", [("May 31, 2024", "DateTime")]),
        ("Address: 123 Anywhere Dr", [("123 Anywhere Dr", "Address")]),
        ("共有员工1200人，同比增长5%", [("1200", "Number"), ("5%", "Percentage")]),
        (
            "it may pay $75 million within sixty days of June 30, 2023 for 56,000 shares",
            [
                ("$75 million", "Currency"),
                ("sixty days", "Duration"),
                ("June 30, 2023", "DateTime"),
                ("56,000", "Number"),
            ],
        ),
    ],
)
def test_entities_inside_a_cell(read, text, expected):
    assert read(text) == [expected]


@given(st.integers(10_000, 10**12), st.integers(0, 99), st.sampled_from([",.", ".,", " ,", "'."]))
def test_any_grouped_amount_is_one_entity(read, whole, cents, marks):
    amount = f"{whole:,}".replace(",", marks[0]) + f"{marks[1]}{cents:02}"
    expected = {amount: "Number", f"${amount}": "Currency", f"{amount} €": "Currency", f"{amount}%": "Percentage"}
    assert read(*expected) == [[entity] for entity in expected.items()]


@given(st.dates(date(1900, 1, 1), date(2099, 1, 1)), st.sampled_from(["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%Y", "%B %d, %Y"]))
def test_any_date_is_found_in_a_sentence(read, day, layout):
    written = day.strftime(layout)
    assert read(f"signed on {written} by both") == [[(written, "DateTime")]]


def test_patterns_name_only_tags_that_exist():
    names = re.findall(r"<([\w|\s]+)>", Path(grammar.__file__).read_text(encoding="utf-8"))
    assert [name for group in names for name in group.split("|") if not tokens._symbols_named(name.strip())] == []
