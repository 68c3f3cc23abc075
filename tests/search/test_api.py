"""A real server on loopback, driven by IBM's own SDK."""

import io
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

import pytest
import requests
from ibm_cloud_sdk_core import ApiException
from ibm_cloud_sdk_core.authenticators import BasicAuthenticator, BearerTokenAuthenticator, NoAuthAuthenticator
from ibm_watson import DiscoveryV2
from ibm_watson.discovery_v2 import (
    AnalyzedDocument,
    CollectionDetails,
    CollectionEnrichment,
    DocumentDetails,
    QueryLargeTableResults,
    QueryResponse,
)

import tuml
from tuml.limits import MAX_REQUEST_BYTES, MAX_UPLOAD_BYTES

TABLES = "701db916-fc83-57ab-0000-000000000012"
WITH_TABLES = QueryLargeTableResults(enabled=True)


@pytest.fixture(scope="module", autouse=True)
def without_proxies():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "*")
        yield


@contextmanager
def server(db, key="", port=0):
    command = [sys.executable, "-m", "tuml", "serve", "--db", db, "--port", str(port)]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, env={**os.environ, "TUML_API_KEY": key}
    ) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", process.stderr.readline())[0], process
        finally:
            process.terminate()
        assert "Traceback" not in process.stderr.read()


def client(url, authenticator=None):
    discovery = DiscoveryV2("2023-03-31", authenticator or NoAuthAuthenticator())
    discovery.set_service_url(url)
    return discovery


def upload(content, filename="document"):
    data = json.dumps(content).encode() if isinstance(content, dict | list) else content
    return {"file": io.BytesIO(data.encode() if isinstance(data, str) else data), "filename": filename}


@contextmanager
def refused(status, words):
    with pytest.raises(ApiException) as caught:
        yield
    assert caught.value.http_response.json() == {"code": status, "error": caught.value.message}
    assert words in caught.value.message


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    return tmp_path_factory.mktemp("api") / "tables.db"


@pytest.fixture(scope="module")
def url(db):
    with server(db) as (url, _):
        yield url


@pytest.fixture
def discovery(url):
    return client(url)


@pytest.fixture
def project(request):
    return re.sub(r"\W", "-", request.node.name)


@pytest.fixture
def collection(discovery, project):
    return discovery.create_collection(project, "reports").result["collection_id"]


def test_from_a_new_collection_to_a_table_result(discovery, project, pages):
    (enrichment,) = discovery.list_enrichments(project).result["enrichments"]
    on_body = CollectionEnrichment(enrichment_id=enrichment["enrichment_id"], fields=["body"])
    made = CollectionDetails.from_dict(discovery.create_collection(project, "报告", enrichments=[on_body]).result)
    collection = made.collection_id
    assert discovery.list_collections(project).result == {
        "collections": [{"collection_id": collection, "name": "报告"}]
    }
    assert CollectionDetails.from_dict(discovery.get_collection(project, collection).result).enrichments == [on_body]

    document = upload({"body": pages["sales"], "year": 2023})
    name = discovery.add_document(project, collection, **document, metadata='{"by": "mail"}').result["document_id"]
    assert DocumentDetails.from_dict(discovery.get_document(project, collection, name).result).status == "available"

    asked = {"collection_ids": [collection], "natural_language_query": "sales in Europe in 2023"}
    reply = discovery.query(project, **asked, table_results=WITH_TABLES).result
    (table,) = QueryResponse.from_dict(reply).table_results
    expected = tuml.enrich(pages["sales"]).to_dict()
    assert (table.source_document_id, table.collection_id) == (name, collection)
    assert table.table.to_dict() == expected["tables"][0]
    assert pages["sales"][table.table_html_offset :] == table.table_html
    assert reply["table_results"][0]["answer"]["text"] == "$943"
    assert reply["matching_results"] == 1
    assert reply["results"] == [
        {
            "document_id": name,
            "year": 2023,
            "body": [pages["sales"]],
            "metadata": {"by": "mail"},
            "enriched_body": [expected],
            "result_metadata": {"document_retrieval_source": "search", "collection_id": collection},
        }
    ]
    assert "table_results" not in discovery.query(project, **asked).result

    assert discovery.delete_collection(project, collection).status_code == 204
    assert discovery.query(project, natural_language_query="Europe").result["matching_results"] == 0
    with refused(404, collection):
        discovery.query(project, **asked)


def test_updating_and_deleting_a_document(discovery, project, collection, pages):
    def count(question):
        return discovery.query(project, natural_language_query=question).result["matching_results"]

    name = "/2023/销售 #1?.html"
    discovery.update_document(project, collection, name, **upload(pages["sales"]))
    discovery.update_document(project, collection, name, **upload(pages["staff"].encode("utf-16")))
    with refused(400, "empty"):
        discovery.update_document(project, collection, name, **upload({"html": ""}))
    assert (count("Japan"), count("Lisbon")) == (0, 1)
    assert discovery.list_documents(project, collection, count=5).result["documents"] == [{"document_id": name}]
    assert discovery.delete_document(project, collection, name).result == {"document_id": name, "status": "deleted"}
    assert count("Lisbon") == 0
    with refused(404, name):
        discovery.get_document(project, collection, name)


def test_count_and_offset_page_through_documents(discovery, project, collection, pages):
    for name in "abcde":
        discovery.update_document(project, collection, name, **upload(pages["sales"] * 2))
    for question in ("Europe", None):
        pages_read = [
            discovery.query(
                project,
                natural_language_query=question,
                count=2,
                offset=offset,
                table_results={"enabled": True, "count": 3},
            ).result
            for offset in (0, 2, 4, 6)
        ]
        assert [result["document_id"] for page in pages_read for result in page["results"]] == list("abcde")
        assert {(page["matching_results"], len(page["table_results"])) for page in pages_read} == {(5, 3)}


def test_a_project_sees_its_own_collections_and_those_of_the_command(discovery, project, collection, pages, db):
    discovery.add_document(project, collection, **upload(pages["staff"]))
    tuml.Index(db).add("by hand", pages["staff"])
    try:
        results = discovery.query("another", natural_language_query="Lisbon").result["results"]
        assert [result["document_id"] for result in results] == ["by hand"]
        with refused(404, collection):
            discovery.delete_collection("another", collection)
    finally:
        discovery.delete_collection(project, "default")


def test_analyze_echoes_the_fields_and_stores_nothing(discovery, project, collection, pages):
    document = {"html": pages["sales"], "big": 10**30, "url": "file:///etc/passwd"}
    for known_or_not in (collection, "an-id-from-watson"):
        reply = discovery.analyze_document(project, known_or_not, **upload(document)).result
        added = {"html": [pages["sales"]], "enriched_html": [tuml.enrich(pages["sales"]).to_dict()], "metadata": {}}
        assert reply == {"result": document | added, "notices": []}
    assert AnalyzedDocument.from_dict(reply).result.metadata == {}
    assert discovery.list_documents(project, collection).result["matching_results"] == 0


def test_a_binary_file_without_a_filename(url):
    book, file = pytest.importorskip("openpyxl").Workbook(), io.BytesIO()
    for row in (["Fruit", "Crates"], ["Apples", 30], ["Quinces", 45]):
        book.active.append(row)
    book.save(file)
    reply = requests.post(f"{url}/v2/projects/p/collections/c/analyze", files={"file": (None, file.getvalue())})
    assert "Quinces 45" in reply.json()["result"]["enriched_html"][0]["tables"][0]["text"]


def test_a_csv_file_is_one_record(discovery, pages):
    reply = discovery.analyze_document("p", "c", **upload(f'Id;HTML\n7;"{pages["staff"]}"\n', "a.csv")).result["result"]
    assert (reply["Id"], len(reply["enriched_html"][0]["tables"])) == ("7", 1)
    with refused(400, "no field 'html'"):
        discovery.analyze_document("p", "c", **upload("a,b\n1,2\n", "a.csv"))


def test_a_path_in_a_request_is_only_text(discovery, tmp_path, pages):
    path = tmp_path / "secret.html"
    path.write_text(pages["staff"], "utf-8")
    for content in (str(path), {"html": str(path)}, f'<iframe src="{path.as_uri()}"></iframe>'):
        reply = discovery.analyze_document("p", "c", **upload(content, str(path))).result
        assert reply["result"]["enriched_html"] == [{"tables": []}]


@pytest.mark.parametrize(
    ("content", "metadata", "words"),
    [
        ({"text": "<table>"}, None, "no field 'html'"),
        ([{"html": "a"}, {"html": "b"}], None, "one record"),
        ('{"html": "<tab', None, "JSON"),
        (b"\0\1\2" * 99, None, "binary"),
        (b"%PDF-1.7 broken", None, "PDF"),
        ("<p>a</p>", "[1]", "'metadata'"),
        ("<p>a</p>", "{", "'metadata'"),
    ],
)
def test_a_bad_upload_is_refused_with_its_cause(discovery, project, collection, content, metadata, words):
    with refused(400, words):
        discovery.add_document(project, collection, **upload(content), metadata=metadata)


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("filter", {"filter": "year>2000"}),
        ("query", {"query": "a:b"}),
        ("aggregation", {"aggregation": "term(a)"}),
        ("return", {"return_": ["html"]}),
        ("sort", {"sort": "-year"}),
        ("highlight", {"highlight": True}),
        ("passages.enabled", {"passages": {"enabled": True}}),
        ("table_results.per_document", {"table_results": {"enabled": True, "per_document": 1}}),
        ("count", {"count": -1}),
        ("offset", {"offset": 10_000}),
    ],
)
def test_a_query_parameter_is_refused_by_name(discovery, name, parameters):
    with refused(400, f"'{name}'"):
        discovery.query("p", natural_language_query="a", **parameters)


def test_what_else_is_not_implemented_is_refused_by_name(discovery, url, project, collection):
    assert discovery.query(project, highlight=False, passages={"enabled": False}).status_code == 200
    with refused(400, "'ocr_enabled'"):
        discovery.create_collection(project, "c", ocr_enabled=True)
    with refused(400, "'entities'"):
        discovery.create_collection(project, "c", enrichments=[{"enrichment_id": "entities", "fields": ["text"]}])
    with refused(400, "'fields'"):
        discovery.create_collection(project, "c", enrichments=[{"enrichment_id": TABLES, "fields": ["a", "b"]}])
    with refused(400, "'status'"):
        discovery.list_documents(project, collection, status="failed")
    with refused(404, "/training_data/queries"):
        discovery.list_training_queries(project)
    with refused(405, "POST"):
        discovery.update_collection(project, collection, name="d")
    reply = requests.post(f"{url}/v2/projects/p/collections/c/analyze", files={"file": "a", "url": "b"})
    assert (reply.status_code, "'url'" in reply.json()["error"]) == (400, True)


@pytest.mark.parametrize(
    ("route", "content_type", "body"),
    [
        ("query", "application/json", b"{"),
        ("query", "application/json", b"[" * 100_000),
        ("query", "application/json", b'{"natural_language_query": "\\ud800\xff"}'),
        ("collections/c/analyze", "application/json", b"{}"),
        ("collections/c/analyze", "multipart/form-data", b"a"),
        ("collections/c/analyze", "multipart/form-data; boundary=b", b"nonsense"),
        (
            "collections/c/analyze",
            "multipart/form-data; boundary=b",
            b'--b\r\nContent-Disposition: a; name="file"\r\n\r\n<p',
        ),
    ],
    ids=range(7),
)
def test_a_broken_body_gets_an_error_in_discoverys_shape(url, route, content_type, body):
    reply = requests.post(f"{url}/v2/projects/p/{route}", body, headers={"Content-Type": content_type})
    assert reply.status_code in (400, 415)
    assert reply.json()["code"] == reply.status_code


def test_limits_hold_for_declared_and_for_chunked_bodies(url):
    with closing(HTTPConnection(url.removeprefix("http://"))) as connection:
        headers = {"Content-Type": "multipart/form-data; boundary=b", "Content-Length": MAX_UPLOAD_BYTES + 1}
        connection.request("POST", "/v2/projects/p/collections/c/analyze", headers=headers)
        assert connection.getresponse().status == 413
    assert requests.post(f"{url}/v2/projects/p/query", iter([b" " * MAX_REQUEST_BYTES, b"{}"])).status_code == 413
    chunks = [
        b'--b\r\nContent-Disposition: a; name="file"; filename="a"\r\n\r\n',
        *[b"a" * 2**20] * (MAX_UPLOAD_BYTES >> 20),
    ]
    reply = requests.post(
        f"{url}/v2/projects/p/collections/c/analyze", iter(chunks), headers={"Content-Type": headers["Content-Type"]}
    )
    assert reply.json() == {"code": 413, "error": "the request is larger than 256 MB, which is the limit"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.invalid"},
        {"Origin": "null"},
        {"Origin": "http://localhost:3000"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Host": "rebound.invalid:8000"},
        {"Host": "127.0.0.1.invalid"},
        {"Host": "["},
    ],
    ids=str,
)
def test_a_web_page_can_neither_read_nor_change(url, discovery, project, headers):
    for method in ("GET", "POST", "OPTIONS"):
        reply = requests.request(
            method, f"{url}/v2/projects/{project}/collections", data='{"name": "a"}', headers=headers
        )
        assert (reply.status_code, reply.json()["code"]) == (403, 403)
        assert "access-control-allow-origin" not in reply.headers
    assert discovery.list_collections(project).result == {"collections": []}


@pytest.mark.parametrize("host", ["localhost:1", "[::1]:1", "LOCALHOST"])
def test_every_name_for_loopback_is_accepted(url, host):
    assert requests.get(f"{url}/v2/projects/p/enrichments", headers={"Host": host}).status_code == 200


def test_eight_clients_at_once(url, discovery, project, collection, table):
    def work(word):
        own = client(url)
        for year in ("2021", "2022", "2023"):
            html = table("Harvest", f"Fruit|1999|{year}", f"{word}|1|{year}5", "Other|3|4")
            own.update_document(project, collection, word, **upload(html))
            reply = own.query(project, natural_language_query=f"{word} {year}", table_results=WITH_TABLES).result
            first = reply["table_results"][0]
            assert (first["source_document_id"], first["answer"]["text"]) == (word, f"{year}5")

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(work, ["apple", "pear", "plum", "fig", "lime", "kiwi", "mango", "peach"]))
    assert discovery.list_documents(project, collection).result["matching_results"] == 8


def test_queries_are_answered_while_a_large_upload_is_enriched(url, discovery, project, collection, table):
    html = table("Readings", "Meter|Day|Night", *(f"Meter {row}|{row}.5|{row}.25" for row in range(10_000)))
    answered = 0
    with ThreadPoolExecutor(1) as thread:
        uploading = thread.submit(client(url).add_document, project, collection, **upload(html))
        while not uploading.done():
            discovery.query(project, natural_language_query="zebra")
            answered += 1
    assert uploading.result().status_code == 202
    assert answered > 10


def test_the_key_and_a_restart_after_a_kill(tmp_path, pages):
    with server(tmp_path / "t.db", "s3cret") as (url, process):
        wrong = [
            BearerTokenAuthenticator("s3cre"),
            BasicAuthenticator("apikey", "é"),
            BasicAuthenticator("a", "s3cret"),
        ]
        for authenticator in (NoAuthAuthenticator(), *wrong):
            with refused(401, "API key"):
                client(url, authenticator).create_collection("p", "intruder")
        for header in ("Basic ???", "Basic é", "Bearer é", "s3cret"):
            assert requests.get(f"{url}/anything", headers={"Authorization": header}).status_code == 401
        discovery = client(url, BasicAuthenticator("apikey", "s3cret"))
        collection = discovery.create_collection("p", "kept").result["collection_id"]
        discovery.update_document("p", collection, "sales", **upload(pages["sales"]))
        process.kill()
    with server(tmp_path / "t.db", "s3cret", url.rpartition(":")[2]) as (url, _):
        discovery = client(url, BearerTokenAuthenticator("s3cret"))
        assert [found["name"] for found in discovery.list_collections("p").result["collections"]] == ["kept"]
        reply = discovery.query("p", natural_language_query="Japan 2022", table_results=WITH_TABLES).result
        assert reply["table_results"][0]["answer"]["text"] == "$259"


def test_a_port_that_is_taken(url, tmp_path):
    with pytest.raises(tuml.TumlError, match="Choose another host or port"):
        tuml.serve(tmp_path / "t.db", port=int(url.rpartition(":")[2]))


def test_the_manuals_example(url, tmp_path, monkeypatch, pages, capsys):
    monkeypatch.chdir(tmp_path)
    Path("sales.html").write_text(pages["sales"], "utf-8")
    manual = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1].replace("http://127.0.0.1:8000", url), {})
    assert capsys.readouterr().out == "$943\n"
