from relweave.training.holdout import hold_out
from support.documents import FLAT, document, triples


def numbered(number):
    text = f"Ada {number} was born in London. It rained."
    return document(text, [(f"Ada {number}", "Person"), ("London", "Place")], [(f"Ada {number}", "born_in", "London")])


def test_a_tenth_is_held_out_and_no_text_is_on_both_sides():
    documents = [numbered(number % 50) for number in range(100)]
    train, dev = hold_out(documents, 1)
    assert (len(train), len(dev)) == (90, 10)
    assert not {one["text"] for one in train} & {one["text"] for one in dev}
    assert hold_out(documents, 1) == (train, dev) != hold_out(documents, 2)


def test_one_long_document_is_divided_without_losing_a_label():
    long = {"id": "long", "text": "", "entities": [], "relations": []}
    for part in map(numbered, range(200)):
        offset, first = len(long["text"]), len(long["entities"])
        long["entities"] += [e | {"start": e["start"] + offset, "end": e["end"] + offset} for e in part["entities"]]
        long["relations"].append({"head": first, "tail": first + 1, "type": "born_in"})
        long["text"] += part["text"] + " "
    long["entities"].append({"start": None, "end": None, "text": "England", "type": "Place"})
    long["relations"].append({"head": 398, "tail": 400, "type": "born_in"})

    train, dev = hold_out([long], 1)
    assert 0 < len(dev) < len(train) / 5
    assert set().union(*map(triples, train + dev)) == triples(long)
    placed = [(one["text"], e) for one in train + dev for e in one["entities"] if e["start"] is not None]
    assert len(placed) == 400
    assert all(text[entity["start"] : entity["end"]] == entity["text"] for text, entity in placed)


def test_a_single_example_is_all_used_for_training():
    assert hold_out(FLAT[:1], 1) == (FLAT[:1], [])


def test_a_labels_only_example_stays_in_training():
    assert {hold_out(FLAT, seed)[1][0]["id"] for seed in range(20)} == {"ada", "beatles"}
