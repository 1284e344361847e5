"""From scored spans to typed entities and their relations, which is the last stage of both `default` presets."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor, nn

from relweave.configuration.configuration_spans import SpanModelConfig
from relweave.modeling.decoded import MAX_ENTITIES_PER_WORD, Decoded, best_within
from relweave.modeling.modeling_base import LabelAxes
from relweave.modeling.pair_scorer import PairLogits, PairScorer
from relweave.modeling.span_scorer import gold_spans, likely_spans, span_loss
from relweave.modeling.spans import binary_errors, head_chunks, span_means, unpad

ENTITY_FLOOR, RELATION_FLOOR = 0.05, 0.01
"""The least probability of a candidate. The processor's thresholds then decide which candidates are results."""


class Evidence(NamedTuple):
    """What a model's own layers say of a list of spans: logits of their types, `[N, types]`, and of their relations."""

    types: Tensor | float
    relations: PairLogits


class Reading(NamedTuple):
    """A batch as a model has read it. Lists of spans are `[N, 3]`: row of the batch, first word, exclusive last word.

    Attributes:
        words, features, mask: The encoder's vectors, the context layer's, and the mask of real words.
        span_logits: `[B, W, W]`, by first and last word.
        evidence: Gives the `Evidence` on a list of spans.
    """

    words: Tensor
    features: Tensor
    mask: Tensor
    span_logits: Tensor
    evidence: Callable[[Tensor], Evidence]


class SpanGraph(nn.Module):
    """Types each span, and gives each ordered pair of spans a probability for each relation.

    Spans may nest, a pair may have several relations, and a span is paired with itself too.
    """

    def __init__(self, config: SpanModelConfig, feature_width: int) -> None:
        super().__init__()
        self.config = config
        width = config.encoder_width + feature_width
        self.dropout = nn.Dropout(config.dropout)
        span_width = width + 2 * feature_width
        self.typer = nn.Linear(span_width, len(config.entity_types))
        self.pair_scorer = PairScorer(span_width, width, config.pair_size, len(config.relation_types), config.dropout)

    def forward(self, reading: Reading, spans: Tensor) -> Evidence:
        """Return the model's evidence, plus the scores of the spans' own vectors."""
        words = torch.cat([reading.words, reading.features], 2)
        flat = spans[:, 1:] + spans[:, :1] * words.shape[1]
        edges = reading.features.flatten(0, 1)[flat - flat.new_tensor([0, 1])].flatten(1)
        vectors = self.dropout(torch.cat([span_means(words.flatten(0, 1), flat), edges], 1))
        own, direct = reading.evidence(spans), self.pair_scorer(self.dropout(words), spans, vectors)
        return Evidence(own.types + self.typer(vectors), lambda *pairs: own.relations(*pairs) + direct(*pairs))

    def loss(self, reading: Reading, entities: Tensor, relations: Tensor) -> Tensor:
        """The sum of the errors on all spans, on the gold entities' types, and on all pairs of candidates, `[B]`."""
        rows, starts, ends, types = unpad(entities)
        gold = gold_spans(reading.span_logits, entities)
        false_spans = self._likeliest(reading.span_logits.detach().masked_fill(gold, -torch.inf))
        spans = torch.cat([torch.stack([rows, starts, ends], 1), false_spans])
        evidence = self(reading, spans)
        type_errors = nn.functional.cross_entropy(evidence.types[: len(rows)], types, reduction="none")

        heads, tails = (spans[:, :1] == spans[:, 0]).nonzero(as_tuple=True)
        index = (entities[..., 0] >= 0).flatten().cumsum(0).view(entities.shape[:2]) - 1
        link_rows, link_heads, link_tails, link_types = unpad(relations)
        links = gold.new_zeros(len(spans), len(spans), len(self.config.relation_types))
        links[index[link_rows, link_heads], index[link_rows, link_tails], link_types] = True
        pair_errors = binary_errors(evidence.relations(heads, tails), links[heads, tails]).sum(1)
        loss = span_loss(reading.span_logits, gold, self.config.boundary_smoothing)
        return loss.index_add(0, rows, type_errors).index_add(0, spans[heads, 0], pair_errors)

    def decode(self, reading: Reading) -> Decoded:
        """Return the candidates. A relation's score is its probability, times those of its two entities."""
        spans, span_scores = self._candidates(reading)
        evidence = self(reading, spans)
        type_scores, types = evidence.types.softmax(1).max(1)
        entity_scores = span_scores * type_scores

        limits = reading.mask.sum(1) * self.config.max_relations_per_word
        relations, scores = spans[:0], span_scores[:0]
        for chunk in head_chunks(len(spans), reading.mask.shape[1]):
            heads, tails = (spans[chunk, :1] == spans[:, 0]).nonzero(as_tuple=True)
            heads = heads + chunk.start
            joint = evidence.relations(heads, tails).sigmoid() * (entity_scores[heads] * entity_scores[tails])[:, None]
            pairs, labels = (joint > RELATION_FLOOR).nonzero(as_tuple=True)
            relations = torch.cat([relations, torch.stack([heads[pairs], tails[pairs], labels], 1)])
            scores = torch.cat([scores, joint[pairs, labels]])
            kept = best_within(spans[relations[:, 0], 0], scores, limits, doubtful=0.5)
            relations, scores = relations[kept], scores[kept]
        return Decoded(torch.cat([spans, types[:, None]], 1), entity_scores, relations, scores)

    def label_axes(self, name: str) -> LabelAxes:
        """The axes of this module, which its owner calls `name`."""
        return {
            f"{name}.typer": self.config.entity_types,
            f"{name}.pair_scorer.labels": self.config.relation_types,
        }

    def _candidates(self, reading: Reading) -> tuple[Tensor, Tensor]:
        """Return the spans that are likelier than not, the best few of the doubtful ones, and their probabilities."""
        probabilities = reading.span_logits.sigmoid()
        found = likely_spans(reading.span_logits, self.config.nested_entities) & (probabilities > ENTITY_FLOOR)
        spans, scores = found.nonzero(), probabilities[found]
        spans[:, 2] += 1
        sure = torch.bincount(spans[scores >= 0.5, 0], minlength=len(found))
        limits = torch.minimum(sure + sure // 2 + 3, reading.mask.sum(1) * MAX_ENTITIES_PER_WORD)
        kept = best_within(spans[:, 0], scores, limits, doubtful=0.5)
        return spans[kept], scores[kept]

    def _likeliest(self, logits: Tensor) -> Tensor:
        """Return the `false_spans` best spans of each row."""
        words = logits.shape[1]
        values, cells = logits.flatten(1).topk(min(self.config.false_spans, words), 1)
        rows, slots = values.isfinite().nonzero(as_tuple=True)
        return torch.stack([rows, cells[rows, slots] // words, cells[rows, slots] % words + 1], 1)
