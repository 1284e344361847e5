"""The options that `train` and `distill` share."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import fields
from typing import Any

from relweave.catalog import DESIGNS, PRESETS
from relweave.cli import options
from relweave.datasets_scripts.errors import InputError


def add_training(parser: ArgumentParser, default_model: str, default_encoder: str) -> None:
    """Add the options. The fields of `TrainingArguments` are left to `parse_with_fields`, since they import torch."""
    parser.set_defaults(trainer_fields={})
    parser.epilog = "Any TrainingArguments field can be set under its own name, as in --learning_rate 1e-4."
    parser.add_argument("--out", required=True, metavar="DIR", help="the folder for the checkpoint")
    parser.add_argument("--dev", metavar="DATA", help="the dev split (default: that of DATA, or a tenth held out)")
    parser.add_argument("--model", choices=DESIGNS, help=f"default: {default_model}")
    parser.add_argument(
        "--encoder", metavar="NAME", help=f"a BERT-like encoder, or 'dictionary' (default: {default_encoder})"
    )
    parser.add_argument("--preset", choices=PRESETS, help="'paper' follows the paper to the letter")
    parser.add_argument("--epochs", type=float, metavar="N", help="default: scaled to the amount of data")
    parser.add_argument("--seed", type=int, default=42, metavar="N")
    options.add_symmetric(parser)
    parser.add_argument(
        "--set",
        type=options.assignment,
        action="extend",
        nargs="+",
        default=[],
        metavar="NAME=VALUE",
        help="change settings of the model or its windows",
    )
    parser.add_argument("--overwrite", action="store_true", help="replace a checkpoint, or another run, in DIR")
    options.add_reading(parser)


def parse_with_fields(command: ArgumentParser, words: list[str]) -> Namespace:
    """Parse the command's options together with the fields of `TrainingArguments`, so that no value passes for a file.

    `trainer_fields` gets the fields that `words` set, and no others, so that the recipe fills the rest.
    """
    from transformers import HfArgumentParser

    from relweave.training.arguments import RelationExtractionArguments

    parser = HfArgumentParser(
        RelationExtractionArguments,
        prog=command.prog,
        usage="see --help",
        parents=[command],
        conflict_handler="resolve",
        allow_abbrev=False,
    )
    unset = object()
    names = [field.name for field in fields(RelationExtractionArguments) if field.name != "seed"]
    args: Namespace
    args, unknown = parser.parse_known_intermixed_args(words, Namespace(**dict.fromkeys(names, unset)))
    if unknown:
        raise InputError(f"{unknown[0]} is neither an option of this command nor a TrainingArguments field")
    args.trainer_fields = {name: value for name in names if (value := getattr(args, name)) is not unset}
    return args


def training(args: Namespace) -> dict[str, Any]:
    """The keyword arguments of `relweave.train`."""
    from relweave.loading import quieten_transformers

    quieten_transformers()
    chosen = ("dev", "model", "encoder", "preset", "epochs", "seed", "symmetric", "overwrite")
    return {
        "settings": {name: _value(text) for name, text in args.set},
        **{name: getattr(args, name) for name in chosen},
        **options.reading(args),
        **args.trainer_fields,
    }


def _value(text: str) -> Any:
    try:
        return json.loads(text.lower())
    except ValueError:
        return text
