"""Two real CPU processes against one."""

import pytest
import torch
import yaml

import relweave
from support.documents import FLAT
from support.models import DESIGNS
from support.programs import ROOT, run_on_two_processes, run_python
from training.gradients_worker import measure


def test_gradients_scores_and_extractions_are_those_of_one_process(encoder, checkpoints, tmp_path):
    worker = (ROOT / "tests/training/gradients_worker.py", encoder, checkpoints("unire"), tmp_path)
    run_on_two_processes(*worker, env={"PYTHONPATH": str(ROOT / "tests")})
    one = measure(encoder, checkpoints("unire"), str(tmp_path), accumulation=1)
    assert one["world_size"] == 1
    assert [len(steps) for steps in one["gradients"].values()] == [2, 1] * len(DESIGNS)
    for rank in (0, 1):
        two = torch.load(tmp_path / f"{rank}.pt")
        assert two["world_size"] == 2
        torch.testing.assert_close(two["gradients"], one["gradients"], rtol=1e-3, atol=1e-4)
        assert two["scores"] == one["scores"]
        assert two["scores"]["eval_documents"] == 5
        assert two["extractions"] == one["extractions"]


@pytest.mark.parametrize(("name", "options"), [("unire", ()), ("react", ("--bf16", "--gradient_checkpointing"))])
def test_the_example_runs_under_torchrun(encoder, flat_file, tmp_path, name, options):
    words = (flat_file, "--model", name, "--encoder", encoder, "--epochs", 2, "--out", tmp_path, *options)
    assert run_on_two_processes(ROOT / "examples/train.py", *words) == ""
    assert "| `batch_size` | 8 |" in (tmp_path / "README.md").read_text()
    assert len(relweave.load(tmp_path)(FLAT)) == 5


def test_the_example_runs_under_accelerate(encoder, flat_file, tmp_path):
    words = (flat_file, "--encoder", encoder, "--epochs", 1, "--out", tmp_path)
    run_python("-m", "accelerate.commands.launch", ROOT / "examples/train.py", *words)
    assert len(relweave.load(tmp_path)(FLAT)) == 5


@pytest.mark.parametrize(("name", "machines"), [("multi_gpu", 1), ("multi_node", 2)])
def test_accelerate_reads_the_shipped_configurations(name, machines):
    from accelerate.commands.config.config_args import load_config_from_file

    path = ROOT / "examples/accelerate" / f"{name}.yaml"
    config = load_config_from_file(str(path))
    assert (config.distributed_type, config.num_machines) == ("MULTI_GPU", machines)
    assert yaml.safe_load(path.read_text()).keys() <= vars(config).keys()
