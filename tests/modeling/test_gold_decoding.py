"""Perfect scores, made from the training labels, decode back to the gold document."""

import pytest
import torch

import relweave
from relweave.catalog import DESIGNS as CATALOG
from relweave.inspection.ceiling import best_prediction
from relweave.inspection.windowing import split_examples
from relweave.modeling.span_graph import Evidence
from relweave.modeling.spans import unpad
from relweave.processing.windows import WindowSettings
from support.documents import FLAT, NESTED, REFLEXIVE, SHARED_PAIR, SYMMETRIC, triples
from support.models import DESIGNS, build


def logits(tags):
    return tags.float() * 40 - 20


def one_hot(tags, count):
    return logits(torch.nn.functional.one_hot(tags, count))


def links_of(entities, relations):
    """Each relation as its head's row and span, its tail's row and span, and its label."""
    return {
        (row, *entities[row, first, :2].tolist(), row, *entities[row, second, :2].tolist(), label)
        for row, first, second, label in torch.stack(unpad(relations), 1).tolist()
    }


def make_perfect(model, entities, relations, mask):
    """Replace the layers that give scores, and leave all decoding as it is."""
    head, name, words = model.relation_head, model.config.code.name, mask.shape[1]
    if name == "tplinker":
        head.forward = lambda *_: map(one_hot, head.gold_tags(mask, entities, relations), (2, 3), strict=True)
    elif name == "rsan":
        head.forward = lambda _, __, readings: one_hot(head.gold_tags(entities, relations, words)[*readings.T], 9)
    elif name == "pure":
        labels = {link[:6]: link[6] + 1 for link in sorted(links_of(entities, relations))}
        head.forward = lambda _, spans: one_hot(head.gold_labels(spans, mask, entities), head.labels.out_features)
        model.pair_logits = lambda _, heads, tails: one_hot(
            torch.tensor([labels.get(tuple(pair), 0) for pair in torch.cat([heads[:, :3], tails[:, :3]], 1).tolist()]),
            head.relations.out_features,
        )
    elif hasattr(head, "graph"):
        make_graph_perfect(head, entities, relations, words)
    elif hasattr(head, "gold_table"):
        table = torch.nn.functional.one_hot(head.gold_table(entities, relations, words), head.config.table_labels)
        head.forward = lambda *_: logits(table)
    elif hasattr(head, "gold_tags"):
        heads, head_tags, tail_tags = head.gold_tags(entities, relations, words)
        known = {tuple(span): tags for span, tags in zip(heads.tolist(), tail_tags, strict=True)}
        head.head_tagger.forward = lambda _: logits(head_tags)
        head.tail_tagger.forward = lambda _, __, spans: logits(
            torch.stack([known[tuple(s[:3])] for s in spans.tolist()])
        )


def make_graph_perfect(head, entities, relations, words):
    rows, starts, ends, types = unpad(entities)
    table = torch.full((len(entities), words, words), -1).index_put((rows, starts, ends - 1), types)
    links = links_of(entities, relations)

    def evidence(spans):
        def related(heads, tails):
            pairs = torch.cat([spans[heads], spans[tails]], 1).tolist()
            labels = range(len(head.config.relation_types))
            return logits(torch.tensor([[(*pair, label) in links for label in labels] for pair in pairs]))

        return Evidence(logits(torch.eye(2)[table[spans[:, 0], spans[:, 1], spans[:, 2] - 1]]), related)

    read = head.read
    head.read = lambda *inputs: read(*inputs)._replace(span_logits=logits(table >= 0), evidence=evidence)


def decode_gold(encoder, name, preset, documents):
    model, processor = build(encoder, name, preset, documents)
    batch = processor.collate(processor.training_rows(documents))
    inputs = [batch[key] for key in ("input_ids", "attention_mask", "word_ids", "case_ids")]
    make_perfect(model, batch["entity_labels"], batch["relation_labels"], model.word_vectors(*inputs)[1])
    return processor.post_process_relation_extraction(model.find(inputs), processor(documents))


@pytest.mark.parametrize(("name", "preset"), DESIGNS)
def test_gold_decodes_to_itself(encoder, name, preset):
    scores = relweave.score(FLAT, decode_gold(encoder, name, preset, FLAT), SYMMETRIC)
    assert scores["relation_boundaries_f1"] == 100
    assert scores["relation_strict_f1"] == scores["entity_f1"] == (100 if CATALOG[name][preset].typed else 0)


@pytest.mark.parametrize(
    ("name", "preset", "kept"),
    [(*design, kept) for design, kept in zip(DESIGNS, (5, 2, 5, 4, 4, 5, 3, 3), strict=True)],
)
def test_inspection_knows_what_each_model_loses(encoder, name, preset, kept):
    documents = [SHARED_PAIR, NESTED, REFLEXIVE]
    found = [triples(one) for one in decode_gold(encoder, name, preset, documents)]
    best = [best_prediction(one, CATALOG[name][preset], WindowSettings(), ()) for one in split_examples(documents)]
    assert found == [triples(one) for one in best]
    assert sum(map(len, found)) == kept
