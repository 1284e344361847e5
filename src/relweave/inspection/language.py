"""The language of a corpus, as far as it decides the encoder."""

from collections.abc import Sequence

import regex

from relweave.processing.document import Document

ENCODERS = {
    "en": "FacebookAI/roberta-base",
    "zh": "google-bert/bert-base-chinese",
    "multilingual": "FacebookAI/xlm-roberta-base",
}

_SAMPLE_DOCUMENTS, _SAMPLE_CHARACTERS = 1000, 2000
_ENGLISH = regex.compile(r"(?i)\b(?:the|and|of|to|was|with|for|by|that|from|at|are|has|his|who)\b")


def guess_language(documents: Sequence[Document]) -> str:
    """Return `en`, `zh`, or `multilingual` for any other language or a mixture, judging by an even sample."""
    sampled = documents[:: len(documents) // _SAMPLE_DOCUMENTS + 1]
    text = " ".join(document["text"][:_SAMPLE_CHARACTERS] for document in sampled)
    han, kana, latin, other = (
        len(regex.findall(pattern, text, regex.VERSION1))
        for pattern in (
            r"\p{Han}",
            r"[\p{Hiragana}\p{Katakana}]",
            r"\p{Latin}+",
            r"[\p{L}--[\p{Han}\p{Hiragana}\p{Katakana}\p{Latin}]]+",
        )
    )
    words = han + kana + latin + other
    if han > 0.8 * words and kana < 0.02 * words:
        return "zh"
    if latin > 0.95 * words and len(_ENGLISH.findall(text)) > 0.05 * words:
        return "en"
    return "multilingual"
