"""The lines of a UTF-8 file or of standard input."""

import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from relweave.datasets_scripts.errors import InputError

MAX_RECORD = 500_000_000
"""The most characters in a line, a table cell, a text file, or a JSON file that is not JSON Lines."""

STDIN = "standard input"
_NOT_TEXT = re.compile("[\x00\udc80-\udcff]")


def too_large(where: str) -> InputError:
    """The message for input past `MAX_RECORD`."""
    return InputError(f"{where}: more than {MAX_RECORD:,} characters in one piece; split it, or use JSON Lines")


def read_lines(path: Path | None) -> Iterator[str]:
    """Yield lines with their line ends unchanged. None is standard input."""
    name = str(path or STDIN)
    try:
        with _open(path) as stream:
            for number, line in enumerate(iter(lambda: stream.readline(MAX_RECORD + 1), ""), 1):
                if len(line) > MAX_RECORD:
                    raise too_large(f"{name}:{number}")
                if number == 1 and line.startswith("PK\x03\x04"):
                    raise InputError(f"{name}:1: a zip archive or a workbook; unpack it, or save it as CSV UTF-8")
                if _NOT_TEXT.search(line):
                    raise InputError(f"{name}:{number}: not UTF-8 text: the file is binary, or must be saved as UTF-8")
                yield line
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{name}: cannot be read: {getattr(error, 'strerror', None) or error}") from None


def join_lines(lines: Iterable[str], name: str) -> str:
    """The lines as one string, within `MAX_RECORD`."""
    kept, size = [], 0
    for line in lines:
        size += len(line)
        if size > MAX_RECORD:
            raise too_large(name)
        kept.append(line)
    return "".join(kept)


def read_text(path: Path | None) -> str:
    """The whole text, unchanged but for a byte order mark."""
    return join_lines(read_lines(path), str(path or STDIN))


@contextmanager
def _open(path: Path | None) -> Iterator[IO[str]]:
    binary = sys.stdin.buffer if path is None else gzip.open(path) if path.suffix == ".gz" else path.open("rb")  # noqa: SIM115
    # Undecodable bytes pass as surrogates, so that the message can name their line.
    stream = io.TextIOWrapper(binary, encoding="utf-8-sig", errors="surrogateescape", newline="")
    try:
        yield stream
    finally:
        if path is not None:
            stream.close()
        elif not stream.closed:
            stream.detach()
