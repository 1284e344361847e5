"""The settings that every model shares."""

from dataclasses import field, fields
from os import PathLike
from typing import Any, ClassVar, Self

from transformers import AutoConfig, PreTrainedConfig
from transformers.configuration_utils import SubConfigSpec

from relweave.configuration.checkpoint_code import ModelCode

FORMAT_VERSION = 1


class RelationExtractionConfig(PreTrainedConfig):
    """The encoder, the label schema and the format version.

    Args:
        encoder_config: The config of any BERT-like encoder, or None for a trainable embedding table.
        dictionary_size, dictionary_width: The shape of that table.
        entity_types, relation_types: Label names, in the order of their ids.
        symmetric_relations: The relation types that hold in both directions.
        main_score: The score that picks the best epoch.
        preset: The preset that the settings started from.
        standardize: Centre and rescale the encoder's vectors, if they vary little around a constant, as RoBERTa's do.
        letter_case: Add to each token an embedding of its word's letter case, which an uncased encoder cannot see.
        max_relations_per_word: A window yields at most this many relations for each of its words. It is far above
            what real text has, and bounds the output of an untrained model.
        format_version: The layout of the checkpoint.
    """

    code: ClassVar[ModelCode]
    presets: ClassVar[dict[str, dict[str, Any]]]
    reserved_tokens: ClassVar[int] = 0
    """How many tokens the model adds to a window, for which the processor must leave room."""
    sub_configs_defaults = {"encoder_config": SubConfigSpec(config_class=AutoConfig, model_type="bert", optional=True)}

    encoder_config: Any = None
    dictionary_size: int = 2
    dictionary_width: int = 300
    entity_types: list[str] = field(default_factory=lambda: ["Entity"])
    relation_types: list[str] = field(default_factory=list)
    symmetric_relations: list[str] = field(default_factory=list)
    main_score: str = "relation_strict_f1"
    preset: str = "default"
    standardize: bool = True
    letter_case: bool = True
    max_relations_per_word: int = 8
    format_version: int = FORMAT_VERSION

    def __post_init__(self, **kwargs: Any) -> None:
        if self.format_version > FORMAT_VERSION:
            raise ValueError(
                f"this checkpoint has format version {self.format_version}, and this relweave reads up to version "
                f"{FORMAT_VERSION}: upgrade relweave"
            )
        # Left to itself, the base class would unset the attention of an encoder that is already built.
        if attention := getattr(self.encoder_config, "_attn_implementation", None):
            kwargs.setdefault("attn_implementation", {"encoder_config": attention})
        super().__post_init__(**kwargs)

    @classmethod
    def from_preset(cls, preset: str = "default", **settings: Any) -> Self:
        """Start from the `default` or `paper` preset, and change `settings`."""
        if preset not in cls.presets:
            raise ValueError(f"unknown preset {preset!r}: choose from {', '.join(cls.presets)}")
        return cls(**{**cls.presets[preset], **settings, "preset": preset})

    @classmethod
    def setting_types(cls) -> dict[str, Any]:
        """The type of each field that is the user's choice, and does not follow from the data or the encoder."""
        derived = {item.name for item in fields(RelationExtractionConfig)} - {
            "dictionary_width",
            "standardize",
            "letter_case",
            "max_relations_per_word",
        }
        return {item.name: item.type for item in fields(cls) if item.name not in derived}

    @property
    def encoder_width(self) -> int:
        """The width of a word's vector."""
        return self.encoder_config.hidden_size if self.encoder_config else self.dictionary_width

    @property
    def types_entities(self) -> bool:
        """Whether the model can tell entity types apart."""
        return True

    @property
    def one_label_per_cell(self) -> bool:
        """Whether the model is trained only on those labels that fit a table with one label a cell."""
        return False

    @property
    def proposes_candidates(self) -> bool:
        """Whether the decoder also returns what it doubts, and leaves the decision to the processor's threshold."""
        return False

    def to_diff_dict(self) -> dict[str, Any]:
        """What is saved. It leaves out where the encoder was loaded from, which may be a local path."""
        saved: dict[str, Any] = super().to_diff_dict()
        (saved.get("encoder_config") or {}).pop("_name_or_path", None)
        return saved

    def save_pretrained(self, save_directory: str | PathLike[str], **kwargs: Any) -> None:
        """Save the settings, and the code that loads the model without this package."""
        self.auto_map = self.code.auto_map
        self.custom_pipelines = self.code.custom_pipelines
        self.code.export(save_directory)
        super().save_pretrained(save_directory, **kwargs)

    @classmethod
    def register_for_auto_class(cls, auto_class: Any = None) -> None:
        """Do nothing: `save_pretrained` exports the code itself."""

    def _check_choice(self, name: str, *choices: str) -> None:
        if getattr(self, name) not in choices:
            raise ValueError(f"{name} must be one of {', '.join(choices)}, not {getattr(self, name)!r}")
