"""The label scores of the table's cells."""

import torch
from torch import Tensor, nn

from relweave.configuration.configuration_unire import UnireConfig
from relweave.modeling.rotary import Rotary


class Biaffine(nn.Module):
    """Eq. 2 and 3 of the Entity Factor paper: head and tail projections, and a biaffine form with bias terms.

    With `rotary_size`, each label also weighs the frequencies of a query-key product with rotary positions. A score
    is linear in both projections, so the mean score of a block of cells is the score of their mean projections.
    """

    def __init__(self, config: UnireConfig) -> None:
        super().__init__()
        width, size, labels = config.encoder_width, config.mlp_size, config.table_labels
        self.head, self.tail = (
            nn.Sequential(nn.Linear(width, size), nn.GELU(), nn.Dropout(config.dropout)) for _ in range(2)
        )
        self.null_bias = config.null_bias
        self.weight = nn.Parameter(torch.empty(labels, size + 1, size + 1))
        self.rotary = Rotary(width, config.rotary_size) if config.rotary_size else None
        self.frequencies = nn.Parameter(torch.empty(labels, config.rotary_size // 2)) if config.rotary_size else None
        self.reset_parameters()

    def reset_parameters(self) -> None:
        nn.init.zeros_(self.weight)
        if self.frequencies is not None:
            nn.init.normal_(self.frequencies)

    def project(self, words: Tensor) -> tuple[Tensor, Tensor]:
        """`[B, W, H]` to each word's vector as a row and as a column, both `[B, W, D]`."""
        head, tail = (nn.functional.pad(mlp(words), (0, 1), value=1.0) for mlp in (self.head, self.tail))
        if self.rotary is None:
            return head, tail
        queries, keys = self.rotary(words)
        return torch.cat([head, queries], 2), torch.cat([tail, keys], 2)

    def forward(self, rows: Tensor, columns: Tensor, labels: slice = slice(None)) -> Tensor:
        """`[B, I, D]` and `[B, J, D]` to `[B, I, J, labels]`. Label 0 is null."""
        size = self.weight.shape[1]
        forms = torch.einsum("bix,lxy->bily", rows[..., :size], self.weight[labels])
        if self.frequencies is not None:
            forms = torch.cat([forms, rows[:, :, None, size:] * self.frequencies[labels].repeat(1, 2)], 3)
        bias = torch.zeros_like(self.weight[:, 0, 0])
        bias[0] = self.null_bias
        return torch.einsum("bily,bjy->bijl", forms, columns) + bias[labels]
