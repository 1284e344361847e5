import pytest

import relweave
from relweave.training import distilling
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
    assert options["encoder"] == distilling.SMALL_ENGLISH


def test_the_command_writes_a_checkpoint(command, checkpoints, encoder, flat_file, tmp_path):
    (tmp_path / "new.txt").write_text(NEW)
    words = ("distill", checkpoints("unire"), flat_file, tmp_path / "new.txt", "--encoder", encoder, "--epochs", 1)
    words += ("--set", "encoder_layers=1", "--learning_rate", 0.001, "--out", tmp_path / "student")
    assert "The teacher labelled" in command(*words).err
    assert relweave.load(tmp_path / "student").model.config.encoder_config.num_hidden_layers == 1
    assert "Labelling" not in (refusal := command(*words, status=1).err)
    assert "--overwrite" in refusal


def test_unannotated_data_is_refused(checkpoints, tmp_path):
    with pytest.raises(relweave.InputError, match="no annotated"):
        relweave.distill(checkpoints("unire"), [{"text": NEW}], tmp_path)
