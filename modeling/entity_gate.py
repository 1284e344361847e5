"""REACT's Entity Gated Mechanism."""

import torch
from torch import Tensor, nn


class EntityGate(nn.Module):
    """Eq. 19 and 20: damp the words that have little to do with any relation."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.sentence, self.word = nn.Linear(width, width), nn.Linear(width, width)
        self.value = nn.Linear(width, 2 * width)

    def forward(self, features: Tensor, sentence: Tensor) -> Tensor:
        """`[K, W, D]` and the mean word `[K, D]` to `[K, W, 2D]`: eq. 19 concatenates, which doubles the width."""
        gate = torch.cat([self.sentence(sentence)[:, None].expand_as(features), self.word(features)], 2).sigmoid()
        return gate * torch.tanh(self.value(features))
