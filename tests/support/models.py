"""Building, fitting and running small models."""

import torch

from relweave.processing.pipeline import RelationExtractionPipeline
from relweave.training.assembly import assemble
from support.documents import FLAT, SYMMETRIC

BASELINES = ("casrel", "tplinker", "rsan", "pure")
DESIGNS = [(name, preset) for name in ("unire", "react") for preset in ("default", "paper")]
DESIGNS += [(name, "default") for name in BASELINES]


def build(encoder, name="unire", preset="default", documents=FLAT, **settings):
    torch.manual_seed(0)
    return assemble(name, preset, encoder, documents, symmetric=SYMMETRIC, settings=settings)


def fit(model, processor, documents, steps, rate=5e-3):
    batch = processor.collate(processor.training_rows(documents))
    optimizer = torch.optim.Adam(model.parameters(), rate)
    model.train()
    for step in range(steps):
        model.relation_head.set_training_progress(step / steps)
        optimizer.param_groups[0]["lr"] = rate * min(1, 2 * (1 - step / steps))
        optimizer.zero_grad()
        model(**batch).loss.backward()
        optimizer.step()
    model.eval()


def extract(model, processor, texts):
    return RelationExtractionPipeline(model.eval(), processor=processor, device="cpu")(texts)
