"""Checked access to the fields of a record that came from outside."""

import re
import reprlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from relweave.datasets_scripts.errors import InputError

Record = Mapping[str, Any]
_WHOLE = re.compile(r"\s*(-?[0-9]{1,18})(\.0*)?\s*")


class Malformed(Exception):
    """A record does not have the shape of its format. `located` adds the place."""


@contextmanager
def located(where: str) -> Iterator[None]:
    """Turn `Malformed` into an `InputError` that starts with `where`."""
    try:
        yield
    except Malformed as error:
        raise InputError(f"{where}: {error}") from None


def wrong(what: str, expected: str, value: Any) -> Malformed:
    """The error for a value of the wrong kind."""
    if value is None:
        return Malformed(f"{what} is missing")
    return Malformed(f"{what} must be {expected}, not {reprlib.repr(value)}")


def first(record: Record, *keys: str) -> Any:
    """The value of the first of these keys that has one. Null counts as absent, as in Parquet."""
    return next((record[key] for key in keys if record.get(key) is not None), None)


def has(record: Record, *keys: str) -> bool:
    """Whether any of these keys has a value."""
    return first(record, *keys) is not None


def has_list(record: Record, *keys: str) -> bool:
    """Whether the first of these keys that has a value has a list."""
    return isinstance(first(record, *keys), list | tuple)


def has_item_with(record: Record, key: str, *item_keys: str) -> bool:
    """Whether `record[key]` is a list that starts with an object which has one of `item_keys`."""
    value = record.get(key)
    item = value[0] if isinstance(value, list | tuple) and value else value
    return isinstance(item, Mapping) and any(name in item for name in item_keys)


def as_string(value: Any, what: str) -> str:
    """A string; a number counts as the string that spells it."""
    if isinstance(value, str):
        return value
    if isinstance(value, int | float) and not isinstance(value, bool) and value == value:
        return str(value)
    raise wrong(what, "a string", value)


def as_integer(value: Any, what: str) -> int:
    """A whole number, also when spelt `3.0` or `"3"`."""
    if type(value) is int:
        return value
    if not isinstance(value, list | dict) and (match := _WHOLE.fullmatch(str(value))):
        return int(match[1])
    raise wrong(what, "a whole number", value)


def as_list(value: Any, what: str, at_least: int = 0) -> list[Any]:
    """A list of at least so many items."""
    if not isinstance(value, list | tuple) or len(value) < at_least:
        raise wrong(what, f"a list of {at_least} items" if at_least else "a list", value)
    return list(value)


def as_record(value: Any, what: str) -> Record:
    """An object."""
    if not isinstance(value, Mapping):
        raise wrong(what, "an object", value)
    return value


def string(record: Record, *keys: str) -> str:
    """A required string, under the first of these keys that has a value."""
    return as_string(first(record, *keys), f'"{keys[0]}"')


def optional_string(record: Record, *keys: str) -> str | None:
    """A string, or None if it is absent."""
    return string(record, *keys) if has(record, *keys) else None


def integer(record: Record, *keys: str) -> int:
    """A required whole number."""
    return as_integer(first(record, *keys), f'"{keys[0]}"')


def items(record: Record, *keys: str) -> list[Any]:
    """A list, which is empty if it is absent."""
    value = first(record, *keys)
    return [] if value is None else as_list(value, f'"{keys[0]}"')


def records(record: Record, *keys: str) -> list[Record]:
    """A list of objects, also when stored as an object of equally long lists, as older Hub datasets do."""
    value = first(record, *keys)
    if isinstance(value, Mapping):
        lengths = {len(column) if isinstance(column, list) else None for column in value.values()}
        if len(lengths) == 1 and None not in lengths:
            return [dict(zip(value, row, strict=True)) for row in zip(*value.values(), strict=True)]
    return [as_record(item, f'each item of "{keys[0]}"') for item in items(record, *keys)]


def score(record: Record) -> float | None:
    """The record's score, if it has one."""
    value = record.get("score")
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e300:
        raise wrong('"score"', "a finite number", value)
    return float(value)
