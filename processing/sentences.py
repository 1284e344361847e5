"""Where paragraphs and sentences start. In doubt there is no boundary, since a wrong one can sever a relation."""

from bisect import bisect_left
from collections.abc import Sequence

import regex

_BREAK = r"(?>\r\n|[\n\r\x85\u2028])"
_BLANK_LINE = regex.compile(rf"{_BREAK}[^\S\n\r\x85\u2028]*{_BREAK}|\u2029")
_FULL_WIDTH_STOP = regex.compile(r"[。！？।]++[”’」』）]*+(?![》〉，、；：\p{Hiragana}])")
_STOP = regex.compile(
    r"""(?P<stop>[.!?])(?:\s?[)\]”’]|["']|\s'')*+\s++(?=(?:["'“‘(\[`]\s?){0,2}(?P<next>\p{Lu}\p{L}*|\p{Hangul}))"""
)
_LAST_WORD = regex.compile(r"(?r)(\p{L}*)\s?$")
_ABBREVIATION = regex.compile(
    r"""\p{Cased}|\p{Lu}[b-df-hj-np-tv-xz]{1,4}
    |(?i:adm|al|ala|approx|apr|ariz|ark|assn|asst|atty|aug|ave|brig|bros|calif|capt|cf|co|col|colo|conn|corp|dec|del
    |dept|dr|eq|est|etc|feb|fig|figs|fla|ft|ga|gen|gov|hon|ill|inc|ind|jan|jr|kan|ky|la|lieut|lt|ltd|maj|mass|messrs
    |mich|minn|miss|mme|mo|mont|mr|mrs|ms|mt|neb|nev|no|nos|nov|oct|okla|ore|pa|pres|prof|ref|rep|reps|rev|sen|sens
    |sep|sept|sgt|sr|st|ste|supt|tenn|tex|univ|va|viz|vol|vs|wash|wis|wyo)""",
    regex.VERBOSE,
)
_OPENER = regex.compile("The|This|These|He|She|It|Its|They|We|His|Her|Their|Our|In|However|But")


def paragraph_starts(text: str, word_starts: Sequence[int]) -> list[int]:
    """Return the first word of each paragraph, then the number of words. A blank line ends a paragraph."""
    return _as_words([match.end() for match in _BLANK_LINE.finditer(text)], word_starts)


def sentence_starts(text: str, word_starts: Sequence[int]) -> list[int]:
    """Return the first word of each sentence, then the number of words. A paragraph starts a sentence too."""
    offsets = [match.end() for pattern in (_BLANK_LINE, _FULL_WIDTH_STOP) for match in pattern.finditer(text)]
    offsets += [match.end() for match in _STOP.finditer(text) if _ends_sentence(text, match)]
    return _as_words(offsets, word_starts)


def _ends_sentence(text: str, stop: regex.Match[str]) -> bool:
    if _OPENER.fullmatch(stop["next"]):
        return True
    before = _LAST_WORD.search(text[max(0, stop.start() - 24) : stop.start()])
    return not (stop["stop"] == "." and before and _ABBREVIATION.fullmatch(before[1]))


def _as_words(offsets: list[int], word_starts: Sequence[int]) -> list[int]:
    return sorted({0, len(word_starts), *(bisect_left(word_starts, offset) for offset in offsets)})
