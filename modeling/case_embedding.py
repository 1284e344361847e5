"""Letter case as an input of its own."""

from torch import Tensor, nn

CASES = 4
SCALE = 15
"""The embedding starts at zero. Scaled up, it grows to the size of the encoder's vectors within an epoch or two."""


class CaseEmbedding(nn.Embedding):
    """What is added to the encoder's token vectors for each letter case. Lower case adds nothing."""

    def __init__(self, width: int) -> None:
        super().__init__(CASES, width, padding_idx=0)

    def reset_parameters(self) -> None:
        nn.init.zeros_(self.weight)

    def forward(self, case_ids: Tensor) -> Tensor:
        """`[B, T]` to `[B, T, H]`."""
        return SCALE * super().forward(case_ids)
