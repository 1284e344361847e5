"""The processor of UniRE."""

from relweave.configuration.configuration_unire import UnireConfig
from relweave.processing.capacity import table_capacity
from relweave.processing.labels import Labels
from relweave.processing.processing_base import RelationExtractionProcessor


class UnireProcessor(RelationExtractionProcessor):
    """Text to tensors and back for `UnireEntityFactorForTableFilling`."""

    code = UnireConfig.code

    def learnable(self, labels: Labels) -> Labels:
        """Return the labels that fit a table with one label a cell."""
        return table_capacity(labels, self.symmetric_relations)
