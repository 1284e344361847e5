"""The settings that the baselines share."""

from typing import Any, ClassVar

from relweave.configuration.configuration_base import RelationExtractionConfig


class BaselineConfig(RelationExtractionConfig):
    """A system that the papers compare with. Both presets have its published architecture.

    Args:
        dropout: On the inputs of the head's layers.
        tagger_bias: Added to the logit of every tag that marks something, so that training starts from "nothing".
    """

    presets: ClassVar[dict[str, dict[str, Any]]] = {"default": {}, "paper": {}}

    standardize: bool = False
    letter_case: bool = False
    dropout: float = 0.1
    tagger_bias: float = -4.0

    @property
    def types_entities(self) -> bool:
        return False
