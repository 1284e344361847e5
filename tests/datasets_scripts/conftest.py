import json

import pytest


@pytest.fixture
def save(tmp_path):
    """Write bytes, text, or records as JSON Lines, and return the path."""

    def save(name, content):
        if isinstance(content, list):
            content = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in content)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def triples():
    """A document's relations as strings."""

    def triples(document):
        names = [entity["text"] for entity in document["entities"]]
        return [(names[one["head"]], one["type"], names[one["tail"]]) for one in document["relations"]]

    return triples


@pytest.fixture
def spans():
    """A document's entities as start, end and type."""
    return lambda document: [(one["start"], one["end"], one["type"]) for one in document["entities"]]


@pytest.fixture
def found():
    """How many findings of a corpus have these words in their cause."""
    return lambda corpus, words: sum(count for cause, count in corpus.findings.counts().items() if words in cause)
