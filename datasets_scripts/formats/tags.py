"""`tokens` with one BIO, BIOUL or BIOES tag each, and `relations` that index the entities in text order."""

import re
from collections.abc import Iterator

from relweave.datasets_scripts.draft import Draft
from relweave.datasets_scripts.fields import Malformed, Record, first, has, has_list, wrong
from relweave.datasets_scripts.formats.base import Format
from relweave.datasets_scripts.formats.spert import declared_symmetric
from relweave.datasets_scripts.formats.tokens import (
    TokenSpans,
    add_indexed_relations,
    as_tokens,
    joined_tokens,
    tokens_of,
)

_KEYS = ("tags", "ner_tags", "bio_tags", "labels")
_TAG = re.compile(r"([BIMLEUS])(?:[-_](.+))?|O", re.IGNORECASE | re.DOTALL)


def _recognises(record: Record) -> bool:
    return has_list(record, "tokens", "words") and has_list(record, *_KEYS) and not has(record, "entities")


def _annotate(record: Record, draft: Draft) -> None:
    if not has(record, *_KEYS):
        draft.leave_unannotated()
        return
    tokens, tags = tokens_of(record), as_tokens(first(record, *_KEYS), '"tags"')
    if len(tags) != len(tokens):
        raise Malformed(f"{len(tags)} tags for {len(tokens)} tokens")
    spans = TokenSpans(tokens, draft)
    for index, (start, end, type) in enumerate(_decode(tags, draft)):
        spans.add(index, start, end, type)
    add_indexed_relations(record, draft)


def _decode(tags: list[str], draft: Draft) -> Iterator[tuple[int, int, str | None]]:
    start: int | None = None
    type: str | None = None
    for index, tag in enumerate([*tags, "O"]):
        match = _TAG.fullmatch(tag.strip())
        if match is None:
            raise wrong(f"tag {index + 1}", "O, or a tag such as B-Person", tag)
        role = (match[1] or "O").upper()
        if start is not None and not (role in "IMLE" and match[2] == type):
            yield start, index, type
            start = None
        if start is None and role != "O":
            start, type = index, match[2]
            if role in "IMLE":
                draft.note("entities whose first tag is an inside or last tag, started there")
        if start is not None and role in "LEUS":
            yield start, index + 1, type
            start = None


FORMAT = Format("tags", _recognises, _annotate, joined_tokens, symmetric=declared_symmetric)
