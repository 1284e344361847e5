"""The card of a checkpoint. It holds counts and scores, and no training text or local path."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from huggingface_hub import EvalResult, ModelCard, ModelCardData, metadata_load
from transformers import TrainingArguments

from relweave.configuration.checkpoint_code import TASK
from relweave.configuration.checkpoint_upload import CARD
from relweave.hub.cards import render
from relweave.inspection.language import guess_language
from relweave.metrics.scoring import CRITERIA, MEASURES
from relweave.modeling.modeling_base import RelationExtractionModel
from relweave.processing.document import Document
from relweave.processing.processing_base import RelationExtractionProcessor
from relweave.sources import public_name

_ARGUMENTS = (
    "num_train_epochs",
    "learning_rate",
    "head_learning_rate",
    "warmup_steps",
    "weight_decay",
    "layer_decay",
    "freeze_embeddings",
    "frozen_layers",
    "swapped_entities",
    "unrelated_share",
    "seed",
    "bf16",
    "fp16",
)
_EXAMPLES = {"zh": "鲁迅出生于绍兴。"}


class Provenance(NamedTuple):
    """The public names of what training started from, where they have any, and whether a teacher took part."""

    base_model: str | None = None
    dataset: str | None = None
    distilled: bool = False


def base_model_of(source: str) -> str | None:
    """The public name of an encoder or checkpoint. A local one is known by the base model that its card names."""
    card = Path(source, CARD)
    return public_name((metadata_load(card) or {}).get("base_model") if card.is_file() else source)


def model_card(
    name: str,
    model: RelationExtractionModel,
    processor: RelationExtractionProcessor,
    args: TrainingArguments,
    documents: Sequence[Document],
    provenance: Provenance,
    scores: dict[str, Any] | None,
) -> ModelCard:
    """Describe a model that was trained on `documents`, and that has `scores` on its dev split."""
    config = model.config
    language = guess_language(documents)
    base_model = provenance.base_model or public_name(getattr(config.encoder_config, "name_or_path", None))
    dataset = provenance.dataset or "custom"
    results = [
        EvalResult(
            task_type=TASK,
            dataset_type=dataset,
            dataset_name=dataset,
            dataset_split="validation",
            metric_type=measure,
            metric_name=f"{criterion}_{measure}",
            metric_value=round(scores[f"{criterion}_{measure}"], 2),
        )
        for criterion in CRITERIA
        for measure in MEASURES
        if scores
    ]
    metadata = ModelCardData(
        model_name=name,
        library_name="transformers",
        base_model=base_model,
        language=[language],
        datasets=[dataset],
        tags=["relweave", TASK, "named-entity-recognition", "custom_code"],
        eval_results=results or None,
    )
    settings = {key: getattr(config, key) for key in ("preset", *config.setting_types())}
    settings["batch_size"] = args.train_batch_size * args.world_size * args.gradient_accumulation_steps
    settings |= {key: getattr(args, key) for key in _ARGUMENTS if hasattr(args, key)}
    body = render(
        "model_card.md.jinja",
        name=name,
        repo=json.dumps(name).replace("`", r"\u0060"),
        example=_EXAMPLES.get(language, "Ada Lovelace was born in London."),
        config=config,
        processor=processor,
        base_model=base_model,
        dataset=provenance.dataset,
        documents=len(documents),
        distilled=provenance.distilled,
        scores=scores,
        criteria=CRITERIA,
        settings=settings,
    )
    return ModelCard(f"---\n{metadata.to_yaml()}\n---\n\n{body}")
