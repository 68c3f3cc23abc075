import itertools
import os
import signal

import pytest
from archives import page, write_records

from tuml import Enricher, ModelError
from tuml.batch import Enriched, enrich_paths, scheduling


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(scheduling, "_BATCH_DOCUMENTS", 4)


def test_results_are_lazy_and_in_order():
    results = Enricher().enrich_many(map(page, itertools.count(1)))
    texts = [result.tables[0].body_cells[0].text for result in itertools.islice(results, 6)]
    assert texts == [f"${n},100" for n in range(1, 7)]


def test_a_bad_document_keeps_its_place(tmp_path):
    results = list(Enricher().enrich_many([page(1), b"", None, tmp_path / "absent.html", page(2)]))
    assert [len(result.tables) for result in results] == [1, 0, 0, 0, 1]
    assert [len(result.notices) for result in results] == [0, 1, 1, 1, 0]
    assert results[1].notices == ["document 2: the file is empty"]


def test_an_unexpected_error_costs_only_its_document(tmp_path):
    def render(enriched):
        return enriched.result.notices or 1 / (enriched.origin.number - 2)

    outputs = list(enrich_paths(Enricher(), write_records(tmp_path / "a.jsonl", 3), render=render))
    assert outputs[::2] == [-1, 1]
    assert "line 2: tuml failed on it (ZeroDivisionError" in outputs[1][0]


def test_workers_give_the_same_results_and_read_only_a_little_ahead():
    numbers = itertools.count()
    results = Enricher().enrich_many(map(page, numbers), jobs=2)
    found = [result.to_dict(extended=True) for result in itertools.islice(results, 30)]
    results.close()
    assert found == [Enricher().enrich(page(n)).to_dict(extended=True) for n in range(30)]
    assert next(numbers) < 100


def test_a_worker_that_dies_costs_at_most_its_document(tmp_path):
    records, has_died = write_records(tmp_path / "a.jsonl", 12), tmp_path / "has died"

    def render(enriched):
        if enriched.origin.document_id == "d5" and not enriched.result.notices:
            os.kill(os.getpid(), signal.SIGTERM)
        if enriched.origin.document_id == "d1" and not has_died.exists():
            has_died.touch()
            os.kill(os.getpid(), signal.SIGTERM)
        return enriched.to_json()

    lines = list(enrich_paths(Enricher(), [records], jobs=2, render=render))
    expected = list(enrich_paths(Enricher(), [records], render=Enriched.to_json))
    assert b"line 6: the worker died" in lines.pop(5)
    assert lines == expected[:5] + expected[6:]


def test_a_bad_pipeline_stops_the_workers():
    with pytest.raises(ModelError, match="no_such_pipeline"):
        list(Enricher(nlp="no_such_pipeline").enrich_many([page(1)], jobs=2))
