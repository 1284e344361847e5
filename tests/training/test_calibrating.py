import math
import random

import pytest

import relweave
from relweave.processing.calibration import Scaling, select
from relweave.training.calibrating import USUAL, choose_threshold, fit_scaling
from support.documents import FLAT, TEXTS, parse_lines, triples


def test_an_overconfident_model_is_brought_back_to_its_true_odds():
    chance = random.Random(0)
    odds = [chance.uniform(-3, 3) for _ in range(5000)]
    judged = [(1 / (1 + math.exp(-4 * (x + 1))), chance.random() < 1 / (1 + math.exp(-x))) for x in odds]
    assert fit_scaling(judged) == pytest.approx((0.25, -1), abs=0.06)


def test_little_evidence_leaves_the_usual_scaling():
    assert fit_scaling([]) == USUAL
    assert fit_scaling([(0.99, True)] * 3) == pytest.approx(USUAL, abs=0.15)
    assert fit_scaling([(0.99, False), (0.01, True)] * 500).slope > 0


def test_a_threshold_keeps_the_entities_of_the_relations_that_reach_it():
    curie = FLAT[1]
    scored = curie | {
        "entities": [entity | {"score": s} for entity, s in zip(curie["entities"], (0.3, 0.9, 0.4), strict=True)],
        "relations": [relation | {"score": s} for relation, s in zip(curie["relations"], (0.2, 0.5), strict=True)],
    }
    kept = select(scored, Scaling(), Scaling(), 0.5, 0)
    assert [(entity["text"], entity["score"]) for entity in kept["entities"]] == [("Marie Curie", 0.9), ("Pierre", 0.4)]
    assert triples(kept) == {("Marie Curie", "married", "Pierre")}
    assert len(select(scored, Scaling(), Scaling(1, 2), 0.5, 0)["relations"]) == 2


def test_every_interface_takes_a_threshold(checkpoints, command, flat_file):
    folder = checkpoints("unire")
    extract = relweave.load(folder)
    assert tuple(extract.processor.relation_scaling) not in (USUAL, Scaling())
    scores = sorted(relation["score"] for found in extract(TEXTS) for relation in found["relations"])
    inputs = extract.processor(TEXTS)
    assert scores[0] < scores[-1]
    for found in (
        extract(TEXTS, threshold=scores[-1]),
        relweave.load(folder, threshold=scores[-1])(TEXTS),
        extract.processor.post_process_relation_extraction(extract.model(**inputs), inputs, threshold=scores[-1]),
        parse_lines(command("extract", folder, flat_file, "--threshold", scores[-1]).out),
    ):
        assert sorted(relation["score"] for one in found for relation in one["relations"]) == [
            scores[-1]
        ] * scores.count(scores[-1])
    with pytest.raises(ValueError, match="from 0 to 1"):
        extract(TEXTS, threshold=90)


def test_the_threshold_falls_with_the_models_skill():
    doubtful = [step / 100 for step in range(1, 100)]
    assert choose_threshold(doubtful + [0.99] * 500, 560) == 0.5
    assert 0.1 < choose_threshold([score / 2 for score in doubtful], 100) < 0.25
    assert choose_threshold([], 0) == 0.5
