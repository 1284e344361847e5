import json

import pytest

from relweave.metrics.analysis import analyse, calibration_error, paired_bootstrap
from support.documents import FLAT, SHARED_PAIR, write_documents

STRICT = "relation_strict_f1"


def first_relation(documents):
    return [one | {"relations": one["relations"][:1]} for one in documents]


def test_documents_are_classed_by_their_gold_relations():
    gold = [*FLAT, SHARED_PAIR]
    found = analyse(gold, first_relation(gold), STRICT, ["married"])
    recalls = {
        key: {name: (row["documents"], row["recall"]) for name, row in found[key].items()}
        for key in ("by_overlap", "by_triples")
    }
    assert recalls["by_overlap"] == {"Normal": (2, 100), "SEO": (2, 50), "EPO": (1, 50)}
    assert recalls["by_triples"] == {"0": (1, 0), "1": (2, 100), "2": (3, 50), "3": (0, 0), "4+": (0, 0)}
    assert (found["symmetric_twice"]["gold"], found["symmetric_twice"]["predicted"]) == (9, 5)
    assert found["calibration_error"] is None


def test_calibration_error_is_the_weighted_gap_in_each_bin():
    def scored(score):
        return FLAT[0] | {"relations": [FLAT[0]["relations"][0] | {"score": score}]}

    nothing = FLAT[0] | {"relations": []}
    # At 0.95 two of three are right, and at 0.45 the one is.
    gold, predicted = [FLAT[0], FLAT[0], nothing, FLAT[0]], list(map(scored, (0.95, 0.95, 0.95, 0.45)))
    assert calibration_error(gold, predicted, STRICT) == pytest.approx((3 * (0.95 - 2 / 3) + 0.55) / 4)


def test_the_interval_is_paired_and_narrows_with_more_documents():
    assert paired_bootstrap(FLAT, first_relation(FLAT), first_relation(FLAT), STRICT) == dict.fromkeys(
        ("difference", "low", "high"), 0
    )
    few, many = (paired_bootstrap(FLAT * n, FLAT * n, first_relation(FLAT * n), STRICT) for n in (1, 40))
    assert few["difference"] == many["difference"] == 20
    assert few["low"] < many["low"] < 20 < many["high"] < few["high"]
    assert few["low"] == 0 < many["low"]


def test_both_commands_compare_two_systems(command, checkpoints, flat_file, tmp_path):
    worse = write_documents(tmp_path / "worse.jsonl", first_relation(FLAT))
    assert (
        "Against the other system: -20.00, 95% interval"
        in command("score", flat_file, worse, "--against", flat_file).out
    )
    words = ("evaluate", checkpoints("unire"), flat_file, "--against", checkpoints("react"), "--json")
    scores = json.loads(command(*words).out)
    assert (scores["against"]["difference"], scores["by_overlap"]["SEO"]["f1"]) == (0, 100)
