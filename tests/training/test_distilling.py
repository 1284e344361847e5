import numpy as np
import pytest
import torch
from safetensors.torch import load_file

import relweave
from relweave.processing.words import split_words
from relweave.training import distilling
from relweave.training.student import StudentTrainer
from relweave.training.teacher import Teacher
from support.documents import FLAT, TEXTS, triples

NEW = "Ada Lovelace was born in London!"


def test_the_student_gets_gold_and_the_teachers_labels_but_no_dev_text(checkpoints, monkeypatch, tmp_path):
    monkeypatch.setattr(distilling, "train", lambda documents, out, **options: (documents, options))
    unlabelled = [{"text": text} for text in (NEW, NEW, *TEXTS)]
    data = [*FLAT[:2], {"text": "Pierre was born."}]
    given = {"dev": FLAT[2:], "texts": [unlabelled], "symmetric": "born_in"}
    documents, options = relweave.distill(checkpoints("react"), data, tmp_path, **given)
    assert [one["text"] for one in documents[:4]] == [*TEXTS[:2], "Pierre was born.", NEW]
    assert triples(documents[3]) == triples(FLAT[0])
    assert 4 < len(documents) <= 6
    assert not {one["text"] for one in documents} & set(TEXTS[2:])
    assert (options["model"], options["symmetric"]) == ("react", {"married", "born_in"})
    lengths = {one["text"]: len(split_words(one["text"])) for one in documents}
    assert {text: len(vectors) for text, vectors in options["teacher_vectors"].items()} == lengths
    assert options["encoder"] == distilling.SMALL_ENGLISH


def test_the_command_writes_a_checkpoint(command, checkpoints, encoder, flat_file, tmp_path):
    (tmp_path / "new.txt").write_text(NEW)
    words = ("distill", checkpoints("unire"), flat_file, tmp_path / "new.txt", "--encoder", encoder, "--epochs", 1)
    words += ("--set", "encoder_layers=1", "--learning_rate", 0.001, "--out", tmp_path / "student")
    assert "The teacher labelled" in command(*words).err
    assert relweave.load(tmp_path / "student").model.config.encoder_config.num_hidden_layers == 1
    assert not [name for name in load_file(tmp_path / "student/model.safetensors") if "teacher" in name]
    assert "distilled from" in (tmp_path / "student/README.md").read_text()
    assert "Labelling" not in (refusal := command(*words, status=1).err)
    assert "--overwrite" in refusal


@pytest.mark.parametrize(("data", "message"), [([{"text": NEW}], "no annotated"), (FLAT[:1], "give --dev")])
def test_data_that_cannot_train_and_calibrate_is_refused(checkpoints, data, message, tmp_path):
    with pytest.raises(relweave.InputError, match=message):
        relweave.distill(checkpoints("unire"), data, tmp_path)


@pytest.mark.parametrize(("name", "kind"), [("born_in", "relations"), (FLAT[0]["entities"][0]["type"], "entities")])
def test_a_teacher_that_lacks_the_datas_types_is_refused(checkpoints, name, kind, tmp_path):
    with pytest.raises(relweave.InputError, match=rf"does not know .* {kind} \(other\)"):
        relweave.distill(checkpoints("unire"), FLAT, tmp_path, dev=FLAT, rename={name: "other"})


def test_a_teachers_vectors_belong_to_their_words_whatever_the_batch(checkpoints):
    pipeline = relweave.load(checkpoints("unire"))
    teacher = Teacher(pipeline, FLAT)
    texts = ["Ada", " ", "\n\n".join(TEXTS), " ".join(TEXTS * 30), *TEXTS]
    lessons = list(teacher(texts))
    assert [triples(document) for document, _ in lessons] == [triples(one) for one in pipeline(texts[:1] + texts[2:])]
    _, paragraphs, long, *short = (vectors for _, vectors in lessons)
    assert len(long) == 30 * len(paragraphs)
    assert np.allclose(paragraphs, np.concatenate(short), atol=0.01)
    with torch.no_grad():
        words = pipeline.model.word_vectors(**pipeline.processor(TEXTS[1]))[0][0]
    assert np.allclose(short[1], (words - teacher.mean) @ teacher.axes, atol=0.01)
    assert np.square(paragraphs.astype(float)).sum(1).mean() == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize("swapped", [0.0, 0.5])
def test_a_student_learns_to_predict_the_vectors(encoder, monkeypatch, swapped, tmp_path):
    vectors = {text: np.float16([[word[0].isupper()] for word in words_of(text)]) for text in TEXTS}
    maps = []
    monkeypatch.setattr(StudentTrainer, "log", lambda self, *_: maps.append(self.model.to_teacher))
    options = {"encoder": encoder, "epochs": 60, "head_learning_rate": 0.01, "eval_strategy": "no"}
    relweave.train(
        FLAT, tmp_path, dev=FLAT, teacher_vectors=vectors, save_strategy="no", swapped_entities=swapped, **options
    )
    student = relweave.load(tmp_path)
    with torch.no_grad():
        predicted = maps[-1].cpu()(student.model.word_vectors(**student.processor(TEXTS[0]))[0][0].cpu())
    assert np.array_equal(predicted.round(), vectors[TEXTS[0]])


def words_of(text):
    return [text[start:end] for start, end in split_words(text)]
