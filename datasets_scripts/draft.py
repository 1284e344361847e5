"""One document while its labels are being read. Every format's labels are checked and repaired here."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from relweave.datasets_scripts.counting import CODE_POINTS, Claim, Counting, choose_counting, same_string
from relweave.datasets_scripts.findings import Findings
from relweave.datasets_scripts.labels import Labels, means_no_relation
from relweave.datasets_scripts.placement import Mentions, Span
from relweave.processing.document import UNTYPED, Document, Entity, Relation, drawable

SEARCH_RADIUS = 200
"""How many characters from its offsets an entity's string is looked for."""

UNLABELLED_RELATION = "related_to"
_NOT_IN_TEXT = "entities that are not in the text, kept without offsets"


class Triple(NamedTuple):
    """A relation between two strings."""

    head: str
    type: str | None
    tail: str
    head_type: str | None = None
    tail_type: str | None = None


class Draft:
    """Collects entities under keys of the reader's choice, and relations between those keys."""

    def __init__(self, text: str, where: str, labels: Labels, findings: Findings) -> None:
        self.text = text
        self.where = where
        self.labels = labels
        self.placed = False
        self._findings = findings
        self._annotated = True
        self._entities: list[Entity] = []
        self._relations: list[Relation] = []
        self._indices: dict[Hashable, list[int]] = {}
        self._triples: list[tuple[str, Triple]] = []
        self._seen: set[Hashable] = set()
        self._move = CODE_POINTS.to_code_points("")

    def note(self, cause: str) -> None:
        """Count a finding at the current place."""
        self._findings.add(cause, self.where)

    def leave_unannotated(self, cause: str | None = None) -> None:
        """Say that this text's labels are unknown."""
        self._annotated = False
        if cause:
            self.note(f"{cause}, kept as unannotated text")

    def calibrate(self, claims: Sequence[Claim], usual: Counting = CODE_POINTS) -> None:
        """Work out how the offsets that `span` is about to get were counted."""
        counting = choose_counting(self.text, claims, usual)
        self._move = counting.to_code_points(self.text)
        if any(self._move(end) != end for _, end, _ in claims):
            self.note(f"documents with offsets counted in {counting.name}, converted")

    def knows(self, key: Hashable) -> bool:
        """Whether an entity was given under this key, even one that was left out."""
        return key in self._indices

    def span(
        self,
        key: Hashable,
        start: int,
        end: int,
        type: str | None,
        quoted: str | None = None,
        score: float | None = None,
    ) -> None:
        """Add an entity by its offsets. `quoted` is the string that the file says stands there."""
        quoted = quoted if quoted and quoted.strip() else None
        span = self._repair(self._move(start), self._move(end), quoted)
        if span or quoted:
            self.entity(key, span, quoted or "", type, score)
        else:
            self.reject(key, "entities with an empty or impossible span, left out")

    def reject(self, key: Hashable, cause: str) -> None:
        """Count an entity that cannot be kept."""
        self._indices.setdefault(key, [])
        self.note(cause)

    def entity(
        self, key: Hashable, span: Span | None, string: str, type: str | None, score: float | None = None
    ) -> None:
        """Add an entity at a sound span, or `string` with null offsets. A key may get several entities."""
        name = self.labels.resolve((type or "").strip() or UNTYPED)
        if name is None:
            self.reject(key, "entities with a dropped label, left out")
            return
        entity: Entity = {"start": None, "end": None, "text": string, "type": name}
        if span is None:
            self.note(_NOT_IN_TEXT)
        else:
            entity.update({"start": span[0], "end": span[1], "text": self.text[span[0] : span[1]]})
            self._note_repeat((span, name), "entities given twice, kept")
        self.labels.note_entity(name, self.where)
        if score is not None:
            entity["score"] = score
        self._indices.setdefault(key, []).append(len(self._entities))
        self._entities.append(entity)

    def relation(
        self, head: Hashable, tail: Hashable, type: str | None, score: float | None = None, two_way: bool = False
    ) -> None:
        """Add a relation between the entities under two keys; of several under one key, the first is taken."""
        name = self._relation_name(type)
        if name is None:
            return
        given = (type or "").strip()
        if not given:
            self.note(f"relations without a label, named {name}")
        if not self.knows(head) or not self.knows(tail):
            self.note("relations to an entity that does not exist, left out")
        elif not self._indices[head] or not self._indices[tail]:
            self.note("relations to an entity that was left out, left out too")
        else:
            relation: Relation = {"head": self._indices[head][0], "tail": self._indices[tail][0], "type": name}
            self._note_repeat((relation["head"], relation["tail"], name), "relations given twice, kept")
            if score is not None:
                relation["score"] = score
            self._relations.append(relation)
            self.labels.note_relation(given, relation, self._relations, two_way, self.where)

    def triple(self, triple: Triple) -> None:
        """Add a relation between strings. It is placed at the end, when all the strings are known."""
        self.placed = True
        self._triples.append((self.where, triple._replace(head=triple.head.strip(), tail=triple.tail.strip())))

    def finish(self, id: str) -> Document:
        """The finished document."""
        if self._triples:
            self._place_triples()
        document: Document = {"id": id, "text": self.text}
        if self._annotated:
            document["entities"], document["relations"] = self._entities, self._relations
            if self.placed:
                document["placed"] = True
        return drawable(document)

    def _place_triples(self) -> None:
        mentions = Mentions(self.text, {string for _, triple in self._triples for string in (triple.head, triple.tail)})
        for where, triple in self._triples:
            self.where = where
            spans = mentions.pair(triple.head, triple.tail)
            keys = (spans[0], triple.head, triple.head_type), (spans[1], triple.tail, triple.tail_type)
            # A dropped or negative triple must not leave its arguments behind: they are entities only through it.
            if self._relation_name(triple.type) is None:
                continue
            for key in keys:
                if not self.knows(key):
                    self.entity(key, *key)
                    if key[1] in mentions.remarks:
                        self.note(mentions.remarks[key[1]])
            self.relation(*keys, triple.type)

    def _relation_name(self, type: str | None) -> str | None:
        """The label to use, or None after counting why there is no relation."""
        name = self.labels.resolve((type or "").strip() or UNLABELLED_RELATION)
        if name is None:
            self.note("relations with a dropped label, left out")
        elif means_no_relation(name):
            self.note(f"pairs labelled {name!r}, read as having no relation")
            return None
        return name

    def _note_repeat(self, label: Hashable, cause: str) -> None:
        if label in self._seen:
            self.note(cause)
        self._seen.add(label)

    def _repair(self, start: int, end: int, quoted: str | None) -> Span | None:
        sound = 0 <= start < min(end, len(self.text))
        if quoted is not None and not (sound and same_string(self.text[start:end], quoted)):
            return self._search(quoted.strip(), start)
        found = self.text[start:end] if sound else ""
        trimmed = found.strip()
        if not trimmed:
            return None
        if end > len(self.text):
            self.note("entities that end past the text, cut at its end")
        if trimmed != found:
            self.note("entities with spaces at an edge, trimmed")
        start += len(found) - len(found.lstrip())
        return start, start + len(trimmed)

    def _search(self, string: str, near: int) -> Span | None:
        near = min(max(near, 0), len(self.text))
        before = self.text.rfind(string, max(near - SEARCH_RADIUS, 0), near + len(string))
        after = self.text.find(string, near, near + SEARCH_RADIUS + len(string))
        start = min((place for place in (before, after) if place >= 0), key=lambda p: abs(p - near), default=None)
        if start is None:
            return None
        self.note("entities whose offsets missed their string, moved to its nearest occurrence")
        return start, start + len(string)
