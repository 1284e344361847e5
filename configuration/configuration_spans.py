"""The settings of models that can choose their entities from among scored spans."""

from relweave.configuration.configuration_base import RelationExtractionConfig


class SpanModelConfig(RelationExtractionConfig):
    """What `SpanGraph` reads.

    Args:
        dropout: On the inputs of the head's layers.
        nested_entities: Whether entities may overlap. Training sets it from the data.
        boundary_smoothing: The share of an entity's label that training gives to the spans one word longer or shorter.
        false_spans: How many of a window's likeliest wrong spans are trained to have no relation.
        pair_size: The width of the direct score for a head and a tail.
    """

    dropout: float = 0.2
    nested_entities: bool = True
    boundary_smoothing: float = 0.1
    false_spans: int = 1
    pair_size: int = 256
