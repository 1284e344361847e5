"""The processor that every model shares: text to tensors, and decoded tensors to documents."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, chain
from os import PathLike
from typing import Any, NamedTuple

import numpy as np
import torch
from transformers import BatchFeature, PreTrainedTokenizerBase, ProcessorMixin

from relweave.configuration.checkpoint_code import ModelCode
from relweave.processing.calibration import Scaling, checked_threshold, select
from relweave.processing.capacity import table_capacity
from relweave.processing.document import UNTYPED, Document, drawable, is_annotated, with_symmetric
from relweave.processing.labels import Link, Span, in_both_directions, labels_within, word_labels
from relweave.processing.predictions import WindowPredictions, merge_windows
from relweave.processing.subwords import encode_words
from relweave.processing.windows import SplitText, Window, WindowSettings
from relweave.processing.words import letter_case

Row = dict[str, np.ndarray]
"""One window, unpadded: `input_ids`, `word_ids`, `case_ids`, and for training `entity_labels` and `relation_labels`."""

TextInput = str | Mapping[str, Any]
"""A text, or a record with `text` and perhaps `id`."""


class Source(NamedTuple):
    """Where consecutive rows of a batch came from."""

    id: str
    text: SplitText
    windows: list[Window]


class RelationExtractionInputs(BatchFeature):
    """Model inputs, one row a window. `sources` is not a key, so `model(**inputs)` gets only tensors."""

    sources: list[Source]

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)


class RelationExtractionProcessor(ProcessorMixin):
    """Splits text into words and windows, tokenises it, and maps predictions back onto the original text.

    Args:
        tokenizer: The encoder's tokenizer.
        entity_types, relation_types, symmetric_relations: The label schema, as in the model's config.
        window_size, window_overlap, window_by_sentence: See `WindowSettings`.
        max_tokens: The most tokens that the encoder reads at once, special tokens included.
        context_tokens: A shorter window is filled up to this many tokens with the words around it, which the encoder
            reads and the model does not label.
        one_label_per_cell: Train only on those labels that fit a table with one label a cell.
        entity_scaling, relation_scaling: The slope and intercept that calibrate the scores. See `Scaling`.
        threshold: The least score of a result, unless a call gives its own.
        entity_threshold: An entity without a relation must reach this too.
    """

    code: ModelCode

    def __init__(
        self,
        tokenizer: PreTrainedTokenizerBase,
        entity_types: Sequence[str] = (UNTYPED,),
        relation_types: Sequence[str] = (),
        symmetric_relations: Sequence[str] = (),
        window_size: int = 128,
        window_overlap: int = 32,
        window_by_sentence: bool = False,
        max_tokens: int = 512,
        context_tokens: int = 0,
        one_label_per_cell: bool = False,
        entity_scaling: Sequence[float] = Scaling(),
        relation_scaling: Sequence[float] = Scaling(),
        threshold: float = 0.0,
        entity_threshold: float = 0.0,
    ) -> None:
        if window_size < 1 or window_overlap < 0:
            raise ValueError("window_size must be positive, and window_overlap not negative")
        super().__init__(tokenizer)
        self.entity_types = list(entity_types)
        self.relation_types = list(relation_types)
        self.symmetric_relations = list(symmetric_relations)
        self.window_size = window_size
        self.window_overlap = window_overlap
        self.window_by_sentence = window_by_sentence
        self.max_tokens = max_tokens
        self.context_tokens = context_tokens
        self.one_label_per_cell = one_label_per_cell
        self.entity_scaling = list(entity_scaling)
        self.relation_scaling = list(relation_scaling)
        self.threshold = checked_threshold(threshold)
        self.entity_threshold = entity_threshold

    def __call__(self, text: TextInput | Sequence[TextInput], return_tensors: str = "pt") -> RelationExtractionInputs:
        """Encode one text or several, of any length. A text without an id gets its position."""
        if return_tensors != "pt":
            raise ValueError(f"return_tensors must be 'pt', not {return_tensors!r}")
        records = [text] if isinstance(text, str | Mapping) else text
        sources, rows = [], []
        for source, source_rows in self._encode([as_document(record, index) for index, record in enumerate(records)]):
            sources.append(source)
            rows += source_rows
        inputs = RelationExtractionInputs(self.collate(rows))
        inputs.sources = sources
        return inputs

    def training_rows(self, documents: Sequence[Document]) -> list[Row]:
        """Encode the annotated documents with their labels, one row a window, for `collate`."""
        annotated = [document for document in documents if is_annotated(document)]
        typed = self.entity_types != [UNTYPED]
        entity_ids = {name: index for index, name in enumerate(self.entity_types)}
        relation_ids = {name: index for index, name in enumerate(self.relation_types)}
        rows = []
        for document, (source, source_rows) in zip(annotated, self._encode(annotated), strict=True):
            labels = word_labels(document, source.text.starts, source.text.ends)
            ranges = [window.words for window in source.windows]
            for row, (first, _), part in zip(source_rows, ranges, labels_within(labels, ranges), strict=True):
                entities, links = table_capacity(part, self.symmetric_relations) if self.one_label_per_cell else part
                position = {span: index for index, span in enumerate(entities)}
                links = in_both_directions(links, self.symmetric_relations)
                row["entity_labels"] = _triples(
                    [
                        (start - first, end - first, entity_ids[name] if typed else 0)
                        for (start, end), name in entities.items()
                    ]
                )
                row["relation_labels"] = _triples(
                    [(position[head], position[tail], relation_ids[name]) for head, tail, name in dict.fromkeys(links)]
                )
            rows += source_rows
        return rows

    def collate(self, rows: Sequence[Row]) -> dict[str, torch.Tensor]:
        """Pad rows into one batch. Word ids and labels are padded with -1."""
        batch = {
            "input_ids": _pad([row["input_ids"] for row in rows], self.tokenizer.pad_token_id),
            "attention_mask": _pad([np.ones_like(row["input_ids"]) for row in rows], 0),
            "word_ids": _pad([row["word_ids"] for row in rows], -1),
            "case_ids": _pad([row["case_ids"] for row in rows], 0),
        }
        if rows and "entity_labels" in rows[0]:
            batch |= {key: _pad([row[key] for row in rows], -1) for key in ("entity_labels", "relation_labels")}
        return batch

    def post_process_relation_extraction(
        self, outputs: Any, inputs: RelationExtractionInputs, threshold: float | None = None
    ) -> list[Document]:
        """Return one document for each text that `inputs` was made from, with what scores at least `threshold`."""
        return self.select(self.candidates(outputs, inputs), threshold)

    def select(self, candidates: Iterable[Document], threshold: float | None = None) -> list[Document]:
        """Calibrate the scores of candidates, and keep those that reach the threshold."""
        least = self.threshold if threshold is None else checked_threshold(threshold)
        scalings = Scaling(*self.entity_scaling), Scaling(*self.relation_scaling)
        chosen = (select(document, *scalings, least, self.entity_threshold) for document in candidates)
        return [drawable(with_symmetric(document, self.symmetric_relations)) for document in chosen]

    def candidates(self, outputs: Any, inputs: RelationExtractionInputs) -> list[Document]:
        """Return documents with all that the model proposes, under its own probabilities."""
        rows = [WindowPredictions(window, {}, {}) for source in inputs.sources for window in source.windows]
        located = []
        for (row, start, end, label), score in zip(
            outputs.entities.tolist(), outputs.entity_scores.tolist(), strict=True
        ):
            first = rows[row].window.words.start
            span = Span(first + start, first + end)
            rows[row].entities[span] = (self.entity_types[label], score)
            located.append((row, span))
        for (head, tail, label), score in zip(
            outputs.relations.tolist(), outputs.relation_scores.tolist(), strict=True
        ):
            row, head_span = located[head]
            rows[row].links[Link(head_span, located[tail][1], self.relation_types[label])] = score
        remaining = iter(rows)
        return [
            merge_windows(source.id, source.text, [next(remaining) for _ in source.windows], self.symmetric_relations)
            for source in inputs.sources
        ]

    def save_pretrained(self, save_directory: str | PathLike[str], **kwargs: Any) -> list[str]:
        """Save the settings, the tokenizer, and the code that loads them without this package."""
        self.auto_map = {"AutoProcessor": self.code.auto_map["AutoProcessor"]}
        self.code.export(save_directory)
        return super().save_pretrained(str(save_directory), **kwargs)

    @classmethod
    def register_for_auto_class(cls, auto_class: Any = None) -> None:
        """Do nothing: `save_pretrained` exports the code itself."""

    def _encode(self, documents: Sequence[Document]) -> Iterator[tuple[Source, list[Row]]]:
        texts = [SplitText(document["text"]) for document in documents]
        words = [text.words() for text in texts]
        before, after = self._special_tokens()
        room = self.max_tokens - len(before) - len(after)
        # Only a word that alone outgrows the encoder loses tokens, and it can still be labelled.
        encoded = {word: ids[:room] for word, ids in encode_words(self.tokenizer, chain.from_iterable(words)).items()}
        case_of = {word: letter_case(word) for word in encoded}
        settings = WindowSettings(self.window_size, self.window_overlap, self.window_by_sentence)
        context = min(self.context_tokens, room)

        for document, text, text_words in zip(documents, texts, words, strict=True):
            pieces = [encoded[word] for word in text_words]
            lengths = [len(ids) for ids in pieces]
            token_starts = list(accumulate(lengths, initial=0))
            tokens = np.fromiter(chain.from_iterable(pieces), np.int64, token_starts[-1])
            cases = np.repeat(np.fromiter(map(case_of.__getitem__, text_words), np.int8, len(lengths)), lengths)
            owners = np.repeat(np.arange(len(lengths)), lengths)
            windows = text.windows(settings, token_starts, room)
            rows = []
            for (first, last), _ in windows:
                start, end = token_starts[first], token_starts[last]
                width = max(context, end - start)
                low = max(0, min(start - (width - (end - start)) // 2, len(tokens) - width))
                input_ids = np.concatenate([before, tokens[low : low + width], after])
                word_ids = np.full_like(input_ids, -1)
                word_ids[len(before) + start - low : len(before) + end - low] = owners[start:end] - first
                case_ids = np.zeros(len(input_ids), np.int8)
                case_ids[len(before) : len(input_ids) - len(after)] = cases[low : low + width]
                rows.append({"input_ids": input_ids, "word_ids": word_ids, "case_ids": case_ids})
            yield Source(document["id"], text, windows), rows

    def _special_tokens(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the ids that the tokenizer puts before and after a text."""
        probe = self.tokenizer("a")
        ids, sequence = np.array(probe["input_ids"], np.int64), probe.sequence_ids()
        first = sequence.index(0)
        return ids[:first], ids[first + sequence.count(0) :]


def as_document(record: TextInput, position: int) -> Document:
    """Return the id and text of a string or record. One without an id gets `position`."""
    fields = record if isinstance(record, Mapping) else {"text": record}
    if not isinstance(fields.get("text"), str):
        raise TypeError(f"input {position} is neither a string nor a record with a string `text`: {record!r:.80}")
    return {"id": str(position if fields.get("id") is None else fields["id"]), "text": fields["text"]}


def _triples(rows: list[tuple[int, int, int]]) -> np.ndarray:
    return np.array(rows, np.int64).reshape(-1, 3)


def _pad(arrays: list[np.ndarray], fill: int) -> torch.Tensor:
    """Stack along a new first axis. The second has a length of at least one, so that no model meets an empty axis."""
    inner = arrays[0].shape[1:] if arrays else ()
    padded = np.full((len(arrays), max([1, *map(len, arrays)]), *inner), fill, np.int64)
    for target, values in zip(padded, arrays, strict=True):
        target[: len(values)] = values
    return torch.from_numpy(padded)
