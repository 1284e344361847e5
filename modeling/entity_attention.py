"""REACT's Entity Attention Mechanism."""

import torch
from torch import Tensor, nn


class EntityAttention(nn.Module):
    """Eq. 15 and 16: how much each word matters to a head entity."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.head, self.sentence, self.word = (nn.Linear(width, width, bias=False) for _ in range(3))
        self.score = nn.Linear(width, 1, bias=False)

    def forward(self, features: Tensor, mask: Tensor, sentence: Tensor, head: Tensor) -> Tensor:
        """Return weights `[K, W]` that sum to one over the real words.

        Args:
            features, mask: `[K, W, D]` and `[K, W]`, the words of each head's text.
            sentence, head: `[K, D]`, the mean word (eq. 14) and the head's vector (eq. 13).
        """
        query = self.head(head) + self.sentence(sentence)
        scores = self.score(torch.tanh(query[:, None] + self.word(features)))[..., 0]
        return scores.masked_fill(~mask, -torch.inf).softmax(1)
