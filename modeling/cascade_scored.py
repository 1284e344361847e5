"""REACT's cascade over scored spans: entities may nest and have types, and tails are chosen from among them."""

from functools import partial

from torch import Tensor, nn

from relweave.configuration.configuration_react import ReactConfig
from relweave.modeling.cascade import Cascade
from relweave.modeling.decoded import Decoded
from relweave.modeling.modeling_base import LabelAxes
from relweave.modeling.span_graph import Evidence, Reading, SpanGraph
from relweave.modeling.span_scorer import SpanScorer
from relweave.modeling.taggers import TailTagger


class ScoredSpanCascade(Cascade):
    """Every entity is tried as a head. The evidence for a tail is the tail taggers' logits at its start and end."""

    tail_tagger: TailTagger

    def __init__(self, config: ReactConfig, context: nn.Module, tail_tagger: TailTagger) -> None:
        super().__init__(config, context, tail_tagger)
        self.pairing = SpanScorer(self.context.width, config.tagger_bias)
        self.graph = SpanGraph(config, self.context.width)

    def read(self, words: Tensor, mask: Tensor) -> Reading:
        """Run the context layer and the head taggers."""
        features = self.features(words, mask)
        logits = self.pairing.logits(features, mask, self.head_tagger(features)[:, :, 0])
        return Reading(
            words, features, mask, logits, lambda spans: Evidence(0.0, partial(self.tagged, features, mask, spans))
        )

    def tagged(self, features: Tensor, mask: Tensor, spans: Tensor, heads: Tensor, tails: Tensor) -> Tensor:
        """Return the logits of these pairs of spans, `[P, relations]`."""
        distinct, owners = heads.unique_consecutive(return_inverse=True)
        states = self.tail_tagger.states(features, mask, spans[distinct])
        # Only the first and last word of each tail are tagged.
        tags = self.tail_tagger.tagger(states[owners[:, None], spans[tails, 1:] - spans.new_tensor([0, 1])])
        return tags[:, 0, :, 0] + tags[:, 1, :, 1]

    def loss(self, words: Tensor, mask: Tensor, entities: Tensor, relations: Tensor) -> Tensor:
        return self.graph.loss(self.read(words, mask), entities, relations)

    def decode(self, words: Tensor, mask: Tensor) -> Decoded:
        return self.graph.decode(self.read(words, mask))

    def label_axes(self) -> LabelAxes:
        return super().label_axes() | self.graph.label_axes("graph")
