"""Rendering a card from a template, so that users' words stay text."""

import re
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

_MARKUP = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029!#$&*:<>@\[\\\]`{|}~]|(?<![^\W_])_|_(?![^\W_])|(?<=www)\.")


def as_text(value: object) -> str:
    """Write each character that Markdown or HTML could act on as a character reference."""
    return _MARKUP.sub(lambda match: f"&#{ord(match[0])};", str(value))


def render(template: str, **facts: Any) -> str:
    """Fill a template of this folder. Its `text` filter is `as_text`."""
    environment = Environment(
        loader=PackageLoader("relweave.hub", "."),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["text"] = as_text
    return environment.get_template(template).render(**facts)
