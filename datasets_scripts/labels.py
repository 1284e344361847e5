"""What happens to label names while a corpus is read: renaming, dropping, and which relations are symmetric."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.findings import Findings
from relweave.processing.document import UNTYPED, Relation

_NO_RELATION = {
    *("norel", "norelation", "norelations", "norelationship", "nonrelation", "notrelated", "unrelated"),
    *("none", "na", "nil", "null", "无关系", "没有关系", "无"),
}
_SCIERC_SYMMETRIC = {"compare", "conjunction"}
_SCIERC_DIRECTED = {"usedfor", "featureof", "hyponymof", "partof", "evaluatefor"}


def fold(name: str) -> str:
    """A name without letter case, character width, spaces or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())


def means_no_relation(name: str) -> bool:
    """Whether annotators use this label to say that a pair is not related."""
    return fold(name) in _NO_RELATION


class Labels:
    """The user's renames and drops, and what the data has shown of its labels so far."""

    def __init__(self, rename: Mapping[str, str] | None = None, drop: Iterable[str] = ()) -> None:
        self._rename = dict(rename or {})
        self._drop = {drop} if isinstance(drop, str) else set(drop)
        if blank := [old for old, new in self._rename.items() if not new.strip()]:
            raise InputError(f"the new name of {blank[0]!r} is empty; to remove a label, drop it")
        self._seen: set[str] = set()
        self._relations: set[str] = set()
        self._entity_places: dict[str, str] = {}
        self._relation_places: dict[str, str] = {}
        self._declared: set[str] = set()
        self._one_way: set[str] = set()
        self._two_way: list[tuple[list[Relation], Relation]] = []

    def resolve(self, name: str) -> str | None:
        """The name to use, or None if the label is dropped under its old or its new name."""
        self._seen.update((name, self._rename.get(name, name)))
        return self._new_name(name)

    def _new_name(self, name: str) -> str | None:
        new = self._rename.get(name, name)
        return None if name in self._drop or new in self._drop else new

    def declare_symmetric(self, names: Iterable[str]) -> None:
        """Note symmetric relation types, under the names that the data uses."""
        self._declared.update(names)

    def note_entity(self, name: str, where: str) -> None:
        """Note the type of an entity that was read."""
        self._entity_places.setdefault(name, where)

    def note_relation(
        self, given: str, relation: Relation, siblings: list[Relation], two_way: bool, where: str
    ) -> None:
        """Note a relation that was read into `siblings`, and its label before renaming."""
        self._relations.add(given)
        self._relation_places.setdefault(relation["type"], where)
        if two_way:
            self._two_way.append((siblings, relation))
        else:
            self._one_way.add(relation["type"])

    def settle(self, findings: Findings, where: str) -> set[str]:
        """Finish a corpus and return its symmetric relation types.

        A type that is only ever drawn both ways is symmetric. In any other type, such a relation becomes two.
        """
        folded = {fold(name) for name in self._relations}
        is_scierc = folded <= _SCIERC_SYMMETRIC | _SCIERC_DIRECTED and len(folded & _SCIERC_DIRECTED) > 1
        if is_scierc:
            self.declare_symmetric(name for name in self._relations if fold(name) in _SCIERC_SYMMETRIC)
        symmetric = {new for name in self._declared if (new := self._new_name(name))}
        for siblings, relation in self._two_way:
            if relation["type"] not in self._one_way:
                symmetric.add(relation["type"])
            elif relation["type"] not in symmetric:
                siblings.append({**relation, "head": relation["tail"], "tail": relation["head"]})
                findings.add("two-way relations of a directed type, read as one relation each way", where)
        self._report_doubtful_names(findings, where)
        return symmetric

    def _report_doubtful_names(self, findings: Findings, where: str) -> None:
        for name in sorted({*self._rename, *self._drop} - self._seen):
            findings.add("labels to rename or drop that do not occur", f"{name!r} in {where}")
        if UNTYPED in self._entity_places and len(self._entity_places) > 1:
            findings.add(f"type {UNTYPED!r} for entities without one, beside other types", self._entity_places[UNTYPED])
        for places in self._entity_places, self._relation_places:
            spellings: dict[str, str] = {}
            for name, place in places.items():
                if (earlier := spellings.setdefault(fold(name) or name, name)) != name:
                    cause = "labels that differ from another only in case or punctuation, kept apart"
                    findings.add(cause, f"{earlier!r} and {name!r} at {place}")
