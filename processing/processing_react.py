"""The processor of REACT."""

from relweave.configuration.configuration_react import ReactConfig
from relweave.processing.processing_base import RelationExtractionProcessor


class ReactProcessor(RelationExtractionProcessor):
    """Text to tensors and back for `ReactForRelationExtraction`."""

    code = ReactConfig.code
