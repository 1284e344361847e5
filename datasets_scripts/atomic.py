"""Output that appears under its final name complete, or not at all."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from relweave.datasets_scripts.errors import InputError


@contextmanager
def atomic_path(final: Path) -> Iterator[Path]:
    """Yield a path that does not exist yet; the file or folder made there becomes `final` if the block succeeds.

    A file replaces a file. A folder replaces only an empty folder. Missing parent folders are made, a symbolic link
    is followed, and a device or pipe such as `/dev/stdout` is yielded itself.
    """
    if final.exists() and not final.is_file() and not final.is_dir():
        yield final
        return
    target = final.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        scratch = Path(tempfile.mkdtemp(prefix=".partial-", dir=target.parent))
    except OSError as error:
        raise cannot_write(final, error) from None
    try:
        partial = scratch / target.name
        yield partial
        try:
            if target.is_file() and partial.is_file():
                shutil.copymode(target, partial)
            partial.replace(target)
        except OSError as error:
            raise cannot_write(final, error) from None
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def check_free_folder(path: Path) -> None:
    """Refuse early what `atomic_path` could not replace with a folder."""
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError(f"{path}: exists already; choose a new or empty folder")


def cannot_write(path: Path, error: OSError) -> InputError:
    """The message for a failure to write."""
    return InputError(f"{path}: cannot be written: {error.strerror or error}")
