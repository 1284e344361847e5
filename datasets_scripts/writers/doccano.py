"""JSON Lines for doccano's "JSONL(Relation)" import."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from relweave.datasets_scripts.counting import UTF16
from relweave.datasets_scripts.writers.base import Export, json_text
from relweave.processing.document import Document


def lines(documents: Iterable[Document], export: Export) -> Iterator[str]:
    """One line per document. doccano keeps `id` as metadata and exports it again."""
    export.lose_symmetry()
    for sheet in export.sheets(documents):
        export.lose_scores_and_negatives(sheet)
        if not sheet.text:
            export.lose("empty texts, which doccano refuses on import", sheet.id)
        spans = sorted(region[:2] for region in sheet.regions.values())
        if any(later[0] < earlier[1] for earlier, later in pairwise(spans)):
            export.lose("documents with overlapping entities, which need a project that allows overlapping", sheet.id)
        units = UTF16.from_code_points(sheet.text)
        entities = [
            {"id": index, "label": region.type, "start_offset": units(region.start), "end_offset": units(region.end)}
            for index, region in sheet.regions.items()
        ]
        relations = [
            {"id": index, "from_id": relation["head"], "to_id": relation["tail"], "type": relation["type"]}
            for index, relation in enumerate(sheet.relations)
        ]
        record = {"id": sheet.id, "text": sheet.text, "entities": entities, "relations": relations, "Comments": []}
        yield json_text(record) + "\n"
