import pytest


@pytest.mark.parametrize(
    ("header", "texts", "kind"),
    [
        ("Name", ["Marie Curie", "Kofi Annan", "Ingrid Bergman"], "Person"),
        ("Company", ["Nokia", "Morgan Stanley", "Procter & Gamble", "Apple, Inc."], "Organization"),
        ("Location", ["Springfield, Missouri", "Lyon", "Bosnia and Herzegovina"], "Location"),
        ("Land", ["Frankreich", "Schweiz", "Italien"], "Location"),
        ("姓名", ["张伟", "王 芳", "欧阳娜娜"], "Person"),
        ("", ["华为技术有限公司", "清华大学", "腾讯科技（深圳）有限公司"], "Organization"),
        ("", ["北京市", "广东省深圳市南山区", "德国"], "Location"),
    ],
)
def test_a_column_of_names(read, header, texts, kind):
    assert read(*texts, header=header) == [[(text, kind)] for text in texts]


@pytest.mark.parametrize(
    ("header", "texts"),
    [
        ("", ["Net Income", "Total Assets", "Goodwill", "Deferred tax liabilities"]),
        ("Status", ["Open", "In Progress", "Closed"]),
        ("Title", ["Chief Financial Officer", "Senior Vice President"]),
        ("Name", ["maxWidth", "HttpClient", "getElementById()"]),
        ("Description", ["Returns the Length of the String", "See the Stock Incentive Plan for details"]),
        ("项目", ["金额", "本公司", "上市", "高度", "开发区"]),
    ],
)
def test_ordinary_text_has_no_names(read, header, texts):
    assert read(*texts, header=header) == [[]] * len(texts)


def test_people_that_only_spaces_divide(read):
    found = read("David Brewster Michael Faraday", header="Authors")
    assert found == [[("David Brewster", "Person"), ("Michael Faraday", "Person")]]


def test_a_placeholder_among_names_is_none(read):
    assert read("Marie Curie", "Vacant", "Kofi Annan", header="Chair")[1] == []


def test_a_key_value_table_keeps_each_type(read):
    found = read("Steve Jobs", "Cupertino", "Apple", "Software", labels=["Founder", "City", "Company", "Industry"])
    assert [[kind for _, kind in cell] for cell in found] == [["Person"], ["Location"], ["Organization"], []]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("France, Germany, Italy", "France:Location Germany:Location Italy:Location"),
        ("Offices in London and Paris", "London:Location Paris:Location"),
        ("Tim Cook (Apple Inc.)", "Tim Cook:Person Apple Inc.:Organization"),
        ("John Smith, Mary Jones and Peter Brown", "John Smith:Person Mary Jones:Person Peter Brown:Person"),
        ("/s/ Ngozi Adeyemi", "Ngozi Adeyemi:Person"),
        ("Amended and Restated Bylaws of Oracle Corporation", "Oracle Corporation:Organization"),
        ("Consent of Ernst & Young LLP", "Ernst & Young LLP:Organization"),
        (
            "Maria Lopez joined Siemens AG in Munich in 2015.",
            "Maria Lopez:Person Siemens AG:Organization Munich:Location 2015:DateTime",
        ),
        ("公司位于上海市，由李明先生创立", "上海市:Location 李明:Person"),
        ("美国、日本和德国", "美国:Location 日本:Location 德国:Location"),
    ],
)
def test_several_names_and_names_in_sentences(read, text, expected):
    assert " ".join(f"{name}:{kind}" for name, kind in read(text)[0]) == expected
