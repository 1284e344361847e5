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
        by_sentence, by_word = torch.tanh(self.value(features)).chunk(2, 2)
        return torch.cat(
            [by_sentence * self.sentence(sentence).sigmoid()[:, None], by_word * self.word(features).sigmoid()], 2
        )
