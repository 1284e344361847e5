"""The layers that mix neighbouring words. Each maps `[B, W, D]` to `[B, W, width]` and reads no padding."""

import torch
from torch import Tensor, nn


class NoContext(nn.Module):
    """Leaves the encoder's vectors as they are."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.width = inputs

    def forward(self, features: Tensor, mask: Tensor) -> Tensor:
        return features


class Lstm(nn.Module):
    """A forward LSTM."""

    def __init__(self, inputs: int, size: int) -> None:
        super().__init__()
        self.width = size
        self.lstm = nn.LSTM(inputs, size, batch_first=True)

    def forward(self, features: Tensor, mask: Tensor) -> Tensor:
        return self.lstm(features)[0]


class BiLstm(nn.Module):
    """Eq. 10 and 23. Rows are reversed within their length, since packed sequences miss the fused CPU kernel."""

    def __init__(self, inputs: int, size: int) -> None:
        super().__init__()
        self.width = 2 * size
        self.forwards, self.backwards = Lstm(inputs, size), Lstm(inputs, size)

    def forward(self, features: Tensor, mask: Tensor) -> Tensor:
        cells = torch.arange(mask.numel(), device=mask.device).view_as(mask)
        mirror = torch.where(mask, 2 * cells[:, :1] + mask.sum(1, keepdim=True) - 1 - cells, cells).flatten()

        def reverse(rows: Tensor) -> Tensor:
            return rows.flatten(0, 1).index_select(0, mirror).view(rows.shape)

        return torch.cat([self.forwards(features, mask), reverse(self.backwards(reverse(features), mask))], 2)


class Cnn(nn.Module):
    """A convolution over three words."""

    def __init__(self, inputs: int, size: int) -> None:
        super().__init__()
        self.width = 2 * size
        self.convolution = nn.Conv1d(inputs, self.width, kernel_size=3, padding=1)

    def forward(self, features: Tensor, mask: Tensor) -> Tensor:
        return self.convolution((features * mask[..., None]).mT).mT.relu()


CONTEXT_LAYERS: dict[str, type[Lstm | BiLstm | Cnn]] = {"bilstm": BiLstm, "lstm": Lstm, "cnn": Cnn}
