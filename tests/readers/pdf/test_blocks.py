"""Page layouts, from the PDF to its tables and paragraphs."""

import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from readers.saved_files import (
    HARVEST,
    STATEMENT,
    VISITORS,
    body_of,
    cells_of,
    drawn,
    pdf_of,
    pdf_table,
    rows_of,
    tables_of,
    texts_of,
)

from tuml.readers.convert import convert

PROSE = (
    "The harbour board met four times during the year and reviewed the timetable, the state of the piers and the "
    "fares, which had not changed since the new boats came into service on the northern crossing."
)


def put(canvas, y, label, *values, indent=0, edges=(380, 480)):
    canvas.drawString(60 + indent, y, label)
    for edge, value in zip(edges, values, strict=False):
        canvas.drawRightString(edge, y, value)


def page_of(*rows, top=760):
    def draw(canvas):
        for index, row in enumerate(rows):
            put(canvas, top - 12 * index, *row)

    return draw


def test_prose_around_a_table_stays_prose():
    data = pdf_of(PROSE, pdf_table(STATEMENT), PROSE)
    assert [block.tag for block in body_of(data)] == ["p", "table", "p"]
    assert texts_of(data) == [PROSE, PROSE]
    assert tables_of(data) == [rows_of(STATEMENT)]


def test_bullets_and_footnotes_are_no_table():
    def draw(canvas):
        for index, mark in enumerate(["•", "•", "(1)", "(2)"]):
            canvas.drawString(60, 700 - 14 * index, mark)
            canvas.drawString(95, 700 - 14 * index, "The piers were painted.")

    assert tables_of(drawn(draw)) == []
    assert texts_of(drawn(draw))[2] == "(1) The piers were painted."


def test_styles_headings_and_footnote_marks_are_kept():
    def draw(canvas):
        page_of(("", "2031", "2030"), ("Fares", "4.5", "3.9"), ("Freight", "1.2", "1.1"))(canvas)
        canvas.setFont("Helvetica", 6)
        canvas.drawString(380, 752, "2")
        canvas.setFont("Helvetica-BoldOblique", 16)
        canvas.drawString(60, 800, "Income")

    html = convert(drawn(draw))
    assert "<b><i>Income</i></b></h2>" in html
    assert 'text-align:right;font-size:10pt">3.9<' in html
    assert "4.5<sup>2</sup>" in html


@pytest.mark.parametrize("ruled", [True, False])
def test_indentation_is_kept(ruled):
    cells = cells_of(body_of(pdf_of(pdf_table(STATEMENT, ruled))).find("table"))
    indents = {cell.text: cell.indent for cell in cells}
    assert (indents["Costs:"], indents["Fuel"]) == (0, 18)


def test_signs_and_brackets_join_their_numbers():
    def draw(canvas):
        page_of(("", "2031", "2030"), ("Net result " + "." * 50, "(1,730", "2,045"), ("Margin", "12", "14"))(canvas)
        for x, y, text in [(320, 748, "$"), (383, 748, ")"), (392, 748, "$"), (389, 736, "%"), (489, 736, "%")]:
            canvas.drawString(x, y, text)

    assert tables_of(drawn(draw)) == [
        [["", "2031", "2030"], ["Net result", "$(1,730)", "$2,045"], ["Margin", "12%", "14%"]]
    ]


def test_wrapped_labels_are_joined_and_sections_are_not():
    rows = [
        ("", "2031", "2030"),
        ("Operating activities",),
        ("Fares", "10", "11"),
        ("Payments for the purchase of boats and",),
        ("Harbour equipment", "20", "21"),
        ("Proceeds from the sale", "30", "31"),
        ("of the old pier",),
        ("Financing activities:",),
        ("Loans", "40", "41"),
    ]
    (table,) = tables_of(drawn(page_of(*rows)))
    assert [row[:2] for row in table[1:]] == [
        ["Operating activities", ""],
        ["Fares", "10"],
        ["Payments for the purchase of boats and Harbour equipment", "20"],
        ["Proceeds from the sale of the old pier", "30"],
        ["Financing activities:", ""],
        ["Loans", "40"],
    ]


@pytest.mark.parametrize(("rule", "covered"), [((250, 382), [1, 2]), ((330, 482), [2, 3]), (None, [1, 2, 3])])
def test_a_group_header_covers_the_columns_of_its_rule(rule, covered):
    def draw(canvas):
        canvas.drawCentredString(sum(rule) / 2 if rule else 369, 760, "Year ended")
        if rule:
            canvas.line(rule[0], 757, rule[1], 757)
        for index, row in enumerate(
            [("", "2031", "2030", "2029"), ("Fares", "10", "11", "12"), ("Fuel", "7", "8", "9")]
        ):
            put(canvas, 745 - 13 * index, *row, edges=(280, 380, 480))

    (table,) = tables_of(drawn(draw))
    assert [column for column, text in enumerate(table[0]) if text == "Year ended"] == covered


def test_the_lines_of_a_header_are_one_cell():
    rows = [
        ("", "", "Average"),
        ("", "Number", "price"),
        ("Class", "of shares", "paid"),
        ("A", "10", "1.5"),
        ("B", "20", "2.5"),
    ]
    assert tables_of(drawn(page_of(*rows)))[0][0] == ["Class", "Number of shares", "Average price paid"]


def test_a_new_header_begins_a_new_table():
    assert tables_of(pdf_of(pdf_table(HARVEST), pdf_table(VISITORS))) == [rows_of(HARVEST), rows_of(VISITORS)]


@pytest.mark.parametrize("ruled", [True, False])
@pytest.mark.parametrize("repeated", [0, 1])
def test_a_table_continues_over_pages(ruled, repeated):
    rows = "".join(f"<tr><td>Pier {n}</td><td>{n * 7}</td><td>{n * 3}</td><td>{n}.5%</td></tr>" for n in range(100))
    html = HARVEST.replace("</table>", f"{rows}</table>")
    data = pdf_of(pdf_table(html, ruled, repeatRows=repeated))
    assert tables_of(data) == [rows_of(html)]
    assert set(body_of(data).xpath("//@data-page")) == {"1", "2", "3"}


def test_running_heads_and_page_numbers_do_not_enter_a_continued_table():
    def page(number, *rows, top):
        def draw(canvas):
            canvas.drawString(60, 815, "Harbour board report")
            page_of(*rows, top=top)(canvas)
            canvas.drawCentredString(300, 40, str(number))

        return draw

    first = page(1, ("", "2031", "2030"), ("Fares", "10", "11"), top=100)
    data = drawn(first, page(2, ("Fuel", "20", "21"), top=770))
    assert tables_of(data) == [[["", "2031", "2030"], ["Fares", "10", "11"], ["Fuel", "20", "21"]]]
    assert texts_of(data) == ["Harbour board report", "1", "Harbour board report", "2"]


def test_two_columns_of_prose_are_read_one_after_the_other():
    def draw(canvas):
        for x, word in [(50, "left"), (310, "right")]:
            for line in range(8):
                canvas.drawString(
                    x, 760 - 12 * line, f"{word} column text that runs on for the whole of its line {line}"
                )

    assert tables_of(drawn(draw)) == []
    text = " ".join(texts_of(drawn(draw)))
    assert text.rindex("left") < text.index("right")


def test_a_typewritten_table_is_read():
    lines = [
        "                         Year ended June 30,",
        "                        ---------------------",
        "                          2031         2030",
        "                        --------     --------",
        "Net revenue...........  $116,871     $ 77,571",
        "Cost of sales.........   (21,635)     (13,979)",
    ]

    def draw(canvas):
        canvas.setFont("Courier", 10)
        for index, line in enumerate(lines):
            canvas.drawString(60, 760 - 11 * index, line)

    assert tables_of(drawn(draw)) == [
        [
            ["", "Year ended June 30,", "Year ended June 30,"],
            ["", "2031", "2030"],
            ["Net revenue", "$116,871", "$77,571"],
            ["Cost of sales", "(21,635)", "(13,979)"],
        ]
    ]


def test_a_frame_with_column_rules_only_is_cut_into_rows():
    table = pdf_table(HARVEST)
    table.setStyle([("BOX", (0, 0), (-1, -1), 0.5, "black"), ("LINEAFTER", (0, 0), (-1, -1), 0.5, "black")])
    assert tables_of(pdf_of(table)) == [rows_of(HARVEST)]


words = st.sampled_from(
    ["Fares", "and", "of", "2031", "$", "(", ")", "1,730", "12", "%", "—", "Total:", "(1)", "•", "x."]
)


@settings(max_examples=150)
@given(
    st.lists(
        st.tuples(st.integers(0, 7), st.integers(0, 14), words, st.booleans()),
        min_size=1,
        max_size=50,
        unique_by=lambda item: item[:2],
    )
)
def test_no_character_is_lost_or_doubled_however_words_are_strewn(strewn):
    def draw(canvas):
        for column, row, word, ruled in strewn:
            canvas.drawString(60 + 38 * column, 700 - 13 * row, word)
            if ruled:
                canvas.rect(56 + 38 * column, 697 - 13 * row, 38, 13)

    text = lxml.html.fromstring(convert(drawn(draw))).text_content()
    assert sorted("".join(text.split())) == sorted("".join(word for _, _, word, _ in strewn))


@pytest.mark.parametrize(
    ("name", "page", "header", "row"),
    [
        ("AAPL", 4, ["Nine Months Ended", "June 25, 2022"], ["Diluted", "$1.26", "$1.20", "$4.67", "$4.82"]),
        (
            "AMZN",
            3,
            ["Twelve Months Ended September 30,", "2023"],
            ["Repayments of long-term debt", "—", "—", "(1)", "(3,386)", "(1,002)", "(4,643)"],
        ),
    ],
)
def test_a_real_statement_is_read(shared, name, page, header, row):
    (table,) = body_of((shared / "pages" / "pdf" / f"{name}_10q_2023q3.pdf").read_bytes()).xpath(
        f"table[.//@data-page={page}]"
    )
    rows = rows_of(table)
    assert [line[-1] for line in rows[:2]] == header
    assert row in rows


def test_right_aligned_periods_cover_the_years_that_repeat_under_them():
    rows = [
        ("", "", "Three Months Ended", "", "Six Months Ended"),
        ("(In millions)", "", "December 31,", "", "December 31,"),
        ("", "2031", "2030", "2031", "2030"),
        ("Fares", "10", "11", "20", "21"),
        ("Fuel", "7", "8", "14", "15"),
    ]

    def draw(canvas):
        for index, row in enumerate(rows):
            put(canvas, 760 - 12 * index, *row, edges=(240, 340, 440, 540))

    (table,) = tables_of(drawn(draw))
    assert table[0][1:] == ["Three Months Ended December 31,"] * 2 + ["Six Months Ended December 31,"] * 2


def test_headers_on_top_of_a_frame_belong_to_it_and_it_goes_on_overleaf():
    def page(number):
        def draw(canvas):
            canvas.drawString(65, 777, "Pier")
            canvas.drawString(205, 788, "Boats")
            canvas.drawString(205, 777, "moored")
            canvas.grid([60, 200, 300], range(770, 150, -20))
            for row in range(30):
                put(canvas, 756 - 20 * row, f"Pier {number}{row}", str(row), indent=5, edges=[295])
            canvas.drawString(250, 60, f"Harbour board, page {number} of 2")

        return draw

    (table,) = tables_of(drawn(page(1), page(2)))
    assert (table[0], table[-1], len(table)) == (["Pier", "Boats moored"], ["Pier 229", "29"], 61)


def test_a_caption_over_a_frame_is_no_header():
    def draw(canvas):
        canvas.drawString(65, 777, "Table 1")
        canvas.drawString(305, 777, "(in tonnes)")
        canvas.grid([60, 200, 250, 300, 400], [770, 750, 730])
        for y, label in [(756, "Coal"), (736, "Salt")]:
            put(canvas, y, label, "1", "2", "3", indent=5, edges=[245, 295, 395])

    assert tables_of(drawn(draw)) == [[["Coal", "1", "2", "3"], ["Salt", "1", "2", "3"]]]


def test_a_decimal_point_after_a_row_of_dots_is_kept():
    def draw(canvas):
        canvas.drawString(60, 748, "Freight" + " ." * 30)
        for x in (360, 460):
            text = canvas.beginText(x, 748)
            for size, piece in [(10, "46"), (9, "."), (10, "9")]:
                text.setFont("Helvetica", size)
                text.textOut(piece)
            canvas.drawText(text)
        put(canvas, 736, "Fares", "4.5", "3.9")

    assert tables_of(drawn(draw))[0][0] == ["Freight", "46.9", "46.9"]


def test_a_stamp_in_the_margin_does_not_join_two_columns_of_prose():
    def draw(canvas):
        for x, word in [(62, "left"), (305, "right")]:
            for line in range(8):
                canvas.drawString(
                    x, 760 - 12 * line, f"{word} column text that runs on for the whole of its line {line}"
                )
        canvas.drawString(2, 20, "Preprint")

    text = " ".join(texts_of(drawn(draw)))
    assert text.rindex("left") < text.index("right")


def test_a_paragraph_with_a_heading_in_its_first_line_ends_a_table():
    def draw(canvas):
        page_of(("", "2031", "2030"), ("Fares", "4.5", "3.9"), ("Freight", "1.2", "1.1"))(canvas)
        canvas.drawString(60, 712, "Fares:")
        canvas.drawRightString(
            480, 712, "The rise came mostly from the new boats on the northern crossing in the summer."
        )

    assert tables_of(drawn(draw))[0][-1] == ["Freight", "1.2", "1.1"]
