"""Carrying a trained head over to a new set of labels."""

from relweave.datasets_scripts.errors import InputError
from relweave.modeling.modeling_base import RelationHead


def copy_head(trained: RelationHead, fresh: RelationHead) -> None:
    """Copy every weight of `trained` into `fresh`. A label that only `fresh` has keeps its initial weights."""
    sources, old_axes, new_axes = trained.state_dict(), trained.label_axes(), fresh.label_axes()
    for name, target in fresh.state_dict().items():
        layer = next((layer for layer in new_axes if name.startswith(layer)), "")
        old, new = (axes.get(layer, [None]) for axes in (old_axes, new_axes))
        if name not in sources or sources[name].numel() * len(new) != target.numel() * len(old):
            raise InputError(f"these settings change the shape of {name}, so the checkpoint's weights do not fit")
        kept = [label for label in new if label in old]
        values = sources[name].view(len(old), -1)[[old.index(label) for label in kept]]
        target.view(len(new), -1)[[new.index(label) for label in kept]] = values
