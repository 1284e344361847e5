import json

import pytest
import torch
from safetensors.torch import load_file

import relweave
from relweave import InputError
from relweave.loading import open_checkpoint
from relweave.training.assembly import assemble
from relweave.training.trainer import RelationExtractionTrainer
from support.documents import FLAT, SHARED_PAIR, document, triples
from support.models import extract
from support.programs import kill_when


def weights(folder):
    return load_file(folder / "model.safetensors")


def same_weights(first, second):
    return all(tensor.equal(weights(second)[name]) for name, tensor in weights(first).items())


@pytest.mark.parametrize("name", ["unire", "react"])
def test_a_checkpoint_holds_no_state_pickle_path_or_training_text(checkpoints, name, tmp_path_factory):
    files = list(checkpoints(name).iterdir())
    assert {path.suffix for path in files} == {".json", ".md", ".py", ".safetensors"}
    for path in files:
        assert str(tmp_path_factory.getbasetemp()).encode() not in path.read_bytes()
        assert b"Marie Curie" not in path.read_bytes()
    config = json.loads((checkpoints(name) / "config.json").read_text())
    assert config["entity_types"] == ["Person", "Place"]
    assert (config["symmetric_relations"], config["format_version"]) == (["married"], 1)


def test_the_command_reports_on_standard_error_and_takes_training_arguments(command, encoder, flat_file, tmp_path):
    options = (
        "--epochs",
        2,
        "--learning_rate",
        0.0123,
        "--set",
        "mlp_size=8",
        "encoder_layers=1",
        "entity_factor=False",
    )
    printed = command("train", flat_file, "--out", tmp_path, "--encoder", encoder, *options)
    assert printed.out == ""
    for expected in ("5 documents", "Held out 1 of 5", "Training unire", "Epoch 2: loss", "No dev relation is right"):
        assert expected in printed.err
    assert "| `learning_rate` | 0.0123 |" in (tmp_path / "README.md").read_text()
    config = relweave.load(tmp_path).model.config
    assert (config.mlp_size, config.entity_factor, config.encoder_config.num_hidden_layers) == (8, False, 1)


@pytest.mark.parametrize(("scores", "kept"), [([10, 30, 20], 1), ([0, 0, 0], 2), ([5, 5, 1], 1)])
def test_the_best_epoch_is_kept_and_a_tie_goes_to_the_later(encoder, tmp_path, monkeypatch, scores, kept):
    seen = []

    def scripted(trainer, documents, calibrating=False):
        seen.append({name: tensor.clone() for name, tensor in trainer.model.state_dict().items()})
        return relweave.score(documents, documents) | {"relation_strict_f1": [*scores, 0][len(seen) - 1]}

    monkeypatch.setattr(RelationExtractionTrainer, "scores", scripted)
    relweave.train(
        FLAT, tmp_path, dev=FLAT, encoder=encoder, epochs=3, warmup_steps=0, settings={"entity_factor_start": 0.6}
    )
    torch.testing.assert_close(weights(tmp_path), seen[kept], rtol=0, atol=0)
    assert weights(tmp_path)["relation_head.factor_is_on"] == (kept == 2)


def test_a_seed_gives_the_same_weights_twice(encoder, tmp_path):
    for folder, seed in (("a", 1), ("b", 1), ("c", 2)):
        relweave.train([*FLAT, SHARED_PAIR], tmp_path / folder, dev=FLAT, encoder=encoder, epochs=2, seed=seed)
    assert same_weights(tmp_path / "a", tmp_path / "b")
    assert not same_weights(tmp_path / "a", tmp_path / "c")


@pytest.mark.parametrize(("name", "saving"), [("unire", ()), ("react", ("--save_steps", 4))])
def test_killed_training_resumes_to_the_weights_of_an_unbroken_run(command, encoder, flat_file, tmp_path, name, saving):
    words = ("train", flat_file, "--dev", flat_file, "--model", name, "--encoder", encoder, "--epochs", 14, *saving)
    words += ("--per_device_train_batch_size", 2, "--out")
    broken = tmp_path / "broken"
    kill_when(lambda: len(list(broken.glob("_training/*/trainer_state.json"))) > 1, *words, broken)
    assert not (broken / "config.json").exists()
    assert "other data or settings" in command(*words, broken, "--seed", 1, status=1).err
    (broken / "_training" / "checkpoint-1000").mkdir()
    (broken / "_training" / "checkpoint-1000" / "trainer_state.json").write_text('{"global_st')

    assert "Resuming from" in command(*words, broken).err
    command(*words, tmp_path / "whole")
    assert same_weights(broken, tmp_path / "whole")
    assert not (broken / "_training").exists()


def test_nothing_is_replaced_unasked(encoder, tmp_path):
    relweave.train(FLAT[:1], tmp_path, encoder=encoder, epochs=1)
    before = (tmp_path / "model.safetensors").read_bytes()
    (tmp_path / "_training").mkdir()
    (tmp_path / "_training" / "fingerprint").write_text("of a killed run that was allowed to overwrite")
    with pytest.raises(InputError, match="--overwrite"):
        relweave.train(FLAT, tmp_path, encoder=encoder, epochs=1)
    assert (tmp_path / "model.safetensors").read_bytes() == before

    (tmp_path / "notes.txt").write_text("mine")
    relweave.train(FLAT, tmp_path, encoder=encoder, epochs=1, overwrite=True)
    assert (tmp_path / "model.safetensors").read_bytes() != before
    assert (tmp_path / "notes.txt").read_text() == "mine"
    (tmp_path / "config.json").unlink()
    with pytest.raises(InputError, match="a folder of its own"):
        relweave.train(FLAT, tmp_path, encoder=encoder, epochs=1)


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        ([{"text": "Ada"}], {}, "no annotated document"),
        (FLAT[-1:], {}, "no relation to learn"),
        (FLAT, {"symmetric": ["Married"]}, "'Married' is not among"),
        (FLAT[:1], {"dev": FLAT[3:]}, "would stay at zero"),
        (FLAT, {"settings": {"mlp": 3}}, "no setting 'mlp'"),
        (FLAT, {"settings": {"entity_factor": "off"}}, "type bool"),
        (FLAT, {"settings": {"span_decoder": "best"}}, "must be one of"),
        (FLAT, {"encoder": "./nowhere"}, "no such folder"),
        (FLAT, {"settings": {"encoder_layers": 3}}, "from 1 to 2"),
        (FLAT, {"model": "bert"}, "unknown model"),
        (FLAT, {"epochs": 0}, "above zero"),
    ],
)
def test_hopeless_runs_stop_with_the_reason(encoder, tmp_path, data, options, message):
    with pytest.raises(InputError, match=message):
        relweave.train(data, tmp_path / "out", **({"encoder": encoder} | options))
    assert not (tmp_path / "out").exists()


NEW_LABELS = [
    *FLAT[:3],
    document("Ada admired Nature.", [("Ada", "Person"), ("Nature", "Journal")], [("Ada", "admired", "Nature")]),
]


@pytest.mark.parametrize("name", ["unire", "react"])
def test_new_labels_keep_what_was_learnt_of_the_old(checkpoints, name):
    model, processor = assemble(name, "default", open_checkpoint(checkpoints(name)), NEW_LABELS)
    assert model.config.entity_types == ["Journal", "Person", "Place"]
    assert model.config.relation_types == ["admired", "born_in", "married"]
    assert model.config.symmetric_relations == ["married"]
    for gold, found in zip(FLAT[:3], extract(model, processor, FLAT[:3]), strict=True):
        assert {triple for triple in triples(found) if triple[1] != "admired"} == triples(gold)
        assert [entity["type"] for entity in found["entities"]] == [entity["type"] for entity in gold["entities"]]


def test_training_continues_from_a_checkpoint(checkpoints, tmp_path):
    scores = relweave.train(FLAT, tmp_path / "on", dev=FLAT, start_from=checkpoints("react"), epochs=1)
    assert scores["relation_strict_f1"] == 100
    with pytest.raises(InputError, match="cannot change"):
        relweave.train(FLAT, tmp_path / "other", start_from=checkpoints("react"), model="unire")
    with pytest.raises(InputError, match="do not fit"):
        relweave.train(FLAT, tmp_path / "wider", start_from=checkpoints("react"), settings={"lstm_size": 3})
