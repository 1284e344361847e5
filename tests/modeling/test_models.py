"""What must hold for every model and preset."""

from functools import cache

import pytest
import torch
from transformers import AutoModel, AutoProcessor

import relweave
from support.documents import FLAT, NESTED, REFLEXIVE, SHARED_PAIR, SYMMETRIC, TEXTS, facts
from support.encoders import FAMILIES
from support.models import DESIGNS, build, extract, fit

every_design = pytest.mark.parametrize(("name", "preset"), DESIGNS)
HARDER = {(name, "default"): [SHARED_PAIR, NESTED, REFLEXIVE] for name in ("unire", "react")}
HARDER["react", "paper"] = [SHARED_PAIR]
HARDER |= {(name, "default"): [SHARED_PAIR] for name in ("casrel", "tplinker", "rsan")}
EFFORT = dict.fromkeys(DESIGNS, (150, 5e-3)) | {("unire", "paper"): (400, 2e-3), ("react", "paper"): (500, 5e-3)}
EFFORT |= {(name, "default"): (300, 5e-3) for name in ("casrel", "tplinker")}
"""Steps and learning rate."""


@pytest.fixture(scope="module")
def fitted(encoder):
    @cache
    def model_for(name, preset):
        documents = FLAT + HARDER.get((name, preset), [])
        model, processor = build(encoder, name, preset, documents)
        fit(model, processor, documents, *EFFORT[name, preset])
        return model, processor, documents

    return model_for


def scores_of(document):
    return [item["score"] for item in document["entities"] + document["relations"]]


@every_design
def test_it_overfits_a_tiny_set(fitted, name, preset):
    model, processor, documents = fitted(name, preset)
    assert relweave.score(documents, extract(model, processor, documents), SYMMETRIC)[model.config.main_score] == 100


@every_design
def test_a_result_does_not_depend_on_its_batch(fitted, name, preset):
    model, processor, _ = fitted(name, preset)
    texts = [*TEXTS, "Starr lived in London and Pierre was born in Warsaw, " * 4, "", "Ada"]
    for text, together in zip(texts, extract(model, processor, texts), strict=True):
        alone = extract(model, processor, text)
        assert facts(alone) == facts(together)
        assert scores_of(alone) == pytest.approx(scores_of(together), abs=2e-4)


@every_design
def test_the_loss_is_the_mean_over_windows(fitted, name, preset):
    model, processor, documents = fitted(name, preset)
    rows = processor.training_rows(documents)
    alone = [model(**processor.collate([row])).loss.item() for row in rows]
    assert model(**processor.collate(rows)).loss.item() == pytest.approx(sum(alone) / len(alone), rel=1e-3)


@every_design
def test_saving_and_loading_changes_nothing(fitted, name, preset, tmp_path):
    model, processor, documents = fitted(name, preset)
    model.save_pretrained(tmp_path)
    processor.save_pretrained(tmp_path)
    loaded, loaded_processor = AutoModel.from_pretrained(tmp_path), AutoProcessor.from_pretrained(tmp_path)
    assert (type(loaded), type(loaded_processor)) == (type(model), type(processor))
    torch.testing.assert_close(loaded.state_dict(), model.state_dict(), rtol=0, atol=0)
    assert loaded_processor.to_dict() | {"auto_map": processor.auto_map} == processor.to_dict()
    assert extract(loaded, loaded_processor, documents) == extract(model, processor, documents)


@every_design
@pytest.mark.parametrize("dtype", ["bfloat16", "float16"])
def test_half_precision_runs_the_head_in_float32(fitted, name, preset, dtype, tmp_path):
    model, processor, documents = fitted(name, preset)
    model.save_pretrained(tmp_path)
    processor.save_pretrained(tmp_path)
    half = relweave.load(tmp_path, dtype=dtype, device="cpu")
    assert {weight.dtype for weight in half.model.encoder.parameters()} == {getattr(torch, dtype)}
    assert {weight.dtype for weight in half.model.relation_head.parameters()} == {torch.float32}
    assert list(map(facts, half(documents))) == list(map(facts, extract(model, processor, documents)))


@every_design
def test_a_batch_without_entities_reaches_every_weight(encoder, name, preset):
    model, processor = build(encoder, name, preset)
    loss = model(**processor.collate(processor.training_rows(FLAT[-1:]))).loss
    loss.backward()
    assert loss.isfinite()
    assert [
        key for key, weight in model.named_parameters() if weight.grad is None or not weight.grad.isfinite().all()
    ] == []


@every_design
def test_a_model_that_marks_everything_has_a_bounded_output(encoder, name, preset):
    model, processor = build(
        encoder, name, preset, [*FLAT, NESTED], **({"tagger_bias": 30.0} if name != "unire" else {})
    )
    processor.window_size = 100
    if name == "rsan":
        # Heads and tails alternate under every relation. That is as much as its tags can hold.
        model.config.max_relations_per_word = 1
        model.relation_head.forward = lambda _, mask, readings: torch.eye(9)[
            4 + torch.arange(mask.shape[1]) % 2 * 4
        ].expand(len(readings), -1, -1)
    elif name == "pure":
        model.relation_head.relations.bias.data[1] = 30.0
    elif name == "tplinker":
        model.relation_head.links.bias.data[1::3] = 30.0
    elif hasattr(model.relation_head, "graph"):
        model.relation_head.graph.typer.bias.data[0] = 30.0
    if (name, preset) == ("unire", "default"):
        model.relation_head.corners.bias = 30.0
        model.relation_head.biaffine.null_bias = -30.0
    elif name == "unire":
        # Every word is an entity, and every pair is related.
        model.relation_head.forward = lambda _, __, mask: torch.nn.functional.one_hot(
            (3 - 2 * torch.eye(mask.shape[1]).long()).expand(len(mask), -1, -1), model.config.table_labels
        ).mul(30.0)
    with pytest.warns(UserWarning, match="max_relations_per_word"):
        found = extract(model, processor, ["was born in London " * 25] * 3)
    most = 100 * model.config.max_relations_per_word
    assert all(len(one["entities"]) <= 900 and most / 2 <= len(one["relations"]) <= most for one in found)


@pytest.mark.parametrize("name", ["unire", "react"])
@pytest.mark.parametrize("family", [*FAMILIES[1:], "dictionary"])
def test_every_encoder_family_learns_and_reloads(encoders, family, name, tmp_path):
    model, processor = build(family if family == "dictionary" else encoders(family), name, documents=FLAT * 2)
    fit(model, processor, FLAT, 150, 3e-3)
    model.save_pretrained(tmp_path)
    processor.save_pretrained(tmp_path)
    loaded = relweave.load(tmp_path, dtype="float32")
    assert relweave.score(FLAT, loaded(FLAT), SYMMETRIC)["relation_strict_f1"] == 100
    long = "Ada Lovelace was born in London and " * 40
    assert loaded(long) == extract(model, processor, long)


VARIANTS = [
    *((source, layer, True, True) for source in ("dictionary", "pretrained") for layer in ("cnn", "lstm", "bilstm")),
    *(("pretrained", layer, attention, False) for layer in ("lstm", "bilstm") for attention in (False, True)),
    ("pretrained", "bilstm", False, True),
]
"""The paper's 15 variants. Those that differ only in BERT against RoBERTa are listed once."""


@pytest.mark.parametrize(("source", "layer", "attention", "gate"), VARIANTS)
def test_react_variants_learn_and_ignore_padding(encoder, source, layer, attention, gate):
    settings = {"context_layer": layer, "entity_attention": attention, "entity_gate": gate}
    model, processor = build(encoder if source == "pretrained" else source, "react", "paper", **settings)
    layers = {type(module).__name__ for module in model.modules()}
    assert ("EntityAttention" in layers, "EntityGate" in layers) == (attention, gate)
    assert type(model.relation_head.context).__name__.lower() == layer
    rows = processor.training_rows(FLAT)
    before = model.eval()(**processor.collate(rows)).loss.item()
    assert before == pytest.approx(sum(model(**processor.collate([row])).loss.item() for row in rows) / len(rows))
    fit(model, processor, FLAT, 15)
    assert model(**processor.collate(rows)).loss.item() < before / 2
