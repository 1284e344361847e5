"""What a student keeps of its teacher's F1 on CoNLL04.

python benchmarks/distillation.py CORPUS TEACHER STUDENT

CORPUS is as in `invented_relations.py`. The unlabelled text is those of its sentences that are in no split and name
two entities or more.
"""

import sys
from pathlib import Path

from invented_relations import unrelated_sentences
from measuring import data_folder

import relweave


def main(corpus: str, teacher: str, student: str) -> None:
    texts = [{"text": text} for half in (0, 1) for text in unrelated_sentences(Path(corpus), half)]
    relweave.distill(teacher, data_folder() / "conll04", student, texts=[texts], epochs=8)
    test = relweave.read(data_folder() / "conll04", split="test")
    for model in (teacher, student):
        print(f"{model}: strict F1 {relweave.score(test, relweave.load(model)(test))['relation_strict_f1']:.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
