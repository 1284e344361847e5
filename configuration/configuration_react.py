"""The settings of REACT."""

from typing import Any

from relweave.configuration.checkpoint_code import ModelCode
from relweave.configuration.configuration_spans import SpanModelConfig


class ReactConfig(SpanModelConfig):
    """Cascade tagging with entity attention. The defaults are the `default` preset.

    Args:
        context_layer: What follows the encoder: `bilstm` (eq. 10), `lstm` or `cnn`.
        lstm_size: The width of one LSTM direction. The CNN has twice as many channels.
        entity_attention: Eq. 14 to 18.
        entity_gate: Eq. 19 to 21.
        rescale_attention: Multiply the weights of eq. 17 by the number of words, so that they average one.
        add_head_vector: Add the head entity's vector to every word. Always done without entity attention, when
            nothing else tells the tail taggers which head is meant.
        max_distance: Add an embedding of each word's distance from the head, clipped to this. Zero for none.
        pairing: How starts and ends become spans. `nearest` gives each start the nearest end, and predicts no entity
            types. `scored` scores every pair, types every entity, and takes tails from among those entities.
        tagger_bias: Added to the taggers' logits. With a negative one, training starts from "no entity".
    """

    model_type = "relweave-react"
    code = ModelCode("react", "ReactConfig", "ReactForRelationExtraction", "ReactProcessor")
    presets = {
        "default": {},
        "paper": {
            "standardize": False,
            "letter_case": False,
            "dropout": 0.4,
            "rescale_attention": False,
            "add_head_vector": False,
            "max_distance": 0,
            "pairing": "nearest",
            "tagger_bias": 0.0,
        },
    }

    context_layer: str = "bilstm"
    lstm_size: int = 64
    entity_attention: bool = True
    entity_gate: bool = True
    rescale_attention: bool = True
    add_head_vector: bool = True
    max_distance: int = 16
    pairing: str = "scored"
    tagger_bias: float = -2.0

    def __post_init__(self, **kwargs: Any) -> None:
        self._check_choice("context_layer", "bilstm", "lstm", "cnn")
        self._check_choice("pairing", "scored", "nearest")
        super().__post_init__(**kwargs)

    @property
    def types_entities(self) -> bool:
        return self.pairing == "scored"

    @property
    def proposes_candidates(self) -> bool:
        return self.pairing == "scored"
