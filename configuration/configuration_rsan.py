"""The settings of RSAN."""

from relweave.configuration.checkpoint_code import ModelCode
from relweave.configuration.configuration_baseline import BaselineConfig


class RsanConfig(BaselineConfig):
    """The relation-specific attention network (Yuan et al., 2020).

    Args:
        lstm_size: The width of one LSTM direction.
        negative_relations: How many of the relations that a window lacks are trained on, drawn anew each time.
    """

    model_type = "relweave-rsan"
    code = ModelCode("rsan", "RsanConfig", "RsanForRelationExtraction", "RsanProcessor")

    lstm_size: int = 128
    negative_relations: int = 4
