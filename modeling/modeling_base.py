"""The model that every other extends: it owns the encoder, pools tokens to words, and batches by length."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModel, PreTrainedModel
from transformers.utils import ModelOutput

from relweave.configuration.checkpoint_upload import (
    CARD,
    OPTIMIZED_ENCODER,
    OPTIMIZED_RECORD,
    PROCESSOR_FILES,
    copy_from_checkpoint,
    upload_checkpoint,
)
from relweave.configuration.configuration_base import RelationExtractionConfig
from relweave.modeling.case_embedding import CaseEmbedding
from relweave.modeling.decoded import Decoded, best_within, concatenate
from relweave.modeling.standardizer import Standardizer
from relweave.modeling.word_pooler import WordPooler

CPU_TOKEN_BUDGET = 1024
ACCELERATOR_TOKEN_BUDGET = 8192
"""Tokens in one batch of extraction, padding included."""

LabelAxes = dict[str, Sequence[Hashable]]
"""By name, parameters that can be viewed as `[len(labels), -1]`, with those labels."""


@dataclass
class RelationExtractionOutput(ModelOutput):
    """With labels, the `loss`: the mean over windows. Without, the fields of `Decoded`."""

    loss: Tensor | None = None
    entities: Tensor | None = None
    entity_scores: Tensor | None = None
    relations: Tensor | None = None
    relation_scores: Tensor | None = None


class RelationHead(nn.Module):
    """What a model adds to the encoder. It always runs in float32.

    Shapes: `words` is `[B, W, H]` and `mask` is `[B, W]`. `entities` is `[B, E, 3]` (first word, exclusive last word,
    type) and `relations` is `[B, R, 3]` (head and tail, which index `entities`, and type), both padded with -1.
    """

    def loss(self, words: Tensor, mask: Tensor, entities: Tensor, relations: Tensor) -> Tensor:
        """Return each window's loss, `[B]`."""
        raise NotImplementedError

    def decode(self, words: Tensor, mask: Tensor) -> Decoded:
        """Return the entities and relations of the batch."""
        raise NotImplementedError

    def label_axes(self) -> LabelAxes:
        """Return the parameters, or layers, whose first axis runs over labels."""
        raise NotImplementedError

    def observe_training_batches(self, batches: Iterable[dict[str, Tensor]]) -> None:
        """Take statistics of the training data, before training."""

    def set_training_progress(self, share: float) -> None:
        """Learn what share of training is done, before each step."""


class RelationExtractionModel(PreTrainedModel):
    """An encoder and a `RelationHead`. Pass `encoder` to start from pretrained weights.

    Attributes:
        backend: Stands in for the encoder in extraction: from token ids and their mask to token vectors. It is
            dropped when the model is trained.
    """

    config: RelationExtractionConfig
    build_head: Callable[[Any], RelationHead]
    base_model_prefix = "encoder"
    accepts_loss_kwargs = False
    supports_gradient_checkpointing = True
    _supports_sdpa = True
    _supports_flash_attn = True
    _keep_in_fp32_modules_strict = ["standardizer", "case_embedding", "relation_head"]
    backend: Callable[[Tensor, Tensor], Tensor] | None = None
    _trained_since_loading = False

    def __init__(self, config: RelationExtractionConfig, encoder: PreTrainedModel | None = None) -> None:
        super().__init__(config)
        if config.encoder_config is None:
            self.encoder = nn.Embedding(config.dictionary_size, config.dictionary_width)
        else:
            self.encoder = AutoModel.from_config(config.encoder_config) if encoder is None else encoder
            if hasattr(self.encoder, "pooler"):
                self.encoder.pooler = None
        self.standardizer = Standardizer(config.encoder_width) if config.standardize else None
        self.case_embedding = CaseEmbedding(config.encoder_width) if config.letter_case else None
        self.word_pooler = WordPooler()
        self.relation_head: RelationHead = self.build_head(config)
        self.add_modules()
        self.post_init()
        self.train()

    def add_modules(self) -> None:
        """Add what a model has beside its encoder and head."""

    def encoders(self) -> dict[str, PreTrainedModel]:
        """The pretrained encoders, by name. A dictionary is none."""
        return {name: module for name, module in self.named_children() if isinstance(module, PreTrainedModel)}

    @torch.no_grad()
    def measure_encoder(self, batch: Mapping[str, Tensor]) -> None:
        """Fit the standardizer to a sample of the training data, unless an earlier training has."""
        if self.standardizer is None or self.standardizer.is_fitted:
            return
        was_training = self.training
        ids, mask, words = (batch[key].to(self.device) for key in ("input_ids", "attention_mask", "word_ids"))
        self.standardizer.fit(self.eval().token_vectors(ids, mask)[words >= 0])
        self.train(was_training)

    def forward(
        self,
        input_ids: Tensor,
        attention_mask: Tensor,
        word_ids: Tensor,
        case_ids: Tensor,
        entity_labels: Tensor | None = None,
        relation_labels: Tensor | None = None,
    ) -> RelationExtractionOutput:
        """Return the loss if there are labels, and else the decoded entities and relations.

        Any number of windows can be decoded at once: they run in batches of similar length under a token budget.

        Args:
            input_ids, attention_mask: `[B, T]`, padded on the right.
            word_ids: `[B, T]`, the word of each token, or -1.
            case_ids: `[B, T]`, the letter case of that word.
            entity_labels, relation_labels: See `RelationHead`.
        """
        inputs = (input_ids, attention_mask, word_ids, case_ids)
        if entity_labels is not None and relation_labels is not None:
            if self.training or torch.is_grad_enabled():
                self._trained_since_loading, self.backend = True, None
            return RelationExtractionOutput(loss=self.losses(inputs, entity_labels, relation_labels).mean())

        with torch.no_grad():
            parts = [
                (rows, self._decode([tensor[rows, :length] for tensor in inputs]))
                for rows, length in batches_by_length(attention_mask.sum(1))
            ]
        return RelationExtractionOutput(**concatenate(parts, input_ids.device)._asdict())

    def losses(self, inputs: Sequence[Tensor], entities: Tensor, relations: Tensor) -> Tensor:
        """Return each window's loss. `inputs` are the first four arguments of `forward`."""
        words, mask = self.word_vectors(*inputs)
        with torch.autocast(words.device.type, enabled=False):
            return self.relation_head.loss(words, mask, entities, relations)

    def find(self, inputs: Sequence[Tensor]) -> Decoded:
        """Return the entities and relations of one batch."""
        words, mask = self.word_vectors(*inputs)
        with torch.autocast(words.device.type, enabled=False):
            return self.relation_head.decode(words, mask)

    def token_vectors(self, input_ids: Tensor, attention_mask: Tensor) -> Tensor:
        """Run the encoder, `[B, T]` to `[B, T, H]`."""
        if self.backend is not None:
            return self.backend(input_ids, attention_mask)
        if self.config.encoder_config is None:
            return self.encoder(input_ids)
        return self.encoder(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state

    def word_vectors(
        self, input_ids: Tensor, attention_mask: Tensor, word_ids: Tensor, case_ids: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Return the mean of each word's token vectors, `[B, W, H]` in float32, and the mask of real words."""
        tokens = self.token_vectors(input_ids, attention_mask)
        if self.standardizer is not None:
            tokens = self.standardizer(tokens)
        if self.case_embedding is not None:
            tokens = tokens + self.case_embedding(case_ids)
        return self.word_pooler(tokens, word_ids)

    def push_to_hub(self, repo_id: str, *, processor: Any = None, **options: Any) -> Any:
        """Upload the model with all that it needs to load, to a repository that is private unless `private=False`.

        Without `processor`, the one saved beside the checkpoint that the model was loaded from goes with it. So do
        that checkpoint's card and optimised encoder, unless the model has been trained since.
        """
        with TemporaryDirectory() as scratch:
            folder = Path(scratch)
            self.save_pretrained(folder, max_shard_size=options.pop("max_shard_size", "50GB"))
            if self.name_or_path:
                of_weights = () if self._trained_since_loading else (CARD, OPTIMIZED_RECORD, OPTIMIZED_ENCODER)
                copy_from_checkpoint(self.name_or_path, (*PROCESSOR_FILES, *of_weights), folder, options.get("token"))
            if processor is not None:
                processor.save_pretrained(folder)
            return upload_checkpoint(folder, repo_id, **options)

    @classmethod
    def register_for_auto_class(cls, auto_class: Any = None) -> None:
        """Do nothing: the config exports the code when it is saved."""

    def _decode(self, inputs: Sequence[Tensor]) -> Decoded:
        entities, entity_scores, relations, scores = self.find(inputs)
        limits = (inputs[2].amax(1) + 1) * self.config.max_relations_per_word
        kept = best_within(entities[relations[:, 0], 0], scores, limits)
        return Decoded(entities, entity_scores, relations[kept], scores[kept])

    def _init_weights(self, module: nn.Module) -> None:
        """Give each new layer the initial values that it defines for itself. Loaded tensors are left alone."""
        if hasattr(module, "reset_parameters"):
            module.reset_parameters()


def batches_by_length(lengths: Tensor) -> Iterator[tuple[Tensor, int]]:
    """Yield the rows of each batch, longest first, and the length of its longest."""
    budget = CPU_TOKEN_BUDGET if lengths.device.type == "cpu" else ACCELERATOR_TOKEN_BUDGET
    ordered, rows = lengths.sort(descending=True, stable=True)
    sizes = ordered.tolist()
    first = 0
    while first < len(sizes):
        count = max(1, budget // sizes[first])
        yield rows[first : first + count], sizes[first]
        first += count
