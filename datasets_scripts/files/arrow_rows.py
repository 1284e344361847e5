"""Records from Parquet files and `datasets` objects. Their libraries are imported only when needed."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.source import Row

_BATCH = 256


def parquet_rows(path: Path) -> Iterator[Row]:
    """Stream a Parquet file."""
    import pyarrow
    from pyarrow.parquet import ParquetFile

    try:
        with ParquetFile(path, buffer_size=1 << 20, pre_buffer=False) as file:
            features = None
            if b"ClassLabel" in (file.schema_arrow.metadata or {}).get(b"huggingface", b""):
                from datasets import Features

                features = Features.from_arrow_schema(file.schema_arrow)
            records = (record for batch in file.iter_batches(_BATCH) for record in batch.to_pylist())
            for number, record in enumerate(records, 1):
                yield Row(f"{path}: row {number}", _name_labels(record, features))
    except (pyarrow.ArrowException, OSError, ValueError) as error:
        raise InputError(f"{path}: not a sound Parquet file: {' '.join(str(error).split())}") from None


def dataset_rows(dataset: Any, name: str) -> Iterator[Row]:
    """Stream a `Dataset` or an `IterableDataset`."""
    features = dataset.features if "ClassLabel" in repr(dataset.features) else None
    for number, record in enumerate(dataset.with_format(None), 1):
        yield Row(f"{name}: row {number}", _name_labels(record, features))


def _name_labels(value: Any, feature: Any) -> Any:
    """Replace the numbers of `ClassLabel` features by their names."""
    if value is None or feature is None:
        return value
    if isinstance(value, dict) and isinstance(feature, dict):
        return {key: _name_labels(item, feature.get(key)) for key, item in value.items()}
    if isinstance(value, list):
        return [_name_labels(item, getattr(feature, "feature", None)) for item in value]
    if hasattr(feature, "names"):
        return feature.names[value] if 0 <= value < len(feature.names) else None
    return value
