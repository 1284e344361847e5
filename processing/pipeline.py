"""The `relation-extraction` pipeline."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from os import PathLike
from typing import Any

import torch
from transformers import Pipeline

from relweave.processing.calibration import checked_threshold
from relweave.processing.document import Document
from relweave.processing.processing_base import RelationExtractionInputs, TextInput, as_document

GROUP_CHARACTERS = 100_000
"""How much text is read ahead, so that windows of similar length can share a batch."""

_RECORD_COST = 20
"""What a record counts for beside its text, so that a stream of empty texts is grouped too."""


def group_documents(records: Iterable[TextInput]) -> Iterator[list[Document]]:
    """Gather consecutive texts into groups of about `GROUP_CHARACTERS`."""
    group: list[Document] = []
    size = 0
    for position, record in enumerate(records):
        group.append(as_document(record, position))
        size += len(group[-1]["text"]) + _RECORD_COST
        if size >= GROUP_CHARACTERS:
            yield group
            group, size = [], 0
    if group:
        yield group


class RelationExtractionPipeline(Pipeline):
    """Extracts entities and relations from texts of any length.

    A text, or a record with `text` and perhaps `id`, gives a document. A list or tuple gives a list. Any other
    iterable gives an iterator, which holds only a group or two of texts at a time. Batches are sized by a token budget,
    so `batch_size` and `num_workers` have no effect.

    `threshold`, given here or in a call, replaces the least score that the checkpoint sets for a result.
    """

    _load_processor = True
    _load_tokenizer = False
    _load_image_processor = False
    _load_video_processor = False
    _load_feature_extractor = False

    def __call__(
        self,
        inputs: TextInput | Iterable[TextInput],
        batch_size: int | None = None,
        num_workers: int | None = None,
        *,
        threshold: float | None = None,
    ) -> Any:
        if isinstance(inputs, str | Mapping):
            return self([inputs], threshold=threshold)[0]
        documents = chain.from_iterable(self.by_group(group_documents(inputs), threshold))
        return list(documents) if isinstance(inputs, list | tuple) else documents

    def by_group(self, groups: Iterable[list[Document]], threshold: float | None = None) -> Iterator[list[Document]]:
        """Yield the results for each group of texts. The texts of a group share their batches."""
        options = self._postprocess_params | self._sanitize_parameters(threshold=threshold)[2]
        return (self.postprocess(outputs, **options) for outputs in self._run(groups))

    def candidates(self, records: Iterable[TextInput]) -> list[Document]:
        """Return all that the model proposes, before calibration and the threshold."""
        return [one for outputs in self._run(group_documents(records)) for one in self.processor.candidates(*outputs)]

    def preprocess(self, input_: list[Document]) -> RelationExtractionInputs:
        return self.processor(input_)

    def _forward(self, input_tensors: RelationExtractionInputs) -> tuple[Any, RelationExtractionInputs]:
        with self.device_placement(), torch.inference_mode():
            return self.model(**input_tensors.to(self.device)), input_tensors

    def postprocess(
        self, model_outputs: tuple[Any, RelationExtractionInputs], threshold: float | None = None
    ) -> list[Document]:
        return self.processor.post_process_relation_extraction(*model_outputs, threshold)

    def save_pretrained(self, save_directory: str | PathLike[str], **kwargs: Any) -> None:
        """Save the model and the processor."""
        self.model.save_pretrained(save_directory, **kwargs)
        self.processor.save_pretrained(save_directory)

    def push_to_hub(self, repo_id: str, **options: Any) -> Any:
        """Upload the model and the processor, as the model's `push_to_hub` does."""
        return self.model.push_to_hub(repo_id, processor=self.processor, **options)

    def _sanitize_parameters(self, threshold: float | None = None, **_: Any) -> tuple[dict[str, Any], ...]:
        return {}, {}, {} if threshold is None else {"threshold": checked_threshold(threshold)}

    def _run(self, groups: Iterable[list[Document]]) -> Iterator[tuple[Any, RelationExtractionInputs]]:
        """An accelerator runs one group while the CPU finishes the one before and prepares the one after."""
        return (map if self.device.type == "cpu" else map_ahead)(self._forward, map(self.preprocess, groups))


def map_ahead(function: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
    """Like `map`, with `function` running in a second thread, one item ahead of the results."""
    with ThreadPoolExecutor(1) as thread:
        running = None
        for item in items:
            finishing, running = running, thread.submit(function, item)
            if finishing:
                yield finishing.result()
        if running:
            yield running.result()
