"""Installed outside the checkout, the package trains and extracts."""

import shutil
import subprocess

import pytest

from support.documents import FLAT, parse_lines
from support.programs import ROOT, run_python, run_without_checkout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the sources as they are now."""
    folder = tmp_path_factory.mktemp("clone") / "relweave"
    leave = shutil.ignore_patterns(".*", "runs", "build", "dist", "*.egg-info", "__pycache__")
    shutil.copytree(ROOT, folder, symlinks=True, ignore=leave)
    author = ("-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
    for words in (("init",), ("add", "."), (*author, "commit", "-m", "Sources")):
        subprocess.run(["git", *words], cwd=folder, check=True, capture_output=True)
    return folder


@pytest.mark.parametrize(("source", "name"), [("wheel", "unire"), ("git", "react")])
def test_it_trains_and_extracts(repository, encoder, flat_file, tmp_path, source, name):
    if source == "wheel":
        run_python("-m", "build", "--no-isolation", "--outdir", tmp_path / "dist", repository, cwd=tmp_path)
    wanted = next(tmp_path.glob("dist/*.whl")) if source == "wheel" else f"git+{repository.as_uri()}"
    site = tmp_path / "site"
    run_python("-m", "pip", "install", "--no-deps", "--no-index", "--no-build-isolation", "--target", site, wanted)

    def modules(folder):
        return {path.relative_to(folder) for path in folder.rglob("*") if path.suffix in (".py", ".jinja", ".typed")}

    sources = shutil.copytree(repository / "src/relweave", tmp_path / "sources")
    assert modules(site / "relweave") == modules(sources)

    def relweave(*words):
        return run_without_checkout(site / "bin/relweave", *words, installed=site, cwd=tmp_path)

    relweave("train", flat_file, "--model", name, "--encoder", encoder, "--epochs", 1, "--out", "model")
    assert [one["id"] for one in parse_lines(relweave("extract", "model", flat_file))] == [one["id"] for one in FLAT]
