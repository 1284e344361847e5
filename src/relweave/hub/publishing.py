"""`relweave.push`: a checkpoint, a dataset or the metric to the Hugging Face Hub."""

from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from huggingface_hub import HfApi
from huggingface_hub.errors import HFValidationError
from huggingface_hub.utils import httpx, validate_repo_id

from relweave.datasets_scripts.errors import InputError
from relweave.sources import CONFIG, TRAINING_STATE

METRIC = "metric"


def push(
    source: Any,
    repo: str,
    *,
    private: bool | None = None,
    token: str | None = None,
    revision: str | None = None,
    **reading: Any,
) -> str:
    """Publish in one commit, and return the repository's address.

    Args:
        source: A checkpoint folder, `metric`, or any data that `relweave.read` takes.
        repo: `OWNER/NAME`. A new repository is private unless `private` is False. One that exists stays as it is.
        token, revision: As in `huggingface_hub`.
        reading: For data, the options of `relweave.read_splits`.
    """
    local = Path(source) if isinstance(source, str | PathLike) else None
    try:
        validate_repo_id(repo)
        if local and (local / CONFIG).is_file():
            from relweave.loading import open_checkpoint

            # Loading and saving again leaves behind whatever else the folder holds.
            model, processor = open_checkpoint(local)
            commit = model.push_to_hub(repo, processor=processor, private=private, token=token, revision=revision)
            return str(commit.repo_url)
        if local and (local / TRAINING_STATE).is_dir():
            raise InputError(f"{source}: training has not finished")
        with TemporaryDirectory() as scratch:
            kind = _stage(source, repo, Path(scratch), reading)
            api = HfApi(token=token)
            sdk = "static" if kind == "space" else None
            made = api.create_repo(repo, repo_type=kind, space_sdk=sdk, private=private is not False, exist_ok=True)
            api.upload_folder(repo_id=made.repo_id, repo_type=kind, folder_path=scratch, revision=revision)
            return str(made)
    except (HFValidationError, httpx.HTTPError) as error:
        raise InputError(f"{repo}: not published: {' '.join(str(error).split())}") from error


def _stage(source: Any, repo: str, folder: Path, reading: dict[str, Any]) -> str:
    """Write the files of the metric or a dataset, and return the type of their repository."""
    if isinstance(source, str) and source == METRIC and not Path(source).exists():
        from relweave.hub.metric_files import write_metric

        write_metric(repo, folder)
        return "space"
    from relweave.hub.dataset_files import write_dataset

    write_dataset(source, repo, folder, reading)
    return "dataset"
