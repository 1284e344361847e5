import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from relweave.processing.windows import SplitText
from relweave.processing.words import MAX_RUN, split_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Smith's U.S. B52", ["Smith", "'", "s", "U", ".", "S", ".", "B", "52"]),
        ("周杰伦Jay2000年", ["周", "杰", "伦", "Jay", "2000", "年"]),
        ("コーヒーを 한국", ["コ", "ー", "ヒ", "ー", "を", "한", "국"]),
        ("cafe\u0301s ที่นี่", ["cafe\u0301s", "ที่", "นี่"]),
        ("\ufeffa\u200b\u00a0b\r\n👩\u200d🔬❤\ufe0f", ["a", "b", "👩", "🔬", "❤\ufe0f"]),
        (" \n", []),
    ],
)
def test_words(text, words):
    assert SplitText(text).words() == words


@given(st.text() | st.text("a\u0301 1", min_size=100))
def test_words_are_ordered_and_leave_out_only_invisible_characters(text):
    position = 0
    for start, end in [*split_words(text), (len(text), len(text) + 1)]:
        assert position <= start < end <= start + MAX_RUN
        assert all(char.isspace() or unicodedata.category(char) in ("Cf", "Cn") for char in text[position:start])
        assert not any(char.isspace() for char in text[start:end])
        position = end
