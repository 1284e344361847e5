from unittest.mock import Mock

import pytest


@pytest.mark.parametrize(
    "line",
    [
        "teacher data a b --out o --seed 7 --learning_rate 0.5 --max_steps -1 --bf16",
        "--learning_rate 0.5 teacher --max_steps -1 data --seed 7 a --bf16 --out o b",
        "teacher data --learning_rate=0.5 a --bf16 true b --max_steps -1 --seed 7 --out o",
    ],
)
def test_trainer_fields_may_stand_anywhere(command, monkeypatch, line):
    monkeypatch.setattr("relweave.training.distilling.distill", distill := Mock())
    command("distill", *line.split())
    assert distill.call_args.args == ("teacher", "data", "o")
    given = {"texts": ["a", "b"], "seed": 7, "learning_rate": 0.5, "max_steps": -1, "bf16": True}
    assert given.items() <= distill.call_args.kwargs.items()
    assert "weight_decay" not in distill.call_args.kwargs


def test_a_misspelt_field_is_named(command):
    assert "--learning_rat is neither" in command("train", "data", "--out", "o", "--learning_rat", 1, status=1).err
