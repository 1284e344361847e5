"""The encoder and tokenizer that training starts from."""

from collections import Counter
from collections.abc import Sequence

import torch
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers
from transformers import (
    AutoConfig,
    AutoModel,
    AutoTokenizer,
    PreTrainedConfig,
    PreTrainedModel,
    PreTrainedTokenizerBase,
    PreTrainedTokenizerFast,
)
from transformers.utils import logging

from relweave.datasets_scripts.errors import InputError
from relweave.messages import tell
from relweave.processing.document import Document
from relweave.processing.subwords import encode_words
from relweave.processing.words import split_words
from relweave.sources import check_model_source

DICTIONARY = "dictionary"
"""The encoder name that stands for a trainable embedding over the training data's words."""

MAX_TOKENS = 512


def count_words(documents: Sequence[Document]) -> Counter[str]:
    """Count the words of the documents."""
    return Counter(
        document["text"][start:end] for document in documents for start, end in split_words(document["text"])
    )


def open_encoder(name: str, layers: int | None = None) -> tuple[PreTrainedModel, PreTrainedTokenizerBase]:
    """Load a pretrained encoder, in float32, and its tokenizer. With `layers`, keep only its first ones."""
    check_model_source(name)
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()  # The load report would list the pretraining head, which is not used.
    try:
        config = AutoConfig.from_pretrained(name, trust_remote_code=False)
        if config.model_type.startswith("relweave"):
            raise ValueError("it is a relweave checkpoint; to train it further, use --from")
        if layers is not None:
            _keep_layers(config, layers)
        encoder, report = AutoModel.from_pretrained(
            name, config=config, dtype=torch.float32, trust_remote_code=False, output_loading_info=True
        )
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    except (OSError, ValueError) as error:
        raise InputError(f"{name}: cannot be loaded as an encoder: {str(error).splitlines()[0]}") from error
    finally:
        logging.set_verbosity(verbosity)
    if encoder.config.is_encoder_decoder or not tokenizer.is_fast or tokenizer.pad_token_id is None:
        raise InputError(f"{name} is not a BERT-like encoder with a fast tokenizer and a padding token")
    if missing := sorted(key for key in report["missing_keys"] if not key.startswith("pooler.")):
        raise InputError(f"{name}: its weights lack {missing[0]}")
    return encoder, tokenizer


def _keep_layers(config: PreTrainedConfig, layers: int) -> None:
    if not 0 < layers <= config.num_hidden_layers:
        raise ValueError(f"encoder_layers must be from 1 to {config.num_hidden_layers}")
    config.num_hidden_layers = layers
    if getattr(config, "layer_types", None):
        config.layer_types = config.layer_types[:layers]


def token_limit(encoder: PreTrainedModel, tokenizer: PreTrainedTokenizerBase) -> int:
    """The most tokens in a window. RoBERTa and its kin do not use their first two positions."""
    positions = getattr(encoder.config, "max_position_embeddings", MAX_TOKENS + 2)
    return int(min(MAX_TOKENS, tokenizer.model_max_length, positions if positions == MAX_TOKENS else positions - 2))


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


def add_unknown_characters(encoder: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, words: Counter[str]) -> None:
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
    if len(tokenizer) > encoder.get_input_embeddings().num_embeddings:
        encoder.resize_token_embeddings(len(tokenizer), mean_resizing=False)
    embeddings = encoder.get_input_embeddings().weight.data
    embeddings[first : len(tokenizer)].normal_(std=float(embeddings[:first].std())).add_(embeddings[unknown]).mul_(0.7)
    tell(f"Added {len(added)} characters of the training data that the encoder's vocabulary lacks")
