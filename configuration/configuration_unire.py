"""The settings of UniRE with Entity Factor."""

from typing import Any

from relweave.configuration.checkpoint_code import ModelCode
from relweave.configuration.configuration_spans import SpanModelConfig


class UnireConfig(SpanModelConfig):
    """Table filling in one label space: null, the entity types, the relation types. Defaults are the `default` preset.

    Args:
        mlp_size: The width of the head and tail projections (eq. 2).
        rotary_size: The width of a query-key product with rotary positions, which tells a cell the
            distance and order of its words. Zero for none.
        logit_dropout: On the scores (eq. 5).
        null_bias: Added to the null label's score, so that training starts from an empty table.
        entity_factor: Whether to use Algorithm 1. Without it the model is plain UniRE.
        entity_factor_start: The share of training after which the factor is switched on.
        logit_adjustment: The weight of the log label prior that is added to the scores in training. Zero for none.
        table_loss_weight, diagonal_loss_weight: The weights of eq. 6 over the table, and over its diagonal.
        loss_words: Average the losses as if every window had this many words, so that an error counts the same in
            a long sentence as in a short one. Zero for each window's own number, as in eq. 6.
        structure_loss_weight: The weight of UniRE's symmetry and implication losses.
        span_decoder: `distance` splits where adjacent rows and columns differ (Algorithm 2). `corners` adds a channel
            that scores each span as a whole, and reads the relations between those spans one by one.
        span_loss_weight: With `corners`, the weight of the loss on those spans, their types and their relations.
        distance_threshold: The alpha of Algorithm 2.
    """

    model_type = "relweave-unire"
    code = ModelCode("unire", "UnireConfig", "UnireEntityFactorForTableFilling", "UnireProcessor")
    presets = {
        "default": {},
        "paper": {
            "standardize": False,
            "letter_case": False,
            "rotary_size": 0,
            "dropout": 0.4,
            "logit_dropout": 0.2,
            "null_bias": 0.0,
            "table_loss_weight": 1.0,
            "diagonal_loss_weight": 0.0,
            "loss_words": 0,
            "structure_loss_weight": 1.0,
            "span_decoder": "distance",
        },
    }

    mlp_size: int = 150
    rotary_size: int = 128
    logit_dropout: float = 0.0
    null_bias: float = 4.0
    entity_factor: bool = True
    entity_factor_start: float = 0.5
    logit_adjustment: float = 0.0
    table_loss_weight: float = 10.0
    diagonal_loss_weight: float = 1.0
    span_loss_weight: float = 3.0
    loss_words: int = 32
    structure_loss_weight: float = 0.0
    span_decoder: str = "corners"
    distance_threshold: float = 1.4

    def __post_init__(self, **kwargs: Any) -> None:
        self._check_choice("span_decoder", "corners", "distance")
        if self.rotary_size % 2:
            raise ValueError("rotary_size must be even")
        super().__post_init__(**kwargs)

    @property
    def one_label_per_cell(self) -> bool:
        return self.span_decoder == "distance"

    @property
    def proposes_candidates(self) -> bool:
        return self.span_decoder == "corners"

    @property
    def table_labels(self) -> int:
        """How many labels a cell can have."""
        return 1 + len(self.entity_types) + len(self.relation_types)
