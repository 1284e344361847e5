"""Training a student, whose encoder also learns to predict its teacher's word vectors."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import TrainingArguments

from relweave.modeling.modeling_base import RelationExtractionModel
from relweave.processing.processing_base import Row
from relweave.training.trainer import RelationExtractionTrainer

VECTOR_LOSS_WEIGHT = 6.0
"""For the share of the vectors' variance that the student leaves unexplained."""


class StudentTrainer(RelationExtractionTrainer):
    """Adds the error of a linear map from the student's words to `teacher_vectors`, which are by text and by word.

    The map is part of the model, and so of its resumable states, until training ends.
    """

    def __init__(
        self,
        model: RelationExtractionModel,
        args: TrainingArguments,
        *,
        teacher_vectors: Mapping[str, np.ndarray],
        **kwargs: Any,
    ) -> None:
        self.width = next(iter(teacher_vectors.values())).shape[1]
        model.to_teacher = nn.Linear(model.config.encoder_width, self.width)
        nn.init.zeros_(model.to_teacher.weight)
        # DataParallel would share a batch out among copies of the hook. Several GPUs take one process each.
        args._n_gpu = min(args.n_gpu, 1)
        super().__init__(model, args, **kwargs)
        self.data_collator = self._collate
        parts = (
            teacher_vectors[document["text"]][first:last]
            for document in self.training_documents
            for (first, last), _ in self.processing_class(document).sources[0].windows
        )
        for row, vectors in zip(self.train_dataset, parts, strict=True):
            row["teacher_vectors"] = vectors

    def train(self, *args: Any, **kwargs: Any) -> Any:
        result = super().train(*args, **kwargs)
        del self.model.to_teacher
        return result

    def compute_loss(self, model: nn.Module, inputs: dict[str, Any], **kwargs: Any) -> Tensor:
        tensors = dict(inputs)
        wanted, counts = tensors.pop("teacher_vectors"), tensors.pop("teacher_counts")
        pooled: list[Tensor] = []
        with self.model.word_pooler.register_forward_hook(lambda _module, _inputs, output: pooled.append(output[0])):
            loss = super().compute_loss(model, tensors, **kwargs)
        errors = (self.model.to_teacher(pooled[0][:, : wanted.shape[1]]) - wanted).square().sum(2)
        known = torch.arange(wanted.shape[1], device=wanted.device) < counts[:, None]
        by_row = (errors * known).sum(1) / counts.clamp(min=1)
        return loss + VECTOR_LOSS_WEIGHT * by_row.mean() * inputs["loss_weight"]

    def _collate(self, rows: list[Row]) -> dict[str, Tensor]:
        """A row that was added or rewritten has no vectors, since the teacher never read it."""
        vectors = [torch.from_numpy(row.get("teacher_vectors", np.zeros((0, self.width)))).float() for row in rows]
        return self.processing_class.collate(rows) | {
            "teacher_vectors": pad_sequence(vectors, batch_first=True),
            "teacher_counts": torch.tensor([len(one) for one in vectors]),
        }
