"""A direct score for a head and a tail."""

from torch import Tensor, nn

from relweave.configuration.configuration_react import ReactConfig


class PairScorer(nn.Module):
    """The product of the two entities' projections, read out for each relation.

    It learns which kinds of entity go together far sooner than the tail taggers, which see the head through an LSTM.
    """

    def __init__(self, width: int, config: ReactConfig) -> None:
        super().__init__()
        self.head, self.tail = (nn.Sequential(nn.Linear(width, config.pair_size), nn.GELU()) for _ in range(2))
        self.labels = nn.Linear(config.pair_size, len(config.relation_types))

    def forward(self, entities: Tensor, heads: Tensor, tails: Tensor) -> Tensor:
        """`[N, D]` and the indices of `P` pairs to `[P, relations]`."""
        return self.labels(self.head(entities)[heads] * self.tail(entities)[tails])
