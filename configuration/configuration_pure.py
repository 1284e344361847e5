"""The settings of PURE."""

from relweave.configuration.checkpoint_code import ModelCode
from relweave.configuration.configuration_baseline import BaselineConfig
from relweave.configuration.limits import MAX_SPAN_WORDS


class PureConfig(BaselineConfig):
    """A span entity model, then a relation model with typed markers and an encoder of its own (Zhong and Chen, 2021).

    Args:
        max_span_words: The longest entity.
        mlp_size: The width of the entity classifier, and of the embedding of a span's length.
        negative_pairs: How many of a window's unrelated pairs are trained on, drawn anew each time. Each pair costs an
            encoder pass. Zero for all.
    """

    model_type = "relweave-pure"
    code = ModelCode("pure", "PureConfig", "PureForRelationExtraction", "PureProcessor")
    presets = {"default": {}, "paper": {"negative_pairs": 0}}
    reserved_tokens = 4

    max_span_words: int = MAX_SPAN_WORDS
    mlp_size: int = 150
    negative_pairs: int = 2

    @property
    def types_entities(self) -> bool:
        return True
