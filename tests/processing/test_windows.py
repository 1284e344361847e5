from itertools import accumulate, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from relweave.processing.labels import Labels, Link, Span, labels_within
from relweave.processing.predictions import WindowPredictions, merge_windows
from relweave.processing.windows import SplitText, WindowSettings


def pieces(text, cuts):
    return [text.text[text.starts[start] : text.ends[end - 1]] for start, end in cuts]


@pytest.mark.parametrize(
    "sentences",
    [
        ["John F. Kennedy met Sen. Smith at the U.S. Capitol.", "He left."],
        ["It is in Washington , D.C.", "The mayor said so ."],
        ['"Was it Paris?"', "Nobody knew!", "(Rome won 3.5 to 1.)", "Fine"],
        ["他说：“你好。”", "她读了《你好！》这本书。", "完"],
        ["A line that\nwraps, e.g. here."],
    ],
)
def test_sentences(sentences):
    text = SplitText(" ".join(sentences))
    assert pieces(text, pairwise(text.sentences)) == sentences


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_blank_line_is_a_hard_boundary(newline):
    text = SplitText("One\ntwo\n \t\nthree\n\n\n\nfour".replace("\n", newline))
    assert pieces(text, [window.words for window in text.windows(WindowSettings())]) == [
        f"One{newline}two",
        "three",
        "four",
    ]


def test_long_paragraphs_are_cut_between_sentences():
    text = SplitText("The cat sat on the mat. " * 30)
    cut = pieces(text, [window.words for window in text.windows(WindowSettings(40, 10))])
    assert len(cut) > 5
    assert all(piece.startswith("The") and piece.endswith("mat.") for piece in cut)


texts = st.lists(st.sampled_from(["word ", "word ", "word ", "word ", "end. The ", "好。", "\n\n"]), max_size=120).map(
    "".join
)
settings = st.builds(WindowSettings, st.integers(1, 30), st.integers(0, 20), st.booleans())


@given(texts, settings, st.randoms(use_true_random=False))
def test_windows_keep_their_limits_and_cores_tile_the_text(string, setting, chance):
    text = SplitText(string)
    tokens = list(accumulate((chance.randint(1, 8) for _ in text.starts), initial=0))
    windows = text.windows(setting, tokens, 24)
    assert [word for window in windows for word in range(*window.core)] == list(range(len(text.starts)))
    for words, core in windows:
        assert words.start <= core.start <= core.end <= words.end
        assert 0 < words.end - words.start <= setting.size
        assert tokens[words.end] - tokens[words.start] <= 24
    assert all(a.words.start < b.words.start and a.words.end <= b.words.end for a, b in pairwise(windows))


@given(texts, settings)
def test_merging_returns_once_every_relation_that_a_window_sees(string, setting):
    text = SplitText(string)
    count = len(text.starts)
    entities = {Span(word, word + 1): "T" for word in range(count)}
    links = [Link(Span(a, a + 1), Span(b, b + 1), "r") for a in range(count) for b in range(a, min(a + 31, count))]
    windows = text.windows(setting)
    parts = labels_within(Labels(entities, links), [window.words for window in windows])
    found = [
        WindowPredictions(window, dict.fromkeys(part.entities, ("T", 1.0)), dict.fromkeys(part.links, 1.0))
        for window, part in zip(windows, parts, strict=True)
    ]
    merged = merge_windows("0", text, found, ())
    pairs = [(relation["head"], relation["tail"]) for relation in merged["relations"]]
    assert [entity["text"] for entity in merged["entities"]] == text.words()
    assert pairs == sorted({(link.head.start, link.tail.start) for part in parts for link in part.links})

    reach = min(setting.overlap, setting.size // 2)
    for start, end in pairwise(text.sentences if setting.by_sentence else text.paragraphs):
        assert {(a, b) for a in range(start, end) for b in range(a, min(a + reach, end))} <= set(pairs)
