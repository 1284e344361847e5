"""Words to token ids. Each word is tokenised alone, so its tokens do not depend on the spacing around it."""

import unicodedata
from collections.abc import Callable, Iterable

from transformers import PreTrainedTokenizerBase

from relweave.processing.words import is_unspaced


def _plain(word: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFKD", word) if not unicodedata.combining(char))


_RESPELLINGS: tuple[Callable[[str], str], ...] = (
    str.lower,
    _plain,
    lambda word: _plain(word).lower(),
    " ".join,
    lambda word: " ".join(_plain(word).lower()),
)
"""Tried in turn on a word that the vocabulary lacks: no capitals, no accents, neither, then letter by letter."""


def encode_words(tokenizer: PreTrainedTokenizerBase, words: Iterable[str]) -> dict[str, list[int]]:
    """Return at least one token id for each distinct word, avoiding the unknown token where a respelling can."""
    distinct = list(dict.fromkeys(words))
    encoded = dict(zip(distinct, _encode(tokenizer, distinct), strict=True))
    unknown = tokenizer.unk_token_id

    def known(ids: list[int]) -> int:
        return len(ids) - ids.count(unknown)

    lacking = [word for word, ids in encoded.items() if not ids or unknown in ids]
    for respell in _RESPELLINGS:
        for word, ids in zip(lacking, _encode(tokenizer, [respell(word) for word in lacking]), strict=True):
            if (ids and unknown not in ids) or known(ids) > known(encoded[word]):
                encoded[word] = ids
        lacking = [word for word in lacking if not encoded[word] or unknown in encoded[word]]
    for word in lacking:
        encoded[word] = encoded[word] or [unknown]
    return encoded


def _encode(tokenizer: PreTrainedTokenizerBase, words: list[str]) -> list[list[int]]:
    if not words:
        return []
    # The leading space gives byte-level tokenizers their word marker, whatever their `add_prefix_space` says.
    # A lone surrogate, which no tokenizer accepts, becomes a question mark.
    spaced = [(word if is_unspaced(word) else f" {word}").encode(errors="replace").decode() for word in words]
    rows = tokenizer(spaced, add_special_tokens=False, return_attention_mask=False, return_token_type_ids=False)
    # SentencePiece puts a bare marker before most Han characters, which would double the length of Chinese text.
    marker = tokenizer.backend_tokenizer.token_to_id("▁")
    return [
        ids[1:] if len(ids) > 1 and ids[0] == marker and is_unspaced(word) else ids
        for word, ids in zip(words, rows["input_ids"], strict=True)
    ]
