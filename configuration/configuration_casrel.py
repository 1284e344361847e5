"""The settings of CasRel."""

from relweave.configuration.checkpoint_code import ModelCode
from relweave.configuration.configuration_baseline import BaselineConfig


class CasrelConfig(BaselineConfig):
    """Cascade binary tagging (Wei et al., 2020)."""

    model_type = "relweave-casrel"
    code = ModelCode("casrel", "CasrelConfig", "CasrelForRelationExtraction", "CasrelProcessor")
