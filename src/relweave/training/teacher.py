"""What a trained model has to teach about a text: its labels, and a vector for each word."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from relweave.modeling.modeling_base import batches_by_length
from relweave.processing.document import Document
from relweave.processing.pipeline import RelationExtractionPipeline, group_documents

COMPONENTS = 128
"""The principal components that are kept. They hold three quarters of a fine-tuned roberta-base's variance."""

WHITENING = 0.3
"""How far the components are evened out, from 0 to 1. The first alone has a quarter of the variance."""

_SAMPLE_TEXTS, _SAMPLE_CHARACTERS = 128, 1000

Lesson = tuple[Document, np.ndarray]
"""A text as the teacher labels it, and its words' vectors, `[words, components]` in float16."""


class Teacher:
    """Reads a text in one encoder pass. On `sample`, its vectors have a mean of zero and a total variance of one."""

    def __init__(self, pipeline: RelationExtractionPipeline, sample: Sequence[Document]) -> None:
        self.model, self.processor = pipeline.model, pipeline.processor
        texts = [one["text"][:_SAMPLE_CHARACTERS] for one in sample[:: math.ceil(len(sample) / _SAMPLE_TEXTS)]]
        words = torch.from_numpy(np.concatenate([vectors for _, vectors in self._read(texts, Tensor.cpu)])).float()
        self.mean = words.mean(0)
        _, spreads, axes = torch.linalg.svd(words - self.mean, full_matrices=False)
        axes = (axes.T / spreads.clamp(min=spreads[0] / 100) ** WHITENING)[:, :COMPONENTS]
        self.axes = axes / ((words - self.mean) @ axes).square().sum(1).mean().sqrt()

    def __call__(self, texts: Iterable[str]) -> Iterator[Lesson]:
        """Yield a lesson for each text that has a word."""
        return self._read(texts, lambda words: (words.cpu() - self.mean) @ self.axes)

    def _read(self, texts: Iterable[str], reduce: Callable[[Tensor], Tensor]) -> Iterator[Lesson]:
        for group in group_documents(texts):
            inputs = self.processor(group).to(self.model.device)
            outputs, by_row = self._run(inputs, reduce)
            rows = (by_row[row] for row in range(len(by_row)))
            documents = self.processor.post_process_relation_extraction(outputs, inputs)
            for document, source in zip(documents, inputs.sources, strict=True):
                cores = [next(rows)[core.start - first : core.end - first] for (first, _), core in source.windows]
                if cores:
                    yield document, np.concatenate(cores)

    def _run(self, inputs: Any, reduce: Callable[[Tensor], Tensor]) -> tuple[Any, dict[int, np.ndarray]]:
        """Return the model's output and each row's vectors. These are reduced batch by batch, to save memory."""
        batches, by_row = batches_by_length(inputs["attention_mask"].sum(1)), dict[int, np.ndarray]()

        def keep(_module: object, _inputs: object, pooled: tuple[Tensor, Tensor]) -> None:
            by_row.update(zip(next(batches)[0].tolist(), reduce(pooled[0]).half().numpy(), strict=True))

        with self.model.word_pooler.register_forward_hook(keep):
            return self.model(**inputs), by_row
