"""One row of `speed.py`: the bare encoder, the model with its processor, or the pipeline."""

import json
import sys
from functools import partial
from typing import Any

import torch
from measuring import read_lines, time_extractor, timed

import relweave
from relweave.loading import quieten_transformers


@torch.inference_mode()
def bare_encoder(pipeline: Any, texts: list[str]) -> None:
    """A text that is too long for the encoder is cut into consecutive pieces."""
    tokenizer, encoder = pipeline.processor.tokenizer, pipeline.model.encoder
    pieces = {"truncation": True, "max_length": pipeline.processor.max_tokens, "return_overflowing_tokens": True}
    for first in range(0, len(texts), 32):
        batch = tokenizer(texts[first : first + 32], padding=True, return_tensors="pt", **pieces).to(encoder.device)
        encoder(batch["input_ids"], batch["attention_mask"]).last_hidden_state.cpu()


def through_model(pipeline: Any, texts: list[str]) -> Any:
    inputs = pipeline.processor(texts, return_tensors="pt").to(pipeline.device)
    return pipeline.processor.post_process_relation_extraction(pipeline.model(**inputs), inputs)


def main(path: str, model: str, data: str, backend: str) -> None:
    quieten_transformers()
    documents = read_lines(data)
    pipeline = relweave.load(model, backend=backend, dtype="float32" if path == "bare" else "auto")
    in_encoder = [0.0]
    token_vectors = pipeline.model.token_vectors

    def watched(*inputs: torch.Tensor) -> torch.Tensor:
        seconds, vectors = timed(lambda: token_vectors(*inputs))
        in_encoder[0] += seconds
        return vectors

    def extract(texts: list[str]) -> Any:
        in_encoder[0] = 0.0
        return {"bare": partial(bare_encoder, pipeline), "model": partial(through_model, pipeline)}.get(path, pipeline)(
            texts
        )

    pipeline.model.token_vectors = watched
    figures, found = time_extractor(extract, [document["text"] for document in documents])
    if found and pipeline.device.type == "cpu":
        figures["outside"] = 1 - in_encoder[0] / figures["seconds"]
    if found and "relations" in documents[0]:
        config = pipeline.model.config
        figures["f1"] = relweave.score(documents, found, config.symmetric_relations)[config.main_score]
    print(json.dumps(figures))


if __name__ == "__main__":
    main(*sys.argv[1:])
