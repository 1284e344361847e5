"""Sentences with two places for entities, which state no relation between them whatever the schema. Model-written."""

import random
from typing import NamedTuple


class Frames(NamedTuple):
    """`clauses` have one place, and `joints` put two of them together. `pairs` have both places."""

    clauses: list[str]
    joints: list[str]
    pairs: list[str]

    def draw(self, chance: random.Random) -> str:
        """Return a sentence with `{}` twice."""
        if chance.random() < 0.5:
            return chance.choice(self.pairs)
        first, second = chance.sample(self.clauses, 2)
        sentence = chance.choice(self.joints).format(first, second)
        return sentence[0].upper() + sentence[1:]


FRAMES = {
    "en": Frames(
        [
            "{} was in the news again",
            "{} came up at the meeting",
            "{} drew a lot of attention",
            "{} was left off the list",
            "{} remains a puzzle",
            "{} got little notice this year",
            "{} is hard to spell",
            "{} appears on page four",
            "nobody knew much about {}",
            "the talk turned to {}",
            "some people wondered about {}",
            "we took a closer look at {}",
            "there was no word on {}",
            "students wrote essays on {}",
            "interest in {} has faded",
            "a picture of {} was shown",
            "opinions of {} differ widely",
            "questions about {} went unanswered",
        ],
        [
            "{}, and {}.",
            "{}, but {}.",
            "{} before {}.",
            "{}; {}.",
            "although {}, {}.",
            "{}, and later that day {}.",
            "they said that {} and that {}.",
            "when {}, {}.",
        ],
        [
            "{} has nothing to do with {}.",
            "{} is not connected with {} in any way.",
            "{} had no known ties to {}, the paper said.",
            "{} was never linked to {}.",
            "{} should not be confused with {}.",
            "{} was named just before {} at the end of the speech.",
            "{} took up more of the evening than {}.",
            "{} shared the front page with {} yesterday.",
            "{} might someday matter to {}.",
            "{} gave way to a story on {}.",
            "{} rhymes badly with {}.",
            "{} was forgotten in the excitement over {}.",
            "{} reminded someone of {}.",
            "It is unclear what {} means for {}.",
            "Does {} have any bearing on {}?",
            "The conversation drifted from {} to {}.",
            "After a chapter on {} comes one on {}.",
            "The index lists {} and, further down, {}.",
            "One caller brought up {}, another {}.",
            "Few readers cared about {}, let alone {}.",
        ],
    ),
    "zh": Frames(
        [
            "{}又上了新闻",
            "会上有人提到了{}",
            "{}引起了不少关注",
            "名单上没有{}",
            "大家对{}了解不多",
            "话题转到了{}",
            "我们查了一下{}",
            "关于{}还没有消息",
            "第四页写的是{}",
            "人们对{}看法不一",
        ],
        ["{}，{}。", "{}，不过{}。", "{}；{}。", "虽然{}，但是{}。", "{}，后来{}。", "据说{}，另外{}。"],
        [
            "{}与{}没有任何关系。",
            "{}和{}毫不相干。",
            "不要把{}和{}混为一谈。",
            "{}对{}意味着什么，还不清楚。",
            "大家从{}聊到了{}。",
            "讲完{}之后，下一章是{}。",
            "有人问起{}，也有人问起{}。",
            "{}让人想起了{}。",
        ],
    ),
}
"""By language. Data in any other language gets no such sentences."""
