"""Putting together the model and processor that training starts from."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from relweave.auto import CLASSES
from relweave.configuration.configuration_base import RelationExtractionConfig
from relweave.datasets_scripts.errors import InputError
from relweave.inspection.schema import has_overlapping_entities, learn_schema, main_score
from relweave.modeling.modeling_base import RelationExtractionModel
from relweave.processing.document import Document
from relweave.processing.processing_base import RelationExtractionProcessor
from relweave.processing.windows import WindowSettings
from relweave.training.encoders import (
    DICTIONARY,
    MAX_TOKENS,
    add_unknown_characters,
    count_words,
    dictionary_tokenizer,
    open_encoder,
    token_limit,
)
from relweave.training.recipes import PUBLISHED_PROCESSOR
from relweave.training.relabelling import copy_head

PROCESSOR_SETTINGS = {"window_size": int, "window_overlap": int, "window_by_sentence": bool, "context_tokens": int}

Parts = tuple[RelationExtractionModel, RelationExtractionProcessor]


def assemble(
    name: str,
    preset: str,
    start: str | Parts,
    documents: Sequence[Document],
    *,
    symmetric: Collection[str] = (),
    windows: WindowSettings | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Parts:
    """Return a model and processor for the labels of `documents`.

    Args:
        name, preset: The model.
        start: The name of an encoder, or a trained model and its processor, whose settings and weights are kept.
        documents: The training data.
        symmetric: The symmetric relation types.
        windows: How to cut text.
        settings: Changes to the model's config, to `PROCESSOR_SETTINGS`, and `encoder_layers`.
    """
    classes = CLASSES[name]
    changes, processor_changes = _sort_settings(classes.config, settings or {})
    layers = changes.pop("encoder_layers", None)
    if layers is not None and (start == DICTIONARY or not isinstance(start, str)):
        raise InputError("encoder_layers applies only to a pretrained encoder")
    words = count_words(documents)
    processor_settings = {f"window_{key}": value for key, value in (windows or WindowSettings())._asdict().items()}
    if isinstance(start, str):
        encoder, tokenizer = (None, dictionary_tokenizer(words)) if start == DICTIONARY else open_encoder(start, layers)
        inherited = {"dictionary_size": len(tokenizer)} if encoder is None else {}
        processor_settings |= PUBLISHED_PROCESSOR.get(name, {}) if preset == "paper" else {}
    else:
        trained, tokenizer = start[0], start[1].tokenizer
        encoder = trained.encoder if trained.config.encoder_config else None
        inherited = {key: getattr(trained.config, key) for key in (*classes.config.setting_types(), "dictionary_size")}
        processor_settings["context_tokens"] = start[1].context_tokens
        symmetric = {*symmetric, *trained.config.symmetric_relations}
    if encoder is not None:
        add_unknown_characters(encoder, tokenizer, words)
    if "nested_entities" in classes.config.setting_types():
        inherited["nested_entities"] = any(map(has_overlapping_entities, documents))

    try:
        config = classes.config.from_preset(preset, **(inherited | changes), encoder_config=encoder and encoder.config)
    except ValueError as error:
        raise InputError(str(error)) from error
    schema = learn_schema(documents, symmetric, config.types_entities)
    config.update(schema._asdict() | {"main_score": main_score(documents, schema)})
    config.update({key: getattr(tokenizer, key) for key in ("pad_token_id", "bos_token_id", "eos_token_id")})
    model = classes.model(config, encoder)
    if not isinstance(start, str):
        copy_head(trained.relation_head, model.relation_head)
        if encoder is None:
            model.encoder = trained.encoder
    max_tokens = MAX_TOKENS if encoder is None else token_limit(encoder, tokenizer)
    try:
        return model, classes.processor(
            tokenizer, *schema, max_tokens=max_tokens, **(processor_settings | processor_changes)
        )
    except ValueError as error:
        raise InputError(str(error)) from error


def _sort_settings(
    config: type[RelationExtractionConfig], settings: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Check names and types, and return the config's settings and the processor's."""
    types = config.setting_types() | PROCESSOR_SETTINGS | {"encoder_layers": int}
    for key, value in settings.items():
        if key not in types:
            raise InputError(f"{config.code.name} has no setting {key!r}: choose from {', '.join(types)}")
        if type(value) is not types[key] and (type(value), types[key]) != (int, float):
            raise InputError(f"setting {key} takes a value of type {types[key].__name__}, not {value!r}")
    return (
        {key: value for key, value in settings.items() if key not in PROCESSOR_SETTINGS},
        {key: value for key, value in settings.items() if key in PROCESSOR_SETTINGS},
    )
