"""REACT's Entity Attention Mechanism."""

import torch
from torch import Tensor, nn


class EntityAttention(nn.Module):
    """Eq. 15 and 16: how much each word matters to a head entity."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.head, self.sentence, self.word = (nn.Linear(width, width, bias=False) for _ in range(3))
        self.score = nn.Linear(width, 1, bias=False)

    def forward(self, features: Tensor, mask: Tensor, sentence: Tensor, head: Tensor, rows: Tensor) -> Tensor:
        """Return weights `[K, W]` that sum to one over the real words. A text's heads share its projections.

        Args:
            features, mask, sentence: `[B, W, D]`, `[B, W]` and `[B, D]`: the words, and their mean (eq. 14).
            head, rows: `[K, D]` and `[K]`: each head's vector (eq. 13), and its row of the batch.
        """
        shared = self.word(features) + self.sentence(sentence)[:, None]
        scores = self.score(torch.tanh(shared.index_select(0, rows) + self.head(head)[:, None]))[..., 0]
        return scores.masked_fill(~mask[rows], -torch.inf).softmax(1)
