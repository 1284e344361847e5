import pytest
import torch

import relweave
from support.documents import FLAT, SYMMETRIC, TEXTS, facts
from support.models import DESIGNS

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")


def train(out, encoder, name, preset="default", **options):
    epochs, rate = {"unire": (400, 2e-3), "react": (500, 5e-3)}[name] if preset == "paper" else (300, 5e-3)
    options |= {"epochs": epochs, "learning_rate": rate, "head_learning_rate": rate, "save_steps": 100}
    relweave.train(FLAT, out, dev=FLAT, model=name, preset=preset, encoder=encoder, symmetric=SYMMETRIC, **options)


def f1(extract):
    return relweave.score(FLAT, extract(FLAT), SYMMETRIC)[extract.model.config.main_score]


@pytest.mark.parametrize(("name", "preset"), DESIGNS)
def test_every_model_learns_on_a_gpu_and_finds_the_same_on_a_cpu(encoder, name, preset, tmp_path):
    train(tmp_path, encoder, name, preset)
    default = relweave.load(tmp_path)
    assert (default.device.type, f1(default)) == ("cuda", 100)
    # Enough text for several batches and groups.
    texts = [*TEXTS, ""] * 400
    on_gpu, on_cpu = (relweave.load(tmp_path, dtype="float32", device=device)(texts) for device in ("cuda", "cpu"))
    assert list(map(facts, on_gpu)) == list(map(facts, on_cpu))


@pytest.mark.parametrize("name", ["unire", "react"])
def test_training_and_extraction_in_float16(encoder, name, tmp_path):
    train(tmp_path, encoder, name, fp16=True)
    extract = relweave.load(tmp_path, dtype="float16")
    assert (extract.device.type, extract.dtype, f1(extract)) == ("cuda", torch.float16, 100)
