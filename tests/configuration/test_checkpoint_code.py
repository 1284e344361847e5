"""A checkpoint loads where this package is absent."""

import json

from support.documents import FLAT, TEXTS, parse_lines, triples
from support.programs import run_without_checkout

SCRIPT = """
import importlib.util, json, sys
assert importlib.util.find_spec("relweave") is None
from transformers import AutoModel, AutoProcessor, pipeline

texts, results = json.loads(sys.argv[1]), []
for number, folder in enumerate(sys.argv[2:]):
    model = AutoModel.from_pretrained(folder, trust_remote_code=True)
    processor = AutoProcessor.from_pretrained(folder, trust_remote_code=True)
    inputs = processor(texts, return_tensors="pt")
    model.save_pretrained(f"again{number}")
    processor.save_pretrained(f"again{number}")
    results.append({
        "class": type(model).__name__,
        "model": processor.post_process_relation_extraction(model(**inputs), inputs),
        "float32": pipeline("relation-extraction", model=folder, trust_remote_code=True)(texts),
        "bfloat16": pipeline("relation-extraction", model=folder, trust_remote_code=True, dtype="bfloat16")(texts),
        "saved again": pipeline("relation-extraction", model=f"again{number}", trust_remote_code=True)(texts),
    })
print(json.dumps(results))
"""


def test_auto_classes_and_pipeline_give_what_the_command_gives(checkpoints, command, tmp_path):
    folders = [checkpoints("unire"), checkpoints("react")]
    env = {"HF_MODULES_CACHE": str(tmp_path / "modules"), "HF_HUB_OFFLINE": "1"}
    results = json.loads(run_without_checkout("-c", SCRIPT, json.dumps(TEXTS), *folders, env=env, cwd=tmp_path))
    assert [result["class"] for result in results] == ["UnireEntityFactorForTableFilling", "ReactForRelationExtraction"]
    texts = [word for text in TEXTS for word in ("--text", text)]
    for folder, result in zip(folders, results, strict=True):
        for dtype in ("float32", "bfloat16"):
            assert result[dtype] == parse_lines(command("extract", folder, "--dtype", dtype, *texts).out)
        assert result["model"] == result["saved again"] == result["float32"]
        assert list(map(triples, result["model"])) == list(map(triples, FLAT))
