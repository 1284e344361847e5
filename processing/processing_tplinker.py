"""The processor of TPLinker."""

from relweave.configuration.configuration_tplinker import TplinkerConfig
from relweave.processing.processing_base import RelationExtractionProcessor


class TplinkerProcessor(RelationExtractionProcessor):
    """Text to tensors and back for `TplinkerForRelationExtraction`."""

    code = TplinkerConfig.code
