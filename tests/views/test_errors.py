from hypothesis import given
from hypothesis import strategies as st

import relweave
from relweave.views.errors import confusions, mark
from support.documents import document

PEOPLE = [("Ann", "Person"), ("Bob", "Person"), ("Rome", "Place"), ("Oslo", "Place")]
TEXT = "Ann Bob Rome Oslo"


def test_each_kind_of_error_is_told_apart():
    gold = document(
        TEXT, PEOPLE, [("Ann", "a", "Bob"), ("Ann", "b", "Rome"), ("Bob", "c", "Rome"), ("Bob", "d", "Oslo")]
    )
    found = document(
        TEXT,
        [*PEOPLE[:2], ("Rome", "Person")],
        [("Bob", "a", "Ann"), ("Ann", "x", "Rome"), ("Bob", "c", "Rome"), ("Ann", "e", "Ann")],
    )
    marked = mark(gold, found, "relation_strict_f1", ())
    assert marked.entities == [("right", ""), ("right", ""), ("mistyped", "Place"), ("missed", "")]
    assert marked.relations == [
        ("mistyped", "a, the other way round"),
        ("mistyped", "b"),
        ("mistyped", "c, between other entity types"),
        ("spurious", ""),
        ("missed", ""),
    ]
    assert marked.document["relations"][-1] == {"head": 1, "tail": 3, "type": "d"}
    assert confusions([marked] * 2)[0] == ("entity", "Place", "Person", 2)
    assert [one.status for one in mark(gold, found, "relation_boundaries_f1", ["a"]).relations[:3]] == [
        "right",
        "mistyped",
        "right",
    ]


@st.composite
def labelled(draw):
    names = draw(st.lists(st.sampled_from(TEXT.split()), min_size=1, unique=True))
    links = st.tuples(st.sampled_from(names), st.sampled_from("ab"), st.sampled_from(names))
    return document(
        TEXT, [(name, draw(st.sampled_from("XY"))) for name in names], draw(st.lists(links, unique=True, max_size=6))
    )


@given(labelled(), labelled(), st.sampled_from(["relation_strict", "relation_boundaries", "relation_text"]))
def test_the_verdicts_add_up_to_the_score(gold, found, criterion):
    statuses = [one.status for one in mark(gold, found, f"{criterion}_f1", ()).relations]
    right, wanted = statuses.count("right"), len(gold["relations"])
    assert relweave.score([gold], [found])[f"{criterion}_recall"] == 100 * right / max(wanted, 1)
    assert right + statuses.count("mistyped") + statuses.count("missed") == wanted
