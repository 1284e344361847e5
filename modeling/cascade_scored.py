"""REACT's cascade over scored spans: entities may nest and have types, and tails are chosen from among them."""

import torch
from torch import Tensor, nn

from relweave.configuration.configuration_react import ReactConfig
from relweave.modeling.cascade import Cascade, binary_errors
from relweave.modeling.decoded import Decoded, best_within
from relweave.modeling.modeling_base import LabelAxis
from relweave.modeling.rotary import RotaryPairScorer
from relweave.modeling.spans import span_means, unpad

PAIRING_SIZE = 64
MAX_ENTITIES_PER_WORD = 2


class ScoredSpanCascade(Cascade):
    """A span's logit is that of its start, plus that of its end, plus a score for the two together.

    Every entity is tried as a head. A tail's logit is the sum of the tail taggers' at its start and end.
    Lists of spans are `[N, 3]`: row of the batch, first word, exclusive last word.
    """

    def __init__(self, config: ReactConfig) -> None:
        super().__init__(config)
        self.pairing = RotaryPairScorer(self.context.width, PAIRING_SIZE, 1)
        self.typer = nn.Linear(self.context.width + config.encoder_width, len(config.entity_types))

    def span_logits(self, features: Tensor, mask: Tensor) -> Tensor:
        """Return `[B, W, W]`, by first and last word. What is not a span of real words has minus infinity."""
        starts, ends = self.head_tagger(features)[:, :, 0].unbind(2)
        logits = starts[:, :, None] + ends[:, None, :] + self.pairing(features)[..., 0] + self.config.tagger_bias
        return logits.masked_fill(~(mask[:, :, None] & mask[:, None, :]).triu(), -torch.inf)

    def type_logits(self, words: Tensor, features: Tensor, spans: Tensor) -> Tensor:
        """Return `[N, entity types]`."""
        word_logits = self.typer(self.dropout(torch.cat([words, features], 2)))
        return span_means(word_logits[spans[:, 0]], spans[:, None, 1:])[:, 0]

    def loss(self, words: Tensor, mask: Tensor, entities: Tensor, relations: Tensor) -> Tensor:
        """The sum of the errors on all spans, on the gold entities' types, and on all pairs of candidates."""
        features = self.features(words, mask)
        logits = self.span_logits(features, mask)
        rows, starts, ends, types = unpad(entities)
        gold = torch.zeros_like(logits, dtype=torch.bool)
        gold[rows, starts, ends - 1] = True
        loss = nn.functional.softplus(torch.where(gold, -logits, logits)).sum((1, 2))

        spans = torch.stack([rows, starts, ends], 1)
        type_errors = nn.functional.cross_entropy(self.type_logits(words, features, spans), types, reduction="none")
        loss = loss.index_add(0, rows, type_errors)

        candidates = torch.cat([spans, self._likeliest(logits.detach().masked_fill(gold, -torch.inf))])
        heads, tails = _pairs(candidates, candidates)
        pair_logits = _at_spans(self.tail_tagger(features, mask, candidates), heads, candidates[tails])
        index = (entities[..., 0] >= 0).flatten().cumsum(0).view(entities.shape[:2]) - 1
        link_rows, link_heads, link_tails, link_types = unpad(relations)
        links = gold.new_zeros(len(candidates), len(candidates), pair_logits.shape[1])
        links[index[link_rows, link_heads], index[link_rows, link_tails], link_types] = True
        return loss.index_add(0, candidates[heads, 0], binary_errors(pair_logits, links[heads, tails]).sum(1))

    def decode(self, words: Tensor, mask: Tensor) -> Decoded:
        features = self.features(words, mask)
        spans, span_scores = self._entities(self.span_logits(features, mask), mask)
        type_scores, types = self.type_logits(words, features, spans).softmax(1).max(1)

        limits = mask.sum(1) * self.config.max_relations_per_word
        relations, scores = spans[:0], span_scores[:0]
        for first, logits in self.tail_logits(features, mask, spans):
            heads, tails = _pairs(spans[first : first + len(logits)], spans)
            pair_logits = _at_spans(logits, heads, spans[tails])
            pairs, labels = (pair_logits > 0).nonzero(as_tuple=True)
            relations = torch.cat([relations, torch.stack([heads[pairs] + first, tails[pairs], labels], 1)])
            scores = torch.cat([scores, pair_logits[pairs, labels].sigmoid()])
            kept = best_within(spans[relations[:, 0], 0], scores, limits)
            relations, scores = relations[kept], scores[kept]
        return Decoded(torch.cat([spans, types[:, None]], 1), span_scores * type_scores, relations, scores)

    def label_axes(self) -> dict[str, LabelAxis]:
        return super().label_axes() | {"typer": LabelAxis(self.config.entity_types)}

    def _entities(self, logits: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """Return the spans that are likelier than not, and their probabilities."""
        found = logits > 0
        if not self.config.nested_entities:
            # The spans that overlap (i, j) are those that start at or before j and end at or after i.
            best_overlapping = logits.cummax(1).values.flip(2).cummax(2).values.flip(2).mT
            found &= logits >= best_overlapping
        spans, scores = found.nonzero(), logits[found].sigmoid()
        spans[:, 2] += 1
        kept = best_within(spans[:, 0], scores, mask.sum(1) * MAX_ENTITIES_PER_WORD)
        return spans[kept], scores[kept]

    def _likeliest(self, logits: Tensor) -> Tensor:
        """Return the `false_heads` best spans of each row."""
        words = logits.shape[1]
        values, cells = logits.flatten(1).topk(min(self.config.false_heads, words), 1)
        rows, slots = values.isfinite().nonzero(as_tuple=True)
        return torch.stack([rows, cells[rows, slots] // words, cells[rows, slots] % words + 1], 1)


def _pairs(heads: Tensor, tails: Tensor) -> tuple[Tensor, Tensor]:
    """Return the indices of every head and tail that share a row."""
    return (heads[:, :1] == tails[:, 0]).nonzero(as_tuple=True)


def _at_spans(logits: Tensor, heads: Tensor, tails: Tensor) -> Tensor:
    """Read `[K, W, relations, 2]` at `P` heads' indices and tail spans, giving `[P, relations]`."""
    return logits[heads, tails[:, 1], :, 0] + logits[heads, tails[:, 2] - 1, :, 1]
