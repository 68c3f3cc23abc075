import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from commands import tuml as command
from pages import rows

import tuml
from tuml.training.labelled import read_labelled

FRUIT = (
    "<table><tr><th>Fruit<th>Crates<th>Grower"
    + "".join(
        f"<tr><td>{fruit}<td>{crates}<td>{grower}"
        for fruit, crates, grower in [
            ("Apples", 12, "North farm"),
            ("Pears", 7, "Hill farm"),
            ("Plums", 30, "Low farm"),
        ]
    )
    + "</table>"
)


@pytest.fixture
def page(browser):
    context = browser.new_context()
    context.set_default_timeout(20_000)
    page = context.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: errors.append(message.text))
    yield page
    context.close()
    assert errors == []


@pytest.fixture
def show(page, tmp_path):
    def show(html):
        (tmp_path / "page.html").write_text(html, encoding="utf-8")
        assert command("report", tmp_path / "page.html", "-o", tmp_path / "report.html").status == 0
        page.goto((tmp_path / "report.html").as_uri())

    return show


def cell(page, text):
    return page.locator(".grid td", has=page.get_by_text(text, exact=True)).first


def roles(page):
    return "".join(page.locator(".grid td[data-role]").evaluate_all("cells => cells.map(cell => cell.dataset.role)"))


def save(page, path):
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(path)
    return path


def test_a_corrected_table_trains_a_model_that_gets_it_right(page, show, tmp_path):
    def row_headers(enricher):
        return [header.text for header in enricher.enrich(FRUIT).tables[0].row_headers]

    growers = ["North farm", "Hill farm", "Low farm"]
    assert row_headers(tuml.Enricher()) != growers
    show(FRUIT)
    page.click("[data-column='0']")
    page.keyboard.press("b")
    page.click("[data-column='2']")
    page.click("#roles [data-role=R]")
    assert roles(page) == "CCC" + "BBR" * 3
    labels = save(page, tmp_path / "labels.jsonl")
    assert command("train", labels, "-o", tmp_path / "mine.npz").status == 0
    assert row_headers(tuml.Enricher(tmp_path / "mine.npz")) == growers
    again = command("report", tmp_path / "page.html", "--model", tmp_path / "mine.npz", "-o", tmp_path / "report.html")
    page.reload()
    assert (again.status, page.inner_text("#save")) == (0, "Save 1 table")


def test_a_documents_scripts_handlers_and_images_do_nothing(page, show, tmp_path):
    asked = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    server = HTTPServer(("127.0.0.1", 0), Recorder)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}"
    live = f"<img src={url}/a onerror='window.ran=1'><script>window.ran=1</script><!--<script>-->"
    quoted = live.replace("<", "&lt;")
    html = f"<style>td {{ background: url({url}/b) }}</style><h2>{quoted}</h2>" + FRUIT.replace(
        "<td>Apples", f"<td onmouseover='window.ran=1' onclick='window.ran=1'>Apples{live}"
    ).replace("Hill farm", quoted)
    try:
        show(html)
        cell(page, "Apples").click()
        cell(page, live).click()
        page.keyboard.press("Enter")
        saved = json.loads(save(page, tmp_path / "labels.jsonl").read_text())
        assert (page.evaluate("window.ran"), asked, page.locator("img").count()) == (None, [], 0)
        assert live in saved["html"]
        # The document itself does all these things, so the checks above can fail.
        control = page.context.new_page()
        control.goto((tmp_path / "page.html").as_uri())
        assert control.evaluate("window.ran") == 1
        assert "/a" in asked
    finally:
        server.shutdown()
        server.server_close()


def test_pointing_lights_the_headers_and_gives_the_quantity(page, show, sample):
    show(sample.html)
    cell(page, "1,651").hover()
    assert page.locator(".lit bdi").all_inner_texts() == ["Year ended December 31,", "2025", "Revenue", "Asia Pacific"]
    said = page.inner_text("#inspector")
    assert all(part in said for part in ("1,651,000,000 USD", "2025-01-01 to 2025-12-31", "Number", "lunar orbit"))
    assert "Dividend per share" in page.inner_text(".pairs")
    assert "grew fastest" in page.inner_text(".contexts")


def test_the_keyboard_corrects_and_undoes_and_a_reload_keeps_it(page, show):
    show(FRUIT)
    guessed = roles(page)
    for key in ("j", "ArrowDown", "Space", "n", "ArrowDown", "Shift+ArrowRight", "Shift+ArrowDown", "t"):
        page.keyboard.press(key)
    corrected = guessed[:3] + "NNN" + "TTB" * 2
    assert roles(page) == corrected
    page.keyboard.press("Control+z")
    assert roles(page) == corrected[:6] + guessed[6:]
    page.keyboard.press("Control+Shift+z")
    page.reload()
    assert roles(page) == corrected
    page.click(".reset")
    page.reload()
    assert (roles(page), page.is_disabled("#save")) == (guessed, True)


def test_labels_count_hidden_and_nested_cells_and_drop_embedded_images(page, show, tmp_path):
    extras = f"<td hidden>x<!-- <td> --><td>Apples 🍏<img src='data:image/png;base64,{'A' * 100_000}'>"
    inner = rows("Inner|5", "Most|6")
    show("<style>th { color: red }</style>" + FRUIT.replace("<td>Apples", extras).replace("Hill farm", inner))
    page.locator("#layout").evaluate("box => box.click()")
    cell(page, "Plums").click()
    page.keyboard.press("n")
    (table,) = read_labelled(save(page, tmp_path / "labels.jsonl"))
    grid, places = table.grids()[0]
    assert [text for text, place in zip(grid.texts, places, strict=True) if table.roles[place] == "N"] == ["Plums"]
    assert table.html.startswith("<style>th { color: red }")
    assert (tmp_path / "report.html").stat().st_size < 100_000


def test_tables_are_filtered_and_sorted_and_layout_is_on_request(page, tmp_path, sample):
    result = tuml.enrich(sample.html.replace("<h1>", rows("•|A bullet point.") + "<h1>"), all_tables=True)
    for table, confidence in zip(result.tables, (1, 0.9, 0.2, 0.5), strict=True):
        table.confidence = confidence
    tuml.write_report(result, tmp_path / "report.html")
    page.goto((tmp_path / "report.html").as_uri())

    def listed():
        return [place.split(" · ")[0] for place in page.locator(".place:first-child").all_inner_texts()]

    assert listed() == ["No. 1", "No. 2", "No. 3"]
    page.select_option("#order", "confidence")
    page.check("#layout")
    assert listed() == ["No. 2", "No. 3", "No. 1", "Page layout"]
    page.fill("#filter", "KEPLER depth")
    assert listed() == ["No. 2"]


def test_a_column_of_a_long_table_is_corrected_beyond_what_is_drawn(page, labelled, tmp_path):
    tuml.write_report(labelled("CC" + "BB" * 2000, "Tree|Count", *["Ash|1"] * 2000), tmp_path / "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    assert page.is_visible(".more")
    page.click("[data-column='0']")
    page.keyboard.press("r")
    assert json.loads(save(page, tmp_path / "labels.jsonl").read_text())["roles"] == "CC" + "RB" * 2000


def test_a_bad_input_is_named_and_costs_no_earlier_report(tmp_path, sample):
    output = tmp_path / "report.html"
    assert command("report", sample.source, tmp_path / "gone.html", "-o", output).status == 1
    written = output.read_text(encoding="utf-8")
    assert "gone.html" in written
    assert "Copernicus" in written
    assert command("report", tmp_path / "gone.html", "-o", output).status == 1
    assert command("report", output, "-o", output).status == 2
    assert output.read_text(encoding="utf-8") == written
