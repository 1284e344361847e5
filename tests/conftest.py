import os
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

# One thread: the models are tiny, and results then match those of child processes to the bit.
os.environ["OMP_NUM_THREADS"] = "1"
os.environ["HF_UPDATE_DOWNLOAD_COUNTS"] = "0"
# An inherited timeout of over 24 days overflows in httpcore2 2.19.
os.environ["HF_HUB_ETAG_TIMEOUT"] = "300"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_data():
    if not os.environ.get("RELWEAVE_DATA"):
        pytest.skip("RELWEAVE_DATA is not set")
    return Path(os.environ["RELWEAVE_DATA"])


@pytest.fixture(scope="session")
def encoders(tmp_path_factory):
    """A function from a family's name to the folder of a tiny encoder."""
    from support.encoders import save_encoder

    return cache(lambda family: save_encoder(family, tmp_path_factory.mktemp(family)))


@pytest.fixture(scope="session")
def encoder(encoders):
    return encoders("bert")


@pytest.fixture(scope="session")
def flat_file(tmp_path_factory):
    from support.documents import FLAT, write_documents

    return write_documents(tmp_path_factory.mktemp("data") / "flat.jsonl", FLAT)


@pytest.fixture(scope="session")
def checkpoints(encoder, flat_file, tmp_path_factory):
    """A function from a model's name to a checkpoint that knows `FLAT` by heart."""
    import relweave
    from support.documents import SYMMETRIC

    @cache
    def checkpoint(name):
        out = tmp_path_factory.mktemp("checkpoints") / name
        quick = {"epochs": 150, "learning_rate": 5e-3, "head_learning_rate": 5e-3, "save_steps": 50}
        relweave.train(flat_file, out, dev=flat_file, model=name, encoder=encoder, symmetric=SYMMETRIC, **quick)
        return out

    return checkpoint


@pytest.fixture
def command(capfd):
    """Run `relweave ...` in this process, expecting an exit status, and return what it printed."""
    from relweave.cli.main import main

    def run(*arguments, status=0):
        capfd.readouterr()
        returned = main([str(argument) for argument in arguments])
        printed = capfd.readouterr()
        assert returned == status, printed.err
        return printed

    return run


@pytest.fixture(scope="module")
def browser():
    from support.browser import chromium

    with chromium() as running:
        yield running
