"""Add `entities` and `relations` columns to a dataset with `Dataset.map`.

python examples/map_dataset.py MODEL
"""

import sys
from typing import Any

from datasets import Dataset, Features

import relweave
from relweave.datasets_scripts.builders import FEATURES

COLUMNS = ("entities", "relations")


def main(model: str) -> None:
    extract = relweave.load(model)

    def add_columns(batch: dict[str, list[Any]]) -> dict[str, list[Any]]:
        documents = extract(batch["text"])
        return {column: [document[column] for document in documents] for column in COLUMNS}

    dataset = Dataset.from_dict({"text": ["It rained.", "Ada Lovelace was born in London."]})
    # Give the features, since they cannot be inferred from a batch in which nothing was found.
    features = Features({**dataset.features, **{column: FEATURES[column] for column in COLUMNS}})
    for row in dataset.map(add_columns, batched=True, features=features):
        names = [entity["text"] for entity in row["entities"]]
        print(row["text"], [(names[link["head"]], link["type"], names[link["tail"]]) for link in row["relations"]])


if __name__ == "__main__":
    main(*sys.argv[1:])
