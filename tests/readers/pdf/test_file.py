"""Opening PDFs: turned pages, scans, passwords and limits."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from readers.saved_files import HARVEST, STATEMENT, body_of, drawn, pdf_of, pdf_table, rows_of, saved, tables_of
from reportlab.lib.pagesizes import A4
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader

from tuml import limits
from tuml.errors import InputError, LimitError
from tuml.readers.convert import convert


def table_page(canvas, angle=0, ruled=False):
    canvas.translate(A4[0] / 2, A4[1] / 2)
    canvas.rotate(angle)
    table = pdf_table(STATEMENT, ruled)
    table.wrapOn(canvas, 500, 500)
    table.drawOn(canvas, -200, 20)


def picture_page(image):
    return lambda canvas: canvas.drawImage(ImageReader(image), 0, 0, *A4)


def picture_of(data):
    return pypdfium2.PdfDocument(data)[0].render(scale=1.5, grayscale=True).to_pil()


@pytest.fixture(scope="module")
def scan():
    return picture_page(picture_of(drawn(table_page)).rotate(0.7, fillcolor=255))


@pytest.mark.parametrize("ruled", [True, False])
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("angle", [0, 90, 180, 270])
def test_turned_text_and_pages_are_read_and_boxes_lie_on_the_ink(angle, rotation, ruled):
    document = pypdfium2.PdfDocument(drawn(lambda canvas: table_page(canvas, angle, ruled)))
    document[0].set_rotation(rotation)
    data = saved(document)
    assert tables_of(data) == [rows_of(STATEMENT)]
    (box,) = body_of(data).xpath("//td[.='(1,877)']/@data-box")
    assert np.asarray(picture_of(data).crop([1.5 * float(edge) for edge in box.split()])).mean() < 235


def test_headers_set_on_end_stay_in_their_columns():
    def draw(canvas):
        for row, texts in enumerate([("Hillside", "12", "14"), ("River bend", "87", "23"), ("Old mill", "45", "96")]):
            for x, text in zip((60, 200, 240), texts, strict=True):
                canvas.drawString(x, 700 - 14 * row, text)
        canvas.rotate(90)
        canvas.drawString(714, -209, "Red apples")
        canvas.drawString(714, -249, "Pears")

    assert tables_of(drawn(draw))[0][:2] == [["", "Red apples", "Pears"], ["Hillside", "12", "14"]]


def test_a_slanted_watermark_stays_out_of_the_table():
    def draw(canvas):
        table_page(canvas)
        canvas.rotate(35)
        canvas.setFont("Helvetica", 60)
        canvas.drawString(-60, 50, "DRAFT")

    assert tables_of(drawn(draw)) == [rows_of(STATEMENT)]


def test_a_scanned_page_is_refused_by_number(scan):
    with pytest.raises(InputError, match="page 2 of the PDF is scanned"):
        convert(drawn(table_page, scan))


def test_a_stamp_does_not_hide_a_scan(scan):
    with pytest.raises(InputError, match="scanned"):
        convert(drawn(lambda canvas: (scan(canvas), canvas.drawString(60, 20, "Received 4 May, page 1 of 1"))))


def test_a_scan_with_a_text_layer_is_read(scan):
    def draw(canvas):
        scan(canvas)
        table_page(canvas)

    assert tables_of(drawn(draw)) == [rows_of(STATEMENT)]


def test_a_picture_as_cover_and_a_blank_page_are_passed_over():
    hills = np.random.default_rng(1).integers(40, 255, (12, 9), dtype=np.uint8)
    cover = picture_page(Image.fromarray(hills).resize((300, 420), Image.Resampling.BICUBIC))
    assert tables_of(drawn(cover, lambda canvas: None, table_page)) == [rows_of(STATEMENT)]
    with pytest.raises(InputError, match="no text"):
        convert(drawn(cover))


def test_only_a_password_for_opening_stops_the_reading():
    with pytest.raises(InputError, match="encrypted"):
        convert(pdf_of(pdf_table(HARVEST), encrypt="secret"))
    no_editing = StandardEncryption("", ownerPassword="secret", canModify=0)
    assert tables_of(pdf_of(pdf_table(HARVEST), encrypt=no_editing)) == [rows_of(HARVEST)]


@pytest.fixture
def two_packed_pages(monkeypatch):
    monkeypatch.setattr("reportlab.rl_config.useA85", 0)
    return drawn(table_page, table_page)


def test_pages_that_unpack_past_the_limit_are_refused(two_packed_pages, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENT_BYTES", 3000)
    with pytest.raises(LimitError, match="unpack past the limit of 3,000"):
        convert(two_packed_pages)


def test_a_page_whose_content_is_damaged_is_refused(two_packed_pages):
    data = two_packed_pages
    assert len(tables_of(data)) == 2
    start = data.rindex(b"stream\n", 0, data.rindex(b"endstream")) + 7
    with pytest.raises(InputError, match="broken at byte"):
        convert(data[:start] + b"\xff" * 40 + data[start + 40 :])


def test_too_many_pages_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PDF_PAGES", 1)
    with pytest.raises(LimitError, match="2 pages"):
        convert(drawn(table_page, table_page))


def test_threads_can_convert_at_once():
    data = drawn(table_page)
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(convert, [data] * 24)) == {convert(data)}
