"""The tables of `tables/`, as lists of runs."""

import hashlib
import json
import re
import tomllib
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

HERE = Path(__file__).parent
TABLES, RESULTS = HERE / "tables", HERE / "results"
SIZES = ("reduced", "full")


class Run(NamedTuple):
    """One training. `options` are those of `relweave train`, and `settings` go to its `--set`."""

    data: str
    options: dict[str, Any]
    settings: dict[str, Any]
    seed: int

    @property
    def name(self) -> str:
        """Equal runs of different rows or tables have one name, and so are trained once."""
        digest = hashlib.sha256(json.dumps(self[:3], sort_keys=True).encode()).hexdigest()[:8]
        data = re.sub(r"[^a-z0-9]+", "-", self.data).strip("-")
        return f"{data}-{self.options.get('model', 'default')}-{digest}-{self.seed}"

    def words(self) -> list[str]:
        """The options, as a command line."""
        words = [str(word) for name, value in self.options.items() for word in (f"--{name}", value)]
        settings = [f"{name}={json.dumps(value).strip(chr(34))}" for name, value in self.settings.items()]
        return [*words, *(["--set", *settings] if settings else []), "--seed", str(self.seed)]

    def result(self, folder: Path = RESULTS) -> dict[str, Any] | None:
        """What the run gave, if it has finished."""
        path = folder / f"{self.name}.json"
        return json.loads(path.read_bytes()) if path.exists() else None


class Row(NamedTuple):
    """A system on a dataset, with a run for each seed, and the paper's figure for each column that has one."""

    name: str
    data: str
    runs: list[Run]
    published: dict[str, float]

    def finished(self, folder: Path = RESULTS) -> list[dict[str, Any]]:
        """The results of its runs that have finished."""
        return [result for run in self.runs if (result := run.result(folder))]

    def figures(self, path: str, folder: Path = RESULTS) -> list[float]:
        """The value at a path of keys, such as `by_overlap/EPO/f1`, in each result that has one."""
        keys = path.split("/")
        values = (reduce(lambda part, key: (part or {}).get(key), keys, result) for result in self.finished(folder))
        return [value for value in values if value is not None]


class Claim(NamedTuple):
    """A paper says that, in a column, the mean of the `better` rows is above that of the `worse` ones."""

    text: str
    column: str
    better: list[Row]
    worse: list[Row]


class Table(NamedTuple):
    """`columns` maps each heading to a path of keys in a result. `plots` maps a figure's name to what it shows.

    `repeats` are the rows whose seeds show the noise: its own, and those of the table that it `extends`.
    """

    name: str
    columns: dict[str, str]
    plots: dict[str, Any]
    rows: list[Row]
    claims: list[Claim]
    repeats: list[Row]


def read_table(path: Path, size: str) -> Table:
    """A row's run is the table's `all`, changed by its `[SIZE]`, by the row, and by the row's `SIZE`.

    A table that `extends` another starts from that one's `all` and `[SIZE]`.
    An option's value may be a name from that size's `names`, so that a row can ask for `{bert}`.
    """
    table = tomllib.loads(path.read_text(encoding="utf-8"))
    parent = path.with_stem(table["extends"]) if "extends" in table else None
    inherited = tomllib.loads(parent.read_text(encoding="utf-8")) if parent else {}
    rows = []
    for row in table["rows"]:
        layers = [*(one.get(part, {}) for one in (inherited, table) for part in ("all", size)), row, row.get(size, {})]
        options, settings, names = (
            {key: value for layer in layers for key, value in layer.get(part, {}).items()}
            for part in ("options", "set", "names")
        )
        options = {key: value.format(**names) if isinstance(value, str) else value for key, value in options.items()}
        if options.get("encoder") == "dictionary":
            settings.pop("encoder_layers", None)
        data, seeds = (next(layer[key] for layer in reversed(layers) if key in layer) for key in ("data", "seeds"))
        runs = [Run(data, options, settings, seed) for seed in seeds]
        rows.append(Row(row["name"], data, runs, row.get("published", {})))
    claims = [read_claim(claim, rows) for claim in table.get("claims", ())]
    pooled = [*(read_table(parent, size).repeats if parent else ()), *rows]
    repeats = list({row.runs[0].name: row for row in pooled if len(row.runs) > 1}.values())
    for claim in claims:
        if all(row.data != claim.better[0].data for row in repeats):
            raise ValueError(f"{path}: to judge {claim.text!r}, give a row of its dataset several seeds.")
    return Table(path.stem, table["columns"], table.get("plots", {}), rows, claims, repeats)


def read_claim(claim: dict[str, Any], rows: list[Row]) -> Claim:
    """A claim calls a row by its name, or by the number that starts it. With several datasets, it names its `data`."""
    named = {row.name.partition(".")[0]: row for row in rows if row.data == claim.get("data", rows[0].data)}
    better, worse = ([named[str(name)] for name in claim[side]] for side in ("better", "worse"))
    return Claim(claim["text"], claim["column"], better, worse)
