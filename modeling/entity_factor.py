"""Algorithm 1 of the Entity Factor paper."""

import torch
from torch import Tensor


def entity_factor(scores: Tensor, mask: Tensor) -> Tensor:
    """Return the factor `w` of each cell (eq. 4), `[B, W, W]`.

    With N words, of which m are predicted null, n = m(2N - m - 1) cells off the diagonal lie in the row or column
    of a null word. Their factor is exp(n / N²), and every other cell's is one.

    Args:
        scores: `[B, W, W, labels]`, label 0 being null.
        mask: `[B, W]`, true for real words.
    """
    null = (scores.diagonal(dim1=1, dim2=2).argmax(1) == 0) & mask
    words, nulls = mask.sum(1), null.sum(1)
    factor = torch.exp(nulls * (2 * words - nulls - 1) / words**2)
    diagonal = torch.eye(mask.shape[1], dtype=torch.bool, device=mask.device)
    return torch.where((null[:, :, None] | null[:, None, :]) & ~diagonal, factor[:, None, None], 1.0)
