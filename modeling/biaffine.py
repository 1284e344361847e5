"""The table of label scores."""

import torch
from torch import Tensor, nn


class Biaffine(nn.Module):
    """Eq. 2 and 3 of the Entity Factor paper: head and tail projections, and a biaffine form with bias terms."""

    def __init__(self, width: int, size: int, labels: int, dropout: float, null_bias: float) -> None:
        super().__init__()
        self.head, self.tail = (nn.Sequential(nn.Linear(width, size), nn.GELU(), nn.Dropout(dropout)) for _ in range(2))
        self.null_bias = null_bias
        self.weight = nn.Parameter(torch.empty(labels, size + 1, size + 1))
        self.reset_parameters()

    def reset_parameters(self) -> None:
        nn.init.zeros_(self.weight)

    def forward(self, words: Tensor) -> Tensor:
        """`[B, W, H]` to `[B, W, W, labels]`. Label 0 is null."""
        head, tail = (nn.functional.pad(mlp(words), (0, 1), value=1.0) for mlp in (self.head, self.tail))
        rows = torch.einsum("bix,lxy->bily", head, self.weight)
        bias = torch.zeros_like(self.weight[:, 0, 0])
        bias[0] = self.null_bias
        return torch.einsum("bily,bjy->bijl", rows, tail) + bias
