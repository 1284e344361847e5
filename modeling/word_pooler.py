"""From tokens to words."""

import torch
from torch import Tensor, nn


class WordPooler(nn.Module):
    """A word's vector is the mean of its tokens'. A forward hook here sees all that a head is given."""

    def forward(self, tokens: Tensor, word_ids: Tensor) -> tuple[Tensor, Tensor]:
        """`[B, T, H]` and `[B, T]` to the words, `[B, W, H]` in float32, and the mask of real words."""
        members = word_ids[:, None] == torch.arange(int(word_ids.max()) + 1, device=word_ids.device)[:, None]
        counts = members.sum(2, keepdim=True)
        with torch.autocast(tokens.device.type, enabled=False):
            return (members / counts.clamp(min=1)).float() @ tokens.float(), counts[..., 0] > 0
