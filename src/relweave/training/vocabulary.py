"""Vocabulary that comes from the training data."""

from collections import Counter
from collections.abc import Sequence

from tokenizers import Tokenizer, models, normalizers, pre_tokenizers
from transformers import (
    PreTrainedModel,
    PreTrainedTokenizerBase,
    PreTrainedTokenizerFast,
)

from relweave.messages import tell
from relweave.processing.document import Document
from relweave.processing.subwords import encode_words
from relweave.processing.words import split_words


def count_words(documents: Sequence[Document]) -> Counter[str]:
    """Count the words of the documents."""
    return Counter(
        document["text"][start:end] for document in documents for start, end in split_words(document["text"])
    )


def dictionary_tokenizer(words: Counter[str]) -> PreTrainedTokenizerBase:
    """A vocabulary of the lower-cased words that occur twice. Other words are spelt from its characters."""
    lowered = Counter(word.lower() for word in words.elements())
    characters = Counter("".join(lowered.elements()))
    frequent = {entry for counts in (lowered, characters) for entry, count in counts.items() if count > 1}
    vocabulary = {entry: index for index, entry in enumerate(["[PAD]", "[UNK]", *sorted(frequent)])}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.Lowercase()
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    return PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="[PAD]", unk_token="[UNK]")


def add_unknown_characters(
    encoders: Sequence[PreTrainedModel], tokenizer: PreTrainedTokenizerBase, words: Counter[str]
) -> None:
    """Give each character that the vocabulary lacks a token, with a random embedding near the unknown token's."""
    unknown = tokenizer.unk_token_id
    lacking = {char for word, ids in encode_words(tokenizer, words).items() if unknown in ids for char in word}
    # A character that the tokenizer erases, such as a control character, cannot have a token.
    added = sorted(
        char
        for char, ids in encode_words(tokenizer, lacking).items()
        if unknown in ids and tokenizer.tokenize(char.encode(errors="ignore").decode())
    )
    if not added:
        return
    first = len(tokenizer)
    tokenizer.add_tokens(added)
    for encoder in encoders:
        if len(tokenizer) > encoder.get_input_embeddings().num_embeddings:
            encoder.resize_token_embeddings(len(tokenizer), mean_resizing=False)
        embeddings = encoder.get_input_embeddings().weight.data
        embeddings[first : len(tokenizer)].normal_(std=float(embeddings[:first].std())).add_(embeddings[unknown]).mul_(
            0.7
        )
    tell(f"Added {len(added)} characters of the training data that the encoder's vocabulary lacks")
