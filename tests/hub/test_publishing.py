"""The real `huggingface_hub` client against a double on loopback. Each program starts with an empty cache."""

import json
import re

import pytest
from huggingface_hub import DatasetCard, ModelCard

from support.documents import FLAT, TEXTS, triples, write_documents
from support.hub_double import TOKEN, HubDouble
from support.programs import run_python, run_without_checkout

LOOPBACK_ONLY = """
import json, os, sys
def guard(event, arguments):
    if event in ("socket.getaddrinfo", "socket.connect"):
        address = arguments[0] if event == "socket.getaddrinfo" else arguments[1][0]
        if address != "127.0.0.1":
            print("contacted", address, file=sys.stderr)
            os._exit(1)
sys.addaudithook(guard)
import datasets
datasets.config.USE_PARQUET_EXPORT = False
"""

PUBLISH = """
import relweave
from transformers import AutoModel
from relweave.cli.main import main
unire, react, splits, encoder, duie = sys.argv[1:]
for words in (
    [unire, "me/unire"], [react, "me/react", "--public"], [splits, "me/facts"], [f"webnlg@{splits}", "me/webnlg"],
    ["duie", "me/duie"], ["metric", "me/relation-scores"],
):
    assert main(["push", *words]) == 0
assert main(["push", duie, "me/leak"]) == 1
relweave.load(react).push_to_hub("me/pipeline")
AutoModel.from_pretrained(unire).push_to_hub("me/model")
relweave.train("me/facts", "further", start_from="me/unire", epochs=1, push_to_hub=True)

model, processor = relweave.load("me/react").model, relweave.load("me/react").processor
args = relweave.RelationExtractionArguments("own", num_train_epochs=1, push_to_hub=True, save_strategy="epoch")
data = relweave.read(splits)
trainer = relweave.RelationExtractionTrainer(model, args, processing_class=processor, train_dataset=data)
trainer.train()
"""

MODELS = ["unire", "react", "pipeline", "model", "further", "own"]

LOAD = """
import evaluate
from transformers import AutoModel, AutoProcessor, pipeline
texts, names = json.loads(sys.argv[1]), sys.argv[2:]
found = {name: pipeline("relation-extraction", model=f"me/{name}", trust_remote_code=True)(texts) for name in names}
model = AutoModel.from_pretrained("me/react", trust_remote_code=True)
processor = AutoProcessor.from_pretrained("me/react", trust_remote_code=True)
inputs = processor(texts, return_tensors="pt")
found["auto"] = processor.post_process_relation_extraction(model(**inputs), inputs)
data = {name: list(split) for name, split in datasets.load_dataset("me/facts").items()}
scores = evaluate.load("me/relation-scores").compute(predictions=found["unire"], references=data["train"])
print(json.dumps({"found": found, "data": data, "scores": scores}))
"""


@pytest.fixture(scope="module")
def hub(checkpoints, encoder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("publisher")
    (folder / "splits").mkdir()
    write_documents(folder / "splits" / "train.jsonl", FLAT)
    write_documents(folder / "splits" / "dev.jsonl", FLAT[:2])
    triple = {"subject": "鲁迅", "predicate": "住", "object": "上海", "subject_type": "人", "object_type": "地"}
    duie = write_documents(folder / "rows.json", [{"text": TEXTS[3], "spo_list": [triple]}])
    stray = write_documents(checkpoints("unire") / "predictions.jsonl", FLAT)
    with HubDouble() as double:
        sources = (checkpoints("unire"), checkpoints("react"), folder / "splits", encoder, duie)
        try:
            run_python("-c", LOOPBACK_ONLY + PUBLISH, *sources, env=double.environment(folder / "cache"), cwd=folder)
        finally:
            stray.unlink()
        yield double
        double.shutdown()


@pytest.fixture(scope="module")
def stranger(hub, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stranger")
    words = ("-c", LOOPBACK_ONLY + LOAD, json.dumps(TEXTS), *MODELS)
    return json.loads(run_without_checkout(*words, env=hub.environment(folder / "cache"), cwd=folder))


@pytest.mark.parametrize("name", [*MODELS, "auto"])
def test_a_stranger_loads_models_by_id(stranger, name):
    assert list(map(triples, stranger["found"][name])) == list(map(triples, FLAT))


def test_a_stranger_loads_the_dataset_and_the_metric(stranger):
    assert list(map(triples, stranger["data"]["train"])) == list(map(triples, FLAT))
    assert [row["id"] for row in stranger["data"]["validation"]] == ["ada", "curie"]
    assert (stranger["scores"]["documents"], stranger["scores"]["relation_strict_f1"]) == (5, 100)


def test_repositories_are_private_unless_asked(hub):
    assert [name for (_, name), repository in hub.repositories.items() if not repository.private] == ["me/react"]


@pytest.mark.parametrize("name", MODELS)
def test_only_the_checkpoint_is_uploaded(hub, name, tmp_path_factory):
    files = hub.repositories["model", f"me/{name}"].files
    assert {path.rpartition(".")[2] for path in files} == {"json", "md", "py", "safetensors"}
    for secret in (TOKEN, str(tmp_path_factory.getbasetemp()), "Marie Curie"):
        assert not any(secret.encode() in content for content in files.values())
    assert f'\nrepo = "me/{name}"\n' in files["README.md"].decode()


def test_the_card_names_public_sources(hub):
    card = ModelCard(hub.repositories["model", "me/further"].files["README.md"].decode())
    assert (card.data.base_model, card.data.datasets) == ("me/unire", ["me/facts"])


def test_a_builders_dataset_has_its_source_and_credit(hub):
    files = hub.repositories["dataset", "me/webnlg"].files
    assert files.keys() == {"README.md", "builder.py", "train.parquet", "validation.parquet"}
    assert b"class Webnlg" in files["builder.py"]
    assert "Gardent" in DatasetCard(files["README.md"].decode()).text


def test_duie_is_never_uploaded(hub):
    assert hub.repositories["dataset", "me/duie"].files.keys() == {"README.md", "builder.py"}
    assert ("dataset", "me/leak") not in hub.repositories


def test_the_metrics_example_runs_on_the_local_script_too(hub, tmp_path):
    card = hub.repositories["space", "me/relation-scores"].files["README.md"].decode()
    code = re.search(r"```python\n(.*?)```", card, re.DOTALL)[1]
    local = "from relweave.metrics import METRIC_SCRIPT\n" + code.replace('"me/relation-scores"', "METRIC_SCRIPT")
    assert run_python("-c", LOOPBACK_ONLY + code + local, env=hub.environment(tmp_path)) == "100.0\n100.0\n"
