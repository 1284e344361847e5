"""Save the first step's gradients, and a checkpoint's scores and extractions, for one process or several."""

import sys
from pathlib import Path

import torch
from transformers import TrainerCallback

from relweave import RelationExtractionArguments, RelationExtractionTrainer
from relweave.loading import open_checkpoint
from relweave.processes import process_count
from support.documents import FLAT, document, facts
from support.models import DESIGNS, build

NO_CHANCE = {"unire": {"logit_dropout": 0.0}, "pure": {"negative_pairs": 0}}
NO_ENTITIES = [document(text) for text in ("It rained.", "It rained and rained.", "Both were born.")]


class Gradients(TrainerCallback):
    def __init__(self):
        self.steps = []

    def on_pre_optimizer_step(self, args, state, control, model, **_):
        self.steps.append({name: weight.grad.clone() for name, weight in model.named_parameters()})


def measure(encoder, checkpoint, out, accumulation):
    def trainer_for(model, processor, documents, **options):
        args = RelationExtractionArguments(
            out,
            use_cpu=True,
            optim="sgd",
            learning_rate=0.01,
            max_grad_norm=0,
            num_train_epochs=1,
            save_strategy="no",
            per_device_train_batch_size=4 // process_count() // accumulation,
            gradient_accumulation_steps=accumulation,
            ddp_find_unused_parameters=False,
            **options,
        )
        return RelationExtractionTrainer(model, args, processing_class=processor, train_dataset=documents)

    gradients = {}
    for name, preset in DESIGNS:
        for label, documents in (("odd", FLAT), ("no entities", NO_ENTITIES)):
            settings = {"dropout": 0.0} | NO_CHANCE.get(name, {})
            parts = build(encoder, name, preset, **settings)
            trainer = trainer_for(*parts, documents, activation_checkpointing=accumulation > 1)
            trainer.add_callback(recorder := Gradients())
            trainer.train()
            gradients[f"{name} {preset} {label}"] = recorder.steps
    trainer = trainer_for(*open_checkpoint(checkpoint), FLAT)
    gold = [FLAT[0] | {"relations": []}, *FLAT[1:]]
    results = {
        "gradients": gradients,
        "scores": trainer.evaluate(gold),
        "extractions": list(map(facts, trainer.predict(gold).predictions)),
    }
    return results | {"world_size": trainer.args.world_size}


if __name__ == "__main__":
    results = measure(*sys.argv[1:4], accumulation=2)
    torch.save(results, Path(sys.argv[3], f"{torch.distributed.get_rank()}.pt"))
