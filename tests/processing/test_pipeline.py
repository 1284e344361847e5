from itertools import islice, repeat

import pytest
from transformers import pipeline

import relweave
from relweave.processing.pipeline import map_ahead
from support.documents import FLAT, TEXTS, triples


@pytest.fixture(scope="module", params=["unire", "react"])
def extract(request, checkpoints):
    return relweave.load(checkpoints(request.param), dtype="float32")


def test_a_text_gives_a_document_and_a_list_a_list(extract):
    assert triples(extract(TEXTS[0])) == triples(FLAT[0])
    assert [(one["id"], triples(one)) for one in extract(FLAT)] == [(one["id"], triples(one)) for one in FLAT]
    assert extract([]) == []
    assert extract("") == {"id": "0", "text": "", "entities": [], "relations": []}


def test_an_endless_iterable_streams(extract):
    assert [one["id"] for one in islice(extract(repeat("")), 3)] == ["0", "1", "2"]


def test_a_long_document_gives_each_sentences_relations_at_their_offsets(extract):
    text = "\r\n".join(TEXTS[:3] * 100)
    found = extract(text)
    assert len(found["relations"]) == 100 * sum(len(one["relations"]) for one in FLAT[:3])
    assert all(text[entity["start"] : entity["end"]] == entity["text"] for entity in found["entities"])


def test_the_model_and_processor_give_what_the_pipeline_gives(extract):
    inputs = extract.processor(TEXTS, return_tensors="pt")
    assert extract.processor.post_process_relation_extraction(extract.model(**inputs), inputs) == extract(TEXTS)


def test_a_saved_pipeline_loads_again(extract, tmp_path):
    extract.save_pretrained(tmp_path)
    assert pipeline("relation-extraction", model=str(tmp_path), trust_remote_code=True)(TEXTS) == extract(TEXTS)


def test_an_input_that_is_not_text_is_named(extract):
    with pytest.raises(TypeError, match="input 1 is neither"):
        extract(["Ada", None])


def test_mapping_ahead_keeps_the_order_and_stays_one_item_ahead():
    source = iter(range(5))
    squares = map_ahead(lambda number: number**2, source)
    assert (next(squares), next(source)) == (0, 2)
    assert list(squares) == [1, 9, 16]
    assert list(map_ahead(abs, [])) == []
