"""`relweave.view`: a page that holds its data, its styles and its scripts, and loads nothing."""

from collections.abc import Collection, Iterable, Sequence
from html import escape
from importlib.metadata import distribution
from os import PathLike
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from relweave.datasets_scripts.atomic import atomic_path
from relweave.datasets_scripts.corpus import Corpus
from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.reading import read
from relweave.graphs.merging import nodes_of
from relweave.graphs.names import Aliases, Names
from relweave.inspection.schema import learn_schema, main_score
from relweave.messages import tell
from relweave.metrics.pairing import positions_for
from relweave.metrics.scoring import score
from relweave.processing.document import Document, is_annotated, type_names
from relweave.views.errors import Marked, Verdict, confusions, mark

MAX_CHARACTERS = 200_000_000
"""A browser cannot parse the data of a page that is much larger."""

_GRAPH_LIBRARY = "pyvis/lib/vis-9.1.2/vis-network.min.js"
_TEMPLATES = Environment(loader=PackageLoader("relweave.views", "assets"), autoescape=True, undefined=StrictUndefined)
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


class Page:
    """A whole HTML document. It draws itself in a notebook."""

    def __init__(self, html: str, height: int = 720) -> None:
        self.html = html
        self.height = height

    def save(self, path: str | PathLike[str]) -> None:
        """Write the page to a file."""
        with atomic_path(Path(path)) as partial:
            partial.write_text(self.html, encoding="utf-8")

    def frame(self) -> str:
        """The page as an element for another page, which it cannot reach into."""
        style = f"width:100%;height:{self.height}px;border:0;resize:vertical"
        return (
            f'<iframe title="relweave" sandbox="allow-scripts" style="{style}" srcdoc="{escape(self.html)}"></iframe>'
        )

    _repr_html_ = frame


def view(
    data: Any,
    gold: Any = None,
    *,
    aliases: Aliases | None = None,
    symmetric: Collection[str] = (),
    split: str | None = None,
    **reading: Any,
) -> Page:
    """Return a page of the documents and their graph.

    Args:
        data: Documents, or anything else that `relweave.read` takes.
        gold: Annotations of the same texts, to show errors against. Of several splits, test is the default.
        aliases, symmetric: As in `relweave.to_graph`.
        split, reading: The options of `relweave.read`. With `gold`, `format` and `text_column` describe that.
    """
    names = Names(aliases)
    labels = {key: value for key, value in reading.items() if key in ("rename", "drop")}
    corpus = read(data, split=split, **(reading if gold is None else labels))
    wanted = Corpus() if gold is None else read(gold, split=split or "test", **reading)
    tell(*corpus.findings.lines(), *wanted.findings.lines())
    both_ways = corpus.symmetric.union(wanted.symmetric, type_names(symmetric))
    marked = list(map(_unjudged, corpus))
    summary = None if gold is None else _compare(list(filter(is_annotated, wanted)), corpus, marked, both_ways)
    library = Path(str(distribution("pyvis").locate_file(_GRAPH_LIBRARY))).read_text(encoding="utf-8")
    return Page(_render(marked, names, both_ways, summary=summary, library=library))


def drawing(document: Document) -> str:
    """One document alone, without the filters and the graph, as an element for a notebook."""
    html = _render([_unjudged(document)], Names(), document.get("symmetric", ()), summary=None, library=None)
    return Page(html, min(720, 200 + len(document["text"]) + 40 * len(document.get("relations", ())))).frame()


def _unjudged(document: Document) -> Marked:
    return Marked(
        document,
        *([Verdict("")] * len(labels or ()) for labels in (document.get("entities"), document.get("relations"))),
    )


def _compare(gold: list[Document], corpus: Corpus, marked: list[Marked], symmetric: Collection[str]) -> dict[str, Any]:
    """Put verdicts on those of `marked` that have gold, and return the scores and confusions."""
    if not gold:
        raise InputError("the gold data has no annotated document")
    positions = positions_for(gold, corpus)
    predicted = [corpus[position] for position in positions]
    main = main_score(gold + predicted, learn_schema(predicted))
    judged = [mark(*pair, main, symmetric) for pair in zip(gold, predicted, strict=True)]
    for position, one in zip(positions, judged, strict=True):
        marked[position] = one
    scores = score(gold, predicted, symmetric)
    criteria = (main.removesuffix("_f1"), "entity")
    return {
        "documents": len(gold),
        "scores": [[name, scores[f"{name}_f1"], list(scores["per_type"][name].items())] for name in criteria],
        "confusions": confusions(judged),
    }


def _render(marked: Sequence[Marked], names: Names, symmetric: Iterable[str], summary: Any, library: str | None) -> str:
    documents = [one.document for one in marked]
    if sum(len(document["text"]) for document in documents) > MAX_CHARACTERS:
        raise InputError(f"over {MAX_CHARACTERS:,} characters of text are too much for one page: view a part")
    ids: dict[tuple[str, str], int] = {}
    rows = [
        [
            document["id"],
            document["text"],
            [
                [
                    entity["start"],
                    entity["end"],
                    entity["text"],
                    ids.setdefault(node, len(ids)),
                    entity.get("score"),
                    *verdict,
                ]
                for entity, node, verdict in zip(document.get("entities", ()), nodes, entities, strict=True)
            ],
            [
                [relation["head"], relation["tail"], relation["type"], relation.get("score"), *verdict]
                for relation, verdict in zip(document.get("relations", ()), relations, strict=True)
            ],
        ]
        for (document, entities, relations), nodes in zip(marked, nodes_of(documents, names), strict=True)
    ]
    data = {"documents": rows, "nodes": list(ids), "symmetric": sorted(symmetric), "summary": summary}
    return _TEMPLATES.get_template("page.html.jinja").render(data=data, library=library)
