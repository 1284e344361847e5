"""The files of a dataset's repository: Parquet, a card, and the builder's source."""

import inspect
import shutil
from collections import Counter
from pathlib import Path
from typing import Any

from huggingface_hub import DatasetCardData

from relweave.datasets_scripts.builders import to_dataset
from relweave.datasets_scripts.corpus import Corpus
from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.reading import read_splits
from relweave.hub.cards import render
from relweave.inspection.language import guess_language
from relweave.messages import tell
from relweave.sources import builder_of


def write_dataset(data: Any, repo: str, folder: Path, reading: dict[str, Any]) -> None:
    """Write the repository's files. Of a dataset that may not be redistributed, no row is even read."""
    builder = builder_of(data)
    splits: dict[str, Corpus] = {}
    if builder is None or builder.redistributable:
        found = read_splits(data, **reading)
        splits = {"validation" if name == "dev" else name: corpus for name, corpus in found.items()}
    else:
        tell(f"{builder.license} Only the builder and the card are published.")
    if any("duie" in corpus.format for corpus in splits.values()):
        raise InputError(
            "this is in the format of DuIE, which may not be redistributed. Push `duie` to publish its builder, or, "
            "if the data is your own, convert it first"
        )

    for name, corpus in splits.items():
        tell(*corpus.findings.lines())
        to_dataset(corpus).to_parquet(folder / f"{name}.parquet")
    if builder is not None:
        # Any other name could equal the repository's, and `load_dataset` refuses a repository that has such a script.
        name = "builder_source.py" if repo.rpartition("/")[2] == "builder" else "builder.py"
        shutil.copyfile(inspect.getfile(builder), folder / name)

    documents = [document for corpus in splits.values() for document in corpus]
    files = [{"split": name, "path": f"{name}.parquet"} for name in splits]
    metadata = DatasetCardData(
        language=[builder.language if builder else guess_language(documents)],
        task_categories=["token-classification"],
        tags=["relweave", "relation-extraction"],
        configs=[{"config_name": "default", "data_files": files}] if files else None,
    )
    body = render(
        "dataset_card.md.jinja",
        repo=repo,
        builder=builder,
        splits=splits,
        entity_types=Counter(entity["type"] for document in documents for entity in document.get("entities", [])),
        relation_types=Counter(link["type"] for document in documents for link in document.get("relations", [])),
        symmetric=sorted({name for corpus in splits.values() for name in corpus.symmetric}),
    )
    (folder / "README.md").write_text(f"---\n{metadata.to_yaml()}\n---\n\n{body}", encoding="utf-8")
