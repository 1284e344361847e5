"""Extracting from a corpus of any size: in constant memory, over several processes, and resumably."""

import hashlib
import json
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

from accelerate.utils import gather_object
from filelock import FileLock, Timeout
from tqdm import tqdm

from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.writing import document_line
from relweave.messages import is_first_process, tell
from relweave.processes import join_processes, on_first_process, process_count
from relweave.processing.document import Document
from relweave.processing.pipeline import RelationExtractionPipeline, group_documents

Group = list[Document]


def extract_corpus(pipeline: RelationExtractionPipeline, texts: Iterable[Document], out: Path | None) -> None:
    """Write one document for each text, in order, to `out` or to standard output.

    Results gather in a hidden file beside `out`, which takes its name at the end. If one is there from a broken run of
    the same model, the documents in it that match the input are kept. Only the first process reads and writes.
    """
    groups = group_documents(texts)
    if not is_first_process():
        _run(pipeline, groups, None)
    elif out is None:
        _run(pipeline, groups, sys.stdout.buffer)
    elif out.exists() and not out.is_file():
        with out.open("wb") as device:
            _run(pipeline, groups, device)
    else:
        out = out.resolve()
        out.parent.mkdir(parents=True, exist_ok=True)
        partial = out.with_name(f".{out.name}.{_fingerprint(pipeline)}.partial")
        lock = Path(f"{partial}.lock")
        try:
            with FileLock(lock, blocking=False), partial.open("a+b") as sink:
                done, groups = _resume(sink, groups)
                _run(pipeline, groups, sink, done)
        except Timeout:
            raise InputError(f"{out}: another extraction is writing this file") from None
        partial.replace(out)
        lock.unlink(missing_ok=True)


def _run(pipeline: RelationExtractionPipeline, groups: Iterator[Group], sink: BinaryIO | None, done: int = 0) -> None:
    """Deal out one group to each process, and write their results, until the groups run out."""
    count = process_count()
    index = join_processes().process_index if count > 1 else 0
    rounds = iter(lambda: on_first_process(lambda: list(islice(groups, count))), [])
    with tqdm(desc="Extracting", unit=" documents", initial=done, delay=1, mininterval=1, disable=sink is None) as bar:
        for found in pipeline.by_group(dealt[index] if index < len(dealt) else [] for dealt in rounds):
            lines = list(map(document_line, found))
            if count > 1:
                lines = gather_object(lines)
            if sink is not None:
                sink.write("".join(lines).encode())
                sink.flush()
                bar.update(len(lines))


def _resume(sink: BinaryIO, groups: Iterator[Group]) -> tuple[int, Iterator[Group]]:
    """Keep the whole groups that the file already has, and return their size and the groups that remain.

    Resuming at a group's start gives the same batches as an unbroken run, and so the same output.
    """
    sink.seek(0)
    done = size = 0
    for group in groups:
        if not all(_holds(sink.readline(), document) for document in group):
            groups = chain([group], groups)
            break
        done, size = done + len(group), sink.tell()
    sink.truncate(size)
    if done:
        tell(f"Resuming after {done} documents")
    return done, groups


def _holds(line: bytes, document: Document) -> bool:
    try:
        written = json.loads(line)
    except ValueError:
        return False
    return line.endswith(b"\n") and (written["id"], written["text"]) == (document["id"], document["text"])


def _fingerprint(pipeline: RelationExtractionPipeline) -> str:
    """Tell models apart. Any training changes the head, so the far larger encoder need not be read."""
    model = pipeline.model
    settings = (model.config.to_json_string(), pipeline.processor.to_json_string(), model.dtype, not model.backend)
    digest = hashlib.sha256(str(settings).encode())
    for tensor in model.relation_head.state_dict().values():
        digest.update(tensor.cpu().numpy().tobytes())
    return digest.hexdigest()[:12]
