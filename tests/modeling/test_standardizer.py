import torch
from transformers import AutoModel

import relweave
from relweave.loading import open_checkpoint
from relweave.modeling.standardizer import SPREAD, Standardizer
from relweave.training.assembly import assemble
from support.documents import FLAT
from support.models import build


def test_only_vectors_that_lie_around_a_larger_constant_are_changed():
    varied = torch.randn(50, 8, generator=torch.Generator().manual_seed(0))
    left, moved = Standardizer(8), Standardizer(8)
    left.fit(varied)
    moved.fit(varied + 5)
    assert torch.equal(left(varied), varied)
    deviation, mean = torch.std_mean(moved(varied + 5), 0, correction=0)
    torch.testing.assert_close(deviation, torch.full((8,), SPREAD))
    torch.testing.assert_close(mean, torch.zeros(8))


def test_training_measures_once_and_the_statistics_stay_with_the_head(encoder, tmp_path):
    model, processor = build(encoder)
    model.encoder.encoder.layer[-1].output.LayerNorm.bias.data += 5.01
    arguments = relweave.RelationExtractionArguments(str(tmp_path), use_cpu=True)
    relweave.RelationExtractionTrainer(model, arguments, processing_class=processor, train_dataset=FLAT).save_model()
    mean = model.standardizer.mean.clone()
    assert mean.min() > 2
    assert torch.equal(AutoModel.from_pretrained(tmp_path, dtype=torch.bfloat16).standardizer.mean, mean)

    further, processor = assemble("unire", "default", open_checkpoint(tmp_path), FLAT[:1])
    relweave.RelationExtractionTrainer(further, arguments, processing_class=processor, train_dataset=FLAT[:1])
    assert torch.equal(further.standardizer.mean, mean)
