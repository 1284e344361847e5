"""DyGIE and PURE: `sentences` of tokens, with `ner` and `relations` by document offsets with inclusive ends."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from relweave.datasets_scripts.draft import Draft
from relweave.datasets_scripts.fields import Record, as_integer, as_list, as_string, has, has_list, items
from relweave.datasets_scripts.formats.base import Format
from relweave.datasets_scripts.formats.tokens import TokenSpans, as_tokens

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}


def _has_sentences(record: Record) -> bool:
    return has_list(record, "sentences") and (has(record, "ner", "doc_key") or not has(record, "text"))


def _recognises(record: Record) -> bool:
    only_predicted = has(record, "predicted_ner", "predicted_relations") and not has(record, "ner", "relations")
    return _has_sentences(record) and not only_predicted


def _tokens(record: Record) -> list[str]:
    sentences = as_list(record.get("sentences"), '"sentences"')
    return [_BRACKETS.get(token, token) for sentence in sentences for token in as_tokens(sentence, "each sentence")]


def _text(record: Record, column: str | None) -> str:
    return " ".join(_tokens(record))


def _labelled(record: Record, key: str, offsets: int) -> Iterator[tuple[list[int], str]]:
    """The offsets and label of each item of each sentence. Predictions carry further numbers after the label."""
    for sentence in items(record, key):
        for item in as_list(sentence, f'each sentence of "{key}"'):
            values: list[Any] = as_list(item, f'each item of "{key}"', offsets + 1)
            numbers = [as_integer(value, f'an offset in "{key}"') for value in values[:offsets]]
            yield numbers, as_string(values[offsets], f'a label in "{key}"')


def _annotate(record: Record, draft: Draft, prefix: str = "") -> None:
    ner, relations = f"{prefix}ner", f"{prefix}relations"
    if not has(record, ner, relations):
        draft.leave_unannotated()
    spans = TokenSpans(_tokens(record), draft)
    for (start, last), type in _labelled(record, ner, 2):
        spans.add((start, last), start, last + 1, type)
    for offsets, type in _labelled(record, relations, 4):
        head, tail = (offsets[0], offsets[1]), (offsets[2], offsets[3])
        for start, last in head, tail:
            if not draft.knows((start, last)):
                draft.note("relation arguments that were not listed as entities, added")
                spans.add((start, last), start, last + 1, None)
        draft.relation(head, tail, type)
    if not prefix and has(record, "predicted_ner", "predicted_relations"):
        draft.note("documents with predictions beside the gold, which only --format dygie-predictions reads")
    for key in "clusters", "events":
        if any(items(record, key)):
            draft.note(f'documents with "{key}", which are not read')


FORMAT = Format("dygie", _recognises, _annotate, _text)
PREDICTIONS = Format("dygie-predictions", _has_sentences, partial(_annotate, prefix="predicted_"), _text)
