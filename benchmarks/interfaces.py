"""Sentences per second through the command, the pipeline and the model, beside the bare encoder.

python benchmarks/interfaces.py MODEL DATA
"""

import sys
import time
from collections.abc import Callable
from statistics import median

import torch
from measuring import run_command

import relweave


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def main(model: str, data: str) -> None:
    texts = [document["text"] for document in relweave.read(data)]
    extract = relweave.load(model)
    processor, encoder = extract.processor, relweave.load(model, dtype="float32").model.encoder

    @torch.inference_mode()
    def bare_encoder() -> None:
        for first in range(0, len(texts), 32):
            batch = processor.tokenizer(texts[first : first + 32], padding=True, return_tensors="pt")
            encoder(**batch.to(encoder.device))

    def through_model() -> None:
        inputs = processor(texts, return_tensors="pt").to(extract.device)
        processor.post_process_relation_extraction(extract.model(**inputs), inputs)

    latency = median(seconds(lambda: extract(texts[0])) for _ in range(21))
    print(f"One sentence through the pipeline: {1000 * latency:.0f} ms")
    start_up = run_command("extract", model, "--text", "").seconds
    times = {
        "bare encoder (float32, batches of 32 in file order)": seconds(bare_encoder),
        "model and processor": seconds(through_model),
        "pipeline": seconds(lambda: extract(texts)),
        f"command, after a start-up of {start_up:.1f} s": run_command("extract", model, data).seconds - start_up,
    }
    for name, taken in times.items():
        print(f"{name}: {len(texts) / taken:.0f} per second, {next(iter(times.values())) / taken:.1f}x")


if __name__ == "__main__":
    main(*sys.argv[1:])
