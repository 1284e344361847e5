"""The arguments of training."""

from dataclasses import dataclass, field
from typing import Any

from transformers import TrainingArguments


def _argument(default: object, help: str) -> Any:
    return field(default=default, metadata={"help": help})


@dataclass
class RelationExtractionArguments(TrainingArguments):
    """`TrainingArguments`, where `learning_rate` is that of the encoder's last layer."""

    head_learning_rate: float | None = _argument(None, "The rate of all but the encoder. By default `learning_rate`.")
    layer_decay: float = _argument(1.0, "Each layer of the encoder has this share of the next one's rate.")
    freeze_embeddings: bool = _argument(False, "Leave a pretrained encoder's token embeddings as they are.")
    frozen_layers: int = _argument(0, "Leave this many of its first layers as they are, and all beneath them.")
    swapped_entities: float = _argument(0.0, "The share of entities that each epoch replaces by others of their type.")
    unrelated_share: float = _argument(0.0, "Add sentences without a relation, up to this share of the data.")

    def __post_init__(self) -> None:
        for name in ("layer_decay", "swapped_entities", "unrelated_share"):
            if not 0 <= getattr(self, name) <= 1:
                raise ValueError(f"{name} must be from 0 to 1")
        super().__post_init__()


def own_argument(args: TrainingArguments, name: str) -> Any:
    """One of the fields above. Plain `TrainingArguments` get its default."""
    return getattr(args, name, getattr(RelationExtractionArguments, name))
