"""Tiny untrained encoders of each family, with tokenizers of the family's own kind."""

import string

import torch
from tokenizers.pre_tokenizers import ByteLevel
from transformers import (
    AutoModel,
    BertConfig,
    BertTokenizer,
    ModernBertConfig,
    RobertaConfig,
    RobertaTokenizer,
    XLMRobertaConfig,
    XLMRobertaTokenizer,
)

from support.documents import TEXTS

FAMILIES = ("bert", "roberta", "xlm-roberta", "modernbert")
_SPECIAL = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
_CHARACTERS = string.ascii_letters + string.digits + string.punctuation
_WORDS = sorted({word.strip(".,!") for text in TEXTS if text.isascii() for word in text.split()})


def _tokenizer(family):
    if family == "bert":
        lower = sorted(set(_CHARACTERS.lower()))
        tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *lower, *(f"##{char}" for char in lower)]
        tokens += sorted({word.lower() for word in _WORDS} - set(tokens))
        return BertTokenizer(vocab={token: index for index, token in enumerate(tokens)})
    if family == "xlm-roberta":
        pieces = ["▁", *_CHARACTERS, *"鲁迅住在上海。", *(f"▁{word}" for word in _WORDS)]
        return XLMRobertaTokenizer(vocab=[(token, 0.0) for token in _SPECIAL] + [(piece, -1.0) for piece in pieces])
    tokens = [*_SPECIAL, *sorted(ByteLevel.alphabet())]
    return RobertaTokenizer(vocab={token: index for index, token in enumerate(tokens)}, merges=[])


def save_encoder(family, folder):
    tokenizer = _tokenizer(family)
    shape = {
        "vocab_size": len(tokenizer),
        "hidden_size": 32,
        "intermediate_size": 64,
        "num_hidden_layers": 2,
        "num_attention_heads": 2,
        "max_position_embeddings": 130,
        "pad_token_id": tokenizer.pad_token_id,
    }
    steady = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
    if family == "modernbert":
        config = ModernBertConfig(**shape, bos_token_id=0, cls_token_id=0, eos_token_id=2, sep_token_id=2)
    else:
        config = {"bert": BertConfig, "roberta": RobertaConfig, "xlm-roberta": XLMRobertaConfig}[family](
            **shape, **steady
        )
    torch.manual_seed(0)
    AutoModel.from_config(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)
