import json
import shutil

import pytest

from support.documents import FLAT, TEXTS, parse_lines, triples, write_documents
from support.programs import kill_when, run_on_two_processes, run_python


@pytest.fixture
def model(checkpoints):
    return checkpoints("unire")


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """An odd number of documents, and of groups."""
    records = [{"id": f"d{number}", "text": TEXTS[number % 5] + " " * 150} for number in range(3501)]
    return write_documents(tmp_path_factory.mktemp("corpus") / "corpus.jsonl", records)


def test_one_document_for_each_input_in_order(command, model, flat_file, tmp_path):
    page = tmp_path / "page.txt"
    page.write_bytes(f"{TEXTS[0]}\r\n\r\n{TEXTS[3]}".encode())
    found = parse_lines(command("extract", model, page, flat_file, "--text", "").out)
    assert [one["text"] for one in found] == [page.read_bytes().decode(), *TEXTS, ""]
    assert [one["id"] for one in found[1:6]] == [one["id"] for one in FLAT]
    assert triples(found[0]) == triples(FLAT[0]) | triples(FLAT[3])


def test_files_may_follow_options(command, model, flat_file):
    assert len(parse_lines(command("extract", model, "--dtype", "float32", flat_file).out)) == 5


def test_a_pipe_of_json_lines(model, flat_file):
    found = parse_lines(run_python("-m", "relweave", "extract", model, stdin=flat_file.read_text()))
    assert list(map(triples, found)) == list(map(triples, FLAT))


def test_killed_extraction_resumes_with_nothing_lost_or_doubled(command, model, corpus, tmp_path):
    out = tmp_path / "out.jsonl"
    words = ("extract", model, corpus, "--out", out)
    kill_when(lambda: any(path.stat().st_size for path in tmp_path.glob(".*.partial")), *words)
    assert not out.exists()
    (partial,) = tmp_path.glob(".*.partial")
    with partial.open("ab") as file:
        file.write(b'{"id": "d9", "te')
    assert "Resuming after" in command(*words).err
    assert [one["id"] for one in parse_lines(out.read_text())] == [f"d{number}" for number in range(3501)]
    assert out.read_text() == command(*words[:3]).out
    assert list(tmp_path.iterdir()) == [out]


def test_a_bad_line_leaves_no_output_and_stale_results_are_not_reused(command, checkpoints, corpus, tmp_path):
    data, out = tmp_path / "data.jsonl", tmp_path / "out.jsonl"
    lines = corpus.read_text().splitlines(keepends=True)[:700]
    data.write_text("".join(lines) + "{oops\n")
    assert "data.jsonl:701" in command("extract", checkpoints("unire"), data, "--out", out, status=1).err
    assert not out.exists()

    data.write_text("".join(lines))
    assert "Resuming" not in command("extract", checkpoints("react"), data, "--out", out).err
    data.write_text("".join(lines[1:]))
    assert "Resuming" not in command("extract", checkpoints("unire"), data, "--out", out).err
    assert [one["id"] for one in parse_lines(out.read_text())] == [f"d{number}" for number in range(1, 700)]


def test_two_processes_write_what_one_writes(command, model, corpus, tmp_path):
    script = tmp_path / "extract.py"
    script.write_text(
        "import sys, torch\nfrom relweave.cli.main import main\n"
        "assert main(sys.argv[1:]) == 0 and torch.distributed.get_world_size() == 2"
    )
    run_on_two_processes(script, "extract", model, corpus, "--out", tmp_path / "out.jsonl")
    assert (tmp_path / "out.jsonl").read_text() == command("extract", model, corpus).out


def test_the_input_is_never_the_output(command, model, tmp_path):
    data = write_documents(tmp_path / "data.jsonl", FLAT)
    assert "also the input" in command("extract", model, data, "--out", data, status=1).err
    assert parse_lines(data.read_text()) == FLAT


def edit_config(folder, **changes):
    (folder / "config.json").write_text(json.dumps(json.loads((folder / "config.json").read_text()) | changes))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (shutil.rmtree, "no such folder"),
        (lambda folder: (folder / "config.json").unlink(), "no config.json"),
        (lambda folder: (folder / "processor_config.json").unlink(), "no processor_config.json"),
        (lambda folder: (folder / "tokenizer.json").unlink(), "no tokenizer.json"),
        (lambda folder: (folder / "model.safetensors").write_bytes(b"cut"), "cannot be loaded"),
        (lambda folder: edit_config(folder, format_version=2), "format version 2"),
        (lambda folder: edit_config(folder, model_type="bert"), "model type is 'bert'"),
    ],
)
def test_a_wrong_model_gets_one_clear_line(command, model, tmp_path, damage, message):
    damage(shutil.copytree(model, tmp_path / "model"))
    printed = command("extract", tmp_path / "model", "--text", "Ada", status=1)
    assert message in printed.err
    assert (printed.out, printed.err.count("\n")) == ("", 1)
