"""Options that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from relweave.catalog import BACKENDS, DTYPES
from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.reading import FORMATS
from relweave.processing.calibration import checked_threshold

if TYPE_CHECKING:
    from relweave.processing.pipeline import RelationExtractionPipeline

MODEL_HELP = "a checkpoint folder or a Hub id"
DATA_HELP = "a file or folder in any supported format, a folder of splits, or a dataset name"


def assignment(text: str) -> tuple[str, str]:
    """Parse `NAME=VALUE`."""
    name, _, value = text.partition("=")
    if not name or not value:
        raise ArgumentTypeError(f"expected NAME=VALUE, not {text!r}")
    return name, value


def probability(text: str) -> float:
    """Parse a threshold."""
    try:
        return checked_threshold(float(text))
    except ValueError as error:
        raise ArgumentTypeError(f"expected a number from 0 to 1, not {text!r}") from error


def add_reading(parser: ArgumentParser, *, labels: bool = True, split: str | None = None) -> None:
    """Add the options of `relweave.read`. `split` is the help of `--split`, if the command has it."""
    group = parser.add_argument_group("reading data")
    group.add_argument("--format", metavar="NAME", help=f"overrule the detected format: {', '.join(FORMATS)}")
    group.add_argument("--text-column", metavar="NAME", help="the column or field that holds the text")
    if split:
        group.add_argument("--split", metavar="NAME", help=f"train, dev or test (default: {split})")
    if labels:
        listed: dict[str, Any] = {"action": "extend", "nargs": "+", "default": []}
        group.add_argument("--rename", type=assignment, metavar="OLD=NEW", help="rename labels", **listed)
        group.add_argument("--drop", metavar="LABEL", help="leave labels out", **listed)


def reading(args: Namespace) -> dict[str, Any]:
    """The keyword arguments of `relweave.read`, but for `split`."""
    labels = {"rename": dict(args.rename), "drop": args.drop} if "drop" in args else {}
    return {"format": args.format, "text_column": args.text_column, **labels}


def add_symmetric(parser: ArgumentParser) -> None:
    """Add `--symmetric`."""
    parser.add_argument(
        "--symmetric", action="extend", nargs="+", default=[], metavar="TYPE", help="relations that hold both ways"
    )


def add_aliases(parser: ArgumentParser) -> None:
    """Add `--aliases`."""
    parser.add_argument("--aliases", metavar="FILE", help="a CSV of names that mean the same: alias,name[,type]")


def add_json(parser: ArgumentParser) -> None:
    """Add `--json`."""
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_model(parser: ArgumentParser) -> None:
    """Add `MODEL` and how to run it."""
    parser.add_argument("model", metavar="MODEL", help=MODEL_HELP)
    parser.add_argument(
        "--threshold",
        type=probability,
        metavar="SCORE",
        help="the least score of a result: higher for precision, lower for recall (default: the model's own)",
    )
    parser.add_argument(
        "--backend", choices=BACKENDS, default="auto", help="what runs the encoder (default: what `optimize` chose)"
    )
    parser.add_argument(
        "--dtype",
        choices=DTYPES,
        default="auto",
        help="the encoder's precision (default: bfloat16 where the hardware has it, else float32)",
    )


def load_model(model: str, args: Namespace) -> RelationExtractionPipeline:
    """Load the model on this process's device."""
    from relweave.loading import load, quieten_transformers
    from relweave.processes import join_processes, process_count

    quieten_transformers()
    device = join_processes().device if process_count() > 1 else None
    return load(model, threshold=args.threshold, backend=args.backend, dtype=args.dtype, device=device)


def check_output(out: Path | None, *inputs: str | None) -> None:
    """Refuse to write over an input."""
    if out is not None and out.exists() and any(name and Path(name).exists() and out.samefile(name) for name in inputs):
        raise InputError(f"{out} is also the input: choose another name for the output")
