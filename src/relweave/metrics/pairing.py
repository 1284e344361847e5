"""Finding each gold document's prediction in another file."""

from collections.abc import Sequence

from relweave.datasets_scripts.errors import InputError
from relweave.processing.document import Document


def positions_for(gold: Sequence[Document], predicted: Sequence[Document]) -> list[int]:
    """Return where each prediction is. Pair by position if all texts agree, else by id and text, or by text."""
    if [document["text"] for document in gold] == [document["text"] for document in predicted]:
        return list(range(len(gold)))
    by_id = {(document["id"], document["text"]): index for index, document in enumerate(predicted)}
    by_text = {document["text"]: index for index, document in enumerate(predicted)}
    missing = [document for document in gold if document["text"] not in by_text]
    if missing:
        raise InputError(
            f"{len(missing)} of {len(gold)} gold documents have no prediction with the same text. The first has id "
            f"{missing[0]['id']!r} and starts {missing[0]['text'][:40]!r}"
        )
    return [by_id.get((document["id"], document["text"]), by_text[document["text"]]) for document in gold]
