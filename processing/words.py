"""The word splitter that runs before every tokenizer."""

import regex

MAX_RUN = 48
"""A longer run of letters, digits or marks becomes several words, so that any word fits an encoder."""

_UNSPACED = "".join(
    rf"\p{{scx={script}}}" for script in ("Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar")
)
_LETTER = rf"[\p{{L}}--[{_UNSPACED}]]"
_DIGIT = rf"[\p{{Nd}}--[{_UNSPACED}]]"
_REST = f"{{0,{MAX_RUN - 1}}}"
_WORD = regex.compile(
    rf"{_LETTER}[{_LETTER}\p{{M}}]{_REST}|{_DIGIT}[{_DIGIT}\p{{M}}]{_REST}|[^\s\x1c-\x1f\p{{Cf}}]\p{{M}}{_REST}",
    regex.VERSION1,
)
_UNSPACED_START = regex.compile(f"[{_UNSPACED}]")


def split_words(text: str) -> list[tuple[int, int]]:
    """Return the start and exclusive end of each word.

    A word is one character of a script that is split by character (Han, kana, Hangul, Thai, Lao, Khmer, Myanmar),
    a run of letters, a run of digits, or one other character. Combining marks stay with their base. Whitespace and
    format characters are never words.
    """
    return [match.span() for match in _WORD.finditer(text)]


def is_unspaced(word: str) -> bool:
    """Whether the word is of a script that is split by character."""
    return _UNSPACED_START.match(word) is not None


def letter_case(word: str) -> int:
    """Return 1 for a capitalised word, 2 for one in capitals throughout, 3 for one such as `iPhone`, and else 0."""
    if word[0].isupper():
        return 2 if len(word) > 1 and word.isupper() else 1
    return 3 if any(map(str.isupper, word)) else 0
