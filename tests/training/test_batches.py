import pytest
from hypothesis import given
from hypothesis import strategies as st

from relweave.training.batches import TrainingBatches
from relweave.training.rewriting import Rewriter

ROWS = [{"input_ids": [number] * (1 + number % 7)} for number in range(41)]


def batches(rows=ROWS, step_size=6, epoch=0, **options):
    made = TrainingBatches(
        Rewriter(rows, 512, 0), lambda part: {"rows": [row["input_ids"][0] for row in part]}, step_size, 1, **options
    )
    made.set_epoch(epoch)
    return made


@given(st.integers(1, 41), st.integers(1, 9), st.integers(1, 3), st.integers(1, 3))
def test_every_division_of_a_step_weighs_its_rows_equally(count, size, processes, accumulation):
    shares = [
        batches(ROWS[:count], size, process=process, processes=processes, accumulation=accumulation)
        for process in range(processes)
    ]
    assert all(len(list(share)) == len(share) for share in shares)
    whole = list(batches(ROWS[:count], size))
    assert sorted(row for step in whole for row in step["rows"]) == list(range(count))
    for number, step in enumerate(whole):
        parts = [part for share in shares for part in list(share)[number * accumulation :][:accumulation]]
        weights = {
            row: part["loss_weight"] / len(part["rows"]) / len(parts)
            for part in parts
            if part["loss_weight"]
            for row in part["rows"]
        }
        assert weights == pytest.approx(dict.fromkeys(step["rows"], 1 / len(step["rows"])))


def test_epochs_differ_and_can_be_entered_midway():
    assert list(batches(epoch=0)) != list(batches(epoch=1))
    assert list(batches(epoch=1).after(3)) == list(batches(epoch=1))[3:]
