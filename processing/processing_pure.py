"""The processor of PURE."""

from relweave.configuration.configuration_pure import PureConfig
from relweave.processing.processing_base import RelationExtractionProcessor


class PureProcessor(RelationExtractionProcessor):
    """Text to tensors and back for `PureForRelationExtraction`."""

    code = PureConfig.code
