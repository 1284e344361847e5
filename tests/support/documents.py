"""Small documents about public facts."""

import json
from itertools import pairwise


def document(text, entities=(), relations=(), id="0"):
    """`entities` are (string, type), each at its first occurrence. `relations` are (head, type, tail) by string."""
    names = [name for name, _ in entities]
    return {
        "id": id,
        "text": text,
        "entities": [
            {"start": text.index(name), "end": text.index(name) + len(name), "text": name, "type": kind}
            for name, kind in entities
        ],
        "relations": [{"head": names.index(h), "tail": names.index(t), "type": kind} for h, kind, t in relations],
    }


def triples(found):
    entities = found["entities"]
    return {(entities[r["head"]]["text"], r["type"], entities[r["tail"]]["text"]) for r in found["relations"]}


def facts(found):
    """All of a document but its scores."""
    return (
        [(e["start"], e["end"], e["type"]) for e in found["entities"]],
        [(r["head"], r["tail"], r["type"]) for r in found["relations"]],
    )


def write_documents(path, documents):
    path.write_text("".join(json.dumps(one) + "\n" for one in documents), encoding="utf-8")
    return path


def parse_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


FLAT = [
    document(
        "Ada Lovelace was born in London.",
        [("Ada Lovelace", "Person"), ("London", "Place")],
        [("Ada Lovelace", "born_in", "London")],
        "ada",
    ),
    document(
        "Born in Warsaw, Marie Curie married Pierre.",
        [("Warsaw", "Place"), ("Marie Curie", "Person"), ("Pierre", "Person")],
        [("Marie Curie", "born_in", "Warsaw"), ("Marie Curie", "married", "Pierre")],
        "curie",
    ),
    document(
        "Lennon and Starr were both born in Liverpool!",
        [("Lennon", "Person"), ("Starr", "Person"), ("Liverpool", "Place")],
        [("Lennon", "born_in", "Liverpool"), ("Starr", "born_in", "Liverpool")],
        "beatles",
    ),
    document("鲁迅住在上海。", [("鲁迅", "Person"), ("上海", "Place")], [("鲁迅", "lived_in", "上海")], "lu"),
    document("It rained.", id="rain"),
]
"""Shared entities, a symmetric relation, Chinese, and a text without labels. Every model can represent these."""

SHARED_PAIR = document(
    "Kant spent his life in Königsberg.",
    [("Kant", "Person"), ("Königsberg", "Place")],
    [("Kant", "born_in", "Königsberg"), ("Kant", "lived_in", "Königsberg")],
    "kant",
)
NESTED = document(
    "Gaudi lived in Park Guell, Barcelona.",
    [("Gaudi", "Person"), ("Park Guell, Barcelona", "Place"), ("Park Guell", "Place"), ("Barcelona", "Place")],
    [("Gaudi", "lived_in", "Park Guell, Barcelona"), ("Gaudi", "lived_in", "Park Guell")],
    "gaudi",
)
REFLEXIVE = document(
    "Monaco is its own capital.", [("Monaco", "Place")], [("Monaco", "capital_of", "Monaco")], "monaco"
)
SYMMETRIC = ["married"]
TEXTS = [one["text"] for one in FLAT]

AWKWARD_NAMES = [
    '</script><img src=x onerror="window.hit=1">',
    "=SUM(A1:A9)",
    "@cmd; -2",
    'O\'Neil "Jr", \\n',
    "bell\x07 & <!-- 😀",
    "__proto__",
]
AWKWARD = document(
    " and ".join(AWKWARD_NAMES),
    [(name, "<b>Kind</b>;1") for name in AWKWARD_NAMES],
    [(head, "+is> a:b", tail) for head, tail in pairwise(AWKWARD_NAMES)],
    '"><script>window.hit=1</script>',
)
"""Markup, quotes, control characters and formulas, in names, labels and the id."""
