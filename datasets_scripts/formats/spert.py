"""SpERT: `tokens`, `entities` by token offsets with exclusive ends, and `relations` by entity index."""

from collections.abc import Mapping
from pathlib import Path

from relweave.datasets_scripts.draft import Draft
from relweave.datasets_scripts.fields import Record, has, has_list, integer, optional_string, records, score
from relweave.datasets_scripts.files.json_rows import json_rows
from relweave.datasets_scripts.files.text import read_lines
from relweave.datasets_scripts.formats.base import Format
from relweave.datasets_scripts.formats.tokens import (
    TokenSpans,
    add_indexed_relations,
    counts_tokens,
    joined_tokens,
    tokens_of,
)


def _recognises(record: Record) -> bool:
    return has_list(record, "tokens", "words") and (not has(record, "text") or counts_tokens(record) is True)


def _annotate(record: Record, draft: Draft) -> None:
    if not has(record, "entities", "relations"):
        draft.leave_unannotated()
    spans = TokenSpans(tokens_of(record), draft)
    for index, entity in enumerate(records(record, "entities")):
        type = optional_string(entity, "type", "label")
        spans.add(index, integer(entity, "start"), integer(entity, "end"), type, score(entity))
    add_indexed_relations(record, draft)


def declared_symmetric(folder: Path) -> set[str]:
    """The relations that a types file such as `scierc_types.json` marks as symmetric."""
    symmetric = set()
    for path in *folder.glob("types.json"), *folder.glob("[!.]*[._-]types.json"):
        for _, types in json_rows(read_lines(path), str(path)):
            relations = types.get("relations")
            for name, details in relations.items() if isinstance(relations, Mapping) else ():
                if isinstance(details, Mapping) and details.get("symmetric") is True:
                    symmetric.add(name)
    return symmetric


FORMAT = Format("spert", _recognises, _annotate, joined_tokens, symmetric=declared_symmetric)
