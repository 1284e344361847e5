"""UniRE with Entity Factor: one table of word pairs holds the entities and the relations."""

from relweave.configuration.configuration_unire import UnireConfig
from relweave.modeling.modeling_base import RelationExtractionModel
from relweave.modeling.table import TableFilling
from relweave.modeling.table_spans import SpanTable


class UnireEntityFactorForTableFilling(RelationExtractionModel):
    """UniRE (Wang et al., 2021) with Entity Factor. Plain UniRE and logit adjustment are settings of its config."""

    config: UnireConfig

    @staticmethod
    def build_head(config: UnireConfig) -> TableFilling:
        return SpanTable(config) if config.span_decoder == "corners" else TableFilling(config)
