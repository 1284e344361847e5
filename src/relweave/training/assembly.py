"""Putting together the model and processor that training starts from."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from transformers import PreTrainedModel, PreTrainedTokenizerBase

from relweave.auto import CLASSES
from relweave.datasets_scripts.errors import InputError
from relweave.inspection.schema import has_overlapping_entities, learn_schema, main_score
from relweave.inspection.windowing import fit_windows, split_examples
from relweave.modeling.modeling_base import RelationExtractionModel
from relweave.processing.document import Document
from relweave.processing.processing_base import RelationExtractionProcessor
from relweave.processing.windows import WindowSettings
from relweave.training.calibrating import before_calibration
from relweave.training.encoders import DICTIONARY, open_encoder, token_limit
from relweave.training.recipes import PUBLISHED_PROCESSOR
from relweave.training.relabelling import copy_head
from relweave.training.vocabulary import add_unknown_characters, count_words, dictionary_tokenizer

PROCESSOR_SETTINGS = {"window_size": int, "window_overlap": int, "window_by_sentence": bool, "context_tokens": int}

Parts = tuple[RelationExtractionModel, RelationExtractionProcessor]


class _Start(NamedTuple):
    """An encoder, which is None for a dictionary, with its tokenizer and the settings that come with it."""

    encoder: PreTrainedModel | None
    tokenizer: PreTrainedTokenizerBase
    settings: dict[str, Any]
    trained: RelationExtractionModel | None = None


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
        windows: How to cut text. By default, as suits `documents`.
        settings: Changes to the model's config, to `PROCESSOR_SETTINGS`, and `encoder_layers`.
    """
    classes = CLASSES[name]
    types = classes.config.setting_types()
    chosen = _checked(settings or {}, types | PROCESSOR_SETTINGS | {"encoder_layers": int})
    words = count_words(documents)
    encoder, tokenizer, inherited, trained = _open(start, chosen.pop("encoder_layers", None), words)
    if encoder is not None:
        add_unknown_characters(list(trained.encoders().values()) if trained else [encoder], tokenizer, words)

    windows = windows or fit_windows(split_examples(documents))
    learnt = {f"window_{key}": value for key, value in windows._asdict().items()}
    if "nested_entities" in types:
        learnt["nested_entities"] = any(map(has_overlapping_entities, documents))
    chosen = (PUBLISHED_PROCESSOR.get(name, {}) if preset == "paper" else {}) | inherited | learnt | chosen
    for_processor = {key: chosen.pop(key) for key in PROCESSOR_SETTINGS if key in chosen}
    special_ids = {key: getattr(tokenizer, key) for key in ("pad_token_id", "bos_token_id", "eos_token_id")}
    try:
        config = classes.config.from_preset(preset, encoder_config=encoder and encoder.config, **chosen, **special_ids)
        symmetric = {*symmetric, *(trained.config.symmetric_relations if trained else ())}
        schema = learn_schema(documents, symmetric, config.types_entities)
        config.update(schema._asdict() | {"main_score": main_score(documents, schema)})
        model = classes.model(config, encoder)
        for_processor |= {"one_label_per_cell": config.one_label_per_cell} | before_calibration(config)
        room = token_limit(encoder, tokenizer) - config.reserved_tokens
        processor = classes.processor(tokenizer, *schema, max_tokens=room, **for_processor)
    except ValueError as error:
        raise InputError(str(error)) from error
    if trained:
        for part in ("encoder", *trained.encoders()):
            setattr(model, part, getattr(trained, part))
        for part in ("standardizer", "case_embedding"):
            if getattr(model, part) is not None and getattr(trained, part) is not None:
                setattr(model, part, getattr(trained, part))
        copy_head(trained.relation_head, model.relation_head)
    return model, processor


def _open(start: str | Parts, layers: int | None, words: Counter[str]) -> _Start:
    if isinstance(start, str) and start != DICTIONARY:
        return _Start(*open_encoder(start, layers), {})
    if layers is not None:
        raise InputError("encoder_layers applies only to a pretrained encoder")
    if isinstance(start, str):
        tokenizer = dictionary_tokenizer(words)
        return _Start(None, tokenizer, {"dictionary_size": len(tokenizer)})
    model, processor = start
    settings = {key: getattr(model.config, key) for key in (*model.config.setting_types(), "dictionary_size")}
    settings["context_tokens"] = processor.context_tokens
    return _Start(model.encoder if model.config.encoder_config else None, processor.tokenizer, settings, model)


def _checked(settings: Mapping[str, Any], types: Mapping[str, type]) -> dict[str, Any]:
    for key, value in settings.items():
        if key not in types:
            raise InputError(f"this model has no setting {key!r}: choose from {', '.join(types)}")
        if type(value) is not types[key] and (type(value), types[key]) != (int, float):
            raise InputError(f"setting {key} takes a value of type {types[key].__name__}, not {value!r}")
        if types[key] is int and value < 0:
            raise InputError(f"setting {key} cannot be negative")
    return dict(settings)
