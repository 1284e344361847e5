"""The processor of CasRel."""

from relweave.configuration.configuration_casrel import CasrelConfig
from relweave.processing.processing_base import RelationExtractionProcessor


class CasrelProcessor(RelationExtractionProcessor):
    """Text to tensors and back for `CasrelForRelationExtraction`."""

    code = CasrelConfig.code
