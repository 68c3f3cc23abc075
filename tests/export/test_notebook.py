from lxml import html


def test_cells_have_their_roles_and_markup_is_text(labelled):
    page = html.fromstring(labelled("C RB", "|&lt;script>x", "Ash|$1")._repr_html_())
    assert [(cell.get("title"), cell.text_content()) for cell in page.iter("td")] == [
        (None, ""),
        ("column header", "<script>x"),
        ("row header", "Ash"),
        ("body", "$1"),
    ]


def test_a_long_table_shows_its_start(labelled):
    page = html.fromstring(labelled("RB" * 100, *["Ash|1"] * 100)._repr_html_())
    assert len(list(page.iter("tr"))) == 60
    assert "100 rows" in page.text_content()
