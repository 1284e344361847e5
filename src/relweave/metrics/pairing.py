"""Finding each gold document's prediction in another file."""

from collections.abc import Sequence

from relweave.datasets_scripts.errors import InputError
from relweave.processing.document import Document


def predictions_for(gold: Sequence[Document], predicted: Sequence[Document]) -> list[Document]:
    """Pair by position if the texts agree throughout, and else by id and text, or by text alone."""
    if [document["text"] for document in gold] == [document["text"] for document in predicted]:
        return list(predicted)
    by_id = {(document["id"], document["text"]): document for document in predicted}
    by_text = {document["text"]: document for document in predicted}
    missing = [document for document in gold if document["text"] not in by_text]
    if missing:
        raise InputError(
            f"{len(missing)} of {len(gold)} gold documents have no prediction with the same text. The first has id "
            f"{missing[0]['id']!r} and starts {missing[0]['text'][:40]!r}"
        )
    return [by_id.get((document["id"], document["text"]), by_text[document["text"]]) for document in gold]
