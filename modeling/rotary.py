"""Queries and keys whose product depends on the distance and order of their words."""

import torch
from torch import Tensor, nn


class Rotary(nn.Module):
    """A projection with rotary positions (Su et al., 2021). Each frequency has one place in each half of a vector."""

    def __init__(self, width: int, size: int) -> None:
        super().__init__()
        self.size = size
        self.projection = nn.Linear(width, 2 * size)

    def forward(self, words: Tensor) -> tuple[Tensor, Tensor]:
        """`[B, W, H]` to queries and keys, both `[B, W, size]`."""
        half = self.size // 2
        frequencies = 10_000 ** -(torch.arange(half, device=words.device) / half)
        angles = torch.arange(words.shape[1], device=words.device)[:, None, None] * frequencies
        first, second = self.projection(words).unflatten(2, (2, 2, half)).unbind(3)
        cos, sin = angles.cos(), angles.sin()
        queries, keys = torch.cat([first * cos - second * sin, first * sin + second * cos], -1).unbind(2)
        return queries * self.size**-0.5, keys
