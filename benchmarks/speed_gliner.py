"""One row of `speed.py`, run in gliner's environment: its relation model on a checkpoint's encoder and labels.

Its weights are untrained and its threshold is one, so nothing is decoded. A trained model would be slower.
The ONNX export of its relation model fails on other shapes than the traced one. So the ONNX rows run its entity model
with the relation types as further labels, which is the same prompt and less work. They run on the CPU, and the others
on a GPU if there is one. All but `plain` sort the texts by length.
"""

import json
import sys
from pathlib import Path

import torch
from gliner import GLiNER
from measuring import read_lines, time_extractor
from transformers import AutoConfig, AutoModel, AutoTokenizer

OPTIONS = {
    "plain": {},
    "sorted": {},
    "bfloat16": {"dtype": torch.bfloat16},
    "batch-64": {"dtype": torch.bfloat16, "batch_size": 64},
    "batch-256": {"dtype": torch.bfloat16, "batch_size": 256},
    "onnx": {"load_onnx_model": True},
    "onnx-int8": {"load_onnx_model": True, "onnx_model_file": "model_quantized.onnx"},
}


def prepare(checkpoint: str, encoder_config: dict[str, object], folder: Path, onnx: bool) -> None:
    encoder = folder / "encoder"
    AutoModel.from_config(AutoConfig.for_model(**encoder_config)).save_pretrained(encoder)
    AutoTokenizer.from_pretrained(checkpoint, trust_remote_code=False).save_pretrained(encoder)
    GLiNER.from_config({"model_name": str(encoder), "relations_layer": "dot"}).save_pretrained(folder / "torch")
    if onnx:
        entity_model = GLiNER.from_config({"model_name": str(encoder)})
        entity_model.save_pretrained(folder / "onnx")
        entity_model.export_to_onnx(folder / "onnx", quantize=True)


def main(checkpoint: str, data: str, path: str, *prepared: str) -> None:
    config = json.loads(Path(checkpoint, "config.json").read_bytes())
    folder = Path(data).with_name("gliner")
    if path == "prepare":
        return prepare(checkpoint, config["encoder_config"], folder, any("onnx" in name for name in prepared))
    options = dict(OPTIONS[path])
    batch_size = options.pop("batch_size", 8)
    labels, runtime = [config["entity_types"], config["relation_types"]], "torch"
    if "load_onnx_model" in options:
        from onnxruntime import SessionOptions

        options["session_options"] = session = SessionOptions()
        session.intra_op_num_threads = torch.get_num_threads()
        labels, runtime = [labels[0] + labels[1]], "onnx"
    elif torch.cuda.is_available():
        options["map_location"] = "cuda"
    model = GLiNER.from_pretrained(str(folder / runtime), **options).eval()

    def extract(texts: list[str]) -> object:
        ordered = texts if path == "plain" else sorted(texts, key=len)
        return model.inference(ordered, *labels, threshold=1.0, batch_size=batch_size)

    print(json.dumps(time_extractor(extract, [document["text"] for document in read_lines(data)])[0]))


if __name__ == "__main__":
    main(*sys.argv[1:])
