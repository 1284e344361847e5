"""REACT's cascade over scored spans: entities may nest and have types, and tails are chosen from among them."""

import torch
from torch import Tensor, nn

from relweave.configuration.configuration_react import ReactConfig
from relweave.modeling.cascade import Cascade, binary_errors
from relweave.modeling.decoded import Decoded, best_within
from relweave.modeling.modeling_base import LabelAxis
from relweave.modeling.pair_scorer import PairScorer
from relweave.modeling.span_scorer import SpanScorer, gold_spans, likely_spans, span_loss
from relweave.modeling.spans import span_means, unpad

MAX_ENTITIES_PER_WORD = 2


class ScoredSpanCascade(Cascade):
    """A span's logit is that of its start, plus that of its end, plus a score for the two together.

    Every entity is tried as a head. A tail's logit is the sum of the tail taggers' at its start and end, plus
    the pair scorer's. Lists of spans are `[N, 3]`: row of the batch, first word, exclusive last word.
    """

    def __init__(self, config: ReactConfig) -> None:
        super().__init__(config)
        self.pairing = SpanScorer(self.context.width, config.tagger_bias)
        width = self.context.width + config.encoder_width
        self.typer = nn.Linear(width, len(config.entity_types))
        self.pair_scorer = PairScorer(width, config) if config.pair_size else None

    def span_logits(self, features: Tensor, mask: Tensor) -> Tensor:
        """Return `[B, W, W]`, by first and last word. What is not a span of real words has minus infinity."""
        return self.pairing.logits(features, mask, self.head_tagger(features)[:, :, 0])

    def span_vectors(self, words: Tensor, features: Tensor, spans: Tensor) -> Tensor:
        """Return each span's mean word and mean feature, `[N, H + D]`."""
        flat = spans[:, 1:] + spans[:, :1] * words.shape[1]
        return self.dropout(span_means(torch.cat([words, features], 2).flatten(0, 1), flat))

    def pair_logits(self, tags: Tensor, first: int, spans: Tensor, vectors: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Return the indices of each head and tail that share a row, and their logits `[P, relations]`.

        `tags` is the tail tagger's output for the heads from `first` on.
        """
        owners, tails = (spans[first : first + len(tags), :1] == spans[:, 0]).nonzero(as_tuple=True)
        logits = tags[owners, spans[tails, 1], :, 0] + tags[owners, spans[tails, 2] - 1, :, 1]
        if self.pair_scorer is not None:
            logits = logits + self.pair_scorer(vectors, owners + first, tails)
        return owners + first, tails, logits

    def loss(self, words: Tensor, mask: Tensor, entities: Tensor, relations: Tensor) -> Tensor:
        """The sum of the errors on all spans, on the gold entities' types, and on all pairs of candidates."""
        features = self.features(words, mask)
        logits = self.span_logits(features, mask)
        rows, starts, ends, types = unpad(entities)
        gold = gold_spans(logits, entities)
        loss = span_loss(logits, gold)

        false_spans = self._likeliest(logits.detach().masked_fill(gold, -torch.inf))
        spans = torch.cat([torch.stack([rows, starts, ends], 1), false_spans])
        vectors = self.span_vectors(words, features, spans)
        type_errors = nn.functional.cross_entropy(self.typer(vectors[: len(rows)]), types, reduction="none")
        loss = loss.index_add(0, rows, type_errors)

        heads, tails, pair_logits = self.pair_logits(self.tail_tagger(features, mask, spans), 0, spans, vectors)
        index = (entities[..., 0] >= 0).flatten().cumsum(0).view(entities.shape[:2]) - 1
        link_rows, link_heads, link_tails, link_types = unpad(relations)
        links = gold.new_zeros(len(spans), len(spans), pair_logits.shape[1])
        links[index[link_rows, link_heads], index[link_rows, link_tails], link_types] = True
        return loss.index_add(0, spans[heads, 0], binary_errors(pair_logits, links[heads, tails]).sum(1))

    def decode(self, words: Tensor, mask: Tensor) -> Decoded:
        features = self.features(words, mask)
        spans, span_scores = self._entities(self.span_logits(features, mask), mask)
        vectors = self.span_vectors(words, features, spans)
        type_scores, types = self.typer(vectors).softmax(1).max(1)

        limits = mask.sum(1) * self.config.max_relations_per_word
        relations, scores = spans[:0], span_scores[:0]
        for first, tags in self.tail_logits(features, mask, spans):
            heads, tails, pair_logits = self.pair_logits(tags, first, spans, vectors)
            pairs, labels = (pair_logits > 0).nonzero(as_tuple=True)
            relations = torch.cat([relations, torch.stack([heads[pairs], tails[pairs], labels], 1)])
            scores = torch.cat([scores, pair_logits[pairs, labels].sigmoid()])
            kept = best_within(spans[relations[:, 0], 0], scores, limits)
            relations, scores = relations[kept], scores[kept]
        return Decoded(torch.cat([spans, types[:, None]], 1), span_scores * type_scores, relations, scores)

    def label_axes(self) -> dict[str, LabelAxis]:
        return super().label_axes() | {
            "typer": LabelAxis(self.config.entity_types),
            "pair_scorer.labels": LabelAxis(self.config.relation_types),
        }

    def _entities(self, logits: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """Return the spans that are likelier than not, and their probabilities."""
        found = likely_spans(logits, self.config.nested_entities)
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
