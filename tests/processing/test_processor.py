import pickle
from functools import cache

import pytest
import torch
from hypothesis import example, given, settings
from hypothesis import strategies as st
from transformers import AutoProcessor, AutoTokenizer

from relweave import UnireProcessor
from relweave.modeling.decoded import Decoded
from relweave.processing.subwords import encode_words
from relweave.processing.windows import SplitText
from support.documents import FLAT, document
from support.encoders import FAMILIES
from support.models import build, fit


@pytest.fixture(scope="module")
def processors(encoders):
    return cache(lambda family: build(encoders(family))[1])


def every_word(processor, text):
    """Extract with a model that marks each word of each window."""
    inputs = processor(text)
    assert inputs["input_ids"].shape[1] <= processor.max_tokens
    spans = [
        (row, word, word + 1, 0) for row, ids in enumerate(inputs["word_ids"].tolist()) for word in set(ids) - {-1}
    ]
    found = Decoded(torch.tensor(spans), torch.ones(len(spans)), torch.zeros(0, 3), torch.zeros(0))
    return processor.post_process_relation_extraction(found, inputs)[0]


@pytest.mark.parametrize("family", FAMILIES)
@settings(max_examples=25)
@given(st.text(st.characters(), max_size=300))
@example("")
@example("x" * 5000 + " end")
@example("周杰伦とコーヒー 👩‍🔬 cafe\u0301\r\n\r\n\x00 [SEP] </s> \ud83d " * 20)
@example("\ufdfa" * 100 + "e" + "\u0301" * 500)
def test_every_word_has_a_token_and_exact_offsets(processors, family, text):
    found = every_word(processors(family), text)
    assert found["text"] == text
    assert [text[entity["start"] : entity["end"]] for entity in found["entities"]] == SplitText(text).words()
    assert [entity["text"] for entity in found["entities"]] == SplitText(text).words()


@pytest.mark.parametrize("family", FAMILIES)
def test_spacing_does_not_change_the_input(processors, family):
    ids = processors(family)(["Smith, the (U.S.) envoy", "Smith ,  the ( U.S. )\nenvoy"])["input_ids"]
    assert ids[0].equal(ids[1])


@pytest.mark.parametrize("family", ["roberta", "modernbert"])
def test_byte_level_words_keep_their_space_marker_after_saving(processors, family, tmp_path):
    processors(family).save_pretrained(tmp_path)
    loaded = UnireProcessor.from_pretrained(tmp_path)
    tokens = loaded.tokenizer.convert_ids_to_tokens(loaded("a b")["input_ids"][0])
    assert tokens == ["<s>", "Ġ", "a", "Ġ", "b", "</s>"]


@pytest.mark.parametrize(
    ("name", "word", "tokens"),
    [
        ("FacebookAI/roberta-base", "London", ["ĠLondon"]),
        ("answerdotai/ModernBERT-base", "London", ["ĠLondon"]),
        ("FacebookAI/xlm-roberta-base", "London", ["▁London"]),
        ("FacebookAI/xlm-roberta-base", "周", ["周"]),
        ("google-bert/bert-base-chinese", "Jay", ["jay"]),
        ("google-bert/bert-base-chinese", "Café", ["cafe"]),
    ],
)
def test_published_tokenizers(name, word, tokens):
    try:
        tokenizer = AutoTokenizer.from_pretrained(name)
    except OSError:
        pytest.skip(f"{name} cannot be downloaded")
    assert tokenizer.convert_ids_to_tokens(encode_words(tokenizer, [word])[word]) == tokens


def test_characters_of_the_training_data_get_tokens(encoder, tmp_path):
    model, processor = build(encoder, documents=[*FLAT, document("Jørgen")])
    model.save_pretrained(tmp_path)
    processor.save_pretrained(tmp_path)
    loaded = AutoProcessor.from_pretrained(tmp_path)
    ids = loaded("鲁迅 Jørgen")["input_ids"]
    assert loaded.tokenizer.unk_token_id not in ids
    assert ids.max() < model.encoder.get_input_embeddings().num_embeddings


def test_context_is_read_but_not_labelled(encoder):
    _, processor = build(encoder, window_by_sentence=True, context_tokens=7)
    inputs = processor("It rained. Ada married. It rained.")
    tokens = processor.tokenizer.convert_ids_to_tokens(inputs["input_ids"][1])
    assert tokens == ["[CLS]", "rained", ".", "ada", "married", ".", "it", "rained", "[SEP]"]
    assert inputs["word_ids"][1].tolist() == [-1, -1, -1, 0, 1, 2, -1, -1, -1]


def test_letter_case_reaches_an_uncased_model(encoder):
    model, processor = build(encoder)
    assert processor("a Ada US aB")["case_ids"].tolist() == [[0, 0, 1, 2, 2, 3, 3, 0]]
    inputs = processor(["Ada", "ada"])
    assert inputs["input_ids"][0].equal(inputs["input_ids"][1])
    fit(model, processor, FLAT, 1)
    words, _ = model.word_vectors(**inputs)
    assert not words[0].allclose(words[1], atol=1e-3)


def test_unannotated_documents_are_not_learnt_as_negatives(processors):
    assert len(processors("bert").training_rows([FLAT[-1], {"id": "1", "text": "Ada was born in London."}])) == 1


def test_a_span_inside_a_word_grows_to_the_word(processors):
    (row,) = processors("bert").training_rows([document("The Londoners left.", [("London", "Place")])])
    assert row["entity_labels"].tolist() == [[1, 2, 1]]


def test_inputs_keep_their_sources_when_moved_or_pickled(processors):
    inputs = pickle.loads(pickle.dumps(processors("bert")({"id": 7, "text": "Ada"}).to("cpu")))
    assert [(source.id, source.text.text) for source in inputs.sources] == [("7", "Ada")]
