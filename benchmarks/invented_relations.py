"""False relations on text that names entities and states no relation.

python benchmarks/invented_relations.py CORPUS MODEL...

CORPUS is Roth and Yih's whole CoNLL04 corpus, whose sentences without a relation are in none of the usual splits. The
models must have been trained on CoNLL04. Sentences with an even number are for tuning, and the odd ones for reports.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import relweave

STATE_A_RELATION = {
    *(6, 16, 17, 28, 44, 47, 51, 69, 72, 88, 91, 97, 100, 112, 116, 126, 128, 130, 131, 132, 141, 142, 147, 151, 156),
    *(164, 165, 168, 182, 185, 187, 189, 193, 194, 195, 196, 198, 199, 205, 207, 213, 218, 219, 222),
}
"""Positions in the sample of the sentences that state or imply a relation which the corpus lacks. Model-labelled."""


def unrelated_sentences(corpus: Path, parity: int) -> Iterator[str]:
    """Yield the sentences that have no relation, and two or more people, places or organisations."""
    sentences: list[list[list[str]]] = []
    related = set()
    for line in corpus.read_text(encoding="utf-8").splitlines():
        fields = line.split("\t")
        if len(fields) == 3:
            related.add(len(sentences) - 1)
        elif len(fields) == 9:
            if fields[2] == "0":
                sentences.append([])
            sentences[-1].append(fields)
    for number, rows in enumerate(sentences):
        if number % 2 == parity and number not in related and sum(row[1] not in ("O", "Other") for row in rows) > 1:
            text = " ".join(row[5] for row in rows)
            yield text.replace("/", " ").replace("COMMA", ",").replace("-LRB-", "(").replace("-RRB-", ")")


def main(corpus: str, *models: str) -> None:
    sample = list(unrelated_sentences(Path(corpus), 1))[::4]
    texts = [text for position, text in enumerate(sample) if position not in STATE_A_RELATION]
    for model in models:
        found = [len(document["relations"]) for document in relweave.load(model)(texts)]
        print(f"{model}: {100 * sum(found) / len(texts):.1f} relations in 100 sentences, of {len(texts)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
