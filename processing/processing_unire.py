"""The processor of UniRE."""

from relweave.configuration.configuration_unire import UnireConfig
from relweave.processing.processing_base import RelationExtractionProcessor


class UnireProcessor(RelationExtractionProcessor):
    """Text to tensors and back for `UnireEntityFactorForTableFilling`."""

    code = UnireConfig.code
