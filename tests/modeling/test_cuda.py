import pytest
import torch

import relweave
from support.documents import FLAT, SYMMETRIC


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize("name", ["unire", "react"])
@pytest.mark.parametrize(("flag", "dtype"), [("bf16", "bfloat16"), ("fp16", "float16")])
def test_training_and_extraction_in_half_precision(encoder, name, flag, dtype, tmp_path):
    quick = {"epochs": 200, "learning_rate": 5e-3, "head_learning_rate": 5e-3, "save_steps": 100, flag: True}
    relweave.train(FLAT, tmp_path, dev=FLAT, model=name, encoder=encoder, symmetric=SYMMETRIC, **quick)
    extract = relweave.load(tmp_path, dtype=dtype)
    assert (extract.device.type, extract.dtype) == ("cuda", getattr(torch, dtype))
    assert relweave.score(FLAT, extract(FLAT), SYMMETRIC)["relation_strict_f1"] == 100
