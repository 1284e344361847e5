import pytest
import torch

from relweave.modeling.pair_scorer import range_maxima


@pytest.mark.parametrize("words", [1, 2, 7, 8, 9])
def test_range_maxima_are_those_of_the_slices(words):
    values = torch.randn(2, words, 3, generator=torch.Generator().manual_seed(0))
    ranges = torch.cartesian_prod(torch.arange(2), torch.arange(words + 1), torch.arange(words + 1))
    expected = [values[row, start:end].amax(0) if end > start else torch.zeros(3) for row, start, end in ranges]
    assert range_maxima(values)(*ranges.T).equal(torch.stack(expected))
