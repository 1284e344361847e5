"""What the writers share."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from relweave.datasets_scripts.findings import Findings
from relweave.processing.document import Document, Relation, is_annotated

_UNSAFE = re.compile("[\ud800-\udfff\x85\u2028\u2029]")


def json_text(value: Any) -> str:
    """Readable JSON on one line. Lone surrogates, and characters that some programs take for line ends, are escaped."""
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(value, ensure_ascii=False))


class Region(NamedTuple):
    """An entity that has offsets."""

    start: int
    end: int
    type: str
    score: float | None


class Sheet(NamedTuple):
    """A document as an annotation tool can show it. Relations refer to the keys of `regions`."""

    id: str
    text: str
    annotated: bool
    regions: dict[int, Region]
    relations: list[Relation]

    @property
    def scored(self) -> bool:
        """Whether the labels are a model's."""
        return any(region.score is not None for region in self.regions.values()) or any(
            "score" in relation for relation in self.relations
        )


@dataclass
class Export:
    """The symmetric types to write, and what the user is to be told afterwards."""

    symmetric: frozenset[str]
    losses: Findings = field(default_factory=Findings)
    advice: list[str] = field(default_factory=list)

    def lose(self, cause: str, id: str) -> None:
        """Count something that the target cannot hold."""
        self.losses.add(cause, f"document {id}")

    def sheets(self, documents: Iterable[Document]) -> Iterator[Sheet]:
        """The documents without the labels that have no place in their text."""
        for document in documents:
            id, regions, relations = document["id"], {}, []
            for index, entity in enumerate(document.get("entities", ())):
                if entity["start"] is None or entity["end"] is None:
                    self.lose("entities without offsets, not written", id)
                else:
                    regions[index] = Region(entity["start"], entity["end"], entity["type"], entity.get("score"))
            for relation in document.get("relations", ()):
                if relation["head"] in regions and relation["tail"] in regions:
                    relations.append(relation)
                else:
                    self.lose("relations to an entity without offsets, not written", id)
            if document.get("placed"):
                self.lose("documents whose offsets relweave chose, which will read back as given offsets", id)
            yield Sheet(id, document["text"], is_annotated(document), regions, relations)

    def lose_scores_and_negatives(self, sheet: Sheet) -> None:
        """For tools that keep no scores, and cannot tell a text without labels from one that nobody has seen."""
        if sheet.scored:
            self.lose("documents with scores, written without them", sheet.id)
        if sheet.annotated and not sheet.regions:
            self.lose("documents without entities, which will read back as unannotated", sheet.id)

    def lose_symmetry(self) -> None:
        """For targets that cannot mark a relation type as symmetric."""
        if self.symmetric:
            names = " ".join(sorted(self.symmetric))
            self.advice.append(f"The output does not record symmetric relation types; use it with --symmetric {names}")
