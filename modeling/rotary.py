"""Scores for pairs of words that depend on their distance and order."""

import torch
from torch import Tensor, nn


class RotaryPairScorer(nn.Module):
    """For each label, a query-key product with rotary positions (Su et al., 2021)."""

    def __init__(self, width: int, size: int, labels: int) -> None:
        super().__init__()
        self.size = size
        self.projection = nn.Linear(width, 2 * labels * size)

    def forward(self, words: Tensor) -> Tensor:
        """`[B, W, H]` to `[B, W, W, labels]`."""
        half = self.size // 2
        frequencies = 10_000 ** -(torch.arange(half, device=words.device) / half)
        angles = torch.arange(words.shape[1], device=words.device)[:, None, None, None] * frequencies
        first, second = self.projection(words).unflatten(2, (2, -1, 2, half)).unbind(4)
        cos, sin = angles.cos(), angles.sin()
        queries, keys = torch.cat([first * cos - second * sin, first * sin + second * cos], -1).unbind(2)
        return torch.einsum("bild,bjld->bijl", queries * self.size**-0.5, keys)
