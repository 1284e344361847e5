"""A JSON list of tasks for Label Studio's import."""

from collections.abc import Iterable, Iterator
from typing import Any
from xml.sax.saxutils import quoteattr

from relweave.datasets_scripts.formats.label_studio import SYMMETRIC_KEY
from relweave.datasets_scripts.writers.base import Export, Sheet, json_text
from relweave.processing.document import Document


def lines(documents: Iterable[Document], export: Export) -> Iterator[str]:
    """One task per line of the list. Gold becomes an annotation, and a model's output a prediction to correct."""
    entity_types: set[str] = set()
    relation_types: set[str] = set()
    yield "["
    for index, sheet in enumerate(export.sheets(documents)):
        entity_types.update(region.type for region in sheet.regions.values())
        relation_types.update(relation["type"] for relation in sheet.relations)
        task: dict[str, Any] = {"data": {"id": sheet.id, "text": sheet.text}}
        if export.symmetric:
            task["data"][SYMMETRIC_KEY] = sorted(export.symmetric)
        result = [*_regions(sheet), *_relations(sheet, export)]
        if result and not sheet.scored:
            task["annotations"] = [{"result": result}]
        elif sheet.annotated:
            task["predictions"] = [{"model_version": "relweave", "result": result}]
        yield f"{',' if index else ''}\n{json_text(task)}"
    yield "\n]\n"
    export.advice.append(f"Labelling interface for the project: {_interface(entity_types, relation_types)}")


def _regions(sheet: Sheet) -> Iterator[dict[str, Any]]:
    for index, (start, end, type, score) in sheet.regions.items():
        value = {"start": start, "end": end, "text": sheet.text[start:end], "labels": [type]}
        region = {"id": f"e{index}", "from_name": "label", "to_name": "text", "type": "labels", "value": value}
        yield region if score is None else {**region, "score": score}


def _relations(sheet: Sheet, export: Export) -> Iterator[dict[str, Any]]:
    """The editor keeps only one relation from a region to another, so a pair's labels must share it."""
    pairs: dict[tuple[int, int], list[str]] = {}
    for relation in sheet.relations:
        pairs.setdefault((relation["head"], relation["tail"]), []).append(relation["type"])
    if any("score" in relation for relation in sheet.relations):
        export.lose("documents with relation scores, written without them", sheet.id)
    for (head, tail), labels in pairs.items():
        direction = "bi" if export.symmetric.issuperset(labels) else "right"
        yield {"type": "relation", "from_id": f"e{head}", "to_id": f"e{tail}", "direction": direction, "labels": labels}


def _interface(entity_types: set[str], relation_types: set[str]) -> str:
    labels = "".join(f"<Label value={quoteattr(name)}/>" for name in sorted(entity_types))
    relations = "".join(f"<Relation value={quoteattr(name)}/>" for name in sorted(relation_types))
    return (
        f'<View><Relations choice="multiple">{relations}</Relations><Labels name="label" toName="text">{labels}'
        '</Labels><Text name="text" value="$text"/></View>'
    )
