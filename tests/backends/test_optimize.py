import json
import shutil

import pytest
import torch

import relweave
from relweave import InputError, optimizing
from relweave.backends.onnx_encoder import OnnxEncoder
from relweave.backends.onnx_variants import onnx_variants
from support.documents import FLAT, TEXTS, document, facts, parse_lines
from support.encoders import FAMILIES
from support.models import build


def script_trials(monkeypatch, f1s):
    """Each later candidate is faster. The real F1 is moved by the given amounts, with bfloat16 left out."""
    real, changes = optimizing._try, iter(enumerate(f1s, 1))

    def scripted(candidate, gold):
        trial, (speed, change) = real(candidate, gold), next(changes)
        return trial._replace(f1=trial.f1 + change, documents_per_second=speed)

    monkeypatch.setattr(optimizing, "_try", scripted)
    monkeypatch.setattr(optimizing, "has_bfloat16", lambda _: False)
    monkeypatch.setattr(optimizing, "LEAST_SECONDS", 0)


@pytest.fixture(scope="module")
def optimized(checkpoints, tmp_path_factory):
    out = tmp_path_factory.mktemp("optimized")
    with pytest.MonkeyPatch.context() as monkeypatch:
        script_trials(monkeypatch, [0, -0.6, -0.5])
        trials = relweave.optimize(checkpoints("unire"), FLAT, out)
    assert [(trial.f1, trial.chosen) for trial in trials] == [(100, False), (99.4, False), (99.5, True)]
    return out


@pytest.fixture
def copy(optimized, tmp_path):
    return shutil.copytree(optimized, tmp_path / "copy")


@pytest.mark.parametrize("family", FAMILIES)
def test_int8_follows_float32_at_any_shape_and_ignores_its_batch(encoders, family, tmp_path):
    model, processor = build(encoders(family))
    inputs = processor([*TEXTS, "Starr lived in London, " * 4])
    ids, mask = inputs["input_ids"], inputs["attention_mask"]
    exact = model.eval().encoder(input_ids=ids, attention_mask=mask).last_hidden_state[mask > 0]
    _, path = next(onnx_variants(model, processor, FLAT, tmp_path))
    assert b"site-packages" not in path.read_bytes()
    encoder = OnnxEncoder(path)
    assert 0 < (encoder(ids, mask)[mask > 0] - exact).norm() / exact.norm() < 0.02
    length = int(mask[0].sum())
    alone = encoder(ids[:1, :length], mask[:1, :length])
    torch.testing.assert_close(alone, encoder(ids, mask)[:1, :length], atol=2e-3, rtol=0)


def test_the_stored_encoder_is_used_unless_another_is_asked_for(optimized, checkpoints, command, flat_file):
    assert not (checkpoints("unire") / "optimized.json").exists()
    assert isinstance(relweave.load(optimized).model.backend, OnnxEncoder)
    assert relweave.load(optimized, backend="torch").model.backend is None
    assert relweave.load(optimized, dtype="float32").model.backend is None
    found = parse_lines(command("extract", optimized, flat_file, "--backend", "onnx").out)
    assert list(map(facts, found)) == list(map(facts, relweave.load(checkpoints("unire"))(TEXTS)))
    assert "no ONNX encoder" in command("extract", checkpoints("unire"), flat_file, "--backend", "onnx", status=1).err


def test_other_hardware_falls_back_to_torch(copy):
    record = copy / "optimized.json"
    record.write_text(json.dumps(json.loads(record.read_text()) | {"hardware": "abacus"}))
    assert relweave.load(copy).model.backend is None
    assert relweave.load(copy, backend="onnx").model.backend is not None


def test_further_training_ends_its_use(copy, capfd):
    extract = relweave.load(copy)
    model, processor = extract.model, extract.processor
    model.train()(**processor.collate(processor.training_rows(FLAT))).loss.backward()
    assert model.backend is None
    torch.optim.SGD(model.parameters(), 0.1).step()
    model.save_pretrained(copy)
    assert relweave.load(copy).model.backend is None
    assert "weights have changed" in capfd.readouterr().err
    with pytest.raises(InputError, match="weights have changed"):
        relweave.load(copy, backend="onnx")


def test_the_command_keeps_float32_when_all_else_loses_too_much(copy, command, flat_file, monkeypatch):
    script_trials(monkeypatch, [0, -3, -2])
    rows = command("optimize", copy, flat_file, "--max-loss", 1).out.splitlines()
    assert [row.endswith("chosen") for row in rows] == [False, True, False, False]
    assert not (copy / "encoder.onnx").exists()
    assert relweave.load(copy).model.dtype == torch.float32


@pytest.mark.parametrize(
    ("data", "message"), [([{"text": "Ada"}], "no annotated document"), ([document("It rained.")], "would not show")]
)
def test_data_that_cannot_show_a_loss_is_refused(copy, data, message):
    with pytest.raises(InputError, match=message):
        relweave.optimize(copy, data)
    assert relweave.load(copy).model.backend is not None


def test_a_folder_in_use_is_not_written_over(optimized, copy):
    with pytest.raises(InputError, match="new or empty folder"):
        relweave.optimize(optimized, FLAT, copy)
