"""Records from JSON Lines, a JSON list, or indented objects one after another."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.fields import as_record, located
from relweave.datasets_scripts.files.text import join_lines
from relweave.datasets_scripts.source import Row

_BLANK = " \t\r\n\ufeff\x1a"
_SPACE = re.compile(f"[{_BLANK}]*")
_DECODER = json.JSONDecoder()


def json_rows(lines: Iterator[str], name: str) -> Iterator[Row]:
    """Stream JSON Lines. Any other JSON is held in memory as a whole."""
    streaming = False
    for number, line in enumerate(lines, 1):
        if not line.strip(_BLANK):
            continue
        if not streaming and not _is_object(line):
            yield from _Scanner(join_lines(chain([line], lines), name), name, number).rows()
            return
        streaming = True
        yield from _Scanner(line.rstrip("\r\n"), name, number).rows()


def _is_object(line: str) -> bool:
    bare = line.strip(_BLANK)
    return bare.startswith("{") and bare.endswith("}")


class _Scanner:
    """Walks over top-level objects and lists of objects, keeping track of the line."""

    def __init__(self, text: str, name: str, line: int) -> None:
        self._text, self._name, self._line = text, name, line
        self._position = self._counted = 0

    def rows(self) -> Iterator[Row]:
        while self._peek():
            if self._take("["):
                yield from self._list()
            else:
                yield self._row("")

    def _list(self) -> Iterator[Row]:
        count = 0
        while not self._take("]"):
            if not self._peek():
                raise InputError(f"{self._where()}: not valid JSON: the file ends inside a list; is it cut short?")
            if count and not self._take(","):
                raise InputError(f"{self._where()}: not valid JSON: expected ',' or ']' after record {count}")
            count += 1
            yield self._row(f" (record {count})")

    def _row(self, suffix: str) -> Row:
        self._peek()
        where = self._where() + suffix
        value = self._decode(where)
        with located(where):
            return Row(where, as_record(value, "a record"))

    def _decode(self, where: str) -> Any:
        try:
            value, self._position = _DECODER.raw_decode(self._text, self._position)
        except json.JSONDecodeError as error:
            self._position = error.pos
            cause = error.msg.removesuffix(" at")
            raise InputError(f"{self._where()}: not valid JSON: {cause} at column {error.colno}") from None
        except RecursionError:
            raise InputError(f"{where}: JSON nested too deeply; the limit is several hundred levels") from None
        except ValueError:
            raise InputError(f"{where}: a number with thousands of digits") from None
        return value

    def _peek(self) -> str:
        if space := _SPACE.match(self._text, self._position):
            self._position = space.end()
        return self._text[self._position : self._position + 1]

    def _take(self, character: str) -> bool:
        found = self._peek() == character
        self._position += found
        return found

    def _where(self) -> str:
        self._line += self._text.count("\n", self._counted, self._position)
        self._counted = self._position
        return f"{self._name}:{self._line}"
