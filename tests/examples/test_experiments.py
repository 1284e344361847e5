import importlib
import json

import pytest

import relweave
from relweave.auto import CLASSES
from relweave.training.assembly import PROCESSOR_SETTINGS
from support.programs import ROOT, run_python

EXPERIMENTS = ROOT / "experiments"


@pytest.fixture
def report(monkeypatch):
    monkeypatch.syspath_prepend(EXPERIMENTS)
    return importlib.import_module("report")


@pytest.mark.parametrize("size", ["reduced", "full"])
def test_every_run_has_options_that_training_takes(report, size):
    tables = [report.read_table(path, size) for path in report.TABLES.glob("*.toml")]
    for run in (run for table in tables for row in table.rows for run in row.runs):
        settings = CLASSES[run.options.get("model", "react")].config.setting_types()
        assert run.settings.keys() <= {*settings, *PROCESSOR_SETTINGS, "encoder_layers"}
        own = {"model", "preset", "encoder", "epochs"}
        assert run.options.keys() <= own | relweave.RelationExtractionArguments.__dataclass_fields__.keys()


def test_variants_that_coincide_are_one_run(report):
    for size, distinct in (("reduced", 11), ("full", 15)):
        rows = report.read_table(report.TABLES / "react-variants.toml", size).rows
        assert len({row.runs[0].name for row in rows}) == distinct


def test_a_run_that_two_tables_share_counts_once_in_the_noise(report):
    def repeats(name, size):
        return len(report.read_table(report.TABLES / f"{name}.toml", size).repeats)

    assert repeats("react-variants", "reduced") == repeats("react", "reduced")
    assert repeats("entity-factor-long", "full") == repeats("entity-factor", "full")
    assert repeats("entity-factor-long", "reduced") == repeats("entity-factor", "reduced") + 2


def test_the_manual_shows_the_stored_results(report):
    pages = [path.read_text() for path in report.DOCS.glob("*.md")]
    assert sum(page.count("<!-- table:") for page in pages) == len(list(report.TABLES.glob("*.toml")))
    assert list(map(report.filled, pages)) == pages


def test_a_claim_is_judged_against_the_noise_between_seeds(report, tmp_path):
    (path := tmp_path / "tiny.toml").write_text(
        """
        columns = { F1 = "f1" }
        all = { data = "mine", seeds = [1, 2, 3] }
        rows = [
            { name = "1. A", set = { a = 1 }, published = { F1 = 70 } },
            { name = "B", set = { a = 2 }, published = { F1 = 68.5 } },
            { name = "C", set = { a = 3 }, seeds = [1] },
            { name = "D", set = { a = 4 }, seeds = [1] },
            { name = "B", data = "other" },
        ]
        claims = [
            { text = "Over B", column = "F1", better = [1], worse = ["B"] },
            { text = "Over C", column = "F1", better = [1], worse = ["C"] },
            { text = "Over A", column = "F1", better = ["B"], worse = [1] },
            { text = "Shared", column = "F1", better = [1, "C"], worse = ["B", "C"] },
            { text = "Over D", column = "F1", better = [1], worse = ["D"] },
        ]
        """
    )
    table = report.read_table(path, "reduced")
    for row, scores in zip(table.rows, [(52, 53, 54), (49, 50, 51), (50,), (), (0, 40, 80)], strict=True):
        for run, f1 in zip(row.runs, scores, strict=False):
            (tmp_path / f"{run.name}.json").write_text(json.dumps({"f1": f1}))
    # The pooled deviation is 1, and t is 2.776 with four degrees of freedom.
    assert report.verdicts(table, tmp_path).splitlines()[2:] == [
        "| Over B | +1.5 | +3.0 ± 2.3 | Holds |",
        "| Over C |  | +3.0 ± 3.2 | Within noise |",
        "| Over A | -1.5 | -3.0 ± 2.3 | Fails |",
        "| Shared |  | +1.5 ± 1.1 | Holds |",
        "| Over D |  |  | Not run |",
    ]
    path.write_text(path.read_text().replace("[1, 2, 3]", "[1]"))
    with pytest.raises(ValueError, match=r"'Over B'.*several seeds"):
        report.read_table(path, "reduced")


def test_a_table_is_run_once_and_reported(report, encoder, flat_file, tmp_path):
    (path := tmp_path / "tiny.toml").write_text(
        f"""
        columns = {{ "Gold" = "by_overlap/SEO/gold" }}
        plots = {{ curves = "entity_f1", bars = ["Gold"] }}
        rows = [{{ name = "CasRel", options = {{ model = "casrel" }}, published = {{ "Gold" = 5.5 }} }}]
        [all]
        data = {json.dumps(str(flat_file))}
        seeds = [1, 2]
        options = {{ encoder = {json.dumps(encoder)}, epochs = 2 }}
        """
    )
    table = report.read_table(path, "reduced")
    name = table.rows[0].runs[0].name
    folders = ("--results", tmp_path / "results", "--checkpoints", tmp_path / "work", "--pages", tmp_path)
    words = (EXPERIMENTS / "run.py", path, "--only", name, *folders)
    run_python(*words)
    result = tmp_path / "results" / f"{name}.json"
    written = result.stat().st_mtime_ns
    printed = run_python(*words)
    assert result.stat().st_mtime_ns == written
    assert "| CasRel | 1 of 2 | 4.0 (5.5) |\n" in (tmp_path / "reduced" / "tiny.md").read_text() in printed
    for plot in ("curves", "bars"):
        assert "CasRel" in (tmp_path / "reduced" / f"{plot}.svg").read_text()
