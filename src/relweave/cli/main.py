"""The entry point: parse, run, and turn what is the user's to fix into one line."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence

from relweave.cli import convert, distill, evaluate, extract, graph, inspect, optimize, push, score, train, view
from relweave.cli.training_options import parse_with_fields
from relweave.datasets_scripts.errors import InputError

COMMANDS = {
    "train": train,
    "extract": extract,
    "evaluate": evaluate,
    "score": score,
    "view": view,
    "graph": graph,
    "convert": convert,
    "inspect": inspect,
    "optimize": optimize,
    "distill": distill,
    "push": push,
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status."""
    # Importing torch, and reading data, make many objects and little garbage.
    gc.set_threshold(100_000)
    parser = argparse.ArgumentParser(prog="relweave", description="Joint entity and relation extraction.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, module in COMMANDS.items():
        module.add_arguments(
            commands.add_parser(name, help=module.__doc__, description=module.__doc__, allow_abbrev=False)
        )
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or words[0] not in COMMANDS:
        parser.parse_args(words)  # Exits with the help or the error.
    name, command = words[0], commands.choices[words[0]]
    # Options may stand between files.
    args, rest = command.parse_known_intermixed_args(words[1:])
    if rest and "trainer_fields" not in args:
        command.error(f"unrecognized arguments: {' '.join(rest)}")
    try:
        COMMANDS[name].run(parse_with_fields(command, words[1:]) if rest else args)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would fail again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (InputError, OSError) as error:
        print(f"relweave: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
