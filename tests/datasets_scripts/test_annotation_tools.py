import pytest

from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.reading import read

TEXT = "😀😀 Marie married Pierre in Sceaux"


def region(id, start, end, text, *labels):
    return {"id": id, "type": "labels", "value": {"start": start, "end": end, "text": text, "labels": list(labels)}}


def link(head, tail, direction, *labels):
    return {"type": "relation", "from_id": head, "to_id": tail, "direction": direction, "labels": list(labels)}


def task(*annotations, **rest):
    return {"id": 5, "data": {"body": TEXT}, "annotations": list(annotations), **rest}


COUPLE = [region("m", 3, 8, "Marie", "Person"), region("p", 17, 23, "Pierre", "Person")]


@pytest.mark.parametrize("shift", [0, 2], ids=["code points", "UTF-16"])
def test_either_way_of_counting_emoji_is_read(shift, save, spans):
    doccano = {"text": TEXT, "label": [[3 + shift, 8 + shift, "Person"]]}
    label_studio = task({"result": [region("m", 3 + shift, 8 + shift, "Marie", "Person")]})
    save("a.txt", TEXT)
    brat = save("a.ann", f"T1\tPerson {3 + shift} {8 + shift}\tMarie\n")
    for data in [doccano], [label_studio], brat:
        assert spans(read(data)[0]) == [(3, 8, "Person")]


def test_doccano_rows_without_labels_are_not_negatives(found):
    corpus = read([{"id": 1, "text": TEXT, "entities": [], "relations": [], "Comments": []}])
    assert corpus == [{"id": "1", "text": TEXT}]
    assert found(corpus, "without any label") == 1


def test_label_studio_tasks_are_negatives_only_when_submitted(found):
    cancelled, unfinished = task({"result": COUPLE, "was_cancelled": True}), task(predictions=[{"result": COUPLE}])
    corpus = read([cancelled, unfinished, task({"result": []})])
    assert [document.get("entities") for document in corpus] == [None, None, []]
    assert found(corpus, "cancelled") == found(corpus, "unfinished") == 1


def test_label_studio_takes_the_ground_truth_and_else_the_latest(found):
    old = {"result": COUPLE[:1], "updated_at": "2024-01-01T00:00:00Z"}
    new = {"result": COUPLE[1:], "updated_at": "2024-02-01T00:00:00Z"}
    corpus = read([task(new, old), task({**old, "ground_truth": True}, new)])
    assert [document["entities"][0]["text"] for document in corpus] == ["Pierre", "Marie"]
    assert found(corpus, "passed over") == 2


def test_label_studio_directions_and_several_labels(triples):
    links = [link("m", "p", "bi", "spouse", "knows"), link("m", "p", "left", "knows")]
    corpus = read([task({"result": [*links, *COUPLE, region("s", 27, 33, "Sceaux", "Place", "Town")]})])
    assert corpus.symmetric == {"spouse"}
    assert set(triples(corpus[0])) == {
        ("Marie", "spouse", "Pierre"),
        ("Marie", "knows", "Pierre"),
        ("Pierre", "knows", "Marie"),
    }
    assert [entity["type"] for entity in corpus[0]["entities"]] == ["Person", "Person", "Place", "Town"]


def test_label_studio_spells_line_breaks_out(spans):
    record = {"data": {"text": "New\nYork"}, "annotations": [{"result": [region("a", 0, 8, "New\\nYork", "Place")]}]}
    assert spans(read([record])[0]) == [(0, 8, "Place")]


def test_label_studio_minimal_export_is_refused():
    with pytest.raises(InputError, match="JSON-MIN"):
        read([{"text": TEXT, "annotation_id": 1, "annotator": 1, "label": []}])


def test_prodigy_answers_and_unlisted_arguments(triples, found):
    marie, married = {"start": 3, "end": 8, "label": "Person"}, {"start": 9, "end": 16, "label": None}
    relations = [{"head_span": married, "child_span": marie, "label": label} for label in ("agent", "No-rel")]
    accepted = {"text": TEXT, "_input_hash": 1, "answer": "accept", "spans": [marie], "relations": relations}
    rejected = {**accepted, "answer": "reject"}
    corpus = read([{**accepted, "relations": []}, accepted, rejected, {**rejected, "_input_hash": 2}])
    assert triples(corpus[0]) == [("married", "agent", "Marie")]
    assert corpus[1] == {"id": "4", "text": TEXT}
    assert [found(corpus, words) for words in ("passed over", "rejected", "no relation", "not listed")] == [2, 1, 1, 1]


def test_brat_roles_events_equivalences_and_pieces(save, triples, found):
    save("c/a.txt", "Marie and Pierre Curie married.")
    save("c/unseen.txt", "Sceaux")
    save("c/annotation.conf", "[relations]\nSpouse\tA:Person, B:Person, <REL-TYPE>:symmetric\n")
    lines = [
        "R1\tSpouse Wife:T1 Husband:T2\t",
        "R2\tKnows Arg2:T1 Arg1:T2",
        "T1\tPerson 0 5;17 22\tMarie Curie",
        "T2\tPerson 10 16\tPierre",
        "T3\tWedding 23 30\tmarried",
        "E1\tWedding:T3 Partner:T1 Partner2:T2",
        "R3\tAbout Arg1:E1 Arg2:T9",
        "*\tSame T2 T3",
        "A1\tNegated E1",
    ]
    corpus = read(save("c/a.ann", "\ufeff" + "\r\n\r\n".join(lines)).parent)
    marie = "Marie and Pierre Curie"
    assert triples(corpus[0]) == [
        (marie, "Spouse", "Pierre"),
        ("Pierre", "Knows", marie),
        ("married", "Partner", marie),
        ("married", "Partner", "Pierre"),
        ("Pierre", "Same", "married"),
    ]
    assert corpus[1] == {"id": "unseen", "text": "Sceaux"}
    assert corpus.symmetric == {"Spouse", "Same"}
    assert [found(corpus, words) for words in ("discontinuous", "attributes", "does not exist")] == [1, 1, 1]
    assert any("a.ann:13" in line for line in corpus.findings.lines())


@pytest.mark.parametrize(("saved", "counted"), [("\r\n", "\n"), ("\n", "\r\n"), ("\r\n", "\r\n")])
def test_brat_texts_whose_line_ends_were_converted(saved, counted, save, spans):
    save("a.txt", f"Brno{saved}" * 400)
    start, expected = len(f"Brno{counted}") * 301, len(f"Brno{saved}") * 301
    assert spans(read(save("a.ann", f"T1\tPlace {start} {start + 4}\tBrno"))[0]) == [(expected, expected + 4, "Place")]


def test_brat_faults_name_their_place(save):
    with pytest.raises(InputError, match=r"no a\.txt"):
        read(save("a.ann", "T1\tPlace 0 4\tBrno\nT2\tPlace four\n").parent)
    with pytest.raises(InputError, match=r"a\.ann:2: not a brat annotation"):
        read(save("a.txt", "Brno"))
