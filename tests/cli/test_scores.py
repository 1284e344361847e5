import json

from support.documents import FLAT, write_documents

REVERSED = [one | {"relations": [r | {"head": r["tail"], "tail": r["head"]} for r in one["relations"]]} for one in FLAT]


def test_evaluate_is_extract_then_score_with_the_models_symmetric_types(command, checkpoints, tmp_path):
    gold, predicted = write_documents(tmp_path / "gold.jsonl", REVERSED), tmp_path / "predicted.jsonl"
    command("extract", checkpoints("react"), gold, "--out", predicted)
    evaluated = json.loads(command("evaluate", checkpoints("react"), gold, "--json").out)
    assert evaluated == json.loads(command("score", gold, predicted, "--json").out)
    assert (evaluated["main_score"], round(evaluated["relation_strict_f1"])) == ("relation_strict_f1", 17)
    plain = write_documents(tmp_path / "plain.jsonl", FLAT)
    assert "Main score: relation_strict_f1 0.00" in command("score", gold, plain).out
    assert "Main score: relation_strict_f1 16.67" in command("score", gold, plain, "--symmetric", "married").out


def test_a_folder_of_splits_is_scored_on_its_test_split(command, checkpoints, tmp_path):
    write_documents(tmp_path / "train.jsonl", FLAT)
    write_documents(tmp_path / "test.jsonl", FLAT[:2])
    assert command("evaluate", checkpoints("unire"), tmp_path).out.startswith("2 documents")
    assert command("evaluate", checkpoints("unire"), tmp_path, "--split", "train").out.startswith("5 documents")


def test_other_label_names_are_pointed_out(command, checkpoints, tmp_path):
    gold = write_documents(tmp_path / "gold.jsonl", [FLAT[0] | {"relations": [{"head": 0, "tail": 1, "type": "BORN"}]}])
    assert "--rename" in command("evaluate", checkpoints("unire"), gold).err
    assert (
        "relation_strict_f1 100.00" in command("evaluate", checkpoints("unire"), gold, "--rename", "BORN=born_in").out
    )


def test_convert_writes_what_reads_back(command, flat_file, tmp_path):
    command("convert", flat_file, "--to", "doccano", "--out", tmp_path / "doccano.jsonl")
    assert "relation_strict_f1 100.00" in command("score", flat_file, tmp_path / "doccano.jsonl").out
