"""What the writers share."""

import json
import re
from typing import Any

_UNSAFE = re.compile("[\ud800-\udfff\x85\u2028\u2029]")


def json_text(value: Any) -> str:
    """Readable JSON on one line. Lone surrogates, and characters that some programs take for line ends, are escaped."""
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(value, ensure_ascii=False))
