"""RSAN: read the text once for each relation, through attention and a gate, and tag that relation's heads and tails."""

import torch
from torch import Tensor, nn

from relweave.configuration.configuration_rsan import RsanConfig
from relweave.modeling.context_layers import BiLstm
from relweave.modeling.decoded import Decoded, from_arguments
from relweave.modeling.entity_attention import EntityAttention
from relweave.modeling.entity_gate import EntityGate
from relweave.modeling.modeling_base import LabelAxes, RelationExtractionModel, RelationHead
from relweave.modeling.spans import draw_among, head_chunks, span_members, span_weights, unpad, word_means

INSIDE, BEGIN, END, SINGLE = range(4)
TAGS = 9
"""Zero is outside. A head's words have one plus their place in it, and a tail's five plus theirs."""


class RelationTagger(RelationHead):
    """REACT took its attention and gate from here: RSAN's query is a relation, where REACT's is an entity."""

    def __init__(self, config: RsanConfig) -> None:
        super().__init__()
        self.config = config
        self.dropout = nn.Dropout(config.dropout)
        self.context = BiLstm(config.encoder_width, config.lstm_size)
        width = self.context.width
        self.relations = nn.Embedding(len(config.relation_types), width)
        self.attention, self.gate = EntityAttention(width), EntityGate(width)
        self.decoder = BiLstm(3 * width, config.lstm_size)
        self.tagger = nn.Linear(width, TAGS)

    def forward(self, features: Tensor, mask: Tensor, readings: Tensor) -> Tensor:
        """Return the logits of the tags, `[K, W, TAGS]`, for `readings`, `[K, 2]`: row of the batch, relation."""
        rows, sentence = readings[:, 0], word_means(features, mask)
        weights = self.attention(features, mask, sentence, self.relations(readings[:, 1]), rows)
        features, mask, sentence = features[rows], mask[rows], sentence[rows]
        attended = weights[:, None] @ features
        gated = self.gate(attended, sentence).expand(-1, mask.shape[1], -1)
        logits = self.tagger(self.dropout(self.decoder(torch.cat([features, gated], 2), mask)))
        return logits + self.config.tagger_bias * (torch.arange(TAGS, device=mask.device) > 0)

    def gold_tags(self, entities: Tensor, relations: Tensor, words: int) -> Tensor:
        """Return `[B, relations, W]`. Where tags clash the higher stays. A symmetric relation runs in text order."""
        config = self.config
        rows, heads, tails, types = unpad(relations)
        symmetric = torch.tensor([name in config.symmetric_relations for name in config.relation_types]).to(rows.device)
        arguments = entities[rows, heads, :2], entities[rows, tails, :2]
        order = rows.new_tensor([words + 1, 1])
        used = ~symmetric[types] | ((arguments[0] * order).sum(1) <= (arguments[1] * order).sum(1))
        tags = rows.new_zeros(len(entities) * len(symmetric), words)
        owners = (rows * len(symmetric) + types)[:, None].expand(-1, words)
        positions = torch.arange(words, device=rows.device)
        for role, spans in enumerate(arguments):
            places = BEGIN * (positions == spans[:, :1]) + END * (positions == spans[:, 1:] - 1)
            marked = span_members(spans, words) & used[:, None]
            tags = tags.scatter_reduce(0, owners, (1 + 4 * role + places) * marked, "amax")
        return tags.view(len(entities), -1, words)

    def loss(self, words: Tensor, mask: Tensor, entities: Tensor, relations: Tensor) -> Tensor:
        """The mean over words of the errors under each relation that a window has, and under a few that it lacks."""
        gold = self.gold_tags(entities, relations, mask.shape[1])
        present = gold.any(2)
        chosen = present | draw_among(~present, self.config.negative_relations) | (not self.training)
        readings = chosen.nonzero()
        logits = self(self.context(self.dropout(words), mask), mask, readings)
        errors = nn.functional.cross_entropy(logits.mT, gold[chosen], reduction="none") * mask[readings[:, 0]]
        return words.new_zeros(len(words)).index_add(0, readings[:, 0], errors.sum(1)) / mask.sum(1)

    def decode(self, words: Tensor, mask: Tensor) -> Decoded:
        features = self.context(self.dropout(words), mask)
        readings = mask.new_ones(len(mask), len(self.config.relation_types)).nonzero()
        parts = [
            self(features, mask, readings[chunk]).softmax(2).max(2)
            for chunk in head_chunks(len(readings), mask.shape[1])
        ]
        word_scores, tags = (torch.cat(column) for column in zip(*parts, strict=True))
        heads, tails = (tagged_spans(tags * mask[readings[:, 0]] - 1 - 4 * role) for role in (0, 1))
        head, tail = nearest_pairs(heads, tails)
        arguments = torch.stack([heads[head], tails[tail]])
        rows, labels = readings[arguments[0, :, 0]].T
        scores = (span_weights(arguments[..., 1:], mask.shape[1]) * word_scores[arguments[..., 0]]).sum(2)
        arguments[..., 0] = rows
        return from_arguments(arguments, scores, labels, scores.prod(0))

    def label_axes(self) -> LabelAxes:
        return {"relations": self.config.relation_types}


def tagged_spans(places: Tensor) -> Tensor:
    """Return the spans, `[N, 3]`, that are a single word, or a beginning, any inside words and an end, in `[K, W]`."""
    words = places.shape[1]
    positions = torch.arange(words, device=places.device)
    following = nn.functional.pad(torch.where(places == INSIDE, words, positions)[:, 1:], (0, 1), value=words)
    stops = following.flip(1).cummin(1).values.flip(1)
    closed = nn.functional.pad(places, (0, 1), value=-1).gather(1, stops) == END
    found = (places == SINGLE) | ((places == BEGIN) & closed)
    return torch.cat([found.nonzero(), torch.where(places == SINGLE, positions, stops)[found][:, None] + 1], 1)


def nearest_pairs(heads: Tensor, tails: Tensor) -> tuple[Tensor, Tensor]:
    """Return the indices of each head with the tail of its row that starts nearest, and of each tail with its head."""
    head, tail = (heads[:, :1] == tails[:, 0]).nonzero(as_tuple=True)
    distances = (heads[head, 1] - tails[tail, 1]).abs()
    nearest = [
        distances == distances.new_zeros(len(spans)).scatter_reduce(0, own, distances, "amin", include_self=False)[own]
        for spans, own in ((heads, head), (tails, tail))
    ]
    return head[nearest[0] | nearest[1]], tail[nearest[0] | nearest[1]]


class RsanForRelationExtraction(RelationExtractionModel):
    """RSAN (Yuan et al., 2020), with the encoder in place of its word, part-of-speech and character embeddings."""

    config: RsanConfig
    build_head = RelationTagger
