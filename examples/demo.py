"""Train a small encoder on the bundled sample, then extract from sentences that it has not seen."""

from pathlib import Path

import relweave
from relweave.loading import quieten_transformers

SAMPLE = Path(__file__).parent / "sample"
OUT = Path("runs/demo")
PAGE = Path("runs/demo.html")
UNSEEN = [
    "Marie Curie was born in Warsaw.",
    "Mary Shelley wrote Frankenstein.",
    "Daniel Ek founded Spotify, which is based in Stockholm.",
    "Nintendo is headquartered in Kyoto.",
    "Lisbon is the capital of Portugal.",
]


def main() -> None:
    quieten_transformers()
    encoder = "sentence-transformers/all-MiniLM-L6-v2"
    relweave.train(SAMPLE / "train.jsonl", OUT, model="unire", encoder=encoder, epochs=10, overwrite=True)
    extract = relweave.load(OUT)

    for document in extract(UNSEEN):
        print(f"\n{document['text']}")
        for relation in document["relations"]:
            head, tail = (document["entities"][relation[side]] for side in ("head", "tail"))
            print(f"  {head['text']} ({head['type']}) --{relation['type']}--> {tail['text']} ({tail['type']})")

    test = relweave.read(SAMPLE / "test.jsonl")
    found = extract(test)
    scores = relweave.score(test, found)
    print(f"\nStrict relation F1 on the sample's {len(test)} test sentences: {scores['relation_strict_f1']:.1f}")
    print(f'Try your own: relweave extract {OUT} --text "..."')
    relweave.view(found, gold=test).save(PAGE)
    print(f"See those sentences, their graph and the errors: {PAGE.resolve().as_uri()}")


if __name__ == "__main__":
    main()
