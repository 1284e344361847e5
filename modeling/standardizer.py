"""Bringing out vectors that vary little."""

import torch
from torch import Tensor, nn

SPREAD = 0.5
"""The standard deviation that each channel gets, which is about BERT's own."""

_LEAST_DEVIATION = 0.02


class Standardizer(nn.Module):
    """Centres and rescales each channel, if the encoder's vectors are small variations around a larger constant.

    RoBERTa's are. Dropout on that constant drowns them, and the encoder would spend its training on growing them. The
    statistics are taken once, before the first training.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.mean, self.scale = nn.Buffer(torch.zeros(width)), nn.Buffer(torch.ones(width))
        self.is_fitted = nn.Buffer(torch.zeros(()))

    def reset_parameters(self) -> None:
        nn.init.zeros_(self.mean)
        nn.init.ones_(self.scale)
        nn.init.zeros_(self.is_fitted)

    def fit(self, vectors: Tensor) -> None:
        """Take the statistics of `[N, H]`."""
        deviation, mean = torch.std_mean(vectors.float(), 0, correction=0)
        if mean.norm() > deviation.norm():
            self.mean.copy_(mean)
            self.scale.copy_(SPREAD / deviation.clamp(min=_LEAST_DEVIATION))
        self.is_fitted.fill_(1)

    def forward(self, vectors: Tensor) -> Tensor:
        """`[..., H]` to the same, in float32."""
        return (vectors - self.mean) * self.scale
