"""What `optimize` stores beside a checkpoint's weights, and when it holds."""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

from relweave.configuration.checkpoint_upload import OPTIMIZED_RECORD
from relweave.datasets_scripts.errors import InputError


class Record(NamedTuple):
    """The fastest way to run the encoder that kept its F1.

    Attributes:
        backend, dtype: The arguments of `relweave.load`.
        weights: The digest of the weights that were checked.
        hardware: The kind of machine on which it was the fastest.
    """

    backend: str
    dtype: str
    weights: str
    hardware: str

    def save(self, path: Path) -> None:
        """Write the record as JSON."""
        path.write_text(json.dumps(self._asdict(), indent=2) + "\n", encoding="utf-8")


def weights_digest(folder: Path) -> str:
    """A digest of all the weights of a checkpoint, which any further training changes."""
    digests = []
    for path in sorted(folder.glob("*.safetensors")):
        with path.open("rb") as file:
            digests.append(hashlib.file_digest(file, "sha256").digest())
    return hashlib.sha256(b"".join(digests)).hexdigest()


def read_record(folder: Path) -> Record | None:
    """Return the checkpoint's record, if it has one."""
    path = folder / OPTIMIZED_RECORD
    try:
        return Record(**json.loads(path.read_bytes())) if path.is_file() else None
    except (TypeError, ValueError) as error:
        raise InputError(f"{path}: cannot be read: {error}. Delete it, or run `relweave optimize` again") from error
