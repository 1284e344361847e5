"""A direct score for a head and a tail, from the two entities and the text between them."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

PairLogits = Callable[[Tensor, Tensor], Tensor]
"""From the indices of `P` heads and `P` tails in a list of spans to logits `[P, relations]`."""

_GAPS = (-32, -16, -8, -5, -3, -2, -1, 0, 1, 2, 3, 4, 6, 9, 17, 33)
"""Where the classes of distance begin. Zero is an overlap, and one a tail right after its head."""

_GAP_SCALE = 0.3
"""Brings the embedding of a distance down to the size of the other terms."""


class PairScorer(nn.Module):
    """It learns which kinds of entity go together, and which words link them, sooner than scores on single words."""

    def __init__(self, span_width: int, word_width: int, size: int, relations: int, dropout: float) -> None:
        super().__init__()
        self.arguments = nn.Linear(span_width, 4 * size)
        self.words = nn.Linear(word_width, size)
        self.gaps = nn.Embedding(len(_GAPS) + 1, size)
        self.dropout = nn.Dropout(dropout)
        self.labels = nn.Linear(2 * size, relations)

    def forward(self, words: Tensor, spans: Tensor, vectors: Tensor) -> PairLogits:
        """Prepare what all pairs share: `words` is `[B, W, H]`, `spans` is `[N, 3]` and `vectors` is `[N, D]`."""
        head_factor, tail_factor, head_term, tail_term = self.arguments(vectors).chunk(4, 1)
        head_factor, tail_factor = nn.functional.gelu(head_factor), nn.functional.gelu(tail_factor)
        maxima = range_maxima(self.words(words))
        gaps = spans.new_tensor(_GAPS)

        def logits(heads: Tensor, tails: Tensor) -> Tensor:
            (rows, head_start, head_end), (_, tail_start, tail_end) = spans[heads].T, spans[tails].T
            start, end = torch.minimum(head_end, tail_end), torch.maximum(head_start, tail_start)
            gap = (end - start + 1).clamp(min=0) * (tail_start - head_start).sign()
            context = maxima(rows, start, end) + _GAP_SCALE * self.gaps(torch.bucketize(gap, gaps, right=True))
            joined = nn.functional.gelu(head_term[heads] + tail_term[tails] + context)
            return self.labels(self.dropout(torch.cat([head_factor[heads] * tail_factor[tails], joined], 1)))

        return logits


def range_maxima(values: Tensor) -> Callable[[Tensor, Tensor, Tensor], Tensor]:
    """Return a function from rows, starts and exclusive ends to the maximum of `values`, `[B, W, D]`, over each range.

    An empty range gives zeros. Any other is covered by two runs whose length is a power of two, and the maxima of all
    such runs are tabulated first.
    """
    batch, words, _ = values.shape
    levels = [values.flatten(0, 1)]
    while 2 ** len(levels) <= words:
        levels.append(torch.maximum(levels[-1], levels[-1].roll(-(2 ** (len(levels) - 1)), 0)))
    table = torch.cat(levels)

    def maxima(rows: Tensor, starts: Tensor, ends: Tensor) -> Tensor:
        filled = ends > starts
        level = torch.frexp((ends - starts).clamp(min=1).float()).exponent.long() - 1
        origin = (level * batch + rows) * words
        first, last = (table.index_select(0, (origin + word) * filled) for word in (starts, ends - 2**level))
        return torch.maximum(first, last) * filled[:, None]

    return maxima
