"""Write the tables and plots of the manual from the stored results.

python experiments/report.py

A page asks for a table with a pair of comments, `<!-- table: NAME -->` and `<!-- end -->`, which this fills.
`<!-- claims: NAME -->` asks for the verdicts on its claims.
"""

import re
from pathlib import Path
from statistics import mean, stdev

from claims import judge, published_difference
from definitions import HERE, RESULTS, TABLES, Table, read_table

DOCS = HERE.parent / "docs"


def grid(lines: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def cell(values: list[float], published: float | None, digits: int) -> str:
    parts = [f"{mean(values):.{digits}f}"] if values else []
    parts += [f"± {stdev(values):.{digits}f}"] if len(values) > 1 else []
    return " ".join(parts + ([] if published is None else [f"({published})"]))


def markdown(table: Table, results: Path = RESULTS) -> str:
    """The mean and standard deviation over the finished seeds, with the paper's figure in brackets."""
    lines = [["Data", "System", "Seeds run", *table.columns], ["---", "---", *["---:"] * (1 + len(table.columns))]]
    for row in table.rows:
        cells = (
            cell(row.figures(path, results), row.published.get(title), 3 if path == "calibration_error" else 1)
            for title, path in table.columns.items()
        )
        lines.append([f"`{row.data}`", row.name, f"{len(row.finished(results))} of {len(row.runs)}", *cells])
    return grid(lines)


def verdicts(table: Table, results: Path = RESULTS) -> str:
    """Each claim, with the paper's difference, ours, and what that says."""
    lines = [["Claim", "The paper", "Ours", "Verdict"], ["---", "---:", "---:", "---"]]
    for claim in table.claims:
        paper, found = published_difference(claim), judge(claim, table, results)
        ours = [f"{found.difference:+.1f} ± {found.margin:.1f}", found.verdict] if found else ["", "Not run"]
        lines.append([claim.text, "" if paper is None else f"{paper:+.1f}", *ours])
    return grid(lines)


def plot(table: Table, shown: str | list[str], path: Path, results: Path = RESULTS) -> None:
    """Draw, for each dataset, the dev curves of one score, or bars of several columns. No result, no file."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    rows = [(row, runs) for row in table.rows if (runs := row.finished(results))]
    datasets = list(dict.fromkeys(row.data for row, _ in rows))
    if not datasets:
        return
    figure = Figure((5.5 * len(datasets), 3.5), layout="constrained")
    for data, axes in zip(datasets, figure.subplots(1, len(datasets), squeeze=False)[0], strict=True):
        own = [(row, runs) for row, runs in rows if row.data == data]
        for place, (row, runs) in enumerate(own):
            if isinstance(shown, str):
                curve = [mean(values) for values in zip(*(run["dev"][shown] for run in runs), strict=True)]
                axes.plot(runs[0]["dev"]["epoch"], curve, label=row.name)
                axes.set(xlabel="Epoch", ylabel=f"Dev {shown}")
            else:
                width = 0.8 / len(own)
                heights = [mean(row.figures(table.columns[title], results)) for title in shown]
                places = [group - 0.4 + width * (place + 0.5) for group in range(len(shown))]
                axes.bar(places, heights, width, label=row.name)
                axes.set(xticks=range(len(shown)), xticklabels=shown, ylabel="Test F1")
        axes.set_title(data)
        axes.legend()
    with rc_context({"svg.hashsalt": "relweave", "svg.fonttype": "none"}):
        figure.savefig(path, metadata={"Date": None})


def write_page(table: Table, folder: Path, results: Path = RESULTS) -> str:
    """Write a table, its verdicts and its plots as a page of their own, and return the page."""
    folder.mkdir(parents=True, exist_ok=True)
    parts = [markdown(table, results), *([verdicts(table, results)] if table.claims else [])]
    for name, shown in table.plots.items():
        plot(table, shown, folder / f"{name}.svg", results)
        parts.append(f"![{name}]({name}.svg)\n")
    page = "\n".join(parts)
    (folder / f"{table.name}.md").write_text(page, encoding="utf-8")
    return page


def filled(page: str) -> str:
    """The page with each of its tables up to date."""
    writers = {"table": markdown, "claims": verdicts}
    return re.sub(
        r"(?s)(<!-- (table|claims): (\S+) -->\n).*?(?=<!-- end -->)",
        lambda match: match[1] + writers[match[2]](read_table(TABLES / f"{match[3]}.toml", "reduced")),
        page,
    )


def main() -> None:
    for page in DOCS.glob("*.md"):
        page.write_text(filled(page.read_text(encoding="utf-8")), encoding="utf-8")
    for table in (read_table(path, "reduced") for path in TABLES.glob("*.toml")):
        for name, shown in table.plots.items():
            plot(table, shown, DOCS / "pictures" / f"{name}.svg")


if __name__ == "__main__":
    main()
