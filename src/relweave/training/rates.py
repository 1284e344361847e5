"""Which weights are trained, and how fast."""

from collections.abc import Iterator

from torch import nn

from relweave.modeling.modeling_base import RelationExtractionModel


def layer_numbers(encoder: nn.Module) -> Iterator[tuple[nn.Parameter, int]]:
    """Give each weight the number of its layer, from one. Embeddings get zero, and a final norm the last number."""
    count = encoder.config.num_hidden_layers
    stack = next((part for part in encoder.modules() if isinstance(part, nn.ModuleList) and len(part) == count), None)
    if stack is None:  # The layers share their weights, as ALBERT's do.
        return ((weight, count) for weight in encoder.parameters())
    numbers = dict.fromkeys(getattr(encoder, "embeddings", encoder.get_input_embeddings()).parameters(), 0)
    numbers |= {weight: number for number, layer in enumerate(stack, 1) for weight in layer.parameters()}
    return ((weight, numbers.get(weight, count)) for weight in encoder.parameters())


def freeze(model: RelationExtractionModel, token_embeddings: bool, layers: int) -> None:
    """Leave the pretrained token embeddings as they are, or the first layers and all beneath them."""
    for encoder in model.encoders().values():
        if token_embeddings:
            encoder.get_input_embeddings().requires_grad_(False)
        for weight, number in layer_numbers(encoder):
            if layers and number <= layers:
                weight.requires_grad_(False)


def learning_rates(
    model: RelationExtractionModel, top_rate: float, layer_decay: float, head_rate: float
) -> dict[nn.Parameter, float]:
    """The rate of each weight that is trained. A dictionary encoder starts untrained, so it counts as head."""
    pretrained = {
        weight: top_rate * layer_decay ** (encoder.config.num_hidden_layers - number)
        for encoder in model.encoders().values()
        for weight, number in layer_numbers(encoder)
    }
    return {weight: pretrained.get(weight, head_rate) for weight in model.parameters() if weight.requires_grad}
