"""The pretrained encoder that training starts from."""

import torch
from transformers import (
    AutoConfig,
    AutoModel,
    AutoTokenizer,
    PreTrainedConfig,
    PreTrainedModel,
    PreTrainedTokenizerBase,
)
from transformers.utils import logging

from relweave.datasets_scripts.errors import InputError
from relweave.sources import check_model_source

DICTIONARY = "dictionary"
"""The encoder name that stands for a trainable embedding over the training data's words."""

MAX_TOKENS = 512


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


def token_limit(encoder: PreTrainedModel | None, tokenizer: PreTrainedTokenizerBase) -> int:
    """The most tokens in a window. RoBERTa and its kin do not use their first two positions."""
    positions = getattr(encoder and encoder.config, "max_position_embeddings", MAX_TOKENS + 2)
    return int(min(MAX_TOKENS, tokenizer.model_max_length, positions if positions == MAX_TOKENS else positions - 2))
