"""Downloads that are kept only if they have the expected checksum."""

import hashlib
import shutil
import urllib.request
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple

from relweave.datasets_scripts.atomic import atomic_path
from relweave.datasets_scripts.errors import InputError

TIMEOUT = 30


class Remote(NamedTuple):
    """A file on the web."""

    url: str
    sha256: str


def on_github(repository: str, commit: str, path: str, sha256: str) -> Remote:
    """A file at a fixed commit."""
    return Remote(f"https://raw.githubusercontent.com/{repository}/{commit}/{path}", sha256)


def fetch(remote: Remote, path: Path, advice: str) -> Path:
    """Make sure that `path` holds the file. `advice` ends the message if that fails."""
    if path.is_file() and _sha256(path) == remote.sha256:
        return path
    with atomic_path(path) as partial:
        try:
            with urllib.request.urlopen(remote.url, timeout=TIMEOUT) as response, partial.open("wb") as file:
                shutil.copyfileobj(response, file)
        except (OSError, HTTPException) as error:
            raise InputError(f"{remote.url}: cannot be downloaded: {error}. {advice}") from None
        if (found := _sha256(partial)) != remote.sha256:
            raise InputError(f"{remote.url}: has the checksum {found}, not {remote.sha256}. {advice}")
    return path


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
