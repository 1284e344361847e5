"""The processor of RSAN."""

from relweave.configuration.configuration_rsan import RsanConfig
from relweave.processing.processing_base import RelationExtractionProcessor


class RsanProcessor(RelationExtractionProcessor):
    """Text to tensors and back for `RsanForRelationExtraction`."""

    code = RsanConfig.code
