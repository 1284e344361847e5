"""The error that users are meant to read."""


class InputError(ValueError):
    """Something that the user gave is wrong. The message says what and where; commands print it with no traceback."""
