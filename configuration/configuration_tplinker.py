"""The settings of TPLinker."""

from relweave.configuration.checkpoint_code import ModelCode
from relweave.configuration.configuration_baseline import BaselineConfig


class TplinkerConfig(BaselineConfig):
    """Token pair linking with handshaking tags (Wang et al., 2020).

    Args:
        loss_words: The errors of all pairs are summed, and divided by this, whatever the length of the window.
    """

    model_type = "relweave-tplinker"
    code = ModelCode("tplinker", "TplinkerConfig", "TplinkerForRelationExtraction", "TplinkerProcessor")

    loss_words: int = 32
