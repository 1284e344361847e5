"""`relweave.distill`: a small encoder learns from a trained model."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any

from tqdm import tqdm

from relweave.catalog import DESIGNS
from relweave.configuration.configuration_base import RelationExtractionConfig
from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.reading import stream_texts
from relweave.inspection.language import ENCODERS, guess_language
from relweave.loading import load
from relweave.messages import tell
from relweave.processing.document import Document, is_annotated, type_names
from relweave.processing.words import split_words
from relweave.training.data import read_training_splits
from relweave.training.folder import RunFolder
from relweave.training.holdout import hold_out
from relweave.training.run import check_design, train
from relweave.training.teacher import Teacher

SMALL_ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"

SMALL_LAYERS = 3
"""For other languages, the student is this many layers of the usual encoder."""

UNKNOWN_SHARE = 0.05
"""Of the gold labels, this share may have types that the teacher lacks: rare ones can have lain in its dev split."""

_READING = ("format", "rename", "drop", "text_column")


def distill(
    teacher: str | PathLike[str],
    data: Any,
    out: str | PathLike[str],
    *,
    texts: Iterable[Any] = (),
    dev: Any = None,
    encoder: str | PathLike[str] | None = None,
    seed: int = 42,
    settings: Mapping[str, Any] | None = None,
    **options: Any,
) -> dict[str, Any] | None:
    """Train a student on annotated data and on text that the teacher labels, and return its dev scores.

    The teacher labels `texts`, the unannotated documents of `data`, and new texts joined from halves of the training
    texts. No dev or test text is among them. On all of its texts, the student also learns the teacher's word vectors.

    Args:
        teacher: A checkpoint folder or Hub id.
        data: The teacher's training data.
        out: The folder for the student.
        texts: Sources of unlabelled text, each as `relweave extract` takes it.
        encoder: The student's. By default a small one that suits the language.
        dev, seed, settings, options: As in `relweave.train`. Give the teacher's `dev` or `seed`, so that the dev split
            is new to both.
    """
    RunFolder(Path(out), options.get("overwrite", False))
    reading: dict[str, Any] = {key: options.pop(key) for key in _READING if key in options}
    streams = [stream_texts(source) for source in ([texts] if isinstance(texts, str | PathLike) else texts)]
    splits = read_training_splits(data, dev, reading)
    gold = list(filter(is_annotated, splits["train"]))
    if not gold:
        raise InputError("the data has no annotated training document")
    gold, held = (gold, list(splits["dev"])) if "dev" in splits else hold_out(gold, seed)
    if not held:
        raise InputError("too little data to hold out a dev split, on which the student is calibrated: give --dev")

    pipeline = load(teacher)
    config = pipeline.model.config
    options["model"] = options.get("model") or config.code.name
    check_design(options["model"], options.get("preset"))
    _check_types(config, gold, DESIGNS[options["model"]][options.get("preset") or "default"].typed)

    own = dict.fromkeys(document["text"] for document in gold)
    barred = {document["text"] for document in chain(held, splits.get("test", ()))}
    offered = chain(splits["train"], *streams, _recombined(gold, seed))
    every = own | dict.fromkeys(document["text"] for document in offered if document["text"] not in barred)
    lessons = list(tqdm(Teacher(pipeline, gold)(every), "Labelling", len(every), unit=" texts", delay=1, mininterval=1))
    del pipeline
    labelled = [document for document, _ in lessons if document["text"] not in own]
    tell(f"The teacher labelled {len(labelled)} texts, with {sum(len(one['relations']) for one in labelled)} relations")

    language = guess_language(gold)
    layers = {"encoder_layers": SMALL_LAYERS} if encoder is None and language != "en" else {}
    options["symmetric"] = type_names(options.get("symmetric", ())) | set(config.symmetric_relations)
    options.setdefault("swapped_entities", 0.0)
    return train(
        gold + labelled,
        out,
        dev=held,
        encoder=encoder or (SMALL_ENGLISH if language == "en" else ENCODERS[language]),
        seed=seed,
        settings=layers | dict(settings or {}),
        teacher_vectors={document["text"]: vectors for document, vectors in lessons},
        **options,
    )


def _check_types(teacher: RelationExtractionConfig, gold: Sequence[Document], typed: bool) -> None:
    """Refuse a teacher whose labels would teach the student to miss what the gold ones teach it to find."""
    relations = [relation["type"] for document in gold for relation in document.get("relations", [])]
    entities = [entity["type"] for document in gold for entity in document.get("entities", []) if typed]
    for kind, names, known in (
        ("relations", relations, teacher.relation_types),
        ("entities", entities, teacher.entity_types),
    ):
        unknown = [name for name in names if name not in known]
        if len(unknown) > UNKNOWN_SHARE * len(names):
            raise InputError(
                f"the teacher does not know the types of {len(unknown)} of the data's {len(names)} {kind} "
                f"({', '.join(sorted(set(unknown)))}): give the data that it was trained on, with the same --rename "
                "and --drop, and its --preset if that finds no entity types"
            )


def _recombined(documents: Sequence[Document], seed: int) -> Iterator[Document]:
    """Join the start of each text to the end of another. The teacher has learnt the texts themselves by heart."""
    chance = random.Random(seed)

    def halves(text: str) -> tuple[str, str]:
        words = split_words(text) or [(0, 0)]
        cut = words[chance.randint(len(words) // 4, 3 * len(words) // 4)][0]
        return text[:cut], text[cut:]

    for document in documents:
        yield {"id": document["id"], "text": halves(document["text"])[0] + halves(chance.choice(documents)["text"])[1]}
